"""Axis & Allies at sea.

A side is a number with a digit for the count of each kind of unit, since numbers are the quickest keys.
"""

from collections import defaultdict
from functools import cache

from .chain import Branch, Chances, Metrics, at_the_end, chances, metrics, states_of
from .volleys import hits

# By kind: attack, defence and cost. A battleship's first hit is taken by its armour.
UNITS = {
    "armour": (0, 0, 0),
    "submarines": (2, 1, 6),
    "destroyers": (2, 2, 8),
    "fighters": (3, 4, 10),
    "cruisers": (3, 3, 12),
    "bombers": (4, 1, 12),
    "carriers": (1, 2, 14),
    "battleships": (4, 4, 20),
    "transports": (0, 0, 7),
}
BASE = 64
PLACE = {kind: BASE**digit for digit, kind in enumerate(UNITS)}
SUBMARINES, AIRCRAFT = ("submarines",), ("fighters", "bombers")
SHIPS = ("destroyers", "cruisers", "carriers", "battleships")
ATTACKING, DEFENDING = 0, 1
ORDERS_OF_LOSS = (
    tuple(UNITS),
    ("armour", "submarines", "destroyers", "carriers", "cruisers", "fighters", "bombers", "battleships", "transports"),
)

# The values that some dice hit on, and the kinds that they cannot hit.
Volley = tuple[tuple[int, ...], tuple[str, ...]]


@cache
def counts(fleet: int) -> dict[str, int]:
    return {kind: fleet // place % BASE for kind, place in PLACE.items()}


@cache
def has_only(fleet: int, kinds: tuple[str, ...]) -> bool:
    return all(kind in kinds for kind, count in counts(fleet).items() if count)


@cache
def values(fleet: int, role: int, kinds: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(UNITS[kind][role] for kind in kinds for _ in range(counts(fleet)[kind])))


@cache
def hit_chances(dice: tuple[int, ...]) -> Chances:
    return chances(hits(dice))


@cache
def after_hit(fleet: int, role: int, immune: tuple[str, ...]) -> int:
    lost = (PLACE[kind] for kind in ORDERS_OF_LOSS[role] if counts(fleet)[kind] and kind not in immune)
    return fleet - next(lost, 0)


@cache
def under_fire(fleet: int, role: int, volleys: tuple[Volley, ...]) -> Chances:
    """What is left of a fleet after each volley in turn."""
    if not volleys:
        return {fleet: 1}
    dice, immune = volleys[-1]
    left: Chances = defaultdict(float)
    for before, chance in under_fire(fleet, role, volleys[:-1]).items():
        for after, hit_chance in after_volley(before, role, dice, immune).items():
            left[after] += chance * hit_chance
    return left


@cache
def after_volley(fleet: int, role: int, dice: tuple[int, ...], immune: tuple[str, ...]) -> Chances:
    left: Chances = defaultdict(float)
    # The chances are those of no hit, one hit, and so on.
    for chance in hit_chances(dice).values():
        left[fleet] += chance
        fleet = after_hit(fleet, role, immune)
    return left


@cache
def main_fire(fleet: int, role: int, with_submarines: bool, has_destroyer: bool, at_aircraft: bool) -> tuple:
    """Without a destroyer, aircraft cannot hit submarines. Submarines never hit aircraft."""
    submarines = SUBMARINES if with_submarines else ()
    apart, with_ships = (submarines, SHIPS) if at_aircraft else ((), SHIPS + submarines)
    if has_destroyer:
        groups = [(apart, AIRCRAFT), (with_ships + AIRCRAFT, ())]
    else:
        groups = [(apart, AIRCRAFT), (AIRCRAFT, SUBMARINES), (with_ships, ())]
    volleys = ((values(fleet, role, kinds), immune) for kinds, immune in groups)
    return tuple(volley for volley in volleys if volley[0])


def after_surprise(fleet: int, role: int, enemy: int) -> Chances:
    if counts(fleet)["destroyers"]:
        return {fleet: 1}
    return after_volley(fleet, role, values(enemy, 1 - role, SUBMARINES), AIRCRAFT)


def one_round(ours: int, theirs: int) -> list[Branch]:
    we_screen, they_screen = counts(ours)["destroyers"] > 0, counts(theirs)["destroyers"] > 0
    branches = []
    for attackers, our_chance in after_surprise(ours, ATTACKING, theirs).items():
        for defenders, their_chance in after_surprise(theirs, DEFENDING, ours).items():
            attack = main_fire(attackers, ATTACKING, they_screen, we_screen, has_aircraft(defenders))
            defence = main_fire(defenders, DEFENDING, we_screen, they_screen, has_aircraft(attackers))
            our_sides = under_fire(attackers, ATTACKING, defence)
            branches.append((our_chance * their_chance, our_sides, under_fire(defenders, DEFENDING, attack)))
    return branches


@cache
def has_aircraft(fleet: int) -> bool:
    return any(counts(fleet)[kind] for kind in AIRCRAFT)


def is_over(ours: int, theirs: int) -> bool:
    return (
        not ours
        or has_only(theirs, ("transports",))
        or (has_only(ours, SUBMARINES) and has_only(theirs, AIRCRAFT))
        or (has_only(ours, AIRCRAFT) and has_only(theirs, SUBMARINES))
    )


@cache
def cost(fleet: int) -> int:
    return sum(count * UNITS[kind][2] for kind, count in counts(fleet).items())


def packed(fleet: dict[str, int]) -> int:
    return sum(count * PLACE[kind] for kind, count in {**fleet, "armour": fleet["battleships"]}.items())


def battle(attackers: dict[str, int], defenders: dict[str, int]) -> Metrics:
    our_fleet, their_fleet = packed(attackers), packed(defenders)

    def outcome(ours: int, theirs: int) -> dict:
        # Transports that are left alone are sunk.
        if ours and has_only(theirs, ("transports",)):
            theirs = 0
        left = ("both" if theirs else "attackers") if ours else ("defenders" if theirs else "neither")
        lost, killed = cost(our_fleet) - cost(ours), cost(their_fleet) - cost(theirs)
        return {"left": left, "attackers_ipc": lost, "defenders_ipc": killed}

    return metrics(at_the_end(states_of([(1, {our_fleet: 1}, {their_fleet: 1})]), one_round, is_over), outcome)
