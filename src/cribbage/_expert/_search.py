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

``FaceUp`` is the other search: the best play for both seats, if each could see the other's hand.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from operator import itemgetter
from typing import TypeAlias

from cribbage._expert._beliefs import crib_odds, our_hand_odds
from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Policy
from cribbage._expert._outlook import Outlook, holes_of, their_role
from cribbage._models import NO_POINTS, Count, Model, Odds, Ranks, each_rank, turn_after
from cribbage._partial import PartView
from cribbage.rules import Rules

RARE = 0.01  # a reply with less chance than this is not followed

US, THEM = 0, 1  # the seats, as a search numbers them

# The worth of the end of the play, given our holes, their holes, and the score of their hand.
EndingWorth: TypeAlias = Callable[[int, int, int], float]
# The fields of a Guess at their hand, as a plain tuple for speed: (ranks, chance, shows).
PlainGuess: TypeAlias = tuple[Ranks, float, Sequence[tuple[int, float]]]
# One way for the play to end: our holes, their holes, and the guesses that lead there.
Ending: TypeAlias = tuple[int, int, Sequence[PlainGuess]]
# The sum of each ending's worth times its chance, and those endings.
SearchResult: TypeAlias = tuple[float, list[Ending]]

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


def the_show(view: PartView, model: Model, their_hand: Odds = NO_POINTS) -> Outlook:
    """Return the outlook if only the show were left, with ``their_hand`` as their hand's odds."""
    hands = our_hand_odds(view), their_hand
    return Outlook(view.owns_crib, holes_of(view), hands=hands, crib=crib_odds(view, model))


def worth_of_endings(view: PartView, objective: Objective, show: Outlook) -> EndingWorth:
    """Return a cached function that gives the worth of any end to the play.

    Our hand and the crib come from ``show``. Their hand's score is an argument of the function, but
    if the starter is not known, the odds of an average hand are used instead.
    """
    average_hand = their_role(view, objective.model).hand

    @cache
    def worth(we: int, they: int, their_score: int) -> float:
        exactly_that = (0.0,) * their_score + (1.0,)
        hands = show.hands[0], exactly_that if view.starter else average_hand
        outlook = Outlook(show.we_deal, (we, they), show.pegs, hands, show.crib)
        net = net_points(objective, show, we, they)
        return objective.of_outlook(outlook) + objective.of_points(net)

    return worth


def net_points(objective: Objective, before: Outlook, we: int, they: int) -> int:
    """Return our net points since ``before``, once we have ``we`` holes to go and they ``they``."""
    return objective.sign * ((before.holes[0] - we) - (before.holes[1] - they))


class FaceUp:
    """Minimax with alpha-beta pruning, against a hand that scores ``their_score`` in the show."""

    def __init__(self, rules: Rules, worth: EndingWorth, their_score: int) -> None:
        self._rules, self._worth, self._their_score = rules, worth, their_score

    def ending(
        self,
        count: Count,
        ours: Ranks,
        theirs: Ranks,
        we: int,
        they: int,
        last: bool,
        low: float = -inf,
        high: float = inf,
    ) -> tuple[float, int, int]:
        """Play on with both seats at their best, and return (worth, our holes, their holes).

        Args:
            count: The count that the next card joins.
            ours: The ranks that we hold, and ``theirs`` those that they hold.
            we: Our holes to go, and ``they`` theirs.
            last: Whether we laid the last card.
            low: The worth that we can already get by another line (alpha).
            high: The worth that they can already hold us to (beta).
        """
        if we <= 0 or they <= 0:
            seat = None
        elif last:
            seat, count, we = turn_after(self._rules, count, (ours, theirs), US, we)
        else:
            seat, count, they = turn_after(self._rules, count, (ours, theirs), THEM, they)
        if seat is None:
            return self._worth(we, they, self._their_score), we, they
        our_turn = seat == US
        best = (-inf if our_turn else inf), we, they
        for rank, rest in each_rank(ours if our_turn else theirs):
            if rank > count.highest or low >= high:
                break
            after, points = count.after(rank), count.points[rank]
            if our_turn:
                found = self.ending(after, rest, theirs, we - points, they, True, low, high)
                if found[0] > best[0]:
                    best, low = found, max(low, found[0])
            else:
                found = self.ending(after, ours, rest, we, they - points, False, low, high)
                if found[0] < best[0]:
                    best, high = found, min(high, found[0])
        return best
