"""Makes the body that the player sees through portals. Each part is a model around its joint, and faces -Z."""

import math
from collections.abc import Sequence
from pathlib import Path

from modelling import place
from shapes import Point, Shape, unit

FOLDER = Path(__file__).resolve().parents[2] / "kit" / "models" / "player_body"
COLOURS = {"suit": (0.86, 0.6, 0.16), "trousers": (0.17, 0.26, 0.33), "leather": (0.2, 0.14, 0.11),
           "shell": (0.86, 0.86, 0.82), "visor": (0.05, 0.09, 0.12), "brass": (0.72, 0.56, 0.3)}
Profile = Sequence[tuple[float, float]]


def rounded(shape: Shape, material: str, profile: Profile, at: Point = (0, 0, 0), depth: float = 1) -> None:
    """Turns a profile about Y, and makes it `depth` times as deep as it is wide."""
    part = Shape()
    part.turned(material, (0, 0, 0), profile, 12)
    shape.faces[material] += [
        [((x + at[0], y + at[1], z * depth + at[2]), uv, unit((nx, ny, nz / depth)))
         for (x, y, z), uv, (nx, ny, nz) in face] for face in part.faces[material]]


def ball(radius: float, tall: float = 1) -> Profile:
    turns = [step * math.pi / 6 for step in range(7)]
    return [(round(radius * math.sin(turn), 5), -radius * tall * math.cos(turn)) for turn in turns]


def hips() -> Shape:
    shape = Shape()
    rounded(shape, "trousers", [(0, -0.13), (0.1, -0.115), (0.165, -0.05), (0.172, 0.01), (0.155, 0.08)], depth=0.72)
    rounded(shape, "leather", [(0.15, 0.045), (0.172, 0.045), (0.168, 0.095), (0.15, 0.095)], depth=0.74)
    shape.box("brass", (0, 0.048, -0.124), (0.055, 0.045, 0.014))
    shape.box("leather", (-0.16, -0.04, 0.02), (0.05, 0.11, 0.09))
    return shape


def torso() -> Shape:
    shape = Shape()
    rounded(shape, "suit", [(0, 0), (0.15, 0.06), (0.152, 0.17), (0.178, 0.31), (0.192, 0.41), (0.17, 0.48),
                            (0.11, 0.525), (0, 0.54)], depth=0.68)
    rounded(shape, "shell", [(0.172, 0.285), (0.179, 0.29), (0.187, 0.335), (0.18, 0.34)], depth=0.69)
    rounded(shape, "leather", [(0.085, 0.51), (0.08, 0.545), (0.06, 0.56), (0.055, 0.6)])
    shape.box("leather", (0, 0.36, -0.128), (0.014, 0.1, 0.012))
    shape.box("shell", (0, 0.2, 0.15), (0.23, 0.26, 0.08))
    for side in (-1, 1):
        rounded(shape, "brass", [(0, 0), (0.03, 0.01), (0.038, 0.04), (0.038, 0.19), (0.03, 0.22), (0, 0.23)],
                (side * 0.06, 0.215, 0.2))
    return shape


def head() -> Shape:
    shape = Shape()
    rounded(shape, "shell", ball(0.112, 1.14), (0, 0.115, 0), 1.1)
    visor = Shape()
    rounded(visor, "visor", ball(0.062, 1.5), depth=1.25)
    place(shape, visor, (0, 0.112, -0.062), roll=90)
    ear = Shape()
    rounded(ear, "brass", [(0, -0.122), (0.028, -0.12), (0.036, -0.1), (0.036, 0.1), (0.028, 0.12), (0, 0.122)])
    place(shape, ear, (0, 0.105, 0.01), roll=90)
    return shape


def limb(material: str, length: float, radii: tuple[float, float, float]) -> Shape:
    """It hangs from a ball at its joint. The radii are those of its top, its middle and its end."""
    shape = Shape()
    top, middle, end = radii
    rounded(shape, material, [(0, -length - end * 0.6), (end * 0.8, -length - end * 0.4), (end, -length),
                              (middle, -length * 0.4), (top, 0), (top * 0.8, top * 0.6), (top * 0.4, top * 0.9),
                              (0, top)])
    return shape


def forearm() -> Shape:
    shape = limb("suit", 0.25, (0.048, 0.049, 0.036))
    rounded(shape, "shell", [(0.036, -0.23), (0.045, -0.225), (0.049, -0.18), (0.04, -0.175)])
    return shape


def hand() -> Shape:
    shape = Shape()
    rounded(shape, "leather", ball(0.036, 1.7), (0, -0.02, 0), 1.25)
    rounded(shape, "leather", ball(0.017, 2), (0, -0.01, -0.043))
    return shape


def shin() -> Shape:
    shape = limb("trousers", 0.4, (0.066, 0.066, 0.045))
    rounded(shape, "leather", [(0.052, -0.42), (0.056, -0.32), (0.07, -0.2), (0.06, -0.2)])
    rounded(shape, "shell", ball(0.05, 1.3), (0, -0.015, -0.045), 0.7)
    return shape


def foot() -> Shape:
    shape = Shape()
    rounded(shape, "leather", [(0.056, -0.07), (0.056, -0.04), (0.046, -0.005), (0.025, 0.015), (0, 0.02)],
            (0, 0, -0.055), 2.3)
    rounded(shape, "shell", [(0, -0.09), (0.059, -0.09), (0.059, -0.068), (0, -0.068)], (0, 0, -0.055), 2.3)
    return shape


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    parts = {"hips": hips(), "torso": torso(), "head": head(), "arm": limb("suit", 0.28, (0.064, 0.057, 0.047)),
             "forearm": forearm(), "hand": hand(), "leg": limb("trousers", 0.42, (0.09, 0.086, 0.063)), "shin": shin(),
             "foot": foot()}
    for name, shape in parts.items():
        shape.save(FOLDER / f"{name}.obj", "body.mtl")
    materials = [f"newmtl {name}\nKd {r} {g} {b}\n" for name, (r, g, b) in COLOURS.items()]
    (FOLDER / "body.mtl").write_text("\n".join(materials))


if __name__ == "__main__":
    main()
