"""Bytes to lines of text, from a file or standard input."""

import codecs
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import chain, repeat
from typing import cast

from teochew_frontend.errors import FileError, OptionError

FilePath = str | os.PathLike[str]
OnRead = Callable[[int], object]
"""Is told the size of each block of bytes that is read, for a progress bar."""

STANDARD_INPUT = "-"
MOST_LINE_CHARACTERS = 16_000_000

_ENCODINGS = ["utf_16", "utf_32", "gb18030", "cp950", "big5hkscs"]
_BLOCK_BYTES = 1 << 18
_MARK = "\ufeff"
_ARCHIVE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")  # zip, as in .ods and .docx; .xls and .doc
_FIX = "save it as UTF-8 text, or name its encoding with --encoding"


def display_name(path: FilePath) -> str:
    """What messages call a file."""
    return "<stdin>" if path == STANDARD_INPUT else os.fspath(path)


def is_compressed(path: FilePath) -> bool:
    """Whether a file is read and written through gzip, as Lhotse's manifests are."""
    return os.fspath(path).lower().endswith(".gz")


def suffix_of(path: FilePath) -> str:
    """A name's extension in lower case, looking past `.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def read_lines(path: FilePath, encoding: str | None = None, *, on_read: OnRead | None = None) -> Iterator[str]:
    """Stream a file's lines without their ends, which may be LF, CRLF or CR. The path `-` is standard input.

    `encoding` is that of files which are not UTF-8, so one value can serve all the files of a run.
    """
    count, rest = 0, ""
    try:
        for text in _decoded(path, encoding, on_read):
            if "\0" in text:
                line = count + 1 + text.count("\n", 0, text.index("\0"))
                raise FileError(f"has a NUL byte, so is damaged, not text or unmarked UTF-16: {_FIX}", path, line)
            *lines, rest = (rest + text).split("\n")
            # Only a line that spans blocks can be so long.
            if len(lines[0] if lines else rest) > MOST_LINE_CHARACTERS:
                raise FileError(f"the line is longer than {MOST_LINE_CHARACTERS:,} characters", path, count + 1)
            # Files that were joined with `cat` have a byte order mark at each seam.
            yield from map(str.removeprefix, lines, repeat(_MARK))
            count += len(lines)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        line = count + 1 + before.replace("\r\n", "\n").replace("\r", "\n").count("\n")
        raise FileError(f"these bytes are not {error.encoding}: mend the line, or {_FIX}", path, line) from None
    except UnicodeError as error:
        raise FileError(f"{error}: {_FIX}", path) from None
    if last := rest.removeprefix(_MARK):
        yield last


def encoding_of(path: FilePath, encoding: str | None = None) -> str:
    """The encoding that `read_lines` reads a file in."""
    return next((_encoding(block, encoding, path) for block in _blocks(path, None) if not _is_plain(block)), "utf-8")


def _decoded(path: FilePath, encoding: str | None, on_read: OnRead | None) -> Iterator[str]:
    try:
        "".encode(encoding or "utf-8")  # also refuses codecs that are not for text, such as base64
    except LookupError:
        raise OptionError(f"unknown encoding {encoding!r}: try utf-8, utf-16, gb18030 or big5") from None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for block in chain(_blocks(path, on_read), [b""]):
        if not decoder and not _is_plain(block):
            decoder = codecs.getincrementaldecoder(_encoding(block, encoding, path))()
        yield newlines.decode(decoder.decode(block, not block) if decoder else block.decode(), not block)


def _is_plain(block: bytes) -> bool:
    """Whether bytes are ASCII text, which says nothing about the encoding of the rest."""
    return block.isascii() and b"\0" not in block


def _encoding(block: bytes, named: str | None, path: FilePath) -> str:
    if block.startswith(_ARCHIVE_STARTS):
        raise FileError("is a spreadsheet or an archive, not text: save it as CSV (UTF-8), or unpack it", path)
    with suppress(UnicodeDecodeError):
        highest = max(codecs.getincrementaldecoder("utf-8")().decode(block), default="")
        # A few GBK words can be valid UTF-8, but only for letters beyond Latin: 沙溪 is ɳϪ. Then the user knows best.
        if not (named and ("\u0250" <= highest < "\u0800" or b"\0" in block)):
            return "utf-8-sig" if block.startswith(codecs.BOM_UTF8) else "utf-8"
    if named and not block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return named
    from charset_normalizer import from_bytes

    whole = block.removesuffix(b"\n") if len(block) % 2 else block  # UTF-16 comes in pairs of bytes
    # Rare characters look like noise to the library, so no match is ruled out for noise.
    matches = from_bytes(whole, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    best = [match.encoding for match in matches if not matches[0] < match]
    if len(best) > 1 and "gb18030" in best:
        raise FileError("could be GB18030 or Big5: save it as UTF-8, or pass --encoding gb18030 or big5", path)
    return best[0] if best else "utf-8"  # in which the faulty line is then named


def _blocks(path: FilePath, on_read: OnRead | None) -> Iterator[bytes]:
    """Whole lines as they arrive, so that a pipe's line is answered before the next is written."""
    try:
        with _opened(path) as stream:
            while block := stream.read1(_BLOCK_BYTES):
                block += b"" if block.endswith(b"\n") else stream.readline(MOST_LINE_CHARACTERS // 4)
                if on_read:
                    on_read(len(block))
                yield block
    except OSError as error:
        raise FileError(str(error.strerror or error), path) from error
    except (EOFError, zlib.error) as error:
        raise FileError(f"the compressed data is damaged: {error}", path) from error


def _opened(path: FilePath) -> AbstractContextManager[io.BufferedIOBase]:
    if path == STANDARD_INPUT:
        return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
    if is_compressed(path):
        import gzip

        return gzip.open(path)
    return open(path, "rb")
