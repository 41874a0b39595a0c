"""A suit that is not written is averaged over, and is never made up."""

import io
import pickle
import random
from collections import Counter
from itertools import product
from statistics import mean

import pytest

import cribbage as cb
from cribbage import svg
from cribbage._expert._beliefs import their_hand
from cribbage._partial import named_in, points_by_suit, read_known
from cribbage.analysis import check_sheet, rank_discards
from cribbage.notation import Position, Record, view_in
from cribbage.players import advise, review, summarize, win_chance
from tests import plain
from tests.helpers import texts


def suitings(written):
    """Return every way to give suits to the cards that have none."""
    choices = [[card] if card[1:] else [card + suit for suit in "CDHS"] for card in written]
    return [cards for cards in product(*choices) if len(set(cards)) == len(cards)]


def nobs(hand, starter):
    return "J" + starter[1] in hand


@pytest.mark.parametrize("size", [3, 4])
def test_flush_and_nobs_have_their_true_chances(size):
    rng, pack = random.Random(size), [c for c in plain.PACK if c[0] in "45J" or c[1] == "H"]
    for _ in range(60):
        cards = rng.sample(pack, size + 3)
        written = [card[: rng.choice([1, 2])] for card in cards[: size + 1]] + cards[size + 1 :]
        known, crib, ways = read_known(" ".join(written)), rng.random() < 0.5, suitings(written)
        expected = Counter()
        for each in ways:
            points = {kind: n for kind, _, n in plain.suit_items(each[:size], each[size], crib)}
            expected[points.get("flush", 0), points.get("nobs", 0)] += 1 / len(ways)
        found = points_by_suit(known[:size], known[size], named_in(known), crib=crib)
        assert {(flush, jack): chance for flush, jack, chance in found} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("keep", "throw"),
    [
        ("2C 5D J KS", "8 9"),
        ("2C 5D 8H KH", "9H J"),
        ("5C 5 JS KD", "J 5"),
        ("2H 4H 6H JH", "K 2"),
        ("2H 4H 6H 8", "QH KH"),
    ],
)
@pytest.mark.parametrize("scores", ["0*-0", "0-0*"])
def test_a_throw_is_worth_its_mean_over_every_choice_of_suits(keep, throw, scores):
    hands, cribs, has_suits = [], [], all(card[1:] for card in keep.split())
    for cards in suitings([*keep.split(), *throw.split()]):
        for starter in set(plain.PACK) - set(cards):
            by_rank = sum(points for *_, points in plain.rank_items([*cards[:4], starter]))
            no_flush = by_rank + nobs(cards[:4], starter)
            hands.append(plain.show(cards[:4], starter) if has_suits else no_flush)
        options = rank_discards(cards, dealer=scores == "0*-0")
        cribs += [each.crib_mean for each in options if set(texts(each.discard)) == set(cards[4:])]
    advice = advise(Position(f"{scores} {keep} {throw}"))
    (found,) = [each for each in advice if sorted(each.as_dict()["cards"]) == sorted(throw.split())]
    assert found.parts["hand"] == pytest.approx(mean(hands))
    assert abs(found.parts["crib"]) == pytest.approx(mean(cribs))


def test_a_jack_kept_makes_nobs_with_nearly_a_quarter_of_the_cuts():
    # Twelve other cards have its suit, and each of the five beside it is one a quarter of the time.
    best = advise(Position("0*-0 2-5-8-9-J-K"))[0]
    assert (best.move, best.parts["hand"]) == ("Throw 8 9", pytest.approx((282 + 10.75) / 46))


@pytest.mark.parametrize(
    ("text", "best", "worse"),
    [("0-0* 4-4-9-9-J-Q", "9 Q", "J Q"), ("112-108* 6-8-9-T-T-J", "6 8", "6 J")],
)
def test_a_jack_is_not_thrown_to_them_for_want_of_a_suit(text, best, worse):
    assert [each.move for each in advise(Position(text))[:2]] == [f"Throw {best}", f"Throw {worse}"]


def test_a_reason_gives_no_exact_number_of_cuts_that_depends_on_a_suit():
    reasons = {each.move: each.reason for each in advise(Position("118-108* 2-4-6-8-J-K"))}
    assert "and about " in reasons["Throw 8 K"]
    assert "about" not in reasons["Throw 8 J"]


@pytest.mark.parametrize(
    ("line", "rank"),
    [
        ("116-115* 2C-4C-6C-8C (9D-QS) cut {} play", "K"),  # our flush may be longer
        ("118-115* 2C-4D-8C-{} (9D-QS) cut KH play", "J"),  # we may have nobs
        ("90*-112 2C-4D-8C-KS (9D-QS) cut {} play 3H 4D 7H 8C", "A"),  # they may, or a flush
        ("90*-112 2C-4D-8C-KS (9D-QS) cut AH play 3H 4D {} 8C", "7"),
        ("90*-115 2C-4D-8C-KS (9D-QS) cut AH play 3S 4D {} 8C", "J"),
        ("105-108* 2C-4D-8C-KS (9H-{}) cut AH play", "J"),  # and so may their crib
    ],
)
def test_a_chance_is_near_its_mean_over_the_suits(line, rank):
    chances = [win_chance(Position(line.format(rank + suit)), effort=3) for suit in "CDHS"]
    found = win_chance(Position(line.format(rank)), effort=3)
    assert found == pytest.approx(mean(chances), abs=(max(chances) - min(chances)) / 8)


def test_our_nobs_is_not_a_jack_that_is_named_elsewhere():
    view = view_in(Position("0-0* 2C-4D-8C-J (9D-QS) cut KH play 2C JS"))
    assert view.scores_of(view.held).distribution == pytest.approx({0: 2 / 3, 1: 1 / 3})


def test_their_hand_of_ranks_alone_has_the_scores_of_every_choice_of_suits():
    hand, _ = their_hand(view_in(Position("0-0* 2C-4H-8C-KS (9D-QS) cut A play 2C 3 4H 7H")))
    ways = suitings("3 7H 8 J A 2C 4H 8C KS 9D QS".split())
    scores = Counter(plain.show(cards[:4], cards[4]) for cards in ways)
    found = hand.totals((8, 11))
    assert found == pytest.approx({n: 3 * 4 * times / len(ways) for n, times in scores.items()})
    assert hand.flushes[8, 11] == pytest.approx(1 / 4 / 3 / 4)


@pytest.mark.parametrize(
    "line",
    [
        "120-118* 2H-4C-8D-J{} (9C-KD) cut Q{} show (claim)",
        "100*-110 2H-4C-8D-KS (9C-KD) v 2S-4S-8C-J{} cut Q{} show (claim 0) (muggins)",
    ],
)
def test_a_call_in_muggins_is_averaged_over_the_suits_that_decide_it(line):
    def position(*suits):
        return Position(line.format(*suits), rules=cb.Rules(muggins=True))

    chances = [win_chance(position(*suits)) for suits in product("CDHS", repeat=2)]
    assert win_chance(position("", "")) == pytest.approx(mean(chances), abs=0.003)
    advice = advise(position("", ""))
    assert {each.action.points for each in advice[:2]} == {0, 1}
    reasons = ["the true count with some of the missing suits"] * 2 + ["not the true count"]
    assert [each.reason for each in advice[:3]] == reasons


@pytest.mark.parametrize(
    ("line", "true"),
    [
        ("0-0* 2-4-8-K cut Q show (claim)", {0}),  # we would have said so, had we a flush
        ("0*-0 2-4-8-K v 2-4-8-Q cut 6 show 0 (muggins)", {0, 4, 5}),
        ("0*-0 2-4-8-K v 2-4-8-Q cut 6 show 4 (muggins)", {0, 1}),  # so theirs is a flush
    ],
)
def test_the_calls_that_may_be_true_come_first(line, true):
    # By these rules a false call pays, so it would come first on its points.
    rules = cb.Rules(muggins=True, lowball=True, own_penalties=False)
    advice = advise(Position(line, rules=rules))
    assert {each.action.points for each in advice[: len(true)]} == true
    assert {each.reason for each in advice[len(true) :]} == {"not the true count"}


def test_a_claim_that_stands_rules_out_the_suits_that_would_make_it_too_high():
    # So they have a flush, which the starter joins a quarter of the time.
    line = "0*-0 2-4-8-K v 2-4-8-Q cut 6 show 4 (muggins)"
    points = {
        each.move: each.points for each in advise(Position(line, rules=cb.Rules(muggins=True)))
    }
    assert points["Muggins for 1"] == pytest.approx(1 / 4 - 3 / 4)


def test_four_jacks_are_sure_of_nobs_when_they_are_claimed():
    line = "0-0* J-J-J-J (9-K) cut 2 show"
    best = advise(Position(f"{line} (claim)", rules=cb.Rules(muggins=True)))[0]
    assert (best.move, best.reason) == ("Claim 13", "the true count")
    moves = review(Record(f"rules: muggins\n{line} 13"), 0, effort=1).moves
    assert [move.kind for move in moves] == ["discard"]


def test_a_summary_counts_an_unclaimed_hand_as_its_mean():
    found = summarize([Record("100-115* 2-4-8-J cut K show\n103-121")]).results[0]
    scores = [plain.show(cards[:4], cards[4]) for cards in suitings("248JK")]
    assert found.as_pone.hand == pytest.approx(mean(scores))


def test_an_action_needs_its_suits():
    advice = {each.move: each for each in advise(Position("0*-0 2-5-8H-9C-J-K"))}
    assert advice["Throw 8H 9C"].action == cb.Discard(0, "8H 9C")
    with pytest.raises(cb.RecordError, match=r"'Throw 2 8H' is written without a suit.*use move"):
        _ = advice["Throw 2 8H"].action


def test_so_does_a_reviewed_move():
    (move,) = review(Record("0*-0 2-8H-9C-K (5-J)"), 0).moves
    assert (move.as_dict()["played"], move.best) == ("Throw 5 J", cb.Discard(0, "8H 9C"))
    with pytest.raises(cb.RecordError, match=r"use as_dict\(\)\['played'\]"):
        _ = move.played
    (move,) = review(Record("0*-0 2-8-9-K (5H-JC)"), 0).moves
    assert move.played == cb.Discard(0, "5H JC")
    with pytest.raises(cb.RecordError, match=r"use as_dict\(\)\['best'\]"):
        _ = move.best


def test_a_rows_cards_need_their_suits():
    sheet = "hand,starter,points\nJS 5H 2C 3C,4S,8\nJS 5 2C 3C,4S,8\nJS JS 2C 3C,4S,8\n"
    whole, partly, unreadable = check_sheet(io.StringIO(sheet))
    assert (texts(whole.cards), unreadable.cards) == ("JS 5H 2C 3C 4S".split(), ())
    with pytest.raises(cb.RecordError, match=r"line 3 is written without a suit; use as_dict"):
        _ = partly.cards


def test_a_score_holds_ranks_alone():
    (row,) = check_sheet(io.StringIO("hand,starter,points\nJS 5 2C 2,4S,8\n"))
    (miscount,) = Record("0-0* JS-5-2C-2 cut 4S show 8").miscounts
    for score in (row.score, miscount.score, pickle.loads(pickle.dumps(row.score))):
        assert score == row.score
        assert [(item.kind, *texts(item.cards)) for item in score.items] == [
            ("fifteen", "5", "JS"),
            ("pair", "2", "2C"),
            ("nobs", "JS"),
        ]
        five, jack = score.items[0].cards
        assert (five.rank, five.pips, five.suit, jack) == (cb.Rank.FIVE, 5, None, cb.Card("JS"))
        assert score.spoken() in svg.score(score)
        with pytest.raises(cb.RecordError, match="'5' is missing a suit"):
            cb.dumps(score)
