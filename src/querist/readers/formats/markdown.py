"""Markdown, rendered to HTML once the common dialects' additions are out of the way."""

import re
from typing import Any, BinaryIO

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
    r"""^(?: :::.* | (?:!!!|\?\?\?)\ .* | \^ | \[TOC\] | \[\^[^\]\n]+\]:.*
    | import\ .{1,200}\ from\ ["'].* )$ | ^\$\$[^$]{1,2000}\$\$""",
    re.MULTILINE | re.VERBOSE,
)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?) .*\n(?:\n*    .*\n?)+", re.MULTILINE)
_DEFINITION = re.compile(r"(?<=\S)\n: +")
# Attributes, template tags, heading anchors, and the label of a call-out.
_ADDITIONS = re.compile(
    r"\{[:#.][^{}]{0,600}\}|\{\{[^{}]{0,300}\}\}|\{%[^{}]{0,300}%\}|\[\[[a-z0-9-]+\]\]$|^\[![A-Za-z]+\]"
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([A-Za-z][^\[\]|]{0,200})\]\]")
_UNRESOLVED_LINK = re.compile(r"(?<![\w\]])\[(?!\d+\])([^\[\]]{1,200})\]\[[^\[\]]{0,100}\]")
# CommonMark takes the lines under an opening tag as HTML; kramdown and MDX, as Markdown.
_WRAPPED = re.compile(r"(\s*<(?!pre|script|style)\w[^<>]*>[ \t]*\n)([^<\s].*)", re.DOTALL)
_MATH = re.compile(r"\$([A-Za-z][\w ]{0,3})(?<! )\$")


def read(stream: BinaryIO) -> Draft:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return Draft(html.parse(_render(parser, _common(whole_text(stream)), {}), whole=True))


def _render(parser: MarkdownIt, text: str, links: dict[str, Any], line: int = 1) -> str:
    tokens = parser.parse(text, links)
    for token in tokens:
        start = line + (token.map[0] if token.map else 0)
        if token.map and token.nesting == 1:
            token.attrSet("data-line", start)
        if token.type == "html_block" and line == 1 and (wrapped := _WRAPPED.match(token.content)):
            token.content = wrapped[1] + _render(parser, wrapped[2], links, start + 1)
        for child in token.children or ():
            _strip_additions(child)
    return str(parser.renderer.render(tokens, parser.options, links))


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
