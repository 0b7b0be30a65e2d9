"""Makes the kit's enemy, an empty suit of armour with an ember in it, from parts that other figures share."""

from collections.abc import Sequence

import numpy as np

from figure_clips import clips
from modelling import place, point
from rigging import SIDES, Figure, Weights
from shapes import Point, Shape, unit
from stock import KIT
from textures import Field, save_image

Profile = Sequence[tuple[float, float]]

PALETTE: dict[str, Point] = {
    "plate": (0.58, 0.61, 0.66), "mail": (0.2, 0.21, 0.25), "cloth": (0.62, 0.13, 0.13), "leather": (0.3, 0.19, 0.13),
    "trim": (0.85, 0.66, 0.3), "blade": (0.88, 0.9, 0.93), "dark": (0.03, 0.03, 0.04), "glow": (1, 0.55, 0.18)}
GRIP = (0.26, 0.82, 0)


def oval(bands: Sequence[tuple[str, Profile]], at: Point = (0, 0, 0), wide: float = 1, deep: float = 1,
         sides: int = 12) -> Shape:
    """Turned about Y, and then stretched along X and Z."""
    round_, shape = Shape(), Shape()
    for material, profile in bands:
        round_.turned(material, (0, 0, 0), profile, sides)
    stretch = np.array([wide, 1, deep])
    for material, faces in round_.faces.items():
        shape.faces[material] = [[(point(np.multiply(corner, stretch) + at), uv, unit(list(normal / stretch)))
                                  for corner, uv, normal in face] for face in faces]
    return shape


def jointed(upper: str, lower: str, height: float, ease: float = 0.06) -> Weights:
    def weights(at: Point) -> dict[str, float]:
        share = min(max((at[1] - height) / ease / 2 + 0.5, 0), 1)
        return {upper: share, lower: 1 - share}

    return weights


def skirted(at: Point) -> dict[str, float]:
    """Cloth follows the thighs more, the lower it hangs."""
    legs, right = min(max((0.98 - at[1]) * 2.4, 0), 0.85), min(max(0.5 + at[0] * 5, 0), 1)
    return {"hips": 1 - legs, "thigh_r": legs * right, "thigh_l": legs * (1 - right)}


def add_legs(figure: Figure, girth: float = 1) -> None:
    for end, x in SIDES.items():
        at = (0.11 * x, 0, 0)
        figure.add(oval([("plate", [(0.058, 0.1), (0.052, 0.18), (0.078, 0.36), (0.068, 0.45)]),
                         ("mail", [(0.062, 0.45), (0.072, 0.57), (0.1, 0.92)])], at, girth, girth, 8),
                   jointed(f"thigh_{end}", f"shin_{end}", 0.51))
        figure.add(oval([("trim", [(0, 0.44), (0.066, 0.51), (0, 0.61)])], (at[0], 0, -0.045), girth, girth, 5),
                   f"shin_{end}")
        figure.add(oval([("plate", [(0, 0), (0.07, 0), (0.062, 0.06), (0, 0.13)])], (at[0], 0, -0.05), girth, 2.3, 8),
                   f"foot_{end}")


def add_arms(figure: Figure, sleeve: str = "mail", cuff: str = "plate", girth: float = 1) -> None:
    for end, x in SIDES.items():
        at = (0.26 * x, 0, 0)
        figure.add(oval([(cuff, [(0.04, 0.87), (0.07, 1.06)]), (sleeve, [(0.05, 1.05), (0.055, 1.18), (0.068, 1.44)])],
                        at, girth, girth, 8), jointed(f"arm_{end}", f"forearm_{end}", 1.12))
        figure.add(oval([("leather", [(0, 0.755), (0.052, 0.78), (0.056, 0.85), (0, 0.9)])], at, girth,
                        girth * 1.15, 6), f"hand_{end}")


def add_pauldrons(figure: Figure, size: float = 1, spiked: bool = False) -> None:
    cap = oval([("trim", [(0.128, -0.075), (0.13, -0.05)]), ("plate", [(0.13, -0.05), (0.105, 0.03), (0, 0.085)]),
                ("plate", [(0.105, -0.14), (0.1, -0.05)])])
    if spiked:
        cap.turned("trim", (0, 0.06, 0), [(0.035, 0), (0, 0.16)], 4)
    for end, x in SIDES.items():
        shape = Shape()
        place(shape, cap, (0.27 * x, 1.44, 0), roll=-22 * x, scale=size)
        figure.add(shape, jointed("chest", f"arm_{end}", 1.4, 0.4))


def add_trunk(figure: Figure, breast: str = "plate", hem: float = 0.58, girth: float = 1) -> None:
    figure.add(oval([("leather", [(0.158, 0.96), (0.155, 1.04)]),
                     (breast, [(0.14, 1.04), (0.165, 1.16), (0.205, 1.33), (0.185, 1.44), (0.09, 1.5)]),
                     ("trim", [(0.11, 1.48), (0.095, 1.54), (0, 1.54)])], (0, 0, 0), 1.15 * girth, 0.85 * girth),
               jointed("chest", "hips", 1.08, 0.08))
    flare = 0.2 + (1 - hem) * 0.11
    figure.add(oval([("trim", [(flare + 0.004, hem), (flare, hem + 0.035)]),
                     ("cloth", [(flare, hem + 0.035), (0.2, 0.82), (0.15, 0.98)])], (0, 0, 0), 1.15 * girth,
                    0.9 * girth), skirted)
    for y, size, material, bone in ((1.3, 0.055, "glow", "chest"), (1, 0.05, "trim", "hips")):
        figure.add(oval([(material, [(0, -size * 1.3), (size, 0), (0, size * 1.3)])],
                        (0, y, (-0.17 if bone == "chest" else -0.135) * girth), 1, 0.5, 4), bone)


def add_cape(figure: Figure, hem: float) -> None:
    shape = Shape()
    rows = [[(across * width, y + (0.07 * (i % 2) if y == hem else 0), depth + 0.04 * (i % 2) - 0.09 * across ** 2)
             for i, across in enumerate(np.linspace(-1, 1, 7))]
            for y, width, depth in ((hem, 0.36, 0.3), (1.15, 0.3, 0.24), (1.49, 0.22, 0.13))]
    for low, high in zip(rows, rows[1:]):
        for i in range(6):
            shape.polygon("cloth", [low[i], low[i + 1], high[i + 1], high[i]])
    figure.add(shape, jointed("chest", "cape", 1.35, 0.14))


def helm() -> Shape:
    """A great helm, with the ember showing through its slit."""
    shape = oval([("plate", [(0.105, 1.52), (0.128, 1.57), (0.125, 1.66)]), ("dark", [(0.118, 1.66), (0.118, 1.7)]),
                  ("trim", [(0.134, 1.695), (0.13, 1.725)]), ("plate", [(0.126, 1.725), (0.09, 1.8), (0, 1.84)])],
                 (0, 0, -0.01), 0.95, 1.1)
    shape.box("trim", (0, 1.55, -0.147), (0.024, 0.16, 0.016))
    add_eyes(shape, 1.668, -0.128)
    return shape


def add_eyes(shape: Shape, height: float, depth: float) -> None:
    eye = Shape()
    eye.box("glow", (0, 0, 0), (0.055, 0.022, 0.02))
    for x in SIDES.values():
        place(shape, eye, (0.046 * x, height, depth), -25 * x, roll=8 * x)


def add_weapon(figure: Figure, upright: Shape) -> None:
    """It is modelled along +Y from its grip, with its edges along Z."""
    shape = Shape()
    place(shape, upright, GRIP, pitch=-90)
    figure.add(shape, "hand_r")


def sword(length: float, width: float) -> Shape:
    shape = oval([("blade", [(width, 0.1), (width * 0.8, length - 0.14), (0, length)])], wide=0.35, sides=4)
    shape.box("trim", (0, 0.07, 0), (0.04, 0.035, width * 6))
    shape.turned("leather", (0, -0.13, 0), [(0.018, 0), (0.018, 0.2)], 4)
    shape.turned("trim", (0, -0.19, 0), [(0, 0), (0.035, 0.035), (0, 0.07)], 4)
    return shape


def guard() -> Figure:
    figure, head, buckler = Figure(PALETTE), helm(), Shape()
    place(head, oval([("cloth", [(0, -0.04), (0.1, 0.03), (0.12, 0.11), (0, 0.17)])], wide=0.25, deep=1.3, sides=6),
          (0, 1.81, 0.04), pitch=25)
    place(buckler, oval([("trim", [(0, 0), (0.23, 0), (0.2, 0.025)]), ("cloth", [(0.2, 0.025), (0.06, 0.05)]),
                         ("plate", [(0.06, 0.05), (0, 0.09)])], sides=10), (-0.33, 0.94, 0), roll=90)
    figure.add(head, "head")
    figure.add(buckler, "forearm_l")
    add_trunk(figure)
    add_legs(figure)
    add_arms(figure)
    add_pauldrons(figure)
    add_weapon(figure, sword(1, 0.045))
    return figure


def glint() -> Field:
    """A star of four rays, white on black."""
    x, y = np.abs(np.indices((128, 128)) / 63.5 - 1)
    rays = np.exp(-x * 45 / (1.02 - y)) + np.exp(-y * 45 / (1.02 - x))
    return np.asarray((rays + np.exp(-np.hypot(x, y) * 9)) * np.clip(1 - np.hypot(x, y), 0, 1) * 1.3)


def main() -> None:
    save_image(glint(), KIT / "textures" / "glint.png")
    guard().save(KIT / "models" / "enemy.glb", clips(KIT / "weapons" / "enemy.toml", 1))


if __name__ == "__main__":
    main()
