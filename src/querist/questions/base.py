"""What every question generator does."""

from collections.abc import Sequence
from typing import Protocol

from querist.records import Target


class Generator(Protocol):
    def ask(self, targets: Sequence[Target]) -> list[str]:
        """One question for each target, in order and unfiltered. Safe from any thread."""
