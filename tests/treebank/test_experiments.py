import itertools
import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from querist.cli.treebank import app
from querist.errors import InputError, UsageError
from querist.runtime.folder import EMBEDDED
from querist.treebank.experiments import EXPERIMENTS, LONGEST, Corpora, Trial, sample

NOUNS = ["dogs", "cats", "kings", "ships", "monks", "birds"]
VERBS = ["saw", "built", "chased", "painted", "sold"]
QUESTIONS = [
    f"(SBARQ (WHNP (WP Who)) (SQ (VP (VBD {verb}) (NP (NNS {noun})))) (? ?))"
    for verb, noun in itertools.product(VERBS, NOUNS)
]
TEXT = [
    f"( (S (NP-SBJ (DT The) (NNS {noun})) (VP (VBD {verb}) (NP (PRP it))) (. .)))"
    for verb, noun in itertools.product(VERBS, NOUNS)
]


@pytest.fixture
def folder(tmp_path):
    for name, trees in [("questions", QUESTIONS), ("text", TEXT), ("text-test", TEXT[::7])]:
        (tmp_path / name).write_text("\n".join(trees))
    return tmp_path


def run(folder, name, *options):
    pytest.importorskip("transformers")
    pytest.importorskip("matplotlib")
    files = [f"--{part}={folder / part}" for part in ("questions", "text", "text-test")]
    sizes = [f"--base={EMBEDDED / 'parser'}", "--frozen-layers=1", "--batch-size=48", *options]
    arguments = ["experiment", name, *files, "-o", str(folder / "out"), *sizes]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_each_question_is_tested_once_and_never_trained_on_then(folder):
    corpora = Corpora(sample([folder / "questions"], 0), sample([folder / "text"], 0), [])
    splits = [corpora.split(trial) for trial in EXPERIMENTS["folds-with-text"].trials]
    assert sorted(str(tree) for _, tested in splits for tree in tested) == sorted(QUESTIONS)
    assert all(len(taught) == 27 + 30 and not {*taught} & {*tested} for taught, tested in splits)
    assert [len(part) for part in corpora.split(Trial(10, 50))] == [3 + 15, 3]
    assert corpora.split(Trial(0, 100)) == (corpora.text, corpora.questions)
    assert len({trial for each in EXPERIMENTS.values() for trial in each.trials}) == 48


def test_samples_leave_out_repeats_long_sentences_and_test_sentences(folder):
    long = f"(NP {'(NN tea) ' * (LONGEST + 1)})"
    (odd := folder / "odd").write_text("\n".join([*TEXT, *TEXT, long, "( (CODE <TURN>))"]))
    assert len(sample([odd], 0, None, sample([folder / "text-test"], 0))) == 30 - 5
    assert sample([odd], 0, 4) == sample([odd], 0)[:4] != sample([odd], 1, 4)
    with pytest.raises(InputError, match="odd: no tree"):
        sample([odd], 0, None, sample([odd], 0))
    with pytest.raises(InputError, match="too few for 10 folds"):
        Corpora(sample([odd], 0, 9), [], [])


def test_a_parser_learns_its_own_domain_and_not_the_other(folder):
    row = run(folder, "baseline", "--steps=30").splitlines()[4]
    _, trees, _, _, questions, covered, _, _, text, _ = map(str.strip, row.strip("|").split("|"))
    assert (trees, covered, text) == ("25", "100.00", "100.00")
    assert float(questions) < 70


def test_a_run_resumes_and_refuses_other_sizes(folder):
    quick = ["--trained-layers=0", "--steps=0", "--epochs=1"]
    table = run(folder, "folds", *quick)
    assert "mean" in table
    assert table.strip() == (folder / "out/folds.md").read_text("utf-8").strip()
    assert "F on questions" in "".join(
        ElementTree.parse(folder / "out/folds.svg").getroot().itertext()
    )

    kept, lost, *_ = sorted((folder / "out/trials").iterdir())
    kept.write_text(json.dumps(json.loads(kept.read_text()) | {"trees": 777}))
    before = lost.read_text()
    lost.unlink()
    assert " 777 " in run(folder, "folds", *quick)
    assert lost.read_text() == before

    with pytest.raises(UsageError, match="other data or sizes"):
        run(folder, "baseline", *quick, "--seed=1")
    kept.write_text("{")
    with pytest.raises(InputError, match="damaged"):
        run(folder, "folds", *quick)
    with pytest.raises(UsageError, match="No experiment is called"):
        run(folder, "fold")
