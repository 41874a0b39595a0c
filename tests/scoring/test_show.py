import itertools
from itertools import product

import pytest
from hypothesis import given, strategies as st

import cribbage as cb
from cribbage import testing
from cribbage._partial import PartHand, read_known
from cribbage.scoring import rank_sets
from tests import plain
from tests.helpers import texts
from tests.marks import slow_except

SIZES = {3: cb.FIVE_CARD, 4: cb.STANDARD, 5: cb.SEVEN_CARD}
ORDER = ["fifteen", "pair", "run", "flush", "nobs"]


def listed(items):
    return sorted((kind, sorted(cards), points) for kind, cards, points in items)


def items_of(score):
    return listed((item.kind.value, texts(item.cards), item.points) for item in score.items)


def check(hand, starter, rules):
    scorers = [(cb.score_hand, cb.hand_points, False)]
    if rules.crib_size == len(hand):
        scorers.append((cb.score_crib, cb.crib_points, True))
    by_rank = plain.rank_items([*hand, starter])
    for itemised, fast, crib in scorers:
        expected = by_rank + plain.suit_items(hand, starter, crib)
        score = itemised(hand, starter, rules=rules)
        assert items_of(score) == listed(expected)
        kinds = [ORDER.index(item.kind) for item in score.items]
        assert kinds == sorted(kinds)
        total = sum(points for _, _, points in expected)
        assert fast(hand, starter, rules=rules) == score.total == int(score) == total


@pytest.mark.parametrize("size", slow_except(SIZES, 3, 4))
def test_every_combination_of_ranks(size):
    for number, cards in enumerate(plain.every_rank_set(size + 1)):
        starter = cards.pop(number % len(cards))
        check(cards, starter, SIZES[size])


def test_a_remembered_hand_is_not_mistaken_for_a_larger_one():
    for cards in ["5C 5D 5H JS", "5C 5D 5H 2C JS", "5C 5D 5H JS 2C 2D", "5C 5D 5H JS KC KD"]:
        *hand, starter = cards.split()
        check(hand, starter, SIZES[len(hand)])


@pytest.mark.parametrize("size", slow_except(SIZES, 3, 4))
@pytest.mark.parametrize(
    "ranks", ["2468QK", "J468QK", "JJ68QK", "JJJ8QK", "JJJJQK", "J468QJ", "2468QJ"]
)
def test_every_kind_of_flush_and_nobs(ranks, size):
    for suits in product("CDHS", repeat=size + 1):
        cards = [rank + suit for rank, suit in zip(ranks[:size] + ranks[-1], suits, strict=True)]
        if len(set(cards)) == len(cards):
            check(cards[:-1], cards[-1], SIZES[size])


@pytest.mark.slow
@pytest.mark.parametrize(("size", "best"), [(3, 20), (4, 29), (5, 46)])
def test_the_best_hand(size, best):
    totals = set()
    for cards in plain.every_rank_set(size + 1):
        by_rank = sum(points for _, _, points in plain.rank_items(cards))
        ranks = [card[0] for card in cards]
        nobs = "J" in ranks and any(rank != "J" for rank in ranks)
        flush = size + 1 if len(set(ranks)) > size else size if len(set(ranks)) == size else 0
        totals.add(by_rank + nobs + flush)
    assert max(totals) == best == cb.Rules(players=3, dealt=size + 1, kept=size).best_hand


@given(testing.hands(9), st.integers(0, 8))
def test_the_categories_take_up_to_eight_cards(cards, place):
    hand = texts(cards)
    starter = hand.pop(place)
    categories = (cb.fifteens, cb.pairs, cb.runs, cb.flush, cb.nobs)
    found = [item for category in categories for item in items_of(category(hand, starter))]
    assert sorted(found) == listed(plain.show_items(hand, starter))


def test_categories_without_a_starter():
    assert cb.runs("AC 2C 3C 7D 8D 9D 9H").total == 9
    assert cb.runs("QC KC AC").total == 0
    assert cb.fifteens("").total == 0
    assert cb.flush("2H 4H 6H").total == 3
    assert cb.flush("2H 4H").total == 0
    assert cb.flush("2H 4H 6H 8H", crib=True).total == 0
    assert cb.flush("2H 4H 6H 8H", "KS", crib=True).total == 0
    assert cb.flush("2H 4H 6H 8H", "KH", crib=True).total == 5


@pytest.mark.parametrize("size", slow_except(SIZES, 3, 4))
def test_the_count_before_the_cut(size):
    rules = SIZES[size]
    flushes = [[rank + "H" for rank in ranks[:size]] for ranks in ("2468Q", "J5TQK")]
    for hand in [*plain.every_rank_set(size), *flushes]:
        by_rank = plain.rank_items(hand)
        flush = [("flush", hand, size)] if len({card[1] for card in hand}) == 1 else []
        scorers = [(cb.score_hand, cb.hand_points, by_rank + flush)]
        if size == rules.crib_size:
            scorers.append((cb.score_crib, cb.crib_points, by_rank))
        for itemised, fast, expected in scorers:
            assert items_of(itemised(hand, None, rules=rules)) == listed(expected)
            for cards in (hand, list(cb.Hand(hand)), cb.Hand(hand)):
                assert fast(cards, None, rules=rules) == sum(points for *_, points in expected)
        assert not cb.nobs(hand, None)


@pytest.mark.parametrize("scorer", [cb.score_hand, cb.score_crib, cb.hand_points, cb.crib_points])
def test_a_forgotten_starter_is_an_error(scorer):
    with pytest.raises(TypeError, match="starter"):
        scorer("5H 5D 5S JC")
    with pytest.raises(cb.HandError, match="not 5"):
        scorer("5H 5D 5S JC 5C", None)
    with pytest.raises(cb.HandError, match="twice"):
        scorer([cb.Card("5H")] * 4, None)


def test_heels():
    assert [str(card) for card in cb.DECK if cb.heels(card).total] == ["JC", "JD", "JH", "JS"]
    assert cb.heels("JH").items == (cb.ScoreItem(cb.ScoreKind.HEELS, "JH", 2),)


def test_items_list_their_cards_in_index_order():
    items = cb.score_hand("KH 9H 4H 6H", "5H").items
    found = sorted(" ".join(texts(item.cards)) for item in items)
    assert found == ["4H 5H 6H", "4H 5H 6H", "4H 5H 6H 9H KH", "5H KH", "6H 9H"]


def test_a_four_card_flush_does_not_count_in_the_crib():
    assert cb.crib_points("2H 4H 6H 8H", "KS") == 0
    assert cb.hand_points("2H 4H 6H 8H", "KS") == 4


def test_the_starter_neither_makes_a_flush_nor_is_nobs():
    assert cb.hand_points("2H 4H 6H 8S", "KH") == 0
    assert cb.hand_points("2C 4D 6H 8S", "JH") == 0


def test_a_double_double_run():
    assert cb.hand_points("3C 3D 4H 4S", "5C") == 20


def test_the_five_card_crib_has_four_cards():
    assert cb.crib_points("5H 5D 5S JC", "5C", rules=cb.FIVE_CARD) == 29


@pytest.mark.parametrize("scorer", [cb.score_hand, cb.score_crib, cb.hand_points, cb.crib_points])
def test_bad_hands_never_yield_a_number(scorer):
    # These fill the tables that the bad hands would then hit.
    cb.hand_points("5H 5D 5S", "JC", rules=cb.FIVE_CARD)
    scorer("5H 5D 5S JC", "5C")
    what = "crib" if "crib" in scorer.__name__ else "hand"
    for hand, starter, cause in [
        ("5H 5H 5S JC", "5C", "5H is given twice"),
        ("5H 5D 5S JC", "5H", "5H is given twice: the starter"),
        ("5H 5D 5S", "JC", f"^a {what} has 4 cards besides the starter, not 3"),
        ("5H 5D 5S JC QC", "5C", "not 5"),
    ]:
        with pytest.raises(cb.HandError, match=cause):
            scorer(hand, starter)
    with pytest.raises(TypeError, match=r"^rules must be Rules, not str"):
        scorer("5H 5D 5S JC", "5C", rules="standard")


@pytest.mark.parametrize("category", [cb.fifteens, cb.pairs, cb.runs, cb.flush, cb.nobs])
def test_the_categories_validate(category):
    with pytest.raises(cb.HandError, match="at most 8 cards, not 9"):
        category(cb.DECK[:9], "KS")
    with pytest.raises(cb.HandError, match="starter cannot be in the hand"):
        category("5H 6H", "5H")


def test_the_crib_flag_is_a_bool():
    with pytest.raises(TypeError, match=r"^crib must be bool"):
        cb.flush("2H 4H 6H 8H", crib="no")


def test_fifteens_of_fewer_cards_come_first():
    assert [len(item.cards) for item in cb.fifteens("AC 4C 5C 6C", "KD").items] == [2, 3, 3]


def test_a_first_flush_counts_as_a_hand():
    assert cb.hand_points("2H 4H 6H 8H", "KS") == 4


def test_the_sets_of_ranks():
    ranks = [tuple(map(plain.order, cards)) for cards in plain.every_rank_set(5)]
    assert list(rank_sets(5)) == ranks
    assert len(ranks) == 6_175


def test_typed_cards_and_ranks_alone():
    def count(text, ranks_only=False, crib=False, rules=cb.STANDARD):
        cards = read_known(" ".join(card[0] if ranks_only else card for card in text.split()))
        return PartHand.with_starter_last(cards, crib=crib, rules=rules).score.total

    assert count("2H 4H 6H 8H KS") == 4
    assert count("2H 4H 6H 8H KS", crib=True) == 0
    assert count("7H 8H JH QH KH", ranks_only=True) == 5
    assert count("2H 4H 6H KS", rules=cb.FIVE_CARD) == 3
    with pytest.raises(cb.HandError, match="give 4 cards and the starter, not 4 in all"):
        count("2H 4H 6H KS", crib=True, rules=cb.FIVE_CARD)


@pytest.mark.parametrize("points", [cb.hand_points, cb.crib_points])
def test_a_list_of_cards_is_checked_like_a_hand_once_the_tables_are_warm(points):
    cards = [cb.Card(name) for name in "5H 5D 5S 5C JC".split()]
    for order in itertools.permutations(cards):
        expected = plain.show(texts(order[:4]), str(order[4]))
        assert [points(list(order[:4]), order[4]) for _ in range(2)] == [expected] * 2
    for _ in range(2):
        assert points(list(cb.Hand("2H 4H 6H 8H")), "KS") == 4 * (points is cb.hand_points)
    for *hand, starter in itertools.permutations(cb.Hand("AC 2C 3C 4C 5C AD 2D 3D 4D"), 5):
        points(hand, starter)  # so that a look-up of the cards below would succeed
    for first, second in itertools.combinations(range(5), 2):
        twice = list(cb.Hand("AC 2C 3C 4C 5C"))
        twice[second] = twice[first]
        with pytest.raises(cb.HandError, match="twice"):
            points(twice[:4], twice[4])
    with pytest.raises(cb.HandError, match="has 5 cards"):
        points(cards[:4], cards[4], rules=cb.SEVEN_CARD)
