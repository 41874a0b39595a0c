"""``cribbage check`` for a file of games in the notation."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from cribbage._checks import counted, printable
from cribbage.cli._common import complain, exit_status, with_hint
from cribbage.cli._flagged import Flagged, with_progress
from cribbage.cli._streamed_json import print_streamed_json
from cribbage.errors import RecordError
from cribbage.notation import Reading


def check_records(args: argparse.Namespace, games: Iterator[Reading]) -> int:
    """Print each problem in the ``games``, and then a summary. Return the exit status."""
    if args.rules or args.column:
        raise RecordError("--rules and --column are for sheets; a record names its own rules")
    first = next(games, None)
    if first is None:
        raise RecordError("the file has no games")
    # These are the keys of the JSON's summary. Claims are right, wrong or unsure; games unreadable.
    summary = Counter(games=0, right=0, wrong=0, unsure=0, unreadable=0)
    by_game = (_check_game(game, summary) for game in chain([first], games))
    problems = with_progress(by_game, "games")
    if args.json:
        items = (problem.data for problem in problems)
        print_streamed_json("problems", items, lambda: {"summary": summary})
    else:
        for problem in problems:
            print(problem.text)
        print(_closing_line(summary))
    return exit_status(unreadable=summary["unreadable"] > 0, wrong=summary["wrong"] > 0)


def _check_game(game: Reading, summary: Counter[str]) -> list[Flagged]:
    """Add a game to the ``summary``, and return its problems in the order of their lines."""
    summary["games"] += 1
    if game.faults:
        summary["unreadable"] += 1
    if game.record and not game.record.names and "players" in map(str.lower, game.record.tags):
        complain(
            f"cribbage check: game {summary['games']}: the players line does not give "
            f"{game.record.rules.players} names; put commas between them"
        )
    summary.update(finding.verdict for finding in game.findings)
    return sorted(_problems_of(game), key=lambda problem: problem.data["line"])


def _problems_of(game: Reading) -> Iterator[Flagged]:
    """Yield each line of a game that cannot be read, and then each wrong or unsure claim."""
    for error in game.faults:
        data = {"line": error.line, "verdict": "unreadable", "column": error.column}
        text = f"line {error.line}, column {error.column}: unreadable: {error.why}"
        yield Flagged(data | {"error": error.why}, printable(text))
    for verdict, miscount in game.findings:
        if miscount:
            text = f"line {miscount.line}: {miscount}"
            if verdict == "unsure":
                text += "; unsure, since suits or a starter that are not written could explain it"
            yield Flagged(miscount.as_dict() | {"verdict": verdict}, with_hint(text, miscount.hint))


def _closing_line(summary: Counter[str]) -> str:
    games = f"{counted(summary['games'], 'game')}, {summary['unreadable']:,} unreadable"
    claims = [f"{summary[verdict]:,} {verdict}" for verdict in ("right", "wrong", "unsure")]
    return f"{games}. Claims: {', '.join(claims)}"
