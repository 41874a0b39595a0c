"""What the opponent probably holds, given what good players keep and how this one has played."""

from collections.abc import Sequence
from functools import cache
from math import prod
from operator import mul
from typing import NamedTuple

from cribbage.analysis.internal import set_places, ways
from cribbage.cards import Rank
from cribbage.game import View, ruled_out, unseen_cards
from cribbage.players._counts import new_count
from cribbage.scoring import rank_sets
from cribbage.tables import table

# How much less likely a rank is to be held, in hundredths, once it has been passed over.
_IF_IT_SCORED_MORE = 10
_IF_PREFERRED = (25, 70)  # by a bold player, and by a careful one


class Guess(NamedTuple):
    style: int  # an index into Count.preferences
    ranks: tuple[int, ...]  # the cards still held
    weight: int


def guesses(view: View, opponent: int, total: int) -> list[Guess]:
    """Share so much weight among the opponent's possible hands and styles."""
    size, least = view.hand_sizes[opponent], ruled_out(view, opponent)
    if not size:
        return [Guess(0, (), total)]
    hands = rank_sets(size)
    draws = ways(size, [card for card in unseen_cards(view) if not card.bit & least])
    prior = list(map(mul, draws, _keep_rates(laid_by(view, opponent), opponent == view.dealer)))
    weights: list[int] = []
    for factors in _passed_over(view, opponent):
        if size == view.rules.kept:
            weights += prior
        else:
            factor = factors.__getitem__
            weights += [w * prod(map(factor, ranks)) for w, ranks in zip(prior, hands, strict=True)]
    # Evenly spaced picks, not random ones, so that one view always gives one answer.
    whole, running, given = sum(weights), 0, 0
    found = []
    for place, weight in enumerate(weights):
        running += weight * total
        if 2 * running > (2 * given + 1) * whole:
            due = (2 * running + whole) // (2 * whole)
            found.append(Guess(place // len(hands), hands[place % len(hands)], due - given))
            given = due
    return found


def laid_by(view: View, seat: int) -> tuple[int, ...]:
    return tuple(sorted([played.card.rank for played in view.laid if played.seat == seat]))


@cache
def _keep_rates(laid: tuple[int, ...], dealer: bool) -> Sequence[int]:
    rates, places = table("keeps")["dealer" if dealer else "pone"], set_places(4)
    return [rates[places[tuple(sorted(laid + held))]] for held in rank_sets(4 - len(laid))]


def _passed_over(view: View, opponent: int) -> list[list[int]]:
    """For each style, weigh each rank by the times that the opponent might have played it."""
    styles = [[100] * (len(Rank) + 1) for _ in _IF_PREFERRED]
    count = new_count()
    for played in view.laid:
        rank = played.card.rank
        if played.total == played.card.pips:
            count = new_count()
        if played.seat == opponent:
            for factors, order, usual in zip(
                styles, count.preferences(), _IF_PREFERRED, strict=True
            ):
                for other in order[: order.index(rank)]:
                    scored_more = count.points[other] > count.points[rank]
                    factor = _IF_IT_SCORED_MORE if scored_more else usual
                    factors[other] = max(1, factors[other] * factor // 100)
        count = count.after(rank)
    return styles
