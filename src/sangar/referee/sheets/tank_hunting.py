"""The calculator for Close Combat between Infantry and a vehicle."""

from collections.abc import Iterator

from sangar.core.explain import total
from sangar.referee.sheets.hit_and_kill import motorized_armies
from sangar.referee.sheets.scene import Counter, Scene, counter
from sangar.referee.sheets.sheet import Choices, Finding, Sheet, signed
from sangar.tactical import catalog
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry.combat_round import Combat
from sangar.tactical.status import suits
from sangar.tactical.units import Unit
from sangar.tactical.vehicles.assault import ATMM_YEAR, BURNS, WRECKED, Setting, assault_of, has_atmm, preview_of
from sangar.tactical.vehicles.exchange import close_guns
from sangar.tactical.vehicles.self_defence import vehicle_blow

_HEX = "C3"
_VEHICLE, _HUNTER, _LEADER = "(vehicle)", "(attacker)", "(leader)"
_STATES = {"Stopped": "", "In Motion": "motion", "Immobilized": "immobilized"}
_ESCORTS = {"Nobody": None, "A half-squad": Kind.HALF_SQUAD, "A squad": Kind.SQUAD}
_MULTI_MAN = (Kind.SQUAD, Kind.HALF_SQUAD, Kind.CREW)


def _counters(side: str, *kinds: Kind | None) -> dict[str, str]:
    return {type.name: type.name for type in catalog.unit_types(side) if type.kind in kinds}


def _hunters(choose: Choices, side: str) -> list[Counter]:
    """A11.5: one unit, and one SMC may join it."""
    unit = choose.one("unit", "Attacker", _counters(side, *_MULTI_MAN, Kind.LEADER), "4-4-7")
    leader = choose.one("leader", "With", {"No leader": "", **_counters(side, Kind.LEADER)})
    words = [word for word, label in (("pinned", "Pinned"), ("cx", "CX")) if choose.tick(word, label)]
    team = [(_HUNTER, unit), *[(_LEADER, leader)] * bool(leader)]
    return [counter(id, side, name, _HEX, " ".join(words)) for id, name in team]


def _quarry(choose: Choices, side: str) -> list[Counter]:
    name = choose.one("target", "Vehicle", {each.name: each.name for each in catalog.vehicle_types(side)}, "PzKpfw IVH")
    state = choose.one("state", "It is", _STATES)
    exposed = suits(catalog.unit_type(side, name), "bu") and choose.tick("ce", "Its crew is exposed")
    escorts = list(_counters(side, choose.one("escort", "Escorted by", _ESCORTS)))[:1]
    vehicle = counter(_VEHICLE, side, name, _HEX, f"{state} {'ce' * exposed}")
    return [vehicle, *(counter("(escort)", side, each, _HEX) for each in escorts)]


def _attack(scene: Scene, hunters: list[Unit], setting: Setting) -> Finding:
    plan = assault_of(scene.game, hunters, scene[_VEHICLE], setting)
    preview, chances = preview_of(plan, "Attack"), dict(plan.chances().chances)
    kill = sum(chances.get(result.lower(), 0) for result in (BURNS, WRECKED))
    verdict = f"{kill:.0%} to destroy it{' without the ATMM' * setting.atmm}"
    detail = f"CCV {plan.ccv}, at {signed(total(plan.drm))}. Less destroys it, and as much immobilizes it (A11.5)."
    return Finding("The Infantry's attack", verdict, "plain", detail, preview.figures, preview.odds, preview.notes)


def _reply(scene: Scene, hunters: list[Unit], ambusher: str | None) -> Finding:
    heading, vehicle = "The vehicle's attack", scene[_VEHICLE]
    if not (guns := close_guns(vehicle)):
        return Finding(heading, "None", "no", "It has no manned MG but a bow MG, which is no use here (A11.62).")
    blow = vehicle_blow(scene.game, Combat(vehicle.side, scene.at(_HEX), ambusher), vehicle, guns, [], [hunters])
    verdict = f"{blow.chances.chances[0][1]:.0%} to eliminate"
    detail = f"At {blow.odds}. Infantry defend with their CCV (A11.62)."
    return Finding(heading, verdict, "plain", detail, blow.figures, blow.all_chances)


def _tank_hunting(choose: Choices) -> Iterator[Finding]:
    side = choose.one(
        "side", "Infantry's army", {army.name: id for id, army in catalog.NATIONALITIES.items()}, "Russian"
    )
    team = _hunters(choose, side)
    enemy = choose.one("enemy", "Vehicle's army", motorized_armies(but=side), "German")
    quarry = _quarry(choose, enemy)
    ambusher = choose.one("ambush", "Who has the Ambush", {"Nobody": None, "The Infantry": side, "The vehicle": enemy})
    scene = Scene(choose.rulebook, "advance", *team, *quarry, rules={"date": f"{ATMM_YEAR}-07"})
    hunters = [scene[each["id"]] for each in team]
    mine = has_atmm(scene.game, hunters, scene[_VEHICLE]) and choose.tick("atmm", f"Try for an ATMM ({ATMM_YEAR} on)")
    yield _attack(scene, hunters, Setting(ambusher, atmm=mine))
    yield _reply(scene, hunters, ambusher)
    first = "The vehicle" if ambusher == enemy else "The Infantry"
    detail = "Each attack is resolved as it is made, so only survivors strike back (A11.31)."
    yield Finding("Who strikes first", first, detail=detail)


TANK_HUNTING = Sheet(
    "close-combat-vehicle",
    "Close combat with a vehicle",
    "One unit, and perhaps a leader, against one vehicle. Street Fighting counts as the Infantry's Ambush. "
    "Attacks by escorts, Passengers and a Nahverteidigungswaffe are left out, and so is Leader Creation.",
    _tank_hunting,
)
