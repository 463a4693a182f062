"""Games that are over in one round. Each has only the settings that are measured."""

from functools import cache

from icepool import Die, d, d6, d20

from .chain import Metrics, chances


def shooting(attacks: int = 20) -> Metrics:
    """Warhammer 40,000: Sustained Hits 1, Lethal Hits and Devastating Wounds, at five models with Feel No Pain."""
    skill, to_wound, save, feel_no_pain, wounds, models = 3, 4, 3, 6, 3, 5
    unsaved = d6.map(lambda face: int(face < save)).simplify()
    wound_roll = d6.reroll(range(1, to_wound), depth=1)
    from_hit = wound_roll.map(lambda face: 1 if face == 6 else unsaved if face >= to_wound else 0)
    from_critical = unsaved + from_hit
    hit_roll = d6.reroll([1], depth=1)
    from_attack = hit_roll.map(lambda face: from_critical if face == 6 else from_hit if face >= skill else 0)
    damage = d(3) @ d6.map(lambda face: int(face < feel_no_pain))

    @cache
    def after_damage(lost: int) -> Die | int:
        # Damage beyond the wounded model is wasted.
        return lost if lost == wounds * models else lost + damage.clip(None, wounds - lost % wounds)

    through = attacks @ from_attack.simplify()
    lost_after = [Die([0])]
    for _ in range(through.max_outcome()):
        lost_after.append(lost_after[-1].map(after_damage, star=False))
    lost = Die(lost_after, through.quantities())
    return {"slain": chances(lost // wounds), "wounds_lost": chances(lost)}


def face_to_face(active_burst: int = 4, reactive_burst: int = 2) -> Metrics:
    """Infinity. Only one trooper can win, so each one's dice need only be set against the other's best."""
    critical = 21

    def score(success_value: int) -> Die:
        return d20.map(lambda face: critical if face == success_value else face if face < success_value else 0)

    def saves_forced(burst: int, own: Die, their_best: Die) -> Die:
        def against(best: int) -> Die:
            return burst @ own.map(lambda mine: 0 if mine <= best else 2 if mine == critical else 1, star=False)

        return their_best.map(against, star=False)

    active, reactive = score(13), score(11)
    troopers = [
        ("active", 1, 12, saves_forced(active_burst, active, reactive.highest(reactive_burst))),
        ("reactive", -1, 10, saves_forced(reactive_burst, reactive, active.highest(active_burst))),
    ]
    winner, wounds = {}, {}
    for name, sign, damage, saves in troopers:
        winner[name] = 1 - chances(saves)[0]
        failed = saves @ Die({0: 20 - damage, 1: damage})
        wounds.update({sign * count: chance for count, chance in chances(failed).items() if count})
    return {
        "winner": {**winner, "neither": 1 - sum(winner.values())},
        "wounds": {**wounds, 0: 1 - sum(wounds.values())},
    }


def block() -> Metrics:
    """Blood Bowl: two dice, with Block and Mighty Blow against Dodge, and a re-roll for a turnover."""
    turnover, nothing, knock_down, armour = 0, 1, 2, 9
    picked = Die({turnover: 1, nothing: 3, knock_down: 2}).highest(2)
    two_dice = d6 + d6

    def injury(bonus: int) -> Die:
        return two_dice.map(lambda roll: "stunned" if roll + bonus <= 7 else "ko" if roll + bonus <= 9 else "casualty")

    # Mighty Blow adds to the injury only if the armour broke without it.
    with_bonus = injury(1)
    hurt = two_dice.map(lambda roll: with_bonus if roll >= armour else injury(0) if roll + 1 == armour else "prone")
    result = picked.reroll([turnover], depth=1).map({turnover: "turnover", nothing: "nothing", knock_down: hurt})
    return {
        "result": chances(result),
        "reroll_spent": chances(picked.map(lambda worth: "yes" if worth == turnover else "no")),
    }


def odds_ratio() -> Metrics:
    """A combat results table: 14 factors against 4 in woods, which is the column for 2 to 1."""
    defence = 4
    result = Die(["NE", "AR", "EX", "DR", "DR", "DR"])
    exchanged = chances(result.map(lambda code: defence if code == "EX" else 0))
    return {"result": chances(result), "attack_lost": exchanged, "defence_lost": exchanged}
