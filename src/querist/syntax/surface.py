"""From rearranged leaves back to a written sentence."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from querist.syntax.brackets import unescape
from querist.syntax.trees import EMPTY, Tree

_CLINGS_LEFT = re.compile(r"(?i)[,;:.?!%)\]}]+|n['’]t|['’](?:s|m|d|re|ve|ll)?|[”’]")
_CLINGS_RIGHT = re.compile(r"[(\[{“‘£€¥]|[A-Z]{0,3}\$")
_LOOSE = frozenset({",", ";", ":", ".", "?", "!", "--", "—", "–"})
_PAIRS = (("-LRB-", "-RRB-"), ("[", "]"), ("“", "”"), ("``", "''"))
_QUOTES = {"``": '"', "''": '"', "`": "'"}


def leaf(text: str, tag: str = "X") -> Tree:
    """Words to set among a tree's leaves. By default they are left just as they are given."""
    return Tree(tag, (text,))


def spell(tree: Tree, changes: Mapping[int, Sequence[Tree]]) -> list[Tree]:
    """A tree's leaves, with other leaves in place of each node whose `id` is in `changes`."""
    if id(tree) in changes:
        return list(changes[id(tree)])
    if tree.word:
        return [] if tree.label == EMPTY else [tree]
    return [found for child in tree.branches for found in spell(child, changes)]


def uncapitalised(word: Tree) -> Tree:
    """A sentence's first word as it is written further in."""
    text = word.word
    name = word.label in {"NNP", "NNPS"} or text == "I" or text[1:] != text[1:].lower()
    national = word.label == "JJ" and re.search(r"(?:an|ese|ish|ench|eek|utch|amic)$", text)
    return word if name or national else leaf(text.lower(), word.label)


def joined(leaves: Sequence[Tree]) -> str:
    """Words spaced as people write them."""
    pieces: list[str] = []
    clings = True
    for item in leaves:
        word = item.word if item.label == "X" else unescape(item.word)
        left = _CLINGS_LEFT.fullmatch(word) and item.label != "``"
        pieces += ["" if clings or left or item.label in {"''", "HYPH"} else " "]
        pieces += [_QUOTES.get(word, word)]
        clings = bool(_CLINGS_RIGHT.fullmatch(word)) or item.label in {"``", "HYPH"}
    return "".join(pieces)


def _paired(leaves: Sequence[Tree]) -> list[Tree]:
    """The leaves without any kind of bracket or quotation mark that has lost a partner."""
    marks = Counter(item.word for item in leaves)
    odd = {mark for pair in _PAIRS if marks[pair[0]] != marks[pair[1]] for mark in pair}
    return [item for item in leaves if item.word not in odd | ({'"'} if marks['"'] % 2 else set())]


def sentence(leaves: Sequence[Tree], stop: str) -> str:
    """A capital, the words without the punctuation that moving them left loose, and `stop`."""
    kept: list[Tree] = []
    for item in _paired(leaves):
        if item.word not in _LOOSE or (kept and kept[-1].word not in _LOOSE):
            kept.append(item)
    while kept and kept[-1].word in _LOOSE:
        kept.pop()
    text = joined(kept)
    first = text.split(" ", 1)[0]
    if first[1:] == first[1:].lower():  # not "iPods" or "pH"
        text = text[:1].upper() + text[1:]
    return text.removesuffix(stop) + stop
