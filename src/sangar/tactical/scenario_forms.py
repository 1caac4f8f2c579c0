"""The shape of a scenario file. `docs/scenarios.md` describes it."""

import re
from math import inf
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, WrapValidator, model_validator

from sangar.boards.overlays.reading import Overlays
from sangar.core.yamlfiles import Form, OneOrMore, Word, word
from sangar.tactical.area_forms import MOST_AREA_PARTS, Area, HexNames, Name, Text, Turns, Words, commas, joined
from sangar.tactical.artillery.forms import MOST_BATTERIES, AirSupportForm, BatteryForm
from sangar.tactical.markers import MarkerKind
from sangar.tactical.state import Phase
from sangar.tactical.victory_forms import ScoringForm, Ways

MOST_UNITS = 250
"""For each side."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_UNITS = re.compile(
    r"(?:(?P<count>\d+) ?[x×*] ?)?(?P<unit>.+?)(?: ?[x×*] ?(?P<times>\d+))?(?: (?:with |w/ ?)(?P<with>.+))?",
    re.IGNORECASE,
)
_LOADS = re.compile(r" (?:and )?(towing|carrying) ", re.IGNORECASE)
_LONGEST_LINE = 200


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
    if not isinstance(text, str):
        return text
    if not (match := re.fullmatch(r"(\d+)(?:[.,]0+|([.,]50*| ?½| 1/2))?", text.strip())):
        raise ValueError("should be a whole number of turns, or one and a half, such as 6 or 6.5")
    return match[1] + (".5" if match[2] else "")


def _spaced(words: Any) -> Any:
    return " ".join(words) if isinstance(words, list) and all(isinstance(each, str) for each in words) else words


def _counter_name(name: Any) -> Any:
    """Players write 467 for a 4-6-7, and "?" for a dummy."""
    if not isinstance(name, str):
        return name
    if re.fullmatch(r"\d{3}", name := name.strip()):
        return "-".join(name)
    return "dummy" if name.lower() in ("?", '"?"', "dummies") else name


def _squads_hidden(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    text = text.strip().lower()
    if text in ("all", "yes", "true", "no", "none", "false"):
        return inf if text in ("all", "yes", "true") else 0
    match = re.fullmatch(r"(\d{0,3}) ?(?:[.,]0+|([.,]50*|½|1/2))?(?: squads?(?:[ -]equivalents?)?)?", text)
    if not match or not (match[1] or match[2]):
        raise ValueError("should be all, or a number of squads such as 2 or 1.5")
    return int(match[1] or 0) + (0.5 if match[2] else 0)


def _switch_or_anywhere(value: Any, _: Any) -> Any:
    return "anywhere" if word(value) == "anywhere" else TypeAdapter(bool).validate_python(word(value))


def _arrival_roll(text: Any) -> Any:
    if word(text) not in ("below-turn", *"12345", None):
        raise ValueError("should be below-turn, or the highest dr from 1 to 5 that brings it on")
    return word(text)


def _switches(rules: Any) -> Any:
    """Rules that take no setting may simply be listed."""
    rules = commas(rules)
    return dict.fromkeys(rules) if isinstance(rules, list) and all(isinstance(each, str) for each in rules) else rules


def _readable_format(text: Any) -> Any:
    if text != "1":
        raise ValueError("should be 1; a higher number needs a newer Sangar")
    return text


def _two_sides(sides: Any) -> Any:
    if not isinstance(sides, dict) or len(sides) != 2:
        raise ValueError("should hold exactly two sides, such as 'german:' and 'russian:', indented alike")
    return sides


Date = Annotated[tuple[int, int], BeforeValidator(_year_and_month)]
Length = Annotated[float, BeforeValidator(_turns), Field(ge=1, le=50)]
Rules = Annotated[dict[Word[str], Any], BeforeValidator(_switches)]
Hidden = Annotated[float, BeforeValidator(_squads_hidden)]


class UnitsForm(Form):
    """Also written on one line: `2 x 4-6-7 with LMG`."""

    unit: Annotated[Name, BeforeValidator(_counter_name)]
    count: Annotated[int, Field(ge=1, le=MOST_UNITS)] = 1
    weapons: Annotated[OneOrMore[str], BeforeValidator(commas)] = Field(default=[], alias="with", max_length=4)
    name: Annotated[str, Field(max_length=24)] = ""
    at: HexNames = Field(default=[], max_length=MOST_AREA_PARTS)
    facing: Annotated[str, BeforeValidator(joined), Field(max_length=80)] | None = None
    to: str | None = None
    status: Words = Field(default=[])
    turret: Annotated[str, BeforeValidator(joined), Field(max_length=80)] | None = None
    leader: Name | None = None
    towing: Name | None = None
    portee: Name | None = None
    carrying: Annotated[OneOrMore["UnitsForm"], BeforeValidator(commas)] = Field(default=[], max_length=10)
    riders: Annotated[OneOrMore["UnitsForm"], BeforeValidator(commas)] = Field(default=[], max_length=10)

    @model_validator(mode="before")
    @classmethod
    def _one_line(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        head, *clauses = _LOADS.split(" ".join(data.split())) if len(data) <= _LONGEST_LINE else [""]
        loads = {key.lower(): text for key, text in zip(clauses[::2], clauses[1::2], strict=True)}
        match = _UNITS.fullmatch(head) if 2 * len(loads) == len(clauses) else None
        if not match or (match["count"] and match["times"]):
            raise ValueError("should be written like 4-6-7, or 2 x 4-6-7 with LMG")
        weapons = re.split(r"(?i)\s*(?:[,+&]|\band\b)\s*", match["with"]) if match["with"] else []
        return {"unit": match["unit"], "count": match["count"] or match["times"] or 1, "with": weapons, **loads}


UnitLines = Annotated[OneOrMore[UnitsForm], BeforeValidator(commas)]
Concealed = Annotated[bool | Literal["anywhere"], WrapValidator(_switch_or_anywhere)]


class ForceForm(Form):
    name: Annotated[str, Field(max_length=80)] = ""
    units: UnitLines = Field(default=[], max_length=MOST_UNITS)
    fortifications: UnitLines = Field(default=[], max_length=100)
    set_up: Area | None = None
    enter: Area | None = None
    turn: Annotated[int, Field(ge=1)] = 1
    roll: Annotated[Literal["below-turn", "1", "2", "3", "4", "5"], BeforeValidator(_arrival_roll)] | None = None
    """The dr that it needs to arrive, from `turn` on."""
    concealed: Concealed = False
    hidden: Hidden = 0
    status: Words = Field(default=[])
    entrenched: bool = False
    apart: Annotated[int, Field(ge=0, le=10)] = 0
    """The least range between two of its MMC in the set-up."""
    out_of_sight: bool = False


class BalanceForm(Form):
    """One change that a side's balance makes. A bare sentence is its `text`."""

    side: Word[str] | None = None
    """Whose forces change, if not those of the side that has the balance."""
    force: Name | None = None
    """Its name, or its number in the side's list."""
    add: UnitLines = Field(default=[], max_length=20)
    remove: UnitLines = Field(default=[], max_length=20)
    set_up: Area | None = None
    enter: Area | None = None
    turn: Annotated[int, Field(ge=1)] | None = None
    concealed: Concealed | None = None
    hidden: Hidden | None = None
    status: Words = Field(default=[])
    turns: Length | None = None
    rules: Rules = Field(default={})
    victory: Ways = Field(default=[])
    text: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _bare_text(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


def _switch_or_area(value: Any, _: Any) -> Any:
    switch = isinstance(value, str) and not any(map(str.isdigit, value))
    return TypeAdapter(bool if switch else Area).validate_python(value.strip() if switch else value)


class SideForm(Form):
    name: Name | None = None
    nationality: Word[str] | None = None
    elr: Annotated[int, Field(ge=0, le=5)] = 3
    san: Annotated[int, Field(ge=0, le=7)] = 2
    orders: Text = ""
    artillery: OneOrMore[BatteryForm] = Field(default=[], max_length=MOST_BATTERIES)
    air_support: AirSupportForm | None = None
    bombardment: Annotated[bool | Area, WrapValidator(_switch_or_area)] = False
    immunity_drm: Annotated[OneOrMore[Annotated[int, Field(ge=0, le=30)]], BeforeValidator(commas)] = Field(
        default=[], max_length=12
    )
    """One for each dr that finds the hex numbers which its Bombardment spares."""
    forces: OneOrMore[ForceForm] = Field(default=[], max_length=30)
    balance: OneOrMore[BalanceForm] = Field(default=[], max_length=10)


class MarkersForm(Form):
    marker: Word[MarkerKind]
    at: HexNames = Field(min_length=1)
    fades: Word[str] | None = None


class TextRuleForm(Form):
    """A special rule that the players apply themselves. A bare sentence is its `text`."""

    text: Annotated[Text, Field(min_length=1)]
    turns: Turns | None = None
    phase: Word[Phase] | None = None
    side: Word[str] | None = None
    """With `turns` and `phase`, when the players are reminded of it: in this side's Player Turns."""

    @model_validator(mode="before")
    @classmethod
    def _bare_text(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


class LessonForm(Form):
    step: Word[str]
    turn: Annotated[int, Field(ge=1)] = 1
    title: Name
    text: Text


class GuideForm(Form):
    side: Word[str]
    lessons: list[LessonForm] = Field(max_length=100)


class ScenarioForm(Form):
    format: Annotated[str, BeforeValidator(_readable_format)] = "1"
    id: Annotated[Word[str], Field(pattern=r"^[\w-]{1,60}$")] | None = None
    title: Name
    tags: Words = Field(default=["infantry"], max_length=20)
    date: Date = (1944, 7)
    briefing: Text = ""
    map: str
    overlays: Overlays = Field(default=[])
    transformations: OneOrMore[str] = Field(default=[])
    terrain: dict[str, Words] = Field(default={})
    roads: OneOrMore[HexNames] = Field(default=[], max_length=30)
    markers: OneOrMore[MarkersForm] = Field(default=[])
    turns: Length
    sets_up_first: Word[str] | None = None
    moves_first: Word[str] | None = None
    sides: Annotated[dict[Word[str], SideForm], BeforeValidator(_two_sides)]
    victory: Ways = Field(default=[])
    scoring: ScoringForm = ScoringForm()
    rules: Rules = Field(default={})
    text_rules: OneOrMore[TextRuleForm] = Field(default=[], max_length=30)
    balance: Word[str] | None = None
    """The side whose balance is in play. Starting a game with one writes it here."""
    guide: GuideForm | None = None
    mechanized: bool = False
    counters: OneOrMore[dict[str, Annotated[str | None, BeforeValidator(_spaced)]]] = Field(default=[], max_length=200)
