"""Makes the chambers game's props. One that hangs on a wall has its back at z = 0, and faces +Z."""

import math
from collections.abc import Callable

import numpy as np

from carving import add_block
from chambers_textures import GAME, LIBRARY
from modelling import place, point, tube
from puzzle_models import BACK, UP, add_around, hoop, lathed
from shapes import Shape


def semicircle(radius: float, spring: float, steps: int = 10) -> list[tuple[float, float]]:
    return [(radius * math.cos(i * math.pi / steps), spring + radius * math.sin(i * math.pi / steps))
            for i in range(steps + 1)]


def arch_head(radius: float, spring: float, rim: float) -> Shape:
    """Rounds off the top of a square hole in a wall 1 m thick, with a ring of stone and a keystone."""
    shape, top = Shape(), spring + radius
    inner, outer = semicircle(radius - 0.02, spring), semicircle(radius + rim, spring)
    for i in range(len(inner) - 1):
        shape.prism("stone", [outer[i], outer[i + 1], inner[i + 1], inner[i]], 0.1, -1.1)
        (x0, y0), (x1, y1) = inner[i:i + 2]
        for z in (0.01, -1.01):
            shape.polygon("brick", [(x1, y1, z), (x0, y0, z), (x0, top, z), (x1, top, z)][::1 if z > 0 else -1])
    shape.prism("stone", [(-rim / 2, top - 0.1), (rim / 2, top - 0.1), (rim * 0.8, top + rim * 1.4),
                          (-rim * 0.8, top + rim * 1.4)], 0.18, 0)
    return shape


def window() -> Shape:
    """For a hole 2 m wide and 3 m high. Its bars are too close for a cube."""
    shape = arch_head(1, 2, 0.22)
    add_block(shape, "stone", ((-1.25, 1.25), (-0.16, 0.02), (-0.3, 0.12)))
    for x in (-0.5, 0, 0.5):
        shape.box("iron", (x, 0, -0.05), (0.05, 3, 0.05))
    for y in (1, 2):
        shape.box("iron", (0, y, -0.05), (2, 0.05, 0.06))
    return shape


def sea_arch() -> Shape:
    return arch_head(3.5, 4, 0.5)


def truss() -> Shape:
    """It spans 18 m along x."""
    shape = Shape()
    for y in (0, 0.7):
        shape.box("iron", (0, y, 0), (18, 0.12, 0.2))
    for x in range(-9, 9):
        start, end = (0.05, 0.75)[::1 if x % 2 else -1]
        tube(shape, "iron", [(x, start, 0, 0.05), (x + 1, end, 0, 0.05)], 3)
    return shape


def corbel() -> Shape:
    shape, side_on = Shape(), Shape()
    side_on.prism("stone", [(0, -1.3), (0.3, -1.1), (0.4, -0.5), (0.8, -0.2), (0.8, 0), (0, 0)], 0.36, -0.36)
    place(shape, side_on, (0, 0, 0), -90)
    return shape


def compass() -> Shape:
    """An inlay for a floor, 5 m across."""
    shape = lathed(UP, [("brass", [(2.5, 0.008), (2.42, 0.008)]), ("navy", [(2.42, 0.008), (2.1, 0.008)]),
                        ("brass", [(2.1, 0.008), (2.06, 0.008)])], 32)
    for i in range(8):
        ray, (reach, y) = Shape(), ((2.05, 0.012), (1.3, 0.008))[i % 2]
        ray.polygon("brass", [(0, y, 0), (0.3, y, -0.3), (0, y, -reach)])
        ray.polygon("red", [(0, y, 0), (0, y, -reach), (-0.3, y, -0.3)])
        place(shape, ray, (0, 0, 0), i * 45)
    return shape


def doorway() -> Shape:
    """The surround of a passage 3 m wide and high."""
    shape = Shape()
    for x in (-1.72, 1.72):
        shape.box("stone", (x, 0, 0), (0.5, 3, 0.3))
        shape.box("iron", (x, 0, 0), (0.58, 0.45, 0.4))
    shape.box("stone", (0, 2.97, 0), (4.1, 0.45, 0.36))
    shape.box("stone", (0, 3.42, 0), (4.4, 0.14, 0.56))
    return shape


def exit_sign() -> Shape:
    """A lighthouse that shines, in a roundel."""
    shape = lathed(BACK, [("brass", hoop(0.72, 0, 0.14, 0.08)), ("navy", [(0.66, 0.08), (0, 0.08)])], 20)
    shape.prism("flame", [(-0.17, -0.5), (0.17, -0.5), (0.08, 0.12), (-0.08, 0.12)], 0.1, 0.08)
    shape.prism("flame", [(-0.12, 0.36), (0.12, 0.36), (0, 0.5)], 0.1, 0.08)
    shape.prism("flame", [(0.05, 0.24), (0.52, 0.1), (0.48, 0.36)], 0.1, 0.08)
    shape.prism("flame", [(-0.05, 0.24), (-0.48, 0.36), (-0.52, 0.1)], 0.1, 0.08)
    return shape


def end_door() -> Shape:
    shape = Shape()
    shape.box("iron", (0, 0, 0), (2.3, 2.75, 0.14))
    for side in (-1, 1):
        shape.box("wood", (side * 0.51, 0, 0), (0.98, 2.6, 0.2))
        shape.box("brass", (side * 0.13, 1, 0.12), (0.05, 0.4, 0.05))
        porthole = lathed(BACK, [("brass", hoop(0.25, 0.1, 0.15, 0.06)), ("flame", [(0.2, 0.12), (0, 0.12)])], 12)
        place(shape, porthole, (side * 0.51, 1.9, 0))
    return shape


def gate() -> Shape:
    shape = Shape()
    for i in range(-4, 5):
        shape.box("iron", (i * 0.36, 0, 0), (0.07, 3, 0.07))
    for y in (0, 1.42, 2.84):
        shape.box("red", (0, y, 0), (3, 0.16, 0.12))
    for pitch in (90, -90):
        place(shape, lathed(pitch, [("brass", [(0.4, 0), (0.4, 0.08), (0.3, 0.1), (0, 0.14)])], 12), (0, 1.5, 0))
    return shape


def sconce() -> Shape:
    """A caged ship's lamp."""
    shape = lathed(BACK, [("iron", [(0.14, 0), (0.12, 0.04), (0.03, 0.06), (0.03, 0.22)])], 8)
    place(shape, lathed(UP, [("brass", [(0, -0.44), (0.1, -0.38)]), ("flame", [(0.09, -0.38), (0.12, -0.1)]),
                             ("brass", [(0.12, -0.1), (0.2, -0.1), (0.05, 0.03), (0, 0.08)])], 8), (0, 0, 0.24))
    return shape


def horn() -> Shape:
    """The mouth of the keeper's speaking tube."""
    shape = Shape()
    tube(shape, "polished", [(0, 1.6, -0.05, 0.05), (0, 1.5, 0.1, 0.05), (0, 0.3, 0.1, 0.05), (0, 0.08, 0.14, 0.06),
                             (0, 0, 0.3, 0.08)], 8)
    bell = lathed(BACK, [("polished", [(0.07, 0), (0.12, 0.2), (0.22, 0.34), (0.38, 0.42), (0.2, 0.36)]),
                         ("iron", [(0.2, 0.36), (0, 0.2)])], 12)
    place(shape, bell, (0, 0, 0.26), pitch=15)
    return shape


def life_ring() -> Shape:
    shape = Shape()
    for quarter in range(8):
        turns = [(quarter + i / 2) * math.tau / 8 for i in range(-1, 4)]
        arc = Shape()
        tube(arc, "arc", [(0.36 * math.cos(a), 0.36 * math.sin(a), 0.1, 0.09) for a in turns], 6)
        shape.faces["red" if quarter % 2 else "cream"] += arc.faces["arc"][6:18]  # Its ends only set its bend.
    return shape


def gauge() -> Shape:
    shape = lathed(BACK, [("polished", hoop(0.42, 0, 0.3, 0.06)), ("cream", [(0.37, 0.26), (0, 0.26)])])
    mark, needle = Shape(), Shape()
    mark.box("iron", (0, 0.26, 0.27), (0.025, 0.07, 0.01))
    add_around(shape, mark, 12)
    needle.prism("red", [(-0.03, -0.06), (0.03, -0.06), (0, 0.3)], 0.285, 0.27)
    place(shape, needle, (0, 0, 0), roll=-50)
    return shape


def bollard() -> Shape:
    return lathed(UP, [("rope", [(0.36, 0), (0.38, 0.06), (0.3, 0.12), (0.28, 0.2), (0.15, 0.22)]),
                       ("iron", [(0.15, 0.2), (0.14, 0.45), (0.23, 0.52), (0.21, 0.6), (0, 0.64)])], 10)


def fern() -> Shape:
    shape = lathed(UP, [("copper", [(0.26, 0), (0.4, 0.5), (0.45, 0.52), (0.45, 0.6), (0.38, 0.6)]),
                        ("iron", [(0.38, 0.55), (0, 0.55)])], 10)
    random = np.random.default_rng(51)
    for i in range(18):
        reach, rise, frond = random.uniform(0.4, 1), random.uniform(0.7, 1.3), Shape()
        ribs = [(width, 0.55 + rise * (2 * t - 1.25 * t * t), reach * t ** 1.4)
                for t, width in ((0, 0.01), (0.35, 0.08), (0.7, 0.11), (1, 0.005))]
        for (w0, y0, z0), (w1, y1, z1) in zip(ribs, ribs[1:]):
            frond.polygon("leaf", [(w0, y0, z0), (-w0, y0, z0), (-w1, y1, z1), (w1, y1, z1)])
        place(shape, frond, (0, 0, 0), i * 137.5)
    return shape


def pedestal() -> Shape:
    return lathed(UP, [("stone", [(0.62, 0), (0.62, 0.14), (0.42, 0.2), (0.34, 0.8), (0.56, 0.9)]),
                       ("brass", [(0.56, 0.9), (0.6, 0.9), (0.6, 1), (0.5, 1)]), ("navy", [(0.5, 1), (0, 1)])], 12)


def deflector() -> Shape:
    """A brass plate that is the same from both sides."""
    shape = Shape()
    shape.box("polished", (0, 0.35, 0), (2.8, 2.2, 0.06))
    for y in (0.25, 2.55):
        shape.box("iron", (0, y, 0), (2.8, 0.1, 0.16))
    for x in (-1.46, 1.46):
        shape.turned("iron", (x, 0, 0), [(0.2, 0), (0.08, 0.2), (0.08, 2.7), (0.13, 2.78), (0, 2.92)], 8)
    shape.turned("iron", (0, 0, 0), [(1.8, 0), (1.7, 0.05), (0, 0.05)], 20)
    return shape


def hoist() -> Shape:
    """A deck 3 m square whose top is its origin, on a ram that leaves no room to be crushed in."""
    shape = Shape()
    shape.box("wood", (0, -0.1, 0), (2.7, 0.1, 2.7))
    shape.box("red", (0, -0.4, 0), (2.96, 0.39, 2.96))
    for side in (-1, 1):
        shape.box("yellow", (side * 1.42, 1, 0), (0.08, 0.08, 2.92))
        for z in (-1.42, 0, 1.42):
            shape.box("red", (side * 1.42, 0, z), (0.08, 1, 0.08))
    shape.box("iron", (0, -5.6, 0), (2.7, 5.2, 2.7))
    for y in range(1, 6):
        shape.box("brass", (0, -0.3 - y, 0), (2.8, 0.12, 2.8))
    return shape


def boat() -> Shape:
    shape = Shape()
    ribs = [(0.55, -2), (0.8, -0.8), (0.75, 0.7), (0.4, 1.8), (0, 2.4)]
    strakes = [("red", (0.5, -0.15), (0.85, 0.2)), ("cream", (0.85, 0.2), (1, 0.5)), ("wood", (1, 0.5), (0.88, 0.5)),
               ("wood", (0.88, 0.5), (0.6, 0.08)), ("wood", (0.6, 0.08), (0, 0.08))]
    for (w0, z0), (w1, z1) in zip(ribs, ribs[1:]):
        for (material, (a, low), (b, high)), side in ((strake, side) for strake in strakes for side in (-1, 1)):
            shape.polygon(material, [(side * w1 * a, low, z1), (side * w0 * a, low, z0), (side * w0 * b, high, z0),
                                     (side * w1 * b, high, z1)][::side])
    shape.prism("cream", [(-0.27, -0.15), (0.27, -0.15), (0.55, 0.5), (-0.55, 0.5)], -1.95, -2.02)
    for z in (-0.9, 0.6):
        shape.box("wood", (0, 0.32, z), (1.35, 0.05, 0.3))
    return shape


def rock() -> Shape:
    """About 10 m in radius and 6 m high."""
    shape, random = Shape(), np.random.default_rng(52)
    rings = [[point(np.array([radius * math.sin(a), y, radius * math.cos(a)]) + random.normal(0, rough, 3))
              for a in np.arange(13) * math.tau / 13]
             for radius, y, rough in ((11.5, -3, 0.6), (9.5, 1.5, 0.8), (7, 4, 0.6), (4.5, 6, 0.2), (0, 6, 0))]
    for low, high in zip(rings, rings[1:]):
        for i in range(13):
            shape.polygon("rock", [low[i - 1], low[i], high[i - 1]])
            if high is not rings[-1]:
                shape.polygon("rock", [low[i], high[i], high[i - 1]])
    return shape


def lighthouse() -> Shape:
    """Its lamp belongs 14.6 m up."""
    bands = [("red" if i % 2 == 0 else "stone", [(3.4 - i * 0.24, i * 2.4), (3.16 - i * 0.24, i * 2.4 + 2.4)])
             for i in range(5)]
    shape = lathed(UP, [*bands, ("stone", [(2.2, 11.6), (3.1, 12.4), (3.1, 12.7), (0, 12.7)]),
                        ("iron", [(1.9, 12.7), (1.9, 13.4), (0, 13.4)]), ("iron", hoop(3, 13.6, 13.68, 0.08)),
                        ("verdigris", [(0, 15.9), (2.3, 15.9), (2.3, 16.1), (1.5, 17), (0.3, 17.6), (0, 19)])])
    bars = Shape()
    bars.box("iron", (0, 13.4, 1.85), (0.1, 2.5, 0.1))
    for x in (-0.55, 0.55):
        bars.box("iron", (x, 12.7, 2.9), (0.06, 0.9, 0.06))
    for i in range(8):
        place(shape, bars, (0, 0, 0), i * 45 + 22.5)
    return shape


def great_lens() -> Shape:
    steps = [(math.sqrt(1.4 - y * y) + out, y) for y in np.linspace(-1.1, 1.1, 8) for out in (0, 0.12)]
    return lathed(UP, [("cream", steps)], 12)


def ship() -> Shape:
    """A steamer 24 m long, to be seen from far off."""
    shape = Shape()
    shape.prism("iron", [(-10, -1), (10, -1), (13, 2.6), (-11, 2)], 2, -2)
    shape.box("cream", (-2, 2, 0), (10, 2.4, 3.4))
    shape.turned("red", (-3, 4.4, 0), [(0.9, 0), (0.8, 3.4)], 8)
    for x in (-8.5, 7):
        shape.box("iron", (x, 2, 0), (0.25, 8, 0.25))
        shape.box("flame", (x, 10, 0), (0.6, 0.6, 0.6))
    for x in range(-6, 3, 2):
        shape.box("flame", (x, 3, 0), (0.8, 0.7, 3.5))
    return shape


def main() -> None:
    makers: list[Callable[[], Shape]] = [window, sea_arch, truss, corbel, compass, doorway, exit_sign, end_door, gate,
                                         sconce, horn, life_ring, gauge, bollard, fern, pedestal, deflector, hoist,
                                         boat, rock, lighthouse, great_lens, ship]
    for make in makers:
        make().save(GAME / "models" / f"{make.__name__}.obj", LIBRARY)


if __name__ == "__main__":
    main()
