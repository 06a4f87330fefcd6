"""The stages of the pipeline, loaded for one choice of settings."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from teochew_frontend.errors import FileError
from teochew_frontend.language import Language, load_language
from teochew_frontend.options import Settings
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.read import Decoder
from teochew_frontend.pipeline.read.model import ModelRow, bundled_model
from teochew_frontend.pipeline.read.vocabulary import Vocabulary
from teochew_frontend.pipeline.render.renderer import Renderer, Voice

if TYPE_CHECKING:
    from teochew_frontend.pipeline.read.user_lexicon import UserLexicon
    from teochew_frontend.pipeline.render.analysis import Describer
    from teochew_frontend.pipeline.text.romanized import RomanizedWords
    from teochew_frontend.pipeline.translate import Translator

MOST_RESTORED = 8


class Stages:
    """A user's files are read at once, so that a faulty one fails early and a later edit changes nothing."""

    def __init__(self, settings: Settings, parent: Stages | None = None) -> None:
        """What the `parent` has loaded from the same settings is shared."""
        self.settings = settings
        self._parent = parent
        self.language = language = load_language(settings.language)
        has_numerals = os.path.isfile(language.path("source/normalization/numerals.tsv"))
        self.normalizer = language.part(Normalizer) if has_numerals else None
        """Without one, digits and signs are text with no reading."""
        accent = language.part(Phonology).accent(settings.accent, settings.encoding)
        self.renderer = Renderer(settings, language, Voice(language, accent))
        same = self._parent_with("lexicons")
        self.user_lexicon: UserLexicon | None = same.user_lexicon if same else self._read_user_lexicon()
        same = self._parent_with("model")
        self.model_rows: list[ModelRow] = same.model_rows if same else self._read_model()
        same = self._parent_with("model", "register", "source", "orthography")
        self.decoder: Decoder = same.decoder if same else self._make_decoder()
        if settings.mappings:
            _ = self.translator
        loaded = parent._digests if parent else {}
        self._digests: dict[str, str] = {path: loaded.get(path) or _digest([path]) for path in settings.files}

    @cached_property
    def translator(self) -> Translator:
        if same := self._parent_with("mappings", "orthography"):
            return same.translator
        from teochew_frontend.pipeline.translate import Translator

        return Translator(self.language, self.settings.mappings, self.settings.orthography, self.settings.encoding)

    @cached_property
    def romanized_words(self) -> RomanizedWords | None:
        if not self.language.facts.get("romanized"):
            return None
        from teochew_frontend.pipeline.text.romanized import RomanizedWords

        return self.language.part(RomanizedWords)

    @cached_property
    def describer(self) -> Describer:
        from teochew_frontend.pipeline.render.analysis import Describer

        return Describer(self.decoder, self.renderer)

    @cached_property
    def fingerprint(self) -> str:
        import hashlib

        given = [repr(rows) for rows in self.settings.lexicons if not isinstance(rows, str)]
        parts = self.language.part(_installation_digest), *self._digests.values(), *given
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]

    def _parent_with(self, *names: str) -> Stages | None:
        """The parent, if it has the same values for these settings and for those that every file depends on."""
        parent, names = self._parent, (*names, "language", "encoding")
        return (
            parent if parent and all(getattr(parent.settings, n) == getattr(self.settings, n) for n in names) else None
        )

    def _read_user_lexicon(self) -> UserLexicon | None:
        if not self.settings.lexicons:
            return None
        from teochew_frontend.pipeline.read.user_lexicon import UserLexicon

        return UserLexicon(self.settings.lexicons, self.language, self.settings.encoding)

    def _read_model(self) -> list[ModelRow]:
        if not self.settings.model:
            return []
        from teochew_frontend.pipeline.read.user_rows import read_model

        return read_model(self.settings.model, self.language, self.settings.encoding)

    def _make_decoder(self) -> Decoder:
        options = self.settings.register, self.settings.source, self.settings.orthography
        bundled = self.language.part(_bundled_decoder, options)
        return Decoder(bundled.vocabulary.plus(self.model_rows)) if self.model_rows else bundled


def file_versions(paths: Iterable[str]) -> Hashable:
    """A value that changes when any of the files does."""
    # A relative path names another file once the working folder has changed.
    statuses = map(os.stat, filter(os.path.exists, paths))
    return os.getcwd(), tuple((status.st_ino, status.st_mtime_ns, status.st_size) for status in statuses)


def restored_stages(settings: Settings, fingerprint: str) -> Stages:
    """The stages of an unpickled `Frontend`. A worker loads them once, however many tasks bring the same one."""
    return _restored_stages(settings, fingerprint, file_versions(settings.files))


@lru_cache(MOST_RESTORED)
def _restored_stages(settings: Settings, fingerprint: str, _versions: Hashable) -> Stages:
    stages = Stages(settings)
    if stages.fingerprint != fingerprint:
        raise FileError("the package, its data or a user's file differs from when this Frontend was pickled")
    return stages


def _bundled_decoder(language: Language, options: tuple[str, ...]) -> Decoder:
    return Decoder(Vocabulary(language, language.part(bundled_model), options))


def _installation_digest(language: Language) -> str:
    package = os.path.dirname(os.path.abspath(__file__))
    tables = _files(language.common_folder, (".tsv",)) + _files(language.folder, (".tsv", ".json"))
    return _digest(_files(package, (".py",)) + tables)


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
