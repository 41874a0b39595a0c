"""One game, as a header and a line for each deal; and the names of its players."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, final

import attrs

from cribbage._checks import expect
from cribbage._partial import all_have_suits, with_known_suits
from cribbage._wording import printable, quoted
from cribbage.errors import LineError, RecordError
from cribbage.game import CutForDeal, Outcome, check_seat, first_dealer
from cribbage.hosting import Game, names_in
from cribbage.notation._contents import (
    Contents,
    CutLine,
    RecordLine,
    read_contents,
    tags_of,
    write_tag,
)
from cribbage.notation._game_audit import Checked, check_deals, miscount_in_the_result
from cribbage.notation._line_kinds import kind_of
from cribbage.notation._lines import placed
from cribbage.notation._miscount import Finding, Miscount, miscounts_in
from cribbage.notation._parser import MAX_LENGTH, too_long
from cribbage.notation._writing import lines_of
from cribbage.rules import Rules, write_rules

MAX_LINES = 10_000
MAX_CHARACTERS = 1_000_000

_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]")


@final
@attrs.frozen(init=False, repr=False)
class Record:
    """One game, whole or in part, in the notation. ``str`` writes it.

    Reading it follows every deal by the rules. What could not have happened is an error,
    and a wrong claim is listed in :attr:`miscounts`.

    >>> from cribbage.notation import Record
    >>> record = Record("0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 show 12 4 5")
    >>> [(each.line, each.claimed, each.score.total) for each in record.miscounts]
    [(1, 12, 13)]
    >>> result = Record("players: North, South\\n107-121")
    >>> result.names[result.winner], result.scores
    ('South', (107, 121))

    Raises:
        RecordError: The text cannot be read, or could not happen. The error is a
            :exc:`~cribbage.NotationError` too, with the ``line`` and ``column`` at fault.
    """

    rules: Rules
    """The variant."""
    scores: tuple[int, ...] = attrs.field(eq=False)
    """Each side's last known score. It lacks any points that are not written, such as those of a
    last play that is left out. To have them, end the record with its scores."""
    miscounts: tuple[Miscount, ...] = attrs.field(eq=False)
    """The claims that are wrong, in order."""
    unsure: tuple[Miscount, ...] = attrs.field(eq=False)
    """The claims that need a flush, nobs or heels, where the suits or starter are not written."""
    outcome: Outcome | None = attrs.field(eq=False)
    """How the game ended, or ``None`` if the record does not get that far or leaves it open."""
    _contents: Contents = attrs.field(eq=False)
    _text: str

    def __init__(self, text: str) -> None:
        if len(expect(text, str, "text")) > MAX_CHARACTERS:
            raise too_big(1)
        lines = re.split("\r\n|\r|\n", text.removeprefix("\ufeff"), maxsplit=MAX_LINES + 1)
        _check_limits(lines)
        record = read_game([RecordLine(n, t, kind_of(t)) for n, t in enumerate(lines, 1)]).whole()
        self.__attrs_init__(*attrs.astuple(record, recurse=False))  # take over its fields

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
        rules = expect(game, Game, "game").rules
        if seat is not None:
            seat = check_seat(rules.players, seat)
        cuts = [CutLine(e.cards) for e in game.events if isinstance(e, CutForDeal)]
        head = Contents(rules, tuple(tags_of(game.metadata, rules.players).items()), tuple(cuts))
        names = [printable(name) for name in head.names]
        lines_above = len(head.tags) + len(cuts) + 2  # with the rules line and a blank one
        numbered = enumerate(lines_of(game, seat), lines_above + 1)
        deals = [attrs.evolve(line, number=number, names=names) for number, line in numbered]
        record = _checked(head._replace(body=(*cuts, *deals)), []).whole()
        _check_limits(str(record).split("\n"))
        return record

    @property
    def names(self) -> tuple[str, ...]:
        """The names after ``players:``, by seat. It is empty unless there is one for each."""
        return self._contents.names

    @property
    def winner(self) -> int | None:
        """The side that won, or ``None`` if there is no :attr:`outcome`."""
        return self.outcome.winner if self.outcome else None

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the header, apart from the rules: ``{"date": "2026-03-14"}``, say."""
        return dict(self._contents.tags)

    def game(self) -> Game:
        """Return the game, as :meth:`Game.at_table <cribbage.Game.at_table>` would have kept it.

        Outside muggins, each hand gets its true score, whatever was claimed.

        >>> from cribbage.notation import Record
        >>> game = Game.start(seed=7).apply(Resign(1))
        >>> Record.of(game).game().state == game.state
        True

        Raises:
            RecordError: A card or a suit is not known; or the true scores end the game early.
        """
        deals = list(audit_of(self).deals.values())
        if not deals:
            raise RecordError("the record has no deal")
        cuts = self._contents.cuts
        has_suits = all(map(all_have_suits, cuts))
        with placed(deals[0].line.number):
            game = Game.at_table(
                self.rules,
                dealer=deals[0].deal.dealer,
                cuts=[with_known_suits(cut) for cut in cuts] if has_suits else [],
                scores=deals[0].start.scores,
                metadata=self._contents.metadata,
            )
        for audited in deals:
            line, deal = audited.line, audited.deal
            cards = [*deal.cards, *(card for throw in deal.thrown for card in throw)]
            if not (audited.has_its_play and all_have_suits(cards)):
                raise line.fault("a Game needs every card with its suit, and the whole play")
            for action in audited.actions():
                if game.state.outcome:
                    raise line.fault("with the right counts, the game is over before this ends")
                game = game.apply(action)
        return game

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Record({self._text!r})"


class Reading(NamedTuple):
    """What was read of one game. If there are errors, the record has only the readable lines."""

    record: Record | None  # None if the game passes a limit
    errors: tuple[LineError, ...]
    findings: tuple[Finding, ...] = ()
    empty: LineError | None = None  # for a game that is only a header, which the commands refuse

    @property
    def faults(self) -> tuple[LineError, ...]:
        """What a command reports as unreadable: the errors, or that the game is only a header."""
        return (self.empty,) if self.empty else self.errors

    @property
    def dispute(self) -> Miscount | None:
        """The wrong claim on which the game's result rests, if there is one."""
        if self.record is None or self.record.winner is None or not self.record.miscounts:
            return None
        return miscount_in_the_result(self.record._contents.deals)

    def whole(self) -> Record:
        """Return the record, or raise the first error."""
        if self.errors or self.record is None:
            raise self.errors[0]
        return self.record


def read_game(lines: Sequence[RecordLine]) -> Reading:
    """Read and check the ``lines`` of one game."""
    contents, errors = read_contents(lines)
    reading = _checked(contents, errors)
    has_false_call = _has_a_false_call_in_lowball(contents, reading.findings, reading.errors)
    if has_false_call and not contents.names_own_penalties:
        # That is how releases up to 0.3 wrote it, and they settled false calls the other way.
        rules = attrs.evolve(contents.rules, own_penalties=False)
        reading = _checked(*read_contents(lines, rules))
    if contents.deals or errors:
        return reading
    first = next(line.number for line in lines if line.kind != "blank")
    why = "this game has a header, but no deal or result; a result needs no key before it"
    return reading._replace(empty=LineError(why, first))


def audit_of(record: Record) -> Checked:
    """Return a record's deals, audited. A record does not keep them, since they are large."""
    return check_deals(record._contents.deals)


def comments_on_deals(record: Record) -> dict[int, str]:
    """Return the comment at the end of each deal's line, by the deal's number from 1."""
    return {n: line.comment for n, line in enumerate(record._contents.deals, 1) if line}


def too_big(number: int) -> LineError:
    """Return the error for a record that passes its size limit on line ``number``."""
    limits = f"{MAX_LINES:,} lines and {MAX_CHARACTERS:,} characters"
    return LineError(f"a record is limited to {limits}", number)


def _check_limits(lines: Sequence[str]) -> None:
    """Raise if a record or any of its ``lines`` is too long."""
    line_breaks = len(lines) - 1
    if line_breaks > MAX_LINES or sum(map(len, lines)) + line_breaks > MAX_CHARACTERS:
        raise too_big(min(len(lines), MAX_LINES + 1))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LENGTH:
            raise too_long(number)


def _checked(contents: Contents, errors: list[LineError]) -> Reading:
    """Check a game's deals, and make its record. ``errors`` are those from reading its lines."""
    rules, checked = contents.rules, check_deals(contents.deals)
    errors = [*errors, *checked.errors]
    try:
        _check_the_cuts(contents)
    except LineError as error:
        errors.append(error)
    record = object.__new__(Record)  # Record() itself takes only text
    record.__attrs_init__(
        rules,
        checked.end.scores if checked.end else (0,) * rules.sides,
        miscounts_in(checked.findings, "wrong"),
        miscounts_in(checked.findings, "unsure"),
        checked.end.outcome if checked.end else None,
        contents,
        _text_of(contents, _has_a_false_call_in_lowball(contents, checked.findings, errors)),
    )
    return Reading(record, tuple(sorted(errors, key=lambda e: e.line or 0)), checked.findings)


def _has_a_false_call_in_lowball(
    contents: Contents, findings: Sequence[Finding], errors: Sequence[LineError]
) -> bool:
    """Say whether a game is lowball with muggins, and has a challenge or anything not right."""
    if not (contents.rules.lowball and contents.rules.muggins):
        return False
    deals = [line for line in contents.deals if line]
    claims = [laid.claim for line in deals for laid in line.play or ()]
    claims += [claim for line in deals for claim in line.show or ()]
    is_all_right = not errors and all(finding.verdict == "right" for finding in findings)
    return not is_all_right or any(claim.muggins for claim in claims)


def _check_the_cuts(contents: Contents) -> None:
    """Raise unless any cuts for deal give the first deal to the seat that has the star."""
    if contents.cuts and contents.deals and (first := contents.deals[0]):
        with placed(first.number):
            first_dealer(contents.rules, first.dealer, contents.cuts)


def _text_of(contents: Contents, has_false_call: bool) -> str:
    """Return a record's text: its header, a blank line, and its readable lines."""
    rules = write_rules(contents.rules)
    if has_false_call and contents.rules.own_penalties:  # see read_game
        rules += " own_penalties"
    elif has_false_call and not contents.names_own_penalties:
        rules = write_rules(attrs.evolve(contents.rules, own_penalties=True))
    # The rules are always named, so that records written one after another stay apart.
    header = [f"rules: {rules}", *(write_tag(*tag) for tag in contents.tags)]
    body = [str(line) for line in contents.body if line]
    return "\n".join([*header, "", *body, ""] if body else [*header, ""])


def names_of(game: Game | Record) -> Sequence[str]:
    """Return the players' names by seat, or nothing if the game does not name them."""
    return game.names if isinstance(game, Record) else names_in(game.metadata, game.rules.players)


def seats_named(game: Game | Record, name: str) -> list[int]:
    """Return each seat whose player has this ``name``, in any case and spacing."""
    return [seat for seat, each in enumerate(names_of(game)) if name_key(each) == name_key(name)]


def seat_of(game: Game | Record, name: str) -> int:
    """Return the one seat whose player has this ``name``, or raise a ``RecordError``."""
    seats = seats_named(game, name)
    names = " and ".join(map(quoted, names_of(game)))
    if not names:
        raise RecordError(f"the game does not name its players, so none is {quoted(name)}")
    if len(seats) != 1:
        raise RecordError(f"no one player is {quoted(name)}: the game is between {names}")
    return seats[0]


@lru_cache(maxsize=4096)  # a club's few names come again in every row
def name_key(name: str) -> str:
    """Return what is left of a name without its case, its spacing or its Unicode form."""
    if name.isascii():
        return "".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _UNSEEN.sub("", folded).replace("\u2019", "'")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
