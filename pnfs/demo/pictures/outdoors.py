"""Land, sea and town."""

from math import cos, sin, tau

from pnfs.demo.pictures.canvas import HEIGHT, WIDTH, Canvas, mix
from pnfs.demo.pictures.scenery import pines, ridge, sun, towers, water, yacht


def hills(c: Canvas) -> None:
    sun_x = sun(c, 220)
    ridge(c, 310, 40, mix(c.horizon, c.far, 0.6))
    pines(c, ridge(c, 375, 28, c.depth(0.2)), 36, c.depth(0.2))
    water(c, 430, sun_x)
    pines(c, ridge(c, 615, 32, c.near), 170, c.near)


def mountains(c: Canvas) -> None:
    sun(c, 170)
    for left in c.random.sample(range(0, WIDTH + 1, 240), 6):
        x, y = left + c.random.uniform(-50, 50), c.random.uniform(170, 330)
        c.shape([(x - 440, y + 440), (x, y), (x + 440, y + 440)], c.far)
        c.shape(
            [(x - 70, y + 70), (x, y), (x + 70, y + 70), (x + 30, y + 56), (x, y + 88), (x - 32, y + 54)],
            c.light,
        )
        c.shape([(x, y), (x + 440, y + 440), (x + 70, y + 440), (x - 12, y + 150)], (*c.near, 60))
    pines(c, ridge(c, 530, 26, c.depth(0.6)), 55, c.depth(0.6))
    pines(c, ridge(c, 620, 26, c.near), 130, c.near)


def turbines(c: Canvas) -> None:
    sun(c, 300)
    ridge(c, 440, 24, mix(c.horizon, c.far, 0.7))
    for level, nearness, height, places in (500, 0.3, 150, (22, 62, 178)), (590, 0.85, 320, (44, 100, 150)):
        crest = ridge(c, level, 26, c.depth(nearness))
        for x, ground in (crest[place] for place in places):
            hub, thick, turn = ground - height, height / 40, c.random.uniform(0, tau)
            c.shape(
                [
                    (x - thick, ground + 4),
                    (x - thick / 3, hub),
                    (x + thick / 3, hub),
                    (x + thick, ground + 4),
                ],
                c.light,
            )
            for angle in turn, turn + tau / 3, turn - tau / 3:
                blade = (0, 0), (height / 9, 0.24), (height / 2, 0), (height / 9, -0.1)
                c.shape([(x + r * cos(angle + off), hub + r * sin(angle + off)) for r, off in blade], c.light)
            c.disc(x, hub, thick * 1.1, c.accent)


def bridge(c: Canvas) -> None:
    sun_x = sun(c, 300)
    ridge(c, 450, 20, mix(c.horizon, c.far, 0.6))
    towers(c, 500, 110, c.far, lit=0)
    water(c, 500, sun_x)
    cable = [(x, 415 - 270 * (abs(x % 600 - 300) / 300 - 1) ** 2) for x in range(0, WIDTH + 1, 5)]
    c.line(cable, c.near, 5)
    for x, y in cable[::4]:
        c.line([(x, y), (x, 440)], c.near, 1)
    c.box(0, 436, WIDTH, 15, c.near)
    for x in 300, 900:
        for leg in x - 19, x + 9:
            c.box(leg, 135, 10, 410, c.near)
        for y in 142, 230, 330, 490:
            c.box(x - 19, y, 38, 13, c.near)
        c.box(x - 34, 535, 68, 18, c.near)
    yacht(c, 640, 605, 55)


def harbour(c: Canvas) -> None:
    sun_x = sun(c, 200)
    towers(c, 430, 170, mix(c.horizon, c.far, 0.8), lit=0.08)
    water(c, 430, sun_x)
    x = c.random.randint(300, 440)
    c.box(x + 190, 355, 46, 60, c.accent)
    c.box(x + 190, 350, 46, 14, c.near)
    for left, top, width in (x + 110, 405, 240), (x + 50, 450, 360):
        c.box(left, top, width, 52, c.light)
        c.box(left - 8, top, width + 16, 5, c.near)
        for window in range(left + 15, left + width - 20, 31):
            c.box(window, top + 17, 20, 16, c.depth(0.6))
    c.shape([(x, 500), (x + 500, 490), (x + 445, 560), (x + 22, 560)], c.near)
    c.disc(x + 200, 562, 300, (*c.light, 150), squash=0.012)


def sails(c: Canvas) -> None:
    sun_x = sun(c, 240)
    ridge(c, 385, 22, c.far)
    water(c, 410, sun_x)
    for x, y, size in (150, 440, 45), (1040, 455, 60), (340, 490, 90), (680, 580, 240):
        yacht(c, x, y, size)


def lighthouse(c: Canvas) -> None:
    water(c, 450, sun(c, 330))
    x = c.random.choice([520, 660])
    c.shape([(x, 170), (0, 60), (0, 230)], (*c.light, 60))
    for band in range(5):
        top, half = 200 + band * 56, 27 + band * 4
        outline = [(x - half, top), (x + half, top), (x + half + 4, top + 56), (x - half - 4, top + 56)]
        c.shape(outline, c.accent if band % 2 else c.light)
    c.box(x - 19, 152, 38, 42, c.accent)
    c.box(x - 38, 192, 76, 9, c.near)
    c.shape([(x - 30, 154), (x, 122), (x + 30, 154)], c.near)
    rock = [
        (-330, HEIGHT),
        (-220, 570),
        (-150, 550),
        (-90, 478),
        (130, 470),
        (210, 540),
        (330, 580),
        (420, HEIGHT),
    ]
    c.shape([(x + dx, y) for dx, y in rock], c.near)
    yacht(c, 170, 520, 42)


def skyline(c: Canvas) -> None:
    sun_x = sun(c, 190)
    towers(c, 560, 370, mix(c.horizon, c.far, 0.7), lit=0)
    towers(c, 560, 290, c.depth(0.4), lit=0.08)
    towers(c, 560, 200, c.near, lit=0.3)
    water(c, 560, sun_x)


def town(c: Canvas) -> None:
    sun(c, 170)
    pines(c, ridge(c, 340, 34, c.far), 45, c.far)
    c.box(570, 260, 60, 300, c.depth(0.6))
    c.shape([(562, 262), (600, 120), (638, 262)], c.near)
    c.disc(600, 300, 17, c.light)
    for eaves, haze in (420, 0.55), (540, 0.1):
        for x in range(-c.random.randint(10, 80), WIDTH, 124):
            top = eaves + c.random.randint(-28, 28)
            c.box(
                x, top, 120, HEIGHT, mix(c.random.choice([c.light, c.accent, c.horizon]), c.depth(0.4), haze)
            )
            c.box(x + 86, top - 56, 14, 44, c.depth(1 - haze / 2))
            c.shape([(x - 6, top), (x + 60, top - 64), (x + 126, top)], c.depth(1 - haze / 2))
            for left in 22, 76:
                for down in 20, 74:
                    c.box(x + left, top + down, 22, 30, c.depth(1 - haze / 2))
    c.box(0, 655, WIDTH, 20, c.near)


SCENES = {
    scene.__name__: scene
    for scene in (hills, mountains, turbines, bridge, harbour, sails, lighthouse, skyline, town)
}
