"""Makes the sounds of the kit's enemy: a voice in an empty helmet, and its armour."""

import numpy as np

from stock_sounds import FOLDER
from synth import Random, Wave, band, body, burst, creak, curve, echoing, knock, mix, noise, ring, save, swell


def groan(random: Random, seconds: float, pitches: list[float]) -> Wave:
    throat = ring([(430, 0.006, 1), (820, 0.005, 0.7), (2300, 0.003, 0.15), (190, 0.02, 0.3)])
    return echoing(random, band(creak(random, seconds, pitches, throat), 70, 3000), 0.08, 0.35)


def spot(random: Random) -> Wave:
    return mix((0, 1, groan(random, 0.55, [70, 118, 105, 80])), (0, 0.4, knock(random, 500, 5000, 0.04)))


def wind_up(random: Random) -> Wave:
    scrape = noise(random, 0.45, 2500, 6000, 3) * curve(0.45, [0, 0.3, 0.7, 1, 0])
    return mix((0, 0.8, groan(random, 0.45, [60, 75, 110])), (0, 0.16, scrape))


def glint(_: Random) -> Wave:
    return ring([(2640, 0.11, 1), (3970, 0.08, 0.6), (6100, 0.04, 0.3)])


def reel(random: Random) -> Wave:
    return mix((0, 1, groan(random, 0.3, [140, 100, 70])), (0.12, 0.5, knock(random, 300, 4000, 0.05)))


def fall(random: Random) -> Wave:
    clatter = [(start + random.uniform(0, 0.22), random.uniform(0.15, 0.4), body(random, low, 5000, 0.06))
               for start in (0.5, 1.05) for low in (240, 380, 520, 700)]
    return mix((0, 0.8, groan(random, 0.8, [110, 80, 55, 35])), (1.05, 0.9, burst(random, 50, 300, 0.002, 0.06)),
               (0, 0.08, noise(random, 1, 1500, 6000) * swell(1, 0.1, 0.2)), *clatter)


def main() -> None:
    for seed, make in enumerate([spot, wind_up, glint, reel, fall]):
        save(FOLDER / "enemy" / f"{make.__name__}.ogg", make(np.random.default_rng(seed)))


if __name__ == "__main__":
    main()
