"""Check a sheet of claimed scores."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, Literal, cast, final

import attrs

from cribbage._checks import expect, quoted
from cribbage.analysis._csv import MAX_LINE, NEEDED, Header, find_header, numbered_lines, rows
from cribbage.cards import Card, cards_or_ranks
from cribbage.errors import CribbageError, NotationError, RecordError
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import Score, count_typed

_IS_CRIB = dict.fromkeys(("yes", "y", "true", "1", "crib"), True)
_IS_CRIB |= dict.fromkeys(("no", "n", "false", "0", "hand", ""), False)


@final
@attrs.frozen(kw_only=True)
class CheckedRow:
    """One row of a sheet, from :func:`check_sheet`."""

    line: int
    """Its line in the file, from 1."""
    error: str | None = None
    """Why it cannot be read. If it cannot, the fields below are empty."""
    cards: tuple[Card, ...] = ()
    """The hand, then the starter."""
    crib: bool = False
    """Whether it is a crib."""
    claimed: int | None = None
    """The points that the sheet gives."""
    score: Score | None = None
    """The true count."""
    ranks_only: bool = False
    """Whether it had ranks alone. Then flush and nobs are left out, and the suits mean nothing."""

    @property
    def verdict(self) -> Literal["right", "wrong", "unreadable"]:
        """How the claim compares with the true count."""
        if self.score is None:
            return "unreadable"
        return "right" if self.score.total == self.claimed else "wrong"


def check_sheet(
    sheet: str | os.PathLike[str] | IO[str] | IO[bytes], *, rules: Rules = STANDARD
) -> Iterator[CheckedRow]:
    """Check a CSV sheet, and yield a verdict for each row as it is read.

    >>> import io
    >>> from cribbage.analysis import check_sheet
    >>> sheet = io.StringIO("hand,starter,points\\n5H 5D 5S JC,5C,28\\n")
    >>> [(row.line, row.verdict, row.score.total) for row in check_sheet(sheet)]
    [(2, 'wrong', 29)]

    Args:
        sheet: A path, or an open file. Its columns are ``hand``, ``starter`` (or ``cut``),
            ``points`` (or ``score``) and, if you like, ``crib``.
        rules: The variant.

    Raises:
        RecordError: The sheet has no usable header.
        OSError: The file cannot be opened.
    """
    checked = _check(sheet, expect(rules, Rules, "rules"))
    next(checked)  # as far as the header, so that a bad file raises now
    return cast("Iterator[CheckedRow]", checked)


def _check(sheet: Any, rules: Rules) -> Iterator[CheckedRow | None]:
    with ExitStack() as stack:
        if isinstance(sheet, str | os.PathLike):
            sheet = stack.enter_context(open(sheet, "rb"))
        if not hasattr(sheet, "readline"):
            raise TypeError(f"sheet must be a path or an open file, not {type(sheet).__name__}")
        if isinstance(sheet.read(0), bytes):
            # Names in another encoding do no harm in a column that we ignore.
            sheet = io.TextIOWrapper(sheet, encoding="utf-8", errors="replace")
            stack.callback(_leave_open, sheet)
        lines = numbered_lines(sheet)
        header = find_header(lines)
        yield None
        for line, cells in rows(lines, header.delimiter):
            if cells is None:
                yield CheckedRow(line=line, error=f"the line is over {MAX_LINE:,} characters")
            elif any(cells) and [cell.casefold() for cell in cells] != header.names:
                try:
                    yield _check_row(line, cells, header, rules)
                except CribbageError as error:
                    yield CheckedRow(line=line, error=str(error))


def _leave_open(wrapper: io.TextIOWrapper) -> None:
    if not wrapper.closed:
        wrapper.detach()


def _check_row(line: int, cells: list[str], header: Header, rules: Rules) -> CheckedRow:
    if any(cells[len(header.names) :]):
        raise RecordError(
            f"the row has more cells than the header; quote any that holds {header.delimiter!r}"
        )
    row = {name: cells[at] if at < len(cells) else "" for name, at in header.places.items()}
    for name in NEEDED:
        if not row[name]:
            raise RecordError(f"the {name} cell is empty")
    claimed = _whole(row["points"])
    if not (claimed.isascii() and claimed.isdigit() and len(claimed) <= 4):
        raise RecordError(f"points must be a whole number, not {quoted(row['points'])}")
    crib = _IS_CRIB.get(_whole(row.get("crib", "")).casefold())
    if crib is None:
        raise RecordError(f"crib must be yes or no, not {quoted(row['crib'])}")
    starter = _whole(row["starter"])
    if len(cards_or_ranks(starter)[0]) != 1:
        raise NotationError(f"the starter must be one card, not {quoted(starter)}")
    cards, ranks_only = cards_or_ranks(f"{row['hand']}\n{starter}")
    score = count_typed(cards, ranks_only=ranks_only, crib=crib, rules=rules)
    return CheckedRow(
        line=line, cards=cards, crib=crib, claimed=int(claimed), score=score, ranks_only=ranks_only
    )


def _whole(cell: str) -> str:
    """Undo what a spreadsheet does to a whole number."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return cell
    return str(int(number)) if number.is_integer() and number < 10_000 else cell
