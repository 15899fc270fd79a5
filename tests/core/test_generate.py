"""The main job through Python, with the embedded models."""

import itertools
import re
from pathlib import Path

import pytest
from hypothesis import example as known
from hypothesis import given, settings
from hypothesis import strategies as st

import querist


@pytest.fixture(scope="module")
def pairs(example):
    return list(querist.generate(example))


def is_grounded(pair):
    return pair.answer and pair.context.startswith(pair.answer, pair.answer_start)


def question_for(context, answer, start=None):
    (row,) = querist.ask([{"context": context, "answer": answer, "answer_start": start}])
    return row["question"]


def test_the_example_gives_grounded_pairs_from_every_section(pairs):
    assert len(pairs) >= 12
    assert all(is_grounded(p) and p.question.endswith("?") and 0 <= p.score <= 1 for p in pairs)
    assert len({p.locator for p in pairs}) >= 3
    assert len({p.id for p in pairs}) == len({p.question for p in pairs}) == len(pairs)
    assert {"1759", "solar panels"} <= {p.answer for p in pairs}


def test_runs_agree_whatever_the_threads(example, pairs):
    assert list(querist.generate(example, settings=querist.Settings(threads=1))) == pairs


def test_what_generate_keeps_passes_check(pairs):
    assert all(row["passed"] for row in querist.check(pairs))


def test_a_sentence_that_opens_with_its_number():
    question = question_for("412 sailors were rescued from the wreck that winter.", "412")
    assert question.startswith("How many sailors")


def test_an_answer_that_also_occurs_earlier():
    context = (
        "The town of Marlow built a new granary beside the old market square in 1831. "
        "A violent flood destroyed the wooden bridge over the northern canal in 1831."
    )
    assert "granary" in question_for(context, "1831", context.index("1831"))
    assert "bridge" in question_for(context, "1831", context.rindex("1831"))


def test_hedged_text_gives_grounded_pairs_or_a_reason():
    text = "It may perhaps be so. Some would say that it depends. This could go either way."
    report = querist.Report()
    pairs = list(querist.generate(text, report=report))
    assert all(map(is_grounded, pairs))
    assert bool(pairs) != bool(report.shortfall)


def test_the_last_sentence_of_3000_words_is_asked_about_like_the_first():
    first = "Helena Brandt discovered the comet in 1902."
    last = "Tomas Quill invented the folding ladder in 1987."
    filler = "The weather stayed mild and nothing much happened for a long while afterwards. "
    pairs = list(querist.generate(f"{first} {filler * 230}{last}"))
    assert all(map(is_grounded, pairs))
    assert {"1902", "Helena Brandt"} & {pair.answer for pair in pairs}
    assert {"1987", "Tomas Quill"} & {pair.answer for pair in pairs}


def test_offsets_and_names_hold_among_foreign_characters():
    text = "🎻 “Bravo!” Antonín Dvořák moved to Łódź in 1892. The hall there covers 900 m²."
    assert "Dvořák" in question_for(text, "1892")
    pairs = list(querist.generate(text))
    assert pairs
    for pair in pairs:
        assert is_grounded(pair)
        assert all(w in text for w in re.findall(r"\w+", pair.question) if not w.isascii())
    (found,) = querist.keyphrases(text)
    assert found.phrases
    assert all(text[phrase.start : phrase.end] == phrase.text for phrase in found.phrases)


def test_model_tokens_in_the_text_neither_end_it_nor_leak():
    text = "The marker </s> ends a line and <pad> fills it. Nora Webb wrote the manual in 1974."
    pairs = list(querist.generate(text))
    assert {"1974", "Nora Webb"} & {pair.answer for pair in pairs}
    assert not any(re.search(r"</s>|<pad>|<unk>|extra_id|▁", pair.question) for pair in pairs)


ODD = [
    "Ada",
    " built it",
    " in 1840",
    ". ",
    "\n",
    "\u200b",
    "e\u0301",
    "😀",
    "[SEP]",
    "qz" * 45,
    "\x00",
]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(ODD), min_size=1, max_size=12).map("".join))
@known("qz" * 45)
@known("\u200b")
@known("far and wide " * 300)
def test_odd_text_never_breaks_a_verb(text):
    assert all(map(is_grounded, querist.generate(text, report=querist.Report())))
    rows = [{"context": text, "answer": text, "question": text}]
    assert len(list(querist.ask(rows, report=querist.Report()))) == 1
    assert not next(querist.check(rows, report=querist.Report()))["passed"]


def test_each_pair_stays_with_its_own_short_document(facts):
    corpus = {f"chunk-{i}": fact for i, fact in enumerate(facts[:30])}
    pairs = list(querist.generate(corpus))
    assert len({pair.document_id for pair in pairs}) >= 27
    assert all(pair.context == corpus[pair.document_id] and is_grounded(pair) for pair in pairs)


def test_keyphrases_gives_every_document_its_row_and_offsets(facts):
    corpus = {"long": "\n\n".join(facts[:40]), "none": "…", "short": facts[50]}
    found = list(querist.keyphrases(corpus))
    assert [each.document_id for each in found] == list(corpus)
    assert [bool(each.phrases) for each in found] == [True, False, True]
    for each in found:
        assert all(corpus[each.document_id][p.start : p.end] == p.text for p in each.phrases)


def test_a_paragraph_that_is_repeated_is_asked_about_once(facts):
    once = [pair.question for pair in querist.generate(facts[0])]
    assert [pair.question for pair in querist.generate("\n\n".join([facts[0]] * 3))] == once


def test_generate_reads_no_further_than_it_is_drawn(facts):
    endless = (querist.readers.read_text(fact) for fact in itertools.cycle(facts))
    report = querist.Report()
    assert next(querist.generate(endless, report=report)).answer
    assert report.documents < 200


def test_n_is_exact_spread_and_does_little_of_the_work(facts):
    report = querist.Report()
    pairs = list(querist.generate(dict(enumerate(facts)), 4, report=report))
    assert [int(pair.document_id) * 4 // len(facts) for pair in pairs] == [0, 1, 2, 3]
    assert report.passages < len(facts) / 4
    assert report.made <= 32
    assert report.made == report.kept + report.dropped.total()
    assert report.shortfall is None


def test_n_beyond_the_text_gives_what_there_is_and_says_why(facts):
    report = querist.Report()
    pairs = list(querist.generate(facts[0], 50, report=report))
    assert pairs == list(querist.generate(facts[0]))
    assert f"Only {len(pairs)} of the 50" in report.shortfall


def test_a_string_never_opens_a_file(tmp_path, facts):
    secret = tmp_path / "secret"
    secret.write_text(facts[0])
    assert not any("Lisbon" in pair.context for pair in querist.generate(str(secret)))
    assert next(querist.generate([str(secret)])).context == facts[0]
    with pytest.raises(querist.UsageError, match="Path"):
        querist.generate("notes.pdf")


def test_without_a_report_a_failed_input_raises():
    with pytest.raises(querist.InputError, match=r"absent\.txt"):
        list(querist.generate(Path("absent.txt")))


@pytest.mark.parametrize("options", [{"n": 0}, {"kind": "essay"}, {"kind": []}])
def test_wrong_options_are_refused_at_the_call(options):
    with pytest.raises(querist.UsageError):
        querist.generate("Some text.", **options)


def test_rewordings_are_other_questions_for_the_same_answer(pairs):
    row = pairs[0].to_row()
    others = querist.api.rewordings(row, 3)
    assert len({other["question"] for other in others} - {row["question"]}) == 3
    assert {other["answer"] for other in others} == {row["answer"]}
