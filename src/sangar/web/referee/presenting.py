"""A position, its answers and a sheet's findings, as the pages need them."""

from collections import defaultdict
from typing import Any

from django.urls import reverse

from sangar.boards.map import Map
from sangar.core.codec import Data
from sangar.core.explain import Figure, Odds, number
from sangar.referee.answers import Answer
from sangar.referee.hearing import Hearing, Value
from sangar.referee.questions import Waypoint
from sangar.referee.sheets.sheet import Filled, Finding
from sangar.referee.threads import Thread
from sangar.referee.writing import as_text
from sangar.tactical.catalog import Kind
from sangar.tactical.status import STATUSES, suits
from sangar.web.referee.links import pack
from sangar.web.table.presenting.field import field
from sangar.web.table.presenting.position import position
from sangar.web.table.presenting.rulings import figure

_MAP_KEYS = ("map", "overlays", "transformations", "terrain", "roads")
_LONGEST_LETTER = 2
_LABELS = {
    "drm": "DRM",
    "dm": "DM",
    "ti": "TI",
    "nvr": "NVR",
    "san": "SAN",
    "hip": "Hidden squads",
    "within_nvr": "Within NVR",
    "firepower": "FP",
    "needs": "Hits on",
    "to_kill": "To Kill",
    "residual": "Residual FP",
    "left": "Horses' MF left",
    "heat_of_battle": "Heat of Battle",
}
_VERDICTS = {
    "legal": ("Allowed", "Not allowed"),
    "visible": ("In sight", "Out of sight"),
    "illuminated": ("Illuminated", "Not Illuminated"),
    "passed": ("Passed", "Failed"),
}
_FINDINGS = {"must_rout": ("Must rout", "Need not rout"), "strays": ("Strays", "Does not stray")}
"""Verdicts that are neither a yes nor a no."""
_LESSER = ("Cases", "Acquires", "Cowers", "Concealment", "Heat of Battle", "Bails out", "Within NVR")
"""Facts that the gist of an answer does without."""
_ROLLS = ("morale", "rally", "recover", "starshell", "stray")
"""The questions whose gist is their odds, until they have dice."""
_UNREMARKABLE = {"concealment": "none", "stray_check": "none", "residual": 0, "jitter": "none", "lost": False}
_OFFERED = (
    *("concealed", "hidden", "broken", "dm", "pinned", "cx", "prep-fire", "first-fire", "final-fire", "moved"),
    *("in-foxhole", "on-wire", "wall-advantage", "mounted", "emplaced", "limbered", "encircled", "fanatic", "berserk"),
    *("wounded", "ti", "melee", "cloaked", "no-move", "stealthy", "lax"),
    *("ce", "motion", "immobilized", "bogged", "stunned", "shocked"),
)
"""The statuses that get a button. The text of the position takes any."""


def map_key(data: dict[str, Any]) -> str:
    """A position with nothing on it, packed: it names the map, and is all that its picture needs."""
    rules = {key: value for key, value in data.get("rules", {}).items() if key in ("date", "pto")}
    bare = {key: data[key] for key in _MAP_KEYS if key in data}
    return pack(as_text(bare | {"rules": rules, "attacker": "german", "phase": "rally"}))


def ground(map: Map, key: str) -> Data:
    return field(map, "") | {"key": key, "picture": f"{reverse('referee:picture')}?p={key}"}


def table(hearing: Hearing) -> Data:
    """The counters as they were placed, with nothing hidden, and what became of each line of `units`."""
    roster = []
    for entry in hearing.layout.entries.values():
        type, guns = entry.counter and entry.counter.type, entry.counter.weapons if entry.counter else ()
        gun = any(each.carriage for each in guns)
        fitting = [word for word in _OFFERED if type and (word not in STATUSES or suits(type, word))]
        unfit = ("in-foxhole", "on-wire", "wall-advantage") * entry.vehicle + ("emplaced", "limbered") * (not gun)
        roster.append(
            {
                "id": entry.id,
                "at": entry.at,
                "pieces": [unit.id for unit in hearing.units([entry])] if type else [],
                "lacking": [gap.what for gap in entry.gaps],
                "vehicle": entry.vehicle,
                "leader": bool(type and type.kind is Kind.LEADER),
                "faces": entry.vehicle or gun,
                "statuses": [word for word in fitting if word not in unfit],
                "uses": [arm.name for arm in type.armament] if type else [],
            }
        )
    shown = position(hearing.game, hearing.game.state)
    for unit in shown["units"]:
        name = hearing.game.state.units[unit["id"]].name
        unit["letter"] = name if len(name) <= _LONGEST_LETTER else ""  # not the engine's, which the page never uses
    return {"position": shown, "roster": roster}


def _shown(name: str, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{case} {drm:+}" for case, drm in value.items() if drm).replace("-", "−") or "none"
    if isinstance(value, int | float):
        return (f"{value:+g}" if name == "drm" else number(value)).replace("-", "−")
    return str(value)


def _odds(odds: tuple[Odds, ...]) -> list[Data]:
    return [each._asdict() for each in odds]


def _gist(answer: Answer, verdict: str, facts: list[tuple[str, str]]) -> str:
    """For the line on the map, which on a phone may be all of the answer that is in view."""
    lines = [each for each in answer.workings if isinstance(each, str)]
    if refusal := next((line for line in lines if line.startswith("Not allowed. ")), None):
        return refusal
    parts = [" ".join(fact) for fact in facts if fact[0] not in _LESSER]
    if answer.odds and answer.question.ask in _ROLLS and not (answer.question.dice or answer.question.usage):
        chances: defaultdict[str, float] = defaultdict(float)
        for outcome, chance in answer.odds[0].chances:
            chances[outcome.partition(",")[0]] += chance  # "broken, as a 4-4-7" is broken too
        parts += [f"{outcome} {chance:.0%}" for outcome, chance in chances.items()]
    return " · ".join(filter(None, [verdict, *parts])) or "".join(lines[:1])


def ruling(answer: Answer) -> Data:
    question, fields = answer.question, {name: value for name, value in answer.fields.items() if value is not None}
    verdict, tone = ("", "plain") if answer.supported else ("Not ruled on", "unknown")
    if fields.get("within_nvr") == fields.get("visible"):
        fields.pop("within_nvr", None)
    if name := next((name for name in _VERDICTS if name in fields), None):
        yes = fields.pop(name)
        verdict, tone = _VERDICTS[name][not yes], "yes" if yes else "no"
    elif name := next((name for name in _FINDINGS if name in fields), None):
        verdict = _FINDINGS[name][not fields.pop(name)]
    if question.usage is None:
        fields.pop("fired", None)  # taken for granted, where the page shows its odds
    facts = [
        (_LABELS.get(name, name.replace("_", " ").capitalize()), _shown(name, value))
        for name, value in fields.items()
        if _UNREMARKABLE.get(name) != value
    ]
    journey = question.journey or question.during
    return {
        "verdict": verdict,
        "gist": _gist(answer, verdict, facts),
        "tone": tone,
        "facts": facts,
        "workings": [figure(each) if isinstance(each, Figure) else each for each in answer.workings],
        "odds": _odds(answer.odds),
        "doubts": answer.doubts,
        "surprises": answer.surprises if answer.supported else [],
        "origins": [entry.at.hex for entry in question.by if entry.at],
        "aim": (place := question.hex or (question.target and question.target.at)) and place.hex,
        "path": [
            *[entry.at.hex for entry in journey.by[:1] if entry.at],
            *(step.to.hex for step in journey.path if isinstance(step, Waypoint)),
        ]
        if journey
        else [],
        "moves_first": question.during is not None,
    }


def thread(found: Thread, map: Map) -> Data:
    ends = [
        {"hex": hex, "name": map.name(end), "floors": [map.name(end._replace(level=each)) for each in map.levels(hex)]}
        for end in (found.viewer, found.target)
        for hex in [end.hex]
    ]
    keys = ("cause", "culprits", "graze", "doubts")
    return found.line._asdict() | {"ends": ends} | {key: getattr(found, key) for key in keys}


def _finding(finding: Finding) -> Data:
    return finding._asdict() | {"figures": [figure(each) for each in finding.figures], "odds": _odds(finding.odds)}


def filled(sheet: Filled) -> Data:
    return {
        "blanks": [each._asdict() for each in sheet.blanks],
        "findings": [_finding(each) for each in sheet.findings],
        "problems": sheet.problems,
    }
