import re

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from querist.cli import traces as commands
from querist.errors import InputError, UsageError
from querist.metrics.traces import trace_scores, wh_traces
from querist.syntax.brackets import parse_tree
from querist.syntax.conventions import plain
from querist.syntax.fstructure import f_structure
from querist.syntax.simplify import movable, simple_clauses, trimmed
from querist.syntax.statements import statement
from querist.syntax.traces import METHODS, TraceRecovery
from querist.syntax.trees import Tree

NP, ADVP = "(NP (-NONE- *T*-1))", "(ADVP (-NONE- *T*-1))"
WHO, WHAT, ADA = "(WHNP-1 (WP Who))", "(WHNP-1 (WP What))", "(NP (NNP Ada))"
TO_BUILD = f"(S (VP (TO to) (VP (VB build) {NP})))"
QUESTIONS = {
    kind: f"(SBARQ {body} (. ?))"
    for kind, body in {
        "subject": f"{WHO} (SQ {NP} (VP (VBD met) {ADA}))",
        "object": f"{WHO} (SQ (VBD did) {ADA} (VP (VB meet) {NP}))",
        "stranded": f"{WHAT} (SQ (VBD did) {ADA} (VP (VB write) (PP (IN about) {NP})))",
        "adjunct": f"(WHADVP-1 (WRB When)) (SQ (VBD did) {ADA} (VP (VB die) {ADVP}))",
        "copula": f"{WHAT} (SQ (VBZ is) (NP (DT the) (NN answer)) {NP})",
        "infinitive": f"{WHAT} (SQ (VBD did) {ADA} (VP (VB want) {TO_BUILD}))",
        "embedded": f"{WHO} (SQ (VBD did) {ADA} (VP (VB think) (SBAR (S {NP} (VP (VBD won))))))",
    }.items()
}


@pytest.fixture(scope="module")
def recoveries():
    return {method: TraceRecovery.load(method=method) for method in METHODS}


@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("method", METHODS)
def test_the_trace_comes_back(recoveries, method, kind):
    gold = parse_tree(QUESTIONS[kind])
    assert str(recoveries[method].restore(plain(gold))) == str(gold)
    assert recoveries[method].restore(gold) == gold


def test_each_conjunct_and_each_clause_gets_a_trace(recoveries):
    relative = "(SBAR (WHNP-2 (WDT that)) (S (NP (-NONE- *T*-2)) (VP (VBD closed))))"
    gold = parse_tree(
        f"(SBARQ {WHAT} (SQ (VBD did) (NP (NP (DT the) (NN shop)) {relative})"
        f" (VP (VP (VB make) {NP}) (CC and) (VP (VB sell) {NP}))))"
    )
    assert str(recoveries["scorer"].restore(plain(gold))) == str(gold)


def test_a_question_with_no_clause_has_no_trace(recoveries):
    tree = parse_tree("(SBARQ (WHADVP (WRB Why)) (RB not) (. ?))")
    assert recoveries["scorer"].restore(tree) == tree


def test_a_false_start_has_no_trace_and_a_fragment_with_why_has_one(recoveries):
    start = "(EDITED (SBARQ (WHNP (WP What)) (SQ (VBD did))))"
    gold = parse_tree(f"(SBARQ {start} (WHADVP-1 (WRB why)) (FRAG {ADA} {ADVP} (. ?)))")
    assert str(recoveries["scorer"].restore(plain(gold))) == str(gold)
    assert statement(gold, "luck") is None


WORDS = "(WP what) (WRB how) (VBD did) (VBZ is) (VB go) (IN of) (CC and) (NN year) (, ,) (POS 's)"
odd_trees = st.recursive(
    st.sampled_from([parse_tree(word) for word in re.findall(r"\(.*?\)", WORDS)]),
    lambda below: st.builds(
        Tree,
        st.sampled_from(["SBAR", "SQ", "S", "VP", "NP", "PP", "WHNP", "WHADVP", "ADJP"]),
        st.lists(below, min_size=1, max_size=4).map(tuple),
    ),
    max_leaves=10,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(odd_trees, st.lists(odd_trees, min_size=1, max_size=3))
def test_odd_trees_keep_their_words_and_brackets(recoveries, wh, body):
    tree = Tree("SBARQ", (Tree("WHNP", (wh,)), Tree("SQ", tuple(body))))
    for recovery in recoveries.values():
        traced = recovery.restore(tree)
        assert plain(traced) == tree
        assert str(f_structure(traced))
        assert (statement(traced, "Ada") or "Ada.").endswith(".")
    for clause in simple_clauses(tree):
        assert all(phrase.words() for phrase, _ in movable(trimmed(clause)))


def test_focus_and_its_function_share_one_f_structure():
    solved = f_structure(parse_tree(QUESTIONS["object"]))
    assert solved.functions["FOCUS"][0] is solved.functions["OBJ"][0]
    assert str(solved).split("\n") == [
        "PRED   'meet<SUBJ, OBJ>'",
        "TENSE  past",
        "AUX    do",
        "FOCUS  [1] PRED  'Who'",
        "SUBJ   PRED  'Ada'",
        "OBJ    [1]",
    ]
    inner = f_structure(parse_tree(QUESTIONS["embedded"]))
    assert inner.functions["COMP"][0].functions["SUBJ"] == inner.functions["FOCUS"]


def test_a_trace_needs_its_position_category_and_antecedent():
    gold = parse_tree(QUESTIONS["object"])
    assert wh_traces(gold) == [(4, "NP", (0, 1))]
    moved = f"(SBARQ {WHO} (SQ (VBD did) {NP} {ADA} (VP (VB meet))) (. ?))"
    found = [gold, plain(gold), parse_tree(moved), parse_tree(str(gold).replace(NP, ADVP))]
    scores = trace_scores([gold] * 4, found)
    assert (scores.right, scores.predicted, scores.gold) == (1, 3, 4)
    assert wh_traces(parse_tree(str(gold).replace("SBARQ", "SBAR"))) == []


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_train_then_score_from_the_command_line(tmp_path):
    bank, model = tmp_path / "bank.trees", tmp_path / "model"
    bank.write_text("\n".join([*QUESTIONS.values()] * 10))
    run(commands.train_traces, bank, "-o", model)
    table = run(commands.eval_traces, bank, "--traces-model", model, "--no-words")
    assert "70 wh-traces" in table
    assert table.count("100.00") == 6
    assert run(commands.eval_brackets, bank, bank).count("100.00") == 12
    with pytest.raises(UsageError, match="already exists"):
        run(commands.train_traces, bank, "-o", model)
    (model / "tables.json").write_text("{")
    with pytest.raises(InputError, match=r"tables\.json: damaged"):
        TraceRecovery.load(model)


def test_trees_without_traces_teach_nothing(tmp_path):
    (bank := tmp_path / "bank.trees").write_text(str(plain(parse_tree(QUESTIONS["object"]))))
    with pytest.raises(InputError, match="no wh-phrase coindexed"):
        run(commands.train_traces, bank, "-o", tmp_path / "model")
    assert not (tmp_path / "model").exists()
