"""Time teochew_frontend beside ToJyutping and pypinyin in one run, on any text file with a sentence a line.

    pip install ".[benchmark]"
    python benchmarks/speed.py sentences.txt
    python benchmarks/speed.py hokkien.txt --language hokkien     # beside Taibun

Each reader warms up on the first fifth of the file. It is then timed on the rest, once as text that it has not seen,
and again for the best of several passes. Times are the process's own, so other work on the machine matters less.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import click
import opencc
import pypinyin
import taibun
import ToJyutping

from teochew_frontend import analyze, g2p, normalize, prepare, standardize, to_characters, to_mandarin, to_teochew
from teochew_frontend.files import read_lines

BASELINE = "ToJyutping"
FIRST_TEXT = "伊人底块"
TRADITIONAL = "g2p, traditional script"

READERS: dict[str, Callable[[str], object]] = {
    BASELINE: ToJyutping.get_jyutping_text,  # like g2p, it gives a string of syllables and punctuation
    "ToJyutping, list of pairs": ToJyutping.get_jyutping_list,
    "pypinyin": pypinyin.lazy_pinyin,
    "g2p": g2p,
    "g2p, phonemes": partial(g2p, style="phonemes"),
    "g2p, IPA": partial(g2p, style="ipa"),
    "g2p, Jieyang": partial(g2p, accent="jieyang"),
    TRADITIONAL: g2p,
    "g2p, sandhi": partial(g2p, sandhi=True),
    "analyze": analyze,
    "analyze, every syllable built": lambda line: analyze(line).syllables,
    "analyze, every word built": lambda line: analyze(line).words,
    "Mandarin to IPA": partial(g2p, source="mandarin", style="ipa"),
    "prepare": lambda line: [*prepare(line)],
    "prepare, sandhi": lambda line: [*prepare(line, sandhi=True)],
    "normalize": normalize,
    "to_teochew": to_teochew,
    "to_mandarin": to_mandarin,
    "standardize": standardize,
    "to_characters": to_characters,  # of the text's readings
}

HOKKIEN_READERS: dict[str, Callable[[str], object]] = {
    "Taibun": taibun.Converter(format="number").get,
    "Taibun, sandhi": taibun.Converter(format="number", sandhi="exc_last").get,
    "g2p": partial(g2p, language="hokkien"),
    "g2p, Tâi-lô with hyphens": partial(g2p, language="hokkien", style="tailo", hyphens=True),
    "g2p, Taipei": partial(g2p, language="hokkien", accent="taipei"),
    "g2p, sandhi": partial(g2p, language="hokkien", sandhi=True),
}

COMMANDS = {
    "pypinyin": ["-c", f"import pypinyin; print(pypinyin.lazy_pinyin({FIRST_TEXT!r}))"],
    "tcfe ipa": ["-m", "teochew_frontend", "ipa", FIRST_TEXT],
    "tcfe ipa --source mandarin": ["-m", "teochew_frontend", "ipa", "--source", "mandarin", "他们在哪里"],
    "import and g2p": ["-c", f"from teochew_frontend import g2p; print(g2p({FIRST_TEXT!r}))"],
}
# A child inherits its parent's peak memory, so a bare interpreter starts each command and reports on it.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
pid = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ)
_, status, usage = os.wait4(pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def seconds_to_read(read: Callable[[str], object], lines: Sequence[str]) -> float:
    start = time.process_time()
    for line in lines:
        read(line)
    return time.process_time() - start


def report_throughput(lines: list[str], readers: dict[str, Callable[[str], object]], passes: int) -> None:
    """The first reader is the baseline."""
    baseline, *_ = names = list(readers)
    traditional = list(map(opencc.OpenCC("s2t").convert, lines))
    texts = {name: traditional if name == TRADITIONAL else lines for name in names}
    if "to_characters" in names:
        texts["to_characters"] = [g2p(line, errors="ignore", markup=False) for line in lines]
    split = len(lines) // 5
    for name in names:
        seconds_to_read(readers[name], texts[name][:split])
    # Passes alternate between the readers, so that a slow spell of the machine falls on all of them.
    rounds = [{name: seconds_to_read(readers[name], texts[name][split:]) for name in names} for _ in range(passes)]
    first, best = rounds[0], {name: min(times[name] for times in rounds) for name in names}
    characters = sum(map(len, lines[split:]))
    click.echo(f"{characters:,} characters in {len(lines) - split:,} lines\n")
    click.echo(
        f"| Reader | Thousand characters a second | Times {baseline} | The same, first pass |\n|---|--:|--:|--:|"
    )
    for name in names:
        ratios = f"{best[baseline] / best[name]:.2f} | {first[baseline] / first[name]:.2f}"
        click.echo(f"| {name} | {characters / best[name] / 1000:,.0f} | {ratios} |")


def run_once(arguments: Sequence[str]) -> tuple[float, float]:
    """The seconds and the peak MiB of a whole Python process."""
    output = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, *arguments])
    seconds, mebibytes = map(float, output.splitlines()[-1].split())
    return seconds, mebibytes


def report_first_answer(passes: int) -> None:
    rounds = [{name: run_once(arguments) for name, arguments in COMMANDS.items()} for _ in range(passes)]
    best = {name: min(runs[name] for runs in rounds) for name in COMMANDS}
    click.echo("\n| First answer | Milliseconds | Share of pypinyin's | Peak MiB |\n|---|--:|--:|--:|")
    for name, (seconds, mebibytes) in best.items():
        click.echo(f"| {name} | {seconds * 1000:.0f} | {seconds / best['pypinyin'][0]:.2f} | {mebibytes:.0f} |")


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--only", multiple=True, type=click.Choice(list(READERS)), help="Time just these readers.")
@click.option("--passes", default=5, show_default=True, type=click.IntRange(1))
@click.option("--language", default="teochew", type=click.Choice(["teochew", "hokkien"]))
def main(file: str, only: tuple[str, ...], passes: int, language: str) -> None:
    chosen = {name: READERS[name] for name in (BASELINE, *(only or READERS))}
    report_throughput(
        list(filter(None, read_lines(file))), chosen if language == "teochew" else HOKKIEN_READERS, passes
    )
    if os.name == "posix" and language == "teochew":
        report_first_answer(2 * passes)


if __name__ == "__main__":
    main()
