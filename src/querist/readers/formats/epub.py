"""EPUB: the chapters that its spine lists, each read as HTML."""

import posixpath
from typing import BinaryIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from querist.errors import InputError
from querist.readers.decoding import decode, scrub
from querist.readers.draft import Draft
from querist.readers.formats import html
from querist.readers.limits import MAX_TEXT_BYTES, check_size, open_archive

_APPARATUS = frozenset(
    """
    cover title-page toc copyright-page dedication acknowledgements bibliography index colophon
    loi lot
    """.split()  # noqa: SIM905
)


def read(stream: BinaryIO) -> Draft:
    archive = open_archive(stream)
    chapters = _chapters(archive)
    check_size(
        sum(archive.getinfo(name).file_size for name in chapters),
        MAX_TEXT_BYTES,
        "its unpacked text",
    )
    if "META-INF/encryption.xml" in archive.namelist():  # Fonts alone may be encrypted.
        locked = _xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked}.intersection(chapters):
            raise InputError("it is locked with DRM. Ask its publisher for a copy without it.")
    pieces = []
    for name in chapters:
        pieces += html.parse(scrub(decode(archive.read(name))), whole=True)
    return Draft(pieces)


def _chapters(archive: ZipFile) -> list[str]:
    package_name = (
        _xml(archive, "META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    )
    package = _xml(archive, package_name)
    skipped = {
        found.get("href")
        for found in package.iterfind(".//{*}reference")
        if found.get("type") in _APPARATUS
    }
    hrefs = {
        item.get("id"): item.attrib["href"]
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = [
        hrefs.get(ref.get("idref"))
        for ref in package.iterfind(".//{*}itemref")
        if ref.get("linear") != "no"
    ]
    folder = posixpath.dirname(package_name)
    return [
        posixpath.normpath(posixpath.join(folder, unquote(href)))
        for href in dict.fromkeys(spine)
        if href and href not in skipped
    ]


def _xml(archive: ZipFile, name: str) -> Element:
    check_size(archive.getinfo(name).file_size, MAX_TEXT_BYTES, "its unpacked text")
    return fromstring(archive.read(name))
