"""Word: the body's paragraphs and tables, as they read with tracked changes accepted."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from docx import Document
from docx.oxml.ns import qn

from querist.readers.draft import Draft, Piece, Role
from querist.readers.limits import open_archive
from querist.readers.lists import BULLET, table_row
from querist.readers.prose import ends_sentence, is_caption
from querist.readers.typography import CODE_FONT, raised

Style = tuple[Role, int]

_HEADING_STYLE = re.compile(r"(?:head(?:ing)?|h) ?([1-9a-e])|(?:(?:chapter|part|book) ?)?title")
_OTHER_STYLE = re.compile(
    r"code|source|listing|verbatim|preformatted|caption|toc|index|bibliograph|reference|header|footer"
    r"|footnote|endnote|subtitle|author|copyright|exercise|figure"
)
_WRAPPERS = {
    qn(f"w:{tag}")
    for tag in (
        "sdt",
        "sdtContent",
        "customXml",
        "ins",
        "moveTo",
        "hyperlink",
        "smartTag",
        "fldSimple",
    )
}
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
_MATH = qn("m:oMath")
_BOLD_HEADING_LEVEL = 10


def read(stream: BinaryIO) -> Draft:
    open_archive(stream)
    document = Document(stream)
    styles = {
        style.get(qn("w:styleId")): style
        for style in document.styles.element.findall(qn("w:style"))
    }
    roles = {name: _style_role(name, styles) for name in styles}
    return Draft(list(_pieces(document.element.body, roles)))


def _style_role(style_id: str, styles: dict[str, Any]) -> Style:
    """Publishers name their own styles, so both names and ancestors are consulted."""
    for _ in range(10):
        if (style := styles.get(style_id)) is None:
            break
        name = _value(style, "name").lower()
        if heading := _HEADING_STYLE.fullmatch(name):
            mark = heading[1] or "0"
            return "heading", int(mark) if mark.isdigit() else ord(mark) - ord("a") + 1
        if _OTHER_STYLE.search(name):
            return "other", 0
        if (role := _own_role(style))[0] != "paragraph":
            return role
        if re.search("bullet|list ?number", name):
            return "item", 0
        style_id = _value(style, "basedOn")
    return "paragraph", 0


def _own_role(element: Any) -> Style:
    if (level := _value(element, "pPr", "outlineLvl")) not in ("", "9"):
        return "heading", int(level) + 1
    return ("paragraph" if _value(element, "pPr", "numPr", "numId") in ("", "0") else "item"), 0


def _value(element: Any, *path: str, bare: str = "") -> str:
    """The value of a property, `bare` if it is there without one, and "" if it is not there."""
    found = element.find("/".join(qn(f"w:{tag}") for tag in path))
    return "" if found is None else str(found.get(qn("w:val"), bare))


def _is_on(run: Any, switch: str) -> bool:
    return _value(run, "rPr", switch, bare="1") in ("1", "true", "on")


def _children(element: Any) -> Iterator[Any]:
    for child in element:
        yield from _children(child) if child.tag in _WRAPPERS else [child]


def _pieces(container: Any, roles: dict[str, Style]) -> Iterator[Piece]:
    for child in _children(container):
        if child.tag == qn("w:tbl"):
            yield from _table(child, roles)
        elif child.tag == qn("w:p"):
            yield _paragraph(child, roles)
            # A text box is stored twice, for new and for old versions of Word.
            boxes = (tuple(_box(box, roles)) for box in child.iter(qn("w:txbxContent")))
            yield from (piece for box in dict.fromkeys(boxes) for piece in box)


def _table(table: Any, roles: dict[str, Style]) -> Iterator[Piece]:
    for row in (row for row in _children(table) if row.tag == qn("w:tr")):
        cells = [list(_box(cell, roles)) for cell in _children(row) if cell.tag == qn("w:tc")]
        yield from table_row(cells)


def _box(box: Any, roles: dict[str, Style]) -> Iterator[Piece]:
    """What a cell or text box holds. Its title is no heading for the text after the box."""
    pieces = [piece for piece in _pieces(box, roles) if piece.text.strip()]
    is_figure = bool(pieces) and is_caption(pieces[0].text)
    for piece in pieces:
        is_bold = piece.role == "heading" and piece.level == _BOLD_HEADING_LEVEL
        yield Piece(piece.text, "other") if is_figure or is_bold else piece


def _paragraph(paragraph: Any, roles: dict[str, Style]) -> Piece:
    text, runs = "", []
    for run in _children(paragraph):
        if run.tag == _MATH:
            text += "".join(part.text or "" for part in run.iter(qn("m:t")))
        elif run.tag == qn("w:r") and not _is_on(run, "vanish"):
            part = "".join(
                (c.text or "") if c.tag == qn("w:t") else _CHARACTERS.get(c.tag, "") for c in run
            )
            text += raised(part, text) if _value(run, "rPr", "vertAlign") == "superscript" else part
            runs += [run] if part.strip() else []
    text = re.sub(r"^(Note|Tip|Warning) (?=[A-Z])", r"\1: ", text.strip())
    role, level = roles.get(_value(paragraph, "pPr", "pStyle"), ("paragraph", 0))
    if role != "paragraph":
        return Piece(text, role, level)
    fonts = (run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}") for run in runs)
    if not ends_sentence(text) and all(
        f is not None and CODE_FONT.search(f.get(qn("w:ascii"), "")) for f in fonts
    ):
        return Piece(text, "other")
    if len(text) < 100 and not text.endswith((".", ":")) and all(_is_on(run, "b") for run in runs):
        return Piece(text, "other" if is_caption(text) else "heading", _BOLD_HEADING_LEVEL)
    if marker := BULLET.match(text):
        return Piece(text[marker.end() :], "item")
    return Piece(text, *_own_role(paragraph))
