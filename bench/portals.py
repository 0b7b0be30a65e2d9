"""Times what portals add to a frame, against the same scene without them. Run it through scripts/bench."""

import json
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import workloads
from engines import BUILD, ROOT, run
from workloads import Vec

OUTPUT = ROOT / "build" / "bench" / "portals"
EYE_HEIGHT = 1.65
OVAL = (1.6, 2.7)  # The portal gun's.
# The distance from which that covers a quarter of a 16:9 picture that is 70 degrees high.
DISTANCE = math.sqrt(math.pi * OVAL[0] * OVAL[1] / (16 / 9)) / (2 * math.tan(math.radians(35)))


@dataclass
class Place:
    """The player looks along -Z, at where the first portal goes."""

    name: str
    scene: str
    player: Vec
    behind: float  # m from the player back to a portal that faces the first.
    elsewhere: tuple[Vec, float]  # The place and the yaw of an exit that cannot see the first.

    def cases(self) -> Iterator[tuple[str, float, str]]:
        """What is timed, the most that it should take as a share of no portals, and its blocks."""
        x, _, z = self.player
        ahead, back = ((x, EYE_HEIGHT, z - DISTANCE), 0.0), ((x, EYE_HEIGHT, z + self.behind), 180.0)
        yield "no portals", 1, ""
        yield "out of sight", 1, pair(back, self.elsewhere)
        yield "a quarter of the screen", 1.35, pair(ahead, self.elsewhere)
        yield "facing each other", 2, pair(ahead, back)


def words(values: Vec) -> str:
    return " ".join(f"{value:.4f}" for value in values)


def pair(first: tuple[Vec, float], second: tuple[Vec, float]) -> str:
    ends = ((first, "Name blue\nLink orange\nColor 0.2 0.6 1"), (second, "Name orange\nColor 1 0.55 0.12"))
    return "".join(f"\nPortal\n{lines}\nShape oval\nPosition {words(at)}\nRotation 0 {yaw} 0\n"
                   for (at, yaw), lines in ends)


def town(seed: int) -> Place:
    """Bound by triangles. The portals stand free in the street, and the exit looks down another."""
    lit = replace(workloads.town(seed), lamps=workloads.street_lamps(seed, 32))
    lit.write(OUTPUT)
    scene = lit.as_scene().replace("Player 0 0.1 0", "")
    return Place("town", scene, (0, 0, 98), 2, ((40, EYE_HEIGHT, 99), 180))


def hall() -> Place:
    """Bound by pixels: shadows, indirect light, bloom and anti-aliasing are on. The portals lie on its walls."""
    def box(texture: str, at: Vec, size: Vec) -> str:
        return f"Box\nPosition {words(at)}\nSize {words(size)}\nTexture0 kit/textures/{texture}.png\nTile 2\n"

    blocks = ["Sun\n", box("paving", (0, -0.5, 0), (31, 1, 11))]
    for side in (-1, 1):
        blocks += [box("stone", (0, 3, side * 5.5), (31, 6, 1)), box("stone", (side * 15.5, 3, 0), (1, 6, 10))]
    for x in range(-12, 13, 4):
        blocks += [box("wood", (x + 2, 6, 0), (0.6, 0.6, 11)), box("crate", (x + 2, 0.5, x % 3 * 2 - 2), (1, 1, 1)),
                   f"Light\nPosition {x} 4 {x % 8 - 2}\nIntensity 3\nRange 7\nShadows {'off' if x % 8 else 'on'}\n"]
    return Place("hall", "\n".join(blocks), (0, 0, DISTANCE - 5), 10 - DISTANCE, ((15, EYE_HEIGHT, 3), -90))


def frame_ms(scene: Path) -> float:
    result = run([str(BUILD / "firsthand"), "bench", str(scene), "--frames", "60", "--no-ui", "--json"])
    return float(json.loads(result.output.splitlines()[-1])["frame_ms"]["median"])


def portals(seed: int, rounds: int) -> Iterator[str]:
    for place in (town(seed), hall()):
        cases = list(place.cases())
        scenes = [OUTPUT / f"{place.name}-{name.split()[0]}.scene" for name, _, _ in cases]
        for scene, (_, _, blocks) in zip(scenes, cases):
            scene.write_text(f"Player {words(place.player)}\n{place.scene}{blocks}")
            run([str(BUILD / "firsthand"), "shot", str(scene), "--no-ui", "-o", str(scene.with_suffix(".png"))])
        runs = [[frame_ms(scene) for scene in scenes] for _ in range(2 * rounds + 1)]
        for i, (name, goal, _) in enumerate(cases):
            ratio = statistics.median(times[i] / times[0] for times in runs)
            remark = f"{ratio:>6.2f} of that; the goal is {goal:g}" if i > 0 else ""
            yield f"{f'{place.name}, {name}':<31}{statistics.median(times[i] for times in runs):>6.1f} ms{remark}"
