"""Phrase-structure trees, labelled as in the Penn Treebank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

EMPTY = "-NONE-"
"""The tag of a leaf that is not pronounced, such as a trace."""

MAX_DEPTH = 200
"""The deepest tree that is read. The deepest in the treebanks is a quarter of this."""

_INDEX = re.compile(r"-(\d{1,9})(?:=\d+)?$")


@dataclass(frozen=True, slots=True)
class Tree:
    """A phrase over subtrees, or a leaf: a tag over one word, its brackets escaped."""

    label: str
    children: "tuple[Tree | str, ...]"

    @property
    def category(self) -> str:
        """The label without function tags or index: `NP` for `NP-SBJ-1`."""
        return _parts(self.label)[0]

    @property
    def functions(self) -> tuple[str, ...]:
        """The function tags: `LOC` and `PRD` for `PP-LOC-PRD-2`."""
        return _parts(self.label)[1:]

    @property
    def index(self) -> int | None:
        """The number that ties a phrase to its trace: 1 for `WHNP-1` and `(-NONE- *T*-1)`."""
        found = _INDEX.search(self.word if self.label == EMPTY else self.label)
        return int(found[1]) if found else None

    @property
    def word(self) -> str:
        """A leaf's word. A phrase has none, and gives the empty string."""
        return self.children[0] if self.children and isinstance(self.children[0], str) else ""

    @property
    def branches(self) -> "tuple[Tree, ...]":
        """A phrase's children. A leaf has none."""
        return () if self.word else self.children  # type: ignore[return-value]

    def walk(self) -> "Iterator[Tree]":
        """This node and all below it, mothers first, from left to right."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.branches)

    def leaves(self) -> "list[Tree]":
        """The tagged words, without empty nodes."""
        return [node for node in self.walk() if node.word and node.label != EMPTY]

    def words(self) -> list[str]:
        return [leaf.word for leaf in self.leaves()]

    def tags(self) -> list[str]:
        return [leaf.label for leaf in self.leaves()]

    def depth(self) -> int:
        """How deeply its brackets nest: 1 for a leaf."""
        depth, level = 0, [self]
        while level:
            depth, level = depth + 1, [child for node in level for child in node.branches]
        return depth

    def spans(self) -> "list[tuple[Tree, int, int]]":
        """Each node, mothers first, with the range of `words()` that it covers."""
        spans: list[tuple[Tree, int, int]] = []
        stack: list[Tree | int] = [self]
        position = 0
        while stack:
            item = stack.pop()
            if isinstance(item, int):
                spans[item] = (*spans[item][:2], position)
                continue
            stack += [len(spans), *reversed(item.branches)]
            spans.append((item, position, position))
            position += bool(item.word) and item.label != EMPTY
        return spans

    def to_nltk(self) -> Any:
        """The same tree as an `nltk.Tree`. NLTK is not installed with Querist."""
        import nltk

        return nltk.Tree.fromstring(str(self))

    def __str__(self) -> str:
        """One line of Penn brackets."""
        pieces: list[str] = []
        stack: list[Tree | str] = [self]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces.append(item)
            elif item.word:
                pieces.append(f" ({item.label} {item.word})")
            else:
                pieces.append(f" ({item.label}")
                stack += [")", *reversed(item.children)]
        return "".join(pieces)[1:]


@lru_cache(maxsize=4096)
def _parts(label: str) -> tuple[str, ...]:
    if label.startswith("-"):  # -NONE-, -LRB-
        return (label,)
    category, *rest = re.split("[-=]", label)
    return (category, *(part for part in rest if not part.isdigit()))
