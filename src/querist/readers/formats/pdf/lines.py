"""A PDF's lines of text, with where and how each is set. The only user of PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from threading import Lock
from typing import Any, BinaryIO

import pypdfium2
from pypdfium2 import raw

from querist.errors import InputError
from querist.readers.limits import MAX_PAGES
from querist.readers.typography import CODE_FONT, raised

# PDFium puts U+FFFE or U+0002 in place of a hyphen at a line's end, and omits the line end.
_RUN = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHEN_MARK = re.compile("[\ufffe\x02]")
_DOUBLED_MATH_LETTER = re.compile("([\U0001d400-\U0001d7ff])\\1")  # as Office exports them
_WORD = re.compile(r"\S+")
_MAYBE_RAISED = re.compile(r"[−–-]?\d+(?:[,–]\d+)*|[*†‡]")
_BOLD = re.compile(r"bold|black|demi|heavy|medi|cmbx|sfbx|\.B$", re.IGNORECASE)
_PDFIUM = Lock()  # It is not thread-safe.


@dataclass(slots=True)
class Line:
    """Lengths are in points. `y` is the baseline, and grows down the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    fonts: frozenset[str]

    @property
    def is_bold(self) -> bool:
        return all(_BOLD.search(font) for font in self.fonts)

    @property
    def is_monospaced(self) -> bool:
        return all(CODE_FONT.search(font) for font in self.fonts)


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    """In the order of the file, which is nearly always the order of reading."""


def read_pages(stream: BinaryIO) -> list[Page]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if error.err_code not in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise
            raise InputError(
                "it is locked with a password. Open it and save a copy without one."
            ) from error
        with document:
            if len(document) > MAX_PAGES:
                raise InputError(
                    f"it is over the limit of {MAX_PAGES:,} pages. Split it into parts."
                )
            return [_page(document[index], index + 1) for index in range(len(document))]


def _page(page: Any, number: int) -> Page:
    characters = _Characters(page)
    lines: list[Line] = []
    for line in characters.lines(number):
        last = lines[-1] if lines else None
        if last and len(last.text) == 1 and last.text.isupper() and last.size > line.size * 1.8:
            lines[-1] = replace(line, text=last.text + line.text, left=last.left)  # a drop cap
        elif last and _adjoins(last, line):
            _extend(last, line)
        else:
            lines.append(line)
    page.close()
    return Page(number, characters.width, characters.height, lines)


def _adjoins(line: Line, more: Line) -> bool:
    """PDFium also ends a line at a superscript, and at some changes of font."""
    size = max(line.size, more.size)
    return abs(more.y - line.y) < size * 0.6 and -size < more.left - line.right < size * 1.5


def _extend(line: Line, more: Line) -> None:
    space = " " if more.left - line.right > line.size * 0.15 else ""
    is_raised = (
        len(more.text) < 12 and more.size < line.size * 0.85 and more.y < line.y - line.size * 0.15
    )
    line.text += raised(more.text, line.text) if is_raised else space + more.text
    line.right = more.right
    if len(more.text) > len(line.text) / 2:
        line.y, line.size, line.fonts = more.y, more.size, more.fonts


class _Characters:
    """A page's characters, turned so that most of them read from left to right."""

    def __init__(self, page: Any) -> None:
        self._owner = page.get_textpage()
        self._handle = self._owner.raw
        count = self._owner.count_chars()
        self._text = self._owner.get_text_range()
        if len(self._text) != count:  # It leaves some characters out, and indices must agree.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self._text = "".join(chr(code if 0 < code < 0x110000 else 32) for code in codes)
        self._runs = list(_RUN.finditer(self._text))
        turns: Counter[complex] = Counter()
        for run in self._runs:
            turns[self._setting(run.start())[0]] += len(run[0])
        self._turn = max(turns, key=turns.__getitem__, default=1 + 0j)
        left, bottom, right, top = page.get_bbox()
        low, high = (complex(x, y) / self._turn for x, y in ((left, bottom), (right, top)))
        self._top = max(low.imag, high.imag)
        self.width, self.height = abs((high - low).real), abs((high - low).imag)

    def lines(self, page: int) -> Iterator[Line]:
        for run in self._runs:
            if self._setting(run.start())[0] != self._turn:  # a watermark, or a stamp in the margin
                continue
            for words in self._cells(run):
                start, end = words[0][0], words[-1][1]
                samples = [words[at][0] for at in (0, len(words) // 2, -1)]
                # A bullet or a note's mark is no guide to the size of its line.
                typical = [at for at in samples if self._text[at].isalpha()] or samples
                size, y = max((self._setting(at)[1], self._baseline(at)) for at in typical)
                left, right = self._edges(start)[0], self._edges(end - 1)[1]
                fonts = frozenset(map(self._font, samples))
                yield Line(self._spelled(start, end, y, size), page, left, right, y, size, fonts)

    def _cells(self, run: re.Match[str]) -> Iterator[list[tuple[int, int]]]:
        """A run's words, parted where a gap is too wide for a space: columns, or table cells."""
        words = [word.span() for word in _WORD.finditer(self._text, *run.span())]
        gaps = [
            self._edges(after[0])[0] - self._edges(before[1] - 1)[1]
            for before, after in pairwise(words)
        ]
        widest = 1.5 * self._setting(words[-1][0])[1]
        if len(gaps) > 2:  # A justified line stretches all of its spaces alike.
            widest = min(max(widest, 2 * median(gaps)), 2 * widest)
        cell = words[:1]
        for gap, word in zip(gaps, words[1:], strict=True):
            if gap > widest and cell[-1][1] - run.start() > 5:  # A list's marker stays with it.
                yield cell
                cell = []
            cell.append(word)
        yield cell

    def _spelled(self, start: int, end: int, y: float, size: float) -> str:
        def spell(found: re.Match[str]) -> str:
            if not size * 0.2 < y - self._baseline(start + found.start()) < size:
                return found[0]
            return raised(found[0], found.string[: found.start()])

        text = _HYPHEN_MARK.sub("-", _MAYBE_RAISED.sub(spell, self._text[start:end]))
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return _DOUBLED_MATH_LETTER.sub(r"\1", text).strip()

    def _setting(self, index: int) -> tuple[complex, float]:
        """A character's direction and size. Some files keep the whole size in the matrix."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        eighths = round(math.atan2(matrix.b, matrix.a) * 4 / math.pi)
        turn = complex(
            round(math.cos(eighths * math.pi / 4), 3), round(math.sin(eighths * math.pi / 4), 3)
        )
        size = raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
        return turn, max(1.0, round(abs(size), 1))

    def _edges(self, index: int) -> tuple[float, float]:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        one, other = (
            (complex(box.left, box.bottom) / self._turn).real,
            (complex(box.right, box.top) / self._turn).real,
        )
        return min(one, other), max(one, other)

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return float(self._top - (complex(x.value, y.value) / self._turn).imag)

    def _font(self, index: int) -> str:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return name.value.decode("latin-1").rpartition("+")[2]
