"""Files in, `Document`s out. Each format's library is imported only when it is used."""

from querist.readers.corpus import read_text
from querist.readers.decoding import decode
from querist.readers.files import SUFFIXES, find_files, read_documents, read_file
from querist.readers.options import ReadOptions
from querist.readers.pairs import read_rows

__all__ = [
    "SUFFIXES",
    "ReadOptions",
    "decode",
    "find_files",
    "read_documents",
    "read_file",
    "read_rows",
    "read_text",
]
