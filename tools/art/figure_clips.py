"""How the rigged figures move. An attack's clip takes its times from the weapon's file, so the two cannot part."""

import math
import tomllib
from dataclasses import replace
from pathlib import Path

from rigging import Clip, Pose
from shapes import Point

GUARD = Pose()
BRACED = replace(GUARD, hips=(0, 0.88, 0.1), right_foot=(0.22, 0.09, 0.3), left_foot=(-0.18, 0.09, -0.22))
LUNGING = replace(GUARD, hips=(0, 0.76, -0.2), right_foot=(0.2, 0.09, -0.55), left_foot=(-0.2, 0.12, 0.32),
                  toes=(0, -25, 0), cape=(0, -25, 0))

# The poses of each attack, by its move's name: drawn back, half way, and spent.
ATTACKS = {
    "chop": (replace(BRACED, chest=(-28, 14, 0), head=(26, -14, 0), right_hand=(0.42, 0.85, 0), weapon=(15, 125, 0),
                     left_hand=(-0.3, 0.3, -0.5)),
             replace(GUARD, chest=(5, -10, 0), right_hand=(0.25, 0.6, -0.5), weapon=(5, 45, 0)),
             replace(LUNGING, chest=(28, -26, 0), head=(-25, 22, 0), right_hand=(0.12, 0.05, -0.5), weapon=(5, -8, 0),
                     left_hand=(-0.42, -0.1, 0.15))),
    "slash": (replace(BRACED, hips_turn=(-20, 0, 0), chest=(-35, 0, 0), head=(52, 0, 0), right_hand=(0.78, 0.45, -0.1),
                      weapon=(-75, 35, 80), left_hand=(-0.15, 0.25, -0.45)),
              replace(GUARD, right_hand=(0.38, 0.3, -0.55), weapon=(-15, 8, 85)),
              replace(LUNGING, hips_turn=(18, 0, 0), chest=(38, -14, 0), head=(-45, 10, 0), weapon=(45, 0, 90),
                      right_hand=(-0.02, 0.2, -0.48), left_hand=(-0.45, -0.05, 0.2))),
    "backhand": (replace(BRACED, hips_turn=(18, 0, 0), chest=(35, 0, 0), head=(-50, 0, 0), weapon=(85, 40, 90),
                         right_hand=(-0.15, 0.48, -0.32), left_hand=(-0.45, -0.05, 0.1)),
                 replace(GUARD, right_hand=(0.15, 0.3, -0.55), weapon=(10, 8, 90)),
                 replace(LUNGING, hips_turn=(-12, 0, 0), chest=(-28, -12, 0), head=(35, 10, 0), weapon=(-55, 0, 90),
                         right_hand=(0.7, 0.2, -0.35))),
    "slam": (replace(BRACED, hips=(0, 0.92, 0.06), chest=(0, 20, 0), head=(0, -20, 0), right_hand=(0.08, 0.9, -0.08),
                     weapon=(0, 105, 0), left_hand=(-0.02, 0.8, -0.12)),
             replace(GUARD, right_hand=(0.05, 0.68, -0.45), weapon=(0, 50, 0), left_hand=(-0.03, 0.58, -0.38)),
             replace(LUNGING, hips=(0, 0.66, -0.15), chest=(0, -42, 0), head=(0, 30, 0), weapon=(0, 8, 0),
                     right_hand=(0.04, 0.2, -0.54), left_hand=(-0.03, 0.18, -0.43))),
    "cast": (replace(BRACED, chest=(-12, 14, 0), head=(10, -10, 0), right_hand=(0.5, 0.78, -0.1), weapon=(0, 85, 0),
                     left_hand=(-0.72, 0.55, -0.2)),
             replace(GUARD, right_hand=(0.3, 0.45, -0.5), weapon=(5, 50, 0), left_hand=(-0.5, 0.2, -0.2)),
             replace(LUNGING, chest=(22, -14, 0), head=(-20, 12, 0), right_hand=(0.32, 0.3, -0.55), weapon=(-12, 28, 0),
                     left_hand=(-0.45, 0, 0.2))),
}


def keyed(*keys: tuple[float, Pose]) -> Clip:
    """It eases from each pose to the next."""
    def pose(time: float) -> Pose:
        (start, first), (end, second) = next((a, b) for a, b in zip(keys, keys[1:]) if time <= b[0] + 1e-9)
        share = (time - start) / (end - start)
        return first.mixed(second, share * share * (3 - 2 * share))

    return keys[-1][0], pose


def attack(rest: Pose, name: str, startup: float, active: float, recovery: float) -> Clip:
    """The wind-up is quick and then held, so that it is read long before the blow."""
    drawn, through, spent = ATTACKS[name]
    end = startup + active
    return keyed((0, rest), (startup * 0.45, rest.mixed(drawn, 0.93)), (startup - 0.08, drawn),
                 (startup + active * 0.25, through), (end, spent), (end + recovery * 0.4, spent.mixed(rest, 0.08)),
                 (end + recovery, rest))


def gait(rest: Pose, seconds: float, speed: float, planted: float, lean: float) -> Clip:
    """Two steps. A foot is `planted` for that share of them, and goes back at `speed`, so it does not slide."""
    stride = speed * seconds * planted

    def foot(phase: float, x: float) -> tuple[Point, float]:
        if phase < planted:
            return (x, 0.09, stride * (phase / planted - 0.5)), 0
        swing = (phase - planted) / (1 - planted) * math.pi
        return (x, 0.09 + speed * 0.075 * math.sin(swing), stride / 2 * math.cos(swing)), -lean * 2 * math.sin(swing)

    def pose(time: float) -> Pose:
        phase = time / seconds % 1
        (right, right_toes), (left, left_toes) = foot(phase, 0.13), foot((phase + 0.5) % 1, -0.13)
        sway, bob = math.cos(phase * math.tau), math.sin(phase * 2 * math.tau - 0.8)
        x, y, z = rest.right_hand
        return replace(rest, hips=(0, 0.865 - 0.025 * bob * (1 if planted < 0.5 else -0.8), 0), right_foot=right,
                       left_foot=left, toes=(right_toes, left_toes, 0), hips_turn=(7 * sway, 0, 0),
                       chest=(-14 * sway, -lean, 0), head=(7 * sway, lean * 0.8, 0), cape=(0, -lean - 3 * bob - 8, 0),
                       right_hand=(x, y, z + 0.06 * sway), left_hand=(-0.35, -0.15 + lean / 90, -0.12 - 0.2 * sway))

    return seconds, pose


def stagger(rest: Pose) -> Clip:
    reeling = replace(rest, hips=(0, 0.84, 0.22), chest=(-20, 28, 8), head=(10, 22, 0), right_hand=(0.75, 0.6, 0.05),
                      weapon=(-70, 75, 0), left_hand=(-0.75, 0.35, -0.1), right_foot=(0.25, 0.09, 0.5),
                      left_foot=(-0.17, 0.16, -0.3), toes=(0, 25, 0), cape=(0, -35, 0))
    slumped = replace(rest, hips=(0, 0.74, 0.2), chest=(8, -30, -6), head=(0, -22, 0), right_hand=(0.5, -0.1, -0.25),
                      weapon=(-45, 5, 0), right_foot=(0.25, 0.09, 0.5))
    return keyed((0, rest), (0.13, reeling), (0.35, reeling.mixed(slumped, 0.12)), (0.65, slumped), (0.95, slumped),
                 (1.2, rest))


def die(rest: Pose) -> Clip:
    """To its knees, and then on its face."""
    struck = replace(rest, chest=(10, 24, 0), head=(0, 30, 0), right_hand=(0.6, 0.2, -0.1), left_hand=(-0.6, 0.2, -0.1))
    kneeling = replace(rest, hips=(0, 0.5, 0), chest=(0, -12, 4), head=(0, -30, 0), right_hand=(0.42, -0.2, -0.1),
                       weapon=(-40, -5, 0), left_hand=(-0.36, -0.24, 0), right_foot=(0.16, 0.12, 0.36),
                       left_foot=(-0.16, 0.12, 0.36), toes=(-70, -70, 0))
    fallen = replace(kneeling, hips=(0, 0.17, -0.32), hips_turn=(0, -88, 0), chest=(0, 0, 0), head=(55, 0, 0),
                     right_hand=(0.62, 0.55, -0.1), weapon=(-90, 50, 0), left_hand=(-0.45, -0.15, -0.1), cape=(0, 6, 0),
                     right_foot=(0.26, 0.1, 0.5), left_foot=(-0.2, 0.1, 0.5), toes=(-140, -140, 0))
    return keyed((0, rest), (0.14, struck), (0.55, kneeling), (0.75, kneeling), (1.1, fallen),
                 (1.2, kneeling.mixed(fallen, 0.94)), (1.35, fallen))


def clips(weapon: Path, scale: float, rest: Pose = GUARD) -> dict[str, Clip]:
    """`walk` is for 1.4 m/s and `run` for 3.5, whatever the figure's size."""
    breathing = replace(rest, hips=(0, 0.875, 0), chest=(3, -8, 0), head=(-9, 5, 0))
    found = {"idle": keyed((0, rest), (1.2, breathing), (2.4, rest)), "stagger": stagger(rest), "die": die(rest),
             "walk": gait(rest, 0.9 * scale, 1.4 / scale, 0.56, 5),
             "run": gait(rest, 0.62 * scale, 3.5 / scale, 0.36, 16)}
    for name, move in tomllib.loads(weapon.read_text())["moves"].items():
        found[name] = attack(rest, name, move["startup"], move["active"], move["recovery"])
    return found
