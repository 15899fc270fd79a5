"""A slide as a paragraph: its title, then its bullets as sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from querist.readers.draft import Piece
from querist.readers.lists import BULLET, as_sentences
from querist.readers.prose import ends_sentence, is_boilerplate, is_caption, is_wordy, normalise

Point = tuple[str, float]
"""A paragraph on a slide, and how far it is indented."""

_DASH = re.compile(r"[-–—]\s*(?=[A-Z])")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")


@dataclass(slots=True)
class Slide:
    number: int
    title: str = ""
    points: list[Point] = field(default_factory=list)
    """The bullets and sentences, without the labels of diagrams."""
    notes: list[str] = field(default_factory=list)


def is_statement(text: str) -> bool:
    """Whether loose text on a slide says something, rather than labels something."""
    words = text.split()
    return len(words) >= (5 if ends_sentence(text) else 7) and is_wordy(text)


def slide_pieces(slides: list[Slide]) -> Iterator[Piece]:
    bodies = [_lines(slide.points) for slide in slides]
    seen = set()
    for slide, (lines, following) in zip(slides, pairwise([*bodies, []]), strict=True):
        pages, title = (slide.number,), normalise(slide.title).rstrip(".…: ")
        yield Piece(title, "heading", 1, pages=pages)
        text = as_sentences(([title] if title else []) + lines) if lines else ""
        # A slide that is built up a bullet at a time is read once, when it is complete.
        repeated = text in seen or set(lines) < set(following)
        seen.add(text)
        says_something = any(line.count(" ") >= 3 for line in lines)
        yield Piece(text, "paragraph" if says_something and not repeated else "other", pages=pages)
        yield from (Piece(note, pages=pages) for note in slide.notes)


def _lines(points: list[Point]) -> list[str]:
    kept = []
    for given, indent in points:
        text = given.strip()
        if marker := BULLET.match(text) or _DASH.match(text):
            text, indent = text[marker.end() :], indent + 0.5
        text = normalise(text)
        if is_wordy(text) and not (
            _ADDRESS.search(text) or is_boilerplate(text) or is_caption(text)
        ):
            kept.append((text, indent))
    return [
        f"{text}:"
        if below > indent and text.count(" ") < 4 and text[-1].isalnum() and ":" not in text
        else text
        for (text, indent), (_, below) in pairwise([*kept, ("", -1.0)])
    ]
