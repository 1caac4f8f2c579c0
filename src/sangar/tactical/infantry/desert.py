"""The cover that folds in the desert give: the lip of a deir, a hillock and the crest of a dune."""

from sangar.boards.facts import Barrier, HexFacts, Landform
from sangar.core.explain import Term
from sangar.core.hexes import Location, hexes_between, neighbours, sides_facing
from sangar.tactical.ground import Ground


def fold_tem(ground: Ground, origin: Location, target: Location) -> Term | None:
    """None of them helps against fire from a higher level."""
    if target.hex not in ground.folded or origin.hex == target.hex or ground.height(origin) > ground.height(target):
        return None
    hexes = ground.map.hexes
    here, there = hexes[target.hex], hexes[origin.hex]
    # A firer who is a level lower is not raised above the target by a hillock.
    firer = _half_levels(there) if ground.height(origin) == ground.height(target) else 0
    crest = any(here.barriers[side] is Barrier.DUNE_CREST for side in sides_facing(target.hex, origin.hex))
    if crest and firer <= _half_levels(here):
        return Term(1, "dune crest", "F7.5")
    if here.landform is not Landform.DEIR and not _rises_toward(ground, target, origin):
        return None
    for way in hexes_between(target.hex, origin.hex):
        if not (between := [hexes[hex] for hex in way if hex in hexes]):
            continue
        if here.landform is Landform.DEIR and not firer and any(each.landform is not Landform.DEIR for each in between):
            return Term(1, "lip of the deir", "F4.5")
        screen = _half_levels(between[0]) if between[0].level == here.level else 0
        on_that_hillock = firer >= screen and all(map(_half_levels, between))
        if screen > _half_levels(here) and firer <= screen and not on_that_hillock:
            return Term(1, "behind a hillock", "F6.5")
    return None


def _rises_toward(ground: Ground, target: Location, origin: Location) -> bool:
    """Whether the first hex of the line may be a hillock, which spares most lines their tracing."""
    hexes, around = ground.map.hexes, neighbours(target.hex)
    firsts = [hexes.get(around[side]) for side in sides_facing(target.hex, origin.hex)]
    return any(each is None or each.landform for each in firsts) and any(
        hexes[hex].landform for hex in around if hex in hexes
    )


def _half_levels(facts: HexFacts) -> int:
    """How far a hex stands above its level."""
    return 2 if facts.landform is Landform.SUMMIT else int(facts.landform is not None and facts.landform.raised)
