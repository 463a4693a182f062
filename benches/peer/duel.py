"""A D&D duel between a fighter and a barbarian, who both attack with advantage.

The fighter is whether he still has his Second Wind, and his hit points. The barbarian is his hit points. A round is the
fighter's turn and then the barbarian's.
"""

from functools import cache

from icepool import Die, d6, d10, d12, d20

from .chain import Branch, Chances, Metrics, after_round, at_the_end, chances, metrics, states_of

Fighter = tuple[bool, int]

FIGHTER_HP, FIGHTER_AC, BARBARIAN_HP, BARBARIAN_AC = 44, 18, 55, 15
ATTACK_BONUS = 7
# He heals once he has lost this much.
MOST_HEALED = 15


def damage_rolls(armour_class: int, critical: int) -> Die:
    """None for a miss, and two for a critical hit."""
    return d20.highest(2).map(lambda face: 2 if face >= critical else int(face + ATTACK_BONUS >= armour_class))


@cache
def sword_damage(attacks: int) -> Die:
    dice = 2 @ d6.reroll([1, 2], depth=1)
    # Rage halves it.
    return attacks @ damage_rolls(BARBARIAN_AC, 19).map(lambda rolls: (rolls @ dice + 4) // 2 if rolls else 0)


@cache
def axe_damage() -> Chances:
    return chances(2 @ damage_rolls(FIGHTER_AC, 20).map(lambda rolls: rolls @ d12 + 6 if rolls else 0))


@cache
def after_sword(points: int, attacks: int) -> tuple[float, Chances]:
    """The chance that the barbarian falls, and the chances of his hit points otherwise."""
    damage = chances(sword_damage(attacks))
    standing = {points - lost: chance for lost, chance in damage.items() if lost < points}
    return 1 - sum(standing.values()), standing


def after_axe(fighters: Chances) -> Chances:
    after: Chances = {}
    for (has_wind, points), chance in fighters.items():
        for lost, damage_chance in axe_damage().items():
            fighter = has_wind, max(points - lost, 0)
            after[fighter] = after.get(fighter, 0) + chance * damage_chance
    return after


@cache
def healed_and_hit(fighter: Fighter) -> tuple[Chances, Chances]:
    """The fighter after his own turn, and after the barbarian's too."""
    has_wind, points = fighter
    healed = {fighter: 1.0}
    if has_wind and points <= FIGHTER_HP - MOST_HEALED:
        healed = {(False, points + 5 + face): chance for face, chance in chances(d10).items()}
    return healed, after_axe(healed)


def one_round(fighter: Fighter, barbarian: int, attacks: int = 2) -> list[Branch]:
    healed, hit = healed_and_hit(fighter)
    falls, standing = after_sword(barbarian, attacks)
    return [(falls, healed, {0: 1}), (1, hit, standing)]


def is_over(fighter: Fighter, barbarian: int) -> bool:
    return not fighter[1] or not barbarian


def outcome(fighter: Fighter, barbarian: int) -> dict:
    return {"winner": "barbarian" if barbarian else "fighter", "hp_left": fighter[1] + barbarian}


def duel() -> Metrics:
    goes_first = chances(d20 + 1 > d20 + 2)
    fighter, barbarian = {(True, FIGHTER_HP): 1.0}, {BARBARIAN_HP: 1.0}
    start = states_of([(goes_first[True], fighter, barbarian), (goes_first[False], after_axe(fighter), barbarian)])
    after_surge = after_round(start, lambda ours, theirs: one_round(ours, theirs, attacks=4), is_over)
    return metrics(at_the_end(after_surge, one_round, is_over), outcome)
