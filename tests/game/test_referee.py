"""A referee written from the rules follows whole games, award by award, beside the reducer."""

import random
from collections import deque

import attrs
import pytest

import cribbage as cb
from tests import plain
from tests.helpers import VARIANTS, awards, random_game, sides, targets, texts


class Won(Exception):
    pass


class Referee:
    def __init__(self, rules, scores, actions):
        self.rules, self.scores, self.actions = rules, list(scores), deque(actions)
        self.awards, self.voided, self.dealer = [], 0, 0

    def take(self, kind, seat=None):
        action = self.actions.popleft()
        assert isinstance(action, kind)
        assert seat is None or action.seat == seat
        return action

    def peg(self, seat, points, *, free=False):
        side = sides(self.rules)[seat]
        target = targets(self.rules)[side]
        if free and self.rules.stinkhole and self.scores[side] == target - 1:
            self.voided += points
        elif points:
            self.awards.append((seat, points))
            self.scores[side] = min(target, self.scores[side] + points)
            if self.scores[side] == target:
                raise Won

    def count(self, seat, true, claimed):
        if not claimed:
            return self.peg(seat, true)
        side, players = sides(self.rules), self.rules.players
        other = next(s % players for s in range(seat, 9) if side[s % players] != side[seat])
        claim = self.take(cb.Claim, seat).points
        if self.rules.lowball:
            return self.count_in_lowball(seat, other, true, claim)
        self.peg(seat, min(claim, true))
        if claim > true:
            return self.peg(other, (claim - true) * self.rules.miscount_penalty)
        called = self.take(cb.Challenge, other).points
        if claim < true:
            return self.peg(other, min(called, true - claim))
        return self.peg(seat, called * self.rules.miscount_penalty)

    def count_in_lowball(self, seat, other, true, claim):
        self.peg(seat, claim if self.rules.miscount_penalty else min(claim, true))
        if claim <= true:
            called = self.take(cb.Challenge, other).points
            self.peg(seat, true - claim + min(called, true - claim))
            self.peg(other, called * self.rules.miscount_penalty * (claim == true))

    def deal(self):
        rules, dealer = self.rules, self.dealer
        seats = [(dealer + 1 + turn) % rules.players for turn in range(rules.players)]
        deal = self.take(cb.Deal)
        hands, crib = [texts(hand) for hand in deal.hands], texts(deal.crib)
        self.peg(seats[0], 0 if any(self.scores) else rules.pone_bonus)
        for _ in range(rules.players - (not rules.dealer_throws)):
            throw = self.take(cb.Discard)
            assert rules.dealer_throws or throw.seat != dealer
            crib += texts(throw.cards)
            hands[throw.seat] = [card for card in hands[throw.seat] if card not in crib]
        assert {len(hand) for hand in hands} == {rules.kept}
        starter = str(self.take(cb.Cut).starter)
        self.peg(dealer, 2 * (starter[0] == "J"), free=True)
        self.play([list(hand) for hand in hands], seats[0])
        for seat, cards in [*((seat, hands[seat]) for seat in seats), (dealer, crib)]:
            self.take(cb.Show, seat)
            self.count(seat, plain.show(cards, starter, cards is crib), rules.muggins)
        self.dealer = seats[0]

    def play(self, hands, seat):
        table, last, passes = [], None, 0
        while True:
            if any(plain.count([*table, card]) <= 31 for card in hands[seat]):
                table.append(str(self.take(cb.PlayCard, seat).card))
                hands[seat].remove(table[-1])
                last, passes = seat, 0
                self.count(
                    seat, plain.peg(table), self.rules.muggins and self.rules.muggins_in_play
                )
            elif (passes := passes + 1) == len(hands):
                self.peg(last, int(plain.count(table) < 31), free=True)
                if self.rules.single_count or not any(hands):
                    return
                table, seat, passes = [], last, 0
            seat = (seat + 1) % len(hands)


def refereed(rules, seed, scores):
    game = random_game(rules, seed, dealer=0, scores=scores)
    referee = Referee(rules, scores, game.actions)
    try:
        while True:
            referee.deal()
    except Won:
        assert not referee.actions
    assert awards(game.events) == referee.awards
    assert list(game.state.scores) == referee.scores
    out = [score == target for score, target in zip(referee.scores, targets(rules), strict=True)]
    assert game.state.outcome.winner == out.index(not rules.lowball)
    return referee


@pytest.mark.parametrize("name", VARIANTS)
def test_every_award_is_the_referees(name):
    rules, rng = VARIANTS[name], random.Random(name)
    for seed in range(6):
        refereed(rules, seed, [0] * rules.sides)
    for seed in range(40):
        refereed(rules, seed, [target - rng.randint(1, 12) for target in targets(rules)])


@pytest.mark.parametrize("name", cb.PRESETS)
def test_the_stinkhole_under_every_preset(name):
    rules = attrs.evolve(cb.PRESETS[name], stinkhole=True)
    scores = [target - 1 for target in targets(rules)]
    assert sum(refereed(rules, seed, scores).voided for seed in range(40))
