"""What the opponent probably holds, given what good players keep and how this one has played."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from operator import mul
from typing import NamedTuple

from cribbage.analysis.internal import set_places, ways
from cribbage.cards import Card, Rank
from cribbage.engine._counts import Count, Ranks, graph_for, ranks_of
from cribbage.engine._model import Model
from cribbage.engine._settings import SETTINGS
from cribbage.game import Phase, View, ruled_out, unseen_cards
from cribbage.scoring import find_nobs, hand_points, rank_points, rank_sets


class Guess(NamedTuple):
    """One thing that the opponent may still hold."""

    ranks: Ranks
    shows: int  # what the whole hand counts in the show; 0 if the starter is not known
    weight: float
    ways: int = 0  # how many sets of real cards it stands for, where those were gone through


def is_exact(view: View) -> bool:
    """Say whether every holding is gone through: near the end, when few cards are hidden."""
    hidden = hidden_cards(view, 1 - seat_of(view))
    return hidden == 0 or (hidden <= SETTINGS.exact_cards and is_near_end(view))


def is_near_end(view: View) -> bool:
    holes = (target - score for target, score in zip(view.rules.targets, view.scores, strict=True))
    return min(holes) <= SETTINGS.near_end


def seat_of(view: View) -> int:
    assert view.seat is not None
    return view.seat


def laid_by(view: View, seat: int) -> list[Card]:
    return [played.card for played in view.laid if played.seat == seat]


def hidden_cards(view: View, seat: int) -> int:
    return view.rules.kept - len(laid_by(view, seat))


def could_hold(view: View, seat: int) -> list[Card]:
    barred = ruled_out(view, seat)
    return [card for card in unseen_cards(view) if not card.bit & barred]


def guesses(view: View, model: Model, total: int) -> list[Guess]:
    """Return the opponent's likely holdings, with whole-number weights that follow their odds.

    In an exact endgame, every possible holding is there. If not, the weights add up to
    ``total``, and the unlikeliest are left out.
    """
    likely = _likelihoods(view, model)
    if is_exact(view):
        holdings = _every_holding(view, likely)
        share = SETTINGS.exact_guesses / sum([each.weight for each in holdings])
        return [each._replace(weight=max(1, round(each.weight * share))) for each in holdings]
    draws = ways(hidden_cards(view, 1 - seat_of(view)), could_hold(view, 1 - seat_of(view)))
    weights = list(map(mul, draws, likely.values()))
    picks = _evenly_spaced(list(likely), weights, total)
    return list(_with_their_shows(view, picks))


def _likelihoods(view: View, model: Model) -> dict[Ranks, float]:
    """Weigh each set of hidden ranks: would it be kept, and would it be played like this?"""
    opponent = 1 - seat_of(view)
    laid, hands = ranks_of(laid_by(view, opponent)), rank_sets(hidden_cards(view, opponent))
    weights = _keep_rates(
        model, laid, view.rules.kept, opponent == view.dealer, _keeps_to_peg(view)
    )
    graph = graph_for(model)
    count, still_to_lay = graph.start(), list(laid)
    for played in view.laid:
        if played.total == played.card.pips:
            count = graph.start()
        if played.seat == opponent:
            chances = _chances_of_laying(count, played.card.rank, tuple(still_to_lay), hands)
            weights = list(map(mul, weights, chances))
            still_to_lay.remove(played.card.rank)
        count = count.after(played.card.rank)
    if view.phase is Phase.PLAY and opponent in view.to_act:  # so it has a card that fits
        highest = graph.start([card.rank for card in view.play]).highest
        weights = [w * (ranks[0] <= highest) for w, ranks in zip(weights, hands, strict=True)]
    return dict(zip(hands, weights, strict=True))


def _keeps_to_peg(view: View) -> bool:
    """Say whether the game is so nearly over that the opponent cares little for the show."""
    seat, rules = seat_of(view), view.rules
    ours, theirs = (rules.target - view.scores[each] for each in (seat, 1 - seat))
    pone, dealer = SETTINGS.pegging_decides
    return not rules.lowball and (
        theirs <= pone or (seat != view.dealer and (theirs <= dealer or ours <= pone))
    )


@lru_cache(maxsize=16)
def _rates_of_whole_hands(model: Model, kept: int, dealer: bool, to_peg: bool) -> Sequence[float]:
    rates = model.keep_rates(kept, of_dealer=dealer)
    if not to_peg:
        return rates
    return [
        rate**SETTINGS.care_for_the_show
        * SETTINGS.taste_for_low_cards ** sum([(r < 5) - (r > 9) for r in ranks])
        for rate, ranks in zip(rates, rank_sets(kept), strict=True)
    ]


@lru_cache(maxsize=64)
def _keep_rates(
    model: Model, laid: Ranks, kept: int, dealer: bool, to_peg: bool
) -> Sequence[float]:
    rates, places = _rates_of_whole_hands(model, kept, dealer, to_peg), set_places(kept)
    # A fifth card of a rank cannot be drawn, so its rate makes no difference.
    return [
        rates[places.get(tuple(sorted(laid + held)), 0)] for held in rank_sets(kept - len(laid))
    ]


def _chances_of_laying(
    count: Count, rank: int, known: Ranks, hands: Sequence[Ranks]
) -> list[float]:
    """For each set of hidden ranks: how likely was this rank, from those and the known ones?"""
    liking = count.liked()
    alone = [*liking.weights, *[0.0] * (len(Rank) - count.highest)]
    chances = []
    for hidden in hands:
        odds: dict[int, float] = {}
        for held in known + hidden:
            odds[held] = alone[held] * liking.for_a_pair if held in odds else alone[held]
        chances.append(SETTINGS.surprise + odds[rank] / sum(odds.values()))
    return chances


def _every_holding(view: View, likely: dict[Ranks, float]) -> list[Guess]:
    """Go through the real cards, so that a flush or nobs is counted where there is one."""
    opponent = 1 - seat_of(view)
    laid, starter = laid_by(view, opponent), view.starter
    found = Counter[tuple[Ranks, int]]()
    for cards in combinations(could_hold(view, opponent), hidden_cards(view, opponent)):
        shows = hand_points([*laid, *cards], starter, rules=view.rules) if starter else 0
        found[tuple([card.rank for card in cards]), shows] += 1
    return [
        Guess(tuple(map(int, ranks)), shows, likely[ranks] * number, number)
        for (ranks, shows), number in found.items()
        if likely[ranks]
    ]


def _evenly_spaced(hands: list[Ranks], weights: list[float], total: int) -> list[tuple[Ranks, int]]:
    """Pick ``total`` hands, each as often as it is probable.

    Lay the weights end to end, and pick at equal steps along them. Unlike random picks, that gives
    one view one answer.
    """
    ends = list(accumulate(weights))
    step = ends[-1] / total
    picked = Counter([bisect(ends, (pick + 0.5) * step) for pick in range(total)])
    return [(hands[place], times) for place, times in picked.items()]


def _with_their_shows(view: View, picks: list[tuple[Ranks, int]]) -> Iterator[Guess]:
    """Count each hand by its ranks, and give nobs to the right share of those with a jack."""
    starter, laid = view.starter, laid_by(view, 1 - seat_of(view))
    if starter is None:
        yield from (Guess(ranks, 0, weight) for ranks, weight in picks)
        return
    seen, nobs = (*ranks_of(laid), starter.rank), len(find_nobs(laid, starter))
    jacks = [card for card in unseen_cards(view) if card.rank is Rank.JACK]
    share, owed = len(find_nobs(jacks, starter)) / max(1, len(jacks)), 0.5
    for ranks, weight in picks:
        shows = rank_points(seen + ranks) + nobs
        owed += weight * share * ranks.count(Rank.JACK)
        with_nobs = min(weight, int(owed))
        owed -= with_nobs
        if with_nobs:
            yield Guess(ranks, shows + 1, with_nobs)
        if with_nobs < weight:
            yield Guess(ranks, shows, weight - with_nobs)
