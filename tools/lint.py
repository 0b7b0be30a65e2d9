"""Runs every linter on every tracked file. clang-tidy's passes are remembered by content. Run through scripts/test."""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
FOR_CLANG = BUILD / "for-clang"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "firsthand-lint"

# Libraries that only one place may call, by the headers that declare them.
CONFINED = {
    r"epoxy/": ("src/render/",),
    r"SDL\.h": ("src/platform/",),
    r"lua\.h|lauxlib|lualib": ("src/script/",),
    r"AL/": ("src/audio/",),
    r"bt[A-Z]|Bullet|LinearMath": ("src/physics/",),
    r"recastnavigation/": ("src/navigation/",),
    r"litehtml|ft2build": ("src/ui/",),
    r"assimp/|tiny_gltf|meshoptimizer|SDL_image": ("src/importer/",),
    r"unistd\.h|sys/|fcntl\.h|spawn\.h|poll\.h": ("src/core/os.cpp",),
}


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def files(*patterns: str) -> list[str]:
    listed = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard", *patterns).splitlines()
    return [name for name in listed if (ROOT / name).exists()]


def passes(command: list[str], names: list[str]) -> bool:
    if not names:
        return True
    result = subprocess.run(command + names, cwd=ROOT, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
    return result.returncode == 0


def layer_faults() -> Iterator[str]:
    layers = re.findall(r"firsthand_layer\((\w+)", (ROOT / "src" / "CMakeLists.txt").read_text())
    for name in files("src/*.cpp", "src/*.h"):
        own = Path(name).parts[1]
        for header in re.findall(r'^#include [<"](.+)[>"]', (ROOT / name).read_text(), re.MULTILINE):
            layer = header.split("/")[0]
            if layer in layers[layers.index(own) + 1:] or (layer == "importer" and own != layer):
                yield f"{name}: {own} may not include {header}"
            for pattern, places in CONFINED.items():
                if re.match(pattern, header) and not name.startswith(places):
                    yield f"{name}: {header} belongs in {' or '.join(places)}"


def name_clashes() -> Iterator[str]:
    """Two types of one name link without complaint, and then share their inline functions."""
    homes: dict[str, str] = {}
    for name in files("src/*.h"):
        text = (ROOT / name).read_text()
        for kind in re.findall(r"^(?:struct|class|enum class) (?!alignas)(\w+)[^;\n]*{", text, re.MULTILINE):
            if homes.setdefault(kind, name) != name and not name.endswith("-inl.h"):
                yield f"{name}: {kind} is defined in {homes[kind]} too"


@cache
def digest(path: str) -> str:
    return hashlib.sha256((BUILD / path).read_bytes()).hexdigest()


def tidy_jobs() -> Iterator[tuple[str, Path]]:
    """Each source, and the mark of a pass on it: a hash of its flags, the checks and all that it includes."""
    included = {}
    for record in output_of("ninja", "-C", str(BUILD), "-t", "deps").split("\n\n"):
        target, *headers = record.strip().splitlines() or [""]
        included[target.split(":")[0]] = [header.strip() for header in headers]
    checks = output_of("clang-tidy-19", "--version") + (ROOT / ".clang-tidy").read_text()
    commands = (BUILD / "compile_commands.json").read_text().replace(" -fno-ipa-modref", "")  # Only GCC knows it.
    FOR_CLANG.mkdir(exist_ok=True)
    (FOR_CLANG / "compile_commands.json").write_text(commands)
    for entry in json.loads(commands):
        headers = included[re.findall(r" -o (\S+)", entry["command"])[0]]
        key = checks + entry["command"].replace(str(ROOT), "") + "".join(sorted(map(digest, set(headers))))
        yield entry["file"], PASSES / hashlib.sha256(key.encode()).hexdigest()


def tidy(job: tuple[str, Path]) -> bool:
    source, mark = job
    if not mark.exists() and passes(["clang-tidy-19", "--quiet", "-p", str(FOR_CLANG)], [source]):
        mark.touch()
    return mark.exists()


def main() -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    faults = [*layer_faults(), *name_clashes()]
    print("".join(fault + "\n" for fault in faults), end="")
    results = {
        "layers": not faults,
        "clang-format": passes(["clang-format-19", "--dry-run", "--Werror"], files("*.cpp", "*.h")),
        "flake8": passes([sys.executable, "-m", "flake8"], files("*.py")),
        "mypy": passes([sys.executable, "-m", "mypy", f"--cache-dir={PASSES / 'mypy'}"], files("*.py")),
        "luacheck": passes(["luacheck", "--quiet"], files("*.lua")),
        "shellcheck": passes(["shellcheck", "-x"], files("scripts", ".ci/run", ":!*.txt")),
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results["clang-tidy"] = all(list(pool.map(tidy, tidy_jobs())))
    print("Lint:", ", ".join(f"{name} {'passed' if passed else 'FAILED'}" for name, passed in results.items()))
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
