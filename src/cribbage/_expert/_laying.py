"""Rate each card that can be laid in a two-player game, by searching the rest of the play.

While the opponent is far from the end, the first cards of the standard play need no search: the
solved table has what each seat pegs after them.

The solved players ignore the starter and their own throws. To correct for that roughly, a card is
rated a little safer if a scoring reply to it is the starter or lies in our own throw.
"""

from typing import NamedTuple

from cribbage._expert._beliefs import FEW, guesses, their_hand
from cribbage._expert._objective import TO_WIN, WIN_CHANCE, Objective, objective_for
from cribbage._expert._outlook import (
    Forecast,
    RatedMove,
    best_first,
    current_count,
    hidden_cards,
    holes_of,
    ranks_laid,
)
from cribbage._expert._search import Search, net_points, the_show
from cribbage._models import (
    CLOSE,
    SOLVED_CARDS,
    Count,
    Ranks,
    fitting,
    model_for,
    ranks_of,
    solved_pegs,
    tilted,
)
from cribbage._partial import Choice, PartView
from cribbage.cards import Rank
from cribbage.game import Phase

# The share of a reply's points that the opponent loses by not having that card. It is less than 1
# because they may have another reply, and they escape our answer.
MISSED = 0.5
# Within this many holes of the end for them, it matters how the points may come, and not just how
# many on average. The solved table then serves only for the lead, which pegs nothing.
NEAR = 24

_ROUNDING = 1e-12


class _Spot(NamedTuple):
    """The play just after a card."""

    current: Count  # the count that the next card joins
    laid: Ranks  # every rank laid in this deal, in order
    ours: Ranks  # the ranks that we still hold
    holes: tuple[int, int]  # ours, then theirs
    we_laid_it: bool = True


def _after_each_rank(view: PartView) -> dict[int, _Spot]:
    """Return the play just after each rank that we can lay."""
    count, laid, (we, they) = current_count(view), ranks_laid(view), holes_of(view)
    return {
        rank: _Spot(count.after(rank), (*laid, rank), rest, (we - count.points[rank], they))
        for rank, rest in fitting(ranks_of(view.hand), count.highest)
    }


class ThePlay:
    """Looks ahead from one seat's view, part-way through a two-player play."""

    def __init__(self, view: PartView, objective: Objective, effort: float) -> None:
        self._view, self._objective, self._model = view, objective, objective.model
        self._guesses = guesses(view, objective, effort)
        self._show = the_show(view, self._model, self._guesses)
        self._search = Search(view, objective, self._show)
        if view.starter and hidden_cards(view) <= FEW:  # they know their suits, and so their score
            self._guesses = [
                (ranks, chance * share, ((points, 1),))
                for ranks, chance, shows in self._guesses
                for points, share in shows
            ]

    def rated_moves(self) -> list[RatedMove]:
        """Return each card that we can lay, best first."""
        view, objective, count = self._view, self._objective, current_count(self._view)
        by_rank = {rank: self._from(spot) for rank, spot in _after_each_rank(view).items()}
        moves = []
        for card in dict.fromkeys(reversed(view.playable)):  # in a tie, the higher card is first
            net, forecast = by_rank[card.rank]
            net_now = objective.sign * count.points[card.rank]
            points = {"now": net_now, "later": net - net_now}
            worth = objective.of_forecast(forecast) + objective.of_points(net)
            moves.append(RatedMove(Choice(view.seat, (card,)), points, worth, forecast))
        return best_first(view, moves)

    def waiting(self) -> Forecast:
        """Return what may follow when it is their turn, or a call in muggins has just been made."""
        view = self._view
        we_laid_it = not view.play or view.layers[-1] == view.seat
        if view.phase is not Phase.PLAY and not we_laid_it and view.playable:  # we lay next
            return self.rated_moves()[0].forecast
        now = current_count(view), ranks_laid(view), ranks_of(view.hand), holes_of(view)
        _, forecast = self._from(_Spot(*now, we_laid_it))
        return forecast

    def _from(self, spot: _Spot) -> tuple[float, Forecast]:
        """Return our mean net points from the view on, and the forecast, by way of ``spot``."""
        count, laid, ours, holes, we_laid_it = spot
        objective, show = self._objective, self._show
        is_far = holes[1] > (NEAR if len(laid) > 1 else CLOSE)
        if self._model.is_solved and we_laid_it and len(laid) <= SOLVED_CARDS and is_far:
            us, them = self._model.roles(we_deal=show.we_deal)
            own, other = solved_pegs(laid, ours) if laid else us.pegs_with(ours)
            other -= self._replies_denied(count)
            pegs = tilted(us.pegs, own), tilted(them.pegs, other)
            net = net_points(objective, show.holes, holes) + own - other
            return net, [(1.0, show._replace(holes=holes, pegs=pegs))]
        endings = self._search.after_a_card(count, laid, ours, self._guesses, *holes, we_laid_it)
        forecast = self._search.forecast(endings, show._replace(holes=holes))
        nets = [chance * net_points(objective, show.holes, end.holes) for chance, end in forecast]
        return sum(nets), forecast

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


def reply_chances(view: PartView) -> dict[int, dict[int, float]]:
    """Return, for each rank that we can lay, the chance of each rank as the reply to it."""
    objective, found = objective_for(view, TO_WIN, model_for(view.rules)), {}
    search, likely = Search(view, objective), guesses(view, objective, 1)
    for rank, (count, laid, ours, holes, _) in _after_each_rank(view).items():
        able = [hand for hand in likely if hand[0] and hand[0][0] <= count.highest]
        replies = search.replies(count, laid, ours, able, *holes)
        found[rank] = {reply: sum([each[1] for each in hands]) for reply, hands in replies.items()}
    return found


def showdowns(view: PartView) -> dict[int, tuple[int, int, int]]:
    """Count their hands that surely lose to each rank of ours, that surely beat it, and in all.

    The result is empty if too many of their cards are hidden to try every hand.
    """
    if view.rules.players > 2 or hidden_cards(view) > FEW or not view.starter:
        return {}
    objective = objective_for(view, WIN_CHANCE, model_for(view.rules))
    search = Search(view, objective, the_show(view, objective.model))
    hand, holdings = their_hand(view)
    found = {}
    for rank, (count, laid, ours, holes, _) in _after_each_rank(view).items():
        wins = losses = hands = 0.0
        for ranks in holdings:
            for points, ways in hand.totals(ranks).items():
                just_that = [(ranks, 1.0, ((points, 1.0),))]
                endings = search.after_a_card(count, laid, ours, just_that, *holes, True)
                chance = search.worth_of(endings)
                wins += ways * (chance > 1 - _ROUNDING)
                losses += ways * (chance == 0)
                hands += ways
        found[rank] = round(wins), round(losses), round(hands)
    return found
