"""Flat editorial illustrations, the same for the same arguments."""

from functools import cache

from pnfs.demo.pictures import outdoors, subjects
from pnfs.demo.pictures.canvas import Canvas

SCENES = outdoors.SCENES | subjects.SCENES


@cache
def illustrate(scene: str, palette: str, seed: str) -> bytes:
    canvas = Canvas(palette, seed)
    SCENES[scene](canvas)
    return canvas.jpeg()
