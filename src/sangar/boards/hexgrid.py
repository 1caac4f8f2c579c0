"""Hex lines, centre dots and names over a picture, for use away from the table."""

from PIL import Image, ImageDraw, ImageFont

from sangar.boards.board import COLUMNS, ROWS, WIDTH, Board, centre
from sangar.boards.builtin.grid import on_board
from sangar.boards.lattice import CORNERS, printed_name
from sangar.boards.map import Map
from sangar.core.hexes import Hex

_INK = (30, 28, 22)
_PAPER = (255, 252, 240)
Label = tuple[tuple[float, float], str]


def gridded_map(map: Map) -> Image.Image:
    """Hexes that a VASL board already prints are left as they are."""
    labels = [(map.centre(hex), map.label(hex)) for hex in map.hexes if not map.has_printed_name(hex)]
    return _gridded(map.picture(), map.width, labels)


def gridded_board(board: Board) -> Image.Image:
    hexes = (Hex(column, row) for column in range(COLUMNS) for row in range(ROWS + 1))
    return _gridded(board.picture.copy(), WIDTH, [(centre(hex), printed_name(hex)) for hex in hexes if on_board(hex)])


def _gridded(picture: Image.Image, width: int, labels: list[Label]) -> Image.Image:
    scale = picture.width // width
    lines = Image.new("L", picture.size)
    pen = ImageDraw.Draw(lines)
    for (x, y), _ in labels:
        pen.line([((x + across) * scale, (y + down) * scale) for across, down in (*CORNERS, CORNERS[0])], 110, scale)
    picture.paste(_INK, mask=lines)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(9 * scale)
    for (x, y), name in labels:
        pen.ellipse(((x - 1.5) * scale, (y - 1.5) * scale, (x + 1.5) * scale, (y + 1.5) * scale), _PAPER, _INK)
        # The name of a half hex is moved into the half that is there.
        place = min(max(x, 12), width - 12) * scale, (y - 25 if y > 25 else y + 22) * scale
        pen.text(place, name, _INK, font, "mm", stroke_width=1, stroke_fill=_PAPER)
    return picture
