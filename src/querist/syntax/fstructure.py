"""F-structures: the solutions of a tree's LFG equations."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from querist.syntax.heads import VERBS
from querist.syntax.lfg import ARGUMENTS, FORMS, HEAD, SETS, SILENT, annotate
from querist.syntax.trees import EMPTY, Tree
from querist.syntax.verbs import lemma

Address = tuple[int, ...]
"""The daughters to take, from a root down to a node."""

_TENSES = {"VBD": "past", "VBP": "present", "VBZ": "present"}


@dataclass(eq=False, slots=True)
class FStructure:
    """Features with their values, and functions with their f-structures. `str()` lays it out.

    `phrases` are the nodes that map to it, and `tag` is the part of speech of its `PRED`.
    """

    features: dict[str, str] = field(default_factory=dict)
    functions: "dict[str, list[FStructure]]" = field(default_factory=dict)
    phrases: list[tuple[Address, Tree]] = field(default_factory=list)
    tag: str = ""

    @property
    def frame(self) -> tuple[str, ...]:
        """The arguments that its predicate has here."""
        return tuple(function for function in ARGUMENTS if function in self.functions)

    @property
    def finite(self) -> bool:
        """Whether it has a tense or a modal, and so needs a subject."""
        return "TENSE" in self.features or "MODAL" in self.features or self.tag == "MD"

    def paths(self) -> "Iterator[tuple[tuple[str, ...], FStructure]]":
        """Itself and each f-structure inside, once, with the functions that lead there."""
        stack: list[tuple[tuple[str, ...], FStructure]] = [((), self)]
        seen = set()
        while stack:
            path, inner = stack.pop()
            if inner not in seen:
                seen.add(inner)
                yield path, inner
                for function, members in reversed(inner.functions.items()):
                    stack += [((*path, function), member) for member in reversed(members)]

    def __str__(self) -> str:
        uses = Counter(
            member
            for _, inner in self.paths()
            for members in inner.functions.values()
            for member in members
        )
        shared = [inner for _, inner in self.paths() if uses[inner] > 1]
        return "\n".join(self._lines(shared, set()))

    def _lines(self, shared: "list[FStructure]", shown: "set[FStructure]") -> list[str]:
        """A reentrant f-structure is written out once, and is its number after that."""
        mark = [f"[{shared.index(self) + 1}]"] if self in shared else []
        if self in shown:
            return mark
        shown.add(self)
        rows = [(name, [value]) for name, value in self.features.items() if name != "PRED"]
        if "PRED" in self.features:
            frame = f"<{', '.join(self.frame)}>" if self.frame else ""
            rows.insert(0, ("PRED", [f"'{self.features['PRED']}{frame}'"]))
        for function, members in self.functions.items():
            rows += [(function, member._lines(shared, shown)) for member in members]
        width = max((len(name) for name, _ in rows), default=0)
        lines = [
            f"{'' if number else name:{width}}  {line}"
            for name, value in rows
            for number, line in enumerate(value)
        ] or ["[]"]
        if mark:
            return [
                f"{' ' * len(mark[0]) if n else mark[0]} {line}" for n, line in enumerate(lines)
            ]
        return lines


def f_structure(tree: Tree) -> FStructure:
    """Annotate a tree and solve its equations. A trace shares its antecedent's f-structure."""
    root = FStructure()
    _solve(tree, (), root, {})
    return root


def _solve(node: Tree, address: Address, up: FStructure, indexed: dict[int, FStructure]) -> None:
    if node.word:
        up.tag = node.category
        if node.label == EMPTY:
            up.features["PRED"] = "pro"
        else:
            up.features["PRED"] = lemma(node.word, up.tag) if up.tag in VERBS else node.word
        if up.tag in _TENSES:
            up.features.setdefault("TENSE", _TENSES[up.tag])
        elif up.tag == "VBN" and up.features.get("AUX", "").split()[-1:] in (["be"], ["get"]):
            up.features["PASSIVE"] = "+"
        return
    up.phrases.append((address, node))
    for position, (child, function) in enumerate(zip(node.branches, annotate(node), strict=True)):
        if function == HEAD:
            _solve(child, (*address, position), up, indexed)
        elif function in FORMS:
            _add_form(up, function, child)
        elif function != SILENT:
            bound = child.branches[0].index if is_trace(child) else None
            index = child.index if bound is None else bound
            down = FStructure() if index is None else indexed.setdefault(index, FStructure())
            # Uniqueness: a second claim on a function would leave the equations without a solution.
            taken = function in up.functions and function not in SETS
            up.functions.setdefault("ADJUNCT" if taken else function, []).append(down)
            if bound is None:
                _solve(child, (*address, position), down, indexed)


def _add_form(up: FStructure, function: str, node: Tree) -> None:
    form = " ".join(node.words()).lower()
    if function == "AUX":
        form = lemma(form, node.category)
        if node.category == "MD":
            function = "MODAL"
        elif node.category in _TENSES:
            up.features.setdefault("TENSE", _TENSES[node.category])
    up.features[function] = f"{up.features.get(function, '')} {form}".strip()


def is_trace(node: Tree) -> bool:
    """Whether this is a phrase over nothing but `*T*`."""
    only = node.branches[0] if len(node.branches) == 1 else None
    return only is not None and only.label == EMPTY and only.word.startswith("*T*")
