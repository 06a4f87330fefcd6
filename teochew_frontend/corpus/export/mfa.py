"""The Montreal Forced Aligner: a folder for each speaker, a `.lab` file for each clip, and a dictionary."""

import os
import re
import shutil
from functools import cached_property

from teochew_frontend.corpus.export.exporter import Exporter, phonemes, spelled
from teochew_frontend.corpus.export.items import Item
from teochew_frontend.errors import FileError

MOST_NAME_BYTES = 240

_NOT_A_FILE_NAME = re.compile(r'^\.|^$|[/\\:*?"<>|\x00-\x1f\ud800-\udfff]')


class Mfa(Exporter):
    """Each syllable is a word, so the aligner needs no segmentation and can never choose another reading."""

    @cached_property
    def _syllables(self) -> set[str]:
        return set()

    def add(self, item: Item) -> None:
        syllables = item.syllables
        self.check(spelled(syllables, phonemes))
        audio = self.manifest.audio_path(item.row)
        try:
            name = self._claimed_name(item.stem, item, audio)
        except FileError:
            # Recordings in different folders may share a name. A link can take the id in its place.
            if not audio:
                raise
            name = self._claimed_name(item.id, item, audio)
        self._syllables.update(syllables)
        self.folder.write(f"{name}.lab", [" ".join(syllables)])
        if audio is None:
            self.count_missing(item)
        else:
            # Windows lets only privileged users make links.
            place = shutil.copyfile if os.name == "nt" else os.symlink
            place(audio, self.folder.path(name + os.path.splitext(audio)[1]))

    def _claimed_name(self, stem: str, item: Item, audio: str | None) -> str:
        name = f"{_file_name(item.speaker)}/{_file_name(stem)}"
        # Some file systems ignore letter case.
        self.claim(name.casefold(), item, audio=audio)
        return f"corpus/{name}"

    def finish(self) -> None:
        entries = (f"{syllable}\t{' '.join(phonemes(syllable))}" for syllable in self._syllables)
        self.folder.write("dictionary.txt", sorted(entries))


def _file_name(name: str) -> str:
    if _NOT_A_FILE_NAME.search(name) or len(name.encode()) > MOST_NAME_BYTES:
        raise FileError(f"{name!r} cannot be the name of a file")
    return name
