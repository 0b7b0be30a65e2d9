"""More ways to add to a Shape: bent tubes, picture cards, and copies of other shapes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from shapes import Corner, Point, Shape, unit

Joint = tuple[float, float, float, float]  # A place, and the radius there.


def point(values: NDArray[np.float64]) -> Point:
    return values[0], values[1], values[2]


def tube(shape: Shape, material: str, joints: Sequence[Joint], sides: int = 5) -> None:
    """A smooth limb, branch or rope through the joints, open at its ends."""
    places = np.array(joints)[:, :3]
    lengths = np.cumsum([0, *np.linalg.norm(np.diff(places, axis=0), axis=1)])
    girth = math.tau * max(joint[3] for joint in joints)
    across = np.array([0.9, 0.05, 0.3])
    rings: list[list[Corner]] = []
    for place, along, length, joint in zip(places, np.gradient(places, axis=0), lengths, joints):
        other = np.array(unit(list(np.cross(across, along))))
        across = np.array(unit(list(np.cross(along, other))))
        normals = [across * math.cos(i * math.tau / sides) + other * math.sin(i * math.tau / sides)
                   for i in range(sides + 1)]
        rings.append([(point(place + normal * joint[3]), (girth * i / sides, length), point(normal))
                      for i, normal in enumerate(normals)])
    for low, high in zip(rings, rings[1:]):
        shape.faces[material] += [[low[i], low[i + 1], high[i + 1], high[i]] for i in range(sides)]


def quad(shape: Shape, material: str, corners: Sequence[Point], normal: Point | None = None) -> None:
    """One copy of a picture, with its corners anticlockwise from the bottom left."""
    facing = normal or unit(list(np.cross(np.subtract(corners[1], corners[0]), np.subtract(corners[3], corners[0]))))
    shape.faces[material].append([(corner, uv, facing)
                                  for corner, uv in zip(corners, ((0, 0), (1, 0), (1, 1), (0, 1)))])


def card(shape: Shape, material: str, foot: Point, width: float, height: float, yaw: float = 0) -> None:
    """An upright picture that faces +Z, until it is turned."""
    x, y, z = foot
    dx, dz = math.cos(math.radians(yaw)) * width / 2, -math.sin(math.radians(yaw)) * width / 2
    quad(shape, material, [(x - dx, y, z - dz), (x + dx, y, z + dz), (x + dx, y + height, z + dz),
                           (x - dx, y + height, z - dz)])


def place(shape: Shape, part: Shape, at: Point, yaw: float = 0, pitch: float = 0, roll: float = 0,
          scale: float = 1) -> None:
    """Adds a copy of `part`: rolled about Z, pitched about X and then turned about Y, in degrees."""
    turn = np.identity(3)
    for degrees, a, b in ((yaw, 2, 0), (pitch, 1, 2), (roll, 0, 1)):
        step = np.identity(3)
        step[a, a] = step[b, b] = math.cos(math.radians(degrees))
        step[b, a], step[a, b] = math.sin(math.radians(degrees)), -math.sin(math.radians(degrees))
        turn = turn @ step

    def moved(corner: Corner) -> Corner:
        return point(turn @ corner[0] * scale + at), corner[1], point(turn @ corner[2])

    for material, faces in part.faces.items():
        shape.faces[material] += [[moved(corner) for corner in face] for face in faces]
