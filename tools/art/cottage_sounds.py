"""Makes the cottage game's sounds, music and voice."""

import re
from collections.abc import Callable

import numpy as np

from cottage_textures import GAME
from synth import (RATE, Random, Wave, band, body, bubble, burst, clock, creak, curve, echoing, grains, knock, level,
                   mix, noise, pad, resampled, ring, save, speech, swell, tone, wrapped)

# In semitones from A, and beats. The chest's four tiles play the first four notes.
TUNE = [(7, 1), (3, 1), (5, 1), (0, 2), (7, 1), (3, 1), (2, 1), (-2, 2), (0, 1), (3, 1), (7, 1), (8, 1), (7, 1), (2, 1),
        (0, 3)]


def tine(hertz: float) -> Wave:
    return ring([(hertz, 0.5, 1), (hertz * 1.004, 0.4, 0.4), (hertz * 3.01, 0.1, 0.2), (hertz * 6.27, 0.03, 0.25)])


def tune(random: Random, beat: float, root: float, sour: float) -> Wave:
    starts = np.cumsum([0, *(beats for _, beats in TUNE)]) * beat
    return mix(*[(start + random.uniform(0, sour / 3), random.uniform(0.7, 1),
                  tine(root * 2 ** ((note + random.normal(0, sour)) / 12))) for start, (note, _) in zip(starts, TUNE)])


def drone(random: Random) -> Wave:
    gusts = noise(random, 32, 200, 700) * np.exp(0.6 * noise(random, 32, 0.04, 0.2, 6))
    sound: Wave = pad(random, 32, [55, 82.4, 110, 116.5, 164.8, 233.1]) + 0.45 * level(gusts)
    return np.roll(sound, -int(band(sound * sound, 0, 40).argmin()))  # Vorbis blurs its ends, so they go in a lull.


def hunt(random: Random) -> Wave:
    thump = tone(curve(0.4, [95, 52, 44, 40])) * swell(0.4, 0.004, 0.07)
    heart = wrapped(mix(*[(i * 0.6 + late, gain, thump) for i in range(20) for late, gain in ((0, 1), (0.2, 0.6))]), 12)
    bows = pad(random, 12, [880, 932, 1245, 1319]) * (1 + 0.5 * np.sin(clock(12) * 2 * np.pi * 7.5))
    return np.asarray(heart + 0.6 * pad(random, 12, [55, 58.3, 110, 155.6]) + 0.16 * bows)


def dawn(random: Random) -> Wave:
    birds = [(start + i * 0.13, 0.06, tone(curve(0.09, list(random.uniform(2600, 4600, 3)))) * np.hanning(2880))
             for start in random.uniform(0, 16, 9) for i in range(random.integers(2, 6))]
    melody = wrapped(mix((0, 1, echoing(random, tune(random, 0.7, 440, 0), 0.5, 0.4)), *birds), 16)
    return np.asarray(melody + 0.45 * pad(random, 16, [130.8, 196, 220, 329.6]))


def music_box(random: Random) -> Wave:
    return wrapped(tune(random, 0.55, 880, 0.2), 13)


def bottles(random: Random) -> Wave:
    glasses = [ring([(hertz, 0.3, 1), (hertz * 2.32, 0.14, 0.6), (hertz * 4.25, 0.05, 0.4)])
               for hertz in (1046, 1175, 1397, 1480, 1865)]
    return wrapped(mix(*[(gust + random.exponential(0.5), random.uniform(0.2, 1), glasses[random.integers(5)])
                         for gust in (0, 1.7, 4, 5.5, 7.4) for _ in range(5)]), 9)


def brook(random: Random) -> Wave:
    bubbles = [(random.uniform(0, 5), random.uniform(0.1, 1), bubble(random.uniform(400, 2200))) for _ in range(700)]
    return np.asarray(wrapped(mix(*bubbles), 5) + 0.15 * noise(random, 5, 400, 4000))


def creaking(random: Random) -> Wave:
    wood = body(random, 260, 2400, 0.018, 12)
    return wrapped(mix((0.3, 1, creak(random, 1, [25, 110, 170, 40], wood)),
                       (2.2, 0.7, creak(random, 0.9, [30, 90, 60, 18], wood))), 3.8)


def ticking(random: Random) -> Wave:
    return wrapped(mix((0.1, 1, knock(random, 700, 5000, 0.014)), (1.13, 0.8, knock(random, 480, 3800, 0.018))), 2)


def knocking(random: Random) -> Wave:
    nails = grains(random, curve(1.6, [0, 260, 30, 300, 20, 240, 0]), body(random, 500, 3000, 0.004))
    return wrapped(mix(*[(1 + i * 0.7, 1, knock(random, 70, 800, 0.07)) for i in range(3)], (6, 0.3, nails)), 11)


def drips(random: Random) -> Wave:
    drops = mix(*[(random.uniform(0, 8), random.uniform(0.3, 1), bubble(random.uniform(800, 1900))) for _ in range(11)])
    return wrapped(echoing(random, drops, 0.3, 0.2), 8)


def crows(random: Random) -> Wave:
    throat = ring([(1150, 0.002, 1), (1700, 0.002, 0.8), (2700, 0.001, 0.4)])
    caws = [(start, gain, creak(random, 0.32, [380, 520, 470, 330], throat))
            for start, gain in ((0.1, 1), (0.6, 0.8), (1.25, 0.5), (2, 0.25))]
    wings = [(i * 0.12, 0.5 * 0.85 ** i, burst(random, 200, 1400, 0.02, 0.02)) for i in range(14)]
    return echoing(random, mix(*caws, *wings), 0.3, 0.2)


def sting(random: Random) -> Wave:
    return mix((0, 1, knock(random, 45, 400, 0.5)),
               (0, 0.9, pad(random, 4, [622, 659, 932, 988, 1397, 1480]) * swell(4, 0.03, 0.6)))


def scream(random: Random) -> Wave:
    throat = ring([(950, 0.003, 1), (1400, 0.003, 0.9), (3100, 0.002, 0.6)])
    voices = [(0, 0.6, creak(random, 1.3, [pitch, pitch * 1.5, pitch * 1.4, pitch * 0.7], throat))
              for pitch in (470, 505, 690)]
    return echoing(random, np.tanh(2 * mix((0, 1, knock(random, 50, 2000, 0.2)), *voices)), 0.25, 0.3)


def footfall(random: Random) -> Wave:
    joints = grains(random, curve(0.16, [10, 90, 20]), body(random, 900, 4200, 0.004))
    return mix((0, 1, burst(random, 70, 700, 0.002, 0.025)), (0.05, 0.6, joints))


def bell(random: Random) -> Wave:
    partials = [(0.5, 1.5, 0.6), (1, 1.1, 0.8), (1.004, 1, 0.4), (1.19, 0.9, 0.7), (1.5, 0.5, 0.3), (2, 0.7, 1),
                (2.52, 0.3, 0.3), (3.01, 0.25, 0.4), (4.1, 0.14, 0.3)]
    return mix((0, 1, ring([(440 * ratio, decay, strength) for ratio, decay, strength in partials])),
               (0, 0.3, knock(random, 900, 6000, 0.02)))


def ratchet(random: Random) -> Wave:
    return mix((0, 0.5, creak(random, 1.1, [30, 80, 55, 25], body(random, 180, 2200, 0.04))),
               *[(i * 0.16, 0.8, knock(random, 380, 5000, 0.03)) for i in range(7)])


def chain(random: Random) -> Wave:
    return mix((0, 0.7, grains(random, curve(2, [50, 90, 70]), body(random, 500, 5000, 0.03))),
               (0, 0.6, creak(random, 2, [25, 45, 35], body(random, 90, 1200, 0.06))),
               (2, 1, knock(random, 90, 2500, 0.2)))


def page(random: Random) -> Wave:
    return grains(random, curve(0.35, [100, 1400, 200, 900, 0]), burst(random, 1200, 7000, 0.0002, 0.001))


def note(_: Random) -> Wave:
    return tine(880)


def voice(random: Random, text: str, haunted: bool) -> Wave:
    """A woman's voice, sped up into a child's. Haunted, it has a whisper and a slow echo behind it."""
    child = level(band(resampled(speech(text, "slt", 1.6), 1.27), 200, 7000))
    if not haunted:
        return echoing(random, child, 0.15, 0.08)
    whisper = level(band(child * noise(random, len(child) / RATE, 100, 2500), 1200, 6000))
    return echoing(random, mix((0, 1, child), (0.03, 0.25, whisper), (0.02, 0.3, resampled(child, 0.985))), 0.3, 0.25)


def main() -> None:
    loops: list[Callable[[Random], Wave]] = [drone, hunt, dawn, music_box, bottles, brook, creaking, ticking, knocking,
                                             drips]
    for seed, make in enumerate([*loops, crows, sting, scream, footfall, bell, ratchet, chain, page, note]):
        save(GAME / "sounds" / f"{make.__name__}.ogg", make(np.random.default_rng(seed)), loop=make in loops)
    lines = (GAME / "scripts" / "words.lua").read_text().split("words.lines = {")[1].split("}")[0]
    for seed, (name, text) in enumerate(re.findall(r'(\w+) = "(.*)"', lines)):
        save(GAME / "voice" / f"{name}.ogg", voice(np.random.default_rng(seed), text, name != "did_i_win"), 0.85)


if __name__ == "__main__":
    main()
