"""Reading uploaded files. A file's name is a label: it is never part of a path here."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from querist.errors import InputError
from querist.readers import ReadOptions, read_file, read_rows
from querist.readers.decoding import scrub
from querist.readers.sources import OnError, source_name
from querist.records import Document, Pair
from querist.writers import pair_from_row


def name_of(upload: UploadFile) -> PureWindowsPath:
    """Without any folder, whichever slash sets it off."""
    return PureWindowsPath(PureWindowsPath(scrub(upload.filename or "")).name[-200:] or "file")


def read_documents(upload: UploadFile, options: ReadOptions, on_error: OnError) -> list[Document]:
    with _saved(upload) as path:
        return list(read_file(path, options, on_error, source=str(name_of(upload))))


def read_pairs(upload: UploadFile, limit: int, on_error: OnError) -> list[tuple[Pair, list[str]]]:
    """A pair file's pairs, each with the reasons that `check` gave against it."""
    name, pairs = str(name_of(upload)), []
    with _saved(upload) as path:

        def fail(error: InputError) -> None:
            on_error(InputError(str(error).replace(source_name(path), name)))

        rows = read_rows(path, fail)
        for place, row in islice(rows, limit):
            reasons = row.get("reasons")
            reasons = list(map(str, reasons)) if isinstance(reasons, list) else []
            try:
                pairs.append((pair_from_row(row), reasons))
            except InputError as error:
                fail(InputError(f"{place}: {error}"))
        more = next(rows, None)
        del rows  # Windows cannot remove a file that a reader still holds.
    if more:
        raise InputError(f"{name}: it is over the limit of {limit:,} pairs. Split it.")
    return pairs


@contextmanager
def _saved(upload: UploadFile) -> Iterator[Path]:
    suffix = re.sub(r"[^.A-Za-z0-9]", "_", name_of(upload).suffix[:20])
    with TemporaryDirectory(prefix="querist-") as folder:
        path = Path(folder, f"upload{suffix}")
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
        yield path
