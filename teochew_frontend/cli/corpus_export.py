"""`tcfe corpus export`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import MANIFEST, chosen_settings, clip_options, jobs_option, pop_frontend
from teochew_frontend.cli.corpus_reports import (
    SOME_ROWS_REJECTED,
    cutting_progress,
    progress,
    tell,
    tell_account,
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.options import FILE, script_option
from teochew_frontend.corpus.export import TARGETS, export_corpus
from teochew_frontend.corpus.wording import counted, some_of

_OWN_LIMIT = "0 for none.  [default: the trainer's own limit]"


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--to", "-t", required=True, type=click.Choice(TARGETS, case_sensitive=False), help="The trainer.")
@click.option("--output", "-o", required=True, metavar="FOLDER", help="A new folder, or an earlier export to replace.")
@click.option("--force", is_flag=True, help="Replace an export's files even if changed, and keep the folder's others.")
@click.option("--sandhi", is_flag=True, help="Write tones as spoken, not as cited.")
@click.option("--role-tokens/--no-role-tokens", default=True, help="Under sandhi, add tokens such as <neutral>.")
@click.option("--standardized", is_flag=True, help="Where the trainer takes characters, spell each word in one way.")
@script_option
@click.option("--rate", type=int, metavar="HZ", help="Convert audio that has another sample rate.")
@click.option("--vocab", type=FILE, help="Your model's tokens, one a line or as JSON. Rows with others are rejected.")
@click.option("--max-seconds", type=click.FloatRange(0), metavar="S", help=f"Reject longer clips; {_OWN_LIMIT}")
@click.option(
    "--max-length",
    type=click.IntRange(0),
    metavar="N",
    help=f"Reject rows whose phones take more characters; {_OWN_LIMIT}",
)
@clip_options
@jobs_option
def export(manifest: str, to: str, output: str, **values: Any) -> None:
    """Write the files that an aligner or a trainer takes.

    Audio is cut or converted into the folder if the trainer needs that. Rows that it could not take go to rejects.jsonl
    there, and the exit status is then 3.

    \b
    Examples:
      tcfe corpus export clips.csv --to cosyvoice -o cosyvoice
      tcfe corpus export clips.csv --to diamoe --sandhi --vocab vocab.txt -o diamoe
    """
    frontend = pop_frontend(values)
    with unwinding_on_termination(), cutting_progress() as on_cut, progress(manifest) as on_read:
        values |= {"on_read": on_read, "on_cut": on_cut, "chosen": chosen_settings()}
        summary = export_corpus(manifest, output, to, frontend, **values)
    tell_account(summary.corpus, summary.examples)
    if summary.set_aside:
        tell(f"Kept the earlier export as {summary.set_aside}: its record cannot show that nobody changed it.")
    if summary.converted:
        tell(f"Cut or converted {counted(summary.converted, 'clip')}.")
    if summary.incomplete:
        tell(f"Warning: unreadable text is left out of the reading of {counted(summary.incomplete, 'row')}.")
    if summary.missing_audio:
        rows = counted(summary.missing_audio, "row")
        tell(f"Warning: the audio of {rows} was not found: {some_of(summary.missing_examples)}.")
    tell(f"Exported {counted(summary.exported, 'row')} to {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "row", summary.rejects)
        sys.exit(SOME_ROWS_REJECTED)
