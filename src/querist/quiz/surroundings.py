"""The part of a document that a passage's distractors come from."""

from functools import lru_cache

from querist.quiz.likeness import Vectors, stems
from querist.quiz.mentions import Mention, Sentence, mention_at, mentions_in, parse_passage
from querist.quiz.options import can_be_option
from querist.records import Pair, Passage
from querist.runtime.tokens import Floats
from querist.syntax.located import SentenceParser

# These bound the work for one passage, whatever the size of its document.
_REACH = 40
_CHARACTERS = 6000
_KEPT_PASSAGES = 128


def related(passage: Passage) -> list[str]:
    """The passage's own text, then those nearby that share most of its words."""
    own = stems(passage.text)
    nearby = range(len(passage.siblings))[max(passage.index - _REACH, 0) : passage.index + _REACH]

    def closeness(index: int) -> float:
        other = stems(passage.siblings[index])
        shared: float = len(own & other) / ((len(own) + 10) * (len(other) + 10)) ** 0.5
        return shared + 0.2 / (1 + abs(index - passage.index))

    texts, room = [passage.text], _CHARACTERS
    for index in sorted(nearby, key=closeness, reverse=True):
        text = passage.siblings[index]
        if len(text) <= room and text not in texts:
            texts.append(text)
            room -= len(text)
    return texts


class Analyses:
    """Passages parsed and encoded, each as a batch of its own so that it never varies."""

    def __init__(self, parser: SentenceParser, vectors: Vectors) -> None:
        self._parser, self._vectors = parser, vectors
        self.sentences = lru_cache(_KEPT_PASSAGES)(self._sentences)
        self.mentions = lru_cache(_KEPT_PASSAGES)(self._mentions)
        self._states = lru_cache(8)(vectors.states)

    def mention_at(self, pair: Pair) -> Mention | None:
        """The pair's answer. None if it crosses sentences or its sentence is too long to parse."""
        start, end = pair.answer_start, pair.answer_end
        for sentence in self.sentences(pair.context):
            if sentence.start <= start < end <= sentence.start + len(sentence.text):
                return mention_at(sentence, start, end)
        return None

    def vector(self, text: str, mention: Mention) -> Floats:
        return self._vectors.pooled(text, self._states(text), [mention.span]).ravel()

    def _sentences(self, text: str) -> list[Sentence]:
        return parse_passage(self._parser, text)

    def _mentions(self, text: str) -> list[tuple[Mention, Floats]]:
        """Each phrase that could be an option, with its vector in the passage."""
        found = [m for each in self.sentences(text) for m in mentions_in(each) if can_be_option(m)]
        if not found:
            return []
        vectors = self._vectors.pooled(text, self._states(text), [m.span for m in found])
        return list(zip(found, vectors, strict=True))
