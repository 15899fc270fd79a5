"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from querist.readers.formats.pdf.lines import Line, Page

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivxl]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_NUMBERED = re.compile(r"^\d{1,6}(?= )|(?<= )\d{1,6}$")


def strip_margins(pages: list[Page], body_size: float) -> None:
    """Remove lines that stand apart at a page's top or foot and recur, or carry its number."""
    edges = [
        [line for line in _edge_lines(page) if line.size <= body_size * 1.35] for page in pages
    ]
    keys = [{_key(line) for line in lines} for lines in edges]
    # A header that names its section may occur once, but its number keeps step with the page.
    steps = Counter(step for lines in edges for line in lines for step in _steps(line))
    for index, (page, lines) in enumerate(zip(pages, edges, strict=True)):
        nearby = set().union(*keys[max(0, index - 2) : index], *keys[index + 1 : index + 3])
        running = {
            id(line)
            for line in lines
            if _key(line) in nearby
            or _PAGE_NUMBER.fullmatch(line.text)
            or (line.size < body_size * 1.1 and any(steps[step] >= 3 for step in _steps(line)))
        }
        # Whatever shares a line with a page number is part of the same header.
        heights = {round(line.y) for line in lines if id(line) in running}
        running |= {id(line) for line in lines if round(line.y) in heights}
        page.lines = [line for line in page.lines if id(line) not in running]


def _steps(line: Line) -> set[tuple[int, int]]:
    return {(round(line.y), int(number) - line.page) for number in _NUMBERED.findall(line.text)}


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d\s]+", "", line.text), round(line.y / 20)


def _edge_lines(page: Page) -> Iterator[Line]:
    downward = sorted(page.lines, key=lambda line: line.y)
    for lines, edge in ((downward, 0.0), (downward[::-1], page.height)):
        apart = 0
        for count, line in enumerate(lines[:6], 1):
            if (
                abs(line.y - edge) > page.height * 0.18
                or abs(line.y - lines[0].y) > line.size * 3.5
            ):
                break
            inner = lines[count] if count < len(lines) else None
            if not inner or abs(inner.y - line.y) > line.size * 1.7 or inner.size > line.size * 1.1:
                apart = count
        yield from lines[:apart]
