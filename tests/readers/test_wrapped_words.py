from querist.readers import ReadOptions, read_documents

WRAPPED = """\
The cell gets most of its energy from the mito-
chondria, which are small and have a well-
known shape. Each of the mitochondria has two membranes.
"""


def test_a_word_broken_at_a_wrap_is_joined_and_later_words_keep_their_offsets(tmp_path):
    (tmp_path / "cell.txt").write_text(WRAPPED)
    (tmp_path / "pairs-csv.provenance").write_text("{}")
    errors = []
    (document,) = read_documents([tmp_path], ReadOptions(), errors.append)
    assert "the mitochondria, which are small and have a well-known shape." in " ".join(
        document.text.split()
    )
    assert document.text.index("shape") == WRAPPED.index("shape")
    assert not errors
