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
        # In "a model of what for lawyers", the answer is to replace the one word.
        if node.category in {"NP", "WHNP"} and opens and not _opens_with_pronoun(node):
            asked.append(node)
        elif wh_position(node) is None:
            stack += node.branches
    if tree.category != "S" or len(asked) != 1:
        return None
    return spell(tree, {id(asked[0]): [leaf(answers.nominal(asked[0], answer))]})


def _opens_with_pronoun(phrase: Tree) -> bool:
    first = phrase.branches[0]
    return first.category in {"NP", "WHNP"} and first.tags() == ["WP"]


def _fronted(tree: Tree, wh: int, answer: str, preposition: str | None) -> list[Tree] | None:
    head = head_position(tree)
    filler, body = tree.branches[wh], tree.branches[head]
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
    if filler.category == "WHPP":  # "From where does it come from?"
        doubled = [filler.words()[0].lower()]
        changes |= {
            id(pp): [] for pp in host.branches if pp.category == "PP" and pp.words() == doubled
        }
    if host.category == "PP" and answers.has_preposition(worded):
        changes[id(host.branches[head_position(host)])] = []
    elif host.category == "VP" and _asks_time(filler) and host.branches[-1].words():
        # "What year" looks like an object, so its trace may stand before the real one.
        last = host.leaves()[-1]
        changes = {id(last): [last, leaf(worded)]}
    clause = _declarative(body, trace, changes, answers.is_plural(worded))
    # What lies between the wh-phrase and the clause is part of the asking: "what city in Peru".
    before = [word for child in tree.branches[:wh] for word in child.leaves()]
    after = [word for child in tree.branches[head + 1 :] for word in child.leaves()]
    return clause and before + clause + after * any(word.word[0].isalnum() for word in after)


def _asks_time(filler: Tree) -> bool:
    """True of "what year", which asks when."""
    named = filler.category == "WHNP" and head_leaf(filler).word.lower() in answers.TIME_UNITS
    return named and "much" not in filler.words()


def _worded(
    filler: Tree, host: Tree, trace: Tree, answer: str, preposition: str | None
) -> str | None:
    """What stands at the trace."""
    head = head_leaf(host)
    verb = lemma(head.word, head.label)
    words = [word.lower() for word in filler.words()]
    if words == ["what"] and (verb == "happen" or (verb == "do" and host.category == "VP")):
        return None
    adverb = filler.category in {"WHADVP", "WHADJP"} or words[0] in {"when", "where", "why", "how"}
    if adverb and host.category != "PP" and not {"many", "much"}.intersection(words):
        asked = next((w for w in ("when", "where", "why") if w in words), " ".join(words[-2:]))
        return answers.adverbial(asked, answer, verb, preposition)
    worded = answers.nominal(filler, answer)
    if _asks_time(filler) and host.category == "VP" and verb not in {"be", "mark", "celebrate"}:
        return answers.adverbial("when", worded, verb, preposition)
    return worded


def _declarative(body: Tree, trace: Tree, changes: Changes, plural: bool) -> list[Tree] | None:
    """The clause's words with the subject first, and without a "do" that only carried the tense."""
    daughters, functions = list(body.branches), annotate(body)
    first = next((p for p, child in enumerate(daughters) if child.category in VERBS), None)
    phrase = next((child for child in daughters if child.category == "VP"), None)
    verbs = [daughters[first]] if first is not None else main_verbs(phrase) if phrase else []
    if "SUBJ" not in functions or not verbs or verbs[0].category in {"VBG", "TO"}:
        return None
    at, finite = functions.index("SUBJ"), _in_full(verbs[0], phrase)
    subject, auxiliary = daughters[at], first is not None and first < at
    changes = changes | {id(verbs[0]): [leaf(finite)]}
    if first is not None and auxiliary:
        if subject is not trace and not _is_inversion(finite, subject, phrase):
            return None
        end = first + 1 + (functions[first + 1] == "NEG")
        if phrase is None and trace.category == "NP" and daughters[at + 1 : at + 2] == [trace]:
            # In "What was the name of the ship?", parsers often leave "of the ship" outside.
            daughters.append(daughters.pop(at + 1))
            at = len(daughters) - 2
        daughters[first : at + 1] = [*daughters[end : at + 1], *daughters[first:end]]
    if subject is trace:
        if plural and (verbs[0].category == "VBZ" or finite in _PLURALS):
            changes |= {id(verb): [leaf(_plural(verb, finite))] for verb in verbs}
        after = body.leaves()[1:2]
        if lemma(finite, "VB") == "be" and after and after[0].word == "there":
            changes |= {id(trace): after, id(after[0]): changes[id(trace)]}
    elif auxiliary and phrase and finite in _DO_TENSES and "NEG" not in functions:
        changes[id(verbs[0])] = []
        changes |= {id(verb): [_tensed(verb, finite)] for verb in main_verbs(phrase)}
    return spell(Tree(body.label, tuple(daughters)), changes)


def _in_full(verb: Tree, phrase: Tree | None) -> str:
    word = verb.word.lower().replace("’", "'")
    if word == "'s" and phrase and head_leaf(phrase).word in {"been", "got"}:
        return "has"
    return _IN_FULL.get(word, word)


def _is_inversion(finite: str, subject: Tree, phrase: Tree | None) -> bool:
    """False where the parse must be wrong, so that undoing the inversion would give nonsense."""
    if lemma(finite, "VB") != "be":
        return phrase is not None
    # In "What is the ship known as?", a subject that ends with "as" has swallowed the verb.
    swallowed = phrase is None and subject.tags()[-1:] in (["IN"], ["TO"], ["VBN"])
    return not swallowed and (phrase is None or head_leaf(phrase).label != "VB")


def _plural(verb: Tree, finite: str) -> str:
    base = lemma(verb.word, verb.category)
    return _PLURALS.get(finite, "are") if base == "be" else base


def _tensed(verb: Tree, do: str) -> Tree:
    # After "did", "found" is a verb of its own, whatever its tag.
    base = "found" if verb.word == "found" else lemma(verb.word, verb.category)
    return leaf(inflect(base, _DO_TENSES[do]))
