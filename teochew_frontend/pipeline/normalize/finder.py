"""The one pattern that every text is searched with."""

import re
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.pipeline.normalize.words import NUMERAL_KEYS, words

# The insides of character classes.
_OPENING = (
    r"\dA-Za-z$(+\-/<=>~¢-¥°-³µ¹º¼-¾À-ɏμΩ฿‐-―′″⁰-₉₠-₿℃℉№\u2126⅐-↉−√∼≈≠≤-≧①-⒛⓪-⓿❶-➓⩽⩾〜㈠-㈩㉑-㉟㊀-㊉㊱-㊿㎀-㏟"
    "﹢-﹦﹩＄（＋－／＜-＞Ａ-Ｚａ-ｚ～￠￡￥￦"
)
_INNER = " -~\u00a0\u2009\u202f\u3000\u0300-\u036f·’‰‱⁄∶✕✖﹕﹪％＊）．：＠＾＿"


@cache
def run_pattern() -> re.Pattern[str]:
    """A run of digits, letters and signs or, when the one group matches, of numerals in characters.

    A lone numeral counts only after a cue, as in 第一. The pattern opens with a single class of characters, which
    lets `re` skip plain text several times faster.
    """
    numerals = "".join(words()[key].simplified + words()[key].traditional for key in NUMERAL_KEYS)
    point = words()["point"].simplified + words()["point"].traditional
    cues = bundled.rows("normalization/cues.tsv", "word", "role", starting_with=["before"])
    cue_ends = "".join({word[-1] for word, role in cues if role in ("ordinal", "month")})
    in_characters = f"(?<=[{numerals}])((?:[{point}]?[{numerals}])+|(?<=[{cue_ends}].))"
    in_digits = (
        rf"(?<![{numerals}])(?:(?<![(（])|(?=[0+０＋]))(?:[{_OPENING}{_INNER}]+|(?<=[０-９])，(?=[０-９]{{3}}(?!\d)))*"
    )
    return re.compile(f"[{_OPENING}{numerals}](?:{in_characters}|{in_digits})")
