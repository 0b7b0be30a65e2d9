"""Makes the chambers game's textures and their material library. Only chalk is pale: it alone takes a portal."""

from pathlib import Path

import numpy as np

import puzzle_models
from stock import ACROSS, DOWN, groove, inside, shaded
from textures import Field, blend, courses, masonry, mottled, noise, planks, save_image

GAME = Path(__file__).resolve().parents[2] / "games" / "chambers"
LIBRARY = "chambers.mtl"

PLAIN_MATERIALS = {
    "iron": "Kd 0.13 0.2 0.23",
    "brass": "Kd 0.86 0.64 0.27",
    "polished": puzzle_models.MATERIALS["brass"],
    "copper": "Kd 0.72 0.4 0.24\nKs 0.5 0.5 0.5\nNs 50",
    "verdigris": "Kd 0.27 0.56 0.5",
    "red": "Kd 0.72 0.17 0.13",
    "cream": "Kd 0.92 0.87 0.75",
    "yellow": "Kd 0.95 0.72 0.2",
    "navy": "Kd 0.1 0.2 0.38",
    "leaf": "Kd 0.25 0.46 0.2",
    "rope": "Kd 0.62 0.5 0.32",
    "flame": "Kd 0 0 0\nKe 4 3 1.6",
}


def tile() -> Field:
    inset, shade = courses(40, 8, 4, 0)
    glaze = blend((0.07, 0.30, 0.33), (0.14, 0.45, 0.45), 0.15 + shade * 0.7 + 0.1 * noise(41, 30))
    bevel = 1 + 0.5 * (np.roll(inset, -1, axis=0) - inset) * (inset < 4)
    return np.asarray(np.where(inset[..., None] < 1, (0.05, 0.15, 0.17), shaded(glaze, bevel)))


def floor() -> Field:
    """Slate octagons, with a small red square where four meet."""
    across, down = np.abs(ACROSS * 2 % 1 - 0.5), np.abs(DOWN * 2 % 1 - 0.5)
    corner = (across + down - 0.84) * 0.707
    shade = np.random.default_rng(42).uniform(0, 0.3, (2, 2))[(DOWN * 2).astype(int), (ACROSS * 2).astype(int)]
    slate = blend((0.22, 0.26, 0.28), (0.36, 0.39, 0.39), 0.3 + shade + 0.09 * noise(43, 50) + 0.04 * noise(44, 6))
    joints = groove(corner, 0.012) * np.where(corner < 0, groove(0.5 - np.maximum(across, down), 0.012), 1)
    return shaded(np.where(corner[..., None] > 0, (0.5, 0.33, 0.24), slate), joints)


def chalk() -> Field:
    wash = mottled(45, (0.95, 0.94, 0.9), (0.87, 0.86, 0.82), 0.006).colour
    return shaded(wash, groove(inside(0, 0, 1, 1), 0.008) ** 0.25)


def rock() -> Field:
    return mottled(46, (0.36, 0.34, 0.33), (0.15, 0.17, 0.19), 0.06).colour


def main() -> None:
    textures = {  # Each with the metres that one repeat covers.
        "tile": (tile(), 2), "floor": (floor(), 2), "chalk": (chalk(), 1), "rock": (rock(), 9),
        "brick": (masonry(47, 10, 4, (0.58, 0.4, 0.32), (0.41, 0.27, 0.23)).colour, 2.5),
        "footing": (masonry(48, 4, 2, (0.3, 0.34, 0.33), (0.17, 0.22, 0.22)).colour, 3),
        "stone": (mottled(49, (0.68, 0.59, 0.46), (0.57, 0.48, 0.37), 0.015).colour, 3),
        "wood": (planks(50).colour * 0.8, 1.2),
    }
    for folder in ("models", "textures"):
        (GAME / folder).mkdir(parents=True, exist_ok=True)
    entries = [f"newmtl {name}\n{lines}\n" for name, lines in PLAIN_MATERIALS.items()]
    for name, (colour, metres) in textures.items():
        save_image(colour, GAME / "textures" / f"{name}.png")
        entries.append(f"newmtl {name}\nmap_Kd -s {1 / metres:.4g} {1 / metres:.4g} ../textures/{name}.png\n")
        if name == "chalk":  # So that it still looks white in the shade.
            entries[-1] += "Ke 0.4 0.4 0.39\n"
    (GAME / "models" / LIBRARY).write_text("\n".join(entries))


if __name__ == "__main__":
    main()
