"""The options of `Frontend` on the command line."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import click

from teochew_frontend.options import ERROR_POLICIES, REGISTERS, SCRIPTS, Options, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

_DEFAULTS = Settings()
FILE = click.Path(exists=True, dir_okay=False)


def _choice(name: str, choices: tuple[str, ...], help_text: str) -> Any:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(f"--{name}", type=kind, default=getattr(_DEFAULTS, name), show_default=True, help=help_text)


_OPTIONS: dict[str, list[Any]] = {
    "language": [
        click.option(
            "--language",
            default=_DEFAULTS.language,
            show_default=True,
            metavar="NAME|FOLDER",
            help="teochew, hokkien, or your own language folder.",
        )
    ],
    "accent": [
        click.option(
            "--accent",
            metavar="NAME|FILE",
            help="Such as shantou or taipei, or your own accent file.  [default: chaozhou; for Hokkien, standard]",
        )
    ],
    "style": [
        click.option(
            "--style",
            default=_DEFAULTS.style,
            type=str.lower,
            metavar="NAME",
            help="How to spell syllables, such as puj or ipa.",
        )
    ],
    "sandhi": [
        click.option("--sandhi", is_flag=True, help="Write tones as spoken, not as cited."),
        click.option("--both-tones", is_flag=True, help="Write the cited tone, then the spoken one: ziah8(4)."),
    ],
    "superscript": [click.option("--superscript", is_flag=True, help="Write tones as superscript digits.")],
    "hyphens": [click.option("--hyphens", is_flag=True, help="Join the syllables of a word with hyphens.")],
    "source": [
        click.option(
            "--source", type=str.lower, metavar="LANGUAGE", help="With mandarin, the text is translated first."
        )
    ],
    "register": [_choice("register", REGISTERS, "Literary readings suit poems, classics and opera.")],
    "markup": [
        click.option("--markup/--no-markup", default=None, help="Follow inline readings, SSML and group marks.")
    ],
    "errors": [_choice("errors", ERROR_POLICIES, "What to do with text that has no reading.")],
    "lexicons": [
        click.option(
            "--lexicon",
            "lexicons",
            type=FILE,
            multiple=True,
            help="Your own readings: columns word and pengim. Repeat it for more.",
        )
    ],
    "mappings": [
        click.option(
            "--mapping",
            "mappings",
            type=FILE,
            multiple=True,
            help="Your own mappings of Mandarin words. Repeat it for more.",
        )
    ],
    "model": [click.option("--model", type=FILE, help="What `tcfe corpus learn` wrote.")],
    "orthography": [
        click.option(
            "--orthography",
            type=str.lower,
            metavar="NAME",
            default=_DEFAULTS.orthography,
            help="How to spell the words that are written: standard (the default) or teochew-wild.",
        )
    ],
    "spoken_digits": [click.option("--spoken-digits", is_flag=True, help="Say 幺 and 空 in digit strings.")],
    "encoding": [
        click.option(
            "--encoding",
            metavar="NAME",
            help="The encoding of your files that are not UTF-8, such as big5.  [default: detected]",
        )
    ],
}

json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON Lines.")
script_option = click.option(
    "--script", type=click.Choice(SCRIPTS, case_sensitive=False), help="Write all characters in this script."
)


def frontend_options(*only: str, without: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command some or all of the options of `Frontend`. Pass what it receives to `to_options`."""

    def decorate(command: Command) -> Command:
        for name in reversed(only or tuple(_OPTIONS)):
            for option in reversed(_OPTIONS[name]) if name not in without else ():
                command = option(command)
        return command

    return decorate


def to_options(values: dict[str, Any]) -> Options:
    """The keyword arguments of `Frontend` for the values of `frontend_options`."""
    options = dict(values)
    if options.pop("both_tones", False):
        options["sandhi"] = "both"
    return cast(Options, options)
