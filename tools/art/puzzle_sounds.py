"""Makes the sounds of the kit's puzzle prefabs, and the turret's voice."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from stock import KIT
from synth import (RATE, Random, Wave, band, burst, clock, curve, grains, knock, level, mix, noise, resampled, ring,
                   save, speech, swell, tone)

FOLDER = KIT / "sounds" / "puzzles"


def sweep(seconds: float, pitches: Sequence[float], attack: float, decay: float) -> Wave:
    hertz = curve(seconds, pitches)
    return level(tone(hertz) + 0.35 * tone(hertz * 2.01) + 0.15 * tone(hertz * 3)) * swell(seconds, attack, decay)


def chime(*pitches: float) -> Wave:
    return mix(*[(i * 0.09, 1, ring([(hertz, 0.16, 1), (hertz * 2.76, 0.05, 0.3)])) for i, hertz in enumerate(pitches)])


def hum(hertz: int, flutter: int) -> Wave:
    """A second that loops, since both rates are whole numbers."""
    turn = 2 * np.pi * clock(1)
    partials = np.sum([np.sin(turn * hertz * n + n * n) / n ** 1.4 for n in range(1, 8)], axis=0)
    return level(partials * (1 + 0.25 * np.sin(turn * flutter)))


def crackle(random: Random, density: Wave) -> Wave:
    return grains(random, density, burst(random, 1500, 8000, 0.0001, 0.001))


def shot(random: Random) -> Wave:
    return np.tanh(mix((0, 1.6, burst(random, 200, 5000, 0.0005, 0.02)), (0, 1.2, sweep(0.15, [190, 70], 0.001, 0.03)),
                       (0.03, 0.3, knock(random, 900, 5000, 0.02))))


def prime(random: Random) -> Wave:
    clicks = [(0.5 * (i / 7) ** 0.7, 0.7, knock(random, 700 + 90 * i, 6000, 0.008)) for i in range(8)]
    return mix((0, 0.35, sweep(0.6, [400, 700, 1500], 0.2, 0.4)), *clicks)


def wind_down(random: Random) -> Wave:
    return mix((0, 1, sweep(1.1, [700, 260, 110, 45], 0.01, 0.35)), (0, 0.4, crackle(random, curve(0.7, [300, 0]))))


def clang(random: Random) -> Wave:
    return mix((0, 1, knock(random, 170, 3200, 0.06)), (0, 0.7, burst(random, 60, 260, 0.001, 0.03)))


def launch(random: Random) -> Wave:
    return mix((0, 1, sweep(0.5, [90, 260, 420], 0.004, 0.11)), (0, 0.7, burst(random, 200, 2500, 0.003, 0.07)))


def bounce(random: Random) -> Wave:
    return mix((0, 1, sweep(0.3, [620, 330, 300], 0.001, 0.05)), (0, 0.4, crackle(random, curve(0.15, [900, 0]))))


def fizzle(random: Random) -> Wave:
    return mix((0, 0.7, crackle(random, curve(0.7, [1800, 400, 0]))), (0, 0.6, sweep(0.6, [900, 200], 0.005, 0.13)))


def turn_green(_: Random) -> Wave:
    return chime(784, 1175, 1568)


def power_on(random: Random) -> Wave:
    return mix((0, 0.9, knock(random, 110, 1800, 0.035)), (0.04, 0.6, chime(440, 659.3)))


def power_off(random: Random) -> Wave:
    return mix((0, 0.9, knock(random, 150, 2200, 0.025)), (0.04, 0.4, chime(440, 329.6)))


def wipe(random: Random) -> Wave:
    return mix((0, 0.6, burst(random, 900, 5000, 0.05, 0.08)), (0, 0.6, sweep(0.5, [1300, 500, 330], 0.02, 0.12)))


def pellet_hum(random: Random) -> Wave:
    return np.asarray(hum(147, 11) + 0.06 * noise(random, 1, 2000, 6000))


def laser_hum(_: Random) -> Wave:
    return np.asarray(hum(110, 3) + 0.15 * hum(881, 5))


def field_hum(random: Random) -> Wave:
    return np.asarray(hum(73, 2) + 0.1 * noise(random, 1, 600, 1800))


def sentry(text: str) -> Wave:
    """A gruff night watchman, through a tin horn."""
    words = resampled(speech(text, "rms", 0.85), 0.9)
    buzz = 0.7 + 0.3 * np.sin(np.arange(len(words)) * 2 * np.pi * 70 / RATE)
    return band(np.tanh(3 * level(band(words * buzz, 300, 3400))), 200, 4500, 4)


def main() -> None:
    loops: list[Callable[[Random], Wave]] = [pellet_hum, laser_hum, field_hum]
    for seed, make in enumerate([*loops, shot, prime, wind_down, clang, launch, bounce, fizzle, turn_green, power_on,
                                 power_off, wipe]):
        save(FOLDER / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), 0.6, loop=make in loops)
    lines = (KIT / "prefabs" / "turret.lua").read_text().split("local LINES = {")[1].split("}")[0]
    for name, text in re.findall(r'(\w+) = "(.*)"', lines):
        save(FOLDER / f"turret_{name}.ogg", sentry(text))


if __name__ == "__main__":
    main()
