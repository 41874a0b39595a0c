"""Look ahead through the play, over many hands that the opponent may hold.

Each unit of a guess's weight is one bit of an integer, so a set of guesses is one number, and
the opponent's turn splits it by the card that each would lay. Our own turns choose one card for
the whole set, since we cannot tell its members apart.
"""

from collections.abc import Callable, Iterable
from functools import cache

from cribbage.cards import Rank, Suit
from cribbage.players._beliefs import Guess
from cribbage.players._counts import Count, new_count

Ranks = tuple[int, ...]


class Search:
    """The worth of laying a card, summed over the guesses.

    ``worth`` values the points that we and they will have pegged. ``holes`` is what each side
    needs to go out, at which the play stops.
    """

    def __init__(
        self, guesses: Iterable[Guess], worth: Callable[[int, int], int], holes: tuple[int, int]
    ) -> None:
        self._worth, (self._our_holes, self._their_holes) = cache(worth), holes
        self._new_count = new_count()
        self._bold = self._everyone = 0
        # By rank: a stack of the guesses that hold four, three, two and, on top, one of it.
        self._holding = [[0] * (len(Suit) + 1) for _ in range(len(Rank) + 1)]
        for style, ranks, weight in guesses:
            bits = (1 << weight) - 1 << self._everyone.bit_length()
            self._everyone |= bits
            self._bold |= 0 if style else bits
            self._cards = len(ranks)
            for place, rank in enumerate(ranks):
                self._holding[rank][ranks.index(rank) - place - 1] |= bits

    def value(self, count: Count, rank: int, rest: Ranks) -> int:
        return self._lay(count, rank, rest, self._everyone, self._cards, 0, 0)

    # In what follows, hands is a set of guesses, and cards is how many each has left.

    def _lay(
        self, count: Count, rank: int, rest: Ranks, hands: int, cards: int, we: int, they: int
    ) -> int:
        we += count.points[rank]
        if we >= self._our_holes:
            return hands.bit_count() * self._worth(we, they)
        return self._their_turn(count.after(rank), rest, hands, cards, we, they, True)

    def _our_turn(
        self, count: Count, ours: Ranks, hands: int, cards: int, we: int, they: int
    ) -> int:
        best = None
        for rank, rest in choices(ours):
            if rank > count.highest:
                break
            value = self._lay(count, rank, rest, hands, cards, we, they)
            if best is None or value > best:
                best = value
        if best is None:
            return self._their_turn(count, ours, hands, cards, we, they, False)
        return best

    def _their_turn(
        self, count: Count, ours: Ranks, hands: int, cards: int, we: int, they: int, we_laid: bool
    ) -> int:
        value = 0
        if cards and count.highest:
            replies, hands = self._replies(count, hands)
            for rank, repliers in replies.items():
                after = they + count.points[rank]
                if after >= self._their_holes:
                    value += repliers.bit_count() * self._worth(we, after)
                    continue
                stack = self._holding[rank]
                held = stack.pop()
                value += self._our_turn(count.after(rank), ours, repliers, cards - 1, we, after)
                stack.append(held)
            if not hands:
                return value
        # The rest cannot play.
        if ours and ours[0] <= count.highest:
            return value + self._our_turn(count, ours, hands, cards, we, they)
        we, they = (we + count.go, they) if we_laid else (we, they + count.go)
        if not (ours or cards) or we >= self._our_holes or they >= self._their_holes:
            return value + hands.bit_count() * self._worth(we, they)
        if we_laid:
            return value + self._their_turn(self._new_count, ours, hands, cards, we, they, True)
        return value + self._our_turn(self._new_count, ours, hands, cards, we, they)

    def _replies(self, count: Count, hands: int) -> tuple[dict[int, int], int]:
        """Split the guesses by the rank that each lays, and return those that cannot play."""
        replies: dict[int, int] = {}
        holding, stuck = self._holding, 0
        bold, careful = count.preferences()
        for order, waiting in ((bold, hands & self._bold), (careful, hands & ~self._bold)):
            if waiting:
                for rank in order:
                    if repliers := waiting & holding[rank][-1]:
                        replies[rank] = replies.get(rank, 0) | repliers
                        waiting ^= repliers
                        if not waiting:
                            break
                stuck |= waiting
        return replies, stuck


@cache
def choices(ranks: Ranks) -> tuple[tuple[int, Ranks], ...]:
    """Return each different rank, lowest first, with the ranks that it leaves."""
    return tuple({rank: ranks[:at] + ranks[at + 1 :] for at, rank in enumerate(ranks)}.items())
