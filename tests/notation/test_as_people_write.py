"""The forms that books, forums and score pads use."""

import io
from pathlib import Path

import pytest

import cribbage as cb
from cribbage.notation import Position, Record, read_records
from cribbage.players import review, summarize

SAMPLE = Path(__file__).parent.parent / "saved" / "notation-0.3.crib"
DEAL = "0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A (31-4) 2 K (12-1) show 13 4 5"
LAST = "104-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A 2 K show 13"


def test_the_sample_of_these_forms_reads_as_it_always_did():
    records = list(read_records(SAMPLE))
    assert len(records) == SAMPLE.read_text("utf-8").count("sample:") == 3
    for record in records:
        assert (record.miscounts, record.unsure) == ((), ())
        assert "-".join(map(str, record.scores)) == record.tags["ends"]
        assert Record(str(record)) == record
    assert [record.winner for record in records] == [None, 0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "76-61* 2-3-3-5-9-Q",
        "64-61* 5-6-Q-Q (9-K)",
        "64-61* 5-6-Q-Q (9-K) cut 7",
        "64-61* 5-6-Q-Q (9-K) play",
        "0*-0 3-4-7-9 play 2 7 6 (15-2)",
    ],
)
def test_a_closing_question_mark_is_your_move(text):
    assert Position(f"{text} ?") == Position(f"{text} ?  # well") == Position(text)
    assert Record(f"{text} ?") == Record(text)


def test_other_question_marks_keep_their_meanings():
    for text in ("0-0* 2-3-3-5-9-?", "0-0* cut ?", "0-0* play 2?", "0-0* show 4 ?"):
        assert str(Record(text.replace("-?", " ?"))).endswith(f"\n{text}\n")


@pytest.mark.parametrize(
    "label", ["1. ", "1.", "1) ", "12: ", "Deal 1: ", "deal 1 ", "DEAL #1. ", "Hand 1 - "]
)
def test_a_deal_may_be_numbered(label):
    assert Record(f"{label}{DEAL}\n{label}17* to 10") == Record(f"{DEAL}\n17*-10")
    two = io.StringIO(f"{label}{DEAL}\n\n{label}{DEAL.replace('0-0*', '0 to 0*')}")
    assert list(read_records(two)) == [Record(DEAL)] * 2


@pytest.mark.parametrize(
    "line",
    [
        "Deal 1: 0-0 2-4-6-8 cut K show 9",
        "Deal 1: 2-4-6-8 cut K show 9",
        "Deal 1: North deals, 0-0* 2-4-6-8",
        "First deal: North 0-0* 2-4-6-8",
        "First: 0 to 0* 2-4-6-8 cut K show 9",
        "First: (0, 0*) 2 4 6 8",
        "First: 0-0 2-4-6-8-9-K",
        "Hand one: 0-0 AA68 v 25JK",
        "Hand one: AA68 v 25JK",
        "Hand one: 0-0",
        "Hand one 0-0 AA68 v 25JK",
        "Deal 1: 0-0 AA68",
        "Second deal: North had 2 4 6 8",
        "North: 0-0 ah as 6d 8c (2q)",
        "North: (0 to 0) ? v 25JK",
        "North: 0,0* AA68",
        "2026-03-14 0-0 AA68 v 25JK",
        "O-O* 2-4-6-8 cut K",
        "North 0-0* first",
        "A-A-6-8 cut 7",
        "show 13 4 5",
        "rules five-card",
        "Five-card",
        "Players North and South",
    ],
)
def test_a_deal_or_its_rules_never_pass_for_a_header_or_a_title(line):
    with pytest.raises(cb.RecordError, match="line 1"):
        Record(f"{line}\n9*-5")


@pytest.mark.parametrize(
    "line",
    [
        "date: 2026-03-14",
        "Result: 121-118",
        "Deal 1: a slow start",
        "best hand: 5 5 5 J cut 5",
        "best hand: 4-5-5-6 cut 5",
        "note: compare 76-61* 2-3-3-5-9-Q",
        "tables: 2, 3, 4, 5, 6, 7",
        "with: North",
        "time: 7-9 at the pub",
        "score: 121-98 after a slow start",
        "table: 2 v 3",
        "date: 14-03-26 at 7",
        'Deal 1: "0-0* 2-4-6-8"',
    ],
)
def test_a_header_line_stays_one(line):
    key, _, value = line.partition(": ")
    record = Record(f"{line}\n{DEAL}")
    assert (record.tags, record.scores) == ({key: value.strip('"')}, (17, 10))
    assert Record(str(record)).tags == record.tags


@pytest.mark.parametrize("key", ["note", "Deal 1", "hand 2 notes", "Result"])
@pytest.mark.parametrize("value", [DEAL, f"({DEAL})", f'"{DEAL}"', "0-0 2-4-6-8 cut K", "0-0 AA68"])
def test_metadata_that_looks_like_a_deal_reads_back_as_metadata(key, value):
    record = Record.of(cb.Game.start(seed=1, metadata={key: value}))
    assert Record(str(record)).tags == {key: value}


DATES = [
    "2026-03-14",
    "14 March 2026",
    "14/3/26",
    "14.03.2026",
    "3-14-2026",
    "14th of March, final",
]


@pytest.mark.parametrize(
    "title", ["Club night, 14 March 2026", "North v South", "Play a final", "Jack v Kate", *DATES]
)
def test_a_first_line_of_plain_words_is_the_title(title):
    record = Record(f"{title}\n\nplayers: N, S\n{DEAL}")
    assert record == Record(f"title: {title}\nplayers: N, S\n{DEAL}")
    text = f"{title}\n{DEAL}\n\n{title}\n{DEAL}\n\nThe decider\n\nrules: short-game\n{DEAL}"
    titles = [record.tags["title"] for record in read_records(io.StringIO(text))]
    assert titles == [title, title, "The decider"]


def test_words_between_deals_do_not_split_the_game():
    with pytest.raises(cb.RecordError, match=r"line 3.*neither a deal"):
        list(read_records(io.StringIO(f"{DEAL}\n\nTea\n17*-30")))


def test_the_scores_so_far_need_no_star():
    record = Record(f"{DEAL}\n17-10")
    assert (record.scores, record.winner, record.miscounts) == ((17, 10), None, ())
    assert [each.claimed for each in Record(f"{DEAL}\n17-30").miscounts] == [30]
    assert review(record, 0, effort=1) == review(Record(f"{DEAL}\n17*-10"), 0, effort=1)
    resigned = Record("10-20* 2-3-4-5 cut J play 2 resign\n10-22")
    assert (resigned.scores, resigned.winner, resigned.miscounts) == ((10, 22), 1, ())
    for text in (f"{DEAL}\n17-10\n30-30*", f"{DEAL}\n17-10 2-3-4-5", "17-10"):
        with pytest.raises(cb.RecordError, match="no score has a star"):
            Record(text)


def test_a_result_may_be_labelled():
    assert Record(f"{LAST}\nResult: 121-1") == Record(f"{LAST}\n121-1")
    (record,) = read_records(io.StringIO(f"{LAST}\nresult: 121-2\n"))
    assert [(each.line, each.claimed) for each in record.miscounts] == [(2, 2)]


@pytest.mark.parametrize("dots", ["...", " ...", " …", " ...."])
def test_the_rest_of_a_play_may_be_forgotten(dots):
    deal = f"0-0* A-A-6-8 (2-Q) cut 7 play 8 7 (15-2) 6{dots} show 13 4 5"
    assert str(Record(deal)).endswith("play 8 7 (15-2) 6 ... show 13 4 5\n")
    for scores, wrong in (("16*-11", []), ("30*-20", []), ("15*-11", [0]), ("16*-10", [1])):
        assert [each.seat for each in Record(f"{deal}\n{scores}").miscounts] == wrong
    assert [each.what for each in Record(deal.replace("15-2", "15-3")).miscounts] == ["play"]
    moves = review(Record(f"{deal}\n16*-11"), 0, effort=1).moves
    assert [move.as_dict()["played"] for move in moves] == ["Throw 2 Q", "Play 8", "Play 6"]


def test_what_dots_cannot_do():
    with pytest.raises(cb.RecordError, match="dots must end the play"):
        Record("0-0* play 8 ... 6")
    with pytest.raises(cb.NotationError, match="all of the play so far"):
        Position("0-0* A-A-6-8 play 8 J ...")
    with pytest.raises(cb.RecordError, match="the whole play"):
        Record("0-0* AC-AD-6C-8C (2C-QC) v 2D-5D-JD-KD (8D-9D) cut 7C play 8 ... resign").game()


def test_a_hand_may_be_written_as_dealt_and_then_its_throw():
    record = Record(DEAL.replace("A-A-6-8 (", "Q-A-A-6-8-2 ("))
    assert (record.scores, record.miscounts) == ((17, 10), ())
    assert "Q-A-A-6-8-2 (2-Q)" in str(record)
    assert Position("0-0* 4-5-6-J-9H-K (9-KS) v 2-2-3-3-4-4 (2-3) play") == Position(
        "0-0* 4-5-6-J (9H-KS) v 2-3-4-4 (2-3) play"
    )
    for hand, cause in (
        ("4-5-6-J-9-K (9-Q)", "among the cards"),
        ("4-5-6-J-9-K (?)", "throw in brackets"),
        ("4-5-6-J-9H-9H (9-9)", "given twice"),
    ):
        with pytest.raises(cb.RecordError, match=cause):
            Record(f"0-0* {hand}")


def test_the_starter_may_come_after_with():
    assert Position("0-0* 6-6-7-8 with 8") == Position("0-0* 6-6-7-8 cut 8")


@pytest.mark.parametrize(
    ("play", "read"),
    [
        ("4 4 (8)-2", "4 4 (8-2)"),
        ("4 4 (8) -2 7 (15)+2", "4 4 (8-2) 7 (15-2)"),
        ("4-4 (8)-2", "4 4 (8) 2"),
        ("4 (4)-4 (8)-2", "4 (4) 4 (8) 2"),
        ("4 4 (8) - 2", "4 4 (8) 2"),
        ("4 4 (8-2)-2", "4 4 (8-2) 2"),
    ],
)
def test_points_after_a_count_are_no_card_unless_dashes_join_the_cards(play, read):
    assert str(Record(f"0-0* play {play}")).endswith(f"play {read}\n")


def test_a_result_alone():
    record = Record("players: North, South\n121-88")
    assert (record.names, record.scores, record.winner) == (("North", "South"), (121, 88), 0)
    assert Record("rules: lowball\n121-88").winner == 1
    assert (Record("date: 1").names, Record("players: North").names) == ((), ())
    assert (record.outcome, Record(DEAL).outcome) == (cb.Outcome(0, (0, 1)), None)
    assert cb.Match(7).add(record) == cb.Match(7).add((121, 88))
    found = summarize([record])
    assert (found.results[0].skunks, found.first_dealer_wins) == (1, 0)
    for use in (record.game, lambda: review(record, 0)):
        with pytest.raises(cb.RecordError, match="no deal"):
            use()
    with pytest.raises(cb.RecordError, match="only one side"):
        Record("121-121")


def test_a_match_takes_any_finished_record():
    assert cb.Match(7).add(Record(LAST)).results == ((121, 1),)
    assert cb.Match(7).add(Record("0-0* resign")).spreads == (-10, 10)
    with pytest.raises(cb.RulesError, match="finished game"):
        cb.Match(7).add(Record(DEAL))
    with pytest.raises(cb.RulesError, match="this match is played by"):
        cb.Match(7).add(Record("rules: short-game\n61-40"))


def test_a_header_that_was_written_unquoted_still_reads_but_no_deal_hides_after_the_rules():
    (record,) = read_records(SAMPLE.with_name("headers-0.3.crib"))
    assert record.tags == {
        "Deal 1": "0-0 AA68",
        "Hand one": "0-0 AA68 v 25JK",
        "note": "0-0 2 4 6 8",
    }
    assert Record(str(record).partition("\n")[2]).tags == record.tags
    for layout in ("rules: standard\n{}\n9*-5", "rules: standard\n\n{}\n\n9*-5"):
        with pytest.raises(cb.RecordError, match="leave out 'Hand one:'"):
            Record(layout.format("Hand one: 0-0 AA68 v 25JK"))


def test_results_with_blank_lines_between_are_games_between_the_same_players():
    text = (
        "rules: short-game\nplayers: A, B\nround: 1\n61-28\n\n40-61\n\n2026-03-21\n61 to 60 # close"
    )
    records = list(read_records(io.StringIO(text)))
    assert [each.scores for each in records] == [(61, 28), (40, 61), (61, 60)]
    assert {(each.names, each.rules) for each in records} == {(("A", "B"), cb.SHORT_GAME)}
    assert [each.tags.get("round") or each.tags.get("title") for each in records] == [
        "1",
        None,
        "2026-03-21",
    ]
    after_deals = io.StringIO(f"{LAST}\n\n121-1\n\n100-121")
    assert [each.scores for each in read_records(after_deals)] == [(121, 1), (100, 121)]


@pytest.mark.parametrize("more", ["100-121", "\n17*-10 2-3-4-5"])
def test_what_follows_a_result_is_blamed_and_not_the_result(more):
    with pytest.raises(cb.RecordError, match=r"line [34], column 1: the game ended on line 2"):
        list(read_records(io.StringIO(f"players: A, B\n121-88\n{more}")))


@pytest.mark.parametrize(
    ("players", "names"),
    [
        *((f"A{between}B", ("A", "B")) for between in (" v ", " VS. ", " and ", " & ", "/", " - ")),
        ("A & B v C & D", ("A & B", "C & D")),
        ("North, J v South, K", ("North, J", "South, K")),
        ('"A v B" v "C"', ("A v B", "C")),
        ("A v B, C", ("A v B", "C")),
    ],
)
def test_what_may_come_between_the_players(players, names):
    assert Record(f"Players: {players}\n121-88").names == names
