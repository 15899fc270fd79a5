from dataclasses import dataclass

import pytest

from querist.readers import ReadOptions, read_documents


@dataclass
class Reading:
    documents: list
    errors: list

    @property
    def blocks(self):
        return [block for document in self.documents for block in document.blocks]

    @property
    def texts(self):
        return [d.text[b.start : b.end] for d in self.documents for b in d.blocks]

    @property
    def locators(self):
        return [block.locator for block in self.blocks]

    @property
    def error(self):
        """The one message of an input that gave nothing."""
        assert not self.documents
        (message,) = self.errors
        return message


@pytest.fixture
def read(tmp_path):
    """Reads a path, or a name under which `content` is first saved."""

    def run(path, content=None, **options):
        if content is not None:
            path = tmp_path / path
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        errors = []
        documents = list(read_documents([path], ReadOptions(**options), errors.append))
        return Reading(documents, [str(error) for error in errors])

    return run
