"""The hits that units score in Axis & Allies."""

from functools import cache

from icepool import Die, d6


@cache
def one_shot(value: int) -> Die:
    return d6.map(lambda face: int(face <= value)).simplify()


@cache
def hits(values: tuple[int, ...]) -> Die:
    """Each die hits on its value or less. Forces that differ only in their first values share the work."""
    return hits(values[1:]) + one_shot(values[0]) if values else Die([0])
