"""What happened in a game, in one form whether it is a ``Game`` or a written record."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cribbage.game import Dealt, Outcome, Scored, Shown, view_for
from cribbage.known._view import KnownAction, KnownView, known_action
from cribbage.records import Game, GameOnPaper
from cribbage.scoring import ScoreKind, itemise

Part = Literal["pegging", "hand", "crib"]


class Moment(NamedTuple):
    """What a seat knew at one point of a game, and what happened next."""

    deal: int  # the deal's number, from 1
    view: KnownView
    action: KnownAction | None  # None for a deal or a cut, and at the end


class PointsMade(NamedTuple):
    """The true points that a seat made in one part of a deal. Pegging includes his heels."""

    seat: int
    as_dealer: bool
    part: Part
    points: int


class PlayedGame(NamedTuple):
    """What a simulation's figures need to know of one game."""

    points: list[PointsMade]  # of each part of a deal that was completed
    first_dealer: int | None  # None if a record has only the result
    outcome: Outcome | None


class WrittenGame(GameOnPaper):
    """The base class of :class:`~cribbage.notation.Record`.

    The notation imports this package, so code here cannot import ``Record``, and names this.
    """

    __slots__ = ()

    def _moments(self, seat: int) -> Iterator[Moment]:
        """Yield what ``seat`` knew before each action, and then where the game stops."""
        raise NotImplementedError

    def _played(self) -> PlayedGame:
        """Return the points made in the game, who dealt first, and how it ended."""
        raise NotImplementedError


def moments_of(game: Game | WrittenGame, seat: int) -> list[Moment]:
    """Return each moment of a game as a seat saw it. The last is where the game stops."""
    if isinstance(game, WrittenGame):
        return list(game._moments(seat))
    actions = [*map(known_action, game.actions), None]
    return [
        Moment(state.deal_number, KnownView.of(view_for(state, seat)), action)
        for (state, _), action in zip(game.replay(), actions, strict=True)
    ]


def played_in(game: Game | WrittenGame) -> PlayedGame:
    """Return the points made in a game, who dealt first, and how it ended."""
    if isinstance(game, WrittenGame):
        return game._played()
    start = next(game.replay()).state
    return PlayedGame(list(_points_made_in(game)), start.dealer, game.state.outcome)


def _points_made_in(game: Game) -> Iterator[PointsMade]:
    """Yield the true points of each finished play, and of each hand and crib that was shown."""
    dealer = 0
    pegged: list[int] = []  # by seat; it is empty once the play is over
    for event in game.events:
        match event:
            case Dealt():
                dealer, pegged = event.dealer, [0] * len(event.hands)
            case Scored(seat, score) if pegged and score.items[0].kind is not ScoreKind.PONE_BONUS:
                pegged[seat] += score.total
            case Shown(seat, cards, starter, is_crib):
                for pegger, points in enumerate(pegged):
                    yield PointsMade(pegger, pegger == dealer, "pegging", points)
                pegged = []
                points = itemise(cards, starter, is_crib).total
                yield PointsMade(seat, seat == dealer, "crib" if is_crib else "hand", points)
