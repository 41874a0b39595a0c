"""Look ahead through a two-player play, over many hands that the opponent may hold.

Each guess at their hand is given as many bits of an integer as its weight. So a set of guesses is
one number, called ``hands`` below, and its weight is the number of bits that are set.

    our turn                     We cannot tell the guesses apart, so we choose one card for
     |- lay the 4                the whole set: the best.
     |   '- their turn           They know their hand, so the set splits by the card that each
     |       |- those with a 4   guess would lay. The branches are added up.
     |       |   '- our turn ...
     |       |- those with an A
     |       '- those who say go
     '- lay the 9 ...

Each branch ends with the points that ``we`` and ``they`` have pegged along it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cribbage.cards import Rank, Suit
from cribbage.engine._beliefs import Guess
from cribbage.engine._counts import Count, Ranks, choices
from cribbage.engine._settings import SETTINGS
from cribbage.rules import Rules

# A worth is one whole number, so that sums are exact: the chance, and below it the net points.
_CERTAIN, _POINTS = 1 << 44, 1 << 32


class Worth(NamedTuple):
    chance: float
    points: float


class Goal(NamedTuple):
    """What the play is for."""

    holes: tuple[int, int]  # what we and they need to go out
    # Our chance, given what we and they peg and what their hand shows. None plays for points.
    chance: Callable[[int, int, int], float] | None
    rules: Rules


class Search:
    def __init__(self, guesses: Sequence[Guess], goal: Goal, new_count: Count) -> None:
        self._goal, self._new_count = goal, new_count
        self._our_holes, self._their_holes = goal.holes
        self._sign = -1 if goal.rules.lowball else 1
        self._worths: dict[tuple[int, int, int], int] = {}
        self._their_cards = self._their_cards_now = len(guesses[0].ranks)
        self._try_all_above = 0
        self._everyone = 0
        # By rank: the guesses that hold one or more of it, two or more, and so on. As they lay
        # that rank, the first entry is taken off.
        self._holding = [[0] * (len(Suit) + 2) for _ in range(len(Rank) + 1)]
        self._shows_of_bit: list[int] = []
        self._showing: dict[int, int] = defaultdict(int)
        for guess in guesses:
            weight = int(guess.weight)
            bits = (1 << weight) - 1 << len(self._shows_of_bit)
            self._everyone |= bits
            self._showing[guess.shows] |= bits
            self._shows_of_bit += [guess.shows] * weight
            for place, rank in enumerate(guess.ranks):
                self._holding[rank][place - guess.ranks.index(rank)] |= bits
        self._bold = _every(SETTINGS.bold_one_in, len(self._shows_of_bit))

    def laying(self, count: Count, ours: Ranks) -> dict[int, Worth]:
        """Return the worth of each rank that we can lay now."""
        self._try_all_above = len(ours) - SETTINGS.our_choices
        return {
            rank: self._mean(self._we_lay(rank, count, rest, self._everyone, 0, 0))
            for rank, rest in choices(ours)
            if rank <= count.highest
        }

    def waiting(self, count: Count, ours: Ranks, *, we_laid_last: bool) -> Worth:
        """Return the worth of a position in which the turn is yet to pass, or is theirs."""
        self._try_all_above = len(ours) - SETTINGS.our_choices + 1
        if we_laid_last:
            return self._mean(self._their_turn(count, ours, self._everyone, 0, 0, True))
        return self._mean(self._our_turn(count, ours, self._everyone, 0, 0))

    def _our_turn(self, count: Count, ours: Ranks, hands: int, we: int, they: int) -> int:
        if not ours or ours[0] > count.highest:
            return self._their_turn(count, ours, hands, we, they, False)
        options = choices(ours)
        if len(options) > 1 and len(ours) <= self._try_all_above:
            options = (self._by_habit(count, options, we),)
        best = None
        for rank, rest in options:
            if rank <= count.highest:
                worth = self._we_lay(rank, count, rest, hands, we, they)
                if best is None or worth > best:
                    best = worth
        assert best is not None
        return best

    def _by_habit(
        self, count: Count, options: Sequence[tuple[int, Ranks]], we: int
    ) -> tuple[int, Ranks]:
        liking, rests = count.liking or count.liked(), dict(options)
        for rank, copies in liking.bold if we + count.most >= self._our_holes else liking.usual:
            if rank in rests and (copies == 1 or rank in rests[rank]):
                break
        return rank, rests[rank]

    def _we_lay(self, rank: int, count: Count, rest: Ranks, hands: int, we: int, they: int) -> int:
        we += count.points[rank]
        if we >= self._our_holes:
            return self._end(hands, we, they)
        if rest or self._their_cards:
            return self._their_turn(count.after(rank), rest, hands, we, they, True)
        return self._go(count.after(rank), rest, hands, we, they, True)

    def _their_turn(
        self, count: Count, ours: Ranks, hands: int, we: int, they: int, we_laid_last: bool
    ) -> int:
        worth = 0
        if self._their_cards and count.highest:
            replies, hands = self._replies(count, hands, they)
            self._their_cards -= 1
            for rank, repliers in replies.items():
                pegged = they + count.points[rank]
                if pegged >= self._their_holes:
                    worth += self._end(repliers, we, pegged)
                elif not (ours or self._their_cards):
                    worth += self._go(count.after(rank), ours, repliers, we, pegged, False)
                else:
                    holding = self._holding[rank]
                    self._holding[rank] = holding[1:]
                    worth += self._our_turn(count.after(rank), ours, repliers, we, pegged)
                    self._holding[rank] = holding
            self._their_cards += 1
            if not hands:
                return worth
        # The guesses that are left cannot play.
        if ours and ours[0] <= count.highest:
            return worth + self._our_turn(count, ours, hands, we, they)
        return worth + self._go(count, ours, hands, we, they, we_laid_last)

    def _replies(self, count: Count, hands: int, they: int) -> tuple[dict[int, int], int]:
        """Split the guesses by the rank that each lays, and return those that cannot play."""
        liking, holding = count.liking or count.liked(), self._holding
        replies: dict[int, int] = {}
        if they + count.most >= self._their_holes:  # anyone who might peg out takes the points
            return replies, _split(hands, liking.bold, holding, replies)
        stuck = 0
        # Their next card matters most, so for that one allow for bold players too.
        if self._their_cards == self._their_cards_now and (bold := hands & self._bold):
            hands ^= bold
            stuck |= _split(bold, liking.bold, holding, replies)
        if hands:
            stuck |= _split(hands, liking.usual, holding, replies)
        return replies, stuck

    def _go(
        self, count: Count, ours: Ranks, hands: int, we: int, they: int, we_laid_last: bool
    ) -> int:
        """Nobody can play, so the last to lay takes the go and the other leads."""
        rules = self._goal.rules
        if we_laid_last:
            we += 0 if rules.stinkhole and we + 1 == self._our_holes else count.go
        else:
            they += 0 if rules.stinkhole and they + 1 == self._their_holes else count.go
        out = we >= self._our_holes or they >= self._their_holes
        if out or rules.single_count or not (ours or self._their_cards):
            return self._end(hands, we, they)
        if we_laid_last and self._their_cards:
            return self._their_turn(self._new_count, ours, hands, we, they, True)
        return self._our_turn(self._new_count, ours, hands, we, they)

    def _end(self, hands: int, we: int, they: int) -> int:
        """Value the end of the play. Each guess goes on to the show with its own cards."""
        worth = hands.bit_count() * self._sign * (we - they)
        chance = self._goal.chance
        while hands and chance:
            shows = self._shows_of_bit[hands.bit_length() - 1]
            alike = hands & self._showing[shows]
            each = self._worths.get((we, they, shows))
            if each is None:
                each = round(chance(we, they, shows) * _CERTAIN) * _POINTS
                self._worths[we, they, shows] = each
            worth += alike.bit_count() * each
            hands ^= alike
        return worth

    def _mean(self, worth: int) -> Worth:
        chance, points = divmod(worth + _POINTS // 2, _POINTS)
        weight = self._everyone.bit_count()
        return Worth(chance / (_CERTAIN * weight), (points - _POINTS // 2) / weight)


def _split(
    hands: int, order: Sequence[tuple[int, int]], holding: list[list[int]], replies: dict[int, int]
) -> int:
    """Add each guess to the replies, under the first rank in the order that it holds enough of.

    Return the guesses that hold none of them.
    """
    for rank, copies in order:
        if repliers := hands & holding[rank][copies - 1]:
            replies[rank] = replies.get(rank, 0) | repliers
            hands ^= repliers
            if not hands:
                break
    return hands


def _every(step: int, bits: int) -> int:
    """Return a number with one bit set in every so many."""
    return int("1".zfill(step) * (bits // step + 1), 2)
