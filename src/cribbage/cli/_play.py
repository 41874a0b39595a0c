"""Play a game against the computer, and keep its record."""

import argparse
import os
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from cribbage._expert import THOROUGH, Scheme
from cribbage._files import locked, replace_file
from cribbage._partial import PartView, holding_each, read_known
from cribbage._wording import printable
from cribbage.cards import Hand, Rank
from cribbage.cli._advise import print_advice, scores_in_words
from cribbage.cli._common import (
    INTERRUPTED,
    SUCCESS,
    add_rules,
    add_scheme,
    require_stdin,
    rules_of,
)
from cribbage.cli._terminal import (
    ask,
    ask_for_the_score,
    can_show_symbols,
    pause,
    prompt_for,
    read_points,
    say,
)
from cribbage.errors import RecordError, RulesError
from cribbage.game import (
    Action,
    Challenge,
    Claim,
    Dealt,
    Discard,
    Event,
    Phase,
    PlayCard,
    Resign,
    Show,
    Shown,
    View,
    chance_action,
    events_for,
    new_game,
    seed_or_secret,
    table_talk,
    view_for,
)
from cribbage.hosting import Game
from cribbage.notation import Games, Position, Record, games_or_sheet, names_of, with_record
from cribbage.players import ExpertPlayer, LevelPlayer, Player, advise, win_chance
from cribbage.rules import Rules, seats_of, skunk_lines_of

_USUAL_LEVEL = 3
_EXPERT_LEVEL = 5

YOU = 0
_HELP = "Type cards such as 5h, or just ranks. Or type: ? for a hint, resign, or quit."
_TRACK_WIDTH = 40  # characters
_MOVES_IN_A_HINT = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        type=int,
        metavar="N",
        help=f"the computer's strength, from 1 to {_EXPERT_LEVEL} "
        f"(default: {_USUAL_LEVEL}, or that of a resumed game)",
    )
    parser.add_argument("--count", action="store_true", help="count your own hands and cribs")
    parser.add_argument("--seed", help="the same seed deals the same cards (default: a secret one)")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--record", metavar="FILE", help="add the game to this file (default: game-DATE-TIME.crib)"
    )
    files.add_argument("--resume", metavar="FILE", help="go on with the last game in this file")
    add_scheme(parser, "the hints, and the computer at level 5, aim for game points")
    add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.resume and args.rules:
        raise RecordError("--rules is for a new game; a record names its own rules")
    require_stdin()  # before any file is made
    seed, now = seed_or_secret(args.seed), datetime.now()
    file = GameFile(args.resume or args.record or f"game-{now:%Y%m%d-%H%M%S}.crib")
    resumed = file.resume() if args.resume else None
    level = _level_of(resumed) if args.level is None else args.level
    computer = _computer(level, args)
    game = resumed or _new_game(args, seed, now)
    game = game.with_metadata(game.metadata | {"level": level})
    sitting = Sitting(game, computer, seed, args.scheme, you_count=args.count)
    status = SUCCESS
    file.save(game)
    try:
        sitting.play(after_each_move=file.save)
    except EOFError:
        print()
    except KeyboardInterrupt:
        status = INTERRUPTED
    _print_farewell(sitting, file.path, args)
    return status


def _level_of(resumed: Game | None) -> int:
    """Return the level that a resumed game's record names, or else the usual one."""
    written = resumed.metadata.get("level") if resumed else None
    for level in range(1, _EXPERT_LEVEL + 1):
        if str(level) == written:
            return level
    return _USUAL_LEVEL


def _computer(level: int, args: argparse.Namespace) -> Player:
    if level == _EXPERT_LEVEL:
        return ExpertPlayer(args.scheme)  # unlike a LevelPlayer, it can play for game points
    return LevelPlayer(level, args.seed)


class Sitting:
    """A person, in seat 0, playing one game against the ``computer`` in every other seat.

    ``game`` is always the game so far. ``seed`` deals a resumed game's cards, and ``scheme`` is for
    hints. With ``you_count``, the person is asked to count their own hands and cribs.
    """

    def __init__(
        self, game: Game, computer: Player, seed: str, scheme: Scheme, *, you_count: bool
    ) -> None:
        self.game = game
        self.claims_right: list[bool] = []  # for each hand or crib that you were asked to count
        self._computer, self._seed, self._scheme = computer, seed, scheme
        self._you_count = you_count and not game.rules.muggins  # in muggins you claim anyway
        names = names_of(game) or [f"Seat {seat}" for seat in range(game.rules.players)]
        self._names = ["You", *map(printable, names[1:])]

    def play(self, after_each_move: Callable[[Game], None]) -> None:
        """Tell the deal so far, and play to the end. Raise ``EOFError`` if the person quits."""
        print(_HELP)
        events = self.game.events
        deals = [index for index, event in enumerate(events) if isinstance(event, Dealt)]
        # In the first deal, tell the cut for deal too.
        self._tell(events[deals[-1] :] if len(deals) > 1 else events)
        while not self.game.state.outcome:
            self.game = self._after_a_move()
            after_each_move(self.game)
            self._tell(self.game.last_events)
        print(*self._pegboard_lines(), sep="\n")

    def _after_a_move(self) -> Game:
        """Return the game after its next action, whether yours, the computer's or chance's."""
        game, state = self.game, self.game.state
        if not state.to_act:  # a resumed game does not deal by itself
            return game.apply(chance_action(state, self._seed))
        seat = state.to_act[-1]  # so the computer throws before you do
        if state.phase is Phase.SHOW and not state.shows:
            pause("the show")
        if seat != YOU:
            return game.apply(self._computer(game.view(seat)))
        view = game.view(YOU)
        if view.phase is Phase.SHOW:
            return self._after_your_show()
        cards = [action.card for action in view.legal_actions if isinstance(action, PlayCard)]
        if len({card.rank for card in cards}) == 1:  # there is nothing to decide
            return game.apply(PlayCard(YOU, cards[0]))
        return ask(prompt_for(PartView.of(view)), partial(self._read, view))

    def _after_your_show(self) -> Game:
        after = self.game.apply(Show(YOU))
        if self._you_count:
            (shown,) = [event for event in after.last_events if isinstance(event, Shown)]
            self.claims_right.append(ask_for_the_score(shown))
        return after

    def _read(self, view: View, text: str) -> Game | None:
        """Return the game after the move typed as ``text``; or give help, and return None."""
        if text.lower() in ("?", "hint"):
            if view.rules.players == 2:
                print(scores_in_words(Position.of(view)))
            advice = advise(view, effort=THOROUGH, scheme=self._scheme)
            print_advice(advice[:_MOVES_IN_A_HINT], in_game_points=bool(self._scheme))
        elif text.lower() in ("", "help"):
            print(_HELP)
        else:
            return self.game.apply(_action(view, text), by=YOU)
        return None

    def _tell(self, events: Sequence[Event]) -> None:
        """Print what you could see of the ``events``, with the board before a new deal."""
        seen = events_for(events, YOU)
        deal = next((at for at, event in enumerate(seen) if isinstance(event, Dealt)), len(seen))
        rules, symbols = self.game.rules, can_show_symbols()
        talk = partial(table_talk, names=self._names, you=YOU, symbols=symbols, rules=rules)
        board = ["", *self._pegboard_lines(), ""] if deal < len(seen) else []
        for line in [*talk(seen[:deal]), *board, *talk(seen[deal:])]:
            say(line)

    def _pegboard_lines(self) -> Iterator[str]:
        """Yield a line for each side, with its name, its score and its track."""
        rules, sides = self.game.rules, range(self.game.rules.sides)
        names = [" and ".join(self._names[seat] for seat in seats_of(rules, s)) for s in sides]
        width = max(map(len, names))
        for side, name, score in zip(sides, names, self.game.state.scores, strict=True):
            yield f"{name:<{width}}  {score:>3}  {_track(rules, side, score)}"


def _print_farewell(sitting: Sitting, path: str, args: argparse.Namespace) -> None:
    """Say how your counting went, that the game is saved in ``path``, and what can be done next."""
    if sitting.claims_right:
        print(f"You counted {sum(sitting.claims_right)} of {len(sitting.claims_right)} right.")
    print(printable(f"The game is in {path}."))
    if path.startswith("-"):  # which would pass for a flag
        path = os.path.join(os.curdir, path)
    if not sitting.game.state.outcome:
        print(f"Go on with it: {_command('play', '--resume', path, *_flags_not_saved(args))}")
    with suppress(RulesError):  # a review needs a table of win chances for these rules
        win_chance(view_for(new_game(sitting.game.rules), YOU))
        print(f"Go over it: {_command('review', path)}")


def _flags_not_saved(args: argparse.Namespace) -> Iterator[str]:
    """Yield the flags that were given, and that a record does not keep."""
    if args.count:
        yield "--count"
    if args.scheme:
        yield f"--scheme={'-'.join(map(str, args.scheme))}"
    if args.seed is not None:
        yield f"--seed={args.seed}"


def _command(*words: str) -> str:
    """Return a command of ours, quoted so that this system's shell passes on each word as it is."""
    if os.name == "nt":  # both PowerShell and cmd take double quotes
        quoted = [word if re.fullmatch(r"[\w.:=/\\-]+", word) else f'"{word}"' for word in words]
        return printable(" ".join(["cribbage", *quoted]))
    return printable(shlex.join(["cribbage", *words]))


def _new_game(args: argparse.Namespace, seed: str, now: datetime) -> Game:
    rules = rules_of(args)
    others = ["Computer"] if rules.players == 2 else [f"Seat {n}" for n in range(1, rules.players)]
    metadata = {"names": ["You", *others], "date": f"{now:%Y-%m-%d}"}
    return Game.start(rules, seed=seed, metadata=metadata)


class GameFile:
    """One game's place in a file of records, which other games may be using at the same time."""

    def __init__(self, path: str) -> None:
        """Raise if the file has anything but records, since adding one could spoil it."""
        if path == "-":
            raise RecordError("give the file by its name, since the moves come from standard input")
        self.path = path
        self._last = _last_record(path) if os.path.isfile(path) and os.path.getsize(path) else None
        self._saved: Record | None = None  # our game, as the file has it

    def resume(self) -> Game:
        """Return the file's last game, whose place later saves take. Raise if it cannot go on."""
        record, path = self._last, self.path
        if record is None:
            os.stat(path)  # which says so if there is no such file
            raise RecordError(f"{path} has no game to resume")
        game = record.game()
        if game.state.outcome or record.winner is not None:
            raise RecordError(f"the last game in {path} is over")
        if game.state.scores != record.scores:
            raise RecordError(f"the last game in {path} has scores that its cards do not give")
        open(path, "r+b").close()  # so that nobody plays a move that cannot be kept
        self._saved = Record.of(game)
        return game

    def save(self, game: Game) -> None:
        """Bring the game up to date in the file. If that fails, print its record and raise."""
        record = Record.of(game)
        if record == self._saved:
            return
        try:
            with locked(self.path):
                old = Path(self.path).read_bytes() if os.path.isfile(self.path) else b""
                text = with_record(old.decode(errors="surrogateescape"), record, self._saved)
                replace_file(self.path, text.encode(errors="surrogateescape"))
        except OSError as error:
            cause = f"cannot write {self.path}: {error.strerror or error}"
            if self._saved is None:  # no move has been made
                raise RecordError(f"{cause}. The file is untouched") from None
            print(f"\n{record}")
            raise RecordError(
                f"{cause}. The file is untouched. To go on, copy the record above into another file"
            ) from None
        self._saved = record


def _last_record(path: str) -> Record | None:
    """Return the last game in a file, or None if it has none. Raise if any game is unreadable."""
    refusal, last = f"{path} cannot be read as a file of records", None
    try:
        file = games_or_sheet(path, None)
    except RecordError as error:
        raise RecordError(f"{refusal}: {error}") from None
    if not isinstance(file, Games):
        raise RecordError(f"{refusal}: it looks like a sheet")
    if isinstance(file.held, Game):
        raise RecordError(f"{refusal}: it is a game in JSON")
    if file.notes:  # so what we add would be in another encoding
        raise RecordError(f"{refusal} to add to: it is not UTF-8; save it as that")
    for reading in file.held:
        if reading.faults:
            raise RecordError(f"{refusal}: {reading.faults[0]}")
        last = reading.record
    return last


def _track(rules: Rules, side: int, score: int) -> str:
    """Return a side's track as text, with ``o`` for its peg and ``S`` for any skunk line."""
    target = rules.targets[side]
    peg = min(score, target) * _TRACK_WIDTH // target
    track = "=" * peg + "o" + "-" * (_TRACK_WIDTH - peg)
    skunk_lines = skunk_lines_of(rules, side)
    if not skunk_lines:
        return f"{track}  {target}"
    line = skunk_lines[0]
    # The S goes between two characters, so that the peg is always on its true side of the line.
    place = line * _TRACK_WIDTH // target
    if score < line and peg == place:
        place += 1
    return f"{track[:place]}S{track[place:]}  {target}, skunk line {line}"


def _action(view: View, text: str) -> Action:
    """Return the action that ``text`` means, when typed in answer to the prompt for ``view``."""
    if text.lower() == "resign":
        return Resign(YOU)
    if view.phase is Phase.DISCARD:
        return Discard(YOU, _throw(view, text))
    if view.phase is Phase.PLAY:
        # Cards of one rank peg alike, so a rank is always enough.
        written = [(card.rank, card.suit) for card in read_known(text)]
        alike = [card for card in view.hand if written == [(card.rank, None)]]
        return PlayCard(YOU, alike[0] if alike else view.hand.pick(text))
    points = read_points(text)
    return Claim(YOU, points) if view.phase is Phase.CLAIM else Challenge(YOU, points)


def _throw(view: View, text: str) -> Hand:
    """Return the throw that ``text`` names. A rank alone will do, unless its suit could matter."""
    written = read_known(text)
    throws = [action.cards for action in view.legal_actions if isinstance(action, Discard)]
    meant = [cards for cards in throws if holding_each(cards, written)]
    is_whole = len(written) == view.rules.discarded
    if is_whole and len({_what_suits_decide(view.hand, cards) for cards in meant}) == 1:
        return meant[0]
    return view.hand.pick(text)  # which says what is wrong


def _what_suits_decide(hand: Hand, throw: Hand) -> tuple[bool, bool, Hand]:
    """Return whether a flush is kept, whether the crib could be one, and which jacks go to it."""
    kept_suits, thrown_suits = (
        {card.suit for card in each} for each in (hand.remove(throw), throw)
    )
    jacks = Hand([card for card in throw if card.rank is Rank.JACK])
    return len(kept_suits) == 1, len(thrown_suits) == 1, jacks
