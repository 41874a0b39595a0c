"""The verdict on one row of a sheet."""

from collections.abc import Sequence
from typing import Any, Literal, final

import attrs

from cribbage.cards import Card, hand_of, writer
from cribbage.scoring import Score, possible_totals


@final
@attrs.frozen(kw_only=True)
class CheckedRow:
    """One row of a sheet, from :func:`check_sheet`."""

    line: int
    """Its line in the file, from 1."""
    error: str | None = None
    """Why it cannot be read. If it cannot, the fields below are empty."""
    cards: tuple[Card, ...] = ()
    """The hand, then the starter. A card that had no suit is given a harmless one here."""
    crib: bool = False
    """Whether it is a crib."""
    claimed: int | None = None
    """The points that the sheet gives."""
    score: Score | None = None
    """The true count."""
    ranks_only: bool = False
    """Whether any card was a rank alone. Such a card makes no flush and no nobs."""
    _bare: int = attrs.field(default=0, repr=False)

    @property
    def verdict(self) -> Literal["right", "wrong", "unsure", "unreadable"]:
        """How the claim compares with the count. It is unsure if missing suits could explain it."""
        if self.score is None:
            return "unreadable"
        if self.score.total == self.claimed:
            return "right"
        return "unsure" if self.claimed in totals_of(self) else "wrong"

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage check --json`` prints them.

        >>> import io
        >>> from cribbage.analysis import check_sheet
        >>> (row,) = check_sheet(io.StringIO("hand,starter,points\\n5 5 5 J,5,29\\n"))
        >>> [row.as_dict()[key] for key in ("verdict", "hand", "total")]
        ['unsure', ['5', '5', '5', 'J'], 28]
        """
        data: dict[str, Any] = {"line": self.line, "verdict": self.verdict}
        if self.score is None:
            return data | {"error": self.error}
        count = count_data(self.cards[:-1], self.cards[-1], self._bare, self.crib, self.score)
        return data | {"claimed": self.claimed} | count


def bare_in(row: CheckedRow) -> int:
    return row._bare


def totals_of(row: CheckedRow) -> set[int]:
    return possible_totals(hand_of(row.cards[:-1]), row.cards[-1], row._bare, crib=row.crib)


def count_data(
    hand: Sequence[Card], starter: Card | None, bare: int, crib: bool, score: Score
) -> dict[str, Any]:
    write = writer(bare)
    return {
        "hand": write(hand).split(),
        "starter": None if starter is None else write([starter]),
        "crib": crib,
        "ranks_only": bool(bare),
        "total": score.total,
        "items": items_data(score, bare),
    }


def items_data(score: Score, bare: int) -> list[dict[str, Any]]:
    return [
        {"kind": item.kind.value, "cards": writer(bare)(item.cards).split(), "points": item.points}
        for item in score.items
    ]
