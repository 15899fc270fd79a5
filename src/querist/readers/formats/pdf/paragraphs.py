"""Lines into paragraphs, by their spacing, indents and type."""

from collections import Counter, defaultdict
from itertools import pairwise

from querist.readers.formats.pdf.lines import Line, Page
from querist.readers.lists import BULLET
from querist.readers.prose import ends_sentence, is_caption

Paragraph = list[Line]


def usual_spacing(pages: list[Page]) -> dict[float, float]:
    """For each size of type, the distance from one line of a sentence to the next."""
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for page in pages:
        for line, below in pairwise(page.lines):
            if below.text[:1].islower() and line.size * 0.8 < below.y - line.y < line.size * 2.6:
                steps[line.size][round(below.y - line.y, 1)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def page_paragraphs(page: Page, spacing: dict[float, float]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for line in page.lines:
        # Some files write a line of each column in turn, so a few paragraphs stay open.
        above = next((p for p in reversed(paragraphs[-4:]) if _is_below(p[-1], line)), None)
        if above and _continues(above, line, spacing.get(above[0].size, line.size * 1.25)):
            above.append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.06 * max(one, other)


def is_full(line: Line, right: float, following: str) -> bool:
    """Whether a line ends only because the next word did not fit before `right`."""
    return right - line.right < (len(following.partition(" ")[0]) + 3) * line.size * 0.6


def _is_below(last: Line, line: Line) -> bool:
    return line.y > last.y + line.size / 2 and line.left < last.right and last.left < line.right


def _continues(paragraph: Paragraph, line: Line, spacing: float) -> bool:
    last = paragraph[-1]
    runs_on = line.text[:1].islower() and not ends_sentence(last.text)
    # A line of small capitals within a sentence is set a little smaller than its neighbours.
    matches = same_size(paragraph[0].size, line.size) or (
        runs_on and 0.8 < line.size / last.size < 1
    )
    if not matches or line.y - last.y > spacing * (1.6 if runs_on else 1.2):
        return False
    full = is_full(last, max(line.right, *(other.right for other in paragraph[-5:])), line.text)
    closed = ends_sentence(last.text) or last.text.endswith((":", ";"))
    if marker := BULLET.match(line.text):
        # A number or a dash may begin a line in the middle of a sentence.
        in_list = BULLET.match(paragraph[0].text) and line.left < paragraph[0].left + line.size / 2
        return full and not closed and not in_list and (marker[0].isascii() or marker[0][0] in "–—")
    if runs_on or last.text.endswith("-"):
        return True
    if (
        same_size(last.size, line.size)
        and last.fonts.isdisjoint(line.fonts)
        and (not full or closed or last.is_bold != line.is_bold)
    ):
        return False
    hanging = len(paragraph) == 1 and full and (BULLET.match(last.text) or is_caption(last.text))
    shifted = line.left - last.left > line.size * 0.5 or (
        len(paragraph) > 1 and last.left - line.left > line.size * 0.5
    )
    if closed and shifted and not hanging:
        return False
    return full or (not closed and len(last.text) > 45) or last.text.endswith(",")
