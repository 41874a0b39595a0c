from collections.abc import Sequence

import pytest
from hypothesis import given

from cribbage import DECK, Card, Hand, HandError, Play, Rank, Suit, testing
from tests import plain
from tests.helpers import texts


def test_the_deck():
    assert texts(DECK) == plain.PACK
    assert [card.index for card in DECK] == list(range(52))
    assert [card.pips for card in DECK] == [plain.pips(card) for card in plain.PACK]
    assert sorted(DECK[1::2] + DECK[::2]) == list(DECK)
    assert Card(Rank.FIVE, Suit.HEARTS) == Card("5H") == Card(Card("5H")) == Card(["5H"])


def test_a_card_is_neither_text_nor_a_number():
    assert Card("AC") != "AC"
    assert Card("AC") != 0
    with pytest.raises(TypeError):
        sorted([Card("AC"), 1])


@pytest.mark.parametrize(
    "parts", [(5, 2), (Rank.FIVE,), (Suit.HEARTS, Rank.FIVE), ("5", "H"), (5,)]
)
def test_a_card_needs_a_rank_and_a_suit(parts):
    with pytest.raises(TypeError):
        Card(*parts)


def test_a_hand_is_a_set():
    hand = Hand("KS 2C 5H")
    assert hand == Hand({"5H", "KS", "2C"}) == Hand(card for card in hand) != Hand("KS 2C")
    assert (str(hand), len(hand), "5h" in hand, "5D" in hand) == ("2C 5H KS", 3, True, False)
    assert hand.add("AC").remove("KS 2C") == Hand("AC 5H")
    with pytest.raises(TypeError):
        sorted([hand, hand])
    with pytest.raises(HandError, match="5D is not in the hand"):
        hand.remove("5D")
    with pytest.raises(HandError, match="5H is given twice"):
        hand.add("5H")


def test_a_play_is_ordered_and_stops_at_31():
    play = Play("KH QD 5S")
    assert play != Play("QD KH 5S")
    assert (play.total, len(play), "QD" in play, "QH" in play) == (25, 3, True, False)
    assert [play.accepts(card) for card in ("6C", "7C", "5S")] == [True, False, False]
    assert play.add("6C").total == 31
    with pytest.raises(HandError, match="from 25 to 32"):
        play.add("7C")
    with pytest.raises(HandError, match="5S is given twice"):
        play.add("5S")


@given(testing.cards() | testing.hands(6) | testing.plays())
def test_a_repr_rebuilds_its_value(value):
    assert eval(repr(value)) == value


def test_formatting_and_indexing():
    assert f"{Card('5H'):>3}|{Hand('5H AC'):<6}|{Play('5H AC')}" == " 5H|AC 5H |5H AC"
    assert Play("5H AC")[-1] == Card("AC")


@pytest.mark.parametrize(("kind", "order"), [(Hand, "2C 5H KD"), (Play, "KD 2C 5H")])
def test_a_hand_and_a_play_are_sequences(kind, order):
    value, cards = kind("KD 2C 5H"), tuple(map(Card, order.split()))
    assert isinstance(value, Sequence)
    assert (value[0], value[-1], value[1:], *reversed(value)) == (
        cards[0],
        cards[2],
        cards[1:],
        *cards[::-1],
    )
    assert [value.index(name) for name in order.split()] == [0, 1, 2]
    assert (value.count("5h"), value.count(Card("5S"))) == (1, 0)
