"""One module a document format, each with `read(stream) -> Draft`."""
