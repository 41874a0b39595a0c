"""Read one row of a sheet of hands, and score it."""

import re
from collections.abc import Mapping

from cribbage._checks import quoted
from cribbage.analysis._checked_row import CheckedRow, checked_row
from cribbage.analysis._columns import Columns, is_a_hand, yes_or_no
from cribbage.cards import KnownCard, TypedHand, read_known, read_typed_hand
from cribbage.errors import NotationError, RecordError
from cribbage.rules import Rules
from cribbage.scoring import KnownHand
from cribbage.sheets import DITTO, Notes, Remark, Row, SheetKind, as_number, tidy_number, words

_CRIB_WORDS = ("crib", "cribs", "box")
_MENTIONS_A_CRIB = re.compile(r"(?i)\b(cribs?|box)\b")


class _CribRemark(Remark):
    AS_A_CRIB = "counted as a crib, because the column {} says so"
    AS_A_HAND = "counted as a hand, though the column {} mentions a crib"
    OTHER_CARDS = "the cards under {} were not checked; name them with --column"


def _looks_like_a_row(text: Mapping[str, str]) -> bool:
    """Say whether the ``text`` of each role has a hand and its points, or dittos for them."""
    has_points = text["points"] == DITTO or as_number(text["points"]) is not None
    return has_points and (DITTO in text["hand"] or is_a_hand(text["hand"]))


HANDS = SheetKind(
    filled_in=("hand", "starter", "points"),
    not_summed=("hand", "starter"),
    looks_like_a_row=_looks_like_a_row,
)


def check_row(row: Row, columns: Columns, rules: Rules, notes: Notes) -> CheckedRow:
    """Return the verdict on a ``row``, or raise if it is unreadable. Guesses go in ``notes``."""
    typed = read_typed_hand(row.needed("hand"))
    cards = _cards(row, typed, rules)
    claimed = as_number(row.needed("points"))
    if claimed is None:
        raise RecordError(f"points must be a whole number, not {quoted(row.text['points'])}")
    crib = _is_crib(row, columns, cards, typed.is_crib, notes)
    hand = KnownHand.with_starter_last(cards, crib=crib, rules=rules)
    _note_other_columns(row, columns, notes, crib=crib)
    return checked_row(row.line, hand, claimed)


def _cards(row: Row, typed: TypedHand, rules: Rules) -> list[KnownCard]:
    """Return the hand and then the starter, which may be ``typed`` in the hand's cell."""
    starter_cell = tidy_number(row.text.get("starter", ""))  # a spreadsheet may save 5 as 5.0
    if starter_cell:
        from_cell = read_known(starter_cell)
        if len(from_cell) != 1:
            raise NotationError(f"the starter must be one card, not {quoted(starter_cell)}")
        if typed.starter:
            raise NotationError("the starter is given twice")
        return typed.cards + from_cell
    has_card_to_spare = len(typed.cards) > min(rules.kept, rules.crib_size)
    if "starter" in row.text and not (typed.starter or has_card_to_spare):
        raise RecordError("the starter cell is empty")
    return typed.with_the_starter_last()


def _is_crib(
    row: Row, columns: Columns, cards: list[KnownCard], label: bool | None, notes: Notes
) -> bool:
    """Say whether a row is a crib. Its ``cards`` end with the starter.

    ``label`` says whether they are labelled as a crib or as a hand, if either. Raise if the columns
    say otherwise. With no label, they decide.
    """
    is_marked = _is_marked_as_a_crib(row, columns, notes)
    if label is None:
        return is_marked or _by_the_header(row, columns, cards, notes)
    said_crib = is_marked or columns.all_cribs
    said_hand = not said_crib and row.text.get("crib")
    if said_hand if label else said_crib:
        raise RecordError("the row is marked both as a hand and as a crib")
    return label


def _is_marked_as_a_crib(row: Row, columns: Columns, notes: Notes) -> bool:
    """Say whether the crib column says yes, or a marking column has the word "crib"."""
    cell, layout = row.text.get("crib", ""), columns.layout
    crib = yes_or_no(cell)
    if crib is None:
        raise RecordError(f"crib must be yes or no, not {quoted(cell)}")
    if crib:
        return True
    for at in columns.marking:
        if words(row.cells[at]) in _CRIB_WORDS:
            if cell:
                raise _in_doubt(layout.label(at), row.cells[at])
            notes.add(row.line, _CribRemark.AS_A_CRIB, layout.label(at))
            return True
    return False


def _by_the_header(row: Row, columns: Columns, cards: list[KnownCard], notes: Notes) -> bool:
    """Say whether the hand's header makes a row a crib. Raise if it leaves a doubt that matters."""
    layout = columns.layout
    at = layout.places["hand"][0]
    if columns.all_cribs:
        notes.add(row.line, _CribRemark.AS_A_CRIB, layout.label(at))
    elif columns.all_cribs is None:
        suits = {card.suit for card in cards[:-1]}
        if len(suits) == 1 and None not in suits:  # only a flush scores differently in a crib
            raise _in_doubt(layout.label(at), layout.names[at])
        notes.add(row.line, _CribRemark.AS_A_HAND, layout.label(at))
    return bool(columns.all_cribs)


def _in_doubt(column: str, said: str) -> RecordError:
    """Return the error for a row that may or may not be a crib, since ``column`` has ``said``."""
    return RecordError(
        f"the column {column} says {quoted(said)}: is this a crib? Say so in a "
        "crib column, or name that column with --column crib=NAME"
    )


def _note_other_columns(row: Row, columns: Columns, notes: Notes, *, crib: bool) -> None:
    """Add a note for each unused cell that tells of a crib. ``crib`` is how the row was scored."""
    layout = columns.layout
    is_a_hand_by_default = not crib and "crib" not in row.text
    for at in layout.unused:
        cell = row.cells[at]
        is_about_cribs = "crib" in layout.spellings[at].whole
        if is_about_cribs and is_a_hand(cell):
            notes.add(row.line, _CribRemark.OTHER_CARDS, layout.label(at))
        elif is_a_hand_by_default and (
            (cell.lower() in _CRIB_WORDS and at not in columns.people)
            or (at in columns.marking and _MENTIONS_A_CRIB.search(cell))
            or (is_about_cribs and cell.isalpha() and yes_or_no(cell))
        ):
            notes.add(row.line, _CribRemark.AS_A_HAND, layout.label(at))
