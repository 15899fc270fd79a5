"""Web pages, and the HTML inside EPUB and Markdown: the main content, without its furniture."""

import re
from typing import BinaryIO

from selectolax.lexbor import LexborHTMLParser, LexborNode

from querist.readers.decoding import whole_text
from querist.readers.draft import Draft, Piece, Role
from querist.readers.limits import check_depth
from querist.readers.prose import raised

_SKIPPED_TAGS = frozenset(
    [
        "head",
        "script",
        "style",
        "noscript",
        "template",
        "nav",
        "aside",
        "footer",
        "button",
        "select",
        "textarea",
        "label",
        "dialog",
        "svg",
        "iframe",
        "object",
        "video",
        "audio",
        "canvas",
        "figcaption",
        "caption",
        "address",
        "rt",
        "annotation",
        "annotation-xml",
        "-comment",
    ]
)
_INLINE_TAGS = frozenset(
    [
        "a",
        "abbr",
        "acronym",
        "b",
        "bdi",
        "bdo",
        "big",
        "cite",
        "code",
        "data",
        "del",
        "dfn",
        "em",
        "font",
        "i",
        "img",
        "ins",
        "kbd",
        "mark",
        "nobr",
        "q",
        "ruby",
        "s",
        "samp",
        "small",
        "span",
        "strike",
        "strong",
        "sub",
        "sup",
        "time",
        "tt",
        "u",
        "var",
        "wbr",
        "math",
    ]
)
# Words in a class, id, role or type that say an element is not the author's prose.
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navbox|navigation|menu|sidebar|breadcrumbs?|footer|banner|contentinfo"
    r"|toc|cookies?|consent|advert\w*|ads?|promo|newsletter|share|social|related|comments?|byline"
    r"|infobox|hatnote|ambox|editsection|headerlink|noprint|sr-only|visually-hidden|catlinks|sitesub"
    r"|reflist|references?|bibliography|citation|footnotes?|endnotes?|noteref|pagebreak|pagenum"
    r"|(?:thumb)?caption|exercises?|copyright(?:-page)?|titlepage|colophon|boilerplate|frontmatter)(?![a-z])"
)
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_NESTING = re.compile(
    r"<(/?)(?:div|span|section|table|ul|ol|blockquote|b|i|em|strong)\b", re.IGNORECASE
)


def read(stream: BinaryIO) -> Draft:
    return Draft(parse(whole_text(stream)))


def parse(markup: str, whole: bool = False) -> list[Piece]:
    """The pieces of a page's main content or, if it has no site around it, of the `whole`."""
    _check_nesting(markup)
    body = LexborHTMLParser(markup).body
    if body is None:
        return []
    root = body if whole else _main_content(body)
    walker = _Walker(0 if whole else _paragraph_chars(root))
    walker.visit_children(root, "paragraph", 0, 0)
    walker.flush("paragraph", 0)
    return walker.pieces


def _check_nesting(markup: str) -> None:
    """The parser's time is quadratic in depth. Unclosed tags count here, hence the allowance."""
    depth = 0
    for tag in _NESTING.finditer(markup):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        check_depth(depth // 25)


def _main_content(body: LexborNode) -> LexborNode:
    total = _paragraph_chars(body)
    for selector in ("article", "main, [role=main]"):
        best = max(body.css(selector)[:50], key=_paragraph_chars, default=None)
        if best is not None and _paragraph_chars(best) > total * (
            0.8 if selector == "article" else 0.3
        ):
            return best
    return body


def _paragraph_chars(node: LexborNode) -> int:
    return sum(len(paragraph.text()) for paragraph in node.css("p"))


class _Walker:
    def __init__(self, prose_chars: int) -> None:
        self.pieces: list[Piece] = []
        self._prose_chars = prose_chars
        self._run: list[str] = []
        self._linked = 0
        self._place = ""
        self._term = ""

    def flush(self, role: Role, level: int) -> None:
        text = " ".join("".join(self._run).split())
        if text:
            if role != "heading" and self._linked > len(text) * 0.85:
                role = "other"
            if self._term and role != "heading":
                text = f"{self._term.rstrip(':')}: {text}"
            self.pieces.append(Piece(text, role, level, self._place))
            self._term = ""
        self._run, self._linked = [], 0

    def visit_children(self, node: LexborNode, role: Role, level: int, depth: int) -> None:
        check_depth(depth)
        for child in node.iter(include_text=True):
            tag = child.tag or ""
            if child.is_text_node:
                self._run.append(child.text_content or "")
            elif tag in _SKIPPED_TAGS or not child.is_element_node or self._is_furniture(child):
                continue
            elif tag == "br":
                if self._run[-1:] == ["\v"] or (
                    self._run[-2:-1] == ["\v"] and self._run[-1].isspace()
                ):
                    self.flush(role, level)
                self._run.append("\v")
            elif tag == "sup":
                self._run.append(
                    ""
                    if child.css_first("a")
                    else raised(child.text(), self._run[-1] if self._run else "")
                )
            elif (
                tag in _INLINE_TAGS
                or node.tag == "math"
                or re.fullmatch("m(?:[ino]|row|su[bp]|text)", tag)
            ):
                if tag == "a" and "href" in child.attributes:
                    if child.text().strip() in ("#", "¶", "§", "↩"):
                        continue
                    self._linked += len(child.text().strip())
                self.visit_children(child, role, level, depth + 1)
            else:
                self._visit_block(child, role, level, depth)

    def _visit_block(self, node: LexborNode, role: Role, level: int, depth: int) -> None:
        self.flush(role, level)
        if line := node.attributes.get("data-line"):
            self._place = f"line {line}"
        tag = node.tag or ""
        if re.fullmatch("h[1-6]", tag):
            role, level = "heading", int(tag[1])
        elif tag in ("pre", "figure", "th") or (tag == "td" and node.text().count(" ") < 12):
            role = "other"
        elif tag == "li" and role != "other":
            role, level = "item", level + 1
        elif tag == "dt":
            self._term = " ".join(node.text().split()).rstrip("¶#")
            return
        self.visit_children(node, role, level, depth + 1)
        self.flush(role, level)

    def _is_furniture(self, node: LexborNode) -> bool:
        if not (attributes := node.attributes):
            return False
        if "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
            return True
        names = [attributes.get(name) or "" for name in ("class", "role", "epub:type", "data-type")]
        # A heading's or section's id repeats its title, which may be about anything.
        if node.tag == "div" and "section" not in names[0] and len(attributes.get("id") or "") < 12:
            names.append(attributes.get("id") or "")
        label = " ".join(names).lower()
        if not _FURNITURE.search(label) or (node.tag == "a" and "reference " in label):
            return False
        # A wrapper around the whole article is often named for what is beside it: "has-sidebar".
        return not self._prose_chars or _paragraph_chars(node) < self._prose_chars / 2
