"""The verdict on one row of a sheet."""

from typing import Any, Literal, final

import attrs

from cribbage._partial import PartHand, with_known_suits
from cribbage.cards import Card
from cribbage.errors import RecordError
from cribbage.scoring import Score


@final
@attrs.frozen(kw_only=True)
class CheckedRow:
    """One row of a sheet, from :func:`check_sheet`."""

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


def hand_in(row: CheckedRow) -> PartHand | None:
    """Return a row's hand as it was written, or None if it is unreadable."""
    return row._hand


def crib_in_doubt(row: CheckedRow) -> PartHand | None:
    """Return a row's cards as a crib, if it is unsure because they may be one."""
    return row._as_a_crib
