"""`tcfe corpus export`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from teochew_frontend.cli.corpus_label import SOME_ROWS_REJECTED, _count, _progress, _unwinding_on_termination
from teochew_frontend.cli.corpus_options import MANIFEST, account_of, clip_options, pop_frontend
from teochew_frontend.cli.options import FILE
from teochew_frontend.corpus.export import TARGETS, ExportSummary, export_corpus


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--to", "-t", required=True, type=click.Choice(TARGETS, case_sensitive=False), help="The trainer.")
@click.option("--output", "-o", required=True, metavar="FOLDER", help="A new folder, or an earlier export to replace.")
@click.option("--sandhi", is_flag=True, help="Write tones as spoken, not as cited.")
@click.option("--vocab", type=FILE, help="Your model's tokens, one a line. Rows with any other are rejected.")
@click.option(
    "--max-length",
    type=click.IntRange(0),
    metavar="N",
    help="Reject rows whose phones take more characters; 0 for none.  [default: the trainer's own limit]",
)
@clip_options
def export(manifest: str, to: str, output: str, **values: Any) -> None:
    """Write the files that an aligner or a trainer takes.

    Rows that it could not take go to rejects.jsonl in the folder, and the exit status is then 3.

    \b
    Examples:
      tcfe corpus export clips.csv --to mfa -o mfa
      tcfe corpus export clips.csv --to diamoe --sandhi --vocab vocab.txt -o diamoe
    """
    frontend = pop_frontend(values)
    with _unwinding_on_termination(), _progress(manifest) as on_read:
        summary = export_corpus(manifest, output, to, frontend, on_read=on_read, **values)
    for line in _report(summary, output):
        click.echo(line, err=True)
    if summary.rejected:
        sys.exit(SOME_ROWS_REJECTED)


def _report(summary: ExportSummary, output: str) -> Iterator[str]:
    yield from account_of(summary.clips)
    for row in summary.examples:
        yield f"{summary.clips.manifest.name}:{row.line}: {row.reason}"
    if summary.missing_audio:
        yield f"Warning: the audio of {_count(summary.missing_audio, 'row')} was not found."
    yield f"Exported {_count(summary.exported, 'row')} to {output}."
    if summary.rejected:
        yield f"Rejected {_count(summary.rejected, 'row')}: see {summary.rejects}."
