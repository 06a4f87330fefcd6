"""Running the Montreal Forced Aligner. It sees numbered files, speakers and words, and none of the user's text."""

from __future__ import annotations

import csv
import json
import math
import os
import re
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from teochew_frontend.corpus.listening.choices import Sounds
from teochew_frontend.errors import TeochewError
from teochew_frontend.files.outputs import temporary_beside

INSTALL = 'micromamba create -p ./mfa -c conda-forge montreal-forced-aligner=3.3 "kaldi=*=cpu*"'
RATE = 16_000
LEAST_WEIGHT = 0.01
"""The aligner takes any lower weight for this one."""
LEAST_EXAMPLES = 5
"""A sound that training saw less often is offered only as part of our own reading."""
ITERATIONS = {"monophone": 25, "triphone": 22, "lda": 22}

_SYLLABLES_FOR_JOB = 5000
"""Each of the many steps starts its processes anew, which takes seconds, so a small corpus is faster in one."""
_NOISE = ("spn",)
"""The aligner's own sound for speech that it has no model of."""
_BEAMS = ("--beam", "40", "--retry_beam", "160")
"""Wider than its default, which would drop a rival for its low weight before it is heard."""
_ITERATION = re.compile(r"Iteration \d+ of \d+")

Offer = tuple[tuple[Sounds, float], ...]
"""The sounds that a syllable may have, each with a weight of at most 1. The first is our reading."""
OnDone = Callable[[int], object]


class AlignerError(TeochewError):
    """The Montreal Forced Aligner is missing, or has failed."""


class Trial(NamedTuple):
    """A WAV file, its speaker's number, and what is on offer for each of its syllables."""

    audio: Path
    speaker: int
    offers: Sequence[Offer]


class Alignment(NamedTuple):
    """What the aligner made of a trial."""

    winners: list[Sounds | None]
    """For each syllable. None is where the model does not know the sounds of our reading."""
    fit: float
    """The mean log-likelihood of the sounds."""


class AcousticModel(NamedTuple):
    """An acoustic model, and how often its training saw each sound."""

    path: Path
    examples: Mapping[str, int]

    def knows(self, sounds: Iterable[str], least: int = LEAST_EXAMPLES) -> bool:
        return all(self.examples.get(sound, 0) >= least for sound in sounds)


def schedule(seconds: float) -> list[dict[str, dict[str, int]]]:
    """Stages of training, sized so that a model cannot learn its own labels by heart, wrong ones included."""
    size = max(seconds / (15 * 60), 1)
    tied = {"num_leaves": round(300 * math.sqrt(size)), "max_gaussians": round(1000 * size**0.9), "subset": 0}
    sizes = {"monophone": {"max_gaussians": 600, "subset": 5000}, "triphone": tied, "lda": tied}
    return [{stage: {"num_iterations": count, **sizes[stage]}} for stage, count in ITERATIONS.items()]


class ForcedAligner:
    """The program, with all of its files kept beside `log`, which has the output of its last run."""

    def __init__(self, program: str | os.PathLike[str], log: Path, jobs: int) -> None:
        found = shutil.which(program)
        if not found:
            raise AlignerError(
                f"listening needs the Montreal Forced Aligner, and {os.fspath(program)} was not found. "
                f"Install it with micromamba or conda, and pass --mfa mfa/bin/mfa:\n  {INSTALL}"
            )
        self._program, self._log, self._jobs = os.path.realpath(found), log, jobs

    def train(self, trials: Sequence[Trial], seconds: float, path: Path, on_iteration: OnDone) -> AcousticModel:
        """Write a model of the first sounds on offer."""
        with temporary_beside(self._log) as name:
            scratch = Path(name)
            files = _write_corpus(scratch, trials)
            (scratch / "stages.yaml").write_text(json.dumps({"training": schedule(seconds)}), "utf-8")
            made = scratch / "model.zip"
            self._run(
                scratch, trials, ["train", *files, made, "--config_path", scratch / "stages.yaml"], made, on_iteration
            )
            made.replace(path)
        return AcousticModel(
            path, Counter(sound for trial in trials for offer in trial.offers for sound in offer[0][0])
        )

    def align(self, trials: Sequence[Trial], model: AcousticModel) -> list[Alignment | None]:
        """The best path through each trial, or None where there is none."""
        known = [trial._replace(offers=[_known(offer, model) for offer in trial.offers]) for trial in trials]
        with temporary_beside(self._log) as name:
            scratch = Path(name)
            output, files = scratch / "aligned", _write_corpus(scratch, known)
            scores = output / "alignment_analysis.csv"
            self._run(
                scratch, trials, ["align", *files, model.path, output, "--output_format", "json", *_BEAMS], scores
            )
            with scores.open(encoding="utf-8", newline="") as file:
                rows = {row["file"]: row for row in csv.DictReader(file)}
            return [
                _alignment(output / f"s{trial.speaker}" / f"t{number}.json", trial, rows.get(f"t{number}", {}))
                for number, trial in enumerate(known)
            ]

    def _run(
        self,
        scratch: Path,
        trials: Sequence[Trial],
        arguments: list[Any],
        result: Path,
        on_iteration: OnDone | None = None,
    ) -> None:
        jobs = min(self._jobs, 1 + sum(len(trial.offers) for trial in trials) // _SYLLABLES_FOR_JOB)
        # Without --single_speaker, one speaker's clips would all go to one process.
        sharing = ["--single_speaker"] if jobs > 1 else ["--no_use_mp"]
        with (
            self._log.open("w", encoding="utf-8") as log,
            subprocess.Popen(
                [self._program, *arguments, "--num_jobs", str(jobs), *sharing],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=self._environment(scratch),
                start_new_session=True,
            ) as process,
        ):
            try:
                for line in process.stdout or ():
                    print(line.rstrip(), file=log, flush=True)
                    if on_iteration and _ITERATION.search(line):
                        on_iteration(1)
                process.wait()
            finally:
                if process.poll() is None:
                    _stop(process)
        if process.returncode or not result.is_file():
            raise AlignerError(f"the aligner failed to {arguments[0]} (status {process.returncode}): see {self._log}")

    def _environment(self, scratch: Path) -> dict[str, str]:
        """As if its own environment were active, and with nothing to write in the home folder."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MFA_"))}
        return inherited | {
            **dict.fromkeys(("MFA_ROOT_DIR", "XDG_CACHE_HOME", "MPLCONFIGDIR"), str(scratch / "root")),
            "PATH": os.pathsep.join([os.path.dirname(self._program), *os.get_exec_path()]),
            "PYTHONUTF8": "1",
        }


def _stop(process: subprocess.Popen[str]) -> None:
    """End the aligner and its workers."""
    if sys.platform == "win32":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGKILL)


def _known(offer: Offer, model: AcousticModel) -> Offer:
    ours, *rivals = offer
    if not model.knows(ours[0], least=1):
        return ((_NOISE, 1.0),)
    return ours, *(rival for rival in rivals if model.knows(rival[0]))


def _write_corpus(scratch: Path, trials: Sequence[Trial]) -> tuple[Path, Path]:
    """The corpus and the dictionary, in which each distinct offer is a word."""
    corpus, dictionary = scratch / "corpus", scratch / "dictionary.txt"
    words: dict[Offer, str] = {}
    for number, trial in enumerate(trials):
        audio = corpus / f"s{trial.speaker}" / f"t{number}.wav"
        audio.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(trial.audio, audio)
        except OSError:  # a file system without links
            shutil.copyfile(trial.audio, audio)
        said = [words.setdefault(offer, f"w{len(words)}") for offer in trial.offers]
        audio.with_suffix(".lab").write_text(" ".join(said), "utf-8")
    with dictionary.open("w", encoding="utf-8") as file:
        for offer, word in words.items():
            file.writelines(f"{word}\t{weight:.2f}\t{' '.join(sounds)}\n" for sounds, weight in offer)
    return corpus, dictionary


def _alignment(path: Path, trial: Trial, scores: Mapping[str, str]) -> Alignment | None:
    if not path.is_file():
        return None
    tiers = json.loads(path.read_text("utf-8"))["tiers"]
    words, phones = tiers["words"]["entries"], tiers["phones"]["entries"]
    if len(words) != len(trial.offers):
        return None
    winners: list[Sounds | None] = []
    for (start, end, _), offer in zip(words, trial.offers, strict=True):
        sounds = tuple(sound for begun, ended, sound in phones if start < (begun + ended) / 2 < end)
        winners.append(sounds if sounds != _NOISE and sounds in dict(offer) else None)
    return Alignment(winners, float(scores.get("speech_log_likelihood") or "nan"))
