"""What a player is told to do next, on the first day of a game, and what his staff would do."""

from sangar.core.codec import Data
from sangar.gazala.command import Order, commanded, hq_hex
from sangar.gazala.forces import AXIS, ENEMY, Formation, Level
from sangar.gazala.game import GazalaGame
from sangar.gazala.grid import distance
from sangar.gazala.marching import March
from sangar.gazala.match import GazalaMatch
from sangar.gazala.overlays import combat_odds
from sangar.gazala.players.situation import Situation
from sangar.gazala.scenario import Aim
from sangar.gazala.seat import GazalaSeat
from sangar.gazala.state import Phase, Segment

_DISPUTED, _AT_HAND = 4, 3
"""In hexes from an objective: to the enemy, and to a formation's HQ."""
_TASKS = {"take": "take", "guard": "guard", "breach": "lift the mines at"}
_LESSONS = {
    Segment.LOGISTICS: (
        "A new day",
        "Share today's air points between Morning and Afternoon, and give replacements to worn units, in the panel. "
        "Or just press End logistics, and your staff will issue them.",
    ),
    Segment.SPECIAL: (
        "Guns and aircraft",
        "Click a red hex to see the chances: a badge gives the strength of the guns in range, and aircraft reach any. "
        "Guns fire one barrage a day, and cannot move in that phase. It all falls when you press No more targets.",
    ),
    Segment.ENGAGEMENT: (
        "Assault",
        "Only an assault takes ground. Each badge gives the odds and the chance of clearing the hex: ▲ favours you, "
        "and ▼ will cost you dear. Click one and press Assault. Units that stay back can fire instead, at no risk.",
    ),
    Segment.COMBAT: (
        "Fire",
        "Active units that did not assault may now fire into the next hex, and nobody fires back. Click a badge to "
        "choose the target, or press Fire with everything.",
    ),
}
_GUNS_ALONE = (
    "Guns",
    "Click a red hex to see the chances: a badge gives the strength of the guns in range. Guns fire one barrage a day, "
    "and cannot move in that phase. It all falls when you press No more targets.",
)


def aim_of(game: GazalaGame, formation: Formation) -> Aim | None:
    """What the scenario's plan has it do next, unless the enemy still disputes an objective that it is at."""
    hq, side = game.state.units[formation.hq], formation.side
    disputed = game.positions.near(ENEMY[side], _DISPUTED).intersection(game.scenario.victory.hold)
    for hex in sorted(disputed):
        if distance(hq.hex, hex) <= _AT_HAND and not game.ground.shelters(side, hq.hex):
            return Aim("guard" if (hex in game.state.taken) == (side == AXIS) else "take", hex, game.state.day)
    return Situation(GazalaSeat(game, formation.side), careful=False).aim(hq)


def worded(game: GazalaGame, aim: Aim) -> str:
    return f"{_TASKS[aim.task]} {game.battlefield.name(aim.hex)}"


def staff_order(match: GazalaMatch, side: str) -> str:
    """The id of the formation that the computer would order next, or of the one to march under the present order."""
    game = match.game
    if game.state.segment is Segment.ORDERS:
        advice = match.advice(side)
        return advice.formation if isinstance(advice, Order | March) else ""
    if game.state.segment is not Segment.MOVING:
        return ""
    aims = {each: aim_of(game, each) for each in commanded(game, side)}
    aimed = {each: aim for each, aim in aims.items() if aim and _gets_nearer(game, side, March(each.id, aim.hex))}
    of_one_mind = [each for each, aim in aimed.items() if all(aimed.get(part, aim) == aim for part in each.children)]
    return min(of_one_mind, key=lambda each: each.level is Level.CORPS).id if of_one_mind else ""


def _gets_nearer(game: GazalaGame, side: str, march: March) -> bool:
    return game.allows(side, march) and bool(march.routes(game, game.plan(side, march).units))


def lesson(game: GazalaGame, side: str, staff: str) -> Data | None:
    state = game.state
    if state.day != game.scenario.first_day:
        return None
    formation = game.formations.get(staff)
    if state.segment is Segment.ORDERS:
        title, text = _ordering(game, side, formation)
    elif state.segment is Segment.MOVING:
        title, text = _moving(game, side, formation)
    elif state.segment is Segment.SPECIAL and not game.scenario.air:
        title, text = _GUNS_ALONE
    else:
        title, text = _LESSONS[state.segment]
    return {"title": title, "text": text}


def _ordering(game: GazalaGame, side: str, formation: Formation | None) -> tuple[str, str]:
    lasting = "Units act only in a phase in which they get an order, and your command points must last all day."
    if game.state.phase is Phase.NIGHT:
        lasting = "This is the day's last phase, so spend your points. In the dark only assaults do any harm."
    if formation is None:
        return "Orders", f"{lasting} Click a formation and then a hex to march it. Your staff would give no more now."
    aim = aim_of(game, formation)
    if formation.level is Level.CORPS or aim is None or not _gets_nearer(game, side, March(formation.id, aim.hex)):
        rommel = game.leader_in("Rommel", side, hq_hex(game, formation))
        why = ": with Rommel there the order is cheaper, and never fails" * rommel
        return "Give an order", f"{lasting} Click {formation.name} in the list and press Activate{why}."
    place = game.battlefield.name(aim.hex)
    return (
        "Give an order",
        f"{lasting} Click {formation.name} in the list, and then a hex, such as {place}.",
    )


def _moving(game: GazalaGame, side: str, formation: Formation | None) -> tuple[str, str]:
    if formation and (aim := aim_of(game, formation)):
        place = game.battlefield.name(aim.hex)
        held = " It halts beside the enemy, who fires as it comes." * (aim.hex in game.positions.stacks[ENEMY[side]])
        return "March", (
            f"Click {formation.name} in the list, and then {place} on the map, to march all its stacks there.{held} "
            "Or click one stack, and a lit hex."
        )
    if combat_odds(game, side):
        return "Attack now?", (
            "A stack with 4 MP left can attack on the move: click a badge to see the odds. Or press End this order, "
            "and assault with several stacks together, at better odds, when all movement is over."
        )
    return "Move", "Click a stack that glows, and then a lit hex. Press End this order when they are where you want."
