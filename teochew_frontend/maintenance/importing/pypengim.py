"""pyPengIm's dictionaries: lines of `word#reading`."""

from collections.abc import Iterator
from itertools import islice, product

from teochew_frontend.files import read_lines
from teochew_frontend.maintenance.importing.entries import Entry
from teochew_frontend.maintenance.problems import Problem

FILES = (
    "teochew_local_dict.txt",
    "dict.txt",
    "place.txt",
    "history.txt",
    "reign_title.txt",
    "origin_vocab.txt",
    "vocab_extension.txt",
    "traditional_chinese.txt",
)
"""Those that give usual readings. The others hold mappings, accents, surnames, and rare or mistaken readings."""

MOST_ALTERNATIVES = 16
RARE = "*"


def read_pypengim(path: str, encoding: str | None) -> Iterator[Entry | Problem]:
    """An entry for each reading that a line allows: `|` separates the choices for one syllable."""
    for line, text in enumerate(read_lines(path, encoding), 1):
        row = text.partition("%")[0].strip()
        key, separator, value = row.partition("#")
        if separator:
            word = key.strip().rstrip("0123456789")  # a digit numbers an alternative
            choices = product(*(syllable.split("|") for syllable in value.split()))
            for reading in map(" ".join, islice(choices, MOST_ALTERNATIVES)):
                yield Entry(path, line, word, reading.replace(RARE, ""), RARE in reading or word != key.strip())
        elif row:
            yield Problem(path, line, "the row has no # between the word and its reading")
