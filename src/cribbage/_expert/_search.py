"""Look ahead through a two-player play, over many hands that the opponent may hold.

    our turn                     We cannot tell the guesses apart, so we choose one card for
     |- lay the 4                all of them.
     |   '- their turn           They know their hand, so the guesses split by the card that
     |       |- those with a 4   each would lay. The branches are added up.
     |       |   '- our turn ...
     |       |- those with an A
     |       '- those who say go
     '- lay the 9 ...

This is expectimax. Their next card, and any of a solved finish, is drawn by the chances that their
``Policy`` gives. After that they lay its likeliest. But a real opponent reads our cards, and falls
into fewer traps. So they lay their last two as if they could see ours, and in a close finish, half
of the unsolved ones before, after their first. With less, both seats overrate their chances.

If the guesses cover every holding, we try each card at each of our turns. So a card that does as
well as another against every holding is never rated lower. With only a sample, a branch soon has so
few guesses that picking our best card would amount to seeing their hand. So then we too lay the
policy's likeliest card.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

from cribbage._expert._beliefs import FEW, Guess, Shows, crib_odds, our_hand_odds, their_hand_odds
from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Policy, finish_of, usual_worth
from cribbage._expert._outlook import Forecast, Outlook, hidden_cards, holes_of
from cribbage._models import (
    CLOSE,
    NO_POINTS,
    SOLVED_CARDS,
    Count,
    Model,
    Ranks,
    count_of,
    fitting,
    odds_of,
    set_indexes,
    turn_after,
)
from cribbage._partial import PartView

_GOLDEN = (5**0.5 - 1) / 2  # the fractions of its multiples are spread evenly from 0 to 1
LEADS = 3  # how many are tried with each throw
UNSAMPLED = 0.002  # the chance given to a usual deal, since a sample is never sure

US, THEM = 0, 1  # the seats, as a search numbers them
_LATE = (0,) * SOLVED_CARDS  # stands for the ranks laid, once they no longer matter

Guesses: TypeAlias = Sequence[Guess]
# One way for the play to end: our holes, their holes, and the guesses that lead there.
Ending: TypeAlias = tuple[int, int, Guesses]


class Search:
    """A search from ``view``. Its methods return the ways that the play may end.

    ``show`` has our hand and the crib. Without it, as before a throw, they choose their last
    cards as if the show would be a usual one. The methods share these arguments:

    Args:
        count: The count that the next card joins.
        laid: Every rank laid in this deal, in order.
        ours: The ranks that we hold.
        hands: The guesses at their hand that lead here. Each has the ranks that are left, and its
            chance of being held and played this way.
        we: Our holes to go, and ``they`` theirs.
        last: Whether we laid the last card.
    """

    def __init__(self, view: PartView, objective: Objective, show: Outlook | None = None) -> None:
        self._view, self._objective, self._show = view, objective, show
        self._hidden, self._holes = hidden_cards(view), holes_of(view)
        self._policy, self._worth = cache(self._policy_at), cache(self._worth_at)

    def from_the_start(self, ours: Ranks, hands: Guesses, we: int, they: int) -> list[list[Ending]]:
        """Search the whole play: once if we deal, or else once for each of our likeliest leads."""
        start = count_of()
        if self._view.owns_crib or min(we, they) <= 0:
            return [self.after_a_card(start, (), ours, hands, we, they, last=True)]
        leads = self._policy(True, start, (), we, they, len(ours)).chances(ours)
        return [
            self.after_a_card(start.after(rank), (rank,), rest, hands, we, they, last=True)
            for _, rank, rest in sorted(leads, reverse=True)[:LEADS]
        ]

    def after_a_card(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int, last: bool
    ) -> list[Ending]:
        """Search on from just after a card."""
        if we <= 0 or they <= 0:
            return [(we, they, hands)]
        rules, (layer, holes) = self._view.rules, (US, we) if last else (THEM, they)
        by_turn = defaultdict(list)
        for hand in hands:
            by_turn[turn_after(rules, count, (ours, hand[0]), layer, holes)].append(hand)
        found: list[Ending] = []
        for (seat, joins, holes), alike in by_turn.items():
            we, they = (holes, they) if last else (we, holes)
            if seat is None:
                found.append((we, they, alike))
            elif seat == US:
                found += self._our_turn(joins, laid, ours, alike, we, they)
            elif len(alike[0][0]) <= FEW:
                for hand in alike:
                    held, shows = (ours, hand[0]), hand[2] if self._show else ()
                    _, we_end, they_end = self._best_play(joins, held, we, they, THEM, shows)
                    found.append((we_end, they_end, [hand]))
            else:
                in_play = ours if last or not joins.total else ()
                for rank, holders in self.replies(joins, laid, in_play, alike, we, they).items():
                    spot = joins.after(rank), (*laid, rank), ours, holders
                    found += self.after_a_card(*spot, we, they - joins.points[rank], False)
        return found

    def _our_turn(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int
    ) -> list[Ending]:
        """Search on from our turn."""
        lines, theirs = [], hands[0][0]  # every guess has as many cards as this
        for rank, rest in self._our_options(count, laid, (ours, theirs), we, they):
            spot = count.after(rank), (*laid, rank), rest, hands
            lines.append(self.after_a_card(*spot, we - count.points[rank], they, True))
        return max(lines, key=self.worth_of) if len(lines) > 1 else lines[0]

    def _our_options(
        self, count: Count, laid: Ranks, hands: tuple[Ranks, Ranks], we: int, they: int
    ) -> Sequence[tuple[int, Ranks]]:
        """Return each rank of ours that is to be tried, with the ranks that it leaves."""
        options = fitting(hands[US], count.highest)
        if len(options) == 1 or self._hidden <= FEW:
            return options
        policy = self._policy(True, count, laid[:SOLVED_CARDS], we, they, len(hands[THEM]))
        return [policy.likeliest(hands[US])]

    def replies(
        self, count: Count, laid: Ranks, ours: Ranks, hands: Guesses, we: int, they: int
    ) -> dict[int, list[Guess]]:
        """Return the guesses, which each have a card that fits, grouped by the rank that they lay.

        Here ``ours`` is empty if we have said go.
        """
        replies: dict[int, list[Guess]] = defaultdict(list)
        policy = self._policy(False, count, laid[:SOLVED_CARDS], we, they, len(ours))
        has_a_clue = they <= CLOSE and len(laid) > 1 and not policy.shortfall  # to our cards
        for held, weight, shows in hands:
            if held[0] == held[-1] or held[1] > count.highest:  # only one rank fits
                rank, rest = held[0], held[1:]
            elif has_a_clue and (sum(held) + count.total) % 2:  # which is half the time
                rank, rest = policy.foreseen(held, ours)
            elif len(held) == self._hidden or policy.shortfall:  # their next card, or a solved one
                rank, rest = policy.drawn(held, set_indexes(len(held))[held] * _GOLDEN % 1)
            else:
                rank, rest = policy.likeliest(held)
            replies[rank].append((rest, weight, shows))
        return replies

    def _best_play(
        self, count: Count, hands: tuple[Ranks, Ranks], we: int, they: int, seat: int, shows: Shows
    ) -> tuple[float, int, int]:
        """Return the worth and the holes at the end, when they lay their best cards. It is minimax.

        ``hands`` has our ranks and theirs, ``seat`` is to lay, and ``shows`` is for their hand.
        """
        endings, rules = [], self._view.rules
        options: Sequence[tuple[int, Ranks]] = fitting(hands[seat], count.highest)
        if seat == US:
            options = self._our_options(count, _LATE, hands, we, they)
        for rank, rest in options:
            left = (rest, hands[THEM]) if seat == US else (hands[US], rest)
            holes = (we if seat == US else they) - count.points[rank]
            following, joins = None, count
            if holes > 0:
                following, joins, holes = turn_after(rules, count.after(rank), left, seat, holes)
            ours, theirs = (holes, they) if seat == US else (we, holes)
            if following is None:
                endings.append((self._worth(ours, theirs, shows), ours, theirs))
            else:
                endings.append(self._best_play(joins, left, ours, theirs, following, shows))
        return max(endings) if seat == US else min(endings)

    def _policy_at(
        self, is_ours: bool, count: Count, laid: Ranks, we: int, they: int, other_cards: int
    ) -> Policy:
        finish = finish_of(self._objective, not self._view.owns_crib, they, ours=is_ours)
        we = self._objective.to_a_line(we) if finish else we
        return Policy(self._objective, count, laid, we if is_ours else they, other_cards, finish)

    def forecast(self, endings: Sequence[Ending], show: Outlook) -> Forecast:
        """Return the ``endings`` of a search from ``show.holes``, with its hand and its crib."""
        by_holes: dict[tuple[int, int], list[Guess]] = defaultdict(list)
        for we, they, hands in endings:
            by_holes[we, they] += hands
        missed = UNSAMPLED if self._hidden > FEW and len(endings) > 1 else 0
        us, them = self._objective.model.roles(we_deal=show.we_deal)
        usual = show._replace(pegs=(us.pegs, them.pegs), hands=(show.hands[0], them.hand))
        forecast = [(missed, usual)] if missed else []
        for holes, hands in by_holes.items():
            theirs = their_hand_odds(hands) if min(holes) > 0 else NO_POINTS
            outlook = show._replace(holes=holes, hands=(show.hands[0], theirs))
            forecast.append(((1 - missed) * sum([weight for _, weight, _ in hands]), outlook))
        return forecast

    def worth_of(self, endings: Iterable[Ending]) -> float:
        """Return the sum of each ending's worth times its chance."""
        return sum(
            weight * self._worth(we, they, shows)
            for we, they, hands in endings
            for _, weight, shows in hands
        )

    def _worth_at(self, we: int, they: int, shows: Shows) -> float:
        """Return the worth of an ending, in which their hand has these ``shows``."""
        objective, show = self._objective, self._show
        for_points = objective.of_points(net_points(objective, self._holes, (we, they)))
        if show is None:
            return usual_worth(objective, self._view.owns_crib, 0, we, they) + for_points
        outlook = show._replace(holes=(we, they), hands=(show.hands[0], odds_of(shows)))
        return objective.of_outlook(outlook) + for_points


def the_show(view: PartView, model: Model, likely: Guesses = ()) -> Outlook:
    """Return the outlook if only the show were left. Their hand is one of any ``likely``."""
    hands = our_hand_odds(view), their_hand_odds(likely) if likely else NO_POINTS
    return Outlook(view.owns_crib, holes_of(view), hands=hands, crib=crib_odds(view, model))


def net_points(objective: Objective, before: tuple[int, int], after: tuple[int, int]) -> int:
    """Return our net points, from our holes and theirs ``before`` to those ``after``."""
    return objective.sign * ((before[0] - after[0]) - (before[1] - after[1]))
