"""What every format's reader makes: a document's pieces in reading order, not yet judged."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["heading", "paragraph", "item", "other"]
"""An item belongs to a list. Other is code, a caption or a table: text, but never prose."""


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    role: Role = "paragraph"
    level: int = 0
    """A heading's depth; smaller is outer."""
    place: str = ""
    """A locator such as "line 12", in a format that has no pages."""
    pages: tuple[int, ...] = ()
    start: int = 0
    """Its offset in `Draft.text`, if there is one."""


@dataclass(frozen=True, slots=True)
class Draft:
    pieces: list[Piece]
    unit: Literal["page", "slide", "heading", "line", "time"] = "heading"
    """What a person finds a place by."""
    page_count: int = 0
    textless: frozenset[int] = frozenset()
    """The pages with next to no text: blank, a picture, or a scan."""
    text: str | None = None
    """The whole text, where offsets must stay those of the file. Pieces are then its slices."""
