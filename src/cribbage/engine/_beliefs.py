"""What the opponent probably holds, given what good players keep and how this one has played."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from operator import mul
from typing import NamedTuple

from cribbage.analysis.internal import set_places, ways
from cribbage.cards import KnownCard, Rank
from cribbage.engine._counts import Count, Ranks, graph_for, ranks_of
from cribbage.engine._model import Model
from cribbage.engine._settings import SETTINGS
from cribbage.game import Phase, ruled_out
from cribbage.known import KnownView
from cribbage.scoring import nobs_points, points_known, rank_points, rank_sets


class Guess(NamedTuple):
    """One thing that the opponent may still hold."""

    ranks: Ranks
    shows: int  # what the whole hand counts in the show; 0 if the starter is not known
    weight: float
    ways: int = 0  # how many sets of real cards it stands for, where those were gone through


def is_exact(view: KnownView) -> bool:
    """Say whether every holding is gone through: near the end, when few cards are hidden."""
    hidden = hidden_cards(view, 1 - view.seat)
    return hidden == 0 or (hidden <= SETTINGS.exact_cards and is_near_end(view))


def is_near_end(view: KnownView) -> bool:
    holes = (target - score for target, score in zip(view.rules.targets, view.scores, strict=True))
    return min(holes) <= SETTINGS.near_end


def hidden_cards(view: KnownView, seat: int) -> int:
    return view.rules.kept - len(view.laid_by(seat))


def could_hold(view: KnownView, seat: int) -> list[KnownCard]:
    barred = ruled_out(seat, view.gos, [played.total for played in view.laid], not view.play)
    return [card for card in view.unseen_cards() if not card.mask & barred]


def guesses(view: KnownView, model: Model, total: int) -> list[Guess]:
    """Return the opponent's likely holdings, with whole-number weights that follow their odds.

    In an exact endgame, every possible holding is there. If not, the weights add up to
    ``total``, and the unlikeliest are left out.
    """
    likely = _likelihoods(view, model)
    if is_exact(view):
        holdings = _every_holding(view, likely)
        share = SETTINGS.exact_guesses / sum([each.weight for each in holdings])
        return [each._replace(weight=max(1, round(each.weight * share))) for each in holdings]
    draws = ways(hidden_cards(view, 1 - view.seat), could_hold(view, 1 - view.seat))
    weights = list(map(mul, draws, likely.values()))
    picks = _evenly_spaced(list(likely), weights, total)
    return list(_with_their_shows(view, picks))


def _likelihoods(view: KnownView, model: Model) -> dict[Ranks, float]:
    """Weigh each set of hidden ranks: would it be kept, and would it be played like this?"""
    opponent = 1 - view.seat
    laid, hands = ranks_of(view.laid_by(opponent)), rank_sets(hidden_cards(view, opponent))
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


def _keeps_to_peg(view: KnownView) -> bool:
    """Say whether the game is so nearly over that the opponent cares little for the show."""
    seat, rules = view.seat, view.rules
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


def _every_holding(view: KnownView, likely: dict[Ranks, float]) -> list[Guess]:
    """Go through the cards themselves, so that a flush or nobs is counted where there is one."""
    opponent = 1 - view.seat
    laid, starter = view.laid_by(opponent), view.starter
    found = Counter[tuple[Ranks, int]]()
    for cards in combinations(could_hold(view, opponent), hidden_cards(view, opponent)):
        shows = points_known([*laid, *cards], starter) if starter else 0
        found[tuple([card.rank for card in cards]), shows] += 1
    # They are sorted so that the order of the suits changes nothing.
    return [
        Guess(tuple(map(int, ranks)), shows, likely[ranks] * number, number)
        for (ranks, shows), number in sorted(found.items())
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


def share_of_nobs(unseen: Sequence[KnownCard], starter: KnownCard) -> float:
    """Return the chance that a jack from among these cards is nobs."""
    jacks = [card for card in unseen if card.rank == Rank.JACK]
    return nobs_points(jacks, starter) / max(1, len(jacks))


def _with_their_shows(view: KnownView, picks: list[tuple[Ranks, int]]) -> Iterator[Guess]:
    """Count each hand by its ranks, and give nobs to the right share of those with a jack."""
    starter, laid = view.starter, view.laid_by(1 - view.seat)
    if starter is None:
        yield from (Guess(ranks, 0, weight) for ranks, weight in picks)
        return
    seen, nobs = (*ranks_of(laid), starter.rank), nobs_points(laid, starter)
    share, owed = share_of_nobs(view.unseen_cards(), starter), 0.5
    for ranks, weight in picks:
        shows = rank_points(seen + ranks) + nobs
        owed += weight * share * ranks.count(Rank.JACK)
        with_nobs = min(weight, int(owed))
        owed -= with_nobs
        if with_nobs:
            yield Guess(ranks, shows + 1, with_nobs)
        if with_nobs < weight:
            yield Guess(ranks, shows, weight - with_nobs)
