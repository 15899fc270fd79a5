"""Mends the questions in a parse.

The parser labels each span on its own, so it can find a wh-phrase and an inverted clause and yet
leave out the `SBARQ` that they imply, most often inside a longer sentence.
"""

from querist.syntax.conventions import spoken_end
from querist.syntax.heads import CLAUSES, VERBS
from querist.syntax.trees import Tree

_BETWEEN = frozenset({"ADVP", "INTJ", "RB", "DT", "NN"})
"""What may stand between a wh-phrase and its clause: "why then", "what the hell"."""


def mend(tree: Tree) -> Tree:
    """The same words and tags, with each wh-phrase and its `SQ` under an `SBARQ` of their own."""
    if tree.word:
        return tree
    label, daughters = tree.label, [mend(child) for child in tree.branches]
    if label == "SBARQ":
        daughters = _with_body(daughters)
    daughters = [part for child in daughters for part in _without_aside(child)]
    pairs = _questions(daughters)
    if len(pairs) == 1 and (label == "SBAR" or pairs[0] == (0, spoken_end(daughters) - 1)):
        label = "SBARQ"
    elif label != "SBARQ" or len(pairs) > 1:
        for wh, body in reversed(pairs):
            daughters[wh : body + 1] = [Tree("SBARQ", tuple(daughters[wh : body + 1]))]
    return Tree(label, tuple(daughters))


def _questions(daughters: list[Tree]) -> list[tuple[int, int]]:
    """The positions of each wh-phrase that an `SQ` follows, and of that `SQ`."""
    pairs, wh = [], None
    for position, child in enumerate(daughters):
        if child.label.startswith("WH"):
            wh = position
        elif child.label == "SQ" and wh is not None:
            pairs.append((wh, position))
            wh = None
        elif child.label not in _BETWEEN:
            wh = None
    return pairs


def _without_aside(phrase: Tree) -> tuple[Tree, ...]:
    """A wh-phrase's closing interjection is its sister: "what | the hell"."""
    parts = phrase.branches
    if phrase.label.startswith("WH") and len(parts) == 2 and parts[1].label == "INTJ":
        first = parts[0]
        return (first if first.branches else Tree(phrase.label, (first,)), parts[1])
    return (phrase,)


def _with_body(daughters: list[Tree]) -> list[Tree]:
    """An `SBARQ`'s daughters, with an `SQ` over a verb that follows the wh-phrase bare."""
    labels = [child.label for child in daughters]
    if CLAUSES.intersection(labels):
        return daughters
    for at in range(1, len(labels)):
        if labels[at - 1].startswith("WH") and (labels[at] in VERBS or labels[at] == "VP"):
            end = spoken_end(daughters)
            return [*daughters[:at], Tree("SQ", tuple(daughters[at:end])), *daughters[end:]]
    return daughters
