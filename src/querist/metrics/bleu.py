"""BLEU-4, by sacreBLEU."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from querist.metrics.figure import Figure, measure


def bleu(questions: Sequence[str], references: Sequence[str]) -> Figure:
    """Corpus BLEU-4, lower-cased, with one reference for each question."""
    # Only each sentence's counts are taken from this scorer, so its effective order is moot.
    counter = BLEU(lowercase=True, effective_order=True)
    each = (counter.sentence_score(q, [r]) for q, r in zip(questions, references, strict=True))
    counts = [[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in each]
    settings = str(counter.get_signature()).replace("eff:yes", "eff:no")
    return measure("BLEU-4", counts, f"sacreBLEU {settings}", _corpus_score)


def _corpus_score(sums: NDArray[np.float64]) -> float:
    counts = [int(count) for count in sums]
    return BLEU.compute_bleu(counts[:4], counts[4:8], counts[8], counts[9], "exp").score
