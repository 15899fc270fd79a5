"""The errors that Querist raises on purpose. Each message is written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class QueristError(Exception):
    """Something that the user can mend; the message says what."""


class InputError(QueristError):
    """An input, or one row of it, cannot be used; the message names it."""


class UsageError(QueristError, ValueError):
    """The options are wrong, whatever the input holds."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional library into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise QueristError(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'In a clone of Querist, run: pip install ".[{extra}]"'
        ) from error
