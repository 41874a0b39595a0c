"""Ask the engine's model of a player about the reducer's states."""

from functools import cache

import cribbage as cb
from cribbage._expert import WIN_CHANCE
from cribbage._expert._objective import Objective
from cribbage._expert._opponent import Finish, Policy
from cribbage._models import CLOSE, count_of, model_for, ranks_of


@cache
def objective(rules=cb.STANDARD):
    return Objective(rules, 0, WIN_CHANCE, model_for(rules))


def holes(state):
    return [target - score for target, score in zip(state.rules.targets, state.scores, strict=True)]


def turn_in(state, searcher=0):
    seat, rules = state.to_act[0], state.rules
    other, laid = (seat + 1) % rules.players, tuple(each.card.rank for each in state.laid)
    said_go = rules.players == 2 and other in state.said_go and seat != searcher
    count, to_go = count_of(card.rank for card in state.play), holes(state)[rules.side_of(seat)]
    finish, they = None, 1 - searcher
    if rules.players == 2 and (theirs := holes(state)[they]) <= CLOSE:
        ours = objective(rules).feared_holes(theirs, they == state.dealer)
        both = (theirs, ours) if seat == they else (ours, theirs)
        finish = Finish(seat == state.dealer, *both, is_ours=seat != they)
    other_cards = 0 if said_go else len(state.hands[other])
    return Policy(objective(rules), count, laid, to_go, other_cards, finish)


def laying(state, rank):
    return cb.apply(state, next(a for a in cb.legal_actions(state) if a.card.rank == rank))


def by_the_model(state):
    return laying(state, turn_in(state).likeliest(ranks_of(state.hands[state.to_act[0]]))[0])
