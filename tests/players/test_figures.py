"""The figures in advice: against the solved play, and against positions worked by hand."""

import csv
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean

import pytest

import cribbage as cb
from cribbage._expert import WIN_CHANCE, expected, weigh
from cribbage._models import solved_pegs
from cribbage.analysis import rank_discards
from cribbage.notation import Position
from cribbage.players import advise, win_chance
from tests import plain
from tests.helpers import PRESETS, known_view
from tests.marks import slow_except
from tests.players import close_finishes

SOLVED_PLAYS = Path(__file__).parent.parent / "expert" / "solved_plays.csv"
DEALS = 120
# They have laid Q 9 A A, which counts 4. We deal, and lead alone from 5 K K, which counts 12.
ALONE = "5-K-K-K (2-3) cut 9 play Q K 9 go A A"


def by_move(text, **options):
    return {each.move: each for each in advise(Position(text, **options))}


def parts(text, **options):
    return {move: each.parts for move, each in by_move(text, **options).items()}


@pytest.mark.slow
def test_the_expert_loses_little_in_solved_plays_and_knows_what_each_card_costs():
    with SOLVED_PLAYS.open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["deal"]) < DEALS]
    lost, errors = 0, []
    for row in rows:
        true = {f"Play {cell[0]}": float(cell[2:]) for cell in row["values"].split()}
        points = {each.move[:6]: each.points for each in advise(Position(row["position"]))}
        best = max(true, key=true.get)
        lost += true[best] - true[next(iter(points))]
        errors += [abs(points[best] - points[m] - true[best] + true[m]) for m in true if m != best]
    assert lost / (2 * DEALS) < 0.08
    assert mean(errors) < 0.22


def test_two_leads_that_are_level_when_solved():
    leads = by_move("28-27* A-4-J-K (7-9) cut 6 play")
    assert leads["Play A"].points == pytest.approx(leads["Play 4"].points, abs=0.15)


def test_with_no_other_card_seen_the_third_card_is_worth_what_was_solved():
    found = parts("0-0* 2-3-9-K play 3 4")
    for move, rank, left in (("Play 2", 2, (9, 13)), ("Play K", 13, (2, 9))):
        own, other = solved_pegs((3, 4, rank), left)
        assert found[move]["later"] == pytest.approx(own - other)


@pytest.mark.slow
def test_the_saved_throws_of_close_finishes_are_still_the_experts():
    sample = islice(close_finishes.deals(), 20)
    saved = close_finishes.THROWS.read_text().splitlines()
    assert list(map(close_finishes.throws_in, sample)) == saved[:20]


@pytest.mark.slow
def test_in_a_close_finish_the_two_seats_chances_add_up_to_one():
    sums = []
    for game in close_finishes.after_the_throws():
        chances = []
        while len(chances) < 2 and game.state.to_act:
            view = known_view(game.state, game.state.to_act[0])
            best = weigh(view)[0]  # as advise does, but without the time that reasons take
            chances.append(expected(view, best.forecast, WIN_CHANCE))
            game = game.apply(cb.PlayCard(view.seat, *best.action.cards))
        sums.append(sum(chances) if chances else 1)  # his heels may end the game
    assert mean(sums) == pytest.approx(1, abs=2 * 0.015)


def test_a_cards_parts_in_points():
    # 5 K K pegs a fifteen, a pair and the last card. After a king, only one of the first two.
    assert parts(f"now 30*-30 {ALONE}") == {
        "Play 5": {"now": 0, "later": 5},
        "Play K": {"now": 0, "later": 3},
    }
    assert parts(f"now 30*-30 {ALONE} K")["Play 5"] == {"now": 2, "later": 1}
    assert parts(f"now 30*-30 {ALONE} K", rules=cb.LOWBALL)["Play 5"] == {"now": -2, "later": -1}


def test_near_the_end_the_parts_are_still_points():
    # From 117 their hand is out before ours is counted, so we must peg out.
    five, king = advise(Position(f"now 116*-117 {ALONE}"))
    assert (five.win_chance, five.parts, five.points) == (1, {"now": 0, "later": 5}, 5)
    assert (king.win_chance, king.parts, king.points) == (0, {"now": 0, "later": 3}, 3)
    assert not {"value", "unit"} & {*dir(five), *five.as_dict()}
    assert parts("120*-60 2-5-8-9-J-K") == parts("0*-0 2-5-8-9-J-K")


def test_a_discards_parts_in_points():
    dealt = "2C 5D 8H 9S JC KD".split()
    found = parts(f"0-0* {'-'.join(dealt)}")["Throw 8H 9S"]
    starters = [card for card in plain.PACK if card not in dealt]
    hands = [plain.show(["2C", "5D", "JC", "KD"], starter) for starter in starters]
    assert found["hand"] == pytest.approx(mean(hands))
    assert found["crib"] == pytest.approx(-5.83, abs=0.1)  # Michael Schell's table of cribs
    best_lead = advise(Position("0-0* 2-5-J-K play"))[0]
    assert found["pegging"] == pytest.approx(best_lead.points, abs=0.1)


@pytest.mark.parametrize("name", PRESETS)
def test_advice_and_rank_discards_have_one_crib(name):
    rules = PRESETS[name]
    game = cb.Game.start(rules, seed=1, dealer=1)
    for view in map(game.view, game.state.to_act):
        is_ours = rules.side_of(view.seat) == rules.side_of(1)
        sign = 1 if is_ours != rules.lowball else -1
        options = rank_discards(view.hand, dealer=is_ours, rules=rules)
        cribs = {each.action.cards: sign * each.parts["crib"] for each in advise(view)}
        assert cribs == {option.discard: option.crib_mean for option in options}


@pytest.mark.parametrize("theirs", slow_except([100, 104, 115], 115))
def test_one_more_hole_never_lowers_the_chance(theirs):
    rest = f"{theirs}* A-4-T-J (7-8) cut 6 play"
    chances = [win_chance(Position(f"{ours}-{rest}")) for ours in range(104, 111)]
    assert chances == sorted(chances)


def test_a_card_that_beats_another_against_every_holding_is_best_by_its_own_chance():
    before, after = (
        advise(Position(f"now {ours}*-101 2S-3D-4C-4S (8C-TS) cut 9S play 6C 4S 5D"))
        for ours in (100, 101)
    )
    assert (before[0].move, after[0].move) == ("Play 3D", "Play 3D")
    assert before[0].win_chance < after[0].win_chance > after[1].win_chance


@pytest.mark.parametrize("theirs", slow_except([112, 115, 119], 119))
@pytest.mark.parametrize(
    "rest",
    [
        "{}-{}* 2-3-9-K (7-8) cut 6 play 3 Q 9 4",
        "{}*-{} A-6-7-T (2-K) cut 9 play 4",
        "{}*-{} A-6-7-T (2-K) cut 9 play 4 T 9",
    ],
)
def test_nor_does_it_in_the_last_holes(rest, theirs):
    chances = [win_chance(Position(rest.format(ours, theirs))) for ours in range(112, 121)]
    assert all(after > before - 1e-9 for before, after in pairwise(chances))


def test_a_lead_is_safer_when_its_replies_have_been_seen():
    def worth(seen):
        return {m: each.points for m, each in by_move(f"0-0* 2-3-9-K {seen} play").items()}

    # With the other 3s gone, nobody can pair one: two points, about one time in five.
    usual, safe = worth("(7-8) cut 7"), worth("(3-3) cut 3")
    assert 0.2 < (safe["Play 3"] - safe["Play 2"]) - (usual["Play 3"] - usual["Play 2"]) < 0.6


def test_no_figure_jumps_as_they_near_the_end():
    leads = [
        by_move(f"70-{theirs}* A-4-T-J (7-8) cut 6 play")["Play 4"] for theirs in range(78, 103)
    ]
    for before, after in pairwise(leads):
        assert after.win_chance < before.win_chance
        assert after.points == pytest.approx(before.points, abs=0.1)


def test_the_board_changes_moves_long_before_the_end():
    def best(scores, seed):
        return advise(cb.Game.start(seed=seed, dealer=0, scores=scores).view(1))[0].move

    assert any(best((70, 45), seed) != best((45, 70), seed) for seed in range(40))
