"""Heilman and Smith's (2010) answer phrases: whatever may move out of a simplified sentence."""

# ruff: noqa: SIM905

import math
from collections.abc import Iterator, Sequence

from querist.records import KeyPhrase
from querist.sentences import sentence_spans
from querist.syntax.conventions import PUNCTUATION
from querist.syntax.heads import head_leaf
from querist.syntax.lfg import conjuncts
from querist.syntax.located import Located, SentenceParser, main_words, parse_words
from querist.syntax.simplify import movable, simple_clauses, trimmed
from querist.syntax.trees import Tree

_VAGUE = frozenset("this that these those such its their his her other some many".split())
_FEWEST, _A_SENTENCE = 4, 1.5


class RulesExtractor:
    """Overgenerates and ranks. The ranking's weights are set, where the original's were learned."""

    def __init__(self, parser: SentenceParser) -> None:
        self._parser = parser

    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        sentences = [
            (text, main_words(text, span)) for text in passages for span in sentence_spans(text)
        ]
        parsed = iter(parse_words(self._parser, sentences))
        return [
            _best(text, [piece for _ in sentence_spans(text) for piece in next(parsed)])
            for text in passages
        ]


def _best(text: str, sentences: list[Located]) -> list[KeyPhrase]:
    found = [phrase for sentence in sentences for phrase in _phrases(text, sentence)]
    wanted = max(_FEWEST, math.ceil(_A_SENTENCE * len(sentences)))
    kept: dict[str, KeyPhrase] = {}
    for phrase in sorted(found, key=lambda phrase: -phrase.score):
        if len(kept) == wanted:
            break
        if all(phrase.end <= other.start or other.end <= phrase.start for other in kept.values()):
            kept.setdefault(phrase.text.lower(), phrase)
    return sorted(kept.values(), key=lambda phrase: phrase.start)


def _phrases(text: str, sentence: Located) -> Iterator[KeyPhrase]:
    for clause in simple_clauses(sentence.tree):
        for phrase, mother in movable(trimmed(clause)):
            words = phrase.leaves()
            while words and words[0].label in PUNCTUATION:
                words.pop(0)
            while words and words[-1].label in PUNCTUATION:
                words.pop()
            span = sentence.span(words)
            if span and head_leaf(phrase).label not in {"PRP", "EX", "DT", "WDT", "WP"}:
                score = _score(phrase, mother, len(text[slice(*span)].split()))
                yield KeyPhrase(text[slice(*span)], *span, 1 / (1 + math.exp(-score)))


def _score(phrase: Tree, mother: Tree, length: int) -> float:
    """Names, numbers and lists make good answers; long and vague phrases make poor ones."""
    tags = phrase.tags()
    return (
        0.8 * head_leaf(phrase).label.startswith("NNP")
        + 1.0 * ("CD" in tags)
        + 0.4 * bool(conjuncts(phrase))
        - 1.0 * (phrase.words()[0].lower() in _VAGUE)
        - 0.5 * (mother.category == "S")
        - 0.5 * (phrase.category != "NP")
        - 0.4 * (length == 1)
        - 0.12 * min(max(length - 5, 0), 50)
    )
