"""The JSON of a request, refused if any later step would choke on it."""

import json
import math
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

MOST_VALUES = 200_000
MOST_DEPTH = 40


class PlainJson(Parser):
    """django-ninja answers any error here with a 400."""

    def parse_body(self, request: HttpRequest) -> Any:
        if sum(map(request.body.count, (b",", b"[", b"{"))) > MOST_VALUES:
            raise ValueError("too many values")
        _check(data := json.loads(request.body), MOST_DEPTH)
        return data


def _check(value: Any, depth: int) -> None:
    if depth < 0:
        raise ValueError("nested too deeply")
    if isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(each, depth - 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError("not a number")
    elif isinstance(value, str) and b"\0" in value.encode():  # which also fails on half of a surrogate pair
        raise ValueError("PostgreSQL cannot store a NUL")
