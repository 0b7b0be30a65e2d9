"""Times a tick and a frame with 200 of the kit's enemies after the player. Run it through scripts/bench."""

import json
import statistics
from collections.abc import Iterator

from engines import BUILD, ROOT, json_lines, run

# The player backs away in a wide circle, so that the crowd stays in view.
INPUT = "0 move 0 -1\n" + "".join(f"{tick} turn 0.25 0\n" for tick in range(1000))


def enemies(seed: int, rounds: int) -> Iterator[str]:
    folder = ROOT / "build" / "bench" / "enemies"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.toml").write_text('start = "a.scene"\n[player]\nhealth = 1e9\n')
    (folder / "input.txt").write_text(INPUT)
    command = [str(BUILD / "firsthand-bench-scripts"), str(seed), "enemies", str(folder)]
    for levels in zip(*(json_lines(run(command).output) for _ in range(rounds))):
        mean, slow = (statistics.median(level[key] for level in levels) / 1000 for key in ("tick_us", "p99_us"))
        yield f"{levels[0]['level']:<29}{mean:.2f} ms a tick, and {slow:.2f} at the 99th percentile; the goal is 3"
    for name, option in (("low", "--quality=low"), ("medium", "--quality=medium"), ("PS1", "--look=ps1")):
        result = json.loads(run([str(BUILD / "firsthand"), "bench", str(folder), "--frames", "600", "--json", "--input",
                                 str(folder / "input.txt"), option]).output.splitlines()[-1])
        yield (f"{'their frame, ' + name:<29}{result['frame_ms']['median']:.1f} ms, "
               f"{result['draw_calls']} draws, {result['triangles']} triangles")
