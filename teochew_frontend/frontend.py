"""`Frontend`: the pipeline, put together for one choice of options."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from teochew_frontend.errors import OptionError, UnknownTextError
from teochew_frontend.language import Language
from teochew_frontend.memo import Memo
from teochew_frontend.options import (
    MANDARIN,
    STANDARD_ORTHOGRAPHY,
    FrozenOptions,
    Options,
    Settings,
    check_script,
    frozen,
)
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.results import Correction, Reading, Sentence, Unknown, Utterance
from teochew_frontend.stages import Stages, restored_stages

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from teochew_frontend.preparing import Preparer
    from teochew_frontend.writing.standardizer import Standardizer
    from teochew_frontend.writing.transcriber import Transcriber

MOST_VARIANTS = 64
MOST_SYLLABLES = 60


class Frontend:
    """Reads text with one set of options. Its methods also take options for one call alone.

    It is safe to share between threads, and pickles as its settings and a hash of its data.

    >>> Frontend(accent="shantou").g2p("潮州")
    'dio5 ziu1'
    """

    _pickled_fingerprint = ""

    def __init__(self, **options: Unpack[Options]) -> None:
        self.settings = Settings().updated(options)
        self.stages = Stages(self.settings)

    @cached_property
    def stages(self) -> Stages:
        """What it has loaded. An unpickled `Frontend` loads on first use, as Dask hangs on an error outside a task."""
        return restored_stages(self.settings, self._pickled_fingerprint)

    @property
    def language(self) -> Language:
        """The tables that it reads with."""
        return self.stages.language

    @property
    def fingerprint(self) -> str:
        """A hash of the package, its data and the user's files: it changes whenever a reading might."""
        return self.stages.fingerprint

    def with_options(self, **options: Unpack[Options]) -> Frontend:
        """A `Frontend` that differs in these options. It is cached, and shares what this one has loaded."""
        return self._variants[frozen(options)] if options else self

    def g2p(self, text: str, **options: Unpack[Options]) -> str:
        """The reading of a text: syllables and pause tokens, separated by spaces."""
        if options:
            return self.with_options(**options).g2p(text)
        return self.stages.renderer.render(self.decode(text)[1])

    def read(self, text: str, corrections: Iterable[Correction] = ()) -> tuple[str, list[Unknown]]:
        """What `g2p` gives, and the text that has no reading."""
        passage, decoding = self.decode(text, corrections)
        return self.stages.renderer.render(decoding), _unknown_spans(text, passage, decoding)

    def analyze(self, text: str, corrections: Iterable[Correction] = (), **options: Unpack[Options]) -> Utterance:
        """The words and syllables of a text, with offsets, candidates, confidence and reasons."""
        if options:
            return self.with_options(**options).analyze(text, corrections)
        passage, decoding = self.decode(text, corrections)
        analysis = self.stages.describer.analysis(passage, decoding)
        return Utterance(text, passage.text, _unknown_spans(text, passage, decoding), analysis)

    def prepare(
        self, text: str | Iterable[str], *, max_syllables: int = MOST_SYLLABLES, **options: Unpack[Options]
    ) -> Iterator[Sentence]:
        """Any text, or its chunks as they arrive, as sentences for a voice. No string makes it raise."""
        if not isinstance(max_syllables, int) or max_syllables < 1:
            raise OptionError(f"max_syllables must be a whole number above 0, not {max_syllables!r}")
        return self.with_options(**options)._preparer.sentences(text, max_syllables)

    def normalize(self, text: str, **options: Unpack[Options]) -> str:
        """The text with numbers and signs spelled out, and markup applied."""
        return self.with_options(**options)._normalized(Passage(text)).text

    def to_teochew(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in Teochew words."""
        return self._in_language("teochew", options).from_mandarin(text)

    def to_hokkien(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in Hokkien words."""
        return self._in_language("hokkien", options).from_mandarin(text)

    def from_mandarin(self, text: str, **options: Unpack[Options]) -> str:
        """Mandarin text in the words of this `Frontend`'s language."""
        return self.with_options(**options).stages.translator.from_mandarin(Passage(text)).text

    def to_mandarin(self, text: str, **options: Unpack[Options]) -> str:
        """Text of this `Frontend`'s language in Mandarin words."""
        return self.with_options(**options).stages.translator.to_mandarin(Passage(text)).text

    def standardize(self, text: str, *, script: str | None = None, **options: Unpack[Options]) -> str:
        """The text in one orthography, and in its own script or the given one. No word or reading changes."""
        check_script(script)
        return self.with_options(**options).standardizer.standardize(Passage(text).text, script)

    def to_characters(
        self,
        text: str,
        *,
        scheme: str | None = None,
        tones: str | None = None,
        script: str | None = None,
        **options: Unpack[Options],
    ) -> str:
        """Romanized text in characters. Unless `scheme` and `tones` say otherwise, it is as `g2p` would write it."""
        return self.with_options(**options).write(text, scheme=scheme, tones=tones, script=script)[0]

    def write(
        self, text: str, *, scheme: str | None = None, tones: str | None = None, script: str | None = None
    ) -> tuple[str, list[Unknown]]:
        """What `to_characters` gives, and the runs of letters that have no character."""
        check_script(script)
        written, unknown = self._transcribers[scheme, tones].write(Passage(text).text, script)
        if unknown and self.settings.errors == "raise":
            raise UnknownTextError(f"no character for {unknown[0].text!r} at offset {unknown[0].start}")
        if self.settings.orthography != STANDARD_ORTHOGRAPHY:
            written = self.standardize(written, script=script, markup=False)
        return written, unknown

    def lookup(self, word: str) -> list[Reading]:
        """Every reading of a word and of its characters, in the lexicon's accent, with register and examples.

        For syllables in any romanization, it gives the characters or words that have that sound, commonest first.
        """
        from teochew_frontend.language.script import is_han
        from teochew_frontend.pipeline.render.lookup import readings_of, readings_with_sound

        vocabulary, user = self.stages.decoder.vocabulary, self.stages.user_lexicon
        if (readings := readings_of(word, vocabulary, user)) or any(map(is_han, word)):
            return readings
        schemes = None, *self.stages.renderer.voice.phonology.schemes
        found = (self._transcribers[scheme, None].homophones(word) for scheme in schemes)
        return readings_with_sound(next(filter(None, found), []), vocabulary, user)

    def decode(self, text: str, corrections: Iterable[Correction] = ()) -> tuple[Passage, Decoding]:
        """The text as the stages rewrite it, and its tokens and readings. Every way of reading starts here."""
        stages = self.stages
        if corrections:
            from teochew_frontend.pipeline.corrections import corrected

            voice, vocabulary = stages.renderer.voice, stages.decoder.vocabulary
            passage, given = corrected(text, corrections, self._rewritten, voice, vocabulary)
        else:
            passage, given = self._rewritten(Passage(text)), None
        decoding = stages.decoder.decode(passage, stages.user_lexicon, given)
        if decoding.unknown and self.settings.errors == "raise":
            first = _unknown_spans(text, passage, decoding)[0]
            raise UnknownTextError(f"no reading for {first.text!r} at offset {first.start}")
        return passage, decoding

    def _in_language(self, name: str, options: Options) -> Frontend:
        if "language" not in options and self.language.name != name:
            options = {**options, "language": name}
        frontend = self.with_options(**options)
        if frontend.language.name != name:
            raise OptionError(f"to_{name} writes {name}, not {frontend.language.name}: use Frontend.from_mandarin")
        return frontend

    def _normalized(self, passage: Passage) -> Passage:
        passage = read_markup(passage, self.stages.language, self.settings.markup is not False)
        if user := self.stages.user_lexicon:
            passage = user.pin_foreign_words(passage)
        if romanized := self.stages.romanized_words:
            passage = romanized.pin(passage)
        normalizer = self.stages.normalizer
        return normalizer.normalize(passage, self.settings.spoken_digits) if normalizer else passage

    def _rewritten(self, passage: Passage) -> Passage:
        passage = self._normalized(passage)
        return self.stages.translator.from_mandarin(passage) if self.settings.source == MANDARIN else passage

    @cached_property
    def _preparer(self) -> Preparer:
        from teochew_frontend.preparing import Preparer

        plain = self.with_options(markup=False, errors="ignore")
        return Preparer(plain.stages, plain._rewritten, self._rewritten if self.settings.markup else None)

    @cached_property
    def standardizer(self) -> Standardizer:
        """What `standardize` works with. It reads a text as written, and passes over what it cannot read."""
        from teochew_frontend.writing.standardizer import Standardizer

        lenient = self.with_options(source=None, errors="keep")
        return Standardizer(lenient.stages, lenient.decode)

    @cached_property
    def _transcribers(self) -> Memo[tuple[str | None, str | None], Transcriber]:
        from teochew_frontend.writing.transcriber import Transcriber

        return Memo(lambda key: Transcriber(self.stages, *key))

    @cached_property
    def _variants(self) -> Memo[FrozenOptions, Frontend]:
        return Memo(self._variant, MOST_VARIANTS)

    def _variant(self, options: FrozenOptions) -> Frontend:
        variant = Frontend.__new__(Frontend)
        variant.settings = self.settings.updated(cast(Options, dict(options)))
        variant.stages = Stages(variant.settings, self.stages)
        return variant

    def __getstate__(self) -> tuple[dict[str, Any], str]:
        return self.settings._asdict(), self._pickled_fingerprint or self.fingerprint

    def __setstate__(self, state: tuple[dict[str, Any], str]) -> None:
        settings, self._pickled_fingerprint = state
        self.settings = Settings(**settings)

    def __repr__(self) -> str:
        defaults = self.settings.defaults
        changed = (
            pair for pair, default in zip(self.settings._asdict().items(), defaults, strict=True) if pair[1] != default
        )
        return f"Frontend({', '.join(f'{name}={value!r}' for name, value in changed)})"


def _unknown_spans(text: str, passage: Passage, decoding: Decoding) -> list[Unknown]:
    if not decoding.unknown:
        return []
    starts, ends = passage.origins()
    edges = decoding.edges()
    spans = ((starts[edges[index]], ends[edges[index + 1] - 1]) for index in decoding.unknown)
    return [Unknown(text[start:end], start, end) for start, end in spans]
