"""The picture in the making, with the masks, shadows and textures that every painter uses."""

from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFilter

from sangar.boards.board import HEIGHT, WIDTH
from sangar.boards.builtin.description import Ground
from sangar.boards.builtin.shapes import Box, Points, Shape, bounds, fill

SCALE = 2
"""Picture pixels to a board pixel."""
FINE = 3 * SCALE
"""The scale at which edges are drawn, before they are averaged down."""
SHADOWWARD = complex(0.66, 0.75)
"""The sun stands in the north-west."""
SHADOW = (22, 34, 30)
DESERT_SHADOW = (58, 38, 30)

Colour = tuple[int, int, int]
Field = NDArray[np.float32]


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def toned(colour: Colour, light: float) -> Colour:
    red, green, blue = (min(255, round(channel * light)) for channel in colour)
    return red, green, blue


def as_image(values: ArrayLike) -> Image.Image:
    return Image.fromarray(np.clip(values, 0, 255).astype(np.uint8))


def tinted(colour: Colour, *layers: tuple[NDArray[np.floating], tuple[float, float, float]]) -> Image.Image:
    """A colour, moved by each field times its own change of red, green and blue."""
    channels = [as_image(sum(field * change[index] for field, change in layers) + colour[index]) for index in range(3)]
    return Image.merge("RGB", channels)


def coverage(shape: Shape, box: Box) -> Image.Image:
    """The shape as an anti-aliased mask."""
    return Image.fromarray(fill(shape, box, FINE).view(np.uint8) * np.uint8(255)).reduce(FINE // SCALE)


def blurred(mask: Image.Image, radius: float) -> Image.Image:
    return mask.filter(ImageFilter.GaussianBlur(radius * SCALE))


def shares(mask: Image.Image) -> Field:
    return np.asarray(mask, np.float32) / np.float32(255)


def sunlight(height: NDArray[np.floating]) -> Field:
    """How much each pixel of a relief faces the sun, or away from it."""
    down, across = np.gradient(height)
    return np.asarray(across * SHADOWWARD.real + down * SHADOWWARD.imag, np.float32)


def places(box: Box, scale: int = SCALE) -> NDArray[np.complex64]:
    """The board point at the centre of every pixel."""
    width, height = box.size(scale)
    across = box.left + (np.arange(width) + 0.5) / scale
    down = box.top + (np.arange(height) + 0.5) / scale
    return np.asarray(across[None, :] + 1j * down[:, None], np.complex64)


class Sketch:
    """A transparent sheet over part of the board, drawn on finely in board coordinates."""

    def __init__(self, box: Box, background: Colour | None = None) -> None:
        self.box = box
        self._origin = box.origin
        self._image = Image.new("RGBA", box.size(FINE), (*background, 255) if background else (0, 0, 0, 0))
        self._draw = ImageDraw.Draw(self._image)

    def _flat(self, points: Points) -> list[float]:
        flat: list[float] = ((points - self._origin) * FINE).view(np.float64).tolist()
        return flat

    def dab(self, middle: complex, radius: float, colour: Colour) -> None:
        point, reach = (middle - self._origin) * FINE, radius * FINE
        self._draw.ellipse((point.real - reach, point.imag - reach, point.real + reach, point.imag + reach), colour)

    def polygon(self, points: Points, colour: Colour) -> None:
        self._draw.polygon(self._flat(points), colour)

    def stroke(self, start: complex, end: complex, width: float, colour: Colour, opacity: float = 1) -> None:
        ends = self._flat(np.array((start, end), np.complex128))
        self._draw.line(ends, (*colour, round(255 * opacity)), max(1, round(width * FINE)))

    def finished(self) -> Image.Image:
        return self._image.reduce(FINE // SCALE)


class Canvas:
    def __init__(self, seed: int, ground: Ground) -> None:
        self.ground = ground
        self.image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE))
        self.chance = Random(seed)
        self.generator = np.random.default_rng(abs(seed))

    def noise(self, box: Box, size: float) -> Field:
        """Smooth noise with a spread of about 1, in blotches `size` board pixels across."""
        width, height = box.size(SCALE)
        cells = (round(height / SCALE / size) + 2, round(width / SCALE / size) + 2)
        coarse = Image.fromarray(self.generator.standard_normal(cells, np.float32))
        return np.asarray(coarse.resize((width, height), Image.Resampling.BICUBIC))

    def scatter(self, shape: Shape, gap: float, shake: float = 0.4) -> list[complex]:
        """Points inside the shape, about `gap` apart, in no order."""
        box = bounds(shape)
        inside = fill(shape, box)
        points = []
        for row, y in enumerate(np.arange(gap / 3, inside.shape[0], gap * 0.87)):
            for x in np.arange(gap * (row % 2) / 2, inside.shape[1], gap):
                point = complex(x, y) + self.jitter(gap * shake)
                within = 0 <= point.real < inside.shape[1] and 0 <= point.imag < inside.shape[0]
                if within and inside[int(point.imag), int(point.real)]:
                    points.append(point + box.origin)
        self.chance.shuffle(points)
        return points

    def wash(self, shape: Shape, colour: Colour, opacity: float, ragged: float = 0, mottle: float = 5) -> None:
        """A mottled colour over the shape. Its edge frays over `ragged` pixels."""
        box = bounds(shape, round(3 * ragged) + 2)
        mask = coverage(shape, box)
        if ragged:
            soft = shares(blurred(mask, ragged))
            mask = as_image(soft * (1.25 + 0.9 * (1 - soft) * self.noise(box, 2.2)) * 255)
        texture = self.noise(box, 9) * 0.7 + self.noise(box, 0.8)
        self.paste(tinted(colour, (texture, (mottle, mottle, mottle * 0.8))), box, mask, opacity)

    def jitter(self, reach: float) -> complex:
        return complex(self.chance.uniform(-reach, reach), self.chance.uniform(-reach, reach))

    def paste(self, paint: Image.Image | Colour, box: Box, mask: Image.Image, opacity: float = 1) -> None:
        if opacity < 1:
            mask = mask.point([round(value * opacity) for value in range(256)])
        self.image.paste(paint, tuple(edge * SCALE for edge in box), mask)  # type: ignore[arg-type]

    def lay(self, sketch: Sketch, within: Shape | None = None) -> None:
        """Puts a sketch on the picture. With `within`, it covers that shape exactly, and must be opaque there."""
        sheet = sketch.finished()
        self.paste(sheet.convert("RGB"), sketch.box, coverage(within, sketch.box) if within else sheet.getchannel("A"))

    def shadow(self, shape: Shape, length: float, opacity: float, softness: float = 0.9) -> None:
        """Faint enough that nobody takes it for part of the obstacle."""
        steps = max(1, round(length / 1.5))
        cast = [part + SHADOWWARD * length * (step + 1) / steps for step in range(steps) for part in shape]
        box = bounds(cast, round(3 * softness) + 2)
        self.paste(
            DESERT_SHADOW if self.ground == "desert" else SHADOW, box, blurred(coverage(cast, box), softness), opacity
        )
