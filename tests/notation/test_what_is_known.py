"""A record or a position neither loses nor invents anything."""

import io
import pickle
from itertools import product

import attrs
import pytest

import cribbage as cb
from cribbage.notation import Position, Record, read_records
from cribbage.players import advise, review, summarize, win_chance
from tests.helpers import every_shape_of_rules, random_game

DEAL = "0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A (31-4) 2 K (12-1) show 13 4 5"
# The pone pegs nothing and holds nothing, unless it is a flush. The dealer pegs 2.
BRINK = "118-100* 2-4-6-8 (9-9) v 3-3-7-9 (T-Q) cut K play 2 7 4 3 6 3 8 9"


def found(record):
    return [
        [(each.line, each.seat, each.what, each.claimed, each.right) for each in doubts]
        for doubts in (record.miscounts, record.unsure)
    ]


def test_every_valid_rules_survives():
    flags = [name for name, field in attrs.fields_dict(cb.Rules).items() if field.default is False]
    tried = 0
    for rules, flag, target in product(
        [*cb.PRESETS.values(), *every_shape_of_rules()], flags, (61, 91)
    ):
        try:
            rules = attrs.evolve(rules, target=target, **{flag: True})
        except cb.RulesError:
            continue
        tried += 1
        assert Record(str(Record.of(cb.Game.at_table(rules, dealer=0)))).rules == rules
    assert tried > 200
    huge = cb.Rules(skunk_margins=[10**200])
    assert Record(str(Record.of(cb.Game.start(huge)))).rules == huge


@pytest.mark.parametrize(
    "words", ["five-card seven-card", "standard short game", "lowball captains"]
)
def test_two_presets_are_an_error(words):
    with pytest.raises(cb.RecordError, match="just one preset"):
        Record(f"rules: {words}")


@pytest.mark.parametrize(
    ("text", "wrong", "unsure"),
    [
        ("119-100* 5-5-5-J cut K show 20\n121-103", [], []),
        ("119-100* 5-5-5-J cut K show 20\n119-121", [(2, 0, "deal", 0, 20)], []),
        ("119-100* 5-5-5-J cut K show 20\n120-103", [(2, 0, "deal", 1, 20)], []),
        ("119-100* 5-5-5-J cut K\n119-121", [], []),  # the dealer may have pegged out
        ("100-100* 5-5-5-J cut K\n119*-103", [(2, 0, "deal", 19, 20)], []),
        (f"{BRINK}\n121-102", [], [(2, 0, "deal", 3, 0)]),
        (f"{BRINK}\n121-103", [(2, 1, "deal", 3, 2)], [(2, 0, "deal", 3, 0)]),
        (f"{BRINK.replace('2-4-6-8', '2C-4D-6-8')}\n121-102", [(2, 0, "deal", 3, 0)], []),
        # A slip of the pen on one line is not held against the next.
        (f"{DEAL}\n18*-10 5-5-5-J cut K show 0 20 0\n37-10*", [(2, 0, "deal", 18, 17)], []),
        # Cards that are known limit what the others can make.
        ("0-0* 5-5-5-J show 12", [(1, 0, "hand", 12, 14)], []),
        ("0-0* 2C-4D-6H-8S show 9", [(1, 0, "hand", 9, 0)], []),
        ("0-0* 5-5-5-J show 20 30", [(1, 1, "hand", 30, 0)], []),
        ("0-0* 2-4-6-8 (5-5) cut K show 0 ? 4", [(1, 1, "crib", 4, 6)], []),
        ("0-0* 2-4-6-J v JH-Q-Q-K cut 8H show 1", [(1, 0, "hand", 1, 0)], []),
        ("0-0* 2-4-6-J v JS-Q-Q-K cut 8H show 1", [], [(1, 0, "hand", 1, 0)]),
    ],
)
def test_every_score_is_checked_by_what_is_written(text, wrong, unsure):
    assert found(Record(text)) == [wrong, unsure]


def test_muggins_for_nobs_is_unsure():
    deal = "rules: muggins\n0-0* 2-4-6-J (9-9) v 3-3-7-9 (T-Q) cut K play 2 7 4 3 6 3 J 9"
    record = Record(f"{deal} show 0 (muggins 1) 4 2\n0*-9")
    assert record.miscounts == ()
    assert [each.seat for each in record.unsure if each.what == "deal"] == [0, 1]
    assert not Record(f"{deal} show 0 (muggins 1) 4 2\n1*-8").miscounts  # a false challenge
    assert len(Record(f"{deal} show 0 (muggins 1) 4 2\n0*-10").miscounts) == 1


def test_in_muggins_the_go_after_a_winning_card_may_be_left_out():
    deal = "rules: muggins\n119-0* 6-9-K-K v 7-8-9-K cut A play 6 K K (26-{}) go go"
    assert [len(Record(deal.format(n)).miscounts) for n in (2, 3, 4)] == [
        0,
        0,
        1,
    ]


def test_two_claims_for_one_card_are_both_checked():
    assert found(Record("rules: muggins\n0-0* play 7 8 (15-3) (claim 2)"))[0] == [
        (2, 1, "play", 3, 2)
    ]


def test_a_winner_is_not_guessed():
    deal = "120-113* 2-4-6-J (9-9) v 3-3-7-9 (T-Q) cut K play 2 7 4 3 6 3 J 9"
    assert Record(deal).winner is None  # the jack may be nobs, which is counted first
    assert Record(deal.replace("6-J ", "6C-JH ").replace("cut K", "cut KS")).winner == 1
    with pytest.raises(cb.RulesError, match="does not say who won"):
        summarize([Record(deal)])


def test_a_hidden_hand_is_not_made_up():
    position = Position("100-110* 2-4-6-8 cut 3 show 7")
    assert str(position) == "100-110* 2-4-6-8 cut 3 show 7"
    # They need 11 from a hand and a crib, which they often miss; and then we are far behind.
    assert 0 < win_chance(position) < 0.2
    waiting = Position("100*-110 2-4-6-8 cut 3 show (claim)", rules=cb.Rules(muggins=True))
    assert win_chance(waiting) == win_chance(Position("100*-110 2-4-6-8 cut 3 show"))


def test_equal_positions_get_equal_advice():
    one, other = Position("0*-0 7-7-Q-7-4-2"), Position("0*-0 2-4-7-7-7-Q")
    assert (one, advise(one)) == (other, advise(other))


def test_a_card_laid_by_its_rank_is_whichever_fits():
    assert str(Position("0-0* J-JS-2-3 cut A play J 6 JH")) == "0-0* 2-3-JH-JS cut A play JS 6 JH"
    position = Position("0-0* 5H-5S-2C-3C (9C-9D) cut AC play 5 6D")
    assert str(position).endswith("play 5 6D")  # it could be either
    assert {each.move for each in advise(position)} == {"Play 2C", "Play 3C", "Play 5"}
    assert [card.rank for card in position.view().hand] == [2, 3, 5]


def test_a_throw_is_not_made_up_from_the_crib():
    with pytest.raises(cb.RecordError, match="does not give seat 0's cards"):
        review(Record("0-0* 2-4-6-8 crib 5-5-9-K cut A"), 0)
    (move,) = review(Record("0-0* 2-4-6-8 v ?-?-?-? (9-K) crib 5-5-9-K cut A"), 0).moves
    assert move.as_dict()["played"] == "Throw 5 5"


def test_a_claim_that_suits_decide_is_not_reviewed():
    moves = review(Record("rules: muggins\n0-0* 2-4-6-8 (9-9) cut K show 4"), 0, effort=1).moves
    assert [move.kind for move in moves] == ["discard"]


@pytest.mark.parametrize(
    ("rules", "play"),
    [
        (cb.Rules(muggins=True), "K (20)"),
        (cb.Rules(muggins=True, muggins_in_play=False), "K (15-3)"),
    ],
)
def test_in_muggins_only_a_claim_may_be_wrong_in_a_position(rules, play):
    with pytest.raises(cb.NotationError, match="but K"):
        Position(f"0-0* 2-3-3-5 play 5 {play}", rules=rules)


@pytest.mark.parametrize(
    "text",
    ["0-0* RESİGN", "0-0* resıgn", "0-0* play 5 (CLAİM 2)", "0-0* ſhow 2", "0-0* crıb 5"],  # noqa: RUF001
)
def test_letters_that_only_look_like_ours(text):
    with pytest.raises(cb.RecordError, match="is not a card"):
        Record(f"rules: muggins\n{text}")


def test_no_control_character_is_passed_on():
    odd = "\x1b[2J\x07\x0b\x85\u2028\u202e\t."
    text = f"Club{odd}\nplayers: N{odd}, S\n#{odd}\ncut for deal 9 2 #{odd}\n0-0* play 7 (8) #{odd}"
    record = Record(text)
    assert all(line.isprintable() for line in [*str(record).split("\n"), str(record.miscounts[0])])
    assert (record.names[0], Record(str(record))) == (f"N{odd}", record)


def test_a_line_that_is_too_long_is_refused_before_it_is_read():
    text = "a" + " " * 99_000 + "b"
    for read in (Record, Position, lambda text: list(read_records(io.StringIO(text)))):
        with pytest.raises(cb.RecordError, match="limited to 10,000 characters"):
            read(text)


def test_messages_use_the_players_names():
    text = f"players: North, South\n{DEAL}\n"
    assert str(Record(text + "18*-10").miscounts[0]) == (
        "North gained 18 in the deal before, but pegged 4 and hand 13 make 17"
    )
    assert str(Record(text + "17*-27").miscounts[0]).endswith("pegged 1, hand 4 and crib 5 make 10")
    assert str(Record(text.replace("4 5", "3 5")).miscounts[0]).startswith("South claimed 3")
    with pytest.raises(cb.RecordError, match="South holds J, but it is North's turn"):
        Record(text.replace("8 J", "J 8"))
    with pytest.raises(cb.RecordError, match="passes to North"):
        Record(text + "17-10*")


def test_an_error_has_its_place_or_none():
    with pytest.raises(cb.RecordError) as caught:
        Record("date: 1\n0-0* 2-3-4-X")
    assert (caught.value.line, caught.value.column) == (2, 12)
    with pytest.raises(cb.RecordError) as caught:
        cb.loads("{}", cb.Game)
    assert (caught.value.line, caught.value.column) == (None, None)


@pytest.mark.parametrize(
    "text",
    [
        "0-0* 2-3C-4C-5C-6C-7C",
        "0-0* 2C-3C-4C-5C cut 7C play",
        "0-0* 2C-3C-4C-5C (9C-9D) play",
        "0-0* 2C-3C-4C-5C (9C-9D) cut 7C play 2C K",
        "0-0* 2C-3C-4C-5C (9C-9D) cut 7C show",
    ],
)
def test_a_view_needs_all_that_the_seat_has_seen(text):
    with pytest.raises(cb.RecordError, match="every card that seat 0 has seen"):
        Position(text).view()


def test_a_positions_view_is_the_games():
    for moves in range(12):
        game = random_game(seed=moves, moves=moves, scores=(30, 40))
        view = game.view(0)
        if view.phase is not cb.Phase.DISCARD:  # where it does not say who else has thrown
            assert Position.of(view).view() == view
    assert Position("5-9*").view() == cb.view_for(cb.new_game(dealer=1, scores=(5, 9)), 0)
    assert game.rules is cb.STANDARD


def test_a_record_of_a_game_is_that_of_its_text():
    game = random_game(cb.Rules(muggins=True), metadata={"names": ["N", "S"], "date": "today"})
    record = Record.of(game)
    for twin in (Record(str(record)), pickle.loads(pickle.dumps(record))):
        assert twin.miscounts == record.miscounts != ()
        assert list(map(str, twin.miscounts)) == list(map(str, record.miscounts))
        assert (twin.scores, twin.names) == (game.state.scores, ("N", "S"))
    with pytest.raises(cb.RecordError, match="limited to 10,000 characters"):
        Record.of(game.with_metadata({"note": "a" * 10_000}))


def test_a_position_keeps_a_throw_that_the_crib_gave_away():
    position = Position("0-0* 2-4-6-8 v ?-?-?-? (9-K) crib 5-5 cut A")
    assert str(position) == "0-0* 2-4-6-8 (5-5) v ?-?-?-? (9-K) crib 5-5-9-K cut A play"
    assert Position(str(position)) == position


@pytest.mark.parametrize(
    ("own", "other", "show"),
    [("(AS-5D)", " (5C-6H)", "? ?"), ("(AS-?)", " (5C-?)", "3 4"), ("(AS-?)", "", "3 4")],
)
def test_a_position_writes_each_throw_once_while_the_crib_is_claimed(own, other, show):
    rules = cb.Rules(muggins=True)
    cards = f"0-0* TC-TD-JS-KS {own} v 2D-7D-7H-TH{other} cut 2S"
    position = Position(f"{cards} show 3 4 2 (muggins)", rules=rules)
    assert str(position) == f"{cards} show {show} 2 (muggins)"
    assert Position(str(position), rules=rules) == position


def test_a_pair_that_is_laid_by_its_rank_is_laid_in_order_of_suit():
    record = Record("0-0* 5S-5H-2C-3C (9C-9D) v 6D-7D-8D-KD (AC-AD) cut 4C play 5 6 5")
    assert record.game().state.play == cb.Play("5H 6D 5S")
