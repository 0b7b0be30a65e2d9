"""Capital letters as shaky strokes, for chalk and painted signs."""

import numpy as np
from PIL import ImageDraw

# Strokes are parted by spaces. Each is a run of digit pairs: across from 0 to 4, and down from 0 to 6.
STROKES = {
    "A": "062046 1434", "C": "41301001051636 3645", "D": "0006 003042443606", "E": "40000646 0333",
    "G": "413010010516364543 2343", "H": "0006 4046 0343", "I": "2026 1030 1636", "K": "0006 400346", "L": "000646",
    "M": "0600234046", "N": "06004640", "O": "103041453616050110", "P": "06003041423303", "R": "06003041423303 1346",
    "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540", "W": "0016233640", "Y": "002340 2326",
    " ": "",
}


def write(draw: ImageDraw.ImageDraw, text: str, left: float, top: float, height: float, ink: tuple[int, ...],
          width: int = 1, shake: float = 0.25) -> None:
    """Each letter takes up as much width as its height."""
    random = np.random.default_rng(list(text.encode()))
    step = height / 6
    for index, letter in enumerate(text):
        drop = random.normal(0, shake)
        for stroke in STROKES[letter].split():
            draw.line([(left + (index * 6 + int(x) + random.normal(0, shake / 2)) * step,
                        top + (int(y) + drop + random.normal(0, shake / 2)) * step)
                       for x, y in zip(stroke[::2], stroke[1::2])], ink, width, "curve")
