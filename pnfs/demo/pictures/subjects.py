"""Politics, sport, the arts, money and science."""

from math import cos, sin, tau

from pnfs.demo.pictures.canvas import HEIGHT, WIDTH, Canvas, mix
from pnfs.demo.pictures.scenery import sun, towers


def assembly(c: Canvas) -> None:
    sun(c, 240)
    towers(c, 620, 260, c.far, lit=0)
    c.line([(600, 70), (600, 170)], c.near, 3)
    c.shape([(601, 70), (660, 86), (601, 102)], c.accent)
    c.disc(600, 275, 120, c.near)
    c.box(470, 270, 260, 110, mix(c.light, c.far, 0.4))
    c.box(190, 420, 820, 190, mix(c.light, c.far, 0.4))
    c.box(178, 410, 844, 14, c.near)
    for x in range(215, 990, 50):
        c.box(x, 460, 20, 90, c.depth(0.7))
    c.box(400, 400, 400, 200, c.depth(0.85))
    c.shape([(375, 412), (375, 392), (600, 305), (825, 392), (825, 412)], c.light)
    c.disc(600, 365, 19, c.accent)
    for x in range(400, 800, 54):
        c.box(x, 412, 22, 180, c.light)
    for step in range(3):
        c.box(380 - 22 * step, 584 + 10 * step, 440 + 44 * step, 10, mix(c.light, c.far, step / 4))
    c.box(0, 610, WIDTH, 65, c.near)


def pitch(c: Canvas) -> None:
    c.box(0, 215, WIDTH, 140, c.near)
    for y in range(228, 340, 14):
        for x in range(y % 4 * 3, WIDTH, 14):
            c.disc(x, y + c.random.uniform(-2, 2), 4, (*c.random.choice([c.light, c.accent, c.far]), 190))
    grass = mix((58, 150, 96), c.far, 0.25)
    for stripe in range(-9, 9):
        corners = (
            (stripe * 80, 350),
            (stripe * 80 + 80, 350),
            (stripe * 170 + 170, HEIGHT),
            (stripe * 170, HEIGHT),
        )
        c.shape([(600 + x, y) for x, y in corners], mix(grass, c.near, stripe % 2 * 0.14))
    c.line([(-20, 640), (160, 372), (1040, 372), (1220, 640)], c.light, 3)
    c.line([(600, 372), (600, HEIGHT)], c.light, 4)
    c.ring(600, 500, 200, c.light, 4, squash=0.3)
    for x in 150, 1050:
        c.shape([(x, 80), (1200 - x, HEIGHT), (x + (600 - x) / 5, HEIGHT)], (*c.light, 24))
        c.box(x - 4, 90, 8, 130, c.near)
        c.box(x - 48, 52, 96, 50, c.near)
        for lamp in range(8):
            c.disc(x - 33 + lamp % 4 * 22, 66 + lamp // 4 * 22, 8, c.light)


def stage(c: Canvas) -> None:
    c.fade(0, c.near, c.depth(0.4), over=500)
    c.box(0, 500, WIDTH, 175, c.depth(0.75))
    for source in 330, 870:
        c.shape([(source, 0), (770, 535), (430, 535)], (*c.light, 45))
    c.disc(600, 535, 172, c.light, squash=0.15)
    c.disc(600, 352, 18, c.near)
    c.shape([(583, 374), (617, 374), (612, 425), (648, 536), (552, 536), (588, 425)], c.near)
    c.line([(540, 358), (566, 390), (600, 378), (634, 390), (660, 358)], c.near, 8)
    for fold in range(7, 0, -1):
        drape = [(fold * (48 - 24 * sin(min(y, 430) / 275)), y) for y in range(0, 581, 10)]
        colour = mix(c.accent, c.near, 0.15 + fold % 2 * 0.2)
        c.shape([(0, 0), *drape, (0, 580)], colour)
        c.shape([(WIDTH, 0), *((WIDTH - x, y) for x, y in drape), (WIDTH, 580)], colour)
    for x in range(0, WIDTH + 1, 60):
        c.disc(x, 0, 48, mix(c.accent, c.near, 0.45))
        head = c.random.uniform(605, 628)
        c.disc(x, head, 19, c.near)
        c.disc(x, head + 56, 42, c.near)


def orbit(c: Canvas) -> None:
    c.fade(0, c.near, c.sky, over=HEIGHT)
    for _ in range(150):
        c.disc(c.random.uniform(0, WIDTH), c.random.uniform(0, HEIGHT), c.random.uniform(0.6, 2), c.light)
    for spread in 260, 160, 70:
        c.shape([(400, 335), (WIDTH, 110 - spread), (WIDTH, 110 + spread), (455, 488)], (*c.horizon, 48))
    c.ring(420, 410, 350, (*c.light, 130), 2, squash=0.52)
    for radius, colour in (125, (*c.light, 30)), (88, c.light):
        c.disc(420, 410, radius, colour)
    for x, y, radius in (392, 380, 20), (455, 425, 14), (402, 452, 11), (446, 366, 8):
        c.disc(x, y, radius, (*c.far, 110))
    c.line([(610, 300), (780, 300)], c.light, 3)
    c.box(673, 276, 44, 48, c.accent)
    c.disc(695, 268, 22, c.light, squash=0.3)
    for left in 590, 614, 638, 731, 755, 779:
        c.box(left, 282, 21, 36, mix(c.horizon, c.light, 0.5))


def chart(c: Canvas) -> None:
    c.fade(0, c.horizon, c.light, over=HEIGHT)
    for level in range(100, 601, 100):
        c.box(80, level, 1040, 1, c.far)
    tops = [(140 + bar * 84, 480 - bar * 26 + c.random.uniform(-45, 45)) for bar in range(12)]
    for bar, (x, y) in enumerate(tops):
        c.box(x - 29, y, 58, 600 - y, c.depth(bar / 11))
        c.disc(x, y - 60, 11, c.accent)
    c.line([(x, y - 60) for x, y in tops], c.accent, 6)


def circuit(c: Canvas) -> None:
    c.fade(0, c.near, c.depth(0.6), over=HEIGHT)
    for pin in range(-3, 4):
        for side in -1, 1:
            bend, end = 260 - abs(pin) * 32, c.random.randint(390, 560)
            colour = c.random.choice([c.horizon, c.far, c.accent])
            trace = [(0, pin * 28), (bend, pin * 28), (bend + abs(pin) * 52, pin * 80), (end, pin * 80)]
            c.line([(600 + side * x, 338 + y) for x, y in trace], colour, 5)
            c.disc(600 + side * end, 338 + pin * 80, 12, colour)
            tip = 338 + side * c.random.uniform(170, 300)
            c.line([(600 + pin * 28, 338), (600 + pin * 28, tip)], colour, 5)
            c.disc(600 + pin * 28, tip, 9, colour)
    for half, colour in (122, c.light), (114, c.near), (62, c.accent):
        c.box(600 - half, 338 - half, 2 * half, 2 * half, colour)


def cells(c: Canvas) -> None:
    for _ in range(50):
        c.disc(
            c.random.uniform(0, WIDTH), c.random.uniform(0, HEIGHT), c.random.uniform(4, 26), (*c.light, 70)
        )
    for x, y, radius in (580, 340, 175), (210, 170, 95), (980, 490, 120), (960, 120, 66), (220, 540, 70):
        for spoke in range(20):
            tip = x + 1.2 * radius * cos(spoke * tau / 20), y + 1.2 * radius * sin(spoke * tau / 20)
            c.line([(x, y), tip], c.depth(0.7), radius // 30)
            c.disc(*tip, radius / 17, c.depth(0.7))
        c.disc(x, y, radius, c.depth(0.7))
        c.disc(x, y, radius * 0.9, mix(c.far, c.light, 0.55))
        c.disc(x - radius / 8, y - radius / 10, radius * 0.34, c.accent)
        for _ in range(9):
            angle = c.random.uniform(0, tau)
            c.disc(x + 0.68 * radius * cos(angle), y + 0.68 * radius * sin(angle), radius / 16, c.light)


SCENES = {scene.__name__: scene for scene in (assembly, pitch, stage, orbit, chart, circuit, cells)}
