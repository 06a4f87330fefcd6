"""The options of a `Frontend`, which have the same names on the command line."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypedDict

from teochew_frontend.errors import OptionError, check_option
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, language_names, load_language
from teochew_frontend.phonology import STORED, Phonology

MANDARIN = "mandarin"
ERROR_POLICIES = ("keep", "raise", "ignore")
STANDARD_ORTHOGRAPHY = "standard"
REGISTERS = ("colloquial", "literary")
SCRIPTS = ("simplified", "traditional")
CITATION, SPOKEN, TONELESS = TONES = ("citation", "spoken", "none")
"""The tones that romanized text may be in."""
SANDHI_MODES = (False, True, "both")

FilePath = str | os.PathLike[str]
Words = Mapping[str, str | tuple[str, ...]]
"""A lexicon as a value: by word, its reading, or its reading, part of speech and scope."""
LexiconSource = str | tuple[tuple[str, ...], ...]
"""The path of a lexicon, or its rows."""


class Options(TypedDict, total=False):
    """What a caller may pass. `Settings` has the defaults."""

    language: FilePath | Language
    accent: FilePath | None
    style: str
    sandhi: bool | Literal["both"]
    superscript: bool
    hyphens: bool
    source: str | None
    register: str
    markup: bool | None
    errors: str
    lexicons: FilePath | Words | Iterable[FilePath | Words]
    mappings: FilePath | Iterable[FilePath]
    model: FilePath | None
    orthography: str
    spoken_digits: bool
    encoding: str | None


FrozenOptions = tuple[tuple[str, Any], ...]


class Settings(NamedTuple):
    """Checked options, with absolute paths. `updated` gives the accent and the source the language's defaults."""

    language: str | Language = DEFAULT_LANGUAGE
    accent: str = ""
    style: str = STORED
    sandhi: bool | Literal["both"] = False
    superscript: bool = False
    hyphens: bool = False
    source: str = ""
    register: str = REGISTERS[0]
    markup: bool | None = None
    """None leaves it on, except in `prepare`."""
    errors: str = ERROR_POLICIES[0]
    lexicons: tuple[LexiconSource, ...] = ()
    mappings: tuple[str, ...] = ()
    model: str | None = None
    orthography: str = STANDARD_ORTHOGRAPHY
    spoken_digits: bool = False
    encoding: str | None = None

    def updated(self, options: Options) -> Settings:
        """These settings with some options changed. A wrong one raises an `OptionError` that lists the right ones."""
        changes = dict(frozen(options))
        for name in changes.keys() & _CHOICES.keys():
            check_option(name, changes[name], _CHOICES[name])
        given = changes.get("language", self.language)
        language = given if isinstance(given, Language) else load_language(_name_or_path("language", given))
        is_bundled = language.name in language_names() and load_language(language.name) is language
        changes["language"] = language.name if is_bundled else language if language is given else language.folder
        if changes["language"] != self.language:
            changes = {"accent": "", "source": "", "orthography": STANDARD_ORTHOGRAPHY} | changes
        settings = self._replace(**changes)
        phonology = language.part(Phonology)
        phonology.style_name(settings.style)
        accent = _name_or_path("accent", settings.accent or phonology.stored_accent)
        # A bare name means the bundled accent, even if a file of that name happens to be here.
        if os.path.isfile(accent) and not phonology.accents.bundled_name(accent):
            accent = os.path.abspath(accent)
        check_option("source", settings.source or language.name, (language.name, MANDARIN))
        if settings.orthography != STANDARD_ORTHOGRAPHY:
            from teochew_frontend.language.orthography import Orthographies

            check_option("orthography", settings.orthography, language.part(Orthographies).names)
        model = os.path.abspath(_name_or_path("model", settings.model)) if settings.model else None
        return settings._replace(accent=accent, source=settings.source or language.name, model=model)

    @property
    def defaults(self) -> Settings:
        """What each setting would be if it had not been given. The accent and the source are those of this language."""
        return Settings().updated({"language": self.language})._replace(language=DEFAULT_LANGUAGE)

    @property
    def files(self) -> tuple[str, ...]:
        """The user's files that results depend on."""
        named = self.accent, *self.lexicons, *self.mappings, self.model
        return tuple(path for path in named if isinstance(path, str) and os.path.isabs(path))


_LISTS = ("lexicons", "mappings")
_SINGLE = frozenset(Settings._fields).difference(_LISTS)
_PLAIN = (str, bool, int, type(None), os.PathLike, Language)
_CHOICES: dict[str, tuple[object, ...]] = {
    "sandhi": SANDHI_MODES,
    "superscript": (False, True),
    "hyphens": (False, True),
    "register": REGISTERS,
    "markup": (False, True, None),
    "errors": ERROR_POLICIES,
    "spoken_digits": (False, True),
}


def check_script(script: str | None, standardized: bool = True) -> None:
    """Refuse an unknown script, and one for text that is not to be standardized."""
    if script is not None:
        check_option("script", script, SCRIPTS)
        if not standardized:
            raise OptionError("a script is for the standardized text: ask for that too, with --standardized")


def frozen(options: Options) -> FrozenOptions:
    """The options as a key for a cache."""
    given: Mapping[str, Any] = options
    for name, value in given.items():
        if not (name in _SINGLE and isinstance(value, _PLAIN)):
            given = {**given, name: _frozen_list(name, value)}
    return tuple(given.items())


def _frozen_list(name: str, value: Any) -> tuple[LexiconSource, ...]:
    check_option("option", name, Settings._fields)
    if name not in _LISTS:
        raise OptionError(f"the option {name} takes one value, not {value!r}")
    sources = [value] if isinstance(value, Mapping | str) or not isinstance(value, Iterable) else value
    return tuple(
        _rows(source)
        if name == "lexicons" and isinstance(source, Mapping | tuple)
        else os.path.abspath(_name_or_path(name, source))
        for source in (sources if value is not None else ())
    )


def _rows(words: Words | tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    if isinstance(words, tuple):
        return words
    rows = tuple((word, *(cells if isinstance(cells, tuple) else [cells])) for word, cells in words.items())
    for row in rows:
        if len(row) < 2 or not all(isinstance(cell, str) for cell in row):
            raise OptionError(f"a lexicon's words and readings must be strings, unlike {row!r}")
    return rows


def _name_or_path(option: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise OptionError(f"the option {option} takes a name or a path, not {value!r}")
    return str(os.fspath(value))
