"""What a `Frontend` loads for its settings: the accent, and the user's lexicons and mappings."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from teochew_frontend import bundled
from teochew_frontend.language import load_language
from teochew_frontend.options import Settings
from teochew_frontend.phonology import load_accent

if TYPE_CHECKING:
    from teochew_frontend.lexicon.user import UserLexicon
    from teochew_frontend.pipeline.translate import Translator


class Resources:
    """A user's files are read at once, so that a faulty one fails early and a later edit changes nothing."""

    def __init__(self, settings: Settings, parent: Resources | None = None) -> None:
        self.settings = settings
        self._parent = parent
        self.accent = load_accent(settings.accent, settings.encoding)
        self.user_lexicon: UserLexicon | None = None
        if parent and self._same_as_parent("lexicons", "encoding"):
            self.user_lexicon = parent.user_lexicon
        elif settings.lexicons:
            from teochew_frontend.lexicon import user

            self.user_lexicon = user.UserLexicon(settings.lexicons, settings.encoding)
        if settings.mappings or settings.orthography != Settings().orthography:
            _ = self.translator
        loaded = parent._digests if parent else {}
        self._digests: dict[str, str] = {path: loaded.get(path) or _digest([path]) for path in settings.files}

    @cached_property
    def translator(self) -> Translator:
        if self._parent and self._same_as_parent("language", "mappings", "orthography", "encoding"):
            return self._parent.translator
        from teochew_frontend.pipeline.translate import Translator

        settings = self.settings
        return Translator(load_language(settings.language), settings.mappings, settings.orthography, settings.encoding)

    @cached_property
    def fingerprint(self) -> str:
        import hashlib

        return hashlib.sha256("".join([_installation_digest(), *self._digests.values()]).encode()).hexdigest()[:16]

    def _same_as_parent(self, *names: str) -> bool:
        parent = self._parent
        return parent is not None and all(getattr(parent.settings, n) == getattr(self.settings, n) for n in names)


@cache
def _installation_digest() -> str:
    package = os.path.dirname(os.path.abspath(__file__))
    return _digest(_files(package, (".py",)) + _files(bundled.folder(), (".tsv", ".json")))


def _files(folder: str, suffixes: tuple[str, ...]) -> list[str]:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in paths if path.endswith(suffixes))


def _digest(paths: Iterable[str]) -> str:
    import hashlib

    digest = hashlib.sha256()
    for path in paths:
        with open(path, "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()
