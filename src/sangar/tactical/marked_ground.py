"""What smoke, fog, blazes and loose rubble do to movement."""

from dataclasses import replace
from functools import lru_cache

from sangar.boards.map import Map
from sangar.core.explain import Refusal, Term
from sangar.core.hexes import PILLBOX, SEWER, Hex, Location
from sangar.tactical.air import STILL, Air, Fog, Wind, indoors
from sangar.tactical.ground import Entry, Ground, ground_of
from sangar.tactical.markers import MarkerKind, Markers, smoke_of
from sangar.tactical.sites import NO_SITES, Sites

SMOKE_COST_RULE = "A24.7"
_RUBBLE = Entry((Term(3, "rubble", "B24.4"),), 3)


class MarkedGround(Ground):
    """A ground of its own for each set of markers, so that whatever is remembered by ground stays true."""

    __slots__ = ("_ablaze", "_fog", "_rubble", "_smoky", "bare", "closed", "markers")

    def __init__(self, bare: Ground, markers: Markers, wind: Wind, fog: Fog | None) -> None:
        # Smoke comes and goes several times a turn, so all that the bare ground has worked out is shared with it.
        self.__dict__ = bare.__dict__
        self.bare, self.markers, self._fog = bare, markers, fog
        self._ablaze = {at for kind, at in markers if kind is MarkerKind.BLAZE}
        self._ablaze |= {Location(at.hex, PILLBOX) for at in self._ablaze if not at.level}
        self._rubble = {at for kind, at in markers if kind is MarkerKind.RUBBLE}
        fallen = {Location(hex, above) for hex, level in self._rubble for above in bare.levels(hex) if above > level}
        self.closed = self._ablaze | fallen
        self._smoky = {
            (at.hex, bare.map.storey(at) + rise)
            for kind, at in markers
            if (smoke := smoke_of(kind, wind))
            for rise in range(smoke.levels)
        }

    def exits(self, location: Location) -> tuple[Location, ...]:
        exits = self.bare.exits(location)
        return tuple(to for to in exits if to not in self.closed) if self.closed else exits

    def adjacent(self, location: Location) -> tuple[Location, ...]:
        return self._adjacent.get(location) or self.bare.adjacent(location)

    def entry(self, origin: Location | None, to: Location, off_road: bool = False) -> Entry:
        entry = self.bare.entry(origin, to, off_road or to in self._rubble)
        if self._rubble and origin:
            stairs = origin.hex == to.hex
            if (to.level and to in self._rubble) or (stairs and origin in self._rubble):
                entry = _RUBBLE
        return self._into(origin, to, entry)

    def bypass_entry(self, origin: Location | None, hex: Hex, sides: tuple[int, ...]) -> Entry:
        entry = self.bare.bypass_entry(origin, hex, sides)
        if self._rubble and any(at.hex == hex for at in self._rubble):
            raise Refusal("A hex with rubble in it cannot be bypassed.", "B24.4")
        return entry if origin and origin.hex == hex else self._into(None, Location(hex), entry)

    def haze(self, origin: Location | None, to: Location) -> tuple[Term, ...]:
        return self._into(origin, to, Entry((), 0)).terms

    def _into(self, origin: Location | None, to: Location, entry: Entry) -> Entry:
        """A24.7: smoke costs 1 MF, which a climb doubles with the rest (B.2), and it ends the road bonus (B3.4)."""
        if to in self.closed:
            if to in self._ablaze:
                raise Refusal(f"{self.map.name(to)} is ablaze.", "B25.4")
            raise Refusal(f"{self.map.name(to)} has collapsed.", "B24.11")
        if to.level in (PILLBOX, SEWER):
            return entry
        if self._fog and self.height(to) <= self._fog.level and not (origin and indoors(self.map, origin, to)):
            name = "fog"
        elif (to.hex, to.level and self.map.storey(to)) in self._smoky:
            name = "smoke"
        else:
            return entry
        uphill = any(term.times and term.rule == "A4.133" for term in entry.terms)
        smoke = Term(2, f"{name}, uphill", SMOKE_COST_RULE) if uphill else Term(1, name, SMOKE_COST_RULE)
        return replace(entry, terms=(*entry.terms, smoke), cost=entry.cost + smoke.value, road=False)


_marked_ground = lru_cache(maxsize=32)(MarkedGround)


def marked_ground(map: Map, markers: Markers, air: Air = STILL, sites: Sites = NO_SITES) -> Ground:
    bare = ground_of(map, sites)
    return _marked_ground(bare, markers, air.wind, air.fog) if markers or air.fog else bare
