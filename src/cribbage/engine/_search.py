"""Look ahead through a two-player play, over many hands that the opponent may hold.

    our turn                     We cannot tell the guesses apart, so we choose one card for
     |- lay the 4                all of them.
     |   '- their turn           They know their hand, so the guesses split by the card that
     |       |- those with a 4   each would lay. The branches are added up.
     |       |   '- our turn ...
     |       |- those with an A
     |       '- those who say go
     '- lay the 9 ...

This is expectimax. Their next card may be any that their ``Policy`` gives a fair chance, and after
that they lay its likeliest.

If the guesses cover every holding, we try each card at each of our turns. With only a sample, a
branch soon has so few guesses that picking our best card would amount to seeing their hand. So then
we too lay the policy's likeliest card.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from cribbage.engine._endings import Ending, EndingWorth, PlainGuess, SearchResult
from cribbage.engine._objective import Objective
from cribbage.engine._opponent import Policy
from cribbage.models import Count, Ranks, count_of, each_rank

RARE = 0.01  # a reply with less chance than this is not followed

Guesses: TypeAlias = Sequence[PlainGuess]


class Search:
    """A search in which the opponent starts with ``hidden`` cards, and ``worth`` values the end.

    ``is_exact`` says that the guesses cover every holding. The methods share these arguments:

    Args:
        count: The count that the next card joins.
        laid: Every rank laid in this deal, in order.
        ours: The ranks that we hold.
        hands: The guesses at their hand that lead here. Each has the ranks that are left, and its
            chance of being held and played this way.
        we: Our holes to go, and ``they`` theirs.
        last: Whether we laid the last card.
    """

    def __init__(
        self, objective: Objective, worth: EndingWorth, hidden: int, *, is_exact: bool
    ) -> None:
        self._objective, self._worth = objective, worth
        self._hidden, self._is_exact, self._new_count = hidden, is_exact, count_of()

    def their_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int, last: bool
    ) -> SearchResult:
        """Search on from their turn, and return the weighted worth with the endings.

        It is their turn after our card, or after their own if we cannot follow it.
        """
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
            elif ours or _cards_left(holders):
                more, ends = self._our_turn(after, (*laid, rank), ours, holders, we, left)
            else:
                more, ends = self._go(after, laid, ours, holders, we, left, False)
            worth += more
            endings += ends
        return worth, endings

    def _replies(
        self, count: Count, laid: Ranks, hands: Guesses, they: int, our_cards: int
    ) -> tuple[dict[int, list[PlainGuess]], Guesses]:
        """Return the guesses grouped by the rank that they lay, and those with no card that fits.

        A guess that may lay several ranks is in each group, with its weight shared out.
        ``our_cards`` is how many we hold, or 0 if we have said go.
        """
        replies: dict[int, list[PlainGuess]] = defaultdict(list)
        stuck, policy = [], None
        for hand in hands:
            held, weight, shows = hand
            if not held or held[0] > count.highest:
                stuck.append(hand)
            elif held[0] == held[-1] or held[1] > count.highest:  # only one rank fits
                replies[held[0]].append((held[1:], weight, shows))
            else:
                policy = policy or Policy(self._objective, count, laid, they, our_cards)
                if len(held) == self._hidden:  # it is their next card
                    likely = [each for each in policy.chances(held) if each[0] >= RARE]
                    weight /= sum([chance for chance, _, _ in likely])
                else:
                    likely = [(1, *policy.likeliest(held))]
                for chance, rank, rest in likely:
                    replies[rank].append((rest, weight * chance, shows))
        return replies, stuck

    def _our_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int
    ) -> SearchResult:
        """Return the result of our best card, or if none fits, pass the turn back to them."""
        if not ours or ours[0] > count.highest:
            return self.their_turn(count, laid, ours, hands, we, they, False)
        options = each_rank(ours)
        if len(options) > 1 and not self._is_exact:
            policy = Policy(self._objective, count, laid, we, _cards_left(hands))
            options = (policy.likeliest(ours),)
        found = []
        for rank, rest in options:
            if rank <= count.highest:
                after, left = count.after(rank), we - count.points[rank]
                found.append(self.their_turn(after, (*laid, rank), rest, hands, left, they, True))
        return max(found, key=itemgetter(0))

    def _go(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int, last: bool
    ) -> SearchResult:
        """Give the go to the last to lay, since nobody can play, and search on from a new count.

        ``last`` is whether that was us. ``we`` and ``they`` are the holes that each has to go.
        """
        if last:
            we = self._objective.after_go(we, count.go)
        else:
            they = self._objective.after_go(they, count.go)
        is_over = we <= 0 or they <= 0 or self._objective.rules.single_count
        if is_over or not (ours or _cards_left(hands)):
            return self._end(hands, we, they)
        if last:
            return self.their_turn(self._new_count, laid, ours, hands, we, they, True)
        return self._our_turn(self._new_count, laid, ours, hands, we, they)

    def _end(self, hands: Guesses, we: int, they: int) -> SearchResult:
        """Return the result when the play ends here. Each guess is valued with its own show."""
        worth = 0.0
        for _, weight, shows in hands:
            for points, share in shows:
                worth += weight * share * self._worth(we, they, points)
        return worth, [(we, they, hands)]


def _cards_left(hands: Guesses) -> int:
    """Return how many cards the opponent holds, which is the same in every guess."""
    ranks, _, _ = hands[0]
    return len(ranks)
