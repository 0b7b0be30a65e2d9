"""Lays out the descent game's level: three turns of a spiral, each in the light of its own colour."""

import math

import numpy as np

from descent_models import APOTHEM, GAME, HEIGHT, LEGS, SIDE, STOREY
from shapes import Point
from staging import Scene, Value

TURNS: list[tuple[str, Point, list[str]]] = [
    ("The Lamp Galleries", (1, 0.66, 0.3), ["steps", "jumps", "steps", "dash", "stones", "run"]),
    ("The Drowned Stair", (0.25, 0.95, 0.85), ["steps", "run", "dash", "leap", "stones", "run"]),
    ("The Geode", (0.85, 0.42, 1), ["crumble", "run", "leap", "dash", "run", "steps"]),
]

# How far along the wall each lamp is, and how high. A wall that may be run on has one, well overhead.
LAMPS: dict[str, list[tuple[float, float]]] = {
    "steps": [(8, -0.5), (15, -7.5)], "jumps": [(11, 1)], "stones": [(11, 0)], "crumble": [(11, 0)], "dash": [(14, 3)]}


def colour_at(height: float) -> Point:
    return TURNS[0 if height > 96 else 1 if height > 48 else 2][1]


class Wall:
    """Places things in the frame of a leg."""

    def __init__(self, scene: Scene, index: int, height: float) -> None:
        self.scene, self.yaw, self.height = scene, -60 * (index % 6), height

    def put(self, head: str, at: Point = (0, 0, 0), turn: float = 0, **properties: Value) -> None:
        sin, cos = math.sin(math.radians(self.yaw)), math.cos(math.radians(self.yaw))
        x, z = at[0] - APOTHEM, at[2] + SIDE / 2
        self.scene.add(head, position=(x * cos + z * sin, at[1] + self.height, z * cos - x * sin),
                       rotation=(0, self.yaw + turn, 0), **properties)

    def lamp(self, along: float, y: float, colour: Point) -> None:
        self.put("Model models/lamp.obj", (1.8, y, -along), solid="off")
        self.put("Sprite", (1.8, y, -along), size=1.3, color=colour, blend="add", glow=4)
        self.put("Light", (2.6, y, -along), color=colour, intensity=11, range=11)


def crystals(colour: Point, size: float) -> dict[str, Value]:
    return {"scale": (size,) * 3, "color": colour, "solid": "off", "shader": "shaders/crystal.glsl"}


def add_leg(wall: Wall, number: int, kind: str, colour: Point, place: str) -> None:
    wall.put("Entity leg", name=f"leg {number}", move=kind, place=place)
    wall.put(f"Model models/{kind}.obj")
    wall.lamp(1.2, 3.4, colour)
    for along, y in LAMPS.get(kind, [(11, 4.6)]):
        wall.lamp(along, y, colour)
    if number > 1:
        wall.put("Model models/crystals.obj", (0.9, 0, -0.3), number * 50, **crystals(colour, 0.8))
    if kind in ("run", "leap"):
        wall.put(f"Model models/{kind}_marks.obj", solid="off", emission=tuple(2.2 * part for part in colour))
    if kind == "leap":
        wall.put("Model models/hangers.obj", solid="off")
    if kind == "crumble":
        for start, end, drop in LEGS["stones"][0]:
            wall.put("Entity loose_stone", (1.8, -drop, -(start + end) / 2))


def dress_wall(scene: Scene, index: int, crossed: list[tuple[float, float]]) -> None:
    """Arches and outcrops, clear of the spans of height in which the way crosses this wall."""
    wall, random = Wall(scene, index, 0), np.random.default_rng(index)
    for y in np.arange(0, HEIGHT + 12, STOREY):
        if any(y < top + 5 and bottom - 1 < y + 8 for bottom, top in crossed):
            continue
        wall.put(f"Model models/{'windows' if y > 70 else 'niches'}.obj", (0, y, 0), solid="off")
        for along in random.permutation([2, 8, 14, 20])[:0 if y > 130 else 1 if y > 50 else 3]:
            wall.put("Model models/crystals.obj", (0.1, y + 0.5, -along), random.uniform(0, 360),
                     **crystals(colour_at(y), random.uniform(1, 2.6 - y / 120)))


def add_middle(scene: Scene) -> None:
    for y in range(25, 151, 25):
        colour = colour_at(y - 4)
        scene.add("Model models/chandelier.obj", position=(0, y - 4, 0), solid="off")
        scene.add("Model models/crystals.obj", position=(0, y - 4, 0), rotation=(180, y, 0), **crystals(colour, 2.4))
        scene.add("Light", position=(0, y - 10, 0), color=colour, intensity=75, range=27)
    scene.add("Model models/crystals.obj", position=(0, 0.6, 0), **crystals((1, 0.6, 0.9), 4.5))
    scene.add("Light", position=(0, 7, 0), color=(1, 0.55, 0.9), intensity=40, range=20)
    scene.add("Particles", position=(0, 80, 0), area=(30, 160, 30), rate=70, life=10, speed=0.5, wander=0.6, size=0.1,
              color=(0.7, 0.85, 1), glow=2.5)
    scene.add("Trigger", "Signal enter player finish", name="heart", position=(0, 1.5, 0), size=(10, 2, 10))
    scene.add("Sound sounds/heart.ogg", position=(0, 3, 0), range=70)


def main() -> None:
    scene, height = Scene(__file__), HEIGHT
    scene.add(f"Player {1.9 - APOTHEM:.2f} {HEIGHT:g} {SIDE / 2 - 1.6:g}", yaw=0)
    scene.add("Environment", background=(0.05, 0.07, 0.16), ambient=(0.27, 0.3, 0.44), exposure=1,
              fog=(0.05, 0.06, 0.14, 18, 170))
    scene.add("Sound sounds/draught.ogg", range=0, volume=0.35)
    scene.add("Reverb cave", position=(0, 80, 0), size=(50, 200, 50), amount=0.6)
    scene.add("Model models/tower.obj")
    crossed: list[list[tuple[float, float]]] = [[] for _ in range(6)]
    for turn, (place, colour, kinds) in enumerate(TURNS):
        for index, kind in enumerate(kinds):
            add_leg(Wall(scene, index, height), turn * 6 + index + 1, kind, colour, place)
            crossed[index].append((height - LEGS[kind][1], height))
            height -= LEGS[kind][1]
    assert abs(height) < 1e-6, "the last leg must end on the floor"
    for index, spans in enumerate(crossed):
        dress_wall(scene, index, spans)
    add_middle(scene)
    scene.save(GAME / "levels" / "tower.scene")


if __name__ == "__main__":
    main()
