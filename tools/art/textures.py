"""Seamless textures, each a function of a seed alone."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Colour = tuple[float, float, float]
SIZE = 256


@dataclass
class Texture:
    colour: Field  # sRGB from 0 to 1.
    height: Field  # From 0 to 1.

    def normals(self, depth: float) -> Field:
        """A normal map, with green up. `depth` is the whole range of heights, as a share of the width."""
        right = np.roll(self.height, 1, axis=1) - np.roll(self.height, -1, axis=1)
        upward = np.roll(self.height, -1, axis=0) - np.roll(self.height, 1, axis=0)
        vectors = np.dstack([right, upward, np.full_like(right, 2 / (depth * SIZE))])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=2, keepdims=True) / 2 + 0.5)


def save_image(values: Field, path: Path) -> None:
    Image.fromarray(np.round(np.clip(values, 0, 1) * 255).astype(np.uint8)).save(path, optimize=True)


def noise(seed: int, grain: float, stretch: float = 1) -> Field:
    """Blobs about `grain` pixels wide and `stretch` times as tall, with a mean of 0 and a deviation of 1."""
    down, across = np.meshgrid(np.fft.fftfreq(SIZE, 1.0), np.fft.fftfreq(SIZE, 1.0), indexing="ij")
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(SIZE, SIZE)))
    blobs = np.fft.ifft2(spectrum / (1 + grain ** 2 * (across ** 2 + (down * stretch) ** 2)) ** 1.5).real
    return np.asarray((blobs - blobs.mean()) / blobs.std())


def blend(first: Colour, second: Colour, share: Field) -> Field:
    amount = np.clip(share, 0, 1)[..., None]
    return np.asarray(np.array(first) * (1 - amount) + np.array(second) * amount)


def courses(seed: int, rows: int, per_row: int, jitter: float) -> tuple[Field, Field]:
    """Rows of blocks. Returns each pixel's distance from a joint, and a random number for its block."""
    generator = np.random.default_rng(seed)
    inset, shade = np.zeros((SIZE, SIZE)), np.zeros((SIZE, SIZE))
    for row, lines in enumerate(np.array_split(np.arange(SIZE), rows)):
        joints = (np.arange(per_row) + generator.uniform(-jitter, jitter, per_row) + row * 0.5) * SIZE / per_row
        after = (np.arange(SIZE)[:, None] + 0.5 - joints) % SIZE
        sideways = np.minimum(after, SIZE - after).min(axis=1)
        upward = np.minimum(lines - lines[0], lines[-1] - lines) + 0.5
        inset[lines] = np.minimum(sideways[None, :], upward[:, None])
        shade[lines] = generator.uniform(0, 1, per_row)[after.argmin(axis=1)]
    return inset, shade


def masonry(seed: int, rows: int, per_row: int, light: Colour, dark: Colour) -> Texture:
    inset, shade = courses(seed, rows, per_row, 0.22)
    face = np.clip((inset + 0.5 * noise(seed + 1, 14) - 0.4) / 3, 0, 1)
    colour = blend(dark, light, shade * 0.7 + 0.15 + 0.1 * noise(seed + 2, 60))
    wear = 1 + 0.02 * noise(seed + 3, 5) + 0.02 * noise(seed + 4, 22)
    height = np.sqrt(face) * (0.75 + 0.15 * shade + 0.035 * noise(seed + 4, 22))
    return Texture(colour * (wear * (0.66 + 0.34 * face))[..., None], np.asarray(height))


def mottled(seed: int, light: Colour, dark: Colour, grit: float) -> Texture:
    colour = blend(dark, light, 0.55 + 0.16 * noise(seed, 90) + 0.1 * noise(seed + 1, 18))
    return Texture(colour * (1 + grit * noise(seed + 2, 4))[..., None], 0.5 + 0.08 * noise(seed + 1, 18))


def planks(seed: int) -> Texture:
    inset, shade = (field.T for field in courses(seed, 5, 1, 0.5))
    grain = noise(seed, 5, 16)
    face = np.clip(inset / 2.5, 0, 1)
    colour = blend((0.42, 0.28, 0.17), (0.68, 0.50, 0.32), 0.25 + shade * 0.5 + 0.13 * grain)
    return Texture(colour * (0.55 + 0.45 * face)[..., None], face * (0.8 + 0.04 * grain))


def roof_tiles(seed: int) -> Texture:
    down, across = np.mgrid[0:SIZE, 0:SIZE] / SIZE
    curve, along = np.abs(np.sin(across * 8 * np.pi)), down * 5 % 1
    shade = np.random.default_rng(seed).uniform(0, 1, (5, 8))[(down * 5).astype(int), (across * 8).astype(int)]
    colour = blend((0.60, 0.28, 0.18), (0.82, 0.48, 0.30), shade * 0.8 + 0.1 * noise(seed, 20))
    return Texture(colour * ((0.6 + 0.4 * curve) * (0.8 + 0.2 * np.sqrt(along)))[..., None], 0.6 * curve + 0.4 * along)
