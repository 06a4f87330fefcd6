"""The rules of the tables that the decoder reads, alone and against each other."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.language import load_language
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.maintenance.checks.tables import Cells, Table
from teochew_frontend.pipeline.read.rules import SPLIT, SURNAME
from teochew_frontend.pipeline.read.user_rows import check_row

COLUMNS = {
    "characters.tsv": ("character", "rank", "pengim", "register", "share"),
    "classes.tsv": ("class", "member"),
    "inferred_words.tsv": ("word", "pengim", "pos", "weight", "confidence"),
    "punctuation.tsv": ("mark", "pause"),
    "rules.tsv": ("word", "priority", "before", "after", "nearby", "input", "pengim", "pos", "name"),
    "surnames.tsv": ("word", "pengim"),
    "variants.tsv": ("variant", "standard"),
    "words.tsv": ("word", "pengim", "pos", "weight"),
}
REGISTERS = ("general", "literary", "vernacular", "borrowed")
RULE_INPUTS = ("", "mandarin")
CONDITIONS = ("before", "after", "nearby")


def check_lexicon_tables(tables: Mapping[str, Table]) -> None:
    """Record each table's problems in it."""
    checker = _Checker(tables)
    for name, check in {
        "characters.tsv": checker.character,
        "inferred_words.tsv": checker.inferred_word,
        "words.tsv": checker.word,
        "surnames.tsv": checker.surname,
        "rules.tsv": checker.rule,
        "variants.tsv": checker.variant,
        "punctuation.tsv": checker.mark,
    }.items():
        for line, row in tables[name].rows.items():
            try:
                check(row)
            except TeochewError as error:
                tables[name].error(line, error)
    _check_ranks(tables["characters.tsv"])
    _check_shadowed_rules(tables["rules.tsv"])


class _Checker:
    """A method for each table's rows, which raises an error for a faulty one."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._readings: dict[str, list[str]] = {}
        for row in tables["characters.tsv"].rows.values():
            self._readings.setdefault(row["character"], []).append(row["pengim"])
        self._attested = {word: line for line, word in tables["words.tsv"].column("word")}
        words = (word for name in ("words.tsv",) for _, word in tables[name].column("word"))
        self._headwords = {*words, *self._readings}
        self._standard = {row["variant"]: row["standard"] for row in tables["variants.tsv"].rows.values()}

    def character(self, row: Cells) -> None:
        _check_one_character(row["character"])
        check_row({"word": row["character"], "pengim": row["pengim"]}, load_language())
        check_option("register", row["register"], REGISTERS)
        _check_percent("share", row["share"])

    def word(self, row: Cells) -> None:
        self._check_reading(row["word"], row["pengim"])
        if _whole_number("weight", row["weight"]) == 0 and len(row["word"]) > 1:
            raise FileError(f"{row['word']} can never apply: a word of weight 0 is never on the best path")

    def inferred_word(self, row: Cells) -> None:
        self.word(row)
        if row["word"] in self._attested:
            raise FileError(f"{row['word']} is on line {self._attested[row['word']]} of words.tsv too: delete this row")
        if len(row["confidence"].split()) != len(row["word"]):
            raise FileError(f"{row['word']} needs one confidence for each character")
        for percent in row["confidence"].split():
            _check_percent("confidence", percent)

    def surname(self, row: Cells) -> None:
        self._check_reading(row["word"], row["pengim"])
        self._check_headword(row["word"])

    def rule(self, row: Cells) -> None:
        word, pengim = row["word"], row["pengim"]
        _whole_number("priority", row["priority"])
        if row["input"] not in RULE_INPUTS:
            raise FileError(f"the input is {RULE_INPUTS[1]} or nothing, not {row['input']!r}")
        _check_conditions(row)
        if SURNAME in (word, pengim):
            if word != pengim:
                raise FileError(f"a rule for surnames has {SURNAME} as both its word and its reading")
            return
        self._check_headword(word)
        if pengim != SPLIT:
            self._check_reading(word, pengim)
        elif len(word) == 1:
            raise FileError(f"{word} is one character, which cannot be split")

    def variant(self, row: Cells) -> None:
        variant, standard = row["variant"], row["standard"]
        _check_one_character(variant)
        _check_one_character(standard)
        if standard in self._standard:
            raise FileError(f"{variant} folds to {standard}, which folds on to {self._standard[standard]}")

    def mark(self, row: Cells) -> None:
        if len(row["mark"]) != 1:
            raise FileError(f"{row['mark']!r} can never apply: a mark is one character")
        if row["pause"]:
            check_option("pause", row["pause"], PAUSES)

    def _check_reading(self, word: str, pengim: str) -> None:
        if not is_han(word):
            raise FileError(f"{word!r} is not all Han characters")
        for character, syllable in zip(
            word, check_row({"word": word, "pengim": pengim}, load_language()).pengim.split(), strict=True
        ):
            known = self._readings.get(character) or self._readings.get(fold(character), [])
            if syllable not in known:
                raise FileError(unlisted_reading(character, syllable, known))

    def _check_headword(self, word: str) -> None:
        if word not in self._headwords:
            hint = f": write {fold(word)}" if fold(word) in self._headwords else ""
            raise FileError(f"the row can never apply: {word} is not a listed word or character{hint}")


def unlisted_reading(character: str, syllable: str, known: Iterable[str]) -> str:
    """What to say of a reading that the character table lacks."""
    others = ", ".join(known)
    return f"the character table lacks the reading {syllable} for {character}" + (others and f": it has {others}")


def _check_conditions(rule: Cells) -> None:
    for name in " ".join(rule[condition] for condition in CONDITIONS).split():
        if name.startswith("<") and len(name) > 1:
            check_option("class", name, word_classes())
    for phrase in sorted(set(members_of(f"{rule['before']} {rule['after']}"))):
        if len(phrase) > LONGEST_PHRASE:
            raise FileError(f"{phrase} can never apply: a rule sees {LONGEST_PHRASE} characters on each side")
    if rule["nearby"] and all(len(member) > 1 for member in set(members_of(rule["nearby"]))):
        raise FileError("the rule can never apply: nearby looks for single characters, and it names none")


def _check_ranks(table: Table) -> None:
    # A faulty row was set aside with its own error, and would leave a gap here.
    faulty = {problem.line for problem in table.problems} - table.rows.keys()
    for character, group in groupby(table.rows.items(), key=lambda item: item[1]["character"]):
        lines, ranks = zip(*((line, row["rank"]) for line, row in group), strict=True)
        expected = tuple(str(rank) for rank in range(1, len(ranks) + 1))
        if ranks != expected and faulty.isdisjoint(range(lines[0] - 1, lines[-1] + 2)):
            table.error(lines[0], f"the ranks of {character} run {' '.join(ranks)}, not {' '.join(expected)}")


def _check_shadowed_rules(table: Table) -> None:
    """A rule is dead if an earlier one holds wherever it does."""
    earlier: dict[str, list[tuple[int, Cells]]] = {}
    ranked = ((int(row["priority"]), line) for line, row in table.rows.items() if _is_number(row["priority"]))
    for _, line in sorted(ranked):
        row = table.rows[line]
        rivals = earlier.setdefault(row["word"], [])
        if shadow := next((at for at, rival in rivals if _covers(rival, row)), None):
            table.error(line, f"the rule can never apply: the one on line {shadow} comes first and holds where it does")
        rivals.append((line, row))


def _covers(first: Cells, second: Cells) -> bool:
    return first["input"] in ("", second["input"]) and all(
        not first[condition]
        or (second[condition] and set(members_of(second[condition])) <= set(members_of(first[condition])))
        for condition in CONDITIONS
    )


def _check_one_character(text: str) -> None:
    if len(text) != 1 or not is_han(text):
        raise FileError(f"{text!r} is not one Han character")


def _is_number(cell: str) -> bool:
    return cell.isascii() and cell.isdecimal() and len(cell) < 10


def _whole_number(column: str, cell: str) -> int:
    if not _is_number(cell):
        raise FileError(f"the {column} is a whole number, not {cell!r}")
    return int(cell)


def _check_percent(column: str, cell: str) -> None:
    if _whole_number(column, cell) > 100:
        raise FileError(f"the {column} is a percentage, not {cell}")
