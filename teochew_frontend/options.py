"""The options of a `Frontend`, which have the same names on the command line."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypedDict

from teochew_frontend.errors import OptionError, check_option
from teochew_frontend.phonology import accent_names, load_phonology

SOURCES = ("teochew", "mandarin")
ERROR_POLICIES = ("keep", "raise", "ignore")
SANDHI_MODES = (False, True, "both")

FilePath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """What a caller may pass. `Settings` has the defaults."""

    language: FilePath
    accent: FilePath
    style: str
    sandhi: bool | Literal["both"]
    superscript: bool
    source: str
    errors: str
    lexicons: FilePath | Iterable[FilePath]
    mappings: FilePath | Iterable[FilePath]
    orthography: str
    spoken_digits: bool
    encoding: str | None


FrozenOptions = tuple[tuple[str, Any], ...]


class Settings(NamedTuple):
    """Checked options, with absolute paths."""

    language: str = "teochew"
    accent: str = "chaozhou"
    style: str = "pengim"
    sandhi: bool | Literal["both"] = False
    superscript: bool = False
    source: str = "teochew"
    errors: str = "keep"
    lexicons: tuple[str, ...] = ()
    mappings: tuple[str, ...] = ()
    orthography: str = "standard"
    spoken_digits: bool = False
    encoding: str | None = None

    def updated(self, options: Options) -> Settings:
        """These settings with some options changed. A wrong one raises an `OptionError` that lists the right ones."""
        changes: dict[str, Any] = dict(options)
        for name, value in changes.items():
            check_option("option", name, self._fields)
            if name in _CHOICES:
                check_option(name, value, _CHOICES[name])
            elif name == "accent":
                changes[name] = _accent(value)
            elif name in _PATH_LISTS:
                changes[name] = _paths(value)
        return self._replace(**changes)

    @property
    def files(self) -> tuple[str, ...]:
        """The user's files that results depend on."""
        accent_file = (self.accent,) if os.path.isabs(self.accent) else ()
        return accent_file + self.lexicons + self.mappings


_PATH_LISTS = ("lexicons", "mappings")
_HASHABLE = frozenset(Settings._fields).difference(_PATH_LISTS)
_CHOICES: dict[str, tuple[object, ...]] = {
    "style": load_phonology().styles,
    "sandhi": SANDHI_MODES,
    "superscript": (False, True),
    "source": SOURCES,
    "errors": ERROR_POLICIES,
    "spoken_digits": (False, True),
}


def frozen(options: Options) -> FrozenOptions:
    """The options as a key for a cache."""
    if _HASHABLE.issuperset(options):
        return tuple(options.items())
    for name in options:
        check_option("option", name, Settings._fields)
    return tuple((name, _paths(value) if name in _PATH_LISTS else value) for name, value in options.items())


def _paths(value: Any) -> tuple[str, ...]:
    return tuple(map(os.path.abspath, [value] if isinstance(value, str | os.PathLike) else value or ()))


def _accent(value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise OptionError(f"the accent must be a name or the path of a file, not {value!r}")
    name = os.fspath(value)
    # A bare name means the bundled accent, even if a file of that name happens to be here.
    return os.path.abspath(name) if os.path.isfile(name) and name.lower() not in accent_names() else name
