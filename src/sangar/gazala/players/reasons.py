"""Why the standard player gives each kind of command, for a person who asks its advice."""

from sangar.core.procedure import Choose, Command
from sangar.gazala.arrivals import Withdraw
from sangar.gazala.assault import Assault, ImmediateCombat
from sangar.gazala.bombardment import Airstrike, Barrage
from sangar.gazala.combat import FireAll
from sangar.gazala.command import Order, OrderStack
from sangar.gazala.logistics import MoveLeader, PlotAir, Transfer
from sangar.gazala.mines import Breach
from sangar.gazala.movement import Move
from sangar.gazala.sight import Reconnoitre

_ORDER = "Of the orders left, this sets most strength to work for each command point."
_REASONS: dict[type[Command], str] = {
    Transfer: "Two worn units check morale at +2, and one stronger unit does not.",
    MoveLeader: "That corps has most to do, and he makes its orders cheaper.",
    PlotAir: "Aircraft are best used when there is a good target in contact.",
    Airstrike: "This is where aircraft can do most harm near your own advance.",
    Barrage: "These guns can do harm here.",
    Order: _ORDER,
    OrderStack: _ORDER,
    Move: "Of the hexes in reach, this best suits what these units have to do, given the enemy and their supply.",
    ImmediateCombat: "The enemy there is much weaker, and can be ridden down.",
    Reconnoitre: "That stack is in sight, and you do not know what it is.",
    Breach: "Those mines bar the way to the objective.",
    Withdraw: "It is down to a third of its strength, and has time to refit and come back.",
    Assault: "This assault promises more than it costs.",
    FireAll: "No shot need be held back.",
    Choose: "The staff takes the first choice whenever it is asked.",
}


def reason_for(command: Command) -> str:
    return _REASONS.get(type(command), "Nothing more is worth doing here.")
