"""Hands as people type them, for the command score and in a sheet."""

import io
import json

import pytest

import cribbage as cb
from cribbage.analysis import check_sheet
from cribbage.notation import Position, Record


def in_a_sheet(cards, points):
    (row,) = check_sheet(io.StringIO(f'hand,points\n"{cards}",{points}\n'))
    return row


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        ("KS | 2H 4H 6H 8H", 4),
        ("KS+2H4H6H8H", 4),
        ("KS / 2H/4H/6H/8H", 4),
        ("KS - 2H/4H/6H/8H", 4),
        ("(KS) 2H 4H 6H 8H", 4),
        ("KS [2H, 4H, 6H and 8H]", 4),
        ("2H 4H (KS) 6H 8H", 4),
        ("2H 4H 6H 8H | KS", 4),
        ("2H+4H+6H+8H+KS", 4),
        ("['2H', '4H', '6H', '8H', 'KS']", 4),
        ("Hand: 5C, 6D, 7D, QH -- Starter: 6H", 10),
        ("Starter: KS Hand: 2H 4H 6H 8H", 4),
        ("2H 4H 6H 8H, KS cut", 4),
        ("2H 4H 6H 8H with a KS cut", 4),
        ("KS cut, 2H 4H 6H 8H", 4),
        ("Crib: 2H 4H 6H 8H Starter: KS", 0),
        ("2 3 Jh K 5h", 9),
        ("2, 4, 6, jack of hearts, cut 8 of hearts", 1),
        ("5, 5, 5, jack of hearts, cut 5 of hearts", 29),
    ],
)
def test_the_starter_is_found_and_our_first_line_reads_back(cli, cards, total):
    assert json.loads(cli(f'score "{cards}" --json')[1])["total"] == total
    assert in_a_sheet(cards, total).verdict == "right"
    out = cli(f'score "{cards}"')[1]
    assert cli(f"score {out.splitlines()[0]}")[1] == out


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ("2, 4, 6, 8 of hearts, cut king of spades", "write 2H 4H 6H 8H, and if not, 2 4 6 8H"),
        ("2, 4, 6, jack of hearts, cut king of spades", "write 2H 4H 6H JH"),
        ("246jh 5h", "write 2H 4H 6H JH"),
        ("2468h ks", "write 2H 4H 6H 8H"),
        ("2 4 6 8 ♥, ks", "write 2H 4H 6H 8H"),
        ("♥AKQJ ♠5", "write AH KH QH JH"),
        ("KS, 2H 4H 6H 8H", "write 2H 4H 6H 8H cut KS"),
        ("KS 2H-4H-6H-8H", "write 2H 4H 6H 8H cut KS"),
        ("KS 2H/4H/6H/8H", "write 2H 4H 6H 8H cut KS"),
        ("KS+2H/4H/6H/8H", "write 2H 4H 6H 8H cut KS"),
        ("5H 5D 5S + JC + 5C", "write 5H 5D 5S 5C cut JC"),
        ("5H 5D 5S (JC) (5C)", "write 5H 5D 5S 5C cut JC"),
        ("KS | 2H | 4H 6H 8H", "write KS 4H 6H 8H cut 2H"),
        ("KS Hand: 2H 4H 6H 8H", "label just one card"),
        ("Starter: KS 2H Hand: 4H 6H 8H", "label just one card"),
    ],
)
def test_what_is_ambiguous_is_refused_with_how_to_write_it(cli, cards, shown):
    status, out, error = cli(f'score "{cards}"')
    assert (status, out, shown in error) == (2, "", True), error
    assert shown in in_a_sheet(cards, 4).error


def test_a_card_that_the_shells_quotes_set_apart_is_the_starter(cli):
    assert cli('score KS "2H 4H 6H 8H" --expect 4')[0] == 0


def test_a_label_and_a_flag_or_a_column_must_agree(cli):
    assert "labelled as a hand" in cli("score Hand: 2H 4H 6H 8H KS --crib")[2]
    rows = ["Crib: 2H 4H 6H 8H,KS,no,0", "Hand: 2H 4H 6H 8H,KS,yes,0", "Crib: 2H 4H 6H 8H,KS,,0"]
    sheet = check_sheet(io.StringIO("\n".join(["hand,starter,crib,points", *rows])))
    assert [row.verdict for row in sheet] == ["unreadable", "unreadable", "right"]


def test_a_shared_suit_is_refused_wherever_it_matters_but_a_saved_record_still_reads(cli):
    assert "write 2H 4H 6H 8H" in cli("discard 2468h 9c ks")[2]
    for read, text in ((cb.with_suits, "2468h ks"), (Position, "0-0* 2468h 9c ks")):
        with pytest.raises(cb.NotationError, match="write 2H 4H 6H 8H"):
            read(text)
    assert Position("0-0* 2 4 6 8h play 8 9 2h") == Position("0-0* 2 4 6 8h play 892h")
    assert [each.claimed for each in Record("0-0* 2468h cut ks show 4").unsure] == [4]


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("js 2 4 8 6s", "leave a flush open: the total could be 1 or 6."),
        ("2H 4H 6H 8H K", "leave a longer flush open: the total could be 4 or 5."),
        ("J 2 4 6 8", "leave a flush and nobs open: the total could be 0, 1, 4 or 6."),
        ("J 2 4 6 8 --crib", "leave a flush and nobs open: the total could be 0, 1 or 6."),
        ("JH 2 2 4 8S", "cannot change the total."),
    ],
)
def test_score_says_what_the_missing_suits_leave_open(cli, cards, said):
    assert cli(f"score {cards}")[1].splitlines()[-1] == f"The missing suits {said}"


def test_a_label_settles_a_row_under_a_header_that_allows_either():
    rows = ["hand or crib,starter,points", "Crib: 2H 4H 6H 8H,KS,0", "Hand: 2H 4H 6H 8H,KS,4"]
    sheet = check_sheet(io.StringIO("\n".join([*rows, "Crib: 2H 4H 6H 8C,KS,0"])))
    assert ([row.verdict for row in sheet], sheet.notes) == (["right"] * 3, [])
