"""Value each card that can be laid in a two-player game.

The first cards of the standard play are solved, and are read from the table. Its values are
averages, which won't do near the end, so there it gives way to the search. All else is searched.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cribbage.engine._beliefs import FEW, guesses, hidden_cards, their_hand_odds
from cribbage.engine._choice import Choice, best_first
from cribbage.engine._endings import net_points, the_show, worth_of_endings
from cribbage.engine._objective import Forecast, Objective, Outlook
from cribbage.engine._opponent import closeness
from cribbage.engine._search import Found, Search
from cribbage.game import Phase
from cribbage.known import KnownPlayCard, KnownView
from cribbage.models import (
    SOLVED_CARDS,
    Ranks,
    count_of,
    each_rank,
    odds_of,
    ranks_of,
    solved_pegs,
    tilted,
)


class _Prospect(NamedTuple):
    worth: float
    net: float  # points, in the rest of the play
    forecast: Forecast


class ThePlay:
    """One seat's prospects part-way through the play."""

    def __init__(self, view: KnownView, objective: Objective, effort: float) -> None:
        self._view, self._objective, self._model = view, objective, objective.model
        self._ours, self._guesses = ranks_of(view.hand), guesses(view, objective, effort)
        self._show = the_show(view, self._model, their_hand_odds(view, self._model, self._guesses))
        self._count = count_of([card.rank for card in view.play])
        self._laid = tuple([int(played.card.rank) for played in view.laid])
        self._search = Search(
            objective,
            worth_of_endings(view, objective, self._show),
            we_deal=self._show.we_deal,
            their_cards=hidden_cards(view),
            is_exact=hidden_cards(view) <= FEW,
        )

    def choices(self) -> list[Choice]:
        view, show, (we, they) = self._view, self._show, self._show.holes
        prospects = {
            rank: self._laying(rank, rest)
            for rank, rest in each_rank(self._ours)
            if rank <= self._count.highest
        }
        choices = []
        for card in dict.fromkeys(reversed(view.playable)):
            (worth, net, forecast), pegged = prospects[card.rank], self._count.points[card.rank]
            now, at_once = self._objective.sign * pegged, show._replace(holes=(we - pegged, they))
            forecasts = {"board": [(1.0, show)], "now": [(1.0, at_once)], "later": forecast}
            points = {"now": now, "later": net - now}
            choices.append(Choice(KnownPlayCard(view.seat, card), points, worth, forecasts))
        return best_first(choices)

    def waiting(self) -> Forecast:
        """Say what may follow when it is their turn, or a call in muggins has just been made."""
        view, laid = self._view, self._laid
        we_laid_last = not laid or view.laid[-1].seat == view.seat or not view.play
        if view.phase is not Phase.PLAY and not we_laid_last and view.playable:
            return self.choices()[0].forecast
        position = self._count, laid, self._ours, self._guesses, *self._show.holes
        search = partial(self._search.their_turn, *position, we_laid_last)
        if not (we_laid_last and self._is_solved(laid)):
            return self._searched(search()).forecast
        role = self._model.role(dealer=self._show.we_deal)
        pegs = solved_pegs(laid, self._ours) if laid else role.pegs_with(self._ours)
        return self._solved(0, pegs, search).forecast

    def _laying(self, rank: int, rest: Ranks) -> _Prospect:
        position = self._count, self._laid, rest, self._guesses, *self._show.holes
        search, laid = partial(self._search.we_lay, rank, *position), (*self._laid, rank)
        if not self._is_solved(laid):
            return self._searched(search())
        return self._solved(self._count.points[rank], solved_pegs(laid, rest), search)

    def _is_solved(self, laid: Ranks) -> bool:
        return self._model.is_solved and len(laid) <= SOLVED_CARDS

    def _solved(
        self, now: int, pegs: tuple[float, float], search: Callable[[], Found]
    ) -> _Prospect:
        """Go by what each seat will peg on average, and by the search as the end comes closer."""
        objective, show, (we, they) = self._objective, self._show, self._show.holes
        ours = tilted(self._model.role(dealer=show.we_deal).pegs, pegs[0])
        theirs = tilted(self._model.role(dealer=not show.we_deal).pegs, pegs[1])
        outlook = show._replace(holes=(we - now, they), pegs=(ours, theirs))
        net = now + pegs[0] - pegs[1]
        worth = objective.of_outlook(outlook) + objective.of_points(net)
        if not (share := closeness(show.holes)):
            return _Prospect(worth, net, [(1.0, outlook)])
        found = self._searched(search())
        return _Prospect(
            share * found.worth + (1 - share) * worth,
            share * found.net + (1 - share) * net,
            [(1 - share, outlook), *((share * chance, each) for chance, each in found.forecast)],
        )

    def _searched(self, found: Found) -> _Prospect:
        """Gather the endings that leave the same holes."""
        (worth, endings), show = found, self._show
        shows: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
        for we, they, hands in endings:
            for _, weight, totals in hands:
                shows[we, they] += [(points, weight * share) for points, share in totals]
        net, forecast = 0.0, list[tuple[float, Outlook]]()
        for holes, weighted in shows.items():
            chance = sum([weight for _, weight in weighted])
            theirs = odds_of(weighted) if self._view.starter else show.hands[1]
            net += chance * net_points(self._objective, show, *holes)
            forecast.append((chance, show._replace(holes=holes, hands=(show.hands[0], theirs))))
        return _Prospect(worth, net, forecast)
