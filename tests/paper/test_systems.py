"""The paper's systems with their embedded weights, through the public interface."""

import json
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser

import querist
from querist import Settings, stages
from querist.paper.vectors import load_vectors

TEXT = (
    "The 🗼 lighthouse at Ćwiklin was built by McAllister & Sons in 1871. It stands 42 metres "
    "high, and its <b>lamp</b> was made in Paris by Henri Lepaute."
)
tagged = pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="run .ci/spacy.sh")


@pytest.fixture
def squad(tmp_path):
    asked = {"1871": "When was the lighthouse built?", "Paris": "Where was the <i>lamp made?"}
    qas = [
        {"question": question, "answers": [{"text": answer, "answer_start": TEXT.index(answer)}]}
        for answer, question in asked.items()
    ]
    article = {"title": "<script>", "paragraphs": [{"context": TEXT, "qas": qas}]}
    (path := tmp_path / "squad.json").write_text(json.dumps({"data": [article]}))
    return path


@pytest.mark.parametrize(
    "name", ["ptrnet", *(pytest.param(n, marks=tagged) for n in ("ent", "nes"))]
)
def test_phrases_have_the_sources_case_and_offsets_to_the_end_of_a_long_text(name, facts):
    texts = {"short": TEXT, "long": " ".join(facts[:60]), "none": "?"}
    short, long, none = querist.keyphrases(texts, settings=Settings(extractor=name))
    assert "1871" in [phrase.text for phrase in short.phrases]
    assert long.phrases[-1].start > len(texts["long"]) / 2
    assert not none.phrases
    for found in (short, long):
        assert all(texts[found.document_id][p.start : p.end] == p.text for p in found.phrases)


@pytest.mark.parametrize("beams", [1, None])
def test_the_pointer_asks_about_its_answer_with_the_sources_spelling(beams):
    text = "The Ćwiklin Bridge was opened in 1871 by Anna Berg."
    rows = [{"context": text, "answer": answer} for answer in ("1871", "Anna Berg")]
    when, who = querist.ask(rows, settings=Settings(generator="pointer", beams=beams))
    assert "Ćwiklin Bridge" in when["question"]
    assert when["question"].startswith(("When", "In what year", "What year"))
    assert who["question"].startswith("Who")


def test_the_papers_two_stages_make_checked_pairs(command, example):
    done = command("generate", example, "--extractor", "ptrnet", "--generator", "pointer", "-n", 3)
    assert (done.code, len(done.rows)) == (0, 3)


@tagged
def test_the_table_has_every_system_and_the_page_keeps_text_as_text(command, squad, tmp_path):
    done = command("eval", "paper", squad, "--page", tmp_path / "page.html")
    rows = [line.strip("| ").split(" | ") for line in done.out.split("\n") if line[:2] == "| "]
    names = "extractor rules ent nes ptrnet span generator rules pointer t5"
    assert [row[0] for row in rows] == names.split()
    assert rows[2][3] == "1.000 (1.000 to 1.000)"  # ENT's recall: both answers are entities.
    assert rows[2][-1] == "0.347 / 0.295 / 0.547"
    page = LexborHTMLParser((tmp_path / "page.html").read_text("utf-8"))
    assert [mark.text() for mark in page.css(".people mark")] == ["1871", "Paris"]
    assert [passage.text() for passage in page.css("section p")] == [TEXT] * 6
    assert len(page.css("td")) == 2 * 5
    assert not page.css("script, b, i")


@pytest.mark.parametrize("role", ["ptrnet", "pointer", pytest.param("nes", marks=tagged)])
def test_a_model_trained_on_glove_vectors_is_used_from_its_folder(command, squad, tmp_path, role):
    (glove := tmp_path / "glove.txt").write_text("the 0.1 0.2 -1\nlamp 1 0 0.5\nParis 0 2 1\n")
    folder, stage = tmp_path / role, "generator" if role == "pointer" else "extractor"
    assert command("train", role, squad, "-o", folder, "--vectors", glove, "--epochs", 2).code == 0
    glove.unlink()
    verb = "questions" if role == "pointer" else "keyphrases"
    done = command("eval", verb, squad, f"--{stage}", role, f"--{stage}-model", folder)
    assert done.code == 0
    assert json.loads((folder / "card.json").read_text())["sha256"][:12] in done.out


def test_glove_words_may_hold_spaces_and_a_broken_line_is_named(tmp_path):
    (path := tmp_path / "v.txt").write_text("3 2\nCat 9 9\n. . . 1 -1\ncat -1 1\n")
    vectors = load_vectors(str(path), ())
    assert np.sign(vectors.table[vectors.rows["cat"]]).tolist() == [-1, 1]
    assert np.sign(vectors.table[vectors.rows[". . ."]]).tolist() == [1, -1]
    path.write_text("cat 1 2\ndog 1\n")
    with pytest.raises(querist.InputError, match="line 2"):
        load_vectors(str(path), ())


def test_a_missing_spacy_model_or_extra_gives_its_command(command, example, monkeypatch):
    with pytest.raises(querist.QueristError, match="python -m spacy download en_absent_md"):
        load_vectors("en_absent_md", ())
    stages._extractor.cache_clear()
    monkeypatch.delitem(sys.modules, "querist.phrases.ptrnet", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    done = command("keyphrases", example, "--extractor", "ptrnet")
    assert done.code == 1
    assert 'pip install ".[paper]"' in done.err
