"""Each well-known mistake is named where it gives the number claimed, and nowhere else."""

import random

import pytest

from cribbage._partial._claims import NO_HAND_MAKES
from cribbage.notation import Record
from cribbage.rules import BEST_HAND
from tests import plain
from tests.marks import slow


def hint_for_hand(cards, claim, crib=False):
    *held, starter = cards.split()
    held = "-".join(held)
    line = f"? crib {held} cut {starter} show ? ? {claim}" if crib else f"{held} cut {starter}"
    (miscount,) = Record(f"0-0* {line}" + ("" if crib else f" show {claim}")).miscounts
    assert miscount.as_dict()["hint"] == miscount.hint
    return miscount.hint


@pytest.mark.parametrize(
    ("cards", "crib", "claim", "words"),
    [
        ("2H 4H 6H 8H KS", True, 4, "flush in the crib"),
        ("2H 4H 6H 8H K", True, 4, "flush in the crib"),
        ("2H 4H 6H 8H KS", True, 5, None),
        ("2H 4H 6H 8H KS", False, 8, None),
        ("2H 4H 6H 8C KS", True, 4, None),
        ("2 4 6 8 K", True, 4, None),
        ("2H 4H 6H 8S KH", False, 4, "starter cannot make up a flush"),
        ("2C 4C 6C 8S KC", True, 4, "starter cannot make up a flush"),
        ("2H 4H 6H 8S KS", False, 4, None),
        ("2H 4H 6S 8S KH", False, 4, None),
        ("2C 4D 6H 8S JH", False, 1, "never nobs"),
        ("2C 4D 6H 8S QH", False, 1, None),
        ("2C 4D 6H JS 8H", False, 1, None),
        ("QC KD AH 7S 9H", False, 3, "ace is low"),
        ("JC QD KH AS 7H", False, 4, "ace is low"),
        ("KC AD 2H 7S 9H", False, 3, "ace is low"),
        ("QC KD KH AS 7H", False, 8, "ace is low"),
        ("QC KD AH 7S 9H", False, 4, None),
        ("QC KD 2H 7S 9H", False, 3, None),
        ("TC JD 2H 4S 8H", False, 2, "ten does not pair with a jack"),
        ("TC JD KH 4S 8H", False, 2, "ten does not pair with a jack"),
        ("TC JD KH 4S 8H", False, 4, "ten does not pair with a jack"),
        ("TC JD KH 4S 8H", False, 6, None),
        ("QC KD 2H 4S 8H", False, 2, None),
        ("9C JD 2H 3S 8H", False, 4, None),
        ("7C 8D 8H KS 2C", False, 4, "fifteen may have been missed: there are 2"),
        ("7C 8D 8H KS 2C", False, 3, None),
        ("2C 2D 4H 6S 8C", False, 0, None),
        ("9C TD JH JS KC", False, 5, "second run may have been missed: there are 2"),
        ("9C TD JH 2S KC", False, 0, None),
        ("9C TD JH JS KC", False, 2, None),
        ("2C 4D 6H 8S KC", False, 19, "no hand makes 19"),
        ("5C 5D 5H JS 5S", False, 27, "no hand makes 27"),
        ("5C 5D 5H JS 5S", False, 30, "no hand makes 30"),
        ("2C 4D 6H 8S KC", False, 18, None),
    ],
)
def test_the_show(cards, crib, claim, words):
    hint = hint_for_hand(cards, claim, crib)
    assert words in hint if words else hint is None


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("4 3 3 5 (15-5)", "repeated rank breaks a run"),
        ("7 6 6 8 (27-4)", "repeated rank breaks a run"),
        ("6 7 8 8 (29-5)", "repeated rank breaks a run"),
        ("7 6 6 9 (28-3)", None),
        ("7 6 6 8 (27-5)", None),
        ("K 9 T go go J (10-3)", "no run carries on"),
        ("K 9 T go go Q (10-3)", None),
        ("K 4 9 go go 9 (9-2)", "no pair carries on"),
        ("K 9 4 go go 9 (9-2)", None),
        ("Q K A (21-3)", "ace is low"),
        ("Q K 2 (22-3)", None),
        ("T J (20-2)", "ten does not pair with a jack"),
        ("9 J (19-2)", None),
        ("Q J (20-2)", None),
        ("J J (20-4)", None),
        ("4 6 5 (15-3)", "fifteen may have been missed"),
        ("4 4 (8-0)", None),
        ("K 9 4 8 (31-3)", "31 pegs two"),
        ("7 8 (15-3)", None),
    ],
)
def test_the_play(play, words):
    (miscount,) = Record(f"0-0* play {play}").miscounts
    assert words in miscount.hint if words else miscount.hint is None


def test_two_mistakes_that_give_one_number_are_both_named():
    first, second = hint_for_hand("2H 4H 8H JH TS", 4, crib=True), hint_for_hand("T T J 2 4", 6)
    assert "; or " not in first + second
    assert hint_for_hand("2H 4H TH JH TS", 6, crib=True) == (f"{first}; or {second}")


def test_an_unsure_claim_has_no_hint():
    (unsure,) = Record("0-0* 2-4-T-J cut T show 6").unsure  # a flush would make it
    assert unsure.hint is None


def test_a_missed_fifteen_or_run_is_named_only_where_the_hand_has_one():
    rng = random.Random(1)
    for _ in range(150):
        cards = rng.sample(plain.PACK[8:40], 5)
        items = plain.show_items(cards[:4], cards[4])
        true, runs = plain.show(cards[:4], cards[4]), [n for kind, _, n in items if kind == "run"]
        for claim in {*range(max(0, true - 5), true)} - {19}:
            hint, missed = hint_for_hand(" ".join(cards), claim) or "", true - claim
            assert ("fifteen" in hint) == (missed == 2 and "fifteen" in [i[0] for i in items])
            assert ("run" in hint) == (len(runs) > 1 and missed == runs[0])


@pytest.mark.parametrize("line", ["? cut 4 show {}", "show {}", "5-5-?-? cut 5 show {}"])
def test_a_total_that_no_hand_makes_is_wrong_though_the_cards_are_unknown(line):
    for claim in (19, 25, 26, 27):
        (miscount,) = Record(f"0-0* {line.format(claim)}").miscounts
        assert miscount.hint.startswith(f"no hand makes {claim}")
    assert not Record(f"0-0* {line.format(20)}").miscounts


def test_19_is_possible_with_seven_cards():
    assert not Record("rules: seven-card\n0-0* show 19").miscounts


@pytest.mark.parametrize("size", [3, 4, slow(5)])
def test_the_totals_that_no_hand_makes(size):
    found = set()
    for cards in plain.every_rank_set(size + 1):
        by_rank, ranks = sum(i[2] for i in plain.rank_items(cards)), [card[0] for card in cards]
        for starter in set(ranks):
            hand = list(ranks)
            hand.remove(starter)
            nobs = int("J" in hand and starter != "J")
            by_suit = {nobs} if hand.count("J") == 4 else {0, nobs}
            if len(set(hand)) == size:
                by_suit |= {size} if starter in hand else {size, size + 1 + nobs}
            found |= {by_rank + more for more in by_suit}
    assert set(range(BEST_HAND[size] + 1)) ^ found == set(NO_HAND_MAKES[size])
