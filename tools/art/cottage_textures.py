"""Makes the cottage game's tiling textures and cut-out plants, and the material library of all its models."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import cottage_pictures
from textures import SIZE, Colour, Field, blend, courses, masonry, mottled, noise, planks

GAME = Path(__file__).resolve().parents[2] / "games" / "cottage"
DOWN, ACROSS = (np.mgrid[0:SIZE, 0:SIZE] + 0.5) / SIZE
PLAIN = {
    "black": "Kd 0.03 0.03 0.035", "brass": "Kd 0.8 0.62 0.28\nKe 0.16 0.11 0.03", "china": "Kd 0.72 0.75 0.74",
    "flame": "Kd 0 0 0\nKe 1 0.78 0.42", "beam": "Kd 0 0 0\nKe 1 0.96 0.8", "tail": "Kd 0 0 0\nKe 0.8 0.08 0.05",
    "glass": "Kd 0.1 0.14 0.17", "bottle": "Kd 0.2 0.5 0.42\nKe 0.04 0.14 0.12", "rope": "Kd 0.55 0.48 0.34",
    "blush": "Kd 0.9 0.76 0.66",
}


def image(colour: Field, size: int = 64) -> Image.Image:
    return Image.fromarray((colour.clip(0, 1) * 255).astype(np.uint8)).resize((size, size), Image.BOX)


def lit(colour: Field, light: Field) -> Field:
    return np.asarray(colour * light[..., None])


def over(under: Field, colour: Colour | Field, share: Field) -> Field:
    amount = share.clip(0, 1)[..., None]
    return np.asarray(under * (1 - amount) + np.array(colour) * amount)


def weathered(colour: Field, seed: int, moss: float = 0) -> Field:
    colour = over(colour, (0.2, 0.27, 0.15), (noise(seed, 50) + 0.5 * noise(seed + 1, 8)) * moss)
    return lit(colour, 1 + 0.07 * noise(seed + 2, 8) + 0.08 * noise(seed + 3, 40, 4))


def stones(seed: int, rows: int, per_row: int, light: Colour, dark: Colour, moss: float) -> Field:
    inset, _ = courses(seed, rows, per_row, 0.22)
    relief = (inset - np.roll(inset, 3, axis=0)).clip(-3, 3) * (inset < 8)
    joints = (0.4 + (inset + noise(seed, 14)) / 7).clip(0.4, 1)
    return weathered(lit(masonry(seed, rows, per_row, light, dark).colour, joints + relief * 0.05), seed, moss)


def litter(seed: int, colours: list[tuple[int, int, int]], size: float) -> Image.Image:
    """Leaves or pebbles, each with a shadow."""
    random = np.random.default_rng(seed)
    picture = image(weathered(mottled(seed, (0.27, 0.24, 0.18), (0.16, 0.15, 0.12), 0.1).colour, seed, 0.3), 128)
    draw = ImageDraw.Draw(picture)
    for _ in range(1500):
        x, y, wide, tall = *random.uniform(0, 128, 2), *random.uniform(0.8, size, 2)
        ink = tuple(int(value) for value in np.array(colours[random.integers(len(colours))]) * random.uniform(0.7, 1.1))
        for left, top in ((x, y), (x - 128, y), (x, y - 128), (x - 128, y - 128)):
            draw.ellipse((left, top + 1, left + wide, top + tall + 1), (34, 31, 26))
            draw.ellipse((left, top, left + wide, top + tall), ink)
    return picture


def path() -> Image.Image:
    picture = litter(3, [(150, 144, 128), (128, 120, 104), (112, 104, 90)] * 2 + [(120, 86, 50)], 3)
    picture = Image.blend(picture, Image.new("RGB", picture.size, (134, 126, 108)), 0.5)
    picture.putalpha(image(1.0 * (np.abs(ACROSS - 0.5) + 0.03 * noise(4, 40) + 0.03 * noise(5, 6) < 0.39), 128)
                     .point(lambda value: 255 * (value > 127)))
    return picture


def wall(seed: int, ground: Colour, ink: Colour | None) -> Field:
    """A room's whole height: sprigged paper over a boarded dado, or bare plaster. It is damp, and peels."""
    colour = mottled(seed, ground, (ground[0] * 0.85, ground[1] * 0.85, ground[2] * 0.8), 0.02).colour
    if ink:
        across, down = ACROSS * 8 % 1 - 0.5, (DOWN * 8 + np.floor(ACROSS * 8) / 2) % 1 - 0.5
        petals = np.hypot(across, down * 0.8) < 0.17 + 0.08 * np.cos(4 * np.arctan2(across, down))
        colour = over(colour, ink, 0.8 * petals + 0.45 * (np.abs(across) > 0.44))
    bare = noise(seed + 5, 70, 2) + 0.25 * noise(seed + 6, 10)
    under = stones(seed, 20, 8, (0.5, 0.36, 0.28), (0.38, 0.3, 0.25), 0)
    colour = over(over(colour, (0.72, 0.68, 0.58), (bare - 1.25) * 20), under, (bare - 1.5) * 20)
    if ink:
        boards = lit(timber(seed, 0.9), 1 - 0.5 * (ACROSS * 16 % 1 < 0.13) * (DOWN > 0.71) * (DOWN < 0.94))
        rail = 1 + 0.4 * (DOWN < 0.69) - 0.4 * (np.abs(DOWN - 0.705) < 0.01)
        colour = over(colour, lit(boards, rail), DOWN * 99 - 66)
    damp = (1.05 - 0.5 * np.exp(-DOWN * 7) * (1 + 0.4 * noise(seed + 7, 12, 14)) - 0.4 * np.exp((DOWN - 1) * 9))
    return lit(colour, damp + 0.04 * noise(seed + 8, 20, 5))


def timber(seed: int, light: float) -> Field:
    return blend((0.24, 0.17, 0.12), (0.5, 0.38, 0.26), 0.5 + 0.2 * noise(seed, 6, 14)) * light


def quilt() -> Field:
    patches = np.array([(0.55, 0.22, 0.2), (0.62, 0.58, 0.48), (0.28, 0.36, 0.42), (0.5, 0.46, 0.3)])
    chosen = np.random.default_rng(6).integers(4, size=(4, 4))[(DOWN * 4).astype(int), (ACROSS * 4).astype(int)]
    return weathered(lit(patches[chosen], np.abs(np.sin(DOWN * 4 * np.pi) * np.sin(ACROSS * 4 * np.pi)) ** 0.15), 6)


def rug() -> Field:
    edge = np.maximum(np.abs(ACROSS - 0.5), np.abs(DOWN - 0.5))
    lozenge = np.abs(ACROSS - 0.5) + np.abs(DOWN - 0.5)
    pattern = np.where(edge > 0.36, np.sin(edge * 110) * (1 + np.sin(lozenge * 90)), np.sin(lozenge * 44) - 0.4)
    return weathered(blend((0.38, 0.13, 0.12), (0.56, 0.47, 0.33), pattern * 2.0), 7)


def plant(seed: int, stems: int, fan: float, length: float, curl: float, leaf: float, ink: Colour,
          spread: float = 0) -> Image.Image:
    """Stems that rise from the bottom edge and bend outward, with leaves to each side."""
    random = np.random.default_rng(seed)
    picture = Image.new("RGBA", (128, 128), (*(int(value * 150) for value in ink), 0))
    draw = ImageDraw.Draw(picture)
    for stem in range(stems):
        x, y, angle = 64 + random.uniform(-spread, spread), 127.0, random.uniform(-fan, fan)
        steps = int(length * random.uniform(0.55, 1) / 4)
        for step in range(steps):
            shade = (0.45 + 0.35 * stem / stems + 0.35 * step / steps) * random.uniform(0.85, 1.15)
            colour = (*(int(value * 255 * shade) for value in ink), 255)
            end = x + 4 * math.sin(angle), y - 4 * math.cos(angle)
            if not (5 < end[0] < 123 and 3 < end[1]):
                break
            draw.line([(x, y), end], colour, 2 if step < steps / 2 else 1)
            x, y = end
            angle += math.copysign(curl, angle) + random.normal(0, curl)
            for side in (-1.1, 1.1):
                reach = leaf * math.sin(math.pi * (step + 1) / (steps + 1)) * random.uniform(0.6, 1.2)
                draw.line([end, (x + reach * math.sin(angle + side), y - reach * math.cos(angle + side))], colour, 2)
    return picture


def twigs() -> Image.Image:
    random = np.random.default_rng(9)
    picture = Image.new("RGBA", (128, 128), (60, 56, 48, 0))
    draw = ImageDraw.Draw(picture)

    def grow(x: float, y: float, angle: float, depth: int) -> None:
        reach = random.uniform(9, 13) + depth * 2.2
        end = x + reach * math.sin(angle), y - reach * math.cos(angle)
        draw.line([(x, y), end], (66, 60, 52, 255), max(depth - 2, 1))
        for side in (-1, 1)[:2 * (depth > 0)]:
            grow(*end, angle * 0.8 + side * random.uniform(0.1, 0.7), depth - 1)

    grow(64, 127, 0, 6)
    return picture


def surfaces() -> dict[str, tuple[Image.Image, float]]:
    """Each texture, and how many metres one repeat of it covers."""
    return {
        "litter": (litter(1, [(104, 80, 50), (84, 70, 46), (66, 76, 46), (58, 66, 44), (92, 62, 42)], 4.5), 3.5),
        "path": (path(), 1),
        "bark": (image(weathered(blend((0.17, 0.15, 0.13), (0.48, 0.44, 0.38), abs(noise(10, 16, 7))), 10, 0.4)), 1.3),
        "rubble": (image(stones(11, 9, 5, (0.72, 0.7, 0.63), (0.44, 0.44, 0.42), 0.3), 128), 2.6),
        "slate": (image(stones(12, 6, 8, (0.4, 0.43, 0.47), (0.25, 0.27, 0.3), 0.45)), 2),
        "flags": (image(stones(13, 4, 3, (0.56, 0.54, 0.49), (0.38, 0.38, 0.36), 0.12), 128), 2.6),
        "brick": (image(stones(14, 16, 6, (0.64, 0.44, 0.34), (0.38, 0.3, 0.26), 0.3), 128), 2),
        "boards": (image(weathered(over(planks(15).colour, (0.36, 0.33, 0.29), DOWN * 0 + 0.3), 15)), 1.2),
        "timber": (image(timber(16, 1)), 0.9),
        "parlour": (image(wall(17, (0.46, 0.52, 0.42), (0.24, 0.32, 0.25)), 128), 2.7),
        "nursery": (image(wall(18, (0.72, 0.64, 0.54), (0.6, 0.33, 0.32)), 128), 2.7),
        "plaster": (image(wall(19, (0.72, 0.7, 0.61), None), 128), 2.7),
        "ceiling": (image(weathered(mottled(20, (0.52, 0.5, 0.44), (0.36, 0.33, 0.27), 0.03).colour, 20)), 2),
        "iron": (image(blend((0.2, 0.21, 0.22), (0.42, 0.26, 0.17), noise(21, 30) * 0.4 + 0.2 * noise(22, 6))), 0.8),
        "bronze": (image(blend((0.62, 0.5, 0.28), (0.3, 0.5, 0.44), 0.4 + 0.35 * noise(23, 20, 4))), 0.7),
        "paint": (image(weathered(mottled(24, (0.5, 0.6, 0.62), (0.4, 0.48, 0.52), 0).colour, 24)), 3),
        "quilt": (image(quilt()), 0.8),
        "rug": (image(rug()), 1),
        "coat": (image(weathered(blend((0.36, 0.05, 0.05), (0.74, 0.13, 0.1), 0.6 + 0.2 * noise(26, 24, 8)), 26)), 0.6),
        "linen": (image(weathered(blend((0.42, 0.41, 0.36), (0.8, 0.78, 0.7), 0.6 + 0.2 * noise(27, 20, 9)), 27)), 0.7),
        "skin": (image(weathered(mottled(28, (0.76, 0.76, 0.7), (0.52, 0.55, 0.53), 0.03).colour, 28)), 0.5),
        "hair": (image(blend((0.03, 0.03, 0.03), (0.2, 0.16, 0.13), 0.3 + 0.3 * noise(29, 5, 30))), 0.4),
        "fern": (plant(30, 9, 0.8, 130, 0.035, 9, (0.42, 0.5, 0.28)), 1),
        "reeds": (plant(31, 46, 0.35, 120, 0.015, 0, (0.58, 0.56, 0.38), 32), 1),
        "thicket": (plant(32, 44, 0.3, 140, 0.025, 5, (0.32, 0.37, 0.26), 40), 1),
        "bough": (plant(33, 7, 0.42, 140, 0.008, 15, (0.22, 0.32, 0.25)), 1),
        "twigs": (twigs(), 1),
    }


def main() -> None:
    for folder in ("models", "textures"):
        (GAME / folder).mkdir(parents=True, exist_ok=True)
    entries = [f"newmtl {name}\n{lines}\n" for name, lines in PLAIN.items()]
    pictures = {name: (picture, 1.0) for name, picture in cottage_pictures.pictures().items()}
    for name, (picture, metres) in (surfaces() | pictures).items():
        file = f"{name}.png" if picture.mode == "RGBA" else f"{name}.bmp"
        (picture if picture.mode == "RGBA" else picture.quantize(48)).save(GAME / "textures" / file)
        scale = f"-s {1 / metres:.4g} {1 / metres:.4g} " if metres != 1 else ""
        glow = f"Ke 0.8 0.8 0.8\nmap_Ke ../textures/{file}\n" if name.endswith("_glow") else ""
        entries.append(f"newmtl {name}\nmap_Kd {scale}../textures/{file}\n{glow}")
    (GAME / "models" / "cottage.mtl").write_text("\n".join(entries))
    (GAME / "ui").mkdir(exist_ok=True)
    for name, picture in cottage_pictures.page_art().items():
        picture.save(GAME / "ui" / f"{name}.png")


if __name__ == "__main__":
    main()
