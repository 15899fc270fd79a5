import json
import random
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import querist
from querist.cluster import generate_shards, local_cluster
from querist.cluster.folder import ShardFolder
from querist.cluster.plan import runs
from querist.writers import read_provenance

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture
def corpus(facts, jsonl):
    return jsonl([{"text": fact} for fact in facts[:3]])


def run(inputs, output, **options):
    """With a shard for each document."""
    return generate_shards(inputs, output, **{"format": "jsonl", "shard_size": 1} | options)


def pairs_in(folder):
    lines = b"".join(part.read_bytes() for part in sorted(folder.glob("part-*"))).splitlines()
    return list(map(json.loads, lines))


def test_cuts_keep_every_item_and_survive_an_insertion():
    rng = random.Random(0)
    items = [(str(rng.random()), rng.randrange(100, 1500)) for _ in range(5000)]
    before, after = (list(runs(each, tuple, 20_000)) for each in (items, [("new", 900), *items]))
    assert [item for each in before for item in each] == items
    assert 0.8 < sum(size for _, size in items) / len(before) / 20_000 < 1.2
    assert sum(each not in before for each in after) <= 3


def test_a_folder_becomes_shards_that_others_read_in_order(command, facts, tmp_path):
    notes = tmp_path / "notes"
    (notes / "later").mkdir(parents=True)
    (notes / "a.txt").write_text(facts[0])
    (notes / "bad.pdf").write_text("not a PDF")
    (notes / "later" / "b.md").write_text(facts[1])
    output = notes / "shards"
    inputs = [notes, notes / "a.txt", tmp_path / "missing.txt"]
    for _ in range(2):  # The second run must not read the first one's output.
        outcome = command("cluster", *inputs, "-o", output, "--shard-size", 1)
        assert outcome.code == 1
        assert outcome.err.count("querist: ") == 2
        assert "bad.pdf: it is damaged" in outcome.err and "missing.txt" in outcome.err
    assert "finished 2 of the 2 shards" in outcome.err

    table = pq.read_table(output).to_pylist()
    assert list(dict.fromkeys(row["document_id"] for row in table)) == ["a.txt", "later/b.md"]
    assert table[0]["source"] == str(notes / "a.txt")
    assert command("export", output, "-o", tmp_path / "all.jsonl").code == 0
    exported = [json.loads(line) for line in (tmp_path / "all.jsonl").read_bytes().splitlines()]
    assert [row["id"] for row in exported] == [row["id"] for row in table]
    assert read_provenance(tmp_path / "all.jsonl")["shard_size"] == 1


def test_only_what_changed_is_done_again(corpus, facts, in_process, jsonl, tmp_path):
    output = tmp_path / "shards"
    count, first = run(corpus, output), pairs_in(output)
    assert count == len(first) and len(in_process) == 3
    report = querist.Report()
    assert run(corpus, output, report=report, settings=querist.Settings(threads=2)) == count
    assert (report.documents, report.kept, len(in_process)) == (3, count, 3)

    next(output.glob("part-000001-*")).unlink()
    run(corpus, output)
    assert pairs_in(output) == first and len(in_process) == 4

    jsonl([{"text": facts[0]}, {"text": facts[9]}, {"text": facts[2]}])
    run(corpus, output)
    assert len(in_process) == 5
    assert {row["context"] for row in pairs_in(output)} == {facts[0], facts[9], facts[2]}
    assert not list(output.glob(".shards/*.jsonl"))

    run(corpus, output, kind="cloze")
    assert len(in_process) == 8
    assert {row["kind"] for row in pairs_in(output)} == {"cloze"}

    run(corpus, output, question_words="who")
    assert {row["question"].split()[0] for row in pairs_in(output)} == {"Who"}


def test_a_stopped_run_carries_on(corpus, in_process, monkeypatch, tmp_path):
    def stop(_report):
        raise KeyboardInterrupt

    output = tmp_path / "shards"
    with pytest.raises(KeyboardInterrupt):
        run(corpus, output, report=querist.Report(on_change=stop))
    assert not pairs_in(output) and len(in_process) == 1

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("querist.cluster.folder.write_provenance", lambda *_: stop(None))
        run(corpus, output)
    with pytest.raises(querist.InputError, match="has not ended"):
        querist.export(output, tmp_path / "all.csv")

    assert run(corpus, output) == querist.export(output, tmp_path / "all.csv")
    assert len(in_process) == 3


def test_an_input_that_fails_for_a_while_is_not_done_again(facts, in_process, jsonl, tmp_path):
    files = [jsonl([{"text": facts[at]}], f"{at}.jsonl") for at in range(2)]
    output = tmp_path / "shards"
    count = run(files, output)
    away = files[0].rename(tmp_path / "away")
    with pytest.raises(querist.InputError, match=r"0\.jsonl"):
        run(files, output)
    assert run(files, output, report=querist.Report()) == len(pairs_in(output)) < count
    away.rename(files[0])
    assert run(files, output) == len(pairs_in(output)) == count
    assert len(in_process) == 2


def test_repeats_are_removed_within_a_shard_only(facts, jsonl, tmp_path):
    corpus = jsonl([{"text": facts[0]}] * 2)
    assert run(corpus, tmp_path / "two") == 2 * run(corpus, tmp_path / "one", shard_size=10_000) > 0


def test_a_worker_that_cannot_write_ends_the_run(corpus, tmp_path):
    output = tmp_path / "shards"
    report = querist.Report(on_change=lambda _: shutil.rmtree(output, ignore_errors=True))
    with pytest.raises(querist.QueristError, match="shared disk"):
        run(corpus, output, report=report)


def test_wrong_usage_is_refused_before_any_work(command, corpus, in_process, tmp_path):
    output, taken = tmp_path / "shards", tmp_path / "taken"
    taken.mkdir()
    (taken / "part-1.txt").write_text("mine")
    for inputs, folder, message in [
        (corpus, taken, "holds other files"),
        (corpus, tmp_path, "also an input"),
        (corpus, tmp_path / "no" / "folder", "Cannot write"),
        (Path("-"), output, "cannot read a stream"),
    ]:
        outcome = command("cluster", inputs, "-o", folder)
        assert outcome.code == 2 and message in outcome.err
    with ShardFolder(output).claimed(), pytest.raises(querist.UsageError, match="another run"):
        run(corpus, output)
    with pytest.raises(querist.UsageError, match="workers"):
        run(corpus, output, workers=0)
    assert not in_process


def test_a_ray_that_cannot_be_kept_local_is_not_started(monkeypatch):
    monkeypatch.setattr("ray.init", lambda **_: pytest.fail("Ray was started"))
    monkeypatch.delattr("ray._private.node.Node.start_api_server")
    with pytest.raises(querist.QueristError, match="cannot be kept"), local_cluster():
        pass
