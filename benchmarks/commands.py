"""Time each command, as a whole process on one core, on corpora of several sizes.

\b
    pip install ".[audio]"
    python benchmarks/commands.py sentences.txt 1 100000 1000000

A row is two random clauses of the file, with two seconds of silence for its recording. Times are CPU times.
"""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
from speed import LAUNCHER

from teochew_frontend.files import read_lines

BASELINE = "corpus label clips.csv -o labelled.csv --jobs 1"
SPELLING = "pengim -f text.txt --errors ignore"
COMMANDS = (
    BASELINE,
    "corpus label clips.csv -o full.csv --jobs 1 --style ipa --sandhi --confidence --standardized",
    "corpus stats clips.csv --jobs 1",
    "corpus stats clips.csv --select 500 -o script.txt",
    "corpus score clips.csv heard.csv",
    "corpus fuse clips.csv heard.csv clips.csv -o fused.csv",
    "corpus export clips.csv --to piper -o piper --jobs 1",
    "corpus export clips.csv --to whisper -o whisper --jobs 1",
    "corpus export clips.csv --to mfa -o mfa --jobs 1",
    "corpus import episodes -o imported.csv",
    "corpus evaluate labelled.csv",
    "corpus learn labelled.csv -o mine.model.tsv",
    "lexicon suggest clips.csv",
    "lexicon suggest labelled.csv",
    "lexicon diff bundled mine.tsv --corpus clips.csv",
    SPELLING,
    "ipa -f text.txt --sandhi --accent jieyang",
    "pengim -f text.txt --source mandarin",
    "pengim -f text.txt --language hokkien",
    "pengim -f text.txt --json",
    "prepare -f text.txt",
    "normalize -f text.txt",
    "translate -f text.txt",
    "standardize -f text.txt",
    "convert -f pengim.txt --to puj",
    "convert -f pengim.txt --to characters",
)
RATE, CLIP_SECONDS, EPISODE_CLIPS = 16_000, 2, 1000
FINISHED = (0, 3)


def texts(clauses: list[str], rows: int) -> Iterator[str]:
    chance = random.Random(0)
    return (f"{chance.choice(clauses)}，{chance.choice(clauses)}。" for _ in range(rows))


def write_silence(path: Path, seconds: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(bytes(2 * RATE * seconds))


def write_manifest(path: Path, lines: Iterator[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "audio", "speaker", "text"])
        writer.writerows([f"u{at}", f"wavs/u{at}.wav", f"s{at % 20}", text] for at, text in enumerate(lines))


def write_episodes(folder: Path, lines: Iterator[str]) -> None:
    def time(at: int) -> str:
        return "00:{:02}:{:02},000".format(*divmod(at * CLIP_SECONDS, 60))

    (folder / "episodes").mkdir()
    write_silence(folder / "episode.wav", CLIP_SECONDS * EPISODE_CLIPS)
    for number, episode in enumerate(iter(lambda: list(islice(lines, EPISODE_CLIPS)), [])):
        cues = (f"{at + 1}\n{time(at)} --> {time(at + 1)}\n{text}\n\n" for at, text in enumerate(episode))
        (folder / f"episodes/{number}.srt").write_text("".join(cues), "utf-8")
        (folder / f"episodes/{number}.wav").hardlink_to(folder / "episode.wav")


def write_inputs(folder: Path, clauses: list[str], rows: int) -> None:
    (folder / "text.txt").write_text("".join(f"{text}\n" for text in texts(clauses, rows)), "utf-8")
    (folder / "mine.tsv").write_text("word\tpengim\n中国\tdang1 gog4\n", "utf-8")
    write_manifest(folder / "clips.csv", texts(clauses, rows))
    write_manifest(folder / "heard.csv", (text[1:].replace("的", "个") for text in texts(clauses, rows)))
    write_episodes(folder, texts(clauses, rows))
    write_silence(folder / "clip.wav", CLIP_SECONDS)
    (folder / "wavs").mkdir()
    for at in range(rows):
        (folder / f"wavs/u{at}.wav").symlink_to("../clip.wav")


def run(command: str, folder: Path) -> tuple[float, float] | None:
    """Its seconds and peak MiB, or None if it refuses the input."""
    output = folder / "pengim.txt" if command == SPELLING else os.devnull
    launch = [sys.executable, "-S", "-c", LAUNCHER, output, "-m", "teochew_frontend", *command.split()]
    done = subprocess.run(launch, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in FINISHED:
        click.echo(f"{command}: {done.stderr.splitlines()[-1]}", err=True)
        return None
    _, seconds, mebibytes = map(float, done.stdout.split())
    return seconds, mebibytes


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.argument("sizes", type=int, nargs=-1, required=True)
@click.option("--only", default="", metavar="PATTERN", help="Time just the commands that match, beside the baseline.")
@click.option("--rounds", default=1, help="Run each command this many times, and keep its best time.")
def main(file: str, sizes: tuple[int, ...], only: str, rounds: int) -> None:
    clauses = [clause for line in read_lines(file) for clause in re.split("[，。！？；（）]", line) if len(clause) > 3]
    wanted = [command for command in COMMANDS if command in (BASELINE, SPELLING) or re.search(only, command)]
    for rows in sizes:
        costs: dict[str, list[tuple[float, float]]] = {}
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as folder:
                write_inputs(Path(folder), clauses, rows)
                for command in wanted:
                    if cost := run(command, Path(folder)):
                        costs.setdefault(command, []).append(cost)
        click.echo(f"\n| Rows: {rows:,} | Seconds | Against `corpus label` | Peak MiB |\n|---|--:|--:|--:|")
        for command, runs in costs.items():
            seconds, mebibytes = min(runs)
            click.echo(f"| `{command}` | {seconds:.2f} | {seconds / min(costs[BASELINE])[0]:.1f} | {mebibytes:.0f} |")


if __name__ == "__main__":
    main()
