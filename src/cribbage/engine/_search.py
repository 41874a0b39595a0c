"""Look ahead through a two-player play, over many hands that the opponent may hold.

    our turn                     We cannot tell the guesses apart, so we choose one card for
     |- lay the 4                all of them.
     |   '- their turn           They know their hand, so the guesses split by the card that
     |       |- those with a 4   each would lay. The branches are added up.
     |       |   '- our turn ...
     |       |- those with an A
     |       '- those who say go
     '- lay the 9 ...

With every holding in hand, we try each card at each of our turns. With only a sample, a branch soon
has so few guesses that to choose among cards would be to peep. So after their next card, both seats
lay the one that the model finds likeliest.

``we`` and ``they`` are the holes that each has to go, and ``last`` is whether we laid last.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from cribbage.engine._endings import Ending, Found, Hand, Worth
from cribbage.engine._objective import Objective
from cribbage.engine._opponent import Turn
from cribbage.models import Count, Ranks, count_of, each_rank

RARE = 0.01  # a less likely reply is not followed

Hands: TypeAlias = Sequence[Hand]


class Search:
    def __init__(self, objective: Objective, worth: Worth, hidden: int, *, is_exact: bool) -> None:
        self._objective, self._worth = objective, worth
        self._hidden, self._is_exact, self._new_count = hidden, is_exact, count_of()

    def their_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Hands, we: int, they: int, last: bool
    ) -> Found:
        """Go on from a card of ours, or from one of theirs that we cannot follow."""
        if we <= 0:
            return self._end(hands, we, they)
        replies, stuck = self._replies(count, laid, hands, they, len(ours) if last else 0)
        worth, endings = 0.0, list[Ending]()
        if stuck and ours and ours[0] <= count.highest:
            worth, endings = self._our_turn(count, laid, ours, stuck, we, they)
        elif stuck:
            worth, endings = self._go(count, laid, ours, stuck, we, they, last)
        for rank, holders in replies.items():
            after, left = count.after(rank), they - count.points[rank]
            if left <= 0:
                more, ends = self._end(holders, we, left)
            elif ours or holders[0][0]:
                more, ends = self._our_turn(after, (*laid, rank), ours, holders, we, left)
            else:
                more, ends = self._go(after, laid, ours, holders, we, left, False)
            worth += more
            endings += ends
        return worth, endings

    def _replies(
        self, count: Count, laid: Ranks, hands: Hands, they: int, our_cards: int
    ) -> tuple[dict[int, list[Hand]], Hands]:
        """Split the guesses by the rank that each lays, and return those that cannot play too."""
        replies, stuck, turn = defaultdict[int, list[Hand]](list), [], None
        for hand in hands:
            held, weight, shows = hand
            if not held or held[0] > count.highest:
                stuck.append(hand)
            elif held[0] == held[-1] or held[1] > count.highest:
                replies[held[0]].append((held[1:], weight, shows))
            else:
                turn = turn or Turn(self._objective, count, laid, they, our_cards)
                if len(held) == self._hidden:  # it is their next card
                    likely = [each for each in turn.chances(held) if each[0] >= RARE]
                    weight /= sum([each[0] for each in likely])
                else:
                    likely = [(1, *turn.likeliest(held))]
                for chance, rank, rest in likely:
                    replies[rank].append((rest, weight * chance, shows))
        return replies, stuck

    def _our_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Hands, we: int, they: int
    ) -> Found:
        if not ours or ours[0] > count.highest:
            return self.their_turn(count, laid, ours, hands, we, they, False)
        options = each_rank(ours)
        if len(options) > 1 and not self._is_exact:
            options = (Turn(self._objective, count, laid, we, len(hands[0][0])).likeliest(ours),)
        found = []
        for rank, rest in options:
            if rank <= count.highest:
                after, left = count.after(rank), we - count.points[rank]
                found.append(self.their_turn(after, (*laid, rank), rest, hands, left, they, True))
        return max(found, key=itemgetter(0))

    def _go(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Hands, we: int, they: int, last: bool
    ) -> Found:
        """Nobody can play, so the last to lay takes the go and the other leads."""
        if last:
            we = self._objective.after_go(we, count.go)
        else:
            they = self._objective.after_go(they, count.go)
        is_over = we <= 0 or they <= 0 or self._objective.rules.single_count
        if is_over or not (ours or hands[0][0]):
            return self._end(hands, we, they)
        if last:
            return self.their_turn(self._new_count, laid, ours, hands, we, they, True)
        return self._our_turn(self._new_count, laid, ours, hands, we, they)

    def _end(self, hands: Hands, we: int, they: int) -> Found:
        """Value the end of the play. Each guess goes on to the show with its own cards."""
        worth = 0.0
        for _, weight, shows in hands:
            for points, share in shows:
                worth += weight * share * self._worth(we, they, points)
        return worth, [(we, they, hands)]
