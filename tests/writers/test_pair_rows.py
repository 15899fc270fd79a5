import pytest

from querist.errors import InputError
from querist.writers import pair_from_row

ROW = {"question": "Who keeps bees?", "answer": "Ada", "context": "In 2019 Ada kept bees."}


def test_three_fields_are_enough():
    pair = pair_from_row(ROW)
    assert (pair.answer_start, pair.kind, pair.source, pair.score) == (8, "short", "", 0)
    assert pair.id == pair_from_row(ROW | {"question": "Who kept bees?"}).id
    assert pair.document_id != pair_from_row(ROW | {"context": "Ada sings."}).document_id


@pytest.mark.parametrize(
    ("fields", "name", "expected"),
    [
        ({"id": 0}, "id", "0"),
        ({"answer": 2019}, "answer", "2019"),
        ({"title": "Bees"}, "document_id", "Bees"),
        ({"score": "0,5"}, "score", 0.5),
        ({"choices": "", "truth": None}, "kind", "short"),
        ({"choices": '["Bo", "Ada"]'}, "choices", ("Bo", "Ada")),
        ({"answer": "ada", "choices": ["bo", "ada"]}, "choices", ("bo", "Ada")),
        ({"kind": "TrueFalse", "truth": "FALSE"}, "truth", False),
        ({"truth": False}, "kind", "truefalse"),
    ],
)
def test_fields_as_people_save_them(fields, name, expected):
    assert getattr(pair_from_row(ROW | fields), name) == expected


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"question": " "}, "'question' is empty"),
        ({"answer": "Bo"}, "not in its context"),
        ({"answer_start": 2}, "not at answer_start"),
        ({"kind": "essay"}, "'kind' must be one of"),
        ({"kind": "cloze"}, "needs a blank"),
        ({"kind": "truefalse"}, "needs 'truth'"),
        ({"kind": "choice"}, "list of two or more"),
        ({"choices": ["Bo", "Cy"]}, "exactly once"),
        ({"choices": ["Ada", "Ada"]}, "exactly once"),
        ({"choices": ["Ada", None]}, "'choices'"),
        ({"score": "high"}, "from 0 to 1"),
        ({"score": 7}, "from 0 to 1"),
    ],
)
def test_a_row_that_is_no_pair_says_why(fields, message):
    with pytest.raises(InputError, match=message):
        pair_from_row(ROW | fields)
