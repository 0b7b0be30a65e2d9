"""Makes the kit's sword and pistol, the hand that holds them, their icons and the sounds of a fight."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from modelling import place, tube
from shapes import Point, Shape
from synth import Random, Wave, burst, curve, echoing, knock, level, mix, noise, ring, save, swell, tone

KIT = Path(__file__).resolve().parents[2] / "kit"
PAINTS = {  # Colour, highlight and its sharpness.
    "steel": ((0.72, 0.75, 0.8), 0.9, 120), "fuller": ((0.42, 0.45, 0.52), 0.6, 60),
    "bronze": ((0.7, 0.52, 0.25), 0.6, 60), "wrap": ((0.36, 0.12, 0.1), 0.1, 10),
    "leather": ((0.33, 0.22, 0.15), 0.15, 14), "cloth": ((0.2, 0.25, 0.33), 0, 1),
    "gunmetal": ((0.24, 0.26, 0.3), 0.6, 70), "walnut": ((0.42, 0.26, 0.15), 0.2, 30),
}


def materials() -> str:
    """Each glows a little, so that the hand can be made out in the dark."""
    def triple(values: tuple[float, ...], share: float = 1) -> str:
        return " ".join(f"{value * share:.3g}" for value in values)
    return "\n".join(f"newmtl {name}\nKd {triple(colour)}\nKs {triple((shine,) * 3)}\nNs {sharpness}\n"
                     f"Ke {triple(colour, 0.16)}\n" for name, (colour, shine, sharpness) in PAINTS.items())


def blade(shape: Shape) -> None:
    """Flat to either side, with its edges along Z and a groove down the middle."""
    def section(height: float, half: float, thick: float) -> list[Point]:
        outline = [(0, -half), (thick, -half * 0.3), (thick * 0.45, 0), (thick, half * 0.3)]
        return [(x * sign, height, z * sign) for sign in (1, -1) for x, z in outline]
    rings = [section(*each) for each in ((0.085, 0.033, 0.007), (0.74, 0.026, 0.005), (0.84, 0.016, 0.004),
                                         (0.91, 0.0005, 0.0003))]
    for band, (low, high) in enumerate(zip(rings, rings[1:])):
        for i in range(8):
            paint = "fuller" if band == 0 and i % 4 in (1, 2) else "steel"
            shape.polygon(paint, [low[(i + 1) % 8], low[i], high[i], high[(i + 1) % 8]])


def sword() -> Shape:
    """Held at the origin, with its point along +Y and its true edge toward -Z."""
    shape = Shape()
    blade(shape)
    tube(shape, "bronze", [(0, 0.08 + 2.2 * z * z, z, radius) for z, radius in (
        (-0.125, 0.001), (-0.115, 0.014), (-0.1, 0.008), (-0.04, 0.011), (0, 0.018), (0.04, 0.011), (0.1, 0.008),
        (0.115, 0.014), (0.125, 0.001))], 8)
    shape.turned("wrap", (0, -0.1, 0), [(0.014 + 0.002 * (i % 2), 0.014 * i) for i in range(13)], 10)
    shape.turned("bronze", (0, -0.14, 0), [(0, 0), (0.016, 0.005), (0.025, 0.02), (0.02, 0.035), (0.012, 0.043)], 10)
    return shape


def hand() -> Shape:
    """A gloved right fist round the Y axis."""
    shape = Shape()
    for i in range(4):
        y, size = 0.04 - 0.023 * i, 0.0135 - 0.0007 * i
        bends = ((0.03, 0.02), (0.032, -0.012), (0.012, -0.031), (-0.016, -0.026), (-0.028, -0.002))
        tube(shape, "leather", [*((x, y, z, size) for x, z in bends), (-0.027, y, 0.008, 0.001)], 7)
    tube(shape, "leather", [(0.012, 0.02, 0.05, 0.02), (-0.014, 0.045, 0.034, 0.016), (-0.028, 0.052, 0.004, 0.013),
                            (-0.026, 0.05, -0.016, 0.011), (-0.024, 0.05, -0.024, 0.001)], 7)
    tube(shape, "leather", [(0.024, 0.012, -0.004, 0.001), (0.024, 0.008, 0.004, 0.036), (0.022, 0, 0.035, 0.042),
                            (0.023, -0.012, 0.062, 0.032), (0.024, -0.02, 0.076, 0.001)], 10)
    return shape


def arm() -> Shape:
    """From the wrist, along -Z."""
    upright, shape = Shape(), Shape()
    upright.turned("leather", (0, 0, 0), [(0, -0.03), (0.022, -0.02), (0.031, 0), (0.031, 0.03), (0.042, 0.085)], 10)
    upright.turned("bronze", (0, 0, 0), [(0.04, 0.08), (0.046, 0.084), (0.046, 0.094), (0.039, 0.098)], 10)
    upright.turned("cloth", (0, 0, 0), [(0.038, 0.09), (0.05, 0.26), (0.054, 0.6), (0, 0.62)], 10)
    place(shape, upright, (0, 0, 0), pitch=-90)
    return shape


def pistol() -> Shape:
    """A revolver that shoots along -Z, with its sights 0.115 above the origin."""
    shape, barrel = Shape(), Shape()
    barrel.turned("gunmetal", (0, 0, 0), [(0.012, 0.06), (0.011, 0.24), (0.006, 0.24), (0.006, 0.2)], 8)
    barrel.turned("steel", (0, 0, -0.012), [(0, 0.012), (0.021, 0.012), (0.024, 0.02), (0.024, 0.062), (0, 0.066)], 6)
    place(shape, barrel, (0, 0.092, 0), pitch=-90)
    shape.box("gunmetal", (0, 0.05, -0.03), (0.02, 0.056, 0.1))
    shape.box("gunmetal", (0, 0.068, -0.13), (0.012, 0.014, 0.11))
    shape.box("bronze", (0, 0.1, -0.228), (0.003, 0.015, 0.012))
    for side in (-1, 1):
        shape.box("gunmetal", (side * 0.007, 0.106, 0.012), (0.006, 0.009, 0.006))
    tube(shape, "steel", [(0, 0.085, 0.018, 0.006), (0, 0.095, 0.034, 0.005), (0, 0.096, 0.044, 0.001)], 6)
    tube(shape, "bronze", [(0, 0.052, -0.06, 0.003), (0, 0.022, -0.055, 0.003), (0, 0.018, -0.02, 0.003)], 5)
    tube(shape, "walnut", [(0, 0.066, 0.004, 0.014), (0, 0, 0.004, 0.017), (0, -0.06, 0.014, 0.02),
                           (0, -0.066, 0.015, 0.001)], 8)
    return shape


def icon(*polygons: list[tuple[int, int]]) -> Image.Image:
    image = Image.new("RGBA", (256, 256), (235, 238, 242, 0))
    for points in polygons:
        ImageDraw.Draw(image).polygon(points, fill=(235, 238, 242, 255))
    return image.resize((64, 64), Image.LANCZOS)


def whoosh(random: Random, seconds: float, low: float) -> Wave:
    gusts = [noise(random, seconds, low * k, low * k * 1.8) * curve(seconds, shape) ** 2
             for k, shape in ((1, [0, 0.5, 1, 0.7, 0.3, 0]), (2.2, [0, 0.4, 0.9, 0.25, 0, 0]))]
    return level(np.asarray(gusts[0] + gusts[1], dtype=np.float64))


def clash(random: Random) -> Wave:
    modes = [(1480, 0.22, 1), (2310, 0.16, 0.8), (3170, 0.12, 0.7), (4420, 0.08, 0.5), (5900, 0.05, 0.4)]
    return mix((0, 0.8, ring(modes)), (0, 1, knock(random, 500, 8000, 0.02)))


def flesh(random: Random) -> Wave:
    thud = tone(curve(0.16, [150, 70, 55])) * swell(0.16, 0.001, 0.04)
    return mix((0, 1, thud), (0, 0.6, burst(random, 300, 2500, 0.001, 0.025)), (0, 0.3, knock(random, 900, 5000, 0.03)))


def gunshot(random: Random) -> Wave:
    crack = mix((0, 1, burst(random, 600, 9000, 0.0003, 0.012)), (0, 1, burst(random, 50, 500, 0.001, 0.05)))
    return echoing(random, np.tanh(2 * crack), 0.12, 0.3)


def reloading(random: Random) -> Wave:
    return mix(*((at, gain, knock(random, 900, 7000, 0.012))
                 for at, gain in ((0.1, 0.8), (0.4, 0.4), (0.52, 0.4), (0.64, 0.4), (0.95, 1))))


def main() -> None:
    for name, make in (("sword", sword), ("pistol", pistol), ("hand", hand), ("arm", arm)):
        make().save(KIT / "models" / f"{name}.obj", "weapons.mtl")
    (KIT / "models" / "weapons.mtl").write_text(materials())
    icon([(236, 20), (226, 58), (100, 184), (72, 156), (198, 30)], [(44, 140), (58, 126), (130, 198), (116, 212)],
         [(72, 168), (88, 184), (40, 236), (20, 216)]).save(KIT / "textures" / "sword_icon.png", optimize=True)
    icon([(40, 70), (240, 70), (240, 98), (140, 98), (140, 130), (92, 134), (76, 206), (20, 200), (44, 118)]).save(
        KIT / "textures" / "pistol_icon.png", optimize=True)
    random = np.random.default_rng(0)
    sounds = {"swing": (whoosh(random, 0.26, 500), 0.5), "heavy": (whoosh(random, 0.42, 220), 0.65),
              "flesh": (flesh(random), 0.8), "clash": (clash(random), 0.75), "gunshot": (gunshot(random), 0.9),
              "wall": (knock(random, 700, 7000, 0.035), 0.6), "reload": (reloading(random), 0.5)}
    for name, (sound, peak) in sounds.items():
        save(KIT / "sounds" / "weapons" / f"{name}.ogg", sound, peak)


if __name__ == "__main__":
    main()
