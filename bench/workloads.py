"""The scenes that frames are timed on, described once and written out for each engine."""

import json
import math
import random
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

Vec = tuple[float, float, float]

SUN_DIRECTION = (-0.45, -0.75, -0.3)
AMBIENT = (0.45, 0.47, 0.52)
BACKGROUND = (0.55, 0.7, 0.9)
LAMP_RANGE = 14
LAMP_INTENSITY = 12


@dataclass
class Mesh:
    """Indexed triangles, anticlockwise from the front, with v running up."""

    positions: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    uvs: list[tuple[float, float]] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add_vertex(self, position: Vec, normal: Vec, uv: tuple[float, float]) -> None:
        self.positions.append((round(position[0], 5), round(position[1], 5), round(position[2], 5)))
        self.normals.append(normal)
        self.uvs.append(uv)

    def add_face(self, centre: Vec, right: Vec, top: Vec, repeats: float) -> None:
        first = len(self.positions)
        normal = np.cross(right, top) / np.linalg.norm(np.cross(right, top))
        for u, v in ((0, 0), (1, 0), (1, 1), (0, 1)):
            x, y, z = np.array(centre) + (u - 0.5) * np.array(right) + (v - 0.5) * np.array(top)
            self.add_vertex((x, y, z), (normal[0], normal[1], normal[2]), (u * repeats, v * repeats))
        self.indices += [first + i for i in (0, 1, 2, 0, 2, 3)]

    def as_obj(self) -> str:
        lines = [f"v {x} {y} {z}" for x, y, z in self.positions]
        lines += [f"vn {x} {y} {z}" for x, y, z in self.normals]
        lines += [f"vt {u} {v}" for u, v in self.uvs]
        corners = [f"{i + 1}/{i + 1}/{i + 1}" for i in self.indices]
        lines += ["f " + " ".join(corners[i:i + 3]) for i in range(0, len(corners), 3)]
        return "\n".join(lines) + "\n"


@dataclass
class Thing:
    mesh: str
    texture: str
    position: Vec
    yaw: float = 0
    scale: Vec = (1, 1, 1)
    color: Vec = (1, 1, 1)


@dataclass
class Lamp:
    position: Vec
    color: Vec
    range: float = LAMP_RANGE


@dataclass
class Workload:
    meshes: dict[str, Mesh]
    things: list[Thing]
    lamps: list[Lamp] = field(default_factory=list)
    roughness: float = 0.6  # At 1 there is no highlight.
    effects: bool = False  # Sun shadows, bloom and tone mapping.
    model: str = ""  # A file that Firsthand loads in place of the things, which are then only Godot's copy of it.

    def write(self, folder: Path) -> None:
        """Writes level.scene for Firsthand, level.json for Godot, and the files that both name."""
        folder.mkdir(parents=True, exist_ok=True)
        if not self.model:
            for name, mesh in self.meshes.items():
                (folder / f"{name}.obj").write_text(mesh.as_obj())
            for name in {thing.texture for thing in self.things}:
                texture(int(Path(name).stem)).save(folder / name)
        light = {"sun": SUN_DIRECTION, "ambient": AMBIENT, "background": BACKGROUND}
        (folder / "level.json").write_text(json.dumps(asdict(self) | light))
        (folder / "level.scene").write_text(self.as_scene())

    def as_scene(self) -> str:
        def words(values: Vec) -> str:
            return " ".join(str(value) for value in values)

        effects = "on" if self.effects else "off"
        blocks = [
            "Player 0 0.1 0",
            f"Sun\nDirection {words(SUN_DIRECTION)}\nShadows {effects}",
            f"Environment\nBackground {words(BACKGROUND)}\nAmbient {words(AMBIENT)}\n"
            f"Bloom {effects}\nTonemap {effects}\nAntialias off",
        ]
        blocks += [f"Model {self.model}"] if self.model else [
            f"Model {thing.mesh}.obj\nTexture0 {thing.texture}\nRoughness {self.roughness}\n"
            f"Position {words(thing.position)}\nRotation 0 {thing.yaw} 0\nScale {words(thing.scale)}"
            for thing in self.things
        ]
        blocks += [f"Light\nPosition {words(lamp.position)}\nColor {words(lamp.color)}\nRange {lamp.range}\n"
                   f"Intensity {LAMP_INTENSITY * (lamp.range / LAMP_RANGE) ** 2}" for lamp in self.lamps]
        return "\n\n".join(blocks) + "\n"


def texture(number: int) -> Image.Image:
    """Noisy tiles with dark joints, 256 pixels square, in a colour of its own."""
    generator = np.random.default_rng(number)
    y, x = np.mgrid[0:256, 0:256]
    tiles = generator.uniform(0.75, 1, (4, 4))[y // 64, x // 64] * generator.uniform(0.9, 1, (256, 256))
    shade = np.where((x % 64 < 4) | (y % 64 < 4), 0.5, tiles)
    colour = 0.62 + 0.22 * np.cos(number * 2.4 + np.array([0, 1.4, 2.8]))
    return Image.fromarray((shade[..., None] * colour * 255).astype(np.uint8))


def cube(repeats: float) -> Mesh:
    """Of side 1, standing on the origin."""
    mesh = Mesh()
    for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        mesh.add_face((x / 2, 0.5, z / 2), (z, 0, -x), (0, 1, 0), repeats)
    mesh.add_face((0, 1, 0), (1, 0, 0), (0, 0, -1), repeats)
    mesh.add_face((0, 0, 0), (1, 0, 0), (0, 0, 1), repeats)
    return mesh


def lathe(profile: list[tuple[float, float]], sides: int) -> Mesh:
    """Turns (radius, height) points, from the bottom up, about Y. A repeated point makes a hard edge."""
    mesh = Mesh()
    for ring, (radius, height) in enumerate(profile):
        below, above = profile[max(ring - 1, 0)], profile[min(ring + 1, len(profile) - 1)]
        out, rise = above[1] - below[1], below[0] - above[0]
        out, rise = out / math.hypot(out, rise), rise / math.hypot(out, rise)
        for side in range(sides + 1):
            sin, cos = math.sin(side % sides * math.tau / sides), math.cos(side % sides * math.tau / sides)
            mesh.add_vertex((radius * sin, height, radius * cos), (out * sin, rise, out * cos),
                            (2 * side / sides, height + (radius if rise < -0.99 else -radius if rise > 0.99 else 0)))
    for ring in range(len(profile) - 1):
        if profile[ring] == profile[ring + 1]:
            continue
        for low in range(ring * (sides + 1), ring * (sides + 1) + sides):
            high = low + sides + 1
            mesh.indices += [low, low + 1, high + 1] if profile[ring][0] > 0 else []
            mesh.indices += [low, high + 1, high] if profile[ring + 1][0] > 0 else []
    return mesh


def town(seed: int) -> Workload:
    """100 buildings on a 20 m grid, and 9,900 props of 12 to 528 triangles strewn over its streets."""
    ground = Mesh()
    ground.add_face((0, 0, 0), (20, 0, 0), (0, 0, -20), 5)
    props = {
        "crate": cube(1),
        "barrel": lathe([(0, 0), (0.4, 0), (0.4, 0), (0.4, 1.1), (0.4, 1.1), (0, 1.1)], 24),
        "urn": lathe([(0, 0), (0.25, 0), (0.25, 0), (0.42, 0.3), (0.45, 0.6), (0.22, 0.95), (0.3, 1.2), (0.3, 1.2),
                      (0, 1.2)], 18),
        "ball": lathe([(round(0.5 * math.sin(i * math.pi / 12), 5), 0.5 - 0.5 * math.cos(i * math.pi / 12))
                       for i in range(13)], 24),
    }
    chance = random.Random(seed)
    # The ground is in tiles, because Godot lights one object with at most eight lamps.
    things = [Thing("ground", "0.png", (x, 0, z)) for x in range(-100, 101, 20) for z in range(-100, 101, 20)]
    for x, z in ((x, z) for x in range(-90, 100, 20) for z in range(-90, 100, 20)):
        things.append(Thing("building", f"{chance.randrange(8)}.png", (x, 0, z), 0, (12, chance.uniform(5, 14), 12)))
    while len(things) < 121 + 10_000:
        at = (chance.uniform(-100, 100), 0.0, chance.uniform(-100, 100))
        if any(abs(value % 20 - 10) > 6.6 for value in (at[0], at[2])):
            size = chance.uniform(0.5, 1)
            things.append(Thing(chance.choice(list(props)), f"{chance.randrange(8)}.png", at, chance.uniform(0, 360),
                                (size, size, size)))
    return Workload(props | {"ground": ground, "building": cube(4)}, things)


def street_lamps(seed: int, count: int, reach: float = LAMP_RANGE) -> list[Lamp]:
    """Along the middles of the town's streets, with the first four in the one that the camera looks down."""
    chance = random.Random(seed)
    lamps = []
    for i in range(count):
        street, along = (0, 88 - 45 * i) if i < 4 else (chance.randrange(-100, 101, 20), chance.uniform(-100, 100))
        x, z = (street, along) if i < 4 or i % 2 else (along, street)
        lamps.append(Lamp((x, reach * 0.3, z), (1, chance.uniform(0.6, 0.9), chance.uniform(0.3, 0.8)), reach))
    return lamps


def from_obj(path: Path) -> Workload:
    """A triangulated OBJ, with a mesh for each material, under sun shadows and bloom."""
    lists: dict[str, list[list[float]]] = {"v": [], "vt": [], "vn": []}
    meshes: dict[str, Mesh] = {}
    things: dict[str, Thing] = {}
    known: dict[tuple[str, str], int] = {}
    for keyword, *words in (line.split() or [""] for file in (path.with_suffix(".mtl"), path)
                            for line in file.read_text().splitlines()):
        if keyword in ("newmtl", "usemtl"):
            thing = things.setdefault(words[0], Thing(words[0], "", (0, 0, 0)))
        elif keyword == "Kd":
            thing.color = (float(words[0]), float(words[1]), float(words[2]))
        elif keyword == "map_Kd":
            thing.texture = str(path.parent / words[0])
        elif keyword in lists:
            lists[keyword].append([float(word) for word in words] + [0])
        elif keyword == "f":
            mesh = meshes.setdefault(thing.mesh, Mesh())
            for corner in words:
                if known.setdefault((thing.mesh, corner), len(mesh.positions)) == len(mesh.positions):
                    p, t, n = (values[int(i or 1) - 1] for values, i in zip(lists.values(), corner.split("/")))
                    mesh.add_vertex((p[0], p[1], p[2]), (n[0], n[1], n[2]), (t[0], t[1]))
                mesh.indices.append(known[thing.mesh, corner])
    return Workload(meshes, [things[name] for name in meshes], roughness=1, effects=True, model=str(path))


def one_cube() -> Workload:
    return Workload({"crate": cube(1)}, [Thing("crate", "1.png", (0, 0, 0), 30)])
