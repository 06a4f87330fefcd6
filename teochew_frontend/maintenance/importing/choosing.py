"""From a dictionary's many readings of a word to a user lexicon's one."""

from collections.abc import Iterable, Iterator, Sequence

from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.lexicon.script import fold, spellings
from teochew_frontend.maintenance.editing import narrowest_scope
from teochew_frontend.maintenance.importing.entries import Entry
from teochew_frontend.maintenance.problems import WARNING, Problem
from teochew_frontend.pipeline.read.user_rows import UserWord


def choose_rows(entries: Iterable[Entry], override_characters: bool) -> tuple[list[UserWord], list[Problem]]:
    """The sorted rows that bring a dictionary's readings in, and the conflicts that had to be settled."""
    by_word: dict[str, list[Entry]] = {}
    for entry in entries:
        by_word.setdefault(entry.word, []).append(entry)
    rows: list[UserWord] = []
    problems: list[Problem] = []
    for word, rivals in sorted(by_word.items()):
        entry = _choose(rivals)
        problems += _conflicts(entry, rivals)
        if entry.pengim in _bundled_readings(word):
            # The same reading in a row would silence the context rules, and the other spellings' own readings.
            if not all(_always_reads(spelling, entry.pengim) for spelling in _known_spellings(word)):
                continue
        elif len(word) == 1 and not override_characters and (ours := _as_spoken_word(word)):
            cause = f"{word} is {entry.pengim} here, but {ours} is kept: --override-characters takes this reading"
            problems.append(Problem(entry.path, entry.line, cause, WARNING))
            continue
        rows.append(UserWord(word, entry.pengim, scope=narrowest_scope(word)))
    return rows, problems


def _choose(rivals: Sequence[Entry]) -> Entry:
    """The best-ranked reading. Among equals, one that the bundled lexicon gives too, or else the first."""
    ours = _bundled_readings(rivals[0].word)
    return min(rivals, key=lambda entry: (entry.rank, ours.index(entry.pengim) if entry.pengim in ours else len(ours)))


def _bundled_readings(word: str) -> list[str]:
    lexicon = load_language().part(Lexicon)
    headword, reading, rules = lexicon.entries[word]
    return [reading, *(rule.note.pengim for rule in rules), lexicon.in_compound.get(headword, "")]


def _always_reads(word: str, pengim: str) -> bool:
    return not load_language().part(Lexicon).entries[word].rules and set(_bundled_readings(word)) <= {pengim, ""}


def _as_spoken_word(character: str) -> str:
    """The bundled reading that a row would displace, if the character is known as a word on its own.

    A dictionary of characters does not say which reading that is, and often lacks it, as for 袂 'cannot'.
    """
    lexicon = load_language().part(Lexicon)
    entries = (lexicon.entries[spelling] for spelling in _known_spellings(character))
    return next(
        (f"the bundled {word} {pengim}" for word, pengim, rules in entries if rules or word in lexicon.listed), ""
    )


def _known_spellings(word: str) -> list[str]:
    """The spellings that a row for a word would be used for, of those that the bundled lexicon reads."""
    forms = word, fold(word), *sorted(spellings(word) if len(word) == 1 else ())
    return [spelling for spelling in forms if load_language().part(Lexicon).entries[spelling].reading]


def _conflicts(chosen: Entry, rivals: Sequence[Entry]) -> Iterator[Problem]:
    """A character is expected to have several readings, and so is one row. Two rows of a word are not."""
    agreeing = {(entry.path, entry.line) for entry in rivals if entry.pengim == chosen.pengim}
    for entry in rivals if len(chosen.word) > 1 else ():
        if entry.rank == chosen.rank and (entry.path, entry.line) not in agreeing:
            cause = f"{entry.word} is {entry.pengim} here, but {chosen.pengim} of {chosen.path}:{chosen.line} is kept"
            yield Problem(entry.path, entry.line, cause, WARNING)
