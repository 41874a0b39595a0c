"""A plain scorer, written from the rules. It shares no code with the library.

Cards are two-letter texts, such as "5H" and "TD".
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "A23456789TJQK"
PACK = [rank + suit for rank in RANKS for suit in "CDHS"]


@cache
def order(card):
    return RANKS.index(card[0]) + 1


@cache
def pips(card):
    return min(order(card), 10)


def count(cards):
    return sum(map(pips, cards))


def is_run(cards):
    ranks = sorted(map(order, cards))
    return len(cards) >= 3 and ranks == list(range(ranks[0], ranks[0] + len(cards)))


def subsets(cards):
    return [set(some) for size in range(2, len(cards) + 1) for some in combinations(cards, size)]


def rank_items(cards):
    """Return (kind, cards, points) for each fifteen, pair and run."""
    sets = subsets(cards)
    runs = [some for some in sets if is_run(some)]
    return (
        [("fifteen", some, 2) for some in sets if count(some) == 15]
        + [("pair", some, 2) for some in sets if len(some) == 2 and len({c[0] for c in some}) == 1]
        + [("run", run, len(run)) for run in runs if not any(run < other for other in runs)]
    )


def suit_items(hand, starter, crib):
    items = []
    if len({card[1] for card in [*hand, starter]}) == 1:
        items.append(("flush", {*hand, starter}, len(hand) + 1))
    elif len({card[1] for card in hand}) == 1 and not crib:
        items.append(("flush", set(hand), len(hand)))
    if "J" + starter[1] in hand:
        items.append(("nobs", {"J" + starter[1]}, 1))
    return items


def show_items(hand, starter, crib=False):
    return rank_items([*hand, starter]) + suit_items(hand, starter, crib)


def show(hand, starter, crib=False):
    return sum(points for _, _, points in show_items(hand, starter, crib))


def peg(cards):
    """Return what the last of these cards pegs, without the go."""
    points = 2 if count(cards) in (15, 31) else 0
    for size, worth in ((4, 12), (3, 6), (2, 2)):
        if len(cards) >= size and len({card[0] for card in cards[-size:]}) == 1:
            points += worth
            break
    return points + max(
        [size for size in range(len(cards) + 1) if size and is_run(cards[-size:])] or [0]
    )


def play_out(hands, choose, single_count=False):
    """Play a whole pegging, hands[0] leading. Return [seat, card, count, points] for each card."""
    hands = [list(hand) for hand in hands]
    log, table, seat, passes = [], [], 0, 0
    while any(hands):
        fitting = [card for card in hands[seat] if count([*table, card]) <= 31]
        if fitting:
            card = choose(seat, fitting, table)
            hands[seat].remove(card)
            table.append(card)
            log.append([seat, card, count(table), peg(table)])
            passes = 0
        else:
            passes += 1
        if passes == len(hands) or not any(hands):
            log[-1][3] += count(table) != 31
            if single_count:
                break
            table, seat, passes = [], log[-1][0], 0
        seat = (seat + 1) % len(hands)
    return log


def every_rank_set(size):
    """Yield real cards for every combination of ranks."""
    for ranks in combinations_with_replacement(RANKS, size):
        if all(ranks.count(rank) <= 4 for rank in ranks):
            yield [rank + "CDHS"[place % 4] for place, rank in enumerate(ranks)]
