import operator
import random
from collections.abc import Sequence
from typing import NamedTuple

import attrs
import numpy as np
import pytest
from hypothesis import given

from cribbage import (
    DECK,
    Card,
    Hand,
    HandError,
    NotationError,
    Play,
    Rank,
    Suit,
    hand_points,
    testing,
)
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


RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()
SUITS = {"C": ("clubs", "♣"), "D": ("diamonds", "♦"), "H": ("hearts", "♥"), "S": ("spades", "♠")}


@pytest.mark.parametrize("text", plain.PACK)
def test_a_card_from_its_parts_and_in_words(text):
    card, number, (suit, symbol) = Card(text), plain.order(text), SUITS[text[1]]
    word, figure = RANK_WORDS[number - 1], "10" if number == 10 else text[0]
    for rank in (number, np.uint8(number), card.rank, text[0], f" {figure} ", word.title()):
        for its_suit in (card.suit, text[1].lower(), suit.upper(), suit[:-1], symbol + "\ufe0f"):
            assert (Card(rank, its_suit), Rank(rank), Suit(its_suit)) == (
                card,
                card.rank,
                card.suit,
            )
    assert (card.name, card.symbol) == (f"{word} of {suit}", figure + symbol)
    for written in (card.name, card.symbol, f"{word}_of_{suit}", f"{figure}_{suit}".upper()):
        assert Card(written) is card


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ((5, 2), "number the suits differently"),
        ((Rank.FIVE,), "needs a suit too"),
        ((Suit.HEARTS, Rank.FIVE), "a rank is .* not Suit"),
        ((Suit.HEARTS, "H"), "a rank is .* not Suit"),
        ((5.0, "H"), "not float"),
        ((True, "H"), "not bool"),
        ((5,), "not int"),
    ],
)
def test_a_card_needs_a_rank_and_a_suit(parts, cause):
    with pytest.raises(TypeError, match=cause):
        Card(*parts)


@pytest.mark.parametrize(
    ("rank", "suit", "cause"),
    [
        (0, "H", r"from 1 \(ace\) to 13 \(king\), not 0"),
        (14, "H", "not 14"),
        ("5H", Suit.HEARTS, "'5H' is not a rank"),
        ("11", "H", "'11' is not a rank"),
        ("", "H", "'' is not a rank"),
        ("H", "5", "'H' is not a rank"),
        (5, "2", "'2' is not a suit"),
        (5, "", "'' is not a suit"),
        (5, "hats", "'hats' is not a suit"),
        (5, "H S", "'H S' is not a suit"),
    ],
)
def test_parts_that_make_no_card(rank, suit, cause):
    with pytest.raises(NotationError, match=cause):
        Card(rank, suit)


def test_an_underscore_for_a_missing_card_is_not_passed_over():
    with pytest.raises(NotationError, match="'_' is not a card"):
        Hand("5H _ 6H")


class Theirs:
    class Card:
        rank, suit = 5, "H"

    class Pair(NamedTuple):
        rank: str = "5"
        suit: str = "H"


@pytest.mark.parametrize("kind", [Theirs.Card, Theirs.Pair])
@pytest.mark.parametrize(
    "use", [Card, lambda card: Hand([card]), lambda card: hand_points("AC 2C 3C 4C", card)]
)
def test_another_programs_card_is_named_in_full_and_not_guessed_at(kind, use):
    named = rf"not tests\.cards\.test_values\.Theirs\.{kind.__name__}; pass text"
    with pytest.raises(TypeError, match=named):
        use(kind())


def test_hands_combine_as_sets_do():
    rng = random.Random(1)
    for _ in range(300):
        one, other = (set(rng.sample(plain.PACK[38:46], rng.randint(0, 5))) for _ in range(2))
        for combine in (operator.or_, operator.and_, operator.sub):
            found, expected = combine(Hand(one), Hand(other)), Hand(combine(one, other))
            assert attrs.astuple(found, recurse=False) == attrs.astuple(expected, recurse=False)
        assert (Hand(one) <= Hand(other), Hand(one) >= Hand(other)) == (one <= other, one >= other)


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.le])
@pytest.mark.parametrize("other", [Card("5H"), Play("5H"), "5H"])
def test_hands_combine_only_with_hands(combine, other):
    with pytest.raises(TypeError):
        combine(Hand("5H 6H"), other)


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
