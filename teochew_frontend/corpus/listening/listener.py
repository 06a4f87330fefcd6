"""One run of listening: from a manifest to what was heard, and a report of what deserves a look.

A first model learns from our readings, and so leans to them. A second learns only from the syllables that the first
did not find contested, and so leans to their rivals. A reading changes where both choose the same rival.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from teochew_frontend.corpus.listening import verdicts
from teochew_frontend.corpus.listening.aligner import (
    ITERATIONS,
    AcousticModel,
    Alignment,
    ForcedAligner,
    Offer,
    OnDone,
    Trial,
)
from teochew_frontend.corpus.listening.choices import SoundChoice, Sounds
from teochew_frontend.corpus.listening.takes import ReportRow, Take, Takes
from teochew_frontend.corpus.listening.verdicts import AccentDoubt, winners
from teochew_frontend.corpus.listening.workspace import Training, Workspace, read_models
from teochew_frontend.corpus.manifests import Corpus, CorpusOptions, Decision, Decisions, RowKey
from teochew_frontend.corpus.parallel import usable_cores
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import STANDARD_INPUT, FilePath, Outputs, read_lines, table_line
from teochew_frontend.files.outputs import is_special, temporary_beside
from teochew_frontend.frontend import Frontend
from teochew_frontend.pipeline.passage import HEARD
from teochew_frontend.results import Correction

if TYPE_CHECKING:
    from typing_extensions import Unpack

LEAST_MINUTES, LEAST_SYLLABLES = 10, 1000
"""What it takes to train."""
MOST_TRAINING_HOURS = 10
MOST_GROWTH = 0.2
"""Models are trained again once this share of the audio has come, gone or changed its accent."""
CLIPS_IN_BATCH = 5000
CLIPS_FOR_ACCENT = 1000
"""Of each speaker."""
ROUNDS = ("first", "second")

Item = TypeVar("Item")
OnStep = Callable[[str, int], AbstractContextManager[OnDone]]
"""Takes a step's name and length, and gives the function to tell of how much more of it is done."""


@dataclass
class ListenSummary:
    """What a run found. Unless it `listened`, there was too little audio, and no file has changed."""

    corpus: Corpus = field(repr=False)
    heard: str
    report: str
    work: str
    clips: int = 0
    syllables: int = 0
    minutes: float = 0.0
    listened: bool = False
    trained: bool = False
    changed: int = 0
    confirmed: int = 0
    findings: list[ReportRow] = field(default_factory=list, repr=False)
    """The rows of the report."""
    accents: list[AccentDoubt] = field(default_factory=list)


def listen_to_corpus(
    path: FilePath,
    frontend: Frontend | None = None,
    *,
    mfa: FilePath = "mfa",
    work: FilePath | None = None,
    models_from: FilePath | None = None,
    retrain: bool = False,
    force: bool = False,
    jobs: int = 1,
    on_step: OnStep = lambda name, length: nullcontext(lambda done: None),
    **options: Unpack[CorpusOptions],
) -> ListenSummary:
    """Let the recordings choose readings, and write them and a report beside the manifest.

    The options are those of `tcfe corpus listen`. If anything is raised, only the working folder has changed.
    """
    if path == STANDARD_INPUT or (is_special(path) and not os.path.isdir(path)):
        raise OptionError("what is heard is kept beside the manifest, so name a regular file")
    if retrain and models_from:
        raise OptionError("--retrain makes new models, and --models-from takes old ones: pass only one")
    corpus = Corpus(path, frontend, held=True, **options)
    corpus.reader.heard = ()
    name = os.fspath(path)
    summary = ListenSummary(corpus, corpus.files.heard, f"{name}.heard.tsv", os.fspath(work or f"{name}.listening"))
    inputs = [each for each in corpus.inputs if each != summary.heard]
    outputs = Outputs(summary.heard, summary.report, inputs=inputs, force=force)
    workspace = Workspace(summary.work)
    aligner = ForcedAligner(mfa, workspace.log, jobs or usable_cores())
    borrowed = _borrowed_models(models_from, corpus) if models_from else []

    takes = Takes(corpus, workspace.copy_of)
    summary.findings = takes.findings
    if not _is_enough(takes.usable, summary, bool(borrowed)):
        return summary
    with workspace.opened():
        parts = {take.audio: take.part for take in takes.usable}
        with on_step("Preparing the audio", len(parts)) as on_done:
            takes.drop(workspace.cut(parts, on_done))
        if not _is_enough(takes.usable, summary, bool(borrowed)):
            return summary
        listening = _Listening(takes.usable, summary, workspace, aligner, on_step)
        heard = listening.hear(borrowed or listening.own_models(retrain))
        with outputs, temporary_beside(workspace.log) as draft:
            Decisions(draft, corpus.frontend).decide_all(heard)
            outputs.open(summary.heard).writelines(f"{line}\n" for line in read_lines(draft))
            summary.findings.sort(key=lambda finding: finding.line)
            rows = [ReportRow._fields, *summary.findings]
            outputs.open(summary.report).writelines(table_line(row) + "\n" for row in rows)
    summary.listened = True
    return summary


def _borrowed_models(folder: FilePath, corpus: Corpus) -> list[AcousticModel]:
    training, models = read_models(folder)
    if not training or len(models) < len(ROUNDS):
        raise FileError("has no finished models: listen to its own corpus first", folder)
    if training.language != corpus.frontend.language.name:
        raise FileError(f"has models of {training.language.title()}: pass --language {training.language}", folder)
    return models


def _is_enough(takes: Sequence[Take], summary: ListenSummary, has_models: bool) -> bool:
    summary.clips, summary.syllables = len(takes), sum(len(take.slots) for take in takes)
    summary.minutes = _seconds(takes) / 60
    return bool(takes) if has_models else summary.minutes >= LEAST_MINUTES and summary.syllables >= LEAST_SYLLABLES


@dataclass
class _Listening:
    """The two rounds, over takes whose audio is ready."""

    takes: list[Take]
    summary: ListenSummary
    workspace: Workspace
    aligner: ForcedAligner
    on_step: OnStep

    def __post_init__(self) -> None:
        seconds: dict[str, float] = defaultdict(float)
        self._of_speaker: dict[int, list[Take]] = defaultdict(list)
        for take in self.takes:
            seconds[take.accent] += take.part.seconds
            self._of_speaker[take.speaker].append(take)
        self._training = Training(self.summary.corpus.frontend.language.name, seconds)

    def own_models(self, retrain: bool) -> list[AcousticModel]:
        """Those of an earlier run, if that had much the same audio in the same accents."""
        earlier, models = read_models(self.workspace.folder)
        if retrain or not earlier or earlier.language != self._training.language:
            return []
        then, now = earlier.seconds_by_accent, self._training.seconds_by_accent
        growth = sum(abs(now.get(accent, 0) - then.get(accent, 0)) for accent in {*now, *then})
        return models if growth <= MOST_GROWTH * sum(then.values()) else []

    def hear(self, models: list[AcousticModel]) -> list[tuple[RowKey, Decision]]:
        """Train the models that are lacking, listen with both, and note the findings in the summary."""
        takes = self.takes
        if not models:
            self._train(models, [_trial(take, verdicts.as_read) for take in takes])
        first, contest = self._align(models, 0, (takes, verdicts.as_expected), (takes, verdicts.against_ours))
        if len(models) < len(ROUNDS):
            self._train(models, [_uncontested(take, contest[take]) for take in takes])
        samples = [_spread(own, CLIPS_FOR_ACCENT / len(own)) for own in self._of_speaker.values()]
        sampled = [take for own in samples for take in own]
        second, accents = self._align(models, 1, (takes, verdicts.as_expected), (sampled, verdicts.in_any_accent))

        for own in samples:
            votes = (pair for take in own for pair in zip(take.choices, _answers(take, accents), strict=True))
            if doubt := verdicts.doubt_accent(own[0].speaker_name, own[0].accent, votes, models[1]):
                self.summary.accents.append(doubt)
        fitting = self._fitting(first, second)
        answers = {
            take: [*zip(*(_answers(take, each) for each in (first, second, contest)), strict=True)] for take in fitting
        }
        return self._decisions(answers, models[0])

    def _train(self, models: list[AcousticModel], trials: list[Trial]) -> None:
        seconds = min(_seconds(self.takes), MOST_TRAINING_HOURS * 3600)
        trials = _spread(trials, seconds / _seconds(self.takes))
        with self.on_step(f"Training the {ROUNDS[len(models)]} model", sum(ITERATIONS.values())) as on_done:
            models.append(self.aligner.train(trials, seconds, self.workspace.model_path(trials), on_done))
        self.workspace.save_models(self._training, models)
        self.summary.trained = True

    def _align(
        self, models: list[AcousticModel], which: int, *questions: tuple[list[Take], Callable[[SoundChoice], Offer]]
    ) -> list[dict[Take, Alignment | None]]:
        """For each question, the alignments of its takes. They share the aligner's runs, which are slow to start."""
        asked = [(number, take) for number, (takes, _) in enumerate(questions) for take in takes]
        # The aligner evens out each speaker's sound over a run, so a speaker's clips stay together.
        asked.sort(key=lambda each: (each[1].speaker, each[1].line))
        answers: list[dict[Take, Alignment | None]] = [{} for _ in questions]
        with self.on_step(f"Listening with the {ROUNDS[which]} model", len(asked)) as on_done:
            count = -(-len(asked) // CLIPS_IN_BATCH)
            for at in range(count):
                batch = asked[len(asked) * at // count : len(asked) * (at + 1) // count]
                trials = [_trial(take, questions[number][1]) for number, take in batch]
                aligned = self.workspace.aligned(self.aligner, trials, models[which])
                for (number, take), alignment in zip(batch, aligned, strict=True):
                    answers[number][take] = alignment
                on_done(len(batch))
        return answers

    def _fitting(self, first: dict[Take, Alignment | None], second: dict[Take, Alignment | None]) -> list[Take]:
        """The takes whose audio is of their text. The others are reported, and decide nothing."""
        aligned = {take: alignment for take in self.takes if second[take] and (alignment := first[take])}
        findings, fitting = self.summary.findings, []
        findings += [
            take.finding("unaligned", "the audio cannot hold this text") for take in self.takes if take not in aligned
        ]
        misfits = verdicts.misfits([*aligned.values()], [take.speaker for take in aligned])
        for take, misfit in zip(aligned, misfits, strict=True):
            if misfit > verdicts.MOST_MISFIT:
                findings.append(take.finding("misfit", f"fits {misfit:.1f} standard deviations worse than is usual"))
            else:
                fitting.append(take)
        return fitting

    def _decisions(
        self, answers: dict[Take, list[verdicts.Answers]], model: AcousticModel
    ) -> list[tuple[RowKey, Decision]]:
        summary, decisions = self.summary, []
        paired = {take: [*zip(take.slots, own, strict=True)] for take, own in answers.items()}
        changed = {
            slot.choice.character for own in paired.values() for slot, said in own if verdicts.change(slot.choice, said)
        }
        for take, own in paired.items():
            corrections = []
            for (start, end, choice), said in own:
                if heard := verdicts.change(choice, said):
                    summary.changed += 1
                    summary.findings.append(
                        take.finding("changed", "", choice.character, choice.ours.pengim, heard.pengim)
                    )
                elif verdicts.is_confirmed(choice, said, model, changed):
                    summary.confirmed += 1
                    heard = choice.ours
                    summary.findings.append(take.finding("confirmed", "", choice.character, heard.pengim, heard.pengim))
                else:
                    continue
                corrections.append(Correction(start, end, heard.pengim, take.accent, HEARD))
            if corrections:
                decisions.append((take.key, Decision(corrections=tuple(corrections))))
        return decisions


def _trial(take: Take, offer: Callable[[SoundChoice], Offer]) -> Trial:
    return Trial(take.audio, take.speaker, [*map(offer, take.choices)])


def _uncontested(take: Take, contest: Alignment | None) -> Trial:
    """For training, with no label on a syllable where a rival came near."""
    offers = [
        verdicts.as_read(choice) if winner in (choice.ours.sounds, None) else verdicts.as_unknown(choice)
        for choice, winner in zip(take.choices, winners(contest, len(take.slots)), strict=True)
    ]
    return Trial(take.audio, take.speaker, offers)


def _answers(take: Take, alignments: dict[Take, Alignment | None]) -> list[Sounds | None]:
    return winners(alignments[take], len(take.slots))


def _seconds(takes: Sequence[Take]) -> float:
    return sum(take.part.seconds for take in takes)


def _spread(items: list[Item], share: float) -> list[Item]:
    """A share of some items, evenly spaced."""
    return [item for at, item in enumerate(items) if int((at + 1) * share) > int(at * share)]
