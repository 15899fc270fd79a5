"""Which sorts of question a user wants."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from querist.checks.alignment import copied_share
from querist.checks.wording import question_word
from querist.errors import UsageError
from querist.records import Target
from querist.settings import require_choice

QuestionWord = Literal["what", "which", "who", "when", "where", "why", "how"]


@dataclass(frozen=True, slots=True)
class Filters:
    """With no `question_words`, any will do."""

    question_words: tuple[str, ...] = ()
    max_copied: float = 1.0

    @classmethod
    def of(cls, question_words: str | Sequence[str], max_copied: float) -> "Filters":
        given = [question_words] if isinstance(question_words, str) else question_words
        names = sorted({str(name).strip().casefold() for name in given})
        for name in names:
            require_choice("a question word", name, QuestionWord)
        if not isinstance(max_copied, int | float) or not 0 <= max_copied <= 1:
            raise UsageError(f"max_copied must be from 0 to 1, not {max_copied!r}")
        return cls(tuple(names), max_copied)

    def allow(self, question: str, target: Target) -> bool:
        if self.question_words and question_word(question) not in self.question_words:
            return False
        return self.max_copied >= 1 or copied_share(question, target) <= self.max_copied
