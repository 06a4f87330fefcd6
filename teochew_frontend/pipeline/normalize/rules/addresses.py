"""Mail, web and IP addresses."""

import re

from teochew_frontend.pipeline.normalize.numbers import digits
from teochew_frontend.pipeline.normalize.rule import Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.rules.latin import read_letters, spelled
from teochew_frontend.pipeline.normalize.words import Speech, Word, signs

_HOST = r"(?:[A-Za-z0-9-]{1,63}\.){1,5}"
_PATH = r"(?::\d{1,5})?(?:/(?:[A-Za-z0-9_./?=&#%+-]*[A-Za-z0-9/])?)?"
_BYTE = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_LONGEST_SPELLED_PART = 3


def _address(found: Found, context: Context) -> Spoken:
    """Digits and signs are read one by one. Words stay words, for a lexicon to read."""
    speech: Speech = []
    for part in re.compile(r"([A-Za-z]+)|(\d+)|.").finditer(found.string, *found.span()):
        written = context.written[part.start() : part.end()]
        if part[1]:
            unlisted = spelled(part[1], written) if len(written) <= _LONGEST_SPELLED_PART else [Word(written, written)]
            speech += read_letters(part[1], written) or unlisted
        else:
            speech += digits(part[2], context.spoken_digits) if part[2] else [signs("address")[part[0]]]
    return [speech]


@rule(rf"([A-Za-z0-9][A-Za-z0-9_.+-]{{0,63}}@{_HOST}[A-Za-z]{{2,12}})", marks="@", leaves="")
def mail_address(found: Found, context: Context) -> Spoken:
    """li88@163.com."""
    return _address(found, context)


@rule(
    rf"((?:(?i:https?://|ftp://|www\.)(?:{_HOST})?[A-Za-z0-9]{{1,63}}"
    rf"|{_HOST}(?i:com|net|org|edu|gov|cn|hk|tw|sg|io)(?![A-Za-z0-9])){_PATH})",
    marks=".",
    leaves="",
)
def web_address(found: Found, context: Context) -> Spoken:
    """www.gd.gov.cn/a1."""
    return _address(found, context)


@rule(rf"({_BYTE}(?:\.{_BYTE}){{3}}(?::\d{{1,5}})?)(?!\.?\d)", marks=".", leaves="")
def ip_address(found: Found, context: Context) -> Spoken:
    """192.168.0.1:8080."""
    return None if "version" in context.before else _address(found, context)
