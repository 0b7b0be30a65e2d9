"""Makes the textures and the model that the kit's prefabs and the template use."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import textures
from shapes import Shape
from textures import SIZE, Field

KIT = Path(__file__).resolve().parents[2] / "kit"
DOWN, ACROSS = (np.mgrid[0:SIZE, 0:SIZE] + 0.5) / SIZE


def inside(left: float, top: float, right: float, bottom: float) -> Field:
    """How far each pixel is within a rectangle, as a share of the texture."""
    return np.asarray(np.minimum(np.minimum(ACROSS - left, right - ACROSS), np.minimum(DOWN - top, bottom - DOWN)))


def shaded(colour: Field, light: Field) -> Field:
    return np.asarray(colour * light[..., None])


def groove(distance: Field, width: float) -> Field:
    return np.asarray(1 - 0.55 * np.exp(-(distance / width) ** 2))


def door() -> Field:
    wood = textures.blend((0.36, 0.23, 0.14), (0.56, 0.38, 0.23), 0.5 + 0.16 * textures.noise(21, 4, 24))
    panels = np.max([inside(left, top, left + 0.3, bottom) for left in (0.14, 0.56)
                     for top, bottom in ((0.07, 0.5), (0.6, 0.91))], axis=0)
    return shaded(wood, groove(panels, 0.008) * groove(panels - 0.035, 0.004) ** 0.5 * np.where(panels > 0, 0.88, 1))


def crate() -> Field:
    frame = inside(0.13, 0.13, 0.87, 0.87)
    boards = np.minimum(frame, np.abs(ACROSS + DOWN - 1) * 0.707 - 0.06)
    frame_wood = textures.blend((0.50, 0.35, 0.20), (0.72, 0.55, 0.34), 0.55 + 0.12 * textures.noise(22, 6))
    colour = np.where(boards[..., None] > 0, textures.planks(23).colour * 0.9, frame_wood)
    return shaded(colour, groove(boards, 0.012) * groove(inside(0, 0, 1, 1), 0.01))


def metal() -> Field:
    plate = textures.mottled(24, (0.52, 0.54, 0.57), (0.38, 0.40, 0.43), 0.02).colour
    to_rivet = np.hypot(np.abs(ACROSS - 0.5) - 0.42, np.abs(DOWN - 0.5) - 0.42)
    rivets = groove(to_rivet - 0.022, 0.006) * (1 + (to_rivet < 0.02) / 4)
    return shaded(plate, groove(inside(0, 0, 1, 1), 0.012) * rivets)


def water() -> Field:
    ripples = np.exp(-textures.noise(25, 110) ** 2 * 14) + np.exp(-textures.noise(26, 70) ** 2 * 20)
    return textures.blend((0.72, 0.78, 0.80), (1, 1, 1), ripples * 0.55)


def flashlight() -> Shape:
    """It shines along -Z."""
    shape = Shape()
    shape.turned("body", (0, 0, 0), [(0, -0.1), (0.017, -0.1), (0.019, -0.09), (0.019, 0.04), (0.03, 0.07)], 10)
    shape.turned("rim", (0, 0, 0), [(0.03, 0.07), (0.032, 0.07), (0.032, 0.11), (0.027, 0.11)], 10)
    shape.turned("lens", (0, 0, 0), [(0.027, 0.11), (0, 0.105)], 10)
    shape.box("rim", (0, 0, 0.02), (0.012, 0.025, 0.008))
    for faces in shape.faces.values():
        faces[:] = [[((x, z, -y), uv, (nx, nz, -ny)) for (x, y, z), uv, (nx, ny, nz) in face] for face in faces]
    return shape


def flashlight_icon() -> Image.Image:
    image = Image.new("RGBA", (256, 256))
    draw = ImageDraw.Draw(image)
    draw.polygon([(165, 96), (256, 56), (256, 200), (165, 160)], fill=(255, 236, 170, 110))
    draw.rounded_rectangle((10, 108, 125, 148), 10, fill=(225, 228, 232))
    draw.polygon([(112, 108), (142, 92), (166, 92), (166, 164), (142, 164), (112, 148)], fill=(245, 246, 248))
    draw.rectangle((70, 98, 94, 108), fill=(230, 90, 60))
    return image.rotate(35, Image.BICUBIC).resize((64, 64), Image.LANCZOS)


def main() -> None:
    for folder in ("models", "textures"):
        (KIT / folder).mkdir(exist_ok=True)
    colours = {
        "door": door(), "crate": crate(), "metal": metal(), "water": water(), "wood": textures.planks(27).colour,
        "stone": textures.masonry(28, 6, 3, (0.74, 0.72, 0.68), (0.56, 0.55, 0.53)).colour,
        "paving": textures.masonry(29, 4, 3, (0.76, 0.70, 0.62), (0.60, 0.53, 0.47)).colour,
        "grass": textures.mottled(30, (0.45, 0.58, 0.27), (0.28, 0.43, 0.19), 0.07).colour,
    }
    for name, colour in colours.items():
        textures.save_image(colour, KIT / "textures" / f"{name}.png")
    flashlight_icon().save(KIT / "textures" / "flashlight_icon.png", optimize=True)
    flashlight().save(KIT / "models" / "flashlight.obj", "flashlight.mtl")
    (KIT / "models" / "flashlight.mtl").write_text(
        "newmtl body\nKd 0.2 0.21 0.23\nKe 0.05 0.05 0.055\n\nnewmtl rim\nKd 0.6 0.6 0.62\nKe 0.13 0.13 0.13\n\n"
        "newmtl lens\nKd 1 1 0.9\nKe 1 0.95 0.8\n")


if __name__ == "__main__":
    main()
