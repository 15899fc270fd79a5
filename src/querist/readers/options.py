"""What a user can choose about reading."""

import re
from dataclasses import dataclass
from pathlib import Path

from querist.errors import UsageError

_PAGES = re.compile(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Which columns of a corpus, and which pages or sections of a document, to read.

    `pages` is written like "3-7,12" and counts pages or slides from 1, in the file's order.
    `sections` holds headings; a section includes its subsections. `skip` names files and folders
    to pass over within a folder, such as an earlier run's output.
    """

    text_column: str | None = None
    id_column: str | None = None
    pages: str | None = None
    sections: tuple[str, ...] = ()
    skip: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        self.page_ranges()
        if isinstance(self.sections, str) or not all(name.strip() for name in self.sections):
            raise UsageError("Sections are a list of headings, and none of them may be empty.")
        if any(
            name is not None and not name.strip() for name in (self.text_column, self.id_column)
        ):
            raise UsageError("A column's name cannot be empty.")

    def page_ranges(self) -> list[range]:
        ranges = []
        for part in [] if self.pages is None else str(self.pages).split(","):
            match = _PAGES.fullmatch(part.strip())
            if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
                raise UsageError(
                    f"Cannot read the pages {self.pages!r}. Write them like 3-7,12, from 1 up."
                )
            ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
        return ranges
