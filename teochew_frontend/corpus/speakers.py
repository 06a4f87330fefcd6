"""The accent of each row, from its own column or from a table of speakers."""

from teochew_frontend.corpus.columns import NO_COLUMN
from teochew_frontend.corpus.manifest import Manifest
from teochew_frontend.corpus.rows import Row
from teochew_frontend.errors import FileError, OptionError, TeochewError
from teochew_frontend.files import FilePath, read_table
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import load_accent


class Accents:
    """The accents of a manifest's rows."""

    def __init__(self, manifest: Manifest, speakers: FilePath | None) -> None:
        if speakers and not manifest.columns.speaker:
            raise FileError(f"{manifest.name}: the speaker table needs speakers: name the --speaker-column")
        self._has_table = bool(speakers)
        self._of_speaker = read_speakers(speakers) if speakers else {}

    def frontend_for(self, row: Row, frontend: Frontend) -> Frontend:
        """The front end in the row's own accent, or else in its speaker's, or else as it is."""
        accent = row.accent or self._of_speaker.get(row.speaker)
        try:
            return frontend.with_options(accent=accent) if accent else frontend
        except OptionError as error:
            raise OptionError(f"{error}; --accent-column {NO_COLUMN} leaves that column out") from None

    def is_unlisted(self, row: Row) -> bool:
        """Whether the row needs the speaker table, and that lacks its speaker."""
        return self._has_table and not row.accent and row.speaker not in self._of_speaker


def read_speakers(path: FilePath) -> dict[str, str]:
    """The accent of each speaker that has one, from the columns `speaker` and `accent`."""
    accents: dict[str, str] = {}
    for line, cells in read_table(path, ("speaker", "accent")):
        speaker, accent = cells["speaker"], cells["accent"]
        if not accent:
            continue
        try:
            name = load_accent(accent).name
        except TeochewError as error:
            raise FileError(f"{path}:{line}: {error}") from None
        if not speaker:
            raise FileError(f"{path}:{line}: the speaker is missing")
        if load_accent(earlier := accents.setdefault(speaker, accent)).name != name:
            raise FileError(f"{path}:{line}: {speaker} has the accent {accent} here but {earlier} above")
    return accents
