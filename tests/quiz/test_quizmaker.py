from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import querist
from querist.quiz.surroundings import related
from querist.records import BLANK, Pair, Passage
from querist.rows import pair_id
from querist.settings import Settings
from querist.stages import load_quizmaker

KINDS = ("short", "choice", "cloze", "truefalse")
TOWN = (
    "Helen Marsh founded the Harbour Company in Lisbon in 1871. Thomas Keller designed the pier. "
    "Anna Berg painted the town hall. Peter Novak wrote a history of the Royal Society.",
    "The steam engine drives the ferry across the bay. A diesel engine powers the tug. "
    "The petrol engine starts the pump. An electric motor turns the crane.",
    "The ferry carries wool, timber and salt. Farmers grow barley. Miners dig coal. "
    "Weavers buy cotton. Bakers need flour.",
)


@pytest.fixture(scope="module")
def maker():
    return load_quizmaker(Settings())


def source(question, answer, text, siblings=()):
    start = text.index(answer)
    identity = pair_id("d", text, start, answer, "short")
    pair = Pair(identity, question, answer, text, start, "town.txt", "d", "line 1", 0.9)
    return pair, Passage(text, siblings=siblings, index=siblings.index(text) if siblings else 0)


def item(maker, kind, *fact):
    return maker.items([source(*fact)], (kind,))[0]


@pytest.fixture(scope="module")
def dated(facts):
    questions = [f"When did {f.split(' in ')[0].replace('opened', 'open')}?" for f in facts[:80]]
    return [source(q, str(1700 + i), facts[i]) for i, q in enumerate(questions)]


def test_one_paragraph_gives_people_beside_a_person(maker):
    made = item(maker, "choice", "Who designed the pier?", "Thomas Keller", TOWN[0])
    assert set(made.choices) == {"Helen Marsh", "Thomas Keller", "Anna Berg", "Peter Novak"}


def test_a_building_never_stands_beside_a_person(maker):
    text = f"{TOWN[0]} Masons raised the Citadel of Marwan."
    spare = maker.spare_distractors(*source("Who designed the pier?", "Thomas Keller", text), 9)
    assert set(spare) == {"Helen Marsh", "Anna Berg", "Peter Novak"}


def test_options_share_the_answers_article_and_capital(maker):
    made = item(maker, "choice", "What drives the ferry?", "The steam engine", TOWN[1], TOWN)
    assert {"The diesel engine", "The petrol engine"} < set(made.choices)
    assert all(choice.startswith("The ") for choice in made.choices)


def test_the_rest_of_the_answers_list_is_never_offered(maker):
    spare = maker.spare_distractors(*source("What does the ferry carry?", "wool", TOWN[2], TOWN), 9)
    assert "cotton" in spare
    assert not {"timber", "salt", "wool"} & set(spare)


def test_a_closed_set_supplies_what_the_text_lacks(maker):
    text = "The market opens on Tuesday and on Friday."
    made = item(maker, "choice", "On which day does the market open?", "Tuesday", text)
    assert all(choice.endswith("day") for choice in made.choices)
    assert "Friday" not in made.choices


def test_an_item_is_never_padded(maker):
    fact = "Who designed the pier?", "Thomas Keller", "Thomas Keller designed the pier."
    assert item(maker, "choice", *fact) is None
    assert item(maker, "truefalse", *fact) is None


def test_the_answer_takes_every_position_alike(maker, dated):
    places = Counter(i.choices.index(i.answer) for i in maker.items(dated, ("choice",)))
    assert all(10 <= places[place] <= 30 for place in range(4))


def test_spare_distractors_are_new(maker, dated):
    (made,) = maker.items(dated[:1], ("choice",))
    spare = maker.spare_distractors(made, dated[0][1], 5)
    assert len({*spare, *made.choices}) == 9


def test_half_the_statements_are_true_and_all_are_worded_alike(maker, dated):
    made = maker.items(dated, ("truefalse",))
    assert Counter(each.truth for each in made) == {True: 40, False: 40}
    for each in made:
        opening, year = each.question.removesuffix(".").rsplit(" ", 1)
        assert each.context.startswith(opening)
        assert (year == each.answer) == each.truth


def test_a_statement_gets_the_article_that_the_answer_left_out(maker):
    made = item(maker, "truefalse", "What powers the tug?", "diesel engine", TOWN[1], TOWN)
    assert made.answer == "diesel engine"
    assert made.question.split()[0] in ("A", "An")
    assert (made.question == "A diesel engine powers the tug.") == made.truth


def test_a_question_that_claims_more_than_its_sentence_makes_no_statement(maker):
    assert item(maker, "truefalse", "When did Helen Marsh die?", "1871", TOWN[0]) is None


def test_a_cloze_is_the_sentence_with_a_blank_and_there_is_one_a_sentence(maker):
    both = [source("?", answer, TOWN[0]) for answer in ("1871", "Lisbon")]
    first, second = maker.items(both, ("cloze",))
    assert first.question == f"Helen Marsh founded the Harbour Company in Lisbon in {BLANK}."
    assert second is None


@pytest.mark.parametrize(
    "sentence",
    [
        "It carries barley across the wide northern bay every week.",
        "In 1871, she shipped barley across the wide northern bay.",
        "However, the ferry carries barley across the northern bay.",
        "The ferry carries barley across this bay every single week.",
        "The ferry carries barley to mills that grind barley into meal.",
        "Does the ferry carry barley across the wide northern bay?",
        "The ferry carries barley across the bay, as Figure 2 shows.",
        "The ferry carries barley-based feed across the northern bay.",
        "Sacks of barley on the deck of the northern ferry.",
    ],
)
def test_a_sentence_that_leans_on_others_or_tells_its_answer_makes_no_cloze(maker, sentence):
    assert item(maker, "cloze", "?", "barley", sentence) is None


def test_a_mix_is_even_and_keeps_each_pairs_answer_and_place(maker, dated):
    made = maker.items(dated, KINDS)
    assert Counter(each.kind for each in made) == dict.fromkeys(KINDS, 20)
    for each, (pair, _) in zip(made, dated, strict=True):
        assert each.context[each.answer_start :].startswith(pair.answer)
        assert each.id == pair_id("d", pair.context, pair.answer_start, pair.answer, each.kind)


def test_items_do_not_depend_on_threads_or_earlier_calls(maker, dated):
    batch = [*dated[:6], source("What powers the tug?", "diesel engine", TOWN[1], TOWN)]
    expected = type(maker)(Settings()).items(batch, KINDS)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: maker.items(batch, KINDS), range(3))) == [expected] * 3


def test_the_work_for_a_passage_does_not_grow_with_its_document(facts):
    def read(copies):
        texts = tuple(f"{fact} Entry {i}." for i in range(copies) for fact in facts)
        return related(Passage(texts[100], siblings=texts, index=100))

    assert read(1) == read(50)


@given(st.data())
def test_any_span_gives_a_sound_item_or_none(maker, data):
    text = data.draw(
        st.sampled_from([*TOWN, "“Naïve” 東京 ships (a) cost $4.50 — 😀 \u200b of the."])
    )
    start = data.draw(st.integers(0, len(text) - 1))
    answer = text[start : start + data.draw(st.integers(1, 25))].strip() or text
    for kind in KINDS[1:]:
        made = item(maker, kind, "What does the ferry carry?", answer, text)
        if made and kind == "choice":
            assert len(set(made.choices)) == 4
            assert answer in made.choices
        elif made and kind == "cloze":
            assert made.question.replace(BLANK, answer) in text


@pytest.mark.parametrize("kind", KINDS[1:])
def test_generate_makes_each_kind(example, kind):
    assert [each.kind for each in querist.generate(example, 2, kind=kind)] == [kind] * 2
