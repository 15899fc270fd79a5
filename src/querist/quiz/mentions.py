"""The phrases of a passage, each with the grammatical form that an option must share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from querist.sentences import Span, sentence_spans
from querist.syntax.located import LONGEST, SentenceParser
from querist.syntax.trees import Tree
from querist.syntax.words import split_words

_ARTICLES = frozenset(["a", "an", "the"])
_LONGEST_PHRASE = 16
_FINITE = frozenset(["VBZ", "VBP", "VBD", "MD"])
_PHRASES = frozenset(["NP", "ADJP", "ADVP", "VP", "S"])
_QUOTES = frozenset(["``", "''"])
_OPENS_MODIFIER = frozenset(["IN", "TO", "WDT", "WP", "WRB", "-LRB-"])


@dataclass(frozen=True, eq=False)
class Sentence:
    """A parsed sentence that begins at `start` in its passage. `spans` are offsets into `text`."""

    text: str
    start: int
    spans: list[Span]
    tree: Tree

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    @cached_property
    def tags(self) -> list[str]:
        return self.tree.tags()

    @cached_property
    def nodes(self) -> list[tuple[Tree, int, int]]:
        return self.tree.spans()

    @property
    def is_statement(self) -> bool:
        """Not a question, an order or a fragment."""
        parts = {child.category for child in self.tree.branches}
        whole = self.tree.category == "S" and bool(parts & {"NP", "S"})
        return whole and not _FINITE.isdisjoint(self.tags)

    def slice(self, first: int, stop: int) -> str:
        return " ".join(self.text[self.spans[first][0] : self.spans[stop - 1][1]].split())


@dataclass(frozen=True, eq=False)
class Mention:
    """Words `first` up to `stop` of a sentence: a phrase without its preposition and article."""

    sentence: Sentence
    first: int
    stop: int

    @cached_property
    def text(self) -> str:
        """As it would be written in the middle of a sentence."""
        text = self.sentence.slice(self.first, self.stop)
        word = self.sentence.words[self.first]
        by_place = not self.first and word[1:] == word[1:].lower()
        name = self.tags[0].startswith("NNP") or (text.istitle() and " " in text)
        return text[0].lower() + text[1:] if by_place and not name else text

    @property
    def span(self) -> Span:
        """Its offsets in its passage."""
        spans, start = self.sentence.spans, self.sentence.start
        return start + spans[self.first][0], start + spans[self.stop - 1][1]

    @property
    def tags(self) -> list[str]:
        return self.sentence.tags[self.first : self.stop]

    @property
    def opener(self) -> str:
        """The word before it, quotes aside, with "a" for "an"."""
        before = range(self.first - 1, -1, -1)
        at = next((at for at in before if self.sentence.tags[at] not in _QUOTES), None)
        return "" if at is None else re.sub("^an$", "a", self.sentence.words[at].lower())

    @cached_property
    def article(self) -> str | None:
        """The article that it has, "" if it is bare, or None if it follows another modifier."""
        if self.opener in _ARTICLES:
            return self.opener
        tag = self.sentence.tags[self.first - 1] if self.first else ""
        return None if tag.startswith(("DT", "PRP$", "POS", "CD", "JJ", "NN")) else ""

    @cached_property
    def head(self) -> int:
        """The place in its sentence of the last word before any "of ..." or "which ..."."""
        ends = (i for i, tag in enumerate(self.tags) if i and tag in _OPENS_MODIFIER)
        return self.first + next(ends, len(self.tags)) - 1

    @cached_property
    def form(self) -> str:
        """Such as "NNS", "name", "VBG", "clause" or "NN list". Empty if it is not a phrase."""
        around = [n for n, a, b in self.sentence.nodes if a <= self.first and b >= self.stop]
        phrase = next((node.category for node in reversed(around) if node.branches), "")
        tags = self.tags
        if tags[-1] in ("IN", "TO", "DT", "CC", "POS") or tags[0] in ("CC", "POS"):
            return ""
        verb = next((tag for tag in tags[:2] if tag != "RB"), "")
        if verb.startswith(("VB", "MD")) and phrase in ("VP", "S"):
            return verb + " alone" * (len(tags) == 1)
        core = tags[: self.head - self.first + 1]
        if not _FINITE.isdisjoint(tags if phrase in ("S", "SBAR") else core):
            return "clause"
        listed = " list" * ("CC" in core or "," in core)
        word, tag = self.sentence.words[self.head], core[-1]
        if tag.startswith(("JJ", "RB", "VBN")):
            return tag.replace("VBN", "JJ") + listed
        if not tag.startswith(("NN", "VBG", "CD", "FW")):
            return ""
        if len(tags) == 1 and word.removesuffix("s").isupper() and word[1:]:
            return "acronym"
        opens_sentence = not self.head and tag[:3] != "NNP" and word.istitle()
        if self.text[0].isupper() and (not word.islower() or tag == "CD") and not opens_sentence:
            return "name" + listed
        return "" if tag == "CD" else ("NNS" if tag.endswith("S") else "NN") + listed


def parse_passage(parser: SentenceParser, text: str) -> list[Sentence]:
    """The sentences of a passage, but for those too long to be prose."""
    found = [(text[start:end], start) for start, end in sentence_spans(text)]
    split = [(each, start, split_words(each)) for each, start in found]
    split = [each for each in split if 0 < len(each[2]) <= LONGEST]
    trees = parser.parse([[each[a:b] for a, b in spans] for each, _, spans in split])
    return [Sentence(*each, tree) for each, tree in zip(split, trees, strict=True)]


def mention_at(sentence: Sentence, start: int, end: int) -> Mention | None:
    """The phrase at these offsets of the passage, less its preposition, article and quotes."""
    start, end = start - sentence.start, end - sentence.start
    inside = [at for at, (a, b) in enumerate(sentence.spans) if a < end and b > start]
    if not inside or sentence.spans[inside[0]][0] < start or sentence.spans[inside[-1]][1] > end:
        return None
    return _core(sentence, inside[0], inside[-1] + 1)


def mentions_in(sentence: Sentence) -> Iterator[Mention]:
    """The phrases of a sentence, each once."""
    places = [(a, b) for node, a, b in sentence.nodes if node.category in _PHRASES]
    places += [(at, at + 1) for at, tag in enumerate(sentence.tags) if tag[:2] in ("JJ", "VB")]
    cores = (_core(sentence, *place) for place in [*places, *_compounds(sentence.tags)])
    for core in {(core.first, core.stop): core for core in cores if core}.values():
        # A pronoun needs its own sentence around it.
        if len(core.tags) <= _LONGEST_PHRASE and {"PRP", "PRP$", "EX"}.isdisjoint(core.tags):
            yield core


def _core(sentence: Sentence, first: int, stop: int) -> Mention | None:
    tags, words = sentence.tags, sentence.words
    while first < stop and (
        tags[first] in ("IN", "TO", "PRP$", "``") or words[first].lower() in _ARTICLES
    ):
        first += 1
    while first < stop and tags[stop - 1] in (",", ".", ":", "''"):
        stop -= 1
    return Mention(sentence, first, stop) if first < stop else None


def _compounds(tags: list[str]) -> Iterator[Span]:
    """Runs of nouns with their adjectives, which a flat list such as "a, b and c" hides."""
    code = "".join("n" if tag[:2] == "NN" else "j" if tag == "JJ" else " " for tag in tags)
    return (run.span() for run in re.finditer(r"j*n+", code))
