import gzip
from xml.etree import ElementTree

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from querist.errors import InputError
from querist.metrics.brackets import COLLINS, WITH_PUNCTUATION, bracket_scores
from querist.syntax.brackets import escape, parse_tree, read_parses, read_trees, unescape
from querist.syntax.conventions import plain
from querist.syntax.drawing import draw_svg, draw_text
from querist.syntax.trees import MAX_DEPTH, Tree

LINE = "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))) (. .))"
TRACED = "(SBARQ (WHNP-1 (WP Who)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD won))) (. ?))"

leaves = st.text(min_size=1, max_size=5).map(lambda word: Tree("NN", (escape(word),)))
trees = st.recursive(
    leaves,
    lambda below: st.builds(
        Tree, st.sampled_from(["S", "NP-SBJ", "VP"]), st.lists(below, min_size=1).map(tuple)
    ),
    max_leaves=8,
)


def saved(tmp_path, text):
    (path := tmp_path / "bank.trees").write_bytes(text.encode())
    return path


@settings(max_examples=40, derandomize=True, deadline=None)
@given(trees)
def test_any_tree_is_read_back_and_drawn(tree):
    assert parse_tree(str(tree)) == tree
    assert tree.to_nltk().leaves() == tree.words()
    assert len(draw_text(tree).split("\n")) == len(list(tree.walk()))
    texts = ElementTree.fromstring(draw_svg(tree)).findall("{*}text")
    assert len(texts) == len(list(tree.walk())) + len(tree.words())


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}",
        f"{LINE} {LINE}\n",
        f"\ufeff( {LINE} )\r\n\r\n(ROOT {LINE})\r\n",
        f"*x* a header *x*\n(TOP {LINE})\n# a comment\n(({LINE}))\n",
        f"(ROOT\n{LINE})\n" * 2,
        f"( {nltk.Tree.fromstring(LINE).pformat(margin=20)})\n" * 2,
    ],
)
def test_every_layout_gives_the_same_trees(tmp_path, text):
    assert [str(tree) for tree in read_trees(saved(tmp_path, text))] == [LINE, LINE]


def test_gzip_is_read_and_a_cut_file_is_named(tmp_path):
    (path := tmp_path / "bank.gz").write_bytes(packed := gzip.compress(LINE.encode()))
    assert list(read_trees(path)) == [parse_tree(LINE)]
    path.write_bytes(packed[:-12])
    with pytest.raises(InputError, match=r"bank\.gz"):
        list(read_trees(path))


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (LINE[:-1], "never closed"),
        (LINE + ")", "outside any bracket"),
        ("(NP two words)", "no tag of its own"),
        ("(S (NP))", "holds nothing"),
        ("(S " * MAX_DEPTH + "(NN x)" + ")" * MAX_DEPTH, "nested more than"),
    ],
)
def test_a_bad_tree_is_named_and_the_rest_are_read(tmp_path, bad, reason):
    path, errors = saved(tmp_path, f"{LINE}\n{bad}\n{LINE}\n"), []
    assert len(list(read_trees(path, errors.append))) == 2
    assert len(errors) == 1
    with pytest.raises(InputError, match=rf"bank\.trees, line 2: .*{reason}"):
        list(read_trees(path))


def test_both_index_styles_become_one():
    other = TRACED.replace("(NP-SBJ (-NONE- *T*-1))", "(NP-SBJ-1 (-NONE- *T*))")
    assert str(parse_tree(other)) == str(parse_tree(TRACED)) == TRACED
    chain = "(S (NP-SBJ-2 (-NONE- *PRO*)) (VP (VBN seen) (NP (-NONE- *-2))))"
    assert str(parse_tree(chain)) == chain


def test_labels_words_and_escapes():
    tree = parse_tree(TRACED)
    assert (tree.words(), tree.tags()) == (["Who", "won", "?"], ["WP", "VBD", "."])
    phrase = Tree("PP-LOC-PRD-2", (Tree("-LRB-", ("-LRB-",)),))
    assert (phrase.category, phrase.functions, phrase.index) == ("PP", ("LOC", "PRD"), 2)
    assert phrase.branches[0].category == "-LRB-"
    assert unescape(escape("f(x)")) == "f(x)"


def test_plain_leaves_what_a_parser_can_give():
    assert str(plain(parse_tree(TRACED))) == "(SBARQ (WHNP (WP Who)) (SQ (VP (VBD won))) (. ?))"
    quoted = plain(parse_tree('( (CODE <a>) (NP (" ") (NN x) (? ?) (" ")))'))
    assert (quoted.label, quoted.tags()) == ("NP", ["``", "NN", ".", "''"])
    assert plain(parse_tree("( (CODE <a>))")) is None


def test_scores_by_each_setting():
    gold = parse_tree("(S (NP (NML (JJ red) (NN oak)) (NNS trees)) (VP (VBP grow)) (. .))")
    found = parse_tree("(S (NP (JJ red) (NN oak) (NNS trees)) (VP (VB grow) (. .)))")
    assert bracket_scores([gold], [found]).f1 == 100
    assert bracket_scores([gold], [found]).tagging == 75
    assert bracket_scores([gold], [found], WITH_PUNCTUATION).f1 == pytest.approx(200 / 3)
    assert bracket_scores([gold], [found], COLLINS).recall == 75


def test_only_evalb_forgives_failures_and_counts_the_wrapper(tmp_path):
    path = saved(tmp_path, f"( {LINE})\n\n{LINE.replace('mice', 'voles')}\n")
    parses = read_parses(path, 3)
    gold = [parses[0]] * 3
    ours, theirs = bracket_scores(gold, parses), bracket_scores(gold, parses, COLLINS)
    assert (ours.right, ours.gold, ours.errors, ours.skipped) == (4, 12, 1, 1)
    assert (theirs.right, theirs.gold, theirs.errors, theirs.skipped) == (5, 5, 1, 1)
    assert ours.coverage == pytest.approx(100 / 3)
    with pytest.raises(InputError, match="2 trees, but the gold file has 5"):
        read_parses(path, 5)


def test_a_mistagged_mark_does_not_lose_the_sentence():
    found = parse_tree(LINE.replace("(. .)", "(NN .)"))
    assert bracket_scores([parse_tree(LINE)], [found]).f1 == 100


def test_drawings_show_the_trace():
    assert draw_text(parse_tree(TRACED)).split("\n")[:4] == [
        "SBARQ",
        "├─ WHNP-1",
        "│  └─ WP Who",
        "├─ SQ",
    ]
    assert draw_svg(parse_tree(TRACED)).count("stroke-dasharray") == 1
