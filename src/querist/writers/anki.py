"""An Anki package: a zip holding an SQLite collection, in the layout that every Anki imports.

Anki matches notes by GUID and takes the newer, so importing again updates them. That lasts only
while the note types keep their ids and fields: never change those.
"""

import hashlib
import html
import json
import re
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from querist.records import BLANK, Pair, Row
from querist.writers.citation import citation_html
from querist.writers.formats import WriteOptions
from querist.writers.identity import digest, with_unique_ids
from querist.writers.markup import escape_html, one_line
from querist.writers.worksheet import key_answer


@dataclass(frozen=True, slots=True)
class _NoteType:
    id: int
    name: str
    fields: tuple[str, ...]
    front: str
    back: str


_QUESTION = _NoteType(
    1_731_905_264_101,
    "Querist question",
    ("Question", "Answer", "Source"),
    "{{Question}}",
    '{{Question}}<hr id="answer">{{Answer}}<p class="source">{{Source}}</p>',
)
_CLOZE = _NoteType(
    1_731_905_264_102,
    "Querist cloze",
    ("Text", "Source"),
    "{{cloze:Text}}",
    '{{cloze:Text}}<p class="source">{{Source}}</p>',
)
_CSS = """\
.card { font: 20px/1.4 sans-serif; max-width: 36em; margin: 1em auto; padding: 0 1em; }
.cloze { font-weight: bold; color: #2a7ae2; }
.source { font-size: 75%; opacity: 0.75; }
"""
# The classes stop MathJax, which would take \(...\) in the text for a formula.
_SIDE = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'
_TABLES = {
    "col": "id integer primary key, crt, mod, scm, ver, dty, usn, ls, "
    "conf, models, decks, dconf, tags",
    "notes": "id integer primary key, guid, mid, mod, usn, tags, flds, sfld, csum, flags, data",
    "cards": "id integer primary key, nid, did, ord, mod, usn, type, queue, due, ivl, factor, "
    "reps, lapses, left, odue, odid, flags, data",
    "revlog": "id integer primary key, cid, usn, ease, ivl, lastIvl, factor, time, type",
    "graves": "usn, oid, type",
}
_DEFAULT_DECK, _DECK = 1, 2


def write_pairs(pairs: Iterable[Pair], path: Path, options: WriteOptions) -> None:
    now = int(time.time())
    with closing(sqlite3.connect(":memory:")) as collection:

        def insert(table: str, *values: object) -> None:
            collection.execute(
                f"insert into {table} values ({','.join('?' * len(values))})", values
            )

        for table, columns in _TABLES.items():
            collection.execute(f"create table {table} ({columns})")
        # In a deck's name, two colons would start a subdeck.
        title = re.sub(":+", ":", one_line(options.title or ""))
        decks = {_DEFAULT_DECK: _deck(_DEFAULT_DECK, "Default"), _DECK: _deck(_DECK, title)}
        models = {kind.id: _model(kind) for kind in (_QUESTION, _CLOZE)}
        settings = map(json.dumps, ({"schedVer": 2}, models, decks, {}, {}))
        insert("col", 1, now, now * 1000, now * 1000, 11, 0, 0, 0, *settings)
        for position, pair in enumerate(with_unique_ids(pairs)):
            kind, fields = _note(pair)
            id = now * 1000 + position  # Anki reads an id as the time of creation.
            # Two people's files may both have a pair 1, and one must not overwrite the other.
            guid = digest(str(kind.id), pair.document_id, pair.id)
            text = html.unescape(re.sub("<[^>]*>", "", fields[0]))
            checksum = int(hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()[:8], 16)
            joined = "\x1f".join(fields)
            insert("notes", id, guid, kind.id, now, -1, " querist ", joined, text, checksum, 0, "")
            insert("cards", id, id, _DECK, 0, now, -1, 0, 0, position + 1, *[0] * 8, "")
        collection.commit()
        with ZipFile(path, "w", ZIP_DEFLATED) as package:
            package.writestr("collection.anki2", collection.serialize())
            package.writestr("media", "{}")


def _note(pair: Pair) -> tuple[_NoteType, list[str]]:
    front, source = _escape(one_line(pair.question)), citation_html(pair, _escape)
    answer = _escape(key_answer(pair))
    if pair.kind == "cloze":
        text = re.sub(f"{BLANK}_*", lambda _: "{{c1::" + answer + "}}", front)
        return _CLOZE, [text, source]
    if pair.kind == "truefalse":
        front = f"True or false?<br>{front}"
    if pair.choices:
        items = "".join(f"<li>{_escape(one_line(choice))}</li>" for choice in pair.choices)
        front += f'<ol type="A">{items}</ol>'
    return _QUESTION, [front, answer, source]


def _escape(text: str) -> str:
    """Besides HTML, Anki acts on `[sound:...]`, `[[type:...]]`, `{{c1::...}}` and `::` in one."""
    return re.sub(r"[\[{}:]", lambda match: f"&#{ord(match[0])};", escape_html(text))


def _model(kind: _NoteType) -> Row:
    style = {"font": "Arial", "size": 20, "sticky": False, "rtl": False, "media": []}
    card = {"name": "Card", "ord": 0, "bqfmt": "", "bafmt": "", "did": None}
    return {
        "id": kind.id,
        "name": kind.name,
        "type": int(kind is _CLOZE),
        "mod": kind.id // 1000,  # Never newer, so a user's own styling survives another import.
        "usn": -1,
        "sortf": 0,
        "did": _DECK,
        "flds": [{"name": name, "ord": index} | style for index, name in enumerate(kind.fields)],
        "tmpls": [card | {"qfmt": _SIDE.format(kind.front), "afmt": _SIDE.format(kind.back)}],
        "css": _CSS,
        "latexPre": "",
        "latexPost": "",
        "req": [[0, "any", [0]]],
        "tags": [],
        "vers": [],
    }


def _deck(id: int, name: str) -> Row:
    studied = dict.fromkeys(["newToday", "revToday", "lrnToday", "timeToday"], (0, 0))
    fixed = {"mod": 0, "usn": -1, "desc": "", "dyn": 0, "conf": 1, "collapsed": False}
    return {"id": id, "name": name} | fixed | studied
