"""`tcfe corpus fuse`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    asides_option,
    force_option,
    jobs_option,
    manifest_options,
)
from teochew_frontend.cli.corpus_reports import (
    SOME_ROWS_REJECTED,
    tell,
    tell_missing,
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.options import frontend_options
from teochew_frontend.corpus.measuring.fuse import DEFAULT_THRESHOLD, fuse_manifests
from teochew_frontend.corpus.wording import counted


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [*map(float, text.split(","))]
    except ValueError:
        raise click.BadParameter("give numbers between commas, as in 2,1,1") from None


@click.command()
@click.argument("manifests", type=MANIFEST, nargs=-1, required=True)
@click.option("--output", "-o", required=True, type=OUTPUT, help="A .tsv, .csv or .jsonl file.")
@click.option("--weights", callback=_numbers, metavar="W,W,...", help="One for each manifest.  [default: equal]")
@click.option(
    "--threshold",
    type=float,
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="Keep the clips whose confidence is above this.",
)
@asides_option
@force_option
@frontend_options("language")
@jobs_option
@manifest_options
def fuse(manifests: tuple[str, ...], output: str, **values: Any) -> None:
    """Vote among several recognizers' transcripts (ROVER).

    Clips that are not kept go to OUTPUT.rejects.jsonl, with their text and confidence. If none is kept, the
    exit status is 3.

    \b
    Examples:
      tcfe corpus fuse a.jsonl b.jsonl c.csv --weights 2,1.5,1 -o fused.jsonl
    """
    with unwinding_on_termination():
        summary = fuse_manifests(manifests, output, **values)
    for path, ids in zip(manifests, summary.missing, strict=True):
        tell_missing(ids, path)
    tell(f"Kept {counted(summary.kept, 'clip')} in {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "clip", summary.rejects)
    if not summary.kept:
        sys.exit(SOME_ROWS_REJECTED)
