"""The options of the commands that read a manifest."""

from collections.abc import Callable
from typing import Any

import click
from click.core import ParameterSource

from teochew_frontend.cli.options import FILE, Command, frontend_options, to_options
from teochew_frontend.corpus.manifests import BRACKETS, FORMATS, READINGS
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import Settings

MANIFEST = click.Path(exists=True, allow_dash=True)
"""A folder passes, so that the reader can name the command that imports it."""
OUTPUT = click.Path(dir_okay=False)
MOST_DEFAULT_JOBS = 8


def _together(*decorators: Any) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _default_jobs() -> int:
    from teochew_frontend.corpus.parallel import usable_cores

    return min(usable_cores(), MOST_DEFAULT_JOBS)


def choice_option(name: str, choices: tuple[str, ...], help_text: str) -> Callable[[Command], Command]:
    """An option whose default is its first choice."""
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=help_text)


text_options = _together(
    click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="The manifest's format."),
    frontend_options("encoding"),
    click.option("--text-column", metavar="COLUMN", help="The column of the text: a name, or a position from 1."),
)
manifest_options = _together(
    text_options,
    click.option("--id-column", metavar="COLUMN", help="The column of the ids."),
    click.option("--audio-column", metavar="COLUMN", help="The column of the audio paths."),
    click.option("--speaker-column", metavar="COLUMN", help="The column of the speakers."),
)
reading_column_option = click.option("--reading-column", metavar="COLUMN", help="A column of syllables or phonemes.")
accent_options = _together(
    click.option(
        "--accent-column", metavar="COLUMN", help="The column of each row's accent, or none.  [default: accent]"
    ),
    click.option("--speakers", type=FILE, help="A table of accents: columns speaker and accent."),
)
reviewed_options = _together(
    click.option("--corrections", type=FILE, help="Decisions for single rows.  [default: MANIFEST.corrections.jsonl]"),
    click.option("--review-lexicon", type=FILE, help="Reviewed words.  [default: MANIFEST.lexicon.tsv]"),
    click.option(
        "--review/--no-review", default=True, help="Follow the review, and what was heard, beside the manifest."
    ),
)
reading_options = frontend_options(without=("style", "sandhi", "superscript", "hyphens", "errors", "encoding"))
brackets_option = click.option(
    "--brackets",
    type=click.Choice(BRACKETS, case_sensitive=False),
    help="Whether short text in brackets, such as （笑）, is spoken.  [default: report the row]",
)
asides_option = choice_option("--brackets", ("silent", "spoken"), "Whether short text in brackets counts as speech.")
force_option = click.option(
    "--force", is_flag=True, help="Replace an output that tcfe did not write, or that was changed."
)
clip_options = _together(
    manifest_options,
    reading_column_option,
    choice_option("--readings", READINGS, "Which tones the manifest's own readings have, or ignore them."),
    click.option(
        "--errors",
        type=click.Choice(("reject", "ignore", "raise"), case_sensitive=False),
        help="What to do with a row that has unreadable text.  [default: ignore if labelling did, or else reject]",
    ),
    brackets_option,
    accent_options,
    reviewed_options,
    reading_options,
)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(0, 1024),
    default=_default_jobs,
    metavar="N",
    help=f"Processes to use, or 0 for every core.  [default: every core, up to {MOST_DEFAULT_JOBS}]",
)
one_json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON in place of text.")
output_option = click.option("--output", "-o", type=OUTPUT, help="Write to this file, not to standard output.")


def pop_frontend(values: dict[str, Any]) -> Frontend:
    """Take the front end's options out of a command's values. `errors` is the manifest's, and `encoding` is both's."""
    names = {*Settings._fields, "both_tones"}.intersection(values) - {"encoding", "errors"}
    return Frontend(**to_options({name: values.pop(name) for name in names} | {"encoding": values.get("encoding")}))


def chosen_settings() -> list[str]:
    """The front end's options that the running command was given, even if as their defaults."""
    source_of = click.get_current_context().get_parameter_source
    return [name for name in Settings._fields if source_of(name) is ParameterSource.COMMANDLINE]
