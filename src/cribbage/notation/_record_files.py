"""Tell a file of records from a save or a sheet, split it into games, and bring one up to date."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

import attrs

from cribbage._files import Source, Text, Workbook, lines_in, read_file
from cribbage.errors import LineError, RecordError
from cribbage.hosting import Game, loads
from cribbage.notation._contents import RecordLine, read_contents
from cribbage.notation._line_kinds import (
    LineKind,
    has_starred_scores,
    is_scores_alone,
    kind_of,
    split_tag,
)
from cribbage.notation._lines import DealLine
from cribbage.notation._parser import MAX_LENGTH, end_of_label, plain, split_comment, too_long
from cribbage.notation._record import MAX_CHARACTERS, MAX_LINES, Reading, Record, read_game, too_big

_LINES_TO_TELL_BY = 200  # more than a sheet's title and header may take
_A_SAVE = re.compile(r'[\s\ufeff]*+\{\s*+(["}]|$)')  # the start of a JSON object
# The scores of a first deal: "0-0*", "*0 to 0" or "0*-0-0"
_SCORES_AT_ZERO = re.compile(r"(?i) *+\*?0\*?( *+([^\w #?*]|to) *+\*?0(?![0-9])\*?)+")

_Edit = tuple[float, str]  # a line's number and its new text; a line at 3.5 goes after line 3


class Games(NamedTuple):
    """A file that is not a sheet."""

    held: Game | Iterator[Reading]  # a saved game, or what is read from each record
    notes: tuple[str, ...]  # on how it was decoded


def read_records(
    file: Source,
    *,
    encoding: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Yield the records of a file, one at a time.

    >>> import io
    >>> from cribbage.notation import read_records
    >>> file = io.StringIO("round: 1\\n0-0* resign\\n\\nround: 2\\n0*-0 resign 1\\n")
    >>> [record.tags["round"] for record in read_records(file)]
    ['1', '2']

    Args:
        file: A path, or an open file. One that is open as text is read a line at a time, so it
            needs little memory and has no :ref:`limit on its size <files>`.
        encoding: For a path or a binary file that is not in UTF-8, UTF-16 or cp1252.
        on_error: If given, it is called with the first error of each game that cannot be read, and
            the games after it are still read.

    Raises:
        RecordError: A game cannot be read. Lines are numbered as in the file.
        OSError: The file cannot be opened.
    """
    if isinstance(file, io.TextIOBase):
        lines: Iterable[str] = file
    elif isinstance(whole := read_file(file, encoding), Text):
        lines = lines_in(whole.text)
    else:
        raise RecordError("this is a workbook or a zip file, not a file of records")
    for game in _read_each(lines):
        if game.record and not game.errors:
            yield game.record
        elif on_error is None:
            raise game.errors[0]
        else:
            on_error(game.errors[0])


def games_or_sheet(source: Source, encoding: str | None) -> Games | Text | Workbook:
    """Return the games in a file, whatever its name; or the file itself, if it is a sheet."""
    file = read_file(source, encoding)
    if isinstance(file, Workbook):
        return file
    if not file.text:
        raise RecordError("the file has no games and no usable header: it is empty")
    if _A_SAVE.match(file.text):
        return Games(loads(file.text, Game), file.notes)
    if _is_a_sheet(islice(lines_in(file.text), _LINES_TO_TELL_BY)):
        return file
    return Games(_read_each(lines_in(file.text)), file.notes)


def _is_a_sheet(head: Iterable[str]) -> bool:
    """Say whether a file's first lines are those of a sheet, and not of records.

    Before its first deal or result, a record has no line of cells but perhaps its title. A sheet
    has its header, and then its rows.
    """
    lines_of_cells = 0
    for line in head:
        text = line[:MAX_LENGTH].removeprefix("\ufeff").strip()
        kind, has_cells = kind_of(text), re.search("[,;\t]", text)
        # Not the row "2468,9,4", nor the title "2025-26".
        could_be_a_result = not (has_cells and lines_of_cells) and not re.match("[0-9]{4}", text)
        if kind == "cut" or has_starred_scores(text):
            return False
        if could_be_a_result and is_scores_alone(text):
            return False
        if has_cells and kind in ("deal", "words"):
            lines_of_cells += 1
        if lines_of_cells > 1:
            break
    return lines_of_cells > 0


def _read_each(lines: Iterable[str]) -> Iterator[Reading]:
    """Yield what is read from each game in a file's lines."""
    for game in split_games(lines):
        yield Reading(None, (game,)) if isinstance(game, LineError) else read_game(game)


def split_games(lines: Iterable[str]) -> Iterator[list[RecordLine] | LineError]:
    """Yield the lines of each game in a file, or an error for a game that passes a limit."""
    game = _GameLines()
    for number, line in enumerate(lines, 1):
        text = line.removeprefix("\ufeff").rstrip("\r\n")[: MAX_LENGTH + 1]  # enough to refuse it
        kind = kind_of(text)
        if following := game.next_game_at(text, kind):
            yield from game.finished()
            game = following
        yield from game.add(number, text, kind)
    yield from game.finished()


class _GameLines:
    """The lines of one game, gathered until the next game begins."""

    def __init__(self, notes: Iterable[RecordLine] = ()) -> None:
        self._lines = list(notes)
        self._keys: set[str] = set()  # the header's, in lower case
        self._size = 0  # in characters
        self._has_a_deal = False
        self._has_a_cut = False  # for deal
        self._after_a_gap = False  # the last line, apart from comments and plain words, was blank
        self._refused = False  # the game passed a limit, so the rest of its lines are dropped

    def next_game_at(self, text: str, kind: LineKind) -> "_GameLines | None":
        """If this line begins another game, return that game, with the lines that belong to it."""
        if self._ends_before(text, kind):
            return _GameLines(self._take_the_notes_after_a_gap())
        if self._after_a_gap and kind == "deal" and is_scores_alone(text):
            notes = self._take_the_notes_after_a_gap()
            if self._has_its_result():  # so this is another result, between the same players
                shared = [line for line in self._lines if _is_rules_or_players(line)]
                return _GameLines([*notes, *shared])
            self._lines += notes
        return None

    def _has_its_result(self) -> bool:
        if self._refused or not self._has_a_deal:
            return False
        contents, _ = read_contents(self._lines)
        return any(line and line.is_result for line in contents.deals[-1:])

    def _ends_before(self, text: str, kind: LineKind) -> bool:
        """Say whether this line begins another game.

        A game begins with a header line; or, after a blank line, with a cut for deal or at 0-0.
        """
        if kind == "tag":
            key = split_tag(text)[0].lower()
            has_begun = self._has_a_deal or self._has_a_cut
            if self._after_a_gap:
                return has_begun or key in self._keys
            # With no blank line, a new key may be only a note, which must not split the game.
            return has_begun and (key == "rules" or key in self._keys)
        if not (self._has_a_deal and self._after_a_gap):
            return False
        text = plain(text)
        return kind == "cut" or bool(_SCORES_AT_ZERO.match(text, end_of_label(text)))

    def add(self, number: int, text: str, kind: LineKind) -> Iterator[LineError]:
        """Keep a line. If that would pass a limit, yield the game's error at once instead."""
        if kind not in ("comment", "words"):
            self._after_a_gap = kind == "blank"
        self._has_a_deal |= kind == "deal"
        self._has_a_cut |= kind == "cut"
        if kind == "tag" and not (self._refused or self._has_a_deal):
            self._keys.add(split_tag(text)[0].lower())
        if self._refused:
            return
        self._size += len(text) + 1
        if len(text) > MAX_LENGTH:
            self._refused = True
            yield too_long(number)
        elif len(self._lines) >= MAX_LINES or self._size > MAX_CHARACTERS:
            self._refused = True
            yield too_big(number)
        else:
            self._lines.append(RecordLine(number, text, kind))

    def _take_the_notes_after_a_gap(self) -> list[RecordLine]:
        """Remove and return any comments or title that end these lines and follow a blank one.

        They belong to the next game.
        """
        gap = len(self._lines)
        for place in reversed(range(len(self._lines))):
            kind = self._lines[place].kind
            if kind == "blank":
                gap = place
            elif kind not in ("comment", "words"):
                break
        self._lines, notes = self._lines[:gap], self._lines[gap:]
        return notes

    def finished(self) -> Iterator[list[RecordLine]]:
        """Yield the game's lines, unless it was refused or has only comments and blank lines."""
        if not self._refused and any(line.kind not in ("blank", "comment") for line in self._lines):
            yield self._lines


def _is_rules_or_players(line: RecordLine) -> bool:
    return line.kind == "tag" and split_tag(line.text)[0].lower() in ("rules", "players")


def with_record(text: str, new: Record, in_place_of: Record | None) -> str:
    """Return a file's ``text`` with the game that was ``in_place_of`` brought up to ``new``.

    Both records come from :meth:`Record.of`. If the old one is not in the file, the new one is
    added at the end. New lines end as the file's first line does.
    """
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    text = text.removeprefix(mark)
    lines = list(lines_in(text))
    first_ending = re.search(r"\r\n?|\n", text)
    newline = first_ending[0] if first_ending else os.linesep
    if lines and not text.endswith(("\r", "\n")):
        lines[-1] += newline
    written = in_place_of and _find(in_place_of, lines)
    if not (in_place_of and written):
        gap = newline if lines and lines[-1].strip() else ""
        return mark + "".join(lines) + gap + str(new).replace("\n", newline)
    numbered: dict[float, str] = dict(enumerate(lines, 1))
    edits = (*_header_edits(written, in_place_of, new), *_deal_edits(written, in_place_of, new))
    for number, line in edits:
        added_before = numbered.get(number, "") if number % 1 else ""
        numbered[number] = added_before + line + newline
    return mark + "".join([numbered[number] for number in sorted(numbered)])


def _find(record: Record, lines: Sequence[str]) -> list[RecordLine] | None:
    """Return the lines of the last game in a file that is this one, however it is spelled."""
    for written in reversed([game for game in split_games(lines) if isinstance(game, list)]):
        if _is_the_game(written, record):
            return written
    return None


def _is_the_game(written: Sequence[RecordLine], record: Record) -> bool:
    """Say whether these lines have the game in ``record``, with perhaps more notes and tags."""
    if "\n".join([line.text for line in written]).strip() == str(record).strip():
        return True  # as it nearly always is, and without the cost of playing the game through
    with suppress(RecordError):
        found = read_game(written).whole().game()
        ours = record.game()
        has_our_tags = all(found.metadata.get(key) == tag for key, tag in ours.metadata.items())
        return has_our_tags and (found.state, found.actions) == (ours.state, ours.actions)
    return False


def _header_edits(written: Sequence[RecordLine], old: Record, new: Record) -> Iterator[_Edit]:
    """Yield an edit for each header line that the ``new`` record adds or changes."""
    tags = {split_tag(line.text)[0]: line for line in written if line.kind == "tag"}
    body = next(line for line in written if line.kind in ("cut", "deal"))
    end = max([line.number for line in tags.values() if line.number < body.number] or [0])
    unchanged = set(_header_of(old))
    for text in _header_of(new):
        if text in unchanged:
            continue
        key, _ = split_tag(text)
        if key == "rules":  # the only key whose case is free, and whose line may have a comment
            line = next(line for each, line in tags.items() if each.lower() == key)
            yield line.number, f"{text} {split_comment(line.text)[1]}".rstrip()
        else:
            yield tags[key].number if key in tags else (end or body.number - 1) + 0.5, text


def _header_of(record: Record) -> list[str]:
    return list(takewhile(bool, str(record).split("\n")))


def _deal_edits(written: Sequence[RecordLine], old: Record, new: Record) -> Iterator[_Edit]:
    """Yield an edit for each deal that the ``new`` record adds or changes."""
    contents, _ = read_contents(written)
    texts = {line.number: line.text for line in written}
    in_the_file = [line for line in contents.deals if line]
    # New deals go after any comments that directly follow the last one.
    later = [line for line in written if line.number > in_the_file[-1].number]
    end = in_the_file[-1].number + len(list(takewhile(lambda line: line.kind == "comment", later)))
    for now, before, line in zip_longest(new._contents.deals, old._contents.deals, in_the_file):
        if now is None or now == before:
            continue
        if line is None:
            yield end + 0.5, str(now)
        else:
            label = texts[line.number][: end_of_label(plain(texts[line.number]))]
            yield line.number, f"{label.strip()} {_with_the_notes_of(line, now)}".lstrip()


def _with_the_notes_of(written: DealLine, deal: DealLine) -> DealLine:
    """Return ``deal`` with the comment and the marks that were ``written`` on its beginning."""
    play = list(deal.play or ())
    for place, laid in enumerate(written.play or ()):
        play[place] = play[place]._replace(mark=laid.mark)
    return attrs.evolve(deal, play=tuple(play) or deal.play, comment=written.comment)
