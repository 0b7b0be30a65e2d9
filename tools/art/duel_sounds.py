"""Makes the duel game's sounds and music."""

from collections.abc import Callable

import numpy as np

from chambers_sounds import pitch, pluck, reed
from duel_models import GAME
from synth import (Random, Wave, body, burst, clock, creak, curve, echoing, knock, level, mix, noise, pad, ring, save,
                   swell, tone, wrapped)

# A lament in D minor. Each bar is a chord's root and third, and its tune: all in semitones from D.
LAMENT = [(0, 3, (7, None, 5, 3)), (-2, 4, (2, None, 5, None)), (-4, 4, (3, 2, 0, 3)), (-5, 4, (2, None, None, -1)),
          (0, 3, (7, None, 10, 12)), (-2, 4, (10, None, 5, 7)), (-4, 4, (8, 7, 3, 0)), (-5, 4, (2, None, -1, None))]


def drum(random: Random, hertz: float) -> Wave:
    return mix((0, 1, tone(curve(0.6, [hertz * 1.5, hertz, hertz * 0.9, hertz * 0.85])) * swell(0.6, 0.002, 0.11)),
               (0, 0.4, burst(random, 150, 1800, 0.001, 0.025)))


def lament(random: Random, beat: float, sing: Callable[[float], Wave], strokes: list[float]) -> Wave:
    """`strokes` are the beats of each bar on which the drum falls."""
    parts = []
    for bar, (root, third, tune) in enumerate(LAMENT):
        start, chord = bar * 4 * beat, [pitch(root + step - 24) for step in (0, 7, 12, 12 + third)]
        parts.append((start, 0.45, pad(random, beat * 6, chord) * np.hanning(len(clock(beat * 6)))))
        parts += [(start + at * beat, 0.3 if at % 2 else 0.6, drum(random, 95 if at % 2 else 62)) for at in strokes]
        parts += [(start + i * beat, 0.35, sing(pitch(note))) for i, note in enumerate(tune) if note is not None]
    return wrapped(echoing(random, mix(*parts), 0.5, 0.3), len(LAMENT) * 4 * beat)


def theme(random: Random) -> Wave:
    return lament(random, 1, pluck, [0, 3.5])


def battle(random: Random) -> Wave:
    return lament(random, 0.44, lambda hertz: reed(hertz / 2, 0.7), [0, 0.75, 1.5, 2, 3, 3.25, 3.5])


def wind(random: Random) -> Wave:
    return level(noise(random, 8, 180, 700) * np.exp(0.6 * noise(random, 8, 0.15, 0.5, 6)))


def toll(random: Random) -> Wave:
    partials = [(147 * ratio, decay, strength) for ratio, decay, strength in (
        (0.5, 1.1, 0.6), (1, 0.9, 1), (1.19, 0.7, 0.7), (1.5, 0.5, 0.4), (2, 0.6, 0.8), (3, 0.3, 0.4),
        (4.2, 0.15, 0.3))]
    return mix((0, 1, ring(partials)), (0, 0.4, knock(random, 400, 4000, 0.02)))


def portcullis(random: Random) -> Wave:
    return mix((0, 0.7, creak(random, 1.4, [14, 22, 24, 18], body(random, 180, 3500, 0.05))),
               (0, 1, knock(random, 70, 1800, 0.12)))


def cast(random: Random) -> Wave:
    return mix((0, 1, burst(random, 300, 2500, 0.03, 0.1)),
               (0, 0.5, tone(curve(0.6, [900, 500, 330])) * swell(0.6, 0.01, 0.14)))


def main() -> None:
    loops: list[Callable[[Random], Wave]] = [theme, battle, wind]
    for seed, make in enumerate([*loops, toll, portcullis, cast]):
        save(GAME / "sounds" / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), loop=make in loops)


if __name__ == "__main__":
    main()
