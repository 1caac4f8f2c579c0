"""A unit's condition as a list of words, which is how situation files, overrides and counters give it."""

from collections.abc import Collection

from sangar.core.errors import InputError, unknown
from sangar.tactical.catalog import INEXPERIENCED, UnitType
from sangar.tactical.module_statuses import MODULE_STATUSES
from sangar.tactical.proficiency import SKILLS
from sangar.tactical.units import Fired, Unit

_FLAGS = {
    flag.replace("_", "-"): flag
    for flag in (
        *("concealed", "broken", "dm", "disrupted", "pinned", "cx", "wounded", "melee", "ti", "opportunity"),
        *("encircled", "berserk", "fanatic", "heroic", "mounted", "dug_in", "on_wire"),
        *("ce", "motion", "reversing", "travelled", "bogged", "mired", "immobilized", "stunned", "dazed", "recalled"),
        *("shocked", "unconfirmed_kill", "abandoned"),
    )
}
_OF_MODULES = tuple(status.word for status in MODULE_STATUSES)
PRIVATE = tuple(status.word for status in MODULE_STATUSES if status.private)
"""The traits that the enemy does not see, even on a Known unit."""
PANICKED = "panicked"
TRAITS = (
    "stealthy",
    "lax",
    "assault-engineer",
    "sapper",
    "commando",
    "skis",
    "winter-camouflage",
    "wp",
    "horses-cx",
    "on-skis",
    "stabilized",
    "captured",
    PANICKED,
    *_OF_MODULES,
)
"""What a scenario or a module may give a unit beyond its counter."""
_WALL_ADVANTAGE = "wall-advantage"
_CRESTS = ("crest-n", "crest-ne", "crest-se", "crest-s", "crest-sw", "crest-nw")
"""By side."""
_OF_GUNS = {"emplaced": "emplaced", "limbered": "limbered", "porteed": "portee"}
"""Of the Gun that a unit mans or tows."""
LEARNT = tuple(skill for skill in SKILLS if skill not in TRAITS)
"""What only a module gives."""
STATUSES = (*_FLAGS, *Fired, "moved", *TRAITS, *LEARNT, _WALL_ADVANTAGE, *_CRESTS, "inexperienced", *_OF_GUNS)
_BUTTONED_UP = "bu"
"""It may be written, and means only that a vehicle is not CE."""
STUCK = ("bogged", "immobilized", "abandoned")
STARTING = (
    *("cx", "wounded", "fanatic", "heroic", "mounted"),
    *(word for word in TRAITS if word not in ("horses-cx", "on-skis", "captured", PANICKED, *_OF_MODULES)),
    *("ce", _BUTTONED_UP, "motion", "inexperienced", *STUCK),
)
"""Those that an order of battle may give."""
VEHICLES_ONLY = (
    *("motion", "reversing", "travelled", "mired", "stunned", "recalled", "shocked", "unconfirmed-kill", *STUCK),
    *("stabilized", "captured", "porteed", _BUTTONED_UP),
)
_OF_CREWS = ("ce", "dazed", "inexperienced")
"""Infantry has these only when it is aboard a vehicle, or has come out of one."""
INFANTRY_ONLY = (
    *("broken", "dm", "disrupted", "cx", "wounded", "berserk", "heroic", "mounted", "dug-in", "emplaced"),
    *("assault-engineer", "sapper", "commando", "skis", "wp", "horses-cx", "on-skis"),
    *(status.word for status in MODULE_STATUSES if status.infantry_only),
)


def suits(type: UnitType, word: str) -> bool:
    """Whether a status that is given to a whole force is meant for this counter."""
    if type.chassis is None:
        return word not in (*VEHICLES_ONLY, *_OF_CREWS)
    if word == "stabilized":
        return "may-be-stabilized" in type.traits
    if word in ("ce", _BUTTONED_UP):
        return type.chassis.armor is not None and (word == "ce" or "always-ce" not in type.traits)
    return word not in INFANTRY_ONLY and (bool(type.armament) or word not in ("inexperienced", "abandoned"))


def starting_statuses(type: UnitType, words: Collection[str]) -> tuple[str, ...]:
    for word in words:
        if word not in STARTING:
            raise unknown("status", word, STARTING)
        if not suits(type, word):
            raise InputError(f"a {type.name} cannot start as {word!r}")
    check_statuses(Unit("", "", type, ""), words)
    return tuple(dict.fromkeys(words))


def statuses(unit: Unit) -> list[str]:
    words = [word for word, flag in _FLAGS.items() if getattr(unit, flag)]
    if unit.fired:
        words.append(unit.fired)
    if unit.acted in ("move", "advance", "rout"):
        words.append("moved")
    if unit.wall_advantage:
        words.append(_WALL_ADVANTAGE)
    if unit.crest is not None:
        words.append(_CRESTS[unit.crest])
    if unit.commander is INEXPERIENCED:
        words.append("inexperienced")
    if unit.weapons and (gun := unit.gun):
        words += [word for word, flag in _OF_GUNS.items() if getattr(gun, flag)]
    return [*words, *unit.traits]


def _check_kind(unit: Unit, words: Collection[str]) -> None:
    for word in words:
        if word in (INFANTRY_ONLY if unit.vehicle else VEHICLES_ONLY):
            raise InputError(f"only {'Infantry' if unit.vehicle else 'a vehicle'} can be {word!r}")
        if word in _OF_GUNS and not unit.gun:
            raise InputError(f"only a unit with a Gun can be {word!r}")
    if "ce" in words and _BUTTONED_UP in words:
        raise InputError("a vehicle is either CE or BU")
    if "emplaced" in words and "limbered" in words:
        raise InputError("a limbered Gun is not Emplaced")
    if "motion" in words and (halts := [word for word in (*STUCK, "stunned", "shocked") if word in words]):
        raise InputError(f"a vehicle that is {halts[0]} cannot be in Motion")
    for word, needed in (("reversing", "motion"), ("mired", "bogged"), ("unconfirmed-kill", "shocked")):
        if word in words and needed not in words:
            raise InputError(f"the status {word!r} needs {needed!r} too")


def check_statuses(unit: Unit, words: Collection[str]) -> None:
    for word in words:
        if word not in STATUSES and word != _BUTTONED_UP:
            raise unknown("status", word, STATUSES)
    _check_kind(unit, words)
    if sum(word in words for word in _CRESTS) > 1:
        raise InputError("a unit in Crest status faces one way")
    broken = "broken" in words
    if not broken and ("dm" in words or "disrupted" in words):
        raise InputError("only a broken unit can be under DM or Disrupted")
    if broken and (unit.hero or not unit.real):
        raise InputError(f"a {unit.type.kind} cannot be broken")
    if broken and (unit.type.steps_to or unit.has("unbreakable")):
        raise InputError(f"this army's {unit.type.name} takes losses instead of breaking")
    if "concealed" in words and (broken or "melee" in words):
        raise InputError("a unit that is broken or in Melee cannot be concealed")
    for status in MODULE_STATUSES:
        status.check(words)
    if "heroic" in words and (broken or not unit.leader):
        raise InputError("only an unbroken leader can be heroic")
    if "berserk" in words and not {"broken", "concealed", "pinned", "cx", "ti"}.isdisjoint(words):
        raise InputError("a berserk unit cannot be broken, concealed, pinned, CX or TI")
    if "wounded" in words and not unit.single_man:
        raise InputError("only a leader or hero can be wounded")


def set_statuses(unit: Unit, words: Collection[str]) -> None:
    """Give a unit exactly this condition. A change of fire marker covers its weapons too."""
    check_statuses(unit, words)
    for word, flag in _FLAGS.items():
        setattr(unit, flag, word in words)
    unit.concealed |= not unit.real
    unit.was_in_motion = unit.motion
    if "inexperienced" in words or unit.commander is INEXPERIENCED:
        unit.commander = INEXPERIENCED if "inexperienced" in words else None
    if gun := unit.gun:
        gun.emplaced, gun.portee = "emplaced" in words, "porteed" in words
        gun.limbered = ("limbered" in words or unit.vehicle) and "quick-set-up" not in gun.type.traits
    unit.wall_advantage = _WALL_ADVANTAGE in words
    unit.crest = next((side for side, word in enumerate(_CRESTS) if word in words), None)
    unit.traits = tuple(trait for trait in (*TRAITS, *LEARNT) if trait in words)
    unit.acted = (unit.acted or "move") if "moved" in words else ""
    fired = next((marker for marker in reversed(Fired) if marker in words), None)
    if fired != unit.fired:
        unit.fired, unit.directed = fired, ()
        unit.manned = ()
        for weapon in unit.weapons:
            weapon.fired, weapon.used = fired, fired is not None
