"""Where a wh-phrase belongs: sites in a clause, read from a treebank or filled with a trace."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from querist.syntax.conventions import plain, without
from querist.syntax.fstructure import Address
from querist.syntax.heads import CLAUSES, head_position
from querist.syntax.lfg import wh_position
from querist.syntax.trees import EMPTY, Tree


@dataclass(frozen=True, slots=True)
class Site:
    """A place for a trace: before daughter `slot` of the phrase at `address` in its clause."""

    address: Address
    slot: int
    category: str


class SiteFinder(Protocol):
    def sites(self, clause: Tree, wh: int) -> list[Site]:
        """Where daughter `wh` of an SBARQ or SBAR belongs: nowhere, once, or in each conjunct."""


@dataclass(frozen=True, slots=True)
class Example:
    """A treebank's wh-clause as a parser would give it, and its trace's site."""

    clause: Tree
    wh: int
    site: Site


def wh_clauses(tree: Tree) -> Iterator[tuple[Address, Tree, int]]:
    """Each clause with a fronted wh-phrase, mothers first, and the position of that phrase.

    A false start in speech, under `EDITED`, is left out: it breaks off before its gap.
    """
    stack: list[tuple[Address, Tree]] = [((), tree)]
    while stack:
        address, node = stack.pop()
        if (wh := wh_position(node)) is not None:
            yield address, node, wh
        below = [
            ((*address, position), child)
            for position, child in enumerate(node.branches)
            if child.branches and child.category != "EDITED"
        ]
        stack += reversed(below)


def has_body(clause: Tree) -> bool:
    """False for "Why not?" and "What about Spain?", which have no clause to search."""
    return clause.branches[head_position(clause)].category in CLAUSES


def trace_category(filler: Tree) -> str:
    """A trace is what its antecedent would be without the wh: `NP` for `WHNP`."""
    return filler.category.removeprefix("WH") or "NP"


def bind(tree: Tree, links: list[tuple[Address, list[Site]]], first_index: int = 1) -> Tree:
    """Coindex the wh-phrase at each address with new traces at sites within its mother."""
    labels, traces = {}, []
    for index, (wh, sites) in enumerate(links, first_index):
        labels[wh] = f"-{index}"
        for site in sites:
            trace = Tree(site.category, (Tree(EMPTY, (f"*T*-{index}",)),))
            traces.append(((*wh[:-1], *site.address), site.slot, trace))
    changed = [*labels, *(address for address, _, _ in traces)]
    touched = {address[:length] for address in changed for length in range(len(address) + 1)}

    def rebuild(node: Tree, address: Address) -> Tree:
        if address not in touched:
            return node
        children = [rebuild(child, (*address, p)) for p, child in enumerate(node.branches)]
        for at, slot, trace in sorted(traces, key=lambda item: -item[1]):
            if at == address:
                children.insert(slot, trace)
        return Tree(node.label + labels.get(address, ""), tuple(children) or node.children)

    return rebuild(tree, ())


def examples(tree: Tree) -> Iterator[Example]:
    """What a treebank's tree teaches: the first trace of each wh-clause that has one."""
    for _, clause, wh in wh_clauses(tree):
        filler = clause.branches[wh]
        # A relative clause with no pronoun ("the book I read") teaches as much as one with.
        spoken = filler if filler.words() else Tree(filler.label, (Tree("WDT", ("that",)),))
        children = [_mark(child, f"*T*-{filler.index}") for child in clause.branches]
        children[wh] = spoken
        marked = plain(Tree(clause.label, tuple(children)))
        bare = marked and without(marked, {_MARK})
        site = marked and _marked_site(marked, ())
        if site and bare and (position := wh_position(bare)) is not None:
            yield Example(bare, position, site)


_MARK = "TRACE"


def _mark(node: Tree, trace: str) -> Tree:
    if node.word:
        return Tree(_MARK, node.children) if node.word == trace else node
    return Tree(node.label, tuple([_mark(child, trace) for child in node.branches]))


def _marked_site(node: Tree, address: Address) -> Site | None:
    for slot, child in enumerate(node.branches):
        if child.branches and set(child.tags()) == {_MARK}:
            return Site(address, slot, child.category)
        if site := _marked_site(child, (*address, slot)):
            return site
    return None
