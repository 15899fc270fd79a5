"""SQuAD, Hugging Face and BEIR, through the loaders that people use."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from querist.writers import WriteOptions, write_pairs

few = settings(max_examples=2, derandomize=True, deadline=None, phases=[Phase.generate])
MADE_BY = {"generator": "t5"}
READ_SQUAD = """
import json, sys
from transformers.data.processors.squad import SquadV1Processor
print(json.dumps([
    [e.qas_id, e.question_text, e.answer_text, e.context_text,
     " ".join(e.doc_tokens[e.start_position : e.end_position + 1])]
    for e in SquadV1Processor().get_train_examples(*sys.argv[1:])
]))
"""


def test_squad_processor_finds_each_answer(tmp_path, quiz, make_pair, consumer_folder):
    context = '😀 "é"\\ \u2028 the <b>hive</b> hums'
    pairs = [*quiz[:5], make_pair("<b>hive</b>", "=What\nhums?", context, document_id="other")]
    write_pairs(pairs, tmp_path / "a.json", WriteOptions(provenance=MADE_BY))
    output = subprocess.check_output(
        [sys.executable, "-c", READ_SQUAD, tmp_path, "a.json"],
        env=os.environ | {"PYTHONPATH": str(consumer_folder("squad")), "USE_TORCH": "0"},
    )
    for pair, (*fields, tokens) in zip(pairs, json.loads(output), strict=True):
        assert fields == [pair.id, pair.question, pair.answer, pair.context]
        assert tokens.rstrip(".") == pair.answer


@few
@given(data=st.data())
def test_squad_offsets_hold_and_ids_are_unique(tmp_path_factory, awkward_pairs, data):
    pairs = [pair for pair in data.draw(awkward_pairs) if pair.kind != "truefalse"] * 2
    path = tmp_path_factory.mktemp("d") / "a.json"
    write_pairs(pairs, path)
    (article,) = json.loads(path.read_bytes())["data"]
    found = [(p["context"], question) for p in article["paragraphs"] for question in p["qas"]]
    assert len({question["id"] for _, question in found}) == len(pairs)
    for context, question in found:
        (answer,) = question["answers"]
        assert context.startswith(answer["text"], answer["answer_start"])


@pytest.mark.parametrize("name", ["hf", None])
@pytest.mark.parametrize("extension", ["jsonl", "parquet"])
@few
@given(data=st.data())
def test_datasets_loads_every_row(tmp_path_factory, awkward_pairs, consumer, name, extension, data):
    dataset, folder = consumer("datasets").Dataset, tmp_path_factory.mktemp("d")
    pairs = [pair for pair in data.draw(awkward_pairs) if not name or pair.kind != "truefalse"]
    path = folder / f"a.{extension}"
    write_pairs(pairs, path, WriteOptions(name, provenance=MADE_BY))
    load = dataset.from_json if extension == "jsonl" else dataset.from_parquet
    for pair, row in zip(pairs, load(str(path), cache_dir=str(folder)), strict=True):
        if name:
            assert list(row) == ["id", "title", "context", "question", "answers"]
            assert row["answers"] == {"text": [pair.answer], "answer_start": [pair.answer_start]}
            assert (row["question"], row["context"]) == (pair.question, pair.context)
        else:
            assert row == {"choices": None, "truth": None} | pair.to_row()


def test_a_folder_of_splits_loads_despite_its_records(tmp_path, make_pair, consumer, monkeypatch):
    datasets = consumer("datasets")
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    (tmp_path / "set").mkdir()
    pairs = [make_pair(document_id=f"d{n}") for n in range(4)]
    write_pairs(pairs, tmp_path / "set/a.jsonl", WriteOptions("hf", None, 0.25, MADE_BY))
    loaded = datasets.load_dataset(str(tmp_path / "set"), cache_dir=str(tmp_path / "cache"))
    assert loaded.num_rows == {"train": 3, "test": 1}


@pytest.fixture(scope="module")
def load_beir(consumer, consumer_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(consumer_folder("beir"))
        loader = consumer("beir.datasets.data_loader").GenericDataLoader
    return lambda folder, split: loader(str(folder)).load(split)


@few
@given(data=st.data())
def test_beir_links_each_query_to_its_passage(tmp_path_factory, awkward_pairs, load_beir, data):
    pairs, folder = data.draw(awkward_pairs), tmp_path_factory.mktemp("d")
    pairs = [replace(pair, id=pair.locator) for pair in pairs] * 2
    write_pairs(pairs, folder, WriteOptions("beir"))
    corpus, queries, judged = load_beir(folder, "test")
    assert len(corpus) == len({pair.context for pair in pairs})
    assert [(queries[id], corpus[passage]["text"]) for id in judged for passage in judged[id]] == [
        (pair.question, pair.context) for pair in pairs
    ]


def test_beir_splits_share_a_corpus_and_an_old_split_goes(tmp_path, make_pair, load_beir):
    pairs = [make_pair("Ada", context=f"Ada {n}", id="1", document_id=f"d{n}") for n in range(5)]
    write_pairs(pairs, tmp_path, WriteOptions("beir", test_share=0.4))
    (corpus, train, _), (_, test, _) = (load_beir(tmp_path, split) for split in ("train", "test"))
    assert (len(corpus), len(train), len(test), len(train | test)) == (5, 3, 2, 5)
    write_pairs(pairs, tmp_path, WriteOptions("beir"))
    assert [file.name for file in (tmp_path / "qrels").iterdir()] == ["test.tsv"]
