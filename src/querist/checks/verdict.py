"""What the checks say of a pair."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why a pair is dropped. Each value is what users read."""

    MALFORMED = "is not a well-formed question"
    GIVES_AWAY = "gives its answer away"
    ABSENT_NAME = "names something absent from the passage"
    DANGLING = "points at something that it does not name"
    EMPTY_ANSWER = "has an answer that says nothing"
    NOT_IN_PASSAGE = "has an answer that is not in the passage"
    UNANSWERED = "is not answered by the passage"
    OTHER_ANSWER = "leads the reader to another answer"
    UNSURE = "leaves the reader unsure of the answer"
    POOR = "is unlikely to be usable as it stands"
    UNWANTED = "is not of the sort asked for"
    NO_ITEM = "does not make a good item of the kind asked for"
    REPEAT = "repeats another question"


@dataclass(frozen=True, slots=True)
class Verdict:
    score: float
    reasons: tuple[Reason, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.reasons
