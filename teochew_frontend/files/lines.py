"""Bytes to lines of text, from a file or standard input."""

import codecs
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, repeat
from typing import cast

from teochew_frontend.errors import FileError, OptionError

FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
MOST_LINE_CHARACTERS = 16_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp950", "big5hkscs"]  # in order of preference
_BLOCK_BYTES = 1 << 16
_MARK = "\ufeff"
_ASCII = bytes(range(128))
_SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")  # .xlsx and .ods, which are zips; .xls
_FIX = "save it as UTF-8 text, or name its encoding with --encoding"


def display_name(path: FilePath) -> str:
    """What messages call a file."""
    return "<stdin>" if path == STANDARD_INPUT else os.fspath(path)


def is_compressed(path: FilePath) -> bool:
    """Whether a file is read and written through gzip, as Lhotse's manifests are."""
    return os.fspath(path).lower().endswith(".gz")


def read_lines(
    path: FilePath, encoding: str | None = None, *, on_read: Callable[[int], object] | None = None
) -> Iterator[str]:
    """Stream a file's lines without their ends, which may be LF, CRLF or CR. The path `-` is standard input.

    The encoding is detected unless it is named. `on_read` is told the size of each block of bytes.
    """
    name = display_name(path)
    count = 0
    rest = io.StringIO()
    try:
        for text in _decoded(_of_text(_blocks(path, on_read), name), encoding, name):
            if "\0" in text:
                line = count + 1 + text.count("\n", 0, text.index("\0"))
                raise FileError(f"{name}:{line}: has a NUL byte, so is damaged, not text or unmarked UTF-16: {_FIX}")
            *lines, unfinished = text.split("\n")
            if lines:
                lines[0], rest = rest.getvalue() + lines[0], io.StringIO()
            # Files that were joined with `cat` have a byte order mark at each seam.
            yield from map(str.removeprefix, lines, repeat(_MARK))
            count += len(lines)
            rest.write(unfinished)
            if rest.tell() > MOST_LINE_CHARACTERS:
                raise FileError(f"{name}:{count + 1}: the line is longer than {MOST_LINE_CHARACTERS:,} characters")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line = count + 1 + before.replace("\r\n", "\n").replace("\r", "\n").count("\n")
        raise FileError(f"{name}:{line}: these bytes are not {error.encoding}: mend the line, or {_FIX}") from None
    except UnicodeError as error:
        raise FileError(f"{name}: {error}: {_FIX}") from None
    if last := rest.getvalue().removeprefix(_MARK):
        yield last


def _blocks(path: FilePath, on_read: Callable[[int], object] | None) -> Iterator[bytes]:
    """Bytes as they arrive, so that a pipe's line is answered before the next is written."""
    try:
        with _opened(path) as stream:
            while block := stream.read1(_BLOCK_BYTES):
                if on_read:
                    on_read(len(block))
                yield block
    except OSError as error:
        raise FileError(f"{display_name(path)}: {error.strerror or error}") from error
    except (EOFError, zlib.error) as error:
        raise FileError(f"{display_name(path)}: the compressed data is damaged: {error}") from error


def _of_text(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    first = next(blocks, b"")
    if first.startswith(_SPREADSHEET_STARTS):
        raise FileError(f"{name}: is a spreadsheet or an archive, not text: save it as CSV (UTF-8), or unpack it")
    return chain([first], blocks)


def _opened(path: FilePath) -> AbstractContextManager[io.BufferedIOBase]:
    if path == STANDARD_INPUT:
        return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
    if is_compressed(path):
        import gzip

        return gzip.open(path)
    return open(path, "rb")


def _decoded(blocks: Iterator[bytes], encoding: str | None, name: str) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    held = b""
    if encoding is None:
        # ASCII is the same in every encoding that has no mark, so the sample starts where it ends.
        for block in blocks:
            held = block.lstrip(_ASCII)
            yield newlines.decode(block[: len(block) - len(held)].decode("ascii"))
            if held:
                # After a full block more is at hand, and the sample should not be just that block's last line.
                held += next(blocks, b"") if len(block) == _BLOCK_BYTES else b""
                break
        held, sample = _sample(held, blocks)
        encoding = _detect(sample, name) if held else "ascii"
    decoder = _decoder(encoding)
    for block in chain([held], blocks):
        yield newlines.decode(decoder.decode(block))
    yield newlines.decode(decoder.decode(b"", final=True), final=True)


def _sample(held: bytes, blocks: Iterable[bytes]) -> tuple[bytes, bytes]:
    """Read on to a place where no character is cut in two. Gives all that was read, and the part before that place."""
    for block in chain([b""], blocks):
        held += block
        end = max(held.rfind(b"\n"), held.rfind(b"\r"))
        if end > 0:
            return held, held[: end + end % 2]  # UTF-16 comes in pairs of bytes
        if len(held) > 4 * MOST_LINE_CHARACTERS:
            break
    return held, held


def _detect(sample: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Rare characters look like noise to the library, so no match is ruled out for noise, least of all valid UTF-8.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not matches:
        raise FileError(f"{name}: is damaged, or is not UTF-8, UTF-16, GB18030 or Big5 text: {_FIX} to find the line")
    found = {encoding: match for match in matches for encoding in match.could_be_from_charset}
    first, *others = (encoding for encoding in _ENCODINGS if encoding in found)
    if first != "gb18030" or not others:
        return first
    # Text can be valid as Big5 too. The wrong reading of it is noisier, and strays into more scripts.
    ours, theirs = found[first], found[others[0]]
    verdict = _sign(theirs.chaos - ours.chaos) + _sign(_scripts(theirs.alphabets) - _scripts(ours.alphabets))
    if not verdict and ours is not theirs:
        raise FileError(f"{name}: could be GB18030 or Big5: save it as UTF-8, or pass --encoding gb18030 or big5")
    return first if verdict >= 0 else others[0]


def _scripts(alphabets: list[str]) -> int:
    return sum("Latin" not in name for name in alphabets)  # ê belongs in these files


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs that are not for text, such as base64
    except LookupError:
        raise OptionError(f"unknown encoding {encoding!r}: try utf-8, utf-16, gb18030 or big5") from None
    return codecs.getincrementaldecoder(encoding)()
