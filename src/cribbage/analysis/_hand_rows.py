"""Read one row of a sheet of hands, and score it."""

import re
from collections.abc import Mapping

from cribbage._checks import quoted
from cribbage._files import Layout, Places, Row, as_number, tidy_number, words
from cribbage._partial import AnyCard, PartHand, TypedHand, read_known, read_typed_hand
from cribbage.analysis._checked_row import CheckedRow, checked_row
from cribbage.analysis._columns import is_a_hand, is_yes_or_no, yes_or_no
from cribbage.errors import NotationError, RecordError
from cribbage.rules import Rules

_NOTES = re.compile("note|comment|remark")
_PEOPLE = re.compile("player|name|who|dealer|opponent|member|team")
_A_CRIB = re.compile(r"(?i)\b(cribs?|box)\b")
# Such as "threw 5 5 to my crib" or "the Crib Club", which do not say what the row is
_NOT_THIS_ROW = re.compile(r"(?i)\b(in)?to (\S+ )?(crib|box)\b|\bcrib (club|league)")
_CRIBS_BELOW = re.compile(
    r"(?i)\b(cribs|boxes|crib hands)\b|^(the )?(crib|box)\W*$"
)  # not the game
_NOT_CHECKED = "were not checked; name them with --column"


class HandReader:
    """Checks each row of one sheet of hands. ``places`` has the columns of each role."""

    def __init__(self, layout: Layout, places: Mapping[str, Places], rules: Rules) -> None:
        self._header, self._places, self._rules = layout.header, places, rules
        self.total = 0  # of the claims so far, to recognise an unlabelled row of totals
        names, columns = layout.header.words, layout.header.columns
        self._others = [at for at in layout.unused if columns[at] and not _PEOPLE.search(names[at])]
        rows = max(column.total() for column in columns)
        # "Box" may be somebody, except among notes, or among marks that set some rows apart.
        self._marking = [
            at
            for at in self._others
            if _NOTES.match(names[at])
            or (all(map(is_yes_or_no, columns[at])) and max(columns[at].values()) < rows)
        ]

    def read(self, row: Row) -> CheckedRow | None:
        """Return the verdict on a ``row``, or None if it has only the total."""
        points, rules = self._text(row, "points"), self._rules
        if tidy_number(points) == str(self.total) and sum(map(bool, row.cells)) == 1:
            row.notes.append("a row of totals, which is the sum of the points above")
            return None
        typed = read_typed_hand(self._needed(row, "hand"))
        cards = self._cards(row, typed)
        claimed = as_number(self._needed(row, "points"))
        if claimed is None:
            raise RecordError(f"points must be a whole number, not {quoted(points)}")
        crib = self._is_crib(row, typed.is_crib)
        if crib is None and rules.kept != rules.crib_size:
            crib = len(cards) == rules.crib_size + 1
        hand = PartHand.with_starter_last(cards, crib=bool(crib), rules=rules)
        return checked_row(row.line, hand, claimed, may_be_a_crib=crib is None)

    def _text(self, row: Row, role: str) -> str:
        """Return the cell of a ``role``, if it has a column; or its cells, if it has several."""
        cells = [row.cells[at] for at in self._places.get(role, ())]
        return cells[0] if len(cells) == 1 else " ".join(map(tidy_number, cells)).strip()

    def _needed(self, row: Row, role: str) -> str:
        if text := self._text(row, role):
            return text
        raise RecordError(f"the {role} cell is empty")

    def _cards(self, row: Row, typed: TypedHand) -> list[AnyCard]:
        """Return the hand and then the starter, which may be ``typed`` in the hand's cell."""
        starter_cell = tidy_number(self._text(row, "starter"))  # a spreadsheet may save 5 as 5.0
        if starter_cell:
            from_cell = read_known(starter_cell)
            if len(from_cell) != 1:
                raise NotationError(f"the starter must be one card, not {quoted(starter_cell)}")
            if typed.starter:
                raise NotationError("the starter is given twice")
            return typed.cards + from_cell
        has_card_to_spare = len(typed.cards) > min(self._rules.kept, self._rules.crib_size)
        if "starter" in self._places and not (typed.starter or has_card_to_spare):
            raise RecordError("the starter cell is empty")
        return typed.with_the_starter_last()

    def _is_crib(self, row: Row, label: bool | None) -> bool | None:
        """Say whether a row is a crib, or return None if it may be. Raise if it says both.

        ``label`` says whether its cards are labelled as a crib or as a hand, if either.
        """
        cell = self._text(row, "crib")
        if not is_yes_or_no(cell):
            raise RecordError(f"crib must be yes or no, not {quoted(cell)}")
        marks, hints = self._what_tells_of_a_crib(row)
        said = {label, yes_or_no(cell) if cell else None, True if marks else None} - {None}
        if len(said) > 1:
            raise RecordError("the row is marked both as a hand and as a crib")
        if marks:
            row.notes.append(f"counted as a crib, because {marks[0]} says so")
        elif hints and not said:
            row.notes.append(f"counted as a hand, though {hints[0]} mentions a crib")
            return None
        return True in said

    def _what_tells_of_a_crib(self, row: Row) -> tuple[list[str], list[str]]:
        """Return what says that a row is a crib, apart from the crib column; and what hints it."""
        header, hand = self._header, self._places["hand"][0]
        marks: list[str] = []
        hints = ["the heading above"] if _CRIBS_BELOW.search(row.heading) else []
        if "crib" in header.words[hand] and "crib" not in self._places:
            is_either = re.search(r"(?i)/|\?|\bor\b", header.names[hand])  # as in "hand/crib"
            (hints if is_either else marks).append(f"the column {header.label(hand)}")
        for at in self._others:
            cell, column = row.cells[at], f"the column {header.label(at)}"
            is_about_cribs = cell and re.search("crib|box", header.words[at])
            if is_about_cribs and is_a_hand(cell):
                row.notes.append(f"the cards under {header.label(at)} {_NOT_CHECKED}")
            elif cell == "Box" and at not in self._marking:
                row.notes.append(f"counted as a hand, though {column} mentions a crib")
            elif _A_CRIB.fullmatch(words(cell)):
                marks.append(column)
            elif _A_CRIB.search(_NOT_THIS_ROW.sub("", cell)) or (
                is_about_cribs and cell.isalpha() and yes_or_no(cell) is not False
            ):
                hints.append(column)
        return marks, hints
