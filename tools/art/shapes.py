"""Builds small OBJ models out of polygons, boxes and turned shapes."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

Point = tuple[float, float, float]
Corner = tuple[Point, tuple[float, float], Point]  # Position, texture coordinates and normal.


def unit(vector: Sequence[float]) -> Point:
    length = math.hypot(*vector) or 1
    return vector[0] / length, vector[1] / length, vector[2] / length


def projected(point: Point, normal: Point) -> tuple[float, float]:
    """Coordinates in metres on a flat face: u level, and v up its slope."""
    if abs(normal[1]) > 0.99:
        return point[0], -point[2]
    level = unit((normal[2], 0, -normal[0]))
    return float(np.dot(point, level)), float(np.dot(point, np.cross(normal, level)))


class Shape:
    """Texture coordinates are in metres. Each material's MTL entry scales them."""

    def __init__(self) -> None:
        self.faces: dict[str, list[list[Corner]]] = defaultdict(list)

    def polygon(self, material: str, points: Sequence[Point], normals: Sequence[Point] | None = None) -> None:
        """Anticlockwise from the front. It is flat unless each corner is given a normal."""
        across = np.cross(np.subtract(points[2], points[0]), np.subtract(points[-1], points[1]))
        flat = unit(list(across))
        self.faces[material].append([(point, projected(point, flat), normals[i] if normals else flat)
                                     for i, point in enumerate(points)])

    def prism(self, material: str, outline: Sequence[tuple[float, float]], near: float, far: float) -> None:
        """An outline in x and y, anticlockwise, drawn out along z."""
        self.polygon(material, [(x, y, near) for x, y in outline])
        self.polygon(material, [(x, y, far) for x, y in reversed(outline)])
        for (x0, y0), (x1, y1) in zip(outline, [*outline[1:], outline[0]]):
            self.polygon(material, [(x0, y0, near), (x0, y0, far), (x1, y1, far), (x1, y1, near)])

    def box(self, material: str, foot: Point, size: Point) -> None:
        """`foot` is the middle of its underside."""
        (x, y, z), (width, height, depth) = foot, size
        left, right = x - width / 2, x + width / 2
        self.prism(material, [(left, y), (right, y), (right, y + height), (left, y + height)], z + depth / 2,
                   z - depth / 2)

    def turned(self, material: str, foot: Point, profile: Sequence[tuple[float, float]], sides: int = 16) -> None:
        """Turns (radius, height) points about Y, outside first from the bottom up. Sharp corners stay sharp."""
        slopes = [unit((b[1] - a[1], a[0] - b[0], 0)) for a, b in zip(profile, profile[1:])]
        girth = max(round(max(radius for radius, _ in profile) * math.tau / 2), 1) * 2

        def corner(band: int, end: int, side: int) -> Corner:
            own, other = slopes[band], slopes[min(max(band + 2 * end - 1, 0), len(slopes) - 1)]
            out, rise, _ = unit(list(np.add(own, other))) if np.dot(own, other) > 0.75 else own
            radius, height = profile[band + end]
            sin, cos = math.sin(side * math.tau / sides), math.cos(side * math.tau / sides)
            point = (foot[0] + radius * sin, foot[1] + height, foot[2] + radius * cos)
            uv = (point[0], -point[2]) if abs(own[1]) > 0.8 else (girth * side / sides, point[1])
            return point, uv, (out * sin, rise, out * cos)

        for band in range(len(slopes)):
            for side in range(sides):
                ends = [(0, side), (0, side + 1)][profile[band][0] == 0:]
                ends += [(1, side + 1), (1, side)][profile[band + 1][0] == 0:]
                self.faces[material].append([corner(band, end, at) for end, at in ends])

    def save(self, path: Path, library: str) -> None:
        lists: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}
        statements = []
        for material, faces in self.faces.items():
            statements.append(f"usemtl {material}")
            for face in faces:
                words = [[" ".join(f"{round(value, 4) + 0:g}" for value in part) for part in c] for c in face]
                statements.append("f " + " ".join(
                    "/".join(str(known.setdefault(text, len(known) + 1)) for known, text in zip(lists.values(), corner))
                    for corner in words))
        vertices = [f"{keyword} {text}" for keyword, known in lists.items() for text in known]
        path.write_text("\n".join([f"mtllib {library}", *vertices, *statements]) + "\n")
