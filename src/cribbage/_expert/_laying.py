"""Rate each card that can be laid in a two-player game.

There are three ways to estimate the rest of the play, and the answer is a weighted mean of them:

- The solved table has each seat's mean pegging, for the first cards of the standard play.
- The search (``_search.py``) plays against a model of the opponent. It is used for all else.
- Face-up play lets both seats see all the cards.

As the opponent nears the end, the weights change. The table's means won't do, so it gives way to
the search. And the opponent starts to play for the game, which the search's model of it does not.
Face up, it does that better than it really could, so that result is mixed in.

The weights never depend on our own holes, so that pegging one more never lowers our chance.

Those are only estimates, so the order of the cards is then corrected by what is true whatever the
others hold: a card that wins at once, or one that is never worse than another.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cribbage._expert._beliefs import (
    FEW,
    could_hold,
    guesses,
    nearness,
    their_hand,
    their_hand_odds,
)
from cribbage._expert._objective import SKUNK_WORTH, WIN_CHANCE, Objective, Stakes, objective_for
from cribbage._expert._outlook import (
    Forecast,
    RatedMove,
    best_first,
    current_count,
    hidden_cards,
    holes_of,
    ranks_laid,
)
from cribbage._expert._search import (
    Ending,
    FaceUp,
    Search,
    SearchResult,
    net_points,
    the_show,
    worth_of_endings,
)
from cribbage._models import (
    SOLVED_CARDS,
    Count,
    Ranks,
    each_rank,
    model_for,
    odds_of,
    ranks_of,
    solved_pegs,
    tilted,
)
from cribbage._partial import AnyCard, Choice, PartView, cards_of, peg_last, without_each
from cribbage.cards import Rank, cards_that_fit
from cribbage.game import Phase, is_void
from cribbage.scoring import ScoreKind, peg_go

FINISH = 12, 22  # the weights change as the opponent's holes to go fall from 22 to 12
FACE_UP = 0.7  # face-up play's final weight, chosen so that the two seats' chances add up to 1
MOST_FACE_UP = 8  # with more cards than this still to lay, face-up play is too slow
# The share of a reply's points that the opponent loses by not having that card. It is less than 1
# because they may have another reply, and they escape our answer.
MISSED = 0.5

NEAR_END = 40  # holes: with more to go, this deal very seldom ends the game
_ROUNDING = 1e-12


class _Estimate(NamedTuple):
    """What the rest of the play should bring."""

    worth: float
    net: float  # our mean net points, from the view to the end of the play
    forecast: Forecast


class _Spot(NamedTuple):
    """The play just after a card."""

    current: Count  # the count that the next card joins
    laid: Ranks  # every rank laid in this deal, in order
    ours: Ranks  # the ranks that we still hold
    holes: tuple[int, int]  # ours, then theirs
    we_laid_it: bool = True


class ThePlay:
    """Looks ahead from one seat's view, part-way through a two-player play."""

    def __init__(self, view: PartView, objective: Objective, effort: float) -> None:
        self._view, self._objective, self._model = view, objective, objective.model
        self._guesses = guesses(view, objective, effort)
        self._show = the_show(view, self._model, their_hand_odds(view, self._model, self._guesses))
        self._worth = worth_of_endings(view, objective, self._show)
        self._now = _Spot(
            current_count(view),
            ranks_laid(view),
            ranks_of(view.hand),
            self._show.holes,
            we_laid_it=not view.play or view.layers[-1] == view.seat,
        )

    def rated_moves(self) -> list[RatedMove]:
        """Return each card that we can lay, best first."""
        view, now = self._view, self._now
        count = now.current
        we, they = now.holes
        by_rank = {}
        for rank, rest in each_rank(now.ours):
            if rank <= count.highest:
                holes = we - count.points[rank], they
                spot = _Spot(count.after(rank), (*now.laid, rank), rest, holes)
                by_rank[rank] = self._estimate(spot)
        moves = []
        for card in dict.fromkeys(reversed(view.playable)):  # in a tie, the higher card is first
            worth, net, forecast = by_rank[card.rank]
            net_now = self._objective.sign * count.points[card.rank]
            points = {"now": net_now, "later": net - net_now}
            moves.append(RatedMove(Choice(view.seat, (card,)), points, worth, forecast, forecast))
        return best_first(moves)

    def waiting(self) -> Forecast:
        """Return what may follow when it is their turn, or a call in muggins has just been made."""
        is_after_a_call = self._view.phase is not Phase.PLAY
        if is_after_a_call and not self._now.we_laid_it and self._view.playable:  # we lay next
            return self.rated_moves()[0].forecast
        return self._estimate(self._now).forecast

    def _estimate(self, spot: _Spot) -> _Estimate:
        """Return the weighted mean of the estimates for the play from ``spot``."""
        mix = list(self._weighted_estimates(spot))
        return _Estimate(
            sum([share * each.worth for share, each in mix]),
            sum([share * each.net for share, each in mix]),
            [(share * chance, outlook) for share, each in mix for chance, outlook in each.forecast],
        )

    def _weighted_estimates(self, spot: _Spot) -> Iterator[tuple[float, _Estimate]]:
        """Yield (weight, estimate) for each method used at ``spot``. The weights sum to 1."""
        near, hidden = nearness(spot.holes[1], *FINISH), hidden_cards(self._view)
        is_solved = self._model.is_solved and spot.we_laid_it and len(spot.laid) <= SOLVED_CARDS
        solved = 1 - near if is_solved else 0
        face_up = near * FACE_UP if len(spot.ours) + hidden <= MOST_FACE_UP else 0
        if solved:
            yield solved, self._solved(spot)
        if face_up:
            yield face_up, self._from_endings(self._face_up(spot))
        if solved < 1:
            search = Search(self._objective, self._worth, hidden, is_exact=hidden <= FEW)
            found = search.after_a_card(
                spot.current, spot.laid, spot.ours, self._guesses, *spot.holes, spot.we_laid_it
            )
            yield 1 - solved - face_up, self._from_endings(found)

    def _solved(self, spot: _Spot) -> _Estimate:
        """Estimate the play from ``spot`` by each seat's mean pegging in the solved table."""
        objective, show = self._objective, self._show
        ours = self._model.role(dealer=show.we_deal)
        theirs = self._model.role(dealer=not show.we_deal)
        own, other = solved_pegs(spot.laid, spot.ours) if spot.laid else ours.pegs_with(spot.ours)
        other -= self._replies_denied(spot.current)
        pegs = tilted(ours.pegs, own), tilted(theirs.pegs, other)
        outlook = show._replace(holes=spot.holes, pegs=pegs)
        net = net_points(objective, show, *spot.holes) + own - other
        worth = objective.of_outlook(outlook) + objective.of_points(net)
        return _Estimate(worth, net, [(1.0, outlook)])

    def _replies_denied(self, count: Count) -> float:
        """Return the mean points that they lose by not holding the starter or our discards.

        The solved table knows neither, so it takes those cards to be average replies to ``count``.
        The result is negative if they are worse replies than that.
        """
        view = self._view
        seen = ranks_of([*view.discards, view.starter] if view.starter else view.discards)
        average = sum(count.points) / len(Rank)
        replies = [count.points[rank] if rank <= count.highest else 0 for rank in seen]
        above_average = sum([points - average for points in replies])
        return MISSED * above_average * hidden_cards(view) / len(view.unseen_cards())

    def _face_up(self, spot: _Spot) -> SearchResult:
        """Play each guess out from ``spot`` with both hands face up, and return the endings.

        Both seats play as if the guess will make its likeliest score in the show.
        """
        worth, endings = 0.0, list[Ending]()
        for guess in self._guesses:
            likeliest, _ = max(guess.shows, key=lambda each: each[1])
            play = FaceUp(self._objective.rules, self._worth, likeliest)
            _, we, they = play.ending(
                spot.current, spot.ours, guess.ranks, *spot.holes, spot.we_laid_it
            )
            for points, share in guess.shows:
                worth += guess.chance * share * self._worth(we, they, points)
            endings.append((we, they, [guess]))
        return worth, endings

    def _from_endings(self, found: SearchResult) -> _Estimate:
        """Return ``found`` as an estimate. Endings that leave the same holes share an outlook."""
        worth, endings = found
        show = self._show
        # By the holes left: each score of their hand, with its chance.
        scores: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
        for we, they, hands in endings:
            for _, weight, shows in hands:
                scores[we, they] += [(points, weight * share) for points, share in shows]
        net, forecast = 0.0, []
        for holes, weighted in scores.items():
            chance = sum([weight for _, weight in weighted])
            theirs = odds_of(weighted) if self._view.starter else show.hands[1]
            net += chance * net_points(self._objective, show, *holes)
            forecast.append((chance, show._replace(holes=holes, hands=(show.hands[0], theirs))))
        return _Estimate(worth, net, forecast)


def is_near_end(view: PartView) -> bool:
    return min(holes_of(view)) <= NEAR_END


def goes_out(view: PartView, card: AnyCard) -> bool:
    """Say whether laying ``card`` is sure to reach the target, by its own points or by a go."""
    holes = holes_of(view)[0] - peg_last([*view.play, card]).total
    if holes != 1 or is_void(view.rules, holes, ScoreKind.GO):
        return holes <= 0
    # A go would do it, and is sure if no card that anyone could hold still fits.
    hands = [could_hold(view, other) if size else [] for other, size in enumerate(view.hand_sizes)]
    hands[view.seat] = list(without_each(view.hand, [card]))
    total = view.total + card.pips
    any_fits = any(each.mask & cards_that_fit(total) for hand in hands for each in hand)
    return not any_fits and bool(peg_go((), total, last_card=False))


def sure_things_first(view: PartView, moves: list[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` with any card that goes out put first, or in lowball, put last."""
    out, others = [], []
    for move in moves:
        if goes_out(view, *cards_of(move.action)):
            out.append(move)
        else:
            others.append(move)
    return others + out if view.rules.lowball else out + others


def is_exact_endgame(view: PartView) -> bool:
    """Say whether the end is near, with few enough hidden cards to try every holding."""
    return view.rules.players == 2 and hidden_cards(view) <= FEW and is_near_end(view)


class Endgame:
    """Plays each of our cards against every hand that the opponent may have, with both face up."""

    def __init__(self, view: PartView, stakes: Stakes = WIN_CHANCE) -> None:
        objective = objective_for(view, stakes, model_for(view.rules))
        self._objective = objective
        self._worth = worth_of_endings(view, objective, the_show(view, objective.model))
        self._result = cache(self._play_out)
        self._count = current_count(view)
        self._ours, self._holes = ranks_of(view.hand), holes_of(view)
        hand, holdings = their_hand(view)
        self._their_hands = [
            (ranks, score, ways) for ranks in holdings for score, ways in hand.totals(ranks).items()
        ]

    def tally(self, card: AnyCard) -> tuple[int, int, int]:
        """Return how many of their hands surely lose to ``card``, surely beat it, and are possible.

        It needs the default stakes, under which a worth is our chance of winning.
        """
        results = [
            (self._result(card.rank, ranks, score), ways)
            for ranks, score, ways in self._their_hands
        ]
        wins = sum([ways for chance, ways in results if chance > 1 - _ROUNDING])
        losses = sum([ways for chance, ways in results if chance == 0])
        return round(wins), round(losses), round(sum([ways for _, ways in results]))

    def unbeaten_first(self, moves: list[RatedMove]) -> list[RatedMove]:
        """Return ``moves``, which are best first, with no card left above one that dominates it.

        A card that is moved up takes the forecast of the card that it displaces, if that is better,
        so that its chance of winning is not shown as the lower.
        """
        ranked, waiting = [], moves.copy()
        while waiting:
            best = waiting[0]
            while better := next((each for each in waiting if self._dominates(each, best)), None):
                best = better
            later = max(best.forecast, waiting[0].forecast, key=self._objective.of_forecast)
            ranked.append(best._replace(forecast=later))
            waiting.remove(best)
        return ranked

    def _dominates(self, one: RatedMove, other: RatedMove) -> bool:
        """Say whether ``one`` is never worse than ``other``, and clearly better at least once.

        The two cards are compared against each hand that the opponent may hold.
        """
        (card,) = cards_of(one.action)
        (other_card,) = cards_of(other.action)
        if card.rank == other_card.rank:
            return False
        is_better, result = False, self._result
        for ranks, score, _ in self._their_hands:
            gain = result(card.rank, ranks, score) - result(other_card.rank, ranks, score)
            if gain < -_ROUNDING:
                return False
            # A skunk is worth a tiny part of a win, so a smaller gain may be traded for one.
            is_better |= gain > SKUNK_WORTH
        return is_better

    def _play_out(self, rank: int, theirs: Ranks, their_score: int) -> float:
        """Return the worth of laying ``rank``, if they hold ``theirs`` and show ``their_score``."""
        we, they = self._holes
        we -= self._count.points[rank]
        rest = dict(each_rank(self._ours))[rank]
        play = FaceUp(self._objective.rules, self._worth, their_score)
        worth, _, _ = play.ending(self._count.after(rank), rest, theirs, we, they, last=True)
        return worth
