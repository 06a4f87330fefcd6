"""What a clip says, spelled in each of the ways that trainers take it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Protocol

import regex

from teochew_frontend.errors import FileError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.sounds import FINALS
from teochew_frontend.symbols import PAD, PHONEMES, TONELESS, Said, Sound, Symbols, Tokenizer

NO_TONE = 0
STAND_IN = "某"
"""BERT's features are looked up by character, so a syllable whose text BERT would not take as one token gets this."""

_ONE_BERT_TOKEN_EACH = regex.compile(
    r"[\p{Block=CJK_Unified_Ideographs}\p{Block=CJK_Ext_A}\p{Block=CJK_Ext_B}\p{Block=CJK_Ext_C}"
    r"\p{Block=CJK_Ext_D}\p{Block=CJK_Ext_E}]+"
)
# A foreign word in a user's lexicon may hold spaces and signs that lists take for separators.
_SEPARATOR = regex.compile(r"[\s|<>#]")


Words = tuple[list[str], list[str], list[str]]
"""Each token's text, cited reading and role letters."""


class Spoken(Protocol):
    """An utterance, or a sentence of `prepare`."""

    def spoken(self) -> Words: ...


class Spellings:
    """A language's syllables in the trainers' alphabets. Each is worked out once."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.symbols = language.part(Symbols, PHONEMES)
        self.toneless_symbols = language.part(Symbols, TONELESS)
        self.phones = Memo(self.symbols.of)
        self.toneless = Memo(self.toneless_symbols.of)
        self.diamoe = Memo(self._diamoe)
        """A sound's phones as DiaMoE-TTS has them. Its peak carries the pitch, or is bare in a neutral tone."""
        self.diamoe_words = Memo(self._diamoe_word)

    @cached_property
    def _diamoe_table(self) -> dict[tuple[str, str], str]:
        rows = self.language.rows("source/export/diamoe.tsv", "kind", "sound", "tokens")
        return {(kind, sound): tokens for kind, sound, tokens in rows}

    @cached_property
    def _is_checked(self) -> dict[str, bool]:
        return {final: checked == "yes" for final, checked in self.language.rows(FINALS, "final", "checked")}

    def _diamoe_word(self, said: Said) -> tuple[str, str]:
        """A word or a pause as the training list has it, and as the inference list does."""
        if not said.sounds:
            return (self._diamoe_table["pause", said.reading],) * 2
        syllables = [*map(self.diamoe.__getitem__, said.sounds)]
        return " | ".join(syllables), " ".join([f"[{phone}]" for each in syllables for phone in each.split()])

    def _diamoe(self, sound: Sound) -> str:
        table, (initial, final, _), pitch = self._diamoe_table, sound.syllable, sound.pitch
        try:
            if self._is_checked[final]:
                mark = table["checked pitch", pitch[0]]
            else:
                mark = table.get(("pitch", pitch)) or table["pitch", pitch[0] + pitch[-1]]
            # Where the language's list marks a vowel as nasal after a nasal initial, it does so once.
            has_plain_vowel = not table["final", final].startswith(("˜", "ˈm", "ˈŋ"))
            nasality = table.get(("nasal initial", initial), "") if has_plain_vowel else ""
            phones = f"{table['initial', initial]} {nasality} {table['final', final]}".split()
        except KeyError as lacking:
            raise FileError(f"source/export/diamoe.tsv has no row for the {' '.join(lacking.args[0])}") from None
        if sound.is_neutral or sound.syllable.tone == NO_TONE:
            return " ".join(phones).replace("ˈ", "")
        return " ".join(phone + mark if phone.startswith("ˈ") else phone for phone in phones)


class Speech:
    """The words of a clip or a sentence. A spelling is built only for a trainer that takes it."""

    def __init__(self, spoken: Words, frontend: Frontend, role_tokens: bool = True) -> None:
        language, accent = frontend.language, frontend.stages.renderer.voice.accent
        self.spellings = language.part(Spellings)
        self._role_tokens = role_tokens
        self._texts = spoken[0]
        self._said = language.part(Tokenizer, accent, bool(frontend.settings.sandhi), role_tokens).words(*spoken)

    @property
    def _pairs(self) -> Iterator[tuple[str, Said]]:
        return zip(self._texts, self._said, strict=True)

    @property
    def tokens(self) -> list[str]:
        """Those that `prepare` gives for the same words."""
        return [token for said in self._said for token in said.tokens]

    @property
    def ids(self) -> list[int]:
        return [id_ for said in self._said for id_ in said.ids]

    @property
    def sounds(self) -> list[Sound]:
        return [sound for said in self._said for sound in said.sounds]

    @property
    def syllables(self) -> list[str]:
        return [sound.pengim for said in self._said for sound in said.sounds]

    @property
    def sound_tokens(self) -> list[str]:
        """The tokens without pauses."""
        return [token for said in self._said if said.sounds for token in said.tokens]

    @property
    def phones(self) -> list[str]:
        """Initials and finals alone, for an aligner, whose every phone takes time."""
        return [*chain.from_iterable([self.spellings.phones[sound.syllable] for sound in self.sounds])]

    @property
    def toneless_phones(self) -> list[str]:
        return [*chain.from_iterable([self.spellings.toneless[sound.syllable] for sound in self.sounds])]

    @property
    def reading(self) -> str:
        """Syllables and pause tokens, as `g2p` writes them."""
        return " ".join([said.reading for said in self._said if said.tokens])

    @cached_property
    def words(self) -> list[tuple[str, str]]:
        """The words that are said, each as one field of a list, and their readings."""
        return [(_as_field[text], said.reading) for text, said in self._pairs if said.sounds]

    @property
    def heard(self) -> str:
        """The words and pause tokens."""
        return "".join([_as_field[text] if said.sounds else said.reading for text, said in self._pairs])

    @cached_property
    def by_character(self) -> tuple[str, list[Sound | str]]:
        """A text of one character for each syllable and pause, and the sound or pause token of each."""
        text, parts = "", list[Sound | str]()
        for word, said in self._pairs:
            text += _for_bert[word, len(said.sounds)] if said.sounds else said.reading
            parts += said.sounds or said.tokens
        return text, parts

    @property
    def word2ph(self) -> list[int]:
        """The number of tokens for each character of `by_character`."""
        return [1 if isinstance(part, str) else len(part.tokens) for part in self.by_character[1]]

    @cached_property
    def bert_vits2(self) -> tuple[list[str], list[int], list[int]]:
        """Toneless phones, a tone for each, and their number for each character, with a pad at both ends."""
        phones, tones, counts = [], [], []
        for part in PAD, *self.by_character[1], PAD:
            if isinstance(part, str):
                own, tone = [part], NO_TONE
            else:
                own = self.spellings.toneless[part.syllable]
                tone = NO_TONE if part.is_neutral and self._role_tokens else part.syllable.tone
            phones += own
            tones += [tone] * len(own)
            counts.append(len(own))
        return phones, tones, counts

    @cached_property
    def diamoe(self) -> tuple[str, str, str]:
        """The text, the phones as DiaMoE-TTS's training list has them, and the tokens of its inference list."""
        spelled = [(text, said, *self.spellings.diamoe_words[said]) for text, said in self._pairs if said.tokens]
        text = "".join([_as_field[word] if said.sounds else phones for word, said, phones, _ in spelled])
        return text, " | ".join([each[2] for each in spelled]), " ".join([each[3] for each in spelled])


def bert_vits2_input(sentence: Spoken, frontend: Frontend) -> tuple[str, list[str], list[int], list[int]]:
    """The text, phones, tones and `word2ph` of a sentence that `frontend` prepared, as the export has them."""
    speech = Speech(sentence.spoken(), frontend)
    return speech.by_character[0], *speech.bert_vits2


def diamoe_input(sentence: Spoken, frontend: Frontend) -> str:
    """The tokens of a sentence that `frontend` prepared, as DiaMoE-TTS's inference list has them."""
    return Speech(sentence.spoken(), frontend).diamoe[2]


def _bert_text(key: tuple[str, int]) -> str:
    word, count = key
    if len(word) != count:
        return STAND_IN * count
    return "".join(character if _ONE_BERT_TOKEN_EACH.match(character) else STAND_IN for character in word)


_as_field = Memo[str, str](lambda word: _SEPARATOR.sub("_", word))
_for_bert = Memo(_bert_text)
