"""LFG annotation: the equation on each daughter of a phrase (step 1 of Judge et al. 2006).

An equation is named by its function. `SUBJ` stands for ↑SUBJ=↓, `HEAD` for ↑=↓, and one of `SETS`,
such as `ADJUNCT`, for ↓∈↑ADJUNCT. Only categories, order and words are used, never function tags,
since a parser gives none.
"""

# ruff: noqa: SIM905

from querist.syntax.conventions import PUNCTUATION
from querist.syntax.heads import CLAUSES, VERBS, head_leaf, head_position
from querist.syntax.trees import Tree
from querist.syntax.verbs import lemma

HEAD = "HEAD"
SILENT = ""
"""Punctuation has no equation."""

ARGUMENTS = ("SUBJ", "OBJ", "OBJ2", "PREDLINK", "XCOMP", "COMP")
"""The functions that a predicate governs, which make up its subcategorisation frame."""
SETS = frozenset({"ADJUNCT", "CONJ", "RELMOD"})
FORMS = frozenset({"AUX", "COMPFORM", "COORD", "NEG", "PRT", "SPEC"})
"""Functions whose value is the daughter's words, not an f-structure."""

MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_ALWAYS_TIMES = DAYS | {"today", "tomorrow", "tonight", "yesterday"}
TIMES = (
    _ALWAYS_TIMES
    | MONTHS
    | set("afternoon autumn century day decade evening month morning night season spring".split())
    | set("summer time week weekend winter year".split())
)
_UNPRONOUNCED = PUNCTUATION | {"-LRB-", "-RRB-", "HYPH", "POS"}
AUXILIARIES = frozenset({"be", "do", "get", "have"})
_COMPLEMENTISERS = frozenset({"that", "if", "whether"})
_NOMINAL = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})


def annotate(phrase: Tree) -> list[str]:
    """The function of each of a phrase's daughters."""
    daughters, category = phrase.branches, phrase.category
    functions = [SILENT if child.category in _UNPRONOUNCED else "ADJUNCT" for child in daughters]
    if members := conjuncts(phrase):
        found = dict.fromkeys(members, "CONJ") | _all(daughters, {"CC", "CONJP"}, "COORD")
    elif category == "VP" or category in CLAUSES:
        found = _verbal(phrase)
    else:
        head = head_position(phrase)
        found = {}
        if category in {"SBAR", "SBARQ"}:
            found = _all(daughters[:head], {"IN", "DT"}, "COMPFORM")
            if (wh := wh_position(phrase)) is not None:
                found[wh] = "FOCUS"
        elif category in {"PP", "WHPP"}:
            after = [p for p in range(head + 1, len(daughters)) if daughters[p].branches]
            found = dict.fromkeys(after[:1], "OBJ")
        elif category in _NOMINAL:
            found = _all(daughters, {"DT", "WDT", "WP"}, "SPEC")
            found |= _all(daughters, {"SBAR", "RRC", "VP"}, "RELMOD")
            found |= {p: "POSS" for p, child in enumerate(daughters) if _is_possessor(child)}
        elif category == "ADJP":
            found = _all(daughters, {"S"}, "XCOMP") | _all(daughters, {"SBAR"}, "COMP")
            found |= _all(daughters, {"NP"}, "OBJ", after=head)
        found[head] = HEAD
    return [found.get(position, function) for position, function in enumerate(functions)]


def wh_position(phrase: Tree) -> int | None:
    """Which daughter of a question or subordinate clause is its fronted wh-phrase, if any is."""
    if phrase.category not in {"SBAR", "SBARQ"}:
        return None
    head = head_position(phrase)
    fronted = phrase.branches[:head] if head else phrase.branches[:1]
    found = [p for p, child in enumerate(fronted) if child.category.startswith("WH")]
    return found[-1] if found else None


def _all(
    daughters: tuple[Tree, ...], categories: set[str], function: str, after: int = -1
) -> dict[int, str]:
    return {p: function for p, d in enumerate(daughters) if p > after and d.category in categories}


def conjuncts(phrase: Tree) -> list[int]:
    """The positions of the daughters that a conjunction joins; none if there is no such."""
    categories = [child.category for child in phrase.branches]
    if "CC" not in categories[1:-1] and "CONJP" not in categories[1:-1]:
        return []
    alike = [p for p, category in enumerate(categories) if category == phrase.category]
    if phrase.category in _NOMINAL and not alike:
        alike = [p for p, category in enumerate(categories) if category.startswith("NN")]
    return alike if len(alike) > 1 else []


def _is_possessor(node: Tree) -> bool:
    return node.category in {"PRP$", "WP$"} or bool(
        node.branches and node.branches[-1].category == "POS"
    )


def _is_time(phrase: Tree) -> bool:
    """Whether a noun phrase is an adverbial, like "last year", rather than an argument."""
    word = head_leaf(phrase).word.lower()
    if word not in TIMES:
        return False
    opening = phrase.words()[0].lower()
    return word in _ALWAYS_TIMES or opening in {"last", "next", "this", "that", "every", "each"}


def _verbal(phrase: Tree) -> dict[int, str]:
    daughters = phrase.branches
    categories = [child.category for child in daughters]
    head = head_position(phrase)
    found = {p: "NEG" for p, d in enumerate(daughters) if d.word.lower() in {"not", "n't", "n’t"}}
    verb = next((p for p, tag in enumerate(categories) if tag in VERBS or tag == "TO"), None)
    if verb is not None and "VP" in categories[verb:]:
        word = daughters[verb]
        lower = categories.index("VP", verb)
        if word.label in {"MD", "TO"} or lemma(word.word, word.label) in AUXILIARIES:
            found[verb], head = "AUX", lower
        elif phrase.category == "VP":
            found[lower] = "XCOMP"
    nouns = [p for p, category in enumerate(categories) if category == "NP"]
    nouns = [p for p in nouns if not _is_time(daughters[p])] or nouns * (phrase.category != "VP")
    if phrase.category != "VP":
        if categories[head] == "NP" and len(nouns) > 1:  # a verbless clause: "call [it a day]"
            head = nouns[-1]
        before = [p for p in nouns if p < head]
        before = before or [p for p in range(head) if categories[p] in {"S", "SBAR"}][-1:] * (
            head > 0 and categories[head - 1] != ","
        )
        inverted = [p for p in nouns if p > head] if phrase.category != "S" else []
        if subject := before[-1:] or inverted[:1]:
            found[subject[0]] = "SUBJ"
    if daughters[head].word:
        rest = [p for p in range(head + 1, len(daughters)) if p not in found]
        found |= _complements(daughters[head], {p: daughters[p] for p in rest}, nouns)
    return found | {head: HEAD}


def _complements(verb: Tree, following: dict[int, Tree], nouns: list[int]) -> dict[int, str]:
    if lemma(verb.word, verb.label) == "be":
        for group in ({"NP", "ADJP", "UCP"}, {"PP", "S", "SBAR"}, {"ADVP"}):
            for position, child in following.items():
                if child.category in group and (child.category != "NP" or position in nouns):
                    return {position: "PREDLINK"}
        return {}
    found = dict(zip((p for p in nouns if p in following), ("OBJ", "OBJ2"), strict=False))
    for position, child in following.items():
        function = {"ADJP": "PREDLINK", "PRT": "PRT", "S": "XCOMP"}.get(child.category)
        if child.category == "S" and head_leaf(child).label in {"VBD", "VBP", "VBZ", "MD"}:
            function = "COMP"
        elif child.category in {"SBAR", "SBARQ"}:
            first = child.branches[0] if child.branches else child
            if first.category in {"S", "WHNP"} or first.word.lower() in _COMPLEMENTISERS:
                function = "COMP"
        if function and function not in found.values():
            found[position] = function
    return found
