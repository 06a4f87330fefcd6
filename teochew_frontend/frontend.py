"""`Frontend`: the pipeline, put together for one choice of options."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from teochew_frontend.errors import FileError, OptionError, UnknownTextError
from teochew_frontend.language import Language, load_language
from teochew_frontend.lexicon.words import Lexicon, lexicon_for, whole_lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.options import FrozenOptions, Options, Settings, frozen
from teochew_frontend.pipeline.normalize import Normalizer
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import Decoding, decode
from teochew_frontend.pipeline.render.analysis import Analysis, Describer
from teochew_frontend.pipeline.render.rendering import Renderer, Voice
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.resources import Resources
from teochew_frontend.results import Unknown, Utterance

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from teochew_frontend.lexicon.user import UserLexicon
    from teochew_frontend.lookup import Reading

MOST_VARIANTS = 64


class Frontend:
    """Reads text with one set of options. Its methods also take options for one call alone.

    It is safe to share between threads, and pickles as its settings and a hash of its data.

    >>> Frontend(accent="shantou").g2p("潮州")
    'dio5 ziu1'
    """

    _pickled_fingerprint = ""

    def __init__(self, **options: Unpack[Options]) -> None:
        self.settings = Settings().updated(options)
        self._resources = Resources(self.settings)

    @cached_property
    def _resources(self) -> Resources:
        """Only an unpickled `Frontend` gets here. It loads on first use: Dask hangs on an error outside a task."""
        resources = Resources(self.settings)
        if resources.fingerprint != self._pickled_fingerprint:
            raise FileError("the package, its data or a user's file differs from when this Frontend was pickled")
        return resources

    @cached_property
    def language(self) -> Language:
        """The tables that it reads with."""
        return load_language(self.settings.language)

    @cached_property
    def _normalizer(self) -> Normalizer:
        return self.language.part(Normalizer)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self.settings, Voice(self._resources.accent))

    @cached_property
    def _describers(self) -> Memo[Lexicon, Describer]:
        return Memo(partial(Describer, self.settings, self._renderer.voice), most_keys=1)

    @cached_property
    def _variants(self) -> Memo[FrozenOptions, Frontend]:
        return Memo(self._variant, MOST_VARIANTS)

    def with_options(self, **options: Unpack[Options]) -> Frontend:
        """A `Frontend` that differs in these options. It is cached, and shares what this one has loaded."""
        return self._variants[frozen(options)] if options else self

    def _variant(self, options: FrozenOptions) -> Frontend:
        variant = Frontend.__new__(Frontend)
        variant.settings = self.settings.updated(cast(Options, dict(options)))
        variant._resources = Resources(variant.settings, self._resources)
        return variant

    def g2p(self, text: str, **options: Unpack[Options]) -> str:
        """The reading of a text: syllables and pause tokens, separated by spaces."""
        if options:
            return self._variants[frozen(options)].g2p(text)
        _, lexicon, decoding = self._decode(text)
        return self._renderer.render(decoding, lexicon)

    def read(self, text: str) -> tuple[str, list[Unknown]]:
        """What `g2p` gives, and the text that has no reading."""
        passage, lexicon, decoding = self._decode(text)
        return self._renderer.render(decoding, lexicon), _unknown_spans(text, passage, decoding)

    def analyze(self, text: str, **options: Unpack[Options]) -> Utterance:
        """The words and syllables of a text, with offsets, candidates, confidence and reasons."""
        if options:
            return self.with_options(**options).analyze(text)
        passage, lexicon, decoding = self._decode(text)
        analysis = Analysis(passage, decoding, self._describers[lexicon], self._renderer)
        return Utterance(text, passage.text, _unknown_spans(text, passage, decoding), analysis)

    def normalize(self, text: str, **options: Unpack[Options]) -> str:
        """The text with numbers and signs spelled out, and markup applied."""
        frontend = self.with_options(**options)
        return frontend._normalized(text, frontend._resources.user_lexicon).text

    def to_teochew(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in Teochew words."""
        return self.with_options(**options)._in_language("teochew", options).from_mandarin(text)

    def to_hokkien(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in Hokkien words."""
        return self.with_options(**options)._in_language("hokkien", options).from_mandarin(text)

    def from_mandarin(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in the words of this `Frontend`'s language."""
        return self.with_options(**options)._resources.translator.from_mandarin(Passage(text)).text

    def _in_language(self, name: str, options: Options) -> Frontend:
        if self.language.name == name:
            return self
        if "language" in options:
            raise OptionError(f"to_{name} writes {name}, not {self.language.name}: use Frontend.from_mandarin")
        return self.with_options(language=name)

    def to_mandarin(self, text: str, **options: Unpack[Options]) -> str:
        """Text of this `Frontend`'s language in Mandarin words."""
        return self.with_options(**options)._resources.translator.to_mandarin(Passage(text)).text

    def lookup(self, word: str) -> list[Reading]:
        """Every reading of a word and of its characters, in the Chaozhou accent, with register and examples."""
        from teochew_frontend.lookup import readings_of

        return readings_of(word, whole_lexicon(), self._resources.user_lexicon)

    @property
    def fingerprint(self) -> str:
        """A hash of the package, its data and the user's files: it changes whenever a reading might."""
        return self._resources.fingerprint

    def _normalized(self, text: str, user: UserLexicon | None) -> Passage:
        passage = read_markup(Passage(text))
        return self._normalizer.normalize(
            user.pin_foreign_words(passage) if user else passage, self.settings.spoken_digits
        )

    def _decode(self, text: str) -> tuple[Passage, Lexicon, Decoding]:
        user = self._resources.user_lexicon
        passage = self._normalized(text, user)
        mandarin = self.settings.source == "mandarin"
        if mandarin:
            passage = self._resources.translator.from_mandarin(passage)
        lexicon = lexicon_for(passage.text)
        decoding = decode(passage, lexicon, user, mandarin)
        if decoding.unknown and self.settings.errors == "raise":
            first = _unknown_spans(text, passage, decoding)[0]
            raise UnknownTextError(f"no reading for {first.text!r} at offset {first.start}")
        return passage, lexicon, decoding

    def __getstate__(self) -> tuple[dict[str, Any], str]:
        return self.settings._asdict(), self._pickled_fingerprint or self.fingerprint

    def __setstate__(self, state: tuple[dict[str, Any], str]) -> None:
        settings, self._pickled_fingerprint = state
        self.settings = Settings(**settings)

    def __repr__(self) -> str:
        defaults = Settings()._asdict()
        changed = (f"{name}={value!r}" for name, value in self.settings._asdict().items() if value != defaults[name])
        return f"Frontend({', '.join(changed)})"


def _unknown_spans(text: str, passage: Passage, decoding: Decoding) -> list[Unknown]:
    if not decoding.unknown:
        return []
    starts, ends = passage.origins()
    edges = decoding.edges()
    spans = ((starts[edges[index]], ends[edges[index + 1] - 1]) for index in decoding.unknown)
    return [Unknown(text[start:end], start, end) for start, end in spans]
