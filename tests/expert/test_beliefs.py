"""What the opponent is believed to hold, and what the hands and the crib may count."""

import random
from collections import Counter, defaultdict, namedtuple
from itertools import combinations
from statistics import mean

import attrs
import pytest

import cribbage as cb
from cribbage._expert._beliefs import (
    HELPFUL,
    SURPRISE,
    crib_odds,
    guesses,
    their_hand,
    their_hand_odds,
)
from cribbage._models import mean_of, model_for, odds_of, ranks_of
from cribbage.notation import Position, view_in
from tests import plain
from tests.expert.reducer import holes, objective, turn_in
from tests.helpers import in_play, known_view, lay, texts
from tests.marks import slow_except

Guess = namedtuple("Guess", "ranks chance shows")


def likely(view, effort=200):
    found = [Guess(*each) for each in guesses(view, objective(view.rules), effort)]
    assert sum(guess.chance for guess in found) == pytest.approx(1)
    return found


def share(text, rank):
    return sum(guess.chance for guess in likely(view_in(Position(text))) if rank in guess.ranks)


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
        [share(f"115-{score}* 6-7-9-K (7-8) cut 9 play", rank) for score in (105, 113, 117)]
        for rank in (3, 10)
    )
    assert threes[0] < min(threes[1:]) - 0.03
    assert tens[0] > max(tens[1:]) + 0.03


def test_the_seat_to_play_has_a_card_that_fits():
    view = view_in(Position("0-0* 2-5-6-K cut 9 play K Q 5"))
    assert max(guess.ranks[0] for guess in likely(view)) == 6


def test_a_seat_that_said_go_holds_no_card_that_fitted():
    view = view_in(Position("0-0* 2-3-5-K cut 9 play K Q 5 go"))
    assert min(ranks[0] for ranks in their_hand(view)[1]) == 7


def test_a_flush_is_believed_in_more_than_by_chance():
    view = view_in(Position("0-0* 2C-5C-6D-KD cut 9S play 2C 4H 5C 8H"))
    guess = next(each for each in likely(view) if each.ranks == (10, 12))
    shows = dict(guess.shows)
    assert list(shows) in ([3, 7], [7, 3])
    assert shows[7] > 3 / 16  # by chance, one way in sixteen


@pytest.mark.parametrize("starter", ["AH", "AS", "JH"])
@pytest.mark.parametrize("played", slow_except(["AC 7H AD 8H", "AC 7H"], "AC 7H AD 8H"))
def test_every_holding_is_counted_with_its_flush_or_nobs(starter, played):
    state = in_play(["KS 4C AC AD", "QH 8H 7H 9H"], starter, crib="2C 3C 4D 6C")
    view, laid = known_view(lay(state, played)[0], 0), played.split()[1::2]
    seen = [*texts(view.discards), *texts(view.held), starter, *laid]
    expected = defaultdict(Counter)
    for cards in combinations([card for card in plain.PACK if card not in seen], 4 - len(laid)):
        expected[tuple(map(plain.order, cards))][plain.show([*laid, *cards], starter)] += 1
    hand, holdings = their_hand(view)
    assert {ranks: hand.totals(ranks) for ranks in holdings} == {
        ranks: pytest.approx(totals) for ranks, totals in expected.items()
    }


def test_a_whole_hidden_hand_may_be_a_flush_in_any_suit():
    hand, _ = their_hand(view_in(Position("0-0* 2C-5C-6D-KD (3S-3D) cut 9H play")))
    # 2 4 8 J counts 2 with the 9. Spades, diamonds and hearts each have all four.
    assert hand.totals((2, 4, 8, 11)) == pytest.approx({2: 142, 3: 47, 6: 2, 8: 1})


@pytest.mark.parametrize("thrown", ["6H 7H", "JH 7S", "6S 7S"])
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


@pytest.mark.parametrize("text", ["0-0* 2-7-9-K cut 5 play", "0-0* 2-7-9-K (5-5) play"])
def test_without_the_throw_or_the_starter_the_crib_is_the_usual_one(text):
    model = model_for(cb.STANDARD)
    assert crib_odds(view_in(Position(text)), model) == model.crib


def weight_by_the_reducer(start, seen, seat, theirs):
    """Replay the cards with this hand for them. It weighs nothing if the play would differ."""
    hands = (start.hands[seat], theirs)[:: 1 - 2 * seat]
    state, role = attrs.evolve(start, hands=hands), model_for(cb.STANDARD).role(dealer=seat == 0)
    dealt_at = [holes(start)[0], holes(start)[1] + 2]  # before his heels
    rate, for_a_flush = role.keeps_at(4, dealt_at[1 - seat])[ranks_of(theirs)]
    weight = rate + for_a_flush * (len({card.suit for card in theirs}) == 1)
    with_the_cut, without = (plain.rank_items([*texts(theirs), *cut]) for cut in (["JH"], []))
    weight *= 1 + HELPFUL * (sum(i[2] for i in with_the_cut) - sum(i[2] for i in without))
    for played in seen.laid:
        if cb.PlayCard(played.seat, played.card) not in cb.legal_actions(state):
            return 0
        if played.seat != seat:
            chances = turn_in(state, seat).chances(ranks_of(state.hands[played.seat]))
            weight *= SURPRISE + {rank: chance for chance, rank, _ in chances}[played.card.rank]
        state = cb.apply(state, cb.PlayCard(played.seat, played.card))
    return weight * ((state.to_act, state.gos) == (seen.to_act, seen.gos))


@pytest.mark.parametrize(
    ("hands", "played", "seat"),
    [
        (["2C 5C 6D KD", "4H 8H TH QH"], "2C 4H 5C 8H", 0),  # it may be a flush
        (["2C 5C 6C KD", "4H 8H TH QS"], "2C 4H 5C 8H", 1),
        (["KC QC 9D 8D", "5H 2H 3S 7S"], "KC 5H QC 2H 3S", 0),  # they lay twice after our go
        (["KC QC 9D 8D", "7H 6H 8S 9S"], "KC 7H QC 6H 9D 8S", 0),  # they lead a new count
        (["KC 4C 9D 8D", "7H QH 8S 9S"], "KC 7H 9D 4C QH 8D 8S", 0),  # we took the go
        (["7H 8H KC QC", "8C 2C 2H 9S"], "7H 8C 8H", 1),  # with a 6 or a 9 they would be out
        (["KC QC 9D 8D", "7H 6H 8S 9S"], "KC 7H QC 6H 9D", 1),  # but not before they took the go
        (["KC QC 9D 8D", "7H 6H 8S 9S"], "KC 7H QC", 1),  # they took the go, so hold nothing low
    ],
)
def test_beliefs_are_those_of_replaying_every_hand(hands, played, seat):
    start = in_play(hands, "JH", crib="AC AD 3D 4D", scores=(118 if seat else 60, 60))
    seen = lay(start, played)[0]
    view, expected = known_view(seen, seat), defaultdict(float)
    laid = texts(view.laid_by(1 - seat))
    for cards in combinations(texts(view.unseen_cards()), 4 - len(laid)):
        if weight := weight_by_the_reducer(start, seen, seat, cb.Hand([*laid, *cards])):
            ranks = tuple(sorted(map(plain.order, cards)))
            expected[ranks, plain.show([*laid, *cards], "JH")] += weight
    guessed, whole = likely(view), sum(expected.values())
    found = {(g.ranks, points): g.chance * share for g in guessed for points, share in g.shows}
    assert found == pytest.approx({key: weight / whole for key, weight in expected.items()})
    assert their_hand_odds(guessed) == pytest.approx(
        odds_of((points, weight) for (_, points), weight in expected.items())
    )


def test_a_pone_who_must_peg_first_keeps_other_cards_than_one_who_can_wait_to_show():
    def hand(scores):
        return mean_of(their_hand_odds(likely(view_in(Position(f"{scores} 6-7-9-K (7-8) play")))))

    assert hand("120*-119") + 1 < hand("110*-113")


def test_that_dealer_has_a_flush_little_more_than_by_chance():
    view = view_in(Position("now 118-119* 2C-5C-6D-KD cut 9S play 2C 4H 5C 8H"))
    guess = next(each for each in likely(view) if each.ranks == (10, 12))
    assert dict(guess.shows) == pytest.approx({3: 15 / 16, 7: 1 / 16}, abs=0.04)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD], ids=repr)
def test_a_flush_is_counted_once_among_the_keeps(rules):
    for role in (model_for(rules).dealer, model_for(rules).pone):
        by_chance = len(cb.Suit) ** (1 - rules.kept)
        draws = Counter(map(ranks_of, combinations(cb.DECK, rules.kept)))
        rates = [n * (role.keeps[k][0] + by_chance * role.keeps[k][1]) for k, n in draws.items()]
        assert sum(rates) / draws.total() == pytest.approx(1, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_once_the_starter_is_cut_their_hand_still_averages_what_hands_do(seat):
    """Each starter is tried in turn, since chance alone would hide a tenth of a point."""
    rng, believed = random.Random(1), []
    for rank in [*"A23456789TJQK"] * 30:
        starter = rank + rng.choice("CDHS")
        dealt = rng.sample([card for card in plain.PACK if card != starter], 6)
        text = f"{'0*-0' if seat else '0-0*'} {'-'.join(dealt[:4])} ({'-'.join(dealt[4:])})"
        view = view_in(Position(f"{text} cut {starter} play"))
        believed.append(mean_of(their_hand_odds(likely(view, 3))))
    usual = model_for(cb.STANDARD).role(dealer=not seat).hand
    assert mean(believed) == pytest.approx(mean_of(usual), abs=0.07)


def test_few_picks_have_nearly_the_right_share_of_each_total_by_rank():
    view = view_in(Position("0-0* 2-7-9-K (3-Q) cut 5 play"))
    by_rank = their_hand(view)[0].rank_points
    few, many = (
        odds_of((by_rank[each.ranks], each.chance) for each in likely(view, effort))
        for effort in (1, 200)
    )
    assert max(abs(sum(few[:n]) - sum(many[:n])) for n in range(29)) < 1 / 80


def test_with_no_starter_their_hand_is_counted_with_every_card_that_could_be_cut():
    view = view_in(Position("0-0* 2C-7D-9H-KS (3C-3D) play"))
    theirs = "4H 5S 5C 6D".split()
    seen = [*theirs, *texts(view.held), *texts(view.discards)]
    counts = [plain.show(theirs, cut) for cut in plain.PACK if cut not in seen]
    expected = odds_of((n, 1 + HELPFUL * (n - 12)) for n in counts)
    assert odds_of(their_hand(view)[0].totals((4, 5, 5, 6)).items()) == pytest.approx(expected)


def test_with_no_starter_a_jack_is_nobs_a_quarter_of_the_time_whatever_we_hold():
    for ours in ("AC-AD-AH-AS (2C-2D)", "AC-AD-AH-KS (KC-KD)"):
        hand, _ = their_hand(view_in(Position(f"0-0* {ours} play")))
        jacks, queens = (mean_of(odds_of(hand.totals((7, 7, n, n)).items())) for n in (11, 12))
        assert jacks - queens == pytest.approx(2 / 4, abs=0.01)
