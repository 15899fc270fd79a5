"""Files that appear whole or not at all."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from querist.errors import QueristError, UsageError

_DRAFTS = ".querist-"


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which replaces `path` if the block ends without an error."""
    with atomic_files(path, [path]) as drafts:
        yield drafts[path]


@contextmanager
def atomic_files(output: Path, paths: Iterable[Path]) -> Iterator[dict[Path, Path]]:
    """Yield a draft for each of the files that make up `output`, and replace all or none.

    A place that cannot be written is refused on entry. A file whose draft is not written is left
    over from an earlier output, and is removed; if no draft is written, nothing changes.
    """
    with ExitStack() as cleanup:
        try:
            if not output.parent.is_dir():
                raise UsageError(f"Cannot write {output}: there is no folder {output.parent}.")
            drafts = {path: cleanup.enter_context(_draft(path, output)) for path in paths}
        except OSError as error:
            raise UsageError(f"Cannot write {output}: {error.strerror}.") from error
        try:
            yield drafts
            if any(draft.exists() for draft in drafts.values()):
                _replace({path.resolve(): draft for path, draft in drafts.items()})
        except OSError as error:
            if error.filename and _DRAFTS not in str(error.filename):
                raise  # It is about some other file, which the block was reading.
            raise QueristError(f"Cannot write {output}: {error.strerror or error}.") from error


def remove_drafts(output: Path) -> None:
    """Clear away what a killed run left. Only for a caller who knows that none is running."""
    for folder in output.resolve().parent.glob(f"{_prefix(output)}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _prefix(output: Path) -> str:
    return f"{_DRAFTS}{hashlib.sha256(os.fsencode(output.name)).hexdigest()[:8]}-"


@contextmanager
def _draft(path: Path, output: Path) -> Iterator[Path]:
    """A file of the same name, in a hidden folder on the same disk."""
    if path.exists():
        if not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise UsageError(f"Cannot write {path}: it is {what}.")
        path.open("r+b").close()  # Fails if it is read-only, or open in Excel on Windows.
    nearest = next(parent for parent in path.resolve().parents if parent.exists())
    folder = nearest / f"{_prefix(output)}{secrets.token_hex(4)}"
    try:
        # On Windows a file would take a private folder's permissions with it.
        folder.mkdir(0o777 if os.name == "nt" else 0o700)
        yield folder / path.name
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _replace(drafts: dict[Path, Path]) -> None:
    for path, draft in drafts.items():
        if draft.exists():
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
    with ExitStack() as undo:
        for path, draft in drafts.items():
            for folder in reversed(path.parents):
                if draft.exists() and not folder.exists():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            _swap(path, draft, undo)
        undo.pop_all()


def _swap(path: Path, draft: Path, undo: ExitStack) -> None:
    """Each step's undoing is noted before the step, as Ctrl-C can fall between the two."""
    if path.exists():
        old = draft.with_name(draft.parent.name)
        undo.callback(lambda: old.exists() and old.replace(path))
        try:
            old.hardlink_to(path)  # The name then never lacks a file, even if the power fails.
        except OSError:
            path.replace(old)
    else:
        undo.callback(path.unlink, missing_ok=True)
    if draft.exists():
        draft.replace(path)
    else:
        path.unlink(missing_ok=True)
