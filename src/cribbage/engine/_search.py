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

from cribbage.engine._endings import THEM, US, EndingWorth, PlainGuess, SearchResult
from cribbage.engine._objective import Objective
from cribbage.engine._opponent import Policy
from cribbage.models import Count, Ranks, each_rank, turn_after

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
        self._hidden, self._is_exact = hidden, is_exact

    def after_a_card(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int, last: bool
    ) -> SearchResult:
        """Search on from just after a card, and return the weighted worth with the endings."""
        if we <= 0 or they <= 0:
            return self._end(hands, we, they)
        rules, (layer, holes) = self._objective.rules, (US, we) if last else (THEM, they)
        by_turn = defaultdict(list)
        for hand in hands:
            by_turn[turn_after(rules, count, (ours, hand[0]), layer, holes)].append(hand)
        found = []
        for (seat, joins, holes), alike in by_turn.items():
            we, they = (holes, they) if last else (we, holes)
            if seat is None:
                found.append(self._end(alike, we, they))
            elif seat == US:
                found.append(self._our_turn(joins, laid, ours, alike, we, they))
            else:
                replies = self._replies(joins, laid, alike, they, len(ours) if last else 0)
                for rank, holders in replies.items():
                    spot = joins.after(rank), (*laid, rank), ours, holders
                    found.append(self.after_a_card(*spot, we, they - joins.points[rank], False))
        if len(found) == 1:
            return found[0]
        return sum([worth for worth, _ in found]), [end for _, ends in found for end in ends]

    def _replies(
        self, count: Count, laid: Ranks, hands: Guesses, they: int, our_cards: int
    ) -> dict[int, list[PlainGuess]]:
        """Return the guesses, which each have a card that fits, grouped by the rank that they lay.

        A guess that may lay several ranks is in each group, with its weight shared out.
        ``our_cards`` is how many we hold, or 0 if we have said go.
        """
        replies: dict[int, list[PlainGuess]] = defaultdict(list)
        policy = Policy(self._objective, count, laid, they, our_cards)
        for held, weight, shows in hands:
            if held[0] == held[-1] or held[1] > count.highest:  # only one rank fits
                likely = [(1.0, held[0], held[1:])]
            elif len(held) == self._hidden:  # it is their next card
                likely = [each for each in policy.chances(held) if each[0] >= RARE]
                weight /= sum([chance for chance, _, _ in likely])
            else:
                likely = [(1.0, *policy.likeliest(held))]
            for chance, rank, rest in likely:
                replies[rank].append((rest, weight * chance, shows))
        return replies

    def _our_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int
    ) -> SearchResult:
        """Return the result of our best card."""
        options = each_rank(ours)
        if len(options) > 1 and not self._is_exact:
            their_cards = len(hands[0][0])  # which is the same in every guess
            options = (Policy(self._objective, count, laid, we, their_cards).likeliest(ours),)
        found = []
        for rank, rest in options:
            if rank <= count.highest:
                after, left = count.after(rank), we - count.points[rank]
                found.append(self.after_a_card(after, (*laid, rank), rest, hands, left, they, True))
        return max(found, key=itemgetter(0))

    def _end(self, hands: Guesses, we: int, they: int) -> SearchResult:
        """Return the result when the play ends here. Each guess is valued with its own show."""
        worth = 0.0
        for _, weight, shows in hands:
            for points, share in shows:
                worth += weight * share * self._worth(we, they, points)
        return worth, [(we, they, hands)]
