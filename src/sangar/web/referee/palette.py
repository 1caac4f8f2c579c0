"""What the page offers to choose from. It knows the situation format only through this."""

from typing import get_args

from sangar.boards.facts import Terrain
from sangar.boards.library import list_boards
from sangar.core.codec import Data
from sangar.referee.forms import Check, MarkerKind, Mode, PhaseName
from sangar.referee.questions import CAVALRY_STEPS, KINDS, ONE_ACTOR, VEHICLE_STEPS
from sangar.referee.vocabulary import HORSES
from sangar.tactical import catalog
from sangar.tactical.air import Dust
from sangar.tactical.arcs import ARCS
from sangar.tactical.catalog import DUMMY, Kind
from sangar.tactical.modules.desert.charts import Time
from sangar.tactical.modules.night.settings import Clouds, Moon

_QUESTIONS = {
    "fire": ("Fire on the IFT", "prep-fire"),
    "to-hit": ("Fire ordnance: To Hit and To Kill", "prep-fire"),
    "move": ("Move", "movement"),
    "sees": ("Does it see a hex?", None),
    "morale": ("Morale or Pin Task Check", None),
    "rally": ("Rally", "rally"),
    "rout": ("Rout", "rout"),
    "recover": ("Recover a weapon", "rally"),
    "illuminated": ("Night: is a hex Illuminated?", None),
    "starshell": ("Night: starshell or IR", "prep-fire"),
    "stray": ("Night: Straying", "movement"),
    "night": ("Night: allotments, or a new NVR", None),
}
"""Each with the phase in which it is usually asked."""
_WEATHER = ("overcast", "rain", "heavy-rain", "mist", "mud", "falling-snow", "ground-snow", "deep-snow")


def palette() -> Data:
    return {
        "boards": [{"name": entry.name, "title": entry.title} for entry in list_boards()],
        "sides": {id: army.name for id, army in catalog.NATIONALITIES.items()},
        "phases": get_args(PhaseName),
        "questions": {
            ask: {
                "title": title,
                "phase": phase,
                "needs": KINDS[ask].needs.split(),
                "takes": KINDS[ask].takes.split(),
                "alone": ask in ONE_ACTOR,
                "nocturnal": title.startswith("Night"),
            }
            for ask, (title, phase) in _QUESTIONS.items()
        },
        "words": {
            "mode": get_args(Mode),
            "check": get_args(Check),
            "type": ("vehicle", "infantry", "area"),
            "ammo": ("ap", "he", "apcr", "apds", "heat", "smoke", "wp"),
            "method": ("own-hex", "along-los", "set-range"),
            "usage": tuple("123456"),
            "vehicle_steps": VEHICLE_STEPS,
            "cavalry_steps": CAVALRY_STEPS,
            "facing": ARCS,
            "moon": [*Moon],
            "clouds": [*Clouds],
            "first_starshell": ("earlier", "this-turn", "not-yet"),
            "dust": [f"{dust.name.lower().replace('_', ' ')} dust" for dust in Dust if dust],
            "time": [time.replace("-", " ") for time in Time],
            "weather": _WEATHER,
            "pto": ("light-jungle", "dense-jungle"),
        },
        "markers": [kind for kind in get_args(MarkerKind) if kind != "weapon"],
        "terrain": [*Terrain, "level-1", "level-2"],
    }


def army(side: str) -> Data:
    catalog.nationality(side)
    types = [type for type in catalog.unit_types(side) if type is not DUMMY]
    line = [type for type in types if type.kind is Kind.SQUAD and type.quality == "1st-line"]
    usual = sorted(line, key=lambda type: -type.range)[:1]  # the rifle squad heads the list
    infantry = [type.name for type in (*usual, *types)]
    return {
        "infantry": [*dict.fromkeys(infantry), HORSES],
        "vehicles": [type.name for type in catalog.vehicle_types(side)],
        "weapons": [*(type.name for type in catalog.weapon_types(side)), "MOL"],
        "guns": [type.name for type in catalog.gun_types(side)],
        "crew": catalog.crew_type(side).strength,
    }
