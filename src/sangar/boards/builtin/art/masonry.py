"""Stone walls and graveyards."""

from itertools import pairwise

from sangar.boards.builtin.art.canvas import SHADOWWARD, Canvas, Sketch, coverage, mix, tinted, toned
from sangar.boards.builtin.grid import middle
from sangar.boards.builtin.layout import WALL_HALF_WIDTH, Area, Stretch
from sangar.boards.builtin.shapes import Shape, bounds, rectangle, rounded
from sangar.boards.facts import Barrier

MORTAR = (78, 76, 72)
STONES = ((176, 176, 174), (206, 202, 190))


def paint_walls(canvas: Canvas, stretches: list[Stretch]) -> None:
    chance = canvas.chance
    walls = [stretch for stretch in stretches if stretch.barrier is Barrier.WALL]
    for wall in walls:
        canvas.shadow(wall.shape, 2.2, 0.38, softness=0.7)
    for wall in walls:
        box = bounds(wall.shape)
        canvas.paste(MORTAR, box, coverage(wall.shape, box))
    for wall in walls:
        sketch = Sketch(bounds(wall.shape))
        length = abs(wall.end - wall.start)
        heading = (wall.end - wall.start) / length
        for course in (-1j, 1j):
            lit = 0.96 - 0.1 * (heading * course / SHADOWWARD).real
            joints = [0, *(length * index / 9 + chance.uniform(-1.4, 1.4) for index in range(1, 9)), length]
            for start, end in pairwise(joints):
                centre = wall.start + heading * ((start + end) / 2 + course * WALL_HALF_WIDTH * 0.42)
                stone = rounded(rectangle(centre, end - start - 0.45, WALL_HALF_WIDTH * 0.7, heading), 1, 0.15)
                sketch.polygon(stone, toned(mix(*STONES, chance.random()), lit * chance.uniform(0.86, 1.1)))
        for post in (wall.start, wall.end):
            sketch.dab(post, WALL_HALF_WIDTH - 0.1, MORTAR)
            sketch.polygon(rounded(rectangle(post, 4, 4, heading), 1, 0.2), mix(*STONES, 0.4))
        canvas.lay(sketch)


def paint_graveyard(canvas: Canvas, area: Area) -> None:
    """Darker turf from hexside to hexside, since the whole hex hinders, with rows of graves."""
    chance = canvas.chance
    box = bounds(area.shape, 3)
    turf = tinted((134, 153, 108), (canvas.noise(box, 7), (4, 3, 3)), (canvas.noise(box, 0.8), (4, 4, 4)))
    canvas.paste(turf, box, coverage(area.shape, box))

    plots, stones = Sketch(box), Sketch(box)
    standing: Shape = []
    for hex in area.hexes:
        for y, count in ((-20, 4), (-7, 6), (7, 6), (20, 4)):
            for index in range(count):
                grave = middle(hex) + complex((index - (count - 1) / 2) * 8.8, y) + canvas.jitter(0.5)
                heading = complex(1, chance.uniform(-0.07, 0.07))
                stone = toned(mix(*STONES, chance.random()), chance.uniform(1.02, 1.16))
                kind = chance.random()
                if kind < 0.3:
                    parts = [rectangle(grave, 1.6, 7.6, heading), rectangle(grave - 1.3j, 5.2, 1.6, heading)]
                elif kind < 0.5:
                    parts = [rectangle(grave, 4.2, 7.6, heading)]
                    stone = toned(stone, 0.88)
                else:
                    plots.polygon(rectangle(grave + 0.8j, 4, 6.6, heading), mix((128, 116, 88), (108, 132, 88), kind))
                    parts = [rounded(rectangle(grave - 3j, 4.8, 2, heading), 1)]
                standing += parts
                for part in parts:
                    stones.polygon(part, stone)
    canvas.lay(plots)
    canvas.shadow(standing, 1.2, 0.6, softness=0.4)
    canvas.lay(stones)
