"""Finding and reading accent files."""

import os
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.errors import check_option
from teochew_frontend.phonology.accent import Accent
from teochew_frontend.phonology.roles import Role


def accent_names() -> tuple[str, ...]:
    """The names of the bundled accents."""
    return tuple(sorted(set(_names().values())))


def load_accent(name_or_path: str | os.PathLike[str]) -> Accent:
    """A bundled accent."""
    name = _names().get(str(name_or_path).lower(), str(name_or_path))
    check_option("accent", name, accent_names())
    return _bundled(name)


@cache
def _names() -> dict[str, str]:
    return {name: accent for name, accent in bundled.rows("accents/names.tsv")}  # noqa: C416


@cache
def _bundled(name: str) -> Accent:
    rows = list(bundled.rows(f"accents/{name}.tsv", "kind", "from", "to"))
    finals, tones, pitches = {}, {}, {}
    if name != "chaozhou":
        base = _bundled(next((new for kind, _, new in rows if kind == "base"), "chaozhou"))
        finals, tones, pitches = dict(base.finals), dict(base.sandhi_tones), dict(base.pitches)
    for kind, old, new in rows:
        if kind == "final":
            finals[old] = new
        elif kind == "tone":
            tones[int(old)] = int(new)
        elif kind != "base":
            pitches[Role(kind), int(old)] = new
    return Accent(name, finals, tones, pitches)
