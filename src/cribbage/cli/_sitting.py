"""A game at the terminal, from wherever it stands to its end."""

from collections.abc import Iterator, Sequence
from functools import partial

from cribbage._text import printable
from cribbage.cards import all_known, as_card, as_known, rank_alone, read_known
from cribbage.cli._advise import print_advice, standing_in
from cribbage.cli._terminal import ask, ask_for_the_count, move_wanted, pause, read_points, say
from cribbage.engine import THOROUGH, Scheme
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
    table_talk,
)
from cribbage.known import KnownView
from cribbage.notation import Position
from cribbage.players import Player, advise
from cribbage.players._seats import names_of
from cribbage.records import Game
from cribbage.rules import Rules, seats_of, skunk_lines_of
from cribbage.scoring import KnownHand

YOU = 0
_HELP = "Type cards such as 5h, or just ranks. Or type: ? for a hint, resign, or quit."
_TRACK = 40  # characters


class Sitting:
    """It holds the game so far, so that the game can be saved however the sitting ends."""

    def __init__(
        self, game: Game, computer: Player, seed: str, scheme: Scheme, *, you_count: bool
    ) -> None:
        self.game, self.counts = game, list[bool]()  # whether each of your counts was right
        self._computer, self._seed, self._scheme = computer, seed, scheme
        self._you_count = you_count and not game.rules.muggins  # in muggins you claim anyway
        names = names_of(game) or [f"Seat {seat}" for seat in range(game.rules.players)]
        self._names = ["You", *map(printable, names[1:])]

    def play(self) -> None:
        print(_HELP)
        events = self.game.events
        deals = [place for place, event in enumerate(events) if isinstance(event, Dealt)]
        self._tell(events[deals[-1] :] if len(deals) > 1 else events)
        while not self.game.state.outcome:
            self.game = self._after_a_move()
            self._tell(self.game.last_events)
        print(*self._board(), sep="\n")

    def _after_a_move(self) -> Game:
        game, state = self.game, self.game.state
        if not state.to_act:  # a resumed game does not deal by itself
            return game.apply(chance_action(state, self._seed))
        seat = state.to_act[-1]
        if state.phase is Phase.SHOW and not state.shows:
            pause("the show")
        if seat != YOU:
            return game.apply(self._computer(game.view(seat)))
        view = game.view(YOU)
        if view.phase is Phase.SHOW:
            return self._after_your_show()
        cards = [action.card for action in view.legal_actions if isinstance(action, PlayCard)]
        if len({card.rank for card in cards}) == 1:  # there is no choice
            return game.apply(PlayCard(YOU, cards[0]))
        return ask(move_wanted(KnownView.of(view)), partial(self._read, view))

    def _after_your_show(self) -> Game:
        after = self.game.apply(Show(YOU))
        if self._you_count:
            (shown,) = [event for event in after.last_events if isinstance(event, Shown)]
            hand = KnownHand(all_known(shown.cards), as_known(shown.starter), shown.is_crib)
            self.counts.append(ask_for_the_count(hand))
        return after

    def _read(self, view: View, text: str) -> Game | None:
        if text.lower() in ("?", "hint"):
            if view.rules.players == 2:
                print(standing_in(Position.of(view)))
            advice = advise(view, effort=THOROUGH, scheme=self._scheme)
            print_advice(advice[:4], in_game_points=bool(self._scheme))
        elif text.lower() in ("", "help"):
            print(_HELP)
        else:
            return self.game.apply(_action(view, text), by=YOU)
        return None

    def _tell(self, events: Sequence[Event]) -> None:
        """Tell what you could see, with the board before each deal."""
        seen = events_for(events, YOU)
        deal = next((at for at, event in enumerate(seen) if isinstance(event, Dealt)), len(seen))
        talk = partial(table_talk, names=self._names, you=YOU, symbols=True, rules=self.game.rules)
        board = ["", *self._board(), ""] if seen[deal:] else []
        for line in [*talk(seen[:deal]), *board, *talk(seen[deal:])]:
            say(line)

    def _board(self) -> Iterator[str]:
        rules, sides = self.game.rules, range(self.game.rules.sides)
        names = [" and ".join(self._names[seat] for seat in seats_of(rules, s)) for s in sides]
        for side, name, score in zip(sides, names, self.game.state.scores, strict=True):
            yield f"{name:<{max(map(len, names))}}  {score:>3}  {_track(rules, side, score)}"


def _track(rules: Rules, side: int, score: int) -> str:
    """Draw a side's way to the end, with ``o`` for its peg and ``S`` for the skunk line."""
    target = rules.targets[side]
    peg = min(score, target) * _TRACK // target
    track = "=" * peg + "o" + "-" * (_TRACK - peg)
    for line in skunk_lines_of(rules, side)[:1]:
        # The line goes between two places, so that a peg is always on its true side of it.
        place = line * _TRACK // target
        if score < line and peg == place:
            place += 1
        return f"{track[:place]}S{track[place:]}  {target}, skunk line {line}"
    return f"{track}  {target}"


def _action(view: View, text: str) -> Action:
    if text.lower() == "resign":
        return Resign(YOU)
    if view.phase is Phase.DISCARD:
        return Discard(YOU, view.hand.pick(text))
    if view.phase is Phase.PLAY:
        # Cards of one rank peg alike, so a rank is always enough.
        written = read_known(text)
        alike = [card for card in view.hand if written == [rank_alone(card.rank)]]
        return PlayCard(YOU, alike[0] if alike else as_card(view.hand.pick(text)))
    return (Claim if view.phase is Phase.CLAIM else Challenge)(YOU, read_points(text))
