"""The scorer, its training, the filters and what `-n` prefers."""

import json

import pytest

import querist
from querist.checks.alignment import alignment_signs, copied_share
from querist.checks.checker import Checker
from querist.checks.scorer import Scorer
from querist.checks.verdict import Reason
from querist.checks.wording import question_word
from querist.datasets import Answer, Paragraph, Question
from querist.merit import clarity
from querist.rows import target_from_row
from querist.stages import load_checker
from querist.training.corruptions import corruptions
from querist.training.verdicts import Judged, passage_digest, read_verdicts

CONTEXT = (
    "Osmosis is the movement of water across a membrane. "
    "The kidney filters blood, while the liver stores sugar because muscles need it."
)


def row(question, answer, **fields):
    return {"context": CONTEXT, "question": question, "answer": answer, **fields}


def pair(question, answer):
    return question, target_from_row(row(question, answer))


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("In which year did it open?", "which"),
        ("By whom was the pier built?", "who"),
        ("When ice melts, what forms?", "what"),
        ("A man who sails is called what?", "what"),
        ("Why does ice melt when it is warm?", "why"),
        ("Name the builder.", ""),
    ],
)
def test_the_question_word(question, word):
    assert question_word(question) == word


def test_a_made_up_relation_shows_in_the_alignment():
    sound = alignment_signs(*pair("What filters blood?", "kidney"))
    mixed = alignment_signs(*pair("What stores sugar?", "kidney"))
    assert sound["faithful"]
    assert not mixed["faithful"]
    assert mixed["skips contrast by the answer"]
    assert copied_share(*pair("What filters blood?", "kidney")) == pytest.approx(2 / 3)
    assert copied_share(*pair("Which organ cleans blood?", "kidney")) == 0


def test_a_sound_question_outscores_its_corruptions():
    sound, *spoilt = querist.check(
        [
            row("What is the movement of water across a membrane called?", "Osmosis"),
            row("When is the movement of water across a membrane called?", "Osmosis"),
            row("What is the membrane of movement across a water?", "Osmosis"),
            row("What is the movement of water across a membrane called?", "sugar"),
        ]
    )
    assert sound["passed"]
    assert all(sound["score"] > each["score"] for each in spoilt)
    assert spoilt[-1]["score"] < 0.3


def test_the_embedded_scorer_is_for_the_embedded_reader():
    checker = load_checker(querist.Settings())
    assert checker.scorer.reader == checker.reader.identity
    foreign = Checker(checker.reader, Scorer(checker.scorer.heads, "another reader"))
    right, wrong = foreign.check([pair("What filters blood?", a) for a in ("kidney", "sugar")])
    assert right.score > 0.5 > wrong.score


def test_filters(command, facts, tmp_path):
    (text := tmp_path / "facts.txt").write_text("\n\n".join(facts[:3]))
    done = command("generate", text, "--question-word", "who,When")
    assert {question_word(each["question"]) for each in done.rows} == {"who", "when"}
    assert Reason.UNWANTED in done.err

    shares = {
        most: [
            copied_share(each.question, target_from_row(each.to_row()))
            for each in querist.generate(text, max_copied=most)
        ]
        for most in (0.6, 1)
    }
    assert max(shares[0.6]) <= 0.6 < max(shares[1])

    report = querist.Report()
    assert not list(querist.generate(facts[0], 2, question_words="why", report=report))
    assert "filters" in report.shortfall


@pytest.mark.parametrize("options", [{"question_words": ["whence"]}, {"max_copied": 2}])
def test_wrong_filters_are_refused(options):
    with pytest.raises(querist.UsageError):
        querist.generate("Some text.", **options)


def test_n_prefers_a_definition_to_an_aside_and_asks_a_fact_once():
    text = (
        "Now if you look at your desk, you would see three pencils.\n\n"
        "Osmosis is the movement of water across a membrane.\n\n"
        "The movement of water across a membrane is called osmosis.\n\n"
        "Enzymes are proteins that speed up chemical reactions."
    )
    asked = [each.context.casefold() for each in querist.generate(text, 2)]
    assert ["osmosis" in context for context in asked] == [True, False]
    assert "enzymes" in asked[1]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (
            ("What does ATP stand for?", "adenosine triphosphate"),
            ("What does ATP stand for?", "fuel"),
        ),
        (
            ("What has a nucleus and a wall?", "a plant cell"),
            ("What have a nucleus and a wall?", "cells"),
        ),
    ],
)
def test_faults_of_wording_cost_a_place_in_a_quiz(better, worse):
    assert clarity(*better) > clarity(*worse)


def test_verdicts_in_each_layout(jsonl):
    asked = Question("1", "What stores sugar?", (Answer("liver", CONTEXT.index("liver")),))
    rows = [
        row("What filter blood?", "kidney", verdict="accepted", edit={"question": "What is it?"}),
        row("_____ filters blood.", "kidney", verdict="accepted", kind="cloze"),
        row("What filters blood?", "kidney", accepted=False, topic=2),
        {"passage": passage_digest(CONTEXT), "number": 0, "verdict": "accepted"},
    ]
    judged = read_verdicts([jsonl(rows)], [Paragraph("", CONTEXT, (asked,))])
    assert [(each.question, each.usable, each.origin) for each in judged] == [
        ("What filter blood?", False, "review"),
        ("What is it?", True, "review"),
        ("What filters blood?", False, "study"),
        ("What stores sugar?", True, "review"),
    ]
    with pytest.raises(querist.InputError, match=r"line 4.*--passages"):
        read_verdicts([jsonl(rows)])
    with pytest.raises(querist.InputError, match="line 1"):
        read_verdicts([jsonl(["[1]"])])


def test_corruptions_are_seeded_and_differ_from_their_source():
    sound = Judged(*pair("What is the movement of water across a membrane?", "Osmosis"), True)
    made = corruptions([sound] * 100, 0)
    assert made == corruptions([sound] * 100, 0)
    assert len({each.question for each in made} - {sound.question}) >= 3
    assert not any(each.usable or each.question == sound.question for each in made)


def test_the_scorer_learns_a_reviewers_taste(command, jsonl, facts, tmp_path):
    def rows(fact):
        *founder, _, _, town, place, _, year = fact.partition(",")[0].split()
        yield f"When was the {town} {place} opened?", year, "rejected"
        yield f"Who opened the {town} {place}?", " ".join(founder), "accepted"

    *seen, year, founder = (
        {"context": fact, "question": question, "answer": answer, "verdict": verdict, "edit": {}}
        for fact in facts[:21]
        for question, answer, verdict in rows(fact)
    )
    folder = tmp_path / "scorer"
    assert command("train", "scorer", jsonl(seen), "-o", folder).code == 0
    assert json.loads((folder / "card.json").read_text())["role"] == "scorer"
    unseen = jsonl([year, founder], "unseen.jsonl")
    before, after = (
        [each["score"] for each in command("check", unseen, *options).rows]
        for options in ([], ["--scorer-model", folder])
    )
    assert after[0] < before[0] - 0.1
    assert after[1] > after[0]

    assert command("train", "scorer", jsonl(seen), "-o", folder).code == 2
    assert "both accepted and rejected" in command("eval", "scorer", jsonl(seen[:1])).err
    assert "best-scored quarter" in command("eval", "scorer", jsonl(seen[:6])).out
