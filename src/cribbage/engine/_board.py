"""The chance of winning once the play is over: the show in order, then the next deal."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from operator import mul

from cribbage.analysis.internal import rank_row, table_chance, ways
from cribbage.cards import Rank
from cribbage.engine._beliefs import Guess, is_near_end, share_of_nobs
from cribbage.engine._counts import ranks_of
from cribbage.engine._model import Model
from cribbage.engine._odds import NO_POINTS, Odds, added, from_log_odds, odds_of
from cribbage.known import KnownView
from cribbage.scoring import flush_points, nobs_points, points_with_each, rank_sets

_DEALERS_EDGE = 3  # points: about half of what a crib and the last word in the play are worth


class Board:
    """One seat's prospects in a two-player game."""

    def __init__(self, view: KnownView, model: Model) -> None:
        seat, rules = view.seat, view.rules
        self.model, self.dealer, self.lowball = model, seat == view.dealer, rules.lowball
        self.holes = rules.target - view.scores[seat], rules.target - view.scores[1 - seat]
        self.we_go_out, self.they_go_out = (0.0, 1.0) if rules.lowball else (1.0, 0.0)
        self.has_table = not rules.stinkhole and max(self.holes) <= len(
            model.tables.get("wins", ())
        )
        self.near_end = is_near_end(view)

    def before_a_deal(
        self, dealer: int, pone: int, *, we_deal: bool, span: int = 1
    ) -> Sequence[float]:
        """Give our chance by the holes to go, then with the pone 1 nearer, 2 nearer, and so on.

        It stops after ``span`` of them, or before the pone would be out.
        """
        dealer_first_is_good = we_deal != self.lowball
        if self.has_table:
            row = _row(self.model, dealer, dealer_first_is_good)
            return row[pone : max(0, pone - span) : -1]
        # A rough guide, good enough to choose moves by but never shown.
        sign = 1 if dealer_first_is_good else -1
        return [
            from_log_odds(sign * (holes - dealer + _DEALERS_EDGE) / sqrt(holes + dealer + 10))
            for holes in range(pone, max(0, pone - span), -1)
        ]


@lru_cache(maxsize=256)
def _row(model: Model, dealer: int, dealer_first: bool) -> list[float]:
    """By the pone's holes to go: the chance that the dealer, or else the pone, goes out first."""
    sign = 1 if dealer_first else -1
    return [0.0, *(table_chance(sign * entry) for entry in model.tables["wins"][dealer - 1])]


class TheShow:
    """Our chance, given the odds of what is still to be counted in this deal."""

    def __init__(self, board: Board, ours: Odds, theirs: Odds, crib: Odds = NO_POINTS) -> None:
        self._board = board
        pone, dealer = (theirs, ours) if board.dealer else (ours, theirs)
        self._pone = [(points, odds) for points, odds in enumerate(pone) if odds]
        self._dealer = added(dealer, crib)
        outs = board.we_go_out, board.they_go_out
        self._dealer_out, self._pone_out = outs if board.dealer else outs[::-1]
        self._known: dict[tuple[int, int], float] = {}

    def chance(self, we: int = 0, they: int = 0) -> float:
        """Allow for so many more points each, that come before these counts but win nothing."""
        ours, theirs = self._board.holes[0] - we, self._board.holes[1] - they
        pone, dealer = (theirs, ours) if self._board.dealer else (ours, theirs)
        return sum([odds * self._after_pone(pone - points, dealer) for points, odds in self._pone])

    def after_the_play(self, we: int, they: int, their_hand: int = 0) -> float:
        """Allow for what is pegged, which may win at once, and for a hand that they will show."""
        board = self._board
        if we >= board.holes[0] or they >= board.holes[1]:
            return board.we_go_out if we >= board.holes[0] else board.they_go_out
        return self.chance(we, they + their_hand)

    def between(self, we: float, they: float) -> float:
        """The same for fractions of a point, by a straight line between whole ones."""
        (low, over), (their_low, their_over) = divmod(we, 1), divmod(they, 1)
        return sum(
            share * their_share * self.chance(int(low) + more, int(their_low) + their_more)
            for more, share in enumerate((1 - over, over))
            for their_more, their_share in enumerate((1 - their_over, their_over))
        )

    def _after_pone(self, pone: int, dealer: int) -> float:
        if pone <= 0 or dealer <= 0:
            return self._pone_out if pone <= 0 else self._dealer_out  # the pone counts first
        chance = self._known.get((pone, dealer))
        if chance is None:
            # If the dealer's show falls short, the two change places for the next deal.
            later = self._board.before_a_deal(
                pone, dealer, we_deal=not self._board.dealer, span=len(self._dealer)
            )
            chance = sum(map(mul, self._dealer, later)) + self._dealer_out * sum(
                self._dealer[dealer:]
            )
            self._known[pone, dealer] = chance
        return chance


def our_hand_odds(view: KnownView) -> Odds:
    starters = [view.starter] if view.starter else view.unseen_cards()
    return odds_of((points, 1) for points in points_with_each(view.held, starters))


def their_hand_odds(view: KnownView, model: Model, likely: Sequence[Guess]) -> Odds:
    if view.starter is None:
        return model.usual("pone_hand" if view.dealer == view.seat else "dealer_hand")
    return odds_of((guess.shows, guess.weight) for guess in likely)


def crib_odds(view: KnownView, model: Model) -> Odds:
    """Go through the ranks that may have joined our throw, then allow for nobs and a flush."""
    starter, thrown, rules = view.starter, view.discards, view.rules
    if starter is None or len(thrown) != rules.discarded:
        return model.usual("crib")
    size, rates, _ = model.throws(rules, of_dealer=view.dealer != view.seat)
    unseen = view.unseen_cards()
    weights = list(map(mul, ways(size, unseen), rates))
    nobs_share, our_nobs = share_of_nobs(unseen, starter), nobs_points(thrown, starter)
    suited = [card for card in unseen if card.suit is starter.suit]
    flush = flush_points([*thrown, *suited[:size]], starter, crib=True)
    flushes = list(map(mul, ways(size, suited), rates)) if flush else [0] * len(weights)
    weighted: list[tuple[int, float]] = []
    totals = rank_row(ranks_of([*thrown, starter]), size)
    for ranks, points, weight, in_suit in zip(
        rank_sets(size), totals, weights, flushes, strict=True
    ):
        with_nobs = weight * nobs_share * ranks.count(Rank.JACK)
        has_jack = Rank.JACK in ranks  # in the starter's suit, that is nobs too
        points += our_nobs
        weighted += [
            (points, weight - with_nobs - in_suit * (not has_jack)),
            (points + 1, with_nobs - in_suit * has_jack),
            (points + flush + has_jack, in_suit),
        ]
    return odds_of(each for each in weighted if each[1] > 1e-9)
