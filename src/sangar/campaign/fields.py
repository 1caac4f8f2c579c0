"""The kinds of value that a campaign stores, with their limits."""

from calendar import month_name
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, Field


def _one_line(text: str) -> str:
    return " ".join("".join(each for each in text if each.isprintable() or each.isspace()).split())


def _paragraphs(text: str) -> str:
    """Control characters go, since a workbook cannot hold them."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return "".join(each for each in lines if each >= " " or each in "\n\t").strip()


Name = Annotated[str, Field(max_length=80), AfterValidator(_one_line)]
Sentence = Annotated[str, Field(max_length=500), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=20_000), AfterValidator(_paragraphs)]
Id = Annotated[str, Field(max_length=200)]
Ids = Annotated[tuple[Id, ...], Field(max_length=300)]
Names = Annotated[tuple[Name, ...], Field(max_length=200)]
Month = tuple[Annotated[int, Field(ge=1930, le=2999)], Annotated[int, Field(ge=1, le=12)]]
"""Of the war, as a year and a month."""
MOST_ELR = 5
Elr = Annotated[int, Field(ge=0, le=MOST_ELR)]


def later(month: Month, months: int = 1) -> Month:
    """
    >>> later((1941, 11), 2)
    (1942, 1)
    """
    year, index = divmod(month[0] * 12 + month[1] - 1 + months, 12)
    return year, index + 1


def day_label(day: date) -> str:
    """
    >>> day_label(date(2027, 2, 4))
    '4 Feb 2027'
    """
    return f"{day.day} {day:%b %Y}"


def month_label(month: Month) -> str:
    return f"{month_name[month[1]]} {month[0]}"
