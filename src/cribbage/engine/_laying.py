"""Value each card that can be laid in a two-player game.

The first cards of the standard play are solved, and are read from the table. All else is searched.

As the opponent nears the end, two things change. The table's averages won't do, so it gives way to
the search. And the opponent plays for the game, which the search's model of it does not. So the
same hands are also played face up, where it does that better than it really could, and the two
results are mixed.

None of those shares depends on our own holes, so that one more hole never hurts us.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cribbage.cards import Rank
from cribbage.engine._beliefs import FEW, guesses, hidden_cards, nearness, their_hand_odds
from cribbage.engine._endings import Ending, Found, net_points, the_show, worth_of_endings
from cribbage.engine._face_up import FaceUp
from cribbage.engine._objective import Forecast, Objective
from cribbage.engine._rated_move import RatedMove, best_first
from cribbage.engine._search import Search
from cribbage.game import Phase
from cribbage.known import KnownPlayCard, KnownView
from cribbage.models import (
    SOLVED_CARDS,
    Count,
    Ranks,
    count_of,
    each_rank,
    odds_of,
    ranks_of,
    solved_pegs,
    tilted,
)

FINISH = 12, 22  # the opponent's holes, between which the end comes to matter in the play
FACE_UP = 0.7  # the share at the end, with which the two seats' chances add up to 1
MOST_FACE_UP = 8  # cards: with more still to lay, it is too slow
MISSED = 0.5  # of a reply's points: without that card they may have another, or escape our answer


class _Prospect(NamedTuple):
    worth: float
    net: float  # points, in the rest of the play
    forecast: Forecast


class _Spot(NamedTuple):
    """The play just after a card."""

    on_table: Count
    laid: Ranks
    ours: Ranks
    holes: tuple[int, int]
    we_laid_it: bool = True


class ThePlay:
    """One seat's prospects part-way through the play."""

    def __init__(self, view: KnownView, objective: Objective, effort: float) -> None:
        self._view, self._objective, self._model = view, objective, objective.model
        self._guesses = guesses(view, objective, effort)
        self._show = the_show(view, self._model, their_hand_odds(view, self._model, self._guesses))
        self._worth = worth_of_endings(view, objective, self._show)
        self._now = _Spot(
            count_of([card.rank for card in view.play]),
            tuple([int(played.card.rank) for played in view.laid]),
            ranks_of(view.hand),
            self._show.holes,
            not view.play or view.laid[-1].seat == view.seat,
        )

    def choices(self) -> list[RatedMove]:
        view, show, (count, laid, ours, (we, they), _) = self._view, self._show, self._now
        prospects = {
            rank: self._after(
                _Spot(count.after(rank), (*laid, rank), rest, (we - count.points[rank], they))
            )
            for rank, rest in each_rank(ours)
            if rank <= count.highest
        }
        choices = []
        for card in dict.fromkeys(reversed(view.playable)):
            (worth, net, forecast), pegged = prospects[card.rank], count.points[card.rank]
            now, at_once = self._objective.sign * pegged, show._replace(holes=(we - pegged, they))
            forecasts = {"board": [(1.0, show)], "now": [(1.0, at_once)], "later": forecast}
            points = {"now": now, "later": net - now}
            action = KnownPlayCard(view.seat, card)
            choices.append(RatedMove(action, points, worth, forecasts, forecast))
        return best_first(choices)

    def waiting(self) -> Forecast:
        """Say what may follow when it is their turn, or a call in muggins has just been made."""
        if self._view.phase is not Phase.PLAY and not self._now.we_laid_it and self._view.playable:
            return self.choices()[0].forecast
        return self._after(self._now).forecast

    def _after(self, spot: _Spot) -> _Prospect:
        mix = list(self._mix(spot))
        return _Prospect(
            sum([share * each.worth for share, each in mix]),
            sum([share * each.net for share, each in mix]),
            [(share * chance, outlook) for share, each in mix for chance, outlook in each.forecast],
        )

    def _mix(self, spot: _Spot) -> Iterator[tuple[float, _Prospect]]:
        near, hidden = nearness(spot.holes[1], *FINISH), hidden_cards(self._view)
        is_solved = self._model.is_solved and spot.we_laid_it and len(spot.laid) <= SOLVED_CARDS
        solved = 1 - near if is_solved else 0
        face_up = near * FACE_UP if len(spot.ours) + hidden <= MOST_FACE_UP else 0
        if solved:
            yield solved, self._solved(spot)
        if face_up:
            yield face_up, self._gathered(self._face_up(spot))
        if solved < 1:
            search = Search(self._objective, self._worth, hidden, is_exact=hidden <= FEW)
            count, laid, ours, holes, we_laid_it = spot
            found = search.their_turn(count, laid, ours, self._guesses, *holes, we_laid_it)
            yield 1 - solved - face_up, self._gathered(found)

    def _solved(self, spot: _Spot) -> _Prospect:
        """Go by what each seat will peg on average."""
        objective, show = self._objective, self._show
        ours, theirs = (self._model.role(dealer=each) for each in (show.we_deal, not show.we_deal))
        own, other = solved_pegs(spot.laid, spot.ours) if spot.laid else ours.pegs_with(spot.ours)
        other -= self._denied(spot.on_table)
        pegs = tilted(ours.pegs, own), tilted(theirs.pegs, other)
        outlook = show._replace(holes=spot.holes, pegs=pegs)
        net = net_points(objective, show, *spot.holes) + own - other
        worth = objective.of_outlook(outlook) + objective.of_points(net)
        return _Prospect(worth, net, [(1.0, outlook)])

    def _denied(self, count: Count) -> float:
        """Return the points that they lose because the starter and our throw cannot be replies.

        The table knows neither, so it takes those cards to be as useful to them as any others.
        """
        view = self._view
        seen = ranks_of([*view.discards, view.starter] if view.starter else view.discards)
        usual = sum(count.points) / len(Rank)
        more = sum([(count.points[rank] if rank <= count.highest else 0) - usual for rank in seen])
        return MISSED * more * hidden_cards(view) / len(view.unseen_cards())

    def _face_up(self, spot: _Spot) -> Found:
        worth, endings = 0.0, list[Ending]()
        for guess in self._guesses:
            likeliest, _ = max(guess.shows, key=lambda each: each[1])
            play = FaceUp(self._objective, self._worth, likeliest)
            _, we, they = play.ending(
                spot.on_table, spot.ours, guess.ranks, *spot.holes, spot.we_laid_it
            )
            for points, share in guess.shows:
                worth += guess.chance * share * self._worth(we, they, points)
            endings.append((we, they, [guess]))
        return worth, endings

    def _gathered(self, found: Found) -> _Prospect:
        """Make one outlook of all the endings that leave the same holes."""
        (worth, endings), show = found, self._show
        shows: dict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
        for we, they, hands in endings:
            for _, weight, totals in hands:
                shows[we, they] += [(points, weight * share) for points, share in totals]
        net, forecast = 0.0, []
        for holes, weighted in shows.items():
            chance = sum([weight for _, weight in weighted])
            theirs = odds_of(weighted) if self._view.starter else show.hands[1]
            net += chance * net_points(self._objective, show, *holes)
            forecast.append((chance, show._replace(holes=holes, hands=(show.hands[0], theirs))))
        return _Prospect(worth, net, forecast)
