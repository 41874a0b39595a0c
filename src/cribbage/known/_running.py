"""Run a deal that is only partly known through the reducer, on a board that has no end.

The reducer needs real cards, so stand-ins fill the gaps. They never leave this module: each step
comes out with its cards as far as they are known.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import chain, islice
from typing import Literal, NamedTuple

import attrs

from cribbage.cards import UNKNOWN, Card, KnownCard, ranks_to_fit, rest_of_the_pack, stand_ins
from cribbage.game import (
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    Event,
    Phase,
    PlayCard,
    Resign,
    Scored,
    Show,
    State,
    View,
    apply,
    legal_actions,
    new_game,
    step,
    view_for,
)
from cribbage.known._deal import KnownDeal
from cribbage.known._view import KnownAction, KnownDiscard, KnownPlayCard, KnownPlayed, KnownView
from cribbage.rules import MAX_TARGET, Rules
from cribbage.scoring import KnownHand, KnownScore, ScoreKind, heels_known, peg_last_laid

_GOS = (ScoreKind.GO, ScoreKind.LAST_CARD)


class KnownStep(NamedTuple):
    """One action. Its views have what every seat can see, but no scores yet."""

    kind: Literal["deal", "throw", "cut", "lay", "forget", "show"]
    seat: int  # who acts, or who pegs for it
    before: KnownView
    action: KnownAction | None = None  # None for chance, and for a play that is forgotten
    score: KnownScore = KnownScore()  # for any head start, heels, or a card without its go
    go: KnownScore = KnownScore()
    total: int = 0  # the count that a card makes
    hand: KnownHand | None = None  # what is shown
    claiming: KnownView | None = None  # muggins: the view while the claim is due

    @property
    def part(self) -> str:
        """What its points are called in a sum."""
        return "pegged" if self.hand is None else "crib" if self.hand.is_crib else "hand"


class Run(NamedTuple):
    deal: KnownDeal
    steps: tuple[KnownStep, ...]
    end: KnownView


@lru_cache(maxsize=16)
def endless(rules: Rules) -> Rules:
    """Return the rules with nothing that depends on the scores."""
    return attrs.evolve(rules, target=MAX_TARGET, pone_bonus=0, stinkhole=False)


def run(deal: KnownDeal) -> Run:
    """Return each step of a deal, as far as it goes, and the view at its end."""
    state, steps = new_game(endless(deal.rules), deal.dealer), []
    for action in _actions(deal) if deal.kept else ():
        state, done = _step(deal, state, action)
        steps.append(done)
    if deal.skips_play and state.phase is not Phase.SHOW:
        steps.append(KnownStep("forget", deal.dealer, _seen(deal, state)))
        state = _after_any_play(state)
    while state.phase is Phase.SHOW and state.shows < deal.shows:
        state, done = _step(deal, state, Show(state.to_act[0]))
        steps.append(done)
    return Run(deal, tuple(steps), _seen(deal, state))


def real_actions(deal: KnownDeal, actions: Iterable[KnownAction | None]) -> Iterator[Action]:
    """Return a deal's actions for the reducer itself. Its play must not be forgotten."""
    with_cards = _actions(deal)
    for action in actions:
        yield action if isinstance(action, Show | Claim | Challenge | Resign) else next(with_cards)


def real_view(deal: KnownDeal, actions: Iterable[KnownAction | None], now: KnownView) -> View:
    """Return a seat's view after these actions. The caller checks that it sees no stand-in."""
    state = reduce(apply, real_actions(deal, actions), new_game(endless(now.rules), deal.dealer))
    pegs = zip(now.scores, state.scores, state.back_pegs, strict=True)
    back_pegs = tuple([max(0, score - front + back) for score, front, back in pegs])
    view = view_for(state, now.seat)
    return attrs.evolve(view, rules=now.rules, scores=now.scores, back_pegs=back_pegs)


def _actions(deal: KnownDeal) -> Iterator[Action]:
    """Yield the deal, the throws, the cut and the cards laid."""
    cards = deal.cards
    limits = [*deal.limits, *[UNKNOWN.mask] * (cards.count(UNKNOWN) - len(deal.limits))]
    ranks = iter(ranks_to_fit(limits, rest_of_the_pack(cards)) or ())
    real = iter(stand_ins([next(ranks) if card is UNKNOWN else card for card in cards]))
    kept = [list(islice(real, len(hand))) for hand in deal.kept]
    crib = list(islice(real, len(deal.crib)))
    thrown = _take(deal.thrown, crib)
    yield Deal([hand + throw for hand, throw in zip(kept, thrown, strict=True)], crib)
    yield from (Discard(seat, thrown[seat]) for seat in deal.throwers)
    yield from map(Cut, real)  # all that is left is the starter, if there is one
    laid = [
        iter(_take([[card for layer, card in deal.laid if layer == seat]], hand)[0])
        for seat, hand in enumerate(kept)
    ]
    yield from (PlayCard(seat, next(laid[seat])) for seat, _ in deal.laid)


def _after_any_play(state: State) -> State:
    """Lay the rest of the cards in any order, and leave no trace of the play."""
    while state.phase is not Phase.SHOW:
        state = apply(state, legal_actions(state)[0])
    return attrs.evolve(state, laid=(), gos=())


def _take(groups: Iterable[Iterable[KnownCard]], pile: list[Card]) -> list[list[Card]]:
    """Take from a pile the real card for each known one. Those known best are served first."""
    wanted, taken = [list(group) for group in groups], dict[KnownCard, list[Card]]()
    for known in sorted(chain(*wanted), key=lambda each: each.mask.bit_count()):
        card = next(card for card in pile if card.bit & known.mask)
        pile.remove(card)
        taken.setdefault(known, []).append(card)
    return [[taken[known].pop(0) for known in group] for group in wanted]


def _step(deal: KnownDeal, state: State, action: Action) -> tuple[State, KnownStep]:
    """Carry out an action. Return the state after it, and the step without its stand-ins."""
    before, claiming = _seen(deal, state), None
    after, events = step(state, action)
    if after.phase is Phase.CLAIM:  # the audit settles the claims, so here nobody asks for a point
        claiming, after = _seen(deal, after), apply(after, Claim(after.to_act[0], 0))
        after, events = step(after, Challenge(after.to_act[0], 0))
    if isinstance(action, Discard):
        thrown = KnownDiscard(action.seat, deal.thrown[action.seat])
        return after, KnownStep("throw", action.seat, before, thrown)
    if isinstance(action, Show):
        hand = deal.hand_to_score(deal.shown_after(state.shows))
        return after, KnownStep("show", action.seat, before, action, hand=hand, claiming=claiming)
    if isinstance(action, PlayCard):
        card, play = deal.laid[len(state.laid)][1], state.play.add(action.card)
        items, known = peg_last_laid(play.cards, play.total).items, (*before.play, card)
        gos = [i for e in _awards(events) for i in e.score.items if i.kind in _GOS]
        score, go = (KnownScore.of(each, play.cards, known) for each in (items, gos))
        laid = KnownPlayCard(action.seat, card)
        done = KnownStep("lay", action.seat, before, laid, score, go, play.total, claiming=claiming)
        return after, done
    if isinstance(action, Cut):
        starter = _seen(deal, after).starter
        heels = heels_known(starter) if starter else KnownScore()
        return after, KnownStep("cut", deal.dealer, before, score=heels)
    # Only the real board knows of a head start.
    board = state if deal.scores is None else new_game(deal.rules, deal.dealer, scores=deal.scores)
    for bonus in _awards(step(board, action).events):
        return after, KnownStep("deal", bonus.seat, before, score=KnownScore.of(bonus.score.items))
    return after, KnownStep("deal", deal.dealer, before)


def _awards(events: Iterable[Event]) -> list[Scored]:
    return [event for event in events if type(event) is Scored]


def _seen(deal: KnownDeal, state: State) -> KnownView:
    """Return what every seat can see of a state, with the known cards for the real ones."""
    laid = [
        KnownPlayed(*known, real.total) for known, real in zip(deal.laid, state.laid, strict=False)
    ]
    return KnownView(
        seat=0,
        rules=deal.rules,
        phase=state.phase,
        dealer=state.dealer,
        to_act=state.to_act,
        scores=(),
        hand_sizes=tuple([len(hand.cards) for hand in state.hands]),
        starter=deal.starter if state.starter and deal.starter is not UNKNOWN else None,
        play=tuple([played.card for played in laid[len(laid) - len(state.play.cards) :]]),
        laid=tuple(laid),
        gos=state.gos,
        said_go=state.said_go,
        shown=tuple([deal.shown_after(others) for others in range(state.shows)]),
    )
