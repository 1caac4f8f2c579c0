"""The data files beside this package."""

import csv
from importlib.resources import files


def chart(name: str) -> list[dict[str, str]]:
    text = files("sangar.tactical").joinpath("data", f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
