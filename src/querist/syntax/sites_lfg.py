"""The paper's way to a trace: resolve FOCUS in the f-structure, then find a rule that fits."""

from collections.abc import Iterator
from dataclasses import dataclass

from querist.syntax.fstructure import FStructure, f_structure
from querist.syntax.heads import VERBS
from querist.syntax.lfg import ARGUMENTS, SILENT, annotate
from querist.syntax.sites import Site, trace_category
from querist.syntax.trees import Tree

Counts = dict[str, dict[str, int]]
"""How often each outcome was seen under each condition."""

_SMOOTHING = 2.0
_UNSEEN = 1e-4


@dataclass(frozen=True)
class Frames:
    """Subcategorisation frames, counted for each predicate and for its word class."""

    counts: Counts

    def gain(self, local: FStructure, function: str) -> float:
        """How much likelier the predicate's frame becomes with one more function."""
        frame = local.frame
        fuller = tuple(name for name in ARGUMENTS if name in frame or name == function)
        return self._probability(local, fuller) / self._probability(local, frame)

    def _probability(self, local: FStructure, frame: tuple[str, ...]) -> float:
        probability = _UNSEEN
        for predicate in predicate_keys(local):
            seen = self.counts.get(predicate, {})
            count = seen.get(" ".join(frame), 0)
            probability = (count + _SMOOTHING * probability) / (sum(seen.values()) + _SMOOTHING)
        return probability


@dataclass(frozen=True)
class PathsAndFrames:
    """Steps 2 to 4 of Judge et al. 2006.

    `paths` counts, for each kind of wh-phrase, the paths that FOCUS was resolved to. `rules`
    counts, for each annotated rule and missing function, where the empty daughter stood.
    """

    paths: Counts
    frames: Frames
    rules: Counts

    def sites(self, clause: Tree, wh: int) -> list[Site]:
        kind = clause.branches[wh].category
        resolved = self.resolve(f_structure(clause), kind)
        if resolved is None:
            return []
        local, function = resolved
        # Step 3: the anchors are the nodes that map to the governing predicate's f-structure.
        category = trace_category(clause.branches[wh])
        options = [
            (count, address, phrase, before)
            for address, phrase in local.phrases
            for before, count in self.rules.get(rule_key(phrase, category, function), {}).items()
        ]
        if not options:
            return []
        # Step 4: the most frequent rule with the anchor's daughters and one more.
        _, address, phrase, before = max(options, key=lambda option: option[0])
        slots = [0, *(p + 1 for p, name in enumerate(annotate(phrase)) if name != SILENT)]
        return [Site(address, slots[int(before)], category)]

    def resolve(self, clause: FStructure, kind: str) -> tuple[FStructure, str] | None:
        """Step 2: the f-structure and function that FOCUS fills, by path and frame probability."""
        seen = self.paths.get(kind, {})
        options = [
            (count * self.frames.gain(local, function), local, function)
            for path, local, function in _vacancies(clause)
            if (count := seen.get(" ".join((*path, function))))
        ]
        return max(options, key=lambda option: option[0])[1:] if options else None


def _vacancies(clause: FStructure) -> Iterator[tuple[tuple[str, ...], FStructure, str]]:
    for path, local in clause.paths():
        for function in (*ARGUMENTS, "ADJUNCT"):
            if function not in local.frame:
                yield path, local, function


def predicate_keys(local: FStructure) -> list[str]:
    """A predicate's word class, with its voice and finiteness, and then the word itself."""
    if local.tag not in VERBS:
        word = [f"IN {local.features['PRED'].lower()}"] if local.tag in {"IN", "TO"} else []
        return [local.tag[:2], *word]
    passive = "PASSIVE" in local.features
    kind = f"{'passive' if passive else 'active'} {'finite' if local.finite else 'nonfinite'}"
    return [kind, f"{kind} {local.features['PRED']}"]


def rule_key(phrase: Tree, category: str, missing: str) -> str:
    """An annotated rule, without its punctuation, and the daughter that it lacks."""
    daughters = [
        f"{'V' if child.category in VERBS else child.category}:{function}"
        for child, function in zip(phrase.branches, annotate(phrase), strict=True)
        if function != SILENT
    ]
    return f"{phrase.category} > {' '.join(daughters)} + {category}:{missing}"
