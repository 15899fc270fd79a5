"""How much Querist agrees to read. Each limit is far above real use."""

import zipfile
from typing import BinaryIO

from querist.errors import InputError

MB = 1_000_000
MAX_FILE_BYTES = 500 * MB
"""A PDF, Office file or EPUB, pictures and all. Corpora that stream have no limit."""
MAX_TEXT_BYTES = 100 * MB
"""A text file, one line of a corpus, or the markup inside an archive."""
MAX_UNPACKED_BYTES = 1000 * MB
MAX_MEMBERS = 50_000
MAX_PAGES = 10_000
MAX_DEPTH = 200
"""Of folders, and of elements within elements."""

_MARKUP = (".xml", ".rels", ".html", ".xhtml", ".htm", ".opf")
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"{what} is over the limit of {limit // MB} MB. Split it into parts.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"it is nested over the limit of {MAX_DEPTH} levels. Save a simpler copy.")


def open_archive(stream: BinaryIO, markup_limit: int = MAX_TEXT_BYTES) -> zipfile.ZipFile:
    """An Office file or EPUB, measured before any of it is unpacked.

    The sizes that it declares can be trusted, because `zipfile` never unpacks past them.
    """
    if stream.read(4) == _OLE_SIGNATURE:
        raise InputError(
            "it is locked with a password, or is in an Office format from before 2007. "
            "Open it and save a copy in the current format, without a password."
        )
    archive = zipfile.ZipFile(stream)
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise InputError(f"it holds over the limit of {MAX_MEMBERS:,} parts. Split it.")
    markup = sum(member.file_size for member in members if member.filename.endswith(_MARKUP))
    check_size(markup, markup_limit, "its unpacked text")
    check_size(sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "its unpacked size")
    return archive
