"""The files that follow the last clip: symbol tables, dictionaries, and Kaldi's lists of recordings and speakers."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from teochew_frontend.corpus.export.speech import Spellings
from teochew_frontend.corpus.output_folder import OutputFolder
from teochew_frontend.errors import FileError
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.phonology import Phonology
from teochew_frontend.symbols import BOUNDARY, END, PAD, START, UNKNOWN, Symbols

SILENCE, NOISE = "SIL", "SPN"


class Listed(NamedTuple):
    """A clip that is exported. Its times are in the audio that the lists name."""

    name: str
    speaker: str
    audio: str
    start: float | None
    seconds: float | None


class Exported(NamedTuple):
    """What is known once every clip has been seen."""

    folder: OutputFolder
    spellings: Spellings
    collected: set[Any]
    speakers: dict[str, int]
    has_parts: bool
    clips: Callable[[], Iterator[Listed]]


def _phones(export: Exported, reading: str, symbols: Symbols | None = None) -> str:
    parsed = export.spellings.language.part(Phonology).parsed
    spell = (symbols or export.spellings.symbols).of
    return " ".join(phone for syllable in reading.split() for phone in spell(parsed[syllable]))


def _renamed(export: Exported, names: dict[str, str]) -> dict[str, int]:
    return {names.get(symbol, symbol): id_ for symbol, id_ in export.spellings.symbols.ids.items()}


def mfa_dictionary(export: Exported) -> None:
    """Each syllable is a word, so the aligner needs no segmentation and can never choose another reading."""
    export.folder.write("dictionary.txt", sorted(f"{each}\t{_phones(export, each)}" for each in export.collected))


def singing_dictionary(export: Exported) -> None:
    """It is cut down to the corpus, since DiffSinger's binarizer stops at a phone that the data lacks."""
    toneless = export.spellings.toneless_symbols
    entries = {f"{each[:-1]}\t{_phones(export, each, toneless)}" for each in export.collected}
    export.folder.write("dictionary.txt", sorted(entries))


def kaldi_folder(export: Exported) -> None:
    # A recording is named after its first clip, which keeps the names distinct and in order.
    recordings: dict[str, str] = {}
    previous = ""
    for speaker, clips in groupby(export.clips(), key=attrgetter("speaker")):
        if speaker < previous:
            raise FileError(f"Kaldi cannot sort the speakers {speaker!r} and {previous!r} as their ids: rename one")
        previous, names = speaker, []
        for name, _, audio, start, seconds in clips:
            names.append(name)
            if audio not in recordings:
                export.folder.add("wav.scp", f"{name} {audio}")
            if export.has_parts:
                times = f"{start or 0.0} {round((start or 0) + (seconds or 0), 6)}"
                export.folder.add("segments", f"{name} {recordings.setdefault(audio, name)} {times}")
        export.folder.add("spk2utt", " ".join([speaker, *names]))


def kaldi_dictionary(export: Exported) -> None:
    """The lexicon has each way that the corpus says its words."""
    entries = {(word, _phones(export, reading)) for word, reading in export.collected}
    folder, tokens = export.folder, _renamed(export, {PAD: "<eps>", BOUNDARY: SILENCE, UNKNOWN: NOISE})
    folder.write("lexicon.txt", sorted(map(" ".join, {("!SIL", SILENCE), ("<UNK>", NOISE), *entries})))
    folder.write("nonsilence_phones.txt", sorted({phone for _, phones in entries for phone in phones.split()}))
    folder.write("silence_phones.txt", [SILENCE, NOISE])
    folder.write("optional_silence.txt", [SILENCE])
    folder.write("tokens.txt", (f"{token} {id_}" for token, id_ in tokens.items()))


def icefall_tts_tokens(export: Exported) -> None:
    """Its tokenizer needs a space among the tokens."""
    export.folder.write("tokens.txt", (f"{token} {id_}" for token, id_ in _renamed(export, {BOUNDARY: " "}).items()))


def ctc_vocabulary(export: Exported) -> None:
    """The blank is id 0, and the special symbols are named as wav2vec 2.0 names them."""
    export.folder.write_json("vocab.json", _renamed(export, {PAD: "<pad>", START: "<s>", END: "</s>"}))


def piper_phonemes(export: Exported) -> None:
    export.folder.write_json("phonemes.json", {symbol: [id_] for symbol, id_ in export.spellings.symbols.ids.items()})


def symbol_list(export: Exported) -> None:
    export.folder.write("symbols.txt", export.spellings.symbols.ids)


def toneless_symbol_list(export: Exported) -> None:
    export.folder.write("symbols.txt", export.spellings.toneless_symbols.ids)


def letter_list(export: Exported) -> None:
    """For the readers that take each character of a reading for a token."""
    sounds = export.spellings.language.part(Phonology).inventory
    letters = set("".join(map(str, [*sounds.initials, *sounds.finals, *sounds.tones])))
    export.folder.write_json("symbols.json", [PAD, " ", *PAUSES, *sorted(letters)])


def speaker_numbers(export: Exported) -> None:
    if export.speakers:
        export.folder.write_json("speakers.json", export.speakers)
