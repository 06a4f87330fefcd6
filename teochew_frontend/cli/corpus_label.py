"""`tcfe corpus label`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    accent_options,
    brackets_option,
    choice_option,
    force_option,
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
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.options import frontend_options, script_option
from teochew_frontend.corpus.labelling import label_manifest
from teochew_frontend.corpus.manifests import ERROR_POLICIES
from teochew_frontend.corpus.wording import counted


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--output", "-o", required=True, type=OUTPUT, help="The labelled manifest.")
@force_option
@manifest_options
@accent_options
@click.option("--output-column", metavar="COLUMN", help="The column to add or replace.  [default: the style's name]")
@click.option("--confidence", is_flag=True, help="Add each row's lowest confidence. This is slower.")
@click.option("--normalized", is_flag=True, help="Add the text as it is read, with numbers spelled out.")
@click.option("--standardized", is_flag=True, help="Add the text as it is read, with each word spelled in one way.")
@script_option
@brackets_option
@choice_option("--errors", ERROR_POLICIES, "What to do with a row that has unreadable text.")
@click.option("--rejects", type=OUTPUT, help="Where faulty rows go.  [default: OUTPUT.rejects.jsonl]")
@reviewed_options
@jobs_option
@frontend_options(without=("errors", "encoding"))
def label(manifest: str, output: str, **values: Any) -> None:
    """Add readings to a manifest.

    It may be CSV, TSV, Excel, JSON Lines, a pipe list, Kaldi's text or plain lines.
    Rows that are broken or have unreadable text go to a rejects file, and the exit status is then 3.

    \b
    Examples:
      tcfe corpus label clips.csv -o labelled.csv
      tcfe corpus label train.jsonl -o ipa.jsonl --style ipa --sandhi --speakers speakers.csv
    """
    frontend = pop_frontend(values)
    with unwinding_on_termination(), progress(manifest) as on_read:
        summary = label_manifest(manifest, output, frontend, on_read=on_read, **values)
    tell_account(summary.corpus, summary.examples)
    if summary.incomplete:
        tell(f"Warning: the output has {counted(summary.incomplete, 'row')} with unreadable or doubtful text.")
    tell(f"Labelled {counted(summary.labelled, 'row')} in {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "row", summary.rejects)
        sys.exit(SOME_ROWS_REJECTED)
