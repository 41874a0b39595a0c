import io
import re
from itertools import combinations

import pytest

import cribbage as cb
from cribbage.analysis import check_sheet

SHEET = """\
player,hand,starter,crib,points
North,5H 5D 5S JC,5C,no,29
South,2H 4H 6H 8H,KS,yes,4
North,2H 4H 6H 8H,KS,no,4
"""
NOTE = '"kept 2, 3, 4, 5, 6, 7,\nthrew 8, 9, 10, 2, 4, 6, and won"'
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
    "Crib (Y/N)": SHEET.replace("crib", "Crib (Y/N)"),
    "Hand/Crib": SHEET.replace("crib", "Hand/Crib").replace(",no", ",Hand").replace("yes", "Crib"),
    "other words": SHEET.replace("hand,starter,crib,points", "Cards held,Cut Card,Box?,total"),
    "a header of two lines": SHEET.replace("starter", '"Cut\ncard"').replace("points", "Pts."),
    "a running total": SHEET.replace("player", "total"),
    "numbered hands": SHEET.replace("player,hand", "Hand #,Cards"),
    "a card in each column": SHEET.replace(" ", ",").replace("hand", "Card 1,Card 2,Card 3,Card 4"),
    "five card columns": SHEET.replace(" ", ",").replace("hand,starter", "c1,c2,c3,c4,c5"),
    "five cards in a cell": each_row(lambda c: ",".join([f"{c[1]} {c[2]}", *c[3:]])).replace(
        " starter", ""
    ),
    "crib in an unknown column": SHEET.replace("crib", "Art").replace("yes", "CRIB"),
    "ditto marks": SHEET.replace("South", '"').replace("North,2H 4H 6H 8H,KS", '",",〃'),
    "a totals row": SHEET + "Total,,,,37\n",
    "a bare sum": SHEET + ",,,,37\n",
    "a question": SHEET.replace("crib", "Is this a crib?"),
    "H/C": SHEET.replace("crib", "H/C").replace(",no", ",H").replace("yes", "C"),
    "the box": SHEET.replace("crib", "Art").replace("yes", "Box"),
    "a column that numbers the hands": SHEET.replace("player,hand", "Hand,Cards"),
    "a merged header": SHEET.replace(" ", ",").replace("hand", "hand,,,"),
    "a kitty of money": each_row(lambda c: ",".join([*c, "Kitty" if "hand" in c else "$5"])),
    "numbers in the title": "Tables,2,3,4,5,6\n" + SHEET,
    "a year above the hands": "Club,2345,,,March\n" + SHEET,
    "a named total": SHEET + "Total for North,,,,33\n",
    "a player called Box": SHEET.replace("North", "Box"),
    "a club's name": each_row(lambda c: ",".join([*c, "Club" if "hand" in c else "A Crib Club"])),
    "a note of two lines": each_row(lambda c: ",".join([*c, "Notes" if "hand" in c else NOTE])),
    "such a note first": SHEET.replace("North", NOTE),
    "unused rows of a template": SHEET + "4,,,,\n,,,FALSE,\n",
    "headings": SHEET.replace("South", "Week 2,,,,\nSouth"),
    "utf-16": SHEET.replace(",", "\t").encode("utf-16"),
    "dashes from windows": SHEET.replace(" ", "\u2013").encode("cp1252"),
    "dittos as a spreadsheet saves them": SHEET.replace("North,2H 4H 6H 8H,KS", '"""","""",""""'),
    "a note that ends with a line break": SHEET.replace("South", '"South,\n"'),
    "a note that begins with a comma": SHEET.replace("South", '", he says"'),
    "trailing commas": SHEET.replace("4\n", "4,,\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_sheets_as_people_save_them(form):
    assert [(row.verdict, row.claimed, row.score.total) for row in check(FORMS[form])] == VERDICTS


def test_line_numbers_are_the_spreadsheets_rows():
    assert [row.line for row in check("Title\n\n" + FORMS["a cell of two lines"])] == [4, 5, 6]
    assert [row.line for row in check(FORMS["separator line"])] == [2, 3, 4]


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
        ("N,5H 5D 5S JC,5C,no,2_9", "whole number"),
        ("N,5H 5D 5S JC,5C,maybe,29", "yes or no"),
        ("N,5H 5D 5S JC,5C,no,4.5", "whole number"),
        ("N,5H 5D 5S JC,5C,no,-1", "whole number"),
        ("N,5H 5D 5S JC,5C,no,²", "whole number"),
        ("N,5H 5D 5S JC,5C,no,29,5", "more cells"),
        ("N,5H 5D 5S JC,5C", "points cell is empty"),
        ('N,5H 5D 5S JC,5C,no,"1,000"', "whole number"),
        ("N,5H 5D 5S JC,5C,no,1.000", "whole number"),
        ("N,5-May,5C,no,29", "turned the cell under 'hand' into a date, '5-May'"),
        ("N;5H 5D 5S JC;5C;no;29", "hand cell is empty"),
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


def test_a_quotation_mark_that_is_left_open():
    (row,) = check(SHEET.replace("North", '"North', 1))
    assert (row.line, "takes in 3 lines that could be rows" in row.error) == (2, True)
    with pytest.raises(cb.RecordError, match=r"line 3: .* quotation mark left open"):
        check(SHEET.replace("South", '"South') + "x" * 250_000)


@pytest.mark.parametrize(
    "sheet", ["", "hand,points\n", "x" * 999, "\n" * 101 + SHEET], ids=range(4)
)
def test_no_usable_header(sheet):
    with pytest.raises(cb.RecordError, match=r"no usable header.* hand, starter .* points"):
        check(sheet)


def test_two_columns_for_one_thing():
    with pytest.raises(cb.RecordError, match="line 1: more than one column gives the points"):
        check("hand,starter,points,score\n")
    with pytest.raises(cb.RecordError, match="'claimed' and 'points'"):
        check("hand,starter,claimed,points\n")


@pytest.mark.parametrize("column", range(6))
@pytest.mark.parametrize("mark", ['"', '"x', 'x"', '""'])
def test_quotation_marks_anywhere_lose_no_line(column, mark):
    for first, second in combinations(range(1, 5), 2):
        cells = [[*line.split(","), "note"] for line in (SHEET + SHEET[32:]).splitlines()]
        cells[first][column], cells[second][column] = mark, mark[::-1]
        sheet = "\n".join(map(",".join, cells))
        taken_in = [re.search(r"takes in (\d) lines", row.error or "") for row in check(sheet)]
        assert sum(int(lines[1]) if lines else 1 for lines in taken_in) == 6


def test_the_sheet_says_how_it_was_read():
    text = (
        "March\nWho,Cards,Cut,Pts,Notes\nN,5 5 5 J,5,28,crib\nN,5 5 5 J,5,28,crib night\nTotal,,,56"
    )
    sheet = check_sheet(io.StringIO(text))
    assert sheet.columns == {"hand": ["Cards"], "starter": ["Cut"], "points": ["Pts"]}
    assert ([row.crib for row in sheet], sheet.unused) == ([True, False], ["Who", "Notes"])
    assert [note[:22] for note in sheet.notes] == [
        "line 1: taken for a ti",
        "line 3: counted as a c",
        "line 4: counted as a h",
        "line 5: a row of total",
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "hand,cut,points,crib,notes\n2H 4H 6H 8H,KS,4,no,crib",
        "2H 4H 6H 8H,KS,4\nhand,cut,points",
        "hand,cut,points\n,,7",
    ],
)
def test_what_is_in_doubt_is_reported(sheet):
    assert [row.verdict for row in check(sheet)] == ["unreadable"]


def test_suits_could_explain_it():
    rows = check("hand,cut,points\n5-5-5-J,5,29\n5-5-5-J,5,30\n2H 4H 6 8H,K,4\n2H 4D 6 8H,K,4")
    assert [row.verdict for row in rows] == ["unsure", "wrong", "unsure", "wrong"]


def test_headers_that_we_do_not_know():
    german = SHEET.replace("hand", "Blatt").replace("crib", "Krippe")
    with pytest.raises(
        cb.RecordError, match=r"'player', 'Blatt', .* none for the hand; .*--column"
    ):
        check(german)
    assert check(german, columns={"hand": "blatt", "crib": "Krippe"}) == check(SHEET)
    with pytest.raises(cb.RecordError, match=r"none for the crib \('Box'\)"):
        check(SHEET, columns={"crib": "Box"})
    with pytest.raises(cb.RecordError, match="not 'score'"):
        check(SHEET, columns={"score": "points"})


def test_a_column_of_cribs():
    text = "Cut,Hand,Hand pts,Crib,Crib pts,\nKS,2C 4C 6C 8C,4,2H 4H 6H 8H,4,more"
    hands = check_sheet(io.StringIO(text))
    assert [row.verdict for row in hands] == ["right"]
    assert [note[:30] for note in hands.notes] == [
        "line 2: the cards under 'Crib'",
        "line 2: column 6 has no header",
    ]
    (crib,) = check(text, columns={"hand": "Crib", "points": "Crib pts"})
    assert (crib.crib, crib.verdict) == (True, "wrong")
    assert check("Crib hand,Cut,Points\n2H 4H 6H 8H,KS,4")[0].verdict == "wrong"


@pytest.mark.parametrize(
    "sheet",
    [
        "Hand,Cut,Points,Hand type\n2H 4H 6H 8H,KS,4,flush",
        "Hand,Cut,Points,crib,Notes\n2H 4H 6H 8H,KS,4,,threw 5 5 to crib",
        "Hand,Cut,Points,c1,c2,c3,c4\n2H 4H 6H 8H,KS,4,5H,5D,5S,JC",
        "hand,cut,score\n0555,5,28",
        "Crib night\nhand,cut,score\n2H 4H 6H 8H,KS,4",
    ],
)
def test_other_columns_do_not_confuse_a_plain_sheet(sheet):
    assert [row.verdict for row in check(sheet)] == ["right"]


@pytest.mark.parametrize("header", ["player", "Spieler", "club"])
@pytest.mark.parametrize("cell", ["Box", "Anytown Crib Club"])
@pytest.mark.parametrize("others", ["", "North,2H 4H 6H 8H,KS,4\n"])
def test_a_name_does_not_make_a_crib(header, cell, others):
    sheet = check_sheet(io.StringIO(f"{header},hand,cut,points\n{cell},2H 4H 6H 8H,KS,4\n{others}"))
    assert {(row.verdict, row.crib) for row in sheet} == {("right", False)}
    assert bool(sheet.notes) == (cell == "Box" and header != "player")


FLUSH = "2H 4H 6H 8H,KS,4,"


@pytest.mark.parametrize("blank", [0, 25, 300])
@pytest.mark.parametrize(
    ("header", "cell", "verdict"),
    [
        ("Box", "x", "wrong"),
        ("Art", "crib", "wrong"),
        ("Notes", "Box", "wrong"),
        ("Notes", "my crib", "unsure"),
        ("Details", "in the box", "unsure"),
        ("Crib card", "oui", "unsure"),
        ("Notes", "threw 5 5 to my crib", "right"),
        ("Dealer", "crib", "right"),
    ],
)
def test_a_mark_means_the_same_however_far_down_it_is(blank, header, cell, verdict):
    rows = check(f"hand,cut,points,{header}\n" + f"{FLUSH}\n" * blank + FLUSH + cell)
    assert [row.verdict for row in rows] == ["right"] * blank + [verdict]


@pytest.mark.parametrize(
    "sheet",
    [
        "hand,cut,points,notes\n{},my crib",
        "hand,cut,points,Box,notes\n{},,my crib",
        "hand/crib,cut,points\n{}",
        "hand,cut,points\nCribs\n{}",
        "These are crib hands\nhand,cut,points\n{}",
    ],
)
def test_a_row_that_may_be_a_crib_is_unsure_only_if_that_matters(sheet):
    claims = ["2H 4H 6H 8H,KS,4", "2H 4H 6H 8H,KS,0", "2H 4H 6H 8H,KS,2", "2H 4H 6H 8H,KH,5"]
    rows = [row for claim in claims for row in check(sheet.format(claim))]
    assert [row.verdict for row in rows] == ["unsure", "unsure", "wrong", "right"]
    assert rows[1].hint is None


def test_in_the_five_card_game_the_number_of_cards_settles_a_doubt():
    sheet = "hand,cut,points,notes\n2H 4H 6H 8H,KS,0,my crib\n2H 4H 6H,KS,3,my crib"
    rows = check(sheet, rules=cb.FIVE_CARD)
    assert [(row.crib, row.verdict) for row in rows] == [(True, "right"), (False, "right")]


def test_a_column_that_numbers_hundreds_of_hands_is_not_taken_for_them():
    rows = check("Hand,Cards,Cut,Points\n" + "".join(f"{n},{FLUSH}\n" for n in range(1, 1000)))
    assert {row.verdict for row in rows} == {"right"}


def test_unused_rows_are_named():
    sheet = check_sheet(io.StringIO("no,hand,cut,points\n1,5 5 5 J,5,28\n" + "2,,,\n" * 12))
    assert [row.verdict for row in sheet] == ["right"]
    assert sheet.notes == [
        "lines 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 2 more: not filled in, so skipped"
    ]


def test_ditto_marks_do_not_swallow_a_faulty_row():
    text = 'who,hand,cut,points\nN,5 5 5 J,5,28\n",5 5 5 Z,5,28\n",5 5 5 J,5,28\n'
    assert [row.verdict for row in check(text)] == ["right", "unreadable", "right"]


def test_a_stray_quote_in_the_header_does_not_swallow_a_row():
    (row,) = check('hand,cut,points,"notes\n5 5 5 J,5,28,good"\n')
    assert (row.line, "takes in 2 lines that could be rows" in row.error) == (1, True)


def test_ditto_marks_hide_no_row_from_the_layout():
    text = 'hand,cut,points,Art,who\n5 5 5 J,5,28,,"\n5 5 5 J,5,28,crib,"\n'
    assert [row.crib for row in check(text)] == [False, True]


def test_a_header_for_hands_or_cribs():
    sheet = check_sheet(io.StringIO("hand/crib,cut,points\n5 5 5 J,5,28\n5 5 5 J cut 4,5,28"))
    assert [row.error for row in sheet] == [None, "the starter is given twice"]
    assert sheet.notes == [
        "line 2: counted as a hand, though the column 'hand/crib' mentions a crib"
    ]


def test_a_sheet_that_is_closed_unread_leaves_the_callers_file_open():
    file = io.BytesIO(SHEET.encode())
    sheet = check_sheet(file)
    sheet.close()
    assert (list(sheet), file.closed) == ([], False)


def test_a_row_says_its_verdict():
    right, wrong, _ = map(str, check(SHEET))
    assert right == "line 2: right: the hand 5H 5D 5S JC with 5C is 29"
    assert wrong.startswith("line 3: claimed 4, but the crib 2H 4H 6H 8H with KS is 0\n")
