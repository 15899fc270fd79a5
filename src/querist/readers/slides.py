"""A slide as a paragraph: its title, then its bullets as sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from querist.readers.draft import Piece
from querist.readers.lists import BULLET, as_sentences
from querist.readers.prose import ends_sentence, is_boilerplate, is_caption, is_wordy
from querist.readers.typography import normalise

Point = tuple[str, float]
"""A paragraph on a slide, and how far it is indented."""

_DASH = re.compile(r"[-–—]\s*(?=[A-Z])")
_NOT_WORDS = re.compile(r"https?://|www\.|\w@\w|</?\w+>| (?:at|as)$")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")


@dataclass(slots=True)
class Slide:
    number: int
    title: str = ""
    points: list[Point] = field(default_factory=list)
    """The bullets and sentences, without the labels of diagrams."""
    notes: list[str] = field(default_factory=list)


def is_statement(text: str) -> bool:
    """Whether loose text on a slide says something, rather than labels something."""
    least = 5 if ends_sentence(text) else 7
    return len(text.split()) >= least and is_wordy(text) and not text.split()[0].islower()


def slide_pieces(slides: list[Slide]) -> Iterator[Piece]:
    bodies = [_lines(slide.points) for slide in slides]
    seen = set()
    for slide, (lines, following) in zip(slides, pairwise([*bodies, []]), strict=True):
        pages, title = (slide.number,), normalise(slide.title).rstrip(".…: ")
        yield Piece(title, "heading", 1, pages=pages)
        text = as_sentences([title, *lines] if title else lines) if lines else ""
        # A slide that is built up a bullet at a time is read once, when it is complete.
        repeated = text in seen or set(lines) < set(following)
        seen.add(text)
        says_something = any(line.count(" ") >= (2 if ends_sentence(line) else 4) for line in lines)
        yield Piece(text, "paragraph" if says_something and not repeated else "other", pages=pages)
        yield from (Piece(note, pages=pages) for note in slide.notes)


def _lines(points: list[Point]) -> list[str]:
    kept = []
    for given, indent in points:
        text = given.strip()
        if marker := BULLET.match(text) or _DASH.match(text):
            text, indent = text[marker.end() :], indent + 0.5
        if _is_readable(text):
            kept.append((normalise(text), indent))
    while kept and kept[-1][0].endswith(":"):  # It led into a formula or a picture.
        kept.pop()
    return [
        f"{text}:" if below > indent and _is_label(text) else text
        for (text, indent), (_, below) in pairwise([*kept, ("", -1.0)])
    ]


def _is_readable(text: str) -> bool:
    """Whether a point is words: not a formula, an address, a credit, or the lead-in to one."""
    symbols = sum(len(word) < 3 for word in text.split())
    if ("=" in text and symbols > text.count(" ") * 0.45) or len(_MATH_LETTER.findall(text)) > 4:
        return False
    return is_wordy(text) and not (
        _NOT_WORDS.search(text) or is_boilerplate(text) or is_caption(text)
    )


def _is_label(text: str) -> bool:
    return text.count(" ") < 4 and text[-1].isalnum() and ":" not in text
