"""Learns trace recovery from treebanks with traces: the paper's counts, and the site scorer."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from querist.errors import InputError
from querist.runtime.folder import write_card
from querist.syntax.conventions import without
from querist.syntax.fstructure import Address, f_structure, is_trace
from querist.syntax.lfg import SILENT, annotate
from querist.syntax.sites import Example, bind, examples
from querist.syntax.sites_lfg import Counts, Frames, predicate_keys, rule_key
from querist.syntax.sites_scorer import candidates
from querist.syntax.traces import TABLES
from querist.syntax.trees import EMPTY, Tree

_EPOCHS = 4
_QUESTION_REPEATS = 2
_RATE = 0.015
_SMALLEST_WEIGHT = 0.025


def learn_tables(trees: Iterable[Tree], seed: int = 0) -> dict[str, Any]:
    """Everything that `TraceRecovery.from_tables` needs, for both methods."""
    frames: defaultdict[str, Counter[str]] = defaultdict(Counter)
    clauses: list[Example] = []
    for tree in trees:
        clauses += examples(tree)
        if spoken := without(_hide_empty_nodes(tree), {"CODE"}):
            for _, local in f_structure(spoken).paths():
                for predicate in predicate_keys(local):
                    frames[predicate][" ".join(local.frame)] += 1
    if not clauses:
        raise InputError("These trees have no wh-phrase coindexed with a *T* trace to learn from")
    counts: Counts = {key: dict(seen) for key, seen in frames.items() if seen.total() > 1}
    return {"frames": counts, **_count_paths(clauses), **_fit(clauses, Frames(counts), seed)}


def save_tables(tables: dict[str, Any], folder: Path, facts: dict[str, Any]) -> None:
    """Write a model folder whose card holds `facts`."""
    text = json.dumps(tables, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / TABLES).write_text(text, "utf-8")
        write_card(folder, "traces", facts, weights=TABLES)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror or error}") from error


def _hide_empty_nodes(node: Tree) -> Tree:
    """Mark as markup the empty nodes that are never recovered, so frames fit a parser's trees."""
    if node.word:
        hidden = node.label == EMPTY and not node.word.startswith("*T*")
        return Tree("CODE", node.children) if hidden else node
    return Tree(node.label, tuple([_hide_empty_nodes(child) for child in node.branches]))


def _count_paths(clauses: Sequence[Example]) -> dict[str, Counts]:
    """The paths from FOCUS to its trace, and the annotated rules that hold traces."""
    paths: defaultdict[str, Counter[str]] = defaultdict(Counter)
    rules: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in clauses:
        site = example.site
        traced = bind(example.clause, [((example.wh,), [site])])
        for path, local in f_structure(traced).paths():
            if host := dict(local.phrases).get(site.address):
                functions = annotate(host)
                function = functions[site.slot]
                paths[example.clause.branches[example.wh].category][
                    " ".join((*path, function))
                ] += 1
                bare = Tree(host.label, tuple(d for d in host.branches if not is_trace(d)))
                before = sum(name != SILENT for name in annotate(bare)[: site.slot])
                rules[rule_key(bare, site.category, function)][str(before)] += 1
    return {"paths": {**paths}, "rules": {**rules}}


def _fit(clauses: Sequence[Example], frames: Frames, seed: int) -> dict[str, dict[str, float]]:
    """A softmax over each clause's sites, by AdaGrad.

    Relative clauses far outnumber questions, so each feature has a weight that all clauses share
    and a correction that only questions use (Daumé 2007).
    """
    numbers: dict[str, int] = {}
    problems = [found for clause in clauses if (found := _encode(clause, frames, numbers))]
    weights, squares = np.zeros((2, len(numbers))), np.full((2, len(numbers)), 0.1)
    problems += [problem for problem in problems if problem[0] == 2] * (_QUESTION_REPEATS - 1)
    shuffler = random.Random(seed)
    for _ in range(_EPOCHS):
        shuffler.shuffle(problems)
        for tables, used, columns, rows, right in problems:
            scores = np.bincount(rows, weights[:tables, used].sum(axis=0)[columns])
            errors = np.exp(scores - scores.max())
            errors /= errors.sum()
            errors[right] -= 1
            gradient = np.bincount(columns, errors[rows])
            squares[:tables, used] += gradient**2
            weights[:tables, used] -= _RATE * gradient / np.sqrt(squares[:tables, used])
    shared = np.where(np.abs(weights[0]) >= _SMALLEST_WEIGHT, weights[0], 0)
    total = weights.sum(axis=0)
    corrected = np.abs(total - shared) >= _SMALLEST_WEIGHT
    return {
        "weights": {name: round(float(shared[n]), 3) for name, n in numbers.items() if shared[n]},
        "questions": {
            name: round(float(total[n]), 3) for name, n in numbers.items() if corrected[n]
        },
    }


def _encode(
    example: Example, frames: Frames, numbers: dict[str, int]
) -> tuple[int, np.ndarray, np.ndarray, np.ndarray, int] | None:
    """A clause as a sparse matrix of sites by features. None if its site is no candidate."""
    places: list[tuple[Address, int]] = []
    rows: list[int] = []
    features: list[int] = []
    for shared, options in candidates(example.clause, example.wh, frames):
        for site, own in options:
            features += [numbers.setdefault(name, len(numbers)) for name in shared + own]
            rows += [len(places)] * (len(shared) + len(own))
            places.append((site.address, site.slot))
    right = (example.site.address, example.site.slot)
    if right not in places:
        return None
    used, columns = np.unique(features, return_inverse=True)
    tables = 2 if example.clause.category == "SBARQ" else 1
    return tables, used, columns, np.array(rows), places.index(right)
