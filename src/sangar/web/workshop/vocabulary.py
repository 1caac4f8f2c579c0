"""What the editor's forms are made from, and what they offer."""

from sangar import registry
from sangar.boards import additions
from sangar.boards.builtin.overlays import builtin_overlay_names
from sangar.boards.facts import Barrier, Depression, Depth, Landform, Terrain
from sangar.boards.library import list_boards
from sangar.core.codec import Data
from sangar.tactical.catalog import NATIONALITIES
from sangar.tactical.rule_forms import RulesForm
from sangar.tactical.scenario_schema import form_schema, special_rules


def vocabulary() -> Data:
    schema = form_schema()
    return {
        "schema": schema | {"$defs": form_schema(RulesForm)["$defs"] | schema["$defs"]},
        "rules": special_rules(registry.RULEBOOK),
        "armies": [{"id": each.id, "name": each.name, "colour": each.colour} for each in NATIONALITIES.values()],
        "boards": [{"name": each.name, "title": each.title} for each in list_boards()],
        "overlays": builtin_overlay_names(),
        "terrain": {
            "Terrain": sorted([*Terrain, additions.RIVER]),
            "Height": [f"level-{level}" for level in range(5)],
            "Feature": [
                *(additions.TWO_STOREY, additions.FACTORY, *Depression, *Depth, additions.FORD),
                *(*Landform, *additions.MARKS),
            ],
            "Hexside": [*Barrier, additions.TRACK, Terrain.OPEN],
        },
        "opponent": registry.DEFAULT_OPPONENT,
    }
