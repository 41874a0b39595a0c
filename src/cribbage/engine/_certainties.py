"""What holds whatever the others have: a win that is there, and a card that is never worse.

These overrule the estimates.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cribbage.cards import Card, hand_of
from cribbage.engine._beliefs import Guess, could_hold, seat_of
from cribbage.engine._choice import Choice
from cribbage.game import PlayCard, View
from cribbage.scoring import next_turn, play_points

_CLOSE = 1e-12  # chances that differ by less are the same, but for rounding


class _MayHold(NamedTuple):
    mask: int


def _card(choice: Choice) -> Card:
    assert isinstance(choice.action, PlayCard)
    return choice.action.card


def sure_things_first(view: View, choices: list[Choice]) -> list[Choice]:
    """Put first any card that wins at once, or in lowball put last any that loses at once."""
    lowball = view.rules.lowball
    result = 0.0 if lowball else 1.0
    settled = [
        choice._replace(prospects=result, chance=choice.chance and (lambda: result))
        for choice in choices
        if goes_out(view, _card(choice))
    ]
    rest = [choice for choice in choices if not goes_out(view, _card(choice))]
    return rest + settled if lowball else settled + rest


def goes_out(view: View, card: Card) -> bool:
    """Say whether a card reaches the target, with any go that nobody could take away."""
    rules, seat = view.rules, seat_of(view)
    side = rules.side_of(seat)
    holes = rules.targets[side] - view.scores[side] - play_points(view.play, card)
    if holes != 1 or rules.stinkhole:
        return holes <= 0
    hands = [
        _MayHold(hand_of(could_hold(view, other)).mask if size else 0)
        for other, size in enumerate(view.hand_sizes)
    ]
    hands[seat] = _MayHold(view.hand.mask ^ card.bit)
    return bool(next_turn(hands, view.play.add(card), seat, rules.single_count).go)


def without_dominated_first(
    choices: list[Choice], holdings: Sequence[Guess], face_up: Callable[[Card, Guess], float]
) -> list[Choice]:
    """Never rank a card above one that does as well against every holding, and better against one.

    ``face_up`` gives our chance with a card against a holding, if both play their best.
    """
    result = cache(face_up)

    def beats(one: Choice, other: Choice) -> bool:
        if _card(one).rank is _card(other).rank:
            return False
        gaps = (result(_card(one), each) - result(_card(other), each) for each in holdings)
        better = False
        for gap in gaps:
            if gap < -_CLOSE:
                return False
            better |= gap > _CLOSE
        return better

    def against(card: Card) -> tuple[int, int, int]:
        wins = sum([each.ways for each in holdings if result(card, each) > 1 - _CLOSE])
        losses = sum([each.ways for each in holdings if result(card, each) == 0])
        return wins, losses, sum([each.ways for each in holdings])

    ranked: list[Choice] = []
    waiting = list(choices)
    while waiting:
        choice = next(c for c in waiting if not any(beats(other, c) for other in waiting))
        waiting.remove(choice)
        choice = choice._replace(against=partial(against, _card(choice)))
        if ranked and (choice.prospects or 0) > (most := ranked[-1].prospects or 0):
            # It looked better only by counting on a slip, so it is given no more than the other.
            choice = choice._replace(prospects=most, chance=choice.chance and ranked[-1].chance)
        ranked.append(choice)
    return ranked
