import pytest

from querist.syntax.brackets import parse_tree
from querist.syntax.repairs import mend

WHO, WON, STOP = "(WHNP (WP who))", "(VP (VBD won))", "(. ?)"
ASKED = f"{WHO} (SQ {WON})"
HELL = "(INTJ (DT the) (NN hell))"


@pytest.mark.parametrize(
    ("parsed", "mended"),
    [
        (f"(S (INTJ (UH so)) {ASKED} {STOP})", f"(S (INTJ (UH so)) (SBARQ {ASKED}) {STOP})"),
        (f"(S {ASKED} {STOP})", f"(SBARQ {ASKED} {STOP})"),
        (f"(VP (VB ask) (SBAR {ASKED}))", f"(VP (VB ask) (SBARQ {ASKED}))"),
        (f"(SBARQ {WHO} {WON} {STOP})", f"(SBARQ {ASKED} {STOP})"),
        (f"(SBARQ {ASKED} (, ,) {ASKED})", f"(SBARQ (SBARQ {ASKED}) (, ,) (SBARQ {ASKED}))"),
        (f"(SBARQ (WHNP {WHO} {HELL}) (SQ {WON}))", f"(SBARQ {WHO} {HELL} (SQ {WON}))"),
        (f"(SBARQ (WHNP (WP who) {HELL}) (SQ {WON}))", f"(SBARQ {WHO} {HELL} (SQ {WON}))"),
    ],
)
def test_a_question_gets_the_brackets_that_it_implies(parsed, mended):
    assert str(mend(parse_tree(parsed))) == mended
    assert str(mend(parse_tree(mended))) == mended


@pytest.mark.parametrize(
    "sound",
    [
        f"(SBAR {WHO} (S {WON}))",
        f"(SBARQ (CC and) {ASKED} {STOP})",
        f"(S {WHO} (. ?) (SQ (VBD did) (NP (PRP she))))",
        "(SBARQ (WHADVP (WRB why)) (RB not))",
    ],
)
def test_other_trees_are_left_alone(sound):
    assert str(mend(parse_tree(sound))) == sound
