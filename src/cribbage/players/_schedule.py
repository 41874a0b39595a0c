"""The games of a simulation: each one's seed and seating, and how a batch of them is played."""

import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import attrs

from cribbage.errors import CribbageError
from cribbage.players._running import ProgramError
from cribbage.players._simple import Player
from cribbage.players._summary import Totals
from cribbage.records import Game
from cribbage.rules import Rules

_GAMES_A_SEATING = 5  # in one batch


class SimulationError(CribbageError):
    """A player raised an error or moved illegally, or an executor could not play the games.

    ``Game.start(rules, seed=error.seed, dealer=0)``, with any ``scores``, deals that game again.
    """

    seed: str
    """The seed of the game; or, if an executor failed, of the first game that it did not return."""
    seating: tuple[int, ...]
    """Who sat in each seat, as indexes into the list of players."""

    def __init__(self, message: str, seed: str, seating: tuple[int, ...]) -> None:
        super().__init__(message, seed, seating)  # all in args, so that the error pickles
        self.seed, self.seating = seed, seating

    def __str__(self) -> str:
        return str(self.args[0])


class PlayedBatch(NamedTuple):
    totals: Totals
    games: list[Game]  # empty unless the schedule keeps its games


@attrs.frozen(kw_only=True)
class Schedule:
    """All that a worker needs to play any game of a simulation, given the game's number from 0."""

    players: tuple[Player, ...]  # one for each side, or one for each seat
    rules: Rules
    seed: str
    scores: tuple[int, ...] | None  # at the start of each game
    keep_games: bool
    duplicate: bool  # whether each shuffle is played once in every seating

    @property
    def seatings(self) -> int:
        """How many seatings the players go through, before they are back where they began."""
        cannot_swap = self.rules.captain and len(self.players) > 2  # one player against a pair
        return 1 if cannot_swap else self.rules.sides

    @property
    def games_a_shuffle(self) -> int:
        return self.seatings if self.duplicate else 1

    def batches(self, games: int) -> Iterator[range]:
        """Split the numbers below ``games`` into batches. Games with one shuffle stay together."""
        size = _GAMES_A_SEATING * self.seatings
        return (range(first, min(first + size, games)) for first in range(0, games, size))

    def seed_of(self, number: int) -> str:
        return f"{self.seed}/{number // self.games_a_shuffle}"

    def seating_of(self, number: int) -> tuple[int, ...]:
        """Return who sits in each seat in game ``number``, as indexes into ``players``."""
        seats = range(self.rules.players)
        first_seating = seats if len(self.players) == len(seats) else map(self.rules.side_of, seats)
        shift = number % self.seatings
        return tuple([(player + shift) % len(self.players) for player in first_seating])

    def play_batch(self, numbers: range) -> PlayedBatch:
        """Play the games that have these ``numbers``, and add them up one shuffle at a time."""
        games = [self._play_game(number) for number in numbers]
        totals = Totals()
        for first in range(0, len(games), self.games_a_shuffle):
            same_cards = games[first : first + self.games_a_shuffle]
            totals.add_round(same_cards, numbers[first] % self.seatings)
        return PlayedBatch(totals, games if self.keep_games else [])

    def _play_game(self, number: int) -> Game:
        """Return game ``number``, played to its end. A player's fault is a ``SimulationError``."""
        seed, seating = self.seed_of(number), self.seating_of(number)
        metadata = {"seating": seating}
        game = Game.start(self.rules, seed=seed, dealer=0, scores=self.scores, metadata=metadata)
        while game.state.to_act:
            seat = game.state.to_act[0]
            try:
                action = self.players[seating[seat]](game.view(seat))
                game = game.apply(action, by=seat)
            except (Exception, SystemExit) as error:
                scores = f", scores={self.scores}" if self.scores else ""
                raise SimulationError(
                    f"player {seating[seat]}, in seat {seat}, failed in deal "
                    f"{game.state.deal_number} of Game.start(rules, seed={seed!r}, "
                    f"dealer=0{scores}), with the players seated {seating}: {_cause(error)}",
                    seed,
                    seating,
                ) from error
        return game


def _cause(error: BaseException) -> str:
    """Describe a player's error, with the file and line that raised it."""
    if isinstance(error, ProgramError):  # the fault is in the other program, not in our line
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"
