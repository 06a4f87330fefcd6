"""The `tcfe` command. A subcommand's module is imported only when it runs."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from teochew_frontend.errors import ChoiceError, TeochewError
from teochew_frontend.language import load_language
from teochew_frontend.version import __version__

COLLECTION_THRESHOLDS = 50_000, 2, 2


class LazyGroup(click.Group):
    """A group whose commands are named by `{command: module}`. Each module has an object of the command's name."""

    def __init__(self, *args: Any, modules: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._modules, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return self.commands.get(cmd_name)
        module = import_module(f"{__name__}.{self._modules[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            raise  # click exits quietly
        except ChoiceError as error:
            raise click.UsageError(str(error)) from error
        except TeochewError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error
        return result


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"tcfe {__version__}, data {load_language().manifest['data_version']}")
        ctx.exit()


@click.group(
    cls=LazyGroup,
    modules={
        **dict.fromkeys(("pengim", "phonemes", "ipa"), "read"),
        **dict.fromkeys(("normalize", "translate", "standardize"), "rewrite"),
        **dict.fromkeys(("explain", "lookup"), "inspect"),
        "prepare": "prepare",
        "convert": "convert",
        "lexicon": "lexicon",
        "review": "review",
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the versions of the package and its data.",
)
def tcfe() -> None:
    """Read Teochew or Hokkien text as syllables, phonemes or IPA, and prepare speech corpora.

    \b
    Examples:
      tcfe ipa "伊人底块"
      tcfe pengim --sandhi --accent shantou --file sentences.txt
      tcfe corpus label clips.csv -o labelled.csv
    """


@tcfe.group(
    cls=LazyGroup,
    modules={
        **{name: f"corpus_{name}" for name in ("import", "label", "listen", "export", "stats", "score", "fuse")},
        **dict.fromkeys(("learn", "evaluate"), "corpus_learn"),
    },
)
def corpus() -> None:
    """Import, label, export, measure and learn from speech corpora.

    \b
    Examples:
      tcfe corpus label clips.csv -o labelled.csv
      tcfe corpus stats clips.csv
    """


def main() -> None:
    """Run the command. It writes UTF-8 whatever the locale."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed, as by `>&-`
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Commands keep most of what they make, and Python's usual search for garbage takes up to a quarter of their time.
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    tcfe(prog_name="tcfe")
