"""Romanized text in characters."""

from collections.abc import Iterator

import regex

from teochew_frontend.errors import OptionError, check_option
from teochew_frontend.language.orthography import TRADITIONAL
from teochew_frontend.memo import Memo
from teochew_frontend.options import CITATION, SPOKEN, TONELESS, TONES
from teochew_frontend.phonology import STORED
from teochew_frontend.phonology.conversion import TYPED_DIGIT, TYPED_LETTERS
from teochew_frontend.phonology.schemes import JOINERS
from teochew_frontend.pipeline.read.model import NEW_WORD
from teochew_frontend.results import Unknown
from teochew_frontend.stages import Stages
from teochew_frontend.writing.hearing import OTHER_ACCENT, Hearing, TypedSound
from teochew_frontend.writing.search import CLASS_SIGN, Search, SoundRow, SoundTables
from teochew_frontend.writing.spelling import Respeller

USER_WORD_COST = 38
"""In decibels: a word of the user's lexicon counts as one in 6,000, which few words that sound like it are."""
MOST_LETTERS = 9
"""Of one syllable, in any scheme."""
SPACES = " \N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"

_NO_SPACES = dict.fromkeys(map(ord, SPACES))
_split = regex.compile(rf"(?V1)({TYPED_LETTERS}{TYPED_DIGIT}*(?:[(（]{TYPED_DIGIT}[)）])?)").split
_has_tone_digit = regex.compile(rf"(?V1)[\p{{Latin}}\p{{Mn}}]{TYPED_DIGIT}").search
# A hyphen with spaces around it is a dash, and an apostrophe beside a space is a quotation mark.
_is_joint = regex.compile(rf"[{SPACES}]*(?:--)?|[{regex.escape(JOINERS)}]").fullmatch


class Transcriber:
    """Writes the syllables of one scheme, accent and kind of tones in the standard orthography."""

    def __init__(self, stages: Stages, scheme: str | None, tones: str | None) -> None:
        """Without a scheme or a kind of tones, it takes what the settings would write."""
        self._language = language = stages.language
        if not language.part(SoundTables).is_built:
            raise OptionError(f"{language.name} has no table of words by sound: run `tcfe lexicon build` on its folder")
        settings, voice = stages.settings, stages.renderer.voice
        style = voice.phonology.style_name(settings.style)
        scheme = scheme or (style if style in voice.phonology.schemes else STORED)
        check_option("tones", tones := tones or (SPOKEN if settings.sandhi is True else CITATION), TONES)
        self._hearing = Hearing(language, voice.accent, scheme, tones)
        self._is_toneless, self._is_spoken = tones == TONELESS, tones == SPOKEN
        self._keeps_unknown = stages.settings.errors != "ignore"
        own = stages.user_lexicon.han_words() if stages.user_lexicon else ()
        words = [(word, note.pengim, note.pos) for word, note in own]
        words += [(row.word, row.pengim, "") for row in stages.model_rows if row.feature == NEW_WORD]
        rows = (SoundRow(pengim, word, USER_WORD_COST, CLASS_SIGN + (pos or "n")) for word, pengim, pos in words)
        self._search = Search(
            language, self._hearing, (row for row in rows if len(row.pengim.split()) == len(row.word))
        )
        self._sounds = Memo[str, TypedSound | None](lambda typed: self._sound(typed, False, False))
        self._special_sounds = Memo[tuple[str, bool, bool], TypedSound | None](lambda key: self._sound(*key))
        self._cuts = Memo(self._cut)
        self._joins = Memo[str, bool](lambda gap: _is_joint(gap) is not None)
        self._in_script = Memo(self._word_in_script)

    def write(self, text: str, script: str | None = None) -> tuple[str, list[Unknown]]:
        """The text with characters for its syllables, and the runs of letters that it has none for."""
        pieces = _split(text)
        if self._is_toneless or not (self._hearing.scheme.has_marks or _has_tone_digit(text)):
            pieces[1:] = [
                piece for run, gap in zip(pieces[1::2], pieces[2::2], strict=True) for piece in (*self._cuts[run], gap)
            ]
        gaps, typed = pieces[::2], pieces[1::2]
        sounds = [*map(self._sounds.__getitem__, typed)]
        if sign := self._hearing.scheme.neutral_sign:
            for index in (index for index, gap in enumerate(gaps[:-1]) if gap.endswith(sign)):
                sounds[index] = self._special_sounds[typed[index], True, False] or sounds[index]
        for start, end in self._phrases(sounds, gaps):
            is_neutral = bool(sign) and gaps[end - 1].endswith(sign)
            last = (self._is_spoken and self._special_sounds[typed[end - 1], is_neutral, True]) or sounds[end - 1]
            words = self._search.best_words([*filter(None, (*sounds[start : end - 1], last))])
            written = "".join(self._in_script[word, script] if script else word[0] for word in words)
            pieces[2 * start + 1 : 2 * end] = [written] + [""] * (2 * (end - start - 1))
        for index, gap in enumerate(gaps):
            if pieces[2 * index]:
                # Characters need no spaces, but the words that pass through do.
                neighbours = sounds[max(index - 1, 0) : index + 1]
                if neighbours and (all(neighbours) or not self._keeps_unknown):
                    pieces[2 * index] = _without_spaces(gap.removesuffix(sign))
        unknown = [*self._unknown(gaps, typed, sounds)] if not all(sounds) else []
        if unknown and not self._keeps_unknown:
            pieces[1::2] = [piece if sound else "" for piece, sound in zip(pieces[1::2], sounds, strict=True)]
        return "".join(pieces), unknown

    def homophones(self, text: str) -> list[tuple[str, str]]:
        """The words that have the sounds of a text, with their stored readings, commonest first.

        Those that have them only in another accent are given if there are no others.
        """
        pieces = _split(text.strip())
        sounds = [*map(self._hearing.sound, pieces[1::2])]
        found = self._search.homophones(sounds) if sounds and all(map(_is_joint, pieces[::2])) else []
        least = min((added for _, added, _, _ in found), default=0)
        return [(word, reading) for _, added, word, reading in found if added < least + OTHER_ACCENT]

    def _sound(self, typed: str, is_neutral: bool, is_last: bool) -> TypedSound | None:
        sound = self._hearing.sound(typed, is_neutral=is_neutral, is_last=is_last)
        return sound if sound and self._search.has_character(sound) else None

    def _cut(self, run: str) -> list[str]:
        """A run of toneless letters as its syllables, with an empty gap between each two.

        It stays whole unless just one cut gives the fewest syllables, or if its capitals are like those of iPhone.
        """
        if self._sounds[run] or not (run.islower() or run.istitle()):
            return [run]
        # For each offset that syllables reach: the fewest that do, and where the last one starts in each such cut.
        reached: dict[int, tuple[int, list[int]]] = {0: (0, [])}
        for start in filter(reached.__contains__, range(len(run))):
            count = reached[start][0] + 1
            for end in range(start + 1, min(start + MOST_LETTERS, len(run)) + 1):
                if self._sounds[run[start:end]]:
                    if end not in reached or count < reached[end][0]:
                        reached[end] = count, []
                    if count == reached[end][0]:
                        reached[end][1].append(start)
        pieces, end = [], len(run)
        while end in reached and len(starts := reached[end][1]) == 1:
            pieces += [run[starts[0] : end], ""]
            end = starts[0]
        return [run] if end else pieces[-2::-1]

    def _phrases(self, sounds: list[TypedSound | None], gaps: list[str]) -> Iterator[tuple[int, int]]:
        """The runs of syllables that nothing but spaces and hyphens separate."""
        start, joins = 0, self._joins
        for index, sound in enumerate(sounds):
            if not sound or not joins[gaps[index]]:
                if start < index:
                    yield start, index
                start = index if sound else index + 1
        if start < len(sounds):
            yield start, len(sounds)

    def _unknown(self, gaps: list[str], typed: list[str], sounds: list[TypedSound | None]) -> Iterator[Unknown]:
        end = 0
        for gap, letters, sound in zip(gaps, typed, sounds, strict=False):
            end += len(gap) + len(letters)
            if not sound:
                yield Unknown(letters, end - len(letters), end)

    def _word_in_script(self, key: tuple[tuple[str, str], str]) -> str:
        (word, reading), script = key
        return self._language.part(Respeller).in_script(word, reading.split(), script == TRADITIONAL)


def _without_spaces(gap: str) -> str:
    """What stands between two syllables, less its spaces. Those between numbers or other text stay."""
    return gap.strip(SPACES) if any(map(str.isalnum, gap)) else gap.translate(_NO_SPACES)
