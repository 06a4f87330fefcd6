"""What the commands that read a manifest share: their options, and their account of the reviewed readings."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from teochew_frontend.cli.corpus_label import _count
from teochew_frontend.cli.options import FILE, Command, frontend_options, to_options
from teochew_frontend.corpus.clips import READINGS, Clips
from teochew_frontend.corpus.layouts import FORMATS
from teochew_frontend.frontend import Frontend
from teochew_frontend.settings import Settings

MANIFEST = click.Path(exists=True, dir_okay=False, allow_dash=True)
MOST_NAMED = 5


def _together(*decorators: Any) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


manifest_options = _together(
    click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="The manifest's, if misdetected."),
    click.option("--encoding", metavar="NAME", help="The manifest's encoding, if it is misdetected."),
    click.option("--text-column", metavar="COLUMN", help="The column of the text: a name, or a position from 1."),
    click.option("--id-column", metavar="COLUMN", help="The column of the ids."),
    click.option("--audio-column", metavar="COLUMN", help="The column of the audio paths."),
    click.option("--speaker-column", metavar="COLUMN", help="The column of the speakers."),
)
reading_column_option = click.option("--reading-column", metavar="COLUMN", help="A column of Peng'im or phonemes.")
clip_options = _together(
    manifest_options,
    reading_column_option,
    click.option(
        "--readings",
        type=click.Choice(READINGS, case_sensitive=False),
        default=READINGS[0],
        show_default=True,
        help="Which tones the manifest's own readings have, or ignore them.",
    ),
    click.option("--accent-column", metavar="COLUMN", help="A column that gives each row's accent."),
    click.option("--speakers", type=FILE, help="A table of accents: columns speaker and accent."),
    click.option("--corrections", type=FILE, help="Corrected labels.  [default: MANIFEST.corrections.jsonl]"),
    click.option("--review-lexicon", type=FILE, help="Reviewed words.  [default: MANIFEST.lexicon.tsv]"),
    click.option("--review/--no-review", default=True, help="Use those two files if they are beside the manifest."),
    frontend_options("accent", "source", "lexicons", "mappings", "orthography", "spoken_digits"),
)


def pop_frontend(values: dict[str, Any]) -> Frontend:
    """Take the front end's options out of a command's values. The encoding is the manifest's, and stays."""
    names = [name for name in Settings._fields if name in values and name != "encoding"]
    return Frontend(**to_options({name: values.pop(name) for name in names}))


def _some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (" and more" if len(names) > MOST_NAMED else "")


def warn_of_missing(ids: Sequence[str], path: str) -> None:
    if ids:
        click.echo(f"Warning: {_count(len(ids), 'id')} missing from {path}: {_some_of(ids)}.", err=True)


def account_of(clips: Clips) -> Iterator[str]:
    """How a manifest was read, for standard error."""
    manifest = clips.manifest
    yield f"Read {manifest.name} as {manifest.format}, with the text in column {manifest.columns.text}."
    if manifest.title:
        yield f"Left out {_count(len(manifest.title), 'line')} above the header, from {manifest.title[0][:40]!r}."
    if clips.reading_column:
        yield f"Used the readings in column {clips.reading_column}."
    for path in filter(None, (clips.review_lexicon, clips.corrections)):
        yield f"Used the reviewed readings in {path}."
    if clips.stale_corrections:
        names = _some_of([id_ or text for id_, text in sorted(clips.stale_corrections)])
        yield f"Warning: corrections are unused for rows that have changed or gone: {names}."
    if clips.unlisted_speakers:
        yield f"Warning: {_count(clips.unlisted_speakers, 'row')} of unlisted speakers took the default accent."
