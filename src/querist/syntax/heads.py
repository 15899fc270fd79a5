"""Which daughter heads a phrase, in the manner of Magerman's and Collins's tables."""

from itertools import pairwise

from querist.syntax.conventions import PUNCTUATION
from querist.syntax.trees import Tree

VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"})
CLAUSES = frozenset({"S", "SQ", "SINV"})

_NOUNS = "NN NNS NNP NNPS NX NML PRP EX WP"
# The end to search from, then groups of categories, the likeliest heads first.
_TABLE = {
    "ADJP WHADJP": ("right", "JJ JJR JJS", "VBN VBG", "ADJP WHADJP", "NN NNS CD QP RB"),
    "ADVP WHADVP": ("right", "RB RBR RBS WRB", "ADVP WHADVP", "JJ JJR IN"),
    "NP NML NX NAC WHNP": ("right", _NOUNS, "NP WHNP", "CD QP $", "JJ JJS ADJP WHADJP", "DT WDT"),
    "PP WHPP": ("left", "IN TO", "VBG VBN RP", "PP WHPP"),
    "QP": ("right", "CD"),
    "S SQ SINV": ("left", "VP", " ".join(VERBS), "S SQ SINV", "ADJP", "PP ADVP"),
    "SBAR SBARQ": ("left", "SQ", "S SINV", "SBAR SBARQ FRAG"),
    "VP": ("left", " ".join(VERBS), "VP", "TO", "NN NNS JJ"),
}
_RULES = {
    category: (side, [frozenset(group.split()) for group in groups])
    for categories, (side, *groups) in _TABLE.items()
    for category in categories.split()
}


def head_position(phrase: Tree) -> int:
    """The position of a phrase's head among its daughters."""
    side, groups = _RULES.get(phrase.category, ("left", []))
    daughters = list(enumerate(child.category for child in phrase.branches))
    for group in groups:
        if found := [position for position, category in daughters if category in group]:
            # A noun phrase made of noun phrases is headed by the first: "the king of Spain".
            return found[-1] if side == "right" and "NP" not in group else found[0]
    return next((position for position, category in daughters if category not in PUNCTUATION), 0)


def head_leaf(tree: Tree) -> Tree:
    """The tagged word that heads a phrase."""
    while tree.branches:
        tree = tree.branches[head_position(tree)]
    return tree


def main_verbs(phrase: Tree) -> list[Tree]:
    """The words that carry a verb phrase's tense: its head, or each one in "rose and fell"."""
    if phrase.word:
        return [phrase]
    daughters = phrase.branches
    head = daughters[head_position(phrase)]
    joined = [
        child
        for before, child in pairwise(daughters)
        if before.category in {"CC", "CONJP", ","} and child.category == head.category
    ]
    return [verb for child in (head, *joined) for verb in main_verbs(child)]
