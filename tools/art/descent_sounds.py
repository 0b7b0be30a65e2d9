"""Makes the descent game's sounds and music."""

from collections.abc import Callable

import numpy as np

from chambers_sounds import pitch
from descent_models import GAME
from synth import (Random, Wave, body, burst, clock, curve, echoing, grains, knock, level, mix, noise, pad, ring, save,
                   wrapped)

CHORDS = [(0, 3, 7, 14), (-2, 2, 5, 12), (-4, 0, 3, 10), (-5, -2, 2, 7)]  # Semitones from D, each a step down.


def glass(hertz: float) -> Wave:
    return ring([(hertz, 0.45, 1), (hertz * 2.76, 0.15, 0.22), (hertz * 5.4, 0.05, 0.08)])


def theme(random: Random) -> Wave:
    """Falling arpeggios over a slow pulse."""
    beat, parts = 0.22, []
    for bar, chord in enumerate(CHORDS * 2):
        start = bar * 16 * beat
        parts.append((start, 0.5, pad(random, beat * 22, [pitch(note - 12) for note in chord])
                      * np.hanning(len(clock(beat * 22)))))
        parts += [(start + i * beat, 0.5, ring([(pitch(chord[0] - 24), 0.3, 1)])) for i in (0, 6, 8, 14)]
        parts += [(start + i * beat, random.uniform(0.12, 0.24), glass(pitch(chord[3 - i % 4] + 12 * (i % 8 < 4))))
                  for i in range(16) if bar >= 4 or i % 8 < 4]
    return wrapped(echoing(random, mix(*parts), 0.6, 0.4), 128 * beat)


def draught(random: Random) -> Wave:
    return level(noise(random, 8, 60, 420) * np.exp(0.5 * noise(random, 8, 0.15, 0.5, 6)))


def rush(random: Random) -> Wave:
    return level(noise(random, 3, 150, 2200, 1) * np.exp(0.2 * noise(random, 3, 3, 12)))


def heart(random: Random) -> Wave:
    return pad(random, 6, [pitch(note) for note in (-12, 0, 7, 14, 19)])


def crumble(random: Random) -> Wave:
    return mix((0, 1, knock(random, 70, 1500, 0.08)), (0.9, 0.9, burst(random, 40, 300, 0.01, 0.25)),
               (0, 0.6, grains(random, curve(1.6, [60, 200, 500, 0]), body(random, 300, 3000, 0.008))))


def crash(random: Random) -> Wave:
    return echoing(random, mix((0, 1, burst(random, 35, 260, 0.002, 0.12)), (0, 0.5, knock(random, 200, 3000, 0.03))),
                   0.35, 0.35)


def arrival(random: Random) -> Wave:
    notes = [(i * 0.13, 1.0, glass(pitch(note))) for i, note in enumerate((0, 4, 7, 12, 16, 19, 24))]
    return echoing(random, mix(*notes), 0.6, 0.5)


def main() -> None:
    loops: list[Callable[[Random], Wave]] = [theme, draught, rush, heart]
    for seed, make in enumerate([*loops, crumble, crash, arrival]):
        save(GAME / "sounds" / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), loop=make in loops)


if __name__ == "__main__":
    main()
