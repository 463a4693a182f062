// Warhammer 40,000, 10th edition: weapons attack a unit of like models.

version(1);
title("Warhammer 40,000");

labels(#{
    ap: "AP", twin_linked: "twin-linked", reroll_hits: "re-roll hits", reroll_wounds: "re-roll wounds", feel_no_pain: "Feel No Pain",
    passed: ["success", "successes"], critical: "of them critical",
});

const D3_OR_D6 = #{ count: 1..=20, sides: [3, 6], plus: 0..=20 };
const REROLLS = ["none", "ones", "all"];
const PROFILE = #{
    weapons: field(1, 1..=100, "How many weapons"),
    attacks: field(10, dice_or(1..=200, D3_OR_D6), "Attacks for each"),
    skill: field(3, 2..=6, "Skill (3 is 3+)"),
    strength: field(4, 1..=30, "Strength"),
    ap: field(0, -6..=6, "AP (with either sign)"),
    damage: field(1, dice_or(1..=30, D3_OR_D6), "Damage"),
};
const ABILITIES = #{
    hit_modifier: field(0, -3..=3, "All modifiers to hit. Together they count as no more than 1 either way"),
    wound_modifier: field(0, -3..=3, "The same, to wound"),
    reroll_hits: field("none", REROLLS, "Which hit rolls are rolled again: `all` is every failure"),
    reroll_wounds: field("none", REROLLS, "The same for wound rolls"),
    sustained_hits: field(0, dice_or(0..=6, D3_OR_D6), "The hits that a critical hit adds"),
    anti: field(6, 2..=6, "The X of an Anti X+ that applies to this target"),
    lethal_hits: field(false, "A critical hit wounds without a roll"),
    devastating_wounds: field(false, "A critical wound allows no save"),
    twin_linked: field(false, "Every failed wound roll is rolled again"),
    torrent: field(false, "Every attack hits without a roll"),
    blast: field(false, "Each weapon has one more attack for every five models in the target"),
};

const FIRST_PROFILE = inputs(PROFILE);
const MODELS = input("models", 5, 1..=50, "Models in the target");
const TOUGHNESS = input("toughness", 4, 1..=30, "Toughness");
const SAVE = input("save", 3, 2..=7, "Save (7 is none)");
const WOUNDS = input("wounds", 2, 1..=100, "Wounds of each model");

section("The weapon's abilities");
const FIRST_ABILITIES = inputs(ABILITIES);

section("The target's abilities");
const INVULNERABLE = input("invulnerable", 7, 2..=7, "The invulnerable save; 7 is none");
const FEEL_NO_PAIN = input("feel_no_pain", 7, 2..=7, "The roll that cancels a point of damage; 7 is none");
const COVER = input("cover", false, "The target has the benefit of cover");
const ALREADY_LOST = input("already_lost", 0, 0..=99, "Wounds that one of its models has lost before");
require(ALREADY_LOST < WOUNDS, "already_lost", "a model that has lost so many wounds is destroyed", "give fewer than `wounds`");

section("More weapon profiles");
const MORE_WEAPONS = input("more_weapons", [], list_of(PROFILE + ABILITIES, 0..=11), "Further profiles that attack the same unit, in this order");
const CHOOSE_ORDER = input("choose_order", false, "The attacker picks the profile that fires next, to slay the most models");
const PROFILES = [FIRST_PROFILE + FIRST_ABILITIES] + MORE_WEAPONS;
const HAS_A_CHOICE = CHOOSE_ORDER && PROFILES.len() > 1;
for_advice(#{ choose_order: true });

metric("slain", "Models destroyed");
metric("destroyed", ["no", "yes"], "Whether every model is destroyed");
metric("wounds_lost", "Wounds that the unit loses, without the damage that is wasted");
add_up(["slain", "wounds_lost"]);
if HAS_A_CHOICE { aim("attacker", "most slain"); }

// Weapons fire, and dice are thrown, so many at a time. That keeps a large attack small enough to work out exactly.
const WEAPONS_AT_ONCE = 5;
const HANDFUL = 12;

// A round is the attacks of one profile. Profiles are numbered from 1.
fn start() {
    let waiting = [];
    for number in 1..=PROFILES.len() { waiting.push(number); }
    #{ lost: ALREADY_LOST, waiting: waiting }
}

fn one_round(fight) {
    let number = if HAS_A_CHOICE && fight.waiting.len() > 1 { choose("attacker", fight.waiting, "Which profile fires next?") } else { fight.waiting[0] };
    fight.waiting = without(fight.waiting, [number]);
    let weapon = PROFILES[number - 1];
    if PROFILES.len() > 1 { say(`Profile ${number} attacks`); }
    let unsaved = unsaved_wounds(weapon);
    say(`Wounds that get through: ${unsaved}`);
    for wound in 0..unsaved {
        if fight.lost == MODELS * WOUNDS { break; }
        // What exceeds the hurt model's wounds is wasted.
        fight.lost += min(damage_of(weapon), WOUNDS - fight.lost % WOUNDS);
    }
    say(`Models left: ${MODELS - slain(fight)}${if fight.lost % WOUNDS > 0 { `, one of them down to ${WOUNDS - fight.lost % WOUNDS} of its ${WOUNDS} wounds` } else { "" }}`);
    fight
}

fn unsaved_wounds(weapon) {
    let weapons = weapon.weapons;
    let unsaved = 0;
    while weapons > 0 {
        unsaved += fire(min(weapons, WEAPONS_AT_ONCE), weapon);
        weapons -= min(weapons, WEAPONS_AT_ONCE);
    }
    unsaved
}

// The wounds that get through from so many weapons.
fn fire(weapons, weapon) {
    let blast = if weapon.blast { round_down(MODELS / 5) } else { 0 };
    let attacks = roll(weapons * (weapon.attacks + blast), "attacks");
    let unsaved = 0;
    while attacks > 0 {
        unsaved += attack(min(attacks, HANDFUL), weapon);
        attacks -= min(attacks, HANDFUL);
    }
    unsaved
}

// The wounds that get through from so many attacks.
fn attack(attacks, weapon) {
    if weapon.torrent { return wound_all(attacks, weapon); }
    let rolled = test(attacks, weapon.skill, weapon.hit_modifier, 6, weapon.reroll_hits, "to hit");
    let lethal = if weapon.lethal_hits { rolled.critical } else { 0 };
    let to_wound = rolled.passed - lethal + roll(rolled.critical * weapon.sustained_hits, "sustained hits");
    if to_wound != rolled.passed { say(`Hits that roll to wound: ${to_wound}`); }
    wound_all(to_wound, weapon) + failed_saves(lethal, weapon, "saves against lethal hits")
}

fn wound_all(landed, weapon) {
    let unsaved = 0;
    while landed > 0 {
        unsaved += wound(min(landed, HANDFUL), weapon);
        landed -= min(landed, HANDFUL);
    }
    unsaved
}

// The wounds that get through from so many hits.
fn wound(landed, weapon) {
    let strength = weapon.strength;
    let need = if strength >= 2 * TOUGHNESS { 2 } else if strength > TOUGHNESS { 3 } else if strength == TOUGHNESS { 4 }
        else if 2 * strength > TOUGHNESS { 5 } else { 6 };
    let rerolls = if weapon.twin_linked { "all" } else { weapon.reroll_wounds };
    let rolled = test(landed, need, weapon.wound_modifier, weapon.anti, rerolls, "to wound");
    let devastating = if weapon.devastating_wounds { rolled.critical } else { 0 };
    devastating + failed_saves(rolled.passed - devastating, weapon, "saves")
}

// A 1 always fails, and a critical roll always passes.
fn test(number, need, modifier, critical, rerolls, reason) {
    let least = min(critical, max(2, need - max(-1, min(1, modifier))));
    let dice = switch rerolls {
        "ones" => reroll(1, number * d6),
        "all" => reroll(1..=least - 1, number * d6),
        _ => number * d6,
    };
    count(dice, #{ passed: least..=6, critical: critical..=6 }, `${reason} on ${least}+`)
}

fn failed_saves(wounds, weapon, reason) {
    let has_cover = COVER && (weapon.ap != 0 || SAVE > 3);
    let need = min(INVULNERABLE, SAVE + abs(weapon.ap) - if has_cover { 1 } else { 0 });
    if need > 6 { wounds } else { wounds - count(wounds * d6, #{ saved: need..=6 }, `${reason} on ${need}+`).saved }
}

fn damage_of(weapon) {
    let damage = roll(weapon.damage, "damage");
    if FEEL_NO_PAIN > 6 { damage } else { damage - count(damage * d6, #{ cancelled: FEEL_NO_PAIN..=6 }, `Feel No Pain on ${FEEL_NO_PAIN}+`).cancelled }
}

fn slain(fight) {
    round_down(fight.lost / WOUNDS)
}

fn is_over(fight) {
    fight.waiting.is_empty() || slain(fight) == MODELS
}

fn outcome(fight) {
    #{ slain: slain(fight), destroyed: slain(fight) == MODELS, wounds_lost: fight.lost - ALREADY_LOST }
}

// Another unit attacks the models that are left, with weapons of its own.
const USUAL_WEAPON = defaults(PROFILE + ABILITIES);

fn next_wave(fight) {
    if slain(fight) < MODELS {
        USUAL_WEAPON + #{ models: MODELS - slain(fight), already_lost: fight.lost % WOUNDS, more_weapons: [] }
    }
}
