"""Parts that several scenes share."""

from math import sin, tau

from pnfs.demo.pictures.canvas import HEIGHT, WIDTH, Canvas, Colour, Point, mix


def sun(c: Canvas, y: float) -> float:
    """Draws the sun or moon among clouds, and returns how far across it stands."""
    x = c.random.choice([c.random.uniform(220, 420), c.random.uniform(780, 980)])
    for radius, opacity in (170, 20), (115, 34), (66, 255):
        c.disc(x, y, radius, (*c.light, opacity))
    for left in range(-60, WIDTH, 330):
        cloud_y, length = c.random.uniform(50, 230), c.random.uniform(80, 150)
        c.disc(left + length, cloud_y, length, (*c.light, 45), squash=0.09)
    return x


def ridge(c: Canvas, level: float, swell: float, colour: Colour) -> list[Point]:
    phase, length = c.random.uniform(0, tau), c.random.uniform(150, 240)
    crest: list[Point] = [
        (x, level + swell * (sin(x / length + phase) + 0.3 * sin(2.3 * x / length - phase)))
        for x in range(0, WIDTH + 1, 6)
    ]
    c.shape([*crest, (WIDTH, HEIGHT), (0, HEIGHT)], colour)
    return crest


def water(c: Canvas, level: int, sun_x: float) -> None:
    c.fade(level, mix(c.horizon, c.far, 0.6), c.depth(0.75), over=HEIGHT - level)
    for y in range(level + 8, HEIGHT, 13):
        c.disc(sun_x + c.random.uniform(-25, 25), y, c.random.uniform(25, 90), (*c.light, 130), squash=0.03)
        c.box(c.random.uniform(0, WIDTH), y, c.random.uniform(40, 130), 1.5, (*c.light, 50))


def pines(c: Canvas, crest: list[Point], height: float, colour: Colour) -> None:
    for x, y in c.random.sample(crest[:55] + crest[-40:], 18):
        tall = height * c.random.uniform(0.6, 1.2)
        for tier in 0, 0.3:
            base = y + 6 - tall * tier
            c.shape(
                [(x - tall * (0.24 - tier / 5), base), (x, y - tall), (x + tall * (0.24 - tier / 5), base)],
                colour,
            )


def yacht(c: Canvas, x: float, y: float, size: float) -> None:
    for outline, colour in (
        ([(0, -1.5), (0, -0.16), (-0.62, -0.16)], c.light),
        ([(0.05, -1.3), (0.55, -0.16), (0.05, -0.16)], c.accent),
        ([(-0.65, -0.1), (0.68, -0.1), (0.48, 0.07), (-0.55, 0.07)], c.near),
    ):
        c.shape([(x + dx * size, y + dy * size) for dx, dy in outline], colour)


def towers(c: Canvas, ground: int, tallest: int, colour: Colour, lit: float) -> None:
    x = -20
    while x < WIDTH:
        width, top = c.random.randrange(54, 109, 18), ground - c.random.randint(tallest // 3, tallest)
        c.box(x, top, width, ground - top, colour)
        c.box(x + width / 4, top - c.random.choice([0, 10, 18]), width / 2, 20, colour)
        for left in range(x + 12, x + width - 12, 18):
            for y in range(top + 16, ground - 14, 24):
                if c.random.random() < lit:
                    c.box(left, y, 8, 11, c.random.choice([c.light, c.accent]))
        x += width + 5
