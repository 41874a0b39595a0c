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

``we`` and ``they`` are the holes that each has to go.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

from cribbage.engine._objective import Objective
from cribbage.engine._opponent import Turn
from cribbage.models import Count, Ranks, count_of, each_rank

RARE = 0.01  # a less likely reply is not followed

# Guesses, as plain tuples for speed.
Hands: TypeAlias = Sequence[tuple[Ranks, float, Sequence[tuple[int, float]]]]
# A worth, and each way that the play ends in earning it: both seats' holes, and with which guesses.
Found: TypeAlias = tuple[float, list[tuple[int, int, Hands]]]


class Search:
    def __init__(
        self,
        objective: Objective,
        worth: Callable[[int, int, int], float],
        *,
        we_deal: bool,
        their_cards: int,
        is_exact: bool,
    ) -> None:
        """``worth`` values the end of the play, by both seats' holes and what their hand shows."""
        self._objective, self._worth, self._we_deal = objective, worth, we_deal
        self._their_cards, self._is_exact = their_cards, is_exact

    def we_lay(
        self, rank: int, count: Count, laid: Ranks, rest: Ranks, hands: Hands, we: int, they: int
    ) -> Found:
        we -= count.points[rank]
        if we <= 0:
            return self._end(hands, we, they)
        return self.their_turn(count.after(rank), (*laid, rank), rest, hands, we, they, True)

    def our_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Hands, we: int, they: int
    ) -> Found:
        if not ours or ours[0] > count.highest:
            return self.their_turn(count, laid, ours, hands, we, they, False)
        if len(ours) == 1 or ours[1] > count.highest:
            return self.we_lay(ours[0], count, laid, ours[1:], hands, we, they)
        if self._is_exact:
            options = [each for each in each_rank(ours) if each[0] <= count.highest]
        else:
            options = [Turn(self._objective, count, laid, we, len(hands[0][0])).likeliest(ours)]
        found = [self.we_lay(rank, count, laid, rest, hands, we, they) for rank, rest in options]
        return max(found, key=lambda each: each[0])

    def their_turn(
        self,
        count: Count,
        laid: Ranks,
        ours: Ranks,
        hands: Hands,
        we: int,
        they: int,
        we_laid_last: bool,
    ) -> Found:
        replies: dict[int, list[tuple[Ranks, float, Sequence[tuple[int, float]]]]]
        replies, stuck, turn = defaultdict(list), [], None
        is_next = len(hands[0][0]) == self._their_cards
        for hand in hands:
            held, weight, shows = hand
            if not held or held[0] > count.highest:
                stuck.append(hand)
            elif held[0] == held[-1] or held[1] > count.highest:
                replies[held[0]].append((held[1:], weight, shows))
            else:
                if turn is None:
                    turn = Turn(self._objective, count, laid, they, len(ours) * we_laid_last)
                    if is_next:
                        turn.mind_the_board(we, is_dealer=not self._we_deal)
                if is_next:
                    likely = [each for each in turn.chances(held) if each[0] >= RARE]
                    weight /= sum([each[0] for each in likely])
                    for chance, rank, rest in likely:
                        replies[rank].append((rest, weight * chance, shows))
                else:
                    rank, rest = turn.likeliest(held)
                    replies[rank].append((rest, weight, shows))

        worth, endings = 0.0, list[tuple[int, int, Hands]]()
        if stuck:
            if ours and ours[0] <= count.highest:
                worth, endings = self.our_turn(count, laid, ours, stuck, we, they)
            else:
                worth, endings = self._go(count, laid, ours, stuck, we, they, we_laid_last)
        for rank, holders in replies.items():
            if (left := they - count.points[rank]) <= 0:
                more, ends = self._end(holders, we, left)
            elif ours or holders[0][0]:
                more, ends = self.our_turn(
                    count.after(rank), (*laid, rank), ours, holders, we, left
                )
            else:
                more, ends = self._go(count.after(rank), laid, ours, holders, we, left, False)
            worth += more
            endings += ends
        return worth, endings

    def _go(
        self,
        count: Count,
        laid: Ranks,
        ours: Ranks,
        hands: Hands,
        we: int,
        they: int,
        we_laid_last: bool,
    ) -> Found:
        """Nobody can play, so the last to lay takes the go and the other leads."""
        if we_laid_last:
            we = self._objective.after_go(we, count.go)
        else:
            they = self._objective.after_go(they, count.go)
        is_over = we <= 0 or they <= 0 or self._objective.rules.single_count
        if is_over or not (ours or hands[0][0]):
            return self._end(hands, we, they)
        if we_laid_last:
            return self.their_turn(_NEW_COUNT, laid, ours, hands, we, they, True)
        return self.our_turn(_NEW_COUNT, laid, ours, hands, we, they)

    def _end(self, hands: Hands, we: int, they: int) -> Found:
        """Value the end of the play. Each guess goes on to the show with its own cards."""
        worth = 0.0
        for _, weight, shows in hands:
            for points, share in shows:
                worth += weight * share * self._worth(we, they, points)
        return worth, [(we, they, hands)]


_NEW_COUNT = count_of()
