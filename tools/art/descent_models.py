"""Makes the descent game's models and textures.

The tower is a hexagon. A leg of the way down is modelled along one wall: it starts in a corner, at the origin, and runs
toward -Z with the wall on its left, at x = 0.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from carving import add_block
from chambers_props import semicircle
from modelling import place, tube
from shapes import Point, Shape
from staging import save_library
from textures import masonry, mottled

GAME = Path(__file__).resolve().parents[2] / "games" / "descent"
SIDE, HEIGHT, STOREY = 22.0, 150.0, 12.0
APOTHEM = SIDE * math.sqrt(3) / 2
LANDING, DEPTH = 3.5, 4.0  # How far a corner's landing runs along each wall, and how far it stands out.
FIN = 15.5  # m along a leap's wall at which it is barred.

Outline = Sequence[tuple[float, float]]  # In x and z, anticlockwise from above.
Ledge = tuple[float, float, float]  # Where it starts and ends along the wall, and how far down it is.

# Each kind of leg: its ledges, and how far down the next landing is.
LEGS: dict[str, tuple[list[Ledge], float]] = {
    "steps": ([(3.5, 8.5, 4), (8.5, 13.5, 8), (13.5, 18.5, 12)], 16),
    "jumps": ([(7, 15, 3.25)], 6.5),
    "stones": ([(6.2, 9.7, 3), (12.3, 15.8, 6)], 9),
    "crumble": ([], 9),
    "dash": ([(10.8, 18.5, 1.5)], 6),
    "run": ([], 4),
    "leap": ([], 7.25),
}

PLAIN = {"iron": "Kd 0.13 0.14 0.19", "brass": "Kd 0.8 0.62 0.3", "night": "Kd 0.04 0.05 0.1",
         "pane": "Kd 0 0 0\nKe 0.32 0.45 0.8", "edge": "Kd 0.9 0.85 0.7\nKe 0.75 0.68 0.5", "glow": "Kd 0.5 0.5 0.5"}


def slab(shape: Shape, outline: Outline, top: float, root: tuple[float, float], taper: float) -> None:
    """A paved floor with a pale rim, on masonry that narrows to `root`, `taper` metres below."""
    def ring(y: float, share: float, toward: tuple[float, float] = root) -> list[Point]:
        return [(x + (toward[0] - x) * share, top + y, z + (toward[1] - z) * share) for x, z in outline]

    middle = float(np.mean([x for x, _ in outline])), float(np.mean([z for _, z in outline]))
    rings = [ring(0, 0.06, middle), ring(0, 0), ring(-0.1, 0), ring(-0.55, 0), ring(-0.55, 0.12), ring(-taper, 0.75)]
    shape.polygon("flags", rings[0])
    for material, high, low in zip(("edge", "edge", "trim", "trim", "ashlar"), rings, rings[1:]):
        for i in range(len(outline)):
            shape.polygon(material, [low[i - 1], low[i], high[i], high[i - 1]])
    shape.polygon("trim", rings[-1][::-1])


def ledge(shape: Shape, start: float, end: float, drop: float) -> None:
    outline = [(0, -start), (DEPTH - 0.9, -start), (DEPTH - 0.4, -start - 0.5), (DEPTH - 0.4, 0.5 - end),
               (DEPTH - 0.9, -end), (0, -end)]
    slab(shape, outline, -drop, (0, -(start + end) / 2), 3)


def landing() -> Shape:
    shape, (sin, cos) = Shape(), (math.sin(math.pi / 3), math.cos(math.pi / 3))
    back = LANDING * sin, LANDING * cos
    slab(shape, [(0, 0), back, (back[0] + DEPTH * cos, back[1] - DEPTH * sin), (DEPTH, -LANDING), (0, -LANDING)],
         0, (0, 0), 4)
    return shape


def chain(shape: Shape, foot: Point, length: float, link: float) -> None:
    one = Shape()
    loop = [(0.3, 0), (0.3, 1), (0, 1.25), (-0.3, 1), (-0.3, 0), (0, -0.25), (0.3, 0)]
    tube(one, "iron", [(x * link, y * link, 0, link * 0.11) for x, y in loop], 3)
    for i in range(round(length / link / 1.25)):
        place(shape, one, (foot[0], foot[1] + i * link * 1.25, foot[2]), i % 2 * 90)


def leg(kind: str) -> Shape:
    shape = landing()
    for each in LEGS[kind][0]:
        ledge(shape, *each)
    if kind == "leap":
        add_block(shape, "ashlar", ((0, 1.6), (-6, 5), (-FIN - 1.2, -FIN)))
        add_block(shape, "trim", ((0, 1.8), (5, 5.5), (-FIN - 1.4, 0.2 - FIN)))
        slab(shape, [(2.6, -13), (3.6, -12), (8, -12), (9, -13), (9, -18), (8, -19), (3.6, -19), (2.6, -18)], -2.8,
             (5.8, -15.5), 2.5)
    return shape


def loose_stone() -> Shape:
    shape = Shape()
    slab(shape, [(-1.7, 1.2), (-0.9, 1.8), (1.3, 1.7), (1.8, 0.4), (1.5, -1.7), (-0.3, -1.8), (-1.7, -1.4)], 0,
         (0, 0), 1.6)
    return shape


def chevrons(end: float) -> Shape:
    """They mark a wall to run on, and sink as a runner does."""
    shape = Shape()
    for along in np.arange(4.2, end, 1.4):
        y = 1.9 - 1.6 * ((along - 4) / 14) ** 2
        for rise in (0.45, -0.45):
            stroke = [(0.03, y, -along - 0.45), (0.03, y, -along - 0.7), (0.03, y + rise, -along - 0.25),
                      (0.03, y + rise, -along)]
            shape.polygon("glow", stroke[::1 if rise > 0 else -1])
    return shape


def tower() -> Shape:
    shape, wall = Shape(), Shape()
    for y in np.arange(0, HEIGHT + 18, STOREY):
        wall.polygon("ashlar", [(0, y, 0), (0, y, -SIDE), (0, y + STOREY, -SIDE), (0, y + STOREY, 0)])
    wall.turned("trim", (0, 0, 0), [(0.8, 0), (0.8, HEIGHT + 21), (0, HEIGHT + 24)], 6)
    wall.polygon("flags", [(0, 0, 0), (APOTHEM, 0, -SIDE / 2), (0, 0, -SIDE)])
    for along in range(1, 22, 4):
        add_block(wall, "ashlar", ((-1, 0), (HEIGHT + 18, HEIGHT + 20), (-along - 3, -along - 1)))
    side = Shape()
    place(side, wall, (-APOTHEM, 0, SIDE / 2))
    for i in range(6):
        place(shape, side, (0, 0, 0), -60 * i)
    shape.turned("trim", (0, 0, 0), [(7, 0), (7, 0.3), (5.8, 0.3), (5.8, 0.6), (0, 0.6)], 6)
    return shape


def storey(filling: str) -> Shape:
    """A cornice under three arches, for a stretch of wall that the way does not cross."""
    shape, bay = Shape(), Shape()
    inner, outer = semicircle(1.1, 6.5, 6), semicircle(1.55, 6.5, 6)
    for i in range(6):
        bay.prism("trim", [outer[i], outer[i + 1], inner[i + 1], inner[i]], 0.3, 0)
    for x in (-1.32, 1.32):
        bay.box("trim", (x, 2, 0.15), (0.45, 4.5, 0.3))
    bay.box("trim", (0, 1.6, 0.2), (3.5, 0.4, 0.4))
    bay.polygon(filling, [(x, y, 0.04) for x, y in [(-1.1, 2), (1.1, 2), *inner]])
    for foot, size in (((-0.37, 2), (0.09, 5.5)), ((0.37, 2), (0.09, 5.5)), ((0, 3.6), (2.2, 0.09)),
                       ((0, 5.2), (2.2, 0.09)), ((0, 6.5), (2.2, 0.09))):
        bay.box("iron", (*foot, 0.08), (*size, 0.06))
    for along in (5, 11, 17):
        place(shape, bay, (0, 0, -along), 90)
    add_block(shape, "trim", ((0, 0.3), (0, 0.6), (-SIDE, 0)))
    return shape


def crystals() -> Shape:
    """A cluster about 2 m high."""
    shape, random = Shape(), np.random.default_rng(70)
    for i in range(9):
        shard, length = Shape(), random.uniform(0.7, 1.5) if i else 2.1
        rings = [[(radius * length * math.sin(a), y * length, radius * length * math.cos(a))
                  for a in np.arange(5) * math.tau / 5] for radius, y in ((0.07, -0.1), (0.13, 0.74))]
        for k in range(5):
            shard.polygon("glow", [rings[0][k - 1], rings[0][k], rings[1][k], rings[1][k - 1]])
            shard.polygon("glow", [rings[1][k - 1], rings[1][k], (0, length, 0)])
        place(shape, shard, (0, 0, 0), i * 137.5, random.uniform(22, 58) if i else 4)
    return shape


def lamp() -> Shape:
    """A cage on a bracket, whose flame is at the origin. The wall is 1.8 m along -X."""
    shape = Shape()
    shape.turned("brass", (0, 0, 0), [(0, 0.3), (0.42, 0.3), (0.1, 0.6), (0.03, 0.65), (0.03, 1)], 6)
    shape.turned("brass", (0, 0, 0), [(0, -0.6), (0.26, -0.36), (0, -0.36)], 6)
    for a in np.arange(6) * math.tau / 6:
        tube(shape, "iron", [(r * math.sin(a), y, r * math.cos(a), 0.025) for r, y in ((0.24, -0.36), (0.35, 0.3))], 3)
    tube(shape, "iron", [(-1.8, 1, 0, 0.06), (0.25, 1, 0, 0.04)], 4)
    tube(shape, "iron", [(-1.8, -0.2, 0, 0.05), (-1.2, 0.6, 0, 0.04), (-0.4, 1, 0, 0.04)], 4)
    return shape


def chandelier() -> Shape:
    """With the chain up to the next one."""
    shape = Shape()
    shape.turned("brass", (0, 0, 0), [(3.6, 0), (4, 0), (4.1, 0.5), (3.6, 0.5), (3.6, 0)], 12)
    for a in np.arange(6) * math.tau / 6:
        for y in (0.3, 6):
            tube(shape, "iron", [(3.8 * math.sin(a), 0.3, 3.8 * math.cos(a), 0.07), (0, y, 0, 0.07)], 3)
    chain(shape, (0, 0.5, 0), 24.5, 1.1)
    return shape


def hangers() -> Shape:
    """What holds up a leap's platform."""
    shape = Shape()
    for along in (12.8, 18.2):
        chain(shape, (8.3, -2.8, -along), 10, 0.45)
        add_block(shape, "iron", ((0, 8.8), (7.3, 7.8), (-along - 0.2, 0.2 - along)))
        tube(shape, "iron", [(0, 12, -along, 0.12), (8, 7.7, -along, 0.12)], 4)
    return shape


def main() -> None:
    save_library(GAME / "models" / "descent.mtl", PLAIN, {
        "ashlar": (masonry(71, 5, 3, (0.62, 0.63, 0.7), (0.38, 0.4, 0.5)), 4, 0.03),
        "flags": (masonry(72, 3, 3, (0.74, 0.72, 0.72), (0.55, 0.54, 0.58)), 3, 0.015),
        "trim": (mottled(73, (0.7, 0.69, 0.72), (0.5, 0.5, 0.57), 0.02), 3, 0)}, parallax=True)
    models = {kind: leg(kind) for kind in LEGS} | {
        "tower": tower(), "windows": storey("pane"), "niches": storey("night"), "crystals": crystals(), "lamp": lamp(),
        "run_marks": chevrons(18), "leap_marks": chevrons(10), "chandelier": chandelier(), "hangers": hangers(),
        "loose_stone": loose_stone()}
    for name, shape in models.items():
        shape.save(GAME / "models" / f"{name}.obj", "descent.mtl")


if __name__ == "__main__":
    main()
