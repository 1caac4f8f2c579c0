"""Boards made from a kind and a seed, such as `desert-17`.

A saved game holds only that name and the board's hash, so a change to what a seed gives would strand it. Add a kind
instead.
"""

import re
from dataclasses import dataclass

from sangar.boards.board import COLUMNS, ROWS
from sangar.boards.builtin.description import Ground
from sangar.boards.builtin.draft import WHOLE_HEXES, Draft, names
from sangar.core.errors import InputError, unknown
from sangar.core.hexes import Hex, distance, neighbours

MOST_SEED = 999_999_999
Sowing = tuple[str, int, int, int]
"""A cover, the number of its patches, and their least and greatest size."""


@dataclass(frozen=True)
class Recipe:
    patches: tuple[Sowing, ...]
    ground: Ground = "grass"
    hills: tuple[tuple[int, ...], ...] = ()
    """For each hill, its number of hexes at each level or above."""
    ravines: int = 0
    settlements: tuple[int, ...] = ()
    """The number of buildings in each."""
    materials: tuple[str, ...] = ("wood", "wood", "stone")
    grand: float = 0.15
    paved_reach: int = 0
    cliffs: bool = False


RECIPES = {
    "farmland": Recipe(
        (("grain", 8, 4, 10), ("orchard", 3, 3, 5), ("woods", 9, 1, 6), ("brush", 4, 1, 3)),
        hills=((14,),),
        settlements=(3, 3, 2),
    ),
    "village": Recipe(
        (("orchard", 4, 3, 5), ("grain", 5, 4, 8), ("woods", 10, 1, 7), ("brush", 3, 1, 3), ("gardens", 4, 1, 1)),
        settlements=(22, 2),
        grand=0.25,
        paved_reach=4,
    ),
    "town": Recipe(
        (("orchard", 4, 2, 4), ("woods", 8, 1, 3), ("gardens", 6, 1, 1), ("shellholes", 3, 1, 2)),
        settlements=(60,),
        materials=("stone", "stone", "stone", "wood"),
        grand=0.55,
        paved_reach=12,
    ),
    "woods": Recipe((("woods", 11, 8, 20), ("brush", 6, 1, 4), ("marsh", 2, 2, 3)), ravines=1, settlements=(2,)),
    "hills": Recipe(
        (("woods", 10, 2, 7), ("brush", 6, 1, 4), ("crags", 4, 1, 2), ("grain", 2, 3, 6)),
        hills=((55, 22, 5), (35, 10), (12,)),
        ravines=1,
        settlements=(3,),
        cliffs=True,
    ),
    "jungle": Recipe(
        (("light jungle", 8, 9, 20), ("kunai", 5, 4, 9), ("palms", 4, 3, 6), ("bamboo", 5, 1, 3), ("marsh", 2, 2, 3)),
        ground="tropical",
        settlements=(5,),
        materials=("thatch",),
        grand=0,
    ),
    "desert": Recipe((("hillocks", 1, 4, 8), ("deirs", 1, 5, 9), ("scrub", 9, 1, 3), ("hammada", 10, 1, 3)), "desert"),
    "rugged": Recipe(
        (("hammada", 12, 1, 5), ("crags", 5, 1, 2), ("scrub", 7, 1, 2)),
        ground="desert",
        hills=((50, 18, 4), (28, 8)),
        ravines=3,
        cliffs=True,
    ),
}
_FENCES = {"grain": "hedges", "orchard": "walls", "gardens": "hedges", "dunes": "dune crests"}


def generated_name(name: str) -> tuple[str, int] | None:
    """The kind and seed of a generated board's name.

    >>> generated_name("desert-17"), generated_name("desert")
    (('desert', 17), None)
    """
    match = re.fullmatch(r"([a-z]+)-(0|[1-9][0-9]{0,8})", name)
    return (match[1], int(match[2])) if match and match[1] in RECIPES else None


def generate(kind: str, seed: int) -> str:
    """The text of a description."""
    if kind not in RECIPES:
        raise unknown("kind of board", kind, RECIPES)
    if not 0 <= seed <= MOST_SEED:
        raise InputError(f"the seed must be from 0 to {MOST_SEED}")
    recipe, draft = RECIPES[kind], Draft(f"{kind} {seed}")
    desert = recipe.ground == "desert"
    for sizes in recipe.hills:
        draft.hill(draft.pick([hex for hex in WHOLE_HEXES if 3 < hex.row < 8 and not draft.levels[hex]]), sizes)
    key = "tracks" if desert else "roads"
    draft.highway(key)
    for edge in ("north", "south"):
        for column in (16,) if desert else (8, 16, 24):
            draft.byway(key, edge, column)
    for _ in range(recipe.ravines):
        draft.ravine("wadis" if desert else "gullies", draft.between(6, 12))
    _settle(draft, recipe)
    if recipe.cliffs:
        break_slopes(draft)
    sow(draft, recipe.patches)
    return draft.text(f"{kind.capitalize()} {seed}", seed, recipe.ground)


def _settle(draft: Draft, recipe: Recipe) -> None:
    for index, count in enumerate(recipe.settlements):
        reach = 3 if count > 10 else 13
        centre = draft.pick([hex for hex in draft.ways if abs(hex.column - 16) <= reach])
        draft.settle(centre, count, recipe.materials, recipe.grand)
        if recipe.paved_reach and not index:
            inland = (hex for hex in draft.ways if 1 < hex.row < ROWS and 1 < hex.column < COLUMNS - 2)
            draft.write("paved", names(hex for hex in inland if distance(centre, hex) <= recipe.paved_reach))


def break_slopes(draft: Draft) -> None:
    """A run of cliffs or two on each level."""
    for level in range(1, max(draft.levels.values()) + 1):
        for _ in range(2):
            side = draft.between(0, 5)
            high = [hex for hex in WHOLE_HEXES if draft.levels[hex] == level]
            brink = [hex for hex in high if draft.levels.get(neighbours(hex)[side], level) < level]
            if brink:
                draft.fence("cliffs", draft.grow(draft.pick(brink), 4, brink.__contains__), side - 1, 3)


def sow(draft: Draft, patches: tuple[Sowing, ...]) -> None:
    for cover, count, least, most in patches:
        for _ in range(count):
            size = draft.between(least, most)
            if cover == "light jungle":
                _jungle(draft, size)
                continue
            start = (
                draft.somewhere(lambda hex: draft.is_free(hex) and not draft.levels[hex]) if cover == "marsh" else None
            )
            hexes = draft.patch(cover, size, start, astride=size > 4)
            if cover in _FENCES and draft.random() < 0.65:
                draft.fence(_FENCES[cover], hexes, draft.between(0, 5), 3)


def _jungle(draft: Draft, size: int) -> None:
    """It is dense where it is most enclosed."""
    if start := draft.somewhere(draft.is_free):
        hexes = draft.grow(start, size, draft.is_free)
        dense: list[Hex] = [hex for hex in hexes if sum(other in hexes for other in neighbours(hex)) > 4]
        draft.cover("light jungle", [hex for hex in hexes if hex not in dense])
        draft.cover("dense jungle", dense)
