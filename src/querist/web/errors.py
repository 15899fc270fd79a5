"""Refusals that have an HTTP status of their own."""

from querist.errors import QueristError


class NotFoundError(QueristError):
    """What a request names is not there, or is no longer."""


class ConflictError(QueristError):
    """A request rests on a state that has since changed."""


class BusyError(QueristError):
    """Too many requests are waiting for the models."""


class StoppedError(QueristError):
    """Nobody wants the result any more."""
