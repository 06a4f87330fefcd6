"""Finding an accent's table, bundled or the user's, and reading it."""

import os
from functools import cache
from itertools import islice

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.phonology.accent import Accent
from teochew_frontend.phonology.accent_rules import Rule, build_accent
from teochew_frontend.phonology.schemes import plain_form

STORED_ACCENT = "chaozhou"
"""The accent of the lexicons, and the base of every accent that names no other."""

COLUMNS = ("kind", "from", "to", "only")
REMARK_COLUMNS = ("note", "source")
MOST_RULES = 100_000


def accent_names() -> tuple[str, ...]:
    """The names of the bundled accents, sorted."""
    return tuple(sorted(set(_names().values())))


def load_accent(name_or_path: str | os.PathLike[str], encoding: str | None = None) -> Accent:
    """A bundled accent, by any of its names, or the accent in a user's file.

    >>> load_accent("汕頭").name, load_accent("KY").name
    ('shantou', 'jieyang')
    """
    given = os.fspath(name_or_path)
    if _bundled_name(given) is None and os.path.isfile(given):
        return _read_users(given, encoding)
    return _by_name(given, ", or give the path of an accent file")


def _bundled_name(name: str) -> str | None:
    return _names().get(plain_form(name).strip())


def _by_name(name: str, other_choice: str = "") -> Accent:
    known = _bundled_name(name)
    if known is None:
        raise OptionError(f"unknown accent {name!r}: choose from {', '.join(accent_names())}{other_choice}")
    return _read_bundled(known)


@cache
def _names() -> dict[str, str]:
    return bundled.mapping("accents/names.tsv", "name", "accent")


@cache
def _read_bundled(name: str) -> Accent:
    table = f"accents/{name}.tsv"
    rules = [Rule(f"{table}:{line}", *row) for line, row in enumerate(bundled.rows(table, *COLUMNS), 2)]
    return build_accent(name, None, rules) if name == STORED_ACCENT else _on_its_base(name, rules)


def _read_users(path: str, encoding: str | None) -> Accent:
    from teochew_frontend.files import read_table

    rows = list(islice(read_table(path, COLUMNS[:-1], COLUMNS[-1:], encoding), MOST_RULES + 1))
    if not 0 < len(rows) <= MOST_RULES:
        raise FileError(f"{path}: an accent file needs at least one row, and at most {MOST_RULES:,}")
    # Characters under another heading would be overlooked, and their rules would hold for every character.
    unknown = [column for column in rows[0][1] if column not in (*COLUMNS, *REMARK_COLUMNS, "")]
    if unknown and not any(row["only"] for _, row in rows):
        raise FileError(f"{path}: unknown column {unknown[0]!r}: name it 'only' if it limits rules, or else 'note'")
    # `Accent.convert` is given simplified characters, whichever the user wrote.
    simplified = {ord(variant): standard for variant, standard in bundled.rows("variants.tsv", "variant", "standard")}
    rules = [
        Rule(f"{path}:{line}", plain_form(row["kind"]), row["from"], row["to"], row["only"].translate(simplified))
        for line, row in rows
    ]
    return _on_its_base(os.path.splitext(os.path.basename(path))[0], rules)


def _on_its_base(name: str, rules: list[Rule]) -> Accent:
    bases = [rule for rule in rules if rule.kind == "base"]
    if len(bases) > 1:
        raise bases[1].error(f"an accent has one base, and {bases[0].place} names it already")
    try:
        base = _by_name((bases[0].new or bases[0].old) if bases else STORED_ACCENT)
    except OptionError as fault:
        raise bases[0].error(fault) from None
    return build_accent(name, base, [rule for rule in rules if rule.kind != "base"])
