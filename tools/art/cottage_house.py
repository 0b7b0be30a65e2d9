"""Makes the cottage game's two buildings: the house with its garden wall, and the cellar."""

import math

import numpy as np

from cottage_props import save
from modelling import card, place, tube
from shapes import Shape

Spot = tuple[float, float]
HEIGHT, DOOR_HEIGHT, HALF_DOOR = 2.7, 2.1, 0.55

# Walls, floor, and the west, north, east and south edges.
ROOMS = [
    ("parlour", "boards", -1.1, -3.8, 1.1, 3.8),
    ("parlour", "boards", -5.8, 0.1, -1.3, 3.8),
    ("nursery", "boards", -5.8, -3.8, -1.3, -0.1),
    ("plaster", None, 1.3, -1.4, 5.8, 3.8),  # The scene lays the kitchen's floor, which sounds different.
    ("brick", None, 1.3, -3.2, 5.8, -1.6),
]
DOORS = [(0, 3.9, 0), (0, -3.9, 0), (-1.2, 2, 90), (-1.2, -2.4, 90), (1.2, 0.2, 90), (2.2, -1.5, 0)]  # x, z and yaw.
WINDOWS = [(-3.5, 3.9, 0, "lamp_glow"), (3.5, 3.9, 0, "window"), (-3.5, -3.9, 180, "window"), (5.9, 2.4, 90, "window")]

# A cell is 3 m, and the stairs (S) end at the origin. `~` is flooded, and `#` is a pier.
CELLAR = """
S
........
..    ..
.      ~
...  ~~~
.#.  ~
...  .
  . ...
  .....
    ...
""".strip("\n").split("\n")


def wall(shape: Shape, material: str, start: Spot, end: Spot, foot: float = 0) -> None:
    """It runs from left to right as seen from the front, and is open wherever a door is on it."""
    length = math.dist(start, end)
    dx, dz = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    cuts = [0, length]
    for x, z, _ in DOORS:
        along, off = (x - start[0]) * dx + (z - start[1]) * dz, (x - start[0]) * dz - (z - start[1]) * dx
        if abs(off) < 0.15 and 0 < along < length:
            cuts += [along - HALF_DOOR, along + HALF_DOOR]
    ends = [(start[0] + dx * cut, start[1] + dz * cut) for cut in sorted(cuts)]
    for index, ((x0, z0), (x1, z1)) in enumerate(zip(ends, ends[1:])):
        for low, high in [(foot, DOOR_HEIGHT), (DOOR_HEIGHT, HEIGHT)][index % 2:]:
            shape.polygon(material, [(x0, low, z0), (x1, low, z1), (x1, high, z1), (x0, high, z0)])


def slab(shape: Shape, material: str, y: float, west: float, north: float, east: float, south: float) -> None:
    """A floor, or if it is overhead, a ceiling."""
    corners = [(west, y, south), (east, y, south), (east, y, north), (west, y, north)]
    shape.polygon(material, corners[::-1] if y > 2 else corners)


def door_frame() -> Shape:
    shape = Shape()
    for x in (-0.6, 0.6):
        shape.box("timber", (x, 0, 0), (0.14, DOOR_HEIGHT - 0.02, 0.3))
    shape.box("timber", (0, DOOR_HEIGHT - 0.02, 0), (1.44, 0.16, 0.32))
    shape.box("timber", (0, -0.1, 0), (1.06, 0.11, 0.3))
    return shape


def window(outside: str) -> Shape:
    shape = Shape()
    card(shape, outside, (0, 1, 0.14), 1.1, 1.1)
    card(shape, "moon_glow", (0, 1, -0.14), 1.1, 1.1, 180)
    for y in (0.92, 2.1):
        shape.box("timber", (0, y, 0), (1.4, 0.09, 0.46))
    for side in (-1, 1):
        shape.box("timber", (side * 0.59, 1, 0), (0.08, 1.1, 0.36))
        card(shape, "door", (side * 0.92, 0.98, 0.2), 0.52, 1.14, side * -12)
        for fold in range(3):
            tube(shape, "linen", [(side * (0.7 - fold * 0.13), 2.2, -0.27, 0.07),
                                  (side * (0.72 - fold * 0.05), 1.3, -0.25, 0.04),
                                  (side * (0.72 - fold * 0.07), 0.8, -0.27, 0.05)], 4)
    return shape


def gable(shape: Shape, width: float, foot: float, top: float, near: float, far: float, material: str) -> None:
    """A roof whose ridge runs along Z, with its end walls and bargeboards."""
    shape.prism(material, [(-width, foot), (width, foot), (0, top)], near, far)
    eave, drop = width + 0.45, foot - 0.45 * (top - foot) / width
    for side in (-1, 1):
        outline = [(side * eave, drop + 0.02), (side * eave, drop + 0.2), (0, top + 0.2), (0, top + 0.02)][::side]
        shape.prism("slate", outline, near + 0.3, far - 0.3)
        shape.prism("timber", [(x, y - 0.03) for x, y in outline], near + 0.36, near + 0.3)


def house() -> Shape:
    shape, roof, dormer = Shape(), Shape(), Shape()
    for paper, floor, west, north, east, south in ROOMS:
        corners = [(west, north), (east, north), (east, south), (west, south)]
        for start, end in zip(corners, corners[1:] + corners):
            wall(shape, paper, start, end, -2.4 if paper == "brick" else 0)
        slab(shape, "ceiling", HEIGHT, west, north, east, south)
        if floor:
            slab(shape, floor, 0, west, north, east, south)
        for z in np.arange(north + 0.7, south, 1.2):
            shape.box("timber", ((west + east) / 2, HEIGHT - 0.18, z), (east - west, 0.17, 0.16))
    shape.box("flags", (2.15, -2.4, -2.4), (1.7, 2.4, 1.6))
    for step in range(1, 11):
        shape.box("flags", (2.86 + step * 0.28, -2.4, -2.4), (0.28, 2.4 - step * 0.2, 1.6))
    card(shape, "black", (5.72, -2, -2.4), 1.1, 2.7, -90)
    place(shape, door_frame(), (5.75, -1.4, -2.4), 90)
    tube(shape, "rope", [(2.8, 1, -3.1, 0.03), (4.2, -0.15, -3.1, 0.03), (5.6, -0.9, -3.1, 0.03)], 4)
    for x, z, yaw in DOORS:
        place(shape, door_frame(), (x, 0, z), yaw)
    for x, z, yaw, outside in WINDOWS:
        place(shape, window(outside), (x, 0, z), yaw)

    corners = [(-6, 4), (6, 4), (6, -4), (-6, -4)]
    for start, end in zip(corners, corners[1:] + corners):
        wall(shape, "rubble", start, end)
        shape.box("rubble", (start[0] * 0.995, 0, start[1] * 0.995), (0.3, HEIGHT, 0.3))
    gable(roof, 4, HEIGHT + 0.3, 6.3, 6, -6, "rubble")
    roof.box("timber", (0, HEIGHT + 0.02, 0), (8.1, 0.28, 12.1))
    place(shape, roof, (0, 0, 0), 90)
    gable(dormer, 0.8, 4.7, 5.4, 3.4, 1, "boards")
    dormer.box("boards", (0, 3.4, 2.4), (1.6, 1.3, 2))
    card(dormer, "window", (0, 3.8, 3.44), 0.9, 0.9)
    for x in (-3.5, 3.5):
        place(shape, dormer, (x, 0, 0))
        shape.box("brick", (x * 1.5, 5, 0), (0.8, 2.4, 1))
        shape.turned("brick", (x * 1.5, 7.4, 0), [(0.2, 0), (0.15, 0.5)], 6)
    gable(shape, 1.3, 2.5, 3.5, 5.7, 4.05, "boards")
    for x in (-1.2, 1.2):
        shape.box("timber", (x, 0, 5.55), (0.15, 2.5, 0.15))
    shape.box("flags", (0, -0.1, 4.95), (2.8, 0.16, 1.8))

    random = np.random.default_rng(1)
    for side in (-1, 1):
        shape.box("rubble", (side * 1.35, 0, 13), (0.6, 1.6, 0.6))
        shape.turned("rubble", (side * 1.35, 1.6, 13), [(0.5, 0), (0, 0.35)], 4)
        for x in np.arange(2.3, 9, 1.3):
            shape.box("rubble", (side * x, -0.2, 13), (1.3, random.uniform(1.15, 1.4), 0.45))
    return shape


def climbers() -> Shape:
    """Ivy and weeds on the outside of the house."""
    shape = Shape()
    for x, z, yaw, height in ((-5.2, 4.2, 0, 3.4), (1.9, 4.2, 0, 2.8), (5.3, 4.2, 0, 2), (-2, 4.25, 0, 1.4),
                              (-6.2, 2, -90, 5), (-6.2, -2, -90, 3), (6.2, -1, 90, 4), (3, -4.2, 180, 3)):
        card(shape, "thicket", (x, 0, z), 1.4 + height / 4, height, yaw)
    return shape


def cellar_side(is_open: bool) -> Shape:
    """The north side of a cell: a wall, or half an arch's thickness."""
    shape = Shape()
    curve = [(1.3 * math.cos(i * math.pi / 6), 1.9 + 0.8 * math.sin(i * math.pi / 6)) for i in range(7)]
    for (x0, y0), (x1, y1) in zip(curve, curve[1:]):
        shape.polygon("rubble", [(x1, y1, -1.3), (x0, y0, -1.3), (x0, 3, -1.3), (x1, 3, -1.3)])
        shape.polygon("rubble", [(x0, y0, -1.3), (x1, y1, -1.3), (x1, y1, -1.5), (x0, y0, -1.5)])
    shape.polygon("rubble", [(-1.3, -0.3, -1.3), (-1.3, -0.3, -1.5), (-1.3, 1.9, -1.5), (-1.3, 1.9, -1.3)])
    shape.polygon("rubble", [(1.3, -0.3, -1.5), (1.3, -0.3, -1.3), (1.3, 1.9, -1.3), (1.3, 1.9, -1.5)])
    if not is_open:
        shape.polygon("brick", [(-1.5, -0.3, -1.5), (1.5, -0.3, -1.5), (1.5, 3, -1.5), (-1.5, 3, -1.5)])
    return shape


def cellar() -> Shape:
    shape = Shape()
    cells = {(column, row): kind for row, line in enumerate(CELLAR) for column, kind in enumerate(line)
             if kind not in " #"}
    for (column, row), kind in cells.items():
        x, z = column * 3, row * 3
        shape.box("flags", (x, -0.5, z), (3, 0.25 if kind == "~" else 0.5, 3))
        slab(shape, "brick", 3, x - 1.5, z - 1.5, x + 1.5, z + 1.5)
        for yaw, (dx, dz) in zip((0, 90, 180, 270), ((0, -1), (-1, 0), (0, 1), (1, 0))):
            place(shape, cellar_side((column + dx, row + dz) in cells or (kind, yaw) == ("S", 0)), (x, 0, z), yaw)
    for step in range(1, 13):
        shape.box("flags", (0, 0, -1.36 - step * 0.28), (1.6, step * 0.2 - 0.04, 0.28))
        shape.box("timber", (0, step * 0.2 - 0.04, -1.34 - step * 0.28), (1.6, 0.04, 0.32))
    for side in (-1, 1):
        shape.box("brick", (side * 1.15, 0, -3.2), (0.7, 5, 3.4))
    shape.box("brick", (0, 3, -1.6), (1.6, 2, 0.2))
    shape.box("brick", (0, 5, -3.2), (3, 0.2, 3.4))
    shape.box("timber", (0, 0, -4.95), (3, 5, 0.2))
    card(shape, "door", (0, 2.4, -4.8), 1.1, 2.1)
    return shape


def partition() -> Shape:
    """Boards that close one of the cellar's arches, but for a doorway."""
    shape = door_frame()
    for side in (-1, 1):
        shape.box("boards", (side * 1.05, 0, 0), (0.9, 3, 0.12))
    shape.box("boards", (0, 2.2, 0), (1.2, 0.8, 0.12))
    return shape


def main() -> None:
    for make in (house, climbers, cellar, partition):
        save(make(), make.__name__)


if __name__ == "__main__":
    main()
