"""The random and greedy players, and the helpers that every player shares."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias, final

import attrs

from cribbage._partial import PartView
from cribbage.analysis import rank_discards
from cribbage.engine import owns_crib, true_call
from cribbage.game import Discard, Phase, PlayCard, PlayerAction, View, as_seed, seat_to_act
from cribbage.scoring import play_points

Player: TypeAlias = Callable[[View], PlayerAction]


def obvious_move(view: View) -> PlayerAction | None:
    """Return the true call in muggins, or the only legal move; or None if the seat must think."""
    seat_to_act(view)  # raises if it is not this seat's turn
    actions = view.legal_actions
    if view.counting:
        return true_call(PartView.of(view))
    return actions[0] if len(actions) == 1 else None


def random_for(view: View, seed: int | str) -> Random:
    """Return a random number generator that depends only on the seed and the view."""
    moment = f"{seed}:{view.seat}:{view.deal_number}:{view.scores}:{view.hand}:{view.play}"
    return Random(ascii(moment))


@final
@attrs.frozen
class RandomPlayer:
    """Discards and pegs at random, and counts truthfully.

    Each move depends only on the seed and the view, so results don't depend on how a
    simulation is split.

    >>> from cribbage.players import RandomPlayer
    >>> view = Game.start(seed=7).view(0)
    >>> RandomPlayer(1)(view) in view.legal_actions
    True

    Raises:
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    seed: int | str = attrs.field(default=0, converter=as_seed)
    """Players with different seeds make different moves."""

    def __call__(self, view: View) -> PlayerAction:
        return obvious_move(view) or random_for(view, self.seed).choice(view.legal_actions)


@final
@attrs.frozen
class GreedyPlayer:
    """A simple player to measure others against. Its play is the same in every release.

    It throws the first of :func:`~cribbage.analysis.rank_discards` against a random opponent.
    It lays the card that pegs most now, even in lowball, and in a tie the highest card. It counts
    truthfully.

    >>> from cribbage.players import GreedyPlayer
    >>> GreedyPlayer()(Game.start(seed=7, dealer=0).view(0))
    Discard(seat=0, cards=Hand('7C 8D'))

    Raises:
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    def __call__(self, view: View) -> PlayerAction:
        seat = seat_to_act(view)
        if move := obvious_move(view):
            return move
        if view.phase is Phase.DISCARD:
            dealer = owns_crib(view)
            options = rank_discards(view.hand, dealer=dealer, rules=view.rules, opponent="random")
            return Discard(seat, options[0].discard)
        cards = filter(view.play.accepts, view.hand)
        return PlayCard(seat, max(cards, key=lambda card: (play_points(view.play, card), card)))
