"""`tcfe corpus fuse`."""

from typing import Any

import click

from teochew_frontend.cli.corpus_label import _count, _unwinding_on_termination
from teochew_frontend.cli.corpus_options import MANIFEST, manifest_options, warn_of_missing
from teochew_frontend.corpus.fuse import DEFAULT_THRESHOLD, fuse_manifests


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [*map(float, text.split(","))]
    except ValueError:
        raise click.BadParameter("give numbers between commas, as in 2,1,1") from None


@click.command()
@click.argument("manifests", type=MANIFEST, nargs=-1, required=True)
@click.option("--output", "-o", required=True, type=click.Path(dir_okay=False), help="A .tsv, .csv or .jsonl file.")
@click.option("--weights", callback=_numbers, metavar="W,W,...", help="One for each manifest.  [default: equal]")
@click.option(
    "--threshold",
    type=float,
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="Keep the clips whose confidence is above this.",
)
@click.option(
    "--jobs", "-j", type=click.IntRange(0, 1024), default=1, metavar="N", help="Processes, or 0 for each core."
)
@manifest_options
def fuse(manifests: tuple[str, ...], output: str, **values: Any) -> None:
    """Vote among several recognizers' transcripts of the same clips (ROVER).

    Clips that are not kept go to OUTPUT.rejects.jsonl, with their text and confidence.

    \b
    Examples:
      tcfe corpus fuse a.jsonl b.jsonl c.csv --weights 2,1.5,1 -o fused.jsonl
    """
    with _unwinding_on_termination():
        summary = fuse_manifests(manifests, output, **values)
    for path, ids in zip(manifests, summary.missing, strict=True):
        warn_of_missing(ids, path)
    click.echo(f"Kept {_count(summary.kept, 'clip')} in {output}.", err=True)
    if summary.rejected:
        click.echo(f"Rejected {_count(summary.rejected, 'clip')}: see {summary.rejects}.", err=True)
