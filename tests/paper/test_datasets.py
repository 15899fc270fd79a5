import gzip
import json
from pathlib import Path

import pytest

from querist import InputError
from querist.datasets import Answer, load_datasets

TEXT = "Port Elm -- The ferry sank in 1904 near Gull Rock.\u2028 Nobody was lost."


def story(name, split, *consensus):
    questions = [{"q": f"Question {i}? ", "consensus": each} for i, each in enumerate(consensus)]
    return {"storyId": name, "text": TEXT, "type": split, "questions": questions}


def test_newsqa_gives_the_chosen_splits_consensus_without_bad_questions(tmp_path):
    year, rock = {"s": 30, "e": 35}, {"s": 40, "e": 49}
    stories = [
        story("a", "train", year, {"badQuestion": True}, {"noAnswer": True}),
        story("b", "test", rock),
    ]
    (path := tmp_path / "combined.json").write_text(json.dumps({"data": stories, "version": "1"}))
    (train,), (test,) = (load_datasets([Path(f"{path}#{split}")]) for split in ("train", "test"))
    assert [(q.text, q.answers) for q in train.questions] == [
        ("Question 0?", (Answer("1904", 30),)),
        ("Question 2?", ()),
    ]
    assert test.questions[0].answers == (Answer("Gull Rock", 40),)
    with pytest.raises(InputError, match="add #train, #dev or #test"):
        load_datasets([path])


def test_mrqa_spans_include_their_end(tmp_path):
    detected = [{"text": "gull rock", "char_spans": [[40, 48]]}]
    qas = [{"qid": "q1", "question": "Where?", "detected_answers": detected, "answers": ["x"]}]
    rows = [{"header": {"dataset": "Ferries", "split": "dev"}}, {"context": TEXT, "qas": qas}]
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\r\n" for row in rows)
    (path := tmp_path / "ferries.jsonl.gz").write_bytes(gzip.compress(lines.encode("utf-8-sig")))
    (paragraph,) = load_datasets([path])
    assert paragraph.questions[0].answers == (Answer("Gull Rock", 40),)


def test_squad_2_keeps_an_impossible_question_without_its_plausible_answer(tmp_path):
    year = [{"text": "1904", "answer_start": 30}]
    qas = [
        {"id": "1", "question": "When?", "answers": year, "is_impossible": False},
        {"id": "2", "question": "Why?", "answers": [], "plausible_answers": year},
    ]
    data = {"version": "v2.0", "data": [{"paragraphs": [{"context": TEXT, "qas": qas}]}]}
    (path := tmp_path / "squad.json").write_text(json.dumps(data, indent=1))
    (paragraph,) = load_datasets([path])
    assert [question.answers for question in paragraph.questions] == [(Answer("1904", 30),), ()]


@pytest.mark.parametrize("text", ["", "[]", "7", '{"data": 1}', '{"context": "a"}', "{"])
def test_another_layout_is_named(tmp_path, text):
    (path := tmp_path / "odd.json").write_text(text)
    with pytest.raises(InputError, match=r"odd\.json: "):
        load_datasets([path])
