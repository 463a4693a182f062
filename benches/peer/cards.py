"""The battle cards of Hannibal: Rome vs. Carthage. A hand is the count of each suit, with the wild reserves last."""

from functools import cache

from icepool import Deck, MultisetEvaluator, Order, UnsupportedOrder, d6

from .chain import Metrics, chances

Hand = tuple[int, ...]

DECK = (12, 9, 9, 8, 6, 4)
ENVELOPMENT, RESERVE = 4, 5
CARTHAGE = 0
# Of Carthage's general, and of Rome's.
RATINGS = (4, 2)


class Hands(MultisetEvaluator):
    def initial_state(self, order: Order, *_: object) -> tuple[Hand, Hand]:
        if order != Order.Ascending:
            raise UnsupportedOrder
        return (), ()

    def next_state(self, hands: tuple[Hand, Hand], _order: Order, _suit: int, dealt: tuple[int, int]) -> tuple:
        return hands[0] + dealt[:1], hands[1] + dealt[1:]


@cache
def without(hand: Hand, suit: int) -> Hand | None:
    """The hand after it plays the suit or else a reserve, if it can."""
    played = suit if hand[suit] else RESERVE
    return hand[:played] + (hand[played] - 1,) + hand[played + 1 :] if hand[played] else None


@cache
def lead(hand: Hand) -> tuple[int, Hand | None]:
    suit = hand.index(max(hand[:RESERVE]))
    return suit, without(hand, suit)


def battle(carthage_cards: int, rome_cards: int) -> Metrics:
    counterattacks = [chances(d6 <= rating)[True] for rating in RATINGS]

    @cache
    def leader_wins(leader: int, attacking: Hand, defending: Hand) -> float:
        suit, attacking = lead(attacking)
        if attacking is None:
            return 0
        defending = without(defending, suit)
        if defending is None:
            return 1
        if_lead_passes = 1 - leader_wins(1 - leader, defending, attacking)
        if suit == ENVELOPMENT:
            return if_lead_passes
        passes = counterattacks[1 - leader]
        return passes * if_lead_passes + (1 - passes) * leader_wins(leader, attacking, defending)

    deals = Hands().evaluate(Deck(dict(enumerate(DECK))).deal((carthage_cards, rome_cards)))
    carthage = sum(ways * leader_wins(CARTHAGE, *hands) for hands, ways in deals.items()) / deals.denominator()
    return {"winner": {"carthage": carthage, "rome": 1 - carthage}}
