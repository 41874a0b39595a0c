"""One game, as a header and a line for each deal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, final

import attrs

from cribbage._checks import expect, quoted
from cribbage._text import ENCODING_HINT, is_garbled
from cribbage.cards import read_written, stand_ins
from cribbage.errors import LineError, RecordError
from cribbage.game import CutForDeal, check_seat
from cribbage.notation._checking import check_deals
from cribbage.notation._header import (
    is_cut_for_deal,
    metadata_of,
    read_rules,
    split_tag,
    tags_of,
    unquoted,
    write_rules,
    write_tag,
)
from cribbage.notation._miscount import Miscount
from cribbage.notation._parser import (
    MAX_LENGTH,
    has_starred_scores,
    is_part_of_a_deal,
    looks_like_a_deal,
    placed,
    read_line,
    too_long,
)
from cribbage.notation._parts import DealLine
from cribbage.notation._replay import Replay
from cribbage.notation._writing import lines_of
from cribbage.records import Game, origin_of
from cribbage.rules import STANDARD, Rules

MAX_LINES = 10_000
MAX_CHARACTERS = 1_000_000


@final
@attrs.frozen(init=False, repr=False)
class Record:
    """One game, whole or in part, in the notation. ``str`` writes it.

    Reading it plays every deal through the reducer. What could not have happened is an error,
    and a wrong claim is listed in :attr:`miscounts`.

    >>> from cribbage.notation import Record
    >>> record = Record("0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 show 12 4 5")
    >>> [(each.line, each.claimed, each.score.total) for each in record.miscounts]
    [(1, 12, 13)]

    Raises:
        RecordError: The text cannot be read, or could not happen. The error is a
            :exc:`~cribbage.NotationError` too, with the ``line`` and ``column`` at fault.
    """

    rules: Rules
    """The variant."""
    miscounts: tuple[Miscount, ...] = attrs.field(eq=False)
    """The claims that are wrong, in order."""
    unsure: tuple[Miscount, ...] = attrs.field(eq=False)
    """The claims that only a flush or nobs would explain, where the suits were not written."""
    _text: str
    _tags: tuple[tuple[str, str], ...] = attrs.field(eq=False)
    _lines: tuple[tuple[int, str], ...] = attrs.field(eq=False)  # as given, for their numbers
    _claims: int = attrs.field(eq=False)

    def __init__(self, text: str) -> None:
        if len(expect(text, str, "text")) > MAX_CHARACTERS:
            raise too_big(1)
        lines = re.split("\r\n|\r|\n", text.removeprefix("\ufeff"), maxsplit=MAX_LINES + 1)
        _read(self, list(enumerate(lines, 1)))

    @classmethod
    def of(cls, game: Game, *, seat: int | None = None) -> Record:
        """Write down a game. The seats keep their numbers.

        The metadata becomes the header, with a list of ``names`` as ``players``. The seed is
        left out.

        >>> from cribbage.notation import Record
        >>> print(Record.of(Game.start(seed=7, dealer=1), seat=0))
        rules: standard
        <BLANKLINE>
        0-0* 5D-7C-8D-TD-JH-KH
        <BLANKLINE>

        Args:
            game: The game, finished or not.
            seat: If given, the record holds only the cards that this seat saw.

        Raises:
            IllegalActionError: There is no such seat.
            RecordError: The metadata would make a line too long.
        """
        rules = expect(game, Game, "game").state.rules
        if seat is not None:
            seat = check_seat(rules.players, seat)
        tags = tags_of(game.metadata, rules.players).items()
        cuts = [_cut_line(cut) for cut in origin_of(game).cuts]
        return Record(_write(rules, tags, cuts + [str(line) for line in lines_of(game, seat)]))

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the header, apart from the rules: ``{"date": "2026-03-14"}``, say."""
        return dict(self._tags)

    def game(self) -> Game:
        """Return the game, as if it had been typed in at a real table. It counts every hand right.

        >>> from cribbage.notation import Record
        >>> game = Game.start(seed=7).apply(Resign(1))
        >>> Record.of(game).game().state == game.state
        True

        Raises:
            RecordError: A card or a suit is not known; or the right counts end the game early.
        """
        parts = _Parts(self._lines)
        deals = check_deals(parts.deals, self.rules).deals
        if not deals:
            raise RecordError("the record has no deal")
        with placed(deals[0].line.number, 1):
            game = Game.at_table(
                self.rules,
                dealer=deals[0].line.dealer,
                cuts=[cut.cards for cut in parts.cuts if parts.cuts_have_suits],
                scores=deals[0].start,
                metadata=metadata_of(self.tags, self.rules.players),
            )
        for deal in deals:
            if not deal.certain:
                raise deal.line.fault("a Game needs every card with its suit, and the whole play")
            for _, action in deal.actions:
                if game.state.outcome:
                    raise deal.line.fault(
                        "with the right counts, the game is over before this ends"
                    )
                game = game.apply(action)
        return game

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Record({self._text!r})"


def record_of_lines(lines: Sequence[tuple[int, str]]) -> Record:
    """Read a record whose lines have their numbers in a file."""
    record = object.__new__(Record)
    _read(record, lines)
    return record


def deals_of(record: Record) -> list[Replay]:
    return check_deals(_Parts(record._lines).deals, record.rules).deals


def has_a_deal(record: Record) -> bool:
    return any(looks_like_a_deal(text) for _, text in record._lines)


def first_line_of(record: Record) -> int:
    return next(number for number, text in record._lines if not is_blank(text))


def claims_in(record: Record) -> int:
    return record._claims


def too_big(number: int) -> LineError:
    limits = f"{MAX_LINES:,} lines and {MAX_CHARACTERS:,} characters"
    return LineError(f"a record is limited to {limits}", number)


def _read(record: Any, lines: Sequence[tuple[int, str]]) -> None:
    if len(lines) > MAX_LINES + 1:
        raise too_big(lines[MAX_LINES][0])
    parts = _Parts(lines)
    checked = check_deals(parts.deals, parts.rules)
    if parts.cuts and parts.deals:
        with placed(parts.deals[0].number, 1):
            cuts = [cut.cards for cut in parts.cuts]
            Game.at_table(parts.rules, dealer=parts.deals[0].dealer, cuts=cuts)
    tags = tuple(parts.tags.items())
    text = _write(parts.rules, tags, parts.body)
    record.__attrs_init__(
        parts.rules,
        tuple(checked.miscounts),
        tuple(checked.unsure),
        text,
        tags,
        tuple(lines),
        checked.claims,
    )


class _Parts:
    """A record's lines, sorted by what they are."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.rules, self._has_rules = STANDARD, False
        self.tags: dict[str, str] = {}
        self.cuts: list[CutForDeal] = []
        self.cuts_have_suits = True
        self.deals: list[DealLine] = []
        self.body: list[str] = []  # all but the header, as it is written back
        number = 1
        for number, text in lines:
            if len(text) > MAX_LENGTH:
                raise too_long(number)
            with placed(number, 1):
                self._add(number, text)
        if not (self.deals or self.tags or self._has_rules):
            raise LineError("the record is empty", number)

    def _add(self, number: int, text: str) -> None:
        if is_garbled(text):
            raise RecordError(f"this is not UTF-8 text; {ENCODING_HINT}")
        if is_blank(text):
            return
        if text.lstrip().startswith("#"):
            self.body.append(text.strip())
        elif tag := split_tag(text):
            self._add_tag(*tag)
        elif cut := is_cut_for_deal(text):
            if self.deals:
                raise RecordError("the cut for deal comes before the first deal")
            cards, hashed, comment = text[cut.end() :].partition("#")
            typed = [card for _, card in read_written(cards, cut.end() + 1)]
            self.cuts_have_suits &= all(card.card for card in typed)
            self.cuts.append(CutForDeal(stand_ins(typed).cards))
            self.body.append(" ".join(["cut for deal", *map(str, typed), hashed + comment]).strip())
        elif looks_like_a_deal(text):
            self.deals.append(read_line(text, self.rules, number))
            self.body.append(str(self.deals[-1]))
        else:
            raise RecordError(
                f"{quoted(text.strip())} is neither a deal, which begins with scores such as "
                "76-61*, nor 'key: value', nor a comment after #"
            )

    def _add_tag(self, key: str, value: str) -> None:
        is_rules = key.lower() == "rules"
        if has_starred_scores(value):
            raise RecordError(f"begin a deal with its scores: leave out {quoted(key + ':')}")
        if is_part_of_a_deal(key):
            raise RecordError(f"write a whole deal on one line, with its {key.lower()}")
        if self.deals or self.cuts:
            raise RecordError(
                "a header line cannot follow a deal. Begin a note with #; or, for another game, "
                "put a blank line first and read the file with read_records or cribbage check"
            )
        if self._has_rules if is_rules else unquoted(key) in self.tags:
            raise RecordError(f"the key {quoted(key)} is given twice")
        if is_rules:
            self.rules, self._has_rules = read_rules(value), True
        else:
            self.tags[unquoted(key)] = unquoted(value)


def is_blank(text: str) -> bool:
    return not text.replace("\u200b", "").replace("\ufeff", "").strip()


def _cut_line(cut: CutForDeal) -> str:
    return f"cut for deal {' '.join(map(str, cut.cards))}"


def _write(rules: Rules, tags: Iterable[tuple[str, str]], body: list[str]) -> str:
    # The rules are always named, so that records written one after another stay apart.
    header = [f"rules: {write_rules(rules)}", *(write_tag(*tag) for tag in tags)]
    return "\n".join([*header, *[""] * bool(body), *body, ""])
