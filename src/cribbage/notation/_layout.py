"""The first step, for a whole record: sort its lines into a header, cuts for deal, and deals."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from cribbage._checks import quoted
from cribbage._rule_words import read_rules
from cribbage._text import ENCODING_HINT, is_garbled, printable
from cribbage.cards import KnownCard, check_one_pack, read_known, stand_ins
from cribbage.errors import LineError, RecordError
from cribbage.game import CutForDeal
from cribbage.notation import _header as header
from cribbage.notation._lines import DealLine, placed
from cribbage.notation._parser import read_line, split_comment
from cribbage.records import names_in
from cribbage.rules import STANDARD, Rules


class CutLine(NamedTuple):
    cards: tuple[KnownCard, ...]
    comment: str = ""

    def __str__(self) -> str:
        return f"cut for deal {' '.join(map(str, self.cards))} {self.comment}".strip()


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
        return tuple(names_in(self.metadata, self.rules.players))


class _Line(NamedTuple):
    number: int
    text: str
    kind: header.Kind


def read_layout(numbered: Sequence[tuple[int, str]]) -> tuple[Layout, list[LineError]]:
    """Read numbered lines. Return what could be read, and an error for each line that could not."""
    lines = [_Line(number, text, header.kind_of(text)) for number, text in numbered]
    written = [line for line in lines if line.kind not in ("blank", "comment")]
    if not written:
        return Layout(STANDARD, (), ()), [LineError("the record is empty", lines[-1].number)]
    head = list(takewhile(lambda line: line.kind in ("tag", "words"), written))
    layout, errors = _read_header(head)
    if layout is None:  # no deal can be read without its rules
        return Layout(STANDARD, (), ()), errors
    body, names, has_a_deal = [], [*map(printable, layout.names)], False
    for line in lines:
        if line.kind == "blank" or (line.kind != "comment" and head and line <= head[-1]):
            continue
        try:
            body.append(_read_body_line(line, layout.rules, names, after_a_deal=has_a_deal))
        except LineError as error:
            errors.append(error)
            if line.kind == "deal" or header.could_be_a_deal(line.text):
                body.append(None)
        has_a_deal |= line.kind == "deal"
    return layout._replace(body=tuple(body)), errors


def _read_header(lines: Sequence[_Line]) -> tuple[Layout | None, list[LineError]]:
    rules, tags, errors = None, dict[str, str](), []
    for line in lines:
        is_title = line is lines[0] and line.kind == "words" and header.is_a_title(line.text)
        key, value = ("title", line.text.strip()) if is_title else header.split_tag(line.text)
        is_rules = key.lower() == "rules"
        try:
            with placed(line.number):
                _check_tag(line.text, key, value)
                if rules if is_rules else header.unquoted(key) in tags:
                    raise RecordError(f"the key {quoted(key)} is given twice")
                if is_rules:
                    rules = read_rules(value)
                else:
                    tags[header.unquoted(key)] = header.unquoted(value)
        except LineError as error:
            errors.append(error)
            if is_rules:
                return None, errors
    return Layout(rules or STANDARD, tuple(tags.items()), ()), errors


def _read_body_line(
    line: _Line, rules: Rules, names: Sequence[str], *, after_a_deal: bool
) -> DealLine | CutLine | str | None:
    number, text, kind = line
    with placed(number):
        _check_text(text)
        if kind == "comment":
            return split_comment(text)[1]
        if kind == "deal":
            return read_line(text, rules, names, number)
        if kind == "cut":
            if after_a_deal:
                raise RecordError("the cut for deal comes before the first deal")
            return _read_cut(text)
        key, value = header.split_tag(text)
        if key.lower() == "result" and after_a_deal:
            return read_line(value.rjust(len(text.rstrip())), rules, names, number)
        _check_tag(text, key, value)
        raise RecordError(
            "a header line cannot follow a deal. Begin a note with #; or, for another game, "
            "put a blank line first and read the file with read_records or cribbage check"
        )


def _check_text(text: str) -> None:
    if is_garbled(text):
        raise RecordError(f"this is not UTF-8 text; {ENCODING_HINT}")


def _check_tag(text: str, key: str, value: str) -> None:
    _check_text(text)
    if not key:
        raise RecordError(
            f"{quoted(text.strip())} is neither a deal, which begins with scores such as "
            "76-61*, nor 'key: value', nor a comment after #"
        )
    if header.hides_a_deal(key, value):
        raise RecordError(f"begin a deal with its number or scores: leave out {quoted(key + ':')}")
    if header.is_part_of_a_deal(key):
        raise RecordError(f"write a whole deal on one line, with its {key.lower()}")


def _read_cut(text: str) -> CutLine:
    text, comment = split_comment(text)
    after_the_words = header.CUT_FOR_DEAL.sub(lambda words: " " * len(words[0]), text, count=1)
    cards = read_known(after_the_words)
    check_one_pack(cards)
    CutForDeal(stand_ins(cards))  # which refuses too few or too many
    return CutLine(tuple(cards), comment)
