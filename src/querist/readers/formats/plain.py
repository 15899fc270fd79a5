"""Plain text, hard-wrapped or a paragraph a line. Every word keeps its offset in the file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import BinaryIO

from querist.readers.decoding import whole_text
from querist.readers.draft import Draft, Piece, Role
from querist.readers.lists import BULLET
from querist.readers.prose import NOTE_MARK, ends_sentence

_RUN_OF_LINES = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.MULTILINE)
_GUTENBERG_START = re.compile(
    r"^\*{3} ?START OF.*GUTENBERG.*(?:\s+(?:Produced|E-text prepared) by.*(?:\n.+)*)?", re.MULTILINE
)
_GUTENBERG_END = re.compile(r"^(?:\*{3} ?END OF|End of).{0,12}(?i:Project Gutenberg)", re.MULTILINE)
_RULE = re.compile(r"\s*([-=~*_#^])\1{2,}\s*")
_DIVISION = re.compile(
    r"(?:chapter|part|book|lecture|lesson|unit|section|appendix) (?:\d+|[ivxlc]+|one)\b",
    re.IGNORECASE,
)
_PUNCTUATION = r"""([.,;:!?)"”’]*)"""
_NOTE = re.compile(rf"(?<=\S)(?:{NOTE_MARK})+{_PUNCTUATION}")
_SPACED_NOTE = re.compile(
    rf"""(?:(?<=[.,;!?)"”’])|(?<=\w) (?=\[[^\]]{{1,40}}\][.,;]))(?:{NOTE_MARK})+{_PUNCTUATION}"""
)
_HAS_NOTES = re.compile(r"^\[(?:Footnote )?\d+[\]:]", re.MULTILINE)
_ITALICS = re.compile(rf"(?<!\w)_([^\W_](?:[^_\n]|\n(?!\n)){{0,300}})_(?!\w){_PUNCTUATION}")
_WRAP_LIMIT = 135


def read(stream: BinaryIO) -> Draft:
    return parse(whole_text(stream))


def parse(text: str) -> Draft:
    first = found.end() if (found := _GUTENBERG_START.search(text)) else 0
    last = found.start() if (found := _GUTENBERG_END.search(text, first)) else len(text)
    unmarked = _blank_marks(text)
    pieces: list[Piece] = []
    parts, done, line = [], 0, 1
    for run in _RUN_OF_LINES.finditer(text, first, last):
        for piece in _pieces(run[0], run.start()):
            end = piece.start + len(piece.text)
            line += text.count("\n", pieces[-1].start if pieces else 0, piece.start)
            joined = unmarked[piece.start : end].replace("\n", " ")
            if piece.text.startswith("["):  # An editor's note must still be seen for what it is.
                joined = piece.text.replace("\n", " ")
            parts += [text[done : piece.start], joined]
            done = end
            start = end - len(joined.lstrip())
            pieces.append(replace(piece, text=joined.strip(), start=start, place=f"line {line}"))
    return Draft(pieces, "line", text="".join(parts) + text[done:])


def _blank_marks(text: str) -> str:
    """Spaces in place of note marks and _italics_ marks; punctuation stays next to its word."""
    notes = _NOTE if _HAS_NOTES.search(text) else _SPACED_NOTE
    text = notes.sub(lambda found: found[1].ljust(len(found[0])), text)
    return _ITALICS.sub(lambda found: f" {found[1]}{found[2]} ", text)


def _pieces(run: str, offset: int) -> Iterator[Piece]:
    """The headings and paragraphs in lines that no blank line parts."""
    lines = run.split("\n")
    width = max(len(line.rstrip()) for line in lines)
    groups = [[lines[0]]]
    for line, following in pairwise(lines):
        if _continues(line.rstrip(), following.strip(), width, len(groups[-1]) == 1):
            groups[-1].append(following)
        else:
            groups.append([following])
    for group, below in zip(groups, [*groups[1:], [""]], strict=True):
        text = "\n".join(group)
        bare = text.strip()
        marker = BULLET.match(bare) or re.match(r"#+ ", bare)
        role, level = _role(bare, underlined=bool(_RULE.fullmatch(below[0])))
        if marker and (role == "paragraph" or bare[0] == "#"):
            bare = bare[marker.end() :]
        yield Piece(bare, role, level, start=offset + len(text.rstrip()) - len(bare))
        offset += len(text) + 1


def _continues(line: str, following: str, width: int, opens: bool) -> bool:
    """Whether a line end is a hard wrap."""
    if _RULE.fullmatch(line) or _RULE.fullmatch(following) or line.startswith("# "):
        return False
    if line.endswith(":") or (
        BULLET.match(following) and not ends_sentence(line) and len(line) < 60
    ):
        return not opens or len(line) < 60 or not BULLET.match(following)
    if BULLET.match(following) and ends_sentence(line):
        return False
    if following[0].islower():
        return True
    if width > _WRAP_LIMIT:
        return len(line) > 60 and not ends_sentence(line)
    # A wrapped line stops only where the next word would not fit.
    full = len(line) + len(following.split()[0]) >= width * 0.85
    return full or not (
        ends_sentence(line) or (opens and _role(line.strip(), False)[0] == "heading")
    )


def _role(text: str, underlined: bool) -> tuple[Role, int]:
    words = text.split()
    if len(text) > 160 or not any(map(str.isalpha, text)) or text.startswith("["):
        return "paragraph", 0
    if hashes := re.match(r"(#+) ", text):
        return "heading", len(hashes[1])
    if _DIVISION.match(text) and (len(words) < 4 or not ends_sentence(text)):
        return "heading", 1
    if underlined and not ends_sentence(text):
        return "heading", 1
    if text.isupper() and (len(words) < 5 or "--" in text or not ends_sentence(text)):
        return "heading", 1 if len(words) == 1 else 2
    titled = len(words) < 5 or (
        len(words) < 10 and all(w[0].isupper() for w in words if len(w) > 4)
    )
    if (
        titled
        and "\n" not in text
        and text[-1].isalnum()
        and (text[0].isupper() or text[0].isdigit())
    ):
        return "heading", 1 if len(words) == 1 else 2
    return "paragraph", 0
