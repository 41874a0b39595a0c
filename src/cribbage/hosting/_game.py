"""A game with its history, and a user's own notes on it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from math import isfinite
from types import EllipsisType
from typing import Any, NamedTuple, final

import attrs

from cribbage._checks import class_of, expect, in_order
from cribbage.cards import CardsLike
from cribbage.errors import IllegalActionError, Reason, RecordError, RulesError
from cribbage.game import (
    Action,
    Award,
    Cut,
    CutForDeal,
    Deal,
    Event,
    Phase,
    State,
    Step,
    View,
    apply,
    chance_action,
    check_seat,
    cut_for_deal,
    first_dealer,
    new_game,
    pegboard_of,
    seed_or_secret,
    step,
    view_for,
)
from cribbage.rules import STANDARD, Rules

MAX_DEPTH = 20


class Origin(NamedTuple):
    """How a game began. With its actions, this is enough to rebuild it."""

    state: State
    cuts: tuple[CutForDeal, ...]
    seed: str | None  # None in a game with real cards


class _Turn:
    """One link of the history. Games share their past, so an action costs no copying.

    A link keeps its state only between deals, which is enough to undo without replaying the whole
    game. Keeping every state would multiply the memory, and slow the garbage collector.
    """

    __slots__ = ("action", "events", "previous", "state")

    def __init__(self, previous: _Turn | None, action: Action | None, after: Step) -> None:
        self.previous, self.action, self.events = previous, action, after.events
        self.state = after.state if after.state.phase is Phase.DEAL else None


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game:
    """An immutable game with its history. Begin with :meth:`start` or :meth:`at_table`.

    A game holds secrets: every hand, and the seed of the deals to come. Send players a
    :meth:`view`.

    >>> game = Game.start(seed=7, dealer=0)
    >>> later = game.apply(game.view(1).legal_actions[0])
    >>> later.state.to_act, later.undo() == game
    ((0,), True)
    """

    state: State
    """The state now."""
    _origin: Origin
    _turn: _Turn
    _metadata: str

    def __init__(self, **fields: object) -> None:
        # attrs.evolve calls this. Its game would show one state, but save, undo and replay another.
        raise RulesError(
            "a game is its history: begin one with Game.start or Game.at_table, and change it "
            "with apply. To move a peg, apply an Award"
        )

    @classmethod
    def start(
        cls,
        rules: Rules = STANDARD,
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        metadata: Mapping[str, object] | None = None,
    ) -> Game:
        """Start a game that deals and cuts by itself. The first hands are dealt at once.

        >>> Game.start(FIVE_CARD, seed="final", dealer=0).state.scores
        (0, 3)

        Args:
            rules: The variant.
            seed: It fixes every card. Left out, it is a secret 128-bit one. Anyone who
                guesses a seed knows the cards, so leave it out when people play.
            dealer: Who deals first. Left out, the players cut for it.
            scores: A position to start from, by side.
            metadata: Your own JSON values, saved with the game.

        Raises:
            RulesError: There is no such seat, or the scores are those of a finished game.
        """
        secret = seed_or_secret(seed)
        cuts = cut_for_deal(rules, seed=secret) if dealer is None else ()
        return begin(rules, dealer, scores, cuts, secret, metadata)._with_chance()

    @classmethod
    def at_table(
        cls,
        rules: Rules = STANDARD,
        *,
        dealer: int | None = None,
        cuts: Iterable[CardsLike] = (),
        scores: Iterable[int] | None = None,
        metadata: Mapping[str, object] | None = None,
    ) -> Game:
        """Start the record of a game with real cards. You apply each ``Deal`` and ``Cut``.

        >>> Game.at_table(cuts=["9H 9S", "KD 4C"]).state.dealer
        1

        Args:
            rules: The variant.
            dealer: Who deals first. Give this or ``cuts``.
            cuts: Each cut for the first deal, with one card for each seat.
            scores: A position to start from, by side.
            metadata: Your own JSON values, saved with the game.

        Raises:
            RulesError: No first dealer is named, or the scores are those of a finished game.
        """
        if isinstance(cuts, str):
            cuts = [cuts]
        return begin(
            rules, dealer, scores, tuple(map(CutForDeal, in_order(cuts, "cuts"))), None, metadata
        )

    @property
    def rules(self) -> Rules:
        """The variant."""
        return self.state.rules

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, deals and cuts included."""
        return tuple([turn.action for turn in self._turns() if turn.action is not None])

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened. Pass it through :func:`events_for` for a player."""
        return tuple([event for turn in self._turns() for event in turn.events])

    @property
    def last_events(self) -> tuple[Event, ...]:
        """What the last :meth:`apply` brought about, or else the start."""
        turns = self._latest()
        return tuple([event for turn in reversed(turns) for event in turn.events])

    @property
    def metadata(self) -> dict[str, Any]:
        """A copy of your own values. ``cribbage replay`` uses a list under ``"names"``."""
        return metadata_of_text(self._metadata)

    def with_metadata(self, metadata: Mapping[str, object]) -> Game:
        """Return the game with this metadata in place of the old.

        >>> Game.start().with_metadata({"date": "2026-03-14"}).metadata
        {'date': '2026-03-14'}

        Raises:
            RecordError: It is nested more than 20 deep, or holds a NaN or an infinity.
        """
        return _game(self.state, self._origin, self._turn, metadata_text(metadata))

    def apply(self, action: Action, *, by: int | EllipsisType | None = ...) -> Game:
        """Return the game after an action, and after any deal or cut that then falls due.

        >>> Game.start(seed=7).apply(Show(0), by=1)
        Traceback (most recent call last):
        cribbage.errors.IllegalActionError: seat 1 can act only for itself

        Args:
            action: What is done.
            by: The seat that sent it. A server must give this: an action for any other seat
                is then refused at once, so that its error says nothing of that hand. ``None`` is a
                spectator, who can do nothing. Leave it out for an :class:`Award`.

        Raises:
            IllegalActionError: The action is not allowed now.
        """
        if by is None:
            raise IllegalActionError("a spectator cannot act", Reason.NOT_YOUR_SEAT)
        if by is not ...:
            by = check_seat(self.state.rules.players, by)
            if isinstance(action, Award):
                raise IllegalActionError("only the table can make an award", Reason.NOT_YOUR_SEAT)
            if isinstance(action, Action) and getattr(action, "seat", None) != by:
                raise IllegalActionError(f"seat {by} can act only for itself", Reason.NOT_YOUR_SEAT)
        return recorded(self, action)._with_chance()

    def undo(self) -> Game:
        """Return the game before the last :meth:`apply`.

        That takes back one move, resignation or award, with any deal or cut that followed it.
        In a game begun by :meth:`at_table`, each deal and cut is undone by itself.

        >>> game = Game.at_table(dealer=0)
        >>> game.apply(Deal(["AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D"])).undo() == game
        True

        Raises:
            IllegalActionError: Nothing has been applied.
        """
        turn = self._latest()[-1].previous
        if turn is None:
            raise IllegalActionError("there is nothing to undo", Reason.NOTHING_TO_UNDO)
        return _game(_state_after(turn), self._origin, turn, self._metadata)

    def view(self, seat: int | None) -> View:
        """Return what a seat knows, or with ``None`` what a spectator does.

        >>> Game.start().view(None).hand_sizes
        (6, 6)

        Raises:
            IllegalActionError: There is no such seat.
        """
        return view_for(self.state, seat)

    def replay(self) -> Iterator[Step]:
        """Go through the game again. Yield the start, and then each action's state and events.

        >>> [state.phase.value for state, events in Game.start(seed=7).replay()]
        ['deal', 'discard']
        """
        now = Step(self._origin.state, self._origin.cuts)
        yield now
        for action in self.actions:
            now = step(now.state, action)
            yield now

    def _with_chance(self) -> Game:
        """Return the game after any deal or cut that is due, if it has a seed to make one."""
        seed = self._origin.seed
        if seed is not None and awaits_chance(self.state):
            return recorded(self, chance_action(self.state, seed))
        return self

    def _latest(self) -> list[_Turn]:
        """Return the turns of the last apply, newest first."""
        turns = [self._turn]
        dealt_itself = self._origin.seed is not None and isinstance(self._turn.action, Deal | Cut)
        if dealt_itself and self._turn.previous is not None:
            turns.append(self._turn.previous)
        return turns

    def _turns(self) -> list[_Turn]:
        """Return the game's turns, oldest first. They are kept as a chain, from the latest."""
        turns = []
        turn: _Turn | None = self._turn
        while turn is not None:
            turns.append(turn)
            turn = turn.previous
        return turns[::-1]

    def _parts(self) -> tuple[Origin, tuple[Action, ...], str]:
        # Flat, since comparing or pickling the links would recurse once for each action.
        return self._origin, self.actions, self._metadata

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if type(other) is Game else NotImplemented

    def __hash__(self) -> int:
        return hash((self.state, self._metadata))

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, self._parts()

    def __repr__(self) -> str:
        state = self.state  # reprs end up in logs, so this has no cards and no seed
        return f"<Game: deal {state.deal_number}, {state.phase}, scores {state.scores}>"

    def _repr_svg_(self) -> str:
        return pegboard_of(self.state).draw()


def _game(state: State, origin: Origin, turn: _Turn, metadata: str) -> Game:
    game = object.__new__(Game)
    game.__attrs_init__(state, origin, turn, metadata)
    return game


def begin(
    rules: Rules,
    dealer: int | None,
    scores: Iterable[int] | None,
    cuts: tuple[CutForDeal, ...],
    seed: str | None,
    metadata: Mapping[str, object] | None,
) -> Game:
    """Return a game in which nothing has been dealt."""
    first = first_dealer(expect(rules, Rules, "rules"), dealer, [cut.cards for cut in cuts])
    return _rebuild(
        Origin(new_game(rules, first, scores=scores), cuts, seed), (), metadata_text(metadata)
    )


def recorded(game: Game, action: Action) -> Game:
    """Return the game with one more action, but without any deal or cut that then falls due."""
    after = step(game.state, action)
    return _game(after.state, game._origin, _Turn(game._turn, action, after), game._metadata)


def _state_after(turn: _Turn) -> State:
    """Return the state after a turn, by replaying from the last turn that kept its own."""
    actions = []
    while turn.state is None:
        assert turn.previous is not None  # the first link has a state
        assert turn.action is not None
        actions.append(turn.action)
        turn = turn.previous
    return reduce(apply, reversed(actions), turn.state)


def awaits_chance(state: State) -> bool:
    return not state.to_act and state.phase is not Phase.OVER


def _rebuild(origin: Origin, actions: Iterable[Action], metadata: str) -> Game:
    start = _Turn(None, None, Step(origin.state, origin.cuts))
    return reduce(recorded, actions, _game(origin.state, origin, start, metadata))


def metadata_text(metadata: Mapping[str, object] | None) -> str:
    if metadata is None:
        return "{}"
    return json.dumps(_plain(expect(metadata, Mapping, "metadata"), 1), sort_keys=True)


def metadata_of_text(text: str) -> dict[str, Any]:
    metadata: dict[str, Any] = json.loads(text)
    return metadata


def names_in(metadata: Mapping[str, object], players: int) -> list[str]:
    """Return the metadata's ``names`` if that is a list with a name for each seat, or else []."""
    names = metadata.get("names")
    return names if isinstance(names, list) and list(map(type, names)) == [str] * players else []


def _plain(value: object, depth: int) -> object:
    """Return a copy of ``value`` made only of JSON's types, or raise if there can be none."""
    if depth > MAX_DEPTH:
        raise RecordError(f"metadata is nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        return {
            expect(key, str, "a metadata key"): _plain(item, depth + 1)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # a NumPy scalar
        value = value.item()
    if isinstance(value, float) and not isfinite(value):
        raise RecordError(f"metadata cannot hold {value}, which JSON lacks")
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"metadata holds JSON values only: write the {class_of(value)} as text")
