"""Taking prisoners, and keeping the best units free of them."""

from collections.abc import Iterator

from sangar.core.hexes import distance
from sangar.core.procedure import Choice, Choose, Command
from sangar.players.tactics.situation import Situation
from sangar.players.tactics.worth import worth
from sangar.tactical.infantry.captivity import overwhelmed, size_of
from sangar.tactical.infantry.escape import RISE
from sangar.tactical.infantry.guards import DeployGuard, TransferPrisoners
from sangar.tactical.infantry.surrender import REFUSE
from sangar.tactical.units import Unit
from sangar.tactical.victory import Casualties, LossLimit

_PRESSING = 2
_WORTH_NO_QUARTER = 1.4
"""A unit that is worth more than this is not to be silenced in the enemy's face for the sake of prisoners."""


def prisoners_score(situation: Situation) -> bool:
    """The victory conditions count the enemy's losses, and so count prisoners double."""
    victory = situation.seat.scenario.victory
    return victory is not None and any(
        isinstance(each, Casualties if each.side == situation.side else LossLimit) for each in victory.conditions
    )


def _silenced(unit: Unit, more: int) -> float:
    """The firepower that a unit loses by guarding prisoners of this further US#."""
    burdened = unit.type.size < size_of(unit.prisoners) + more
    return worth(unit) if burdened and not overwhelmed(unit) else 0


def relieve_guards(situation: Situation) -> Iterator[Command]:
    """A guard who cannot fire hands over to a lesser unit, or failing that splits off a half-squad for the job."""
    for guard in situation.units:
        if guard.prisoners and overwhelmed(guard) and not guard.broken:
            size = size_of(guard.prisoners)
            heirs = [each for each in situation.state.friends_at(guard.location, guard.side) if not each.broken]
            for heir in sorted(heirs, key=lambda each: _silenced(each, size)):
                if not heir.leader and (worth(heir) < worth(guard) or heir.type.size >= size + size_of(heir.prisoners)):
                    yield TransferPrisoners(guard.id, heir.id)
            yield DeployGuard(guard.id)


def answer(situation: Situation, question: Choice) -> Choose | None:
    """A surrender goes to whoever loses least by it. It is refused only if it would silence a key unit under threat."""
    if RISE in question.options and question.places[0]:
        helped = any(not unit.broken for unit in situation.friends.get(question.places[0], ()))
        return Choose(int(helped))  # an attack of theirs would use up the targets of their armed friends
    if REFUSE not in question.options:
        return None
    beaten = [unit for stack in situation.enemies.values() for unit in stack if unit.label in question.prompt]
    size = sum(unit.type.size for unit in beaten if unit.broken)
    captors = [
        (_silenced(unit, size), index, unit)
        for index, option in enumerate(question.options)
        for unit in situation.units
        if option.startswith(f"{unit.label} ")
    ]
    cost, index, captor = min(captors, key=lambda each: each[:2], default=(0, 0, None))
    if captor and cost > _WORTH_NO_QUARTER and not prisoners_score(situation) and _pressed(situation, captor):
        return Choose(question.options.index(REFUSE))
    return Choose(index)


def _pressed(situation: Situation, unit: Unit) -> bool:
    here = unit.location
    return here is not None and any(distance(here.hex, there.hex) <= _PRESSING for there, _ in situation.batteries)
