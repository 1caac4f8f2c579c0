"""A shallow copy of a dataclass, in a fifth of the time that `copy.copy` takes over one with slots."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def cloned(value: T) -> T:
    """
    >>> from sangar.core.dice import Dice
    >>> cloned(Dice("seed", 3))
    Dice(seed='seed', position=3, script=[])
    """
    kind: type = type(value)
    twin: T = kind(*_fields_of(kind)(value))
    return twin


@cache
def _fields_of(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    names = [each.name for each in fields(kind)]
    return attrgetter(*names) if len(names) > 1 else lambda value: tuple(getattr(value, name) for name in names)
