"""Between a tree and a label for each span of its words, in both directions.

Fence `i` stands before word `i`. A span's label is the chain of phrases that cover exactly its
words, outermost first, and is empty if there is none.
"""

from collections.abc import Sequence

import numpy as np

from querist.runtime.tokens import Floats, Ints
from querist.syntax.trees import MAX_DEPTH, Tree

Chain = tuple[str, ...]

_FLAT_BELOW = MAX_DEPTH // 2
"""Phrases deeper than this are left out, so that every parse can be read back."""


def all_spans(length: int) -> tuple[Ints, Ints]:
    """The opening and closing fence of every span, in the order that scores are given in."""
    opening, closing = np.triu_indices(length + 1, 1)
    return opening, closing


def chains(tree: Tree) -> dict[tuple[int, int], Chain]:
    """The label of each span that has one."""
    found: dict[tuple[int, int], Chain] = {}

    def visit(node: Tree, start: int) -> int:
        if node.word:
            return start + 1
        end = start
        for child in node.branches:
            end = visit(child, end)
        found[start, end] = (node.label, *found.get((start, end), ()))
        return end

    visit(tree, 0)
    return found


def best_tree(
    leaves: Sequence[Tree], labels: Sequence[Chain], scores: Floats
) -> tuple[Tree, float]:
    """The likeliest tree over these tagged words, and the probability that all of it is right.

    `scores` is [span, label] in logits, and label 0 is the empty one.
    """
    size = len(leaves)
    opening, closing = all_spans(size)
    choice = scores[:, 1:].argmax(axis=1) + 1
    gain = scores[np.arange(len(scores)), choice] - scores[:, 0]
    wanted = gain > 0
    wanted[size - 1] = True  # the whole sentence always has a label
    chosen = np.zeros((size, size + 1), dtype=np.int64)  # [start, width]
    gains = np.zeros((size, size + 1))
    chosen[opening, closing - opening] = choice * wanted
    gains[opening, closing - opening] = gain * wanted
    splits, total = _cky(gains)

    # Spans are listed from the top down and built in reverse, so no depth needs recursion.
    spans = [(0, size, 0)]
    for start, width, above in spans:
        if left := int(splits[start, width]):
            depth = above + len(labels[chosen[start, width]])
            spans += [(start, left, depth), (start + left, width - left, depth)]
    built: dict[tuple[int, int], tuple[Tree, ...]] = {}
    for start, width, above in reversed(spans):
        left = int(splits[start, width])
        nodes = built[start, left] + built[start + left, width - left] if left else (leaves[start],)
        for label in reversed(labels[chosen[start, width]] if above < _FLAT_BELOW else ()):
            nodes = (Tree(label, nodes),)
        built[start, width] = nodes

    top = scores.max(axis=1)
    all_empty = scores[:, 0] - top - np.log(np.exp(scores - top[:, None]).sum(axis=1))
    return built[0, size][0], min(float(np.exp(total + all_empty.sum(dtype=np.float64))), 1.0)


def _cky(gains: np.ndarray) -> tuple[Ints, float]:
    """The width of each [start, width] span's left part in the best tree, and that tree's gain."""
    size = len(gains)
    splits = np.zeros(gains.shape, dtype=np.int64)
    # The chart is kept by start and by end, so that all the splits of a width are two slices.
    by_start, by_end = gains.copy(), np.zeros((size + 1, size + 1))
    by_end[1:, 1] = gains[:, 1]
    for width in range(2, size + 1):
        count = size - width + 1
        sums = by_start[:count, 1:width] + by_end[width:, width - 1 : 0 : -1]
        splits[:count, width] = sums.argmax(axis=1) + 1
        by_start[:count, width] += sums.max(axis=1)
        by_end[width:, width] = by_start[:count, width]
    return splits, float(by_start[0, size])
