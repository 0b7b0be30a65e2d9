"""Makes the chambers game's eight halls. What moves or signals in each is in its level's scene."""

from chambers_building import EAST, FOOT, SOUTH, WEST, Hall


def landing() -> Hall:
    hall = Hall("landing", 9, 24, 9)
    hall.enclose()
    hall.pool((-9, 9), (-24, -8))
    hall.ledge((-9, -4), (FOOT, 0), (-24, -17))
    hall.ledge((4, 9), (FOOT, 2), (-24, -17))
    hall.carve((-3.5, 3.5), (FOOT + 1, 7.5), (-25, -24))
    hall.put("sea_arch", (0, 0, -24))
    hall.way_out(6.5, 2)
    hall.chalk((-9, -9), (0, 3), (-7, -3))
    hall.chalk((9, 9), (0, 3), (-7, -3))
    hall.chalk((-7.5, -5.5), (0, 3), (-24, -24))
    hall.chalk((9, 9), (2, 5), (-22, -18))
    hall.bays(5)
    hall.put("pedestal", (0, 0, -4.5), solid=True)
    hall.put("compass", (0, 0, -4.5))
    hall.put("boat", (-5.5, -1, -11), 70)
    for x in (-7.5, -2.5, 2.5, 7.5):
        hall.put("bollard", (x, 0, -7.4))
    for side, wall in ((-1, WEST), (1, EAST)):
        hall.put("life_ring", (side * 9, 1.7, -1.6), wall)
        hall.put("sconce", (side * 9, 2.6, -12.5), wall)
        hall.put("fern", (side * 3, 0, -0.8))
    hall.put("fern", (-8.3, 0, -17.9))
    hall.put("horn", (-6.5, 4.4, -24))
    hall.bunting((-9, 8, -8), (9, 8, -16))
    hall.bunting((-9, 8, -16), (9, 8, -8))
    return hall


def counterweight() -> Hall:
    hall = Hall("counterweight", 9, 22, 10)
    hall.enclose()
    hall.ledge((-9, -5), (0, 3.5), (-12, -6))
    hall.ledge((3, 9), (0, 4.5), (-22, -18))
    hall.ledge((-9, -3), (5, 6), (-20, -15))
    hall.way_out(6, 4.5)
    hall.chalk((-9, -9), (3.5, 6.5), (-11, -7))
    hall.chalk((9, 9), (0, 3), (-10, -4))
    hall.chalk((-7.2, -3.8), (5, 5), (-19.2, -15.8))
    hall.chalk((-1, 3), (0, 0), (-15, -11))
    hall.bays(5.8)
    hall.bars((3.1, 4.5, -21.9), (3.1, 4.5, -18.1))
    hall.pipe((-1, 0, -21.8), (-1, 7.5, -21.8), (-8.8, 7.5, -21.8))
    hall.pipe((0.2, 0, -21.8), (0.2, 10, -21.8))
    hall.put("gauge", (-1, 4.2, -21.9))
    hall.put("horn", (9, 3.9, -14), EAST)
    hall.put("compass", (0, 0, -6))
    hall.put("sconce", (-5.5, 2.6, -22))
    hall.lamp((-5.5, 2.6, -20))
    for at in ((-8.2, 0, -5.2), (8.2, 0, -0.8), (2, 0, -21.2)):
        hall.put("fern", at)
    hall.bunting((-9, 9, -8), (9, 9, -12))
    return hall


def spark() -> Hall:
    hall = Hall("spark", 10, 20, 8)
    hall.enclose()
    hall.way_out(4, 0)
    for z in (-6, -13, -17):
        hall.chalk((10, 10), (0, 3), (z - 1, z + 1))
    hall.chalk((-6, -4), (0, 3), (0, 0))
    hall.chalk((-10, -10), (0, 3), (-18, -16))
    hall.bays(4)
    hall.put("deflector", (-5, 0, -13), -45, solid=True)
    hall.pipe((-9.8, 0, -8), (-9.8, 3.6, -8), (-9.8, 3.6, -4), (-9.8, 0, -4))
    hall.pipe((-7, 0, -19.8), (-7, 5.5, -19.8), (-3, 5.5, -19.8), (-3, 8, -19.8))
    hall.put("gauge", (-5, 5.5, -19.9))
    hall.put("horn", (0, 4, -20))
    hall.put("compass", (2, 0, -10))
    for x in (-3.3, 0.8, 7.2):
        hall.put("sconce", (x, 2.6, -20))
    hall.lamp((-4.2, 2.4, -18.3))
    for at in ((9.1, 0, -19.1), (9.1, 0, -9.5), (-9.1, 0, -0.9), (9.1, 0, -0.9)):
        hall.put("fern", at)
    return hall


def drop() -> Hall:
    hall = Hall("drop", 8, 30, 16)
    hall.enclose()
    hall.pool((-8, 8), (-19, -11))
    hall.ledge((-8, -5.8), (11.4, 12), (-4, 0))
    hall.put("corbel", (-8, 11.4, -2), WEST, scale=(2, 2, 2.4))
    hall.way_out(0, 0)
    hall.chalk((-8, -8), (12.9, 15.9), (-3.5, -0.5))  # Raised, so that it shows from the floor.
    hall.chalk((-1.5, 1.5), (10, 13), (0, 0))
    hall.chalk((-7.8, -3.8), (0, 0), (-10.5, -4.5))
    hall.chalk((8, 8), (0, 3), (-9, -5))
    hall.bays(5, 11)
    hall.bars((-5.9, 12, -0.1), (-5.9, 12, -3.9))
    hall.put("compass", (0, 0, -23.5))
    for side, wall in ((-1, WEST), (1, EAST)):
        hall.pipe((side * 5, 0, -29.8), (side * 5, 9, -29.8), (side * 2, 9, -29.8), (side * 2, 16, -29.8))
        hall.pipe((side * 3.5, 0, -0.2), (side * 3.5, 7, -0.2), (side * 2.5, 7, -0.2), (side * 2.5, 16, -0.2))
        hall.put("gauge", (side * 5, 5, -29.9))
        hall.put("life_ring", (side * 8, 1.7, -21), wall)
        hall.put("sconce", (side * 3.2, 2.6, -30))
        hall.put("fern", (side * 7.1, 0, -29.1))
        hall.put("bollard", (side * 7.3, 0, -19.7))
    hall.put("horn", (5.5, 4, 0), SOUTH)
    hall.put("gauge", (0, 6.5, 0), SOUTH, scale=(3, 3, 1))
    hall.put("fern", (7.1, 0, -0.9))
    hall.bunting((-8, 9.5, -28), (8, 9.5, -28))
    return hall


def beam() -> Hall:
    hall = Hall("beam", 9, 22, 10)
    hall.enclose()
    hall.fill((-14, -9), (FOOT, 5), (-9, -3))
    hall.carve((-13, -9), (0, 4), (-8, -4))
    hall.ledge((-9, 9), (0, 4), (-22, -17))
    hall.way_out(3, 4)
    hall.chalk((-13, -13), (0, 3), (-7, -5))
    hall.chalk((9, 9), (0, 3), (-13, -11))
    hall.chalk((-9, -9), (4, 7), (-21, -18))
    hall.bays(5.8)
    hall.lamp((-11, 3.3, -6))
    hall.put("sconce", (-11, 3.7, -8))
    hall.bars((5.5, 4, -17.2), (8.9, 4, -17.2))
    hall.pipe((8.8, 0, -7.5), (8.8, 4.2, -7.5), (8.8, 4.2, -0.2))
    hall.put("gauge", (8.9, 4.2, -4), EAST)
    hall.put("horn", (-3, 7, -22))
    hall.put("compass", (0, 0, -9))
    for x in (-6, 0, 6):
        hall.put("sconce", (x, 2.6, -17))
    for at in ((-3, 0, -16.2), (3, 0, -16.2), (8.1, 4, -21.1), (-8.1, 0, -0.9)):
        hall.put("fern", at)
    hall.bunting((-9, 9, -16), (9, 9, -12))
    return hall


def watch() -> Hall:
    hall = Hall("watch", 10, 26, 8)
    hall.enclose()
    hall.fill((-10, 4), (0, 4), (-8, -7))
    hall.fill((-5, 10), (0, 4), (-16, -15))
    hall.way_out(-7, 0)
    hall.chalk((-2, 2), (0, 3), (-7, -7))
    hall.chalk((10, 10), (0, 3), (-6, -2))
    hall.chalk((-7, -2), (0, 0), (-13.5, -9))
    hall.chalk((-10, -10), (0, 3), (-13, -9))
    hall.chalk((10, 10), (0, 3), (-23, -19))
    hall.bays(4.2)
    hall.put("horn", (-4.5, 2.2, -7))
    hall.pipe((-2, 0, -25.8), (-2, 5, -25.8), (9.8, 5, -25.8))
    hall.put("gauge", (3, 5, -25.9))
    for x, z in ((3, -7), (7, -15), (0, -15), (3, -26)):
        hall.put("sconce", (x, 2.6, z))
    hall.put("life_ring", (-7, 1.7, -7))
    for at in ((-9.1, 0, -6.1), (9.1, 0, -14.1), (9.1, 0, -25.1)):
        hall.put("fern", at)
    hall.bunting((-10, 7.5, -8), (10, 7.5, -16))
    return hall


def green() -> Hall:
    hall = Hall("green", 10, 22, 8)
    hall.enclose()
    hall.fill((-10, -3), (0, 4.5), (-10, 0))
    hall.carve((-10, -4), (0, 3.5), (-9, 0))
    hall.carve((-4, -3), (0, 3), (-4, -1))
    hall.carve((-4, -3), (1, 3), (-8.5, -5.5))
    hall.bars((-3.5, 1, -8.5), (-3.5, 1, -5.5), 2, 0.5)
    hall.taken.append(((-10, -3), (0, 4.5), (-10, 0)))
    hall.lamp((-7, 2.7, -5), 6)
    hall.put("sconce", (-7, 3, -9))
    hall.fill((-8.5, -3.5), (FOOT, 4), (-26, -22))
    hall.carve((-7.5, -4.5), (0, 3), (-25, -22))
    hall.put("doorway", (-6, 0, -22))
    hall.lamp((-6, 2.4, -23), 3.5)
    hall.way_out(5, 0)
    hall.chalk((-10, -10), (0, 3), (-9, -5))
    hall.chalk((10, 10), (0, 3), (-15, -13))
    hall.chalk((10, 10), (0, 3), (-9, -5))
    hall.chalk((-7, -5), (0, 3), (-10, -10))
    hall.bays(4)
    hall.put("pedestal", (0, 0, -14), solid=True)
    hall.pipe((-9.8, 0, -16), (-9.8, 3.6, -16), (-9.8, 3.6, -12), (-9.8, 0, -12))
    hall.pipe((-6, 3.6, -21.8), (-6, 6, -21.8), (-1.5, 6, -21.8), (-1.5, 8, -21.8))
    hall.put("gauge", (-3.7, 6, -21.9))
    hall.put("horn", (0, 4, -22))
    hall.put("compass", (0, 0, -14))
    for at in ((9.1, 0, -21.1), (-9.1, 0, -21.1), (9.1, 0, -0.9)):
        hall.put("fern", at)
    return hall


def lantern() -> Hall:
    """A terrace under the sky, at the foot of the tower."""
    hall = Hall("lantern", 10, 26, 0)
    hall.fill((-10.5, 12.5), (FOOT, 0.8), (-26.5, 0))
    hall.carve((-10, 12), (0, 0.8), (-26, 0))
    hall.fill((-10.5, 12.5), (FOOT, 4), (0, 1))
    hall.fill((-3, 3), (0, 8.5), (0, 1))
    hall.passage((0, 0, 0), 1)
    for x, z in (((-11, -10), (-7, -3)), ((12, 13), (-7, -3)), ((-7, -6), (-15, -11)), ((10, 14), (-15.5, -10.5)),
                 ((-23, -22), (-15, -11)), ((5, 9), (-27, -26))):
        hall.fill(x, (FOOT, 4), z)
    hall.carve((10, 13), (0, 3), (-14.5, -11.5))
    hall.fill((-20, -18.5), (FOOT, 1), (-13.75, -12.25))
    hall.fill((-4, 4), (FOOT, 8.5), (-32, -24))
    hall.fill((-0.5, 0.5), (5.2, 5.6), (-24, -22))
    hall.chalk((12, 12), (0, 3), (-6, -4))
    hall.chalk((-7, -7), (0, 3), (-14, -12))
    hall.chalk((-6, -6), (0, 3), (-14, -12))
    hall.chalk((6, 8), (0, 3), (0, 0))
    hall.chalk((-1, 1), (4.5, 7.5), (0, 0))
    hall.put("lighthouse", (0, 8.5, -28), solid=True)
    hall.put("end_door", (0, 0, -24))
    hall.put("doorway", (0, 0, -24))
    hall.put("doorway", (10, 0, -13), EAST)
    hall.put("horn", (-4.5, 2.2, 0), SOUTH)
    hall.put("compass", (0, 0, -11), scale=(1.6, 1, 1.6))
    for side in (-1, 1):
        hall.put("sconce", (side * 2.8, 2.6, -24))
        hall.put("fern", (side * 5, 0, -25))
        hall.put("sconce", (side * 2.6, 2.6, 0), SOUTH)
    hall.put("life_ring", (-7.5, 1.7, 0), SOUTH)
    for at in ((-9.2, 0, -17.5), (-9.2, 0, -25.2), (11.2, 0, -19), (11.2, 0, -25.2)):
        hall.put("bollard", at)
    hall.lamp((0, 3, -21.5), 7)
    hall.lamp((11.5, 2.4, -13), 3.5)
    hall.lamp((-19.2, 3, -13), 4)
    hall.bunting((-4, 8.3, -24), (-6.5, 4, -15))
    hall.bunting((4, 8.3, -24), (10, 4, -15.5))
    return hall


if __name__ == "__main__":
    for build in (landing, counterweight, spark, drop, beam, watch, green, lantern):
        build().save()
