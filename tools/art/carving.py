"""Architecture as boxes that are filled, carved and painted in turn, and then meshed with no hidden faces."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shapes import Point, Shape

Span = tuple[float, float]
Block = tuple[Span, Span, Span]  # In x, y and z.


@dataclass(frozen=True)
class Face:
    block: Block  # Flat along its axis.
    axis: int
    side: int  # 1 if it looks along the axis, and -1 if against.
    material: str

    def add_to(self, shape: Shape) -> None:
        u, v = (self.axis + 1) % 3, (self.axis + 2) % 3
        corners = []
        for along_u, along_v in ((0, 0), (1, 0), (1, 1), (0, 1))[::self.side]:
            end = {self.axis: 0, u: along_u, v: along_v}
            corners.append((self.block[0][end[0]], self.block[1][end[1]], self.block[2][end[2]]))
        shape.polygon(self.material, corners)


def contains(block: Block, point: Point) -> bool:
    return all(low <= value <= high for (low, high), value in zip(block, point))


def overlap(first: Block, second: Block) -> bool:
    return all(a[0] < b[1] and b[0] < a[1] for a, b in zip(first, second))


def add_block(shape: Shape, material: str, block: Block) -> None:
    (left, right), (low, high), (far, near) = block
    shape.box(material, ((left + right) / 2, low, (far + near) / 2), (right - left, high - low, near - far))


def rectangles(labels: NDArray[np.object_]) -> Iterator[tuple[str, int, int, int, int]]:
    """Covers the cells that have a label with large rectangles: the label, and the ranges of rows and columns."""
    left = labels.copy()
    for row, column in zip(*np.nonzero(labels)):
        label, end_row, end_column = left[row, column], row + 1, column + 1
        if not label:
            continue
        while end_column < left.shape[1] and left[row, end_column] == label:
            end_column += 1
        while end_row < left.shape[0] and (left[end_row, column:end_column] == label).all():
            end_row += 1
        left[row:end_row, column:end_column] = ""
        yield label, row, end_row, column, end_column


class Carving:
    def __init__(self, heights: list[float]) -> None:
        """`heights` are those at which the bare material changes."""
        self.heights = heights
        self.cuts: list[tuple[Block, bool]] = []
        self.coats: list[tuple[Block, str]] = []

    def fill(self, x: Span, y: Span, z: Span) -> None:
        self.cuts.append(((x, y, z), True))

    def carve(self, x: Span, y: Span, z: Span) -> None:
        self.cuts.append(((x, y, z), False))

    def paint(self, material: str, x: Span, y: Span, z: Span) -> None:
        self.coats.append(((x, y, z), material))

    def is_solid(self, point: Point) -> bool:
        return next((solid for block, solid in reversed(self.cuts) if contains(block, point)), False)

    def grid(self) -> tuple[list[list[float]], NDArray[np.int_]]:
        """The planes that any block ends on, and which cells between them are solid, with air all round."""
        blocks = [block for block, _ in self.cuts] + [block for block, _ in self.coats]
        planes = [sorted({end for block in blocks for end in block[axis]}) for axis in range(3)]
        planes[1] = sorted({*planes[1], *self.heights})
        cells = np.zeros([len(each) - 1 for each in planes], int)
        for block, solid in self.cuts:
            cells[tuple(slice(each.index(low), each.index(high)) for each, (low, high) in zip(planes, block))] = solid
        return planes, np.pad(cells, 1)

    def faces(self, bare: Callable[[Point, int, int], str]) -> Iterator[Face]:
        """`bare` gives the material of an unpainted place, from that and its face's axis and side."""
        planes, cells = self.grid()
        for axis in range(3):
            u, v = (other for other in range(3) if other != axis)
            steps = np.moveaxis(-np.diff(cells, axis=axis), axis, 0)[:, 1:-1, 1:-1]
            for depth, layer, side in ((*pair, side) for pair in zip(planes[axis], steps) for side in (1, -1)):
                labels = np.full(layer.shape, "", object)
                for i, j in zip(*np.nonzero(layer == side)):
                    at = {axis: depth, u: sum(planes[u][i:i + 2]) / 2, v: sum(planes[v][j:j + 2]) / 2}
                    middle = at[0], at[1], at[2]
                    labels[i, j] = self.coat_at(middle) or bare(middle, axis, side)
                for material, i, end_i, j, end_j in rectangles(labels):
                    spans = {axis: (depth, depth), u: (planes[u][i], planes[u][end_i]),
                             v: (planes[v][j], planes[v][end_j])}
                    yield Face((spans[0], spans[1], spans[2]), axis, side, material)

    def coat_at(self, point: Point) -> str | None:
        return next((material for block, material in reversed(self.coats) if contains(block, point)), None)
