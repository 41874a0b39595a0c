"""Put reviews into words, for the terminal and the web page alike."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from cribbage._checks import counted
from cribbage._names import name_key
from cribbage._text import printable
from cribbage.cli._common import percent
from cribbage.engine import Scheme
from cribbage.notation import Record
from cribbage.players import Review, ReviewedMove
from cribbage.players._habits import habits_in, total_of
from cribbage.players._judging import is_an_error
from cribbage.players._seats import names_of
from cribbage.records import Game

_LUCK = {
    "deal": "the deal",
    "cut": "the cut",
    "show": "their hand and the crib",
    "play": "the play",
    "other": "what is not written, or their resigning",
}


class Report(NamedTuple):
    number: int
    game: Game | Record
    review: Review

    @property
    def player(self) -> str:
        names, seat = names_of(self.game), self.review.seat
        return printable(names[seat]) if names else f"seat {seat}"

    @property
    def heading(self) -> str:
        names, seat = names_of(self.game), self.review.seat
        who = f": {self.player} against {printable(names[1 - seat])}" if names else ""
        return f"Game {self.number}, seat {seat}{who}"

    def moves(self, *, every: bool) -> list[ReviewedMove]:
        return [move for move in self.review.moves if every or is_an_error(move)]

    def totals(self) -> Iterator[str]:
        found, game, scheme = self.review, self.game, self.review.scheme
        errors = sum(map(is_an_error, found.moves))
        yield f"{counted(errors, 'error')} in {counted(len(found.moves), 'choice')}."
        if found.skipped:
            choices = counted(found.skipped, "choice")
            yield f"{choices} could not be judged: the cards are not given."
        start = f"{found.start:z.2f}" if scheme else percent(found.start)
        end = f"{found.end:+z.2f} game points" if scheme else percent(found.end)
        luck, cost = amount(found.luck, scheme, "+"), amount(-found.cost, scheme, "+")
        yield f"Start {start}, luck {luck}, mistakes {cost}: end {end}."
        yield f"Luck: {_luck_in([self])}."
        if isinstance(game, Record) and game.miscounts:
            wrong = counted(len(game.miscounts), "miscount")
            yield f"The scores are taken as pegged, with {wrong} that cribbage check will list."


def amount(figure: float, scheme: Scheme, sign: str = "") -> str:
    """Write a difference in the chance of winning, or with a scheme in game points."""
    return f"{figure:{sign}z.2f}" if scheme else f"{figure:{sign}z.1%}"


def cost_of(move: ReviewedMove, scheme: Scheme) -> str:
    unit = "game points" if scheme else "of the game"
    return f"{amount(move.cost, scheme)} {unit}, and {move.points_lost:.1f} points"


def reasons(move: ReviewedMove) -> list[tuple[str, str]]:
    """Return the best move with its reason; and then the one played, if that was another."""
    words = move.as_dict()
    best = [(words["best"], move.reason)] if move.best else []
    return best if move.grade == "best" else [*best, (words["played"], words["played_reason"])]


class Summary(NamedTuple):
    """Where a player loses most, over several games."""

    heading: str
    rows: list[tuple[str, ...]]  # the first has the columns' names
    notes: list[str]


def summary_of(games: Sequence[Report]) -> Summary:
    scheme, count = games[0].review.scheme, len(games)
    moves = [move for each in games for move in each.review.moves]
    rows: list[tuple[str, ...]] = [("Moves", "Choices", "Errors", "Cost a game", "Points a game")]
    for name, choices, errors, cost, points in [*habits_in(moves), total_of("All", moves)]:
        each_game = amount(cost / count, scheme), f"{points / count:.1f}"
        rows.append((name, f"{choices:,}", f"{errors:,}", *each_game))
    notes = [f"Luck a game: {_luck_in(games)}."]
    players = list({name_key(each.player): each.player for each in reversed(games)}.values())
    if len(players) > 1:
        notes.append("These are different players' moves. Choose one with --player NAME.")
    who = players[0] if len(players) == 1 else f"seat {games[0].review.seat}"
    return Summary(f"Where {who} loses most, in {counted(count, 'game')}", rows, notes)


def _luck_in(games: Sequence[Report]) -> str:
    """Give the average of each part."""
    means = {part: mean(each.review.luck_parts[part] for each in games) for part in _LUCK}
    if not means["other"]:
        del means["other"]
    scheme = games[0].review.scheme
    return "; ".join(f"{_LUCK[part]} {amount(luck, scheme, '+')}" for part, luck in means.items())
