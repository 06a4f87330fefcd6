"""Rows that are shown to bring our readings closer to the labels, by reading the corpus again with them."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from teochew_frontend import Frontend
from teochew_frontend.files import atomic_write
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.lexicon.script import fold
from teochew_frontend.maintenance.editing import lexicon_lines, narrowest_scope
from teochew_frontend.maintenance.sentences import Reading, Sentence, holds_any, reading_of
from teochew_frontend.maintenance.suggesting.candidates import Candidate, find_candidates, pairs, words
from teochew_frontend.maintenance.suggesting.doubts import example
from teochew_frontend.phonology import load_accent
from teochew_frontend.pipeline.render.renderer import Voice


class Proposal(NamedTuple):
    """A row for a user lexicon, and how many labelled syllables it was seen to fix and to break."""

    word: str
    pengim: str
    scope: str
    fixed: int
    broken: int
    line: int
    example: str


def proposal_lines(proposals: Iterable[Proposal]) -> Iterator[str]:
    """Proposals as a user lexicon, with their evidence in extra columns."""
    return lexicon_lines((proposal._asdict() for proposal in proposals), Proposal._fields)


def propose(
    frontend: Frontend, sentences: Sequence[Sentence], readings: list[Reading], least_gain: int
) -> list[Proposal]:
    """Rows for words, then rows for pairs of words that are still wrong. `readings` is brought up to date."""
    voices = {
        accent: Voice(load_language(), load_accent(accent)) for accent in {sentence.accent for sentence in sentences}
    }
    accepted: dict[str, Proposal] = {}
    for spans in words, pairs:
        candidates = find_candidates(sentences, readings, spans, least_gain)
        trial = {
            key: _proposal(each, voices[each.sentence.accent])
            for key, each in candidates.items()
            if key not in accepted
        }
        accepted |= _verified(frontend, sentences, readings, list(accepted.values()), trial, least_gain)
    return sorted(accepted.values(), key=lambda proposal: (proposal.broken - proposal.fixed, proposal.line))


def _proposal(candidate: Candidate, voice: Voice) -> Proposal:
    word, syllables, sentence = candidate
    pengim = " ".join(_as_stored(*pair, voice) for pair in zip(word, syllables, strict=True))
    context = example(sentence, max(sentence.text.find(word), 0))
    return Proposal(word, pengim, narrowest_scope(word), 0, 0, sentence.line, context)


def _as_stored(character: str, heard: str, voice: Voice) -> str:
    """The Chaozhou reading, as lexicons have it, that the labels' accent turns into what was heard."""
    known = (row.pengim for row in load_language().part(Lexicon).readings[character])
    return next((pengim for pengim in known if str(voice.syllables[character, pengim]) == heard), heard)


def _verified(
    frontend: Frontend,
    sentences: Sequence[Sentence],
    readings: list[Reading],
    accepted: list[Proposal],
    trial: dict[str, Proposal],
    least_gain: int,
) -> dict[str, Proposal]:
    """Read with all the rows on trial and drop those that do not pay, until all that are left do."""
    concerned = holds_any(trial)
    pending = [at for at, reading in enumerate(readings) if concerned("".join(reading.words))]
    outcomes: dict[int, tuple[Reading, list[tuple[str, int]]]] = {}
    while trial:
        reader = _with_rows(frontend, [*accepted, *trial.values()])
        for at in pending:
            reading = reading_of(sentences[at].analyzed_by(reader))
            outcomes[at] = reading, _effects(sentences[at], readings[at], reading, trial)
        totals: Counter[tuple[str, int]] = Counter()
        for at, (_, effects) in outcomes.items():
            for effect in effects:
                totals[effect] += sentences[at].rows
        failed = {key for key in trial if totals[key, 1] - totals[key, -1] < least_gain}
        if not failed:
            for at, (reading, _) in outcomes.items():
                readings[at] = reading
            return {key: row._replace(fixed=totals[key, 1], broken=totals[key, -1]) for key, row in trial.items()}
        trial = {key: row for key, row in trial.items() if key not in failed}
        pending = [at for at, (_, effects) in outcomes.items() if any(key in failed for key, _ in effects)]
    return {}


def _with_rows(frontend: Frontend, rows: Iterable[Proposal]) -> Frontend:
    with TemporaryDirectory(prefix="tcfe-suggest-") as scratch:
        path = Path(scratch, "proposed.tsv")
        own = frontend.settings
        # One encoding serves all of a Frontend's files, and that of a corpus may lack ê.
        encoding = (own.encoding if own.files else None) or "utf-8"
        with atomic_write(path, encoding) as stream:
            stream.writelines(f"{line}\n" for line in proposal_lines(row._replace(example="") for row in rows))
        return Frontend(**own.updated({"lexicons": [*own.lexicons, path], "encoding": encoding})._asdict())


def _effects(
    sentence: Sentence, before: Reading, after: Reading, trial: Mapping[str, Proposal]
) -> list[tuple[str, int]]:
    """For each use of a row, its key and 0; for each syllable that changed, the nearest row, and 1 or -1 if it counts.

    A row can change its neighbours too, by taking a character from the word that they were in.
    """
    owners = [
        (at, key) for word, start, end in words(after) if (key := fold(word)) in trial for at in range(start, end)
    ]
    effects = [(key, 0) for _, key in owners]
    if len(after.syllables) != len(before.syllables):
        return effects + [(key, -1) for _, key in owners]
    for at, (label, old, new) in enumerate(zip(sentence.label, before.syllables, after.syllables, strict=True)):
        if owners and old != new and label in (old, new):
            index = bisect(owners, (at,))
            _, key = min(owners[max(index - 1, 0) : index + 1], key=lambda owner: abs(owner[0] - at))
            effects.append((key, 1 if label == new else -1))
    return effects
