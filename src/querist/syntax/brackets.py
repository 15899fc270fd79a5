"""Penn brackets as real files have them: on one line or many, in any wrapper, gzipped or not."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from querist.errors import InputError
from querist.syntax.trees import EMPTY, MAX_DEPTH, Tree

WRAPPERS = frozenset({"", "ROOT", "TOP", "S1", "VROOT"})

_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_BRACKETS = {name: bracket for bracket, name in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_BRACKETS))
_TOKEN = re.compile(r"[()]|[^()\s]+", re.ASCII)
_COMMENTS = ("#", ";", "*x*")


def escape(word: str) -> str:
    """A word as a leaf holds it: with no round bracket or space, which would break the tree."""
    return re.sub(r"\s", "_", word).replace("(", "-LRB-").replace(")", "-RRB-")


def unescape(word: str) -> str:
    """A leaf's word as people write it: `(` for `-LRB-`, and so for square and curly brackets."""
    return _ESCAPED.sub(lambda found: _BRACKETS[found[0]], word)


def parse_tree(text: str) -> Tree:
    """The one tree in `text`, without its wrapper, and with traces indexed as `*T*-1`."""
    trees = _parse(text)
    if len(trees) != 1:
        raise InputError(f"{len(trees)} trees, where one is needed")
    return unwrap(trees[0])


def read_trees(
    path: Path, on_error: Callable[[InputError], None] | None = None, *, wrapped: bool = False
) -> Iterator[Tree]:
    """A file's trees, as `parse_tree` gives them, or still in their wrappers if `wrapped`.

    A bad tree's error names the file and line. It is raised, or else given to `on_error`, and then
    the trees after it are still read. Lines that begin with `#` or `;` are comments.
    """
    for number, text in _chunks(_lines(path)):
        try:
            trees = _parse(text)
        except InputError as error:
            named = InputError(f"{path}, line {number}: {error}")
            if on_error is None:
                raise named from None
            on_error(named)
        else:
            yield from trees if wrapped else map(unwrap, trees)


def read_parses(path: Path, count: int) -> list[Tree | None]:
    """A parser's output for `count` sentences, in its wrappers, with None for a failed parse.

    As for EVALB, in a file of `count` lines a blank line or `(())` is a failure, and several
    fragments on a line are one parse. Any other file is read as a treebank.
    """
    lines = list(_lines(path))
    by_line = len(lines) >= count and not any(line.strip() for line in lines[count:])
    parses: list[Tree | None] = []
    if by_line and all(line.count("(") == line.count(")") for line in lines):
        for number, line in enumerate(lines[:count], 1):
            try:
                trees = _parse(line) if line.strip("() \t\n") else []
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
            parses.append(Tree("TOP", tuple(trees)) if trees[1:] else next(iter(trees), None))
    else:
        parses += read_trees(path, wrapped=True)
    if len(parses) != count:
        raise InputError(f"{path}: {len(parses)} trees, but the gold file has {count}")
    return parses


def unwrap(tree: Tree) -> Tree:
    """The tree inside the wrapper. A wrapper that holds several together stays, as `TOP`."""
    while tree.label in WRAPPERS and len(tree.branches) == 1:
        tree = tree.branches[0]
    return Tree("TOP", tree.children) if tree.label in WRAPPERS else tree


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if Path(path).suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _chunks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text of each tree, with its first line's number.

    A bracket in the first column begins a tree, so a tree left open does not swallow the next.
    Only a tree that is spread over lines with no indentation is followed by its balance alone.
    """
    held: list[str] = []
    first = depth = 0
    flush_left = False
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith(_COMMENTS):
            continue
        fresh = line.lstrip().startswith("(") if depth == 0 else line[0] == "(" and not flush_left
        if held and fresh:
            yield first, "".join(held)
            held = []
        if not held:
            first, depth = number, 0
            flush_left = line[0] == "(" and ")" not in line
        held.append(line)
        depth += line.count("(") - line.count(")")
        flush_left = flush_left and depth > 0 and not line[0].isspace()
    if held:
        yield first, "".join(held)


def _parse(text: str) -> list[Tree]:
    trees: list[Tree] = []
    stack: list[list[Tree | str]] = []
    for token in _TOKEN.findall(text):
        if token == "(":
            if len(stack) >= MAX_DEPTH:
                raise InputError(f"the tree is nested more than {MAX_DEPTH} deep")
            stack.append([])
        elif not stack:
            raise InputError(f"{token[:40]!r} is outside any bracket")
        elif token != ")":
            stack[-1].append(token)
        else:
            node = _node(stack.pop(), outermost=not stack)
            (stack[-1] if stack else trees).append(node)
    if stack:
        raise InputError(f"{len(stack)} '(' never closed")
    return [_index_traces(tree) for tree in trees] if EMPTY in text else trees


def _node(items: list[Tree | str], outermost: bool) -> Tree:
    label = items[0] if items and isinstance(items[0], str) else ""
    children = items[1:] if label else items
    if not children:
        raise InputError(f"({label[:40]}) holds nothing")
    if not label and not outermost and len(children) > 1:
        raise InputError("a bracket inside the tree has no label")
    if len(children) > 1 and (loose := [child for child in children if isinstance(child, str)]):
        raise InputError(f"{loose[-1][:40]!r} in ({label[:40]} ...) has no tag of its own")
    only = children[0]
    return (
        only if isinstance(only, Tree) and not (label or outermost) else Tree(label, (*children,))
    )


def _index_traces(tree: Tree) -> Tree:
    """Turn `(NP-1 (-NONE- *T*))` into `(NP (-NONE- *T*-1))`, if the tree is in the first style."""
    nodes = list(tree.walk())
    if any(node.label == EMPTY and node.index is not None for node in nodes):
        return tree
    # Each index stays on its antecedent: an overt phrase if there is one, or else its first bearer.
    indexed = sorted((node for node in nodes if node.index is not None), key=_is_gap)
    antecedents = {node.index: node for node in reversed(indexed)}
    moved = {id(node) for node in indexed if _is_gap(node) and antecedents[node.index] is not node}

    def move(node: Tree) -> Tree:
        if id(node) in moved:
            leaf = Tree(EMPTY, (f"{node.branches[0].word}-{node.index}",))
            return Tree(node.label.replace(f"-{node.index}", ""), (leaf,))
        return node if node.word else Tree(node.label, tuple(map(move, node.branches)))

    return move(tree) if moved else tree


def _is_gap(node: Tree) -> bool:
    only = node.branches[0] if len(node.branches) == 1 else node
    return only.label == EMPTY and only.word.startswith("*")
