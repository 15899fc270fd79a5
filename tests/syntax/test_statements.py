import re

import pytest

from querist.syntax.brackets import parse_tree
from querist.syntax.statements import statement


def tree(short):
    """Brackets with word/TAG for a leaf, and NP_ for a trace."""
    leaves = re.sub(r"([^\s()]+)/([^\s()]+)", r"(\2 \1)", short)
    return parse_tree(re.sub(r"(\w+)_", r"(\1 (-NONE- *T*-1))", leaves))


def question(wh, body):
    return tree(f"(SBARQ ({wh.replace(' ', '-1 ', 1)}) (SQ {body}) ?/.)")


WHAT, WHEN, WHERE, WHY = "WHNP What/WP", "WHADVP When/WRB", "WHADVP Where/WRB", "WHADVP Why/WRB"
MANY = "WHNP (WHADJP How/WRB many/JJ) ships/NNS"
ADA = "(NP Ada/NNP)"
LEAVE = f"did/VBD {ADA} (VP leave/VB ADVP_)"
BUILD = f"did/VBD {ADA} (VP build/VB NP_)"


@pytest.mark.parametrize(
    ("wh", "body", "answer", "expected"),
    [
        (WHAT, "NP_ (VP causes/VBZ (NP rust/NN))", "water", "Water causes rust."),
        (WHAT, "NP_ (VP causes/VBZ (NP colds/NNS))", "viruses", "Viruses cause colds."),
        (WHAT, "NP_ (VP bends/VBZ (NP light/NN))", "a lens", "A lens bends light."),
        (
            "WHNP What/WDT percentage/NN of/IN Peru/NNP 's/POS land/NN",
            "NP_ is/VBZ (NP forest/NN)",
            "60%",
            "60% of Peru's land is forest.",
        ),
        (WHAT, BUILD, "A mill.", "Ada built a mill."),
        (WHAT, f"does/VBZ {ADA} (VP study/VB NP_)", "C++", "Ada studies C++."),
        (WHAT, f"did/VBD n't/RB {ADA} (VP see/VB NP_)", "it", "Ada didn't see it."),
        (WHAT, f"did/VBD {ADA} not/RB (VP see/VB NP_)", "it", "Ada did not see it."),
        (WHAT, f"can/MD {ADA} (VP see/VB NP_)", "the U.S.", "Ada can see the U.S."),
        (WHAT, f"did/VBD {ADA} (VP buy/VB and/CC sell/VB NP_)", "tea", "Ada bought and sold tea."),
        (WHAT, f"did/VBD {ADA} (VP found/VBD NP_)", "a bank", "Ada founded a bank."),
        (WHAT, "'s/VBZ (NP the/DT sum/NN) NP_", "f(x)", "The sum is f(x)."),
        (WHAT, f"is/VBZ (NP a/DT fan/NN) NP_ (PP to/IN {ADA})", "art", "A fan to Ada is art."),
        (
            WHAT,
            f"is/VBZ {ADA} (VP known/VBN (PP for/IN NP_))",
            "for maps",
            "Ada is known for maps.",
        ),
        (MANY, BUILD, "three", "Ada built three ships."),
        (MANY, BUILD, "one", "Ada built one ship."),
        (MANY, BUILD, "40 ships", "Ada built 40 ships."),
        (MANY, "NP_ were/VBD (NP there/EX)", "12", "There were 12 ships."),
        ("WHNP Whose/WP$ mill/NN", BUILD, "Tom", "Ada built Tom's mill."),
        (
            "WHNP What/WDT year/NN",
            f"did/VBD {ADA} (VP win/VB NP_ (NP it/PRP))",
            "1840",
            "Ada won it in 1840.",
        ),
        ("WHPP In/IN (WHNP which/WDT century/NN)", LEAVE, "19th", "Ada left in the 19th century."),
        (
            "WHPP To/IN (WHNP whom/WP)",
            f"did/VBD {ADA} (VP write/VB PP_)",
            "Tom",
            "Ada wrote to Tom.",
        ),
        (
            "WHPP To/IN (WHNP whom/WP)",
            f"did/VBD {ADA} (VP write/VB (PP to/IN) PP_)",
            "Tom",
            "Ada wrote to Tom.",
        ),
        (WHEN, LEAVE, "1840", "Ada left in 1840."),
        (WHEN, LEAVE, "5 May 1840", "Ada left on 5 May 1840."),
        (WHEN, LEAVE, "noon", "Ada left at noon."),
        (WHEN, LEAVE, "the war", "Ada left during the war."),
        (WHEN, LEAVE, "After the war", "Ada left after the war."),
        (WHEN, LEAVE, "two years later", "Ada left two years later."),
        (WHERE, f"was/VBD {ADA} (VP born/VBN ADVP_)", "London", "Ada was born in London."),
        (WHERE, f"did/VBD {ADA} (VP go/VB ADVP_)", "Turin", "Ada went to Turin."),
        (WHY, LEAVE, "she was ill", "Ada left because she was ill."),
        (WHY, LEAVE, "the cold", "Ada left because of the cold."),
        (WHY, LEAVE, "to study", "Ada left to study."),
        (
            "WHADVP How/WRB long/RB",
            f"did/VBD {ADA} (VP stay/VB ADVP_)",
            "a week",
            "Ada stayed for a week.",
        ),
        (WHY, LEAVE, "the river flooded", None),
        ("WHADVP How/WRB", LEAVE, "the train", None),
        (WHAT, f"did/VBD {ADA} (VP do/VB NP_)", "ran away", None),
        (WHAT, f"did/VBD {ADA} (VP build/VB)", "a mill", None),
        (WHAT, "is/VBZ (NP it/PRP known/VBN as/IN) NP_", "Rome", None),
        (WHAT, BUILD, " . ", None),
    ],
)
def test_statement(wh, body, answer, expected):
    assert statement(question(wh, body), answer) == expected


def test_the_source_preposition_wins_but_is_not_doubled():
    assert statement(question(WHERE, LEAVE), "sea", "at") == "Ada left at sea."
    assert statement(question(WHERE, LEAVE), "by sea", "at") == "Ada left by sea."
    assert statement(question(WHEN, LEAVE), "early", "") == "Ada left early."


def test_a_question_that_moves_nothing():
    asked = tree(f"(S {ADA} (VP lived/VBD (PP in/IN (NP which/WDT city/NN))) ?/.)")
    assert statement(asked, "London") == "Ada lived in London."
    assert statement(tree(f"(SQ Did/VBD {ADA} (VP leave/VB) ?/.)"), "yes") is None
