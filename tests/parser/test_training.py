import pytest

from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.syntax.brackets import parse_tree
from querist.syntax.parser import Parser

transformers = pytest.importorskip("transformers")

from querist.training.job import Job  # noqa: E402
from querist.training.parser import teachable, train_parser  # noqa: E402

TREES = [
    "(SBARQ (WHNP (WP who)) (SQ (VP (VBD saw) (NP (NNS cats)))) (. ?))",
    "(S (NP (DT the) (NNS dogs)) (VP (VBD ran)) (. .))",
]
NEW = "(FRAG (INTJ (UH oh)) (NP (NNS cats)))"


def test_a_parser_learns_from_nothing_and_then_learns_new_labels(tmp_path):
    pieces = "[PAD] [unused0] [UNK] [CLS] [SEP] [MASK] ж who saw cat dog ##s the ran oh ? ."
    vocabulary = {piece: at for at, piece in enumerate(pieces.split())}
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "bert")
    for base, output, trees in [("bert", "first", TREES), ("first", "second", [*TREES, NEW])]:
        data, folder = tmp_path / f"{output}.trees", tmp_path / output
        data.write_text("\n".join(trees))
        train_parser(Job("parser", (data,), folder, str(tmp_path / base), 40, 64, 5e-3))
        parser = Parser(ModelFolder.open("parser", folder), Hardware(1))
        assert [str(t) for t in parser.parse([parse_tree(t).words() for t in trees])] == trees
        assert "unused" not in (folder / "tokenizer.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "taught"),
    [
        (
            "(SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBZ is) (ADJP-PRD (JJ next))))",
            "(SQ (VBZ is) (ADJP (JJ next)))",
        ),
        ("(SQ (VBZ wants) (NP (NN tea)))", "(SQ (VP (VBZ wants) (NP (NN tea))))"),
        ("(SQ (VP (VBZ has) (NP (NN tea))))", "(SQ (VP (VBZ has) (NP (NN tea))))"),
        ("(SQ (VBP do) (NP (PRP you)))", "(SQ (VBP do) (NP (PRP you)))"),
        (
            "(NP (CODE <b>) (CODE -LRB-) (NML (NN tea) (NN pot)) (NN lid))",
            "(NP (-LRB- -LRB-) (NN tea) (NN pot) (NN lid))",
        ),
        ("( (CODE <TURN>))", "None"),
    ],
)
def test_treebanks_are_brought_to_one_convention(given, taught):
    assert str(teachable(parse_tree(given))) == taught
