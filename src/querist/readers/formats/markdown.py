"""Markdown, rendered to HTML once the common dialects' additions are out of the way."""

import re
from typing import BinaryIO

from markdown_it import MarkdownIt
from markdown_it.token import Token

from querist.readers.decoding import whole_text
from querist.readers.draft import Draft
from querist.readers.formats import html

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w#\"'-]+.*[:=])(?:.*\n){1,200}?(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_TITLE = re.compile(r"""^title ?[:=] *["']?(.+?)["']?$""", re.MULTILINE)
_WHOLE_LINES = re.compile(
    r"""^(?: :::.* | (?:!!!|\?\?\?)\ .* | \^ | \[\^[^\]\n]+\]:.* | import\ .*\ from\ ["'].* | \[TOC\] )$
    | ^\$\$(?:[^$]{1,2000})\$\$""",
    re.MULTILINE | re.VERBOSE,
)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?) .*\n(?:\n*    .*\n?)+", re.MULTILINE)
_DEFINITION = re.compile(r"(?<=\S)\n: +")
# Attributes, template tags, heading anchors, and the label of a call-out.
_ADDITIONS = re.compile(
    r"\{[:#.][^{}]{0,600}\}|\{\{[^{}]{0,300}\}\}|\{%[^{}]{0,300}%\}|\[\[[a-z0-9-]+\]\]$|^\[![A-Za-z]+\]"
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
_UNRESOLVED_LINK = re.compile(r"(?<!\w)\[([^\[\]]*[A-Za-z][^\[\]]*)\]\[[^\[\]]*\]")
_MATH = re.compile(r"\$([A-Za-z][\w ]{0,3})(?<! )\$")


def read(stream: BinaryIO) -> Draft:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    tokens = parser.parse(_common(whole_text(stream)))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-line", token.map[0] + 1)
        for child in token.children or ():
            _strip_additions(child)
    return Draft(html.parse(parser.renderer.render(tokens, parser.options, {}), whole=True))


def _common(text: str) -> str:
    """The text as CommonMark, with every paragraph still on its line."""
    if front := _FRONT_MATTER.match(text):
        title = _TITLE.search(front[0])
        text = (f"# {title[1]}" if title else "") + _line_ends(front) + text[front.end() :]
    text = _ADMONITION.sub(lambda found: found[0].replace("\n    ", "\n"), text)
    return _DEFINITION.sub(":\n", _WHOLE_LINES.sub(_line_ends, text))


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _strip_additions(token: Token) -> None:
    if token.type == "text":
        token.content = _ADDITIONS.sub("", token.content)
        for pattern in (_WIKI_LINK, _UNRESOLVED_LINK, _MATH):
            token.content = pattern.sub(r"\1", token.content)
