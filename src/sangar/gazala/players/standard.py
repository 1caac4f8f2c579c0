"""The computer player. It follows the scenario's plan for each formation, and remembers nothing between decisions."""

from dataclasses import dataclass
from random import Random

from sangar.core.procedure import Choice, Choose, Command, RollDice
from sangar.gazala.combat import FireAll
from sangar.gazala.players.attacks import choose_assault, choose_strike
from sangar.gazala.players.errands import reconnaissance, withdrawal
from sangar.gazala.players.manoeuvre import choose_move
from sangar.gazala.players.orders import choose_order
from sangar.gazala.players.situation import Situation
from sangar.gazala.players.staff import air_plot, leader_post, merger
from sangar.gazala.seat import GazalaSeat
from sangar.gazala.sequence import DONE
from sangar.gazala.state import Segment


@dataclass(frozen=True)
class Standard:
    careful: bool = True
    """Without this it is `greedy`: it attacks whatever is near, however strong, and neglects supply and staff work."""

    def decide(self, seat: GazalaSeat, chance: Random) -> Command:
        if seat.question:
            return Choose(0) if isinstance(seat.question, Choice) else RollDice()
        situation = Situation(seat, self.careful)
        match seat.segment:
            case Segment.LOGISTICS if self.careful:
                return merger(situation) or leader_post(situation) or air_plot(situation) or DONE
            case Segment.SPECIAL:
                return choose_strike(situation)
            case Segment.ORDERS:
                return choose_order(situation)
            case Segment.MOVING:
                return reconnaissance(situation) or withdrawal(situation) or choose_move(situation)
            case Segment.ENGAGEMENT:
                return choose_assault(situation)
            case Segment.COMBAT if seat.allows(FireAll()):
                return FireAll()
        return DONE
