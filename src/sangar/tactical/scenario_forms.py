"""The shape of a scenario file. `docs/scenarios.md` describes it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from sangar.core.yamlfiles import Form, OneOrMore, Word

MOST_UNITS = 200
"""For each side."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_UNITS = re.compile(
    r"(?:(?P<count>\d+)\s*[x×*]\s*)?(?P<unit>.+?)(?:\s+with\s+(?P<with>.+))?", re.IGNORECASE | re.DOTALL
)


def _year_and_month(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    text = text.strip().lower()
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)(?:[-/.]\d\d?)?", text):
        year, month = int(match[1]), int(match[2])
    elif match := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        year, month = int(match[2]), int(match[1])
    elif (match := re.fullmatch(r"(?:\d\d? )?([a-z]{3})[a-z]*\.?(?: \d\d?)?,? (\d{4})", text)) and match[1] in _MONTHS:
        year, month = int(match[2]), _MONTHS.index(match[1]) + 1
    else:
        month = 0
    if not 1 <= month <= 12:
        raise ValueError("should be a year and a month, such as 1944-07")
    return year, month


def _turns(text: Any) -> Any:
    return text.replace("½", ".5").replace(",", ".").replace(" ", "") if isinstance(text, str) else text


Date = Annotated[tuple[int, int], BeforeValidator(_year_and_month)]
Text = Annotated[str, Field(max_length=5000)]
Name = Annotated[str, Field(min_length=1, max_length=80)]
Points = Annotated[int, Field(ge=0, le=1000)]


class AreaForm(Form):
    """The hexes that meet all of its keys. A bare name is one hex."""

    hexes: OneOrMore[str] | None = None
    buildings: OneOrMore[str] | None = None
    board: str | None = None
    rows: str | None = None
    numbers: str | None = None
    edge: Word[Literal["north", "east", "south", "west"]] | None = None
    within: Annotated[int, Field(ge=0, le=100)] | None = None
    of: OneOrMore[str] | None = None
    terrain: OneOrMore[Word[str]] | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: Any) -> Any:
        return {"hexes": re.split(r"[\s,;]+", data.strip())} if isinstance(data, str) else data


class UnitsForm(Form):
    """Also written on one line: `2 x 4-6-7 with LMG`."""

    unit: Name
    count: Annotated[int, Field(ge=1, le=MOST_UNITS)] = 1
    weapons: OneOrMore[str] = Field(default=[], alias="with", max_length=4)
    name: Annotated[str, Field(max_length=24)] = ""
    at: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_line(cls, data: Any) -> Any:
        if not isinstance(data, str) or not (match := _UNITS.fullmatch(" ".join(data[:200].split()))):
            return data
        weapons = re.split(r"(?i)\s*(?:[,+&]|\band\b)\s*", match["with"]) if match["with"] else []
        return {"unit": match["unit"], "count": match["count"] or 1, "with": weapons}


class ForceForm(Form):
    name: Annotated[str, Field(max_length=80)] = ""
    units: OneOrMore[UnitsForm] = Field(min_length=1)
    set_up: OneOrMore[AreaForm] | None = None
    enter: OneOrMore[AreaForm] | None = None
    turn: Annotated[int, Field(ge=1)] = 1
    concealed: bool = False


class SideForm(Form):
    name: Name | None = None
    nationality: Word[str] | None = None
    elr: Annotated[int, Field(ge=0, le=5)] = 3
    san: Annotated[int, Field(ge=0, le=7)] = 2
    orders: Text = ""
    forces: OneOrMore[ForceForm] = Field(min_length=1, max_length=30)


class ControlForm(Form):
    hexes: OneOrMore[AreaForm] = Field(default=[])
    buildings: OneOrMore[AreaForm] = Field(default=[])
    at_least: Annotated[int, Field(ge=1)] | None = None


class ExitForm(Form):
    points: Points
    by: OneOrMore[AreaForm]


class ConditionsForm(Form):
    control: OneOrMore[ControlForm] = Field(default=[], max_length=10)
    casualty_points: Points | None = None
    losses_at_most: Points | None = None
    exit: ExitForm | None = None
    clear: OneOrMore[AreaForm] | None = None


class VictoryForm(ConditionsForm):
    side: Word[str]
    needs: Word[Literal["all", "any"]] = "all"
    when: Word[Literal["game-end", "immediately"]] = "game-end"


class LessonForm(Form):
    step: Word[str]
    turn: Annotated[int, Field(ge=1)] = 1
    title: Name
    text: Text


class GuideForm(Form):
    side: Word[str]
    lessons: list[LessonForm] = Field(max_length=100)


class ScenarioForm(Form):
    format: Literal["1"] = "1"
    id: Annotated[Word[str], Field(pattern=r"^[\w-]{1,60}$")] | None = None
    title: Name
    tags: OneOrMore[Word[str]] = Field(default=["infantry"], max_length=20)
    date: Date = (1944, 7)
    briefing: Text = ""
    map: str
    terrain: dict[str, OneOrMore[Word[str]]] = Field(default={})
    turns: Annotated[float, BeforeValidator(_turns), Field(ge=1, le=50, multiple_of=0.5)]
    sets_up_first: Word[str] | None = None
    moves_first: Word[str] | None = None
    sides: dict[Word[str], SideForm] = Field(min_length=2, max_length=2)
    victory: VictoryForm
    rules: dict[Word[str], Any] = Field(default={})
    guide: GuideForm | None = None
