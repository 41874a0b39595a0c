"""Pick one player's games from a file, review each, and put the reviews into words."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from cribbage._coaching import ERROR_GRADES
from cribbage._expert import Scheme
from cribbage._wording import counted, printable, quoted
from cribbage.cli._common import complain, percent
from cribbage.cli._input import games_in
from cribbage.errors import CribbageError, RecordError
from cribbage.hosting import Game
from cribbage.notation import Record, name_key, names_of, seats_named
from cribbage.players import Review, ReviewedMove, review

_LUCK_IN_WORDS = {
    "deal": "the deal",
    "cut": "the cut",
    "show": "their hand and the crib",
    "play": "the play",
    "other": "what is not written, or their resigning",
}

_MOST_NAMES_LISTED = 20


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
        awards = f", awards {amount(review.awarded, scheme, '+')}" if review.awarded else ""
        yield f"Start {start}, luck {luck}, mistakes {cost}{awards}: end {end}."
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
    kinds = defaultdict(list)
    for move in moves:
        kinds[_name_of_its_kind(move)].append(move)
    costliest = sorted(kinds.items(), key=lambda each: (-sum(m.cost for m in each[1]), each[0]))
    for name, alike in [*costliest, ("All", moves)]:
        errors = sum(move.grade in ERROR_GRADES for move in alike)
        cost = amount(sum(move.cost for move in alike) / len(games), scheme)
        points = sum(move.points_lost for move in alike) / len(games)
        rows.append((name, f"{len(alike):,}", f"{errors:,}", cost, f"{points:.1f}"))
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


def _name_of_its_kind(move: ReviewedMove) -> str:
    role = "dealer" if move.as_dict()["dealer"] else "pone"
    return {
        "discard": f"Throws as {role}",
        "lead": "Leads",
        "peg": f"Pegging as {role}",
        "call": "Counting",
        "resign": "Resigning",
    }[move.kind]


class ChosenGame(NamedTuple):
    number: int  # in the file, from 1
    game: Game | Record | None  # made of the lines that can be read
    errors: Sequence[RecordError] = ()  # for the other lines


def add_whose_moves(parser: argparse.ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument(
        "--player", metavar="NAME", help="take this player's moves, in whichever seat"
    )
    whose.add_argument("--seat", type=int, metavar="N", help="take this seat's moves (default: 0)")
    parser.add_argument("--game", type=int, metavar="N", help="take only the Nth game of the file")


def chosen_games(args: argparse.Namespace) -> Iterator[ChosenGame]:
    """Yield the games that ``--game`` and ``--player`` ask for, or raise if there are none.

    At the end, it says how many games were left out because the player was not in them.
    """
    found_one = False
    left_out = []  # the players' names, for each such game
    for each in _numbered_games(args):
        if args.game not in (None, each.number):
            continue
        names = names_of(each.game) if each.game and args.player is not None else ()
        if each.game and names and not seats_named(each.game, args.player):
            left_out.append(names)
        else:
            found_one = True
            yield each
    if not found_one:
        raise RecordError(_why_no_games(args, left_out))
    if left_out:
        games = counted(len(left_out), "game")
        complain(f"cribbage {args.command}: left out {games} without {quoted(args.player)}")


def _why_no_games(args: argparse.Namespace, left_out: Sequence[Sequence[str]]) -> str:
    """Say why no game was chosen. ``left_out`` has the names in each game without the player."""
    if not left_out:
        return "the file has no games" if args.game is None else f"there is no game {args.game}"
    players = list(dict.fromkeys(quoted(name) for names in left_out for name in names))
    if len(players) > _MOST_NAMES_LISTED:
        players = [*players[:_MOST_NAMES_LISTED], "..."]
    return f"no player is {quoted(args.player)}; there are {', '.join(players)}"


def _numbered_games(args: argparse.Namespace) -> Iterator[ChosenGame]:
    """Yield the one game of a JSON save, or each game of a file of records."""
    held = games_in(args)
    if isinstance(held, Game):
        yield ChosenGame(1, held)
        return
    for number, reading in enumerate(held, 1):
        yield ChosenGame(number, reading.record, reading.errors)


def review_or_complain(chosen: ChosenGame, args: argparse.Namespace) -> ReviewedGame | None:
    """Return a game's review; or say why there is none, and return None, so the rest can go on."""
    number, game, errors = chosen
    for error in errors:
        complain(f"cribbage {args.command}: {error}")
    if game is None:
        return None
    seat = (args.seat or 0) if args.player is None else args.player
    try:
        found = review(game, seat, effort=args.effort, scheme=args.scheme)
    except CribbageError as error:
        if not errors:  # or else the unreadable lines are the likely cause
            complain(f"cribbage {args.command}: game {number}: {error}")
        return None
    return ReviewedGame(number, game, found)
