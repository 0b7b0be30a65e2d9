"""Makes the models and textures of the built-in level, in kit/courtyard. Its scene is edited as text."""

import math
from collections.abc import Callable
from pathlib import Path

import textures
from shapes import Point, Shape, unit

FOLDER = Path(__file__).resolve().parents[2] / "kit" / "courtyard"

# Each texture, and how many metres one repeat of it covers.
TEXTURES = {
    "stone": (textures.masonry(1, 6, 3, (0.86, 0.76, 0.60), (0.72, 0.59, 0.44)), 2.0),
    "paving": (textures.masonry(7, 4, 3, (0.76, 0.70, 0.62), (0.60, 0.53, 0.47)), 2.5),
    "plaster": (textures.mottled(3, (0.85, 0.52, 0.36), (0.72, 0.38, 0.27), 0.01), 4.0),
    "marble": (textures.mottled(4, (0.92, 0.88, 0.80), (0.80, 0.75, 0.66), 0.012), 2.0),
    "grass": (textures.mottled(5, (0.58, 0.60, 0.30), (0.36, 0.47, 0.22), 0.05), 14.0),
    "leaves": (textures.mottled(6, (0.30, 0.44, 0.22), (0.11, 0.24, 0.14), 0.14), 2.0),
    "wood": (textures.planks(8), 1.0),
    "roof": (textures.roof_tiles(9), 2.0),
}
BUMPY = {"stone", "paving", "roof"}
PLAIN_MATERIALS = {
    "iron": "Kd 0.16 0.15 0.15\nKs 0.5 0.5 0.5\nNs 60",
    "clay": "Kd 0.72 0.40 0.26\nKs 0.3 0.3 0.3\nNs 30",
    "glaze": "Kd 0.10 0.38 0.48\nKs 0.5 0.5 0.5\nNs 400",
    "water": "Kd 0.12 0.46 0.52\nKs 0.5 0.5 0.5\nNs 1000\nd 0.75",
    "flame": "Kd 0 0 0\nKe 12 8.5 4.5",
    "shade": "Kd 0.10 0.09 0.10",
}


def arch(shape: Shape, material: str, middle: Point, radius: float, top: float, depth: float) -> None:
    """The wall over a round opening whose centre is `middle`, with a ring of dressed stone."""
    x, y, z = middle
    curve = [(math.cos(i * math.pi / 12), math.sin(i * math.pi / 12)) for i in range(13)]
    ring = radius + 0.28
    for (c0, s0), (c1, s1) in zip(curve, curve[1:]):
        outer = [(x + ring * c0, y + ring * s0), (x + ring * c1, y + ring * s1)]
        shape.prism("marble", [*outer, (x + radius * c1, y + radius * s1), (x + radius * c0, y + radius * s0)],
                    z + depth / 2 + 0.05, z - depth / 2 - 0.05)
        face = [outer[1], outer[0], (outer[0][0], top), (outer[1][0], top)]
        shape.polygon(material, [(px, py, z + depth / 2) for px, py in face])
        shape.polygon(material, [(px, py, z - depth / 2) for px, py in reversed(face)])


def balustrade(shape: Shape, foot: Point, length: float) -> None:
    x, y, z = foot
    shape.box("marble", (x, y + 0.85, z), (length, 0.14, 0.3))
    count = round(length * 2)
    for i in range(count):
        shape.turned("marble", (x + (i + 0.5 - count / 2) * length / count, y, z),
                     [(0.09, 0), (0.06, 0.1), (0.11, 0.3), (0.05, 0.65), (0.08, 0.85)], 6)


def arcade() -> Shape:
    """Five arches along x that face +Z, with a walk on top. It is 20 m long and 4.4 m high."""
    shape = Shape()
    for x in range(-10, 11, 4):
        shape.box("marble", (x, 0, 0), (0.8, 0.25, 0.8))
        shape.turned("marble", (x, 0.25, 0), [(0.34, 0), (0.34, 0.08), (0.26, 0.16), (0.26, 0.7), (0.22, 1.5),
                                              (0.27, 1.55), (0.23, 1.6), (0.36, 1.8)])
        shape.box("marble", (x, 2.05, 0), (0.8, 0.15, 0.8))
    for x in range(-8, 9, 4):
        arch(shape, "stone", (x, 2.2, 0), 1.72, 4.2, 0.5)
        for beam in (-1.33, 0, 1.33):
            shape.box("wood", (x + beam, 4.02, -2.1), (0.2, 0.18, 3.7))
    shape.box("marble", (0, 4.2, 0.1), (20, 0.2, 0.8))
    shape.box("paving", (0, 4.2, -2.15), (20, 0.2, 3.7))
    shape.box("plaster", (0, 0.9, -4.2), (20, 4.4, 0.4))
    shape.box("stone", (0, 0, -4.18), (20, 0.9, 0.5))
    shape.box("marble", (0, 5.3, -4.2), (20, 0.12, 0.56))
    balustrade(shape, (0, 4.4, 0.2), 20)
    return shape


def doorway(shape: Shape, material: str, foot: Point, width: float, height: float) -> None:
    """A round-headed panel in a stone frame, on a wall that faces +Z."""
    x, y, z = foot
    for stuff, grow, proud in (("marble", 0.2, 0.06), (material, 0, 0.09)):
        radius = width / 2 + grow
        head = [(x + radius * math.cos(i * math.pi / 10), y + height - width / 2 + radius * math.sin(i * math.pi / 10))
                for i in range(11)]
        shape.prism(stuff, [(x - radius, y - grow), (x + radius, y - grow), *head], z + proud, z)


def hipped_roof(shape: Shape, foot: Point, size: Point) -> None:
    (x, y, z), (width, height, depth) = foot, size
    shape.box("marble", (x, y - 0.25, z), (width - 0.3, 0.25, depth - 0.3))
    eaves = [(x + sx * width / 2, y, z + sz * depth / 2) for sx, sz in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    left, right = ((x + side * (width - depth + 0.01) / 2, y + height, z) for side in (-1, 1))
    for face in ([eaves[0], eaves[1], right, left], [eaves[1], eaves[2], right], [eaves[2], eaves[3], left, right],
                 [eaves[3], eaves[0], left]):
        shape.polygon("roof", face)
    shape.polygon("wood", eaves[::-1])


def hall() -> Shape:
    """A hall with a bell tower, whose front is at z = 0."""
    shape = Shape()
    shape.box("plaster", (0, 0, -3.5), (20, 5, 6))
    shape.box("stone", (0, 0, -3.5), (20.2, 0.8, 6.2))
    hipped_roof(shape, (0, 5.2, -3.5), (21.2, 2.2, 7.2))
    for x in (-8, -5, 5, 8):
        doorway(shape, "shade", (x, 1.7, -0.5), 1, 2.1)
    shape.box("stone", (0, 0, -2.5), (5, 12, 5))
    shape.box("marble", (0, 7.6, -2.5), (5.3, 0.25, 5.3))
    doorway(shape, "wood", (0, 0, 0), 2, 3.3)
    doorway(shape, "glaze", (0, 4.9, 0), 0.9, 1.6)
    for x in (-1, 1):
        doorway(shape, "shade", (x, 8.6, 0), 1, 2.4)
    hipped_roof(shape, (0, 12.2, -2.5), (6.2, 3, 6.2))
    return shape


def stairs() -> Shape:
    """A flight 6 m wide that climbs 4.4 m in 7.7 m toward +X, between sloping walls."""
    shape = Shape()
    for step in range(22):
        shape.box("stone", (0.35 * step + 0.175, 0, 0), (0.35, 0.2 * step + 0.15, 6))
        shape.box("marble", (0.35 * step + 0.155, 0.2 * step + 0.15, 0), (0.39, 0.05, 6))
    for z in (-3.2, 3.2):
        shape.prism("stone", [(-0.3, 0), (7.7, 0), (7.7, 5.2), (-0.3, 0.65)], z + 0.2, z - 0.2)
        shape.box("marble", (-0.5, 0, z), (0.7, 1, 0.7))
    return shape


def railing() -> Shape:
    shape = Shape()
    balustrade(shape, (0, 0, 0), 6.6)
    return shape


def gate() -> Shape:
    """A wall 28.8 m long with an open arch in its middle."""
    shape = Shape()
    arch(shape, "stone", (0, 2.2, 0), 1.72, 5.3, 0.8)
    for side in (-1, 1):
        shape.box("stone", (side * 8.2, 0, 0), (12.4, 5.3, 0.8))
        shape.box("marble", (side * 1.9, 0, 0), (0.45, 2.2, 0.95))
    shape.box("marble", (0, 5.3, 0), (29, 0.14, 1))
    return shape


def fountain() -> Shape:
    shape = Shape()
    shape.turned("marble", (0, 0, 0), [(2.5, 0), (2.5, 0.15), (2.2, 0.15), (2.2, 0.42), (2.3, 0.46), (2.3, 0.55),
                                       (1.95, 0.55), (1.95, 0.2)], 24)
    shape.turned("glaze", (0, 0, 0), [(1.95, 0.2), (0, 0.2)], 24)
    shape.turned("water", (0, 0, 0), [(1.95, 0.45), (0, 0.45)], 24)
    shape.turned("marble", (0, 0.2, 0), [(0.5, 0), (0.4, 0.35), (0.2, 0.55), (0.18, 0.85), (0.35, 1.05), (0.8, 1.2),
                                         (0.95, 1.4), (0.85, 1.4), (0.12, 1.3), (0.1, 1.7), (0.22, 1.85), (0.16, 2),
                                         (0, 2.15)], 20)
    return shape


def urn() -> Shape:
    shape = Shape()
    shape.turned("clay", (0, 0, 0), [(0.2, 0), (0.32, 0.2), (0.38, 0.45), (0.3, 0.68), (0.36, 0.76), (0, 0.72)])
    shape.turned("leaves", (0, 0.65, 0), [(0.5 * math.sin(i * math.pi / 8) * (i < 8),
                                           0.48 - 0.48 * math.cos(i * math.pi / 8)) for i in range(9)], 12)
    return shape


def cypress() -> Shape:
    shape = Shape()
    shape.turned("wood", (0, -1, 0), [(0.22, 0), (0.15, 2.2)], 8)
    shape.turned("leaves", (0, 0.9, 0), [(0, 0), (0.6, 0.3), (0.92, 1.2), (0.95, 2.4), (0.78, 4), (0.5, 5.6),
                                         (0.2, 6.9), (0, 7.4)], 10)
    return shape


def lantern() -> Shape:
    """It hangs from its origin."""
    shape = Shape()
    shape.turned("iron", (0, -0.62, 0), [(0, 0), (0.2, 0), (0.03, 0.14), (0.012, 0.16), (0.012, 0.62)], 6)
    shape.turned("flame", (0, -0.92, 0), [(0.1, 0), (0.15, 0.3)], 6)
    shape.turned("iron", (0, -1, 0), [(0, 0), (0.12, 0.08), (0, 0.08)], 6)
    return shape


def crate() -> Shape:
    shape = Shape()
    shape.box("wood", (0, 0.02, 0), (0.94, 0.96, 0.94))
    for a in (-0.46, 0.46):
        for b in (-0.46, 0.46):
            shape.box("iron", (a, 0, b), (0.08, 1, 0.08))
            shape.box("iron", (0, a + 0.46, b), (0.84, 0.08, 0.08))
            shape.box("iron", (b, a + 0.46, 0), (0.08, 0.08, 0.84))
    return shape


def hills() -> Shape:
    """Level around the buildings, and rising to a ring of hills."""
    def ground(x: float, z: float) -> Point:
        far = max(math.hypot(x, z) - 45, 0) / 150
        swell = 1 + 0.45 * math.sin(x / 31 + 1) * math.cos(z / 43) + 0.2 * math.sin(x / 13 + z / 17)
        return x, 34 * math.sin(min(far, 1.3) * math.pi / 2) ** 2 * swell - 0.3, z

    def normal(x: float, z: float) -> Point:
        return unit((ground(x - 1, z)[1] - ground(x + 1, z)[1], 2, ground(x, z - 1)[1] - ground(x, z + 1)[1]))

    shape = Shape()
    for x, z in ((x, z) for x in range(-200, 200, 10) for z in range(-200, 200, 10)):
        corners = [(x, z + 10), (x + 10, z + 10), (x + 10, z), (x, z)]
        shape.faces["grass"].append([(ground(*at), (at[0], -at[1]), normal(*at)) for at in corners])
    return shape


def main() -> None:
    for folder in ("models", "textures"):
        (FOLDER / folder).mkdir(exist_ok=True)
    entries = [f"newmtl {name}\n{lines}\n" for name, lines in PLAIN_MATERIALS.items()]
    for name, (texture, metres) in TEXTURES.items():
        maps = {"map_Kd": (name, texture.colour)}
        if name in BUMPY:
            maps["norm"] = (f"{name}_normal", texture.normals(0.012))
        entries.append(f"newmtl {name}\n")
        for keyword, (file, values) in maps.items():
            textures.save_image(values, FOLDER / "textures" / f"{file}.png")
            entries[-1] += f"{keyword} -s {1 / metres:.4g} {1 / metres:.4g} ../textures/{file}.png\n"
    (FOLDER / "models" / "courtyard.mtl").write_text("\n".join(entries))

    makers: list[Callable[[], Shape]] = [arcade, hall, stairs, railing, gate, fountain, urn, cypress, lantern, crate,
                                         hills]
    for make in makers:
        make().save(FOLDER / "models" / f"{make.__name__}.obj", "courtyard.mtl")


if __name__ == "__main__":
    main()
