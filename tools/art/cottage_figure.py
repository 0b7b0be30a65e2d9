"""Makes Ada, of the cottage game, in each of her poses. She faces -Z, which is an entity's forward."""

import math
from dataclasses import dataclass

import numpy as np

from cottage_props import save
from modelling import place, point, tube
from shapes import Corner, Point, Shape, unit

Limb = tuple[Point, Point]  # The elbow and the wrist, or the knee and the ankle.


@dataclass
class Pose:
    """As seen from +Z, with the left of the picture first."""
    hips: Point
    neck: Point
    tilt: float
    arms: tuple[Limb, Limb]
    legs: tuple[Limb, Limb]
    grown: bool = True


STRAIGHT = (((-0.08, 0.66, 0.03), (-0.08, 0.08, 0)), ((0.08, 0.66, 0.03), (0.1, 0.08, 0)))
POSES = {
    "ada_waiting": Pose((0, 1.3, 0), (0.03, 1.92, 0.06), 24,
                        (((-0.27, 1.36, 0), (-0.26, 0.86, 0.06)), ((0.29, 1.36, 0), (0.27, 0.84, 0.08))), STRAIGHT),
    "ada_creeping": Pose((0, 1.2, -0.15), (-0.05, 1.72, 0.2), -30,
                         (((-0.52, 1.45, 0.1), (-0.42, 1.5, 0.55)), ((0.48, 1.3, -0.05), (0.62, 0.9, 0.2))),
                         (((-0.16, 1, 0.42), (-0.15, 0.42, 0.3)), ((0.1, 0.62, -0.05), (0.1, 0.08, -0.3)))),
    "ada_reaching": Pose((0, 1.14, -0.3), (0.03, 1.56, 0.14), 42,
                         (((-0.5, 1.6, 0.3), (-0.36, 1.78, 0.66)), ((0.46, 1.3, 0.35), (0.3, 1.36, 0.72))),
                         (((-0.18, 0.6, -0.45), (-0.16, 0.12, -0.85)), ((0.18, 0.7, 0.15), (0.16, 0.08, 0)))),
    "ada_child": Pose((0, 0.6, 0), (0, 1.04, 0), 6,
                      (((-0.21, 0.8, 0), (-0.2, 0.62, 0.04)), ((0.28, 0.88, 0.04), (0.33, 1.08, 0.08))),
                      (((-0.07, 0.33, 0.02), (-0.07, 0.08, 0)), ((0.07, 0.33, 0.02), (0.07, 0.08, 0))), False),
}


def head(grown: bool) -> Shape:
    shape = Shape()
    tall = 0.17 if grown else 0.125

    def corner(across: int, up: int) -> Corner:
        turn, rise = (across / 6 - 0.5) * math.pi, (up / 6 - 0.5) * math.pi
        x, y, z = math.sin(turn) * math.cos(rise), math.sin(rise), math.cos(turn) * math.cos(rise)
        return (x * 0.12, tall + y * tall, z * 0.11), (0.5 + x * 0.49, 0.5 + y * 0.49), unit((x, y, z + 1))

    shape.faces["face" if grown else "girl"] = [[corner(a, u), corner(a + 1, u), corner(a + 1, u + 1), corner(a, u + 1)]
                                                for a in range(6) for u in range(6)]
    random = np.random.default_rng(1)
    for angle in np.linspace(1.05, math.tau - 1.05, 11):
        x, z = math.sin(angle), math.cos(angle)
        end = -random.uniform(0.2, 0.5) if grown else -0.06
        tube(shape, "hair", [(0, tall * 2, 0.03, 0.03), (x * 0.095, tall * 1.7, z * 0.09, 0.045),
                             (x * 0.125, tall * 0.7, z * 0.11, 0.04), (x * 0.14, end, z * 0.15 + 0.03, 0.006)], 4)
    return shape


def hand(shape: Shape, skin: str, elbow: Point, wrist: Point, length: float) -> None:
    along = np.array(unit(list(np.subtract(wrist, elbow))))
    for spread in (-1.5, -0.5, 0.5, 1.5):
        reach = (along + (spread * 0.3, 0, 0)) * length
        tube(shape, skin, [(*wrist, 0.018), (*point(wrist + reach * 0.6), 0.013),
                           (*point(wrist + reach + (0, -length / 4, length / 6)), 0.004)], 3)


def figure(pose: Pose) -> Shape:
    body, shape = Shape(), Shape()
    skin = "skin" if pose.grown else "blush"
    hips, neck = np.array(pose.hips), np.array(pose.neck)
    hem = hips + (neck - hips) * (0.12 if pose.grown else -0.25)
    tube(body, "coat", [(*point(hem), 0.22), (*point(hips * 0.45 + neck * 0.55), 0.135),
                        (*point(hips * 0.12 + neck * 0.88), 0.16), (*pose.neck, 0.05)], 7)
    skirt = hips - (0, 0.42 if pose.grown else 0.18, 0)
    tube(body, "linen", [(*point(skirt), 0.23), (*point(hem + (0, 0.06, 0)), 0.14)], 7)
    top = point(neck + (0, 0.08 if pose.grown else 0.01, 0.05 * pose.grown))
    tube(body, skin, [(*point(neck - (0, 0.04, 0)), 0.04), (*point(np.add(top, (0, 0.05, -0.01))), 0.033)])
    place(body, head(pose.grown), top, roll=pose.tilt)
    for side, (elbow, wrist), (knee, ankle) in zip((-1, 1), pose.arms, pose.legs):
        shoulder = neck + (side * 0.14, -0.08, 0)
        cuff = point(shoulder * 0.25 + np.array(elbow) * 0.75)
        sleeve = [(*cuff, 0.056)] if pose.grown else [(*elbow, 0.05), (*wrist, 0.042)]
        tube(body, "coat", [(*point(neck - (0, 0.06, 0)), 0.05), (*point(shoulder), 0.06), *sleeve])
        tube(body, skin, [(*cuff, 0.028), (*elbow, 0.036), (*wrist, 0.02)])
        hand(body, skin, elbow, wrist, 0.27 if pose.grown else 0.09)
        tube(body, skin, [(*point(hips + (side * 0.08, 0, 0)), 0.06), (*knee, 0.046), (*ankle, 0.028)])
        x, y, z = ankle
        tube(body, skin if pose.grown else "black", [(x, y + 0.04, z, 0.032), (x, y - 0.04, z + 0.02, 0.045),
                                                     (x, y - 0.07, z + 0.2, 0.015)], 4)
    place(shape, body, (0, 0, 0), 180)
    return shape


def main() -> None:
    for name, pose in POSES.items():
        save(figure(pose), name)


if __name__ == "__main__":
    main()
