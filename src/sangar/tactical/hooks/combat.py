"""Hooks into Close Combat, capture, routs and concealment."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sangar.core.explain import Refusal, Term
    from sangar.core.hexes import Hex, Location
    from sangar.core.procedure import Procedure
    from sangar.tactical.game import TacticalGame
    from sangar.tactical.infantry.combat_round import Combat
    from sangar.tactical.step import Consequences, Step
    from sangar.tactical.units import Unit


class CombatHooks:
    def ambush_drm(self, game: TacticalGame, units: Sequence[Unit], place: Location) -> Iterable[Term]:
        """For one side's units."""
        return ()

    def ambush_ease(self, game: TacticalGame, side: str, place: Location) -> int:
        """By how much less than usual a side must beat the other's dr."""
        return 0

    def stealth(self, game: TacticalGame, unit: Unit, company: Sequence[Unit]) -> int | None:
        """For an Ambush: 1 if it is Lax, -1 if it is Stealthy, or None to go by its counter."""
        return None

    def least_san(self, game: TacticalGame, side: str) -> int:
        """Below which no hit on its sniper lowers a side's SAN."""
        return 0

    def sniped(self, game: TacticalGame, units: Sequence[Unit]) -> None:
        """A sniper's shot that will tell is about to fall among these units."""

    def only_crawls(self, game: TacticalGame) -> Refusal | None:
        """Why a rout can be nothing but a Low Crawl. It may then go any way, and nobody need rout.

        Nobody then surrenders either, but in Close Combat or to those who Mop Up.
        """
        return None

    def combat_drm(self, game: TacticalGame, attackers: Sequence[Unit], defender: Unit) -> Iterable[Term]:
        return ()

    def combat_turns(self, game: TacticalGame, combat: Combat, turns: list[Step]) -> list[Step]:
        """The steps in which the two sides make their attacks, in order, given those that were found."""
        return turns

    def hand_to_hand(
        self, game: TacticalGame, place: Location, fighters: Sequence[Unit], ambusher: str | None
    ) -> Procedure[bool]:
        """Whether this round uses the red kill numbers. The `fighters` are those of both sides who could make it so."""
        yield from ()
        return False

    def merciless(self, game: TacticalGame, side: str) -> bool:
        """Whether a side gives No Quarter, whatever it has done so far."""
        return False

    def captured(self, game: TacticalGame, unit: Unit, place: Location, guard: Unit) -> Consequences:
        """A unit that was in `place` has just become a prisoner."""
        return None

    def rout_prices(self, game: TacticalGame, unit: Unit) -> Hashable:
        """Of a module with an `entry` hook: all that its prices for this unit's rout depend on, or None if it
        changes none. Ways are remembered by this, and without it are found afresh after everything that happens.
        """
        return len(game.journal)

    def rout_hexes(self, game: TacticalGame) -> frozenset[Hex] | None:
        """Of a module with `rout_prices`: the only hexes into or out of which it prices a rout, or None for any."""
        return None

    def rout_posture(self, game: TacticalGame, unit: Unit, place: Location) -> tuple[str, ...]:
        """The `Unit.posture` in which a routing unit would arrive, for its cover against Interdiction (B27.41)."""
        return ()

    def booby_trapped(self, game: TacticalGame, side: str) -> bool:
        """Whether every Search by this side risks casualties (A12.154)."""
        return False

    def lurking(self, game: TacticalGame, side: str) -> bool:
        """Whether a side is asked even if it has nothing to do, so that a pass tells nothing. From public facts."""
        return False

    def dormant(self, game: TacticalGame, hidden: Unit) -> bool:
        """Whether a hidden unit would have nothing to do if it came out now, so that its owner need not be asked."""
        return False

    def search_drm(self, game: TacticalGame, units: Sequence[Unit]) -> Iterable[Term]:
        return ()

    def may_conceal(self, game: TacticalGame, unit: Unit) -> bool:
        """Whether it can gain a "?" that its order of battle does not give it."""
        return True

    def concealment_drm(self, game: TacticalGame, unit: Unit) -> Iterable[Term]:
        """For the roll to gain a "?"."""
        return ()

    def moves_unseen(self, game: TacticalGame, unit: Unit, watcher: Location, cautious: bool) -> bool:
        """Whether it keeps its "?" although that watcher sees it move. An Assault Move or advance is `cautious`."""
        return False

    def conceals_surely(self, game: TacticalGame, unit: Unit) -> bool:
        """Whether it gains a "?" without the dr that it would need."""
        return False

    def grappling(self, game: TacticalGame, attackers: Sequence[Unit], defenders: Sequence[Unit], ambush: bool) -> None:
        """A Close Combat attack is about to be rolled. With `ambush`, by the side that has the Ambush."""
