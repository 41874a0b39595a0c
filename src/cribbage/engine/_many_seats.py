"""Value each card with three or more seats: deal the hidden cards many ways, and play each out.

There are no positions for so many seats, so here every suit is known.
Everyone, and we too after this card, takes the most points now and otherwise goes by habit.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product
from math import sqrt
from random import Random

from cribbage.cards import KnownCard
from cribbage.engine._beliefs import could_hold, is_near_end
from cribbage.engine._board import crib_odds
from cribbage.engine._certainties import sure_things_first
from cribbage.engine._choice import Choice, best_first
from cribbage.engine._counts import Count, graph_for
from cribbage.engine._model import Model
from cribbage.engine._odds import from_log_odds, tidied
from cribbage.engine._settings import SETTINGS
from cribbage.known import KnownPlayCard, KnownView
from cribbage.rules import seats_after
from cribbage.scoring import peg_known, points_known

World = list[Sequence[KnownCard]]  # what each seat still holds


def weigh_with_many_seats(view: KnownView, model: Model, effort: float) -> list[Choice]:
    table = ManySeats(view, model)
    cards = view.playable[::-1]
    points = dict.fromkeys([card.rank for card in cards], 0.0)
    prospects, worlds = points.copy(), 0
    for world in _worlds(view, max(1, round(SETTINGS.worlds * effort))):
        hands = [sorted([int(card.rank) for card in hand]) for hand in world]
        shows = table.shows(world) if table.near_end else []
        worlds += 1
        for rank in points:
            scores = table.play_out(hands, rank)
            points[rank] += table.net_points(scores)
            if table.near_end:
                prospects[rank] += table.prospects(scores, shows)
    choices = []
    for card in cards:
        now = table.sign * peg_known([*view.play, card]).total
        parts = {"now": now, "later": points[card.rank] / worlds - now}
        chance = tidied(prospects[card.rank] / worlds) if table.near_end else None
        choices.append(Choice(KnownPlayCard(view.seat, card), parts, chance))
    return sure_things_first(view, best_first(choices))


def _worlds(view: KnownView, number: int) -> Iterator[World]:
    """Yield every way to deal the hidden cards if they are few, or else so many at random."""
    # The seats that have said go have the least choice, so they are dealt first.
    allowed = {
        s: could_hold(view, s) for s, size in enumerate(view.hand_sizes) if size and s != view.seat
    }
    seats = sorted(allowed, key=lambda seat: len(allowed[seat]))
    empty: World = [view.hand if seat == view.seat else () for seat in range(view.rules.players)]
    if sum([view.hand_sizes[seat] for seat in seats]) <= SETTINGS.exact_cards:
        for hands in product(*(combinations(allowed[s], view.hand_sizes[s]) for s in seats)):
            if len(set(chain(*hands))) == sum(map(len, hands)):
                yield [
                    dict(zip(seats, hands, strict=True)).get(s, own) for s, own in enumerate(empty)
                ]
        return
    draw = Random(0).random  # a fixed seed, so that one view gets one answer
    for _ in range(number):
        world, dealt = empty.copy(), 0
        for seat in seats:
            pack, hand = allowed[seat], list[KnownCard]()
            while len(hand) < view.hand_sizes[seat]:
                card = pack[int(draw() * len(pack))]
                if not dealt & card.mask:
                    dealt |= card.mask
                    hand.append(card)
            world[seat] = hand
        yield world


class ManySeats:
    def __init__(self, view: KnownView, model: Model) -> None:
        self._view, self._rules, self._seat = view, view.rules, view.seat
        self._sides = [view.rules.side_of(seat) for seat in range(view.rules.players)]
        self._side, self._targets = self._sides[self._seat], view.rules.targets
        self._after = [seats_after(view.rules, seat) for seat in range(view.rules.players)]
        graph = graph_for(model)
        self._count = graph.start([card.rank for card in view.play])
        self._new_count = graph.count((), 0)
        self._laid = [view.laid_by(seat) for seat in range(view.rules.players)]
        self.sign = -1 if view.rules.lowball else 1
        self.near_end = is_near_end(view)
        self._crib = crib_odds(view, model) if self.near_end else []
        self._with_the_crib = cache(self._with_the_crib_uncached)

    def play_out(self, held: list[list[int]], rank: int) -> list[int]:
        """Lay a rank, and return the scores when the play or the game is over."""
        hands, scores = [hand.copy() for hand in held], list(self._view.scores)
        count, seat = self._count, self._seat
        while True:
            side = self._sides[seat]
            hands[seat].remove(rank)
            scores[side] += count.points[rank]
            count = count.after(rank)
            if scores[side] >= self._targets[side]:
                return scores
            following = self._next_to_lay(hands, seat, count)
            if following is None:
                if not (self._rules.stinkhole and scores[side] + 1 == self._targets[side]):
                    scores[side] += count.go
                count = self._new_count
                following = self._next_to_lay(hands, seat, count)
                if (
                    following is None
                    or self._rules.single_count
                    or scores[side] >= self._targets[side]
                ):
                    return scores
            seat, hand = following, hands[following]
            rank = hand[0]
            if len(hand) > 1:
                for rank, copies in (count.liking or count.liked()).bold:
                    if rank in hand and (copies == 1 or hand.count(rank) > 1):
                        break

    def _next_to_lay(self, hands: list[list[int]], seat: int, count: Count) -> int | None:
        for other in self._after[seat]:
            if hands[other] and hands[other][0] <= count.highest:
                return other
        return None

    def net_points(self, scores: list[int]) -> float:
        """Our side's points, less the mean of the other sides'."""
        ours = scores[self._side] - self._view.scores[self._side]
        return self.sign * (
            ours - (sum(scores) - sum(self._view.scores) - ours) / (len(scores) - 1)
        )

    def shows(self, world: World) -> list[tuple[int, int]]:
        """Give each hand's side and points, in the order of counting."""
        starter = self._view.starter
        assert starter is not None
        return [
            (
                self._sides[seat],
                points_known([*self._laid[seat], *world[seat]], starter),
            )
            for seat in self._after[self._view.dealer]
        ]

    def prospects(self, pegged: list[int], shows: list[tuple[int, int]]) -> float:
        scores = pegged.copy()
        for side, points in [*((side, 0) for side in range(len(scores))), *shows]:
            scores[side] += points
            if scores[side] >= self._targets[side]:
                return self._if_out(side)
        return self._with_the_crib(tuple(scores))

    def _if_out(self, side: int) -> float:
        return float((side == self._side) != self._rules.lowball)

    def _with_the_crib_uncached(self, scores: tuple[int, ...]) -> float:
        """Count the crib. If nobody is out then, guess from the holes that each side has to go."""
        holes = [target - score for target, score in zip(self._targets, scores, strict=True)]
        dealer = self._sides[self._view.dealer]
        out = sum(self._crib[holes[dealer] :])
        short = self._crib[: holes[dealer]]
        mean = sum([points * odds for points, odds in enumerate(short)]) / (sum(short) or 1)
        to_go = [each - mean * (side == dealer) for side, each in enumerate(holes)]
        ours = to_go.pop(self._side)
        later = from_log_odds(self.sign * (min(to_go) - ours) / sqrt(min(to_go) + ours + 10))
        return out * self._if_out(dealer) + (1 - out) * later
