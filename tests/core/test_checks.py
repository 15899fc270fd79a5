import pytest

import querist
from querist.checks.repeats import Repeats
from querist.checks.verdict import Reason
from querist.checks.wording import wording_faults
from querist.errors import InputError
from querist.rows import target_from_row

CONTEXT = (
    "Irene Castell founded the Harbour Museum in 1921. It holds 4,000 maps of the US coast. "
    "Her brother Paul painted the ceiling in 1930."
)


def row(question, answer="1921"):
    return {"context": CONTEXT, "question": question, "answer": answer}


@pytest.mark.parametrize(
    ("question", "answer", "fault"),
    [
        ("When did Castell found the museum?", "1921", None),
        ("When was Castell's museum founded?", "1921", None),
        ("Which coast do the 4,000 maps show?", "US", None),
        ("Name the founder of the Harbour Museum.", "Irene Castell", None),
        ("When did Castell open her museum?", "1921", None),
        ("Who founded her own museum in 1921?", "Irene Castell", None),
        ("Which museum opened in 1921?", "Harbour Museum", None),
        ("What is the Harbour Museum called?", "the Harbour Museum", Reason.GIVES_AWAY),
        ("When did Napoleon found the museum?", "1921", Reason.ABSENT_NAME),
        ("Who founded the museum in 1821?", "Irene Castell", Reason.ABSENT_NAME),
        ("When did Castéll found the museum?", "1921", Reason.ABSENT_NAME),
        ("When did she found the museum?", "1921", Reason.DANGLING),
        ("When was this museum founded?", "1921", Reason.DANGLING),
        ("What does it hold?", "4,000 maps", Reason.DANGLING),
        ("In what year did it open?", "1921", Reason.DANGLING),
        ("Who helped her?", "Paul", Reason.DANGLING),
        ("How many maps does it take to fill the museum?", "4,000", None),
        ("What was founded in what?", "1921", Reason.MALFORMED),
        ("Castell founded the museum", "1921", Reason.MALFORMED),
        ("Did Castell found the museum?", "1921", Reason.MALFORMED),
        ("When was the museum museum founded?", "1921", Reason.MALFORMED),
        ("When was the museum (of maps founded?", "1921", Reason.MALFORMED),
        ("When was the museum <pad> founded?", "1921", Reason.MALFORMED),
        ("What holds 4,000 maps?", "It", Reason.EMPTY_ANSWER),
    ],
)
def test_faults_of_wording(question, answer, fault):
    faults = wording_faults(question, target_from_row(row(question, answer)))
    assert faults == ((fault,) if fault else ())


def test_the_reader_tells_right_from_wrong():
    right, wrong, beside, absent, again = querist.check(
        [
            row("When was the Harbour Museum founded?"),
            row("When did Paul paint the ceiling?"),
            row("When did the volcano erupt?"),
            row("When was the ceiling painted?", "1066"),
            row("when was the Harbour Museum founded ?"),
        ]
    )
    assert (right["passed"], right["reasons"]) == (True, [])
    assert wrong["reasons"] == [Reason.OTHER_ANSWER]
    assert beside["reasons"] == [Reason.UNANSWERED]
    assert absent["reasons"] == [Reason.NOT_IN_PASSAGE]
    assert again["reasons"] == [Reason.REPEAT]
    assert right["score"] > 0.8 > 0.3 > max(wrong["score"], beside["score"], absent["score"])


def test_the_reader_reaches_an_answer_deep_in_a_long_context():
    context = "Nothing happened that day. " * 600 + CONTEXT
    (checked,) = querist.check([row("When was the Harbour Museum founded?") | {"context": context}])
    assert checked["passed"]


def test_repeats_depend_on_the_document():
    repeats = Repeats()
    assert repeats.is_new("When was the mill built?", "1800", "a")
    assert not repeats.is_new("When was the mill built?", "1900", "a")
    assert not repeats.is_new("The mill was built when?", "1800", "a")
    assert not repeats.is_new("When was the mill built?", "1800", "b")
    assert repeats.is_new("When was the mill built?", "1900", "b")


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ({"answer": "art"}, 15),
        ({"answer": "ART"}, 15),
        ({"answer": 12}, 27),
        ({"answer": 12, "question": "How many dogs barked?"}, 31),
        ({"answer": "12", "answer_start": "31"}, 31),
    ],
)
def test_an_answer_is_found_in_its_place(fields, start):
    context = "The party sold art, at lot 12. 12 dogs barked. Then it rained."
    context = context.replace(". 12", ".\n12")
    assert target_from_row({"context": context, **fields}).start == start


@pytest.mark.parametrize("start", [3, -1, 2.5, True, "x"])
def test_a_wrong_offset_is_refused_not_guessed(start):
    with pytest.raises(InputError, match="answer_start"):
        target_from_row({"context": "The party sold art.", "answer": "art", "answer_start": start})
