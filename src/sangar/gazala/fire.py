"""The strength, defence and die modifiers of anti-tank, direct and assault fire. Nothing here changes the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sangar.core.explain import Figure, Odds, Term, number, total
from sangar.gazala import fire_table
from sangar.gazala.battlefield import Terrain
from sangar.gazala.citations import ANTI_TANK, ASSAULT_FIRE, DIRECT_FIRE, HOUSE, answer
from sangar.gazala.fire_table import Kind
from sangar.gazala.forces import Arm
from sangar.gazala.ground import Ground
from sangar.gazala.state import Unit

_ANTI_TANK_COVER = {Terrain.BROKEN: -1, Terrain.HILL: -2}
_ASSAULT_COVER = {Terrain.BROKEN: -1, Terrain.HILL: -1}
_DEFENCE_VALUES = {Terrain.CLEAR: 8, Terrain.BROKEN: 12, Terrain.HILL: 12, Terrain.TOBRUK: 12}
_BOX_DEFENCE = 24


@dataclass(slots=True)
class Shot:
    kind: Kind
    firers: Sequence[Unit]
    targets: Sequence[Unit]
    hex: int
    strength: tuple[Term, ...]
    defence: tuple[Term, ...]
    modifiers: tuple[Term, ...] = ()
    ratio: float = field(init=False)
    columns: tuple[int, ...] = field(init=False)
    """One for each roll. There is none if the fire is too weak to count."""
    modifier: int = field(init=False)

    def __post_init__(self) -> None:
        strength, defence = total(self.strength), total(self.defence)
        self.ratio = strength / defence if defence else strength and fire_table.HEADINGS[self.kind][-1]
        self.columns = fire_table.columns(self.kind, self.ratio)
        self.modifier = int(total(self.modifiers))

    @property
    def label(self) -> str:
        """The odds as the table reads them: `3:1`, `1:2`, `10:1 + 3:1`, or `3 × 10:1 + 3:1`."""
        headings = [fire_table.HEADINGS[self.kind][column] for column in self.columns]
        counts = Counter(f"{number(h)}:1" if h >= 1 else f"1:{round(1 / h)}" for h in headings)
        return " + ".join(odds if n == 1 else f"{n} × {odds}" for odds, n in counts.items()) or "too weak"

    @property
    def chances(self) -> tuple[float, ...]:
        return fire_table.chances(self.columns, self.modifier)

    @property
    def mean_loss(self) -> float:
        """In SP. Assault fire's hits fall on every target, and other hits are shared."""
        pools = [unit.sp for unit in self.targets]
        if self.kind is not Kind.ASSAULT:
            pools = [sum(pools)]
        return sum(chance * min(hits, sp) for hits, chance in enumerate(self.chances) for sp in pools)

    def figures(self, title: str = "") -> tuple[Figure, ...]:
        title = title or self.kind.capitalize()
        found = (Figure(f"{title}: strength", self.strength), Figure(f"{title}: defence", self.defence))
        return (*found, Figure(f"{title}: die modifier", self.modifiers, signed=True)) if self.modifiers else found

    def odds(self, title: str = "") -> Odds:
        each = " on each unit" if self.kind is Kind.ASSAULT else ""
        return hit_odds(f"{title or self.kind.capitalize()} at {self.label} (house table){each}", self.chances)


def hit_odds(title: str, chances: Sequence[float]) -> Odds:
    return Odds(
        title, tuple((hits_text(hits), chance) for hits, chance in reversed(list(enumerate(chances))) if chance)
    )


def hits_text(hits: int) -> str:
    return f"{hits} hits" if hits > 1 else "1 hit" if hits else "no hits"


def factor_terms(unit: Unit, name: str, factor: float, rule: str) -> Iterator[Term]:
    yield Term(factor * unit.sp, f"{unit.name}: {name} {number(factor)} × {unit.sp} SP", rule)
    if unit.isolated:
        yield Term(0.5, "isolated", HOUSE, times=True)


def target_groups(units: Sequence[Unit]) -> list[list[Unit]]:
    """Aid, Anti-tank: the AFVs that share a defence, the best first. Defence 1 is a target only if nothing else is."""
    values = sorted({unit.type.armour for unit in units if unit.type.armour}, reverse=True)
    allowed = [value for value in values if value > 1] or values
    return [[unit for unit in units if unit.type.armour == value] for value in allowed]


def soft_targets(units: Sequence[Unit]) -> list[Unit]:
    """Aid, Direct Fire: never AFVs, and HQ and weapons units only if there are no personnel."""
    soft = [unit for unit in units if unit.type.arm is not Arm.AFV]
    return [unit for unit in soft if unit.type.arm is Arm.PERSONNEL] or soft


def crosses_mines(ground: Ground, unit: Unit, hex: int) -> bool:
    """Whether it assaulted this hex across an enemy minefield, or would from where it is."""
    return unit.over_mines if unit.hex == hex else ground.enemy_mines(unit.side, unit.hex, hex)


def anti_tank(
    ground: Ground, firers: Sequence[Unit], group: Sequence[Unit], hex: int, same_hex: bool = False, cover: bool = True
) -> Shot:
    """Aid, Anti-tank: at a target group in `hex`. Units that are assaulting it have no `cover` there."""
    firers = [unit for unit in firers if unit.type.at]
    strength: list[Term] = []
    for unit in firers:
        strength += _anti_tank_terms(ground, unit, hex, same_hex)
        if cover and ground.shelters(group[0].side, hex):
            strength.append(Term(0.5, "against a box", ANTI_TANK, times=True))
    defence = Term(group[0].type.armour, f"{group[0].type.title} armour", ANTI_TANK)
    modifiers = _cover(ground, hex, _ANTI_TANK_COVER, ANTI_TANK) if cover else ()
    return Shot(Kind.ANTI_TANK, firers, group, hex, tuple(strength), (defence,), modifiers)


def _anti_tank_terms(ground: Ground, unit: Unit, hex: int, same_hex: bool) -> Iterator[Term]:
    type, mined = unit.type, crosses_mines(ground, unit, hex)
    if mined and type.arm is Arm.AFV:
        yield from factor_terms(unit, f"AT {number(type.at)}, less for mines, is", max(0.5, type.at - 1), answer(6))
    else:
        yield from factor_terms(unit, "AT", type.at, ANTI_TANK)
    if same_hex:
        return
    if not type.ranged and not type.range:
        yield Term(0.5, "into the next hex", ANTI_TANK, times=True)
    if mined:
        yield Term(0.5, "across an enemy minefield", ANTI_TANK, times=True)
    yield from _slope_terms(ground, unit.hex, hex, ANTI_TANK)


def _slope_terms(ground: Ground, origin: int, hex: int, rule: str) -> Iterator[Term]:
    if slope := ground.slope(origin, hex):
        yield Term(0.5**slope, f"{'up' if slope > 0 else 'down'} an escarpment", rule, times=True)


def _cover(ground: Ground, hex: int, table: dict[Terrain, int], rule: str) -> tuple[Term, ...]:
    terrain = ground.battlefield.terrain[hex]
    return (Term(table[terrain], terrain.value, rule),) if terrain in table else ()


def direct(ground: Ground, firers: Sequence[Unit], targets: Sequence[Unit], hex: int) -> Shot:
    """Aid, Direct Fire: into the next hex, and never across an enemy minefield."""
    firers = [unit for unit in firers if unit.type.df and not ground.enemy_mines(unit.side, unit.hex, hex)]
    strength: list[Term] = []
    for unit in firers:
        strength += (
            *factor_terms(unit, "DF", unit.type.df, DIRECT_FIRE),
            *_slope_terms(ground, unit.hex, hex, DIRECT_FIRE),
        )
    return Shot(Kind.DIRECT, firers, targets, hex, tuple(strength), (defence_value(ground, targets[0].side, hex),))


def defence_value(ground: Ground, side: str, hex: int) -> Term:
    if ground.shelters(side, hex):
        return Term(_BOX_DEFENCE, "box", HOUSE)
    terrain = ground.battlefield.terrain[hex]
    return Term(_DEFENCE_VALUES[terrain], terrain.value, HOUSE)


def assault(ground: Ground, firers: Sequence[Unit], targets: Sequence[Unit], hex: int, cover: bool = True) -> Shot:
    """Aid, Assault Fire: at every enemy unit in the hex, who all add to the defence."""
    firers = [unit for unit in firers if unit.type.af]
    strength: list[Term] = []
    for unit in firers:
        strength += factor_terms(unit, "AF", unit.type.af, ASSAULT_FIRE)
        if cover and ground.shelters(targets[0].side, hex):
            strength.append(Term(0.5, "against a box", ASSAULT_FIRE, times=True))
    defence = [
        term for unit in targets if unit.type.af for term in factor_terms(unit, "AF", unit.type.af, ASSAULT_FIRE)
    ]
    modifiers = _cover(ground, hex, _ASSAULT_COVER, ASSAULT_FIRE) if cover else ()
    return Shot(Kind.ASSAULT, firers, targets, hex, tuple(strength), tuple(defence), modifiers)
