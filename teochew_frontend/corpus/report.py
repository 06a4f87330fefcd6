"""A corpus's figures as plain text, and as one HTML page that needs no other file and runs no script."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from html import escape
from typing import NamedTuple

from teochew_frontend.corpus.manifests import UNCERTAIN_BELOW
from teochew_frontend.corpus.measuring.stats import RARE_BELOW, CorpusStats, Remark, Variation, quantile

_MOST_BARS = 24
_WIDTH, _HEIGHT, _MARGIN = 480, 200, 22

_STYLE = """
:root { color-scheme: light dark; --ink: #1c2430; --paper: #fff; --faint: #dde3ea; --bar: #2f6fb0 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6ebf1; --paper: #14181d; --faint: #333c47; --bar: #6aa9e8 } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 0 auto;
  padding: 1rem 1.5rem; max-width: 68rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem } h2 { font-size: 1.05rem }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: .5rem 3rem }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2rem .6rem .2rem 0; border-bottom: 1px solid var(--faint) }
th, td:nth-child(2):not(:last-child), td:nth-child(3) { white-space: nowrap }
svg { width: 100% } rect { fill: var(--bar) } .track { fill: var(--faint) }
text { fill: var(--ink); font-size: 11px; text-anchor: middle } .start { text-anchor: start }
summary { cursor: pointer }
"""


class _Table(NamedTuple):
    title: str
    rows: list[tuple[str, ...]]
    header: tuple[str, ...] = ()


def text_report(stats: CorpusStats) -> str:
    """The figures for a terminal."""
    blocks = []
    for title, rows, _ in _figures(stats):
        blocks.append([title, *(f"  {name:<28}{value}" for name, value in rows)])
    blocks.append(["Most frequent characters", "  " + "  ".join(f"{c} {n:,}" for c, n in stats.characters.top.items())])
    for title, rows, _ in _findings(stats):
        lines = (f"  {count:>9}  {'  '.join([text, *rest])}  (first on line {at})" for text, count, at, *rest in rows)
        blocks.append([title, *lines])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def html_report(stats: CorpusStats) -> str:
    """The figures and their charts. The corpus's own text is escaped wherever it appears."""
    corpus, characters, _ = _figures(stats)
    title = escape(f"Corpus report: {stats.manifest}")
    sections = [
        (corpus.title, _html_table(corpus)),
        (characters.title, _html_table(characters)),
        ("Rows by length in characters", _bar_chart(_binned(stats.lengths.rows))),
        ("Most frequent characters", _bar_chart(dict([*stats.characters.top.items()][:_MOST_BARS]))),
        ("Coverage", _coverage_chart(stats) + "".join(_missing(stats))),
        ("Syllables by citation tone", _bar_chart(stats.tones)),
        *((table.title, _html_table(table)) for table in _findings(stats)),
    ]
    body = "\n".join(f"<section><h2>{escape(heading)}</h2>\n{content}</section>" for heading, content in sections)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>\n<main>\n{body}\n</main>\n</html>\n"
    )


def _figures(stats: CorpusStats) -> tuple[_Table, _Table, _Table]:
    lengths, characters = stats.lengths, stats.characters
    corpus: list[tuple[str, ...]] = [
        ("Rows", f"{stats.rows:,}"),
        ("Broken rows", f"{stats.broken_rows:,}"),
        ("Rows with unknown text", f"{stats.unknown_rows:,}"),
        *([("Speakers", f"{stats.speakers:,}")] if stats.speakers else []),
        *([("Hours", f"{stats.hours:,.2f}")] if stats.hours else []),
        ("Syllables", f"{stats.syllables:,}"),
        ("Uncertain syllables", f"{stats.uncertain_syllables:,}"),
        ("Characters a row", f"{lengths.shortest} to {lengths.longest}, median {lengths.median}, mean {lengths.mean}"),
    ]
    counts: list[tuple[str, ...]] = [
        ("In all", f"{characters.total:,}"),
        ("Distinct", f"{characters.distinct:,}"),
        ("Share of the top ten", f"{characters.top_ten_share:.1%}"),
        (f"Rare (under {RARE_BELOW} times)", f"{characters.rare:,}"),
        ("Seen once", f"{characters.once:,}"),
        ("Outside the BMP", f"{characters.supplementary:,}"),
    ]
    covered = [(_unit_name(unit), _share(each.seen, each.possible)) for unit, each in stats.coverage.items()]
    return _Table("Corpus", corpus), _Table("Characters", counts), _Table("Coverage", [*covered])


def _findings(stats: CorpusStats) -> list[_Table]:
    def cells(finding: Remark | Variation) -> tuple[str, ...]:
        text, total, line, counts = astuple(finding)
        forms = ", ".join(f"{form} ×{count:,}" for form, count in counts.items())
        return _visible(text), f"{total:,}", str(line), *filter(None, [forms])

    place = "Count", "First line"
    tables = [
        _Table("Unknown text", [*map(cells, stats.unknown)], ("Text", *place)),
        _Table(
            f"Uncertain polyphones (confidence under {UNCERTAIN_BELOW})",
            [*map(cells, stats.uncertain)],
            ("Character", *place, "Read as"),
        ),
        _Table("Words spelled in several ways", [*map(cells, stats.spellings)], ("Word", *place, "Spelled")),
        _Table("Broken rows", [*map(cells, stats.broken)], ("Reason", *place)),
    ]
    return [table for table in tables if table.rows]


def _visible(text: str) -> str:
    return text if text.isprintable() else ascii(text)


def _unit_name(unit: str) -> str:
    return unit.replace("_", " ").capitalize()


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})"


def _html_table(table: _Table) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n" if cells else ""

    return f"<table>\n{row('th', table.header)}{''.join(row('td', cells) for cells in table.rows)}</table>"


def _binned(rows: Mapping[int, int]) -> dict[str, int]:
    """The rows in ranges of length, each named by its start. The longest hundredth does not set the scale."""
    usual = quantile(rows, 0.99)
    step = usual // (_MOST_BARS - 1) + 1
    last = usual // step + 1
    bins: Counter[int] = Counter()
    for length, count in rows.items():
        bins[min(length // step, last)] += count
    return {f"{at * step}{'+' if at == last else ''}": bins[at] for at in range(max(bins, default=-1) + 1)}


def _bar_chart(counts: Mapping[str, int]) -> str:
    if not counts:
        return "<p>None.</p>"
    highest, pitch, floor = max(counts.values()), _WIDTH / max(len(counts), 8), _HEIGHT - _MARGIN
    shapes = [
        f'<rect class="track" y="{_MARGIN}" width="{_WIDTH}" height="1"/>',
        f'<text class="start" y="{_MARGIN - 6}">{highest:,}</text>',
    ]
    for at, (label, count) in enumerate(counts.items()):
        height = (floor - _MARGIN) * count / highest
        shapes.append(
            f'<rect x="{(at + 0.1) * pitch:.1f}" y="{floor - height:.1f}" width="{0.8 * pitch:.1f}" '
            f'height="{height:.1f}"><title>{escape(label)}: {count:,}</title></rect>'
            f'<text x="{(at + 0.5) * pitch:.1f}" y="{floor + 15}">{escape(label)}</text>'
        )
    return _svg(shapes, ", ".join(f"{label}: {count}" for label, count in counts.items()))


def _coverage_chart(stats: CorpusStats) -> str:
    pitch = _HEIGHT // len(stats.coverage)
    shapes, labels = [], []
    for at, (unit, each) in enumerate(stats.coverage.items()):
        labels.append(f"{_unit_name(unit)}: {_share(each.seen, each.possible)}")
        shapes.append(
            f'<text class="start" y="{at * pitch + 12}">{labels[-1]}</text>'
            f'<rect class="track" y="{at * pitch + 18}" width="{_WIDTH}" height="12"/>'
            f'<rect y="{at * pitch + 18}" width="{_WIDTH * each.seen / each.possible:.1f}" height="12"/>'
        )
    return _svg(shapes, ", ".join(labels))


def _missing(stats: CorpusStats) -> Iterator[str]:
    for unit, each in stats.coverage.items():
        if each.missing:
            summary = f"{_unit_name(unit)} that are missing ({len(each.missing):,})"
            yield f"<details><summary>{summary}</summary>{escape(' '.join(each.missing))}</details>\n"


def _svg(shapes: Sequence[str], description: str) -> str:
    content = "\n".join(shapes)
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(description)}">\n{content}\n</svg>\n'
