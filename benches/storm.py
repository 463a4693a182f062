"""python3 storm.py ATTACKERS DEFENDERS

Solves Dutch Risk with the Storm model checker. Prints as JSON the defenders' best `chance`, the `states` of Storm's
model, and the CPU `seconds` that building and checking it took, after the imports.

The model is the smallest that keeps the choice: a state has the armies and the attacker's two highest dice, and the
chances of each pair of dice are worked out beforehand.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import stormpy

Dice = tuple[int, ...]


def falls(count: int) -> Counter[Dice]:
    """How many ways give each pair of highest dice."""
    return Counter(tuple(sorted(fall, reverse=True)[:2]) for fall in product(range(1, 7), repeat=count))


def losses(attack: Dice, dice: int) -> Counter[tuple[int, int]]:
    """How many ways of the defence cost the attackers and the defenders so many armies."""
    ways: Counter[tuple[int, int]] = Counter()
    for defence, count in falls(dice).items():
        wins = [attacking > defending for attacking, defending in zip(attack, defence)]
        ways[wins.count(False), wins.count(True)] += count
    return ways


def model(attackers: int, defenders: int) -> str:
    """In the PRISM language. `roll` is 0 between rounds, and otherwise the number of the attack."""
    numbers = {attack: number for number, attack in enumerate([*falls(1), *falls(2)], start=1)}
    commands = []
    for count, armies in [(1, "a=1"), (2, "a=2"), (3, "a>2")]:
        updates = " + ".join(f"{ways}/{6**count}:(roll'={numbers[attack]})" for attack, ways in falls(count).items())
        commands.append(f"[] roll=0 & {armies} & d>0 -> {updates};")
    for (attack, number), dice in product(numbers.items(), [1, 2]):
        updates = " + ".join(
            f"{ways}/{6**dice}:(a'=a-{own})&(d'=d-{other})&(roll'=0)" for (own, other), ways in losses(attack, dice).items()
        )
        commands.append(f"[] roll={number} & d>={dice} -> {updates};")
    variables = [f"a: [0..{attackers}] init {attackers};", f"d: [0..{defenders}] init {defenders};", f"roll: [0..{len(numbers)}] init 0;"]
    return "\n".join(["mdp", "module risk", *variables, *commands, "[] a=0 | d=0 -> true;", "endmodule"])


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "risk.nm"
    path.write_text(model(int(sys.argv[1]), int(sys.argv[2])))
    start = time.process_time()
    program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties("Pmax=? [F a=0]", program)
    built = stormpy.build_model(program, properties)
    result = stormpy.model_checking(built, properties[0], only_initial_states=True)
    seconds = time.process_time() - start
print(json.dumps({"chance": result.get_value(built.initial_states[0]), "states": built.nr_states, "seconds": seconds}))
