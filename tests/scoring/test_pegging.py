import random
from itertools import product

import pytest
from hypothesis import given

import cribbage as cb
from cribbage import testing
from tests import plain
from tests.helpers import in_play, lay, texts


def check(cards):
    *play, card = cards
    assert cb.score_play(play, card).total == plain.peg(cards)
    assert cb.play_points(play, card) == cb.play_points(cb.Play(play), card) == plain.peg(cards)


def test_every_order_of_up_to_four_ranks():
    for size in range(1, 5):
        for ranks in product(plain.RANKS, repeat=size):
            cards = [rank + suit for rank, suit in zip(ranks, "CDHS", strict=False)]
            if plain.count(cards) <= 31:
                check(cards)


def test_long_counts_of_low_cards():
    rng = random.Random(1)
    for _ in range(1_000):
        cards = rng.sample(plain.PACK[:28], 10)
        for size in range(5, 11):
            if plain.count(cards[:size]) <= 31:
                check(cards[:size])


@given(testing.plays())
def test_any_play(play):
    for size in range(1, len(play) + 1):
        check(texts(play)[:size])


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        pytest.param("4H 6D 5S", 5, id="a run does not hide 15"),
        pytest.param("KS 9D 5C 4D 3H", 5, id="a run does not hide 31"),
        pytest.param("4C 2D 3H 4S", 3, id="an earlier equal rank does not hide a run"),
        pytest.param("6D 5S 6C", 0, id="no pair across another card"),
        pytest.param("2H 4H 6H 8H", 0, id="no flush"),
        pytest.param("7C 5C 3C AC 6C 2C 4C", 7, id="a run of seven"),
    ],
)
def test_known_faults_with_one_card(cards, points):
    *play, card = cards.split()
    assert cb.play_points(play, card) == points


@pytest.mark.parametrize(
    ("hands", "order", "pegged"),
    [
        pytest.param(
            "KS 9H 4C 2D|QD 8C 7S 6H", "KS QD 9H 2D 8C 4C 7S 6H", (2, 1), id="who leads after 31"
        ),
        pytest.param(
            "KS 9H 8C 7S|QD 2D 9C 7H",
            "KS QD 9H 2D 8C 9C 7S 7H",
            (3, 6),
            id="31 is not also last card",
        ),
        pytest.param(
            "AS AH 2C 3D|KD QH JS TC", "AS KD AH QH 2C 3D JS TC", (1, 1), id="a hand runs out"
        ),
        pytest.param(
            "KS 9D 8C 7C|9H 6S 5S 4S", "KS 9H 9D", (3, 0), id="a go does not score the pair again"
        ),
    ],
)
def test_known_faults_in_a_whole_play(hands, order, pegged):
    pegs = cb.score_pegging(hands.split("|"), order)
    assert tuple(sum(p.score.total for p in pegs if p.seat == seat) for seat in (0, 1)) == pegged
    assert lay(in_play(hands.split("|"), "3S"), order)[0].scores == pegged


@pytest.mark.parametrize(("seats", "size"), [(2, 1), (2, 3), (2, 4), (2, 8), (3, 4), (4, 4)])
def test_whole_plays_agree_with_the_plain_scorer(seats, size):
    rng, rules = random.Random(seats * size), cb.FIVE_CARD if size == 3 else None
    for _ in range(200):
        pack = rng.sample(plain.PACK, seats * size)
        hands = [pack[seat::seats] for seat in range(seats)]
        log = plain.play_out(hands, lambda seat, fit, table: rng.choice(fit), rules is not None)
        pegs = cb.score_pegging(hands, [card for _, card, _, _ in log], rules=rules)
        assert [[p.seat, str(p.card), p.total, p.score.total] for p in pegs] == log


def test_the_items_of_a_play():
    item, kind = cb.ScoreItem, cb.ScoreKind
    pegs = cb.score_pegging(["KS 9D 8C", "9H 7S 8S"], "KS 9H 9D 7S 8C 8S")
    assert [peg.score.items for peg in pegs[2:]] == [
        (item(kind.PAIR, "9H 9D", 2), item(kind.GO, "9D", 1)),
        (),
        (item(kind.FIFTEEN, "7S 8C", 2),),
        (item(kind.PAIR, "8C 8S", 2), item(kind.LAST_CARD, "8S", 1)),
    ]
    assert cb.score_play("KS 9D 5C 4D", "3H").items == (
        item(kind.THIRTY_ONE, "KS 9D 5C 4D 3H", 2),
        item(kind.RUN, "5C 4D 3H", 3),
    )


@pytest.mark.parametrize("scorer", [cb.score_play, cb.play_points])
def test_a_card_that_cannot_be_laid(scorer):
    scorer("5H", "5D")
    with pytest.raises(cb.HandError, match="5H is given twice"):
        scorer("5H", "5H")
    with pytest.raises(cb.HandError, match="over 31"):
        scorer("KH QH JH", "2C")


@pytest.mark.parametrize(
    ("order", "reason", "cause"),
    [
        ("QD", "out_of_turn", "seat 1 holds QD, but it is seat 0's turn"),
        ("AC", "card_not_held", "seat 0 does not hold AC"),
        ("KS QD 9H 2D 4C", "out_of_turn", "seat 0 holds 4C"),
        ("KS QD 9H 4C", "over_31", "4C would take the count from 29 over 31, and seat 0 has a"),
        ("KS QD 9H 2D 8C 4C 7S 6H AC", "game_over", "the play is over before AC"),
    ],
)
def test_an_order_that_could_not_happen(order, reason, cause):
    with pytest.raises(cb.IllegalActionError, match=cause) as caught:
        cb.score_pegging(["KS 9H 4C 2D", "QD 8C 7S 6H"], order)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("hands", "order", "rules", "cause"),
    [
        (["AC"], "", None, "2 to 4 hands, not 1"),
        (["AC", "2C", "3C", "4C", "5C"], "", None, "not 5"),
        (["AC", ""], "", None, "1 to 8 cards, not 0"),
        (["KS", cb.DECK[:9]], "", None, "not 9"),
        (["AC", "AC"], "", None, "AC is given twice"),
        (["AC", "2C"], "AC AC", None, "AC is given twice"),
        (["AC", "2C"], "", cb.STANDARD, "2 hands of 4 cards"),
    ],
)
def test_hands_that_could_not_be(hands, order, rules, cause):
    with pytest.raises(cb.HandError, match=cause):
        cb.score_pegging(hands, order, rules=rules)


def test_wrong_types():
    with pytest.raises(TypeError, match="indexed by seat"):
        cb.score_pegging("AC 2C", "AC")
    with pytest.raises(TypeError, match=r"^rules must be Rules"):
        cb.score_pegging(["AC", "2C"], "AC", rules="five-card")


def test_a_five_card_play_has_one_count():
    with pytest.raises(cb.IllegalActionError, match="over before 9C"):
        cb.score_pegging(["KS QS JS", "KD 9C 8C"], "KS KD QS 9C", rules=cb.FIVE_CARD)
