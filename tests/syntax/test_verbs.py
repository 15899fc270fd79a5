import pytest

from querist.syntax.verbs import inflect, lemma

FORMS = """
go went goes, have had has, undertake undertook undertakes, rebuild rebuilt rebuilds,
become became becomes, behave behaved behaves, stop stopped stops, occur occurred occurs,
visit visited visits, create created creates, treat treated treats, carry carried carries,
play played plays, die died dies, agree agreed agrees, pass passed passes, use used uses,
focus focused focuses, range ranged ranges, belong belonged belongs, mimic mimicked mimics,
control controlled controls, spell spelled spells, add added adds, develop developed develops,
open opened opens, found founded founds, fix fixed fixes, require required requires,
co-write co-wrote co-writes, reveal revealed reveals, enter entered enters, offer offered offers
"""


@pytest.mark.parametrize("forms", FORMS.split(","))
def test_forms_go_both_ways(forms):
    base, past, present = forms.split()
    assert (inflect(base, "VBD"), inflect(base, "VBZ")) == (past, present)
    assert lemma(past, "VBD") == lemma(present, "VBZ") == base


def test_participles_and_contractions():
    assert [lemma(word, "VBG") for word in ("running", "making", "lying")] == ["run", "make", "lie"]
    assert [lemma("written", "VBN"), lemma("’s", "VBZ"), lemma("wo", "MD")] == [
        "write",
        "be",
        "will",
    ]
