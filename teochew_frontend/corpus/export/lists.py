"""Trainers that take one line a clip and a table of symbols."""

from collections.abc import Iterable
from functools import cached_property

from teochew_frontend.corpus.export.exporter import Exporter, field, one_field, phonemes, spelled
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.tables import quote
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.phonology import all_syllables
from teochew_frontend.symbols import BOUNDARY, END, PAD, START, encode, symbol_ids


class Piper(Exporter):
    """Ids, since Piper's own map cannot tell ê from e."""

    def add(self, item: Item) -> None:
        phones = spelled(item.reading, phonemes)
        self.check(phones)
        audio = self.audio_file(item)
        speaker = [field(item.speaker)] if self.manifest.columns.speaker else []
        self.claim(audio, item)
        cells = [audio, *speaker, one_field(item.row.text), " ".join(map(str, encode(phones, padded=True)))]
        self.folder.add("metadata.csv", "|".join([quote(cell, "|") for cell in cells]))

    def finish(self) -> None:
        self.folder.write_json("phonemes.json", {symbol: [id_] for symbol, id_ in symbol_ids().items()})


class Ctc(Exporter):
    """Targets without pauses, and a vocabulary whose blank is id 0, named as wav2vec 2.0 names it."""

    takes_segments = True

    def add(self, item: Item) -> None:
        phones = spelled(item.syllables, phonemes)
        self.check(phones)
        audio = self.audio_file(item)
        name = item.row.id or item.row.name + item.suffix
        entry: dict[str, object] = {"id": name, "audio_filepath": audio}
        if item.segment:
            start, end = item.segment
            entry |= {"offset": start, "duration": round(end - start, 6)} if end else {"offset": start}
        elif isinstance(duration := item.row.fields.get("duration"), int | float):
            entry["duration"] = duration
        self.claim(field(name), item, audio=audio + item.suffix)
        self.folder.add("manifest.jsonl", json_line(entry | {"text": " ".join(phones), "labels": encode(phones)}))

    def finish(self) -> None:
        names = {PAD: "<pad>", START: "<s>", END: "</s>"}
        self.folder.write_json("vocab.json", {names.get(symbol, symbol): id_ for symbol, id_ in symbol_ids().items()})


class IcefallTts(Exporter):
    """Each clip's tokens, to attach to its cut."""

    takes_segments = True

    def add(self, item: Item) -> None:
        phones = spelled(item.reading, phonemes)
        self.check(phones)
        self.claim(field(item.id), item)
        self.folder.add("tokens.jsonl", json_line({"id": item.id, "text": item.text, "tokens": phones}))

    def finish(self) -> None:
        # Its tokenizer needs a space among the tokens.
        lines = (f"{' ' if symbol == BOUNDARY else symbol} {id_}" for symbol, id_ in symbol_ids().items())
        self.folder.write("tokens.txt", lines)


class LjSpeech(Exporter):
    """Peng'im in place of the normalized text. Its usual readers take each character for a token."""

    def symbols(self) -> Iterable[str]:
        return [PAD, " ", *PAUSES, *sorted(set("".join(map(str, all_syllables()))))]

    def add(self, item: Item) -> None:
        reading, name = self._reading(item), field(item.stem)
        self.claim(name, item)
        self.folder.add("metadata.csv", f"{name}|{one_field(item.row.text)}|{reading}")

    def finish(self) -> None:
        self.folder.write_json("symbols.json", self.symbols())

    def _reading(self, item: Item) -> str:
        reading = " ".join(item.reading)
        self.check(reading.replace(" ", ""), reading)
        return reading


class Vits(LjSpeech):
    """A file list, with a number for each speaker if the manifest has speakers."""

    usual_max_length = 190

    @cached_property
    def _speakers(self) -> dict[str, int]:
        return {}

    def add(self, item: Item) -> None:
        reading, audio = self._reading(item), self.audio_file(item)
        self.claim(audio, item)
        speaker = self._speakers.setdefault(item.speaker, len(self._speakers))
        self.folder.add("filelist.txt", f"{audio}|{speaker}|{reading}" if self._has_speakers else f"{audio}|{reading}")

    def finish(self) -> None:
        super().finish()
        if self._has_speakers:
            self.folder.write_json("speakers.json", self._speakers)

    @property
    def _has_speakers(self) -> bool:
        return bool(self.manifest.columns.speaker)
