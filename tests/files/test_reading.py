"""Text in any usual encoding, workbooks, and the limits on size.

The two samples were written by xlwt and odfpy.
"""

import datetime
import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import cribbage as cb
from cribbage.analysis import check_sheet
from cribbage.club import read_games, standings
from cribbage.notation import read_records

HANDS = [["hand", "cut", "points"], [2468, 9, 4], ["5H 5D 5S JC", "5C", 28.0]]
RESULTS = [["Winner", "Loser", "Score"], ["North", "José", "121-100"], ["José", "North", 88]]


def workbook(hidden=(), **worksheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(hidden)
    book.save(file)
    return io.BytesIO(file.getvalue())


def spreads(found):
    return [(each.name, each.spread) for each in standings(found.games)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("names", [("José", "Zoë"), ("Ñandú", "Süd"), ("É", "ééé"), ("N", "Œil")])
def test_names_survive_each_usual_encoding(encoding, names):
    record = io.BytesIO("players: {}, {}\n121-88\n".format(*names).encode(encoding))
    assert next(read_records(record)).names == names
    found = read_games(io.BytesIO("{},{}\n121,88\n".format(*names).encode(encoding)))
    assert spreads(found) == [(names[0], 33), (names[1], -33)]
    assert bool(found.notes) == (encoding in ("utf-16", "cp1252"))


def test_what_we_wrote_is_read_as_utf_8_however_unlike_prose_it_is():
    names = ("Ωmega", "30℃")
    record = io.BytesIO("players: {}, {}\n121-88\n".format(*names).encode())
    assert next(read_records(record)).names == names


def test_an_encoding_that_does_not_exist():
    with pytest.raises(cb.RecordError, match="no text encoding 'rot13'"):
        check_sheet(io.BytesIO(b"hand"), encoding="rot13")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_each_kind_of_workbook(kind):
    sample = Path(__file__).with_name(f"results.{kind}")
    found = read_games(workbook(March=RESULTS) if kind == "xlsx" else sample)
    assert (spreads(found), found.problems) == ([("José", 12), ("North", -12)], ())
    assert found.notes[0].endswith(": read the worksheet 'March'")


def test_the_first_worksheet_with_a_header_is_read_and_the_others_are_named():
    offset = [[], *([None, *row] for row in HANDS)]
    book = workbook(["Old"], Old=HANDS[:2], Notes=[["Bring a board"]], Empty=[], Hands=offset)
    sheet = check_sheet(book)
    assert [(row.line, row.verdict) for row in sheet] == [(3, "right"), (4, "wrong")]
    assert sheet.notes == ["read the worksheet 'Hands', and not 'Old', 'Notes', 'Empty'"]


@pytest.mark.parametrize(
    "second",
    [
        RESULTS,
        [["Week 2"], ["Loser", "Score", "Winner"], ["North", 88, "José"]],
        [["Won", "Lost", "By"], RESULTS[1]],
        [["East", "West"], [121, 90]],
        [["Player", "Game", "Opponent", "GP", "Spread"], ["East", 1, "West", 2, 9]],
        [["Player", "Score", "Opponent", "Score", "Penalty"], ["East", 121, "West", 90, 2]],
    ],
)
def test_another_worksheet_with_rows_is_a_problem(second):
    found = read_games(workbook(March=RESULTS, Notes=[["Bring a board"]], April=second))
    (problem,) = found.problems
    assert "the worksheet 'April' has rows too, which were not read" in problem
    assert len(found.games) == 2


def test_so_is_an_earlier_worksheet_whose_rows_have_no_header():
    (problem,) = read_games(workbook(March=RESULTS[1:], April=RESULTS)).problems
    assert "the worksheet 'March' has rows too" in problem


def test_so_is_a_worksheet_that_cannot_be_read():
    book, file = openpyxl.load_workbook(workbook(March=RESULTS, April=RESULTS)), io.BytesIO()
    book["April"]["XFD1048576"] = "far apart"
    book.save(file)
    found = read_games(io.BytesIO(file.getvalue()))
    (problem,) = found.problems
    assert ("the worksheet 'April' cannot be read" in problem, len(found.games)) == (True, 2)


def test_so_is_a_worksheet_of_hands_with_two_columns_of_points():
    second = [["player", "hand", "cut", "points", "claimed"], ["North", "5 5 5 J", 5, 28, 30]]
    *_, last = check_sheet(workbook(First=HANDS, Second=second))
    assert "'Second' has rows too" in last.error


def test_another_worksheet_of_hands_is_a_problem_unless_it_is_hidden_or_has_no_rows():
    second = [["player", "cards", "cut", "score"], ["North", "5 5 5 J", 5, 30]]
    book = workbook(["Old"], Old=HANDS, First=HANDS, Template=HANDS[:1], Second=second)
    *_, last = rows = list(check_sheet(book))
    assert [row.verdict for row in rows] == ["right", "wrong", "unreadable"]
    assert "'Second' has rows too" in last.error


def test_cells_that_excel_has_changed():
    rows = [[datetime.date(2026, 5, 5), 5, 2], ["5 5 5 J", 5, "#REF!"], ["5 5 5 J", 5, 28.5]]
    date, error, fraction = (row.error for row in check_sheet(workbook(A=[HANDS[0], *rows])))
    assert "turned the cell under 'hand' into a date, '2026-05-05'" in date
    assert (error[-7:], fraction[-6:]) == ("'#REF!'", "'28.5'")


def test_a_workbooks_cell_of_several_lines_is_never_in_doubt():
    rows = [[*RESULTS[0], "Notes"], [*RESULTS[1], "see\nJosé,North,121-88"]]
    found = read_games(workbook(A=rows))
    assert (len(found.games), found.problems) == (1, ())


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(cb.RecordError, match=r"cribbage-rules\[workbooks\]"):
        check_sheet(workbook(A=HANDS))


def test_what_is_no_workbook_or_no_record():
    with pytest.raises(cb.RecordError, match="cannot be read as a workbook"):
        check_sheet(io.BytesIO(workbook(A=HANDS).read(900)))
    with pytest.raises(cb.RecordError, match="a workbook or a zip file"):
        next(read_records(workbook(A=HANDS)))


def test_the_limits_on_size():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"x" * size

    with pytest.raises(cb.RecordError, match="limited to 200 MB"):
        read_games(Endless())
    with pytest.raises(cb.RecordError, match="limited to 5,000,000 rows"):
        check_sheet(io.StringIO("hand,cut,points" + "\n" * 5_000_001))
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "far apart"
    book.save(file)
    with pytest.raises(cb.RecordError, match=r"limit.* 100000000\b"):
        check_sheet(io.BytesIO(file.getvalue()))


def test_the_readers_of_files_are_loaded_only_to_read_one():
    code = "import cribbage.club, cribbage.analysis, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cribbage.club" in loaded
    assert not {"charset_normalizer", "python_calamine"} & set(loaded)
