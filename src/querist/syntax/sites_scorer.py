"""A learned way to a trace: a log-linear score for every site, from the same LFG analysis."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from querist.syntax.conventions import PUNCTUATION, spoken_end
from querist.syntax.fstructure import FStructure, f_structure
from querist.syntax.heads import CLAUSES, VERBS, head_leaf, head_position
from querist.syntax.lfg import ARGUMENTS, AUXILIARIES, HEAD, annotate, conjuncts
from querist.syntax.sites import Site, has_body, trace_category
from querist.syntax.sites_lfg import Frames
from querist.syntax.trees import Tree
from querist.syntax.verbs import lemma

_HOSTS = CLAUSES | {"VP", "PP", "ADJP"}
_ISLANDS = frozenset({"FOCUS", "RELMOD", "POSS"})
_SUBORDINATORS = frozenset(
    "after although as because before if since so though unless until when while".split()  # noqa: SIM905
)
_LONGEST_PATH = 6
_WIDEST_RULE = 5


@dataclass(frozen=True)
class SiteScorer:
    """`weights` has a table for each kind of clause: `SBARQ` and `SBAR`."""

    weights: dict[str, dict[str, float]]
    frames: Frames

    def sites(self, clause: Tree, wh: int) -> list[Site]:
        head = head_position(clause)
        if clause.branches[head].category == "FRAG" and _wh_word(clause.branches[wh]) == "why":
            return [Site((head,), spoken_end(clause.branches[head].branches), "ADVP")]  # "Why me?"
        weight = self.weights[clause.category].get
        scores: dict[Site, float] = {}
        for shared, options in candidates(clause, wh, self.frames):
            base = sum([weight(feature, 0.0) for feature in shared])
            for site, own in options:
                scores[site] = base + sum([weight(feature, 0.0) for feature in own])
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        return _across_conjuncts(clause, ranked) if ranked else []


def _across_conjuncts(clause: Tree, ranked: list[Site]) -> list[Site]:
    """The best site or, if that is in a conjunct, the best in each: "What did he buy and eat?"."""
    node, address = clause, ranked[0].address
    for depth, position in enumerate(address):
        if position in (members := conjuncts(node)):
            inside = [(*address[:depth], member) for member in members]
            best = {site.address[: depth + 1]: site for site in reversed(ranked)}
            return [best[conjunct] for conjunct in inside if conjunct in best]
        node = node.branches[position]
    return ranked[:1]


Options = list[tuple[Site, list[str]]]


def candidates(clause: Tree, wh: int, frames: Frames) -> Iterator[tuple[list[str], Options]]:
    """For each phrase that could hold the trace: its features, and its sites with their own.

    A feature's first letter names its template.
    """
    filler = clause.branches[wh]
    kind, word = trace_category(filler), _wh_word(filler)
    if not has_body(clause):
        return
    root = f_structure(clause)
    outer = f"{_frame(root)} {root.features.get('PRED', '').lower() in AUXILIARIES}"
    noun = head_leaf(filler).word.lower()
    body = clause.branches[head_position(clause)]
    # Completeness: a question needs a subject, so "what" is that if nothing else is.
    is_subject = kind == "NP" and body.category == "SQ" and not {"SUBJ", "CONJ"} & {*annotate(body)}
    for path, local, governor in _reachable(root):
        predicate = local.features.get("PRED", "").lower()
        route, frame = " ".join(path), _frame(local)
        subject, object_ = _gain(frames, local, "SUBJ"), _gain(frames, local, "OBJ")
        for address, phrase in local.phrases:
            if phrase.category not in _HOSTS or (phrase.category == "PP" and local.frame):
                continue
            if is_subject and phrase is not body:
                continue
            functions = annotate(phrase)
            lexical = HEAD in functions and phrase.branches[functions.index(HEAD)].word
            category = "S" if phrase.category in CLAUSES else phrase.category
            host = f"{kind} {category}{'!' if lexical else ''}"
            shared = [
                f"a {host}",
                f"b {host} {route}",
                f"c {host} {frame}",
                f"d {host} {predicate}",
                f"e {host} {predicate} {frame}",
                f"f {host} {subject} {object_}",
                f"g {host} {object_} {'OBJ' in local.functions}",
                f"h {host} {word} {route}",
                f"i {host} {word} {predicate}",
                f"j {host} {governor} {path[-1] if path else ''}",
                f"k {host} {route} {frame}",
                f"l {host} {outer} {bool(path)}",
                f"m {host} {noun} {frame}",
                f"n {kind} {len(path)}",
            ]
            slots = _slots(phrase, functions, (host, word, predicate, frame))
            yield shared, [(Site(address, slot, kind), own) for slot, own in slots]


def _reachable(
    local: FStructure, path: tuple[str, ...] = (), governor: str = ""
) -> Iterator[tuple[tuple[str, ...], FStructure, str]]:
    """The f-structures that a wh-phrase can have left, each with the predicate above it."""
    yield path, local, governor
    predicate = local.features.get("PRED", "").lower()
    for function, members in local.functions.items():
        if function not in _ISLANDS and len(path) < _LONGEST_PATH:
            for member in members:
                if member.phrases and "FOCUS" not in member.functions:
                    yield from _reachable(member, (*path, function), predicate)


def _slots(
    phrase: Tree, functions: list[str], context: tuple[str, str, str, str]
) -> Iterator[tuple[int, list[str]]]:
    host, word, predicate, frame = context
    daughters = phrase.branches
    shapes = ["<", *map(_shape, daughters), ">"]
    roles = ["<", *functions, ">"]
    head = functions.index(HEAD) if HEAD in functions else -1
    arguments = [position for position, name in enumerate(functions) if name in ARGUMENTS]
    # An adverbial's trace seldom follows a comma or an adverbial clause, however far back.
    comma, aside = (
        next((position for position, child in enumerate(daughters) if test(child)), len(daughters))
        for test in (lambda child: child.label == ",", _is_adverbial_clause)
    )
    kind = host.split()[0]
    inversion = _inversion(phrase, host) if phrase.category == "SQ" else []
    # Only a subject's trace precedes the head, so only in a clause.
    for slot in range(0 if phrase.category in CLAUSES else head + 1, len(daughters) + 1):
        left, right = shapes[slot], shapes[slot + 1]
        side = max(-1, min(slot - head - 1, 2))
        opening, clausal = _opening(daughters[slot]) if slot < len(daughters) else (">", False)
        complete = not arguments or arguments[-1] < slot
        short = len(daughters) <= _WIDEST_RULE
        rule = " ".join([*shapes[1 : slot + 1], "_", *shapes[slot + 1 : -1]] if short else [])
        features = [
            f"o {host} {left}",
            f"p {host} {right} {clausal}",
            f"q {host} {left} {right}",
            f"r {host} {roles[slot]} {roles[slot + 1]}",
            f"s {host} {side} {frame}",
            f"t {host} {right} {opening}",
            f"u {host} {word} {right} {opening}",
            f"v {host} {word} {complete} {right}",
            f"w {host} {predicate} {side} {opening}",
            f"x {host} {predicate} {left} {right}",
            f"y {host} {rule}",
            f"z {host} {complete} {roles[slot]} {left}",
            f"A {host} {right} {shapes[min(slot + 2, len(shapes) - 1)]} {complete}",
            f"B {host} {word} {right == '>'} {frame}",
            f"C {host} {word} {head_leaf(daughters[slot - 1]).category if slot else '<'} {side}",
            *[f"E {kind}"] * (comma < slot),
            *[f"F {kind}"] * (aside < slot),
            *(f"G {kind} {shape}" for shape in shapes[slot + 1 : -1] if shape not in PUNCTUATION),
            *(f"{feature} {slot == 0}" for feature in inversion),
        ]
        if phrase.category in CLAUSES:
            features.append(f"D {host} {slot == 0} {frame} {daughters[0].word.lower()}")
        yield slot, features


def _is_adverbial_clause(node: Tree) -> bool:
    return node.category == "SBAR" and _opening(node)[0] in _SUBORDINATORS


def _inversion(question: Tree, host: str) -> list[str]:
    """What tells whether an SQ's verb has moved past its subject, or lacks one."""
    daughters = [child for child in question.branches if child.category not in PUNCTUATION]
    verb = next((child for child in daughters if child.category in VERBS), None)
    word = lemma(verb.word, verb.label) if verb else ""
    kind = f"{host} {word if not verb or word in AUXILIARIES else verb.label == 'MD'}"
    features = [f"H {kind}", f"I {kind} {' '.join(map(_shape, daughters))}"]
    if noun := next((child for child in daughters if child.category == "NP"), None):
        features += [f"J {kind} {_opening(noun)[0]}", f"K {kind} {head_leaf(noun).category}"]
    return features


def _shape(node: Tree) -> str:
    return "V" if node.category in VERBS else node.category


def _opening(node: Tree) -> tuple[str, bool]:
    """A phrase's first word, and whether it ends in a clause."""
    clausal = bool(node.branches) and node.branches[-1].category in {"S", "SBAR"}
    while node.branches:
        node = node.branches[0]
    return node.word.lower(), clausal


def _frame(local: FStructure) -> str:
    return " ".join((*local.frame, local.features.get("PASSIVE", ""))) + "." * local.finite


def _gain(frames: Frames, local: FStructure, function: str) -> int:
    return max(-4, min(round(math.log(frames.gain(local, function))), 3))


def _wh_word(filler: Tree) -> str:
    """The wh-word, with the word after it if that is "how": "how many"."""
    leaves = filler.leaves()
    at = next((p for p, leaf in enumerate(leaves) if leaf.label.startswith("W")), 0)
    words = [leaf.word.lower() for leaf in leaves[at : at + 2]]
    return " ".join(words if words[:1] == ["how"] else words[:1])
