"""Time teochew_frontend beside canto-hk-g2p and pypinyin, on any text file with a sentence a line.

\b
    pip install ".[benchmark]"
    python benchmarks/speed.py sentences.txt
    python benchmarks/speed.py hokkien.txt --language hokkien     # beside Taibun

Each reader has a process of its own, and takes turns with the baseline every hundred lines. The first pass is over the
last four fifths of the file, after the first fifth. A cold start counts all five, after one line. Times are CPU times.
"""

import multiprocessing
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import click
import opencc

from teochew_frontend import analyze, g2p, normalize, prepare, standardize, to_characters, to_mandarin, to_teochew
from teochew_frontend.files import read_lines

Reader = Callable[[str], object]
Pair = tuple[str, str]
"""A line as the baseline gets it, and as our reader does."""

BLOCK = 100
TRADITIONAL = "g2p, traditional script"
READERS: dict[str, dict[str, Reader]] = {
    "teochew": {
        "g2p": g2p,
        TRADITIONAL: g2p,
        "g2p, IPA": partial(g2p, style="ipa"),
        "g2p, Jieyang": partial(g2p, accent="jieyang"),
        "g2p, sandhi": partial(g2p, sandhi=True),
        "g2p, from Mandarin": partial(g2p, source="mandarin"),
        "prepare": lambda line: list(prepare(line)),
        "prepare, sandhi": lambda line: list(prepare(line, sandhi=True)),
        "analyze, every syllable built": lambda line: analyze(line).syllables,
        "normalize": normalize,
        "standardize": standardize,
        "to_characters": to_characters,
        "to_teochew": to_teochew,
        "to_mandarin": to_mandarin,
    },
    "hokkien": {
        "g2p": partial(g2p, language="hokkien"),
        "g2p, Tâi-lô with hyphens": partial(g2p, language="hokkien", style="tailo", hyphens=True),
        "g2p, Taipei": partial(g2p, language="hokkien", accent="taipei"),
        "g2p, sandhi": partial(g2p, language="hokkien", sandhi=True),
    },
}

SENTENCE = "今日天时过好，我佮朋友去市场买了3斤鱼，转来了后就在内底食茶，呾东呾西到半夜。"
IN_MANDARIN = "今天天气很好，我和朋友去市场买了3斤鱼，回来以后就在家里喝茶，一直聊天到半夜。"
COMMANDS = {
    "pypinyin": ["-c", f"import pypinyin; print(pypinyin.lazy_pinyin({SENTENCE!r}))"],
    "import and g2p": ["-c", f"from teochew_frontend import g2p; print(g2p({SENTENCE!r}))"],
    "tcfe ipa": ["-m", "teochew_frontend", "ipa", SENTENCE],
    "tcfe ipa --source mandarin": ["-m", "teochew_frontend", "ipa", "--source", "mandarin", IN_MANDARIN],
}
# A child inherits its parent's peak memory, so a bare interpreter starts each command and reports on it.
LAUNCHER = """
import os, sys, time
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
output = (os.POSIX_SPAWN_OPEN, 1, sys.argv[1], os.O_WRONLY | os.O_CREAT, 0o600)
start = time.perf_counter()
pid = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[2:]], os.environ, file_actions=[output])
_, status, usage = os.wait4(pid, 0)
mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, mebibytes)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def load_baseline(language: str) -> Reader:
    read: Reader
    if language == "hokkien":
        import taibun

        read = taibun.Converter(format="number").get
    else:
        import canto_hk_g2p

        read = canto_hk_g2p.Pipeline().convert
    return read


def time_pass(readers: Sequence[Reader], pairs: Sequence[Pair]) -> list[Counter[str]]:
    """Each reader's nanoseconds on the `plain` lines, and on the `mixed` ones, which have digits or letters."""
    times: list[Counter[str]] = [Counter() for _ in readers]
    for start in range(0, len(pairs), BLOCK):
        kinds: dict[str, list[Pair]] = {}
        for pair in pairs[start : start + BLOCK]:
            kinds.setdefault("mixed" if re.search(r"[\dA-Za-zＡ-Ｚａ-ｚ]", pair[0]) else "plain", []).append(pair)
        for side, read in enumerate(readers):
            for kind, block in kinds.items():
                began = time.process_time_ns()
                for pair in block:
                    read(pair[side])
                times[side][kind] += time.process_time_ns() - began
    return times


def throughput_row(language: str, name: str, pairs: Sequence[Pair]) -> str:
    readers, split = (load_baseline(language), READERS[language][name]), len(pairs) // 5
    time_pass(readers, pairs[:1])
    fifth, (theirs, ours), again = (time_pass(readers, part) for part in (pairs[1:split], pairs[split:], pairs[split:]))
    ratios = [
        (theirs.total(), ours.total()),
        (theirs["plain"], ours["plain"]),
        (theirs["mixed"], ours["mixed"]),
        ((fifth[0] + theirs).total(), (fifth[1] + ours).total()),
        (again[0].total(), again[1].total()),
    ]
    cells = " | ".join(f"{baseline / own:.2f}" if own else "" for baseline, own in ratios)
    return f"| {name} | {cells} | {sum(len(line) for line, _ in pairs[split:]) / ours.total() * 1e6:,.0f} |"


def report_throughput(lines: list[str], language: str, names: Sequence[str]) -> None:
    inputs = {TRADITIONAL: opencc.OpenCC("s2t").convert, "to_characters": g2p}
    click.echo(f"{sum(map(len, lines)):,} characters in {len(lines):,} lines, as times the baseline's speed\n")
    click.echo(
        "| Reader | First pass | Lines of Han alone | With digits or letters | From a cold start | Second pass ",
        nl=False,
    )
    click.echo("| Thousand characters a second, first pass |\n|---|--:|--:|--:|--:|--:|--:|")
    for name in names:
        pairs = list(zip(lines, map(inputs.get(name, str), lines), strict=True))
        with multiprocessing.get_context("spawn").Pool(1) as process:
            click.echo(process.apply(throughput_row, (language, name, pairs)))


def run_once(arguments: Sequence[str]) -> tuple[float, float]:
    """The seconds and the peak MiB of a whole Python process."""
    output = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, os.devnull, *arguments])
    seconds, _, mebibytes = map(float, output.split())
    return seconds, mebibytes


def report_first_answer() -> None:
    rounds = [{name: run_once(arguments) for name, arguments in COMMANDS.items()} for _ in range(10)]
    best = {name: min(runs[name] for runs in rounds) for name in COMMANDS}
    click.echo("\n| First answer | Milliseconds | Share of pypinyin's | Peak MiB |\n|---|--:|--:|--:|")
    for name, (seconds, mebibytes) in best.items():
        click.echo(f"| {name} | {seconds * 1000:.0f} | {seconds / best['pypinyin'][0]:.2f} | {mebibytes:.0f} |")


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--only", multiple=True, metavar="READER", help="Time just these rows of the first table.")
@click.option("--language", default="teochew", type=click.Choice(list(READERS)))
def main(file: str, only: tuple[str, ...], language: str) -> None:
    if not READERS[language].keys() >= set(only):
        raise click.UsageError(f"--only takes one of: {'; '.join(READERS[language])}")
    report_throughput(list(filter(None, read_lines(file))), language, only or list(READERS[language]))
    if os.name == "posix" and language == "teochew" and not only:
        report_first_answer()


if __name__ == "__main__":
    main()
