"""Parsed sentences whose leaves still know their place in the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from querist.sentences import Span
from querist.syntax.trees import Tree
from querist.syntax.words import split_words

LONGEST = 100
"""A longer sentence is parsed in pieces of this many words."""

_ASIDE = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]")


class SentenceParser(Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]: ...


@dataclass(frozen=True, slots=True)
class Located:
    """A tree, and the offsets of each of its leaves by the leaf's `id`."""

    tree: Tree
    offsets: dict[int, Span]

    def span(self, words: Sequence[Tree]) -> Span | None:
        """From the first of these leaves to the last, if they come from the text."""
        places = [self.offsets[id(word)] for word in words if id(word) in self.offsets]
        return (min(places)[0], max(places)[1]) if places else None


def main_words(text: str, sentence: Span, keep: Span = (0, 0)) -> tuple[Span, ...]:
    """A sentence's words without its bracketed asides, unless one of those overlaps `keep`."""
    start, end = sentence

    def blank(aside: re.Match[str]) -> str:
        kept = start + aside.start() < keep[1] and keep[0] < start + aside.end()
        return aside[0] if kept else " " * len(aside[0])

    return tuple((start + a, start + b) for a, b in split_words(_ASIDE.sub(blank, text[start:end])))


def parse_words(
    parser: SentenceParser, sentences: Sequence[tuple[str, Sequence[Span]]]
) -> list[list[Located]]:
    """Parse words given as offsets into a text: a tree for each sentence, or more if very long."""
    pieces = [
        (number, words[at : at + LONGEST])
        for number, (_, words) in enumerate(sentences)
        for at in range(0, len(words), LONGEST)
    ]
    trees = parser.parse([[sentences[n][0][a:b] for a, b in words] for n, words in pieces])
    located: list[list[Located]] = [[] for _ in sentences]
    for (number, words), tree in zip(pieces, trees, strict=True):
        offsets = dict(zip(map(id, tree.leaves()), words, strict=True))
        located[number].append(Located(tree, offsets))
    return located
