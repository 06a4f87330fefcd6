"""`tcfe corpus listen`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    chosen_settings,
    clip_options,
    force_option,
    jobs_option,
    pop_frontend,
)
from teochew_frontend.cli.corpus_reports import tell, tell_account, unwinding_on_termination
from teochew_frontend.corpus.listening import ListenSummary, listen_to_corpus
from teochew_frontend.corpus.listening.listener import LEAST_MINUTES, LEAST_SYLLABLES
from teochew_frontend.corpus.listening.takes import SKIPPED
from teochew_frontend.corpus.manifests import BrokenRow
from teochew_frontend.corpus.wording import counted, some_of

_WARNINGS = {
    SKIPPED: "could not listen to {}",
    "unaligned": "no alignment for {}, whose text may be wrong",
    "misfit": "a bad fit in {}, from a wrong text or from noise",
}


@click.command()
@click.argument("manifest", type=MANIFEST)
@click.option("--mfa", default="mfa", metavar="PROGRAM", help="The Montreal Forced Aligner, if it is not on the PATH.")
@click.option("--work", type=click.Path(file_okay=False), help="The working folder.  [default: MANIFEST.listening]")
@click.option(
    "--models-from",
    type=click.Path(exists=True, file_okay=False),
    help="Do not train: use the models in another corpus's working folder.",
)
@click.option("--retrain", is_flag=True, help="Train again, although the working folder has models.")
@force_option
@clip_options
@jobs_option
def listen(manifest: str, **values: Any) -> None:
    """Let the recordings choose among each character's readings.

    What is heard goes to MANIFEST.heard.jsonl, which label, export and review then follow. MANIFEST.heard.tsv lists it,
    and the clips that do not fit their text. An interrupted run goes on where it stopped.

    \b
    Examples:
      tcfe corpus listen clips.csv --accent jieyang
      tcfe corpus listen few.csv --models-from clips.csv.listening
    """
    frontend = pop_frontend(values)
    with unwinding_on_termination():
        summary = listen_to_corpus(manifest, frontend, on_step=_step, chosen=chosen_settings(), **values)
    skipped = [BrokenRow(each.line, each.detail, "") for each in summary.findings if each.kind == SKIPPED]
    tell_account(summary.corpus, skipped)
    amount = f"{summary.minutes:.1f} minutes and {counted(summary.syllables, 'syllable')}"
    if summary.listened:
        tell(f"Listened to {counted(summary.clips, 'clip')}, with {amount}.")
        _tell_findings(summary, values["models_from"])
    elif not summary.clips:
        raise click.ClickException(f"{manifest}: no row can be listened to, so nothing was changed")
    else:
        tell(
            f"Too little audio, so nothing was changed: training takes {LEAST_MINUTES} minutes and "
            f"{LEAST_SYLLABLES:,} syllables, and the usable clips have {amount}. "
            "Add clips, or pass --models-from with the working folder of a larger corpus."
        )


@contextmanager
def _step(name: str, length: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and just the name in a log."""
    with click.progressbar(length=length, label=name, file=sys.stderr) as bar:
        yield bar.update


def _tell_findings(summary: ListenSummary, borrowed: str | None) -> None:
    if not summary.trained:
        tell(f"Used the models in {borrowed or summary.work}" + ("." if borrowed else "; --retrain makes new ones."))
    tell(f"Changed {counted(summary.changed, 'syllable')} and confirmed {summary.confirmed:,}, in {summary.heard}.")
    kinds = Counter(finding.kind for finding in summary.findings)
    for kind, warning in _WARNINGS.items():
        if kinds[kind]:
            tell(f"Warning: {warning.format(counted(kinds[kind], 'row'))}.")
    for doubt in summary.accents:
        who = f"speaker {doubt.speaker}" if doubt.speaker else "the corpus"
        tell(
            f"Warning: {who} is set to the accent {doubt.accent}, but may have another: {some_of(doubt.likelier)}. "
            f"Of {doubt.for_likelier + doubt.for_accent:,} syllables that {doubt.likelier[0]} says otherwise, "
            f"{doubt.for_likelier:,} sound like it."
        )
    tell(f"The report is {summary.report}.")
