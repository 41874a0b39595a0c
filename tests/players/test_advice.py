import json
import random
from itertools import combinations

import attrs
import pytest

import cribbage as cb
from cribbage._models import ranks_of
from cribbage.analysis import win_probability
from cribbage.notation import Position
from cribbage.players import ExpertPlayer, LevelPlayer, advise, win_chance
from tests import plain
from tests.helpers import VARIANTS, in_play, lay, random_action, random_game, texts
from tests.marks import slow_except

TWO_PLAYERS = [cb.STANDARD, cb.SHORT_GAME, cb.FIVE_CARD, cb.SEVEN_CARD, cb.LOWBALL]


def test_the_hidden_card_is_the_same_in_the_play_and_in_the_show():
    """A puzzle of Dan Barlow's."""
    five, four = advise(Position("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6"))
    assert (five.move, four.move) == ("Play 5", "Play 4")
    assert five.reason.endswith(
        "of 42 holdings that they may have, sure to win against 25 and can lose to 17"
    )
    assert "sure to win against 21" in four.reason
    assert json.loads(json.dumps(five.as_dict()))["cards"] == ["5"]


def test_a_win_at_once_beats_a_likely_one():
    best = advise(Position("now 120*-100 6C-8C-JC-QS cut 2D play 7C 8C 5H"))[0]
    assert (best.move, best.win_chance, best.reason[-12:]) == ("Play 6C", 1, "wins at once")


def test_three_players_on_the_brink():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    state, _ = lay(in_play(hands, "7S", cb.THREE_PLAYER, scores=(119, 118, 119)), "KC JD 4H 3C")
    assert ExpertPlayer()(cb.view_for(state, 1)).card == cb.Card("2D")


def test_seats_that_have_said_go_cannot_reply():
    hands = ["KC AC AD 2C", "QD 9D 8D 7D", "5H 9H 8H 7H", "KS QS JS TS"]
    state, _ = lay(in_play(hands, "6S", cb.FOUR_PLAYER), "KC QD 5H AC")
    assert (state.to_act, len(state.said_go)) == ((0,), 3)
    assert {each.reason.split("; ")[1] for each in advise(cb.view_for(state, 0))} == {
        "they cannot reply"
    }


def test_a_lost_cause_is_still_told_apart():
    for text in ("30-100* 2-5-8-9-J-K", "100-30* 2-5-8-9-J-K"):
        advice = advise(Position(text))
        assert 0 < advice[-1].win_chance < advice[0].win_chance < 1
        assert len({each.win_chance for each in advice}) == 15
    hopeless = advise(Position("0-120* 2-5-8-9-J-K"))
    assert {each.win_chance for each in hopeless} == {0}
    assert [each.points for each in hopeless] == sorted((e.points for e in hopeless), reverse=True)


@pytest.mark.parametrize(
    "name",
    slow_except(
        [name for name, rules in VARIANTS.items() if not rules.muggins],
        "STANDARD",
    ),
)
def test_the_expert_never_passes_up_a_win(name):
    rules, rng, chances = VARIANTS[name], random.Random(name), 0
    for seed in range(60):
        scores = [target - rng.randint(1, 4) for target in rules.targets]
        for state, _ in random_game(rules, seed, scores=scores).replay():
            if state.phase is not cb.Phase.PLAY:
                continue
            view = cb.view_for(state, state.to_act[0])
            side = rules.side_of(view.seat)
            needed = rules.targets[side] - state.scores[side]
            out = [
                plain.peg([*texts(view.play), str(a.card)]) >= needed for a in view.legal_actions
            ]
            if any(out) and not all(out):
                chances += 1
                move = ExpertPlayer()(view)
                if rules.lowball:
                    assert not out[view.legal_actions.index(move)]
                else:
                    assert cb.apply(state, move).outcome.winner == side
    assert chances


def test_a_go_that_nobody_can_take_away_is_a_win():
    # They said go on 25. The 6 makes 31, and after the 2 nobody can play.
    best = advise(Position("120-100* 2-5-6-K cut 9 play K Q 5 go"))
    assert [(each.move, each.win_chance) for each in best] == [("Play 6", 1), ("Play 2", 1)]
    assert all(each.reason.endswith("wins at once") for each in best)


@pytest.mark.parametrize(
    ("text", "rules", "at_once"),
    [
        ("119-100* 5-7-9-K cut 9 play 7 3", cb.STANDARD, {"5"}),  # fifteen, with no hole to spare
        ("118-100* 5-7-9-K cut 9 play 7 3", cb.STANDARD, set()),  # and they may play on
        ("120-100* 6-7-9-K cut 9 play K Q", cb.STANDARD, set()),  # they may have an ace
        ("120-100* 2-3-5-K cut 9 play K Q 5 go", cb.STANDARD, set()),  # our other card still fits
        ("120-100* 4-5-6-K cut 9 play K Q 5 go", cb.STANDARD, {"4", "6"}),
        ("120-100* 4-5-6-K cut 9 play K Q 5 go", cb.Rules(stinkhole=True), {"6"}),
        ("119*-100 5-K-K-K cut 9 play Q K 9 go A A K", cb.STANDARD, {"5", "K"}),
        ("120*-100 5-K-K-K cut 9 play 2 K 9 K A K A", cb.STANDARD, {"5"}),  # the last card
    ],
)
def test_which_cards_win_at_once(text, rules, at_once):
    advice = advise(Position(f"now {text}", rules=rules))
    assert {each.move[5:] for each in advice if each.reason.endswith("wins at once")} == at_once


def result(state, seat):
    """Play both hands face up to the end of the deal: 1 for a win, -1 for a loss, or else 0."""
    if state.outcome:
        return 1 if state.outcome.winner == seat else -1
    if not state.to_act:
        return 0
    results = [result(cb.apply(state, action), seat) for action in cb.legal_actions(state)]
    return max(results) if state.to_act == (seat,) else min(results)


def with_each_holding(state, seat):
    view = cb.view_for(state, seat)
    passed = min([go.total for go in state.gos if go.seat != seat], default=31)
    for played, following in zip(state.laid, state.laid[1:], strict=False):
        passed = min(passed, played.total if following.total == following.card.pips else 31)
    seen = {*view.hand, *view.discards, view.starter, *(played.card for played in view.laid)}
    unseen = [card for card in cb.DECK if card not in seen and card.pips + passed > 31]
    laid = [played.card for played in view.laid if played.seat != seat]
    unlike = {
        (ranks_of(cards), plain.show(texts([*laid, *cards]), str(view.starter))): cards
        for cards in combinations(unseen, view.hand_sizes[1 - seat])
    }
    for cards in unlike.values():
        hands = (view.hand, cb.Hand(cards))[:: 1 - 2 * seat]
        yield attrs.evolve(state, hands=hands, crib=cb.Hand())


@pytest.mark.parametrize("hidden", slow_except([1, 2], 1))
@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.LOWBALL], ids=repr)
def test_no_card_is_laid_that_another_beats_against_every_holding(rules, hidden):
    rng, telling = random.Random(1), 0
    for seed in range(4_000):
        state = cb.new_game(
            rules, 0, scores=[rules.target - rng.randint(1, 4), rules.target - rng.randint(4, 12)]
        )
        while not state.outcome and (
            state.phase is not cb.Phase.PLAY or len(state.hands[1 - state.to_act[0]]) > hidden
        ):
            state = cb.apply(
                state, random_action(state, rng) if state.to_act else cb.chance_action(state, seed)
            )
        actions = cb.legal_actions(state)
        if len(actions) < 2 or state.phase is not cb.Phase.PLAY:
            continue
        seat = state.to_act[0]
        worlds = list(with_each_holding(state, seat))
        # Only where the hands settle it: an unseen crib or the next deal is a matter of odds.
        rows = {a: [result(cb.apply(world, a), seat) for world in worlds] for a in actions}
        if any(0 in row for row in rows.values()):
            continue
        beaten = {
            a
            for a in rows
            for b in rows
            if rows[a] != rows[b] and all(map(int.__le__, rows[a], rows[b]))
        }
        assert ExpertPlayer()(cb.view_for(state, seat)) not in beaten
        telling += bool(beaten)
        if telling == 12:
            return
    pytest.fail("too few endgames had a card to avoid")


@pytest.mark.parametrize(
    "rules", slow_except([*TWO_PLAYERS, cb.Rules(muggins=True)], cb.FIVE_CARD), ids=repr
)
def test_there_is_a_chance_at_every_moment_and_the_advice_agrees(rules):
    starts = [(0, 0), (rules.target - 25, rules.target - 18)]
    for state, _ in (
        s for scores in starts for s in random_game(rules, 3, 22, scores=scores).replay()
    ):
        chances = [win_chance(cb.view_for(state, seat)) for seat in (0, 1)]
        assert all(0 <= chance <= 1 for chance in chances)
        if state.phase in (cb.Phase.DEAL, cb.Phase.OVER):
            assert sum(chances) == pytest.approx(1)
        for seat in state.to_act:
            found = [each.win_chance for each in advise(cb.view_for(state, seat))]
            assert found[0] == chances[seat]
            assert found == sorted(found, reverse=True) or state.rules.muggins


def test_chances_that_can_be_worked_by_hand():
    assert win_chance(Position("60-75*")) == win_probability((60, 75), 1)
    assert win_chance(Position("0-0*", rules=cb.FIVE_CARD)) == win_chance(
        Position("3-0*", rules=cb.FIVE_CARD)
    )
    play = "2C-3D-7H-8S (9C-9D) cut KD play 2C TC 3D TD 7H TH 8S QS"  # we peg 2 and hold 4
    assert win_chance(Position(f"115-110* {play}")) == 1
    assert win_chance(Position(f"100-114* {play}")) == 0  # they peg 2 and hold 6
    assert win_chance(Position(f"100-114* {play}", rules=cb.LOWBALL)) == 1
    assert win_chance(Position("120*-60 2-3-4-5 (9-9) play")) == 1  # the dealer always pegs


def test_a_point_is_worth_a_little_and_so_is_a_better_hand():
    def chance(text, rules=cb.STANDARD):
        return win_chance(Position(text, rules=rules))

    for rest in (
        "5-5-6-J (9-K) cut 4 play",
        "5-5-6-J (9-K) cut 4 play J",
        "5-5-6-J-9-K",
        "5-5-6-J",
    ):
        level = chance(f"30-30* {rest}")
        assert 0.01 < chance(f"31-30* {rest}") - level < 0.04
        assert level > chance(f"30-30* {rest}".replace("5-5-6", "A-2-8")) + 0.03
        assert chance(f"31-30* {rest}", cb.LOWBALL) < chance(f"30-30* {rest}", cb.LOWBALL)
    assert chance("30*-30 2-9-J-K (7-7) cut 4 play 8 2 6 J") < chance(
        "30*-30 2-9-J-K (5-5) cut 4 play 8 2 6 J"
    )
    assert chance("30-30* 2-9-J-K (7-7) cut 4 play 9 8") > chance(
        "30-30* 2-9-J-K (5-5) cut 4 play 9 8"
    )


@pytest.mark.parametrize(
    "rules",
    [
        cb.THREE_PLAYER,
        cb.FOUR_PLAYER,
        cb.Rules(target=200),
        cb.Rules(stinkhole=True),
        cb.Rules(dealt=5, dealt_to_crib=2),
    ],
)
def test_where_there_is_no_table(rules):
    view = cb.Game.start(rules, seed=1).view(0)
    assert {each.win_chance for each in advise(view)} == {None}
    with pytest.raises(cb.RulesError, match="no table"):
        win_chance(view)


def test_bad_input():
    game = cb.Game.start(seed=1)
    for call in (
        lambda: win_chance(game.view(None)),
        lambda: advise(game.view(0), effort=0),
        lambda: LevelPlayer(6),
    ):
        with pytest.raises(cb.RulesError):
            call()
    with pytest.raises(TypeError, match="View or Position"):
        advise("0-0*")


@pytest.mark.slow
def test_lower_levels_make_more_mistakes():
    views = [cb.Game.start(seed=seed).view(0) for seed in range(60)]
    values = [{each.action: each.points for each in advise(view)} for view in views]
    kept = [
        sum(v[LevelPlayer(n, 1)(view)] for v, view in zip(values, views, strict=True))
        for n in range(1, 6)
    ]
    assert kept == sorted(set(kept))
    assert kept[-1] == sum(advise(view)[0].points for view in views)
    assert len({LevelPlayer(1, seed)(views[0]) for seed in range(20)}) > 2
