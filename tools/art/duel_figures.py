"""Makes the duel game's own figures. Each kind has an outline and a colour that tell it at a glance."""

from dataclasses import replace

import numpy as np

from duel_models import GAME
from figure_clips import GUARD, clips
from figures import (PALETTE, add_arms, add_cape, add_eyes, add_legs, add_pauldrons, add_trunk, add_weapon, helm, oval,
                     sword)
from modelling import place, tube
from rigging import SIDES, Figure
from shapes import Shape


def mauler() -> Figure:
    figure = Figure(PALETTE | {"plate": (0.42, 0.33, 0.27), "cloth": (0.72, 0.5, 0.14), "trim": (0.72, 0.68, 0.58),
                               "glow": (1, 0.3, 0.12)}, 1.25)
    head, maul = helm(), Shape()
    for x in SIDES.values():
        tube(head, "trim", [(0.09 * x, 1.73, 0, 0.045), (0.22 * x, 1.76, -0.02, 0.04), (0.28 * x, 1.86, -0.06, 0.025),
                            (0.25 * x, 1.99, -0.1, 0.002)])
    maul.turned("leather", (0, -0.3, 0), [(0, 0), (0.025, 0), (0.025, 1.25)], 5)
    place(maul, oval([("plate", [(0, -0.22), (0.1, -0.22), (0.13, -0.16), (0.11, -0.03)]),
                      ("glow", [(0.1, -0.03), (0.1, 0.03)]),
                      ("plate", [(0.11, 0.03), (0.13, 0.16), (0.1, 0.22), (0, 0.22)])], sides=6),
          (0, 0.95, 0), pitch=90)
    figure.add(head, "head")
    add_trunk(figure, hem=0.62, girth=1.3)
    add_legs(figure, 1.35)
    add_arms(figure, girth=1.4)
    add_pauldrons(figure, 1.45, spiked=True)
    add_weapon(figure, maul)
    return figure


def cantor() -> Figure:
    figure = Figure(PALETTE | {"cloth": (0.14, 0.46, 0.52), "plate": (0.1, 0.24, 0.36), "trim": (0.8, 0.78, 0.62),
                               "glow": (0.35, 1, 0.85)})
    hood = oval([("plate", [(0.13, 1.5), (0.15, 1.63), (0.135, 1.76), (0.07, 1.84), (0, 1.86)])], (0, 0, 0.02), 1, 1.15)
    place(hood, oval([("dark", [(0, 1.53), (0.085, 1.59), (0.09, 1.7), (0, 1.79)])], deep=0.6, sides=6), (0, 0, -0.11))
    tube(hood, "glow", [(0.25 * np.sin(a), 1.74 + 0.25 * np.cos(a), 0.17, 0.012) for a in np.linspace(-2, 2, 11)], 3)
    add_eyes(hood, 1.66, -0.155)
    staff = oval([("leather", [(0.012, -0.85), (0.022, 0.72)]), ("glow", [(0, 0.76), (0.07, 0.88), (0, 1.03)])],
                 sides=5)
    tube(staff, "blade", [(0.16 * np.sin(a), 0.88 - 0.17 * np.cos(a), 0, 0.02) for a in np.linspace(-2.6, 2.6, 9)], 4)
    figure.add(hood, "head")
    figure.add(oval([("plate", [(0.27, 1.34), (0.24, 1.46), (0.1, 1.56)])], wide=1.3, deep=0.85), "chest")
    add_trunk(figure, "cloth", 0.14, 0.92)
    add_legs(figure, 0.8)
    add_arms(figure, "cloth", "cloth", 1.15)
    add_weapon(figure, staff)
    return figure


def castellan() -> Figure:
    figure = Figure(PALETTE | {"plate": (0.25, 0.25, 0.32), "mail": (0.12, 0.11, 0.15), "cloth": (0.42, 0.1, 0.36),
                               "trim": (0.95, 0.74, 0.3), "glow": (1, 0.75, 0.3)}, 1.45)
    head, blade, tine = helm(), sword(1.3, 0.065), Shape()
    tine.turned("trim", (0, 0, 0.12), [(0.035, 0), (0, 0.24)], 4)
    for yaw in range(0, 360, 45):
        place(head, tine, (0, 1.74, -0.01), yaw, 12)
    blade.box("glow", (0, 0.16, 0), (0.05, 0.85, 0.014))
    figure.add(head, "head")
    add_trunk(figure, hem=0.45, girth=1.08)
    add_legs(figure, 1.1)
    add_arms(figure, girth=1.15)
    add_pauldrons(figure, 1.25, spiked=True)
    add_cape(figure, 0.25)
    add_weapon(figure, blade)
    return figure


def main() -> None:
    for make, rest in ((mauler, replace(GUARD, right_hand=(0.36, 0.12, -0.3), weapon=(-10, 68, 0))),
                       (cantor, replace(GUARD, right_hand=(0.4, 0.02, -0.3), weapon=(0, 90, 0))),
                       (castellan, replace(GUARD, right_hand=(0.42, -0.12, -0.18), weapon=(-22, -14, 0)))):
        figure, name = make(), make.__name__
        figure.save(GAME / "models" / f"{name}.glb", clips(GAME / "weapons" / f"{name}.toml", figure.scale, rest))


if __name__ == "__main__":
    main()
