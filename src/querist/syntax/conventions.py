"""One convention for trees from any treebank: the one that the parser learns and is scored on."""

from collections.abc import Collection, Iterator, Sequence

from querist.syntax.brackets import unwrap
from querist.syntax.trees import EMPTY, Tree

PUNCTUATION = frozenset({",", ":", "``", "''", "."})
"""The tags that EVALB leaves out. `plain` brings each treebank's own marks to these."""

_UNSPOKEN = frozenset({EMPTY, "CODE"})
_TAGS = {"?": ".", "!": ".", "`": "``", "'": "''", "PRO$": "PRP$"}


def plain(tree: Tree) -> Tree | None:
    """The tree with no wrapper, empty node, function tag, index or markup (`CODE`) leaf.

    Question marks are tagged `.`, and quotes as opening or closing. None if no word is left.
    """
    spoken = without(tree, _UNSPOKEN)
    return None if spoken is None else unwrap(_relabel(spoken, iter(_standard_tags(spoken))))


def without(tree: Tree, tags: Collection[str]) -> Tree | None:
    """The tree less its leaves with these tags, and less the phrases that this leaves empty."""
    if tree.word:
        return None if tree.category in tags else tree
    kept = [rest for child in tree.branches if (rest := without(child, tags))]
    return Tree(tree.label, tuple(kept)) if kept else None


def spoken_end(daughters: Sequence[Tree]) -> int:
    """Where a phrase's closing punctuation begins among its daughters."""
    spoken = (at for at, child in enumerate(daughters, 1) if child.category not in PUNCTUATION)
    return max(spoken, default=0)


def _relabel(tree: Tree, tags: Iterator[str]) -> Tree:
    if tree.word:
        return Tree(next(tags), tree.children)
    return Tree(tree.category, tuple([_relabel(child, tags) for child in tree.branches]))


def _standard_tags(tree: Tree) -> list[str]:
    tags = [_TAGS.get(leaf.category, leaf.category) for leaf in tree.leaves()]
    quotes = [position for position, tag in enumerate(tags) if tag == '"']
    inside = False
    for position in quotes:
        # An unpaired mark after a stop closes a quotation that began in an earlier sentence.
        after_stop = position > 0 and tags[position - 1] in {",", "."}
        closes = inside or position == len(tags) - 1 or (after_stop and len(quotes) == 1)
        tags[position], inside = ("''", False) if closes else ("``", True)
    return tags
