"""A row as export reads it: with the manifest's own label in place of our reading."""

from typing import NamedTuple

from teochew_frontend.corpus.doubt import unknown_pieces
from teochew_frontend.corpus.labels import Labels, Part
from teochew_frontend.errors import TeochewError
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.results import Description, Pause, Syllable, Unknown, Utterance, Word

DISPUTED = "label"
"""The reason for a syllable that the label has and we do not. Its `detail` is our reading, if there is one."""


class Reading(NamedTuple):
    """A text's tokens and syllables, and why its label is not among them, if it is not."""

    tokens: list[Word | Pause | Unknown]
    syllables: list[Syllable]
    label_problem: str = ""

    @property
    def pengim(self) -> str:
        """What a reviewer vouches for by accepting a row."""
        return " ".join([syllable.pengim for syllable in self.syllables])


class RowLabel(NamedTuple):
    """One of a manifest's labels, as it is written."""

    labels: Labels
    written: str


def reading_of(utterance: Utterance, accent: str, label: RowLabel | None) -> Reading:
    """Our reading, overlaid with a label if that pairs off with it."""
    try:
        relabelled = label and label.labels.apply(label.written, utterance, accent)
    except TeochewError as error:
        return Reading(utterance.tokens, utterance.syllables, str(error))
    if not relabelled:
        return Reading(utterance.tokens, utterance.syllables)
    tokens: list[Word | Pause | Unknown] = [
        token if isinstance(token, Pause) else _relabelled(token, parts)
        for token, (_, parts) in zip(utterance.tokens, relabelled, strict=True)
    ]
    return Reading(tokens, [each for token in tokens if isinstance(token, Word) for each in token.syllables])


def _relabelled(token: Word | Unknown, parts: tuple[Part, ...]) -> Word:
    if isinstance(token, Word):
        syllables = (
            own if own.pengim == part[0] else _disputed(own.text, own.start, own.end, part, own.pengim)
            for own, part in zip(token.syllables, parts, strict=True)
        )
        return token._replace(syllables=tuple(syllables))
    spans = list(unknown_pieces(token)) if is_han(token.text) else [token] * len(parts)
    return Word(*token, "", tuple(_disputed(*span, part, "") for span, part in zip(spans, parts, strict=True)), ())


def _disputed(text: str, start: int, end: int, part: Part, ours: str) -> Syllable:
    pengim, role = part
    return Syllable(start, end, Description(text, pengim, "", "", "", role, (pengim,), 0.0, DISPUTED, ours))
