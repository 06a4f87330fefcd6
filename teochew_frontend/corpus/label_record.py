"""Reading the record that labelling leaves, so that later commands read the manifest as it was labelled."""

from __future__ import annotations

import json
import os
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple, cast

from teochew_frontend.corpus.outputs import record_path
from teochew_frontend.corpus.rows import Columns
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import Options, Settings
from teochew_frontend.phonology import load_accent

_CARRIED_SETTINGS = ("accent", "source", "orthography", "spoken_digits")
_STYLES_READ_BACK = ("pengim", "phonemes")


class LabelRecord(NamedTuple):
    """How `label_manifest` made a manifest. The paths are where the files are now."""

    path: str
    settings: Settings
    """Its `lexicons` lack the `review_lexicon`."""
    columns: Columns
    """Those of the input, but with the labels' as `reading`."""
    speakers: str | None
    corrections: str | None
    review_lexicon: str | None
    audio_folders: list[str]

    @classmethod
    def beside(cls, manifest: FilePath) -> LabelRecord | None:
        """The record of a manifest that has one."""
        path = record_path(manifest)
        if not os.path.isfile(path):
            return None
        text = "\n".join(read_lines(path, "utf-8"))
        try:
            return cls._of(path, json.loads(text))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise FileError(f"{path}: this is not the record that `tcfe corpus label` writes: remove it") from None

    @classmethod
    def _of(cls, path: str, record: dict[str, Any]) -> LabelRecord:
        def located(file: str) -> str:
            """A file has moved with the record, as when a project is copied, or else is where it was."""
            if not file or not os.path.isabs(file):
                return file
            with suppress(ValueError):  # Windows has no relative path to another drive
                moved = os.path.join(os.path.dirname(path), os.path.relpath(file, record["folder"]))
                return os.path.abspath(moved) if os.path.exists(moved) else file
            return file

        settings = Settings(**record["settings"])
        return cls(
            path,
            settings._replace(
                accent=located(settings.accent),
                lexicons=tuple(located(file) for file in settings.lexicons if file != record["review_lexicon"]),
                mappings=tuple(map(located, settings.mappings)),
            ),
            Columns(**record["input"]["columns"])._replace(reading=record["output_columns"][0]),
            located(record["speakers"]),
            located(record["corrections"]),
            located(record["review_lexicon"]),
            [place for folder in record["input"]["audio_folders"] for place in (located(folder), folder)],
        )

    @property
    def has_pengim(self) -> bool:
        """Whether the labels can be read back. For another style the text has to be read again."""
        return self.settings.style in _STYLES_READ_BACK

    def speaker_table(self) -> str | None:
        """It is always needed, since labels do not tell their accent."""
        return next(iter(self._present([self.speakers], "--speakers", needed=True)), None)

    def correction_files(self, labels_used: bool) -> list[str]:
        """Labels that are used have the decisions in them, so they can do without a file that is gone."""
        return self._present([self.corrections], "--no-review", needed=not labels_used)

    def settle(self, frontend: Frontend, chosen: Collection[str], labels_used: bool, review: bool) -> Frontend:
        """The front end with the settings and files of labelling. What is `chosen`, or is not the default, stays."""
        asked, labelled, default = frontend.settings, self.settings, Settings()
        options: dict[str, Any] = {
            name: getattr(labelled, name)
            for name in _CARRIED_SETTINGS
            if name not in chosen and getattr(asked, name) == getattr(default, name)
        }
        if labels_used and load_accent(options.get("accent", asked.accent)).name != load_accent(labelled.accent).name:
            raise OptionError(f"the manifest's readings are in the accent {labelled.accent}: pass --readings ignore")
        for name, option in ("lexicons", "--lexicon"), ("mappings", "--mapping"):
            own = getattr(asked, name)
            carried = self._present(getattr(labelled, name), option, needed=not (labels_used or own))
            options[name] = (*(file for file in carried if file not in own), *own)
        if review:
            options["lexicons"] += (*self._present([self.review_lexicon], "--no-review", needed=not labels_used),)
        return frontend.with_options(**cast(Options, options))

    def _present(self, files: Collection[str | None], option: str, needed: bool) -> list[str]:
        """The files that are still there. One that is `needed` and gone raises a `FileError`."""
        for file in filter(None, files):
            if needed and not os.path.isfile(file):
                raise FileError(f"{self.path}: labelling used {file}, which is gone: put it back, or pass {option}")
        return [file for file in files if file and os.path.isfile(file)]
