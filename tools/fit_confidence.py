"""Refit `data/confidence.tsv` on labelled text.

    python tools/fit_confidence.py FILE...

A file is a table with the columns `text` and `pengim`: one syllable for each Han character, or `_` for no label. An
optional column `page` groups rows, and each page is then scored with weights fitted on the other rows.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from teochew_frontend import bundled
from teochew_frontend.files import read_table
from teochew_frontend.language import load_language
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.lexicon.words import whole_lexicon
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.passage import USERS_OWN, Passage
from teochew_frontend.pipeline.read import decode
from teochew_frontend.pipeline.read.evidence import INFERENCE, Evidence, Features, doubt
from teochew_frontend.pipeline.text import read_markup

PENALTY = 1.0
KIND_SCALE = 0.6
"""Each kind's weights are a shared part plus its own, which this draws towards zero."""
SMALLEST_WEIGHT = 0.15
UNPAGED_IMPORTANCE = 0.4
"""Rows with no page, such as a dictionary's phrases, count for less than running text."""
GUESS = "guess", "base"
GUESS_ODDS = 1.0
"""Guesses are too rare in labelled text to fit, so they keep a cautious constant."""
REVIEWED_SHARE = 0.15


class Choice(NamedTuple):
    page: str
    features: Features
    right: bool


def choices(path: str, evidence: Evidence) -> Iterator[Choice]:
    for _, row in read_table(path, ("text", "pengim"), ("page",)):
        passage = load_language().part(Normalizer).normalize(read_markup(Passage(row["text"])))
        decoding = decode(passage, whole_lexicon())
        labels = iter(row["pengim"].split())
        for index, (token, reading) in enumerate(
            zip(decoding.as_written(passage.text), decoding.readings, strict=True)
        ):
            own = [next(labels, "_") for character in token if is_han(character)]
            if not reading or not is_han(token):
                continue
            bases = evidence.bases(token, len(token), decoding.notes.get(index))
            for character, said, label, (_, _, kind, support) in zip(token, reading.split(), own, bases, strict=True):
                if label != "_" and kind not in USERS_OWN:
                    features = evidence.features(character, said, kind)
                    if support is not None:
                        features[INFERENCE] = doubt(support)
                    yield Choice(row["page"], features, said == label)


def fit(examples: Sequence[Choice]) -> Features:
    """Penalized logistic regression."""
    columns: dict[tuple[str, str], int] = {}
    values, indices, row_starts = [], [], [0]
    for example in examples:
        for feature, value in example.features.items():
            for part, scale in _parts(feature):
                indices.append(columns.setdefault(part, len(columns)))
                values.append(value * scale)
        row_starts.append(len(values))
    matrix = csr_matrix((values, indices, row_starts))
    signs = np.array([1 if example.right else -1 for example in examples])
    importance = np.array([1 if example.page else UNPAGED_IMPORTANCE for example in examples])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (matrix @ weights)
        loss = importance @ np.logaddexp(0, -margins) + PENALTY / 2 * weights @ weights
        return loss, PENALTY * weights - matrix.T @ (importance * signs * expit(-margins))

    fitted = minimize(loss_and_gradient, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    features = dict.fromkeys(feature for example in examples for feature in example.features)
    weights = {f: sum(fitted[columns[part]] * scale for part, scale in _parts(f)) for f in features}
    return {f: weight for f, weight in weights.items() if abs(weight) >= SMALLEST_WEIGHT} | {GUESS: GUESS_ODDS}


def _parts(feature: tuple[str, str]) -> list[tuple[tuple[str, str], float]]:
    of_one_character = is_han(feature[1][0])
    return [(feature, 1.2)] if of_one_character else [(feature, KIND_SCALE), (("any kind", feature[1]), 1)]


def report_held_out(examples: Sequence[Choice]) -> None:
    """By collection, which is a page's name up to a slash: the share of errors among the least sure syllables."""
    scored: dict[str, list[tuple[float, bool]]] = {}
    for page in sorted({example.page for example in examples} - {""}):
        weights = fit([example for example in examples if example.page != page])
        scored.setdefault(page.partition("/")[0], []).extend(
            (sum(weights.get(feature, 0) * value for feature, value in example.features.items()), example.right)
            for example in examples
            if example.page == page
        )
    for collection, scores in scored.items():
        wrong = [not right for _, right in sorted(scores, key=lambda pair: pair[0])]
        caught = sum(wrong[: round(REVIEWED_SHARE * len(wrong))])
        click.echo(f"{collection}: the least sure {REVIEWED_SHARE:.0%} hold {caught} of {sum(wrong)} errors")


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
def main(files: tuple[str, ...]) -> None:
    evidence = Evidence(whole_lexicon())
    examples = [choice for path in files for choice in choices(path, evidence)]
    if len({example.page for example in examples}) > 1:
        report_held_out(examples)
    rows = sorted(f"{kind}\t{feature}\t{weight:.2f}\n" for (kind, feature), weight in fit(examples).items())
    Path(bundled.path("confidence.tsv")).write_text("kind\tfeature\tweight\n" + "".join(rows), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
