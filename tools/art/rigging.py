"""A humanoid skeleton, poses solved from where its hands and feet are, and skinned figures written as .glb.

A figure faces -Z with its right hand at +X. It is modelled 1.8 m tall with its arms hanging, and scaled as it is saved.
"""

import json
import math
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shapes import Point, Shape

Array = NDArray[np.float64]
Weights = Callable[[Point], dict[str, float]]
Clip = tuple[float, Callable[[float], "Pose"]]  # Its length, and its pose at a time.

FRAMES_A_SECOND = 30
SIDES = {"r": 1, "l": -1}
BONES: dict[str, tuple[str | None, Point]] = {
    "hips": (None, (0, 0.95, 0)), "chest": ("hips", (0, 1.08, 0)), "head": ("chest", (0, 1.52, 0)),
    "cape": ("chest", (0, 1.46, 0.14))}
for end, x in SIDES.items():
    BONES |= {f"arm_{end}": ("chest", (0.26 * x, 1.42, 0)), f"forearm_{end}": (f"arm_{end}", (0.26 * x, 1.12, 0)),
              f"hand_{end}": (f"forearm_{end}", (0.26 * x, 0.82, 0)), f"thigh_{end}": ("hips", (0.11 * x, 0.93, 0)),
              f"shin_{end}": (f"thigh_{end}", (0.11 * x, 0.51, 0)), f"foot_{end}": (f"shin_{end}", (0.11 * x, 0.09, 0))}


@dataclass(frozen=True)
class Pose:
    """A turn is yaw, pitch and roll in degrees. The hands and the weapon are in the chest's frame."""

    hips: Point = (0, 0.89, 0)
    hips_turn: Point = (0, 0, 0)
    chest: Point = (0, -5, 0)
    head: Point = (0, 3, 0)
    cape: Point = (0, -6, 0)
    right_hand: Point = (0.33, -0.05, -0.28)
    weapon: Point = (10, 38, 0)  # With no turn it points forward.
    left_hand: Point = (-0.36, -0.08, -0.18)
    right_foot: Point = (0.18, 0.09, 0.14)
    left_foot: Point = (-0.17, 0.09, -0.15)
    toes: Point = (0, 0, 0)  # The pitch of the right foot, and of the left.

    def mixed(self, other: "Pose", share: float) -> "Pose":
        return Pose(*[(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share)
                      for a, b in zip(vars(self).values(), vars(other).values())])


def turned(angles: Point) -> Array:
    (sy, cy), (sp, cp), (sr, cr) = ((math.sin(math.radians(a)), math.cos(math.radians(a))) for a in angles)
    return np.asarray(np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]]) @ [[1, 0, 0], [0, cp, -sp], [0, sp, cp]]
                      @ [[cr, -sr, 0], [sr, cr, 0], [0, 0, 1]])


def normalised(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector))


def reach(way: Array, length: float, bend: Array, handedness: int) -> list[Array]:
    """The turns of a limb's two bones, each `length` long, that take its end along `way` with its joint at `bend`."""
    along = normalised(way)
    out = normalised(bend - along * (bend @ along))
    cosine = min(float(np.linalg.norm(way)) / (2 * length), 0.999)
    hinge = np.cross(out, along) * handedness
    downs = [along * cosine + out * sign * math.sqrt(1 - cosine ** 2) for sign in (1, -1)]
    return [np.column_stack([hinge, -down, np.cross(hinge, -down)]) for down in downs]


def solve(pose: Pose) -> dict[str, Array]:
    """Each bone's turn in the figure's frame."""
    hips = turned(pose.hips_turn)
    chest = hips @ turned(pose.chest)
    turns = {"hips": hips, "chest": chest, "head": chest @ turned(pose.head), "cape": chest @ turned(pose.cape)}
    for (end, x), hand, foot, toes in zip(SIDES.items(), (pose.right_hand, pose.left_hand),
                                          (pose.right_foot, pose.left_foot), pose.toes):
        shoulder = np.subtract(BONES[f"arm_{end}"][1], BONES["chest"][1])
        arm = reach(hand - shoulder, 0.3, np.array([x, -0.5, 0.7]), 1)
        turns[f"arm_{end}"], turns[f"forearm_{end}"] = chest @ arm[0], chest @ arm[1]
        turns[f"hand_{end}"] = chest @ (turned(pose.weapon) if end == "r" else arm[1])
        socket = pose.hips + hips @ np.subtract(BONES[f"thigh_{end}"][1], BONES["hips"][1])
        turns[f"thigh_{end}"], turns[f"shin_{end}"] = reach(foot - socket, 0.42, hips @ [0.2 * x, 0, -1], -1)
        turns[f"foot_{end}"] = turned((-8 * x, toes, 0))
    return turns


def quaternion(turn: Array) -> Array:
    """As x, y, z and w: the row of the outer product q qᵀ that is furthest from zero."""
    skew = turn - turn.T
    spin = np.array([skew[2, 1], skew[0, 2], skew[1, 0]])
    outer = np.vstack([np.column_stack([turn + turn.T + (1 - turn.trace()) * np.identity(3), spin]),
                       [*spin, 1 + turn.trace()]])
    return normalised(outer[np.argmax(outer.diagonal())])


def track(frames: list[dict[str, Array]], bone: str) -> Array:
    """A bone's turns from its parent, each the short way from the last."""
    parent, keys = BONES[bone][0], [np.array([0.0, 0, 0, 1])]
    for turns in frames:
        key = quaternion(turns[parent].T @ turns[bone] if parent else turns[bone])
        keys.append(key if key @ keys[-1] >= 0 else -key)
    return np.array(keys[1:])


class Glb:
    def __init__(self) -> None:
        self.data = b""
        self.document: dict[str, Any] = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": []}

    def accessor(self, values: Any, kind: str = "<f4", bounded: bool = False) -> int:
        array = np.asarray(values).astype(kind).reshape(len(values), -1)
        index = len(self.document["accessors"])
        self.document["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.document["accessors"].append({
            "bufferView": index, "count": len(array), "componentType": {"<f4": 5126, "<u2": 5123, "u1": 5121}[kind],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[array.shape[1]],
            **({"min": array.min(axis=0).tolist(), "max": array.max(axis=0).tolist()} if bounded else {})})
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return index

    def save(self, path: Path) -> None:
        text = json.dumps(self.document | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = b"".join(struct.pack("<I4s", len(data), kind) + data
                          for kind, data in ((b"JSON", text), (b"BIN", self.data)))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


class Figure:
    """Its colours go in its vertices, so it is two draws: one for the material `glow`, and one for the rest."""

    def __init__(self, palette: Mapping[str, Point], scale: float = 1) -> None:
        self.palette, self.scale = palette, scale
        self.corners: dict[bool, list[tuple[float, ...]]] = {False: [], True: []}

    def add(self, shape: Shape, bones: str | Weights) -> None:
        for material, faces in shape.faces.items():
            colour = np.array(self.palette[material]) ** 2.2
            for face in faces:
                rows = []
                for at, _, normal in face:
                    shares = {bones: 1.0} if isinstance(bones, str) else bones(at)
                    pairs = ([(list(BONES).index(b), w) for b, w in shares.items() if w > 0] + [(0, 0.0)] * 3)[:4]
                    rows.append(tuple(np.round([*np.multiply(at, self.scale), *normal, *colour,
                                                *(b for b, _ in pairs), *(w for _, w in pairs)], 5) + 0))
                self.corners[material == "glow"] += [rows[j] for i in range(2, len(rows)) for j in (0, i - 1, i)]

    def primitive(self, file: Glb, glowing: bool) -> dict[str, Any]:
        rows, indices = np.unique(np.array(self.corners[glowing]), axis=0, return_inverse=True)
        return {"material": int(glowing), "indices": file.accessor(indices.reshape(-1), "<u2"), "attributes": {
            "POSITION": file.accessor(rows[:, :3], bounded=True), "NORMAL": file.accessor(rows[:, 3:6]),
            "COLOR_0": file.accessor(rows[:, 6:9]), "JOINTS_0": file.accessor(rows[:, 9:13], "u1"),
            "WEIGHTS_0": file.accessor(rows[:, 13:] / rows[:, 13:].sum(axis=1, keepdims=True))}}

    def animation(self, file: Glb, name: str, clip: Clip) -> dict[str, Any]:
        times = np.linspace(0, clip[0], round(clip[0] * FRAMES_A_SECOND) + 1)
        poses = [clip[1](time) for time in times]
        frames, clock = [solve(pose) for pose in poses], file.accessor(times, bounded=True)
        tracks = [(0, "translation", np.array([pose.hips for pose in poses]) * self.scale)]
        tracks += [(node, "rotation", track(frames, bone)) for node, bone in enumerate(BONES)]
        return {"name": name, "samplers": [{"input": clock, "output": file.accessor(keys)} for _, _, keys in tracks],
                "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                             for i, (node, path, _) in enumerate(tracks)]}

    def node(self, bone: str) -> dict[str, Any]:
        parent, at = BONES[bone]
        children = [i for i, (other, _) in enumerate(BONES.values()) if other == bone]
        offset = np.subtract(at, BONES[parent][1] if parent else 0) * float(self.scale)
        return {"name": bone, "translation": offset.round(5).tolist(), **({"children": children} if children else {})}

    def save(self, path: Path, clips: Mapping[str, Clip]) -> None:
        file = Glb()
        binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *np.multiply(at, -self.scale), 1] for _, at in BONES.values()]
        strength = "KHR_materials_emissive_strength"
        file.document |= {
            "scene": 0, "scenes": [{"nodes": [0, len(BONES)]}], "extensionsUsed": [strength],
            "nodes": [*map(self.node, BONES), {"name": path.stem, "mesh": 0, "skin": 0}],
            "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": file.accessor(binds)}],
            "meshes": [{"primitives": [self.primitive(file, glowing) for glowing in (False, True)]}],
            "materials": [{"doubleSided": True, "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.5}},
                          {"emissiveFactor": [part ** 2.2 for part in self.palette["glow"]],
                           "pbrMetallicRoughness": {"metallicFactor": 0},
                           "extensions": {strength: {"emissiveStrength": 5}}}],
            "animations": [self.animation(file, name, clip) for name, clip in clips.items()]}
        file.save(path)
