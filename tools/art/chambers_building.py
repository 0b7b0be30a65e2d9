"""How the chambers game's halls are built and dressed. Each becomes three models and a prefab that places them."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from carving import Block, Carving, Face, Span, add_block, overlap
from chambers_textures import GAME, LIBRARY
from modelling import point, tube
from shapes import Point, Shape

DADO = 3.0  # m up to which walls are tiled.
FOOT = -4.0
BORDER = 0.1  # m of brass round chalk. It leaves a panel of 2 by 3 m just room for a portal, which aims it.
NORTH, WEST, SOUTH, EAST = 0, 90, 180, 270  # The yaw of a prop that hangs on that wall.

# The depth of each kind of moulding, and its heights about its line.
MOULDINGS = {"skirting": ("iron", 0.05, (0, 0.28)), "coping": ("stone", 0.1, (-0.28, 0.012)),
             "rail": ("stone", 0.07, (-0.06, 0.16))}


def bare_material(at: Point, axis: int, side: int) -> str:
    if at[1] < 0:
        return "footing"
    if axis == 1:
        return "floor" if side > 0 else "wood"
    return "tile" if at[1] < DADO else "brick"


def beside(face: Face, along: float, height: float, out: float) -> Point:
    depth = face.block[face.axis][0] + face.side * out
    return (depth, height, along) if face.axis == 0 else (along, height, depth)


def text(values: Point) -> str:
    return " ".join(f"{round(value, 3) + 0:g}" for value in values)


class Hall(Carving):
    """It runs from z = 0 toward -Z, and is entered along x = 0."""

    def __init__(self, name: str, half_width: float, length: float, height: float) -> None:
        super().__init__([0, DADO])
        self.name, self.half_width, self.length, self.height = name, half_width, length, height
        self.fittings, self.trim = Shape(), Shape()  # Only the first is solid.
        self.blocks: list[str] = []
        self.taken: list[Block] = []  # Where no window may go.

    def enclose(self) -> None:
        """Walls, a way in, and a glazed roof."""
        x, z = (-self.half_width, self.half_width), (-self.length, 0.0)
        self.fill((x[0] - 1, x[1] + 1), (FOOT, self.height + 1), (z[0] - 1, 1))
        self.carve(x, (0, self.height + 1), z)
        self.passage((0, 0, 0), 1)
        for at in np.arange(-4, -self.length + 1, -4):
            self.truss(at)
        for at in (-self.half_width / 2, 0, self.half_width / 2):
            add_block(self.trim, "iron", ((at - 0.06, at + 0.06), (self.height + 0.8, self.height + 0.95), z))
        size, middle = (x[1] * 2, 1, self.length), (0, self.height + 0.5, -self.length / 2)
        self.blocks.append(f"Box\nSize {text(size)}\nPosition {text(middle)}\nVisible off\nPortals off")
        self.blocks.append(f"Reverb hall\nSize {text((size[0], self.height * 2, size[2]))}\n"
                           f"Position {text((0, 0, middle[2]))}\nAmount 0.5")

    def put(self, prop: str, at: Point, yaw: float = 0, solid: bool = False, scale: Point | None = None) -> None:
        lines = [f"Model models/{prop}.obj", f"Position {text(at)}", f"Rotation 0 {yaw:g} 0" if yaw else "",
                 f"Scale {text(scale)}" if scale else "", "Portals off" if solid else "Solid off"]
        self.blocks.append("\n".join(filter(None, lines)))

    def lamp(self, at: Point, reach: float = 5) -> None:
        self.blocks.append(f"Light\nPosition {text(at)}\nColor 1 0.78 0.5\nIntensity {reach / 2:g}\nRange {reach:g}")

    def passage(self, mouth: Point, way: int) -> None:
        """It runs 6 m along z, that way, to a door."""
        x, y, z = mouth
        near, far = sorted((z + way, z + way * 7))
        self.fill((x - 2.5, x + 2.5), (FOOT, y + 4), (near, far))
        near, far = sorted((z, z + way * 6))
        self.carve((x - 1.5, x + 1.5), (y, y + 3), (near, far))
        for x_span, z_span in (((x - 1.5, x - 1.5), (near, far)), ((x + 1.5, x + 1.5), (near, far)),
                               ((x - 1.5, x + 1.5), (z + way * 6, z + way * 6))):
            self.paint("tile", x_span, (y, y + 3), z_span)
        facing = SOUTH if way > 0 else NORTH
        self.put("doorway", mouth, facing)
        self.put("end_door", (x, y, z + way * 6), facing)
        self.lamp((x, y + 2.2, z + way * 4.5), 4)

    def way_out(self, x: float, y: float) -> None:
        self.passage((x, y, -self.length), -1)
        self.put("exit_sign", (x, y + 4.35, -self.length))

    def ledge(self, x: Span, y: Span, z: Span) -> None:
        self.fill(x, y, z)
        self.taken.append((x, (y[0], y[1] + 1), z))

    def pool(self, x: Span, z: Span) -> None:
        self.carve(x, (FOOT + 1, 0), z)

    def chalk(self, x: Span, y: Span, z: Span) -> None:
        """One of the spans is empty. On a wall, the border is left off the bottom, for a portal to reach the floor."""
        def inset(span: Span, low: float = BORDER) -> Span:
            return span if span[0] == span[1] else (span[0] + low, span[1] - BORDER)

        self.paint("brass", x, y, z)
        self.paint("chalk", inset(x), inset(y, 0), inset(z))
        self.taken.append((x, y, z))

    def bays(self, *sills: float) -> None:
        """Divides the side walls, with a window at each of these heights wherever there is room."""
        self.pilasters()
        for side, sill, z in itertools.product((-1, 1), sills, np.arange(-2, -self.length + 1, -4)):
            x = side * self.half_width
            room = (x - 1, x + 1), (sill - 0.3, sill + 3.4), (z - 1.3, z + 1.3)
            if any(overlap(room, block) for block in self.taken):
                continue
            hole = (min(x, x + side), max(x, x + side)), (sill, sill + 3), (z - 1, z + 1)
            self.carve(*hole)
            self.paint("stone", *hole)
            self.put("window", (x, sill, z), WEST if side < 0 else EAST, solid=True)

    def truss(self, z: float) -> None:
        self.put("truss", (0, self.height, z), scale=(self.half_width / 9, 1, 1))

    def pilasters(self) -> None:
        """One under each end of each truss, down to the tiles or to what is in its way."""
        for side, z in itertools.product((-1, 1), np.arange(-4, -self.length + 1, -4)):
            x = side * self.half_width
            column = (x - 0.2, x + 0.2), (DADO, self.height), (z - 0.3, z + 0.3)
            foot = max([DADO] + [block[1][1] for block in self.taken if overlap(column, block)])
            add_block(self.trim, "stone", (column[0], (foot, self.height), column[2]))
            self.put("corbel", (x, self.height, z), WEST if side < 0 else EAST)

    def bars(self, start: Point, end: Point, height: float = 1, gap: float = 1) -> None:
        """A railing, or with more height and less gap, a grille."""
        for foot in np.linspace(start, end, math.ceil(math.dist(start, end) / gap) + 1):
            self.fittings.box("iron", point(foot), (0.05, height, 0.05))
        for material, rise, radius in (("brass", height, 0.05), ("iron", height / 2 if gap >= 1 else 0.05, 0.025)):
            tube(self.fittings, material, [(x, y + rise, z, radius) for x, y, z in (start, end)], 6)

    def pipe(self, *corners: Point) -> None:
        for start, end in zip(np.array(corners), np.array(corners[1:])):
            tube(self.trim, "verdigris", [(*point(start), 0.13), (*point(end), 0.13)], 8)
        for x, y, z in corners:
            self.trim.box("brass", (x, y - 0.19, z), (0.38, 0.38, 0.38))

    def bunting(self, start: Point, end: Point) -> None:
        count = round(math.dist(start, end) / 0.4)
        sag = np.outer(np.sin(np.linspace(0, math.pi, count)), (0, count * 0.025, 0))
        knots = np.linspace(start, end, count) - sag
        tube(self.trim, "iron", [(*point(knot), 0.015) for knot in knots[::2]] + [(*end, 0.015)], 3)
        for a, b, colour in zip(knots[1::2], knots[2::2], itertools.cycle(("red", "cream", "navy", "yellow"))):
            self.trim.polygon(colour, [point(a), point((a + b) / 2 - (0, 0.6, 0)), point(b)])

    def moulding_at(self, face: Face, along: float, height: float) -> str | None:
        if face.material in ("chalk", "brass", "stone") or height < 0:
            return None
        if height == face.block[1][0]:
            return "skirting" if self.is_solid(beside(face, along, height - 0.05, 0.05)) else None
        if self.is_solid(beside(face, along, height + 0.05, 0.05)):
            return None
        if not self.is_solid(beside(face, along, height + 0.05, -0.05)):
            return "coping"
        is_bare = self.coat_at(beside(face, along, height + 0.05, 0)) is None
        return "rail" if height == DADO and is_bare else None

    def mouldings(self, face: Face) -> Iterator[tuple[str, Block]]:
        """Those along the bottom and the top of a piece of wall."""
        start, end = face.block[2 - face.axis]
        steps = np.linspace(start, end, math.ceil((end - start) * 4) + 1)
        for height in face.block[1]:
            for kind, group in itertools.groupby(zip(steps, steps[1:]),
                                                 lambda step: self.moulding_at(face, sum(step) / 2, height)):
                if kind is None:
                    continue
                run, (material, depth, (low, high)) = list(group), MOULDINGS[kind]
                ends = [beside(face, run[0][0] - depth * 0.9, height + low, -0.25 if kind == "coping" else 0),
                        beside(face, run[-1][1] + depth * 0.9, height + high, depth)]
                x, y, z = ((min(pair), max(pair)) for pair in zip(*ends))
                yield material, (x, y, z)

    def save(self) -> None:
        shell, chalk = self.fittings, Shape()
        for face in self.faces(bare_material):
            face.add_to(chalk if face.material == "chalk" else shell)
            for material, block in self.mouldings(face) if face.axis != 1 else ():
                add_block(self.trim, material, block)
        models = []
        for suffix, shape, rule in (("", shell, "\nPortals off"), ("_chalk", chalk, ""),
                                    ("_trim", self.trim, "\nSolid off")):
            shape.save(GAME / "models" / f"{self.name}_hall{suffix}.obj", LIBRARY)
            models.append(f"Model models/{self.name}_hall{suffix}.obj{rule}")
        path = GAME / "prefabs" / "halls" / f"{self.name}.scene"
        path.parent.mkdir(parents=True, exist_ok=True)
        heading = "# Written by the engine's tools/art/chambers_halls.py.\nPoint"
        path.write_text("\n\n".join([heading, *models, *self.blocks]) + "\n")
