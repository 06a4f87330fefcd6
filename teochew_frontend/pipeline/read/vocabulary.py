"""What the decoder knows of each word under one choice of options: the lexicon, its rules and the model together."""

from collections.abc import Collection, Iterable, Sequence
from sys import intern

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import EDGE, EDGE_POS, Conditions
from teochew_frontend.language.lexicon import Entry, Lexicon
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read.model import (
    BIAS,
    CONFIDENCE,
    EVERY_WORD,
    FIRST,
    IN_WORDS,
    USUAL,
    Choice,
    Model,
    ModelRow,
    Triggers,
)
from teochew_frontend.pipeline.read.names import Names
from teochew_frontend.pipeline.read.rules import SPLIT, ReadingRule, RuleBook
from teochew_frontend.pipeline.read.trie import Node, PinnedNode

LITERARY = "literary"
STYLES = ("native", "mandarin")
"""A sentence has a style if it holds a character of the class `<native-cue>` or `<mandarin-cue>`."""
BOUND_POS, UNKNOWN_POS = "bound", "x"
"""What stands for the part of speech of a character that occurs only in compounds, and of text with no reading."""
END = Node(EDGE, pos=EDGE_POS)
"""The neighbour of a text's first and last words."""


class Lexeme:
    """A word or a lone character, as written."""

    __slots__ = ("choice", "entry", "is_settled", "may_start_name", "rules", "triggers")

    def __init__(
        self, entry: Entry, rules: Sequence[ReadingRule] = (), choice: Choice | None = None, is_named: bool = False
    ) -> None:
        self.entry = entry
        self.rules = rules
        self.choice = choice
        """None if it has one reading."""
        self.may_start_name = is_named
        self.triggers = Memo(self._triggers) if rules or (choice and choice.contenders) else None
        """By a sentence's style, what must adjoin it for a rule or the model to have a say. None if they never do."""
        self.is_settled = False
        """Whether it is a character that has one reading wherever it stands alone."""

    def _triggers(self, style: str) -> Triggers | None:
        """None if anything may."""
        # A space hides the true neighbour, and a run of marks may start with one.
        before, after = {" "}, {" ", EDGE}
        for rule in self.rules:
            if rule.last_before:
                before |= rule.last_before
            elif rule.first_after:
                after |= rule.first_after
            else:
                return None
        if not self.choice:
            return before, after
        of_model = self.choice.triggers(style)
        return of_model and (before | of_model[0], after | of_model[1])


class Vocabulary:
    """The trie and the lexemes. Both fill as texts bring new characters."""

    def __init__(self, language: Language, model: Model, options: Collection[str]) -> None:
        """`options` are the values, such as `literary` or `mandarin`, that a rule's `when` column can name."""
        self.language = language
        self.model = model
        self.lexicon = language.part(Lexicon)
        self.rules = language.part(RuleBook)
        self.names = language.part(Names)
        self.pauses = language.part(pause_of_mark)
        self.fold = language.part(Script).fold
        self._options = options
        self._is_literary = LITERARY in options
        self._runs_of_marks = dict.fromkeys(self.pauses, Node(EDGE * 2, pos=EDGE_POS, weight=1))
        self._marks = "".join(self.pauses)
        self._is_all_open = self._is_literary or bool(model.shifts)
        self._open_words = {word for word in (*map(self.fold, self.rules.words), *model.words) if len(word) > 1}
        self.lone_steps = Memo(self._lone_step)
        """For each character, its step when it stands alone, with the words that it starts."""
        self.pinned_steps = Memo[tuple[str, str], Node](lambda key: PinnedNode(self.fold(key[0]), None, key[1]))
        """By its text and part of speech, the step of a word that is already read."""
        classes = language.part(Conditions)
        finders = (
            (style, self.rules.finders[f"<{style}-cue>"]) for style in STYLES if classes.has_class(f"{style}-cue")
        )
        self.cues = [(style, find) for style, find in finders if find]
        self.lexemes = Memo(self._lexeme)
        self.distinct_forms: set[str] = set()
        """The characters met so far that have readings of their own although they fold to another."""

    def plus(self, rows: Iterable[ModelRow]) -> "Vocabulary":
        """This one with more rows on top of its model."""
        return Vocabulary(self.language, self.model.plus(rows), self._options)

    def readings(self, word: str) -> dict[str, tuple[str, ...]]:
        """Every reading that a word can take, the usual one first, each with its traits."""
        entry = self.entry(word)
        return self._readings(word, entry, self._rules_for(entry.headword))

    def _readings(self, word: str, entry: Entry, rules: list[ReadingRule]) -> dict[str, tuple[str, ...]]:
        traits: dict[str, tuple[str, ...]] = {entry.reading: (USUAL,)}
        if self._is_literary:
            return traits
        for rank, (reading, register, _) in enumerate(self.lexicon.readings[word] if len(word) == 1 else ()):
            traits[reading] = (*traits.get(reading, ()), f"<{register}>", *([] if rank else [FIRST]))
        for reading in [rule.note.pengim for rule in rules] + self._learned(word):
            if reading != SPLIT:
                traits.setdefault(reading, ())
        return traits

    def candidates(self, character: str) -> list[str]:
        """A character's ranked readings, and then those that only the model knows."""
        if len(character) > 1:
            return []
        return [*dict.fromkeys([*(row.pengim for row in self.lexicon.readings[character]), *self._learned(character)])]

    def model_keys(self, word: str) -> list[str]:
        """The words whose rows in the model count: the folded one, and then a form with readings of its own."""
        folded = self.fold(word)
        return [folded, word] if len(word) == 1 and self.lexicon.is_distinct_form(word) else [folded]

    def _learned(self, word: str) -> list[str]:
        key = self.model_keys(word)[-1]
        if key not in self.model.words or word == EVERY_WORD:
            return []
        weights = self.model.weights[key]
        learned = [reading for reading, features in weights.items() if features.keys() - {CONFIDENCE, IN_WORDS}]
        return sorted(learned, key=lambda reading: -weights[reading].get(BIAS, {}).get("", 0.0))

    def _rules_for(self, headword: str) -> list[ReadingRule]:
        rules = self.rules.for_word(headword, self._options)
        return [rule for rule in rules if rule.is_final or rule.note.pos == "nr"] if self._is_literary else rules

    def _lexeme(self, word: str) -> Lexeme:
        entry = self.entry(word) if word[0] not in self.pauses else Entry(word, "")
        if not entry.reading:
            return Lexeme(entry)
        rules, keys = self._rules_for(entry.headword), self.model_keys(word)
        readings = self._readings(word, entry, rules)
        is_named = keys[0] in self.names.surnames if len(word) == 1 else self.names.may_start(keys[0], entry.reading)
        choice = None
        if len(readings) > 1:
            choice = Choice(self.model.leads(keys, readings), entry.reading, [rule.note.pengim for rule in rules])
        lexeme = Lexeme(entry, rules, choice, is_named)
        lexeme.is_settled = len(word) == len(keys) == 1 and lexeme.triggers is None and not is_named
        return lexeme

    def entry(self, word: str) -> Entry:
        """The lexicon's, with the reading that the register and a user's model make of it."""
        entry = self.lexicon.entries[word]
        if len(word) > 1 and not self.lexicon.fits(word):
            return entry._replace(reading="")
        if not entry.reading:
            learned = self._learned(word)
            return entry._replace(reading=learned[0], source="model") if learned else entry
        if self._is_literary:
            return entry._replace(reading=" ".join(map(self._literary, word, entry.reading.split())))
        if self.model.shifts and len(word) > 1:
            places = zip(self.fold(word), entry.reading.split(), strict=True)
            return entry._replace(reading=" ".join(self.model.shifts.get(place, place[1]) for place in places))
        return entry

    def _literary(self, character: str, syllable: str) -> str:
        """The syllable if it is a literary reading, or one that has no literary counterpart; else the first that is."""
        registers = {reading.pengim: reading.register for reading in self.lexicon.readings[character]}
        if registers.get(syllable) == LITERARY:
            return syllable
        return next((reading for reading, register in registers.items() if register == LITERARY), syllable)

    def _lone_step(self, character: str) -> Node:
        if character in self.pauses:
            step = Node(character, self.pauses[character], EDGE_POS, first=character)
            step.next_characters, step.branches = self._marks, self._runs_of_marks
            return step
        if self.lexicon.is_distinct_form(character):
            self.distinct_forms.add(character)
        standard, entry = intern(self.fold(character)), self.entry(character)
        pos = intern(entry.pos) if entry.source else BOUND_POS if entry.reading else UNKNOWN_POS
        step = Node(standard, None, pos, first=standard)
        lines = self.lexicon.words_from[standard]
        if added := self.model.new_words.get(standard):
            kept = (line for line in lines if line.partition("\t")[0] not in added)
            lines = (*sorted([*kept, *(f"{word}\t\tn\t{round(weight)}" for word, weight in added.items())]),)
        step.lead_to(lines)
        return step

    def step_of(self, line: str) -> Node:
        """The step of the word in a line of the lexicon, with no reading where anything else may have a say."""
        word, reading, pos, weight = line.split("\t")[:4]
        is_open = (
            self._is_all_open
            or word in self._open_words
            or word in self.lexicon.twins
            or (first := word[0]) in self.rules.first_characters
            or (first in self.names.surnames and self.names.may_start(word, reading))
        )
        return Node(word, None if is_open else reading, intern(pos), int(weight))
