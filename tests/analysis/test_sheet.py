import io
import tracemalloc
import zipfile

import pytest

import cribbage as cb
from cribbage.analysis import check_sheet

SHEET = """\
player,hand,starter,crib,points
North,5H 5D 5S JC,5C,no,29
South,2H 4H 6H 8H,KS,yes,4
North,2H 4H 6H 8H,KS,no,4
"""
VERDICTS = [("right", 29, 29), ("wrong", 4, 0), ("right", 4, 4)]


def check(sheet, **options):
    return list(
        check_sheet(io.BytesIO(sheet.encode() if isinstance(sheet, str) else sheet), **options)
    )


def each_row(change):
    return "".join(change(line.split(",")) + "\n" for line in SHEET.splitlines())


FORMS = {
    "clean": SHEET,
    "semicolons": SHEET.replace(",", ";"),
    "tabs": SHEET.replace(",", "\t"),
    "byte-order mark": each_row(lambda cells: ",".join(cells[1:])).encode("utf-8-sig"),
    "windows line ends": SHEET.replace("\n", "\r\n"),
    "old mac line ends": SHEET.replace("\n", "\r"),
    "no last line end": SHEET.strip(),
    "upper case": SHEET.upper(),
    "lower case": SHEET.lower(),
    "column order": each_row(lambda cells: ",".join(reversed(cells))),
    "other names": SHEET.replace("starter", "cut").replace("points", "score"),
    "crib?": SHEET.replace("crib", "Crib?"),
    "is_crib": SHEET.replace("crib", "is_crib"),
    "spaces": SHEET.replace(",", " \u00a0, "),
    "quotes": each_row(lambda cells: ",".join(f'"{cell}"' for cell in cells)),
    "spaces round quotes": each_row(lambda cells: ",".join(f' "{cell}" ' for cell in cells)),
    "blank rows": SHEET.replace("\n", "\n\n,,,,\n  \n"),
    "title": 'Club night; "March, 2026\n\n' + SHEET,
    "separator line": "sep=;\n" + SHEET.replace(",", ";"),
    "repeated header": SHEET.replace("South", SHEET.splitlines()[0] + "\nSouth"),
    "TRUE": SHEET.replace(",yes", ",TRUE").replace(",no", ",FALSE"),
    "ones": SHEET.replace(",yes", ",1").replace(",no", ",0.0"),
    "blank for no": SHEET.replace(",no", ","),
    "4.0": SHEET.replace(",4\n", ",4.0\n"),
    "exponents": SHEET.replace("29", "2.9E+01"),
    "4,0": SHEET.replace(",", ";").replace(";4\n", ";4,00\n"),
    "windows names": SHEET.replace("South", "Süd").encode("cp1252"),
    "symbols": SHEET.replace("H ", "♥ "),
    "commas in the hand": SHEET.replace("5H 5D 5S JC", '"5H,5D,5S,JC"'),
    "a cell of two lines": SHEET.replace("South", '"South\nside"'),
    "a nickname": SHEET.replace("South", '"Deep" South'),
    "trailing commas": SHEET.replace("4\n", "4,,\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_sheets_as_people_save_them(form):
    assert [(row.verdict, row.claimed, row.score.total) for row in check(FORMS[form])] == VERDICTS


def test_line_numbers_are_those_of_the_file():
    assert [row.line for row in check("Title\n\n" + FORMS["a cell of two lines"])] == [4, 5, 7]


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text(SHEET)
    with path.open("rb") as binary:
        for sheet in (path, str(path), io.StringIO(SHEET), binary):
            assert list(check_sheet(sheet)) == check(SHEET)
        assert not binary.closed
    with pytest.raises(FileNotFoundError):
        check_sheet(tmp_path / "none.csv")
    with pytest.raises(TypeError, match="a path or an open file"):
        check_sheet([SHEET])


def test_ranks_alone_and_other_rules():
    (row,) = check("hand,cut,score\n5 5 5 J,5.0,28")
    assert (row.verdict, row.ranks_only) == ("right", True)
    assert check("hand,cut,score\n5H 5D JC,5C,15", rules=cb.FIVE_CARD)[0].verdict == "right"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("N,5H 5D 5S 1C,5C,no,29", "'1' is not a rank"),
        ("N,5H 5D 5S JC,5H,no,29", "5H is given twice"),
        ("N,5H 5D 5S,5C,no,29", "4 cards"),
        ("N,5H 5D 5S,JC 5C,no,29", "starter must be one card"),
        ("N,5 5 5 J,5C,no,29", "missing a suit"),
        ("N,5H 5D 5S JC,5C,maybe,29", "yes or no"),
        ("N,5H 5D 5S JC,5C,no,4.5", "whole number"),
        ("N,5H 5D 5S JC,5C,no,-1", "whole number"),
        ("N,5H 5D 5S JC,5C,no,²", "whole number"),
        ("N,5H 5D 5S JC,5C,no,29,5", "more cells"),
        ("N,5H 5D 5S JC,5C", "points cell is empty"),
        ('"N,5H 5D 5S JC,5C,no,29', "hand cell is empty"),
        pytest.param("N" * 250_000, "over 100,000", id="long"),
    ],
)
def test_an_unreadable_row_does_not_stop_the_rest(row, cause):
    first, *rest = check(SHEET.replace("\n", f"\n{row}\n", 1))
    assert (first.line, first.verdict) == (2, "unreadable")
    assert cause in first.error
    assert [(each.line, each.verdict) for each in rest] == [
        (3, "right"),
        (4, "wrong"),
        (5, "right"),
    ]


def test_two_stray_quotes_swallow_nothing():
    verdicts = [row.verdict for row in check(SHEET.replace("North", '"North') + "x" * 250_000)]
    assert verdicts == ["unreadable", "wrong", "unreadable", "unreadable"]


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", SHEET * 9)
    return file.getvalue()


@pytest.mark.parametrize(
    "sheet",
    ["", "hand,points\n", workbook(), SHEET.encode("utf-16"), "x" * 250_000, "\n" * 101 + SHEET],
    ids=range(6),
)
def test_no_usable_header(sheet):
    with pytest.raises(cb.RecordError, match=r"hand, starter .* points .* save it as UTF-8 CSV"):
        check(sheet)


def test_two_columns_for_one_thing():
    with pytest.raises(cb.RecordError, match="line 1: more than one column gives the points"):
        check("hand,starter,points,score\n")


def test_memory_does_not_grow_with_the_rows():
    def peak(rows):
        sheet = io.BytesIO((SHEET + "N,2H 4H 6H 8H,KS,yes,4\n" * rows).encode())
        tracemalloc.start()
        assert sum(1 for _ in check_sheet(sheet)) == rows + 3
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(10_000) < peak(1_000) + 200_000
