"""A few shapes in a few colours."""

from collections.abc import Iterable
from io import BytesIO
from random import Random

from PIL import Image, ImageColor, ImageDraw

WIDTH, HEIGHT = 1200, 675
OVERSAMPLING = 3  # Pillow does not smooth edges, so draw large and shrink

Point = tuple[float, float]
Colour = tuple[int, ...]

# Top of the sky, horizon, distance, foreground, light, accent.
PALETTES = {
    "dawn": ("#eeb19b", "#fcebcf", "#b79aa8", "#2f3559", "#fffaf0", "#dd5f4b"),
    "day": ("#9ccbd6", "#f3f0dc", "#7fb5a4", "#143f4a", "#fffdf5", "#eda63a"),
    "dusk": ("#54477d", "#f6a877", "#b0647c", "#231d3f", "#ffe9c4", "#f08a4b"),
    "night": ("#0e1b38", "#35608a", "#2c5580", "#0a1428", "#f4eed8", "#f2b84b"),
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


class Canvas:
    """Starts as an empty sky."""

    def __init__(self, palette: str, seed: str) -> None:
        colours = map(ImageColor.getrgb, PALETTES[palette])
        self.sky, self.horizon, self.far, self.near, self.light, self.accent = colours
        self.random = Random(seed)
        self._image = Image.new("RGB", (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image, "RGBA")
        self.fade(0, self.sky, self.horizon, over=460)

    def depth(self, nearness: float) -> Colour:
        return mix(self.far, self.near, nearness)

    def fade(self, top: int, start: Colour, end: Colour, over: int) -> None:
        for y in range(top, HEIGHT):
            self.box(0, y, WIDTH, 1, mix(start, end, min(1, (y - top) / over)))

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self._draw.rectangle(_scaled([(x, y), (x + width, y + height)]), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
        self._draw.ellipse(
            _scaled([(x - radius, y - radius * squash), (x + radius, y + radius * squash)]), colour
        )

    def ring(self, x: float, y: float, radius: float, colour: Colour, width: int, squash: float = 1) -> None:
        bounds = _scaled([(x - radius, y - radius * squash), (x + radius, y + radius * squash)])
        self._draw.ellipse(bounds, outline=colour, width=width * OVERSAMPLING)

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(_scaled(points), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: int) -> None:
        self._draw.line(_scaled(points), colour, width * OVERSAMPLING, joint="curve")

    def jpeg(self) -> bytes:
        file = BytesIO()
        self._image.reduce(OVERSAMPLING).save(file, "JPEG", quality=90, subsampling=0)
        return file.getvalue()


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]
