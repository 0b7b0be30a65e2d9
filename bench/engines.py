"""Runs a workload in a real window in each engine, and reports what it took."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"


@dataclass
class Finished:
    output: str
    seconds: float
    peak_mb: float


def run(command: list[str], variables: dict[str, str] | None = None) -> Finished:
    """Runs a command to its end, and stops the benchmark if it fails."""
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        # GNU time measures the memory, because a child forked from here would be charged for this process's.
        status = subprocess.call(["/usr/bin/time", "-f", "%M", "-o", memory.name, *command], stdout=output,
                                 stderr=subprocess.STDOUT, env=os.environ | (variables or {}))
        seconds = time.perf_counter() - start
        output.seek(0)
        if status != 0:
            raise SystemExit(f"{' '.join(command)} failed with status {status}:\n{output.read()}")
        return Finished(output.read(), seconds, int(memory.read()) / 1024)


def json_lines(text: str) -> list[dict[str, float]]:
    return [json.loads(line) for line in text.splitlines() if line.startswith("{")]


@contextmanager
def virtual_display() -> Iterator[None]:
    """Points DISPLAY at an X server of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout is not None
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        try:
            yield
        finally:
            server.terminate()


class Firsthand:
    name = "firsthand"

    @staticmethod
    def command(verb: str, folder: Path, camera: str, *rest: str) -> Finished:
        return run([str(BUILD / "firsthand"), verb, str(folder / "level.scene"), "--camera", camera, *rest])

    def frame_ms(self, folder: Path, camera: str, picture: Path, look: str = "modern") -> float:
        self.command("shot", folder, camera, "--look", look, "-o", str(picture))
        result = self.command("bench", folder, camera, "--look", look, "--window", "--json", "--frames", "120")
        return float(json.loads(result.output.splitlines()[-1])["frame_ms"]["median"])

    def start_up(self, folder: Path, camera: str) -> Finished:
        return self.command("play", folder, camera, "--ticks", "1")


class Godot:
    name = "godot"

    @staticmethod
    def command(folder: Path, camera: str, frames: int, picture: str = "") -> Finished:
        return run(["godot3-runner", "--audio-driver", "Dummy", "--path", str(ROOT / "bench" / "godot"), "-s",
                    "bench.gd"],
                   {"BENCH_FOLDER": str(folder), "BENCH_CAMERA": camera, "BENCH_FRAMES": str(frames),
                    "BENCH_PICTURE": picture, "XDG_DATA_HOME": str(folder)})

    def frame_ms(self, folder: Path, camera: str, picture: Path) -> float:
        lines = self.command(folder, camera, 24, str(picture)).output.splitlines()
        times = [float(line.split()[1]) for line in lines if line.startswith("frame_ms ")]
        return statistics.median(times[3:])  # The first frames compile shaders.

    def start_up(self, folder: Path, camera: str) -> Finished:
        return self.command(folder, camera, 1)
