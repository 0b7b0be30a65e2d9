"""Times what the kit's HUD adds to a frame. Run it through scripts/bench."""

import json
from collections.abc import Iterator
from pathlib import Path

from engines import BUILD, ROOT, run

# Next to nothing is drawn behind it, so that the difference is not lost in the noise of the picture.
SCENE = """Environment
Background 0 0 0
Ambient 0 0 0
Bloom off
Tonemap off
Antialias off
Player 0 0 0
Box
Position 0 -0.5 0
"""

SCRIPT = """return {
    start = function()
        for _, item in ipairs({"key", "map", "lantern", "rope"}) do player:give(item) end
        ui.objective("Find a way into the cellar", vec(3, 1, -9))
    end,
    update = function()
        if %s then ui.message("Tick " .. math.floor(game.seconds * 60)) end
    end,
}
"""


def frame_ms(folder: Path, *options: str) -> float:
    result = run([str(BUILD / "firsthand"), "bench", str(folder), "--frames", "200", "--json", *options])
    return float(json.loads(result.output.splitlines()[-1])["frame_ms"]["median"])


def hud(_seed: int, rounds: int) -> Iterator[str]:
    folder = ROOT / "build" / "bench" / "hud"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.toml").write_text('start = "level.scene"\nscript = "main.lua"\n')
    (folder / "level.scene").write_text(SCENE)
    for name, changes in (("HUD, unchanged", "false"), ("HUD, changed every frame", "true")):
        (folder / "main.lua").write_text(SCRIPT % changes)
        pairs = [(frame_ms(folder), frame_ms(folder, "--no-ui")) for _ in range(3 * rounds)]
        shown, hidden = (min(times) for times in zip(*pairs))  # Other work on the machine only adds time.
        yield f"{name:<29}{shown - hidden:.2f} ms more than the {hidden:.2f} ms with no HUD"
