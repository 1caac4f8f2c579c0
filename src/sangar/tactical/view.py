"""What a side knows: the one place where the state is filtered."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from sangar.core.procedure import Question
from sangar.tactical.catalog import UNKNOWN
from sangar.tactical.fortifications.works import Fortification, Work, works
from sangar.tactical.infantry.movement import Moving, moving_stacks
from sangar.tactical.infantry.setup import SettingUp
from sangar.tactical.stand_ins import Guess, stand_ins
from sangar.tactical.state import State
from sangar.tactical.status import PRIVATE
from sangar.tactical.units import Unit, ids

if TYPE_CHECKING:
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.scenario import Scenario

Guesses = Mapping[str, Sequence[Guess]]
"""By the id of a "?": the units supposed to be under it, each with its weapons."""
_USUAL_FACTORS = {Work.MINES: 8, Work.AT_MINES: 2}
"""What an imagined game supposes of a minefield whose strength is unknown."""


@dataclass(slots=True)
class View:
    side: str | None
    state: State
    """A copy, in which the unknown enemy units of each Location are one "?" and those off the map are absent."""
    deciding: str | None
    question: Question | None
    """Only if it is for this side."""
    prompt: str


def view_of(game: TacticalGame, side: str | None) -> View:
    state = as_known(game.state, side)
    question = game.question if game.question and game.question.side == side else None
    return View(side, state, game.deciding, question, _prompt(game, side))


def as_known(state: State, side: str | None) -> State:
    known = state.copy(indexed=state.result is not None)
    if known.result is None:
        _veil(known, side)
    return known


def _prompt(game: TacticalGame, side: str | None) -> str:
    deciding = game.deciding
    if result := game.state.result:
        return f"{game.name(result.winner)} victory. {result.reason}"
    if deciding and deciding != side:
        return f"Waiting for the {game.name(deciding)} player."
    return game.question.prompt if game.question else game.state.steps[-1].prompt(game)


def marker_id(state: State, unit: Unit) -> str:
    """The id of the "?" over a unit. It is made from the place alone, so it cannot be followed to a counter."""
    if unit.aboard in state.units and state.units[unit.aboard].veiled:
        unit = state.units[unit.aboard]
    assert unit.location is not None
    (column, row), level = unit.location
    crest = "" if unit.crest is None else f":crest-{unit.crest}"
    posture = "".join(f":{word}" for word in unit.posture)
    posture += ":moving" if any(unit.id in moving.units for moving in moving_stacks(state)) else ""
    return f"?{unit.side}:{column},{row},{level}{crest}{posture}"


def _veil(state: State, side: str | None) -> None:
    setting_up = {step.side for step in state.steps if isinstance(step, SettingUp)}
    masks: dict[str, str] = {}
    markers: dict[str, Unit] = {}
    unseen = []
    for unit in state.units.values():
        if unit.side == side:
            continue
        unit.directed = ()
        if unit.traits:
            unit.traits = tuple(trait for trait in unit.traits if trait not in PRIVATE)
        if unit.secret_commander:
            unit.commander = None
        if unit.location is None or unit.side in setting_up:
            unseen.append(unit)
        elif unit.veiled:
            masks[unit.id] = marker_id(state, unit)
            if unit.aboard not in state.units or not state.units[unit.aboard].veiled:
                markers[masks[unit.id]] = unit
            unseen.append(unit)
    for unit in unseen:
        del state.units[unit.id]
    for unit in state.units.values() if masks else ():
        unit.aboard = masks.get(unit.aboard, unit.aboard)
    for id, unit in sorted(markers.items()):
        marker = Unit(id, unit.side, UNKNOWN, "", location=unit.location, since=unit.since, concealed=True)
        marker.wall_advantage, marker.crest = unit.wall_advantage, unit.crest
        _copy_posture(unit, marker)
        state.units[id] = marker
    state.index()
    for step in state.steps:
        step.veil(side, lambda id: masks.get(id, id))
    for part in state.slices.values():
        part.veil(side)
    if works(state).placed:
        _veil_works(state, side, setting_up)
    _veil_traces(state, side)
    _veil_arrivals(state)
    # A spectator who saw where the two accounts differ could tell a player of a hidden unit (A26.15).
    state.control = state.sides[side].believed_control if side else (None,) * len(state.control)
    for name, account in state.sides.items():
        account.believed_control = state.control
        if name != side:
            account.units_made = account.weapons_made = 0


def _veil_works(state: State, side: str | None, setting_up: set[str]) -> None:
    """Nothing shows of a set-up that is under way. The owner alone sees who is in a hidden entrenchment."""
    part = works(state)
    part.keep(work for work in part.placed if work.side == side or work.side not in setting_up)
    for unit in state.living([id for id, _ in part.sheltered]):
        unit.dug_in = True


def _copy_posture(source: Unit, twin: Unit) -> None:
    twin.masked_gun = () if twin.real else source.gun_posture
    twin.mounted, twin.dug_in, twin.on_wire, twin.hazard = source.mounted, source.dug_in, source.on_wire, source.hazard


def _veil_traces(state: State, side: str | None) -> None:
    """The ids that hidden units leave behind them, by firing or by handling a weapon."""
    carried = [(unit, weapon) for unit in state.units.values() for weapon in unit.weapons]
    own = {id for unit in state.units.values() if unit.side == side for id in (unit.id, *(w.id for w in unit.weapons))}
    own |= {id for unit in state.units.values() if unit.side == side for id in unit.manned}
    state.volleys = tuple(volley for volley in state.volleys if not own.isdisjoint(volley.firers))
    for weapon in [weapon for _, weapon in (*carried, *state.dropped)]:
        weapon.handled_by = tuple(id for id in weapon.handled_by if id in state.units)


def _veil_arrivals(state: State) -> None:
    """Keep only which side came first: the order in which a side placed its stacks would point to its dummies."""
    placed = [unit for unit in state.units.values() if unit.location]
    sides: dict[int, set[str]] = {}
    for unit in placed:
        sides.setdefault(unit.since, set()).add(unit.side)
    runs = [list(run) for _, run in groupby(sorted(sides), key=sides.__getitem__)]
    ranks = {since: rank for rank, run in enumerate(runs, 1) for since in run}
    for unit in state.units.values():
        unit.since = ranks[unit.since] if unit.location else 0
    state.arrivals = len(runs)


def _ungauged(minefield: Fortification, view: View) -> bool:
    return minefield.side != view.side and not minefield.size


def fill_in(scenario: Scenario, view: View, guesses: Guesses) -> State:
    """A playable state from a view."""
    state = view.state.copy()
    for unit in state.living([id for id, _ in works(state).sheltered]):
        unit.dug_in = False
    works(state).keep(
        work._replace(size=_USUAL_FACTORS[work.kind]) if work.kind in _USUAL_FACTORS and _ungauged(work, view) else work
        for work in works(state).placed
    )
    weapons = [weapon for unit in state.units.values() for weapon in unit.weapons]
    for weapon in weapons + [each.weapon for each in state.dropped]:
        account = state.sides[weapon.side]
        account.weapons_made = max(account.weapons_made, int(weapon.id.rpartition("-")[2]))
    for marker in [unit for unit in state.units.values() if unit.type is UNKNOWN]:
        supposed = stand_ins(scenario, state, marker, guesses.get(marker.id) or ())
        guessed = [state.create(marker.side, *guess) for guess in supposed]
        for unit in guessed:
            unit.concealed = True
            state.put(unit, marker.location)
            unit.crest = marker.crest
            _copy_posture(marker, unit)
        for step in state.steps:
            if isinstance(step, Moving) and marker.id in step.units:
                others = tuple(id for id in step.units if id != marker.id)
                step.units = (*ids(guessed), *others) if guessed[0].vehicle else (*others, *ids(guessed))
        state.remove(marker)
    return state
