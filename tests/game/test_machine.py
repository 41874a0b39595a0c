"""Whole games of every variant, checked at each step."""

import random
from itertools import combinations

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import cribbage as cb
from cribbage import Phase
from tests.helpers import VARIANTS, random_action, sides, targets
from tests.marks import slow_except


def accepted(state):
    """Try every action that might be legal, and a good many that cannot be."""
    held = [card for hand in state.hands for card in hand]
    found = set()
    for seat in range(-1, state.rules.players + 1):
        tries = [cb.Show(seat), *(cb.PlayCard(seat, card) for card in (*held, *state.crib))]
        calls = range(-1, 48) if seat in state.to_act else [0]
        tries += [call(seat, points) for call in (cb.Claim, cb.Challenge) for points in calls]
        cards = [*state.hands[seat % state.rules.players], *list(state.crib)[:1]]
        sizes = (1, 2, 3) if state.phase is Phase.DISCARD else (state.rules.discarded,)
        tries += [cb.Discard(seat, some) for size in sizes for some in combinations(cards, size)]
        for action in tries:
            try:
                cb.step(state, action)
            except cb.IllegalActionError:
                continue
            found.add(action)
    return found


class Table(RuleBasedStateMachine):
    variant = cb.STANDARD

    @initialize(data=st.data(), seed=st.integers(0, 999))
    def begin(self, data, seed):
        rules = self.variant
        self.scores = [data.draw(st.integers(0, target - 1)) for target in targets(rules)]
        self.back_pegs, self.rng = self.scores.copy(), random.Random(seed)
        self.game = cb.Game.start(rules, seed=seed, scores=self.scores)
        self.reloaded = set()
        self.follow(self.game.last_events)

    @rule()
    def act(self):
        if self.game.state.to_act:
            action = random_action(self.game.state, self.rng)
            reloaded = cb.loads(cb.dumps(self.game), cb.Game)
            self.game = self.game.apply(action)
            assert reloaded.apply(action) == self.game
            assert reloaded.apply(action).state == self.game.state
            self.follow(self.game.last_events)

    def follow(self, events):
        for event in events:
            if self.is_won():
                assert isinstance(event, cb.GameOver), "nothing happens after a win"
            if isinstance(event, cb.Dealt):
                self.dealt = {card for hand in (*event.hands, event.crib) for card in hand}
            if isinstance(event, cb.Scored):
                side = sides(self.variant)[event.seat]
                self.back_pegs[side] = self.scores[side]
                self.scores[side] = min(
                    self.scores[side] + event.score.total, targets(self.variant)[side]
                )

    def is_won(self):
        return any(map(int.__eq__, self.scores, targets(self.variant)))

    @invariant()
    def cards_are_conserved(self):
        state = self.game.state
        cards = [card for hand in (*state.hands, state.crib) for card in hand]
        if len(cards) < len(self.dealt):
            cards += [played.card for played in state.laid]
        assert sorted(cards) == sorted(self.dealt)
        assert state.starter not in cards

    @invariant()
    def scores_follow_from_the_events(self):
        state = self.game.state
        assert (list(state.scores), list(state.back_pegs)) == (self.scores, self.back_pegs)
        assert (state.phase is Phase.OVER) == self.is_won()

    @invariant()
    def legal_actions_are_exactly_those_accepted(self):
        actions = cb.legal_actions(self.game.state)
        assert len(set(actions)) == len(actions)
        assert set(actions) == accepted(self.game.state)

    @invariant()
    def the_state_and_a_view_reload(self):
        view = self.game.view(self.rng.randrange(self.variant.players))
        assert view.legal_actions == cb.legal_actions(self.game.state, view.seat)
        for value in {self.game.state, view} - self.reloaded:  # the steps go on after a win
            assert cb.loads(cb.dumps(value), type(value)) == value
            self.reloaded.add(value)

    def teardown(self):
        if hasattr(self, "game"):
            for _ in range(5_000):
                if self.game.state.to_act:
                    self.game = self.game.apply(random_action(self.game.state, self.rng))
                    self.follow(self.game.last_events)
            assert self.game.state.outcome is not None, "every game ends"
            self.scores_follow_from_the_events()


@pytest.mark.parametrize("name", slow_except(VARIANTS, "STANDARD", "muggins_captains"))
def test_the_machine(name):
    machine = type("Machine", (Table,), {"variant": VARIANTS[name]})
    run_state_machine_as_test(machine, settings=settings(max_examples=6, stateful_step_count=60))
