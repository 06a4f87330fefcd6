"""What each table of a language's folder may hold. `tcfe lexicon check` holds the folder to this; reading trusts it.

A new table needs an entry in `SCHEMAS`, and so does a new column, fact or kind of row. `conditions.py` has the syntax
of a condition. Of the rules that hold, the one with the lowest `priority` applies.

Parts of speech are jieba's, shortened: n noun, nr personal name, ns place, t time, f position, v verb, vn verb or noun,
a adjective, d adverb, r pronoun, m numeral, q classifier, p preposition, c conjunction, u and y particles, e and o
interjections, i idiom.
"""

from collections.abc import Mapping
from enum import Enum
from fnmatch import fnmatchcase
from typing import NamedTuple

from teochew_frontend.language.punctuation import PAUSES

FORMAT_VERSION = 1
LANGUAGE_NAME = "<language>"
"""Stands for the language's name, where that heads a column."""
REMARKS = "note"
"""Any table may end with this column, which nothing reads."""


class CellForm(Enum):
    """What a cell is, in the words of an error message."""

    LISTED = "one of a list"
    TEXT = "text"
    SIGN = "one character"
    CHARACTER = "one Han character"
    HAN = "all Han characters"
    WHOLE = "a whole number"
    PERCENT = "a percentage"
    NUMBER = "a number"
    POS = "a part of speech, such as n or vn"
    NAME = "a name in lower case"
    ROLES = "a letter for each syllable: c, s or n"
    READING = "a reading"
    CONDITION = "a condition"
    STEP = "one step of a condition"
    PATTERN = "a regular expression"
    SOURCE = "a key of the manifest's sources"


class Cell(NamedTuple):
    """A column's cells: of a form, or one of some values, or a value that another table's column has."""

    form: CellForm = CellForm.LISTED
    values: tuple[str, ...] = ()
    refers_to: tuple[str, str] | None = None
    optional: bool = False
    several: bool = False
    """Whether it lists any number of them, separated by spaces."""


class Schema(NamedTuple):
    """A table's columns in their order."""

    columns: Mapping[str, Cell]
    key: int | tuple[str, ...] = 1
    """The columns in which no two rows may agree, or how many of the first ones those are."""
    is_sorted: bool = True
    is_required: bool = False
    per_scheme: Cell | None = None
    """What its further columns hold, each of which is named after a spelling scheme."""

    @property
    def key_columns(self) -> tuple[str, ...]:
        return tuple(self.columns)[: self.key] if isinstance(self.key, int) else self.key


def _one_of(*values: str) -> Cell:
    return Cell(values=values)


def _from(table: str, column: str, *others: str) -> Cell:
    return Cell(values=others, refers_to=(f"source/{table}.tsv", column))


def _maybe(cell: Cell) -> Cell:
    return cell._replace(optional=True)


def _several(cell: Cell) -> Cell:
    return cell._replace(several=True)


def _table(key: int | tuple[str, ...] = 1, /, **columns: Cell) -> Schema:
    return Schema({name.rstrip("_"): cell for name, cell in columns.items()}, key)


TEXT, SIGN, CHARACTER, HAN, NAME = map(
    Cell, (CellForm.TEXT, CellForm.SIGN, CellForm.CHARACTER, CellForm.HAN, CellForm.NAME)
)
WHOLE, PERCENT, READING, POS, STEP = map(
    Cell, (CellForm.WHOLE, CellForm.PERCENT, CellForm.READING, CellForm.POS, CellForm.STEP)
)
ANY_TEXT, CONDITION, PATTERN = _maybe(TEXT), _maybe(Cell(CellForm.CONDITION)), Cell(CellForm.PATTERN)
SOURCES = _several(Cell(CellForm.SOURCE))
SCHEME, TONE = _from("phonology/schemes", "scheme"), _from("phonology/tones", "tone")
ROLE = _one_of("citation", "sandhi", "neutral", "raised", "lowered", "suffixed")

FACTS = {
    "accent": NAME,
    "in_both_scripts": HAN,
    "inferred_words": _one_of("jieba"),
    "name": NAME,
    "romanized": _several(SCHEME),
    "romanized_words": TEXT,
    "scheme": NAME,
    "script": _one_of("simplified", "traditional"),
    "selective_source": Cell(CellForm.SOURCE),
    "standard_source": Cell(CellForm.SOURCE),
}
"""The value that each fact of `language.tsv` takes."""
REQUIRED_FACTS = ("accent", "name", "scheme")

CONNECTING_WORDS = tuple(
    """
    ad am and-fraction bc below-zero cubic day decade divided-by english-to extension hour hours minus minute month
    negative numbered of ordinal part parts-of pause per pm point positive power ratio second square times to year
    yuan
    """.split()  # noqa: SIM905
)
"""A language that has numerals has a row for each of these in `normalization/words.tsv`, or takes the common one."""
_PLACES = ("10", "100", "1000", "10000", "100000000")
NUMERALS = (*"0123456789", *_PLACES)
_USES = ("plain", "counter", "digit", "decimal", "spoken", "written", "gap", *_PLACES, *(f"first-{p}" for p in _PLACES))
_SIGNS = ("address", "base", "currency", "key", "key stem", "operator", "prefix", "proportion", "temperature", "unit")

_MODEL = _table(4, word=TEXT, pengim=TEXT, feature=TEXT, value=ANY_TEXT, weight=Cell(CellForm.NUMBER))

SCHEMAS: dict[str, Schema] = {
    "source/language.tsv": _table(fact=_one_of(*FACTS), value=TEXT)._replace(is_required=True),
    # The lexicon
    # The register is `general` where no split between literary and vernacular is attested.
    "source/characters.tsv": _table(
        ("character", "pengim"),
        character=CHARACTER,
        rank=WHOLE,
        pengim=READING,
        register=_one_of("general", "literary", "vernacular", "borrowed"),
        source=SOURCES,
    )._replace(is_required=True),
    # A row of one character gives its reading when it stands alone.
    "source/words.tsv": _table(word=HAN, pengim=READING, pos=POS, source=SOURCES),
    "source/surnames.tsv": _table(word=HAN, pengim=READING, source=SOURCES),
    "source/variants.tsv": _table(variant=CHARACTER, standard=CHARACTER, source=SOURCES),
    "source/frequencies.tsv": _table(word=HAN, count=WHOLE),
    "source/punctuation.tsv": _table(mark=SIGN, pause=_maybe(_one_of(*PAUSES))),
    "source/english.tsv": _table(
        2,
        place=_one_of("alone", "coda", "glide", "onset", "tone", "vowel"),
        sound=TEXT,
        pengim=ANY_TEXT,
        source=SOURCES,
    ),
    "generated/inferred_words.tsv": _table(
        word=HAN, pengim=READING, pos=POS, weight=WHOLE, confidence=_several(PERCENT)
    ),
    "generated/names.tsv": _table(
        2, character=CHARACTER, place=_one_of("given", "surname"), weight=Cell(CellForm.NUMBER)
    ),
    "generated/shares.tsv": _table(2, character=CHARACTER, pengim=READING, share=PERCENT),
    "generated/weights.tsv": _table(word=HAN, weight=WHOLE),
    # Choosing among readings
    # The class `not-inferred` names jieba's phrases (想要), their shapes (?起来), and characters that make one (的).
    "source/classes.tsv": _table(2, class_=NAME, member=TEXT),
    # `word` is a headword, any surname, or any word that starts with an address part. `before` and `after` test the
    # adjoining 12 characters, past any spaces, and one of `nearby` must stand among those. A rule with `when` needs
    # that option, and outranks the model. The result `<split>` says that this is no word here.
    "source/rules.tsv": _table(
        2,
        word=Cell(CellForm.HAN, ("<surname>", "<address-part>*")),
        priority=WHOLE,
        when=_maybe(_several(_from("translation/spellings", "orthography", "colloquial", "literary", "mandarin"))),
        before=CONDITION,
        after=CONDITION,
        nearby=_maybe(STEP),
        pengim=Cell(CellForm.READING, ("<split>", "<surname>")),
        pos=_maybe(POS),
        name=TEXT,
        source=SOURCES,
    ),
    # In a label, `-` joins a tone group and `--` starts its neutral tail.
    "source/sentences/*.tsv": _table(text=TEXT, pengim=TEXT)._replace(is_sorted=False),
    # Prior weights. The weights of all model files add up.
    "source/model.tsv": _MODEL,
    "source/reference_model.tsv": _MODEL,
    "generated/model.tsv": _MODEL,
    # Sounds
    "source/phonology/initials.tsv": _table(initial=TEXT, ipa=TEXT)._replace(is_required=True, per_scheme=TEXT),
    "source/phonology/finals.tsv": _table(
        final=TEXT,
        checked=_one_of("yes", "no"),
        initials=_several(_from("phonology/initials", "initial", "any")),
        ipa=TEXT,
    )._replace(is_required=True, per_scheme=TEXT),
    "source/phonology/tones.tsv": _table(tone=_one_of(*"0123456789"), checked=_one_of("yes", "no", "any"))._replace(
        is_required=True, per_scheme=ANY_TEXT
    ),
    "source/phonology/schemes.tsv": _table(
        scheme=NAME,
        tones=_one_of("digits", "marks", "plain digits"),
        neutral=ANY_TEXT,
        also=_maybe(_several(NAME)),
        title=TEXT,
    ),
    "source/phonology/respellings.tsv": _table(
        3, scheme=SCHEME, part=_one_of("initial", "vowel", "coda"), typed=TEXT, standard=TEXT
    ),
    "source/phonology/tone_variants.tsv": _table(
        2, tone=TONE, before=TEXT, role=ROLE, head_role=_maybe(ROLE), source=SOURCES
    ),
    "source/phonology/pitch_levels.tsv": _table(level=_one_of(*"12345"), letter=SIGN),
    "source/accents/names.tsv": _table(name=TEXT, accent=NAME),
    "source/accents/classes.tsv": _table(2, class_=TEXT, character=CHARACTER, source=SOURCES),
    "source/accents/*.tsv": _table(
        ("kind", "from", "only"), kind=TEXT, from_=ANY_TEXT, to=TEXT, only=ANY_TEXT, source=SOURCES
    ),
    # Tone groups. Words are in simplified characters, which serve for every spelling. Kinds are finer parts of speech,
    # and a shape gives the roles of a word's last syllables when it closes a group; with none, the last is cited.
    # In both tables the first of these that is listed decides, and a row with the word's `pos` (or, for a kind, its
    # reading) outranks one with none: `<digits>` (three or more of the kind `digit`), the word, a longer word's start
    # (唔*, whose kinds are those that the words before it see), its end (*起来), `?` (one syllable), `*` (any word).
    # A rule sees one word before and two after. `/verb` names a kind, and `/pause` any end of a group. The word
    # before a neutral one never leans.
    "source/tone_groups/kinds.tsv": _table(3, word=TEXT, pos=ANY_TEXT, kind=NAME),
    "source/tone_groups/shapes.tsv": _table(2, word=TEXT, pos=_maybe(POS), roles=Cell(CellForm.ROLES), source=SOURCES),
    "source/tone_groups/rules.tsv": _table(
        priority=WHOLE,
        before=_maybe(STEP),
        word=_maybe(STEP),
        after=CONDITION,
        role=_one_of("citation", "sandhi", "neutral"),
        name=TEXT,
    ),
    # Normalization
    # Uses: `digit` in a string, `gap` in 一百零一, `written` for 〇, before a `counter`, and before a place (`100`, or
    # `first-100` at the start). A use with no row takes `plain`.
    "source/normalization/numerals.tsv": _table(
        2,
        value=_one_of(*NUMERALS),
        uses=_several(_one_of(*_USES)),
        simplified=CHARACTER,
        traditional=CHARACTER,
        pengim=READING,
        source=SOURCES,
    ),
    # The lexicon reads the connecting words and signs that have no reading.
    "source/normalization/words.tsv": _table(
        key=_one_of(*CONNECTING_WORDS), simplified=TEXT, traditional=TEXT, pengim=_maybe(READING), source=SOURCES
    ),
    "source/normalization/signs.tsv": _table(
        2, kind=_one_of(*_SIGNS, "usual temperature"), sign=TEXT, simplified=TEXT, traditional=TEXT, source=SOURCES
    ),
    "source/normalization/letters.tsv": _table(letter=SIGN, pengim=READING, source=SOURCES),
    "source/normalization/abbreviations.tsv": _table(
        abbreviation=TEXT, said_as=_one_of("english", "letters", "word"), pengim=_maybe(READING), source=SOURCES
    ),
    # A `name` is a well-known number, such as 110, and a `day` a date that names a day.
    "source/normalization/codes.tsv": _table(
        2, kind=_one_of("code", "counted year", "day", "name", "phone", "unit"), pattern=PATTERN, meaning=TEXT
    ),
    # A cue stands `before` or `after` a number (the longest wins), a little `ahead` of it, or anywhere in its `clause`.
    "source/normalization/cues.tsv": _table(
        2, side=_one_of("before", "after", "ahead", "clause"), word=TEXT, roles=_several(NAME)
    ),
    # Mapping to and from Mandarin. A Hokkien mapping's sources pair its two words. A Teochew one's may only list the
    # word with that reading, and then include `model-labelled`. The sentences serve to find missing words.
    "source/translation/mappings.tsv": _table(
        ("mandarin", "before", "after", "slots", LANGUAGE_NAME, "pengim", "use"),
        mandarin=TEXT,
        priority=_maybe(WHOLE),
        before=CONDITION,
        after=CONDITION,
        slots=ANY_TEXT,
        **{LANGUAGE_NAME: ANY_TEXT},
        pengim=_maybe(READING),
        pos=_maybe(POS),
        use=TEXT,
        source=SOURCES,
    ),
    "source/translation/spellings.tsv": _table(
        5, character=CHARACTER, pengim=READING, pos=_maybe(POS), orthography=NAME, spelling=CHARACTER, source=SOURCES
    ),
    # Which of jieba's words are phrases that fall in two (不大, 吃完). Those that are commoner than `most_frequency` or
    # shorter than `shortest` are spared.
    "source/translation/splits.tsv": _table(
        2, first=STEP, rest=STEP, most_frequency=_maybe(WHOLE), shortest=_maybe(WHOLE)
    ),
    "source/translation/sentences.tsv": _table(2, mandarin=TEXT, **{LANGUAGE_NAME: TEXT}, source=SOURCES),
    # The one way to cut a string (很 晚), or a word that stays whole (给力).
    "source/translation/cuts.tsv": _table(words=_several(HAN), pos=ANY_TEXT),
    # Writing
    # `before` limits the word before it. The scope is `any` word, a `plain` one (no name or idiom), `alone` or
    # `compound`; the last two hold inside a word only if they give a listed one. `heard` is for `to_characters` only,
    # and `common` is `always` for a character that `to_mandarin` knows too.
    "source/writing/other_spellings.tsv": _table(
        3,
        spelling=HAN,
        pengim=READING,
        before=_maybe(STEP),
        standard=HAN,
        scope=_one_of("alone", "any", "compound", "plain"),
        when=_from("translation/spellings", "orthography", "always", "common", "heard"),
        source=SOURCES,
    ),
    # Everyday sentences without readings, whose words `to_characters` counts.
    "source/writing/sentences.tsv": _table(1, text=TEXT, source=SOURCES),
    # How transcribers vary beyond the accents, such as dng2 for deng2, with a cost in decibels.
    "source/writing/near_sounds.tsv": _table(
        2, pattern=PATTERN, replacement=TEXT, cost=WHOLE, name=TEXT, source=SOURCES
    ),
    # Counts of our words in other people's sentences, made by `tcfe lexicon build --count`.
    "source/writing/reference_counts.tsv": _table(3, word=TEXT, pengim=_maybe(READING), before=ANY_TEXT, count=WHOLE),
    "generated/words_by_sound.tsv": _table(2, pengim=READING, word=HAN, cost=WHOLE, class_=TEXT, backoff=_maybe(WHOLE)),
    "generated/word_pairs.tsv": _table(2, before=TEXT, after=TEXT, gain=Cell(CellForm.NUMBER)),
    # Other people's formats
    "source/corpus/columns.tsv": _table(
        2, role=_one_of("accent", "audio", "id", "reading", "speaker", "text"), rank=WHOLE, names=TEXT
    ),
    "source/corpus/tags.tsv": _table(2, kind=_one_of("event", "missing"), text=TEXT),
    "source/corpus/times.tsv": _table(
        kind=_one_of("duration", "end", "milliseconds", "seconds", "start", "time"), names=TEXT
    ),
    "source/export/symbols.tsv": _table(2, inventory=_one_of("phonemes", "toneless"), symbol=TEXT, id=WHOLE),
    "source/export/toneless_finals.tsv": _table(final=_from("phonology/finals", "final"), phone=TEXT),
    "source/export/diamoe.tsv": _table(
        2,
        kind=_one_of("checked pitch", "final", "initial", "nasal initial", "pause", "pitch"),
        sound=ANY_TEXT,
        tokens=TEXT,
        source=SOURCES,
    ),
    "source/import/pujbase_sounds.tsv": _table(
        2,
        priority=WHOLE,
        pattern=PATTERN,
        replacement=TEXT,
        when=_one_of("always", "listed"),
        name=TEXT,
        source=SOURCES,
    ),
}


def schema_name(table: str) -> str | None:
    """The entry of `SCHEMAS` that a table comes under, if any does.

    >>> schema_name("source/accents/shantou.tsv"), schema_name("source/word.tsv")
    ('source/accents/*.tsv', None)
    """
    fitting = (name for name in SCHEMAS if fnmatchcase(table, name) and table.count("/") == name.count("/"))
    return table if table in SCHEMAS else next(fitting, None)
