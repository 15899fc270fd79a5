"""Which passages and pairs most deserve a place in a quiz. The weights are set, not learned."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log

from querist.checks.wording import QUESTION_WORDS, content_words, words
from querist.records import KeyPhrase, Pair, Passage

_GOOD_LENGTH = 400
_SPECIFIC_WORDS = 5
_STEM = 4
_SPEAKER = re.compile(r"\b(I|[Ww]e|us|[Oo]ur|my)\b")
# Words that only the passage gives a meaning to: "the first design change", "the study".
_NEEDS_PASSAGE = re.compile(
    r"\b(each|both|else|other|also|again|now|earlier|previous|next|second)\b"
    r"|\bthe (\w+ )?(study|course|example|author|technique|method|paper|book|class|man|year)\b"
)
# The generator's ways of asking about a relation that it has not understood.
_STOCK_RELATION = re.compile(r"\b(examples? of|types of|term for|name of|name for|stand for)\b")


class Topics:
    """What a text is about: the words that it keeps coming back to."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._counts = Counter(word for p in passages for word in content_words(p.text))
        self._most = log(1 + max(self._counts.values(), default=1))

    def promise(self, passage: Passage) -> float:
        """A cheap guess at how good a passage's questions will be."""
        text = passage.text
        prose = sum(map(len, re.findall(r"[^\W\d]+ ?", text))) / len(text)
        return min(len(text) / _GOOD_LENGTH, 1) * prose * (1 + self._centrality(text))

    def merit(self, pair: Pair, phrase: KeyPhrase) -> float:
        asked = content_words(pair.question)
        stems = {word[:_STEM] for word in content_words(pair.context)}
        invented = sum(word[:_STEM] not in stems for word in asked)
        opening = words(pair.question.casefold())[:2]
        echoes = pair.kind in ("short", "choice") and QUESTION_WORDS.isdisjoint(opening)
        return (
            pair.score
            + 0.3 * phrase.score
            + 0.2 * self._centrality(pair.answer)
            + 0.3 * min(len(asked) / _SPECIFIC_WORDS, 1)
            - 0.05 * invented
            - 0.15 * echoes
            - 0.15 * bool(_SPEAKER.search(pair.question))
            - 0.15 * bool(_NEEDS_PASSAGE.search(pair.question))
            - 0.15 * bool(invented and _STOCK_RELATION.search(pair.question))
        )

    def _centrality(self, text: str) -> float:
        """From 0, for words used once, to 1 for the most used."""
        found = [log(self._counts[word] or 1) for word in sorted(content_words(text))]
        return sum(found) / len(found) / self._most if found else 0.0
