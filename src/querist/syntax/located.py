"""Parsed sentences whose leaves still know their place in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from querist.sentences import Span
from querist.syntax.trees import Tree
from querist.syntax.words import split_words

LONGEST = 100
"""A longer sentence is parsed in pieces of this many words."""


class SentenceParser(Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]: ...


@dataclass(frozen=True, slots=True)
class Located:
    """A tree, and the offsets of each of its leaves by the leaf's `id`."""

    tree: Tree
    offsets: dict[int, Span]

    def span(self, phrase: Tree) -> Span | None:
        """From a phrase's first word to its last, if they come from the text."""
        places = [self.offsets[id(word)] for word in phrase.leaves() if id(word) in self.offsets]
        return (min(places)[0], max(places)[1]) if places else None


def parse_spans(parser: SentenceParser, spans: Sequence[tuple[str, Span]]) -> list[list[Located]]:
    """Parse each `text[start:end]` in one batch: one tree for each, or more if it is very long."""
    pieces = []
    for number, (text, (start, end)) in enumerate(spans):
        words = [(start + a, start + b) for a, b in split_words(text[start:end])]
        pieces += [(number, words[at : at + LONGEST]) for at in range(0, len(words), LONGEST)]
    trees = parser.parse([[spans[n][0][a:b] for a, b in words] for n, words in pieces])
    located: list[list[Located]] = [[] for _ in spans]
    for (number, words), tree in zip(pieces, trees, strict=True):
        located[number].append(Located(tree, dict(zip(map(id, tree.leaves()), words, strict=True))))
    return located
