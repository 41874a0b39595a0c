"""The first step, for a whole record: sort its lines into a header, cuts for deal, and deals."""

from collections.abc import Iterable
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._rule_words import read_rules
from cribbage._text import ENCODING_HINT, is_garbled, printable
from cribbage.cards import KnownCard, check_one_pack, names, read_columns, stand_ins
from cribbage.errors import LineError, RecordError
from cribbage.game import CutForDeal
from cribbage.notation import _header as header
from cribbage.notation._lines import DealLine, placed
from cribbage.notation._parser import plain, read_line
from cribbage.rules import STANDARD, Rules


class CutLine(NamedTuple):
    cards: tuple[KnownCard, ...]
    comment: str = ""

    def __str__(self) -> str:
        return f"cut for deal {names(self.cards)} {self.comment}".strip()


class Layout(NamedTuple):
    """What a record says. In the body, text is a comment, and None a deal that cannot be read."""

    rules: Rules
    tags: tuple[tuple[str, str], ...]
    body: tuple[DealLine | CutLine | str | None, ...]

    @property
    def deals(self) -> list[DealLine | None]:
        return [line for line in self.body if line is None or isinstance(line, DealLine)]

    @property
    def cuts(self) -> list[tuple[KnownCard, ...]]:
        return [line.cards for line in self.body if isinstance(line, CutLine)]

    @property
    def metadata(self) -> dict[str, object]:
        return header.metadata_of(dict(self.tags), self.rules.players)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(header.names_in(self.metadata, self.rules.players))


def read_layout(lines: Iterable[tuple[int, str]]) -> tuple[Layout, list[LineError]]:
    """Read numbered lines. Return what could be read, and an error for each line that could not."""
    rules, tags, body, errors = None, dict[str, str](), [], list[LineError]()
    players: list[str] | None = None  # until the header ends
    has_a_deal, number = False, 1
    for number, text in lines:
        kind, line = header.kind_of(text), None
        key, value = header.split_tag(text) if kind == "tag" else ("", "")
        if key.lower() == "result" and has_a_deal:
            kind, text = "deal", value.rjust(len(text.rstrip()))  # the columns stay as they were
        elif (
            kind == "words"
            and players is None
            and not (rules or tags or errors)
            and header.is_a_title(text)
        ):
            kind, key, value = "tag", "title", text.strip()
        if kind in ("deal", "cut") and players is None:
            players = [*map(printable, Layout(rules or STANDARD, tuple(tags.items()), ()).names)]
        try:
            with placed(number):
                if is_garbled(text):
                    raise RecordError(f"this is not UTF-8 text; {ENCODING_HINT}")
                if kind == "tag":
                    is_rules = key.lower() == "rules"
                    _check_tag(key, value, in_header=players is None)
                    if rules if is_rules else header.unquoted(key) in tags:
                        raise RecordError(f"the key {quoted(key)} is given twice")
                    if is_rules:
                        rules = read_rules(value)
                    else:
                        tags[header.unquoted(key)] = header.unquoted(value)
                elif kind == "deal":
                    line = read_line(text, rules or STANDARD, players or (), number)
                elif kind != "blank":
                    body.append(_read_other(text, kind, has_a_deal))
        except LineError as error:
            errors.append(error)
            if key.lower() == "rules" and players is None:  # no deal can be read without them
                break
            if header.could_be_a_deal(text):
                kind = "deal"
        if kind == "deal":
            has_a_deal = True
            body.append(line)
    if not (has_a_deal or tags or rules or errors):
        errors.append(LineError("the record is empty", number))
    return Layout(rules or STANDARD, tuple(tags.items()), tuple(body)), errors


def _check_tag(key: str, value: str, *, in_header: bool) -> None:
    if header.hides_a_deal(key, value):
        raise RecordError(f"begin a deal with its number or scores: leave out {quoted(key + ':')}")
    if header.is_part_of_a_deal(key):
        raise RecordError(f"write a whole deal on one line, with its {key.lower()}")
    if not in_header:
        raise RecordError(
            "a header line cannot follow a deal. Begin a note with #; or, for another game, "
            "put a blank line first and read the file with read_records or cribbage check"
        )


def _read_other(
    text: str, kind: header.Kind, after_a_deal: bool
) -> DealLine | CutLine | str | None:
    written, hashed, comment = text.partition("#")
    comment = printable((hashed + comment).rstrip().expandtabs(1))
    if kind == "comment":
        return comment
    cut = header.CUT_FOR_DEAL.match(plain(written))
    if cut is None:
        raise RecordError(
            f"{quoted(text.strip())} is neither a deal, which begins with scores such as "
            "76-61*, nor 'key: value', nor a comment after #"
        )
    if after_a_deal:
        raise RecordError("the cut for deal comes before the first deal")
    cards = [card for _, card in read_columns(written[cut.end() :], cut.end() + 1)]
    check_one_pack(cards)
    CutForDeal(stand_ins(cards))  # which refuses too few or too many
    return CutLine(tuple(cards), comment)
