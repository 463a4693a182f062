"""Axis & Allies on land.

Units are lost in a fixed order, so the defenders are just the number left. The attackers are the number of aircraft
that were shot down before the battle, and the number of units left.
"""

from functools import cache

from .chain import Branch, Chances, Metrics, States, after_round, at_the_end, chances, metrics, states_of
from .volleys import hits, one_shot

Army = dict[str, int]
Attackers = tuple[int, int]

# By kind: attack, defence and cost.
UNITS = {
    "aa_guns": (0, 0, 5),
    "infantry": (1, 2, 3),
    "artillery": (2, 2, 4),
    "tanks": (3, 3, 6),
    "fighters": (3, 4, 10),
    "bombers": (4, 1, 12),
}
BOMBARDMENT = {"cruisers": 3, "battleships": 4}
AIRCRAFT = ("fighters", "bombers")
SHOTS_A_GUN = 3
CHEAPEST_FIRST = ("infantry", "artillery", "tanks", "fighters", "bombers")
FIGHTERS_LAST = ("aa_guns", "infantry", "artillery", "tanks", "bombers", "fighters")


def in_order(army: Army, order: tuple[str, ...]) -> list[str]:
    return [kind for kind in order for _ in range(army[kind])]


def last(units: list[str], count: int) -> list[str]:
    return units[len(units) - count :]


def cost(units: list[str]) -> int:
    return sum(UNITS[kind][2] for kind in units)


def survivors(count: int, hits_taken: Chances) -> Chances:
    left = {count - taken: chance for taken, chance in hits_taken.items() if taken < count}
    if len(left) < len(hits_taken):
        left[0] = sum(chance for taken, chance in hits_taken.items() if taken >= count)
    return left


def is_over(ours: Attackers, theirs: int) -> bool:
    return not ours[1] or not theirs


class Battle:
    def __init__(self, attackers: list[str], defenders: list[str]) -> None:
        self.defenders = defenders
        self.ground = [kind for kind in attackers if kind not in AIRCRAFT]
        self.aircraft = [kind for kind in attackers if kind in AIRCRAFT]

    def attackers_left(self, ours: Attackers) -> list[str]:
        shot_down, count = ours
        return last(self.ground + self.aircraft[shot_down:], count)

    @cache
    def attack(self, ours: Attackers, ships: tuple[int, ...]) -> Chances:
        units = self.attackers_left(ours)
        values = [UNITS[kind][0] for kind in units]
        supported = min(units.count("infantry"), units.count("artillery"))
        values[:supported] = [UNITS["artillery"][0]] * supported
        return chances(hits(ships + tuple(sorted(values))))

    @cache
    def defence(self, theirs: int) -> Chances:
        return chances(hits(tuple(UNITS[kind][1] for kind in last(self.defenders, theirs) if kind != "aa_guns")))

    def one_round(self, ours: Attackers, theirs: int, ships: tuple[int, ...] = ()) -> list[Branch]:
        shot_down, count = ours
        our_sides = {(shot_down, left): chance for left, chance in survivors(count, self.defence(theirs)).items()}
        return [(1, our_sides, survivors(theirs, self.attack(ours, ships)))]

    def fight(self, ships: tuple[int, ...] = (), retreat_after: int = 0) -> States:
        shots = min(SHOTS_A_GUN * self.defenders.count("aa_guns"), len(self.aircraft))
        count = len(self.ground) + len(self.aircraft)
        our_sides = {(down, count - down): chance for down, chance in chances(shots @ one_shot(1)).items()}
        states = states_of([(1, our_sides, {len(self.defenders): 1})])
        states = after_round(states, lambda ours, theirs: self.one_round(ours, theirs, ships), is_over)
        if not retreat_after:
            return at_the_end(states, self.one_round, is_over)
        for _ in range(1, retreat_after):
            states = after_round(states, self.one_round, is_over)
        return states


def with_survivors(attackers: Army, defenders: Army) -> Metrics:
    """The bundled game."""

    def outcome(ours: Attackers, theirs: int) -> dict:
        winner = "attackers" if ours[1] else "defenders" if theirs else "neither"
        return {"winner": winner, "attackers_left": ours[1], "defenders_left": theirs}

    return metrics(Battle(in_order(attackers, CHEAPEST_FIRST), in_order(defenders, CHEAPEST_FIRST)).fight(), outcome)


def with_costs(attackers: Army, defenders: Army, bombarding: Army | None = None, retreat_after: int = 0) -> Metrics:
    """The game with anti-aircraft fire, bombardment and retreat."""
    our_units, their_units = in_order(attackers, CHEAPEST_FIRST), in_order(defenders, FIGHTERS_LAST)
    battle = Battle(our_units, their_units)
    our_cost = cost(our_units)

    def outcome(ours: Attackers, theirs: int) -> dict:
        left = battle.attackers_left(ours)
        if theirs:
            result = "retreat" if left else "held"
        elif left:
            result = "cleared" if left[0] in AIRCRAFT else "taken"
        else:
            result = "both_dead"
        lost, killed = our_cost - cost(left), cost(their_units[: len(their_units) - theirs])
        return {"result": result, "profit": killed - lost, "attackers_ipc": lost, "defenders_ipc": killed}

    ships = tuple(BOMBARDMENT[kind] for kind, count in (bombarding or {}).items() for _ in range(count))
    return metrics(battle.fight(ships, retreat_after), outcome)
