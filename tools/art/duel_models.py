"""Makes the duel game's props and textures."""

import math
from pathlib import Path

import numpy as np

from carving import add_block
from chambers_props import arch_head, semicircle
from cottage_props import barrel
from courtyard import crate
from modelling import place, point, tube
from shapes import Shape
from staging import save_library
from textures import Texture, masonry, mottled, noise, planks

GAME = Path(__file__).resolve().parents[2] / "games" / "duel"
LIBRARY = "duel.mtl"

PLAIN = {"iron": "Kd 0.14 0.13 0.15", "gold": "Kd 0.86 0.66 0.28", "cloth": "Kd 0.55 0.1 0.14",
         "bark": "Kd 0.24 0.18 0.17", "leaf": "Kd 0.62 0.22 0.12", "ivy": "Kd 0.24 0.33 0.16",
         "grass": "Kd 0.45 0.47 0.22", "slate": "Kd 0.22 0.22 0.32", "lit": "Kd 0 0 0\nKe 2.6 1.5 0.55",
         "carpet": "Kd 0.38 0.12 0.16", "coals": "Kd 0.1 0.05 0.03\nKe 1.2 0.4 0.08"}


def mossy(texture: Texture, seed: int, amount: float) -> Texture:
    """Moss grows in patches, and first in the joints."""
    share = np.clip(noise(seed, 70) * 0.4 + noise(seed + 1, 6) * 0.12 + amount - texture.height, 0, 0.8)[..., None]
    return Texture(texture.colour * (1 - share) + np.array([0.3, 0.35, 0.18]) * share, texture.height)


def tower(roofed: bool) -> Shape:
    """3 m in radius."""
    shape, random, slit = Shape(), np.random.default_rng(80), Shape()
    shape.turned("brick", (0, 0, 0), [(3.3, 0), (3, 1.5), (3, 10)], 12)
    shape.turned("stone", (0, 10, 0), [(3, 0), (3.5, 0.7), (3.5, 1), (0, 1)], 12)
    slit.box("lit" if roofed else "iron", (0, 7.4, 2.93), (0.35, 1.4, 0.1))
    for yaw in range(15, 360, 30):
        merlon = Shape()
        merlon.box("brick", (0, 11, 3.1), (1.85, 1.4 if roofed else random.choice([0.4, 0.7, 1.6, 2.6]), 0.6))
        place(shape, merlon, (0, 0, 0), yaw)
        if yaw % 90 == 45:
            place(shape, slit, (0, 0, 0), yaw)
    if roofed:
        shape.turned("slate", (0, 12.4, 0), [(0, 0), (4.1, 0), (2.2, 2.4), (0, 7)], 12)
    return shape


def donjon() -> Shape:
    """Its front is at z = 0."""
    shape = Shape()
    add_block(shape, "brick", ((-9, 9), (0, 24), (-14, 0)))
    for y in (11, 18, 23.5):
        add_block(shape, "stone", ((-9.3, 9.3), (y, y + 0.6), (-14.3, 0.3)))
    for x, height in zip(range(-8, 9, 2), (5, 5.5, 4, 3.6, 1.6, 0.6, 1.6, 0.4, 1.6)):
        shape.box("brick", (x, 24, -0.4), (2, height, 1))
    for at, sill in ((-4.5, 13), (0, 13), (4.5, 13), (-2.2, 19.3), (2.2, 19.3)):
        shape.polygon("lit", [(at + x, sill + y, 0.05) for x, y in [(-0.6, 0), (0.6, 0), *semicircle(0.6, 2.2, 6)]])
        shape.box("iron", (at, sill, 0.08), (0.14, 2.8, 0.05))
    for x in (-10, 10):
        place(shape, tower(x > 0), (x, 0, -4), scale=1.9 if x > 0 else 1.5)
    return shape


def column(height: float) -> Shape:
    """One that is under 3.5 m is broken."""
    shape = Shape()
    shape.box("stone", (0, 0, 0), (1, 0.45, 1))
    shape.turned("stone", (0, 0.45, 0), [(0.46, 0), (0.36, 0.2), (0.33, height - 0.8), (0, height - 0.65)], 8)
    if height >= 3.5:
        shape.turned("stone", (0, height - 0.55, 0), [(0.33, 0), (0.5, 0.35)], 8)
        shape.box("stone", (0, height - 0.2, 0), (1.05, 0.2, 1.05))
    return shape


def arcade() -> Shape:
    """Two whole arches along +X, each 4 m, and the stump of the next column."""
    shape = Shape()
    for x in (0, 4, 8):
        place(shape, column(3.5), (x, 0, 0))
    for x in (2, 6):
        place(shape, arch_head(1.6, 3.5, 0.4), (x, 0, 0.5))
    for x, top in ((0, 4.6), (4, 5.7), (8, 5.1)):
        add_block(shape, "brick", ((x - 0.41, x + 0.41), (3.5, top), (-0.5, 0.5)))
    add_block(shape, "brick", ((1.2, 6.4), (5.1, 5.9), (-0.49, 0.49)))
    place(shape, column(1.9), (12, 0, 0))
    return shape


def rubble() -> Shape:
    shape, random = Shape(), np.random.default_rng(81)
    for _ in range(12):
        block, (x, z) = Shape(), random.normal(0, 0.7, 2)
        block.box("stone", (0, -0.2, 0), point(random.uniform(0.3, 0.85, 3) * [1, 0.7, 0.8]))
        place(shape, block, (x, max(0.55 - math.hypot(x, z) * 0.5, 0.08), z), *random.uniform(-1, 1, 2) * [180, 30])
    return shape


def brazier() -> Shape:
    shape = Shape()
    shape.turned("stone", (0, 0, 0), [(0.42, 0), (0.42, 0.15), (0.24, 0.25), (0.2, 0.85)], 6)
    shape.turned("iron", (0, 0.85, 0), [(0.2, 0), (0.5, 0.25), (0.55, 0.42), (0.46, 0.4)], 8)
    shape.turned("coals", (0, 1.22, 0), [(0.48, 0), (0, 0.1)], 8)
    return shape


def banner() -> Shape:
    """It hangs from its origin, and faces +Z."""
    shape = Shape()
    for i, hem in enumerate((3.3, 2.8, 3.1, 2.5, 3.2)):
        left, right = [(-0.75 + 0.3 * k, 0.14 + 0.05 * (k % 2)) for k in (i, i + 1)]
        shape.polygon("cloth", [(left[0], -hem, left[1]), (right[0], 0.35 - hem, right[1]), (right[0], 0, right[1]),
                                (left[0], 0, left[1])])
    crown = [(-0.36, -1.5), (0.36, -1.5), (0.46, -0.85), (0.2, -1.15), (0, -0.7), (-0.2, -1.15), (-0.46, -0.85)]
    for first, second in zip(crown, crown[1:] + crown[:1]):
        shape.polygon("gold", [(0, -1.35, 0.2), (*first, 0.2), (*second, 0.2)])
    tube(shape, "iron", [(-0.95, 0, 0.16, 0.05), (0.95, 0, 0.16, 0.05)], 4)
    return shape


def add_leaves(shape: Shape, material: str, random: np.random.Generator, places: np.typing.NDArray[np.float64],
               size: float) -> None:
    leaf = Shape()
    leaf.polygon(material, [(0, -size, 0), (size * 0.75, 0, 0), (0, size, 0), (-size * 0.75, 0, 0)])
    for at in places:
        place(shape, leaf, point(at), random.uniform(-45, 45), random.uniform(-60, 10), random.uniform(-50, 50))


def ivy() -> Shape:
    """It climbs a wall that faces +Z."""
    shape, random = Shape(), np.random.default_rng(82)
    heights = random.uniform(0, 1, 150) ** 1.4 * 4.2
    across = random.normal(0, 1, 150) * (0.75 - heights * 0.14) + 0.3 * np.sin(heights * 2)
    add_leaves(shape, "ivy", random, np.column_stack([across, heights, np.full(150, 0.14)]), 0.17)
    return shape


def tree(crown: bool) -> Shape:
    """The trunk and its boughs, or else the red leaves on them."""
    wood, leaves, random = Shape(), Shape(), np.random.default_rng(83)
    tube(wood, "bark", [(0, -0.1, 0, 0.7), (0.05, 0.6, 0, 0.42), (0.25, 2.2, 0.1, 0.34), (0, 3.6, 0, 0.24)], 7)
    for i in range(8):
        out = np.array([math.sin(i * 2.4), 0, math.cos(i * 2.4)]) * random.uniform(1.6, 3.2)
        joints = [np.array([0.1, 2.2 + i * 0.18, 0]) + out * t + [0, (2 + i * 0.2) * t * t + t * 0.6, 0]
                  for t in (0, 0.45, 0.8, 1)]
        tube(wood, "bark", [(*point(at), radius) for at, radius in zip(joints, (0.2, 0.13, 0.07, 0.02))], 4)
        add_leaves(leaves, "leaf", random, joints[-1] + random.normal(0, 1, (45, 3)) * [0.65, 0.35, 0.65], 0.26)
    return leaves if crown else wood


def tuft() -> Shape:
    shape, random = Shape(), np.random.default_rng(84)
    for _ in range(22):
        blade = Shape()
        blade.polygon("grass", [(-0.03, 0, 0), (0.03, 0, 0), (0, random.uniform(0.2, 0.55), 0.15)], [(0, 1, 0)] * 3)
        place(shape, blade, (random.normal(0, 0.25), 0, random.normal(0, 0.25)), random.uniform(0, 360))
    return shape


def well() -> Shape:
    shape = Shape()
    shape.turned("brick", (0, 0, 0), [(1.5, 0), (1.5, 0.9)], 10)
    shape.turned("stone", (0, 0.9, 0), [(1.5, 0), (1.62, 0), (1.62, 0.2), (1.15, 0.2), (1.15, -0.4)], 10)
    shape.turned("iron", (0, 0.5, 0), [(1.2, 0), (0, 0)], 10)
    for x in (-1.35, 1.35):
        shape.box("wood", (x, 1.1, 0), (0.2, 1.9, 0.2))
    tube(shape, "wood", [(-1.35, 2.2, 0, 0.12), (1.35, 2.2, 0, 0.12)])
    roof = Shape()
    roof.prism("slate", [(-1.3, 2.8), (1.3, 2.8), (0, 3.8)], 1.8, -1.8)
    place(shape, roof, (0, 0, 0), 90)
    return shape


def grave() -> Shape:
    shape, stone = Shape(), Shape()
    stone.prism("stone", [(-0.35, -0.1), (0.35, -0.1), *semicircle(0.35, 0.8, 6)], 0.08, -0.08)
    place(shape, stone, (0, 0, 0), 0, -7, 4)
    return shape


def stores() -> Shape:
    shape = Shape()
    for at, yaw in (((0, 0, 0), 8), ((1.15, 0, 0.1), -6), ((0.5, 1, 0), 25)):
        place(shape, crate(), at, yaw)
    for at in ((-1.1, 0, 0.1), (-1.95, 0, -0.1)):
        place(shape, barrel(), at)
    shape.faces["wood"] += shape.faces.pop("boards")
    return shape


def forge() -> Shape:
    """Against a wall that faces +Z, under a lean-to."""
    shape, roof = Shape(), Shape()
    add_block(shape, "brick", ((-1.4, 1.4), (0, 1), (0, 1.8)))
    add_block(shape, "coals", ((-1.1, 1.1), (1, 1.06), (0.3, 1.5)))
    shape.prism("brick", [(-1.4, 2.3), (1.4, 2.3), (0.6, 3.8), (0.6, 8), (-0.6, 8), (-0.6, 3.8)], 1.5, 0)
    shape.turned("bark", (3, 0, 2), [(0.4, 0), (0.35, 0.55), (0, 0.55)], 7)
    shape.prism("iron", [(2.75, 0.55), (3.25, 0.55), (3.65, 0.95), (2.6, 0.95)], 2.14, 1.86)
    roof.box("wood", (0, 0, 1.9), (10, 0.12, 3.8))
    place(shape, roof, (0, 4.3, 0), pitch=16)
    for x in (-4.7, 4.7):
        shape.box("wood", (x, 0, 3.3), (0.25, 3.35, 0.25))
    return shape


def throne() -> Shape:
    shape = Shape()
    for step in range(3):
        shape.box("stone", (0, step * 0.2, 0), (9 - step * 1.6, 0.2, 6 - step * 1.2))
    shape.box("stone", (0, 0.6, -0.6), (1.9, 0.75, 1.3))
    shape.prism("stone", [(-1, 0.6), (1, 0.6), (1, 3.6), (0, 4.8), (-1, 3.6)], -1.1, -1.5)
    shape.prism("cloth", [(-0.65, 1.35), (0.65, 1.35), (0.65, 3.4), (0, 4.15), (-0.65, 3.4)], -1.05, -1.1)
    for x in (-0.95, 0.95):
        shape.box("gold", (x, 1.35, -0.55), (0.25, 0.5, 1.2))
    return shape


def portcullis() -> Shape:
    shape = Shape()
    for x in np.arange(-1.8, 1.9, 0.45):
        shape.box("iron", (x, 0, 0), (0.1, 4.6, 0.1))
    for y in np.arange(0.4, 4.6, 0.6):
        shape.box("iron", (0, y, 0), (4, 0.1, 0.14))
    return shape


def bell(frame: bool) -> Shape:
    """The bell hangs from its origin, which belongs 3.4 m up its frame."""
    shape = Shape()
    if not frame:
        shape.turned("gold", (0, -1.5, 0), [(0, 0.3), (0.72, 0), (0.75, 0.08), (0.52, 0.4), (0.42, 1), (0.25, 1.22),
                                            (0.07, 1.28), (0.07, 1.5)], 12)
        return shape
    for x in (-1.3, 1.3):
        place(shape, column(3.5), (x, 0, 0))
    shape.prism("stone", [(-2, 3.5), (2, 3.5), (2, 3.75), (0, 4.7), (-2, 3.75)], 0.55, -0.55)
    return shape


def main() -> None:
    save_library(GAME / "models" / LIBRARY, PLAIN, {
        "brick": (mossy(masonry(85, 7, 4, (0.68, 0.62, 0.56), (0.46, 0.42, 0.42)), 86, 0.45), 3.5, 0.02),
        "paving": (mossy(masonry(88, 6, 5, (0.6, 0.56, 0.53), (0.44, 0.41, 0.42)), 89, 0.7), 5, 0.01),
        "stone": (mottled(91, (0.72, 0.67, 0.6), (0.52, 0.49, 0.46), 0.025), 3, 0),
        "earth": (mottled(92, (0.42, 0.43, 0.22), (0.27, 0.26, 0.17), 0.07), 6, 0), "wood": (planks(93), 1.5, 0)})
    models = {make.__name__: make() for make in (donjon, arcade, rubble, brazier, banner, ivy, tuft, well, grave,
                                                 stores, forge, throne, portcullis)}
    models |= {"tower": tower(True), "broken_tower": tower(False), "column": column(7), "stump": column(2.4),
               "trunk": tree(False), "leaves": tree(True), "bell": bell(False), "belfry": bell(True),
               "arch": arch_head(2, 2.6, 0.45)}
    for name, shape in models.items():
        shape.save(GAME / "models" / f"{name}.obj", LIBRARY)


if __name__ == "__main__":
    main()
