"""From paths to documents: walking folders and choosing each file's reader."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import BinaryIO

from querist.errors import InputError
from querist.readers.assembly import assemble
from querist.readers.corpus import corpus_columns, read_corpus
from querist.readers.decoding import decode_lines, tidy_text
from querist.readers.formats import plain
from querist.readers.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_TEXT_BYTES, check_size
from querist.readers.options import ReadOptions
from querist.readers.sources import STDIN, OnError, read_reporting, shown_name, source_name
from querist.readers.tables import TABLES, json_rows
from querist.records import Document

# Each is a module of `formats` with a function `read(stream) -> Draft`.
_FORMATS = {
    **dict.fromkeys([".txt", ".text"], "plain"),
    **dict.fromkeys([".md", ".markdown", ".mdx"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".srt", ".vtt"], "subtitles"),
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "powerpoint",
    ".epub": "epub",
}
SUFFIXES = frozenset(_FORMATS) | frozenset(TABLES)
"""The extensions that can be read, in lower case and with their dot."""
_NOT_CONTENT = re.compile(r"(\.|~\$).*|.*\.provenance|Thumbs\.db|desktop\.ini|__MACOSX")


def read_documents(
    paths: Iterable[Path], options: ReadOptions, on_error: OnError
) -> Iterator[Document]:
    """The documents in files, folders and standard input (`Path("-")`), lazily and in order.

    A file or a corpus row that fails goes to `on_error`, and the rest are still read.
    """
    for path, name in find_files(paths, options, on_error):
        yield from read_file(path, options, on_error, document_id=name)


def find_files(
    paths: Iterable[Path], options: ReadOptions, on_error: OnError
) -> Iterator[tuple[Path, str | None]]:
    """Each file to read, with its document's id if it was found in a folder."""
    for path in paths:
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            yield path, None
            continue
        empty = True
        for file in _walk(path, {each.resolve() for each in options.skip}, 0, on_error):
            empty = False
            yield file, source_name(file.relative_to(path)).replace(os.sep, "/")
        if empty:
            on_error(InputError(f"{source_name(path)}: the folder holds no files to read."))


def read_file(
    path: Path,
    options: ReadOptions,
    on_error: OnError,
    source: str | None = None,
    document_id: str | None = None,
) -> Iterator[Document]:
    """A file's document, or a corpus's documents.

    `source` is the file's true name, if `path` is a temporary one. Its extension then chooses
    the format, and documents and messages carry it.
    """
    name = source or source_name(path)
    suffix = PurePath(name).suffix.lower()
    file_id = document_id or ("stdin" if path == STDIN else PurePath(name).name)

    def read(stream: BinaryIO) -> Iterable[Document | InputError]:
        if suffix in TABLES:
            return read_corpus(TABLES[suffix](stream, corpus_columns(options)), options, name)
        if not suffix:
            return _read_unnamed(stream, options, file_id, name)
        if suffix not in _FORMATS:
            readable = " ".join(sorted(SUFFIXES))
            raise InputError(f"Querist does not read {suffix} files. Save it as one of: {readable}")
        check_size(os.fstat(stream.fileno()).st_size, MAX_FILE_BYTES, "the file")
        draft = import_module(f"querist.readers.formats.{_FORMATS[suffix]}").read(stream)
        return assemble(draft, options, file_id, name)

    return read_reporting(path, shown_name(name), read, on_error)


def _read_unnamed(
    stream: BinaryIO, options: ReadOptions, file_id: str, source: str
) -> Iterable[Document | InputError]:
    """Standard input, or a file with no extension: a JSON Lines corpus, or else plain text."""
    lines = decode_lines(stream)
    head = list(islice(lines, 3))
    if json_rows.looks_like_json(head):
        return read_corpus(json_rows.records(chain(head, lines)), options, source)
    if head and head[0].startswith(("%PDF-", "PK\x03\x04")):
        raise InputError(
            "it is not plain text. Save it as a file with its extension, and name that."
        )
    text = io.StringIO(newline="")
    for line in chain(head, lines):
        text.write(line)
        check_size(text.tell(), MAX_TEXT_BYTES, "the text")
    return assemble(plain.parse(tidy_text(text.getvalue())), options, file_id, source)


def _walk(folder: Path, seen: set[Path], depth: int, on_error: OnError) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        on_error(
            InputError(f"{source_name(folder)}: it is over the limit of {MAX_DEPTH} folders deep.")
        )
        return
    try:
        if (real := folder.resolve()) in seen:
            return
        seen.add(real)
        entries = [(entry, entry.is_dir(), entry.is_file()) for entry in folder.iterdir()]
    except OSError as error:
        on_error(InputError(f"{source_name(folder)}: {error.strerror}. Check its permissions."))
        return
    for entry, is_folder, is_file in sorted(entries, key=lambda found: found[0].name):
        if _NOT_CONTENT.fullmatch(entry.name):
            continue
        if is_folder:
            yield from _walk(entry, seen, depth + 1, on_error)
        elif is_file and entry.resolve() not in seen:
            yield entry
