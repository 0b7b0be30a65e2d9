"""Makes the models of the kit's puzzle prefabs. Whatever lights up is a model of its own, for a script to colour."""

import itertools
import math
from collections.abc import Callable, Sequence

import numpy as np

from modelling import place
from shapes import Shape
from stock import KIT
from textures import Field, save_image

FOLDER = KIT / "models" / "puzzles"
Profile = Sequence[tuple[float, float]]

MATERIALS = {
    "iron": "Kd 0.20 0.22 0.25\nKs 0.4 0.4 0.4\nNs 40",
    "steel": "Kd 0.56 0.58 0.60\nKs 0.5 0.5 0.5\nNs 60",
    "brass": "Kd 0.86 0.64 0.27\nKs 0.6 0.6 0.6\nNs 60",
    "red": "Kd 0.72 0.15 0.12\nKs 0.5 0.5 0.5\nNs 120",
    "lamp": "Kd 1 1 1",
}
UP, FORWARD, BACK = 0, -90, 90  # The pitch that lays a turned shape along +Y, -Z or +Z.


def lathed(pitch: float, parts: Sequence[tuple[str, Profile]], sides: int = 16) -> Shape:
    upright, shape = Shape(), Shape()
    for material, profile in parts:
        upright.turned(material, (0, 0, 0), profile, sides)
    place(shape, upright, (0, 0, 0), pitch=pitch)
    return shape


def hoop(radius: float, start: float, end: float, thickness: float = 0.04) -> Profile:
    return [(radius - thickness, start), (radius, start), (radius, end), (radius - thickness, end)]


def add_around(shape: Shape, part: Shape, count: int) -> None:
    """Copies of a part, evenly spaced about Z."""
    for i in range(count):
        place(shape, part, (0, 0, 0), roll=(i + 0.5) * 360 / count)


def flange(shape: Shape, radius: float, pitch: float) -> None:
    """The bolted plate that holds a machine to its wall."""
    rim = [(radius + 0.05, 0), (radius + 0.05, 0.06), (radius - 0.04, 0.1)]  # Bright, to show on a dark wall.
    place(shape, lathed(pitch, [("brass", rim), ("iron", [rim[-1], (0, 0.1)])]), (0, 0, 0))
    bolt = Shape()
    bolt.box("brass", (0, radius - 0.13, math.copysign(0.11, pitch)), (0.06, 0.06, 0.04))
    add_around(shape, bolt, 8)


def turret_base() -> Shape:
    return lathed(UP, [
        ("iron", [(0, 0), (0.27, 0), (0.27, 0.06), (0.2, 0.1)]),
        ("red", [(0.2, 0.1), (0.13, 0.24), (0.09, 0.68)]),
        ("brass", hoop(0.155, 0.21, 0.26)),
        ("brass", [(0.09, 0.68), (0.16, 0.74), (0.16, 0.78), (0.06, 0.8)]),
        ("iron", [(0.06, 0.8), (0.06, 0.95)]),
    ], 8)


def turret_head() -> Shape:
    """A signal lamp with a gun at each cheek."""
    shape = lathed(FORWARD, [
        ("red", [(0, -0.24), (0.12, -0.22), (0.19, -0.14), (0.19, 0.14)]),
        ("brass", [(0.19, 0.14), (0.22, 0.14), (0.22, 0.22), (0.17, 0.22)]),
        ("iron", [(0.17, 0.22), (0.11, 0.17), (0, 0.17)]),
        ("brass", hoop(0.2, -0.12, -0.08)),
    ], 12)
    gun = lathed(FORWARD, [("iron", [(0, -0.12), (0.065, -0.1), (0.065, 0.12), (0.03, 0.15)]),
                           ("steel", [(0.03, 0.15), (0.03, 0.36)]),
                           ("brass", [(0.03, 0.36), (0.045, 0.37), (0.045, 0.42), (0, 0.39)])], 8)
    for side in (-1, 1):
        place(shape, gun, (side * 0.245, -0.02, 0))
    shape.turned("brass", (0, 0.17, 0.02), [(0.05, 0), (0.05, 0.07), (0.1, 0.07), (0, 0.14)], 8)
    return shape


def turret_eye() -> Shape:
    return lathed(FORWARD, [("lamp", [(0.11, 0.17), (0.07, 0.21), (0, 0.225)])], 12)


def launcher() -> Shape:
    """Its muzzle is flat, so that a pellet which comes back goes out again along the same line."""
    shape = lathed(FORWARD, [
        ("red", [(0.46, 0.1), (0.46, 0.26), (0.3, 0.4)]),
        ("iron", [(0.3, 0.4), (0.28, 0.78), (0.38, 0.84), (0.38, 0.9), (0, 0.9)]),
        *[("brass", hoop(0.37, at, at + 0.05, 0.1)) for at in (0.44, 0.55, 0.66)],
    ])
    flange(shape, 0.66, FORWARD)
    return shape


def catcher() -> Shape:
    shape = lathed(BACK, [("brass", [(0.4, 0.1), (0.6, 0.3), (0.56, 0.32)]),
                          ("iron", [(0.56, 0.32), (0.2, 0.13), (0, 0.13)])])
    flange(shape, 0.8, BACK)
    finger, claw = Shape(), Shape()
    finger.prism("brass", [(0.28, 0.52), (0.55, 0.52), (0.62, 0.66), (0.1, 0.66)], 0.035, -0.035)
    finger.prism("brass", [(0.55, 0.52), (0.85, 0.36), (0.62, 0.66)], 0.035, -0.035)
    place(claw, finger, (0, 0, 0), yaw=-90)
    add_around(shape, claw, 4)
    return shape


def laser() -> Shape:
    shape = lathed(FORWARD, [
        ("red", [(0.26, 0.1), (0.26, 0.3), (0.16, 0.38)]),
        ("brass", [(0.16, 0.38), (0.16, 0.5), (0.11, 0.5), (0.11, 0.6), (0.15, 0.62), (0.15, 0.68)]),
        ("iron", [(0.15, 0.68), (0, 0.66)]),
    ], 12)
    flange(shape, 0.45, FORWARD)
    return shape


def laser_receiver() -> Shape:
    shape = lathed(BACK, [("brass", hoop(0.6, 0.1, 0.22, 0.07)),
                          *[("brass", hoop(radius, 0.1, 0.2, 0.02)) for radius in (0.2, 0.37)]])
    flange(shape, 0.76, BACK)
    return shape


def lens() -> Shape:
    """Stepped, like a lighthouse's."""
    steps = [(0.54, 0.12), (0.37, 0.19), (0.36, 0.14), (0.2, 0.2), (0.19, 0.17), (0.1, 0.23), (0, 0.25)]
    return lathed(BACK, [("lamp", steps)])


def ring() -> Shape:
    """A pilot light 2 m across that lies about Z, to be scaled."""
    return lathed(BACK, [("lamp", [(1, -0.04), (1, 0.04), (0.86, 0.04), (0.86, -0.04), (1, -0.04)])])


def cube_frame() -> Shape:
    shape, half = Shape(), 0.35
    for a, b in itertools.product((-0.31, 0.31), repeat=2):
        shape.box("brass", (a, -0.25, b), (0.07, 0.5, 0.07))
        shape.box("brass", (0, a - 0.035, b), (0.5, 0.07, 0.07))
        shape.box("brass", (a, b - 0.035, 0), (0.07, 0.07, 0.5))
    for x, y, z in itertools.product((0.065 - half, half - 0.065), repeat=3):
        shape.box("iron", (x, y - 0.068, z), (0.136, 0.136, 0.136))
    return shape


def cube_core() -> Shape:
    return lathed(UP, [("lamp", [(0, -0.24), (0.15, 0), (0, 0.24)])], 4)


def floor_button() -> Shape:
    return lathed(UP, [("iron", [(1, 0), (0.9, 0.08), (0, 0.08)])])


def floor_button_plate() -> Shape:
    shape = lathed(UP, [("brass", [(0.72, 0), (0.7, 0.06), (0, 0.06)])])
    bar = Shape()
    bar.box("iron", (0, 0.06, 0.37), (0.8, 0.004, 0.06))
    for yaw in range(0, 360, 90):  # The outline of a cube, to say what goes there.
        place(shape, bar, (0, 0, 0), yaw)
    return shape


def post() -> Shape:
    """The edge of a pane or a field: 1 m high about its middle, to be stretched."""
    shape = Shape()
    shape.box("iron", (0, -0.5, 0), (0.12, 1, 0.3))
    shape.box("brass", (0, -0.5, 0), (0.18, 1, 0.14))
    return shape


def damage_arc() -> Field:
    """The HUD's pointer to where a blow came from: an arc about a point far below it, with a peak."""
    down, across = np.mgrid[0:128, 0:320] + 0.5
    out, turn = np.hypot(across - 160, 320 - down), np.abs(np.arctan2(across - 160, 320 - down))
    rim = 262 + 22 * (1 - turn / 0.55) + 30 * np.clip(1 - turn / 0.09, 0, 1)
    alpha = np.clip(np.minimum(out - 262, rim - out) / 2, 0, 1) * np.clip((0.55 - turn) / 0.3, 0, 1)
    return np.dstack([*(np.full_like(alpha, value) for value in (1, 0.2, 0.14)), alpha])


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "puzzles.mtl").write_text("\n".join(f"newmtl {name}\n{lines}\n" for name, lines in MATERIALS.items()))
    makers: list[Callable[[], Shape]] = [turret_base, turret_head, turret_eye, launcher, catcher, laser, laser_receiver,
                                         lens, ring, cube_frame, cube_core, floor_button, floor_button_plate, post]
    for make in makers:
        make().save(FOLDER / f"{make.__name__}.obj", "puzzles.mtl")
    save_image(damage_arc(), KIT / "ui" / "damage.png")


if __name__ == "__main__":
    main()
