"""Close Combat in an objective, in the last round of the game."""

from collections.abc import Iterator

from sangar.players.greedy.close_combat import blows
from sangar.players.standard.appraisal import Appraisal
from sangar.players.standard.night.prizes import prizes_of
from sangar.players.standard.wish import Advice
from sangar.tactical.action import DONE


def last_round(appraisal: Appraisal) -> Iterator[Advice]:
    """One side must kill all the others, who need only live."""
    units = [unit for unit in appraisal.able() if not unit.broken]
    if appraisal.turns_left or appraisal.enemy_turns or not units or (here := units[0].location) is None:
        return
    for prize in (each for each in prizes_of(appraisal)[0] if appraisal.land.number[here] in each.inside):
        if not prize.held:
            ranked = sorted(blows(appraisal, units), key=lambda each: (-len(each[1].defenders), -each[0]))
            yield from (Advice(command, "Only killing them all will win the objective.") for _, command in ranked)
        elif any(unit.concealed for unit in units):
            yield Advice(DONE, 'To keep the "?" halves his attack, and one survivor is enough.')
