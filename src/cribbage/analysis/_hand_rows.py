"""Read one row of a sheet of hands, and give its verdict."""

import re
from collections.abc import Mapping
from textwrap import indent
from typing import Any, Literal, final

import attrs

from cribbage._files import Layout, Places, Row, as_number, tidy_number, words
from cribbage._partial import (
    AnyCard,
    PartHand,
    TypedHand,
    number_of_cards,
    read_known,
    read_typed_hand,
    with_known_suits,
)
from cribbage._wording import printable, quoted
from cribbage.cards import Card
from cribbage.errors import CribbageError, NotationError, RecordError
from cribbage.rules import Rules
from cribbage.scoring import Score

_NOTES = re.compile("note|comment|remark")
_PEOPLE = re.compile("player|name|who|dealer|opponent|member|team")
_A_CRIB = re.compile(r"(?i)\b(cribs?|box)\b")
# Such as "threw 5 5 to my crib" or "the Crib Club", which do not say what the row is
_NOT_THIS_ROW = re.compile(r"(?i)\b(in)?to (\S+ )?(crib|box)\b|\bcrib (club|league)")
_CRIBS_BELOW = re.compile(
    r"(?i)\b(cribs|boxes|crib hands)\b|^(the )?(crib|box)\W*$"
)  # not the game
_NOT_CHECKED = "were not checked; name them with --column"

FEWEST_IN_A_HAND = 3  # cards, as in the five-card game

# What a cell of the crib column may say.
_IS_CRIB = dict.fromkeys("yes y true t 1 crib c box kitty x ✓ ✔".split(), True)
_IS_CRIB |= dict.fromkeys([*"no n false f 0 hand h -".split(), ""], False)


@final
@attrs.frozen(kw_only=True)
class CheckedRow:
    """One row of a sheet, from :func:`check_sheet`. ``str`` gives its verdict in words."""

    line: int
    """The row's number in the spreadsheet, from 1."""
    error: str | None = None
    """Why the row cannot be read, or ``None``. With an error, the fields below are empty."""
    crib: bool = False
    """Whether the cards are a crib."""
    claimed: int | None = None
    """The points that the sheet gives."""
    score: Score | None = attrs.field(default=None, repr=False)
    """The true score. Its items hold :ref:`ranks alone <ranks-alone>` where no suit was
    written."""
    ranks_only: bool = False
    """Whether any card was a rank alone. The score then has only the points that are sure."""
    _hand: PartHand | None = None
    _as_a_crib: PartHand | None = None  # if it may be one, and the verdict would then differ

    @property
    def cards(self) -> tuple[Card, ...]:
        """The hand, then the starter. For a row with :attr:`ranks_only`, it raises a
        :exc:`~cribbage.RecordError`: use :meth:`as_dict`."""
        if self.ranks_only:
            raise RecordError(
                f"line {self.line} is written without a suit; use as_dict()['hand'] and ['starter']"
            )
        return (
            tuple(with_known_suits([*self._hand.cards, self._hand.starter])) if self._hand else ()
        )

    @property
    def verdict(self) -> Literal["right", "wrong", "unsure", "unreadable"]:
        """How the claim compares with the score.

        It is unsure if missing suits could explain it, or if it depends on whether the row is a
        crib and the sheet leaves that in doubt.
        """
        if self._hand is None or self.claimed is None:
            return "unreadable"
        return "unsure" if self._as_a_crib else self._hand.verdict(self.claimed)

    @property
    def hint(self) -> str | None:
        """The well-known mistake that gives just the number claimed, in words, if there is one."""
        if self._hand is None or self.claimed is None or self._as_a_crib:
            return None
        return self._hand.hint(self.claimed)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage check --json`` prints them.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> (row,) = check_sheet(io.StringIO("hand,starter,points\\n5 5 5 J,5,29\\n"))
        >>> [row.as_dict()[key] for key in ("verdict", "hand", "total")]
        ['unsure', ['5', '5', '5', 'J'], 28]
        """
        data: dict[str, Any] = {"line": self.line, "verdict": self.verdict}
        if self._hand is None:
            return data | {"error": self.error}
        return data | {"claimed": self.claimed} | self._hand.as_dict() | {"hint": self.hint}

    def __str__(self) -> str:
        line, hand, claimed = f"line {self.line}", self._hand, self.claimed
        if hand is None:
            return f"{line}: unreadable: {printable(self.error or '')}"
        it_is = f"the {'crib' if self.crib else 'hand'} {hand} is {hand.score.total}"
        if self.verdict == "right":
            return f"{line}: right: {it_is}"
        if self.verdict == "unsure":
            doubt = "a flush or nobs could make up the rest"
            if crib := self._as_a_crib:
                doubt = f"it may be a crib, which is {crib.score.total}; say which in a crib column"
            return f"{line}: unsure: claimed {claimed}; {it_is}, but {doubt}"
        score = f"{hand.score}\n{hand.what_is_open()}" if self.ranks_only else str(hand.score)
        return f"{line}: claimed {claimed}, but {it_is}\n{indent(score, '    ')}"


def checked_row(line: int, hand: PartHand, claimed: int, *, may_be_a_crib: bool) -> CheckedRow:
    """Return the row for a ``hand`` and the points ``claimed`` for it, on this ``line``."""
    crib = attrs.evolve(hand, is_crib=True) if may_be_a_crib else None
    return CheckedRow(
        line=line,
        crib=hand.is_crib,
        claimed=claimed,
        score=hand.score,
        ranks_only=not hand.has_every_suit,
        hand=hand,
        as_a_crib=crib if crib and crib.verdict(claimed) != hand.verdict(claimed) else None,
    )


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


def yes_or_no(cell: str) -> bool | None:
    """Return whether a cell of the crib column says yes, or None if it says neither yes nor no."""
    return _IS_CRIB.get(tidy_number(cell).casefold())


def is_yes_or_no(cell: str) -> bool:
    return yes_or_no(cell) is not None


def is_a_hand(cell: str) -> bool:
    """Say whether a cell holds enough cards for a hand, and nothing else."""
    return cards_in(cell) >= FEWEST_IN_A_HAND


def cards_in(cell: str) -> int:
    """Return how many cards a cell holds, or 0 if it holds anything else."""
    try:
        return number_of_cards(cell)
    except CribbageError:
        return 0
