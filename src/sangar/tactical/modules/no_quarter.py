"""Battles without mercy: No Quarter from the start (A20.3, G1.621), and Hand-to-Hand combat (J2.31, G1.64)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

from sangar.core.explain import Term
from sangar.core.hexes import Location
from sangar.core.procedure import Procedure
from sangar.tactical.game import TacticalGame
from sangar.tactical.module import Token
from sangar.tactical.scenario import Scenario
from sangar.tactical.sided_module import SidedModule
from sangar.tactical.state import State
from sangar.tactical.units import Unit

GRAPPLE = "Hand-to-Hand"
_JAPANESE = "japanese"
_TRAINED = "grapplers"


@dataclass(frozen=True)
class _Granted(SidedModule):
    """Switched off it is still a module, so that it overrules what the forces imply."""

    granted: bool = True

    @classmethod
    def configure(cls, settings: Any) -> Self:
        return super().configure(settings) or cls(granted=False)

    def holds_for(self, side: str) -> bool:
        return self.granted and super().holds_for(side)


class NoQuarter(_Granted):
    """Its `sides` give no quarter, so that their enemies never surrender."""

    name = "no-quarter"

    @classmethod
    def implied(cls, scenario: Scenario) -> Self | None:
        """G1.621: from June 1942 it holds for both sides wherever the Japanese fight."""
        japanese = any(side.nationality.id == _JAPANESE for side in scenario.sides.values())
        return cls() if japanese and (scenario.year, scenario.map.month) >= (1942, 6) else None

    def describe(self) -> str:
        if not self.granted:
            return "No Quarter is not in effect at the start."
        return f"{self.whom} gives No Quarter: its enemy never surrenders, and it cannot Mop Up."

    def merciless(self, game: TacticalGame, side: str) -> bool:
        return self.holds_for(side)


@dataclass(slots=True)
class Grapples:
    places: tuple[Location, ...] = ()
    """Where the latest Close Combat was Hand-to-Hand."""

    def copy(self) -> "Grapples":
        return Grapples(self.places)

    def veil(self, side: str | None) -> None:
        return None


class HandToHand(_Granted):
    """Its `sides` may declare it as ATTACKER. The Japanese and Gurkhas need no such leave."""

    name = "hand-to-hand"
    slice_type = Grapples

    @classmethod
    def implied(cls, scenario: Scenario) -> Self | None:
        armies = [counter.type.army for force in scenario.forces for counter in force.counters]
        armies += [side.nationality for side in scenario.sides.values()]
        learnt = {word for force in scenario.forces for counter in force.counters for word in counter.statuses}
        known = any(cls.name in army.traits for army in armies) or not learnt.isdisjoint((cls.name, _TRAINED))
        return cls(granted=False) if known else None

    def describe(self) -> str:
        if not self.granted:
            return "Only the Japanese, Gurkhas and men who are trained for it fight Hand-to-Hand."
        return f"{self.whom} may declare Hand-to-Hand combat as ATTACKER, unless it is ambushed."

    def _grapples(self, state: State) -> Grapples:
        return cast(Grapples, state.slices[self.name])

    def hand_to_hand(
        self, game: TacticalGame, place: Location, fighters: Sequence[Unit], ambusher: str | None
    ) -> Procedure[bool]:
        """Once it has begun, a Melee stays Hand-to-Hand."""
        record = self._grapples(game.state)
        going_on = place in record.places and any(unit.melee for unit in game.state.at(place))
        record.places = tuple(each for each in record.places if each != place)
        if not going_on and not (yield from self._declared(game, place, fighters, ambusher)):
            return False
        record.places += (place,)
        text = f"The fight in {game.map.name(place)} is Hand-to-Hand: every kill number is two higher"
        game.log("combat", text, place=place, rule="J2.31")
        return True

    def _declared(
        self, game: TacticalGame, place: Location, fighters: Sequence[Unit], ambusher: str | None
    ) -> Procedure[bool]:
        side = ambusher or game.state.attacker
        able = [unit for unit in fighters if unit.side == side and not (unit.broken or unit.pinned)]
        adepts = [unit for unit in able if unit.has(self.name)]
        if any(unit.type.army.id == _JAPANESE for unit in adepts):
            return True
        free = self.holds_for(side) or any(unit.has(_TRAINED) for unit in able)
        if not adepts and not (able and side == game.state.attacker and free):
            return False
        prompt = f"Fight Hand-to-Hand in {game.map.name(place)}? It adds 2 to both sides' kill numbers (J2.31)."
        return bool((yield from game.choose(side, prompt, ["Ordinary Close Combat", GRAPPLE], [place, place])))

    def tokens(self, state: State) -> Iterable[Token]:
        title = "This Melee stays Hand-to-Hand: every kill number is two higher (J2.31)."
        locked = [place for place in self._grapples(state).places if any(unit.melee for unit in state.at(place))]
        return [Token("hand-to-hand", place, "H-t-H", title) for place in locked]

    def combat_drm(self, game: TacticalGame, attackers: Sequence[Unit], defender: Unit) -> Iterable[Term]:
        if defender.location == attackers[0].location and defender.location in self._grapples(game.state).places:
            for unit in attackers:
                if unit.has(self.name) and not unit.pinned and not unit.has("unarmed"):
                    rule = "G1.64" if unit.type.army.id == _JAPANESE else "A25.43"
                    return (Term(-1, f"{unit.type.army.name} Hand-to-Hand", rule),)
        return ()
