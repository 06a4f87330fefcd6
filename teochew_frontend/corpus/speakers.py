"""Speaker tables, which give each speaker's accent."""

from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files import FilePath, read_table
from teochew_frontend.phonology import load_accent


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
