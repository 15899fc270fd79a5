from itertools import pairwise

import pytest

from querist.phrases.rules import RulesExtractor
from querist.questions.rules import RulesGenerator
from querist.records import Target
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.syntax.parser import Parser

MILL = "In 1843, Ada Byron (a poet's daughter) built three mills in Leeds."
ODD = ["", " ", "(aside)", "?!", "((( 😀", "word " * 350, "It was. They did so."]


@pytest.fixture(scope="module")
def parser():
    return Parser(ModelFolder.open("parser"), Hardware(threads=1))


def target(context, answer):
    return Target(context, start := context.index(answer), start + len(answer))


@pytest.mark.parametrize(
    ("context", "answer", "expected"),
    [
        (MILL, "1843", "When did Ada Byron build three mills in Leeds?"),
        (MILL, "Ada Byron", "Who built three mills in Leeds in 1843?"),
        (MILL, "three", "How many mills did Ada Byron build in Leeds in 1843?"),
        ("The treaty was signed in Paris.", "Paris", "Where was the treaty signed?"),
        ("These pumps remove the water.", "These pumps", "What removes the water?"),
        ("The test relies on a magnet.", "a magnet", "What does the test rely on?"),
        ("The crew mended the sail and ate the fish.", "the fish", "What did the crew eat?"),
        ("We met Tom Reed, the mayor of Hull.", "Tom Reed", "Who was the mayor of Hull?"),
        ("The price of salt was high.", "salt", "The price of what was high?"),
    ],
)
def test_questions(parser, context, answer, expected):
    assert RulesGenerator(parser).ask([target(context, answer)]) == [expected]


def test_every_target_gets_a_question(parser):
    targets = [Target(text, 0, min(len(text), 3)) for text in ODD]
    targets += [target(MILL, "poet"), target(MILL, "."), Target(MILL, 0, len(MILL))]
    questions = RulesGenerator(parser).ask(targets)
    assert [question[-1] for question in questions] == ["?"] * len(targets)
    assert RulesGenerator(parser).ask([]) == []


def test_phrases_are_spans_in_reading_order(parser):
    passages = [MILL, *ODD]
    found = RulesExtractor(parser).extract(passages)
    assert {"1843", "Ada Byron"} <= {phrase.text for phrase in found[0]}
    assert found[-1] == []
    for text, phrases in zip(passages, found, strict=True):
        assert all(text[p.start : p.end] == p.text and 0 < p.score < 1 for p in phrases)
        assert all(a.end <= b.start for a, b in pairwise(phrases))
