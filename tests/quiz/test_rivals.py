import pytest

from querist.quiz.options import article_mended, capitalised, echoes_alone
from querist.quiz.rivals import Rivals, has_other_answers, overlaps
from querist.records import Pair

OWN = "The keeper trims the wick and the fuse every night."
PAIR = Pair("id", "What does the keeper trim?", "wick", OWN, OWN.index("wick"), "", "", "", 1.0)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("nucleus", "nuclei", True),
        ("Curie", "Marie Curie", True),
        ("URLs", "uniform resource locator", True),
        ("U.S. Navy", "United States Navy", True),
        ("Zürich", "Zurich", True),
        ("group of sailors", "crew of sailors", True),
        ("e-mail", "email", True),
        ("layered model", "layered design", True),
        ("link layer", "transport layer", False),
        ("Ford Foundation", "Ford Motors", False),
    ],
)
def test_overlap(one, other, expected):
    assert overlaps(one, other) == overlaps(other, one) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The wick, also called the snuff, is cotton.", True),
        ("A wick (snuff) is cotton.", True),
        ("The wick, a snuff, is cotton.", True),
        ("The snuff is the burnt end of the wick.", True),
        ("At dawn the keeper trims the snuff.", True),
        ("The wick is cotton, while the snuff is black.", False),
        ("Sailors bought snuff in the port.", False),
    ],
)
def test_what_a_sentence_makes_right_too(sentence, expected):
    assert Rivals(PAIR, "wick", OWN, [OWN, sentence]).by_wording("snuff") == expected


def test_a_member_of_the_answers_list_is_right_too():
    assert Rivals(PAIR, "wick", OWN, [OWN]).by_wording("fuse")


@pytest.mark.parametrize(
    ("question", "context", "expected"),
    [
        ("What is not a metal?", "Try wood.", True),
        ("What is an example of a fuel?", "Try wood.", True),
        ("What is the hull?", "It is not wood.", True),
        ("What is the hull made of?", "It is wood.", False),
    ],
)
def test_questions_with_answers_beyond_the_text(question, context, expected):
    pair = Pair("id", question, "wood", context, context.index("wood"), "", "", "", 1.0)
    assert has_other_answers(pair) == expected


@pytest.mark.parametrize(
    "text",
    ["an hour", "a unit", "an umbrella", "an FM radio", "a MAC address", "An 8-bit code", "a Mole"],
)
def test_the_article_follows_the_sound(text):
    article, rest = text.split(" ", 1)
    assert article_mended(f"{article[0]} {rest}") == article_mended(f"{article[0]}n {rest}") == text


def test_a_capital_is_given_only_where_it_changes_no_meaning():
    given = ["éclair", "pH level", "β-decay"]
    assert list(map(capitalised, given)) == ["Éclair", "pH level", "β-decay"]


def test_an_answer_may_not_be_the_only_echo_of_its_question():
    question = "Which layer sends frames?"
    assert echoes_alone("link layer", ["router", "gateway"], question)
    assert not echoes_alone("link layer", ["router", "transport layer"], question)
