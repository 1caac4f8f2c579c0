import doctest
from importlib import import_module
from pathlib import Path

import pytest

import sangar

SOURCE = Path(sangar.__file__).parents[1]
MODULES = sorted(
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in (SOURCE / "sangar").rglob("*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_in_docstrings_are_true(module):
    failed, attempted = doctest.testmod(import_module(module))
    assert attempted and not failed
