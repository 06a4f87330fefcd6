"""`tcfe corpus stats`."""

from dataclasses import asdict
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    chosen_settings,
    clip_options,
    force_option,
    jobs_option,
    one_json_option,
    output_option,
    pop_frontend,
)
from teochew_frontend.cli.corpus_reports import progress, tell, tell_account, unwinding_on_termination, write
from teochew_frontend.corpus.manifests import Corpus
from teochew_frontend.corpus.measuring import selection
from teochew_frontend.corpus.measuring.stats import DEFAULT_TOP, measure
from teochew_frontend.corpus.report import html_report, text_report
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files import Outputs, check_targets
from teochew_frontend.files.json_lines import json_line


@click.command()
@click.argument("manifest", type=MANIFEST)
@one_json_option
@click.option("--html", type=OUTPUT, help="Also write a report with charts, in one file.")
@click.option("--top", type=click.IntRange(0), default=DEFAULT_TOP, show_default=True, help="The length of each list.")
@click.option("--select", type=click.IntRange(1), metavar="N", help="Write the N rows that cover the most sounds.")
@click.option("--max-syllables", type=click.IntRange(1), metavar="N", help="Select no longer sentence.")
@output_option
@force_option
@jobs_option
@clip_options
def stats(
    manifest: str,
    as_json: bool,
    html: str | None,
    top: int,
    select: int | None,
    max_syllables: int | None,
    output: str | None,
    force: bool,
    jobs: int,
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
    with unwinding_on_termination(), progress(manifest) as on_read:
        corpus = Corpus(manifest, frontend, on_read=on_read, held=bool(select), chosen=chosen_settings(), **values)
        check_targets([html, output], corpus.inputs)
        for path in filter(None, (html, output)):
            Outputs(path, force=force)  # refuses before the work
        if select:
            picked = selection.select(corpus, select, max_syllables)
            lines = [json_line(asdict(sentence)) for sentence in picked.sentences] if as_json else picked.lines()
        else:
            figures = measure(corpus, top, jobs)
            lines = [json_line(figures.to_dict()) if as_json else text_report(figures).rstrip("\n")]
    tell_account(corpus)
    if select and not picked.sentences:
        raise click.ClickException(_account(picked))
    if html:
        write([html_report(figures).rstrip()], html, force=force)
    write(lines, output, force=force)
    if select:
        tell(_account(picked))


def _account(picked: selection.Selection) -> str:
    account = (
        f"Selected {len(picked.sentences):,} of {counted(picked.candidates, 'sentence')}, "
        f"with {picked.syllables:,} of their {picked.candidate_syllables:,} syllables "
        f"and {picked.tone_pairs} of their {picked.candidate_tone_pairs} tone pairs."
    )
    if picked.passed_over:
        account += f"\nPassed over {counted(picked.passed_over, 'row')}: broken, unreadable, too long or repeated."
    return account
