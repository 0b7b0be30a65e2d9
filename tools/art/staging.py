"""Writes a game's scenes, and the material library and textures that its models share."""

from collections.abc import Mapping
from pathlib import Path

from textures import Texture, save_image

Value = str | float | tuple[float, ...]
Surface = tuple[Texture, float, float]  # With the metres that one repeat covers, and its relief as a share of those.


def words(value: Value) -> str:
    if isinstance(value, str):
        return value
    return " ".join(f"{round(number, 3) + 0:g}" for number in (value if isinstance(value, tuple) else (value,)))


class Scene:
    def __init__(self, script: str) -> None:
        self.blocks = [f"# Written by the engine's tools/art/{Path(script).name}."]

    def add(self, head: str, *lines: str, **properties: Value) -> None:
        """`end_size=2` is the line `EndSize 2`."""
        named = [f"{name.title().replace('_', '')} {words(value)}" for name, value in properties.items()]
        self.blocks.append("\n".join([head, *named, *lines]))

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(self.blocks) + "\n")


def save_library(path: Path, plain: Mapping[str, str], surfaces: Mapping[str, Surface], parallax: bool = False) -> None:
    """The textures go in a folder beside the library's. A surface with no relief has only its colour."""
    folder = path.parents[1] / "textures"
    for each in (path.parent, folder):
        each.mkdir(parents=True, exist_ok=True)
    entries = [f"newmtl {name}\n{lines}\n" for name, lines in plain.items()]
    for name, (texture, metres, relief) in surfaces.items():
        maps = [("map_Kd", name, texture.colour)]
        if relief:
            maps.append(("norm", f"{name}_normal", texture.normals(relief)))
        if relief and parallax:
            maps.append(("disp", f"{name}_height", texture.height))
        entries.append(f"newmtl {name}\n")
        for keyword, file, image in maps:
            save_image(image, folder / f"{file}.png")
            entries[-1] += f"{keyword} -s {1 / metres:.4g} {1 / metres:.4g} ../textures/{file}.png\n"
    path.write_text("\n".join(entries))
