import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import cribbage as cb
from cribbage.analysis import win_probability
from cribbage.notation import Position, Record
from cribbage.players import ExpertPlayer, advise, review, win_chance
from tests.helpers import game_with_awards, random_game
from tests.marks import slow_except

GAME = random_game(seed=4, scores=(70, 75), dealer=0)


@pytest.mark.parametrize("seat", slow_except([0, 1], 1))
def test_a_review_adds_up_and_needs_only_what_the_seat_saw(seat):
    found = review(GAME, seat, effort=1)
    assert found == review(Record.of(GAME, seat=seat), seat, effort=1)
    assert found.start == pytest.approx(win_probability((70, 75), 0) * (1 - 2 * seat) + seat)
    assert found.start + found.luck - found.cost == pytest.approx(
        int(GAME.state.outcome.winner == seat)
    )
    steps = zip(GAME.replay(), GAME.actions, strict=False)
    choices = [(cb.view_for(s, seat), a) for (s, _), a in steps if getattr(a, "seat", None) == seat]
    choices = [(view, action) for view, action in choices if len(view.legal_actions) > 1]
    for move, (view, action) in zip(found.moves, choices, strict=True):
        chances = {each.action: each.win_chance for each in advise(view)}
        assert (move.position, move.played, move.deal) == (
            Position.of(view),
            action,
            view.deal_number,
        )
        assert chances[move.best] == max(chances.values()) == move.chance
        assert move.cost == pytest.approx(move.chance - chances[action])
    assert found.cost > 0.05
    assert json.loads(json.dumps(found.as_dict())) == found.as_dict()


def test_the_experts_own_moves_cost_nothing_at_its_own_effort():
    game = cb.Game.start(seed=1, scores=(60, 60))
    while game.state.to_act:
        game = game.apply(ExpertPlayer()(game.view(game.state.to_act[0])))
    assert review(game, 1, effort=1).cost == 0


def test_the_picture_marks_the_costly_moves():
    found = review(GAME, 0, effort=1)
    root = ElementTree.fromstring(found._repr_svg_())
    marks = [each for each in root.iter() if each.get("class") == "costly"]
    least = max(0.01, sorted(move.cost for move in found.moves)[-8])
    costly = [move for move in found.moves if move.cost >= least]
    assert len(marks) == 8
    for mark, move in zip(marks, costly, strict=True):
        assert float(mark.get("cy")) == pytest.approx(
            206 - 170 * (move.chance - move.cost), abs=0.1
        )


def test_a_game_typed_with_ranks_alone():
    text = "0-0* A-A-6-8 (2-Q) cut 7 play 8 J 6 5 A A 2 K show 13 4 5\n"
    text += "17*-10 ? cut 4\n25-25* 5-5-J-Q (5-9)"
    found = review(Record(text), 0, effort=1)
    assert [move.as_dict()["played"] for move in found.moves] == [
        "Throw 2 Q",
        "Play 8",
        "Play 6",
        "Throw 5 9",
    ]
    assert found.skipped == 1
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", json.dumps(found.as_dict()))


def test_resigning_and_miscounting_are_not_luck():
    found = review(cb.Game.start(seed=1).apply(cb.Resign(0)), 0)
    assert (found.end, found.moves[0].played, found.cost) == (
        0,
        cb.Resign(0),
        found.moves[0].chance,
    )
    found = review(
        Record("rules: muggins\n0*-0 5-6-7-8 play K 5 (claim 0) (muggins 2)"), 0, effort=1
    )
    assert (found.moves[-1].best, found.moves[-1].cost > 0.05) == (cb.Claim(0, 2), True)


def test_bad_input():
    with pytest.raises(cb.RulesError, match="no table"):
        review(cb.Game.start(cb.CAPTAINS), 0)
    with pytest.raises(cb.RecordError, match="seat 1's cards"):
        review(Record("0-0* A-A-6-8 (2-Q) cut 7"), 1)
    with pytest.raises(cb.IllegalActionError, match="no seat 2"):
        review(GAME, 2)
    with pytest.raises(TypeError):
        review(GAME.state, 0)


@pytest.mark.parametrize(
    "text", ["0*-0 5-7-8-K (2-3) cut 9 play 8 7 (15-0) 2 K", "0-0* A-A-6-8 (2-Q) cut 7 show 12"]
)
def test_a_record_with_points_missed(text):
    for move in review(Record(text), 0, effort=1).moves:
        assert move.position.scores == (0, 0)
        assert Position(str(move.position)) == move.position


@pytest.mark.slow
def test_a_name_picks_the_seat():
    named = GAME.with_metadata({"names": ["South", "Far  North"]})
    assert review(Record.of(named), " far north", effort=1) == review(named, "Far North", effort=1)
    assert review(named, "FAR NORTH", effort=1) == review(GAME, 1, effort=1)
    twins = GAME.with_metadata({"names": ["North", "north"]})
    for game, cause in ((named, "between 'South' and"), (twins, "no one"), (GAME, "does not name")):
        with pytest.raises(cb.RecordError, match=cause):
            review(game, "North")


@pytest.mark.parametrize("scheme", slow_except([None, (2, 3, 3)], None))
def test_each_move_has_its_kind_its_grade_and_its_cost_in_points(scheme):
    moves, grades = review(GAME, 0, effort=1, scheme=scheme).moves, set()
    for move in moves:
        view, data = move.position.view(), move.as_dict()
        advice = {each.action: each for each in advise(view, scheme=scheme)}
        kind = "discard" if view.starter is None else "peg" if view.laid else "lead"
        lost = max(0, advice[move.best].points - advice[move.played].points)
        assert (move.kind, move.points_lost) == (kind, pytest.approx(lost))
        share = move.cost / (4 if scheme else 1)
        errors = (share >= 0.01) + (share >= 0.03) + (share >= 0.08)
        grade = ["good", "slip", "mistake", "blunder"][errors]
        assert move.grade == ("best" if move.played == move.best else grade)
        assert (data["dealer"], data["grade"]) == (view.dealer == 0, move.grade)
        assert move.reason
        if move.grade != "best":
            assert data["played_reason"] == advice[move.played].reason
        grades.add(move.grade)
    assert {move.kind for move in moves} == {"discard", "lead", "peg"}
    assert len(grades) >= 4


def test_the_luck_of_each_stage_is_the_change_in_the_chance():
    found = review(GAME, 0, effort=1)
    changes, before, stage = Counter(), found.start, "deal"
    for state, _ in GAME.replay():
        now = {"discard": "cut"}.get(state.phase.value, state.phase.value)
        now = "play" if now == "show" else now  # these two are parted below
        if now != stage:
            chance = win_chance(cb.view_for(state, 0))
            changes[stage] += chance - before
            before, stage = chance, now
    for move in found.moves:
        changes["cut" if move.kind == "discard" else "play"] += move.cost
    parts = found.luck_parts
    assert [parts["deal"], parts["cut"], parts["play"] + parts["show"], parts["other"]] == (
        pytest.approx([changes["deal"], changes["cut"], changes["play"], 0])
    )
    assert sum(parts.values()) == pytest.approx(found.luck)


def test_what_their_hand_counts_is_the_luck_of_the_show_and_not_of_the_play():
    """Each side pegs 1 in both plays, but their hand counts 0 in one and 24 in the other."""
    deal = "50-50* 2-9-Q-K (3-7) v {} (A-T) cut 6 play {} show ? ? ?"
    poor, rich = (
        review(Record(deal.format(*each)), 0, effort=1)
        for each in (("2-4-8-J", "K 2 Q 4 2 8 9 J"), ("4-4-5-6", "K 4 Q 4 2 5 9 6"))
    )
    assert poor.luck_parts["show"] > 0.1 > -0.2 > rich.luck_parts["show"]
    assert poor.luck_parts["play"] - poor.cost == pytest.approx(rich.luck_parts["play"] - rich.cost)


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("0-0* 2-8-9-K (5-5)\n10*-20", "cut play show"),
        ("0-0* 2-8-9-K (5-5) cut 4 play 8 7 ...\n10*-20", "play show"),
        ("110-110* 2-8-9-K (5-5) cut 4\n121-112", "play show"),
        ("0-0* 2-8-9-K (5-5) cut 4 resign 1", "play show"),
    ],
)
def test_luck_that_a_record_does_not_show_is_given_to_no_stage(text, unknown):
    found = review(Record(text), 0, effort=1)
    assert [name for name, luck in found.luck_parts.items() if not luck] == unknown.split()
    assert sum(found.luck_parts.values()) == pytest.approx(found.luck)


def test_an_award_is_neither_luck_nor_skill():
    game = cb.Game.at_table(dealer=0, scores=(70, 75)).apply(cb.Award(0, 20))
    found = review(game, 0)
    gain = win_probability((90, 75), 0) - win_probability((70, 75), 0)
    assert (found.awarded, found.luck, found.cost) == pytest.approx((gain, 0, 0))
    assert found.as_dict()["awarded"] == found.awarded
    assert f"awards {gain:+.0%}" in found.picture()


@pytest.mark.parametrize("moves", [0, 2, 5, 11, 13])
def test_an_award_that_ends_the_game_leaves_the_luck_as_it_was(moves):
    game = random_game(seed=4, scores=(70, 75), dealer=0, moves=moves)
    before, after = (review(each, 0, effort=1) for each in (game, game.apply(cb.Award(1, 60))))
    assert after.luck_parts == pytest.approx(before.luck_parts)
    assert (after.cost, after.awarded) == pytest.approx((before.cost, -before.end))


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.Rules(muggins=True)], ids=["plain", "muggins"])
@pytest.mark.parametrize("seed", slow_except(range(30), 3))
def test_a_game_and_its_record_with_awards_have_one_review(rules, seed):
    game = game_with_awards(rules, seed)
    ours, theirs = (review(each, 0, effort=1) for each in (game, Record.of(game)))
    assert theirs.luck_parts == pytest.approx(ours.luck_parts)
    assert (theirs.awarded, theirs.moves) == (pytest.approx(ours.awarded), ours.moves)
    assert game.state.outcome or ours.luck_parts["other"] == 0


def test_an_award_is_valued_by_the_scores_where_the_cards_are_not_written():
    found = review(Record("70*-75 4-5-6-J (2-K) cut 9\n90-85* ? v 2-3-4-5 (award 0 +9)"), 0)
    gain = win_probability((99, 85), 1) - win_probability((90, 85), 1)
    assert found.awarded == pytest.approx(gain)


def test_the_expert_plays_on_from_the_scores_after_an_award():
    awarded = cb.Game.start(seed=2, dealer=0).apply(cb.Award(0, 118)).apply(cb.Award(1, 115))
    started = cb.Game.start(seed=2, dealer=0, scores=(118, 115))
    assert advise(awarded.view(1)) == advise(started.view(1))


def test_an_award_between_deals_leaves_the_luck_of_the_show_in_its_place():
    game = cb.Game.at_table(dealer=0)
    while game.state.deal_number == 1:
        game = game.apply((cb.legal_actions(game.state) or [cb.chance_action(game.state, 1)])[0])
    found = review(Record.of(game.apply(cb.Award(0, 9))), 0, effort=1)
    assert found.luck_parts == pytest.approx(review(game, 0, effort=1).luck_parts)


def test_an_award_counts_beside_a_call_that_cannot_be_judged():
    text = "rules: muggins\n50-50* 2-4-6-J (9-K) cut 8 show (claim (award 0 +9) 0)"
    assert review(Record(text), 0, effort=1).awarded > 0.1


def miscounts(text, seat=0):
    found = review(Record(text), seat, effort=1)
    assert sum(found.luck_parts.values()) == pytest.approx(found.luck)
    return [move for move in found.moves if move.kind == "call"]


def test_points_that_a_player_fails_to_claim_are_that_players_error():
    (move,) = miscounts("98-101* 4566 (JK) cut 5 show 20 4 10\n119*-117\n120-121")
    assert (move.played, move.best) == (cb.Claim(0, 20), cb.Claim(0, 24))
    assert (move.deal, move.chance, move.points_lost, move.grade) == (1, 1, 4, "blunder")
    left = review(Record("98-101* 4566 (JK) cut 5 show 20"), 0, effort=1).end
    assert 0.3 < move.cost == 1 - left
    assert move.as_dict()["played_reason"] == "4 points too few"


# We peg 3 and hold 4. They peg 2, hold 6, and have 4 in the crib.
DEAL = "2C-3D-7H-8S (9C-6C) v TC-TD-TH-QS (AC-4C) cut KD play 2C TC 3D{} TD 7H TH 8S QS show {}"


@pytest.mark.parametrize(
    ("card", "show", "after", "lost"),
    [
        ("", "2 6 4", "55*-62", [2]),
        ("", "2 6 4", "", [2]),
        (" (15-0)", "4 6 4", "55*-62", [2]),
        (" (15-0)", "3 6 4", "54*-62", [2, 1]),
        ("", "2 6 4", "57*-62", []),  # it was put right
        (" (15-0)", "3 6 4", "56*-62", [1]),  # one of the two was
        ("", "6 6 4", "59*-62", []),  # they let it stand
        ("", "4 4 4", "57*-60", []),  # it was theirs
    ],
)
def test_a_miscount_costs_only_the_points_that_were_not_pegged(card, show, after, lost):
    found = miscounts(f"50-50* {DEAL.format(card, show)}\n{after}")
    assert [move.points_lost for move in found] == lost
    assert all(0.02 < move.cost / move.points_lost < 0.04 for move in found)


def test_a_miscount_leaves_the_luck_as_it_was():
    right, wrong = (
        review(Record(f"50-50* {DEAL.format('', show)}"), 1, effort=1)
        for show in ("4 6 4", "4 6 2")
    )
    assert wrong.luck_parts == pytest.approx(right.luck_parts)
    assert wrong.cost - right.cost == pytest.approx(
        win_probability((57, 60), 0) - win_probability((57, 62), 0)
    )


def test_a_miscount_that_is_put_right_by_going_out_costs_nothing():
    assert miscounts("98-101* 4566 (JK) cut 5 show 20\n121-103") == []


def test_in_lowball_it_is_an_overclaim_that_costs():
    def calls(scores, show):
        return miscounts(f"rules: lowball\n{scores} {DEAL.format('', show)}")

    assert calls("50-50*", "2 6 4") == []
    (move,) = calls("112-100*", "8")
    assert move.as_dict()["played_reason"] == "4 points too many"
    assert move.cost == move.chance > 0
