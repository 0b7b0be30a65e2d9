"""Builds the duel game's walls, and writes the prefab that places them and their props. North is -Z."""

import math
from collections.abc import Iterator

import numpy as np

from carving import Carving, Span, add_block
from duel_models import GAME, LIBRARY
from shapes import Point, Shape
from staging import Scene, Value

WALL, THICK = 6.0, 2.0  # m. Two yards that meet have a wall each.
NORTH, WEST, SOUTH, EAST = 0, 90, 180, 270  # The yaw of a prop that stands against that wall.

YARDS: dict[str, tuple[Span, Span]] = {
    "barbican": ((-8, 8), (-26, 0)), "court": ((-14, 14), (-56, -30)), "cloister": ((-42, -18), (-55, -31)),
    "smithy": ((18, 42), (-55, -31)), "hall": ((-11, 11), (-90, -60))}
GATES = [(0, -28, NORTH), (-16, -43, WEST), (16, -43, WEST), (0, -58, NORTH)]
# Where the walls have fallen: the middle, the half width, and the height that is left.
BREACHES = [(-9, -17, 7, 2.6), (9, -7, 4, 3.8), (-43, -46, 9, 2.6), (-31, -56, 5, 3.2), (-16, -51, 5, 3.8),
            (34, -30, 6, 2.6), (43, -36, 4, 3.8), (-12, -78, 9, 2.6), (12, -69, 5, 3.2), (-28, -30, 5, 3.8)]


def masonry() -> Carving:
    keep = Carving([0])
    for (west, east), (north, south) in YARDS.values():
        keep.fill((west - THICK, east + THICK), (-6, WALL), (north - THICK, south + THICK))
    for x, z in YARDS.values():
        keep.carve(x, (0, WALL), z)
    for across, along, _ in GATES:
        keep.carve((across - 2, across + 2), (0, 4.6), (along - 2, along + 2))
    keep.carve((-2, 2), (0, 4.6), (0, 1))
    for across, along, half, left in BREACHES:
        heights = np.arange(left, WALL - 0.1, 0.6).round(1)
        for step, height in enumerate(heights):
            reach = round(2 + (half - 2) * (step + 1) / len(heights) * 2) / 2 + 1
            keep.carve((across - reach, across + reach), (height, WALL), (along - reach, along + reach))
    return keep


def along_walls(gap: float, out: float) -> Iterator[tuple[float, float, int]]:
    """Places round each yard, `out` metres from its walls, with the yaw that faces into it."""
    for (west, east), (north, south) in YARDS.values():
        for x in np.arange(west + gap / 2, east, gap):
            yield from ((x, north + out, NORTH), (x, south - out, SOUTH))
        for z in np.arange(north + gap / 2, south, gap):
            yield from ((west + out, z, WEST), (east - out, z, EAST))


def behind(x: float, y: float, z: float, yaw: float, depth: float) -> Point:
    return x - math.sin(math.radians(yaw)) * depth, y, z - math.cos(math.radians(yaw)) * depth


def bare_material(at: Point, axis: int, side: int) -> str:
    return "brick" if axis != 1 else "paving" if at[1] == 0 and side > 0 else "stone"


def walls(keep: Carving) -> Shape:
    shape = Shape()
    for face in keep.faces(bare_material):
        face.add_to(shape)
    return shape


def trim(keep: Carving) -> Shape:
    """A plinth and battlements, wherever the wall still stands."""
    shape, random = Shape(), np.random.default_rng(100)
    for x, z, yaw in along_walls(2, 0):
        courses = [("stone", 0, 0.5, 2, 0.24), ("stone", WALL - 0.3, 0.32, 2, 0.5),
                   ("stone", WALL - 0.7, 0.4, 0.4, 0.4),
                   ("brick", WALL, random.choice([0.3, 1.1, 1.1, 1.1]), 1.15, 0.46)]
        for material, y, height, length, depth in courses:
            if all(keep.is_solid(behind(x + dx, min(y + 0.2, WALL - 0.1), z + dx, yaw, 1)) for dx in (-0.6, 0.6)):
                shape.box(material, (x, y, z), (depth, height, length) if yaw % 180 else (length, height, depth))
    for across, along in (((-38, -24), (-49, -37)), ((3.5, 8), (-22, -12)), ((-14, -7), (-38, -30))):
        add_block(shape, "earth", (across, (0, 0.03), along))
    for start, end in ((-83.5, -76), (-74.8, -70), (-68, -65)):  # What is left of a carpet.
        add_block(shape, "carpet", ((-1.2, 1.2), (0, 0.02), (start, end)))
        for x in (-1, 1):
            add_block(shape, "gold", ((x - 0.04, x + 0.04), (0, 0.025), (start + 0.1, end - 0.1)))
    return shape


class Dressing(Scene):
    def put(self, prop: str, x: float, z: float, yaw: float = 0, y: float = 0, **properties: Value) -> None:
        self.add(f"Model models/{prop}.obj", position=(x, y, z), rotation=(0, yaw, 0), **properties)

    def tree(self, x: float, z: float, size: float) -> None:
        self.put("trunk", x, z, x * 20, scale=(size,) * 3)
        self.put("leaves", x, z, x * 20, scale=(size,) * 3, solid="off")
        self.add("Particles", position=(x, 4.5 * size, z), area=(6, 1, 6), direction=(0.4, -1, 0), rate=3, life=6,
                 speed=0.9, wander=0.5, size=0.09, color=(1, 0.4, 0.15))

    def brazier(self, x: float, z: float) -> None:
        self.put("brazier", x, z)
        self.add("Entity fire", position=(x, 1.3, z))


def add_gates(scene: Dressing) -> None:
    for x, z, yaw in [(x, z, yaw + back) for x, z, yaw in GATES for back in (0, 180)] + [(0, 2, SOUTH)]:
        mouth = behind(x, 0, z, yaw, -2)
        scene.put("arch", mouth[0], mouth[2], yaw, solid="off")
        for side in (-1, 1):
            banner = behind(mouth[0], 0, mouth[2], yaw + 90, 3.7 * side)
            scene.put("banner", banner[0], banner[2], yaw, 5.2, solid="off")
    scene.put("portcullis", 0, 0.5)


def add_growth(scene: Dressing, keep: Carving) -> None:
    random = np.random.default_rng(101)
    for x, z, yaw in along_walls(2, 0):
        if keep.is_solid(behind(x, 4.3, z, yaw, 0.5)) and keep.is_solid(behind(x, 1, z, yaw, 0.5)):
            if random.random() < 0.15:
                scene.put("ivy", x, z, yaw, solid="off", shadows="off")
        if random.random() < 0.55:
            at = behind(x, 0, z, yaw, -0.5 - random.exponential(1))
            scene.put("tuft", at[0], at[2], random.uniform(0, 360), solid="off", shadows="off")


def add_props(scene: Dressing) -> None:
    for x, z in ((-11, 3), (11, 3), (17.5, -59.5), (-45, -28), (45, -58), (-45, -58), (45, -28), (-12, -26),
                 (12, -26)):
        scene.put("tower" if x > 0 else "broken_tower", x, z, solid="off")
    scene.put("donjon", 0, -92.1, solid="off")
    for x, z in ((-6.7, -16), (6.9, -6), (-40.6, -47), (-31, -53.8), (-12.6, -52), (34, -32.2), (-9.6, -77),
                 (9.7, -68)):
        scene.put("rubble", x, z, x * 40, solid="off")
    for x, z in ((-3.2, -24.8), (3.2, -24.8), (-3.2, -54.8), (3.2, -54.8), (-19.2, -39.8), (19.2, -39.8), (-5.5, -86),
                 (5.5, -86), (-12.8, -46.2), (12.8, -46.2), (-40.5, -39.5)):
        scene.brazier(x, z)
    for x, z, size in ((6, -17, 1), (-10.5, -34, 1.2), (-31, -43, 1.5)):
        scene.tree(x, z, size)
    for x, z, yaw in ((-7.2, -8, WEST), (10, -31, SOUTH), (22, -54, NORTH), (26, -32, SOUTH), (41, -50, EAST)):
        scene.put("stores", x, z, yaw)
    for x, z in ((-35, -46.5), (-33.2, -47.5), (-27, -47), (-26, -39), (-34.5, -38.5), (-36.3, -39.4)):
        scene.put("grave", x, z, 90 + x * 9 % 30)
    for z in range(-66, -87, -6):
        scene.put("column" if z != -72 else "stump", 8.2, z)
        scene.put("column" if z in (-66, -84) else "stump", -8.2, z)
    scene.put("arcade", -37, -51)
    scene.put("arcade", -23, -35, 180)
    scene.put("well", 0, -43)
    scene.put("forge", 31, -55)
    scene.add("Entity fire", position=(31, 1.1, -54))
    scene.put("throne", 0, -86.8)


def main() -> None:
    keep, scene = masonry(), Dressing(__file__)
    walls(keep).save(GAME / "models" / "walls.obj", LIBRARY)
    trim(keep).save(GAME / "models" / "trim.obj", LIBRARY)
    scene.add("Model models/walls.obj")
    scene.add("Model models/trim.obj", solid="off")
    add_gates(scene)
    add_growth(scene, keep)
    add_props(scene)
    scene.save(GAME / "prefabs" / "keep.scene")


if __name__ == "__main__":
    main()
