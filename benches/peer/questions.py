"""Questions in dice notation."""

from icepool import Again, Die, d, d6

from .chain import chances


def highest_of_exploding(count: int, sides: int, kept: int) -> Die:
    """A die that an explosion adds is kept by itself. So each chain is some highest faces, and then one lower face."""
    from_one_chain = Die([0, Again + 1], [sides - 1, 1], again_depth=kept)
    explosions = (count @ from_one_chain).clip(None, kept)
    return explosions.map(lambda top: top * sides + (d(sides - 1).highest(count, kept - top) if top < kept else 0))


QUESTIONS = {
    "4d6kh3": lambda: {"result": chances(d6.highest(4, 3))},
    "100d6kh50": lambda: {"result": chances(d6.highest(100, 50))},
    "10d10xkh5": lambda: {"result": chances(highest_of_exploding(10, 10, 5))},
}
