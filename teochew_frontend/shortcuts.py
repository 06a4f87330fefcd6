"""One-call functions. Each takes the options of `Frontend`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, cast

from teochew_frontend.frontend import MOST_SYLLABLES, MOST_VARIANTS, Frontend
from teochew_frontend.memo import Memo
from teochew_frontend.options import FrozenOptions, Options, frozen
from teochew_frontend.results import Sentence, Utterance
from teochew_frontend.stages import file_versions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def g2p(text: str, **options: Unpack[Options]) -> str:
    """The reading of a text: syllables and pause tokens, separated by spaces.

    >>> g2p("伊人，底块？")
    'i1 nang5 , di7 go3 ?'
    >>> g2p("伊人底块", style="ipa")
    'i˧˧ naŋ˥˥ ti˩˩ ko˨˩˧'
    """
    return _frontend(options).g2p(text)


def analyze(text: str, **options: Unpack[Options]) -> Utterance:
    """The words and syllables of a text, with offsets, candidates, confidence and reasons.

    >>> [(syllable.pengim, syllable.start, syllable.end) for syllable in analyze("买100个").syllables]
    [('bhoi2', 0, 1), ('zêg8', 1, 4), ('bêh4', 1, 4), ('gai5', 4, 5)]
    """
    return _frontend(options).analyze(text)


def prepare(
    text: str | Iterable[str], *, max_syllables: int = MOST_SYLLABLES, **options: Unpack[Options]
) -> Iterator[Sentence]:
    """Any text, or its chunks as they arrive, as sentences for a voice. No string makes it raise.

    >>> [sentence.reading for sentence in prepare("**食茶**😂！好")]
    ['ziah8 dê5 !', 'ho2']
    """
    return _frontend(options).prepare(text, max_syllables=max_syllables)


def normalize(text: str, **options: Unpack[Options]) -> str:
    """The text with numbers and signs spelled out, and markup applied.

    >>> normalize("第2日买2个")
    '第二日买两个'
    """
    return _frontend(options).normalize(text)


def to_teochew(text: str, **options: Unpack[Options]) -> str:
    """Mandarin text in Teochew words.

    >>> to_teochew("他们在哪里")
    '伊人在底块'
    """
    return _frontend_for("teochew", options).from_mandarin(text)


def to_hokkien(text: str, **options: Unpack[Options]) -> str:
    """Mandarin text in Hokkien words."""
    return _frontend_for("hokkien", {"language": "hokkien", **options}).from_mandarin(text)


def to_mandarin(text: str, **options: Unpack[Options]) -> str:
    """Teochew text in Mandarin words.

    >>> to_mandarin("伊人在底块")
    '他们在哪里'
    """
    return _frontend(options).to_mandarin(text)


def standardize(text: str, *, script: str | None = None, **options: Unpack[Options]) -> str:
    """The text in one orthography, and in its own script or the given one. No word or reading changes.

    >>> standardize("你介书在地块")
    '汝个书在底块'
    """
    return _frontend(options).standardize(text, script=script)


def to_characters(
    text: str,
    *,
    scheme: str | None = None,
    tones: str | None = None,
    script: str | None = None,
    **options: Unpack[Options],
) -> str:
    """Romanized text in characters. `tones` is `citation`, `spoken` or `none`.

    >>> to_characters("i1 nang5 di7 go3")
    '伊人底块'
    """
    return _frontend(options).to_characters(text, scheme=scheme, tones=tones, script=script)


def _frontend_for(language: str, options: Options) -> Frontend:
    return _frontend(options)._in_language(language, options)


def _frontend(options: Options) -> Frontend:
    """A cached `Frontend`, made anew when a file that it read has been edited."""
    if not options:
        return _default_frontend()
    key = frozen(options)
    frontend, files, versions = _frontends[key]
    if files and file_versions(files) != versions:
        frontend, _, _ = _frontends[key] = _make(key)
    return frontend


def _make(options: FrozenOptions) -> tuple[Frontend, tuple[str, ...], object]:
    frontend = Frontend(**cast(Options, dict(options)))
    return frontend, frontend.settings.files, file_versions(frontend.settings.files)


_default_frontend = cache(Frontend)
_frontends = Memo(_make, MOST_VARIANTS)
