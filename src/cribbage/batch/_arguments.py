"""Check what users give: arrays of cards, flags and places; and the rules."""

from itertools import combinations

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage._checks import as_flag, class_of, expect
from cribbage.cards import DECK, refuse_repeats
from cribbage.errors import HandError, RulesError
from cribbage.rules import PRESETS, Rules

# Any other field of the rules, even one added later, is refused unless it has its default.
_MAY_DIFFER = frozenset(
    "dealt kept dealt_to_crib target skunk_margins pone_bonus single_count lowball stinkhole "
    "muggins_in_play miscount_penalty own_penalties".split()
)


def as_indexes(cards: ArrayLike, if_ragged: str) -> NDArray[np.integer]:
    """Return ``cards`` as an integer array of any shape, without checking their range.

    ``if_ragged`` is the error message for rows of different lengths.
    """
    if _is_masked(cards):
        raise HandError("some of the cards are masked")
    try:
        indexes = np.asarray(cards)
    except ValueError:
        raise HandError(if_ragged) from None
    if not indexes.size:  # NumPy takes an empty list for floats
        return np.empty(indexes.shape, np.int64)
    if indexes.dtype.kind not in "iu":
        raise TypeError(f"cards must be integers, not {indexes.dtype}")
    return indexes


def as_rows(cards: ArrayLike, width: int) -> NDArray[np.integer]:
    """Return rows of ``width`` card indexes, for :func:`checked_columns` to check."""
    rows = as_indexes(cards, f"every row must have {width} cards")
    if rows.ndim != 2 or rows.shape[1] != width:
        raise HandError(f"cards must have the shape (n, {width}), not {rows.shape}")
    return rows


def checked_columns(rows: NDArray[np.integer], start: int = 0) -> NDArray[np.uint8]:
    """Return ``rows`` transposed, or raise if a row has a repeat or an index that is no card.

    An error numbers the rows from ``start``.
    """
    columns = rows.T.astype(np.uint8, order="C")
    repeats = any((one == other).any() for one, other in combinations(columns, 2))
    if repeats or rows.min(initial=0) < 0 or rows.max(initial=0) >= len(DECK):
        for number, row in enumerate(rows, start):  # slowly, to find the first bad row
            try:
                _check_row(row.tolist())
            except HandError as error:
                raise HandError(f"row {number}: {error}") from None
    return columns


def _check_row(row: list[int]) -> None:
    for index in row:
        if not 0 <= index < len(DECK):
            raise HandError(f"{index} is not a card's index, from 0 to 51")
    refuse_repeats(DECK[index] for index in row)


def as_flags(flags: ArrayLike, n: int, name: str) -> NDArray[np.bool_]:
    """Return ``n`` flags, from ``n`` or from one. ``name`` is the argument's name, for errors."""
    if _is_masked(flags):
        raise HandError(f"some of the flags in {name} are masked")
    wanted = f"{name} must be one flag or have the shape ({n},)"
    try:
        array = np.asarray(flags)
    except ValueError:
        raise HandError(wanted) from None
    if array.ndim == 0:
        return np.full(n, as_flag(flags, name))
    if array.size and array.dtype.kind != "b":
        raise TypeError(f"{name} must hold True or False, not {array.dtype}")
    if array.shape != (n,):
        raise HandError(f"{wanted}, not {array.shape}")
    return array.astype(np.bool_)


def as_places(index: slice | ArrayLike, n: int) -> NDArray[np.intp]:
    """Return the places that ``index`` selects among ``n`` games: a slice, a mask or a list."""
    if isinstance(index, slice):
        return np.arange(*index.indices(n))
    wanted = "games are selected by a slice, a mask, or a list or array of places"
    if _is_masked(index):
        raise IndexError("some of the index is masked")
    try:
        array = np.asarray(index)
    except ValueError:
        raise IndexError(f"{wanted}, with one dimension") from None
    if array.ndim == 0 and array.dtype.kind in "iu":
        raise TypeError(f"{wanted}: for one game, use games[[{array}]] or games.state({array})")
    # To NumPy a tuple is an index for each axis, so games[0, 1] must not pass for two places.
    if array.ndim == 0 or isinstance(index, tuple):
        raise TypeError(f"{wanted}, not {class_of(index)}")
    if array.ndim != 1:
        raise IndexError(f"{wanted}, with one dimension, not the shape {array.shape}")
    if array.dtype.kind == "b":
        if len(array) != n:
            raise IndexError(f"a mask needs one flag for each game: {n:,}, not {len(array):,}")
        return np.flatnonzero(array)
    if array.size:
        if array.dtype.kind not in "iu":
            raise TypeError(f"places must be integers, not {array.dtype}")
        check_place(int(array.min()), n)
        check_place(int(array.max()), n)
    return array.astype(np.intp)


def check_place(place: int, n: int) -> int:
    """Return ``place``, or raise if it is out of range for ``n`` games. It may be negative."""
    if not -n <= place < n:
        raise IndexError(f"there is no game {place}: there are {n:,}")
    return place


def _is_masked(values: object) -> bool:
    return bool(np.ma.is_masked(values))  # type: ignore[no-untyped-call, unused-ignore]


def check_covered(rules: Rules) -> Rules:
    """Return ``rules``, or raise a ``RulesError`` that names a field which is not supported."""
    expect(rules, Rules, "rules")
    for field in attrs.fields(Rules):
        name, covered = field.name, field.default
        if name not in _MAY_DIFFER and getattr(rules, name) != covered:
            preset = "".join(f" ({key})" for key, each in PRESETS.items() if each == rules)
            raise RulesError(f"batch games need {name}={covered}, so cannot play {rules}{preset}")
    return rules
