"""The expert, and its advice."""

from typing import final

import attrs

from cribbage._checks import expect
from cribbage.game import (
    Challenge,
    Claim,
    Phase,
    PlayerAction,
    View,
    settle_challenge,
    settle_claim,
    true_score,
)
from cribbage.players._advice import Advice, advice_of
from cribbage.players._discarding import weigh_discards
from cribbage.players._laying import weigh_cards
from cribbage.players._simple import plain_move, seat_to_act


def advise(view: View) -> tuple[Advice, ...]:
    """Return every legal action with its value, best first. The expert plays the first.

    There is none for a seat that is not to act. A true claim or challenge always comes first.

    >>> from cribbage.players import advise
    >>> best = advise(Game.start(seed=7, dealer=0).view(0))[0]
    >>> best.action.cards, best.unit, list(best.parts)
    (Hand('7C 8D'), 'points', ['hand', 'crib', 'pegging'])
    """
    seat = expect(view, View, "view").seat
    if seat is None or seat not in view.to_act:
        return ()
    if view.phase is Phase.DISCARD:
        return tuple(weigh_discards(view, seat))
    if view.phase is Phase.PLAY:
        return tuple(weigh_cards(view, seat))
    honest = plain_move(view, seat)
    advice = [advice_of(action, now=_gain(view, action)) for action in view.legal_actions]
    return tuple(sorted(advice, key=lambda each: (each.action != honest, -each.value)))


def _gain(view: View, action: PlayerAction) -> int:
    """Give the net points of a call, against an opponent who misses nothing."""
    if view.counting is None or not isinstance(action, Claim | Challenge):
        return 0
    true = true_score(view.counting, view.play)
    if view.claim is not None:
        theirs, ours = settle_challenge(view.rules, true.total - view.claim, action.points)
    else:
        ours, theirs = settle_claim(view.rules, true, action.points)
        if action.points < true.total:
            _, theirs = settle_challenge(view.rules, *[true.total - action.points] * 2)
    return (ours.total - theirs.total) * (-1 if view.rules.lowball else 1)


@final
@attrs.frozen
class ExpertPlayer:
    """The strongest player: it takes the first action that :func:`advise` gives.

    Its full strength is for two-player games that are dealt and won like the standard one,
    with any target and with or without muggins. In other variants it falls back on simpler
    play: the best of :func:`~cribbage.analysis.rank_discards`, and pegging that looks one card
    ahead. The same view always gets the same move, though a later release may play better.

    >>> from cribbage.players import ExpertPlayer
    >>> game = Game.start(seed=7, dealer=0)
    >>> game.apply(ExpertPlayer()(game.view(1))).state.to_act
    (0,)

    Raises:
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    def __call__(self, view: View) -> PlayerAction:
        return plain_move(view, seat_to_act(view)) or advise(view)[0].action
