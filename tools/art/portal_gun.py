"""Makes the portal gun: its model, its icon, its crosshair and its sounds."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from modelling import place, tube
from shapes import Shape
from synth import Random, Wave, burst, clock, curve, echoing, knock, mix, noise, ring, save, swell, tone

KIT = Path(__file__).resolve().parents[2] / "kit"
COLOURS = {"blue": (70, 170, 255), "orange": (255, 150, 40)}
MATERIALS = """newmtl enamel
Kd 0.16 0.27 0.31
Ks 0.4 0.4 0.4
Ns 90
Ke 0.03 0.05 0.06

newmtl brass
Kd 0.78 0.6 0.3
Ks 0.7 0.6 0.4
Ns 60
Ke 0.1 0.075 0.035

newmtl grip
Kd 0.13 0.11 0.1
Ke 0.02 0.02 0.02

newmtl glow
Kd 1 1 1
"""


def along_barrel(upright: Shape) -> Shape:
    """Lays a shape that was turned about Y along -Z."""
    shape = Shape()
    place(shape, upright, (0, 0, 0), pitch=-90)
    return shape


def hoop(shape: Shape, material: str, depth: float, width: float, thickness: float) -> None:
    """An oval like those that it shoots."""
    turns = [step * math.tau / 24 for step in range(26)]
    tube(shape, material, [(width * math.cos(a), width * 1.45 * math.sin(a), depth, thickness) for a in turns], 6)


def gun() -> Shape:
    """A caged glass bulb between a drum and a hoop. It shoots along -Z."""
    upright = Shape()
    upright.turned("brass", (0, 0, 0), [(0, -0.125), (0.016, -0.125), (0.02, -0.115), (0.034, -0.11), (0.04, -0.1)], 20)
    drum = [(0.04, -0.1), (0.049, -0.085), (0.053, -0.05), (0.052, -0.01), (0.046, 0.02)]
    upright.turned("enamel", (0, 0, 0), drum, 20)
    for height, radius in ((-0.062, 0.054), (0.014, 0.049), (0.115, 0.033)):
        collar = [(0, 0), (radius, 0), (radius + 0.002, 0.005), (radius, 0.01), (0, 0.01)]
        upright.turned("brass", (0, height, 0), collar, 20)
    upright.turned("enamel", (0, 0, 0), [(0.03, 0.125), (0.024, 0.15), (0.01, 0.165), (0, 0.167)], 16)
    shape = along_barrel(upright)
    for turn in (45, 135, 225, 315):
        x, y = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        bends = ((0.044, 1, -0.02), (0.046, 1, -0.06), (0.034, 1, -0.12), (0.033, 1.2, -0.16), (0.036, 1.45, -0.2))
        tube(shape, "brass", [(x * out, y * out * tall, z, 0.0035) for out, tall, z in bends], 6)
    hoop(shape, "brass", -0.2, 0.037, 0.005)
    grip = [(0, -0.03, 0.05, 0.018), (0, -0.08, 0.065, 0.02), (0, -0.14, 0.09, 0.019), (0, -0.145, 0.092, 0.001)]
    tube(shape, "grip", grip, 10)
    shape.box("brass", (0, 0.05, 0.03), (0.004, 0.014, 0.012))
    return shape


def core() -> Shape:
    """What glows in the colour of the last shot."""
    upright = Shape()
    upright.turned("glow", (0, 0, 0), [(0.02, 0.024), (0.029, 0.045), (0.03, 0.07), (0.024, 0.1), (0.016, 0.115)], 14)
    upright.turned("glow", (0, -0.045, 0), [(0.05, 0), (0.055, 0), (0.055, 0.004), (0.05, 0.004)], 20)
    shape = along_barrel(upright)
    hoop(shape, "glow", -0.2, 0.031, 0.002)
    return shape


def icon() -> Image.Image:
    image = Image.new("RGBA", (256, 256))
    for left, colour in zip((20, 116), COLOURS.values()):
        ImageDraw.Draw(image).ellipse((left, 28, left + 120, 228), outline=colour, width=18)
    return image.resize((64, 64), Image.LANCZOS)


def bracket(name: str, is_placed: bool) -> Image.Image:
    """Half an oval round the crosshair: a hairline until its portal is placed."""
    image = Image.new("RGBA", (384, 576), (*COLOURS[name], 0))
    start = 105 if name == "blue" else -75
    width = 44 if is_placed else 14
    draw = ImageDraw.Draw(image)
    draw.arc((16, 16, 368, 560), start - 2, start + 152, (0, 0, 0, 90), width + 16)
    draw.arc((24, 24, 360, 552), start, start + 150, (*COLOURS[name], 255), width)
    return image.resize((64, 96), Image.LANCZOS)


def shot(random: Random) -> Wave:
    dive = tone(curve(0.3, [1500, 620, 330, 210, 160])) * swell(0.3, 0.002, 0.07)
    return echoing(random, mix((0, 1, dive), (0, 0.7, burst(random, 70, 400, 0.002, 0.04)),
                               (0, 0.25, burst(random, 2000, 9000, 0.001, 0.03))), 0.1, 0.2)


def opening(random: Random) -> Wave:
    rise = sum(tone(curve(0.7, [110 * k, 190 * k, 220 * k, 220 * k, 220 * k])) / k for k in (1, 1.5, 2, 3))
    return mix((0, 0.6, np.asarray(rise) * swell(0.7, 0.03, 0.16)), (0, 0.5, burst(random, 300, 3500, 0.05, 0.09)))


def closing(random: Random) -> Wave:
    fall = tone(curve(0.3, [440, 300, 90])) * swell(0.3, 0.02, 0.09)
    return mix((0, 1, fall), (0, 0.4, burst(random, 400, 4000, 0.03, 0.04)), (0.2, 0.5, knock(random, 80, 600, 0.03)))


def refusal(random: Random) -> Wave:
    return mix((0, 0.6, ring([(196, 0.04, 1), (208, 0.04, 1)])), (0, 0.5, burst(random, 2500, 9000, 0.002, 0.035)))


def hum(random: Random) -> Wave:
    """Every part goes round a whole number of times in its two seconds."""
    drone = sum(strength * np.sin(2 * np.pi * hertz * clock(2))
                for hertz, strength in ((110, 1), (110.5, 0.5), (165, 0.5), (220, 0.3), (331, 0.12)))
    return np.asarray(drone + 0.08 * noise(random, 2, 400, 2200))


def main() -> None:
    gun().save(KIT / "models" / "portal_gun.obj", "portal_gun.mtl")
    core().save(KIT / "models" / "portal_gun_core.obj", "portal_gun.mtl")
    (KIT / "models" / "portal_gun.mtl").write_text(MATERIALS)
    icon().save(KIT / "textures" / "portal_gun_icon.png", optimize=True)
    for name in COLOURS:
        for state, is_placed in (("free", False), ("placed", True)):
            bracket(name, is_placed).save(KIT / "textures" / f"{name}_{state}.png", optimize=True)
    sounds = {"shot": shot, "open": opening, "close": closing, "refused": refusal, "hum": hum}
    for seed, (name, make) in enumerate(sounds.items()):
        save(KIT / "sounds" / f"portal_{name}.ogg", make(np.random.default_rng(seed)), 0.6, loop=make is hum)


if __name__ == "__main__":
    main()
