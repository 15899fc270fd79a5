from functools import cache

import numpy as np
import pytest

from querist.syntax.brackets import parse_tree
from querist.syntax.chart import all_spans, best_tree, chains
from querist.syntax.trees import Tree

LABELS = [(), ("A",), ("B", "C")]


def leaves(count):
    return [Tree("NN", (f"w{at}",)) for at in range(count)]


def spans(count):
    return list(zip(*(side.tolist() for side in all_spans(count)), strict=True))


def test_a_trees_own_labels_give_it_back():
    tree = parse_tree(
        "(SBARQ (WHNP (WP Who)) (SQ (VP (VBD tried) (S (VP (TO to) (VP (VB go)))))) (. ?))"
    )
    found = chains(tree)
    assert found[1, 4] == ("SQ", "VP")
    labels = [(), *set(found.values())]
    right = [labels.index(found.get(span, ())) for span in spans(5)]
    best, certainty = best_tree(tree.leaves(), labels, 30 * np.eye(len(labels))[right])
    assert best == tree
    assert certainty == pytest.approx(1)


@pytest.mark.parametrize("size", range(1, 10))
def test_no_tree_is_likelier_than_the_one_found(size):
    scores = np.random.default_rng(size).normal(size=(len(spans(size)), len(LABELS)))
    chances = np.log(np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True))
    of_span = dict(zip(spans(size), chances, strict=True))

    @cache
    def gain(start, end):
        own = of_span[start, end][int(end - start == size) :].max() - of_span[start, end][0]
        inside = (gain(start, cut) + gain(cut, end) for cut in range(start + 1, end))
        return own + max(inside, default=0)

    tree, certainty = best_tree(leaves(size), LABELS, scores)
    chance = sum(row[LABELS.index(chains(tree).get(span, ()))] for span, row in of_span.items())
    assert tree.leaves() == leaves(size)
    assert chance == pytest.approx(gain(0, size) + chances[:, 0].sum())
    assert np.log(certainty) == pytest.approx(chance)


def test_the_deepest_parse_can_be_read_back():
    scores = np.eye(3)[np.where(all_spans(300)[1] == 300, 2, 0)]
    tree, _ = best_tree(leaves(300), LABELS, scores)
    assert parse_tree(str(tree)).leaves() == leaves(300)
