"""The calculator for a shot at a vehicle: To Hit, To Kill, and both together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sangar.boards.lattice import LETTERS
from sangar.boards.map import load_map
from sangar.core.explain import Term
from sangar.core.hexes import SIDES, Location, distance, neighbours
from sangar.referee.sheets.scene import Counter, Scene, counter, finding_of
from sangar.referee.sheets.sheet import Choices, Finding, Sheet
from sangar.tactical import catalog
from sangar.tactical.arcs import ARCS, Aspect, aspect
from sangar.tactical.catalog import Kind
from sangar.tactical.game import TacticalGame
from sangar.tactical.hardware import WeaponKind
from sangar.tactical.module import Module
from sangar.tactical.status import suits

_FIRER = "A5"
_AMMUNITION = {"Its usual round": None, "APCR": "apcr", "APDS": "apds", "HEAT": "heat", "HE": "he"}
_COVERS = {
    "Open Ground": "",
    "Behind a wall": "wall",
    "Behind a hedge": "hedge",
    "Woods": "woods",
    "A wooden building": "wooden-building",
    "A stone building": "stone-building",
}
_MOMENTS = {
    "Prep Fire": ("prep-fire", ""),
    "Defensive Fire": ("defensive-fire", ""),
    "Advancing Fire, not having moved": ("advancing-fire", ""),
    "Advancing Fire, after moving": ("advancing-fire", "moved"),
}
_MOTIONS = {"Standing still": "", "In Motion": "motion"}


@dataclass(frozen=True)
class _OtherDrm(Module):
    name = "other-drm"
    drm: int

    def fire_drm(self, game: TacticalGame, origin: Location, target: Location) -> Iterable[Term]:
        return [Term(self.drm, "your other DRM")] if self.drm else []


def motorized_armies(but: str = "") -> dict[str, str]:
    return {army.name: id for id, army in catalog.NATIONALITIES.items() if id != but and catalog.vehicle_types(id)}


def _firers(side: str) -> dict[str, tuple[str, str]]:
    """Each with the counter that fires, and the weapon that it holds or rolls for."""
    squad = next(type.strength for type in catalog.unit_types(side) if type.kind is Kind.SQUAD)
    armed = [type for type in catalog.vehicle_types(side) if any(arm.main and arm.ordnance for arm in type.armament)]
    guns = [type for type in catalog.gun_types(side) if not type.mortar]
    light = [type for type in catalog.weapon_types(side) if type.kind in (WeaponKind.ATR, WeaponKind.LATW)]
    return (
        {type.name: (type.name, "") for type in armed}
        | {type.name: (catalog.crew_type(side).strength, type.name) for type in guns}
        | {type.name: (squad, type.name) for type in light}
        | ({"Panzerfaust": ("4-6-7", "PF")} if side == "german" else {})
    )


def _firer(choose: Choices, side: str) -> tuple[Counter, dict[str, str]]:
    unit, weapon = choose.one("firer", "Firer", _firers(side), "PzKpfw IVH")
    type = catalog.unit_type(side, unit)
    exposed = bool(type.chassis) and suits(type, "bu") and choose.tick("ce", "Its crew is exposed")
    held = [weapon] if weapon not in ("", "PF") else []
    firer = counter("(firer)", side, unit, _FIRER, "ce" * exposed, *held, facing="east")
    return firer, {"using": weapon} if weapon else {}


def _hit_and_kill(choose: Choices) -> Iterator[Finding]:
    map = load_map("blank")
    side = choose.one("side", "Firing army", motorized_armies(), "German")
    firer, using = _firer(choose, side)
    phase, moved = choose.one("phase", "It fires in", _MOMENTS)
    firer["status"] += moved.split()
    ammo = choose.one("ammo", "Ammunition", _AMMUNITION)
    enemy = choose.one("enemy", "Target's army", motorized_armies(but=side), "Russian")
    name = choose.one("target", "Target", {each.name: each.name for each in catalog.vehicle_types(enemy)}, "T-34 M41")
    range = choose.whole("range", "Range", 6, 1, len(LETTERS) - 1)
    origin, there = map.hex(_FIRER), map.hex(f"{LETTERS[range]}5")
    shown = choose.one("facing", "It shows its", {each.title(): each for each in Aspect})
    facing = next(corner for corner in SIDES if aspect(there, corner, origin) is shown)
    motion, cover = choose.one("motion", "It is", _MOTIONS), choose.one("cover", "Its cover", _COVERS)
    concealed = "concealed" * choose.tick("concealed", "It is concealed")
    other = choose.whole("drm", "Other DRM: Acquisition, Hindrance, turning", 0, -9, 12)
    year = choose.whole("year", "Year", 1944, 1936, 1945)
    nearer = [hex for hex in neighbours(there) if distance(origin, hex) < distance(origin, there)]
    places = (
        [f"{map.name(there)}-{map.name(hex)}" for hex in nearer] if cover in ("wall", "hedge") else [map.name(there)]
    )
    scene = Scene(
        choose.rulebook,
        phase,
        firer,
        counter("(target)", enemy, name, map.name(there), f"{motion} {concealed}", facing=ARCS[facing]),
        attacker=enemy if phase == "defensive-fire" else side,
        terrain=dict.fromkeys(places, cover) if cover else {},
        rules={"date": f"{year}-07"},
        modules=[_OtherDrm(other)],
    )
    ruling = scene.ask("to-hit", by="(firer)", target="(target)", type="vehicle", ammo=ammo, **using)
    kill = f", To Kill {ruling.fields['to_kill']}" if ruling.fields["to_kill"] is not None else ""
    if concealed and not scene["(target)"].concealed:
        yield Finding(
            "Its concealment", "Lost", detail="A vehicle in sight keeps it only in Concealment Terrain (A12.2)."
        )
    yield finding_of("The shot", ruling, f"Hits on {ruling.fields['needs']}{kill}")


HIT_AND_KILL = Sheet(
    "hit-and-kill",
    "Hit and kill",
    "A first shot at a vehicle straight ahead, on level ground, in July. For anything else, set it up on the map.",
    _hit_and_kill,
)
