"""The sizes that the corpus tools refuse to go past."""

from collections.abc import Iterable, Iterator

from teochew_frontend.errors import FileError, TeochewError

MOST_TEXT_CHARACTERS = 100_000
MOST_HELD_LINES = 2_000_000
MOST_HELD_CHARACTERS = 400_000_000


def check_length(text: str, most: int = MOST_TEXT_CHARACTERS) -> None:
    """Refuse one row's text if it is too long."""
    if len(text) > most:
        raise TeochewError(f"the text is longer than {most:,} characters")


def few_enough_to_hold(lines: Iterable[str], name: str) -> Iterator[str]:
    """The lines of a manifest whose rows are to be held in memory, or a `FileError` once they are too many."""
    characters = 0
    for count, line in enumerate(lines, 1):
        characters += len(line)
        if count > MOST_HELD_LINES or characters > MOST_HELD_CHARACTERS:
            raise FileError(
                f"{name}: this command holds the rows in memory, so it takes at most {MOST_HELD_LINES:,} lines "
                f"and {MOST_HELD_CHARACTERS:,} characters: split the manifest, or take a sample"
            )
        yield line
