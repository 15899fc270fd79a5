"""The checks together: the cheap ones on wording first, then the reader."""

from collections.abc import Sequence

from querist.checks.reader import Guess, Reader
from querist.checks.verdict import Reason, Verdict
from querist.checks.wording import wording_faults
from querist.metrics.answers import token_f1
from querist.records import Target

SAME_ANSWER = 0.6
"""The token F1 from which the reader's answer counts as the given one."""
PASS_MARK = 0.6
_FAULT_DISCOUNT = 0.25


class Checker:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def check(
        self, pairs: Sequence[tuple[str, Target]], *, thorough: bool = False
    ) -> list[Verdict]:
        """A verdict on each question.

        The score is the token F1 that the reader expects between its answer and the given one,
        marked down for faults of wording. Unless `thorough`, such a fault spares the reader.
        """
        faults = [wording_faults(*pair) for pair in pairs]
        verdicts = [Verdict(0.0, found) for found in faults]
        read = [i for i, found in enumerate(faults) if thorough or not found]
        for i, guesses in zip(read, self.reader.read([pairs[i] for i in read]), strict=True):
            verdicts[i] = _verdict(guesses, pairs[i][1].answer, faults[i])
        return verdicts


def _verdict(guesses: list[Guess], answer: str, faults: tuple[Reason, ...]) -> Verdict:
    agreement = [token_f1(guess.text, answer) for guess in guesses]
    score = sum(f1 * guess.probability for f1, guess in zip(agreement, guesses, strict=True))
    reasons = faults
    if not guesses[0].text:
        reasons += (Reason.UNANSWERED,)
    elif agreement[0] < SAME_ANSWER:
        reasons += (Reason.OTHER_ANSWER,)
    elif score < PASS_MARK:
        reasons += (Reason.UNSURE,)
    return Verdict(round(min(score, 1.0) * _FAULT_DISCOUNT ** len(faults), 4), reasons)
