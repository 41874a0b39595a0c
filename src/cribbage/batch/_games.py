"""Many games, stepped together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import sha512
from typing import Any, ClassVar, cast, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage._checks import as_int, expect, in_order
from cribbage.batch._arguments import as_indexes, as_places, check_covered, check_place
from cribbage.batch._arrays import Arrays, seat_mask, unpacked
from cribbage.batch._course import advance, first_keys, legal_bits, new_games, next_keys, played_out
from cribbage.batch._observing import observation
from cribbage.batch._states import arrays_of, at_a_decision, state_of
from cribbage.cards import DECK
from cribbage.errors import HandError, IllegalActionError, Reason, RulesError
from cribbage.game import State, check_seat, seed_text
from cribbage.rules import STANDARD, Rules

MOST_GAMES = 10_000_000


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Games:
    """Many two-player games, stepped together. It is immutable: a step gives new ``Games``.

    An action is a card's :attr:`~cribbage.Card.index`, and a discard is made one card at a time.
    Deals, cuts and shows happen by themselves. Seat 0 throws first.

    >>> from cribbage.batch import Games
    >>> games = Games(100, seed=1)
    >>> games = games.step(games.legal.argmax(axis=1))
    >>> int(games.playout().scores.max(axis=1).min())
    121

    Args:
        n: How many games, up to ten million.
        seed: It fixes every card, and who deals first. A game's deals don't depend on ``n``, or on
            how any game is played. They are not those of ``Game.start(seed=seed)``.
        rules: Any rules for two players who both throw, without muggins.

    Raises:
        RulesError: The rules are not covered, or ``n`` is out of range.
    """

    rules: Rules
    """The variant."""
    _arrays: Arrays
    # For each game, the state that from_states began it at, or None. It is empty if all are None.
    _origins: tuple[State | None, ...]
    _steps: int  # how many have been taken, which helps to seed a playout

    def __init__(self, n: int, *, seed: int | str, rules: Rules = STANDARD) -> None:
        check_covered(rules)
        n = as_int(n, "n")
        if not 1 <= n <= MOST_GAMES:
            raise RulesError(f"n must be from 1 to {MOST_GAMES:,}, not {n}")
        self.__attrs_init__(rules, new_games(first_keys(n, _key_from(seed)), rules), (), 0)

    @classmethod
    def from_states(cls, states: Iterable[State], *, seed: int | str) -> Games:
        """Go on from states of the reducer, which must all have the same rules.

        >>> from cribbage.batch import Games
        >>> Games.from_states([new_game(scores=(118, 100))] * 3, seed=1).scores.tolist()
        [[118, 100], [118, 100], [118, 100]]

        Args:
            states: Any deal, cut or show that is due in them is carried out at once.
            seed: It fixes the cards that are still to come, which differ from game to game.

        Raises:
            RulesError: There are no states, or their rules differ or are not covered.
        """
        given = [expect(state, State, "a state") for state in in_order(states, "states")]
        if not given:
            raise RulesError("there must be at least one state")
        rules, key = check_covered(given[0].rules), _key_from(seed)
        for number, state in enumerate(given):
            if state.rules is not rules and state.rules != rules:
                raise RulesError(f"state {number} has {state.rules}, but the first has {rules}")
        ready = tuple(at_a_decision(state, f"{key}/{number}") for number, state in enumerate(given))
        return _assembled(rules, arrays_of(ready, key), ready, 0)

    @property
    def to_act(self) -> NDArray[np.int64]:
        """The seat to act in each game, or -1 in a finished one."""
        return np.where(self._arrays.live, self._arrays.seat, -1).astype(np.int64)

    @property
    def dealer(self) -> NDArray[np.int64]:
        """The seat that deals in each game. In a finished one, it is the seat that dealt last."""
        return self._arrays.dealer.astype(np.int64)

    @property
    def scores(self) -> NDArray[np.int64]:
        """An ``(n, 2)`` array of the scores, by seat."""
        return self._arrays.scores.T.astype(np.int64, order="C")

    @property
    def pegged(self) -> NDArray[np.int64]:
        """An ``(n, 2)`` array, by seat: the points of the play that the last step pegged.

        Gos and the last card are included; heels, the pone's bonus and shows are not. As in a
        :class:`~cribbage.Scored` event, a score is given in full even if it passes the target.
        A go gives nothing if the stinkhole refuses it, or if its card has already ended the game.

        It is 0 in a new or restarted game, and in one that was over before the step.
        :meth:`playout` is treated as one long step.
        """
        return self._arrays.pegged.T.astype(np.int64, order="C")

    @property
    def winner(self) -> NDArray[np.int64]:
        """The seat that won each game, or -1 until it ends."""
        return self._arrays.winner.astype(np.int64)

    @property
    def legal(self) -> NDArray[np.bool_]:
        """An ``(n, 52)`` array: which cards may be thrown or laid. A finished game has none."""
        return unpacked(legal_bits(self._arrays))

    def observe(self, seat: int | None = None) -> NDArray[np.float32]:
        """Return what the seat to act may see, as an ``(n, 357)`` array; see :ref:`observations`.

        >>> from cribbage.batch import Games
        >>> Games(2, seed=1).observe()[:, :52].sum(axis=1).tolist()
        [6.0, 6.0]

        Args:
            seat: Observe for this seat in every game. Left out, a finished game is observed
                for seat 0.

        Raises:
            IllegalActionError: There is no such seat.
        """
        seats = self.to_act.clip(0) if seat is None else np.full(len(self), check_seat(2, seat))
        return observation(self._arrays, self.rules, seats)

    def step(self, cards: ArrayLike) -> Games:
        """Return the games after one card in each. A finished game ignores its card.

        >>> from cribbage.batch import Games
        >>> Games(2, seed=1).step([52, 0])
        Traceback (most recent call last):
        cribbage.errors.IllegalActionError: game 0: 52 is not a card's index, from 0 to 51

        Raises:
            IllegalActionError: A card is not legal. The message names the first such game.
            HandError: There is not one card for each game.
        """
        indexes = self._indexes(cards)
        in_range = (indexes >= 0) & (indexes < len(DECK))
        # An index that is out of range gets no bit. The & 63 keeps its shift defined.
        chosen = in_range.astype(np.int64) << (indexes & 63).astype(np.int64)
        bits = chosen & legal_bits(self._arrays)
        refused = self._arrays.live & (bits == 0)
        if refused.any():
            number = int(refused.argmax())
            raise self._refusal(number, int(indexes[number]))
        arrays = advance(self._before_a_step(), self.rules, bits)
        return _assembled(self.rules, arrays, self._origins, self._steps + 1)

    def playout(self) -> Games:
        """Return the games finished by random play, which the seed fixes too.

        >>> from cribbage.batch import Games
        >>> sorted(set(Games(100, seed=1).playout().winner.tolist()))
        [0, 1]
        """
        arrays, steps = played_out(self._before_a_step(), self.rules, self._steps)
        return _assembled(self.rules, arrays, self._origins, steps)

    def restart(self) -> Games:
        """Return the games with each finished one replaced by a new one. The rest are unchanged.

        A new game starts from no score, even after :meth:`from_states`. Its cards and its first
        dealer are fresh, and the seed fixes them: they don't depend on ``n``, on the other games,
        on how earlier games were played, or on when it is restarted.

        >>> from cribbage.batch import Games
        >>> Games(2, seed=1).playout().restart().scores.tolist()
        [[0, 0], [0, 0]]
        """
        over = ~self._arrays.live
        if not over.any():
            return self
        places = np.flatnonzero(over)
        fresh = new_games(next_keys(self._arrays.key[places]), self.rules)
        origins = [None if over[place] else origin for place, origin in enumerate(self._origins)]
        return _assembled(self.rules, self._arrays.with_games(places, fresh), origins, self._steps)

    def state(self, i: int) -> State:
        """Return one game as a state of the reducer. A discard that is half made is not in it.

        >>> from cribbage.batch import Games
        >>> Games(2, seed=1).playout().state(1).phase.value
        'over'

        Raises:
            IndexError: There is no such game.
        """
        i = check_place(as_int(i, "i"), len(self))
        return state_of(self._arrays, self.rules, i, self._origins[i] if self._origins else None)

    def __getitem__(self, index: slice | ArrayLike) -> Games:
        """Return the games at a slice, a mask, or a list or array of places.

        As in NumPy, a place may be negative or repeated, and the result may be empty. Copies of one
        game will all be dealt the same cards, but :meth:`playout` plays each of them differently.

        >>> from cribbage.batch import Games
        >>> games = Games(10, seed=1)
        >>> games[::2], games[[0, 0, -1]]
        (<Games: 5, of which 0 are over>, <Games: 3, of which 0 are over>)
        >>> set(games[games.dealer == 1].dealer.tolist())
        {1}

        Raises:
            IndexError: There is no such game, or the index has the wrong shape.
            TypeError: It is any other index. For one game, use ``games[[i]]`` or :meth:`state`.
        """
        places = as_places(index, len(self))
        origins = [self._origins[place] for place in places.tolist()] if self._origins else []
        return _assembled(self.rules, self._arrays.at(places), origins, self._steps)

    # Otherwise Python would iterate by asking for games[0], games[1] and so on.
    __iter__: ClassVar[None] = None

    def _before_a_step(self) -> Arrays:
        """Return a copy of the arrays with ``pegged`` cleared."""
        arrays = self._arrays.copy()
        arrays.pegged = np.zeros_like(arrays.pegged)
        return arrays

    def _indexes(self, cards: ArrayLike) -> NDArray[np.integer]:
        """Return ``cards`` as an array, or raise unless it has one integer for each game."""
        indexes = as_indexes(cards, f"give one card for each of the {len(self):,} games")
        if indexes.shape != (len(self),):
            raise HandError(f"cards must have the shape ({len(self)},), not {indexes.shape}")
        return indexes

    def _refusal(self, number: int, index: int) -> IllegalActionError:
        """Return the error that says why the card ``index`` is not legal in game ``number``."""
        arrays, reason = self._arrays, Reason.CARD_NOT_HELD
        held = int((arrays.held & seat_mask(arrays, arrays.seat))[number])
        if not 0 <= index < len(DECK):
            why = f"{index} is not a card's index, from 0 to 51"
        elif held & DECK[index].mask:
            total = arrays.total[number]
            why = f"{DECK[index]} ({index}) would take the count from {total} over 31"
            reason = Reason.OVER_31
        else:
            why = f"seat {arrays.seat[number]} does not hold {DECK[index]} ({index})"
        return IllegalActionError(f"game {number}: {why}", reason)

    def _parts(self) -> tuple[object, ...]:
        """Return everything that equality and the hash depend on."""
        arrays = [array.tobytes() for array in self._arrays.fields()]
        return self.rules, self._origins, self._steps, *arrays

    def __len__(self) -> int:
        return len(self._arrays)

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if type(other) is Games else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        return f"<Games: {len(self):,}, of which {int((self.winner >= 0).sum()):,} are over>"


def _assembled(rules: Rules, arrays: Arrays, origins: Sequence[State | None], steps: int) -> Games:
    """Return ``Games`` with these fields, without the constructor, which would deal new ones."""
    games: Any = object.__new__(Games)
    games.__attrs_init__(rules, arrays, tuple(origins) if any(origins) else (), steps)
    return cast("Games", games)


def _key_from(seed: int | str) -> int:
    """Return a 64-bit hash of a user's ``seed``."""
    return int.from_bytes(sha512(seed_text(seed).encode("utf-8", "surrogatepass")).digest()[:8])
