"""Put reviews into words, for the terminal and the web page alike."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from cribbage._checks import counted, printable
from cribbage._names import name_key
from cribbage.cli._common import percent
from cribbage.engine import Scheme
from cribbage.notation import Record
from cribbage.players import ERROR_GRADES, Habit, Review, ReviewedMove, habits_in, names_of
from cribbage.records import Game

_LUCK_IN_WORDS = {
    "deal": "the deal",
    "cut": "the cut",
    "show": "their hand and the crib",
    "play": "the play",
    "other": "what is not written, or their resigning",
}


class ReviewedGame(NamedTuple):
    number: int  # in the file, from 1
    game: Game | Record
    review: Review

    @property
    def player(self) -> str:
        """The name of the player who is reviewed, or else the seat."""
        names, seat = names_of(self.game), self.review.seat
        return printable(names[seat]) if names else f"seat {seat}"

    @property
    def heading(self) -> str:
        names, seat = names_of(self.game), self.review.seat
        who = f": {self.player} against {printable(names[1 - seat])}" if names else ""
        return f"Game {self.number}, seat {seat}{who}"

    @property
    def errors(self) -> list[ReviewedMove]:
        """The slips, mistakes and blunders."""
        return [move for move in self.review.moves if move.grade in ERROR_GRADES]

    def moves_to_show(self, *, good_too: bool) -> Sequence[ReviewedMove]:
        return self.review.moves if good_too else self.errors

    def closing_lines(self) -> Iterator[str]:
        """Yield the sentences that sum up the game: its errors, their cost, and the luck."""
        review, scheme = self.review, self.review.scheme
        yield f"{counted(len(self.errors), 'error')} in {counted(len(review.moves), 'choice')}."
        if review.skipped:
            skipped = counted(review.skipped, "choice")
            yield f"{skipped} could not be judged: the cards are not given."
        start = f"{review.start:z.2f}" if scheme else percent(review.start)
        end = f"{review.end:+z.2f} game points" if scheme else percent(review.end)
        luck, cost = amount(review.luck, scheme, "+"), amount(-review.cost, scheme, "+")
        yield f"Start {start}, luck {luck}, mistakes {cost}: end {end}."
        yield f"Luck: {_luck_in([self])}."
        if isinstance(self.game, Record) and self.game.miscounts:
            wrong = counted(len(self.game.miscounts), "miscount")
            yield f"The scores are taken as pegged, with {wrong} that cribbage check will list."


def amount(figure: float, scheme: Scheme, sign: str = "") -> str:
    """Return a change in the chance of winning as a percentage, or with a scheme in game points.

    With ``sign="+"``, a gain has a plus sign.
    """
    return f"{figure:{sign}z.2f}" if scheme else f"{figure:{sign}z.1%}"


def cost_of(move: ReviewedMove, scheme: Scheme) -> str:
    """Return text such as ``4.2% of the game, and 1.5 points``."""
    unit = "game points" if scheme else "of the game"
    return f"{amount(move.cost, scheme)} {unit}, and {move.points_lost:.1f} points"


def reasons(move: ReviewedMove) -> list[tuple[str, str]]:
    """Return (move in words, reason) for the best move, and for the one played if it differs."""
    said = move.as_dict()
    found = [(said["best"], move.reason)] if said["best"] else []
    if move.grade != "best":
        found.append((said["played"], said["played_reason"]))
    return found


class Summary(NamedTuple):
    """Where a player loses most, over several games."""

    heading: str
    rows: list[tuple[str, ...]]  # the first has the columns' names
    notes: list[str]


def summaries_of(games: Sequence[ReviewedGame]) -> list[Summary]:
    """Return a summary for each player who is reviewed, since two people's habits don't add up."""
    by_player: dict[str, list[ReviewedGame]] = {}
    for game in games:
        by_player.setdefault(name_key(game.player), []).append(game)
    summaries = list(map(_summary_of, by_player.values()))
    if len(summaries) > 1:
        note = (
            "These are different players' moves. Follow one from seat to seat with --player NAME."
        )
        summaries[-1].notes.append(note)
    return summaries


def _summary_of(games: Sequence[ReviewedGame]) -> Summary:
    """Add up one player's reviews, with a row for each kind of move."""
    scheme = games[0].review.scheme
    moves = [move for game in games for move in game.review.moves]
    rows: list[tuple[str, ...]] = [("Moves", "Choices", "Errors", "Cost a game", "Points a game")]
    for habit in [*habits_in(moves), Habit.of("All", moves)]:
        cost = amount(habit.cost / len(games), scheme)
        points = f"{habit.points_lost / len(games):.1f}"
        rows.append((habit.name, f"{habit.decisions:,}", f"{habit.errors:,}", cost, points))
    heading = f"Where {games[0].player} loses most, in {counted(len(games), 'game')}"
    return Summary(heading, rows, [f"Luck a game: {_luck_in(games)}."])


def _luck_in(games: Sequence[ReviewedGame]) -> str:
    """Return each part of the luck, averaged over the ``games``, as ``the deal +3.0%; ...``."""
    scheme = games[0].review.scheme
    parts = []
    for part, words in _LUCK_IN_WORDS.items():
        luck = mean(game.review.luck_parts[part] for game in games)
        if luck or part != "other":
            parts.append(f"{words} {amount(luck, scheme, '+')}")
    return "; ".join(parts)
