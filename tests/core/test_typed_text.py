import pytest

from sangar.core.errors import InputError
from sangar.core.textfiles import decode
from sangar.core.yamlfiles import parse_document


def test_an_accent_reads_the_same_however_it_was_saved():
    assert decode("Cafe\u0301".encode(), "file") == "Caf\u00e9"


def test_a_tab_among_spaces_is_named():
    with pytest.raises(InputError, match="line 3 is indented with a tab"):
        parse_document("units:\n  - {id: a}\n\t- {id: b}\n", "file")
