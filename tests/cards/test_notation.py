import itertools

import pytest
from hypothesis import given, strategies as st

from cribbage import (
    DECK,
    Card,
    CribbageError,
    Hand,
    HandError,
    NotationError,
    Play,
    Rank,
    with_suits,
)
from tests import plain
from tests.helpers import texts


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("5H", "5H|5h| 5H |5♥|5♡|5❤️|H5|h5|♥5|five of hearts|5 of hearts|FIVE OF HEARTS|🂵|5 ♥"),
        ("TD", "TD|10D|0D|10d|10♦️|D10|ten of diamonds|10 of Diamonds|[10D]|'TD'"),
        ("JS", "♠J|J♤|Jack of Spades|jack-of-spades|🂫"),
        ("JC", "🃛|Jack of Clubs|cj"),
        ("QS", "🂭"),
        ("KC", "🃞"),
        ("AS", "as|AS|ace of spades|🂡"),
    ],
)
def test_every_form_of_one_card(card, spellings):
    assert {str(Card(spelling)) for spelling in spellings.split("|")} == {card}


@pytest.mark.parametrize(
    "gap", ["", " ", "\u00a0", ",", ", ", ";", "-", "|", "+", "\t", "\n", "', '", "][", "\u2013"]
)
def test_any_gap_between_cards(gap):
    assert texts(Play(gap.join(["7c", "10H", "5♦", "AS"]))) == ["7C", "TH", "5D", "AS"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 5 J K", "with_suits"),
        ("5H 5", "missing a suit"),
        ("5H5", "missing a suit"),
        ("XH", "any ten-card"),
        ("1H", "'1' is not a rank"),
        ("11H", "'11' is not a rank"),
        ("13S", "'13' is not a rank"),
        ("joker", "no jokers"),
        ("🃏", "no jokers"),
        ("🂬", "knight"),
        ("🂠", "not one of the 52"),
        ("stats", "is not a card"),
        ("asks", "looks like a word"),
        ("5H or 6D", "'or' is not a card"),
        ("5H.6D", "is not a card"),
        ("5H" + " " * 9_999, "10,000"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Hand(text)


def test_text_at_the_limit_is_read():
    assert Hand("5H" + " " * 9_998) == Hand("5H")


@pytest.mark.parametrize("text", ["", "5H 6H"])
def test_a_card_is_exactly_one(text):
    with pytest.raises(NotationError, match="one card"):
        Card(text)


@pytest.mark.parametrize("cards", ["5H 5♥", ["5H", Card("5H")], itertools.cycle(DECK)])
def test_a_card_given_twice(cards):
    with pytest.raises(HandError, match="given twice"):
        Hand(cards)


@pytest.mark.parametrize("cards", [5, None, b"5H", [5], [["5H"]]])
def test_wrong_types(cards):
    with pytest.raises(TypeError):
        Hand(cards)


@given(st.text("0123456789AJQKTXcdhs♥♠ ,-of", max_size=12) | st.text(max_size=6))
def test_any_text_is_read_or_refused(text):
    try:
        hand = Hand(text)
    except CribbageError:
        return
    assert Hand(str(hand)) == hand


def test_with_suits_keeps_the_order():
    assert [card.rank for card in with_suits("5-5-J-K 4")] == [5, 5, 11, 13, 4]
    assert [card.rank for card in with_suits([Rank.TEN, "10", "ace"])] == [10, 10, 1]
    assert with_suits("") == ()


def test_with_suits_makes_no_flush_and_no_needless_nobs():
    for cards in plain.every_rank_set(5):
        for last in range(5):
            ranks = [card[0] for card in cards[last + 1 :] + cards[: last + 1]]
            *hand, starter = texts(with_suits(ranks))
            assert len({*hand, starter}) == 5
            assert not plain.suit_items(hand, starter, False) or ranks[:4] == ["J"] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 5 5 5 5", "more than four"),
        ("5H", "not a rank"),
        ("5 X", "ten-card"),
        ("11", "not a rank"),
    ],
)
def test_with_suits_refusals(text, cause):
    with pytest.raises(CribbageError, match=cause):
        with_suits(text)


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_every_card_in_words(case):
    ranks = "ace two three four five six seven eight nine ten jack queen king".split()
    suits = ["clubs", "diamonds", "hearts", "spades"]
    names = [case(f"{rank} of {suit}") for rank in ranks for suit in suits]
    assert texts(map(Card, names)) == texts(Hand(", ".join(names))) == plain.PACK


@pytest.mark.parametrize("text", ["5H/6H/JS", "5H, 6H and knave of spades", "5h & 6h AND Js"])
def test_lists_as_people_write_them(text):
    assert texts(Play(text)) == ["5H", "6H", "JS"]


@pytest.mark.parametrize(
    "text",
    [
        "A 3 T Jh K",
        "ace, three, ten, jack of hearts and king",
        "A310JhK",
        "a-3-10-J♥️-k",
        "A 3 0 J H K",
    ],
)
def test_ranks_and_cards_mixed(text):
    cards = with_suits(text)
    assert ([card.rank for card in cards], str(cards[3])) == ([1, 3, 10, 11, 13], "JH")


@pytest.mark.parametrize("text", ["5 that", "5 cat", "5 11H", "5 5Z"])
def test_words_are_not_mixtures(text):
    with pytest.raises(NotationError):
        with_suits(text)


def test_picking_from_a_hand_by_rank():
    hand = Hand("5H 5S 9C KD")
    assert (hand.pick("5 5"), hand.pick("5h 5"), hand.pick("nine")) == (
        Hand("5H 5S"),
        Hand("5H 5S"),
        Hand("9C"),
    )
    for text, cause in (("5", "5H or 5S"), ("Q", "no Q"), ("9 9", "no other 9"), ("9D", "not in")):
        with pytest.raises(HandError, match=cause):
            hand.pick(text)


def test_a_number_of_cards_is_not_picked_as_a_card():
    with pytest.raises(NotationError, match="could be a number of cards"):
        Hand("2C 5H 5S").pick("two 5s")
