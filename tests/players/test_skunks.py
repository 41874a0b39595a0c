"""Playing for the skunk and against it, and for game points."""

import pytest

import cribbage as cb
from cribbage.notation import Position, Record
from cribbage.players import ExpertPlayer, advise, review
from tests.helpers import in_play, lay, random_game

# They have laid Q 9 A A, which counts 4. We deal, and peg 5 by leading the 5, or 3 by a king.
ALONE = "5-K-K-K (2-3) cut 9 play Q K 9 go A A"


def figures(text, **options):
    return [
        (each.move, each.win_chance, each.skunk_chance, each.skunked_chance, each.game_points)
        for each in advise(Position(text), **options)
    ]


def test_a_lost_game_is_played_to_pass_the_skunk_line():
    assert figures(f"now 86*-117 {ALONE}") == [("Play 5", 0, 0, 0, -2), ("Play K", 0, 0, 1, -3)]
    assert figures(f"now 56*-117 {ALONE}", scheme=(1, 2, 4)) == [
        ("Play 5", 0, 0, 1, -2),
        ("Play K", 0, 0, 1, -4),
    ]


def test_a_won_game_is_played_to_go_out_before_they_count():
    assert figures(f"now 116*-87 {ALONE}") == [("Play 5", 1, 1, 0, 3), ("Play K", 1, 0, 0, 2)]


def test_it_keeps_the_eight_that_it_needs():
    """5 Q Q and a ten-card count 8, and from 83 that passes the skunk line."""
    best = advise(Position("83-114* 2-5-T-Q-Q-K"))[0]
    assert best.move in ("Throw 2 T", "Throw 2 K")
    assert best.skunked_chance < 0.25


def test_a_move_that_is_put_lower_for_the_skunks_sake_keeps_its_own_figures():
    best, *others = advise(Position("83-114* 2-5-T-Q-Q-K"))
    likelier = max(others, key=lambda each: each.win_chance)
    assert best.win_chance < likelier.win_chance
    assert best.skunked_chance < likelier.skunked_chance
    assert list(likelier.parts) == ["hand", "crib", "pegging"]


@pytest.mark.slow
def test_a_scheme_gives_up_some_chance_of_winning_for_game_points():
    scheme, differs = (1, 5, 5), 0
    for seed in range(30):
        view = cb.Game.start(seed=seed, dealer=0, scores=(100, 78)).view(seed % 2)
        to_win, (best, *others) = advise(view)[0], advise(view, scheme=scheme)
        assert ExpertPlayer(scheme=scheme)(view) == best.action
        assert best.game_points >= max(each.game_points for each in others) - 1e-7
        won, lost = best.win_chance + 4 * best.skunk_chance, 1 - best.win_chance
        assert best.game_points == pytest.approx(won - lost - 4 * best.skunked_chance)
        differs += best.win_chance < to_win.win_chance - 0.001
    assert differs


def test_without_a_table_there_are_no_skunk_figures():
    best = advise(cb.Game.start(cb.THREE_PLAYER, seed=1).view(0), scheme=(2, 3, 3))[0]
    assert (best.skunk_chance, best.skunked_chance, best.game_points) == (None, None, None)


def test_without_a_table_it_still_avoids_the_skunk():
    rules = cb.Rules(stinkhole=True)
    state = in_play(["QC 9D AC AD", "5H KC KD KS"], "9S", rules, scores=(113, 86))
    view = cb.view_for(lay(state, "QC KS 9D AC AD")[0], 1)
    assert ExpertPlayer()(view).card == cb.Card("5H")


@pytest.mark.slow
def test_a_review_with_a_scheme_is_reckoned_in_game_points():
    text = f"86*-113 {ALONE} K K 5"
    assert review(Record(text), 0, effort=1).moves[-2].cost == 0
    found = review(Record(text), 0, effort=1, scheme=(2, 3, 3))
    assert (found.moves[-2].as_dict()["best"], found.moves[-2].cost, found.end) == ("Play 5", 1, -3)

    game = random_game(seed=4, scores=(70, 75), dealer=0)
    found, points = review(game, 0, effort=1, scheme=(2, 3, 3)), cb.Match(9).add(game).points
    assert found.end == points[0] - points[1]
    assert found.start == pytest.approx(-review(game, 1, effort=1, scheme=(2, 3, 3)).start)


@pytest.mark.parametrize("scheme", [(2, 3), (3, 2, 2), (0, 0, 0), (-1, 2, 3)])
def test_a_scheme_that_a_match_refuses_is_refused(scheme):
    for call in (
        lambda: cb.Match(5, scheme=scheme),
        lambda: ExpertPlayer(scheme=scheme),
        lambda: advise(Position("0-0* 2-5-8-9-J-K"), scheme=scheme),
        lambda: review(cb.Game.start(seed=1), 0, scheme=scheme),
    ):
        with pytest.raises(cb.RulesError, match="scheme"):
            call()
