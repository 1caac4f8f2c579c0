"""The networks' code is compiled on first use, which is better done before anybody waits for a move."""

import numpy as np

from sangar.players.standard.instinct.networks import foresee_ways, learned, new_desk, weigh_shot, weigh_spots
from sangar.players.standard.instinct.records import (
    Aim,
    Clock,
    Place,
    Scene,
    Sight,
    Stack,
    Terrain,
    Volley,
    Waypoint,
    table,
)
from sangar.players.standard.instinct.survey import charts


def warm_up() -> None:
    """Weighs a party that stands alone on a map of one Location."""
    terrain = Terrain(table(Place, 1), np.zeros((1, 1), np.int32), table(Sight, 1, 1), *charts())
    party, nobody, far = table(Stack, 1), table(Stack, 0), np.zeros((1, 1), np.float32)
    scene, desk = Scene(table(Clock, 1), party, nobody, nobody, table(Waypoint, 0), table(Aim, 1), far), new_desk(1, 1)
    foresee_ways(terrain, scene.enemies, scene.aims, far, scene.waypoints)
    weigh_spots(terrain, scene, learned(), desk, 0)
    weigh_shot(terrain, scene, learned(), desk, table(Volley, 1))
