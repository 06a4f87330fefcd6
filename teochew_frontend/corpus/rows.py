"""What a manifest's rows hold, whatever its format."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Row(NamedTuple):
    """One clip or sentence. What the manifest does not give is an empty string, and the text may be empty too."""

    line: int
    id: str
    text: str
    audio: str
    """The path as it is written. `Manifest.audio_path` finds the file."""
    speaker: str
    reading: str
    """A reading that the manifest already has."""
    accent: str
    fields: Mapping[str, Any]
    """Every field, by its name as written, or by its position from "1" where there is no header."""
    raw: str

    @property
    def name(self) -> str:
        """What to call the row: its id, or else its audio path, or else its line number."""
        return self.id or self.audio or str(self.line)


class BrokenRow(NamedTuple):
    """A row that cannot be used, as it was written, and why."""

    line: int
    reason: str
    raw: str


class Columns(NamedTuple):
    """Which field has which role. A nested JSON field is named with dots, as in `custom.pengim`."""

    id: str | None = None
    text: str | None = None
    audio: str | None = None
    speaker: str | None = None
    reading: str | None = None
    accent: str | None = None
