"""Sort a record's lines into a header, cuts for deal, and deals; and write the header."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile
from typing import NamedTuple

from cribbage._partial import AnyCards, check_one_pack, read_known
from cribbage._wording import printable, quoted
from cribbage.errors import LineError, RecordError
from cribbage.game import check_cut_size
from cribbage.hosting import names_in
from cribbage.notation._line_kinds import (
    CUT_FOR_DEAL,
    LineKind,
    could_be_a_deal,
    hides_a_deal,
    is_a_title,
    is_part_of_a_deal,
    is_quoted,
    kind_of,
    may_hide_a_deal,
    split_tag,
)
from cribbage.notation._lines import QUOTED, DealLine, placed
from cribbage.notation._parser import read_line, split_comment
from cribbage.rules import STANDARD, Rules, names_the_field, read_rules

# What may come between the names after "players:"
_COMMA = ","
_VERSUS = r"\s(?:v|vs|versus)\.?\s"
_AND = r"\s(?:and|-|\u2013|\u2014)\s|[&;/]"


class CutLine(NamedTuple):
    """A cut for deal: the card that each seat cut."""

    cards: AnyCards
    comment: str = ""

    def __str__(self) -> str:
        return f"cut for deal {' '.join(map(str, self.cards))} {self.comment}".strip()


_BodyLine = DealLine | CutLine | str | None  # a str is a comment, and None an unreadable deal


class Contents(NamedTuple):
    """What a record says, before any of it is checked against the rules of the game."""

    rules: Rules
    tags: tuple[tuple[str, str], ...]  # the header's keys and values, apart from the rules
    body: tuple[_BodyLine, ...]
    names_own_penalties: bool = False  # whether the rules line has that field, on or off

    @property
    def deals(self) -> list[DealLine | None]:
        """Each line that is a deal or the last scores, with None for any that is unreadable."""
        return [line for line in self.body if line is None or isinstance(line, DealLine)]

    @property
    def cuts(self) -> list[AnyCards]:
        """The cards of each cut for deal."""
        return [line.cards for line in self.body if isinstance(line, CutLine)]

    @property
    def metadata(self) -> dict[str, object]:
        return metadata_of(dict(self.tags), self.rules.players)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(names_in(self.metadata, self.rules.players))


class RecordLine(NamedTuple):
    number: int
    text: str
    kind: LineKind


def read_contents(
    lines: Sequence[RecordLine], rules: Rules | None = None
) -> tuple[Contents, list[LineError]]:
    """Read a game's lines. Return what could be read, and an error for each line that could not.

    Any ``rules`` that are given take the place of those in the header.
    """
    written = [line for line in lines if line.kind not in ("blank", "comment")]
    if not written:
        return Contents(STANDARD, (), ()), [LineError("the record is empty", lines[-1].number)]
    head = list(takewhile(lambda line: line.kind in ("tag", "words"), written))
    contents, errors = _read_header(head, _as_we_write_it(lines))
    if contents is None:  # no deal can be read without its rules
        return Contents(STANDARD, (), ()), errors
    contents = contents._replace(rules=rules or contents.rules)
    names = [printable(name) for name in contents.names]
    head_numbers = {line.number for line in head}
    body: list[_BodyLine] = []
    has_a_deal = False
    for line in lines:
        if line.kind == "blank" or line.number in head_numbers:
            continue
        try:
            body.append(_read_body_line(line, contents.rules, names, after_a_deal=has_a_deal))
        except LineError as error:
            errors.append(error)
            if line.kind == "deal" or could_be_a_deal(line.text):
                body.append(None)
        has_a_deal |= line.kind == "deal"
    return contents._replace(body=tuple(body)), errors


def _as_we_write_it(lines: Sequence[RecordLine]) -> set[int]:
    """Return the numbers of the header's lines, if they are laid out as ``str`` writes them.

    That is the rules first, and a blank line or nothing after the tags.
    """
    rest = list(dropwhile(lambda line: line.kind in ("blank", "comment"), lines))
    tags = list(takewhile(lambda line: line.kind == "tag", rest))
    is_set_apart = len(tags) == len(rest) or rest[len(tags)].kind == "blank"
    is_ours = rest[0].text.startswith("rules: ") and is_set_apart
    return {line.number for line in tags} if is_ours else set()


def _read_header(
    lines: Sequence[RecordLine], ours: set[int]
) -> tuple[Contents | None, list[LineError]]:
    """Return the rules and tags, or None if the rules cannot be read; and the errors found.

    ``ours`` has the numbers of the ``lines`` that an earlier release may have written.
    """
    rules: Rules | None = None
    names_own_penalties = False
    tags: dict[str, str] = {}
    errors: list[LineError] = []
    for line in lines:
        is_title = line is lines[0] and line.kind == "words" and is_a_title(line.text)
        key, value = ("title", line.text.strip()) if is_title else split_tag(line.text)
        is_rules = key.lower() == "rules"
        try:
            with placed(line.number):
                _check_tag(line.text, key, value, may_be_ours=line.number in ours)
                is_repeated = rules is not None if is_rules else unquoted(key) in tags
                if is_repeated:
                    raise RecordError(f"the key {quoted(key)} is given twice")
                if is_rules:
                    rules = read_rules(value)
                    names_own_penalties = names_the_field(value, "own_penalties")
                else:
                    tags[unquoted(key)] = unquoted(value)
        except LineError as error:
            errors.append(error)
            if is_rules:
                return None, errors
    return Contents(rules or STANDARD, tuple(tags.items()), (), names_own_penalties), errors


def _read_body_line(
    line: RecordLine, rules: Rules, names: Sequence[str], *, after_a_deal: bool
) -> DealLine | CutLine | str:
    """Return a deal, a cut for deal or a comment. Raise for any other line after the header.

    ``after_a_deal`` says whether the record has had a deal before this line.
    """
    number, text, kind = line
    with placed(number):
        if kind == "comment":
            _, comment = split_comment(text)
            return comment
        if kind == "deal":
            return read_line(text, rules, names, number)
        if kind == "cut":
            if after_a_deal:
                raise RecordError("the cut for deal comes before the first deal")
            return _read_cut(text)
        key, value = split_tag(text)
        if key.lower() == "result" and after_a_deal:
            in_its_columns = value.rjust(len(text.rstrip()))
            return read_line(in_its_columns, rules, names, number)
        _check_tag(text, key, value)
        raise RecordError(
            "a header line cannot follow a deal. Begin a note with #; or, for another game, "
            "put a blank line first and read the file with read_records or cribbage check"
        )


def _check_tag(text: str, key: str, value: str, *, may_be_ours: bool = False) -> None:
    """Raise unless the line ``text``, split into ``key`` and ``value``, is a true header line."""
    if re.match(r"(?i)\s*\(\s*award\b", text):
        raise RecordError("write an award in its deal's line, at the place where it was made")
    if not key:
        raise RecordError(
            f"{quoted(text.strip())} is neither a deal, which begins with scores such as "
            "76-61*, nor 'key: value', nor a comment after #"
        )
    if hides_a_deal(key, value) if may_be_ours else may_hide_a_deal(key, value):
        raise RecordError(
            f"begin a deal with its scores, such as 76-61*, and leave out {quoted(key + ':')}; "
            "if this is a note, put its text in double quotes"
        )
    if is_part_of_a_deal(key):
        raise RecordError(f"write a whole deal on one line, with its {key.lower()}")


def _read_cut(text: str) -> CutLine:
    """Read a line such as "cut for deal 9H 4C"."""
    text, comment = split_comment(text)
    # Spaces take the place of the words, so that an error has the right column.
    after_the_words = CUT_FOR_DEAL.sub(lambda words: " " * len(words[0]), text, count=1)
    cards = read_known(after_the_words)
    check_one_pack(cards)
    check_cut_size(len(cards))
    return CutLine(tuple(cards), comment)


def unquoted(text: str) -> str:
    """Return what a JSON string stands for. Any other text is returned as it is."""
    if is_quoted(text):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def write_tag(key: str, value: str) -> str:
    """Return a header line. A key or value that would not read back as it is gets quotes."""
    if not _is_a_plain_key(key):
        key = json.dumps(key)
    if not _is_plain(value) or may_hide_a_deal(key, value) or kind_of(f"{key}: {value}") != "tag":
        value = json.dumps(value)
    return f"{key}: {value}".rstrip()


def tags_of(metadata: Mapping[str, object], players: int) -> dict[str, str]:
    """Return a game's metadata as tags. A list of "names", one a seat, becomes "players"."""
    tags = {}
    for key, value in metadata.items():
        if key == "names" and "players" not in metadata and (names := names_in(metadata, players)):
            tags["players"] = ", ".join(map(_write_name, names))
        else:
            tags[key] = value if isinstance(value, str) else json.dumps(value)
    return tags


def metadata_of(tags: Mapping[str, str], players: int) -> dict[str, object]:
    """Return tags as a game's metadata. "players", if it names each seat, becomes "names"."""
    metadata: dict[str, object] = dict(tags)
    for key, value in tags.items():
        is_players = key.lower() == "players" and "names" not in metadata
        if is_players and (names := _read_names(value, players)):
            del metadata[key]
            metadata["names"] = names
    return metadata


def _read_names(text: str, players: int) -> list[str]:
    """Return a name for each seat from text such as 'North, "South, Jr"' or "A v B", or else []."""
    # With more seats, "and" would join partners, whose seats are not side by side.
    for between in (_COMMA, _VERSUS, _AND) if players == 2 else (_COMMA, _VERSUS):
        name = rf"(?is)(\s*+{QUOTED}\s*?(?={between}|$)|(?:(?!{between}).)++)|{between}"
        names = [found for found in re.findall(name, text) if found]
        if len(names) == players:
            return [unquoted(name.strip()) for name in names]
    return []


def _write_name(name: str) -> str:
    needs_quotes = not name or not _is_plain(name) or "," in name or '"' in name
    return json.dumps(name) if needs_quotes else name


def _is_a_plain_key(key: str) -> bool:
    """Say whether a key needs no quotes: it reads back as it is, and is not a word of ours."""
    reads_back = kind_of(f"{key}:") == "tag" and split_tag(f"{key}:") == (key, "")
    is_reserved = key.lower() == "rules" or is_part_of_a_deal(key)
    return reads_back and not key.startswith('"') and _is_plain(key) and not is_reserved


def _is_plain(text: str) -> bool:
    """Say whether a text is printable, and has no spaces or quotes round it to be lost."""
    return text.isprintable() and text == unquoted(text.strip())
