import csv
import io
import json
import unicodedata

import pytest

import cribbage as cb
from cribbage.club import Result, read_games
from tests.club.night import (
    CARDS_HEADER,
    PLAYERS,
    RESULTS_HEADER,
    card_rows,
    night,
    result_rows,
    sheet,
    table,
)
from tests.marks import slow_except

GAMES = night()
RESULTS = sheet(RESULTS_HEADER, result_rows(GAMES))
CARDS = sheet(CARDS_HEADER, card_rows(GAMES))
TOTAL = next(f"{row[0]},Total,,{row[1]},{row[4]}" for row in table(GAMES) if row[0] == "Player A")


@pytest.fixture
def run(cli, tmp_path):
    """Save each text as a file. Return the status, the table, the problems and the notes."""

    def run(*texts, flags="", suffix=".csv"):
        names = [f"{number}{suffix}" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        status, out, error = cli(f"standings {' '.join(names)} --json {flags}")
        assert not error
        found = json.loads(out)
        rows = [tuple(each.values())[1:] for each in found["standings"]]
        return status, rows, found["problems"], found["notes"]

    return run


def results(header, change):
    return sheet(header, result_rows(GAMES), change)


def cards(header, change):
    return sheet(header, card_rows(GAMES), change)


def in_two_columns(row, nothing="", sign=""):
    size = row[4][1:]
    return [*row[:4], *([size, nothing] if row[4][0] == "+" else [nothing, sign + size])]


def with_dittos(rows):
    above = [[""], *rows]
    return [['"' if row[0] == above[at][0] else row[0], *row[1:]] for at, row in enumerate(rows)]


def lines_named(problems):
    places = [place for each in problems for place in (each, each["other"]) if place]
    return {(place["file"], place["line"]) for place in places}


FORMS = {
    "results": RESULTS,
    "the loser first": results(RESULTS_HEADER, lambda r: r[2:] + r[:2]),
    "winner and loser": results("Winner,Winner's score,Loser,Loser's score", list),
    "Score twice": results("Loser,Score,Winner,Score", lambda r: r[2:] + r[:2]),
    "home and away": results("Home,Home pts,Away pts,Away", lambda r: [r[0], r[1], r[3], r[2]]),
    "A and B": results("Player A,Player B,Score B,Score A", lambda r: [r[0], r[2], r[3], r[1]]),
    "an opponent": results("Name,Score,Opponent,Opponent's score", list),
    "past the last hole": RESULTS.replace(",121,", ",133,"),
    "121.0": RESULTS.replace(",121,", ",121.0,"),
    "a bye": RESULTS + "Player A,,BYE,\n(bye),-,Player B,0\n",
    "a template": results(f"Game,{RESULTS_HEADER}", lambda r: ["1", *r]) + "2,,,,\n",
    "a note": results(f"{RESULTS_HEADER},Notes", lambda r: [*r, '"a, b,\nc, d, e, f, g, h"']),
    "title and totals": "Club night,2026,,\n\n" + RESULTS + "Total,4356,,3000\n",
    "cards": CARDS,
    "semicolons": ("\ufeff" + CARDS).replace(",", ";").replace("\n", "\r\n"),
    "tabs and quotes": cards(CARDS_HEADER, lambda r: [f'"{c}"' for c in r]).replace(",", "\t"),
    "no plus sign": CARDS.replace("+", ""),
    "a true minus sign": CARDS.replace("-", "\u2212"),
    "brackets": cards(CARDS_HEADER, lambda r: [*r[:4], f"({r[4][1:]})" if r[3] == "0" else r[4]]),
    "the minus last": cards(CARDS_HEADER, lambda r: [*r[:4], r[4][1:] + r[4][0].strip("+")]),
    "leading zeros": cards(CARDS_HEADER, lambda r: [r[0], f"0{r[1]}", *r[2:4], r[4].zfill(4)]),
    "nothing for a loss": CARDS.replace(",0,", ",,"),
    "other headers": cards("Name,Game #,Opp.,Pts,+/-", list),
    "plus and minus": cards("Player,Game,Opponent,Game points,Plus,Minus", in_two_columns),
    "signs": cards("Player,Round,Vs,GP,+,-", lambda r: in_two_columns(r, "0", "-")),
    "and a net spread": cards(
        "Player,Game,Opponent,Game pts,Spread (+),Spread (-),Spread",
        lambda r: [*in_two_columns(r, "-"), "99"],
    ),
    "other spellings": cards(
        CARDS_HEADER, lambda r: [*r[:2], r[2].upper().replace(" ", ""), *r[3:]]
    ),
    "dittos": sheet(CARDS_HEADER, with_dittos(card_rows(GAMES))),
    "byes": CARDS + "Player A,1,Bye,,\nPlayer B,3,bye.,0,0\n",
    "blank games and totals": f"{CARDS}Player A,10,,,\n{TOTAL}\n{CARDS_HEADER}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_sheets_as_people_save_them(run, form):
    assert run(FORMS[form])[:3] == (0, table(GAMES), [])


def card_files(games):
    rows = card_rows(games)
    return [sheet(CARDS_HEADER, [row for row in rows if row[0] == name]) for name in PLAYERS]


def test_several_nights(run):
    later = night(2)
    dated = [[date, *row] for date, g in (("3/1", GAMES), ("3/8", later)) for row in card_rows(g)]
    for files in (
        [CARDS, sheet(CARDS_HEADER, card_rows(later))],
        [*card_files(GAMES), *card_files(later)[::-1]],
        [sheet(f"Date,{CARDS_HEADER}", dated)],
        [RESULTS, *card_files(later)],
    ):
        assert run(*files)[:3] == (0, table(GAMES + later), [])
    status, _, problems, _ = run(sheet(CARDS_HEADER, card_rows(GAMES + later)))
    assert (status, "Date column" in problems[0]["error"]) == (1, True)


def test_nights_with_the_same_games_stay_apart(run):
    def saved(*texts):
        return run(*(f"{CARDS_HEADER}\n{text}" for text in texts))

    assert saved("N,1,S,2,5", "N,1,S,2,7", "S,1,N,0,-7", "S,1,N,0,-5")[0] == 0
    problems = saved("N,1,S,2,5", "N,1,S,2,5\nS,1,N,0,-5")[2]
    assert lines_named(problems) == {("0.csv", 2)}


def faults(row):
    """Yield each column, with each slip that could be made in it and still be read."""
    player, game, opponent, points, spread = row
    third = next(name for name in PLAYERS if name not in (player, opponent))
    slips = [
        [third, opponent, "Player Z"],
        [str(int(game) % 9 + 1), "10"],
        [third, player, "Player Z", "bye"],
        {"0", "2", "3"} - {points},
        [str(-int(spread)), str(int(spread) + 1), "0"],
    ]
    return [(column, slip) for column in range(5) for slip in slips[column]]


@pytest.mark.parametrize("at", slow_except(range(len(GAMES) * 2), *range(8)))
def test_a_fault_in_any_cell_is_found(run, at):
    rows = card_rows(GAMES)
    row = rows[at]
    (mirror,) = [n for n, other in enumerate(rows) if (other[2], other[0]) == (row[0], row[2])]
    for column, slip in faults(row):
        rows[at] = [*row[:column], slip, *row[column + 1 :]]
        status, _, problems, _ = run(sheet(CARDS_HEADER, rows))
        assert status == 1, rows[at]
        assert {("0.csv", at + 2), ("0.csv", mirror + 2)} <= lines_named(problems), rows[at]
        assert len(problems) <= 2, rows[at]  # the second if a card now has a game twice


def test_a_disagreement_between_two_files(cli, tmp_path):
    (tmp_path / "n.csv").write_text(f"{CARDS_HEADER}\nNorth,1,South,2,+12\nNorth,2,South,0,-3\n")
    (tmp_path / "s.csv").write_text(f"{CARDS_HEADER}\nSouth,2,North,2,+3\nSouth,1,North,0,-21\n")
    status, out, _ = cli("standings n.csv s.csv")
    assert (status, out.splitlines()[:4]) == (
        1,
        [
            "Place  Name   Game points  Wins  Losses  Spread",
            "    1  South            2     1       0      +3",
            "    2  North            0     0       1      -3",
            "n.csv, line 2 and s.csv, line 3: North has 2 game points and +12 against South in "
            "game 1, but South has 0 game points and -21 against North in game 1",
        ],
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("N,1,S,2,+31\nS,1,N,0,-31", "a win by 31 is 3 game points"),
        ("N,1,S,3,+30\nS,1,N,0,-30", "a win by 30 is 2 game points"),
        ("N,1,S,2,+5\nS,1,N,1,-5", "a loss by 5 is 0 game points"),
        ("N,1,S,0,0\nS,1,N,0,0", "won by 1 to 121"),
        ("N,1,S,3,122\nS,1,N,0,-122", "won by 1 to 121"),
        ("N,1,S,2,+5", "S has no card"),
        ("N,1,N,2,+5", "the same player"),
        ("N,1,bye,3,+10", "a win by 10 is 2"),
        ("N,1,S,2,+5\nS,1,N,0,-5\nN,2,S,2,+5", "no such game on their card"),
        ("N,1,S,2,+5\nS,1,N,0,-5\nS,1,N,0,-5", "S has game 1 twice"),
        ("N,1,S,2,+5,3/1\nS,1,N,0,-5,3/8", "dates on the two cards differ"),
    ],
)
def test_cards_that_are_wrong(run, rows, cause):
    status, _, (problem,), _ = run(f"{CARDS_HEADER},Date\n{rows}")
    assert (status, problem["verdict"]) == (1, "wrong")
    assert cause in problem["error"]


def test_a_missing_card_and_a_card_given_twice(run):
    first, *others = card_files(GAMES)
    status, found, problems, _ = run(*others)
    assert (status, found) == (1, table([game for game in GAMES if PLAYERS[0] not in game]))
    assert [problem["error"].endswith("Player A has no card") for problem in problems] == [True] * 8
    status, found, problems, _ = run(first, *others, first)
    assert (status, found, lines_named(problems)) == (
        1,
        table(GAMES),
        {("0.csv", None), ("9.csv", None)},
    )


def test_forfeits_and_byes_that_count(run):
    text = f"{RESULTS_HEADER}\nN,,S,Forfeit\nS,F,N,121\nN,W,bye,forfeit\n"
    status, found, _, notes = run(text, f"{CARDS_HEADER}\nS,1,Bye,2,10")
    assert (status, found) == (0, [("N", 6, 3, 0, 30), ("S", 2, 1, 2, -10)])
    assert "0.csv, lines 2, 3, 4: a forfeit, which is a plain win by 10" in notes
    assert notes[-1] == "1.csv, line 2: a bye with a result, which is counted as written"


def test_nothing_is_passed_over_in_silence(run):
    text = f"March\nTable,{RESULTS_HEADER},\n1,N,125,S,8,x\n2,N,121,S,9,\n2,s,9,n,121,\n3,,,,,\n"
    assert run(text)[1::2] == (
        [("N", 9, 3, 0, 337), ("S", 0, 0, 3, -337)],
        [
            "0.csv, line 1: taken for a title",
            "0.csv, line 3: a score past the end of the game, counted as 121",
            "0.csv, line 3: column 6 has no header, and was not used",
            "0.csv, line 6: not filled in, so skipped",
            "0.csv, line 5: the same game as an earlier row; both are counted",
            "0.csv: columns not used: 'Table'",
        ],
    )


@pytest.mark.parametrize("text", [RESULTS, CARDS], ids=["results", "cards"])
@pytest.mark.parametrize("column", range(4))
def test_stray_quotes_swallow_no_game(run, text, column):
    rows = [line.split(",") for line in text.splitlines()]
    rows[3][column], rows[4][column] = '"' + rows[3][column], rows[4][column] + '"'
    status, _, problems, notes = run("\n".join(map(",".join, rows)))
    assert (status, notes) == (2, [])
    assert lines_named(problems) & {("0.csv", 4), ("0.csv", 5)}


SPLIT = "Player,Game,Opponent,Game points,+,-"


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (RESULTS_HEADER, "N,120,S,88", "one side on its target"),
        (RESULTS_HEADER, "N,125,S,121", "one side on its target"),
        (RESULTS_HEADER, "N,211,S,88", "from 0 to 121"),
        (RESULTS_HEADER, "N,,S,", "score 1 cell is empty"),
        (RESULTS_HEADER, "N,121,,88", "player 2 cell is empty"),
        (RESULTS_HEADER, "N,121,S,8.5", "whole number"),
        (RESULTS_HEADER, 'N,121,S,"1,000"', "whole number"),
        (RESULTS_HEADER, "N 121 S 88", "player 2 cell is empty"),
        (RESULTS_HEADER, "N & E,121,S,88", "more names than another"),
        (RESULTS_HEADER, 'N,121,S,"88\nS,121,N,90"', "could be rows"),
        (f"{RESULTS_HEADER},Notes", 'N,121,S,88,"see\nS,121,N,90"', "could be rows"),
        (f"{RESULTS_HEADER},Notes", "N,121,S,0,S forfeited", "'Notes' has 'S forfeited'"),
        (f"{RESULTS_HEADER},Winner", "N,121,S,88,s", "'Winner' has 's'"),
        (f"{RESULTS_HEADER},Loser", "N,121,S,88,N", "'Loser' has 'N'"),
        (f"{RESULTS_HEADER},Margin", "N,121,S,88,23", "'Margin' has '23'"),
        (f"{RESULTS_HEADER},W/L", "N,121,S,88,L", "'W/L' has 'L'"),
        (f"{RESULTS_HEADER},Skunk?", "N,121,S,91,yes", "'Skunk?' has 'yes'"),
        (f"{RESULTS_HEADER},Player 3,Score 3", "N,121,S,88,E,", "score 3 cell is empty"),
        (f"{RESULTS_HEADER},Player 3,Score 3", "N,121,S,88,,70", "player 3 cell is empty"),
        (f"{RESULTS_HEADER},Player 3,Score 3", "N,121,S,88,E,F", "a forfeit needs two sides"),
        ("Winner,Loser,Score", "N,S,21", "may be a margin"),
        ("Winner,Loser,Score", "N,S,a lot", "write the score as 121-50"),
        ("Winner,Loser,Score", "N,S,12-Jan", "into a date"),
        ("Winner,Loser,Margin", "N,S,0", "a margin is from 1 to 121"),
        ("Winner,Loser,Margin", "N,S,-5", "a margin is from 1 to 121"),
        (RESULTS_HEADER, "N,121,n,88", "named twice"),
        (RESULTS_HEADER, "N,forfeit,S,forfeit", "beside a forfeit"),
        (RESULTS_HEADER, "Bye,121,S,88", "a bye cannot win"),
        (RESULTS_HEADER, '",121,S,88', "no row above"),
        (RESULTS_HEADER, "N;121;S;88", "player 2 cell is empty"),
        ("Winner,Score,Loser,Score", "N,88,S,121", "given as the winner"),
        (CARDS_HEADER, "N,,S,2,5", "game cell is empty"),
        (CARDS_HEADER, "N,1,S,,5", "game points cell is empty"),
        (CARDS_HEADER, "N,1,S,two,5", "whole number"),
        (CARDS_HEADER, "N,1,S,2,--5", "whole number"),
        (CARDS_HEADER, "Bye,1,S,2,5", "a bye has no card"),
        (SPLIT, "N,1,S,2,5,5", "just one of"),
        (SPLIT, "N,1,S,2,-5,", "plus column"),
    ],
)
def test_an_unreadable_row(run, header, row, cause):
    status, found, (problem,), _ = run(f"{header}\n{row}\n", RESULTS)
    assert (status, found) == (2, table(GAMES))
    assert (problem["line"], problem["verdict"], cause in problem["error"]) == (
        2,
        "unreadable",
        True,
    )


def test_each_file_is_decoded_by_itself(run):
    encodings = ["utf-8", "cp1252", "utf-16"]
    files = [f"{RESULTS_HEADER}\nSüd,121,Nord,{100 + n}".encode(e) for n, e in enumerate(encodings)]
    assert run(*files) == (
        0,
        [("Süd", 6, 3, 0, 60), ("Nord", 0, 0, 3, -60)],
        [],
        [f"{n}.csv: not UTF-8, so it was read as {encodings[n]}" for n in (1, 2)],
    )
    cyrillic = f"{RESULTS_HEADER}\nЮля,121,Nord,88".encode("cp1251")
    assert run(cyrillic, flags="--encoding cp1251")[1][0] == ("Юля", 3, 1, 0, 33)


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (f"{RESULTS}Süd,121,Nord,88".encode("cp1252"), "--encoding utf-8"),
        (RESULTS.encode("utf-16"), "--encoding cp1252"),
        (RESULTS.encode(), "--encoding utf-16"),
        (RESULTS.encode("utf-16-le"), ""),
        (bytes(range(1, 256)), ""),
        (b"Shopping\nmilk\neggs\n", ""),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_gives_one_message_and_no_table(cli, tmp_path, data, flags):
    (tmp_path / "good.csv").write_text(f"{RESULTS_HEADER}\nN,121,S,88")
    (tmp_path / "bad.csv").write_bytes(data)
    status, out, error = cli(f"standings bad.csv good.csv {flags}")
    assert (status, out, error.count("\n"), "bad.csv" in error) == (2, "", 1, True)


def test_csv_opens_in_excel(cli):
    out = cli("standings - --csv", f"{RESULTS_HEADER}\nJosé,121,a;=1+1,88")[1]
    assert out.startswith("\ufeffPlace,Name,")
    by_commas, by_semicolons = ([*csv.reader(out.splitlines(), delimiter=d)] for d in ",;")
    assert [unicodedata.normalize("NFC", row[1]) for row in by_commas[1:]] == ["José", "a;=1+1"]
    assert list(map(len, by_semicolons)) == [1, 1, 1]
    assert cli("standings - --csv", RESULTS)[1].isascii()


def test_other_rules_and_schemes(run):
    texts = f"{RESULTS_HEADER}\nN,61,S,30", f"{CARDS_HEADER}\nN,1,S,4,31\nS,1,N,0,-31"
    found = run(*texts, flags="--rules five-card --scheme 3,4,5")
    assert found[:2] == (0, [("N", 8, 2, 0, 62), ("S", 0, 0, 2, -62)])


@pytest.mark.parametrize("suffix", [".crib", ".txt"])
def test_records(run, suffix):
    text = "".join(f"players: {won}, {lost}\n121-{121 - by}\n\n" for _, won, lost, by in GAMES)
    assert run(text, suffix=suffix)[:3] == (0, table(GAMES), [])
    more = "players: N, S\n0-0* cut Z\n\nplayers: N, S\n0-0* cut 5\n\nplayers: N, S\n"
    status, found, problems, _ = run(text + more, suffix=suffix)
    assert (status, found) == (2, table(GAMES))
    assert [problem["line"] for problem in problems] == [None, 110, 115]
    assert problems[0]["error"].startswith("game 38: the record has no winner")


def test_csv_keeps_names_as_text(cli):
    names = ["=1+1", "+North", "-South", "@East", "007", "West, B", "\uff1dA1"]
    text = RESULTS_HEADER + "".join(f'\n"{name}",121,Z,{100 + at}' for at, name in enumerate(names))
    status, out, error = cli("standings - --csv", text + "\nN,121,S,\n")
    rows = list(csv.reader(io.StringIO(out.encode().decode("utf-8-sig"))))
    assert rows[0] == ["Place", "Name", "Game points", "Wins", "Losses", "Spread"]
    assert [row[1] for row in rows[1:-1]] == [
        *["'=1+1", "'+North", "'-South", "'@East", "'007"],
        *["West, B", "'\uff1dA1"],
    ]
    assert rows[-1] == ["8", "Z", "0", "0", "7", "-126"]
    assert (status, error.splitlines()[0]) == (
        2,
        "-, line 9: unreadable: the score 2 cell is empty",
    )


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("-", "", "no usable header"),
        ("-", "Player,Game,Opponent,Spread\n", "none for the game points"),
        ("-", "Player 1,Score 1,Player 2\n", "none for the score 2"),
        ("-", f"{RESULTS_HEADER},Score 2\nN,121,S,9,8", "the column 'Score 2' could change"),
        ("-", f"{CARDS_HEADER}\nN,1,,,\n", "no rows; line 2: not filled in"),
        ("- --rules three-player", RESULTS, "two sides"),
        ("- --scheme 3,2,1", RESULTS, "a scheme is"),
        ("- --csv --json", RESULTS, "not allowed"),
        ("- -", RESULTS, "given twice"),
        ("empty.crib", "", "empty.crib: the file has no games"),
        ("none.csv", "", "No such file"),
    ],
    ids=range(11),
)
def test_bad_input_is_one_line_and_exit_2(cli, tmp_path, line, text, cause):
    (tmp_path / "empty.crib").touch()
    status, out, error = cli(f"standings {line}", text)
    assert (status, out, error.count("\n"), cause in error) == (2, "", 1, True)


def test_python_gets_what_the_command_prints(cli, tmp_path):
    (tmp_path / "a.csv").write_text(f"March\n{RESULTS_HEADER}\nN,121,S,88\nN,12,S,9\nN,,bye,F")
    found = read_games("a.csv")
    assert cli("standings a.csv")[1].splitlines()[3:-1] == [*found.notes, *found.problems]
    assert found.games == (Result((("N",), ("S",)), (121, 88)), Result((("N",), ()), (0, 0), 1))
    assert read_games(tmp_path / "a.csv").games == found.games
    with open("a.csv", "rb") as file:
        assert read_games(file) == found
    assert read_games().games == ()
    with pytest.raises(TypeError, match="a path or an open file"):
        read_games(["a.csv"])
    with pytest.raises(cb.RulesError, match="a scheme is"):
        read_games(scheme=(3, 2, 1))
