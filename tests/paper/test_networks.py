"""The mechanisms of the paper's networks, on tiny untrained or overfitted ones."""

import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from querist.paper.layers import STOP
from querist.paper.pointer_softmax import PointerSoftmax
from querist.paper.vectors import Vectors
from querist.paper.words import WINDOW, words_in
from querist.phrases.nes import Nes, NesExtractor, entity_windows
from querist.phrases.ptrnet import LONGEST, PtrNet, PtrNetExtractor
from querist.questions.pointer import PointerGenerator, query_for
from querist.records import KeyPhrase, Target

SHORT = "Dvořák built the pier in 1871."
LONG = "The NASA probe reached Mars in 1976, and it sent 52,000 pictures home to Pasadena."
ASKED = [
    (SHORT, "1871", "When did Dvořák build the pier?"),
    (SHORT, "Dvořák", "Who built the pier?"),
    (LONG, "Mars", "What did the NASA probe reach?"),
]
SHORTLIST = ["when", "who", "what", "did", "build", "reach", "the", "?"]


@pytest.fixture(autouse=True)
def seeded_on_one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def vectors():
    known = sorted({*words_in(f"{SHORT} {LONG}").lower, *SHORTLIST} - {"dvořák"})
    table = np.random.default_rng(0).normal(size=(len(known), 24)).astype(np.float32)
    return Vectors.of({word: row for row, word in enumerate(known)}, table)


def target(text, answer):
    return Target(text, text.index(answer), text.index(answer) + len(answer))


def phrase(text, answer):
    return KeyPhrase(answer, text.index(answer), text.index(answer) + len(answer), 1.0)


def overfit(network, batch, steps):
    adam = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(steps):
        adam.zero_grad()
        network.loss(batch).backward()
        adam.step()
    return network.eval()


def first_word_chances(network, targets):
    encoded, memory = network.encode([query_for(each) for each in targets])
    y = network.embedding([[STOP]] * len(targets))[:, 0]
    memory, alpha, v = network.step(y, memory, encoded)
    return network.mixture(y, memory[0], v, alpha, encoded.answer, encoded.ids)


@pytest.mark.parametrize("distances", [False, True])
def test_the_mixture_sums_to_one_and_padding_changes_nothing(vectors, distances):
    network = PointerSoftmax(vectors, SHORTLIST, 16, distances=distances).eval()
    others = [target(LONG, "52,000 pictures home to Pasadena"), target(LONG, "Mars")]
    together = first_word_chances(network, [*others, target(SHORT, "pier")])
    (alone,) = first_word_chances(network, [target(SHORT, "pier")])
    assert together.sum(1).tolist() == pytest.approx([1, 1, 1])
    torch.testing.assert_close(together[2, : len(alone)], alone)


def test_leaving_finished_questions_behind_does_not_change_the_loss(vectors):
    network = PointerSoftmax(vectors, SHORTLIST, 16).eval()
    batch = [(query_for(target(t, a)), words_in(q).lower) for t, a, q in ASKED]
    batch += batch[1:2] * 16
    sizes = [len(question) + 1 for _, question in batch]
    each = [network.loss([example]).item() for example in batch]
    assert network.loss(batch).item() == pytest.approx(np.average(each, weights=sizes), rel=1e-5)


def test_the_generator_overfits_and_copies_an_unknown_word_as_the_source_spells_it(vectors):
    batch = [(query_for(target(t, a)), words_in(q).lower) for t, a, q in ASKED]
    network = overfit(PointerSoftmax(vectors, SHORTLIST, 32, 0), batch, 70)
    assert "dvořák" not in vectors.rows
    for beams in (1, 4):
        questions = PointerGenerator(network, beams).ask([target(t, a) for t, a, _ in ASKED])
        assert questions == [question for _, _, question in ASKED]


def test_the_pointer_overfits_and_stops_by_itself(vectors):
    wanted = {SHORT: ["Dvořák"], LONG: ["The NASA probe", "1976", "52,000 pictures"]}
    batch = [
        (words_in(t), [words_in(t).cover(phrase(t, a).start, phrase(t, a).end) for a in answers])
        for t, answers in wanted.items()
    ]
    found = PtrNetExtractor(overfit(PtrNet(vectors, 16, 0), batch, 60)).extract(list(wanted))
    assert found == [
        [
            KeyPhrase(a, t.index(a), t.index(a) + len(a), pytest.approx(1, abs=0.2))
            for a in wanted[t]
        ]
        for t in wanted
    ]


@pytest.mark.parametrize("seed", range(8))
def test_any_pointer_ends_each_span_after_its_start_whatever_the_padding(vectors, seed):
    torch.manual_seed(seed)
    network, rng = PtrNet(vectors, 8).eval(), random.Random(seed)
    documents = [words_in(" ".join(rng.choices(LONG.split(), k=k))) for k in (1, 9, 70)]
    for words, found in zip(documents, network.decode(documents), strict=True):
        spans = [span for span, _ in found]
        assert all(0 < len(span) <= LONGEST and span.stop <= len(words) for span in spans)
        places = [at for span in spans for at in span]
        assert places == sorted(set(places))
        assert spans == [span for span, _ in network.decode([words])[0]]


def test_the_selector_overfits_keeps_six_and_ignores_padding(vectors):
    names = ["NASA", "probe", "Mars", "1976", "sent", "52,000", "home", "Pasadena"]
    (window,) = entity_windows(LONG, [phrase(LONG, name) for name in names])
    labels = [name not in ("probe", "home") for name in names]
    network = overfit(Nes(vectors, 16, 0), [(window, labels)], 60)

    class Tagger:
        def extract(self, passages):
            return [window.phrases]

    (kept,) = NesExtractor(network, Tagger()).extract([LONG])
    assert [each.text for each in kept] == ["NASA", "Mars", "1976", "sent", "52,000", "Pasadena"]
    (short,) = entity_windows(SHORT, [phrase(SHORT, "the pier")])
    torch.testing.assert_close(network([window, short])[-1:], network([short]))


@given(st.text("aİß. '\"\n,1é😀", max_size=40), st.sampled_from([1, 150]), st.data())
def test_windows_hold_every_word_and_a_query_holds_its_answer(piece, times, data):
    words = words_in(text := f"{piece} Word. " * times)
    assert "".join(text[a:b] for a, b in words.spans) == "".join(text.split())
    assert [span for window in words.windows() for span in window.spans] == words.spans
    start, end = data.draw(st.sampled_from(words.spans))
    query = query_for(Target(text, start, end))
    assert [query.words.spans[at] for at in query.answer] == [(start, end)]
    assert max(map(len, [query.words, *words.windows()])) <= WINDOW
