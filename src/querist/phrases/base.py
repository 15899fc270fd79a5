"""What every key-phrase extractor does."""

from collections.abc import Sequence
from typing import Protocol

from querist.records import KeyPhrase


class Extractor(Protocol):
    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        """Each passage's phrases in reading order, with offsets into it. Safe from any thread."""
