"""Corrections, which are spans of the caller's text, as readings of the text that the stages wrote."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from teochew_frontend.errors import MarkupError, check_option
from teochew_frontend.language.script import is_han
from teochew_frontend.pipeline.passage import AS_HEARD, TYPED, Edit, Note, Passage
from teochew_frontend.pipeline.read.vocabulary import Vocabulary
from teochew_frontend.pipeline.render.renderer import Voice
from teochew_frontend.results import Correction

GROUP_END = "|"
PINNED_GROUP_END = Note(detail="the end of a tone group")
"""A pinned mark holds although markup is off."""


def corrected(
    text: str, corrections: Iterable[Correction], rewrite: Callable[[Passage], Passage], voice: Voice, words: Vocabulary
) -> tuple[Passage, dict[int, Note]]:
    """The text as `rewrite` leaves it, and the corrected readings of its characters by offset.

    A correction goes to what its span was rewritten as, so that 睇 stays 睇. One that does not fit that, such as three
    syllables for 12, keeps its span from being rewritten.
    """
    in_order = sorted(corrections, key=lambda each: (each.reason == TYPED, each.start))
    for each in in_order:
        check_option("reason", each.reason, AS_HEARD)
        if not 0 <= each.start <= each.end <= len(text) or (each.start == each.end) != (each.pengim == GROUP_END):
            raise MarkupError(f"the correction {each.pengim!r} cannot have the span {each.start} to {each.end}")
    edits: list[Edit] = [
        (each.start, each.end, GROUP_END, PINNED_GROUP_END) for each in in_order if each.start == each.end
    ]
    spans = [each for each in in_order if each.start < each.end]
    while True:
        passage = rewrite(Passage(text).edited(sorted(edits, key=lambda edit: edit[:2])))
        starts, ends = passage.origins()
        notes: dict[int, Note] = {}
        misfits = []
        for each in spans:
            first, last = bisect_right(ends, each.start), bisect_left(starts, each.end)
            is_whole = first < last and each.start <= starts[first] and ends[last - 1] <= each.end
            written = passage.text[first:last]
            if is_whole and _fits(each, written, text[each.start : each.end], voice, words):
                syllables = _in_accent(each, written, voice).split()
                notes |= {at: Note(syllable, each.reason) for at, syllable in enumerate(syllables, first)}
            elif each.reason == TYPED:
                misfits.append(each)
        if not misfits:
            return passage, notes
        spans = [each for each in spans if each not in misfits]
        for each in misfits:
            original = text[each.start : each.end]
            edits = [edit for edit in edits if edit[1] <= each.start or edit[0] >= each.end]
            edits.append((each.start, each.end, original, Note(_in_accent(each, original, voice), TYPED)))


def _fits(correction: Correction, written: str, original: str, voice: Voice, words: Vocabulary) -> bool:
    """Whether the syllables pair off with the rewritten text, and are not rather those of the Mandarin word."""
    syllables = voice.phonology.parse_reading(correction.pengim)
    if len(syllables) != len(written) or not is_han(written):
        return False

    def can_read(word: str) -> bool:
        heard = _in_accent(correction, word, voice).split()
        said = ({str(voice.syllables[each, reading]) for reading in words.candidates(each)} for each in word)
        return len(word) == len(heard) and all(map(set.__contains__, said, heard))

    return written == original or can_read(written) or not can_read(original)


def _in_accent(correction: Correction, word: str, voice: Voice) -> str:
    if not (reading := voice.phonology.canonical_reading(correction.pengim)):
        raise MarkupError(f"the correction at {correction.start} gives {word} no syllable")
    return voice.readings[word, reading] if correction.accent in ("", voice.phonology.stored_accent) else reading
