"""Value each card with three or more seats: deal the hidden cards many ways, and play each out.

There are no positions for so many seats, so here every suit is known. Everyone, and we too after
this card, lays the one that the model finds likeliest.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product
from random import Random

from cribbage.cards import KnownCard
from cribbage.engine._beliefs import FEW, could_hold
from cribbage.engine._objective import Objective, Outlook
from cribbage.engine._opponent import Turn
from cribbage.engine._rated_move import RatedMove, best_first
from cribbage.engine._showing import crib_odds
from cribbage.known import KnownPlayCard, KnownView
from cribbage.models import NO_POINTS, Count, Ranks, count_of, each_rank, mean_of, ranks_of
from cribbage.rules import seats_after
from cribbage.scoring import peg_known, points_known

WORLDS = 150  # at the usual effort

World = list[Sequence[KnownCard]]  # what each seat still holds


def weigh_with_many_seats(view: KnownView, objective: Objective, effort: float) -> list[RatedMove]:
    table, cards = ManySeats(view, objective), view.playable[::-1]
    worlds = list(_worlds(view, max(1, round(WORLDS * effort))))
    nets = dict.fromkeys([card.rank for card in cards], 0.0)
    worths = nets.copy()
    for world in worlds:
        hands, shows = [*map(ranks_of, world)], table.shows(world)
        for rank in nets:
            holes = table.play_out(hands, rank)
            nets[rank] += table.net_points(holes) / len(worlds)
            worths[rank] += table.worth(holes, shows) / len(worlds)
    choices = []
    for card in cards:
        now, net = objective.sign * peg_known([*view.play, card]).total, nets[card.rank]
        points, worth = {"now": now, "later": net - now}, worths[card.rank]
        choices.append(
            RatedMove(KnownPlayCard(view.seat, card), points, worth + objective.of_points(net), {})
        )
    return best_first(choices)


def _worlds(view: KnownView, number: int) -> Iterator[World]:
    """Yield every way to deal the hidden cards if they are few, or else so many at random."""
    # The seats that have said go have the least choice, so they are dealt first.
    allowed = {
        s: could_hold(view, s) for s, size in enumerate(view.hand_sizes) if size and s != view.seat
    }
    seats = sorted(allowed, key=lambda seat: len(allowed[seat]))
    empty: World = [view.hand if seat == view.seat else () for seat in range(view.rules.players)]
    if sum([view.hand_sizes[seat] for seat in seats]) <= FEW:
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
    """The rest of a deal. ``holes`` has each side's holes to go."""

    def __init__(self, view: KnownView, objective: Objective) -> None:
        self._view, self._objective, rules = view, objective, view.rules
        self._sides = [rules.side_of(seat) for seat in range(rules.players)]
        self._side, self._dealer = self._sides[view.seat], self._sides[view.dealer]
        self._after = [seats_after(rules, seat) for seat in range(rules.players)]
        self._holes = [goal - score for goal, score in zip(rules.targets, view.scores, strict=True)]
        self._count = count_of([card.rank for card in view.play])
        self._crib = crib_odds(view, objective.model)
        self._crib_mean, self._before_the_crib = mean_of(self._crib), cache(self._with_the_crib)

    def play_out(self, held: Sequence[Ranks], rank: int) -> list[int]:
        """Lay a rank, and return the holes when the play or the game is over."""
        hands, holes, count, seat = list(held), self._holes.copy(), self._count, self._view.seat
        rest = dict(each_rank(hands[seat]))[rank]
        while True:
            side, hands[seat] = self._sides[seat], rest
            holes[side] -= count.points[rank]
            count = count.after(rank)
            following = self._next_to_lay(hands, seat, count)
            if following is None and holes[side] > 0:
                holes[side], count = self._objective.after_go(holes[side], count.go), count_of()
                if not self._view.rules.single_count:
                    following = self._next_to_lay(hands, seat, count)
            if following is None or holes[side] <= 0:
                return holes
            seat, hand = following, hands[following]
            rank, rest = hand[0], hand[1:]
            if rest and rest[0] <= count.highest:
                other_cards = len(hands[self._after[seat][0]])
                turn = Turn(self._objective, count, (), holes[self._sides[seat]], other_cards)
                rank, rest = turn.likeliest(hand)

    def _next_to_lay(self, hands: list[Ranks], seat: int, count: Count) -> int | None:
        for other in self._after[seat]:
            if hands[other] and hands[other][0] <= count.highest:
                return other
        return None

    def net_points(self, holes: list[int]) -> float:
        """Return our side's points, less the mean of the other sides'."""
        ours = self._holes[self._side] - holes[self._side]
        others = sum(self._holes) - sum(holes) - ours
        return self._objective.sign * (ours - others / (len(holes) - 1))

    def shows(self, world: World) -> list[tuple[int, int]]:
        """Return each hand's side and points, in the order of counting."""
        view = self._view
        assert view.starter is not None
        return [
            (self._sides[seat], points_known([*view.laid_by(seat), *world[seat]], view.starter))
            for seat in self._after[view.dealer]
        ]

    def worth(self, after_the_play: list[int], shows: list[tuple[int, int]]) -> float:
        holes = after_the_play.copy()
        for side, points in shows:
            if min(holes) > 0:
                holes[side] -= points
        return self._before_the_crib(tuple(holes))

    def _with_the_crib(self, holes: tuple[int, ...]) -> float:
        """Race the rival who is out, or else the one who should be nearest after the crib."""
        to_come = self._crib_mean if min(holes) > 0 else 0
        rivals = [side for side in range(len(holes)) if side != self._side]
        rival = min(rivals, key=lambda side: holes[side] - (to_come if side == self._dealer else 0))
        crib = self._crib if self._dealer in (self._side, rival) else NO_POINTS
        outlook = Outlook(self._dealer == self._side, (holes[self._side], holes[rival]), crib=crib)
        return self._objective.of_outlook(outlook)
