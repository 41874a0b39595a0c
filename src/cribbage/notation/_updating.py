"""Bring a game up to date in a file of records, and leave all else in the file as it is."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile, zip_longest

import attrs

from cribbage._files import lines_in
from cribbage.errors import RecordError
from cribbage.notation._contents import RecordLine, read_contents
from cribbage.notation._files import split_games
from cribbage.notation._line_kinds import split_tag
from cribbage.notation._lines import DealLine
from cribbage.notation._parser import end_of_label, plain, split_comment
from cribbage.notation._record import Record, read_game

_Edit = tuple[float, str]  # a line's number and its new text; a line at 3.5 goes after line 3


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
