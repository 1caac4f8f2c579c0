"""Comparing an answer with a question's `expect`, whose scalars are text."""

import json
from collections.abc import Mapping
from typing import Any

from sangar.core.yamlfiles import word
from sangar.referee.vocabulary import plain

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FRACTIONS = {"¼": ".25", "½": ".5", "¾": ".75", ",": "."}


def differences(expected: Mapping[str, Any], answer: Mapping[str, Any]) -> list[str]:
    """What is expected and not so, in words.

    >>> differences({"drm": "+1", "result": "nmc", "legal": "false"}, {"drm": 1, "result": "NMC", "legal": True})
    ['legal is true, not false']
    """
    found = []
    for key, wanted in expected.items():
        field = key if key in answer else word(key).replace("-", "_")
        if field not in answer:
            found.append(f"the answer has no field {key!r}")
        elif not _matches(wanted, answer[field]):
            found.append(f"{field} is {shown(answer[field])}, not {shown(wanted)}")
    return found


def shown(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _matches(wanted: Any, value: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(value, dict) and not differences(wanted, value)
    if not isinstance(wanted, str):
        return wanted is None and value is None
    text = plain(wanted)
    if value is None:
        return text == "null"
    if isinstance(value, bool):
        return _TRUTHS.get(text) is value
    if isinstance(value, int | float):
        return _number(text) == value
    return isinstance(value, str) and text == plain(value)


def _number(text: str) -> float | None:
    try:
        return float("".join(_FRACTIONS.get(letter, letter) for letter in text if letter != " "))
    except ValueError:
        return None
