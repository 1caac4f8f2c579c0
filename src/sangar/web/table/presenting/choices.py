"""What the selected units can do: where they can go, whom they can shoot, and the rest."""

from collections.abc import Iterator, Sequence

from sangar.core.codec import Data, dump_tagged
from sangar.core.explain import Preview, Refusal, number
from sangar.core.hexes import Location
from sangar.core.procedure import Command
from sangar.players.prospects import Firing
from sangar.tactical import sight
from sangar.tactical.action import DONE, Action
from sangar.tactical.game import TacticalGame
from sangar.tactical.guns.shoot import Shoot
from sangar.tactical.guns.to_hit import SMOKES
from sangar.tactical.infantry.advance import Advance
from sangar.tactical.infantry.combat import Withdraw
from sangar.tactical.infantry.concealment import DropConcealment
from sangar.tactical.infantry.escorts import Escort
from sangar.tactical.infantry.fire import Fire
from sangar.tactical.infantry.move import Move
from sangar.tactical.infantry.rout import Rout
from sangar.tactical.infantry.setup import Place
from sangar.tactical.infantry.wave import Steer
from sangar.tactical.infantry.weapons import Recover
from sangar.tactical.module import Module
from sangar.tactical.state import Phase
from sangar.tactical.step import Route
from sangar.tactical.units import VEHICLES, Unit
from sangar.tactical.vehicles.drive import Drive
from sangar.tactical.vehicles.impulses import Impulse
from sangar.tactical.vehicles.overrun import OVERRUN, VehicleOverrun
from sangar.web.table.presenting import steering, targets
from sangar.web.table.presenting.darkness import gaze
from sangar.web.table.presenting.mission import alarms
from sangar.web.table.presenting.rulings import proposal, ruling

_ROUTED = (Place, Move, Advance, Rout, Withdraw, Steer)
"""Commands that the page shows as places on the map."""


def choices(game: TacticalGame, side: str, units: Sequence[str], mode: str) -> Data:
    offers = [each for each in game.offers(side, units) if each != DONE and not game.question]
    chosen = [unit for unit in game.state.living(units) if unit.side == side]
    lead = _lead(chosen)
    if lead and len(chosen) > 1:
        offers += [each for each in game.offers(side, [lead.id]) if each not in offers and not isinstance(each, Fire)]
    alone = list(_each_alone(game, side, units, offers)) if len(units) > 1 else []
    if units and game.allows(side, unmask := DropConcealment(tuple(units))):
        offers.append(unmask)
    remarks = (text for module in game.hooked[Module.remarks] for text in module.remarks(game, chosen))
    notes = [ruling(Preview(text)) for text in remarks]
    if (escort := _escort(game, side, units)) and escort not in offers:
        if isinstance(answer := game.preview(side, escort), Refusal):
            notes.append(ruling(answer))
        else:
            offers.append(escort)
    manners = game.manners(side, units)
    rushes = _routes(game, side, units, OVERRUN.mode) if OVERRUN in manners and mode == "normal" else []
    routes = list(_bypasses(game, side, offers)) if mode == "bypass" else _routes(game, side, units, mode)
    return {
        "routes": routes,
        "rushes": rushes,
        **targets.shots(game, side, chosen, offers),
        "aspects": targets.aspects(game, side, chosen),
        "dials": steering.dials(game, side, lead) if lead else [],
        "actions": [_action(game, side, each) for each in offers if _needs_button(each)] + alone,
        "manners": [each._asdict() for each in manners],
        "barred": _barred(offers),
        "gaze": gaze(game, side, chosen),
        "notes": notes,
    }


def _barred(offers: Sequence[Command]) -> list[str]:
    """Those of the usual manners of moving that need no button, as the units can move, but not in that way."""
    modes = {each.mode for each in offers if isinstance(each, Move)}
    return ["double-time"] if modes and "double-time" not in modes else []


def _lead(units: Sequence[Unit]) -> Unit | None:
    """The one vehicle or Gun crew of a selection."""
    heavy = [unit for unit in units if unit.vehicle or unit.gun]
    return heavy[0] if len(heavy) == 1 else None


def arrivals(game: TacticalGame, side: str, units: Sequence[str], mode: str, place: Location) -> Data:
    """The ways in which a vehicle can end its drive to a place."""
    vehicle = game.own(side, units, roles=VEHICLES)[0]
    for route in game.routes(side, units, mode):
        if route.to == place:
            return steering.arrivals(game, vehicle, route, mode)
    raise Refusal(f"{vehicle.label} cannot get there in that way.", "D2.1")


def _escort(game: TacticalGame, side: str, units: Sequence[str]) -> Escort | None:
    """The guards of a selection leaving the map. Nothing else would tell a player where they can."""
    if game.question or game.deciding != side or not isinstance(game.state.steps[-1], Escort.steps):
        return None
    guards = tuple(unit.id for unit in game.state.living(units) if unit.side == side and unit.prisoners)
    return Escort(guards) if guards else None


def _each_alone(game: TacticalGame, side: str, units: Sequence[str], together: Sequence[Command]) -> Iterator[Data]:
    """What one unit of a stack can do by itself, such as breaking, unless the whole stack can do the like."""
    shared = {type(each) for each in together if len(getattr(each, "units", ())) == len(units)}
    shared |= {type(each) for each in together if isinstance(each, Action) and each.picks_its_unit}
    for id in units:
        for offer in game.offers(side, [id]):
            if isinstance(offer, steering.Turning):
                continue
            if offer.minor and offer not in together and type(offer) not in shared and not hasattr(offer, "firers"):
                shown, name = proposal(game, side, offer), game.state.units[id].label
                if not shown["aimed"] and hasattr(offer, "units") and name not in shown["ruling"]["summary"]:
                    shown["ruling"]["summary"] += f" ({name})"
                yield shown


def _needs_button(offer: Command) -> bool:
    """Smoke has one, as it may be laid where there is no enemy to click."""
    if isinstance(offer, Firing):
        return isinstance(offer, Shoot) and offer.ammo in SMOKES
    if isinstance(offer, steering.Turning) or (isinstance(offer, Drive) and offer.do == "turn"):
        return False
    return isinstance(offer, Action) and not (offer.routed or isinstance(offer, _ROUTED))


def _action(game: TacticalGame, side: str, offer: Command) -> Data:
    """The single steps of a vehicle are for those who want them: a click on the map does the same."""
    step = isinstance(offer, Drive | Impulse) and offer.do not in ("stop", "exit")
    rush = isinstance(offer, VehicleOverrun) and offer.to is not None
    wary = isinstance(offer, Recover) and offer.assault
    return proposal(game, side, offer) | ({"minor": True} if step or rush or wary else {})


def _routes(game: TacticalGame, side: str, units: Sequence[str], mode: str) -> list[Data]:
    watched: set[Location] = set()
    if game.options.free_los and game.state.phase is Phase.MOVEMENT:
        for enemy in game.view(side).state.on_map(game.state.enemy(side)):
            if enemy.vantage and not enemy.broken:
                watched.update(sight.field_of_view(game, enemy.vantage))
    routes = game.routes(side, units, mode)
    woken = alarms(game, units, routes)
    shown = [_route(game, side, route, watched) | alarm for route, alarm in zip(routes, woken, strict=True)]
    if routes and game.state.phase is Phase.MOVEMENT and (first := game.state.units[units[0]]).vehicle:
        chauffeur = steering.Chauffeur(game, first)
        for each, route in zip(shown, routes, strict=True):
            each |= {"course": chauffeur.course(route), "mode": mode, "ruling": None}
    return shown


def _route(game: TacticalGame, side: str, route: Route, watched: set[Location], corner: int | None = None) -> Data:
    one_step = len(route.commands) == 1 and game.state.phase is not Phase.SET_UP
    return {
        "to": route.to,
        "corner": corner,
        "cost": number(route.cost) if route.cost else "",
        "note": route.note,
        "watched": any(getattr(step, "to", None) in watched for step in route.commands),
        "commands": [dump_tagged(command) for command in route.commands],
        "ruling": ruling(game.preview(side, route.commands[0])) if one_step else None,
    }


def _bypasses(game: TacticalGame, side: str, offers: Sequence[Command]) -> Iterator[Data]:
    """Single steps in bypass, each shown at the corner where it ends."""
    shown = set()
    moves = [each for each in offers if isinstance(each, Move) and each.bypass and each.mode == "normal"]
    for move in sorted(moves, key=lambda each: len(each.bypass)):
        _, before, (after, *_) = game.plan(side, move)
        if (end := (move.to, after.corners[-1])) not in shown:
            shown.add(end)
            yield _route(game, side, Route(move.to, after.spent - before.spent, (move,), "Bypass"), set(), end[1])
