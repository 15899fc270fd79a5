"""Opening an input, and naming it in whatever goes wrong."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, TypeVar

from querist.errors import InputError, QueristError
from querist.readers.decoding import mend_surrogates

OnError = Callable[[InputError], None]
STDIN = Path("-")
T = TypeVar("T")
Reader = Callable[[BinaryIO], Iterable[T | InputError]]
"""Raises when the whole file is lost; yields an error, already named, for one bad row."""


def source_name(path: Path) -> str:
    return mend_surrogates(str(path))


def shown_name(source: str) -> str:
    return "standard input" if source == str(STDIN) else source


def read_reporting(path: Path, name: str, read: Reader[T], on_error: OnError) -> Iterator[T]:
    """What `read` finds in a file. `on_error` is called outside any guard, so it may raise."""
    for found in _read_guarded(path, name, read):
        if isinstance(found, InputError):
            on_error(found)
        else:
            yield found


def _read_guarded(path: Path, name: str, read: Reader[T]) -> Iterator[T | InputError]:
    try:
        opened = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
    except OSError as error:
        yield InputError(f"{name}: {error.strerror}. Check its name and permissions.")
        return
    try:
        with opened as stream:
            if path != STDIN and path.is_file() and not path.stat().st_size:
                raise InputError("it is empty.")
            yield from read(stream)
    except QueristError as error:
        yield InputError(f"{name}: {error}")
    except Exception as error:  # Each format's library has its own errors for a damaged file.
        failure = InputError(
            f"{name}: it is damaged, or is not what its extension says "
            f"({type(error).__name__}: {str(error)[:120]}). Open it and save a new copy."
        )
        failure.__cause__ = error
        yield failure
