"""A question and its answer as one statement: the answer goes where the trace is."""

from querist.syntax import answers
from querist.syntax.fstructure import is_trace
from querist.syntax.heads import CLAUSES, VERBS, head_leaf, head_position, main_verbs
from querist.syntax.lfg import annotate, wh_position
from querist.syntax.surface import leaf, sentence, spell
from querist.syntax.trees import MAX_DEPTH, Tree
from querist.syntax.verbs import inflect, lemma

Changes = dict[int, list[Tree]]

_DO_TENSES = {"did": "VBD", "does": "VBZ", "do": "VBP"}
_IN_FULL = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_PLURALS = {"is": "are", "was": "were"}


def statement(tree: Tree, answer: str, preposition: str | None = None) -> str | None:
    """The traced tree of "When did Rome fall?" and the answer "476" give "Rome fell in 476."

    An answer to when, where, why or how gets the preposition that suits it, or else `preposition`,
    the one that its source used (the empty string for none). None if no grammatical sentence can be
    made: a yes/no question, a parse with no trace, or an answer that would have to be a verb.
    """
    answer = answers.tidy(answer)
    if not answer or tree.depth() > MAX_DEPTH:
        return None
    wh = wh_position(tree) if tree.category == "SBARQ" else None
    words = _in_place(tree, answer) if wh is None else _fronted(tree, wh, answer, preposition)
    return sentence(words, ".") if words else None


def _in_place(tree: Tree, answer: str) -> list[Tree] | None:
    """For a question that moves nothing: "Wilson led which university?"."""
    asked, stack = [], [tree]
    while stack:
        node = stack.pop()
        opens = node.branches and answers.wh_word(node) is next(iter(node.leaves()), node)
        if node.category in {"NP", "WHNP"} and opens:
            asked.append(node)
        elif node.category != "SBAR":
            stack += node.branches
    if tree.category != "S" or len(asked) != 1:
        return None
    return spell(tree, {id(asked[0]): [leaf(answers.nominal(asked[0], answer))]})


def _fronted(tree: Tree, wh: int, answer: str, preposition: str | None) -> list[Tree] | None:
    filler, body = tree.branches[wh], tree.branches[head_position(tree)]
    traces = [
        (host, child)
        for host in body.walk()
        for child in host.branches
        if is_trace(child) and child.branches[0].index == filler.index
    ]
    asking = [word for word in filler.leaves() if word.label.startswith("W")]
    if filler.index is None or not traces or len(asking) != 1 or body.category not in CLAUSES:
        return None
    # Of several traces the last takes the answer: "bought and sold cars".
    host, trace = traces[-1]
    worded = _worded(filler, host, trace, answer, preposition)
    if worded is None:
        return None
    changes: Changes = {id(trace): [leaf(worded)]}
    if host.category == "PP" and answers.has_preposition(worded):
        changes[id(host.branches[head_position(host)])] = []
    elif host.category == "VP" and _asks_time(filler):
        # A parser cannot tell "what year" from an object, so its trace may stand before the real one.
        last = host.leaves()[-1]
        if last is not head_leaf(host):
            changes = {id(last): [last, leaf(worded)]}
    clause = _declarative(body, trace, changes, answers.is_plural(worded))
    return clause and spell(tree, {id(filler): [], id(body): clause})


def _asks_time(filler: Tree) -> bool:
    noun = head_leaf(filler).word.lower()
    return filler.category == "WHNP" and noun in answers.TIME_UNITS


def _worded(
    filler: Tree, host: Tree, trace: Tree, answer: str, preposition: str | None
) -> str | None:
    """What stands at the trace."""
    head = head_leaf(host)
    verb = lemma(head.word, head.label)
    words = [word.lower() for word in filler.words()]
    if words == ["what"] and (verb == "happen" or (verb == "do" and host.category == "VP")):
        return None
    if host.category != "PP" and not {"many", "much"}.intersection(words):
        if filler.category in {"WHADVP", "WHADJP"} or words[0] in {"when", "where", "why", "how"}:
            asked = next((w for w in ("when", "where", "why") if w in words), " ".join(words[-2:]))
            return answers.adverbial(asked, answer, verb, preposition)
    worded = answers.nominal(filler, answer)
    if _asks_time(filler) and host.category != "PP":
        function = annotate(host)[[child is trace for child in host.branches].index(True)]
        if host.category == "VP" and function != "PREDLINK" and verb not in {"mark", "celebrate"}:
            return answers.adverbial("when", worded, verb, preposition)
    return worded


def _declarative(body: Tree, trace: Tree, changes: Changes, plural: bool) -> list[Tree] | None:
    """The clause's words with the subject first, and without a "do" that only carried the tense."""
    daughters, functions = list(body.branches), annotate(body)
    if "SUBJ" not in functions:
        return None
    at = functions.index("SUBJ")
    subject = daughters[at]
    first = next((p for p, child in enumerate(daughters) if child.category in VERBS), None)
    phrase = next((child for child in daughters if child.category == "VP"), None)
    verbs = [daughters[first]] if first is not None else main_verbs(phrase) if phrase else []
    if not verbs or verbs[0].category in {"VBG", "TO"}:
        return None
    finite = verbs[0].word.lower().replace("’", "'")
    if finite in _IN_FULL:
        perfect = finite == "'s" and phrase and head_leaf(phrase).word in {"been", "got"}
        finite = "has" if perfect else _IN_FULL[finite]
    changes = changes | {id(verbs[0]): [leaf(finite)]}
    if first is not None and first < at:
        daughters.insert(first, daughters.pop(at))
    if subject is trace:
        if plural and (verbs[0].category == "VBZ" or finite in _PLURALS):
            changes |= {id(verb): [leaf(_plural(verb, finite))] for verb in verbs}
    elif first is not None and first < at and finite in _DO_TENSES:
        if phrase is None:
            return None
        if "NEG" not in functions:
            changes[id(verbs[0])] = []
            changes |= {id(verb): [_tensed(verb, finite)] for verb in main_verbs(phrase)}
    return spell(Tree(body.label, tuple(daughters)), changes)


def _plural(verb: Tree, finite: str) -> str:
    base = lemma(verb.word, verb.category)
    return _PLURALS.get(finite, "are") if base == "be" else base


def _tensed(verb: Tree, do: str) -> Tree:
    # After "did", "found" is a verb of its own, whatever its tag.
    base = "found" if verb.word == "found" else lemma(verb.word, verb.category)
    return leaf(inflect(base, _DO_TENSES[do]))
