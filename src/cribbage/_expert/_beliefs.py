"""What the opponent in a game for two probably holds, and what the show may bring.

This is Bayes' rule. A holding's weight starts as the number of ways to deal it, times how often
good players keep it at these scores. For each card that the opponent has laid, the weight is then
multiplied by the chance of laying that card from that hand.

A go rules out every rank that would have fitted. Good players keep flushes, so their hand is
likelier to be one than by chance, most of all if its ranks are poor.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, combinations
from math import prod
from typing import TypeAlias

from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Policy, finish_of
from cribbage._expert._outlook import (
    could_hold,
    current_count,
    hidden_cards,
    holes_of,
    ranks_laid,
    their_role,
)
from cribbage._models import (
    CLOSE,
    Keeps,
    Model,
    Odds,
    Ranks,
    count_of,
    odds_of,
    ranks_of,
    ways,
)
from cribbage._partial import (
    AnyCard,
    PartView,
    counts_of,
    flush_chances,
    named_in,
    points_by_suit,
    rank_alone,
    suit_chances,
)
from cribbage.cards import Rank
from cribbage.game import Phase
from cribbage.scoring import find_heels, rank_row, rank_sets, score_of

GUESSES = 80  # the size of a sample of holdings, at an effort of 1
MORE_GUESSES = 800  # divided by the square of their holes: near the end, one card may decide
FEW = 2  # with no more hidden cards than this, every holding is used in place of a sample
SURPRISE = 0.01  # added to the chance of each card laid, so that odd play never rules a hand out
# Cards that would have helped a hand are seldom thrown from it, so they are likelier to be cut.
# Each point that a starter adds to a hand adds this share to the hand's weight.
HELPFUL = 0.02

# The scores that a whole hand may make in the show, as (points, chance). There can be several,
# since suits are not guessed, and the starter may not be known.
Shows: TypeAlias = tuple[tuple[int, float], ...]
# A holding that the opponent may have: the ranks not yet laid, its chance, and the hand's scores.
Guess: TypeAlias = tuple[Ranks, float, Shows]


class PartlySeen:
    """A hand or crib made of the ``seen`` cards, and ``hidden`` more from among the ``unseen``.

    Each attribute is keyed by the set of ranks that the hidden cards may have.

    Attributes:
        ways: The number of ways to draw those ranks.
        rank_points: The whole hand's points for fifteens, pairs and runs, with any starter.
        flushes: The chance that the cards are all of one suit, where there is any.
    """

    def __init__(
        self,
        view: PartView,
        seen: Sequence[AnyCard],
        hidden: int,
        unseen: Sequence[AnyCard],
        *,
        crib: bool = False,
    ) -> None:
        self._seen, self._starter, self._crib = seen, view.starter, crib
        self._named = named_in(view.seen_cards())
        self.ways = dict(zip(rank_sets(hidden), ways(hidden, unseen), strict=True))
        row = rank_row(ranks_of([*seen, view.starter] if view.starter else seen), hidden)
        self.rank_points = dict(zip(self.ways, row, strict=True))
        self._cuts = ways(1, view.unseen_cards())
        # For flush and nobs, the rank with the most suits unseen stands for an unknown starter.
        likeliest = max(Rank, key=lambda rank: (rank != Rank.JACK, self._cuts[rank - 1]))
        self._by_suit = view.starter or rank_alone(likeliest)
        self._has_a_jack = Rank.JACK in ranks_of(seen)
        self.flushes: dict[Ranks, float] = defaultdict(float)
        others = sorted({*ranks_of(unseen)} - {*ranks_of(seen)})
        for suit, so_far in enumerate(flush_chances(seen, self._named)):
            if not so_far:
                continue
            chances = {rank: suit_chances(rank_alone(rank), self._named)[suit] for rank in others}
            for ranks in combinations(filter(chances.get, others), hidden):
                self.flushes[ranks] += prod(map(chances.__getitem__, ranks), start=so_far)

    def totals(self, ranks: Ranks, rate: float = 1, for_a_flush: float = 0) -> dict[int, float]:
        """Return the weight of each score that the hand can make, if ``ranks`` are hidden in it.

        Each way to draw those ranks weighs ``rate``, plus ``for_a_flush`` if it makes a flush.
        """
        by_rank = {self.rank_points[ranks]: 1.0} if self._starter else self._with_each_cut(ranks)
        by_suit = [(0, 0, 1.0)]
        if ranks in self.flushes or self._has_a_jack or Rank.JACK in ranks:
            hand = [*self._seen, *map(rank_alone, ranks)]
            by_suit = points_by_suit(hand, self._by_suit, self._named, crib=self._crib)
        totals: dict[int, float] = defaultdict(float)
        for flush, nobs, chance in by_suit:
            weight = self.ways[ranks] * chance * (rate + for_a_flush if flush else rate)
            for points, share in by_rank.items():
                totals[points + flush + nobs] += weight * share
        return totals

    def _with_each_cut(self, hidden: Ranks) -> dict[int, float]:
        """Return the weight of each score for fifteens, pairs and runs, over every starter."""
        found: dict[int, float] = defaultdict(float)
        row, sure = (
            rank_row(tuple(sorted(ranks_of(self._seen) + hidden)), 1),
            self.rank_points[hidden],
        )
        for rank, (points, cards) in enumerate(zip(row, self._cuts, strict=True), 1):
            found[points] += (cards - hidden.count(rank)) * (1 + HELPFUL * (points - sure))
        return found


def their_hand(view: PartView) -> tuple[PartlySeen, list[Ranks]]:
    """Return the opponent's hand as far as it is seen, and each holding that it may have."""
    opponent = 1 - view.seat
    laid, unseen = view.laid_by(opponent), could_hold(view, opponent)
    hand = PartlySeen(view, laid, hidden_cards(view), unseen)
    holdings = [ranks for ranks, draws in hand.ways.items() if draws]
    if view.phase is Phase.PLAY and opponent in view.to_act:  # so it has a card that fits
        highest = current_count(view).highest
        holdings = [ranks for ranks in holdings if ranks[0] <= highest]
    return hand, holdings


def guesses(view: PartView, objective: Objective, effort: float) -> list[Guess]:
    """Return the opponent's possible holdings, with chances that add up to 1.

    If many cards are hidden, it is only a sample, whose size grows with ``effort``.
    """
    hand, rates, weights = _weighed(view, objective)
    if (hidden := hidden_cards(view)) > FEW:
        source, before, they = hand, weights, holes_of(view)[1]
        is_plain_cut = view.starter and not find_heels(view.starter)
        if is_plain_cut and hidden == view.rules.kept and they <= CLOSE:
            # Reweigh the throws' own sample, so that a throw is worth the mean of what follows it.
            source, _, before = _weighed(view._replace(starter=None), objective)
        # Sorted by score, so that the sample has the right share of good and bad hands.
        by_score = sorted(before, key=source.rank_points.__getitem__)
        sample_size = max(1, round(effort * (GUESSES + MORE_GUESSES // max(2, they) ** 2)))
        picks = _evenly_picked({ranks: before[ranks] for ranks in by_score}, sample_size)
        weights = {r: n * weights[r] / before[r] for r, n in picks.items() if r in weights}
    found, total_weight = list[Guess](), sum(weights.values())
    for ranks, weight in weights.items():
        totals = hand.totals(ranks, *rates[ranks])
        whole = sum(totals.values())
        shows = tuple([(points, share / whole) for points, share in totals.items()])
        found.append((ranks, weight / total_weight, shows))
    return found


def _weighed(view: PartView, objective: Objective) -> tuple[PartlySeen, Keeps, dict[Ranks, float]]:
    """Return their hand as far as it is seen, and each holding's keep rates and its weight."""
    hand, holdings = their_hand(view)
    began, turns = _their_turns(view, objective)
    laid = ranks_of(view.laid_by(1 - view.seat))
    heels = score_of(find_heels(view.starter)).total if view.starter and not view.owns_crib else 0
    keeps = their_role(view, objective.model).keeps_at(view.rules.kept, began + heels)
    rates = {ranks: keeps[tuple(sorted(laid + ranks))] for ranks in holdings} if laid else keeps
    before_the_cut = dict(zip(hand.ways, rank_row(laid, hidden_cards(view)), strict=True))
    weights = {}
    for ranks in holdings:
        rate, for_a_flush = rates[ranks]
        rate += hand.flushes.get(ranks, 0) * for_a_flush
        helped = hand.rank_points[ranks] - before_the_cut[ranks]
        weights[ranks] = hand.ways[ranks] * rate * (1 + HELPFUL * helped)
    for policy, rank_laid, laid_since in turns:
        for ranks in weights:
            chances = policy.chances(tuple(sorted(laid_since + ranks)))
            likelihood = next(chance for chance, rank, _ in chances if rank == rank_laid)
            weights[ranks] *= SURPRISE + likelihood
    return hand, rates, weights


def their_hand_odds(likely: Sequence[Guess]) -> Odds:
    """Return the odds of their hand's score over the ``likely`` guesses."""
    return odds_of(
        (points, chance * share) for _, chance, shows in likely for points, share in shows
    )


def _their_turns(
    view: PartView, objective: Objective
) -> tuple[int, list[tuple[Policy, int, Ranks]]]:
    """Return their holes to go as the play began, and three things for each card that they laid.

    Those are their policy at that turn, the rank laid, and all the ranks that they have laid from
    that turn on. With their present holding, that is the hand that they chose from.
    """
    ranks, count, counts, pegged = ranks_laid(view), count_of(), [], []
    ends = [len(each) == 1 for each in counts_of(view.laid)[1:]] + [not view.play]
    for rank, seat, ends_count in zip(ranks, view.layers, ends, strict=False):
        after = count.after(rank)
        counts.append(count)
        pegged.append((count.points[rank] + after.go * ends_count) * (seat != view.seat))
        count = count_of() if ends_count else after
    holes = [*accumulate(pegged[::-1], initial=holes_of(view)[1])][::-1]  # before each card
    theirs, turns = [at for at, seat in enumerate(view.layers) if seat != view.seat], []
    for earlier_turns, at in enumerate(theirs):
        we_said_go = counts[at].total > 0 and at - 1 in theirs
        we_had_laid = at - earlier_turns
        our_cards = 0 if we_said_go else view.rules.kept - we_had_laid
        finish = finish_of(objective, not view.owns_crib, holes[at], ours=False)
        policy = Policy(objective, counts[at], ranks[:at], holes[at], our_cards, finish)
        turns.append((policy, ranks[at], tuple([ranks[each] for each in theirs[earlier_turns:]])))
    return holes[0], turns


def _evenly_picked(weights: dict[Ranks, float], picks: int) -> dict[Ranks, float]:
    """Sample ``picks`` holdings by their ``weights``, and return how often each was picked.

    This is systematic sampling: lay the weights end to end, and pick at equal steps along them.
    Nothing is random, so a view always gets the same answer.
    """
    holdings, ends = list(weights), list(accumulate(weights.values()))
    step = ends[-1] / picks
    return dict(Counter([holdings[bisect(ends, (pick + 0.5) * step)] for pick in range(picks)]))


def our_hand_odds(view: PartView) -> Odds:
    """Return the odds of our hand's score, over every possible starter if it is not known."""
    return odds_of(view.scores_of(view.held).distribution.items())


def crib_odds(view: PartView, model: Model) -> Odds:
    """Return the odds of the crib's score, weighing each throw by how often the others make it.

    If the starter or our own throw is not known, they are the odds of an average crib.
    """
    if view.starter is None or len(view.discards) != view.rules.discarded:
        return model.crib
    size, rates, _ = their_role(view, model).throws
    crib = PartlySeen(view, view.discards, size, view.unseen_cards(), crib=True)
    return odds_of(
        total
        for (ranks, draws), rate in zip(crib.ways.items(), rates, strict=True)
        if draws
        for total in crib.totals(ranks, rate).items()
    )
