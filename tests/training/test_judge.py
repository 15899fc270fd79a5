import os

import pytest

from querist.errors import InputError
from querist.evaluation.judge import Judge


def test_the_judge_finds_an_answer_past_its_first_window():
    try:
        judge = Judge("distilbert/distilbert-base-cased-distilled-squad")
    except InputError:
        if os.environ.get("CI"):
            raise
        pytest.skip("the judge cannot be downloaded")
    fact = "The ferry was built by Olga Marsh."
    contexts = ["It was a quiet day. " * 100 + fact, fact]
    assert judge.answer(["Who built the ferry?"] * 2, contexts) == ["Olga Marsh"] * 2
