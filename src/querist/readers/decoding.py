"""The one place where bytes become text."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from querist.errors import InputError
from querist.readers.limits import MAX_TEXT_BYTES, check_size

# What English is saved in, by preference. Offered more, the detector takes "£5" for "Ł5".
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
_CONTROLS = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_BINARY = re.compile("[\x00-\x08\x0e-\x1a]")
_HEAD_BYTES = 1024
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode(data: bytes) -> str:
    """The text that `data` holds, without a byte-order mark and with its own line ends."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, 1, 64, threshold=float("inf"), cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def decode_lines(stream: BinaryIO) -> Iterator[str]:
    """A stream's lines with their ends, one at a time, so that a bad byte spoils one at most."""
    head = stream.read(_HEAD_BYTES) + stream.readline(MAX_TEXT_BYTES + 1)
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # It cannot be cut at a line end's byte.
        first = [head + stream.read(MAX_TEXT_BYTES)]
    else:
        first = head.splitlines(keepends=True)
        _refuse_binary(decode(head))
    for data in chain(first, iter(lambda: stream.readline(MAX_TEXT_BYTES + 1), b"")):
        check_size(len(data), MAX_TEXT_BYTES, "a line (or all of a UTF-16 file)")
        yield from _LINE.findall(decode(data))


def whole_text(stream: BinaryIO) -> str:
    """All of a text file, safe for later stages and with "\\n" for every line end."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    check_size(len(data), MAX_TEXT_BYTES, "the text")
    return tidy_text(decode(data))


def tidy_text(text: str) -> str:
    """A decoded file with "\\n" for every line end, unless it is empty or not text at all."""
    if not _refuse_binary(text).strip():
        raise InputError("it is empty.")
    return scrub(text.replace("\r\n", "\n").replace("\r", "\n"))


def scrub(text: str) -> str:
    """Replace what tokenisers and XML refuse, one character for one so that offsets hold."""
    return mend_surrogates(_CONTROLS.sub(lambda found: " " * len(found[0]), text))


def mend_surrogates(text: str) -> str:
    return _NOT_CHARACTERS.sub("\ufffd", text)


def _refuse_binary(text: str) -> str:
    head = text[:8192]
    if len(_BINARY.findall(head)) > max(2, len(head) // 30):
        raise InputError(
            "it is a binary file, not text. Give it its true extension, or save it as UTF-8 text."
        )
    return text
