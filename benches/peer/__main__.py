"""python3 -m peer GAME SETTINGS LIMIT

Solves a game with the SETTINGS, which are JSON. Prints as JSON each metric's `chances` and the CPU `seconds` that they
took after the imports, or `null` if they need more than LIMIT seconds.
"""

import gc
import json
import signal
import sys
import time

from . import cards, duel, land, questions, risk, sea, single_rolls

GAMES = {
    "aa-land": land.with_costs,
    "aa-sea": sea.battle,
    "axis-and-allies": land.with_survivors,
    "bloodbowl": single_rolls.block,
    "crt": single_rolls.odds_ratio,
    "duel": duel.duel,
    "hannibal": cards.battle,
    "infinity": single_rolls.face_to_face,
    "risk": risk.attack,
    "wh40k": single_rolls.shooting,
    **questions.QUESTIONS,
}


def give_up(*_: object) -> None:
    print("null")
    sys.exit()


game, settings, limit = GAMES[sys.argv[1]], json.loads(sys.argv[2]), int(sys.argv[3])
signal.signal(signal.SIGALRM, give_up)
signal.alarm(limit)
# The collector would only search the caches again and again.
gc.disable()
start = time.process_time()
chances = game(**settings)
seconds = time.process_time() - start
signal.alarm(0)
print(json.dumps({"chances": chances, "seconds": seconds}))
