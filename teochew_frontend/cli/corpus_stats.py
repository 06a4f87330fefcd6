"""`tcfe corpus stats`."""

from dataclasses import asdict
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    chosen_settings,
    clip_options,
    one_json_option,
    output_option,
    pop_frontend,
)
from teochew_frontend.cli.corpus_reports import progress, tell, write
from teochew_frontend.corpus.outputs import check_text_name
from teochew_frontend.corpus.report import html_report, text_report
from teochew_frontend.corpus.selection import Selection, select_sentences
from teochew_frontend.corpus.stats import DEFAULT_TOP, corpus_stats
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files import check_targets
from teochew_frontend.files.json_lines import json_line


@click.command()
@click.argument("manifest", type=MANIFEST)
@one_json_option
@click.option("--html", type=OUTPUT, help="Also write a report with charts, in one file.")
@click.option("--top", type=click.IntRange(0), default=DEFAULT_TOP, show_default=True, help="The length of each list.")
@click.option("--select", type=click.IntRange(1), metavar="N", help="Write the N rows that cover the most sounds.")
@click.option("--max-syllables", type=click.IntRange(1), metavar="N", help="Select no longer sentence.")
@output_option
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
    if output:
        check_text_name(output)
    frontend = pop_frontend(values)
    values["chosen"] = chosen_settings()
    check_targets([html, output], [manifest, *frontend.settings.files])
    with progress(manifest) as on_read:
        if select:
            picked = select_sentences(
                manifest, select, frontend, max_syllables=max_syllables, on_read=on_read, **values
            )
        else:
            figures = corpus_stats(manifest, frontend, top=top, on_read=on_read, **values)
    if select:
        lines = [json_line(asdict(sentence)) for sentence in picked.sentences] if as_json else picked.lines()
        write(lines, output)
        tell(_account(picked))
        return
    if html:
        write([html_report(figures).rstrip()], html)
    write([json_line(figures.to_dict()) if as_json else text_report(figures).rstrip("\n")], output)


def _account(picked: Selection) -> str:
    account = (
        f"Selected {len(picked.sentences):,} of {counted(picked.candidates, 'sentence')}, "
        f"with {picked.syllables:,} of their {picked.candidate_syllables:,} syllables "
        f"and {picked.tone_pairs} of their {picked.candidate_tone_pairs} tone pairs."
    )
    if picked.passed_over:
        account += f"\nPassed over {counted(picked.passed_over, 'row')}: broken, unreadable, too long or repeated."
    return account
