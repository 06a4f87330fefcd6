"""`tcfe corpus learn` and `tcfe corpus evaluate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from teochew_frontend.cli.corpus_options import (
    MANIFEST,
    OUTPUT,
    chosen_settings,
    clip_options,
    force_option,
    one_json_option,
    pop_frontend,
)
from teochew_frontend.cli.corpus_reports import progress, tell, tell_account, unwinding_on_termination, write
from teochew_frontend.corpus.learning.corpora import LabelledRows
from teochew_frontend.corpus.learning.evaluation import LEAST_SURE, Evaluation
from teochew_frontend.corpus.manifests import Corpus
from teochew_frontend.corpus.wording import counted
from teochew_frontend.files.json_lines import json_line


@click.command()
@click.argument("labelled", type=MANIFEST)
@click.option("--output", "-o", required=True, type=OUTPUT, help="The model to write, such as mine.model.tsv.")
@force_option
@one_json_option
@clip_options
def learn(labelled: str, output: str, force: bool, as_json: bool, **values: Any) -> None:
    """Learn a corpus's words and readings, on top of our model.

    A fifth of the rows is first held out, to show what learning gains. The model is then fitted on them all.

    \b
    Examples:
      tcfe corpus learn labelled.csv -o mine.model.tsv
      tcfe pengim --model mine.model.tsv "食茶"
    """
    with _rows_of(labelled, values) as rows:
        _, before, after = rows.learn(output, force)
    tell(f"Wrote {output}.")
    if as_json:
        write([json_line({"before": before.to_dict(), "after": after.to_dict()})])
    elif before.syllables:
        errors = (_share(each.errors, each.syllables) for each in (before, after))
        write(["Syllable error on held-out rows: {} before, {} after".format(*errors)])
    else:
        write(["Too few rows to hold any out, so the gain is not measured."])


@click.command()
@click.argument("labelled", type=MANIFEST)
@one_json_option
@clip_options
def evaluate(labelled: str, as_json: bool, **values: Any) -> None:
    """Compare our readings with a corpus's labels.

    It shows the errors, the commonest confusions, and how well the confidences are calibrated.

    \b
    Example:
      tcfe corpus evaluate labelled.csv --model mine.model.tsv
    """
    with _rows_of(labelled, values) as rows:
        result = rows.evaluate()
    write([json_line(result.to_dict())] if as_json else _report(result))


@contextmanager
def _rows_of(path: str, values: dict[str, Any]) -> Iterator[LabelledRows]:
    frontend = pop_frontend(values)
    with unwinding_on_termination(), progress(path) as on_read:
        rows = LabelledRows(Corpus(path, frontend, on_read=on_read, chosen=chosen_settings(), **values))
        yield rows
    tell_account(rows.corpus, rows.first_faults)
    tell(f"Used {counted(rows.used, 'row')}; left out {rows.faulty:,} faulty and {rows.unlabelled:,} unlabelled.")


def _report(result: Evaluation) -> Iterator[str]:
    yield f"Syllable error: {_share(result.errors, result.syllables)}"
    tones = _share(result.tone_errors, result.tones) if result.tones else "not measured, as no label has a spoken tone"
    yield f"Sandhi error: {tones}"
    if result.errors:
        yield f"Errors in the least sure {LEAST_SURE:.0%}: {_share(result.errors_in_least_sure, result.errors)}"
        yield "\nCommonest confusions\ncharacter\tlabel\tours\ttimes"
        yield from ("\t".join(str(cell or "none") for cell in confusion) for confusion in result.confusions)
    yield "\nCalibration\nconfidence from\tsyllables\tmean confidence\tright"
    for least, syllables, confidence, right in result.calibration:
        yield f"{least:.0%}\t{syllables}\t{confidence:.1%}\t{right:.1%}"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.2%} ({part:,}/{whole:,})"
