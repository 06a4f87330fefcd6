"""The walk along one text's best path, which gives each word on it a reading."""

import re
from collections.abc import Mapping

from teochew_frontend.language.conditions import EDGE_POS
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.pipeline.passage import Note
from teochew_frontend.pipeline.read.model import Triggers
from teochew_frontend.pipeline.read.rules import SPLIT, ReadingRule
from teochew_frontend.pipeline.read.trie import Node
from teochew_frontend.pipeline.read.vocabulary import END, Lexeme, Vocabulary

BY_MODEL = Note(reason="model", detail="chosen by its context")
PAUSES_BY_STRENGTH = ("", *PAUSES)
WORD_JOINERS = "'’-_"

_find_sentence_end = re.compile("[。！？!?\n]").search


class Walk:
    """Most steps carry their reading with them. The rest ask the rules and the model, in the order of the text."""

    __slots__ = ("_sentence_end", "_style", "notes", "readings", "steps", "text", "tokens", "unknown", "vocabulary")

    def __init__(self, vocabulary: Vocabulary, text: str, steps: list[Node], tokens: list[str]) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.steps = steps
        self.tokens = tokens
        self.readings: list[str] = []
        self.notes: dict[int, Note] = {}
        self.unknown: dict[int, None] = {}
        self._sentence_end = 0
        self._style = ""

    def read(self, pinned: dict[int, Note]) -> None:
        """Enter every token. `pinned` has the notes of the words that are already read, by their offset."""
        text, steps, tokens, readings, lexemes = (
            self.text,
            self.steps,
            self.tokens,
            self.readings,
            self.vocabulary.lexemes,
        )
        size = len(text)
        end = 0
        while end < size:
            step = steps[end]
            reading = step.reading
            if reading is not None:
                tokens.append(step.word)
                readings.append(reading)
                end += step.length
                continue
            start = end
            end += step.length
            token = text[start:end]
            if start in pinned:
                note = self.notes[len(tokens)] = pinned[start]
                reading = note.pengim
            else:
                lexeme = lexemes[token]
                if lexeme.may_start_name and (length := self._read_name(start)):
                    end = start + length
                    continue
                reading = lexeme.entry.reading
                if lexeme.is_settled:
                    # Many characters never stand alone, so their steps learn this only now.
                    step.reading, token = reading, step.word
                elif lexeme.triggers is not None and self._is_triggered(lexeme.triggers, start, end):
                    reading = self._in_context(lexeme, start, end)
                if not reading:
                    end = self._read_no_word(start, pinned)
                    continue
            tokens.append(token)
            readings.append(reading)

    def surroundings(
        self, lexeme: Lexeme, index: int, start: int, end: int
    ) -> tuple[ReadingRule | None, tuple[str, ...]]:
        """The rule that holds for a token, and the fields of its `Context`. Both look past spaces."""
        steps, tokens = self.steps, self.tokens
        left, right, after = start, end, steps[end]
        while index and tokens[index - 1] == " ":
            index, left = index - 1, left - 1
        before = steps[left - len(tokens[index - 1])] if index else END
        while after.pos == EDGE_POS and self.text[right : right + 1] == " ":
            right += 1
            after = steps[right]
        last, first = before.word[-1], after.word[0]
        rule = (
            self.vocabulary.rules.first_match(lexeme.rules, self.text, start, end, before, after)
            if lexeme.rules
            else None
        )
        if start >= self._sentence_end:
            self._enter_sentence(start)
        ruled = rule.note.pengim if rule else ""
        return rule, (before.word, after.word, last, first, before.pos, after.pos, self._style, ruled)

    def _is_triggered(self, by_style: Mapping[str, Triggers | None], start: int, end: int) -> bool:
        """Whether the next token's neighbours can change its reading, which two times in three they cannot."""
        if start >= self._sentence_end:
            self._enter_sentence(start)
        if (triggers := by_style[self._style]) is None:
            return True
        left, right = triggers
        before, after = self.steps[start - len(self.tokens[-1])] if start else END, self.steps[end]
        return before.word[-1] in left or after.word[0] in right or before.pos in left or after.pos in right

    def _in_context(self, lexeme: Lexeme, start: int, end: int) -> str:
        """The next token's reading, or nothing if it is no word here. Its note is entered, if it needs one."""
        index = len(self.tokens)
        rule, context = self.surroundings(lexeme, index, start, end)
        choice = lexeme.choice
        if rule:
            if rule.note.pengim == SPLIT:
                return ""
            if not choice or rule.is_final:
                self.notes[index] = rule.note
                return rule.note.pengim
        if not choice:
            return lexeme.entry.reading
        reading = choice.best(context)
        if rule and reading == rule.note.pengim:
            self.notes[index] = rule.note
        elif reading is not choice.usual:
            self.notes[index] = BY_MODEL
        return reading

    def _read_name(self, start: int) -> int:
        """Enter the full name that starts at an offset, if one does, and give its length."""
        tokens, names = self.tokens, self.vocabulary.names
        before = self.steps[start - len(tokens[-1])] if tokens else END
        if length := names.length_at(self.text, self.steps, start, before):
            name = self.text[start : start + length]
            note = self.notes[len(tokens)] = names.notes[name]
            self.steps[start] = self.vocabulary.pinned_steps[name, note.pos]
            tokens.append(name)
            self.readings.append(note.pengim)
        return length

    def _enter_sentence(self, offset: int) -> None:
        """Go on to the sentence that holds an offset, and find its style."""
        start = end = self._sentence_end
        while end <= offset:
            found = _find_sentence_end(self.text, end)
            start, end = end, found.end() if found else len(self.text)
        self._sentence_end, self._style = end, ""
        for style, find_cue in self.vocabulary.cues:
            if find_cue(self.text, start, end):
                self._style += style

    def _read_no_word(self, start: int, pinned: dict[int, Note]) -> int:
        """Deal with a run of marks, a false word or unknown text, and give the offset at which to go on."""
        text, pauses = self.text, self.vocabulary.pauses
        if text[start] in pauses:
            end = start + 1
            while text[end : end + 1] in pauses and end not in pinned:
                end += 1
            self.tokens += text[start:end]
            self.readings.append(max(map(pauses.__getitem__, text[start:end]), key=PAUSES_BY_STRENGTH.index))
            self.readings += [""] * (end - start - 1)
            return end
        if self.steps[start].length > 1:
            self.steps[start] = self.vocabulary.lone_steps[text[start]]
            return start
        # Unknown text runs on to the next space, mark or readable character, but over the joiners in "don't".
        end = start + 1
        while self._is_unknown(end, pinned) or (
            self._is_unknown(end + 1, pinned) and text[end] in WORD_JOINERS and end not in pinned
        ):
            end += 1
        self.unknown[len(self.tokens)] = None
        self.tokens.append(text[start:end])
        self.readings.append("")
        return end

    def _is_unknown(self, offset: int, pinned: dict[int, Note]) -> bool:
        character = self.text[offset : offset + 1]
        if not character or offset in pinned or character in self.vocabulary.pauses:
            return False
        return not self.vocabulary.lexemes[character].entry.reading
