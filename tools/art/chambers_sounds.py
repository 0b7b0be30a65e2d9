"""Makes the chambers game's sounds and music, and the keeper's voice."""

import re
from collections.abc import Callable

import numpy as np

from chambers_textures import GAME
from synth import (Random, Wave, band, body, clock, creak, curve, echoing, knock, level, mix, noise, pad, ring, save,
                   speech, swell, tone, wrapped)

# A slow air in three time. Each bar is a chord's root and third, and its tune: all in semitones from D.
AIR = [(0, 4, (7, 9, 12)), (-3, 3, (9, None, 4)), (-7, 4, (5, 7, 9)), (-5, 4, (7, None, None)),
       (0, 4, (4, 7, 12)), (-3, 3, (16, 14, 12)), (-7, 4, (9, None, 12)), (-5, 4, (14, None, None)),
       (-3, 3, (16, None, 12)), (-7, 4, (14, 12, 9)), (0, 4, (7, None, 4)), (-5, 4, (2, None, None)),
       (-7, 4, (5, 9, 12)), (-5, 4, (11, 7, 2)), (0, 4, (4, None, None)), (0, 4, (0, None, None))]


def pitch(semitones: int) -> float:
    return float(293.66 * 2 ** (semitones / 12))


def pluck(hertz: float) -> Wave:
    return ring([(hertz * n, 0.7 / n, 1 / n ** 1.8) for n in range(1, 7)])


def reed(hertz: float, seconds: float) -> Wave:
    """Two, a little apart, as in a concertina."""
    turn = 2 * np.pi * hertz * clock(seconds)
    voices = np.sum([np.sin(turn * n * apart) / n ** 1.5 for n in range(1, 7) for apart in (1, 1.004)], axis=0)
    return np.asarray(level(voices) * np.sin(curve(seconds, [0, np.pi])).clip(0) ** 0.5)


def air(random: Random, beat: float, sing: Callable[[float], Wave]) -> Wave:
    parts = []
    for bar, (root, third, tune) in enumerate(AIR):
        start, chord = bar * 3 * beat, [pitch(root + step - 12) for step in (0, 7, 12 + third)]
        parts.append((start, 0.3, pad(random, beat * 4, chord) * np.hanning(len(clock(beat * 4)))))
        parts += [(start + i * beat, 0.3, pluck(hertz)) for i, hertz in enumerate(chord)]
        parts += [(start + i * beat + random.uniform(0, 0.03), random.uniform(0.35, 0.5), sing(pitch(note)))
                  for i, note in enumerate(tune) if note is not None]
    return wrapped(echoing(random, mix(*parts), 0.5, 0.35), len(AIR) * 3 * beat)


def theme(random: Random) -> Wave:
    return air(random, 1.25, pluck)


def homecoming(random: Random) -> Wave:
    return air(random, 0.55, lambda hertz: reed(hertz, 0.8))


def waves(random: Random) -> Wave:
    surge = np.exp(0.7 * noise(random, 12, 0.12, 0.4, 6))
    gulls = [(start, 0.12, tone(curve(0.35, [1300, 2100, 1900, 1500])) * swell(0.35, 0.03, 0.1)) for start in (4, 4.45)]
    return np.asarray(level((noise(random, 12, 150, 900) + 0.2 * noise(random, 12, 1200, 4000)) * surge)
                      + wrapped(echoing(random, mix(*gulls), 0.3, 0.4), 12) * 0.1)


def gate(random: Random) -> Wave:
    return mix((0, 0.8, knock(random, 200, 3000, 0.03)),
               (0.03, 0.7, creak(random, 0.6, [25, 50, 40], body(random, 140, 2400, 0.04))))


def foghorn(random: Random) -> Wave:
    return echoing(random, mix((0, 1, reed(73.4, 2.6)), (0, 0.6, reed(110, 2.6))), 0.6, 0.4)


def keeper(random: Random, text: str) -> Wave:
    """An old man, down a long pipe."""
    return echoing(random, band(speech(text, "awb", 1.08), 180, 4500, 3), 0.03, 0.1)


def main() -> None:
    loops: list[Callable[[Random], Wave]] = [theme, homecoming, waves]
    for seed, make in enumerate([*loops, gate, foghorn]):
        save(GAME / "sounds" / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), loop=make in loops)
    for name, lines in re.findall(r"words\.(\w+) = {(.*?)}", (GAME / "scripts" / "words.lua").read_text(), re.DOTALL):
        for number, text in enumerate(re.findall(r'"(.*)"', lines), 1):
            save(GAME / "voice" / f"{name}{number}.ogg", keeper(np.random.default_rng(0), text), 0.85)


if __name__ == "__main__":
    main()
