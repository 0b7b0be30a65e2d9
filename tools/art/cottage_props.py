"""Makes the cottage game's furniture and other props. Each stands on its origin and faces +Z, unless it says."""

import math

import numpy as np

from cottage_textures import GAME
from modelling import card, place, tube
from shapes import Shape

CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def save(shape: Shape, name: str) -> None:
    shape.save(GAME / "models" / f"{name}.obj", "cottage.mtl")


def hoop(shape: Shape, material: str, height: float, radius: float, thickness: float) -> None:
    tube(shape, material, [(radius * math.sin(i * math.pi / 5), height + radius * math.cos(i * math.pi / 5), 0,
                            thickness) for i in range(11)], 4)


def table() -> Shape:
    shape = Shape()
    shape.box("boards", (0, 0.72, 0), (1.6, 0.06, 0.9))
    shape.box("timber", (0, 0.6, 0), (1.4, 0.12, 0.7))
    for x, z in CORNERS:
        shape.turned("timber", (x * 0.66, 0, z * 0.31), [(0.03, 0), (0.06, 0.45), (0.04, 0.6)], 5)
    return shape


def chair() -> Shape:
    shape = Shape()
    shape.box("boards", (0, 0.43, 0), (0.46, 0.04, 0.44))
    for x, z in CORNERS:
        shape.box("timber", (x * 0.19, 0, z * 0.18), (0.05, 0.43 if z > 0 else 1.02, 0.05))
    for y in (0.6, 0.76, 0.92):
        shape.box("timber", (0, y, -0.18), (0.34, 0.07, 0.03))
    return shape


def rocker() -> Shape:
    shape = Shape()
    place(shape, chair(), (0, 0.04, 0), scale=1.15)
    shape.box("quilt", (0, 0.58, 0.02), (0.46, 0.05, 0.44))
    shape.box("quilt", (0.05, 0.75, -0.21), (0.34, 0.49, 0.08))
    for x in (-0.22, 0.22):
        tube(shape, "timber", [(x, 0.03 + 0.4 * z * z, z, 0.03) for z in (-0.55, -0.25, 0, 0.25, 0.5)], 4)
        tube(shape, "timber", [(x, 0.82, -0.2, 0.03), (x * 1.2, 0.8, 0.22, 0.03), (x, 0.55, 0.2, 0.02)], 4)
    return shape


def bed() -> Shape:
    shape = Shape()
    shape.box("quilt", (0, 0.22, 0.2), (0.92, 0.28, 1.35))
    shape.box("linen", (0, 0.26, -0.68), (0.86, 0.22, 0.42))
    shape.box("linen", (0, 0.48, -0.68), (0.56, 0.1, 0.32))
    for z, top in ((-0.92, 1.05), (0.92, 0.75)):
        tube(shape, "iron", [(-0.45, 0, z, 0.03), (-0.45, top - 0.1, z, 0.03), (-0.3, top, z, 0.03),
                             (0.3, top, z, 0.03), (0.45, top - 0.1, z, 0.03), (0.45, 0, z, 0.03)], 4)
        for x in (-0.27, -0.09, 0.09, 0.27):
            tube(shape, "iron", [(x, 0.2, z, 0.015), (x, top, z, 0.015)], 3)
    return shape


def shelves() -> Shape:
    shape = Shape()
    random = np.random.default_rng(1)
    for x in (-0.8, 0.8):
        shape.box("timber", (x, 0, 0), (0.06, 2, 0.4))
    for y in (0.25, 0.75, 1.25, 1.7):
        shape.box("boards", (0, y, 0), (1.54, 0.04, 0.38))
        for x in random.choice(np.linspace(-0.62, 0.62, 7), 4, replace=False):
            wide, tall = random.uniform(0.06, 0.095), random.uniform(0.16, 0.3)
            shape.turned(str(random.choice(["bottle", "china", "bronze"])), (x, y + 0.04, 0.04),
                         [(wide, 0), (wide, tall * 0.7), (wide / 2, tall), (0, tall)], 5)
    return shape


def dresser() -> Shape:
    shape, plate = Shape(), Shape()
    plate.turned("china", (0, 0, 0), [(0.14, 0.02), (0.09, 0), (0, 0)], 8)
    shape.box("timber", (0, 0, 0), (1.6, 0.85, 0.5))
    shape.box("boards", (0, 0.85, 0.02), (1.7, 0.05, 0.56))
    shape.box("boards", (0, 0.9, -0.22), (1.6, 1.15, 0.05))
    for x in (-1, 1):
        card(shape, "door", (x * 0.38, 0.1, 0.27), 0.66, 0.66)
        shape.box("timber", (x * 0.8, 0.9, -0.12), (0.05, 1.15, 0.26))
    for y in (1.25, 1.65, 2.05):
        shape.box("timber", (0, y, -0.11), (1.68, 0.04, 0.28))
    for across, y in ((-0.55, 1.43), (-0.2, 1.43), (0.5, 1.43), (-0.5, 1.83), (0.15, 1.83), (0.5, 1.83)):
        place(shape, plate, (across, y, -0.13), pitch=78)
    return shape


def stove() -> Shape:
    shape = Shape()
    shape.box("iron", (0, 0, 0), (1.2, 0.8, 0.6))
    shape.box("black", (0, 0.8, 0), (1.3, 0.05, 0.68))
    for x in (-0.28, 0.28):
        shape.box("black", (x, 0.2, 0.3), (0.44, 0.45, 0.04))
        shape.box("brass", (x, 0.55, 0.34), (0.2, 0.03, 0.03))
    tube(shape, "iron", [(0.35, 0.85, -0.12, 0.09), (0.35, 2.7, -0.12, 0.09)], 6)
    shape.turned("bronze", (-0.3, 0.85, 0.05), [(0.14, 0), (0.16, 0.1), (0.08, 0.2), (0, 0.24)], 6)
    tube(shape, "bronze", [(-0.42, 0.93, 0.05, 0.03), (-0.56, 1.06, 0.05, 0.015)], 4)
    return shape


def fireplace() -> Shape:
    shape = Shape()
    for x in (-0.65, 0.65):
        shape.box("brick", (x, 0, 0), (0.4, 1, 0.5))
    shape.box("brick", (0, 1, 0), (1.7, 1.7, 0.5))
    shape.box("black", (0, 0, -0.18), (0.9, 1, 0.1))
    shape.box("timber", (0, 1.15, 0.08), (1.9, 0.1, 0.62))
    shape.box("flags", (0, 0, 0.25), (1.9, 0.05, 0.9))
    for x in (-0.3, -0.15, 0, 0.15, 0.3):
        shape.box("iron", (x, 0.05, 0.2), (0.03, 0.3, 0.03))
    card(shape, "portrait", (0, 1.45, 0.28), 0.8, 0.7)
    return shape


def clock() -> Shape:
    shape = Shape()
    for y, width, height, depth in ((0, 0.5, 0.45, 0.32), (0.45, 0.36, 1.1, 0.26), (1.55, 0.5, 0.5, 0.32)):
        shape.box("timber", (0, y, 0), (width, height, depth))
    shape.prism("timber", [(-0.3, 2.05), (0.3, 2.05), (0, 2.22)], 0.19, -0.16)
    card(shape, "dial", (0, 1.59, 0.18), 0.42, 0.42)
    card(shape, "black", (0, 0.6, 0.145), 0.2, 0.85)
    shape.box("brass", (0, 0.8, 0.155), (0.02, 0.62, 0.01))
    shape.box("brass", (0, 0.7, 0.155), (0.11, 0.11, 0.02))
    return shape


def chest() -> Shape:
    """Open at the top, on a stand."""
    shape = Shape()
    shape.box("quilt", (0, 0.55, 0), (1.3, 0.33, 0.5))
    for side in (-1, 1):
        shape.box("timber", (0, 0.5, side * 0.27), (1.4, 0.48, 0.05))
        shape.box("timber", (side * 0.68, 0.5, 0), (0.05, 0.48, 0.49))
    for x, z in CORNERS:
        shape.turned("timber", (x * 0.62, 0, z * 0.22), [(0.03, 0), (0.07, 0.4), (0.05, 0.5)], 5)
    return shape


def lid() -> Shape:
    """Its hinge is the X axis."""
    shape, arch = Shape(), Shape()
    arch.prism("boards", [(-0.3, 0), (0.3, 0), (0.2, 0.12), (-0.2, 0.12)], 0.72, -0.72)
    for z in (-0.45, 0.45):
        arch.prism("brass", [(-0.315, 0.005), (0.315, 0.005), (0.21, 0.135), (-0.21, 0.135)], z + 0.03, z - 0.03)
    place(shape, arch, (0, 0, 0.3), 90)
    return shape


def barrel() -> Shape:
    shape = Shape()
    shape.turned("boards", (0, 0, 0), [(0.34, 0), (0.43, 0.35), (0.43, 0.7), (0.34, 1.05), (0, 1.05)], 8)
    for y in (0.33, 0.66):
        shape.turned("iron", (0, y, 0), [(0.445, 0), (0.445, 0.06)], 8)
    return shape


def lantern() -> Shape:
    shape = Shape()
    shape.turned("iron", (0, 0, 0), [(0, 0), (0.1, 0), (0.1, 0.04), (0.06, 0.06)], 6)
    shape.turned("flame", (0, 0.06, 0), [(0.06, 0), (0.08, 0.08), (0.05, 0.18)], 6)
    shape.turned("iron", (0, 0.24, 0), [(0, 0), (0.11, 0), (0.03, 0.08), (0, 0.08)], 6)
    hoop(shape, "iron", 0.36, 0.05, 0.008)
    return shape


def bottle_post() -> Shape:
    """A lantern hangs at (0.9, 1.9, 0)."""
    shape = Shape()
    tube(shape, "bark", [(0, -0.2, 0, 0.09), (0.04, 1.3, 0, 0.07), (0, 2.6, 0, 0.06)])
    tube(shape, "bark", [(-0.9, 2.4, 0, 0.03), (0, 2.38, 0.06, 0.045), (1.05, 2.32, 0, 0.03)], 4)
    for x, y in ((-0.8, 1.7), (-0.55, 1.45), (-0.3, 1.75), (0.3, 1.6), (0.55, 1.8)):
        shape.turned("bottle", (x, y, 0), [(0, 0), (0.055, 0), (0.055, 0.18), (0.018, 0.24), (0.018, 0.32)], 5)
        tube(shape, "rope", [(x, y + 0.3, 0, 0.008), (x, 2.37, 0, 0.008)], 3)
    return shape


def signpost() -> Shape:
    shape = Shape()
    shape.box("timber", (0, 0, -0.06), (0.1, 1.9, 0.1))
    card(shape, "sign", (0, 1.45, 0.02), 1.3, 0.33)
    return shape


def key() -> Shape:
    shape = Shape()
    hoop(shape, "brass", 0.08, 0.04, 0.011)
    tube(shape, "brass", [(0, 0.04, 0, 0.011), (0, -0.13, 0, 0.011)], 4)
    for y in (-0.125, -0.085):
        shape.box("brass", (0.03, y, 0), (0.05, 0.025, 0.012))
    return shape


def tongue() -> Shape:
    shape = Shape()
    shape.turned("brass", (0, -0.2, 0), [(0, 0), (0.055, 0.04), (0.055, 0.09), (0.018, 0.14), (0.012, 0.36)], 6)
    hoop(shape, "brass", 0.19, 0.03, 0.01)
    return shape


def bell() -> Shape:
    """It hangs from its origin."""
    shape = Shape()
    shape.turned("bronze", (0, -0.7, 0), [(0, 0.4), (0.33, 0), (0.36, 0.02), (0.25, 0.18), (0.2, 0.48), (0.12, 0.58),
                                          (0.03, 0.6), (0.03, 0.7)], 10)
    return shape


def swing() -> Shape:
    """It hangs from its origin."""
    shape = Shape()
    shape.box("boards", (0, -3.5, 0), (0.7, 0.05, 0.26))
    for x in (-0.3, 0.3):
        tube(shape, "rope", [(x, -3.5, 0, 0.018), (x, 0, 0, 0.018)], 3)
    return shape


def winch() -> Shape:
    """A wheel around its origin."""
    shape = Shape()
    hoop(shape, "bronze", 0, 0.42, 0.04)
    for angle in (0, math.pi / 3, 2 * math.pi / 3):
        x, y = 0.52 * math.sin(angle), 0.52 * math.cos(angle)
        tube(shape, "bronze", [(x, y, 0, 0.03), (-x, -y, 0, 0.03)], 4)
    shape.box("iron", (0, -0.2, -0.12), (0.4, 0.4, 0.26))
    return shape


def grating() -> Shape:
    shape = Shape()
    for x in np.linspace(-1.4, 1.4, 13):
        shape.box("iron", (x, 0, 0), (0.05, 2.9, 0.05))
    for y in (0.3, 1.2, 2.1):
        shape.box("iron", (0, y, 0), (3, 0.08, 0.08))
    return shape


def car() -> Shape:
    shape, side, wheel = Shape(), Shape(), Shape()
    side.prism("paint", [(-1.9, 0.28), (1.9, 0.28), (1.9, 0.78), (0.85, 0.92), (-1.85, 0.9)], 0.78, -0.78)
    side.prism("glass", [(-1.45, 0.9), (0.8, 0.9), (0.35, 1.4), (-1.05, 1.4)], 0.7, -0.7)
    side.box("paint", (-0.35, 1.39, 0), (1.5, 0.05, 1.46))
    for z in (-0.71, 0.71):
        for low, high in ((-1.45, -1.05), (-0.3, -0.3), (0.8, 0.35)):
            tube(side, "paint", [(low, 0.88, z, 0.05), (high, 1.41, z, 0.04)], 4)
    place(shape, side, (0, 0, 0), -90)
    wheel.turned("black", (0, 0, 0), [(0, -0.1), (0.32, -0.1), (0.32, 0.1), (0, 0.1)], 10)
    wheel.turned("china", (0, 0, 0), [(0, -0.14), (0.16, -0.1), (0.16, 0.1), (0, 0.14)], 8)
    for x, end in CORNERS:
        place(shape, wheel, (x * 0.72, 0.32, end * 1.2), roll=90)
        shape.box("beam" if end > 0 else "tail", (x * 0.56, 0.56, end * 1.9), (0.24, 0.16, 0.06))
    for end in (-1, 1):
        shape.box("china", (0, 0.32, end * 1.94), (1.62, 0.1, 0.1))
    shape.box("black", (0, 0.5, 1.9), (0.7, 0.22, 0.04))
    return shape


def bridge() -> Shape:
    """It runs along Z."""
    shape = Shape()
    for plank in range(-9, 10):
        shape.box("boards", (0.04 * math.sin(plank * 5), 0.24 - 0.0026 * plank ** 2, plank * 0.35), (2, 0.06, 0.34))
    for x in (-1, 1):
        for z in (-2.8, 0, 2.8):
            shape.box("timber", (x, -0.6, z), (0.12, 1.8 - abs(z) * 0.05, 0.12))
        tube(shape, "timber", [(x, 0.98, -3, 0.05), (x, 1.14, 0, 0.05), (x, 0.98, 3, 0.05)], 4)
    return shape


def well() -> Shape:
    shape = Shape()
    shape.turned("rubble", (0, 0, 0), [(0.85, 0), (0.85, 0.95), (0.6, 0.95), (0.6, 0.8)], 9)
    shape.turned("black", (0, 0.8, 0), [(0.6, 0), (0, 0)], 9)
    for z in (-0.72, 0.72):
        shape.box("timber", (0, 0.95, z), (0.12, 1.2, 0.12))
    shape.prism("slate", [(-0.8, 2.1), (0.8, 2.1), (0, 2.7)], 1, -1)
    tube(shape, "timber", [(0, 1.6, -0.7, 0.08), (0, 1.6, 0.7, 0.08)])
    tube(shape, "rope", [(0.08, 1.6, 0, 0.015), (0.08, 0.8, 0, 0.015)], 3)
    return shape


def roots() -> Shape:
    """A tangle 1.6 m wide, from a floor to a ceiling."""
    shape = Shape()
    random = np.random.default_rng(2)
    for x in np.linspace(-0.7, 0.7, 7):
        lean, radius = random.uniform(-0.25, 0.25), random.uniform(0.05, 0.12)
        tube(shape, "bark", [(x + lean * (y - 1.3) + random.normal(0, 0.08), y, random.normal(0, 0.08),
                              radius * (1.4 - y / 4)) for y in np.linspace(-0.1, 2.8, 7)], 4)
    return shape


def shards() -> Shape:
    shape = Shape()
    random = np.random.default_rng(3)
    for x, z in random.normal(0, 0.28, (40, 2)):
        shape.polygon("bottle", [(x - 0.06, 0, z), (x + 0.06, 0, z + random.normal(0, 0.06)),
                                 (x + random.normal(0, 0.06), random.uniform(0.04, 0.2), z + random.normal(0, 0.08))])
    return shape


def main() -> None:
    for make in (table, chair, rocker, bed, shelves, dresser, stove, fireplace, clock, chest, lid, barrel, lantern,
                 bottle_post, signpost, key, tongue, bell, swing, winch, grating, car, bridge, well, roots, shards):
        save(make(), make.__name__)


if __name__ == "__main__":
    main()
