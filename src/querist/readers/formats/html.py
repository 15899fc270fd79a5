"""Web pages, and the HTML inside EPUB and Markdown: the main content, without its furniture."""

import re
from dataclasses import replace
from typing import BinaryIO

from selectolax.lexbor import LexborHTMLParser, LexborNode

from querist.readers.decoding import whole_text
from querist.readers.draft import Draft, Piece, Role
from querist.readers.limits import check_depth
from querist.readers.lists import table_row
from querist.readers.typography import raised

_SKIPPED_TAGS = frozenset(
    """
    head title script style noscript template nav aside footer button select textarea label dialog
    svg iframe object video audio canvas figcaption caption address rt annotation s del
    """.split()  # noqa: SIM905
)
_BLOCK_TAGS = frozenset(
    """
    article blockquote center dd details div dl dt fieldset figure form h1 h2 h3 h4 h5 h6 header
    hr legend li main ol p pre section summary table tbody td tfoot th thead tr ul
    """.split()  # noqa: SIM905
)
# Words in a class, id, role or type that say an element is not the author's prose.
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navbox|navigation|menu|sidebar|breadcrumbs?|[a-z]*footer|banner|toc"
    r"|contentinfo|cookies?|consent|advert\w*|ads?|promo|newsletter|share|social|related|comments?"
    r"|byline|infobox|hatnote|ambox|editsection|headerlink|noprint|sr-only|visually-hidden|catlinks"
    r"|reflist|references|bibliography|footnotes?|endnotes?|noteref|pagebreak|pagenum|katex-html"
    r"|(?:thumb)?caption|exercises?|copyright|colophon|boilerplate)(?![a-z])"
)
_BOOK_ENDS = re.compile(r"frontmatter|titlepage|cover|toc|copyright|colophon|index|notes")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_NESTING = re.compile(r"<(/?)(?:div|span|section|table|ul|ol|dl|blockquote|b|i)\b", re.IGNORECASE)
# XHTML and MDX close any element in its own tag; to an HTML parser, <title/> swallows the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z]\w*+)([^<>]*)/>")
_LINE_BREAK = "\v"


def read(stream: BinaryIO) -> Draft:
    return Draft(parse(whole_text(stream)))


def parse(markup: str, whole: bool = False) -> list[Piece]:
    """The pieces of a page's main content or, if it has no site around it, of the `whole`."""
    _check_nesting(markup)
    body = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", markup)).body
    if body is None or _BOOK_ENDS.search(body.attributes.get("epub:type") or ""):
        return []
    root = body if whole else _main_content(body)
    walker = _Walker(_paragraph_chars(root), whole)
    walker.visit_block(root, "paragraph", 0)
    return walker.pieces


def _check_nesting(markup: str) -> None:
    """The parser's time is quadratic in depth. Unclosed tags count here, hence the allowance."""
    depth = 0
    for tag in _NESTING.finditer(markup):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        check_depth(depth // 25)


def _main_content(body: LexborNode) -> LexborNode:
    total = _paragraph_chars(body)
    for selector, share in (("article", 0.8), ("main, [role=main]", 0.3)):
        best = max(body.css(selector)[:50], key=_paragraph_chars, default=None)
        if best is not None and _paragraph_chars(best) > total * share:
            return best
    return body


def _paragraph_chars(node: LexborNode) -> int:
    return sum(len(paragraph.text()) for paragraph in node.css("p"))


class _Walker:
    """Gathers inline text until a block begins or ends."""

    def __init__(self, prose_chars: int, whole: bool) -> None:
        self.pieces: list[Piece] = []
        self._prose_chars, self._whole = prose_chars, whole
        self._run: list[str] = []
        self._linked = 0
        self._place = ""
        self._term = ""

    def visit_block(self, node: LexborNode, role: Role, depth: int) -> None:
        if line := node.attributes.get("data-line"):
            self._place = f"line {line}"
        tag, first = node.tag or "", len(self.pieces)
        if tag == "tr":
            cells = [self._taken(cell, role, depth + 1) for cell in node.iter()]
            self.pieces += table_row(cells)
        elif tag == "dt":
            self._term = " ".join(piece.text for piece in self._taken(node, role, depth + 1))
        elif re.fullmatch("h[1-6]", tag):
            title = " ".join(piece.text for piece in self._taken(node, "heading", depth + 1))
            self.pieces.append(Piece(title, "heading", int(tag[1]), self._place))
        else:
            if tag in ("pre", "figure"):
                role = "other"
            self.pieces += self._taken(
                node, "item" if tag == "li" and role != "other" else role, depth + 1
            )
        if tag == "dd" and self._term and len(self.pieces) > first:
            meaning = self.pieces[first]
            self.pieces[first] = replace(meaning, text=f"{self._term.rstrip(':')}: {meaning.text}")

    def _taken(self, node: LexborNode, role: Role, depth: int) -> list[Piece]:
        """The pieces inside an element, taken back out for the caller to place."""
        first = len(self.pieces)
        self._visit_children(node, role, depth)
        self._flush(role)
        taken = self.pieces[first:]
        del self.pieces[first:]
        return taken

    def _visit_children(self, node: LexborNode, role: Role, depth: int) -> None:
        check_depth(depth)
        for child in node.iter(include_text=True):
            if child.is_text_node:
                self._run.append(child.text_content or "")
            elif not child.is_element_node or self._is_furniture(child):
                continue
            elif child.tag in _BLOCK_TAGS:
                self._flush(role)
                self.visit_block(child, role, depth)
            elif child.tag == "br":
                if "".join(self._run[-2:]).rstrip(" \n\t").endswith(_LINE_BREAK):
                    self._flush(role)
                self._run.append(_LINE_BREAK)
            elif child.tag == "sup":
                if child.css_first("a") is None and node.tag != "a":
                    self._run.append(raised(child.text(), "".join(self._run[-2:])))
            else:
                if child.tag == "a" and "href" in child.attributes:
                    self._linked += len(child.text().strip())
                self._visit_children(child, role, depth + 1)

    def _flush(self, role: Role) -> None:
        if text := " ".join("".join(self._run).split()):
            is_links = self._linked > len(text) * 0.85
            self.pieces.append(Piece(text, "other" if is_links else role, place=self._place))
        self._run, self._linked = [], 0

    def _is_furniture(self, node: LexborNode) -> bool:
        attributes = node.attributes
        if node.tag in _SKIPPED_TAGS or "hidden" in attributes:
            return True
        if node.tag == "a" and node.text().strip() in ("#", "¶", "§", "↩"):
            return True
        names = [attributes.get(name) or "" for name in ("class", "role", "epub:type", "data-type")]
        if "citation" in names[0] and node.text().startswith(("(", "[")):
            if self._run:
                self._run[-1] = self._run[-1].rstrip()
            return True
        # A section's id repeats its title, which may be about anything.
        if node.tag == "div" and "section" not in names[0] and len(attributes.get("id") or "") < 14:
            names.append(attributes.get("id") or "")
        if not (
            _FURNITURE.search(" ".join(names).lower())
            or _HIDDEN.search(attributes.get("style") or "")
        ):
            return False
        # A wrapper around the whole article is often named for what is beside it: "has-sidebar".
        return self._whole or _paragraph_chars(node) <= self._prose_chars / 2
