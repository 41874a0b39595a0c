"""The arrays are a second copy of the course of a deal. These tests hold it equal to the first."""

import pickle
import random

import numpy as np
import pytest

import cribbage as cb
from cribbage.batch import Games
from cribbage.batch._course import random_bits
from tests.helpers import VARIANTS, in_play, lay, random_game
from tests.marks import slow_except

COVERED = {name: r for name, r in VARIANTS.items() if r.players == 2 and not r.muggins}


def random_cards(games, rng):
    return (rng.random((len(games), 52)) * games.legal).argmax(axis=1)


def chance_after(state, games, number):
    """Take the cards that the arrays dealt or cut. All else is the reducer's own doing."""
    shown = games.state(number)
    return (
        cb.Cut(shown.starter) if state.phase is cb.Phase.CUT else cb.Deal(shown.hands, shown.crib)
    )


def points_of_the_play(events):
    """Add up what a card's events award to each seat. The shows are actions of their own."""
    scored = [event for event in events if isinstance(event, cb.Scored)]
    return [sum(each.score.total for each in scored if each.seat == seat) for seat in (0, 1)]


def step_beside_the_reducer(games, seed):
    rng, rules = np.random.default_rng(seed), games.rules
    states, picked = [games.state(n) for n in range(len(games))], [[] for _ in range(len(games))]
    pegged = games.pegged.tolist()
    while True:
        legal, scores, to_act, winner = games.legal, games.scores, games.to_act, games.winner
        assert games.pegged.tolist() == pegged
        assert games.dealer.tolist() == [state.dealer for state in states]
        for n, state in enumerate(states):
            assert scores[n].tolist() == list(state.scores)
            assert to_act[n] == (state.to_act[0] if state.to_act else -1)
            assert winner[n] == (state.outcome.winner if state.outcome else -1)
            actions = cb.legal_actions(state, state.to_act[0]) if state.to_act else ()
            cards = {
                c for a in actions for c in (a.cards if isinstance(a, cb.Discard) else [a.card])
            }
            assert legal[n].nonzero()[0].tolist() == sorted(c.index for c in cards - {*picked[n]})
        n = int(rng.integers(len(games)))
        assert games.state(n) == states[n]
        if (winner >= 0).all():
            return [games.state(n) for n in range(len(games))] == states
        cards = random_cards(games, rng)
        games, pegged = games.step(cards), [[0, 0] for _ in states]
        for n, state in enumerate(states):
            if state.phase is cb.Phase.PLAY:
                state, events = cb.step(state, cb.PlayCard(state.to_act[0], cb.DECK[cards[n]]))
                pegged[n] = points_of_the_play(events)
            elif not state.outcome:
                picked[n].append(cb.DECK[cards[n]])
                if len(picked[n]) == rules.discarded:
                    state, picked[n] = cb.apply(state, cb.Discard(state.to_act[0], picked[n])), []
            while state.phase in (cb.Phase.SHOW, cb.Phase.CUT, cb.Phase.DEAL):
                show = state.to_act and cb.Show(state.to_act[0])
                state = cb.apply(state, show or chance_after(state, games, n))
            states[n] = state


@pytest.mark.parametrize("name", slow_except(COVERED, "STANDARD", "FIVE_CARD", "stinkhole"))
def test_every_step_is_the_reducers(name):
    rules, rng = COVERED[name], random.Random(name)
    assert step_beside_the_reducer(Games(25, seed=name, rules=rules), 1)
    near = [[rules.target - rng.randint(1, 20) for _ in "ab"] for _ in range(400)]
    starts = [cb.new_game(rules, rng.randrange(2), scores=scores) for scores in near]
    assert step_beside_the_reducer(Games.from_states(starts, seed=name), 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", COVERED)
def test_many_whole_games(name):
    assert step_beside_the_reducer(Games(300, seed=7, rules=COVERED[name]), 3)


@pytest.mark.parametrize("name", slow_except(COVERED, "STANDARD", "LOWBALL"))
def test_going_on_from_any_state(name):
    game = random_game(COVERED[name], 1, moves=40)
    states = [state for state, _ in game.replay()] + [random_game(COVERED[name]).state]
    states += [cb.apply(states[3], cb.Resign(0))]
    games = Games.from_states(states, seed=1)
    for n, state in enumerate(states):
        assert games.state(n) == state or state.phase in (
            cb.Phase.DEAL,
            cb.Phase.CUT,
            cb.Phase.SHOW,
        )
    assert step_beside_the_reducer(games, 4)


def test_hidden_cards_change_no_observation():
    rng = random.Random(1)
    for state, _ in random_game(moves=40).replay():
        if state.phase in (cb.Phase.DISCARD, cb.Phase.PLAY):
            for seat in (0, 1):
                worlds = [
                    state,
                    *(cb.sample_state(cb.view_for(state, seat), rng) for _ in range(5)),
                ]
                games = Games.from_states(worlds, seed=rng.random().hex())
                assert (games.observe(seat) == games.observe(seat)[0]).all()
                assert seat != state.to_act[0] or (games.observe() == games.observe(seat)).all()


def test_the_layout_of_an_observation():
    deal = cb.Deal(["AC 2C 3C 4C 5C 6C", "TD JD QD KD 7D 8D"])
    state = cb.new_game(dealer=1, scores=(11, 22))
    for action in (deal, cb.Discard(0, "AC 2C"), cb.Discard(1, "7D 8D"), cb.Cut("9S")):
        state = cb.apply(state, action)
    games = Games.from_states([state], seed=1)
    for card in "6C KD 3C QD 4C".split():  # the dealer takes a go on 29
        games = games.step([cb.Card(card).index])
    expected = np.zeros(357)
    planes = ["TD JD", "7D 8D", "9S", {"KD": 2, "QD": 4}, {"6C": 1, "3C": 3, "4C": 5}]
    for plane, cards in enumerate(planes):
        for card in cards.split() if isinstance(cards, str) else cards:
            expected[52 * plane + cb.Card(card).index] = 1 if plane < 3 else cards[card] / 8
    expected[260 + 3] = 1  # the four that leads the new count
    expected[351:] = [4 / 31, 0, 1, 23 / 121, 11 / 121, 1 / 4]
    assert games.observe()[0] == pytest.approx(expected)


def chi_squared(counts):
    return ((counts - counts.mean()) ** 2 / counts.mean()).sum()


def test_deals_and_random_play_are_uniform():
    """Each limit is where one fair run in 10,000 would fail."""
    games = Games(40_000, seed=1)
    hands = [games.observe(seat)[:, :52] for seat in (0, 1)]
    assert 19_600 < games.observe(0)[:, 353].sum() < 20_400
    for hand in hands:
        assert chi_squared(hand.sum(axis=0)) < 98
    together = (hands[0].T @ hands[1])[~np.eye(52, dtype=bool)]
    assert chi_squared(together) < 2_930
    for _ in range(4):
        games = games.step(games.legal.argmax(axis=1))
    assert chi_squared(games.observe()[:, 104:156].sum(axis=0)) < 98
    state = random_game(moves=2, dealer=0).state
    draws = np.random.default_rng(1).random(8_000)
    chosen = np.log2(random_bits(Games.from_states([state] * 8_000, seed=1)._arrays, draws))
    cards, counts = np.unique(chosen, return_counts=True)
    assert (cards.tolist(), chi_squared(counts) < 21) == ([c.index for c in state.hands[1]], True)


def test_a_seed_fixes_each_game_whatever_is_beside_it():
    few, many = Games(3, seed="a"), Games(9, seed="a")
    assert few.state(2) == many.state(2) != Games(3, seed="b").state(2)
    assert few.playout() == pickle.loads(pickle.dumps(few)).playout() != few
    assert hash(few) == hash(Games(3, seed="a"))
    over = few.playout()
    assert over.step([-1, 99, 0]).state(1) == over.state(1)


def test_a_refused_step_changes_nothing():
    games = Games(3, seed=1)
    good = games.legal.argmax(axis=1)
    for card in (int(games.legal[1].argmin()), -1, 64 + int(good[1])):
        with pytest.raises(cb.IllegalActionError, match=f"^game 1: .*{card}"):
            games.step([good[0], card, good[2]])
    with pytest.raises(cb.HandError, match=r"shape \(3,\), not \(3, 1\)"):
        games.step(good[:, None])
    with pytest.raises(TypeError, match="float64"):
        games.step(good / 1)
    games.scores[:] = 9
    assert games == Games(3, seed=1)
    on_25 = lay(in_play(["KS 5H AC 9D", "QD 8C 7S 9H"], "3S"), "KS QD 5H")[0]
    with pytest.raises(cb.IllegalActionError, match=r"9D .* from 25 over 31") as caught:
        Games.from_states([on_25], seed=1).step([cb.Card("9D").index])
    assert caught.value.reason == "over_31"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Games(1, seed=1, rules=cb.CAPTAINS), "players=2.*captains"),
        (lambda: Games(1, seed=1, rules=cb.Rules(muggins=True)), "muggins=False"),
        (lambda: Games(0, seed=1), "n must be"),
        (lambda: Games.from_states([], seed=1), "at least one"),
        (
            lambda: Games.from_states([cb.new_game(), cb.new_game(cb.LOWBALL)], seed=1),
            "state 1 has",
        ),
    ],
)
def test_what_is_not_covered(call, cause):
    with pytest.raises(cb.RulesError, match=cause):
        call()


def test_a_seed_deals_and_plays_out_as_it_did_in_earlier_releases():
    games = Games(300, seed=1)
    assert games.state(299).hands == (cb.Hand("4C 4H 4S 6S QD KS"), cb.Hand("3D 4D 5D 6H 9C TS"))
    for each, totals in (
        (games, [33_817, 33_834]),
        (games.step(games.legal.argmax(axis=1)), [33_514, 33_723]),
        (Games(300, seed=1, rules=cb.FIVE_CARD), [16_472, 16_514]),
        (Games.from_states([cb.new_game(scores=(100, 90))] * 300, seed=1), [36_140, 32_256]),
    ):
        assert each.playout().scores.sum(axis=0).tolist() == totals


@pytest.mark.parametrize(
    ("rules", "dealers_score", "pegged", "score"),
    [
        (cb.STANDARD, 50, 3, 53),  # the pair and the go
        (cb.STANDARD, 120, 2, 121),  # the pair counts in full, and ends the game before the go
        (cb.Rules(stinkhole=True), 118, 2, 120),  # the go is refused
    ],
)
def test_what_a_card_and_its_go_peg(rules, dealers_score, pegged, score):
    start = in_play(["KS 9H 8C 7S", "5D 9D QC JH"], "2S", rules, scores=(0, dealers_score))
    games = Games.from_states([lay(start, "7S 5D 9H")[0]], seed=1)
    assert games.pegged.tolist() == [[0, 0]]
    games = games.step([cb.Card("9D").index])
    assert (games.pegged.tolist(), games.scores.tolist()) == ([[0, pegged]], [[0, score]])


def test_a_playout_pegs_as_one_long_step():
    """Each card is forced, and pone wins in the show."""
    start = in_play(["KS KH KD KC", "QS QH QD QC"], "2S", scores=(115, 0))
    before = Games.from_states([lay(start, "KS QS")[0]] * 2, seed=1)
    before = before.step([cb.Card("KH").index] * 2)
    assert before.pegged.tolist() == [[1, 0]] * 2
    over = before.playout()  # Q K Q for a go, and then K Q for the last card
    assert over.pegged.tolist() == [[0, 2]] * 2
    assert not over.playout().pegged.any()


def states_of(games):
    return [games.state(n) for n in range(len(games))]


@pytest.mark.parametrize("name", COVERED)
def test_a_restarted_game_is_a_new_game(name):
    rules = COVERED[name]
    # The first ends in the deal of its given state, which must then be forgotten.
    given = [cb.new_game(rules, scores=[rules.target - 1] * 2), cb.new_game(rules)]
    games = Games.from_states(given * 3, seed=1).playout().restart()
    assert not games.pegged.any()
    for state in states_of(games):
        assert state == cb.apply(cb.new_game(rules, state.dealer), cb.Deal(state.hands, state.crib))
    assert step_beside_the_reducer(games, 5)


def test_restart_leaves_the_games_that_are_not_over():
    start = in_play(["KS 9H 8C 7S", "5D 9D QC JH"], "2S", scores=(0, 120))
    on_10, on_9 = lay(start, "KS")[0], lay(in_play(["KS 9H 8C 7S", "5D 9D QC JH"], "2S"), "9H")[0]
    games = Games.from_states([on_10, on_9], seed=1)
    assert games.restart() == games
    games = games.step([cb.Card("5D").index, cb.Card("9D").index])
    restarted = games.restart()
    assert restarted[1:] == games[1:]
    assert (games.winner.tolist(), games.pegged.tolist()) == ([1, -1], [[0, 2], [0, 2]])
    assert (restarted.winner.tolist(), restarted.pegged.tolist()) == ([-1, -1], [[0, 0], [0, 2]])
    assert restarted.state(0).scores == (0, 0)
    assert step_beside_the_reducer(restarted, 6)


def test_the_seed_alone_fixes_each_later_game():
    rules, rng = cb.Rules(target=20), np.random.default_rng(1)
    together, expected = Games(9, seed=1, rules=rules), []
    for _ in range(3):
        together = together.playout().restart()
        expected.append(states_of(together))
    places = [4, 0, 2]
    games, later = Games(5, seed=1, rules=rules)[places], [[], [], []]
    while min(map(len, later)) < 3:
        games = games.step(random_cards(games, rng))
        over, games = np.flatnonzero(games.winner >= 0), games.restart()
        for n in over:
            later[n].append(games.state(n))
    assert [each[:3] for each in later] == [[row[n] for row in expected] for n in places]


def test_each_restart_has_fresh_cards_and_a_fair_first_dealer():
    games, hands, dealers = Games(2_000, seed=1, rules=cb.Rules(target=5)), set(), []
    for _ in range(4):
        hands |= {row.tobytes() for row in np.hstack([games.observe(s)[:, :52] for s in (0, 1)])}
        dealers.append(games.dealer)
        games = games.playout().restart()
    assert len(hands) == 8_000
    assert 2_850 < (np.diff(dealers, axis=0) == 0).sum() < 3_150


def test_games_from_a_state_keep_its_awards():
    state = cb.Game.start(seed=1).apply(cb.Award(0, 50)).apply(cb.Award(1, 70)).state
    games = Games.from_states([state] * 8, seed=1).playout()
    for number in range(8):
        assert cb.loads(cb.dumps(games.state(number)), cb.State).awards == state.awards
