"""What the opponent in a game for two probably holds, and what the show may bring.

This is Bayes' rule. A holding's weight starts as the number of ways to deal it, times how often
good players keep it. For each card that the opponent has laid, the weight is then multiplied by the
chance of laying that card from that hand.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, repeat
from math import exp, prod
from typing import NamedTuple

from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Policy
from cribbage._expert._outlook import current_count, hidden_cards, holes_of, ranks_laid, their_role
from cribbage._models import (
    ONE,
    Count,
    Model,
    Odds,
    Ranks,
    count_of,
    odds_of,
    ranks_of,
    set_indexes,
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
from cribbage.game import Phase, ruled_out
from cribbage.scoring import rank_row, rank_sets

GUESSES = 80  # the size of a sample of holdings, at an effort of 1
FEW = 2  # with no more hidden cards than this, every holding is used in place of a sample
SURPRISE = 0.01  # added to the chance of each card laid, so that odd play never rules a hand out
# A dealer with 16 holes to go keeps cards for the show, and one with 8 keeps them for the play.
BRINK = 8, 16
TASTE = 2  # for the latter, each net point that a keep pegs adds this to the log of its rate


class Guess(NamedTuple):
    """A holding that the opponent may have, and its chance."""

    ranks: Ranks  # the cards not yet laid
    chance: float
    # The scores that the whole hand may make in the show, as (points, chance). Suits are not
    # guessed, so there can be several. Without a starter, the only score is 0.
    shows: Sequence[tuple[int, float]]


def nearness(holes: int, close: int, far: int) -> float:
    """Return 0 with ``far`` holes to go or more, rising evenly to 1 with ``close`` or fewer."""
    return min(1.0, max(0.0, (far - holes) / (far - close)))


def could_hold(view: PartView, seat: int) -> list[AnyCard]:
    """Return the cards that we have not seen, less any that ``seat`` would have had to lay."""
    barred = ruled_out(seat, view.gos, view.totals, not view.play)
    return [card for card in view.unseen_cards() if not card.mask & barred]


class PartlySeen:
    """A hand or crib made of the ``seen`` cards, and ``hidden`` more from among the ``unseen``.

    Each attribute is keyed by the set of ranks that the hidden cards may have.

    Attributes:
        ways: The number of ways to draw those ranks.
        rank_points: The whole hand's points for fifteens, pairs and runs, or 0 without a starter.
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
        row = rank_row(ranks_of([*seen, view.starter]), hidden) if view.starter else repeat(0)
        self.rank_points = dict(zip(self.ways, row, strict=False))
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
        draws, points = self.ways[ranks], self.rank_points[ranks]
        suits_matter = ranks in self.flushes or self._has_a_jack or Rank.JACK in ranks
        if not (self._starter and suits_matter):
            return {points: draws * rate}
        hand, totals = [*self._seen, *map(rank_alone, ranks)], defaultdict[int, float](float)
        by_suit = points_by_suit(hand, self._starter, self._named, crib=self._crib)
        for flush, nobs, chance in by_suit:
            weight = rate + for_a_flush if flush else rate
            totals[points + flush + nobs] += draws * chance * weight
        return totals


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
    hand, holdings = their_hand(view)
    rates, flush_rate = _keep_rates(view, objective, holdings)
    weights = {
        ranks: hand.ways[ranks] * (rate + hand.flushes.get(ranks, 0) * flush_rate)
        for ranks, rate in rates.items()
    }
    for policy, rank_laid, laid_since in _their_turns(view, objective):
        for ranks in weights:
            chances = policy.chances(tuple(sorted(laid_since + ranks)))
            likelihood = next(chance for chance, rank, _ in chances if rank == rank_laid)
            weights[ranks] *= SURPRISE + likelihood
    if hidden_cards(view) > FEW:
        # Sorted by score, so that the sample has the right share of good and bad hands.
        by_score = sorted(weights, key=hand.rank_points.__getitem__)
        sample_size = max(1, round(GUESSES * effort))
        weights = _evenly_picked({ranks: weights[ranks] for ranks in by_score}, sample_size)
    found, total_weight = [], sum(weights.values())
    for ranks, weight in weights.items():
        totals = hand.totals(ranks, rates[ranks], flush_rate)
        shows = [(points, share / sum(totals.values())) for points, share in totals.items()]
        found.append(Guess(ranks, weight / total_weight, shows))
    return found


def their_hand_odds(view: PartView, model: Model, likely: Sequence[Guess]) -> Odds:
    """Return the odds of their hand's score over the ``likely`` guesses.

    Without a starter, those are the odds of an average hand.
    """
    if view.starter is None:
        return their_role(view, model).hand
    return odds_of(
        (points, guess.chance * share) for guess in likely for points, share in guess.shows
    )


def _keep_rates(
    view: PartView, objective: Objective, holdings: Sequence[Ranks]
) -> tuple[dict[Ranks, float], float]:
    """Return how readily the opponent keeps each of ``holdings``, with the cards that it has laid.

    The second value is what to add to a rate if those cards are all of one suit.
    """
    role, laid = their_role(view, objective.model), ranks_of(view.laid_by(1 - view.seat))
    indexes = set_indexes(view.rules.kept)
    keeps = {ranks: tuple(sorted(laid + ranks)) for ranks in holdings}
    rates = {ranks: role.keeps[indexes[keep]] / ONE for ranks, keep in keeps.items()}
    # A dealer near the end must peg out before the pone shows, so keeps cards that peg well.
    wants_to_peg = not view.owns_crib and not view.rules.lowball
    urgency = nearness(holes_of(view)[1], *BRINK) if wants_to_peg else 0
    if urgency:
        for ranks, keep in keeps.items():
            own, other = role.pegs_with(keep)
            rates[ranks] = rates[ranks] ** (1 - urgency) * exp(urgency * TASTE * (own - other))
    return rates, (1 - urgency) * role.flush / ONE


def _their_turns(view: PartView, objective: Objective) -> Iterator[tuple[Policy, int, Ranks]]:
    """Yield three things for each card that the opponent has laid.

    They are its policy at that turn, the rank that it laid, and all the ranks that it has laid from
    that turn on. Those and its present holding are the hand that it chose from.
    """
    ranks = ranks_laid(view)
    counts, pegged = _replayed(view)
    theirs = [at for at, seat in enumerate(view.layers) if seat != view.seat]
    for earlier_turns, at in enumerate(theirs):
        since = theirs[earlier_turns:]
        holes_then = holes_of(view)[1] + sum([pegged[each] for each in since])
        we_said_go = counts[at].total > 0 and at - 1 in theirs
        we_had_laid = at - earlier_turns
        our_cards = 0 if we_said_go else view.rules.kept - we_had_laid
        policy = Policy(objective, counts[at], ranks[:at], holes_then, our_cards)
        yield policy, ranks[at], tuple([ranks[each] for each in since])


def _replayed(view: PartView) -> tuple[list[Count], list[int]]:
    """Return the count that each card of the play was laid on, and its points with any go."""
    count, counts, pegged = count_of(), [], []
    ends = [len(each) == 1 for each in counts_of(view.laid)[1:]] + [not view.play]
    for rank, ends_count in zip(ranks_laid(view), ends, strict=False):
        after = count.after(rank)
        counts.append(count)
        pegged.append(count.points[rank] + (after.go if ends_count else 0))
        count = count_of() if ends_count else after
    return counts, pegged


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
