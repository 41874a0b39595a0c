"""The random and greedy players, the expert, and the levels below it."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias, final

import attrs

from cribbage._checks import as_int
from cribbage._coaching import POINTS_A_WIN, scheme_or_none
from cribbage._expert import RatedMove, true_calls, weigh
from cribbage._partial import PartView, action_of
from cribbage.analysis import rank_discards
from cribbage.errors import RulesError
from cribbage.game import Discard, Phase, PlayCard, PlayerAction, View, as_seed, seat_to_act
from cribbage.scoring import play_points

Player: TypeAlias = Callable[[View], PlayerAction]

# By level: the standard deviation, in points, of the noise that is added to each move's value.
_NOISE = {1: 5.0, 2: 2.2, 3: 1.1, 4: 0.5, 5: 0.0}


def obvious_move(view: View) -> PlayerAction | None:
    """Return the true call in muggins, or the only legal move; or None if the seat must think."""
    seat_to_act(view)  # raises if it is not this seat's turn
    actions = view.legal_actions
    if view.counting:
        return true_calls(PartView.of(view))[0]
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
            dealer = PartView.of(view).owns_crib
            options = rank_discards(view.hand, dealer=dealer, rules=view.rules, opponent="random")
            return Discard(seat, options[0].discard)
        cards = filter(view.play.accepts, view.hand)
        return PlayCard(seat, max(cards, key=lambda card: (play_points(view.play, card), card)))


@final
@attrs.frozen
class ExpertPlayer:
    """The strongest player: it takes the first action that :func:`advise` gives.

    It plays under any rules, and is strongest in the two-player presets. The same view always
    gets the same move, though a later release may play better.

    >>> from cribbage.players import ExpertPlayer
    >>> game = Game.start(seed=7, dealer=0)
    >>> game.apply(ExpertPlayer()(game.view(1))).state.to_act
    (0,)

    Raises:
        RulesError: The scheme is impossible.
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    scheme: tuple[int, ...] | None = attrs.field(default=None, converter=scheme_or_none)
    """The game points for a win, a skunk and a double skunk, if it is to play for those."""

    def __call__(self, view: View) -> PlayerAction:
        if move := obvious_move(view):
            return move
        return action_of(weigh(PartView.of(view), scheme=self.scheme)[0].action)


def _as_level(level: int) -> int:
    level = as_int(level, "level")
    if level not in _NOISE:
        raise RulesError(f"the level must be from 1 to {max(_NOISE)}, not {level}")
    return level


@final
@attrs.frozen
class LevelPlayer:
    """The expert, misjudging each move by a random amount. A beginner can beat level 1.

    Its errors depend only on the seed and the view. It counts truthfully.

    >>> from cribbage.players import ExpertPlayer, LevelPlayer
    >>> view = Game.start(seed=7).view(0)
    >>> LevelPlayer(5)(view) == ExpertPlayer()(view)
    True

    Raises:
        RulesError: There is no such level.
        IllegalActionError: It is called with a view whose seat is not to act.
    """

    level: int = attrs.field(converter=_as_level)
    """From 1 to 5. Level 5 makes no errors, and plays as :class:`ExpertPlayer` does."""
    seed: int | str | None = attrs.field(default=None, converter=attrs.converters.optional(as_seed))
    """Players with different seeds make different errors."""

    def __call__(self, view: View) -> PlayerAction:
        if move := obvious_move(view):
            return move
        moves, noise = weigh(PartView.of(view)), _NOISE[self.level]
        if not noise:
            return action_of(moves[0].action)
        rng = random_for(view, f"level/{self.seed}")
        chosen = max(moves, key=lambda each: _in_points(each) + rng.gauss(0, noise))
        return action_of(chosen.action)


def _in_points(move: RatedMove) -> float:
    """Return a move's value in points: the mean of its net points and its rescaled win chance.

    By the chance alone, all moves would tie once a game was decided, and the noise would choose.
    """
    return (move.worth * POINTS_A_WIN + move.net) / 2
