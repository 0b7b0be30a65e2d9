"""Makes the sounds of the kit's prefabs, and its footsteps."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from synth import (Random, Wave, body, bubble, burst, clock, creak, curve, grains, knock, level, mix, noise,
                   ring, save, swell, tone, wrapped)

FOLDER = Path(__file__).resolve().parents[2] / "kit" / "sounds"


def latch(random: Random) -> Wave:
    return mix((0, 0.5, knock(random, 1300, 7000, 0.012)), (0.045, 1, knock(random, 700, 6000, 0.022)))


def door_open(random: Random) -> Wave:
    hinge = creak(random, 0.85, [28, 70, 190, 260, 230, 330, 120, 45], body(random, 380, 3400, 0.014, 12))
    return mix((0, 0.7, latch(random)), (0.05, 0.4, knock(random, 90, 900, 0.05)), (0.14, 0.6, hinge))


def door_close(random: Random) -> Wave:
    hinge = creak(random, 0.3, [240, 170, 60], body(random, 380, 3400, 0.014, 12))
    return mix((0, 0.2, hinge), (0.3, 1, knock(random, 62, 1100, 0.09)), (0.31, 0.45, latch(random)))


def door_locked(random: Random) -> Wave:
    tugs = [mix((0, 0.7, latch(random)), (0.04, 0.8, knock(random, 110, 1200, 0.035))) for _ in range(3)]
    return mix((0, 1, tugs[0]), (0.15, 0.7, tugs[1]), (0.33, 0.9, tugs[2]))


def door_unlock(random: Random) -> Wave:
    key = grains(random, curve(0.2, [60, 220, 30]), body(random, 2400, 9000, 0.006))
    turn = creak(random, 0.16, [50, 110], body(random, 1100, 5000, 0.006))
    return mix((0, 0.35, key), (0.28, 0.3, turn), (0.42, 1, latch(random)),
               (0.465, 0.7, knock(random, 170, 1500, 0.04)))


def button(random: Random) -> Wave:
    return mix((0, 1, knock(random, 320, 4200, 0.016)), (0.11, 0.5, knock(random, 620, 5200, 0.01)))


def switch(random: Random) -> Wave:
    return mix((0, 0.5, knock(random, 1900, 8000, 0.004)), (0.028, 1, knock(random, 1100, 7000, 0.007)))


def pickup(random: Random) -> Wave:
    return mix((0, 0.5, burst(random, 500, 3500, 0.04, 0.04)), (0.05, 0.6, body(random, 2100, 7600, 0.07, 6)),
               (0.12, 0.45, body(random, 2700, 8800, 0.09, 6)), (0.02, 0.4, knock(random, 200, 900, 0.02)))


def checkpoint(_: Random) -> Wave:
    notes = [ring([(hertz, 0.35, 1), (hertz * 2.005, 0.2, 0.3), (hertz * 4.1, 0.06, 0.1)]) for hertz in (392, 587.3)]
    return mix((0, 1, notes[0]), (0.16, 0.9, notes[1]))


def hurt(random: Random) -> Wave:
    thump = tone(curve(0.4, [150, 65, 48, 42])) * swell(0.4, 0.002, 0.07)
    return np.tanh(mix((0, 1.6, thump), (0, 1, burst(random, 250, 2200, 0.001, 0.03)),
                       (0.06, 0.25, burst(random, 700, 1600, 0.04, 0.07))))


def water(random: Random, seconds: float, bubbles: int) -> Wave:
    drops = [(random.uniform(0.02, seconds) * random.uniform(0.4, 1), random.uniform(0.05, 0.3),
              bubble(random.uniform(450, 2600))) for _ in range(bubbles)]
    return mix((0, 0.6, burst(random, 120, 700, 0.006, seconds / 8)),
               (0.01, 0.7, burst(random, 900, 6000, 0.02, seconds / 4)), *drops)


def splash(random: Random) -> Wave:
    return mix((0, 1, water(random, 0.9, 70)), (0.05, 0.6, bubble(170)), (0.3, 0.3, water(random, 0.5, 20)))


def lift(random: Random) -> Wave:
    """Every part repeats a whole number of times in its two seconds."""
    turn = 2 * np.pi * clock(2)
    motor = np.sum([np.sin(turn * 55 * n + random.uniform(0, 6)) / n ** 1.2 for n in range(1, 12)], axis=0)
    chain = wrapped(mix(*[(i / 8, random.uniform(0.5, 1), knock(random, 420, 3000, 0.02)) for i in range(16)]), 2)
    return np.asarray(level(motor) * (1 + 0.15 * np.sin(turn * 4)) + 0.05 * np.sin(turn * 660 + 2 * np.sin(turn * 2))
                      + 0.07 * noise(random, 2, 50, 400) + 0.6 * chain)


def stone_step(random: Random) -> Wave:
    grit = grains(random, 1500 * swell(0.12, 0.004, 0.03), burst(random, 2000, 8000, 0.0001, 0.0006))
    return mix((0, 1, burst(random, 80, 420, 0.001, 0.016)), (0, 0.6, knock(random, 480, 3800, 0.008)), (0, 0.16, grit))


def wood_step(random: Random) -> Wave:
    return mix((0, 1, knock(random, random.uniform(85, 110), 1500, 0.045)),
               (0, 0.12, burst(random, 1200, 4500, 0.002, 0.015)))


def grass_step(random: Random) -> Wave:
    blades = grains(random, 2600 * swell(0.26, 0.03, 0.05), burst(random, 1400, 6500, 0.0001, 0.001))
    return mix((0, 0.7, burst(random, 55, 220, 0.004, 0.025)), (0, 0.35, blades),
               (0, 0.2, burst(random, 600, 3500, 0.03, 0.04)))


def gravel_step(random: Random) -> Wave:
    stones = [grains(random, 520 * swell(0.25, 0.008, 0.05), body(random, low, low * 4, 0.003, 9))
              for low in (600, 1100, 1900)]
    return mix((0, 0.7, burst(random, 70, 330, 0.003, 0.022)), *[(0, 0.45, part) for part in stones])


def metal_step(random: Random) -> Wave:
    return mix((0, 0.8, burst(random, 70, 300, 0.001, 0.018)), (0, 0.8, knock(random, 210, 5200, 0.085)))


def water_step(random: Random) -> Wave:
    return water(random, 0.26, 12)


def dash(random: Random) -> Wave:
    return mix((0, 1, burst(random, 180, 1400, 0.04, 0.07)), (0.02, 0.3, burst(random, 1500, 6000, 0.04, 0.04)))


def main() -> None:
    sounds: list[tuple[Callable[[Random], Wave], float]] = [
        (door_open, 0.6), (door_close, 0.8), (door_locked, 0.7), (door_unlock, 0.65), (button, 0.6), (switch, 0.5),
        (pickup, 0.5), (checkpoint, 0.4), (hurt, 0.8), (splash, 0.7), (lift, 0.4), (dash, 0.6)]
    for seed, (make, peak) in enumerate(sounds):
        save(FOLDER / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), peak, loop=make is lift)
    for seed, step in enumerate([stone_step, wood_step, grass_step, gravel_step, metal_step, water_step]):
        for take in range(1, 5):
            random = np.random.default_rng([seed, take])
            heel_and_toe = mix((0, 1, step(random)), (random.uniform(0.06, 0.09), 0.45, step(random)))
            save(FOLDER / "steps" / f"{step.__name__.removesuffix('_step')}{take}.ogg", heel_and_toe, 0.5)


if __name__ == "__main__":
    main()
