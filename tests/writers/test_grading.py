import pytest

from querist.writers.citation import citation_html, place
from querist.writers.grading import as_question


@pytest.fixture
def ask(make_pair):
    def question(marked, question="What is it?"):
        before, answer, after = marked.split("|") if "|" in marked else ("It is ", marked, " now.")
        context = before + answer + after
        return as_question(make_pair(answer, question, context, answer_start=len(before)))

    return question


@pytest.mark.parametrize(
    ("answer", "question", "value", "unit"),
    [
        ("1822", "When?", "1822", ""),
        ("in 1969", "When?", "1969", ""),
        ("0", "How many?", "0", ""),
        ("1,000", "How many?", "1000", ""),
        ("−40 °C", "How cold?", "-40", ", in °C"),
        ("Twenty-one", "How many?", "21", ""),
        ("about 1,500.5 km", "How far?", "1500.5", ", in km"),
        ("six hundred", "How many?", "600", ""),
        ("1.5 thousand km", "How far?", "1500", ", in km"),
        ("45%", "What share?", "45", ", in percent"),
        ("$3 million", "How much?", "3", ", in millions of dollars"),
        ("2.5 billion years", "How old?", "2.5", ", in billions of years"),
        ("four layers", "How many layers has the model?", "4", ""),
        ("19.3 g/cm³", "How dense is gold?", "19.3", ", in g/cm³"),
    ],
)
def test_quantities_are_numeric_and_name_their_unit(ask, answer, question, value, unit):
    asked = ask(answer, question)
    assert (asked.type, asked.right) == ("number", (value,))
    assert asked.stem == f"{question} (Answer with a number{unit}.)"


@pytest.mark.parametrize(
    "answer",
    [
        *["1990s", "007", "1,5", "1.2.3", "10.0.0.1", "5G", "3D", "1914-1918", "1/2", "44 BC"],
        *["4th", "more than 40", "one third", "two or more layers", "1984 Olympics", "10²"],
        *["1e5", "12345678901234567890", "-", "two hundred fifty", "one-way", "Seven Years"],
    ],
)
def test_what_is_not_one_plain_number_is_typed(ask, answer):
    assert ask(answer, "How many layers are there?").type == "typed"


def test_a_unit_never_gives_the_answer_away(ask):
    asked = ask("four layers", "What does the model have?")
    assert (asked.stem, asked.right) == ("What does the model have?", ("four layers", "4 layers"))


@pytest.mark.parametrize(
    ("marked", "accepted", "refused"),
    [
        ("the nucleus", ["nucleus"], []),
        ("It needs a |router| now.", ["a router", "the router"], []),
        ("|A router| forwards it.", ["router", "the router"], []),
        ("A minor", [], ["minor"]),
        ("in Paris", ["Paris"], []),
        ("in vitro", [], ["vitro"]),
        ("“store-and-forward”", ["store-and-forward", "store and forward"], []),
        ("Gödel’s theorem", ["Godel's theorem", "Gödel's theorem"], []),
        ("Ohm's law", ["Ohm’s law"], []),
        ("H₂O", ["H2O"], []),
        ("10²", [], ["102"]),
        ("April 26", ["26 April"], []),
        ("the 19th century", ["nineteenth century", "the nineteenth century"], []),
        ("over 1,200", ["more than 1200"], ["1200"]),
        ("C++", [], ["C"]),
        ("July 20, 1969", ["20 July 1969"], []),
        ("Domain Name System (DNS)", ["DNS", "Domain Name System"], []),
        ("Ask the |Domain Name System| (DNS).", ["DNS"], []),
        ("Ask the Domain Name System (|DNS|).", ["Domain Name System"], []),
        ("Ask |Ada Byron| (UK).", [], ["UK"]),
        ("They sent |Ada Byron (UK)| home.", ["Ada Byron"], ["UK"]),
    ],
)
def test_obvious_variants_are_accepted_and_no_others(ask, marked, accepted, refused):
    right = ask(marked).right
    assert set(accepted) <= set(right)
    assert not set(refused) & set(right)
    assert len({wording.lower() for wording in right}) == len(right)


def test_the_question_is_not_its_own_answer(ask):
    assert "DNS" not in ask("The |Domain Name System| (DNS).", "What does DNS stand for?").right


def test_a_long_answer_is_an_essay_with_a_model_answer(quiz):
    asked = as_question(quiz[2])
    assert (asked.type, asked.right) == ("essay", ())
    assert asked.feedback.startswith(f"Model answer: {quiz[2].answer}")


def test_feedback_quotes_one_sentence_and_names_its_place(quiz):
    assert citation_html(quiz[0]) == (
        "“Her oldest hive stands in <b>the orchard</b> and gave 12.5 kg of honey in 2019.” "
        "(bees.pdf, page 4)"
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("/home/ada/exams/bees.pdf", "bees.pdf, page 4"),
        (r"C:\Users\Ada\bees.pdf", "bees.pdf, page 4"),
        ("-", "page 4"),
        ("<text>", "page 4"),
        ("", "page 4"),
    ],
)
def test_place_never_names_folders(make_pair, source, expected):
    assert place(make_pair(source=source)) == expected
