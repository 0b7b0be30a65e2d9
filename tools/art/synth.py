"""Synthesis shared by the sound scripts: filtered noise, struck and rubbed resonators, speech and Ogg output."""

import subprocess
import tempfile
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 32000
Wave = NDArray[np.float64]
Random = np.random.Generator
Mode = tuple[float, float, float]  # Hertz, the seconds in which it falls to 1/e, and strength.


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(seconds: float, values: Sequence[float]) -> Wave:
    """Straight lines through evenly spaced values."""
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values))


def level(sound: Wave, peak: float = 1) -> Wave:
    return np.asarray(sound * peak / np.abs(sound).max())


def band(sound: Wave, low: float, high: float, order: int = 2) -> Wave:
    """Keeps what lies between two frequencies. The filter wraps round, so a loop stays seamless."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    with np.errstate(over="ignore"):  # Far outside a steep filter, the gain is rightly 1 / infinity.
        gain = ((1 + (low / hertz) ** (2 * order)) * (1 + (hertz / high) ** (2 * order))) ** -0.5
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound))


def noise(random: Random, seconds: float, low: float, high: float, order: int = 2) -> Wave:
    """It loops, and has a standard deviation of 1."""
    sound = band(random.standard_normal(round(seconds * RATE)), low, high, order)
    return np.asarray(sound / sound.std())


def pad(random: Random, seconds: float, pitches: list[float]) -> Wave:
    """Narrow bands of noise, which waver like a bowed chord."""
    return level(np.sum([noise(random, seconds, hertz * 0.996, hertz * 1.004, 40) / (1 + i / 2)
                         for i, hertz in enumerate(pitches)], axis=0))


def swell(seconds: float, attack: float, decay: float) -> Wave:
    time = clock(seconds)
    return level((1 - np.exp(-time / attack)) * np.exp(-time / decay))


def burst(random: Random, low: float, high: float, attack: float, decay: float) -> Wave:
    seconds = attack + decay * 7
    return level(noise(random, seconds, low, high) * swell(seconds, attack, decay))


def tone(hertz: Wave) -> Wave:
    """A sine whose frequency is given for each sample."""
    return np.asarray(np.sin(np.cumsum(hertz) * 2 * np.pi / RATE))


def convolve(sound: Wave, response: Wave) -> Wave:
    length = len(sound) + len(response) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)[:length]


def ring(modes: Sequence[Mode]) -> Wave:
    time = clock(7 * max(decay for _, decay, _ in modes))
    return level(np.sum([strength * np.sin(2 * np.pi * hertz * time) * np.exp(-time / decay)
                         for hertz, decay, strength in modes], axis=0))


def body(random: Random, low: float, high: float, decay: float, count: int = 24) -> Wave:
    """How an irregular object rings when struck. Its higher modes are weaker and die sooner."""
    pitches = np.geomspace(low, high, count) * random.uniform(0.93, 1.07, count)
    return ring([(hertz, decay * (low / hertz) ** 0.5, random.uniform(0.3, 1) * (low / hertz) ** 0.35)
                 for hertz in pitches])


def knock(random: Random, low: float, high: float, decay: float) -> Wave:
    return level(mix((0, 1, body(random, low, high, decay)), (0, 0.35, burst(random, low, high, 0.0004, decay / 6))))


def creak(random: Random, seconds: float, rates: Sequence[float], resonator: Wave) -> Wave:
    """Stick and slip: an uneven train of jerks, at the given rates a second, that shakes a resonator."""
    slips = np.cumsum(curve(seconds, rates) * (1 + 0.07 * noise(random, seconds, 2, 40))) / RATE
    jerks = np.diff(np.floor(slips), prepend=0) * (1 + 0.35 * noise(random, seconds, 1, 14))
    return level(convolve(jerks * np.sin(curve(seconds, [0, np.pi])).clip(0) ** 0.6, resonator))


def grains(random: Random, density: Wave, grain: Wave) -> Wave:
    """Copies of one small sound at random times and strengths, `density` of them a second."""
    hits = (random.random(len(density)) < density / RATE) * random.standard_normal(len(density))
    return level(convolve(hits, grain))


def bubble(hertz: float) -> Wave:
    seconds = 90 / hertz
    return tone(curve(seconds, [hertz, hertz * 1.9])) * swell(seconds, 0.0005, seconds / 6)


def mix(*parts: tuple[float, float, Wave]) -> Wave:
    """Each part is its start in seconds, its gain and its sound."""
    out = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in parts))
    for start, gain, sound in parts:
        out[round(start * RATE):][:len(sound)] += gain * sound
    return out


def wrapped(sound: Wave, seconds: float) -> Wave:
    """Makes a loop by folding whatever rings on past its end onto its start."""
    length = round(seconds * RATE)
    return np.asarray(np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0))


def echoing(random: Random, sound: Wave, decay: float, amount: float) -> Wave:
    tail = convolve(sound, burst(random, 120, 2800, 0.01, decay))
    return mix((0, 1, level(sound)), (0.02, amount, level(tail)))


def resampled(sound: Wave, speed: float) -> Wave:
    return np.asarray(np.interp(np.arange(0, len(sound) - 1, speed), np.arange(len(sound)), sound))


def speech(text: str, voice: str, stretch: float = 1) -> Wave:
    """A line read by one of Flite's voices, `stretch` times as slowly as usual."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, "--setf", f"duration_stretch={stretch}", "-t", text, "-o",
                        file.name], check=True)
        with wave.open(file.name) as reader:
            samples = np.frombuffer(reader.readframes(reader.getnframes()), "<i2").astype(np.float64)
            return level(np.fft.irfft(np.fft.rfft(samples), len(samples) * RATE // reader.getframerate()))


def save(path: Path, sound: Wave, peak: float = 0.7, loop: bool = False) -> None:
    """Writes mono Ogg Vorbis. Unless it is a loop, it loses its silent tail and starts and ends at zero."""
    if not loop:
        sound = level(band(np.pad(sound, (0, RATE)), 25, RATE)[:len(sound)])
        sound = sound[:np.flatnonzero(np.abs(sound) > 0.002)[-1]]
        index = np.arange(len(sound))
        sound = sound * np.minimum(index / 16, 1) * np.minimum(index[::-1] / (0.015 * RATE), 1)
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--quality=3", "--serial=1",
                    "-o", str(path), "-"], input=(level(sound, peak) * 32767).astype("<i2").tobytes(), check=True)
