"""SQuAD's token F1, and the key-phrase paper's multi-span F1 that is built on it."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")


def answer_words(text: str) -> list[str]:
    """Lower-cased, without ASCII punctuation or articles, as SQuAD's scorer has it."""
    return _ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split()


def token_f1(predicted: str, gold: str) -> float:
    ours, theirs = answer_words(predicted), answer_words(gold)
    shared = (Counter(ours) & Counter(theirs)).total()
    return 2 * shared / (len(ours) + len(theirs)) if shared else 0.0


def multi_span(predicted: Sequence[str], gold: Sequence[str]) -> tuple[float, float, float]:
    """F1, precision and recall for one paragraph: each phrase counts by its best match."""
    if not predicted or not gold:
        return 0.0, 0.0, 0.0
    matrix = [[token_f1(ours, theirs) for theirs in gold] for ours in predicted]
    precision = sum(map(max, matrix)) / len(predicted)
    recall = sum(map(max, zip(*matrix, strict=True))) / len(gold)
    return (2 * precision * recall / (precision + recall) if precision else 0.0), precision, recall
