"""Whether some brackets are a sound tree of a given question."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from querist.errors import InputError
from querist.syntax.brackets import parse_tree, unescape
from querist.syntax.conventions import PUNCTUATION
from querist.syntax.trees import EMPTY, Tree
from querist.treebank.flags import Flag, flags

# The Penn Treebank's labels, and then those that its successors added.
_PHRASES = (
    "ADJP ADVP CONJP FRAG INTJ LST NAC NP NX PP PRN PRT QP RRC S SBAR SBARQ SINV SQ UCP VP "
    "WHADJP WHADVP WHNP WHPP X EDITED NML REF"
)
_TAGS = (
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB $ # -LRB- -RRB- ADD AFX GW HYPH NFP XX"
)
PHRASES, TAGS = frozenset(_PHRASES.split()), frozenset(_TAGS.split()) | PUNCTUATION
_QUOTES = str.maketrans({"`": "'", "‘": "'", "’": "'", '"': "''", "“": "''", "”": "''"})


@dataclass(frozen=True, slots=True)
class Verdict:
    """`errors` stop a tree from being accepted, and `flags` do not. No tree if it is unreadable."""

    tree: Tree | None
    errors: tuple[str, ...]
    flags: tuple[Flag, ...] = ()


def validate(brackets: str, question: str) -> Verdict:
    """The words may be split otherwise than the parser split them, but not changed."""
    try:
        tree = parse_tree(brackets)
    except InputError as error:
        return Verdict(None, (str(error),))
    errors = [*_label_errors(tree), *_index_errors(tree)]
    if _spelling("".join(tree.words())) != _spelling(question):
        errors.append("its words are not the question's; they may be split or joined, not changed")
    return Verdict(tree, tuple(dict.fromkeys(errors)), tuple(flags(tree)))


def _label_errors(tree: Tree) -> Iterator[str]:
    if tree.word:
        yield "the tree has no phrase"
    for node in tree.walk():
        if node.word and node.label != EMPTY and node.label not in TAGS:
            yield f"{node.label!r}, over {node.word!r}, is not a part-of-speech tag"
        elif not node.word and node.category not in PHRASES:
            yield f"{node.label!r} is not a phrase's label"


def _index_errors(tree: Tree) -> Iterator[str]:
    indexed = [node for node in tree.walk() if node.index is not None]
    traces = {node.index for node in indexed if node.label == EMPTY}
    phrases = Counter(node.index for node in indexed if node.label != EMPTY)
    for node in indexed:
        if phrases[node.index] > 1:
            yield f"more than one phrase has the index {node.index}"
        elif node.index not in phrases:
            yield f"the trace {node.word} has no phrase with its index"
        elif node.index not in traces:
            yield f"{node.label} has no trace with its index"
    if any(node.label == EMPTY and node.word == "*T*" for node in tree.walk()):
        yield "a *T* has no index"


def _spelling(text: str) -> str:
    return "".join(unescape(text).translate(_QUOTES).split())
