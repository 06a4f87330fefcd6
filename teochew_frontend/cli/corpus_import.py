"""`tcfe corpus import`."""

import sys
from typing import Any

import click

from teochew_frontend.cli.corpus_options import force_option
from teochew_frontend.cli.corpus_reports import (
    SOME_ROWS_REJECTED,
    cutting_progress,
    tell,
    tell_rejected,
    unwinding_on_termination,
)
from teochew_frontend.cli.lines import from_argument
from teochew_frontend.corpus.importing import import_corpus
from teochew_frontend.corpus.importing.captions import LINES
from teochew_frontend.corpus.wording import counted


@click.command("import")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--output", "-o", required=True, metavar="FILE", help="The manifest to write, as *.csv or *.tsv.")
@click.option("--audio", type=click.Path(exists=True, dir_okay=False), help="The recording, if its name differs.")
@click.option("--cut", metavar="FOLDER", help="Write mono 16-bit WAV clips there, and list those.")
@click.option("--rate", type=int, metavar="HZ", help="The clips' sample rate.  [default: the recording's]")
@click.option(
    "--tier",
    type=from_argument,
    multiple=True,
    metavar="NAME",
    help="A tier, or an ASS style, to read. Repeat it for more.",
)
@click.option(
    "--names",
    type=from_argument,
    metavar="A,B,...",
    help="The speakers whose names open subtitles, as in 记者：, or `none`.",
)
@click.option("--lines", type=click.Choice([*LINES], False), help="The spoken lines of a translated subtitle.")
@click.option("--keep-overlaps", is_flag=True, help="Keep speech that overlaps other speech.")
@click.option("--encoding", metavar="NAME", help="That of transcripts which are not UTF-8.  [default: detected]")
@force_option
def import_(sources: tuple[str, ...], output: str, **options: Any) -> None:
    """Make a manifest from subtitles, annotations or folders.

    A SOURCE is an SRT, VTT, ASS, LRC, TextGrid or ELAN file beside its recording, a Kaldi folder, a folder of those
    or of recordings with .txt or .lab files, or a manifest to cut. What cannot be a clip goes to FILE.rejects.jsonl,
    and the exit status is then 3.

    \b
    Examples:
      tcfe corpus import episode.srt -o clips.csv
      tcfe corpus import season1/ -o clips.csv --cut wavs --rate 24000
    """
    with unwinding_on_termination(), cutting_progress() as on_cut:
        summary = import_corpus(sources, output, on_cut=on_cut, **options)
    for message in *summary.notes, *summary.examples:
        tell(str(message))
    tell(f"Imported {counted(summary.imported, 'clip')}, {summary.seconds / 60:,.1f} minutes of speech, to {output}.")
    if summary.rejected:
        tell_rejected(summary.rejected, "clip", summary.rejects)
        sys.exit(SOME_ROWS_REJECTED)
