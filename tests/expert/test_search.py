"""The search and the face-up play work on ranks. These tests hold each equal to the rules."""

import random
from collections import defaultdict

import attrs
import pytest

import cribbage as cb
from cribbage._expert._search import RARE, FaceUp, Search
from cribbage._models import count_of, ranks_of
from tests import plain
from tests.expert.reducer import by_the_model, holes, laying, objective, turn_in
from tests.helpers import in_play, random_game
from tests.marks import slow_except

TWO_SEATS = [cb.STANDARD, cb.FIVE_CARD, cb.Rules(stinkhole=True), cb.LOWBALL]


def worth(we, they, shows):
    """Any rule will do, if it tells all three apart and ties their show to the play."""
    return (max(they, 0) ** 2 - max(we, 0) * (3 + shows)) / 256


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
@pytest.mark.parametrize("rules", slow_except(TWO_SEATS, cb.STANDARD), ids=repr)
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
            found, endings = search.after_a_card(*spot, last=True)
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
    play, tried = FaceUp(rules, worth, 2), 0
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
