"""What the opponent is expected to lay, and so what it is believed to hold."""

from collections import Counter, defaultdict
from itertools import combinations
from math import exp

import pytest

import cribbage as cb
from cribbage.engine import WIN_CHANCE, Objective
from cribbage.engine._beliefs import guesses, nearness, their_hand
from cribbage.engine._opponent import SPREAD, Turn
from cribbage.engine._showing import crib_odds
from cribbage.models import count_of, model_for, odds_of
from cribbage.notation import Position
from cribbage.notation.internal import view_of
from tests import plain
from tests.helpers import in_play, known_view, lay, texts

LATE = (1,) * 4  # enough cards laid that the solved table has run out


def objective(rules=cb.STANDARD):
    return Objective(rules, 0, WIN_CHANCE, model_for(rules))


def turn(count, *, holes=99, other_cards=1, laid=LATE, rules=cb.STANDARD):
    return Turn(objective(rules), count_of(count), laid, holes, other_cards)


def chances(turn, *held):
    return {rank: chance for chance, rank, _ in turn.chances(held)}


def odds(gain):
    return 1 / (1 + exp(-gain / SPREAD))


def test_with_no_reply_to_fear_the_order_of_two_cards_is_worked_out():
    # On a ten, 5 then K is fifteen and a go. K then 5 is only the go.
    assert chances(turn([10], other_cards=0), 5, 13)[5] == pytest.approx(odds(2))
    assert chances(turn([10], other_cards=0, rules=cb.LOWBALL), 5, 13)[5] == pytest.approx(odds(-2))


def test_a_reply_and_the_answer_to_it_are_allowed_for():
    # On 20, with a 9 and a king, against one card of any rank.
    # After the king: an ace makes 31 against us, and anything else leaves us the go.
    king = (-2 + 12 * 1) / 13
    # After the 9: a 2 makes 31, an ace takes the go, and anything else leaves it to us.
    nine = (-2 - 1 + 11 * 1) / 13
    assert chances(turn([10, 12]), 9, 13)[13] == pytest.approx(odds(king - nine), abs=1e-6)


def test_a_pair_is_led_in_the_hope_of_a_pair_royal():
    assert turn([], other_cards=2).likeliest((8, 8, 9)) == (8, (8, 9))
    assert turn([], other_cards=2).likeliest((8, 9, 9)) == (9, (8, 9))


def test_the_first_cards_of_the_standard_play_go_by_the_solved_table():
    lead = chances(turn([], laid=(), other_cards=4), 4, 5, 9, 13)
    assert sum(lead.values()) == pytest.approx(1)
    assert lead[5] < 1e-4 < 0.5 < lead[4]


def test_anyone_takes_a_card_that_goes_out_and_in_lowball_nobody_does():
    assert chances(turn([8], holes=2, laid=(8,), other_cards=3), 7, 8, 9, 10)[10] < 1e-9
    assert chances(turn([8], holes=2, rules=cb.LOWBALL), 4, 8)[8] == pytest.approx(0)
    assert chances(turn([8], holes=3, rules=cb.LOWBALL), 4, 8)[8] > 1e-6


def test_the_end_comes_nearer_a_hole_at_a_time():
    assert [nearness(holes, 8, 16) for holes in (30, 16, 14, 12, 8, 1)] == [0, 0, 0.25, 0.5, 1, 1]


def likely(view, effort=200):
    found = guesses(view, objective(view.rules), effort)
    assert sum(guess.chance for guess in found) == pytest.approx(1)
    return found


def share(text, rank):
    return sum(guess.chance for guess in likely(view_of(Position(text))) if rank in guess.ranks)


def test_beliefs_follow_the_cards_seen_and_the_gos():
    start = "0-0* AC-AD-4H-KS (AH-6C) cut AS play"
    assert 0 == share(start, 1) < share(start, 13) < share(start, 12)
    assert share(f"{start} KS 9H AC 7S", 3) > 0 == share(f"{start} KS 9H AC 7S AD go", 3)


def test_a_card_that_was_not_laid_is_less_likely():
    # They lay the same card. Only on the king would a 5 have made fifteen.
    assert share("0-0* 2-7-9-K cut A play K Q", 5) < share("0-0* 2-7-9-K cut A play 9 Q", 5) / 2
    # The same holds past the table, where a ten would have made 31.
    assert (
        share("0-0* 2-4-9-K cut A play 2 Q 9 7", 10)
        < share("0-0* 2-4-9-K cut A play 2 Q 4 7", 10) / 2
    )


def test_odd_play_rules_nothing_out():
    assert 0 < share("0-0* 2-7-9-K cut A play 7 Q 2 A", 8) < 0.1


def test_a_pone_is_believed_to_keep_fives():
    assert share("0*-0 A-A-4-K (7-8) cut 9 play", 5) > 0.4  # of four random cards, 0.32


def test_a_dealer_who_must_peg_out_is_believed_to_keep_low_cards_and_not_tens():
    threes, tens = (
        [share(f"115-{score}* 6-7-9-K (7-8) cut 9 play", rank) for score in (105, 109, 113, 117)]
        for rank in (3, 10)
    )
    assert threes[0] < threes[1] < threes[2] == threes[3]
    assert tens[0] > tens[1] > tens[2] == tens[3]


def test_the_seat_to_play_has_a_card_that_fits():
    view = view_of(Position("0-0* 2-5-6-K cut 9 play K Q 5"))
    assert max(guess.ranks[0] for guess in likely(view)) == 6


def test_a_flush_is_believed_in_more_than_by_chance():
    view = view_of(Position("0-0* 2C-5C-6D-KD cut 9S play 2C 4H 5C 8H"))
    guess = next(each for each in likely(view) if each.ranks == (10, 12))
    shows = dict(guess.shows)
    assert list(shows) in ([3, 7], [7, 3])
    assert shows[7] > 3 / 16  # by chance, one way in sixteen


@pytest.mark.parametrize("starter", ["AH", "AS", "JH"])
@pytest.mark.parametrize("played", ["AC 7H AD 8H", "AC 7H"])
def test_every_holding_is_counted_with_its_flush_or_nobs(starter, played):
    state = in_play(["KS 4C AC AD", "QH 8H 7H 9H"], starter, crib="2C 3C 4D 6C")
    view, laid = known_view(lay(state, played)[0], 0), played.split()[1::2]
    seen = [*texts(view.discards), *texts(view.held), starter, *laid]
    expected = defaultdict(Counter)
    for cards in combinations([card for card in plain.PACK if card not in seen], 4 - len(laid)):
        expected[tuple(map(plain.order, cards))][plain.show([*laid, *cards], starter)] += 1
    hand, holdings = their_hand(view)
    assert {ranks: hand.totals(ranks) for ranks in holdings} == expected


def test_a_whole_hidden_hand_may_be_a_flush_in_any_suit():
    hand, _ = their_hand(view_of(Position("0-0* 2C-5C-6D-KD (3S-3D) cut 9H play")))
    # 2 4 8 J counts 2 with the 9. Spades, diamonds and hearts each have all four.
    assert hand.totals((2, 4, 8, 11)) == {2: 142, 3: 47, 6: 2, 8: 1}


@pytest.mark.parametrize("thrown", ["6H 7H", "JH 7S"])
def test_the_cribs_odds_are_those_of_every_pair_of_cards(thrown):
    state = in_play(["KS 4C AC AD", "QD 8C 8S 9C"], "5H", crib=f"{thrown} 2C 3C")
    view = next(v for v in (known_view(state, s) for s in (0, 1)) if "2C" not in texts(v.discards))
    model = model_for(cb.STANDARD)
    rates = model.role(dealer=view.seat != view.dealer).throws.rates
    rate = dict(zip(cb.scoring.rank_sets(2), rates, strict=True))
    unseen = [card for card in plain.PACK if card not in [*texts(view.hand), *thrown.split(), "5H"]]
    cribs = [
        (plain.show([*thrown.split(), *two], "5H", True), rate[tuple(map(plain.order, two))])
        for two in combinations(unseen, 2)
    ]
    assert crib_odds(view, model) == pytest.approx(odds_of(cribs))
