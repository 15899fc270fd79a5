"""Precision and recall of wh-traces: each `*T*` that is bound to the wh-daughter of an SBARQ."""

from collections.abc import Iterable
from typing import NamedTuple

from querist.metrics.brackets import Matches
from querist.syntax.conventions import without
from querist.syntax.fstructure import is_trace
from querist.syntax.trees import Tree


class WhTrace(NamedTuple):
    """A trace is right when all of this is. Positions count words, punctuation included."""

    position: int
    category: str
    antecedent: tuple[int, int]


def wh_traces(tree: Tree) -> list[WhTrace]:
    spans = (without(tree, {"CODE"}) or tree).spans()
    fronted = {
        child.index
        for node, _, _ in spans
        if node.category == "SBARQ"
        for child in node.branches
        if child.category.startswith("WH") and child.index is not None
    }
    antecedents = {
        node.index: (start, end)
        for node, start, end in spans
        if node.category.startswith("WH") and node.index in fronted
    }
    return [
        WhTrace(start, node.category, antecedents[node.branches[0].index])
        for node, start, _ in spans
        if is_trace(node) and node.branches[0].index in antecedents
    ]


def trace_scores(gold: Iterable[Tree], predicted: Iterable[Tree]) -> Matches:
    """Score trees with recovered traces against gold trees over the same words, in step."""
    pairs = zip(gold, predicted, strict=True)
    return sum((Matches.between(*map(wh_traces, pair)) for pair in pairs), Matches())
