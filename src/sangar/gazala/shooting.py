"""Rolling a shot, and the defensive fire that meets a stack in a zone of control."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

from sangar.core.fire_orders import allotted
from sangar.core.procedure import Procedure
from sangar.gazala import fire, fire_table, morale, weather
from sangar.gazala.action import named
from sangar.gazala.citations import ANTI_TANK, ASSAULT_FIRE, DIRECT_FIRE, PHASING
from sangar.gazala.fire import Shot
from sangar.gazala.fire_table import Kind
from sangar.gazala.forces import ENEMY
from sangar.gazala.grid import HEXES
from sangar.gazala.positions import ids
from sangar.gazala.presence import lose, present
from sangar.gazala.state import Unit

if TYPE_CHECKING:
    from sangar.gazala.game import GazalaGame

_RULES = {Kind.ANTI_TANK: ANTI_TANK, Kind.DIRECT: DIRECT_FIRE, Kind.ASSAULT: ASSAULT_FIRE}


def resolve(game: GazalaGame, shot: Shot, defensive: bool = False) -> Procedure[dict[Unit, int]]:
    """Roll a shot and take the losses. Returns the hits on each target, or nothing if it was too weak to roll."""
    if not shot.columns:
        return {}
    for unit in shot.firers if defensive else ():
        unit.used_at |= shot.kind is Kind.ANTI_TANK
        unit.used_df |= shot.kind is Kind.DIRECT
    for unit in shot.targets:
        unit.under_df |= shot.kind is Kind.DIRECT
    kind, side = f"{'defensive' if defensive else 'offensive'} {shot.kind}", shot.firers[0].side
    rolls = yield from game.roll(side, f"{kind.capitalize()} at {named(shot.targets)}", len(shot.columns))
    scored = sum(
        fire_table.hits(column, roll + shot.modifier) for column, roll in zip(shot.columns, rolls, strict=True)
    )
    hits = dict.fromkeys(shot.targets, scored) if shot.kind is Kind.ASSAULT else _shared(shot.targets, scored)
    outcome = fire.hits_text(scored) + " on each" * (shot.kind is Kind.ASSAULT and scored > 0 and len(hits) > 1)
    game.tell(
        "fire",
        shot.firers,
        f"uses {kind} on {named(shot.targets)} at {shot.label}: {outcome}.{losses_text(hits)}",
        shot.hex,
        origins=tuple(dict.fromkeys(unit.hex for unit in shot.firers if unit.hex != shot.hex)),
        dice=rolls,
        outcome=outcome,
        rule=_RULES[shot.kind],
        figures=shot.figures(),
        facts={
            "fire": shot.kind.value,
            "defensive": defensive,
            "same_hex": shot.firers[0].hex == shot.hex,
            "hits": scored,
        },
    )
    for unit, count in hits.items():
        if count:
            lose(game, unit, count)
    return hits


def losses_text(hits: dict[Unit, int]) -> str:
    left = [f"{unit.name} {max(0, unit.sp - count)}" for unit, count in hits.items() if count]
    return f" SP left: {', '.join(left)}." if left else ""


def _shared(targets: Sequence[Unit], scored: int) -> dict[Unit, int]:
    """Each hit falls on the strongest."""
    hits = dict.fromkeys(targets, 0)
    for _ in range(min(scored, sum(unit.sp for unit in targets))):
        hits[max(targets, key=lambda unit: unit.sp - hits[unit])] += 1
    return hits


def anti_tank_fire(
    game: GazalaGame, firers: Sequence[Unit], stack: Sequence[Unit], defensive: bool = False
) -> Procedure[Sequence[Unit]]:
    """Aid, Anti-tank: the owner chooses the target group, and checks no morale. Returns those who fired."""
    groups = fire.target_groups(stack)
    if not groups or not firers:
        return ()
    side, hex, chosen = stack[0].side, stack[0].hex, 0
    if game.state.accounts[side].standing_order == "ask":
        options = [f"{named(group)} (defence {group[0].type.armour})" for group in groups]
        chosen = yield from game.choose(side, "Which target group takes the anti-tank fire?", options, hex)
    cover = game.state.assaults.get(hex) != side
    shot = fire.anti_tank(game.ground, firers, groups[chosen], hex, firers[0].hex == hex, cover)
    return shot.firers if (yield from resolve(game, shot, defensive)) else ()


def direct_fire(
    game: GazalaGame, firers: Sequence[Unit], targets: Sequence[Unit], defensive: bool = False
) -> Procedure[tuple[Sequence[Unit], list[Unit]]]:
    """Returns those who fired, and the targets that were hit and then failed their morale check."""
    if not targets or not firers:
        return (), []
    shot = fire.direct(game.ground, firers, targets, targets[0].hex)
    hits = yield from resolve(game, shot, defensive)
    failed = yield from morale.check(game, {unit: count for unit, count in hits.items() if count})
    return shot.firers if hits else (), failed


def covering(game: GazalaGame, stack: Sequence[Unit], hex: int) -> list[Unit]:
    """The enemies whose zone of control holds `hex`, and who have not yet fired on this stack in this phase."""
    enemy, positions, names = ENEMY[stack[0].side], game.positions, set(ids(stack))
    if not weather.can_see(game.state):
        return []
    posts = [other for other in positions.beside(enemy, hex) if positions.controls(enemy, other)]
    return [unit for other in posts for unit in positions.at(enemy, other) if names.isdisjoint(unit.fired_at)]


def _df_targets(stack: Sequence[Unit]) -> list[Unit]:
    """Q&A 3: a stack is fired on as a whole."""
    return [unit for unit in fire.soft_targets(stack) if not unit.under_df]


def defensive_shots(game: GazalaGame, firers: Sequence[Unit], stack: Sequence[Unit], hex: int) -> list[Shot]:
    """What these firers could do to a stack in `hex`, at present strengths."""
    shots = []
    if groups := fire.target_groups(stack):
        shots.append(fire.anti_tank(game.ground, [unit for unit in firers if not unit.used_at], groups[0], hex))
    if targets := _df_targets(stack):
        shots.append(fire.direct(game.ground, [unit for unit in firers if not unit.used_df], targets, hex))
    return [shot for shot in shots if shot.columns]


def defensive_fire(game: GazalaGame, stack: Sequence[Unit]) -> Procedure[list[Unit]]:
    """Aid, Combat Phasing: anti-tank and then direct fire from the next hexes. Returns the units that fail morale."""
    hex = stack[0].hex
    firers = yield from _willing(game, covering(game, stack, hex), stack)
    fired = yield from anti_tank_fire(game, [unit for unit in firers if not unit.used_at], stack, defensive=True)
    ready, targets = [unit for unit in firers if not unit.used_df], _df_targets(present(stack, hex))
    also, failed = yield from direct_fire(game, ready, targets, defensive=True)
    mark_defensive(list(dict.fromkeys([*fired, *also])), stack)
    return failed


def _willing(game: GazalaGame, firers: list[Unit], stack: Sequence[Unit]) -> Procedure[list[Unit]]:
    """Defensive fire is the owner's choice, which a standing order can make for him."""
    side, hex = ENEMY[stack[0].side], stack[0].hex
    firers, ask = _under_orders(game, side, firers, stack)
    if not ask:
        return firers
    if not (shots := defensive_shots(game, firers, stack, hex)):
        return []
    guns = [unit for unit in firers if not unit.type.armour]
    choices = {f"Fire: {' and '.join(f'{shot.kind} at {shot.label}' for shot in shots)}": firers}
    if len(guns) < len(firers) and defensive_shots(game, guns, stack, hex):
        choices["Fire, but keep the AFVs free"] = guns
    choices["Hold fire"] = []
    prompt = (
        f"Fire on {named(stack)}? Those who do cannot move in this segment or attack them in this phase ({PHASING})."
    )
    chosen = yield from game.choose(side, prompt, list(choices), hex)
    return list(choices.values())[chosen]


def _under_orders(game: GazalaGame, side: str, firers: list[Unit], stack: Sequence[Unit]) -> tuple[list[Unit], bool]:
    """Those whom no order holds back, and whether their owner is to be asked."""
    account, hex = game.state.accounts[side], stack[0].hex
    decided: dict[str, bool] = {}
    general = account.standing_order
    for order, party in allotted(account.fire_orders, [HEXES[hex]], ids(firers)):
        if order.then == "ask":
            general = "ask"
            break
        shots = defensive_shots(game, [unit for unit in firers if unit.id in party], stack, hex)
        harm = 1 - prod(shot.chances[0] for shot in shots)
        decided |= dict.fromkeys(party, order.then == "fire" and 100 * harm >= order.odds)
        if not order.units:
            general = "hold"
            break
    return [unit for unit in firers if decided.get(unit.id, general != "hold")], general == "ask"


def mark_defensive(firers: Sequence[Unit], targets: Sequence[Unit]) -> None:
    for unit in firers:
        unit.pinned = True
        unit.fired_at = tuple(dict.fromkeys((*unit.fired_at, *ids(targets))))


def has_fired_on(unit: Unit, targets: Sequence[Unit]) -> bool:
    """Defensively, in this phase: it may not then fire on them offensively."""
    return bool(unit.fired_at) and any(target.id in unit.fired_at for target in targets)
