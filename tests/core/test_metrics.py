import pytest
import sacrebleu

from querist.metrics.answers import multi_span, token_f1
from querist.metrics.bleu import bleu
from querist.metrics.figure import measure


@pytest.mark.parametrize(
    ("predicted", "gold", "f1"),
    [("The Red Fox.", "red fox", 1), ("red fox", "red", 2 / 3), ("fox", "dog", 0), ("", "dog", 0)],
)
def test_token_f1(predicted, gold, f1):
    assert token_f1(predicted, gold) == pytest.approx(f1)


def test_multi_span_matches_each_phrase_with_its_best():
    f1, precision, recall = multi_span(["red fox", "moon"], ["red fox", "fox", "sun"])
    assert (precision, recall) == pytest.approx((1 / 2, 5 / 9))
    assert f1 == pytest.approx(10 / 19)
    assert multi_span([], ["sun"]) == (0, 0, 0)


def test_bleu_is_sacrebleus_corpus_score():
    ours = ["Who built the old stone bridge?", "When did it rain?", "Why?"]
    theirs = ["who built the old bridge over there?", "When did it snow?", "Why not go?"]
    figure = bleu(ours, theirs)
    assert figure.value == pytest.approx(
        sacrebleu.corpus_bleu(ours, [theirs], lowercase=True).score
    )
    assert "case:lc" in str(figure)


def test_the_interval_is_that_of_a_mean():
    figure = measure("share", [0, 1] * 200, "")
    assert (figure.low, figure.value, figure.high) == pytest.approx((0.451, 0.5, 0.549), abs=0.01)
