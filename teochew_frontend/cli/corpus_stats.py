"""`tcfe corpus stats`."""

from dataclasses import asdict
from typing import Any

import click

from teochew_frontend.cli.corpus_label import _count, _progress
from teochew_frontend.cli.corpus_options import MANIFEST, clip_options, pop_frontend
from teochew_frontend.corpus.labelling import _check_targets
from teochew_frontend.corpus.report import html_report, text_report
from teochew_frontend.corpus.selection import Selection, select_sentences
from teochew_frontend.corpus.stats import DEFAULT_TOP, corpus_stats
from teochew_frontend.corpus.writers import json_line
from teochew_frontend.files import atomic_write

_OUTPUT = click.Path(dir_okay=False)


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--json", "as_json", is_flag=True, help="Write JSON in place of text.")
@click.option("--html", type=_OUTPUT, help="Also write a report with charts, in one file.")
@click.option("--top", type=click.IntRange(0), default=DEFAULT_TOP, show_default=True, help="The length of each list.")
@click.option("--select", type=click.IntRange(1), metavar="N", help="Write the N rows that cover the most sounds.")
@click.option("--max-syllables", type=click.IntRange(1), metavar="N", help="Select no longer sentence.")
@click.option("--output", "-o", type=_OUTPUT, help="Write to this file, not to standard output.")
@clip_options
def stats(
    manifest: str,
    as_json: bool,
    html: str | None,
    top: int,
    select: int | None,
    max_syllables: int | None,
    output: str | None,
    **values: Any,
) -> None:
    """Describe a corpus, or pick a recording script from it.

    \b
    Examples:
      tcfe corpus stats clips.csv --html report.html
      tcfe corpus stats sentences.txt --select 500 --max-syllables 25 -o script.txt
    """
    if html if select else max_syllables:
        raise click.UsageError("--html goes without --select, and --max-syllables with it")
    frontend = pop_frontend(values)
    _check_targets([*filter(None, (html, output))], [manifest, *frontend.settings.files])
    with _progress(manifest) as on_read:
        if select:
            picked = select_sentences(
                manifest, select, frontend, max_syllables=max_syllables, on_read=on_read, **values
            )
        else:
            figures = corpus_stats(manifest, frontend, top=top, on_read=on_read, **values)
    if select:
        lines = [json_line(asdict(sentence)) for sentence in picked.sentences] if as_json else picked.lines()
        _write("".join(line + "\n" for line in lines), output)
        click.echo(_account(picked), err=True)
        return
    if html:
        _write(html_report(figures), html)
    _write(json_line(figures.to_dict()) + "\n" if as_json else text_report(figures), output)


def _write(text: str, path: str | None) -> None:
    if path is None:
        click.echo(text, nl=False)
        return
    with atomic_write(path) as stream:
        stream.write(text)


def _account(picked: Selection) -> str:
    account = (
        f"Selected {len(picked.sentences):,} of {_count(picked.candidates, 'sentence')}, "
        f"with {picked.syllables:,} of their {picked.candidate_syllables:,} syllables "
        f"and {picked.tone_pairs} of their {picked.candidate_tone_pairs} tone pairs."
    )
    if picked.passed_over:
        account += f"\nPassed over {_count(picked.passed_over, 'row')}: broken, unreadable, too long or repeated."
    return account
