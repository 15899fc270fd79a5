import pytest

from querist.syntax.brackets import parse_tree
from querist.treebank.flags import flags
from querist.treebank.validation import validate

GAP = "(NP (-NONE- *T*-1))"
WHO_WON = f"(SBARQ (WHNP-1 (WP Who)) (SQ {GAP} (VP (VBD won))) (. ?))"


def question(body):
    return f"(SBARQ (WHNP-1 (WP Who)) (SQ {GAP} {body}))"


@pytest.mark.parametrize(
    ("brackets", "names"),
    [
        (WHO_WON, []),
        (WHO_WON.replace("SBARQ", "SBAR").replace("SQ", "S"), ["relative-clause"]),
        (WHO_WON.replace("(SQ", "(S"), ["relative-clause"]),
        (f"(NP (NP (NN team)) (SBAR (WHNP-1 (WP who)) (S {GAP} (VP (VBD won)))))", []),
        (WHO_WON.replace("(WHNP", "(S (VP (VBN Seeded))) (WHNP"), []),
        ("(PP (IN In) (WHNP (WDT what) (NN year)))", ["pp-over-whnp"]),
        (question("(VBD won)"), ["missing-vp"]),
        (question("(VBZ has) (NP (NN tea))"), ["missing-vp"]),
        (question("(VBD did) (NP (PRP it))"), ["missing-vp"]),
        ("(SQ (VBD did) (RB n't) (NP (PRP it)))", []),
        (question("(VBZ has) (VP (VBN won))"), []),
        (question("(VP (VBZ has) (NP (NN tea)))"), []),
        (question("(VP (VBZ is) (ADJP (JJ next)))"), ["copula-vp"]),
        (question("(VP (MD will) (VP (VB win)))"), ["copula-vp"]),
        (question("(MD will) (VP (VB be) (ADJP (JJ next)))"), []),
        (WHO_WON.replace(GAP, "").replace("-1", ""), ["missing-trace"]),
    ],
)
def test_the_recurring_errors_are_flagged_and_sound_trees_are_not(brackets, names):
    assert [flag.name for flag in flags(parse_tree(brackets))] == names


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("(. ?))", "(. ?)", "never closed"),
        ("won", "lost", "not the question's"),
        ("VBD", "VDB", "'VDB', over 'won', is not a part-of-speech tag"),
        ("(VP", "(VBD", "'VBD' is not a phrase's label"),
        ("WHNP-1", "WHNP", "*T*-1 has no phrase"),
        (GAP, "", "WHNP-1 has no trace"),
        ("(VP", "(VP-1", "more than one phrase"),
        ("*T*-1", "*T*", "has no index"),
    ],
)
def test_each_fault_is_named(old, new, error):
    assert error in " ".join(validate(WHO_WON.replace(old, new), "Who won?").errors)


def test_words_may_be_split_anew_and_quotes_spelled_as_in_penn():
    tree = "(NP (`` ``) (NN tea) (HYPH -) (NN pot) ('' '') (-LRB- -LRB-))"
    assert validate(tree, '“tea-pot" (').errors == ()
