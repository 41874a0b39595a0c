"""Go over recorded games: which moves cost something and why, and how much was luck."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from itertools import islice
from typing import NamedTuple

from cribbage._drawing import draw_cards
from cribbage._expert import Scheme, as_effort
from cribbage._files import replace_file
from cribbage._wording import in_columns, printable
from cribbage.cards import names
from cribbage.cli._advise import add_effort
from cribbage.cli._common import (
    BAD_INPUT,
    SUCCESS,
    add_encoding,
    add_scheme,
    percent,
    print_columns,
)
from cribbage.cli._reviewed_game import (
    ChosenGame,
    ReviewedGame,
    Summary,
    add_whose_moves,
    amount,
    chosen_games,
    cost_of,
    reasons,
    review_or_complain,
    summaries_of,
)
from cribbage.errors import RecordError
from cribbage.notation import Record, comments_on_deals, view_in
from cribbage.players import ReviewedMove

# How each kind of output begins, in every release.
_BEGINNINGS = {
    "--html": rb'(?s)<!doctype html>\s+<html lang="en">.*</style>\s+<title>Cribbage review</title>',
    "--svg": rb'<svg [^>]* role="img"[^>]*><title>(The chance of winning|Game points) went from ',
}
_BYTES_TO_TELL_BY = 10_000

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --rule: #8886; --bad: #b3261e; --good: #1b6b3a }
@media (prefers-color-scheme: dark) {
  :root { --bad: #ff9d94; --good: #86d9a4 }
  section > svg { filter: invert(0.9) hue-rotate(180deg) }
}
body { font: 1rem/1.45 system-ui, sans-serif; max-width: 44rem; margin: auto; padding: 1rem;
  overflow-wrap: anywhere }
h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2rem } h3 { font-size: 1rem }
svg { display: block; max-width: 100%; height: auto }
table { border-collapse: collapse; overflow-wrap: normal; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.3rem; border-bottom: 1px solid var(--rule); text-align: right }
tr > :first-child { text-align: left; padding-left: 0 }
article { border-top: 1px solid var(--rule); break-inside: avoid }
.cards { display: flex; flex-wrap: wrap; gap: 0.5rem 1rem }
figure { margin: 0 } figure svg { zoom: 0.7 } figcaption, .note { font-size: 0.85rem; opacity: 0.8 }
.best { color: var(--good) } .yours { color: var(--bad) }
@media (max-width: 30rem) { table { font-size: 0.85rem } }
</style>"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, or a saved game; - for standard input"
    )
    add_whose_moves(parser)
    parser.add_argument("--all", action="store_true", help="show the good moves too")
    parser.add_argument("--html", metavar="FILE", help="also write the review as a web page")
    parser.add_argument("--svg", metavar="FILE", help="draw the chance of winning into this file")
    add_effort(parser)
    add_scheme(parser, "give the costs in game points")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, a line for each game")


def run(args: argparse.Namespace) -> int:
    as_effort(args.effort)  # a bad effort is refused once, and not for each game
    html = Output("--html", args.html) if args.html else None
    svg = Output("--svg", args.svg) if args.svg else None
    check_outputs([each for each in (html, svg) if each], args.file)
    status = SUCCESS
    done: list[ReviewedGame] = []
    for chosen in _games_to_review(args):
        found = review_or_complain(chosen, args)
        if chosen.errors or found is None:
            status = BAD_INPUT
        if found is None:
            continue
        if svg:
            svg.write(found.review.picture())
        if args.json:
            print(json.dumps({"game": found.number, **found.review.as_dict()}))
        else:
            print(f"\n{found.heading}" if done else found.heading)
            _print_moves(found.moves_to_show(good_too=args.all), args.scheme)
            print(*found.closing_lines(), sep="\n")
        if args.html or not args.json:  # JSON alone has no summary, so it need keep nothing
            done.append(found)
    if len(done) > 1 and not args.json:
        _print_summary(done)
    if done and html:
        html.write(page(done, good_too=args.all))
    return status


def _games_to_review(args: argparse.Namespace) -> Iterable[ChosenGame]:
    """Return the games that the flags choose. With ``--svg``, refuse more than one."""
    if not args.svg:
        return chosen_games(args)
    games = list(islice(chosen_games(args), 2))
    if len(games) > 1:
        raise RecordError("a picture is of one game, and the file has more; choose with --game")
    return games


def _print_moves(moves: Sequence[ReviewedMove], scheme: Scheme) -> None:
    """Print a row for each of the ``moves``, with its reasons below it."""
    if not moves:
        return
    header = ("Deal", "Played", "Best", "Wins", "Cost", "Points", "Grade", "Position")
    rows = [_row(move, scheme) for move in moves]
    first_line, *lines = in_columns([header, *rows], "><<>>><<")
    print(first_line)
    for line, move in zip(lines, moves, strict=True):
        print(line)
        for name, why in reasons(move):
            print(f"        {name}: {why}")


def _row(move: ReviewedMove, scheme: Scheme) -> tuple[object, ...]:
    """Return the cells of a move's row. If it was the best, it has no better move and no cost."""
    said = move.as_dict()
    best = cost = points = ""
    if move.grade != "best":
        best = said["best"] or ""
        cost = amount(move.cost, scheme)
        points = f"{move.points_lost:.1f}"
    wins = percent(move.chance)
    return move.deal, said["played"], best, wins, cost, points, move.grade, move.position


def _print_summary(games: Sequence[ReviewedGame]) -> None:
    for summary in summaries_of(games):
        print(f"\n{summary.heading}")
        print_columns(summary.rows, "<>>>>")
        print(*summary.notes, sep="\n")


class Output(NamedTuple):
    """A file to be written, with the flag that names it."""

    flag: str
    path: str

    def write(self, text: str) -> None:
        self.check_it_is_ours()  # again, since a long review may have gone by
        replace_file(self.path, text.encode())

    def check_it_is_ours(self) -> None:
        """Raise if the file has anything in it but an earlier output of this flag."""
        if not os.path.isfile(self.path):
            return
        with open(self.path, "rb") as file:
            beginning = file.read(_BYTES_TO_TELL_BY)
        if beginning and not re.match(_BEGINNINGS[self.flag], beginning):
            raise RecordError(
                f"{self.flag} would write over {self.path}, which is not an earlier output of "
                f"{self.flag}; choose another file to write"
            )


def check_outputs(outputs: list[Output], source: str) -> None:
    """Raise if writing the ``outputs`` would harm the ``source``, each other, or any other file."""
    for output in outputs:
        if _is_the_input(output.path, source):
            raise RecordError(f"{output.path} is the file to review; choose another to write")
        output.check_it_is_ours()
    if len(outputs) > 1 and _are_one_file(*[output.path for output in outputs]):
        raise RecordError("--html and --svg name the same file; give each its own")


def _is_the_input(path: str, source: str) -> bool:
    if source != "-":
        return _are_one_file(path, source)
    with suppress(OSError, AttributeError):  # there may be no such file, or no standard input
        return os.path.isfile(path) and os.path.samestat(
            os.stat(path), os.fstat(sys.stdin.fileno())
        )
    return False


def _are_one_file(one: str, other: str) -> bool:
    """Say whether two paths lead to one file by any links, or would once it is made."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def page(games: Sequence[ReviewedGame], *, good_too: bool) -> str:
    """Return the HTML: the summaries, then each game's errors, or with ``good_too`` every move."""
    parts = [_HEAD, _element("title", "Cribbage review"), _element("h1", "Cribbage review")]
    for summary in summaries_of(games):
        parts += _summary(summary)
    for game in games:
        parts += ["<section>", *_game(game, good_too=good_too), "</section>"]
    return "\n".join([*parts, "</html>\n"])


def _element(name: str, text: object, css_class: str = "") -> str:
    """Return the HTML element ``name`` around ``text``. All text passes here, and is escaped."""
    attributes = f' class="{css_class}"' if css_class else ""
    return f"<{name}{attributes}>{escape(printable(str(text)))}</{name}>"


def _summary(summary: Summary) -> Iterator[str]:
    """Yield the HTML of a summary: its heading, its table and its notes."""
    yield from (_element("h2", summary.heading), "<table>")
    for number, row in enumerate(summary.rows):
        tag = "th" if number == 0 else "td"
        yield f"<tr>{''.join(_element(tag, cell) for cell in row)}</tr>"
    yield "</table>"
    yield from (_element("p", note) for note in summary.notes)


def _game(found: ReviewedGame, *, good_too: bool) -> Iterator[str]:
    """Yield the HTML of one game: its tags, chart and totals, and an article for each move."""
    yield _element("h2", found.heading)
    comments = {}
    if isinstance(found.game, Record):
        comments = comments_on_deals(found.game)
        tags = [f"{k}: {text}" for k, text in found.game.tags.items() if k.lower() != "players"]
        yield _element("p", "; ".join(tags), "note")
    yield found.review.picture()
    yield from (_element("p", line) for line in found.closing_lines())
    for move in found.moves_to_show(good_too=good_too):
        yield from ("<article>", *_move(move, found.review.scheme))
        yield _element("p", f"{move.position} {comments.get(move.deal, '')}".strip(), "note")
        yield "</article>"


def _move(move: ReviewedMove, scheme: Scheme) -> Iterator[str]:
    """Yield the HTML of one move: what it cost, the cards in view, and the reasons."""
    view, said = view_in(move.position), move.as_dict()
    yield _element("h3", f"Deal {move.deal}: {said['played']} ({move.grade})")
    role = "dealer" if said["dealer"] else "pone"
    text = f"You were {role}, with {view.scores[0]} to their {view.scores[1]}. "
    text += f"The best move wins {percent(move.chance)}."
    if move.grade != "best":
        text += f" This cost {cost_of(move, scheme)}."
    yield _element("p", text)
    yield '<div class="cards">'
    groups = {
        "Your cards": view.hand or view.held,  # once all are laid, those that were held
        f"The count, at {view.total}": view.play,
        "Starter": [view.starter] if view.starter else [],
    }
    for caption, cards in groups.items():
        if cards:
            picture = draw_cards(cards, title=names(cards))
            yield f"<figure>{picture}{_element('figcaption', caption)}</figure>"
    yield "</div>"
    for name, why in reasons(move):
        whose = "best" if name == said["best"] else "yours"
        label = _element("b", f"{whose.capitalize()}: {name}.", css_class=whose)
        sentence = f"{why[:1].upper()}{why[1:]}."  # capitalize() would lower the cards' letters
        yield f"<p>{label} {_element('span', sentence)}</p>"
