import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from querist.quiz.neighbours import is_numeric, neighbours


def wrong(answer, seed=0, question="How much?", before="", after=""):
    return neighbours(answer, question, before, after, Random(seed))[:3]


def value(text):
    return float(re.search(r"\d[\d,.]*", text)[0].replace(",", ""))


@pytest.mark.parametrize(
    ("answer", "shape"),
    [
        ("1969", r"19\d\d"),
        ("in 2024", r"in 20(1\d|2[0-5])"),
        ("July 4, 1776", r"July 4, 1[78]\d\d"),
        ("27 March", r"(1?\d|2[0-8]) March"),
        ("the 19th century", r"the (1[678]th|20th|21st) century"),
        ("mid-1980s", r"mid-(19\d|20[01])0s"),
        ("about 1,500 km", r"about (\d,[05]|5)00 km"),
        ("$3 million", r"\$[2-6] million"),
        ("3.14", r"\d\.\d\d"),
        ("Four layers", r"(Two|Three|Five|Six|Seven) layers"),
        ("third", r"first|second|fourth|fifth|sixth"),
        ("95%", r"(\d[05]|100)%"),
        ("100%", r"\d0%"),
        ("32-bit", r"(4|8|16|64|128|256)-bit"),
        ("1914–1918", r"1[89]\d\d–1[89]\d\d"),
    ],
)
def test_neighbours_are_written_as_the_answer_is(answer, shape):
    assert is_numeric(answer)
    for seed in range(20):
        found = wrong(answer, seed)
        assert len({answer, *found}) == 4
        assert all(re.fullmatch(shape, each) for each in found), found


@pytest.mark.parametrize("answer", ["1066", "1998", "347 km", "1,000", "0.75", "12", "40%", "256"])
def test_the_answer_takes_every_rank_alike(answer):
    below = (sum(value(each) < value(answer) for each in wrong(answer, s)) for s in range(400))
    ranks = Counter(below)
    assert all(70 <= ranks[rank] <= 130 for rank in range(4)), ranks


@pytest.mark.parametrize("answer", ["more than 100", "two or more", "10:30", "007", "one year"])
def test_what_has_no_plainly_wrong_neighbour_gets_none(answer):
    assert wrong(answer) == []


def test_a_bound_or_a_label_is_seen_in_the_words_around_it():
    assert wrong("90", before="It sank with over ") == []
    assert wrong("802.11", question="Which standard is used?") == []


@pytest.mark.parametrize(
    "answer",
    ["first aid", "one of the largest", "Apollo 11", "COVID-19", "one-twelfth of an ounce"],
)
def test_a_phrase_that_only_holds_a_number_is_not_one(answer):
    assert not is_numeric(answer)


def test_another_number_of_the_sentence_is_never_offered():
    found = {each for seed in range(40) for each in wrong("2004", seed, after=" and 2005.")}
    assert "2003" in found
    assert "2005" not in found


@given(st.from_regex(r"(about |\$)?[0-9]{1,18}([.,–][0-9]{1,4})?(%|th|s| km)?", fullmatch=True))
def test_any_number_gets_three_distinct_others_or_none(answer):
    found = wrong(answer)
    assert not found or len({answer, *found}) == 4
