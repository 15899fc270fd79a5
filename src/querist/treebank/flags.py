"""The four errors that parsers keep making on questions (Judge, Cahill and van Genabith 2006),
and a fifth that comes with traces.

A flag asks for a second look. It does not stop a tree from being accepted.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from querist.syntax.trees import Tree

_BE = frozenset({"am", "is", "are", "was", "were", "'m", "'s", "'re", "’m", "’s", "’re"})
_DO_OR_HAVE = frozenset({"do", "does", "did", "have", "has", "had", "'ve", "'d", "’ve", "’d"})
_TAG_WORDS = frozenset({"i", "you", "he", "she", "it", "we", "they", "n't", "n’t", "not", "?"})


@dataclass(frozen=True, slots=True)
class Flag:
    name: str
    message: str


RELATIVE_CLAUSE = Flag("relative-clause", "a question is SBARQ over SQ, not SBAR or S")
PP_OVER_WHNP = Flag("pp-over-whnp", "a preposition with a WHNP is a WHPP, not a PP")
MISSING_VP = Flag("missing-vp", "an ordinary verb needs a VP inside SQ")
COPULA_VP = Flag("copula-vp", "a copula or auxiliary takes no VP of its own inside SQ")
MISSING_TRACE = Flag("missing-trace", "the wh-phrase has no index, and so no trace")


def flags(tree: Tree) -> list[Flag]:
    return list(dict.fromkeys(_flags(tree)))


def _flags(tree: Tree) -> Iterator[Flag]:
    if tree.category == "SBAR" and _wh_over(tree, "S", "SQ"):
        yield RELATIVE_CLAUSE
    for node in tree.walk():
        if node.category == "SBARQ" and _wh_over(node, "S") and not _wh_over(node, "SQ"):
            yield RELATIVE_CLAUSE
        if node.category == "SBARQ" and _wh_over(node, "SQ") and _lacks_trace(node):
            yield MISSING_TRACE
        if node.category == "PP" and any(child.category == "WHNP" for child in node.branches):
            yield PP_OVER_WHNP
        if bare_verb(node):
            yield MISSING_VP
        if needless_vp(node):
            yield COPULA_VP


def bare_verb(node: Tree) -> Tree | None:
    """An ordinary verb that stands directly under this node, if that is an SQ."""
    if node.category != "SQ":
        return None
    verbs = (child for child in node.branches if child.label.startswith("VB"))
    return next((verb for verb in verbs if not _heads_question(verb, node)), None)


def needless_vp(node: Tree) -> Tree | None:
    """The VP whose copula or auxiliary belongs directly under this node, if that is an SQ."""
    if node.category != "SQ" or any(map(_is_verb, node.branches)):
        return None
    for phrase in node.branches:
        verb = next(filter(_is_verb, phrase.branches), None)
        if phrase.category == "VP" and verb and _heads_question(verb, phrase):
            return phrase
    return None


def _heads_question(verb: Tree, mother: Tree) -> bool:
    word = verb.word.lower()
    helps = any(child.category == "VP" for child in mother.branches)
    # In "didn't she?" and "do you?" the verb that it helps is left unsaid.
    if mother.category == "SQ" and mother.branches[0] is verb:
        helps |= _TAG_WORDS.issuperset(other.lower() for other in mother.words()[1:])
    return verb.label == "MD" or word in _BE or (word in _DO_OR_HAVE and helps)


def _is_verb(node: Tree) -> bool:
    return node.label == "MD" or node.label.startswith("VB")


def _wh_over(node: Tree, *clauses: str) -> bool:
    found = [child.category for child in node.branches]
    return any(name.startswith("WH") for name in found) and any(name in found for name in clauses)


def _lacks_trace(node: Tree) -> bool:
    return all(child.index is None for child in node.branches if child.label.startswith("WH"))
