"""Paints the duel game's dusk as the six faces of a cubemap."""

import numpy as np

from duel_models import GAME
from textures import SIZE, Field, blend, noise, save_image

PIXELS = 512
SUN = np.array([-0.8, 0.3, -0.52])
FACES = ["east", "west", "up", "down", "south", "north"]
HAZE = (0.5, 0.33, 0.42)


def directions(face: int) -> Field:
    """As OpenGL lays out a cubemap."""
    t, s = (np.indices((PIXELS, PIXELS)) + 0.5) / PIXELS * 2 - 1
    one = np.ones_like(s)
    rays = np.dstack([(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)][face])
    return np.asarray(rays / np.linalg.norm(rays, axis=2, keepdims=True))


def sampled(field: Field, across: Field, down: Field) -> Field:
    """Between its pixels, and repeating."""
    column, row, right, below = np.floor(across).astype(int), np.floor(down).astype(int), across % 1, down % 1
    return np.asarray(sum(field[(row + j) % SIZE, (column + i) % SIZE] * (right if i else 1 - right)
                          * (below if j else 1 - below) for i in (0, 1) for j in (0, 1)))


def over(under: Field, colour: Field, share: Field) -> Field:
    return np.asarray(under + (colour - under) * np.clip(share, 0, 1)[..., None])


def sky(rays: Field) -> Field:
    x, y, z = np.moveaxis(rays, 2, 0)
    from_sun = np.arccos(np.clip(rays @ SUN / np.linalg.norm(SUN), -1, 1))
    warmth = np.exp(-from_sun / 1.1)
    low = blend((0.72, 0.44, 0.5), (1.2, 0.66, 0.25), warmth)
    middle = blend((0.42, 0.44, 0.64), (0.95, 0.5, 0.4), warmth)
    colour = over(over(low, middle, y / 0.42), blend((0.24, 0.33, 0.56), (0.4, 0.42, 0.62), warmth), (y - 0.35) / 0.6)
    colour += np.exp(-from_sun / 0.16)[..., None] * (0.6, 0.5, 0.25) + np.clip((0.04 - from_sun) * 200, 0, 1)[..., None]

    def cloud(shift: float) -> Field:
        across, down = (x / (np.abs(y) + 0.16) - shift) * 42, z / (np.abs(y) + 0.16) * 17
        return sampled(noise(95, 60), across, down) + 0.3 * sampled(noise(96, 22), across * 2.5, down * 2.5)

    density = cloud(0)
    lit = over(blend((0.22, 0.19, 0.35), (0.5, 0.27, 0.36), warmth),
               blend((0.85, 0.48, 0.52), (1.3, 0.85, 0.45), warmth), 0.4 + (density - cloud(0.12)) * 0.7)
    colour = over(colour, lit, np.clip((density - 0.15) * 0.9, 0, 0.9) * np.clip(from_sun * 4, 0, 1))
    bearing = np.arctan2(x, z) / np.pi * SIZE
    for line, (height, mist) in enumerate(((0.15, 0.3), (0.09, 0.12), (0.04, 0))):
        ridge = height + 0.035 * sampled(noise(97 + line, 40), bearing, bearing * 0)
        colour = over(colour, over(blend((0.2, 0.17, 0.3), HAZE, 0.6 - y * 5), low, y * 0 + mist), (ridge - y) * 300)
    return colour


def main() -> None:
    (GAME / "sky").mkdir(exist_ok=True)
    for face, name in enumerate(FACES):
        save_image(sky(directions(face)), GAME / "sky" / f"{name}.png")


if __name__ == "__main__":
    main()
