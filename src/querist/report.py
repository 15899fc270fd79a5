"""The running count of what a run has read, made, kept and dropped."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from querist.errors import InputError


@dataclass
class Report:
    """Pass one to a verb, and it is filled in as the results are drawn.

    With a report, an input that fails is added to `errors` and the rest are done. `on_change`
    is called, in the caller's thread, after each batch and each error; an exception that it
    raises ends the run.
    """

    on_change: Callable[["Report"], None] | None = None
    documents: int = 0
    passages: int = 0
    """Those that the models have been through."""
    expected: int = 0
    """How many passages they are known to have before them in all. It grows as input is read."""
    made: int = 0
    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    """Each dropped question, under its first reason."""
    errors: list[InputError] = field(default_factory=list)
    shortfall: str | None = None
    """Why there are no pairs, or fewer than were asked for."""

    def changed(self) -> None:
        if self.on_change:
            self.on_change(self)

    def fail(self, error: InputError) -> None:
        self.errors.append(error.with_traceback(None))
        self.changed()

    def summary(self, verbs: tuple[str, str, str] = ("made", "kept", "dropped")) -> str:
        """The closing count, for a person."""
        counts = zip((self.made, self.kept, self.dropped.total()), verbs, strict=True)
        lines = [f"Questions: {', '.join(f'{count} {verb}' for count, verb in counts)}."]
        lines += [f"{count:>7}  {reason}" for reason, count in self.dropped.most_common()]
        return "\n".join([*lines, self.shortfall] if self.shortfall else lines)


class RaisingReport(Report):
    """Stands in when the caller gave no report, so that no failure goes unseen."""

    def fail(self, error: InputError) -> None:
        raise error
