"""What a schema cannot say: how a row's cells agree with each other, and with the rest of the language."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

from teochew_frontend.corpus.learning.examples import SENTENCES, UNLABELLED, Aligner, labels_in
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import Language
from teochew_frontend.language.conditions import CLASSES, SURNAMES, Condition, Conditions
from teochew_frontend.language.lexicon import CHARACTERS, INFERRED_WORDS, WORDS
from teochew_frontend.language.orthography import COMMON, OTHER_SPELLINGS, SPELLINGS
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.schemas import CONNECTING_WORDS, NUMERALS, schema_name
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.maintenance.checking.tables import DataTable, unknown
from teochew_frontend.maintenance.problems import WARNING, Finding
from teochew_frontend.phonology import Phonology, accents
from teochew_frontend.pipeline.normalize import cues
from teochew_frontend.pipeline.read import model
from teochew_frontend.pipeline.read.rules import ANY_TEXT, REACH, RULES, SPLIT, SURNAME
from teochew_frontend.pipeline.read.user_rows import check_model_row
from teochew_frontend.pipeline.sandhi import habits
from teochew_frontend.pipeline.translate import mappings

ACCENTS, ACCENT_NAMES = "source/accents/*.tsv", "source/accents/names.tsv"
NUMERAL_TABLE, CONNECTING_TABLE = "source/normalization/numerals.tsv", "source/normalization/words.tsv"
MOST_STEPS_AFTER = 2

Cells = dict[str, str]


def check_content(language: Language, tables: Mapping[str, DataTable], is_common: bool) -> list[Finding]:
    """Report to each table what is wrong in it. Returns the problems of tables that are missing."""
    content = _Content(language, tables)
    by_row: dict[str | None, Callable[[Cells], None]] = {
        CLASSES: content.member,
        "source/normalization/cues.tsv": content.cue,
        "source/variants.tsv": content.variant,
        **dict.fromkeys((model.PRIOR_TABLE, model.REFERENCE_TABLE, model.FITTED_TABLE), content.model_row),
    }
    if not is_common:
        by_row |= {
            CHARACTERS: lambda row: _check_count(row["character"], row["pengim"]),
            WORDS: content.word,
            INFERRED_WORDS: content.inferred_word,
            SURNAMES: content.surname,
            SPELLINGS: lambda row: content.check_reading(row["character"], row["pengim"]),
            OTHER_SPELLINGS: _check_other_spelling,
            RULES: content.rule,
            SENTENCES: content.sentence,
            ACCENT_NAMES: content.accent_name,
            habits.RULES: content.tone_group_rule,
            NUMERAL_TABLE: _check_term,
            CONNECTING_TABLE: _check_term,
        }
    for name, table in tables.items():
        if check := by_row.get(schema_name(name)):
            _check_rows(table, check)
    return [] if is_common else content.whole_tables()


def accent_faults(language: Language, path: str, rows: Iterable[tuple[int, Mapping[str, str]]]) -> Iterator[FileError]:
    """What is wrong with each row of an accent table, taken alone. Loading stops at the first."""
    reader = language.part(Phonology).accents
    for line, row in rows:
        rule = reader.rule(path, line, row)
        try:
            reader.build(path, None, [rule] if rule.kind != "base" else [])
        except FileError as error:
            yield error


def _check_rows(table: DataTable, check: Callable[[Cells], None]) -> None:
    for line, cells in table.rows(*table.cells):
        try:
            check(dict(zip(table.cells, cells, strict=True)))
        except TeochewError as error:
            table.report(line, error)


class _Content:
    """A method for each table's rows, which raises an error for a faulty one."""

    def __init__(self, language: Language, tables: Mapping[str, DataTable]) -> None:
        self._language = language
        self._tables = tables
        self._conditions = language.part(Conditions)
        self._script = language.part(Script)
        self._readings: dict[str, list[str]] = {}
        for character, pengim in zip(*self._columns(CHARACTERS, "character", "pengim"), strict=True):
            self._readings.setdefault(character, []).append(pengim)

    def _columns(self, name: str, *columns: str) -> list[Sequence[str]]:
        return [self._tables[name].columns[column] if name in self._tables else () for column in columns]

    def _is_unread(self, *names: str) -> bool:
        """Whether a table's header is faulty, so that rows which rest on it cannot be judged."""
        return any(1 in self._tables[name].faulty_lines for name in names if name in self._tables)

    @cached_property
    def _headwords(self) -> set[str]:
        return {*self._columns(WORDS, "word")[0], *self._columns(INFERRED_WORDS, "word")[0], *self._readings}

    @cached_property
    def _kinds(self) -> set[str]:
        return {habits.PAUSE, *self._columns(habits.KINDS, "kind")[0]}

    def member(self, row: Cells) -> None:
        if row["member"].startswith("<") and len(row["member"]) > 1:
            self._conditions.step(row["member"])

    def cue(self, row: Cells) -> None:
        if row["word"].startswith("<") and len(row["word"]) > 1:
            raise FileError(f"{row['word']} can never apply: a cue is a word, not a class")
        for role in row["roles"].split():
            if role not in (allowed := cues.ROLES[row["side"]].split()):
                raise FileError(unknown(f"role {row['side']} a number", role, allowed))

    def variant(self, row: Cells) -> None:
        if onward := self._script.standard_forms.get(row["standard"]):
            raise FileError(f"{row['variant']} folds to {row['standard']}, which folds on to {onward}")

    def model_row(self, row: Cells) -> None:
        if row["word"] != model.EVERY_WORD and "scheme" not in self._language.facts:
            raise FileError(f"a common row holds for every language, so its word is {model.EVERY_WORD}")
        if (canonical := check_model_row(row, self._language).pengim) != row["pengim"]:
            raise FileError(f"{row['pengim']!r} is spelled {canonical!r} in the data")

    def word(self, row: Cells) -> None:
        self.check_reading(row["word"], row["pengim"])

    def inferred_word(self, row: Cells) -> None:
        _check_count(row["word"], row["pengim"])
        if len(row["confidence"].split()) != len(row["word"]):
            raise FileError(f"{row['word']} needs one confidence for each character")

    def surname(self, row: Cells) -> None:
        self.word(row)
        self._check_headword(row["word"])

    def rule(self, row: Cells) -> None:
        word, pengim = row["word"], row["pengim"]
        for step in filter(None, self._conditions.parse(row["before"]) + self._conditions.parse(row["after"])):
            if len(phrase := max(step.words, key=len, default="")) > REACH:
                raise FileError(f"{phrase} can never apply: a rule sees {REACH} characters on each side")
        if row["nearby"] and all(len(member) > 1 for member in self._conditions.step(row["nearby"]).words):
            raise FileError("the rule can never apply: nearby looks for single characters, and it names none")
        if SURNAME in (word, pengim):
            if word != pengim:
                raise FileError(f"a rule for surnames has {SURNAME} as both its word and its reading")
            return
        if word.endswith(ANY_TEXT):
            if pengim != SPLIT:
                raise FileError(f"a rule for many words can only say {SPLIT}")
            return
        self._check_headword(word)
        if pengim != SPLIT:
            self.word(row)
        elif len(word) == 1:
            raise FileError(f"{word} is one character, which cannot be split")

    def tone_group_rule(self, row: Cells) -> None:
        after = self._conditions.parse(row["after"])
        if len(after) > MOST_STEPS_AFTER or None in after:
            raise FileError(f"a rule sees {MOST_STEPS_AFTER} words after its own, with no gap")
        for step in filter(
            None, (*self._conditions.parse(row["before"]), *self._conditions.parse(row["word"]), *after)
        ):
            for kind in step.parts_of_speech:
                if kind not in self._kinds and not self._is_unread(habits.KINDS):
                    raise FileError(unknown("kind", kind, self._kinds))

    def sentence(self, row: Cells) -> None:
        labels = labels_in(row["pengim"])
        for label in labels:
            if label != UNLABELLED:
                self._language.part(Phonology).parsed[label]
        characters = self._spoken_characters(row["text"])
        if is_han(characters) and len(characters) != len(labels):
            raise FileError(f"the text has {len(characters)} characters but {len(labels)} syllables")

    def accent_name(self, row: Cells) -> None:
        if ACCENTS.replace("*", row["accent"]) not in self._tables:
            raise FileError(f"the accent {row['accent']} has no table")

    def check_reading(self, word: str, pengim: str) -> None:
        _check_count(word, pengim)
        for character, syllable in zip(word, pengim.split(), strict=True):
            known = self._readings.get(character) or self._readings.get(self._script.fold(character), [])
            if syllable not in known and not self._is_unread(CHARACTERS):
                others = f": it has {', '.join(known)}" if known else ""
                raise FileError(f"characters.tsv lacks the reading {syllable} for {character}{others}")

    def _check_headword(self, word: str) -> None:
        if word not in self._headwords and not self._is_unread(CHARACTERS, WORDS, INFERRED_WORDS):
            folded = self._script.fold(word)
            hint = f": write {folded}" if folded in self._headwords else ""
            raise FileError(f"the row can never apply: {word} is not a listed word or character{hint}")

    def _spoken_characters(self, text: str) -> str:
        pauses = self._language.part(pause_of_mark)
        return "".join([character for character in text if character not in pauses])

    def whole_tables(self) -> list[Finding]:
        """Check what takes several rows. The stages are built only from tables in which nothing is wrong."""
        tables, language = self._tables, self._language
        _check_ranks(tables[CHARACTERS])
        if RULES in tables:
            self._check_shadowed_rules(tables[RULES])
        if habits.KINDS in tables and habits.RULES in tables and not tables[habits.RULES].faulty_lines:
            self._check_kinds_are_used(tables[habits.KINDS])
        if (table := tables.get(mappings.TABLE)) and not self._is_unread(mappings.TABLE):
            _take(table, mappings.check_mappings(table.path, None, language))
        problems = [*self._check_accents(), *self._check_numerals()]
        if not problems and not any(table.faulty_lines for table in tables.values()):
            aligner = Aligner(Frontend(language=language))

            def check_pairing(row: Cells) -> None:
                if not is_han(self._spoken_characters(row["text"])):
                    aligner.example(row["text"], labels_in(row["pengim"]))

            for name, table in tables.items():
                if schema_name(name) == SENTENCES:
                    _check_rows(table, check_pairing)
        return problems

    def _check_accents(self) -> Iterator[Finding]:
        own = {Path(name).stem: table for name, table in self._tables.items() if schema_name(name) == ACCENTS}
        stored = self._language.facts["accent"]
        if stored not in own:
            yield self._missing(ACCENTS.replace("*", stored), "the table of the lexicon's own accent is missing")
        needed = (ACCENT_NAMES, "source/accents/classes.tsv", CHARACTERS)
        if stored not in own or not all(self._tables[name].loadable for name in needed if name in self._tables):
            return
        phonology = self._language.part(Phonology)
        for name, table in own.items():
            rows = (
                (line, dict(zip(accents.COLUMNS, cells, strict=True))) for line, cells in table.rows(*accents.COLUMNS)
            )
            _take(table, [*accent_faults(self._language, table.path, rows)])
            if name not in phonology.accent_names:
                table.report(0, f"nothing reads this table until names.tsv has a row for {name}")
            elif not table.faulty_lines:
                try:
                    accent = phonology.accent(name)
                    for syllable in {each.tone: each for each in phonology.inventory.syllables}.values():
                        accent.pitch(syllable)
                except RecursionError:
                    table.report(0, f"the bases of {name} lead back to it")
                except TeochewError as error:
                    # An accent fails with its base too, whose own table shows the fault.
                    problem = Finding.of(error, table.path)
                    if Path(problem.path).stem == name:
                        table.report(problem.line, problem.cause)

    def _check_numerals(self) -> Iterator[Finding]:
        table = self._tables.get(NUMERAL_TABLE)
        if table and not table.faulty_lines:
            plain = {value for _, (value, uses) in table.rows("value", "uses") if "plain" in uses.split()}
            if missing := [value for value in NUMERALS if value not in plain]:
                table.report(0, f"there is no plain numeral for {', '.join(missing)}")
        if (
            table
            and table.loadable
            and (CONNECTING_TABLE not in self._tables or self._tables[CONNECTING_TABLE].loadable)
        ):
            (keys,) = self._language.columns(CONNECTING_TABLE, "key")
            if missing := [key for key in CONNECTING_WORDS if key not in keys]:
                yield self._missing(CONNECTING_TABLE, f"numbers need a row for {', '.join(missing)}")

    def _missing(self, name: str, cause: str) -> Finding:
        folder = Path(self._tables[CHARACTERS].path).parents[1]
        return Finding(str(folder / name), 0, cause)

    def _check_kinds_are_used(self, table: DataTable) -> None:
        """A kind that no rule names, and that only one row has, is most likely misspelt."""
        conditions = (cell for column in self._columns(habits.RULES, "before", "word", "after") for cell in column)
        steps = filter(None, (step for cell in conditions for step in self._conditions.parse(cell)))
        named = {"digit", *(kind for step in steps for kind in step.parts_of_speech)}
        for line, (kind,) in table.rows("kind"):
            if kind not in named and table.columns["kind"].count(kind) == 1:
                table.report(line, f"no rule names this kind: {unknown('kind', kind, named)}", WARNING)

    def _check_shadowed_rules(self, table: DataTable) -> None:
        """A rule is dead if an earlier one holds wherever it does."""
        earlier: dict[str, list[tuple[int, set[str], list[Condition]]]] = {}
        rows = table.rows("priority", "word", "when", "before", "after", "nearby")
        for line, (_, word, when, *cells) in sorted(rows, key=lambda row: int(row[1][0])):
            options, conditions = set(when.split()), [*map(self._conditions.parse, cells)]
            conditions[0] = conditions[0][::-1]
            for first, its_options, its_conditions in earlier.setdefault(word, []):
                if (not its_options or set() < options <= its_options) and all(
                    map(_covers, its_conditions, conditions)
                ):
                    table.report(
                        line, f"the rule can never apply: the one on line {first} comes first and holds where it does"
                    )
                    break
            earlier[word].append((line, options, conditions))


def _covers(first: Condition, second: Condition) -> bool:
    """Whether one condition holds wherever another does. Their steps come nearest first."""
    return len(first) <= len(second) and all(
        wide == narrow
        or (
            wide
            and narrow
            and not (wide.negated or narrow.negated)
            and narrow.words <= wide.words
            and set(narrow.parts_of_speech) <= set(wide.parts_of_speech)
        )
        for wide, narrow in zip(first, second, strict=False)
    )


def _check_ranks(table: DataTable) -> None:
    counts = Counter(table.columns["character"])
    for character, group in groupby(table.rows("character", "rank"), key=lambda row: row[1][0]):
        lines, ranks = zip(*((line, rank) for line, (_, rank) in group), strict=True)
        expected = tuple(str(rank) for rank in range(1, len(ranks) + 1))
        # A faulty row was set aside with its own error, and leaves a gap here.
        if ranks != expected and table.loadable and len(ranks) == counts[character]:
            table.problems.append(
                Finding(
                    table.path, lines[0], f"the ranks of {character} run {' '.join(ranks)}, not {' '.join(expected)}"
                )
            )


def _check_count(word: str, pengim: str) -> None:
    if (count := pengim.count(" ") + 1) != len(word):
        raise FileError(f"{word} has {len(word)} characters but {count} syllables ({pengim})")


def _check_other_spelling(row: Cells) -> None:
    spelling, standard = row["spelling"], row["standard"]
    _check_count(spelling, row["pengim"])
    if len(spelling) != len(standard):
        raise FileError(f"{spelling} and its standard {standard} must be equally long, so that offsets hold")
    if row["when"] == COMMON and len(spelling) > 1:
        raise FileError(f"only a single character can be {COMMON}: write always for {spelling}")


def _check_term(row: Cells) -> None:
    for word in filter(is_han, (row["simplified"], row["traditional"]) if row["pengim"] else ()):
        _check_count(word, row["pengim"])


def _take(table: DataTable, errors: Iterable[FileError]) -> None:
    """Report a loader's errors, except on the lines that have one already."""
    for error in errors:
        if error.line not in table.faulty_lines:
            table.report(error.line or 0, error.cause)
