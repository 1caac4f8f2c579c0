"""Which assaults and bombardments the computer player makes."""

from collections.abc import Iterator, Sequence

from sangar.core.explain import Refusal, total
from sangar.core.procedure import Command
from sangar.gazala import fire_table
from sangar.gazala.assault import Assault, ImmediateCombat
from sangar.gazala.bombardment import Airstrike, Barrage, Salvo
from sangar.gazala.forces import ENEMY, Arm
from sangar.gazala.forecast import Forecast
from sangar.gazala.grid import AROUND
from sangar.gazala.players.situation import Situation
from sangar.gazala.positions import by_hex, ids
from sangar.gazala.sequence import DONE
from sangar.gazala.state import Unit

_TANK_SP = 1.6
"""What one is worth, in SP of anything else."""
_PRIZE, _GROUND, _SIEGE = 12.0, 1.5, 2.0
"""What it is worth to clear the hex that is the aim, or any other, and to keep pressing an isolated garrison."""
_FIRE_FORGONE = 1.0
_WORTH_A_BARRAGE = 0.15


def _worth(units: Sequence[Unit]) -> float:
    return _TANK_SP if all(unit.type.tank for unit in units) else 1


def gain_of(situation: Situation, odds: Forecast) -> float:
    side, target = situation.side, odds.target
    aimed = any((aim := situation.aim(unit)) and aim.hex == target for unit in odds.units)
    dealt = sum(shot.mean_loss * _worth(shot.targets) for shot in odds.shots if shot.targets[0].side != side)
    taken = sum(shot.mean_loss * _worth(shot.targets) for shot in odds.shots if shot.targets[0].side == side)
    captives = sum(unit.sp for unit in odds.shots[-1].targets if unit.isolated)
    won = dealt + odds.clearing * ((_PRIZE if aimed else _GROUND) + captives) + _SIEGE * (aimed and captives > 0)
    return odds.staying * won - taken


def _parties(situation: Situation, target: int) -> Iterator[list[Unit]]:
    """The strongest that can go, and the infantry alone."""
    seat = situation.seat
    try:
        party: list[Unit] = seat.plan(Assault(target))
    except Refusal:
        return
    if situation.ground.shelters(situation.side, party[0].hex):
        return
    yield [unit for unit in party if unit.hex not in situation.ground.boxes] or party
    if any(unit.type.armour for unit in party):
        men: list[Unit] = []
        near = [unit for hex in AROUND[target] for unit in seat.stacks.get(hex, ()) if unit.type.arm is Arm.PERSONNEL]
        for unit in sorted(near, key=lambda unit: -unit.type.af * unit.sp):
            clear = not situation.ground.enemy_mines(situation.side, unit.hex, target)
            if clear and unit.hex not in situation.ground.boxes and seat.allows(Assault(target, ids([*men, unit]))):
                men.append(unit)
        if men:
            yield men


def choose_assault(situation: Situation) -> Command:
    """The first that promises more than it costs. Nobody leaves a place that he is there to hold."""
    seat = situation.seat
    free = {unit.hex for unit in seat.actors_now() if (aim := situation.aim(unit)) and aim.hex != unit.hex}
    for target in sorted({hex for origin in free for hex in AROUND[origin] if hex in situation.enemies}):
        if seat.assaults.get(target) == ENEMY[situation.side]:
            continue
        parties = [[unit for unit in party if unit.hex in free] for party in _parties(situation, target)]
        gains = [(gain_of(situation, seat.forecast(party, target)), ids(party)) for party in parties if party]
        gain, party = max(gains, default=(0, ()))
        if gain > (_FIRE_FORGONE if seat.can_see else _FIRE_FORGONE / 2):
            return Assault(target, party)
    return DONE


def immediate_combat(situation: Situation) -> Command | None:
    """To ride down an enemy who is much weaker."""
    seat = situation.seat
    fighters = [unit for unit in seat.actors_now() if unit.type.attacks and not unit.fought and not unit.shaken]
    for here, stack in by_hex(fighters).items():
        aim = situation.aim(stack[0])
        for target in [hex for hex in AROUND[here] if hex in situation.enemies] if aim and aim.hex != here else ():
            command = ImmediateCombat(ids(stack), target)
            if not seat.allows(command):
                continue
            odds = seat.forecast(stack, target, immediate=True)
            if odds.clearing * odds.staying > 0.3 and gain_of(situation, odds) > 2 * _FIRE_FORGONE:
                return command
    return None


def harm_of(situation: Situation, shot: Salvo) -> float:
    """An unknown stack counts as two units of infantry."""

    def mean(unit: Unit | None) -> float:
        return fire_table.mean_hits(shot.columns, int(total(shot.modifiers(unit))))

    unknown = 2 * mean(None) if situation.seat.enemy(shot.strike.target)[1] else 0
    harm = unknown + sum(mean(unit) * (_worth([unit]) if unit.side != situation.side else -2) for unit in shot.targets)
    return harm * (2 if shot.strike.target in situation.ground.boxes else 1)


def choose_strike(situation: Situation) -> Command:
    """Guns fire if they can do any harm, and aircraft go where they can do most near its own advance."""
    seat = situation.seat
    for gun in seat.actors_now():
        if not gun.type.dotted and (
            command := _best(situation, map(Barrage, situation.enemies_near([gun.hex], gun.type.range)))
        ):
            return command
    fronts = [hex for hex, _ in situation.field_army] or sorted(seat.stacks)
    return _best(situation, map(Airstrike, situation.enemies_near(fronts, 3) or sorted(situation.enemies))) or DONE


def _best(situation: Situation, commands: Iterator[Command]) -> Command | None:
    best, chosen = _WORTH_A_BARRAGE, None
    for command in commands:
        try:
            harm = harm_of(situation, situation.seat.salvo(situation.seat.plan(command)))
        except Refusal:
            continue
        if harm > best:
            best, chosen = harm, command
    return chosen
