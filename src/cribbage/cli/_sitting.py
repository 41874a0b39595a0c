"""A game at the terminal, from wherever it stands to its end."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cribbage._checks import printable
from cribbage._partial import PartView, holding_each, rank_alone, read_known
from cribbage.cards import Hand, Rank, as_card
from cribbage.cli._advise import print_advice, scores_in_words
from cribbage.cli._terminal import (
    ask,
    ask_for_the_score,
    can_show_symbols,
    pause,
    prompt_for,
    read_points,
    say,
)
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
from cribbage.notation import Position
from cribbage.players import Player, advise, names_of
from cribbage.records import Game
from cribbage.rules import Rules, seats_of, skunk_lines_of

YOU = 0
_HELP = "Type cards such as 5h, or just ranks. Or type: ? for a hint, resign, or quit."
_TRACK_WIDTH = 40  # characters
_MOVES_IN_A_HINT = 4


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
        written = read_known(text)
        alike = [card for card in view.hand if written == [rank_alone(card.rank)]]
        return PlayCard(YOU, alike[0] if alike else as_card(view.hand.pick(text)))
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
