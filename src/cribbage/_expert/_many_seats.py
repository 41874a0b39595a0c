"""Rate each card with three or more seats: deal the hidden cards many ways, and play each out.

The notation has no positions for more than two seats, so here every suit is known. After the card
that is being rated, every seat lays the card that its ``Policy`` finds likeliest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, combinations, product
from random import Random

from cribbage._expert._beliefs import FEW, crib_odds
from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Policy
from cribbage._expert._outlook import Outlook, RatedMove, best_first, could_hold, current_count
from cribbage._models import NO_POINTS, Ranks, each_rank, mean_of, ranks_of, turn_after
from cribbage._partial import AnyCard, Choice, PartView, peg_last, with_known_suits
from cribbage.cards import as_card
from cribbage.rules import holes_to_go, seats_after
from cribbage.scoring import hand_points

WORLDS = 150  # how many are sampled, at an effort of 1

World = list[Sequence[AnyCard]]  # one way that the cards may lie: what each seat still holds


def weigh_with_many_seats(view: PartView, objective: Objective, effort: float) -> list[RatedMove]:
    """Return each card that we can lay, best first, by its mean result over many worlds."""
    deal = ManySeats(view, objective)
    cards = view.playable[::-1]  # in a tie, the higher card is first
    worlds = list(_worlds(view, max(1, round(WORLDS * effort))))
    # Two means for each rank that we can lay: the net points of the rest of the play, and the
    # worth of the scores at the end of the deal.
    nets = dict.fromkeys([card.rank for card in cards], 0.0)
    worths = nets.copy()
    for world in worlds:
        hands, shows = [*map(ranks_of, world)], deal.shows(world)
        for rank in nets:
            holes = deal.play_out(hands, rank)
            nets[rank] += deal.net_points(holes) / len(worlds)
            worths[rank] += deal.worth(holes, shows) / len(worlds)
    moves = []
    for card in cards:
        now = objective.sign * peg_last([*view.play, card]).total  # negative in lowball
        points = {"now": now, "later": nets[card.rank] - now}
        worth = worths[card.rank] + objective.of_points(nets[card.rank])
        moves.append(RatedMove(Choice(view.seat, (card,)), points, worth))
    return best_first(view, moves)


def _worlds(view: PartView, number: int) -> Iterator[World]:
    """Yield every way to deal the hidden cards if they are few, or else ``number`` at random."""
    others = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    # The seats that have said go can hold the fewest different cards, so they are dealt first.
    others.sort(key=lambda seat: len(could_hold(view, seat)))
    allowed = {seat: could_hold(view, seat) for seat in others}
    ours_only: World = [view.hand if s == view.seat else () for s in range(view.rules.players)]
    if sum([view.hand_sizes[seat] for seat in others]) <= FEW:
        return _every_world(ours_only, allowed, view.hand_sizes)
    draw = Random(0).random  # a fixed seed, so that a view always gets the same answer
    return (_random_world(ours_only, allowed, view.hand_sizes, draw) for _ in range(number))


def _every_world(
    start: World, allowed: Mapping[int, list[AnyCard]], sizes: Sequence[int]
) -> Iterator[World]:
    """Yield ``start`` with each way to deal hands of ``sizes``, from each seat's ``allowed``."""
    for hands in product(*(combinations(cards, sizes[seat]) for seat, cards in allowed.items())):
        dealt = list(chain(*hands))
        if len(set(dealt)) == len(dealt):
            world = start.copy()
            for seat, hand in zip(allowed, hands, strict=True):
                world[seat] = hand
            yield world


def _random_world(
    start: World,
    allowed: Mapping[int, list[AnyCard]],
    sizes: Sequence[int],
    draw: Callable[[], float],
) -> World:
    """Return ``start`` with random hands of ``sizes``, dealt from each seat's ``allowed`` cards."""
    world, dealt_bits = start.copy(), 0
    for seat, cards in allowed.items():
        hand: list[AnyCard] = []
        while len(hand) < sizes[seat]:
            card = cards[int(draw() * len(cards))]
            if not dealt_bits & card.mask:
                dealt_bits |= card.mask
                hand.append(card)
        world[seat] = hand
    return world


class ManySeats:
    """Plays out the rest of a deal from ``view``. A list of ``holes`` has each side's to go."""

    def __init__(self, view: PartView, objective: Objective) -> None:
        self._view, self._objective = view, objective
        rules = view.rules
        self._side_of = [rules.side_of(seat) for seat in range(rules.players)]
        self._our_side = self._side_of[view.seat]
        self._dealing_side = self._side_of[view.dealer]
        self._seats_after = [seats_after(rules, seat) for seat in range(rules.players)]
        self._holes = holes_to_go(rules, view.scores)
        self._count = current_count(view)
        self._crib = crib_odds(view, objective.model)
        self._crib_mean = mean_of(self._crib)
        self._policy = cache(partial(Policy, objective))
        self._before_the_crib = cache(self._worth_before_the_crib)

    def play_out(self, held: Sequence[Ranks], rank: int) -> list[int]:
        """Lay our ``rank``, play on, and return the holes when the play or the game is over.

        ``held`` has the ranks that each seat holds, before ours is laid.
        """
        hands, holes, count, seat = list(held), self._holes.copy(), self._count, self._view.seat
        rest = dict(each_rank(hands[seat]))[rank]
        while True:
            side = self._side_of[seat]
            hands[seat] = rest
            holes[side] -= count.points[rank]
            if holes[side] <= 0:
                return holes
            turn = turn_after(self._view.rules, count.after(rank), hands, seat, holes[side])
            following, count, holes[side] = turn
            if following is None:
                return holes
            seat, hand = following, hands[following]
            rank, rest = hand[0], hand[1:]
            if rest and rest[0] <= count.highest:  # more than one card fits
                other_cards = len(hands[self._seats_after[seat][0]])
                policy = self._policy(count, (), holes[self._side_of[seat]], other_cards)
                rank, rest = policy.likeliest(hand)

    def net_points(self, holes: list[int]) -> float:
        """Return what our side pegged to get to ``holes``, less the mean of the other sides."""
        ours = self._holes[self._our_side] - holes[self._our_side]
        others = sum(self._holes) - sum(holes) - ours
        return self._objective.sign * (ours - others / (len(holes) - 1))

    def shows(self, world: World) -> list[tuple[int, int]]:
        """Return (side, points) for each seat's hand in ``world``, in the order of the show."""
        view = self._view
        starter, rules = as_card(with_known_suits([view.starter])), view.rules
        hands = [with_known_suits([*view.laid_by(s), *held]) for s, held in enumerate(world)]
        return [
            (self._side_of[seat], hand_points(hands[seat], starter, rules=rules))
            for seat in self._seats_after[view.dealer]
        ]

    def worth(self, after_the_play: list[int], shows: list[tuple[int, int]]) -> float:
        """Return the worth of the holes ``after_the_play``, with ``shows`` and the crib to come."""
        holes = after_the_play.copy()
        for side, points in shows:
            if min(holes) > 0:
                holes[side] -= points
        return self._before_the_crib(tuple(holes))

    def _worth_before_the_crib(self, holes: tuple[int, ...]) -> float:
        """Return the worth of ``holes`` when only the crib is left to score.

        An objective knows only two sides. So we race the rival who is out, or else the one who
        should be nearest the end after the crib.
        """
        expected: list[float] = list(holes)
        if min(holes) > 0:
            expected[self._dealing_side] -= self._crib_mean
        rivals = [side for side in range(len(holes)) if side != self._our_side]
        rival = min(rivals, key=lambda side: expected[side])
        we_deal = self._dealing_side == self._our_side
        crib = self._crib if we_deal or self._dealing_side == rival else NO_POINTS
        outlook = Outlook(we_deal, (holes[self._our_side], holes[rival]), crib=crib)
        return self._objective.of_outlook(outlook)
