"""Solves a Risk or Axis & Allies scenario with icepool, and prints the attackers' chance and the seconds it took."""

import json
import sys
import time
from functools import cache

from icepool import Die, d6, tupleize

Sides = tuple[int, int]
KINDS = ["infantry", "artillery", "tanks", "fighters", "bombers"]
ATTACK, DEFENCE = [1, 2, 3, 3, 4], [2, 2, 3, 4, 1]


def risk(attackers: int, defenders: int) -> Die:
    def losses(attack: tuple[int, ...], defence: tuple[int, ...]) -> Sides:
        won = [ours > theirs for ours, theirs in zip(reversed(attack), reversed(defence))]
        return won.count(False), won.count(True)

    @cache
    def clash(attacking: int, defending: int) -> Die:
        return tupleize(d6.pool(attacking).expand(), d6.pool(defending).expand()).map(losses, star=True)

    def one_round(ours: int, theirs: int) -> Die | Sides:
        if not ours or not theirs:
            return ours, theirs
        return clash(min(ours, 3), min(theirs, 2)).map(lambda lost: (ours - lost[0], theirs - lost[1]), star=False)

    # Every round costs an army, so the much quicker bounded form is exact.
    return Die([(attackers, defenders)]).map(cache(one_round), star=True, repeat=attackers + defenders)


def land_battle(attackers: dict[str, int], defenders: dict[str, int]) -> Die:
    armies = [[kind for kind, name in enumerate(KINDS) for _ in range(army[name])] for army in (attackers, defenders)]

    @cache
    def hits(side: int, left: int) -> Die:
        units = armies[side][-left:]
        values = [(ATTACK, DEFENCE)[side][kind] for kind in units]
        if side == 0:
            supported = min(units.count(0), units.count(1))
            values[:supported] = [2] * supported
        return sum((Die({0: 6 - value, 1: value}).simplify() for value in values), Die([0]))

    def one_round(ours: int, theirs: int) -> Die | Sides:
        if not ours or not theirs:
            return ours, theirs
        return tupleize((ours - hits(1, theirs)).clip(0, None), (theirs - hits(0, ours)).clip(0, None))

    return Die([(len(armies[0]), len(armies[1]))]).map(cache(one_round), star=True, repeat="inf")


if __name__ == "__main__":
    scenario = json.loads(sys.argv[1])
    start = time.process_time()
    ends = (risk if scenario["game"] == "risk" else land_battle)(scenario["attackers"], scenario["defenders"])
    seconds = time.process_time() - start
    won = sum(ways for (ours, theirs), ways in ends.items() if ours and not theirs)
    print(json.dumps([won / ends.denominator(), seconds]))
