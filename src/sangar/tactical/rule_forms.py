"""The settings of the special rules as one form, from which the workshop draws their fields. Modules read their own."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sangar.core.yamlfiles import Form
from sangar.tactical.air import Dust
from sangar.tactical.modules.ammunition_shortage import ShortageForm
from sangar.tactical.modules.desert.charts import Time
from sangar.tactical.modules.desert.settings import RANDOM
from sangar.tactical.modules.molotovs import MolotovsForm
from sangar.tactical.modules.night.settings import NightSettings
from sangar.tactical.modules.no_move import NoMoveForm
from sangar.tactical.modules.random_blazes import RandomBlazesForm
from sangar.tactical.modules.training.company import CompanyForm
from sangar.tactical.modules.training.module import TrainingForm
from sangar.tactical.modules.unit_rules.rule import UnitRuleForm
from sangar.tactical.modules.weather.sky import Condition

_HEXSIDES = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_WINDS = [f"{force}{way}" for force in ("mild", "heavy") for way in ("", *(f" to the {each}" for each in _HEXSIDES))]


def _one_of(*words: str) -> Any:
    return Field(json_schema_extra={"enum": [*words]})


class DesertForm(Form):
    time: Annotated[str, _one_of("none", *Time, RANDOM)] = "none"
    dust: Annotated[str, _one_of(*(dust.name.lower().replace("_", "-") for dust in Dust), RANDOM)] = "none"
    north_africa: bool = True
    sunrise: Literal["north", "east", "south", "west"] = "east"


class SetChargesForm(Form):
    side: str
    at: list[str]
    by: list[str] = Field(default=[])


class RulesForm(Form):
    """A rule that is not here takes a word from its examples, or else YAML."""

    ammunition_shortage: ShortageForm
    booby_traps: dict[str, Literal["A", "B", "C"]]
    desert: DesertForm
    molotovs: MolotovsForm
    night: NightSettings
    no_move: NoMoveForm
    random_blazes: RandomBlazesForm
    set_charges: SetChargesForm
    training: TrainingForm
    unit_rules: list[UnitRuleForm]
    weapon_teams: CompanyForm
    weather: list[Condition]
    wind: Annotated[str, _one_of(RANDOM, "none", *_WINDS)]
