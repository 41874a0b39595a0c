"""The table's awards in records and positions."""

from pathlib import Path

import pytest

import cribbage as cb
from cribbage import Award
from cribbage.notation import Position, Record, read_records
from tests.helpers import VARIANTS, game_with_awards, sides
from tests.marks import slow

HANDS = "AC-AD-6H-8S (2C-QD) v 2D-5H-JS-KC (8C-9D)"
MUGGINS = "rules: muggins\n"


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("seeds", [range(12), slow(range(12, 150))])
def test_a_game_with_awards_is_written_and_read_whole(name, seeds):
    for seed in seeds:
        game = game_with_awards(VARIANTS[name], seed)
        for seat in (None, seed % game.rules.players):
            record = Record(text := str(Record.of(game, seat=seat)))
            assert str(record) == text
            assert (record.scores, record.outcome) == (game.state.scores, game.state.outcome), text
            assert game.rules.muggins or not record.miscounts, text
            if seat is None:
                assert record.game().actions == game.actions, text


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("seeds", [range(8), slow(range(8, 100))])
def test_a_result_may_follow_an_award_that_ends_the_game(name, seeds):
    rules = VARIANTS[name]
    for seed in seeds:
        game = game_with_awards(rules, seed)
        if not game.state.outcome:
            game = game.apply(Award(seed % rules.players, 200))
            result = "-".join(str(game.state.scores[side]) for side in sides(rules))
            record = Record(text := f"{Record.of(game, seat=0)}{result}")
            assert record.outcome == game.state.outcome, text
            assert "deal" not in [each.what for each in record.miscounts], text


@pytest.mark.parametrize(
    ("written", "award"),
    [
        ("(award 1 2)", Award(1, 2)),
        ("( Award: 0, +2, nobs is two )", Award(0, 2, "nobs is two")),
        ("(award 1 \u22125 a cut \u2013 twice)", Award(1, -5, "a cut \u2013 twice")),
        ('(award 0 -1"# (x) \\"y\\"")', Award(0, -1, '# (x) "y"')),
    ],
)
def test_how_an_award_may_be_written(written, award):
    record = Record(f"20-20* {HANDS} cut 7C play 8S {written} 5H # (award 0 +9)")
    assert record.game().actions[4:] == (cb.PlayCard(0, "8S"), award, cb.PlayCard(1, "5H"))
    assert str(record).endswith("5H # (award 0 +9)\n")


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("20-20* (award 0 +2)", (22, 20)),
        (f"20-20* {HANDS} cut JC (award 1 -30)", (20, 0)),  # after his heels
        (f"20-20* {HANDS} cut (award 1 -30) JC", (20, 2)),
        (f"20-20* {HANDS} cut 7C play 8S ... (award 0 -30) show 13", (13, 20)),
        (f"20-20* {HANDS} cut 7C show 13 (award 0 -40)", (0, 20)),
        (f"{MUGGINS}1-1* {HANDS} cut 7C play 8S (award 1 -5) (claim 2)", (1, 2)),
        (f"{MUGGINS}1-1* {HANDS} cut 7C play 8S (claim 2) (award 1 -5)", (1, 0)),
        (f"{MUGGINS}1-1* {HANDS} cut 7C play 8S (claim) (award 1 +5)", (1, 6)),
        (f"{MUGGINS}1-1* {HANDS} cut 7C play 8S (claim (award 1 -5) 2)", (1, 2)),
        (f"{MUGGINS}1-1* {HANDS} cut 7C show 10 (award 1 -5) (muggins 3)", (11, 3)),
        ("rules: five-card\n0-0* ? (award 0 -3) cut 5", (0, 0)),
        ("rules: five-card\n0-0* (award 1 +2) ?", (3, 2)),
        ("rules: five-card\n0-0* ? (award 0 -3)\n0*-0 ?", (0, 0)),
    ],
)
def test_an_award_is_pegged_where_it_stands(line, scores):
    record = Record(line)
    assert record.scores == Record(str(record)).scores == scores


def test_the_next_scores_must_allow_for_an_award():
    deal = f"50-50* {HANDS} cut 7C play 8S 5H 6H 2D AC AD KC JS show 13 4 5 (award 0 -20)\n"
    right = Record(deal).scores
    assert right[0] == 50 + 2 + 1 + 13 - 20  # a pair of aces and the go
    assert Record(deal + f"{right[0]}*-{right[1]}").miscounts == ()
    (miscount,) = Record(deal + f"{right[0] + 20}*-{right[1]}").miscounts
    assert "pegged 3, hand 13 and awards -20 make -4" in str(miscount)
    with pytest.raises(cb.RecordError, match="cannot go down"):
        Record(deal + f"29*-{right[1]}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0-0* (award 2)", "column 7: write an award with its seat"),
        ("0-0* award 0 +2", "column 6: write an award"),
        ("0-0* (award 0-2)", "write an award"),
        ("0-0* (award 0 2 5)", "write an award"),
        ("0-0* (award 0 1.5)", "write an award"),
        ("0-0* (award 0 1234567890)", "write an award"),
        ('0-0* (award 0 2 "open)', "write an award"),
        ('0-0* (award 0 2 "a\\z")', "backslash"),
        ("0-0* (award 2 +2)", "from 0 to 1"),
        ("now 5-5* ? (award 0 +2)", "without 'now'"),
        (f"{MUGGINS}5-5* {HANDS} cut 7C play 8S (claim) ... show (award 0 +1)", "still due"),
        ("5-5* ? resign (award 0 +2)", "over before this"),
        ("120-5* (award 0 +1) (award 0 -1)", "over before this"),
        (f"120-5* (award 0 +1) {HANDS}", "over before this"),
        (f"120-5* {HANDS} order (award 0 +1) 0 1", "over before this"),
        (f"120-5* {HANDS} cut 7C show (award 0 +1) 13", "over before this"),
        (f"5-5* {HANDS} cut 7C show (claim (award 0 +1) 13)", "no muggins"),
        (f"{MUGGINS}120-5* {HANDS} cut 7C play 8S (award 0 +1) (claim 0)", "over before this"),
        (f"{MUGGINS}120-5* {HANDS} cut 7C play 8S (award 0 +1) (muggins 0)", "over before this"),
        (f"{MUGGINS}5-5* {HANDS} cut 7C play (award 0 +1) (claim 0)", "must follow a card"),
        (f"{MUGGINS}5-5* {HANDS} (award 0 +1) (claim 0)", "not a card|in one pair"),
        ("5-5* ?\n(award 0 +2)", "in its deal's line"),
        ("60-50 (award 0 +2)", "no score has a star"),
        ("121-50 (award 0 +2)", "the game is over"),
    ],
)
def test_an_award_that_cannot_be_is_refused(line, cause):
    with pytest.raises(cb.RecordError, match=cause):
        Record(line)


def test_a_position_takes_an_award_into_its_scores():
    position = Position("100-110* 4-7-7-8 cut 7 play 7 (award 0 +5 renege) 7")
    assert position == Position("105-110* 4-7-7-8 cut 7 play 7 7")


def test_a_position_may_have_fewer_points_than_were_pegged_in_its_deal():
    position = Position("0-0* 2C-3D-TH-JS (7H-QD) cut 6S play 3D 4S 2C (award 0 -3)")
    assert position.scores == Position(str(position)).scores == (0, 0)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("100-119* play 7 (award 1 +2)\n100-121", (100, 121)),
        ("100-119* 2-3-3-5-9-Q (award 1 +2)\n100-121", (100, 121)),
        ("100-120* cut ? play 7 (award 0 +1)", (101, 120)),
    ],
)
def test_an_award_in_a_record_that_leaves_much_out(text, scores):
    record = Record(text)
    assert (record.scores, record.miscounts) == (scores, ())


def test_taking_points_back_cannot_end_a_game():
    record = Record("50-50* show (award 0 -1) 2 2 2 (award 0 -1)\n121-54")
    assert [each.what for each in record.miscounts] == ["deal"]


def test_saved_records_with_awards_open():
    saved = Path(__file__).parent.parent / "saved" / "awards.crib"
    records = list(read_records(saved))
    assert [record.game().state.scores for record in records] == [(25, 31), (50, 19)]
    assert "\n".join(map(str, records)) == saved.read_text()
