"""Plain text, hard-wrapped or a paragraph a line. Offsets are those of the file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import BinaryIO

from querist.readers.decoding import whole_text
from querist.readers.draft import Draft, Piece, Role
from querist.readers.hyphens import Speller
from querist.readers.lists import BULLET
from querist.readers.prose import NOTE_MARK, ends_sentence, is_wordy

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
_BROKEN_WORD = re.compile(r"\b(\w[\w-]{0,30}(?<=\w)-)[ \t]*\n[ \t]*([^\W\d]\S*)")
_WRAP_LIMIT = 135
_LIST_CHARS = 1200


def read(stream: BinaryIO) -> Draft:
    return parse(whole_text(stream))


def parse(text: str) -> Draft:
    first = found.end() if (found := _GUTENBERG_START.search(text)) else 0
    last = found.start() if (found := _GUTENBERG_END.search(text, first)) else len(text)
    letters = _mend_hyphens(_blank_marks(text)).replace("\n", " ").replace("\xa0", " ")
    pieces: list[Piece] = []
    parts, done, line, counted = [], 0, 1, 0
    runs = _RUN_OF_LINES.finditer(text, first, last)
    for piece in (piece for run in runs for piece in _pieces(run[0], run.start())):
        own = letters[piece.start : piece.start + len(piece.text)]
        start, body = piece.start + len(own) - len(own.lstrip()), own.strip()
        gap = text[done:start]
        line, counted, done = line + text.count("\n", counted, start), start, start + len(body)
        above = pieces[-1] if pieces else Piece("", "other")
        leads = above.role == "item" or (above.role == "paragraph" and above.text.endswith(":"))
        if piece.role == "item" and leads and len(above.text) < _LIST_CHARS:
            # Punctuation takes the place of the line end, and spaces that of the bullet.
            stop = "." if body.count(" ") > 4 else ","
            gap = (stop if above.text[-1:].isalnum() else "").ljust(len(gap))
            pieces[-1] = replace(above, text=above.text + gap + body, role="item")
        else:
            pieces.append(replace(piece, text=body, start=start, place=f"line {line}"))
        parts += [gap, body]
    pieces = [replace(p, role="paragraph") if p.role == "item" else p for p in pieces]
    return Draft(pieces, "line", text="".join(parts) + text[done:])


def _blank_marks(text: str) -> str:
    """Spaces in place of note marks and _italics_ marks; punctuation stays next to its word."""
    notes = _NOTE if _HAS_NOTES.search(text) else _SPACED_NOTE
    text = notes.sub(lambda found: found[1].ljust(len(found[0])), text)
    return _ITALICS.sub(lambda found: f" {found[1]}{found[2]} ", text)


def _mend_hyphens(text: str) -> str:
    """Join each word that a line end broke, and pad after it so that later words stay put."""
    if not _BROKEN_WORD.search(text):
        return text
    speller = Speller(text.split("\n"))
    return _BROKEN_WORD.sub(
        lambda found: speller.join([*found.groups()]).ljust(len(found[0])), text
    )


def _pieces(run: str, offset: int) -> Iterator[Piece]:
    """The headings and paragraphs in lines that no blank line parts."""
    lines = run.split("\n")
    width = max(len(line.rstrip()) for line in lines)
    groups = [[lines[0]]]
    for line, following in pairwise(lines):
        if _continues(line.rstrip(), following.strip(), width, groups[-1][0]):
            groups[-1].append(following)
        else:
            groups.append([following])
    for group, below in pairwise([*groups, [""]]):
        text = "\n".join(group)
        bare = text.strip()
        marker = BULLET.match(bare) or re.match(r"#+ ", bare)
        role, level = _role(bare, below[0].strip()[0] if _RULE.fullmatch(below[0]) else "")
        if marker and (role == "paragraph" or bare[0] == "#"):
            bare, role = bare[marker.end() :], "item" if role == "paragraph" else role
        yield Piece(bare, role, level, start=offset + len(text.rstrip()) - len(bare))
        offset += len(text) + 1


def _continues(line: str, following: str, width: int, opening: str) -> bool:
    """Whether a line end is a hard wrap, in the paragraph whose first line is `opening`."""
    if _RULE.fullmatch(line) or _RULE.fullmatch(following) or line.startswith("# "):
        return False
    if BULLET.match(following):  # A dash or a number may also begin a line within a sentence.
        listing = line.endswith(":") or BULLET.match(opening.strip())
        return not (listing or ends_sentence(line) or len(line) < 45)
    if following[0].islower():
        return True
    if width > _WRAP_LIMIT:
        return len(line) > 60 and not ends_sentence(line)
    # A wrapped line stops only where the next word would not fit.
    if len(line) + len(following.split()[0]) >= width * 0.85:
        return True
    is_title = line == opening.rstrip() and _role(line.strip())[0] == "heading"
    return not (ends_sentence(line) or is_title)


def _role(text: str, underline: str = "") -> tuple[Role, int]:
    words = text.split()
    if len(text) > 160 or not is_wordy(text.lstrip("#")) or text.startswith("["):
        return "paragraph", 0
    if hashes := re.match(r"(#+) ", text):
        return "heading", len(hashes[1])
    finished = ends_sentence(text)
    if _DIVISION.match(text) and (len(words) < 4 or not finished):
        return "heading", 1
    if underline and not finished:
        return "heading", 1 if underline == "=" else 2
    if text.isupper() and (len(words) < 5 or "--" in text or not finished):
        return "heading", 2
    titled = len(words) < 5 or (
        len(words) < 10 and not any(w.islower() for w in words if len(w) > 4)
    )
    bare = "\n" not in text and text[-1].isalnum() and (text[0].isupper() or text[0].isdigit())
    return ("heading", 2) if titled and bare else ("paragraph", 0)
