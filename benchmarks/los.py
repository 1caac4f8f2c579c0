"""Speed of line of sight: python benchmarks/los.py [BOARD]

The board is VASL's board 2 if it is at hand, or else `farmland`. Larger maps are made of copies of it.
"""

import contextlib
import io
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path

from yardstick import yardstick

from sangar.boards.layout import MapSpec
from sangar.boards.library import has_board
from sangar.boards.map import Map, load_map
from sangar.cli.los import los
from sangar.core.hexes import Hex, Location

Pairs = list[tuple[Location, Location]]


def cpu_seconds(work: Callable[[], object], tries: int = 1) -> float:
    """The least of some tries, since other work on the machine only ever adds time."""
    times = []
    for _ in range(tries):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def per_line(map: Map, pairs: Pairs) -> float:
    return cpu_seconds(lambda: map.lines(pairs), 5) / len(pairs)


def spread(pairs: Pairs, board: Map, whole: Map, across: int, down: int) -> Pairs:
    """The same lines, shared out among the copies of a board."""
    columns, rows = max(board.hexes)
    copies = list(product(range(0, across * columns, columns), range(0, down * rows, rows)))
    ground = {place.hex: place for place in whole.locations if not place.level}
    moved = []
    for number, (a, b) in enumerate(pairs):
        x, y = copies[number * len(copies) // len(pairs)]
        moved.append((ground[Hex(a.hex.column + x, a.hex.row + y)], ground[Hex(b.hex.column + x, b.hex.row + y)]))
    return moved


def sight_from_one_hex(map: Map) -> list[float]:
    """Few viewers are taken, so that next to nothing is known from the other end."""
    map.lines([(map.locations[0], map.locations[1])])
    return [cpu_seconds(lambda viewer=viewer: map.seen_from(viewer)) for viewer in map.locations[::53]]


def per_line_of_a_file(board: str, pairs: Pairs) -> float:
    map = load_map(board)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        path = Path(folder, "pairs.csv")
        path.write_text("from,to\n" + "".join(f"{map.name(a)},{map.name(b)}\n" for a, b in pairs))
        return cpu_seconds(lambda: los(board, pairs=path), 3) / len(pairs)


def command(map: Map) -> tuple[float, float]:
    """The wall-clock and CPU seconds of one ruling from a cold process."""
    ends = [map.name(map.locations[index]) for index in (20, 100)]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    script = "from sangar.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", script, "los", map.spec.layout, *ends], check=True, capture_output=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(board: str) -> None:
    loading = cpu_seconds(lambda: load_map(board))
    map = load_map(board)
    pairs = list(combinations(map.locations[:: 1 + len(map.locations) // 500], 2))
    pairs = [(a, b) for a, b in pairs if not a.level and not b.level]
    map.lines(pairs[:1])  # loads or compiles the kernel
    wall, cpu = min(command(map) for _ in range(3))
    move = yardstick()

    def show_rate(label: str, seconds: float) -> None:
        print(f"{label:34}{seconds * 1e6:8.2f} µs  {move / seconds:6.1f} per yardstick move")

    print(f"{'yardstick move':34}{move * 1e6:8.2f} µs")
    show_rate(f"uncached line, {len(pairs):,} pairs", per_line(map, pairs))
    ten = load_map(" / ".join([f"{board} {board}"] * 5))
    show_rate("the same lines on ten boards", per_line(ten, spread(pairs, map, ten, 2, 5)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    show_rate("sangar los --pairs, with its CSV", per_line_of_a_file(board, pairs))
    show_rate("cached line", cpu_seconds(lambda: [map.line(a, b) for a, b in pairs], 3) / len(pairs))
    sights = sight_from_one_hex(load_map(" / ".join([board] * 3)))
    print(f"{'sight from one hex, three boards':34}{sum(sights) / len(sights) * 1e3:8.2f} ms", end="")
    print(f"  {max(sights) * 1e3:6.2f} ms at worst")
    print(f"{'sangar los from a cold process':34}{wall:8.2f} s   {cpu:6.2f} s of CPU")
    print(f"{f'loading board {board}':34}{loading * 1e3:8.2f} ms")
    load_map("blank")
    specs = [MapSpec("blank", terrain=((f"C{row}", ("woods",)), ("K4-K5", ("wall",)))) for row in range(1, 11)]
    painted = cpu_seconds(lambda: [load_map(spec).seen_from(load_map(spec).location("K4")) for spec in specs]) / 10
    print(f"{'a blank map, painted':34}{painted * 1e3:8.2f} ms  with sight from one hex")
    print(f"{'peak memory with ten boards':34}{peak:8.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "2" if has_board("2") else "farmland")
