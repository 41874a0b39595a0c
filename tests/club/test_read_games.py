"""The layouts that clubs keep, and the checks of one file against another."""

import io
import random

import pytest

import cribbage as cb
from cribbage.club import read_games, standings
from cribbage.notation import Record
from tests.club.night import (
    CARDS_HEADER,
    RESULTS_HEADER,
    card_rows,
    night,
    result_rows,
    sheet,
    table,
)
from tests.helpers import random_game

GAMES = night()
RESULTS, CARDS = sheet(RESULTS_HEADER, result_rows(GAMES)), sheet(CARDS_HEADER, card_rows(GAMES))
RECORDS = "".join(f"players: {won}, {lost}\n121-{121 - by}\n\n" for _, won, lost, by in GAMES)
BOTH_SIDES = "Player,Score,Opponent,Opponent's score"
# North wins 121-100, and South wins 121-88.
EACH_WINS = [("South", 3, 1, 1, 12), ("North", 2, 1, 1, -12)]


def read(*texts, **options):
    """Return the table and the problems of these files, in whose lines a bar is a line break."""
    found = read_games(*(io.StringIO(text.replace("|", "\n")) for text in texts), **options)
    rows = standings(found.games, **options)
    return [(s.name, s.game_points, s.wins, s.losses, s.spread) for s in rows], list(found.problems)


@pytest.mark.parametrize(
    "text",
    [
        "Date,North,South|2026-03-14,121,100|2026-03-21,88,121",
        "North,South|121,100|88,121|Total,|",
        "Club,night,March|Game #,North,South,Winner|1,121,100,North|2,88,121,South|Total,209,221,",
        "North Score,South Score|121,100|88,121",
        "Datum;North's points;South's points;Notes|1.3.;121;100;close|8.3.;88;121;",
        "North,East,South|121,,100|88,-,121",
        "Winner,Loser,Score|North,South,121-100|South,North,88 \u2013 121",
        "Winner,Loser,Margin|North,South,21|South,North,+33",
        "Winner,Loser,Loser's score|North,South,100|South,North,88",
        "Winner,Loser,Score|North,South,100|South,North,88",
        "Winner,Loser,Score,Margin,Skunk|North,South,121-100,21,no|South,North,125-88,37,yes",
        "Name,Score,Name,Score|North,121,South,100|North,88,South,121",
        "```|Name,Score,Name,Score|North,121,South,100|------|North,88,South,121|```",
        "Score,Name,Score,Name|121,North,100,South|88,North,121,South",
        f"{RESULTS_HEADER}|Week 1|North,121,South,100|,,Week 2,|North,88,South,121",
        f"{RESULTS_HEADER}|Week 1,14 March|North,121,South,100|3/21/2026|North,88,South,121",
        f"Date,{RESULTS_HEADER}|14 March,North,121,South,100|,,88,,121",
        f"{RESULTS_HEADER},Player 3,Score 3,Penalty|North,121,South,100,,,|North,88,South,121,,,",
        f",{RESULTS_HEADER},Result,Loser|0,North,121,South,100,W,South|1,North,88,South,121,L,N",
        f"Cancelled games are left out|{RESULTS_HEADER},Notes|North,121,South,100,didn't count nobs"
        "|North,88,South,121,",
        "Match,North,South|1,121,100|2,88,121|Highest,121,121",
        "Home,Score,v,Away,Score|North,121,v,South,100|North,88,v,South,121",
        f"{CARDS_HEADER}|North|,1,South,2,21|do.,2,South,0,-33|South|,1,North,0,-21|,2,North,3,33",
        f"Date,{BOTH_SIDES}|1/5/2026 19:22:01,North,121,South,100|01/05/2026,South,100,North,121"
        "|8/5/2026,South,121,North,88",
        f"Game,{BOTH_SIDES}|1,North,121,South,100|2,North,88,South,121"
        "|1,South,121,North,88|2,South,100,North,121",
        f"{BOTH_SIDES}|North,121,South,100|North,88,South,121",
        f"{BOTH_SIDES}|North,121,South,100|South,121,North,88",
        f"{BOTH_SIDES}|North,121,South,100|,88,South,121|South,100,North,121|,121,North,88",
        f"{CARDS_HEADER}|North,1,South,2,21|,2,South,0,-33|South,1,North,0,-21|,2,North,3,33",
        f"{CARDS_HEADER}|Week 1|North,1,South,2,21|South,1,North,0,-21"
        "|Week 2|North,1,South,0,-33|South,1,North,3,33",
        f"Date,{CARDS_HEADER}|3/1,North,1,South,2,21|,South,1,North,0,-21"
        "|3/8,North,1,South,0,-33|,South,1,North,3,33",
        f"{CARDS_HEADER}|North's card|North,1,South,2,21|North,2,South,0,-33"
        "|South's card|South,1,North,0,-21|South,2,North,3,33",
    ],
)
def test_layouts_that_people_keep(text):
    assert read(text) == (EACH_WINS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,Score 1,Player 3,Player 4,Score 2|North,South,121,East,West,100",
        "Name,Name,Score,Name,Name,Score|North,South,121,East,West,100",
        "Player 1,Partner 1,Score 1,Player 2,Partner 2,Score 2|North,South,121,East,West,100",
        "Player 2,Partner,Score,Player 1,Partner,Score|North,South,121,East,West,100",
        "Winner,Partner,Score,Loser,Partner,Score|North,South,121,East,West,100",
        "Player,Partner,Score,Opponent,Opponent's partner,Opp score|North,South,121,East,West,100",
        f"{RESULTS_HEADER}|North & South,121,East & West,100",
        "Team 1,Score 1,Team 2,Score 2|West/East,100,South and North,121",
        f"{BOTH_SIDES}|North & South,121,East & West,100|West & East,100,South & North,121",
        f"{CARDS_HEADER}|North & South,1,East & West,2,21|West & East,1,South & North,0,-21",
    ],
)
@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FOUR_PLAYER], ids=["standard", "four"])
def test_both_partners_win(text, rules):
    won = [(name, 2, 1, 0, 21) for name in ("North", "South")]
    lost = [(name, 0, 0, 1, -21) for name in ("East", "West")]
    assert read(text, rules=rules) == ([*won, *lost], [])


def test_a_teams_name_is_not_two_partners():
    both = "Home,Score,Away,Score|Rose & Crown,121,Dog & Duck,100"
    assert [row[0] for row in read(both)[0]] == ["Rose & Crown", "Dog & Duck"]
    text = "Team,Score,Team,Score|Rose & Crown,121,Average Joes,100|Total Eclipse,121,Sum,9"
    names = {row[0] for row in read(text)[0]}
    assert names == {"Rose & Crown", "Average Joes", "Total Eclipse", "Sum"}
    _, (problem,) = read(f"{text}|Crown & Rose,121,Sum,90")
    assert "'Rose & Crown' and 'Crown & Rose' may be one" in problem


@pytest.mark.parametrize(
    "text",
    [
        f"{RESULTS_HEADER},Player 3,Score 3|North,121,East,90,West,120",
        "Name,Score,Name,Score,Name,Score|West,120,North,121,East,90",
        "Date,North,East,West|3/1,121,90,120",
        "rules: three-player|players: North, East, West|121-90-120",
    ],
)
def test_three_players_stand_as_in_a_record(text):
    expected = [("North", 3, 1, 0, 32), ("West", 0, 0, 1, -1), ("East", 0, 0, 1, -31)], []
    assert read(text, rules=cb.THREE_PLAYER) == expected
    assert text.startswith(("rules", "Date")) or read(text) == expected


def test_a_captain_and_lowball():
    captain = f"{RESULTS_HEADER}|East & West,100,North,61"
    assert read(captain, rules=cb.CAPTAINS)[0][0] == ("North", 2, 1, 0, 21)
    assert "a column of its own" in read("Winner,Loser,Margin|N,S,5", rules=cb.CAPTAINS)[1][0]
    for text in (
        "Winner,Loser,Margin|North,South,40",
        f"{CARDS_HEADER}|North,1,South,2,40|South,1,North,0,-40",
    ):
        assert read(text, rules=cb.LOWBALL) == (
            [("North", 2, 1, 0, 40), ("South", 0, 0, 1, -40)],
            [],
        )


def test_forfeits_and_byes_in_the_shorter_layouts():
    for text in ("Winner,Loser,Margin|North,South,F", "Winner,Loser,Score|North,South,forfeit"):
        assert read(text)[0][0] == ("North", 2, 1, 0, 10)
    assert read("Winner,Loser,Margin|North,bye,7|South,bye,")[0] == [("North", 2, 1, 0, 7)]
    assert read("North,South|forfeit,|121,100")[0][0] == ("North", 2, 1, 1, 11)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (f"{RESULTS_HEADER},Player 3|N,121,S,100,E", "'Player 3'"),
        (f"{RESULTS_HEADER},Partner|N,121,S,100,E", "'Partner'"),
        (f"{RESULTS_HEADER},Third,Third's score|N,121,S,100,E,90", "'Third'"),
        (f"{RESULTS_HEADER},,|N,121,S,100,E,90", "number 6"),
        ("Team 1,,Score 1,Team 2,,Score 2|N,S,121,E,W,100", "number 2"),
        (f"{RESULTS_HEADER},Forfeit?|" + "N,121,S,100,|" * 300 + "N,121,S,0,x", "'Forfeit\\?'"),
        ("Player 1,Player 2,Player 3,Player 4,Score 1,Score 2|N,E,S,W,121,100", "'Player 3'"),
        ("North,South,Minutes|121,100,24|88,121,36", "'Minutes'"),
        (f"{RESULTS_HEADER},Counts?|N,121,S,100,no", "'Counts\\?'"),
        ("North,South,Handicap|121,100,40", "'Handicap'"),
        (f"{CARDS_HEADER},Penalty|N,1,S,2,5,2", "'Penalty'"),
        (f"{CARDS_HEADER},{CARDS_HEADER}|N,1,S,2,5,S,1,N,0,-5", "'Player'"),
    ],
    ids=range(12),
)
def test_a_column_that_could_change_the_result_is_named(text, column):
    with pytest.raises(cb.RecordError, match=f"the column {column} could change"):
        read(text)


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("Winner,Loser|North,South", "Winner, Loser, Loser's score"),
        ("Player,Game,Opponent,Spread|N,1,S,5", "Player, Game, Opponent, Game points, Spread"),
        ("Spieler,Punkte,Gegner,Augen|N,121,S,100", "Player 1, Score 1, Player 2, Score 2"),
        ("Name,First,Second|N,121,100", "Player 1, Score 1, Player 2, Score 2"),
        ("North,South|2,0", "Player 1, Score 1, Player 2, Score 2"),
    ],
)
def test_another_layout_is_shown_the_nearest(text, nearest):
    with pytest.raises(cb.RecordError, match=f"nearest layout that we read is {nearest}$"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "North,South|121,100|South,North|121,88",
        "Date,North,South|3/1,121,100|Week 2,East,West|3/8,121,88",
        "Winner,Loser,Margin|North,South,21|Loser,Winner,Margin|North,South,33",
    ],
)
def test_no_row_is_read_by_the_header_of_another_table(text):
    rows, (problem,) = read(text)
    assert (rows[0], "line 3: unreadable: this is another header" in problem) == (
        ("North", 2, 1, 0, 21),
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        RESULTS + ",121,Player A,100",
        f"{RESULTS_HEADER}|N,121,S,100|E,121,,100",
        f"{RESULTS_HEADER}|N,121,S,100|Finals|,121,E,100",
        "Winner,Loser,Margin|N,S,5|,E,5",
    ],
    ids=range(4),
)
def test_a_name_that_was_forgotten_is_not_taken_from_above(text):
    (problem,) = read(text)[1]
    assert problem.endswith("cell is empty")


def with_its_rows(text, change):
    header, *rows = text.splitlines()
    return "\n".join([header, *change(rows)])


@pytest.mark.parametrize(
    "files",
    [
        (CARDS, CARDS),
        (RESULTS, RESULTS.replace(",", ";").upper()),
        (RECORDS, f"# a copy\n{RECORDS}"),
        (RESULTS, with_its_rows(RESULTS, sorted)),
        (with_its_rows(RESULTS, lambda rows: rows[:9]), RESULTS),
        (RESULTS, with_its_rows(RESULTS, lambda rows: rows[::-3])),
        (RESULTS, CARDS),
        (RECORDS, RESULTS),
    ],
    ids="cards results records sorted older part forms records-and-results".split(),
)
def test_a_copy_is_a_problem_and_each_game_counts_once(files):
    rows, (problem,) = read(*files)
    assert rows == table(GAMES)
    assert problem.startswith("file 1 and file 2: these files have the same games")


@pytest.mark.parametrize("results_first", [True, False])
@pytest.mark.parametrize("form", ["cards", "both sides"])
def test_a_night_in_results_and_in_each_players_own_file_counts_once(form, results_first):
    rows = card_rows(GAMES)
    if form == "both sides":
        rows = [[won, "121", lost, str(121 - by)] for _, won, lost, by in GAMES]
        rows += [[*row[2:], *row[:2]] for row in rows]
    header = CARDS_HEADER if form == "cards" else BOTH_SIDES
    players = sorted({row[0] for row in rows})
    own = [sheet(header, [row for row in rows if row[0] == player]) for player in players]
    assert read(*own) == read(RESULTS)
    standing, problems = read(RESULTS, *own) if results_first else read(*own, RESULTS)
    assert standing == read(RESULTS)[0]
    assert ["these files have the same games" in problem for problem in problems] == [True]


@pytest.mark.parametrize(
    "other",
    [
        f"Date,{CARDS_HEADER}|14.3.26,North,1,South,2,21|14.3.26,South,1,North,0,-21",
        "players: North, South|date: 14/3/2026|121-100",
    ],
)
def test_one_game_with_a_date_is_known_in_another_form(other):
    standing, (problem,) = read("Date,North,South|14.3.2026,121,100", other)
    assert standing == [("North", 2, 1, 0, 21), ("South", 0, 0, 1, -21)]
    assert "these files have the same games" in problem
    standing, problems = read("Date,North,South|21.3.2026,121,100", other)
    assert (standing[0], problems) == (("North", 4, 2, 0, 42), [])


def test_a_copy_is_known_however_its_dates_are_written():
    def dated(date):
        return sheet(f"Date,{RESULTS_HEADER}", result_rows(GAMES), lambda row: [date, *row])

    for copy in (dated("2026-05-01"), RESULTS):
        rows, problems = read(dated("1/5/26"), copy)
        assert (rows, len(problems)) == (table(GAMES), 1)
    for nights in ([dated("1/5/26"), dated("8/5/26")], [f"Week {n}|{RESULTS}" for n in (1, 2)]):
        assert read(*nights) == (table(GAMES * 2), [])
    assert read("Club night|N,S|121,100|121,9", "Club night|N,S|121,100|121,8")[1] == []


def test_one_game_that_has_a_date_or_its_deals_is_known_in_another_file():
    dated = f"Date,{RESULTS_HEADER}|3/1,N,121,S,100|"
    rows, problems = read(f"{dated}2/1,N,121,S,100", f"{dated}4/1,N,121,S,100")
    assert (rows[0], len(problems)) == (("N", 6, 3, 0, 63), 1)
    games = [random_game(seed=n, scores=(110, 110), metadata={"names": ["N", "S"]}) for n in (1, 2)]
    rows, problems = read(cb.dumps(games[0]), "".join(str(Record.of(game)) for game in games))
    assert (rows[0][2] + rows[0][3], len(problems)) == (2, 1)


def test_the_same_score_by_chance_is_no_copy():
    assert read(f"{RESULTS_HEADER}|N,121,S,100|N,121,S,100")[0][0] == ("N", 4, 2, 0, 42)
    assert read("N,S|121,100", "N,S|121,100|121,110") == (
        [("N", 6, 3, 0, 53), ("S", 0, 0, 3, -53)],
        [],
    )
    rng = random.Random(1)
    years = ["N,S|" + "".join(f"121,{rng.randint(80, 120)}|" for _ in range(n)) for n in (300, 200)]
    rows, problems = read(*years)
    assert (rows[0][2], problems) == (500, [])
    rows, problems = read("|".join(years[0].split("|")[:50]), years[0])  # these are in order
    assert (rows[0][2], len(problems)) == (300, 1)
    assert read("N,S|F,|121,9", "N,S|,F|121,9")[1] == []


def test_games_listed_from_both_sides():
    ours, theirs = result_rows(GAMES), [row[2:] + row[:2] for row in result_rows(GAMES)]
    assert read(sheet(BOTH_SIDES, sorted(ours + theirs))) == (table(GAMES), [])
    assert read(sheet(BOTH_SIDES, ours), sheet(BOTH_SIDES, theirs)) == (table(GAMES), [])
    twice = f"{BOTH_SIDES}|" + "N,121,S,100|S,100,N,121|" * 2
    assert read(twice)[0][0] == ("N", 4, 2, 0, 42)
    theirs[0][1] = "7"
    rows, (problem,) = read(sheet(BOTH_SIDES, ours + theirs))
    assert (rows, problem[:26]) == (table(GAMES[1:]), "file 1, line 2 and line 38")
    rows, problems = read(f"Game,{BOTH_SIDES}|1,N,121,S,100|1,S,101,N,121")
    assert (rows, len(problems)) == ([], 1)


@pytest.mark.parametrize(
    ("files", "wins", "problem"),
    [
        (["N,121,S,100|N,121,E,90", "S,101,N,121|S,121,E,70"], 2, "they differ"),
        (["N,121,S,100|S,100,N,121|N,121,E,90|E,90,Nn,121"], 1, "they differ"),
        (["N,121,S,9|S,9,N,121|N,121,S,1|S,121,N,2|N,121,S,3|S,121,N,4"], 5, "give them dates"),
    ],
)
def test_rows_that_may_be_one_game_from_both_sides(files, wins, problem):
    rows, (found,) = read(*(f"{BOTH_SIDES}|{text}" for text in files))
    assert (sum(row[2] for row in rows), found.endswith(problem)) == (wins, True)


def test_games_with_numbers_of_their_own_are_not_one_game():
    assert read(f"Game,{BOTH_SIDES}|1,N,121,S,100|2,S,100,N,121")[0][0] == ("N", 4, 2, 0, 42)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{CARDS_HEADER},Notes|N,1,S,2,5,void", "'Notes' has 'void'"),
        (f"{RESULTS_HEADER},Notes|N,121,S,9,does not count", "'Notes' has"),
        (f"{RESULTS_HEADER}|Cancelled games|N,121,S,9", "the heading above has"),
        (f"{RESULTS_HEADER}|N,121,#N/A,9", "a spreadsheet's error"),
        (f"{RESULTS_HEADER}|N,61,S,9", "121 unless --rules"),
    ],
)
def test_a_row_that_is_no_game(text, cause):
    rows, problems = read(text)
    assert (rows, cause in problems[0]) == ([], True)


def test_the_notes_say_how_doubtful_cells_were_read():
    text = f'{BOTH_SIDES},Notes\nN & S,121,E & W,9,"a, b\nc"\n,121,A & B,9,\nE & W,9,N & S,121,'
    assert read_games(io.StringIO(text)).notes == (
        "file 1, line 2: a quoted cell has several lines, and is read as one cell",
        "file 1, lines 2, 3, 4: two names in one cell are read as partners",
        "file 1, line 3: no name, so it is taken from the row above",
        "file 1: columns not used: 'Notes'",
        "listed from both sides, and counted once: 1 game",
    )


def test_a_zero_may_be_a_player_who_sat_out():
    rows, (problem,) = read("N,S,E|121,100,|,121,88|121,,0")
    assert (sum(row[2] for row in rows), "if 'E' sat out" in problem) == (2, True)
    assert "two scores" in read("N,S,E|121,100,|,121,88|121,,")[1][0]


@pytest.mark.parametrize("names", [("José", "Jose"), ("J. North", "J North"), ("Bjørn", "BJORN")])
def test_two_spellings_are_a_problem(names):
    one, other = names
    _, (problem,) = read(f"{RESULTS_HEADER}|{one},121,S,100|S,121,{other},88")
    assert problem.startswith(f"file 1, line 2 and line 3: {one!r} and {other!r} may be one")
    _, (problem,) = read(f"players: {one}, S|121-9||players: {other}, S|121-8")
    assert problem.startswith(f"file 1: wrong: {one!r} and {other!r}")
    assert read(f"{RESULTS_HEADER}|{one},121,{other},100|S,121,{other},88")[1] == []


NORTHS = f"{CARDS_HEADER}|S,1,N,0,-31|S,2,N,0,-32|S,3,N,0,-33|N,1,S,3,31|N,2,S,3,32|N,3,S,3,33|"


@pytest.mark.parametrize(
    "row", ["N,Total,,{},{}", "Total,,,{},{}", ",,Total,{},{}", ",,,{},{}", "Total for N,,,{},{}"]
)
def test_a_cards_total_is_added_up(row):
    right = [("N", 9, 3, 0, 96), ("S", 0, 0, 3, -96)]
    assert read(NORTHS + row.format(9, "+96")) == (right, [])
    where = "file 1, line 8: wrong: the total of"
    wrong = [f"{where} game points for N is 11, but the games make 9"]
    assert read(NORTHS + row.format(11, 96)) == (right, wrong)
    assert read(NORTHS + row.format("", 95))[1] == [
        f"{where} spread for N is 95, but the games make 96"
    ]


def test_other_totals():
    for row in ("S,Total,,0,-96", "Total,12,,9,0", "N,Average,,3,32", "N,Total,,,", "N,4,,,"):
        assert read(NORTHS + row)[1] == []
    assert len(read(NORTHS + "N,Total,,9,0")[1]) == 1
    nights = "|".join(f"{d},S,1,N,0,,5|{d},N,1,S,2,5," for d in ("3/1", "3/8"))
    split = f"Date,Player,Game,Opponent,Game points,+,-|{nights}|"
    assert read(split + ",N,Total,,2,5,|,N,Total,,4,10,0|,S,Total,,0,,-5")[1] == []
    assert "minus for S is 6" in read(split + ",S,Total,,0,,6")[1][0]
    problems = read(NORTHS.replace("3,33", "3,x") + "N,Total,,9,96")[1]
    assert [problem for problem in problems if "total" in problem] == []


@pytest.mark.parametrize(
    ("scores", "show", "result", "is_disputed"),
    [
        ("110-100", "13", "121-101", False),
        ("110-100", "14", "121-101", False),  # the true 13 goes out too
        ("110-115", "2 4 5", "116-121", False),  # points that are not claimed are lost
        ("0-0", "12 4 5", "16*-10|121-88", False),
        ("110-100", "13", "114-121", True),
        ("110-100", "13", "121-110", True),
        ("100-100", "17", "121-101", True),
        ("100-100", "17", "", True),
    ],
)
def test_a_record_whose_result_is_wrong_is_disputed(scores, show, result, is_disputed):
    deal = "A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A 2 K"  # N pegs 4, and holds 13
    rows, problems = read(f"players: N, S|{scores}* {deal} show {show}|{result}")
    assert (len(rows), len(problems)) == ((0, 1) if is_disputed else (2, 0))
    assert all("the result of game 1 is disputed" in problem for problem in problems)


def test_in_muggins_an_overclaim_is_put_right_and_so_disputes_nothing():
    deal = "104-100* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A 2 K show 17"
    rows, problems = read(f"rules: muggins|players: N, S|{deal}", rules=cb.Rules(muggins=True))
    assert (rows[0], problems) == (("N", 2, 1, 0, 20), [])  # S pegged 1
