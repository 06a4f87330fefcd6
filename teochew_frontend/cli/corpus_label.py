"""`tcfe corpus label`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    accent_options,
    choice_option,
    jobs_option,
    manifest_options,
    pop_frontend,
    reviewed_options,
)
from teochew_frontend.cli.corpus_reports import (
    SOME_ROWS_REJECTED,
    progress,
    tell,
    tell_account,
    tell_examples,
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.options import frontend_options
from teochew_frontend.corpus.labelling import ERROR_POLICIES, label_manifest
from teochew_frontend.corpus.wording import counted


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--output", "-o", required=True, type=OUTPUT, help="The labelled manifest.")
@manifest_options
@accent_options
@click.option("--output-column", metavar="COLUMN", help="The column to add or replace.  [default: the style's name]")
@click.option("--confidence", is_flag=True, help="Add each row's lowest confidence. This is slower.")
@choice_option("--errors", ERROR_POLICIES, "What to do with a row that has unreadable text.")
@click.option("--rejects", type=OUTPUT, help="[default: OUTPUT.rejects.jsonl]")
@reviewed_options
@jobs_option
@frontend_options(without=("errors", "encoding"))
def label(manifest: str, output: str, **values: Any) -> None:
    """Add readings to a manifest: CSV, TSV, JSON Lines, a pipe list, Kaldi's text or plain lines.

    Rows that are broken or have unreadable text go to a rejects file, and the exit status is then 3.

    \b
    Examples:
      tcfe corpus label clips.csv -o labelled.csv
      tcfe corpus label train.jsonl -o ipa.jsonl --style ipa --sandhi --speakers speakers.csv
    """
    frontend = pop_frontend(values)
    with unwinding_on_termination(), progress(manifest) as on_read:
        summary = label_manifest(manifest, output, frontend, on_read=on_read, **values)
    tell_account(summary.account)
    for note in summary.account.notes:
        tell(note)
    tell_examples(summary.account.manifest, summary.examples)
    if summary.incomplete:
        tell(f"Warning: the output has {counted(summary.incomplete, 'row')} with unreadable text.")
    tell(f"Labelled {counted(summary.labelled, 'row')} in {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "row", summary.rejects)
        sys.exit(SOME_ROWS_REJECTED)
