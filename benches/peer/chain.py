"""Follows a fight of many rounds, given icepool's dice for one.

`Die.map` can do this alone, with `repeat`, but it visits a state many times and its whole-number weights grow to
thousands of digits. Visiting each state once, in order, with floats for chances, is far quicker.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from icepool import Die

# The state of one side. Each change to it must make it sort lower.
Side = Any
Chances = dict[Any, float]
# One way that a round can go: its chance, and what becomes of each side, independently of the other.
Branch = tuple[float, Chances, Chances]
Round = Callable[[Side, Side], list[Branch]]
# The chance of each state, by our side and then by theirs.
States = dict[Side, Chances]
# The chances of each metric's values, by its name.
Metrics = dict[str, Chances]

# A state less likely than this is dropped. All such states together cannot move an answer's eighth decimal.
NEGLIGIBLE = 1e-16


def chances(die: Die) -> Chances:
    denominator = die.denominator()
    return {outcome: quantity / denominator for outcome, quantity in die.items()}


def states_of(branches: Iterable[Branch]) -> States:
    states: States = defaultdict(lambda: defaultdict(float))
    add(states, branches, 1.0)
    return states


def add(states: States, branches: Iterable[Branch], weight: float) -> None:
    for chance, our_sides, their_sides in branches:
        for ours, our_chance in our_sides.items():
            row, share = states[ours], weight * chance * our_chance
            for theirs, their_chance in their_sides.items():
                row[theirs] += share * their_chance


def after_round(states: States, one_round: Round, is_over: Callable[[Side, Side], bool]) -> States:
    after = states_of([])
    for ours, row in states.items():
        for theirs, chance in row.items():
            if is_over(ours, theirs):
                after[ours][theirs] += chance
            else:
                add(after, one_round(ours, theirs), chance)
    return after


def at_the_end(states: States, one_round: Round, is_over: Callable[[Side, Side], bool]) -> States:
    """Empties `states`, highest first, so that each has all of its chance before it is passed on."""
    ends = states_of([])
    while states:
        ours = max(states)
        row = states[ours]
        while row:
            theirs = max(row)
            chance = row[theirs]
            if is_over(ours, theirs):
                ends[ours][theirs] = chance
            elif chance > NEGLIGIBLE:
                branches = one_round(ours, theirs)
                # A round that changes nothing is fought again.
                unchanged = sum(p * a.get(ours, 0) * b.get(theirs, 0) for p, a, b in branches)
                add(states, branches, chance / (1 - unchanged))
            del row[theirs]
        del states[ours]
    return ends


def metrics(ends: States, outcome: Callable[[Side, Side], dict[str, Any]]) -> Metrics:
    found: Metrics = defaultdict(lambda: defaultdict(float))
    for ours, row in ends.items():
        for theirs, chance in row.items():
            for name, value in outcome(ours, theirs).items():
                found[name][value] += chance
    return found
