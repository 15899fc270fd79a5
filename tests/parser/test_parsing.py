import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from querist.cli import parse as commands
from querist.errors import InputError
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.syntax.brackets import escape, parse_tree
from querist.syntax.parser import MAX_WORDS, Parser
from querist.syntax.parsing import parse

KNOWN = {
    "Who painted the ceiling?": "(SBARQ (WHNP-1 (WP Who)) (SQ (NP (-NONE- *T*-1)) "
    "(VP (VBD painted) (NP (DT the) (NN ceiling)))) (. ?))",
    "What did the monks build?": "(SBARQ (WHNP-1 (WP What)) (SQ (VBD did) "
    "(NP (DT the) (NNS monks)) (VP (VB build) (NP (-NONE- *T*-1)))) (. ?))",
    "In what year did the war end?": "(SBARQ (WHPP-1 (IN In) (WHNP (WDT what) (NN year))) "
    "(SQ (VBD did) (NP (DT the) (NN war)) (VP (VB end) (PP (-NONE- *T*-1)))) (. ?))",
    "The dog chased a cat.": "(S (NP (DT The) (NN dog)) (VP (VBD chased) (NP (DT a) (NN cat))) "
    "(. .))",
}
app = typer.Typer()
app.command()(commands.parse)
app.command()(commands.evaluate)


@pytest.fixture(scope="module")
def parser():
    return Parser(ModelFolder.open("parser"), Hardware(2))


def test_questions_and_sentences_get_their_trees_and_traces():
    assert [str(tree) for tree in parse(KNOWN)] == list(KNOWN.values())


def test_lines_are_drawn_only_as_needed():
    assert next(parse(itertools.repeat("Why?"), threads=1)).words() == ["Why", "?"]


def test_given_tokens_are_kept():
    (tree,) = parse("Who's f(x) -LRB- here? )", tokenized=True)
    assert tree.words() == ["Who's", "f-LRB-x-RRB-", "-LRB-", "here?", "-RRB-"]


def test_a_sentence_at_the_limit_is_parsed_however_long_its_words(parser):
    words = ["zqxjkvzqxjkv"] * MAX_WORDS
    assert parse_tree(str(parser.parse([words])[0])).words() == words
    with pytest.raises(InputError, match="301 words"):
        parser.parse([[*words, "."]])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), min_size=1, max_size=6))
def test_any_words_get_a_tree_that_reads_back(parser, words):
    (tree,) = parser.parse([words])
    assert parse_tree(str(tree)).words() == [escape(word) for word in words]


def test_word_salad_is_less_certain_than_a_question(parser):
    sound, salad = parser.parse_with_certainty(
        ["Who wrote the book ?".split(), "of the wrote ? by who and book than".split()]  # noqa: SIM905
    )
    assert 0 <= salad.certainty < 0.5 < sound.certainty <= 1


def test_threads_share_a_parser(parser):
    sentences = [parse_tree(tree).words() for tree in KNOWN.values()]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, [sentences] * 8)) == [parser.parse(sentences)] * 8


def test_a_refused_line_is_named_and_the_lines_still_match():
    text = f"Who painted the ceiling?\n\n{'word ' * 400}\nThe dog chased a cat."
    result = CliRunner().invoke(app, ["parse"], input=text)
    first, blank, refused, last = result.stdout.splitlines()
    assert (first, last) == (KNOWN["Who painted the ceiling?"], KNOWN["The dog chased a cat."])
    assert parse_tree(blank).words() == []
    assert refused == "(X" + " (XX word)" * 400 + ")"
    assert result.exit_code == 1
    assert result.stderr.count("\n") == 1
    assert "standard input, line 3: 400 words" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "in.txt"
    path.write_bytes("Who ran the café?\r\nWhy?\r\n".encode(encoding))
    trees = CliRunner().invoke(app, ["parse", str(path)]).stdout.splitlines()
    assert [" ".join(parse_tree(t).words()) for t in trees] == ["Who ran the café ?", "Why ?"]


@pytest.mark.parametrize(("show", "sign"), [("f-structure", "FOCUS"), ("drawing", "SBARQ")])
def test_other_views(show, sign):
    result = CliRunner().invoke(app, ["parse", "--show", show], input="What did they build?\n\n")
    assert result.exit_code == 0
    assert sign in result.stdout
    assert "(SBARQ" not in result.stdout


def test_scoring_on_a_gold_file(tmp_path):
    gold = tmp_path / "gold.trees"
    gold.write_text("\n".join(KNOWN.values()).replace("(WHPP-1", "(PP-1"))
    rows = CliRunner().invoke(app, ["evaluate", str(gold)]).stdout.splitlines()
    assert rows[2].split()[2:6] == ["95.00", "95.00", "95.00", "75.00"]
