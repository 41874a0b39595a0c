"""The three ways of playing out a hand work on ranks. These tests hold each equal to the rules."""

import random
from collections import defaultdict

import attrs
import pytest

import cribbage as cb
from cribbage.engine import WIN_CHANCE, Objective
from cribbage.engine._face_up import FaceUp
from cribbage.engine._many_seats import ManySeats
from cribbage.engine._opponent import Turn
from cribbage.engine._search import RARE, Search
from cribbage.models import count_of, model_for, ranks_of
from tests import plain
from tests.helpers import VARIANTS, in_play, known_view, random_game

TWO_SEATS = [cb.STANDARD, cb.FIVE_CARD, cb.Rules(stinkhole=True), cb.LOWBALL]


def objective(rules):
    return Objective(rules, 0, WIN_CHANCE, model_for(rules))


def holes(state):
    return [target - score for target, score in zip(state.rules.targets, state.scores, strict=True)]


def worth(we, they, shows):
    """Any rule will do, if it tells all three apart and ties their show to the play."""
    return (max(they, 0) ** 2 - max(we, 0) * (3 + shows)) / 256


def turn_in(state):
    seat, rules = state.to_act[0], state.rules
    other, laid = (seat + 1) % rules.players, tuple(each.card.rank for each in state.laid)
    said_go = rules.players == 2 and other in state.said_go and seat == 1
    count, to_go = count_of(card.rank for card in state.play), holes(state)[rules.side_of(seat)]
    return Turn(objective(rules), count, laid, to_go, 0 if said_go else len(state.hands[other]))


def laying(state, rank):
    return cb.apply(state, next(a for a in cb.legal_actions(state) if a.card.rank == rank))


def by_the_model(state):
    return laying(state, turn_in(state).likeliest(ranks_of(state.hands[state.to_act[0]]))[0])


def played_out(worlds, their_cards, is_exact):
    """Sum each world's weighted worth. We choose alike in worlds that we cannot tell apart."""
    total, ours = 0, defaultdict(list)
    while worlds:
        weight, shows, state = worlds.pop()
        if state.phase is not cb.Phase.PLAY:
            total += weight * worth(*holes(state), shows)
        elif state.to_act == (0,) and is_exact:
            seen = tuple((each.seat, each.card.rank) for each in state.laid), state.gos
            ours[seen].append((weight, shows, state))
        elif state.to_act == (1,) and len(state.hands[1]) == their_cards:
            turn = turn_in(state)
            likely = [each for each in turn.chances(ranks_of(state.hands[1])) if each[0] >= RARE]
            weight /= sum(each[0] for each in likely)
            worlds += [(weight * chance, shows, laying(state, rank)) for chance, rank, _ in likely]
        else:
            worlds.append((weight, shows, by_the_model(state)))
    for alike in ours.values():
        total += max(
            played_out(
                [(w, s, laying(state, a.card.rank)) for w, s, state in alike], their_cards, True
            )
            for a in cb.legal_actions(alike[0][2])
        )
    return total


@pytest.mark.parametrize("is_exact", [False, True])
@pytest.mark.parametrize("rules", TWO_SEATS, ids=repr)
def test_the_search_finds_what_the_reducer_does(rules, is_exact):
    rules = attrs.evolve(rules, pone_bonus=0)
    for seed in range(16):
        rng, scores = (
            random.Random(seed),
            [rules.target - 3 - seed % 4 * 3, rules.target - 3 - seed % 5],
        )
        pack = rng.sample(plain.PACK[: rng.choice([24, 40, 51])], 12)
        ours, theirs = pack[: rules.kept], [rng.sample(pack[4:], rules.kept) for _ in range(4)]
        states = [in_play([ours, hand], "KS", rules, scores=scores) for hand in theirs]
        hands = [
            (ranks_of(s.hands[1]), 1 + n, [(n, 0.75), (9, 0.25)]) for n, s in enumerate(states)
        ]
        search = Search(objective(rules), worth, rules.kept, is_exact=is_exact)
        for card in ours:
            rank, rest = plain.order(card), ranks_of(cb.Hand(ours).remove([card]))
            spot = count_of([rank]), (rank,), rest, hands, *holes(states[0])
            found, endings = search.their_turn(*spot, last=True)
            worlds = [
                (weight * share, shows, laying(state, rank))
                for state, (_, weight, totals) in zip(states, hands, strict=True)
                for shows, share in totals
            ]
            assert found == pytest.approx(played_out(worlds, rules.kept, is_exact))
            assert found == pytest.approx(
                sum(
                    weight * share * worth(we, they, shows)
                    for we, they, guesses in endings
                    for _, weight, totals in guesses
                    for shows, share in totals
                )
            )


def face_up(state):
    if state.phase is not cb.Phase.PLAY:
        return worth(*holes(state), 2)
    values = [face_up(cb.apply(state, action)) for action in cb.legal_actions(state)]
    return min(values) if state.to_act == (1,) else max(values)


@pytest.mark.parametrize("rules", TWO_SEATS[:3], ids=repr)
def test_playing_face_up_finds_what_the_reducer_does(rules):
    play, tried = FaceUp(objective(rules), worth, 2), 0
    for seed in range(60):
        scores = [rules.target - 3 - seed % 7, rules.target - 3 - seed % 5]
        state = random_game(rules, seed, moves=4, dealer=1, scores=scores).state
        if state.phase is cb.Phase.PLAY and state.to_act == (0,):
            count, (we, they) = count_of(c.rank for c in state.play), holes(state)
            for action in cb.legal_actions(state):
                rank, after = action.card.rank, cb.apply(state, action)
                hands, left = map(ranks_of, after.hands), we - count.points[rank]
                found, *ending = play.ending(count.after(rank), *hands, left, they, last=True)
                assert found == face_up(after) == worth(*ending, 2)
                tried += 1
    assert tried > 50


MANY = {name: rules for name, rules in VARIANTS.items() if rules.players > 2}
MANY["one_count"] = cb.Rules(players=3, dealt=5, dealt_to_crib=1, single_count=True)


@pytest.mark.parametrize("name", MANY)
def test_playing_out_many_seats_pegs_what_the_reducer_does(name):
    rng, rules = random.Random(name), attrs.evolve(MANY[name], muggins=False)
    for _ in range(40):
        pack, scores = (
            rng.sample(plain.PACK[:40], 21),
            [t - rng.randint(1, 9) for t in rules.targets],
        )
        keeps = [pack[4 * seat : 4 * seat + 4] for seat in range(rules.players)]
        state = in_play(keeps, pack[-1], rules, scores=scores)
        table = ManySeats(known_view(state, 0), objective(rules))
        found = table.play_out([*map(ranks_of, state.hands)], plain.order(pack[0]))
        state = cb.apply(state, cb.PlayCard(0, pack[0]))
        while state.phase is cb.Phase.PLAY:
            state = by_the_model(state)
        assert [max(0, each) for each in found] == holes(state)


def test_with_more_seats_the_show_goes_in_order_and_then_the_crib():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    state = in_play(hands, "7S", cb.THREE_PLAYER, scores=(110, 110, 110), crib="5C 5D 5H 6S")
    table = ManySeats(known_view(state, 1), objective(cb.THREE_PLAYER))
    assert [table.worth([11, 6, 1], [(0, n), (1, 6), (2, 9)]) for n in (10, 11)] == [1, 0]
    assert table.worth([121, 1, 1], []) < 0.1 < 0.9 < table.worth([121, 1, 61], [])
    # The dealer has the crib to come, so it is the nearer rival though it is a hole behind.
    assert (
        table.worth([30, 30, 31], [])
        == table.worth([90, 30, 31], [])
        < table.worth([31, 30, 90], [])
    )
    assert table.net_points([9, 6, 7]) == 5 - (2 + 4) / 2
    assert table.shows([[*known_view(state, seat).hand] for seat in range(3)]) == [
        (seat, plain.show(hand.split(), "7S")) for seat, hand in enumerate(hands)
    ]
