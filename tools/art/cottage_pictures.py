"""Draws the cottage game's pictures: faces, windows, papers and chalk. cottage_textures.py saves them."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from lettering import write
from textures import noise

Ink = tuple[int, ...]
CHALK, PAPER, DARK, RED = (226, 224, 208, 255), (206, 196, 164), (34, 28, 26), (168, 34, 28)

# Outlines on a 64 by 64 tile, and where the eyes go.
ANIMALS = {
    "hare": ([10, 52, 8, 44, 13, 42, 17, 33, 28, 29, 38, 30, 40, 25, 29, 8, 34, 7, 44, 21, 42, 5, 47, 6, 49, 22, 57, 29,
              55, 34, 47, 36, 45, 46, 50, 54, 42, 54, 38, 46, 33, 50, 38, 54, 16, 54], [(49, 27)]),
    "fox": ([10, 8, 25, 21, 39, 21, 54, 8, 53, 28, 59, 37, 42, 46, 32, 58, 22, 46, 5, 37, 11, 28],
            [(22, 33), (42, 33)]),
    "owl": ([16, 6, 26, 12, 38, 12, 48, 6, 47, 24, 51, 36, 44, 50, 38, 53, 56, 54, 56, 57, 8, 57, 8, 54, 26, 53, 20, 50,
             13, 36, 17, 24], [(25, 21), (39, 21)]),
    "moth": ([32, 22, 24, 8, 30, 24, 5, 14, 7, 30, 22, 36, 12, 44, 20, 54, 30, 42, 32, 54, 34, 42, 44, 54, 52, 44, 42,
              36, 57, 30, 59, 14, 34, 24, 40, 8], [(16, 25), (48, 25)]),
}


def sheet(width: int, height: int, ground: Ink) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA" if len(ground) == 4 else "RGB", (width, height), ground)
    return picture, ImageDraw.Draw(picture)


def aged(picture: Image.Image, amount: float = 0.07) -> Image.Image:
    values = np.array(picture, dtype=np.float64)
    stains = np.tile(noise(40, 14) + 0.6 * noise(41, 2), (2, 2))[:picture.height, :picture.width]
    values[..., :3] *= 1 + amount * stains[..., None]
    return Image.fromarray(values.clip(0, 255).astype(np.uint8))


def window(pane: Ink) -> Image.Image:
    picture, draw = sheet(48, 48, (30, 26, 22))
    for x, y in ((x, y) for x in range(3) for y in range(3)):
        draw.rectangle((2 + x * 15, 2 + y * 15, 14 + x * 15, 14 + y * 15), tuple(v - y * v // 7 for v in pane))
    draw.line([(33, 3), (39, 10), (36, 14), (39, 10), (45, 8)], (30, 26, 22))
    return aged(picture)


def door() -> Image.Image:
    picture, draw = sheet(48, 96, (74, 88, 80))
    for x in range(0, 48, 8):
        draw.line([(x, 0), (x, 96)], (34, 38, 34))
        draw.line([(x + 1, 0), (x + 1, 96)], (96, 108, 96))
    for y in (14, 76):
        draw.rectangle((0, y, 47, y + 4), (36, 32, 30))
        draw.point([(x, y + 2) for x in range(4, 48, 8)], (130, 110, 90))
    return aged(picture, 0.13)


def crate() -> Image.Image:
    picture, draw = sheet(48, 48, (104, 84, 58))
    for y in range(0, 48, 8):
        draw.line([(0, y), (48, y)], (46, 36, 28))
    for ink, width in (((46, 36, 28), 8), ((132, 108, 76), 6)):
        draw.line([(2, 45), (45, 2), (2, 2), (2, 45), (45, 45), (45, 2)], ink, width)
    return aged(picture, 0.1)


def paper() -> Image.Image:
    picture, draw = sheet(32, 40, PAPER)
    random = np.random.default_rng(42)
    for y in range(6, 35, 4):
        draw.line([(x, y + random.integers(2)) for x in range(4, int(random.integers(20, 30)), 2)], (84, 74, 70))
    return aged(picture, 0.04)


def child(draw: ImageDraw.ImageDraw, x: int, y: int, coat: Ink, legs: int = 10) -> None:
    draw.ellipse((x - 6, y - 6, x + 6, y + 8), DARK)
    draw.ellipse((x - 4, y - 3, x + 4, y + 6), (226, 206, 178))
    draw.point([(x - 2, y + 1), (x + 2, y + 1)], DARK)
    draw.polygon([(x - 4, y + 7), (x + 4, y + 7), (x + 9, y + 24), (x - 9, y + 24)], coat)
    for side in (-3, 3):
        draw.line([(x + side, y + 25), (x + side, y + 24 + legs)], DARK, 2)


def poster() -> Image.Image:
    picture, draw = sheet(64, 80, PAPER)
    write(draw, "MISSING", 5, 5, 8, DARK, 1, 0)
    draw.rectangle((14, 18, 50, 60), (128, 128, 112))
    child(draw, 32, 29, RED, 7)
    write(draw, "ADA", 20, 65, 9, DARK, 1, 0)
    return aged(picture)


def portrait() -> Image.Image:
    picture, draw = sheet(64, 56, (118, 110, 88))
    child(draw, 22, 13, (60, 70, 84), 12)
    child(draw, 43, 19, RED, 6)
    draw.line([(17, 9), (27, 18), (16, 14), (28, 12), (18, 19), (25, 8)], (214, 206, 184))
    draw.rectangle((0, 0, 63, 55), None, (70, 50, 30), 4)
    return aged(picture)


def drawing() -> Image.Image:
    picture, draw = sheet(64, 64, PAPER)
    draw.line([(11, 60), (12, 18), (3, 6), (12, 18), (14, 3), (12, 18), (28, 8)], (90, 60, 36), 3)
    child(draw, 23, 28, (50, 80, 150), 8)
    draw.ellipse((17, 22, 29, 36), DARK)
    child(draw, 50, 30, RED, 6)
    return aged(picture, 0.04)


def dial() -> Image.Image:
    picture, draw = sheet(32, 32, (60, 42, 28))
    draw.ellipse((1, 1, 30, 30), PAPER)
    draw.point([(16 + 12 * math.sin(i * math.pi / 6), 16 + 12 * math.cos(i * math.pi / 6)) for i in range(12)], DARK)
    draw.line([(16, 5), (16, 16), (12, 23)], DARK, 2)
    return aged(picture)


def animal(name: str) -> Image.Image:
    picture, draw = sheet(64, 64, (44, 30, 24))
    outline, eyes = ANIMALS[name]
    draw.polygon(outline, (226, 206, 160))
    size = 5 if name == "owl" else 2
    for x, y in eyes:
        draw.ellipse((x - size, y - size, x + size, y + size), DARK)
    draw.rectangle((0, 0, 63, 63), None, (150, 116, 56), 2)
    return aged(picture, 0.04)


def face(hollow: bool) -> Image.Image:
    picture, draw = sheet(64, 64, (120, 124, 116) if hollow else (214, 180, 156))
    draw.ellipse((10, 0, 54, 62), (208, 208, 194) if hollow else (232, 202, 178))
    for x in (21, 43):
        if hollow:
            draw.ellipse((x - 9, 17, x + 9, 36), (104, 100, 98))
            draw.line([(x, 30), (x + 1, 47)], (110, 104, 100), 3)
            draw.ellipse((x - 7, 19, x + 7, 32), (4, 4, 6))
        else:
            draw.arc((x - 7, 20, x + 7, 32), 20, 160, (70, 46, 38), 2)
            draw.ellipse((x - 7, 36, x + 5, 44), (230, 176, 160))
    draw.line([(29, 40), (35, 40)], (120, 104, 96), 2)
    if hollow:
        draw.ellipse((26, 45, 38, 61), (10, 4, 6))
    else:
        draw.arc((24, 42, 40, 53), 30, 150, (150, 76, 70), 2)
    picture = picture.filter(ImageFilter.GaussianBlur(0.9))
    for x in (21, 42)[:2 * hollow]:
        ImageDraw.Draw(picture).rectangle((x, 25, x + 1, 26), (255, 255, 240))
    return aged(picture, 0.04 if hollow else 0.01)


def tallies() -> Image.Image:
    picture, draw = sheet(128, 96, (*CHALK[:3], 0))
    random = np.random.default_rng(43)
    for left, top in ((x, y) for x in range(4, 120, 20) for y in range(4, 86, 15)):
        if random.random() < 0.85:
            x, y = left + random.normal(0, 1.5), top + random.normal(0, 1.2)
            for i in range(4):
                draw.line([(x + i * 3.5, y), (x + i * 3.5 + random.normal(0, 0.8), y + 10)], CHALK)
            draw.line([(x - 2, y + 8), (x + 13, y + 2)], CHALK)
    return aged(picture, 0.15)


def scrawl(*lines: str) -> Image.Image:
    picture, draw = sheet(max(map(len, lines)) * 20 + 8, len(lines) * 28 + 6, (*CHALK[:3], 0))
    for row, line in enumerate(lines):
        write(draw, line, picture.width / 2 - len(line) * 10 + 3, 6 + row * 28, 20, CHALK, 2, 0.4)
    return aged(picture, 0.15)


def sign() -> Image.Image:
    picture, draw = sheet(96, 24, (176, 172, 152))
    write(draw, "WICK END", 6, 6, 11, DARK, 2, 0.05)
    return aged(picture, 0.1)


def pictures() -> dict[str, Image.Image]:
    return {
        "window": window((44, 56, 64)), "moon_glow": window((84, 108, 124)), "lamp_glow": window((255, 184, 96)),
        "door": door(), "crate": crate(), "paper": paper(), "poster": poster(), "portrait": portrait(),
        "drawing": drawing(), "dial": dial(), "sign": sign(), "face": face(True), "girl": face(False),
        "tallies": tallies(), "turn_round": scrawl("TURN", "ROUND", "NELL"), "count": scrawl("ONE TWO", "THREE"),
        "still": scrawl("I KEPT", "SO STILL"), **{name: animal(name) for name in ANIMALS},
    }


def page_art() -> dict[str, Image.Image]:
    title, draw = sheet(212, 46, (*CHALK[:3], 0))
    write(draw, "STATUES", 5, 7, 30, CHALK, 3, 0.22)
    ground, _ = sheet(160, 160, PAPER)
    return {"title": aged(title, 0.12), "paper": aged(ground, 0.018)}
