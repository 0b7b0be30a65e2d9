"""Makes the cottage game's wood: its ground, paths, edge and kinds of tree, and the prefab that scatters them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cottage_props import save
from cottage_textures import GAME
from modelling import card, place, quad, tube
from shapes import Point, Shape, unit

Spots = NDArray[np.float64]
LANE = [(30, 126), (30, 112), (29, 100), (21, 89), (8, 83), (3, 71), (10, 60), (10, 52), (10, 45), (15, 35), (10, 25),
        (1, 20), (0, 13), (0, 5)]
TRACK = [(0, 9), (-8, 8.5), (-17, 5), (-25, 7), (-33, 0), (-36, -10), (-43, -18), (-50, -20)]
BACK_WAY = [(0, -4), (-1, -7), (-7, -7.5), (-10, -2), (-12, 4), (-17, 5)]
CLEARINGS = [(0, 2, 14), (-51, -20, 10), (30, 112, 7)]  # x, z and radius. No tree grows in one.
BROOK_Z, CELL = 52, 2
WIDTH = 6.5  # How far the player can stray from a path.


def smoothed(points: Sequence[tuple[float, float]]) -> Spots:
    line = np.array(points, dtype=np.float64)
    for _ in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.vstack([line[0], cuts.reshape(-1, 2), line[-1]])
    return line


PATHS = [smoothed(LANE), smoothed(TRACK), smoothed(BACK_WAY)]
TRODDEN = np.vstack(PATHS)


def off_path(x: float, z: float) -> float:
    return float(np.hypot(*(TRODDEN - (x, z)).T).min())


def off_clearing(x: float, z: float) -> float:
    return min(math.hypot(x - cx, z - cz) - radius for cx, cz, radius in CLEARINGS)


def outside(x: float, z: float) -> float:
    """How far a place is beyond where the player can go."""
    return max(min(off_path(x, z) - WIDTH - 1.5 * math.sin(x / 4) * math.sin(z / 5), off_clearing(x, z)), z - 120.1)


def height(x: float, z: float) -> float:
    """Level on the paths and in the clearings, and banked up away from them."""
    wild = min(max(min(off_path(x, z) - 3, off_clearing(x, z) + 1), 0), 9)
    banks = wild * (0.22 + 0.1 * math.sin(x / 2.3 + 1) * math.cos(z / 2.9))
    dry = min(max(abs(z - BROOK_Z) - 1, 0) / 3, 1)
    return banks * dry - 0.5 * (abs(z - BROOK_Z) < 1)


def cells(beyond: float) -> list[list[tuple[int, int]]]:
    """The corners of each square of ground that is not too far outside."""
    return [[(x, z + CELL), (x + CELL, z + CELL), (x + CELL, z), (x, z)]
            for x in range(-80, 60, CELL) for z in range(-50, 140, CELL) if outside(x + 1, z + 1) < beyond]


def ground() -> Shape:
    def normal(x: float, z: float) -> Point:
        dx, dz = height(x - 1, z) - height(x + 1, z), height(x, z - 1) - height(x, z + 1)
        return unit((round(dx * 4) / 4, 2, round(dz * 4) / 4))

    shape = Shape()
    for corners in cells(9):
        if not all(abs(x) <= 6 and abs(z) <= 4 for x, z in corners):  # The house has floors of its own.
            shape.faces["litter"].append([((x, round(height(x, z), 2), z), (x, -z), normal(x, z)) for x, z in corners])
    return shape


def paths() -> Shape:
    shape = Shape()
    for line, y, half in zip(PATHS, (0.05, 0.035, 0.02), (1.4, 1.1, 0.9)):
        sideways = np.gradient(line, axis=0)[:, ::-1] * (-1, 1)
        sideways *= half / np.hypot(*sideways.T)[:, None]
        along = np.cumsum([0, *np.hypot(*np.diff(line, axis=0).T)]) / 3
        for i in range(len(line) - 1):
            if abs(line[i, 1] + line[i + 1, 1] - 2 * BROOK_Z) > 4:
                shape.faces["path"].append([
                    ((line[j, 0] + side * sideways[j, 0], y, line[j, 1] + side * sideways[j, 1]),
                     ((side + 1) / 2, along[j]), (0, 1, 0)) for j, side in ((i, -1), (i, 1), (i + 1, 1), (i + 1, -1))])
    return shape


def edge() -> tuple[Shape, Shape]:
    """A tall wall, never drawn, around where the player can go; and the thicket that shows where it is."""
    wall, thicket = Shape(), Shape()
    random = np.random.default_rng(1)
    for corners in cells(3):
        crossings = []
        for a, b in zip(corners, corners[1:] + corners):
            if (outside(*a) < 0) != (outside(*b) < 0):
                share = outside(*a) / (outside(*a) - outside(*b))
                crossings.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        for (x0, z0), (x1, z1) in zip(crossings[::2], crossings[1::2]):
            wall.polygon("black", [(x0, -1, z0), (x1, -1, z1), (x1, 7, z1), (x0, 7, z0)])
            yaw = math.degrees(math.atan2(z0 - z1, x1 - x0))
            if math.hypot(x1 - x0, z1 - z0) > 0.5:
                card(thicket, "thicket", (x0, height(x0, z0) - 0.3, z0), random.uniform(3.2, 4.2),
                     random.uniform(2, 3.2), yaw + random.uniform(-25, 25))
    return wall, thicket


def spray(shape: Shape, material: str, foot: Point, length: float, width: float, yaw: float, pitch: float) -> None:
    """A card of leaves or twigs that leans out from its foot."""
    leaf = Shape()
    quad(leaf, material, [(-width / 2, 0, 0), (width / 2, 0, 0), (width / 2, length, 0), (-width / 2, length, 0)])
    place(shape, leaf, foot, yaw, pitch)


def pine() -> Shape:
    shape = Shape()
    tube(shape, "bark", [(0, -0.6, 0, 0.4), (0, 0.5, 0, 0.25), (0.1, 5, 0, 0.18), (0, 11, 0, 0.03)])
    for i in range(14):
        length = 3.6 - i * 0.17
        spray(shape, "bough", (0, 4.3 + i * 0.48, 0), length, length, i * 137.5, 118)
    return shape


def ash() -> Shape:
    shape = Shape()
    tube(shape, "bark", [(0, -0.6, 0, 0.5), (0, 0.5, 0, 0.28), (0.2, 2.6, 0.1, 0.22), (-0.2, 5, 0, 0.13),
                         (0, 7, 0.2, 0.04)])
    tube(shape, "bark", [(0.2, 2.4, 0.1, 0.15), (1.1, 3.5, 0.3, 0.1), (1.5, 5.2, 0.2, 0.04)], 4)
    for i, foot in enumerate([(0.1, 2.8, 0), (1.1, 3.5, 0.3), (0, 4, 0), (1.5, 5, 0.2), (-0.2, 5, 0), (0, 6.5, 0.2)]):
        spray(shape, "twigs", foot, 4, 4, i * 137.5 + 200, 58 - i * 9)
    return shape


def oak() -> Shape:
    """The bell hangs from (2.2, 2.6, 0), and the swing from (0, 4, 4)."""
    shape = Shape()
    tube(shape, "bark", [(0, -0.3, 0, 1.7), (0, 0.6, 0, 1.1), (0, 2.4, 0, 0.95), (0, 3.8, 0, 1.1), (-0.3, 6, 0, 0.5),
                         (0, 9, 0, 0.1)], 9)
    tube(shape, "bark", [(0.6, 2.3, 0, 0.3), (1.5, 2.7, 0, 0.18), (2.3, 2.68, 0, 0.13), (3.2, 3.2, 0.2, 0.04)])
    limb = Shape()
    tube(limb, "bark", [(0, 3, 0.4, 0.55), (0.2, 4.1, 2.2, 0.32), (0, 4.1, 4.1, 0.22), (-0.3, 5, 6, 0.06)])
    tube(limb, "bark", [(0.2, 4.1, 2, 0.25), (0.8, 5.8, 2.8, 0.16), (0.6, 7.4, 4, 0.04)], 4)
    for i, foot in enumerate([(-0.3, 4.9, 5.8), (0, 4.1, 4.1), (0.8, 5.8, 2.8), (0.6, 7.2, 3.9)]):
        spray(limb, "twigs", foot, 4, 4.5, i * 50 - 50, 50 - i * 10)
    for i, yaw in enumerate((0, 65, 140, 205, 285)):
        place(shape, limb, (0, i % 3 * 0.6, 0), yaw)
    return shape


def log() -> Shape:
    """A fallen tree, along X."""
    shape = Shape()
    tube(shape, "bark", [(-4.2, 0.8, 0, 0), (-4, 0.8, 0, 1), (-3.4, 0.7, 0, 0.6), (0, 0.6, 0.1, 0.5),
                         (3, 0.4, 0, 0.35), (3.2, 0.4, 0, 0)], 7)
    for x, lean in ((-1.5, 0.6), (0.4, -0.5), (1.8, 0.3)):
        tube(shape, "bark", [(x, 0.7, 0, 0.16), (x + 0.4, 1.6, lean, 0.09), (x + 1, 2.5, lean * 1.3, 0.02)], 4)
    return shape


def rock() -> Shape:
    shape = Shape()
    shape.turned("ceiling", (0, -0.3, 0), [(0.7, 0), (0.62, 0.5), (0.35, 0.75), (0, 0.8)], 5)
    return shape


def undergrowth(spots: list[tuple[float, float]]) -> Shape:
    shape = Shape()
    random = np.random.default_rng(2)
    for x, z in spots:
        kind = "reeds" if abs(z - BROOK_Z) < 5 or random.random() < 0.3 else "fern"
        size, turn = random.uniform(0.7, 1.3), random.integers(6) * 15
        for yaw in (turn, turn + 90):
            card(shape, kind, (x, round(height(x, z), 2) - 0.08, z), size * 1.5, size, yaw)
    for faces in shape.faces.values():
        faces[:] = [[((round(x, 2), round(y, 2), round(z, 2)), uv, normal) for (x, y, z), uv, normal in face]
                    for face in faces]
    return shape


def scatter(seed: int, gap: float, beyond: float) -> list[tuple[float, float]]:
    random = np.random.default_rng(seed)
    spots = [(round(x + random.uniform(0, gap * 0.75), 1), round(z + random.uniform(0, gap * 0.75), 1))
             for x in np.arange(-80, 60, gap) for z in np.arange(-50, 140, gap)]
    return [(x, z) for x, z in spots if outside(x, z) < beyond and abs(z - BROOK_Z) > 1.5]


def trees() -> str:
    random = np.random.default_rng(3)
    blocks = ["# Written by tools/art/cottage_wood.py.\nPoint\n"]
    for x, z in scatter(4, 3.9, 7):
        if off_path(x, z) > 2.5 and off_clearing(x, z) > -0.5:
            size = round(random.uniform(0.8, 1.3), 1)
            blocks.append(f"Model models/{random.choice(['pine', 'ash', 'rock'], p=[0.45, 0.47, 0.08])}.obj\n"
                          f"Position {x:g} {height(x, z):.1f} {z:g}\n"
                          f"Rotation {random.integers(-5, 6)} {random.integers(360)} 0\nScale {size} {size} {size}\n")
    return "\n".join(blocks)


def main() -> None:
    for make in (ground, paths, pine, ash, oak, log, rock):
        save(make(), make.__name__)
    for shape, name in zip(edge(), ("edge", "thicket")):
        save(shape, name)
    save(undergrowth([(x, z) for x, z in scatter(5, 1.9, 0) if off_path(x, z) > 1.7 and max(abs(x) - 7, abs(z) - 5) > 0
                      and (off_clearing(x, z) > -3 or round(x * 10) % 3 == 0) and math.hypot(x - 30, z - 112) > 4]),
         "undergrowth")
    (GAME / "prefabs").mkdir(exist_ok=True)
    (GAME / "prefabs" / "trees.scene").write_text(trees())


if __name__ == "__main__":
    main()
