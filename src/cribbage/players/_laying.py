"""Value each card that can be laid."""

from collections.abc import Callable
from functools import reduce

from cribbage.analysis.internal import CribOdds, good_habits, is_modelled, rank_row
from cribbage.cards import Card
from cribbage.game import PlayCard, View, unseen_cards
from cribbage.players._advice import Advice, advice_of
from cribbage.players._beliefs import Guess, guesses, laid_by
from cribbage.players._counts import Count, new_count
from cribbage.players._endgame import TheShow, holes_to_go, is_near_end, odds_of
from cribbage.players._search import Search, choices
from cribbage.scoring import find_nobs, hand_points, play_points, rank_points

# Guesses at the opponent's hand, by the cards that we hold. The search is longest with four.
_GUESSES = {4: 120, 3: 300, 2: 400, 1: 400}
_WIN = 1_000_000  # beside this, a point only breaks ties


def weigh_cards(view: View, seat: int) -> list[Advice]:
    cards = [card for card in view.hand if view.play.accepts(card)]
    ranked = (
        _look_ahead(view, seat, cards) if is_modelled(view.rules) else _glance(view, seat, cards)
    )
    return [advice for *_, advice in sorted(ranked, reverse=True)]


def _glance(view: View, seat: int, cards: list[Card]) -> list[tuple[float, Card, Advice]]:
    """Take the points now, less those of a reply with any unseen card that fits."""
    sign = -1 if view.rules.lowball else 1
    unseen = unseen_cards(view)
    ranked = []
    for card in cards:
        after = view.play.add(card)
        replies = [play_points(after, reply) for reply in unseen if after.accepts(reply)]
        now, later = play_points(view.play, card), -sum(replies) / max(1, len(replies))
        advice = advice_of(PlayCard(seat, card), now=sign * now, later=sign * later)
        ranked.append((advice.value, card, advice))
    return ranked


def _look_ahead(view: View, seat: int, cards: list[Card]) -> list[tuple[float, Card, Advice]]:
    ours = tuple([int(card.rank) for card in view.hand])
    holes, weight = holes_to_go(view, seat), _GUESSES[len(ours)]
    theirs = guesses(view, 1 - seat, weight)
    worth = _win_chance(view, seat, theirs) if is_near_end(holes) else int.__sub__
    search = Search(theirs, worth, holes)
    count = reduce(Count.after, [card.rank for card in view.play], new_count())
    values = {
        rank: search.value(count, rank, rest) / weight
        for rank, rest in choices(ours)
        if rank <= count.highest
    }
    ranked = []
    for card in cards:
        action, value, now = PlayCard(seat, card), values[card.rank], count.points[card.rank]
        if is_near_end(holes):
            board, at_once, whole = (
                round(min(1, max(0, each / _WIN)), 4)
                for each in (worth(0, 0), worth(now, 0), value)
            )
            parts = {"board": board, "now": at_once - board, "later": whole - at_once}
            advice = advice_of(action, "win chance", **parts)
        else:
            advice = advice_of(action, now=now, later=value - now)
        ranked.append((value, card, advice))
    return ranked


def _win_chance(view: View, seat: int, theirs: list[Guess]) -> Callable[[int, int], int]:
    starter, dealer = view.starter, seat == view.dealer
    assert starter is not None
    kept = view.hand.add([played.card for played in view.laid if played.seat == seat])
    # Of flushes and nobs in unseen cards we know too little to count them.
    nobs = len(find_nobs([each.card for each in view.laid if each.seat != seat], starter))
    seen = (*laid_by(view, 1 - seat), starter.rank)
    their_hand = odds_of((rank_points(seen + ranks) + nobs, weight) for _, ranks, weight in theirs)
    throws = CribOdds(kept.add(view.discards), good_habits(of_dealer=not dealer)).by_starter
    cribs = rank_row(tuple([card.rank for card in view.discards.add(starter)]), 2)
    nobs = len(find_nobs(view.discards.cards, starter))
    crib = odds_of(zip([points + nobs for points in cribs], throws[starter.rank - 1], strict=True))
    show = TheShow(dealer=dealer, their_hand=their_hand, crib=crib)
    (ours, their_holes), hand = holes_to_go(view, seat), hand_points(kept, starter)

    def worth(we: int, they: int) -> int:
        if we >= ours or they >= their_holes:
            return _WIN if we >= ours else 0
        return round(_WIN * show.chance(ours - we - hand, their_holes - they)) + we - they

    return worth
