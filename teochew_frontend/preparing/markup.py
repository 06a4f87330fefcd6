"""Follows as much of a piece's SSML as is sound, since a voice must say something whatever it is sent."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

import regex

from teochew_frontend.errors import MarkupError
from teochew_frontend.language import Language
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.preparing.pieces import Cutter, Piece, Silence

OPENING, CLOSING = "<speak>", "</speak>"

_ELEMENT = regex.compile(r"<break\b[^<>]*+(?:(?<=/)>|>\s*</break>)|<(phoneme|say-as|sub)\b[^<>]*+>[^<>]*+</\1\s*>")
"""One that means the same wherever it stands."""
_NOT_PROSE = regex.compile(_ELEMENT.pattern + r"|<!\[CDATA\[[^<>]*+>|<(?:desc|metadata)\b[^<>]*+>[^<>]*+")
_BARE_AMPERSAND = regex.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w++);)(?:[A-Za-z]++;)?")


def attempts(piece: Piece, language: Language) -> Iterator[Piece]:
    """The piece with its `<speak>` as written, and then with only those elements that are sound by themselves."""
    text, silences = piece.text, piece.silences
    if "<speak" in text:
        silences = recut(piece, language.part(Cutter, True, False)).silences
        in_prose = [each for each in silences if text[each.start] not in "<&"]
        in_prose += [Silence(*found.span(), "") for found in _BARE_AMPERSAND.finditer(text)]
        taken = [each[:2] for each in piece.silences] + [found.span() for found in _NOT_PROSE.finditer(text)]
        yield piece._replace(silences=sorted([*piece.silences, *_clear_of(taken, in_prose, len(text))]))
    if "<" in text:
        starts = {each.start for each in silences}  # an element in a code block or a comment starts no silence
        found = (each for each in _ELEMENT.finditer(text) if each.start() in starts)
        sound = [each.span() for each in found if _is_sound(each[0], language)]
        islands = [Silence(at, at, tag) for span in sound for at, tag in zip(span, (OPENING, CLOSING), strict=True)]
        silences = sorted([*islands, *_clear_of(sound, silences, len(text))], key=itemgetter(0, 1))
    yield piece._replace(silences=silences)


def recut(piece: Piece, cutter: Cutter) -> Piece:
    """The piece with the silences that another cutter finds in it."""
    parts = cutter.whole_pieces(piece.text)
    return piece._replace(silences=[Silence(at + a, at + b, instead) for at, _, own in parts for a, b, instead in own])


def _is_sound(element: str, language: Language) -> bool:
    try:
        read_markup(Passage(OPENING + element + CLOSING), language)
    except MarkupError:
        return False
    return True


def _clear_of(taken: Iterable[tuple[int, int]], silences: list[Silence], size: int) -> Iterator[Silence]:
    """The silences that overlap neither a taken span nor an earlier one of themselves."""
    covered = bytearray(size)
    for start, end in taken:
        covered[start:end] = b"\1" * (end - start)
    for each in silences:
        if 1 not in covered[each.start : each.end]:
            covered[each.start : each.end] = b"\1" * (each.end - each.start)
            yield each
