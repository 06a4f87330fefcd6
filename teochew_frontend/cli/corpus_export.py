"""`tcfe corpus export`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import MANIFEST, chosen_settings, clip_options, pop_frontend
from teochew_frontend.cli.corpus_reports import (
    SOME_ROWS_REJECTED,
    progress,
    tell,
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.options import FILE
from teochew_frontend.corpus.export import TARGETS, export_corpus
from teochew_frontend.corpus.wording import counted, some_of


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
    with unwinding_on_termination(), progress(manifest) as on_read:
        summary = export_corpus(manifest, output, to, frontend, on_read=on_read, chosen=chosen_settings(), **values)
    for note in summary.account.notes:
        tell(note)
    if summary.incomplete:
        tell(f"Warning: unreadable text is left out of {counted(summary.incomplete, 'row')}.")
    if summary.missing_audio:
        rows = counted(summary.missing_audio, "row")
        tell(f"Warning: the audio of {rows} was not found: {some_of(summary.missing_examples)}.")
    tell(f"Exported {counted(summary.exported, 'row')} to {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "row", summary.rejects)
        sys.exit(SOME_ROWS_REJECTED)
