"""Times Firsthand beside its peers on generated workloads, and prints the ratios. Run it through scripts/bench."""

import argparse
import os
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

import workloads
from enemies import enemies
from engines import BUILD, ROOT, Firsthand, Godot, json_lines, run, virtual_display
from hud import hud
from portals import portals

OUTPUT = ROOT / "build" / "bench"
ENGINES: list[Firsthand | Godot] = [Firsthand(), Godot()]
TOWN_VIEWS = {"street": "0,1.7,98,0,0", "above": "0,45,135,0,-22"}
SPONZA_VIEW = "9,1.7,-0.3,90,0"


@dataclass
class Row:
    work: str
    unit: str
    ours: float
    peer: str
    theirs: float
    goal: float
    remark: str = ""

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        return (f"{self.work:<26}{self.ours:>8.1f} {self.unit:<4}{self.peer:<7}{self.theirs:>8.1f} {self.unit:<4}"
                f"{ratio:>5.1f}x {self.goal:>4g}x  {'met' if ratio >= self.goal else 'MISSED':<8}{self.remark}")


def picture_difference(first: Path, second: Path) -> float:
    """The mean difference of a channel, out of 255."""
    a, b = (np.asarray(Image.open(path).convert("RGB"), dtype=float) for path in (first, second))
    return float(np.abs(a - b).mean())


def compare_frames(work: str, folder: Path, camera: str, goal: float, rounds: int) -> Row:
    pictures = [OUTPUT / f"{work.replace(', ', '-').replace(' ', '-')}-{engine.name}.png" for engine in ENGINES]
    times = [[engine.frame_ms(folder, camera, picture) for engine, picture in zip(ENGINES, pictures)]
             for _ in range(rounds)]
    ours, theirs = np.median(times, axis=0)
    return Row(work, "ms", ours, "Godot", theirs, goal, f"pictures differ by {picture_difference(*pictures):.1f}/255")


def town(seed: int, rounds: int) -> Iterator[Row]:
    for lamps, name, goal in ((0, "town", 8), (32, "lit town", 10)):
        replace(workloads.town(seed), lamps=workloads.street_lamps(seed, lamps)).write(OUTPUT / name)
        for view, camera in TOWN_VIEWS.items():
            yield compare_frames(f"{name}, {view}", OUTPUT / name, camera, goal, rounds)


def own_frame_ms(folder: Path, camera: str, look: str, rounds: int) -> float:
    picture = OUTPUT / f"{folder.name}-{look}.png"
    return statistics.median(Firsthand().frame_ms(folder, camera, picture, look) for _ in range(rounds))


def lamps(seed: int, rounds: int) -> Iterator[str]:
    for count in (10, 100, 1000):
        replace(workloads.town(seed), lamps=workloads.street_lamps(seed, count, 6)).write(OUTPUT / "lamps")
        times = (f"{own_frame_ms(OUTPUT / 'lamps', camera, 'modern', rounds):.1f} ms from {view}"
                 for view, camera in TOWN_VIEWS.items())
        yield f"{f'town, {count} lamps of 6 m':<29}{', '.join(times)}"


def sponza(_seed: int, rounds: int) -> Iterator[Row | str]:
    if not os.environ.get("FIRSTHAND_CORPUS"):
        yield "Sponza is skipped: FIRSTHAND_CORPUS is not set"
        return
    model = Path(os.environ["FIRSTHAND_CORPUS"]).resolve() / "levels" / "sponza-dabrovic" / "sponza.obj"
    workloads.from_obj(model).write(OUTPUT / "sponza")
    yield compare_frames("Sponza, shadows and bloom", OUTPUT / "sponza", SPONZA_VIEW, 4, rounds)
    ours = own_frame_ms(OUTPUT / "sponza", SPONZA_VIEW, "ps1", rounds)
    yield Row("Sponza, PS1 look", "ms", ours, "60 Hz", 1000 / 60, 1)


def start_up(_seed: int, rounds: int) -> Iterator[Row]:
    workloads.one_cube().write(OUTPUT / "cube")
    runs = [[engine.start_up(OUTPUT / "cube", "0,1,3,0,-10") for engine in ENGINES] for _ in range(2 * rounds + 2)]
    warm = runs[1:]  # The first run fills the import cache and the driver's shader cache.
    ours, theirs = np.median([[result.seconds * 1000 for result in pair] for pair in warm], axis=0)
    yield Row("start, draw a cube, quit", "ms", ours, "Godot", theirs, 5)
    ours, theirs = np.median([[result.peak_mb for result in pair] for pair in warm], axis=0)
    yield Row("memory for that", "MB", ours, "Godot", theirs, 3)


def physics(seed: int, rounds: int) -> Iterator[Row]:
    runs = [json_lines(run([str(BUILD / "firsthand-bench-physics"), str(seed)]).output) for _ in range(rounds)]

    def row(work: str, key: str, goal: float, remark: str) -> Row:
        ours, theirs = (statistics.median(pair[side][key] for pair in runs) for side in (0, 1))
        return Row(work, key.split("_")[1], ours, "Bullet", theirs, goal, remark.format(*runs[0]))

    yield row("a character's tick", "tick_us", 7, "they walk at {0[speed]:.1f} and {1[speed]:.1f} m/s")
    yield row("a 100 m ray", "ray_ns", 6, "{0[hit_share]:.2%} and {1[hit_share]:.2%} hit")
    yield row("building the tree", "build_ms", 4, "{0[triangles]} triangles")


def scripts(seed: int, rounds: int) -> Iterator[str]:
    runs = [json_lines(run([str(BUILD / "firsthand-bench-scripts"), str(seed)]).output) for _ in range(rounds)]
    for levels in zip(*runs):
        tick, reload, save, load = (statistics.median(level[key] for level in levels)
                                    for key in ("tick_us", "reload_ms", "save_ms", "load_ms"))
        yield (f"{levels[0]['level']:<33}{tick:>8.1f} us a tick; "
               f"reload {reload:.0f} ms, save {save:.0f} ms, load {load:.0f} ms")


def edits(_seed: int, _rounds: int) -> Iterator[str]:
    yield from run([str(BUILD / "firsthand-bench-edits")]).output.splitlines()


GROUPS: dict[str, Callable[[int, int], Iterator[Row | str]]] = {
    "town": town, "lamps": lamps, "sponza": sponza, "start": start_up, "physics": physics, "scripts": scripts,
    "edits": edits, "hud": hud, "portals": portals, "enemies": enemies}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--only", choices=list(GROUPS), action="append", help="run just this group")
    parser.add_argument("--seed", type=int, default=1, help="of the generated workloads")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many, taken in turn")
    arguments = parser.parse_args()

    os.environ["XDG_CACHE_HOME"] = str(OUTPUT / "cache")
    print(f"{'':<26}{'Firsthand':>13}{'peer':>16}{'ratio':>10}{'goal':>6}")
    with virtual_display():
        for group in arguments.only or GROUPS:
            for row in GROUPS[group](arguments.seed, arguments.rounds):
                print(row, flush=True)
    print(f"Both engines' pictures are in {OUTPUT}")


if __name__ == "__main__":
    main()
