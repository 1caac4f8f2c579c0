"""The pictures of maps on the home page and under Boards.

They ship ready drawn, since a first game would otherwise wait for a dozen boards. `make posters` draws them again.
"""

from pathlib import Path

from PIL import Image, ImageOps

from sangar.boards.layout import MapSpec
from sangar.boards.library import list_boards
from sangar.boards.map import load_map
from sangar.tactical.shipped import shipped_scenarios
from sangar.web.boards.pictures import THUMBNAIL_WIDTH

FOLDER = Path(__file__).parent / "static" / "posters"
_CARD, _BANNER = (540, 240), (900, 420)
_SOLITAIRE = MapSpec(
    "desert-27[E-AA]",
    overlays=(
        "hillock-2 on H5-H4",
        "wadi-2 on W7-W6",
        *(f"house-{n} on {at}" for n, at in enumerate(["O4", "P5", "N6", "R3", "O7"], 1)),
    ),
)


def draw_posters() -> None:
    FOLDER.mkdir(exist_ok=True)
    _draw("solitaire", _SOLITAIRE, _BANNER)
    for id, form, _ in shipped_scenarios().values():
        _draw(id, MapSpec(form.map, form.date[1], overlays=tuple(form.overlays)), _CARD)
    for name in (entry.name for entry in list_boards() if entry.builtin):
        picture = load_map(name).picture()
        picture.thumbnail((THUMBNAIL_WIDTH, picture.height), Image.Resampling.LANCZOS)
        _keep(f"board-{name}", picture)


def _draw(name: str, spec: MapSpec, size: tuple[int, int]) -> None:
    _keep(name, ImageOps.fit(load_map(spec).picture(), size, Image.Resampling.LANCZOS))


def _keep(name: str, poster: Image.Image) -> None:
    poster.save(FOLDER / f"{name}.webp", quality=78, method=6)


if __name__ == "__main__":
    draw_posters()
