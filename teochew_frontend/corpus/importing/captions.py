"""What subtitles show but nobody says: a speaker's name, and a translation on a line of its own.

Neither can be told from speech, so a cue that may hold one is reported until an option settles it.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from teochew_frontend.corpus.importing.cues import TWO_SPEAKERS, Cue
from teochew_frontend.errors import check_option

LINES = {"all": slice(None), "first": slice(1), "last": slice(-1, None)}
NO_NAMES = "none"
FEWEST_TRANSLATED_CUES = 5
TRANSLATED_SHARE = 0.8
"""Long cues are wrapped, but only a translation gives nearly every cue a second line."""

# A quotation mark shows reported speech, as in 伊呾：“好”.
_LIKE_A_NAME = re.compile(r"([^\W\d]{1,4}|[A-Za-z]{1,20}) ?[:：](?! ?[“‘「『\"/])")
_OPENING = re.compile(r"([^:：]+?) ?[:：]")
_TRANSLATED = "nearly every cue has a second line, as translated ones do: pass --lines first, last or all"


class Captions:
    """Takes the spoken words out of a file's cues."""

    def __init__(self, names: str | Collection[str] | None = None, lines: str | None = None) -> None:
        """The arguments are the options of `tcfe corpus import`."""
        if lines is not None:
            check_option("lines", lines, LINES)
        listed = re.split("[,，、]", names) if isinstance(names, str) else names
        self._names = None if listed is None else {name.strip() for name in listed} - {NO_NAMES, ""}
        self.unseen_names = set(self._names or ())
        """The listed names that have opened no line yet."""
        self._lines = lines

    def spoken(self, cues: Sequence[Cue]) -> Iterator[Cue]:
        """The cues that are not empty."""
        split = [(cue, lines) for cue in cues if (lines := [*filter(None, map(str.strip, cue.text.splitlines()))])]
        wrapped = sum(len(lines) > 1 for _, lines in split)
        is_in_doubt = not self._lines and wrapped >= max(FEWEST_TRANSLATED_CUES, TRANSLATED_SHARE * len(split))
        for cue, lines in split:
            doubt = _TRANSLATED if is_in_doubt and len(lines) > 1 else ""
            yield self._unnamed(cue._replace(fault=cue.fault or doubt), lines[LINES[self._lines or "all"]])

    def _unnamed(self, cue: Cue, lines: list[str]) -> Cue:
        speaker, fault = cue.speaker, ""
        for at, line in enumerate(lines):
            if self._names is None:
                if found := _LIKE_A_NAME.match(line):
                    fault = f"{found[1]!r} may be a speaker's name: list those with --names, or pass --names {NO_NAMES}"
            elif (found := _OPENING.match(line)) and found[1] in self._names:
                fault = TWO_SPEAKERS if at and found[1] != speaker else fault
                speaker, lines[at] = found[1], line[found.end() :]
                self.unseen_names.discard(speaker)
        return cue._replace(text="\n".join(lines), speaker=speaker, fault=cue.fault or fault)
