"""The checks together: the cheap ones on wording first, then the reader and the scorer."""

from collections.abc import Sequence

from querist.checks.reader import Reader, Reading
from querist.checks.scorer import EXPECTED_F1, FIRST_F1, Scorer, evidence
from querist.checks.verdict import Reason, Verdict
from querist.checks.wording import wording_faults
from querist.records import Target

SAME_ANSWER = 0.6
"""The token F1 from which the reader's answer counts as the given one."""
SURE = 0.45
"""The least token F1 that the reader must expect between its answer and the given one."""
PASS_MARK = 0.3
"""The least score."""
_FAULT_DISCOUNT = 0.25


class Checker:
    def __init__(self, reader: Reader, scorer: Scorer) -> None:
        self.reader, self.scorer = reader, scorer

    def check(
        self, pairs: Sequence[tuple[str, Target]], *, thorough: bool = False
    ) -> list[Verdict]:
        """A verdict on each question.

        The score is the chance that the pair is usable as it stands, marked down for faults of
        wording. Unless `thorough`, such a fault spares the reader.
        """
        faults = [wording_faults(*pair) for pair in pairs]
        verdicts = [Verdict(0.0, found) for found in faults]
        read = [i for i, found in enumerate(faults) if thorough or not found]
        for i, reading in zip(read, self.reader.readings([pairs[i] for i in read]), strict=True):
            verdicts[i] = self._verdict(*pairs[i], reading, faults[i])
        return verdicts

    def _verdict(
        self, question: str, target: Target, reading: Reading, faults: tuple[Reason, ...]
    ) -> Verdict:
        signs = evidence(question, target, reading)
        score = self.scorer.score(signs, reading.states, self.reader.identity)
        reasons = faults
        if not reading.guesses[0].text:
            reasons += (Reason.UNANSWERED,)
        elif signs[FIRST_F1] < SAME_ANSWER:
            reasons += (Reason.OTHER_ANSWER,)
        elif signs[EXPECTED_F1] < SURE:
            reasons += (Reason.UNSURE,)
        elif score < PASS_MARK:
            reasons += (Reason.POOR,)
        return Verdict(round(score * _FAULT_DISCOUNT ** len(faults), 4), reasons)
