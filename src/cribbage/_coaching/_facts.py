"""What a fact about a move is, those that any move has, and the hole that a seat plays for."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from cribbage._expert import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    Forecast,
    RatedMove,
    Scheme,
    Stakes,
    expected,
    has_chances,
    holes_of,
    played_for,
)
from cribbage._models import Odds, added, odds_of
from cribbage._partial import PartView
from cribbage._wording import counted
from cribbage.rules import skunk_lines_of

POINTS_A_WIN = 25  # in a level game, a point adds about 1/25 to the chance of winning

_NEAR_END = 40  # holes: with more to go, this deal very seldom ends the game


class Fact(NamedTuple):
    """One true thing about a move. It is compared with the same fact about another move."""

    words: str  # empty if there is nothing to say
    merit: float  # the figure in the words, signed so that more is better
    weight: float  # what it is worth, on one scale with the move's other facts
    always: bool = False  # whether it is in every reason, even if another fact decides
    figure: str = ""  # the figure by itself, for another move's reason to quote
    is_praise: bool = False  # whether its words only ever speak for the move


class Goal(NamedTuple):
    """The hole that a seat is trying to reach: the end of the game, or a skunk line."""

    holes: int  # how far off it is
    aim: str  # such as "go out"

    def __str__(self) -> str:
        return f"you need {counted(self.holes, 'point')} to {self.aim}"


def chance_fact(words: str, chance: float, worth: float, places: int = 0) -> Fact:
    """Return the fact that ``words`` come true with this ``chance``, and are ``worth`` so much."""
    figure, step = f"{chance:.{places}%}", 0.01 / 10**places
    if 0 < round(chance, 9) <= step / 2:  # rounding must not make it sound sure
        figure = f"under {step:.{places}%}"
    elif 0 < round(1 - chance, 9) <= step / 2:
        figure = f"over {1 - step:.{places}%}"
    return Fact(f"{words} {figure} of the time", chance * worth, chance * worth, figure=figure)


def outcome_facts(view: PartView, move: RatedMove, scheme: Scheme) -> list[Fact]:
    """Return the figures that ``move`` is ranked by. They are said if nothing explains them."""
    stakes, figure = played_for(scheme), f"{move.net:+z.2f}"
    facts = [Fact(f"it nets {figure} points", move.net, move.net * stakes.point, figure=figure)]
    results = (
        ("you win", WIN_CHANCE, worth_of_a_win(stakes)),
        ("you skunk them", SKUNK_CHANCE, stakes.won[1] - stakes.won[0]),
        ("you are skunked", SKUNKED_CHANCE, stakes.lost[1] - stakes.lost[0]),
    )
    for words, result, worth in results if has_chances(view) else ():
        facts.append(chance_fact(words, expected(view, move.forecast, result), worth, places=1))
    return facts


def goal_of(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> Goal | None:
    """Return what the seat's ``moves`` are aiming for; or None in lowball, or far from the end.

    The goal is to go out, unless the seat is behind and its moves differ mostly in the risk of
    being skunked. Then it is the next skunk line.
    """
    if view.rules.lowball or not is_near_end(view):
        return None
    our_holes, their_holes = holes_of(view)
    lines = _skunk_lines_ahead(view)
    if lines and their_holes < our_holes and _skunk_matters_most(view, moves, scheme):
        return min(lines)
    return Goal(our_holes, "go out")


def is_near_end(view: PartView) -> bool:
    return min(holes_of(view)) <= _NEAR_END


def worth_of_a_win(stakes: Stakes) -> float:
    """Return how much better a win is than a loss, with no skunk either way."""
    return stakes.won[0] - stakes.lost[0]


def _skunk_lines_ahead(view: PartView) -> list[Goal]:
    """Return a goal for each skunk line that the seat has yet to reach."""
    side = view.rules.side_of(view.seat)
    score = view.scores[side]
    lines = zip(skunk_lines_of(view.rules, side), ("skunk", "double skunk"), strict=False)
    return [Goal(line - score, f"pass the {name} line") for line, name in lines if line > score]


def _skunk_matters_most(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> bool:
    """Say whether winning explains less than half of the gap between the best and worst moves."""
    if not moves[0].forecast:  # as for a card in a game of more than two
        return False
    win = worth_of_a_win(played_for(scheme))
    from_winning = [expected(view, move.forecast, WIN_CHANCE) * win for move in moves]
    in_all = [move.worth for move in moves]
    return max(from_winning) - min(from_winning) < (max(in_all) - min(in_all)) / 2


def chances_of_showing(forecast: Forecast) -> tuple[float, float]:
    """Return the chances that the game lasts until our hand is shown, and until the crib is."""
    hand = crib = 0.0
    for chance, outlook in forecast:
        # For each side, the chance that it is still short of the target.
        after_play, after_hand = [], []
        for holes, pegs, shown in zip(outlook.holes, outlook.pegs, outlook.hands, strict=True):
            after_play.append(sum(pegs[: max(0, holes)]))
            after_hand.append(sum(added(pegs, shown)[: max(0, holes)]))
        hand += chance * after_play[0] * (after_hand[1] if outlook.we_deal else after_play[1])
        crib += chance * prod(after_hand)
    return hand, crib


def pegging_odds(view: PartView, forecast: Forecast) -> list[Odds]:
    """Return the odds of our points from ``view`` to the end of the play, and of theirs."""
    return [
        odds_of(
            (holes - outlook.holes[side] + more, chance * share)
            for chance, outlook in forecast
            for more, share in enumerate(outlook.pegs[side])
        )
        for side, holes in enumerate(holes_of(view))
    ]
