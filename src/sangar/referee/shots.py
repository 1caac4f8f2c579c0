"""The ruling on `fire`."""

from collections.abc import Sequence

from sangar.core.dice import DR
from sangar.core.explain import Refusal, total
from sangar.referee.hearing import Findings, Hearing
from sangar.referee.moves import travel
from sangar.referee.questions import Question
from sangar.referee.vocabulary import INHERENT, plain
from sangar.tactical.catalog import Kind
from sangar.tactical.infantry import machine_guns
from sangar.tactical.infantry.aims import Aim
from sangar.tactical.infantry.attack import Attack
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.fire_table import NO_EFFECT
from sangar.tactical.infantry.movement import FireWindow, Moving
from sangar.tactical.state import Phase
from sangar.tactical.units import Unit


def fire(hearing: Hearing, question: Question) -> Findings:
    assert question.target is not None
    game, side, target = hearing.game, question.by[0].side, hearing.unit(question.target)
    if question.during:
        travel(hearing, question.during)
    first_fire = game.state.phase is Phase.MOVEMENT and side == game.state.defender
    if not first_fire:
        hearing.call_on(side)
    elif not question.during:
        raise Refusal("Defensive First Fire is only at units that are moving: give their move as `during`.", "A8.1")
    elif not game.state.step(FireWindow):
        raise Refusal("No unit that could still fire has a line of sight to the move's last step.", "A8.1")
    if target.location is None:
        raise Refusal(f"{target.label} is not on the map.", "A7.4")
    command = Fire(_firers(hearing.units(question.by), question.using), target.location)
    attack: Attack = game.plan(side, command)
    aim = _aim_at(hearing, attack, target)
    hearing.explain(hearing.preview(side, command))
    roll = DR(*question.dice[:2]) if question.dice else None
    at_risk = _at_risk(hearing, attack, roll)
    events = hearing.begin(side, command, question.dice)
    hearing.report(events)
    findings: Findings = {
        "legal": True,
        "firepower": total(aim.firepower),
        "column": aim.column,
        "drm": aim.modifier,
        "residual": _residual(attack, roll, at_risk) if first_fire else 0,
        "concealment": hearing.concealment(hearing.unit(question.by[0])),
    }
    if roll:
        result = aim.result(roll, attack.cowering)
        findings["result"] = "none" if result is NO_EFFECT else result.name
        findings["cowers"] = next(event.facts["cowers"] for event in events if "cowers" in event.facts)
    return findings


def _firers(units: Sequence[Unit], using: Sequence[str]) -> tuple[str, ...]:
    """Each unit uses those of the listed items that it has. Only a squad adds its own firepower to a weapon's."""
    firers: list[str] = []
    for unit in units:
        weapons: list[str] = []
        for name in using:
            held = [each.id for each in unit.weapons if plain(each.type.name) == name and each.id not in weapons]
            weapons += held[:1]
        own = INHERENT in using and (unit.type.kind is Kind.SQUAD or not weapons)
        directs = unit.leader and not weapons
        firers += [unit.id, *weapons] if own or directs else weapons
    if not firers:
        raise Refusal(f"None of the firers has a {' or '.join(using).upper()}.", "A7.35")
    return tuple(firers)


def _aim_at(hearing: Hearing, attack: Attack, target: Unit) -> Aim:
    if (moving := hearing.game.state.step(Moving)) and target.id not in moving.units:
        raise Refusal(f"{target.label} is not among the units that are moving.", "A8.1")
    for aim in attack.aims:
        if target in aim.targets or (target.concealed and aim.exposure.concealed and target.side != attack.side):
            return aim
    raise Refusal(f"{target.label} is not an enemy.", "A7.4")


def _at_risk(hearing: Hearing, attack: Attack, roll: DR | None) -> list[str]:
    """The weapons whose B# the roll reaches."""
    guns = [piece for piece in attack.group.pieces if piece.weapon]
    return [gun.id for gun in guns if roll and roll.original >= machine_guns.breakdown(hearing.game, gun)]


def _residual(attack: Attack, roll: DR | None, at_risk: list[str]) -> int | None:
    """As if no weapon kept its ROF. Unknown if it turns on a Random Selection, of the one that jams, with no dice."""
    if len(at_risk) < 2:
        return attack.residual(roll, at_risk)
    guns = [(piece.unit, piece.weapon) for piece in attack.group.pieces if piece.weapon]
    if jammed := [weapon.id for unit, weapon in guns if weapon.malfunctioned or weapon not in unit.weapons]:
        return attack.residual(roll, jammed)
    outcomes = {attack.residual(roll, [id]) for id in at_risk}
    return outcomes.pop() if len(outcomes) == 1 else None
