"""Heilman and Smith's first two steps: simple clauses from a sentence, and what may move in them.

A simple clause is `(S subject VP)`. It is made of the sentence's own leaves, the same objects, so
each can be traced back to its place in the text.
"""

from collections.abc import Collection, Iterator

from querist.syntax.heads import head_leaf, main_verbs
from querist.syntax.lfg import annotate, conjuncts
from querist.syntax.surface import leaf
from querist.syntax.trees import Tree

FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})

_UNASSERTED = frozenset({"if", "unless", "whether"})
_ASIDES = frozenset({"SBAR", "S", "VP", "PP", "NP", "ADJP", "ADVP", "RRC"})


def simple_clauses(tree: Tree) -> list[Tree]:
    """What a sentence asserts: its finite clauses, and those that its noun phrases imply."""
    past = "VBD" in tree.tags()
    found: list[Tree] = []
    stack = [(tree, True)]
    while stack:
        node, whole = stack.pop()
        if node.category == "S" and whole:
            found += _finite(node)
        elif node.category == "NP":
            found += _implied(node, past)
        for child in reversed(node.branches):
            stack.append((child, _is_whole(node, child, whole)))
    return found


def _is_whole(mother: Tree, child: Tree, mother_whole: bool) -> bool:
    """Whether a clause here is asserted, and has lost no argument to a wh-phrase."""
    if child.category != "SBAR":
        return mother_whole or mother.category not in {"SBAR", "S"}
    first = child.branches[0] if child.branches else child
    gapped = first.category == "WHNP" or (mother.category == "NP" and first.category == "S")
    return not gapped and first.word.lower() not in _UNASSERTED


def _finite(clause: Tree) -> Iterator[Tree]:
    functions = annotate(clause)
    if "SUBJ" in functions:
        at = functions.index("SUBJ")
        fronted = [child for child in clause.branches[:at] if child.category == "PP"]
        for phrase in clause.branches[at + 1 :]:
            yield from _predications(clause.branches[at], phrase, fronted)


def _predications(subject: Tree, phrase: Tree, fronted: list[Tree]) -> Iterator[Tree]:
    """One clause for each conjunct of a finite verb phrase, with fronted phrases at its end."""
    if phrase.category != "VP" or phrase.word:
        return
    for part in [phrase.branches[p] for p in conjuncts(phrase)] or [phrase]:
        if part.branches and main_verbs(part)[0].category in FINITE:
            yield Tree("S", (subject, Tree("VP", (*part.branches, *fronted))))


def _implied(phrase: Tree, past: bool) -> Iterator[Tree]:
    """Clauses from an appositive, a participle or a relative clause on its subject."""
    if len(phrase.branches) < 2 or phrase.branches[0].category != "NP" or conjuncts(phrase):
        return
    noun, *rest = phrase.branches
    plural = head_leaf(noun).category in {"NNS", "NNPS"}
    be = leaf(("was", "were")[plural], "VBD") if past else leaf(("is", "are")[plural], "VBZ")
    for position, child in enumerate(rest):
        appositive = child.category == "NP" and position == 1 and rest[0].word == ","
        if child.category == "VP" or (appositive and not _is_one_name(noun, child)):
            yield Tree("S", (noun, Tree("VP", (be, child))))
        elif child.category == "SBAR" and len(child.branches) == 2:
            pronoun, clause = child.branches
            simple = pronoun.category == "WHNP" and len(pronoun.words()) == 1
            if simple and clause.branches and "SUBJ" not in annotate(clause):
                yield from _predications(noun, clause.branches[-1], [])


def _is_one_name(first: Tree, second: Tree) -> bool:
    """True of "Austin, Texas" and "May 5, 1862", whose commas set off no appositive."""
    return set(first.tags() + second.tags()) <= {"NNP", "CD"}


def trimmed(tree: Tree, keep: Collection[int] = ()) -> Tree:
    """A clause without its asides, unless they hold a leaf whose `id` is in `keep`."""
    if tree.word:
        return tree
    dropped = {
        at
        for aside in _asides(tree)
        if not any(id(word) in keep for at in aside for word in tree.branches[at].leaves())
        for at in aside
    }
    kept = [trimmed(child, keep) for at, child in enumerate(tree.branches) if at not in dropped]
    return Tree(tree.label, tuple(kept)) if kept else tree


def _asides(phrase: Tree) -> Iterator[range]:
    """The runs of daughters that are parenthetical or set off by commas, with those commas."""
    daughters = phrase.branches
    listing = any(child.category in {"CC", "CONJP"} for child in daughters)
    modified = phrase.category in {"NP", "VP"} and not listing
    commas = {at for at, child in enumerate(daughters) if child.word == ","}
    for at, child in enumerate(daughters):
        set_off = modified and at > 1 and at - 1 in commas and child.category in _ASIDES
        if child.category == "PRN" or (at in commas and at == len(daughters) - 1):
            yield range(at, at + 1)
        elif set_off and not _is_one_name(daughters[at - 2], child):
            yield range(at - 1, at + 1 + (at + 1 in commas))


def movable(clause: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each phrase of a simple clause that a wh-phrase can stand for, with its mother.

    Nothing moves out of a subject, a coordination or a subordinate clause, nor out of a noun
    phrase except after "of".
    """
    subject, phrase = clause.branches
    yield subject, clause
    stack = [phrase]
    while stack:
        node = stack.pop()
        if conjuncts(node) or not node.branches:
            continue
        for child, function in zip(node.branches, annotate(node), strict=True):
            argument = function == "COMP" or (child.category == "S" and node.category == "PP")
            if node.category != "NP" and (child.category in {"NP", "ADJP"} or argument):
                yield child, node
            if node.category == "NP":
                if child.category == "PP" and child.words()[:1] == ["of"]:
                    stack.append(child)
            elif child.category in {"VP", "PP", "NP", "ADJP"} or function == "XCOMP":
                stack.append(child)
