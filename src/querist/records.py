"""The frozen records that move from stage to stage. Offsets count code points."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Kind = Literal["short", "choice", "cloze", "truefalse"]
Row = dict[str, Any]
"""One line of a pair file or corpus, with whatever fields its author gave it."""

BLANK = "_____"
"""What stands in a cloze item's question in place of its answer."""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph of the author's prose within a document's text."""

    start: int
    end: int
    locator: str
    heading: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """A text as read, which is never rewritten, and the parts of it to ask about."""

    id: str
    source: str
    text: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """A block, or part of a very long one. `text` begins at `start` in its document.

    `siblings` holds the texts of all the document's passages, of which this is number `index`.
    """

    text: str
    start: int = 0
    source: str = ""
    document_id: str = ""
    locator: str = ""
    heading: str = ""
    siblings: tuple[str, ...] = field(default=(), repr=False, compare=False)
    index: int = 0


@dataclass(frozen=True, slots=True)
class KeyPhrase:
    """A span that people would ask about, with a score from 0 to 1."""

    text: str
    start: int
    end: int
    score: float


@dataclass(frozen=True, slots=True)
class DocumentPhrases:
    """A document's key phrases in reading order, with offsets into its text."""

    document_id: str
    source: str
    phrases: tuple[KeyPhrase, ...]

    def to_row(self) -> Row:
        phrases = [asdict(phrase) for phrase in self.phrases]
        return {"document_id": self.document_id, "source": self.source, "phrases": phrases}


@dataclass(frozen=True, slots=True)
class Target:
    """An answer in its place: what a generator asks about."""

    context: str
    start: int
    end: int
    heading: str = ""

    @property
    def answer(self) -> str:
        return self.context[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Pair:
    """A checked item. `context[answer_start:]` always begins with `answer`.

    A choice item has `choices`, with the answer among them. A cloze item's question is a
    sentence with `BLANK` in it. A true/false item's question is a statement, and `truth` says
    whether it holds.
    """

    id: str
    question: str
    answer: str
    context: str
    answer_start: int
    source: str
    document_id: str
    locator: str
    score: float
    kind: Kind = "short"
    choices: tuple[str, ...] = ()
    truth: bool | None = None

    @property
    def answer_end(self) -> int:
        return self.answer_start + len(self.answer)

    def to_row(self) -> Row:
        """The pair as a line of JSON Lines: without the fields that its kind does not have."""
        row = {name: getattr(self, name) for name in self.__slots__}
        if choices := row.pop("choices"):
            row["choices"] = list(choices)
        if self.truth is None:
            del row["truth"]
        return row
