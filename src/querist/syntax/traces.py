"""Trace recovery: puts back the empty nodes that say where each wh-phrase belongs."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from querist.errors import InputError, UsageError
from querist.runtime.folder import ModelFolder
from querist.syntax.sites import SiteFinder, bind, wh_clauses
from querist.syntax.sites_lfg import Frames, PathsAndFrames
from querist.syntax.sites_scorer import SiteScorer
from querist.syntax.trees import MAX_DEPTH, Tree

Method = Literal["scorer", "lfg"]
METHODS: tuple[Method, ...] = ("scorer", "lfg")
TABLES = "tables.json"


@dataclass(frozen=True)
class TraceRecovery:
    finder: SiteFinder

    @classmethod
    def load(cls, path: Path | None = None, method: Method = "scorer") -> "TraceRecovery":
        """The embedded model, or a folder from `querist train traces`. `lfg` is the paper's way."""
        file = ModelFolder.open("traces", path).path / TABLES
        try:
            return cls.from_tables(json.loads(file.read_bytes()), method)
        except UsageError:
            raise
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file}: damaged; train or copy the model again") from error

    @classmethod
    def from_tables(cls, tables: dict[str, Any], method: Method = "scorer") -> "TraceRecovery":
        frames = Frames(tables["frames"])
        if method == "lfg":
            return cls(PathsAndFrames(tables["paths"], frames, tables["rules"]))
        if method != "scorer":
            raise UsageError(f"No trace method is called {method!r}; choose scorer or lfg")
        weights = tables["weights"]
        return cls(SiteScorer({"SBAR": weights, "SBARQ": weights | tables["questions"]}, frames))

    def restore(self, tree: Tree) -> Tree:
        """The tree with a coindexed `*T*` for each fronted wh-phrase that belongs somewhere.

        That covers questions, embedded questions and relative clauses. A phrase that already has an
        index is left alone, and so is a tree too deep to be read back.
        """
        fronted = [found for found in wh_clauses(tree) if found[1].branches[found[2]].index is None]
        if not fronted or tree.depth() >= MAX_DEPTH:
            return tree
        links = [
            ((*address, wh), sites)
            for address, clause, wh in fronted
            if (sites := self.finder.sites(clause, wh))
        ]
        return bind(tree, links, 1 + max(node.index or 0 for node in tree.walk()))
