"""Repainting a map's picture wherever transformations changed its pixels, so that it shows what the rules use."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from sangar.boards.board import HEIGHT, centre
from sangar.boards.builtin.art.canvas import SCALE, SHADOW, Colour, as_image, mix, toned
from sangar.boards.builtin.art.ground import CREST, GRASS, HILLS
from sangar.boards.codes import TYPES, Code
from sangar.boards.facts import HexFacts
from sangar.boards.lattice import corner, printed_name
from sangar.boards.mosaic import Grid, Tile, is_large
from sangar.boards.painting import Ground
from sangar.boards.transformations.hills import ground_levels
from sangar.boards.transformations.looks import LOOKS, ROOFS, Look, Scatter
from sangar.boards.transformations.masks import Mask, codes_where, grown, shrunk, steps
from sangar.boards.transformations.sprites import REACH, sprites
from sangar.core.hexes import Hex

_BUILT = codes_where(lambda kind: kind.is_building or kind.category == "rowhouse")
_PAINTED = codes_where(lambda kind: kind.code in LOOKS)
_SEE_THROUGH = codes_where(lambda kind: kind.code in LOOKS and LOOKS[kind.code].opacity < 0.9)
_FRINGE = 5
"""How far the artwork's outlines and shadows reach beyond the pixels that count. Ours are twice as soft."""
_VALLEY, _PATH = (122, 146, 84), (214, 190, 134)


def repaint(
    picture: Image.Image, tiles: tuple[Tile, ...], before: Grid, after: Ground, is_printed: Callable[[Hex], bool]
) -> Image.Image:
    """The picture of the map `before`, made into that of the map `after`. It goes board by board to save memory."""
    frame = before.frame
    scale = picture.height // frame.height if is_large(frame) else SCALE
    picture = _resized(picture, frame.right - frame.left, frame.height, scale)
    for tile in tiles:
        left, right = max(tile.span[0], frame.left), min(tile.span[1], frame.right)
        top, bottom = tile.tier * HEIGHT, tile.bottom * HEIGHT
        box = (left - frame.left) * scale, top * scale, (right - frame.left) * scale, bottom * scale
        part = _resized(picture.crop(box), right - left, bottom - top, SCALE)
        sheet = _Sheet(part, np.s_[top:bottom, left:right], before, after.grid)
        sheet.repaint(tile, after.hexes, is_printed)
        picture.paste(_resized(sheet.image, right - left, bottom - top, scale), box)
    return picture


class _Sheet:
    """One board's part of the picture."""

    def __init__(self, image: Image.Image, window: tuple[slice, slice], before: Grid, after: Grid) -> None:
        self.image, self._original = image, image.copy()
        self._origin = complex(window[1].start, window[0].start)
        self._old, self._new = before.terrain[window], after.terrain[window]
        self._old_levels, self._levels = ground_levels(before, window), ground_levels(after, window)
        self._lost_stairways = sorted(before.stairways - after.stairways)
        self._generator = np.random.default_rng(0)
        self._font = ImageFont.load_default(10 * SCALE)

    @cached_property
    def _mottle(self) -> NDArray[np.float32]:
        """Smooth noise at three sizes, with a spread of about 1."""
        height, width = self._new.shape
        mottle = np.zeros(self.image.size[::-1], np.float32)
        for size, weight in ((45, 0.6), (12, 0.5), (0.8, 0.6)):
            coarse = self._generator.standard_normal((int(height / size) + 2, int(width / size) + 2), np.float32)
            mottle += weight * np.asarray(Image.fromarray(coarse).resize(self.image.size, Image.Resampling.BILINEAR))
        return mottle

    def repaint(self, tile: Tile, hexes: Mapping[Hex, HexFacts], is_printed: Callable[[Hex], bool]) -> None:
        old, new = self._old, self._new
        recoded, moved = (old != new) & ~_BUILT[new], self._old_levels != self._levels
        bare = (new == Code.OPEN) | (new == Code.PATH)
        near = grown(recoded & (old != Code.OPEN) | moved, _FRINGE if tile.board.printed_names else 2 * _FRINGE)
        cleared = recoded | (near & bare) | (grown(moved, _FRINGE) & _SEE_THROUGH[new])
        if cleared.any():
            self._paint_ground(cleared)
            present = np.unique(new[cleared & _PAINTED[new]]).tolist()
            for code in (code for code in LOOKS if code in present):
                self._paint_cover(cleared & (new == code), LOOKS[code])
            self._draw_paths([hex for _, hex in tile.hexes()], hexes)
            self._print_hexes(tile, grown(cleared, 2), is_printed)
        self._paint_roofs()

    def _paint_ground(self, cleared: Mask) -> None:
        """In the board's own colour for each level, and as mottled as the board's own ground is."""
        pixels = np.asarray(self._original)[::SCALE, ::SCALE]
        plain = shrunk(self._old == Code.OPEN, 3)
        for level in np.unique(self._levels[cleared]).tolist():
            sample = pixels[plain & (self._old_levels == level)][::7]
            colour = np.median(sample, axis=0) if len(sample) > 20 else np.array(_usual_ground(level))
            spread = 1.6 * float(np.median(np.abs(sample - colour))) if len(sample) > 20 else 0.0
            paint = Image.merge("RGB", [as_image(self._mottle * spread + float(channel)) for channel in colour])
            self.image.paste(paint, mask=self._soft(cleared & (self._levels == level), 0.4))
        self.image.paste(CREST, mask=self._soft(steps(self._levels) & cleared, 0.5, 0.55))

    def _paint_cover(self, area: Mask, look: Look) -> None:
        solid = look.opacity == 1
        outline = self._soft(area, 0.5)
        light = 1 + 0.03 * self._mottle
        if look.furrows:
            ys, xs = np.ogrid[: self.image.height, : self.image.width]
            light += np.sin((xs + 2 * ys).astype(np.float32) / 3) * (look.furrows / 200)
        paint = Image.merge("RGB", [as_image(light * channel) for channel in look.colour])
        if solid and any(scatter.shadow > 1 for scatter in look.scatters):
            self.image.paste(SHADOW, (2 * SCALE, 2 * SCALE), self._soft(area, 1.2, 0.4))
        self.image.paste(paint, mask=outline if solid else self._soft(area, 0.8, look.opacity))
        layer = self.image.copy() if solid else self.image
        for scatter in look.scatters:
            roots = grown(area, 3) if solid else area if look.opacity > 0.9 else shrunk(area, 3)
            self._scatter(layer, scatter, roots)
        if solid:
            self.image.paste(layer, mask=outline)
        rim = np.asarray(outline, np.float32) * (255 - np.asarray(self._soft(area, 1.8)))
        self.image.paste(toned(look.colour, 0.35), mask=as_image(rim * (2.4 * look.rim / 255)))

    def _scatter(self, layer: Image.Image, scatter: Scatter, roots: Mask) -> None:
        """On a lattice that belongs to the whole map, so that rows run on from board to board."""
        (height, width), origin = roots.shape, self._origin
        xs = np.arange((scatter.across / 2 - origin.real) % scatter.across, width, scatter.across)
        ys = np.arange((scatter.down / 2 - origin.imag) % scatter.down, height, scatter.down)
        spots = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        spots += self._generator.uniform(-1, 1, spots.shape) * scatter.shake * np.array((scatter.across, scatter.down))
        spots = self._generator.permutation(spots).clip(0, (width - 1, height - 1))
        spots = spots[roots[spots[:, 1].astype(np.intp), spots[:, 0].astype(np.intp)]]
        figures = sprites(scatter.drawing, scatter.shadow)
        for index, (x, y) in enumerate(((spots - REACH) * SCALE).round().astype(int).tolist()):
            figure = figures[index % len(figures)]
            layer.paste(figure, (x, y), figure)

    def _draw_paths(self, own: list[Hex], hexes: Mapping[Hex, HexFacts]) -> None:
        """Through each hex that a new path enters, curving towards its middle."""
        draw = ImageDraw.Draw(self.image)
        fresh = grown((self._new == Code.PATH) & (self._old != Code.PATH), 3)
        for hex in own:
            sides = np.flatnonzero(hexes[hex].paths).tolist()
            ends = [self._at(corner(hex, side)) / 2 + self._at(corner(hex, side + 1)) / 2 for side in sides]
            if not any(self._holds(fresh, end) for end in ends):
                continue
            middle, along = self._at(centre(hex)), np.linspace(0, 1, 12)
            for end in ends[1:] or [ends[0] + (middle - ends[0]) / 3]:
                bend = middle if ends[1:] else end
                curve = (ends[0] * (1 - along) ** 2 + 2 * bend * along * (1 - along) + end * along**2) * SCALE
                points = [(point.real, point.imag) for point in curve.tolist()]
                draw.line(points, toned(_PATH, 0.4), 4 * SCALE, joint="curve")
                draw.line(points, _PATH, 2 * SCALE, joint="curve")

    def _print_hexes(self, tile: Tile, painted: Mask, is_printed: Callable[[Hex], bool]) -> None:
        """Put back the hex lines, dots and names that were painted over."""
        lines = Image.new("L", self.image.size)
        draw, dots = ImageDraw.Draw(lines), ImageDraw.Draw(self.image)
        for own, hex in tile.hexes():
            if not is_printed(hex):
                continue
            corners = [self._at(corner(hex, number)) * SCALE for number in range(7)]
            draw.line([(point.real, point.imag) for point in corners], 215, SCALE)
            middle = self._at(centre(hex))
            if self._holds(painted, middle):
                dots.circle((middle.real * SCALE, middle.imag * SCALE), 1.2 * SCALE, "white")
            name = printed_name(tile.board.format.printed(own))
            self._print_name(name, middle + (24j if tile.reversed else -24j), painted)
        self.image.paste((0, 0, 0), mask=as_image(np.asarray(lines) * _enlarged(grown(painted, 2))))

    def _print_name(self, name: str, spot: complex, painted: Mask) -> None:
        x, y, reach = int(spot.real), int(spot.imag), 3 * len(name) + 3
        if not (0 <= y < len(painted) and painted[max(y - 6, 0) : y + 6, max(x - reach, 0) : x + reach].any()):
            return
        box = (x - reach - 2) * SCALE, (y - 7) * SCALE, (x + reach + 2) * SCALE, (y + 7) * SCALE
        patch, original = self.image.crop(box), np.asarray(self._original.crop(box))
        ink = ((original.max(axis=-1) < 60) | (original.min(axis=-1) > 200)) & (original == np.asarray(patch)).all(-1)
        if ink.any():
            left_over = grown(ink, 3)
            rest = np.asarray(patch)[~left_over | left_over.all()]
            patch.paste(tuple(np.median(rest, axis=0).astype(int).tolist()), mask=as_image(left_over * 255))
            self.image.paste(patch, box)
        colour = "white" if np.asarray(patch.convert("L")).mean() < 110 else "black"
        place = (spot.real * SCALE, spot.imag * SCALE)
        ImageDraw.Draw(self.image).text(place, name, colour, self._font, anchor="mm", stroke_width=0.4)

    def _paint_roofs(self) -> None:
        """A roof keeps its light and shade, and takes the colour of its new material."""
        for hex in self._lost_stairways:
            middle = self._at(centre(hex)) * SCALE
            if self._holds(_BUILT[self._new], middle / SCALE):
                x, y, reach = int(middle.real), int(middle.imag), 8 * SCALE
                around = np.asarray(self.image.crop((x - 2 * reach, y - 2 * reach, x + 2 * reach, y + 2 * reach)))
                box = (x - reach, y - reach, x + reach, y + reach)
                white = as_image(grown(np.asarray(self.image.crop(box)).min(axis=-1) > 205, 4) * 255)
                self.image.paste(tuple(np.median(around, axis=(0, 1)).astype(int).tolist()), box, white)
        for material, colour in ROOFS.items():
            made_of = np.array([code in TYPES and TYPES[code].terrain == material for code in range(256)])
            roofs = made_of[self._new] & ~made_of[self._old]
            if roofs.any():
                light = np.asarray(self.image.convert("L"), np.float32)
                light = np.minimum(np.sqrt(light / max(1.0, float(np.median(light[_enlarged(roofs)])))), 1.3)
                light *= 1 - 0.45 * _enlarged(roofs & ~shrunk(_BUILT[self._new], 1)).astype(np.float32)
                paint = Image.merge("RGB", [as_image(light * channel) for channel in colour])
                self.image.paste(paint, mask=self._soft(roofs, 0.4))

    def _at(self, point: tuple[float, float]) -> complex:
        return complex(*point) - self._origin

    @staticmethod
    def _holds(mask: Mask, point: complex) -> bool:
        """A point just off the sheet counts as on its edge."""
        (height, width), x, y = mask.shape, int(point.real), int(point.imag)
        return (
            -2 <= x <= width + 1
            and -2 <= y <= height + 1
            and mask[min(max(y, 0), height - 1), min(max(x, 0), width - 1)]
        )

    def _soft(self, mask: Mask, blur: float, opacity: float = 1) -> Image.Image:
        image = Image.fromarray(_enlarged(mask) * np.uint8(255 * opacity))
        return image.filter(ImageFilter.GaussianBlur(blur * SCALE)) if blur else image


def _resized(image: Image.Image, width: int, height: int, scale: int) -> Image.Image:
    size = width * scale, height * scale
    return image if image.size == size else image.resize(size, Image.Resampling.BICUBIC)


def _enlarged(mask: Mask) -> Mask:
    return mask.repeat(SCALE, axis=0).repeat(SCALE, axis=1)


def _usual_ground(level: int) -> Colour:
    if level < 0:
        return mix(GRASS, _VALLEY, min(1, -level / 2))
    return (GRASS, *HILLS)[min(level, len(HILLS))]
