"""Decks, imported and rendered by Anki's own engine."""

import time
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from querist.records import BLANK
from querist.writers import WriteOptions, write_pairs


@pytest.fixture(scope="module")
def anki(consumer):
    return consumer("anki.collection")


@pytest.fixture
def collection(anki, tmp_path):
    with closing(anki.Collection(str(tmp_path / "user.anki2"))) as collection:
        yield collection


@pytest.fixture(scope="module")
def study(anki, tmp_path_factory):
    def import_pairs(collection, pairs, title=None):
        path = tmp_path_factory.mktemp("deck") / "bees.apkg"
        write_pairs(pairs, path, WriteOptions(title=title))
        request = anki.ImportAnkiPackageRequest(package_path=str(path))
        log = collection.import_anki_package(request).log
        assert not log.conflicting
        return len(log.new), len(log.updated)

    return import_pairs


def cards(collection):
    return [collection.get_card(id) for id in collection.find_cards("", order="c.due")]


def visible(side):
    page = LexborHTMLParser(side)
    page.strip_tags(["style"])
    assert {node.tag for node in page.body.traverse()} <= {
        *["body", "div", "p", "b", "br", "hr", "ol", "li", "span"]
    }
    return page.body.text()


def test_each_kind_is_a_card_ready_to_study(collection, study, quiz):
    assert study(collection, quiz, "Bees::hives") == (7, 0)
    deck = cards(collection)
    fronts = [visible(card.question()) for card in deck]
    backs = [visible(card.answer()) for card in deck]
    assert fronts[0] == "Where is the hive?"
    assert backs[0].startswith("Where is the hive?the orchard“Her oldest hive")
    assert "the meadow" in fronts[3]
    assert "B. the orchard" in backs[3]
    assert fronts[4] == "[...] keeps bees."
    assert fronts[5] == "True or false?The hive stands in the barn."
    assert backs[5].startswith(fronts[5] + "False")
    assert all(back.endswith("(bees.pdf, page 4)") for back in backs)
    assert [deck.name for deck in collection.decks.all_names_and_ids()] == ["Bees:hives", "Default"]
    collection.decks.select(deck[0].did)
    assert collection.sched.counts() == (7, 0, 0)
    assert collection.fix_integrity()[1]


def test_importing_again_updates_and_keeps_progress(collection, study, quiz, monkeypatch):
    study(collection, quiz)
    collection.decks.select(cards(collection)[0].did)
    first = collection.sched.getCard()
    collection.sched.answerCard(first, 3)
    later = time.time() + 5
    monkeypatch.setattr(time, "time", lambda: later)
    edited = [replace(quiz[0], question="Where does it stand?"), *quiz[1:]]
    assert study(collection, edited, "Another title")[0] == 0
    assert (collection.note_count(), collection.card_count()) == (7, 7)
    card = collection.get_card(first.id)
    assert (visible(card.question()), card.reps) == ("Where does it stand?", 1)


def test_pairs_that_share_an_id_do_not_replace_each_other(collection, study, make_pair):
    twins = [make_pair(id="1"), make_pair(id="1", question="Where are the bees?")]
    assert study(collection, twins) == (2, 0)
    assert study(collection, twins)[0] == 0
    assert study(collection, [make_pair(id="1", document_id="wasps.pdf")]) == (1, 0)


@settings(max_examples=3, derandomize=True, deadline=None, phases=[Phase.generate])
@given(data=st.data())
def test_text_stays_text(anki, tmp_path_factory, study, awkward_pairs, flat, data):
    pairs = data.draw(awkward_pairs)
    with closing(anki.Collection(str(tmp_path_factory.mktemp("user") / "a.anki2"))) as collection:
        study(collection, pairs)
        for pair, card in zip(pairs, cards(collection), strict=True):
            assert flat(pair.question).replace(BLANK, "[...]") in visible(card.question())
            assert flat(pair.answer) in visible(card.answer())
            assert not card.question_av_tags() + card.answer_av_tags()
            if pair.kind == "cloze":
                deletion = LexborHTMLParser(card.answer()).css_first(".cloze")
                assert deletion.text() == flat(pair.answer)
