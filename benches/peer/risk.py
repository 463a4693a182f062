"""Risk. A side is its number of armies."""

from functools import cache

from icepool import d6

from .chain import Branch, Chances, Metrics, at_the_end, chances, metrics, states_of


@cache
def defenders_lost(attacking: int, defending: int) -> Chances:
    pairs = min(attacking, defending)
    attack, defence = d6.pool(attacking).highest(pairs), d6.pool(defending).highest(pairs)
    return chances(attack.sort_pair(">", defence).size())


def one_round(ours: int, theirs: int) -> list[Branch]:
    pairs = min(ours, theirs, 2)
    losses = defenders_lost(min(ours, 3), min(theirs, 2))
    return [(chance, {ours - pairs + lost: 1}, {theirs - lost: 1}) for lost, chance in losses.items()]


def outcome(ours: int, theirs: int) -> dict:
    return {"winner": "defenders" if theirs else "attackers", "attackers_left": ours, "defenders_left": theirs}


def attack(attackers: int, defenders: int) -> Metrics:
    start = states_of([(1, {attackers: 1}, {defenders: 1})])
    return metrics(at_the_end(start, one_round, lambda ours, theirs: not ours or not theirs), outcome)
