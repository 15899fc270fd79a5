"""Trees drawn for people: as indented text for a terminal, and as SVG."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from querist.syntax.brackets import unescape
from querist.syntax.trees import EMPTY, Tree

_CHARACTER, _GAP, _ROW, _MARGIN = 8.5, 14, 44, 20
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def draw_text(tree: Tree) -> str:
    """One node a line, so that a sentence of any length fits a terminal."""
    return "\n".join(_outline(tree, "", ""))


def _outline(node: Tree, own: str, below: str) -> Iterator[str]:
    yield f"{own}{_shown(node.label)} {_shown(unescape(node.word))}".rstrip()
    for number, child in enumerate(node.branches, 1):
        last = number == len(node.branches)
        branch, trunk = ("└─ ", "   ") if last else ("├─ ", "│  ")
        yield from _outline(child, below + branch, below + trunk)


@dataclass(frozen=True, slots=True)
class _Placed:
    node: Tree
    x: float


def draw_svg(tree: Tree) -> str:
    """A standalone picture, with a dashed line from each trace to its antecedent."""
    placed: list[_Placed] = []
    shapes: list[str] = []
    floor = _MARGIN + tree.depth() * _ROW

    def place(node: Tree, left: float, y: float) -> tuple[float, float]:
        """Draw a node from `left` onwards; give its centre and its right edge."""
        width = max(_width(node.label), _width(unescape(node.word))) + _GAP
        centres, right = [], left
        for child in node.branches:
            centre, right = place(child, right, y + _ROW)
            centres.append(centre)
        x = max((centres[0] + centres[-1]) / 2 if centres else 0, left + width / 2)
        shapes.extend(_line(x, y + 6, centre, y + _ROW - 14) for centre in centres)
        shapes.append(_text(node.label, x, y, "#1a4f8b"))
        if node.word:
            shapes.extend([_line(x, y + 6, x, floor - 14), _text(unescape(node.word), x, floor)])
        placed.append(_Placed(node, x))
        return x, max(right, x + width / 2)

    width = place(tree, _MARGIN, _MARGIN)[1] + _MARGIN
    antecedents = {item.node.index: item.x for item in placed if item.node.label != EMPTY}
    for item in placed:
        if item.node.label == EMPTY and item.node.index and item.node.index in antecedents:
            start, reach, y = item.x, antecedents[item.node.index] - item.x, floor + 8
            shapes.append(
                f'<path d="M{start:.0f} {y}c0 {_ROW} {reach:.0f} {_ROW} {reach:.0f} 0"'
                ' fill="none" stroke="#b3401f" stroke-dasharray="4 3"/>'
            )
    size = f"{width:.0f} {floor + _ROW + 8}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" width="{width:.0f}"'
            ' font-family="monospace" font-size="14" text-anchor="middle">',
            f"<title>{escape(_shown(unescape(' '.join(tree.words()))))}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _shown(text: str) -> str:
    """Control characters would drive a terminal, and XML forbids them."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _width(text: str) -> float:
    return _CHARACTER * sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="#888"/>'


def _text(text: str, x: float, y: float, colour: str = "black") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}">{escape(_shown(text))}</text>'
