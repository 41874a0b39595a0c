"""What holds whatever the others have: a win that is there, and a card that is never worse.

These overrule the estimates.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cribbage.cards import KnownCard, cards_that_fit, without_each
from cribbage.engine._beliefs import Guess, could_hold
from cribbage.engine._choice import Choice
from cribbage.known import KnownPlayCard, KnownView
from cribbage.scoring import peg_go, peg_known

_CLOSE = 1e-12  # chances that differ by less are the same, but for rounding


def _card(choice: Choice) -> KnownCard:
    assert isinstance(choice.action, KnownPlayCard)
    return choice.action.card


def sure_things_first(view: KnownView, choices: list[Choice]) -> list[Choice]:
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


def goes_out(view: KnownView, card: KnownCard) -> bool:
    """Say whether a card reaches the target, with any go that nobody could take away."""
    rules, seat = view.rules, view.seat
    side = rules.side_of(seat)
    holes = rules.targets[side] - view.scores[side] - peg_known([*view.play, card]).total
    if holes != 1 or rules.stinkhole:
        return holes <= 0
    hands = [could_hold(view, other) if size else [] for other, size in enumerate(view.hand_sizes)]
    hands[seat] = list(without_each(view.hand, [card]))
    total = view.total + card.pips
    fits = any(each.mask & cards_that_fit(total) for hand in hands for each in hand)
    return not fits and bool(peg_go((), total, last_card=False))


def without_dominated_first(
    choices: list[Choice], holdings: Sequence[Guess], face_up: Callable[[KnownCard, Guess], float]
) -> list[Choice]:
    """Never rank a card above one that does as well against every holding, and better against one.

    ``face_up`` gives our chance with a card against a holding, if both play their best.
    """
    result = cache(face_up)

    def beats(one: Choice, other: Choice) -> bool:
        if _card(one).rank == _card(other).rank:
            return False
        gaps = (result(_card(one), each) - result(_card(other), each) for each in holdings)
        better = False
        for gap in gaps:
            if gap < -_CLOSE:
                return False
            better |= gap > _CLOSE
        return better

    def against(card: KnownCard) -> tuple[int, int, int]:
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
