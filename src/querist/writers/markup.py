"""Users' text, kept as text inside HTML and XML."""

import html
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_SPACE = re.compile(r"\s+")


def one_line(text: str) -> str:
    """Without the source's line breaks, and without the control characters that XML forbids."""
    return spaced(text).strip()


def escape_html(text: str) -> str:
    return html.escape(text, quote=False)


def as_html(text: str) -> str:
    return escape_html(one_line(text))


def clipped(text: str, length: int = 80) -> str:
    """Short enough to name a question in a list."""
    text = one_line(text)
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def spaced(text: str) -> str:
    """Part of a line: like `one_line`, but a space at either end stays."""
    return _SPACE.sub(" ", _FORBIDDEN.sub("", text))


def element(tag: str, *content: Element | str | dict[str, str]) -> Element:
    """An XML element from its attributes (a dict), its text (a string) and its children."""
    made = Element(tag)
    for part in content:
        if isinstance(part, dict):
            made.attrib.update(part)
        elif isinstance(part, str):
            made.text = part
        else:
            made.append(part)
    return made


def as_xml(root: Element) -> bytes:
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
