"""Run a partly known deal through the reducer, with a target too far off to reach.

The reducer needs real cards, so stand-ins fill the gaps. Each step comes out with its cards as far
as they are known. Scores are left to the caller, which pegs them on a ``KnownBoard``.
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
    """One action of a deal. Its views have what every seat can see, but no scores yet."""

    kind: Literal["deal", "throw", "cut", "lay", "forget", "show"]  # "forget" skips the play
    seat: int  # who acts, or who pegs for it
    before: KnownView  # the view before the action
    action: KnownAction | None = None  # None for a deal, a cut, or a forgotten play
    score: KnownScore = KnownScore()  # for any head start, heels, or a card without its go
    go: KnownScore = KnownScore()  # the point for a go or last card that a card earns
    total: int = 0  # the count that a card makes
    hand: KnownHand | None = None  # what is shown
    claiming: KnownView | None = None  # muggins: the view while the claim is due

    @property
    def part(self) -> str:
        """What a message calls the points of a card, a hand or the crib."""
        if self.hand is None:
            return "pegged"
        return "crib" if self.hand.is_crib else "hand"


class DealRun(NamedTuple):
    """A deal, the steps that the reducer took through it, and the view after the last."""

    deal: KnownDeal
    steps: tuple[KnownStep, ...]
    end: KnownView


@lru_cache(maxsize=16)
def endless(rules: Rules) -> Rules:
    """Return the rules with a target out of reach, and with no head start or stinkhole.

    Under those, a deal runs the same way whatever the scores, which may not be known.
    """
    return attrs.evolve(rules, target=MAX_TARGET, pone_bonus=0, stinkhole=False)


def run(deal: KnownDeal) -> DealRun:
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
    return DealRun(deal, tuple(steps), _seen(deal, state))


def real_actions(deal: KnownDeal, actions: Iterable[KnownAction | None]) -> Iterator[Action]:
    """Yield a deal's ``actions`` with real cards or stand-ins, for the reducer.

    In ``actions``, ``None`` stands for the deal or the cut. ``deal.skips_play`` must be false.
    """
    with_cards = _actions(deal)  # the deal, the throws, the cut and the cards laid, in order
    for action in actions:
        yield action if isinstance(action, Show | Claim | Challenge | Resign) else next(with_cards)


def real_view(deal: KnownDeal, actions: Iterable[KnownAction | None], now: KnownView) -> View:
    """Return ``now``, a seat's view after a deal's ``actions``, as a real ``View``.

    The caller must check that every card which the seat has seen is known with its suit.
    """
    state = reduce(apply, real_actions(deal, actions), new_game(endless(now.rules), deal.dealer))
    # The run began at 0, so each back peg keeps only its distance behind the front peg.
    pegs = zip(now.scores, state.scores, state.back_pegs, strict=True)
    back_pegs = tuple([max(0, score - front + back) for score, front, back in pegs])
    view = view_for(state, now.seat)
    return attrs.evolve(view, rules=now.rules, scores=now.scores, back_pegs=back_pegs)


def _actions(deal: KnownDeal) -> Iterator[Action]:
    """Yield the deal, the throws, the cut and the cards laid, with stand-ins where needed."""
    real = iter(_real_cards(deal))
    kept = [list(islice(real, len(hand))) for hand in deal.kept]
    crib = list(islice(real, len(deal.crib)))
    starter = next(real, None)
    thrown = _take(deal.thrown, crib)  # which leaves in the crib only what was dealt to it
    yield Deal([hand + throw for hand, throw in zip(kept, thrown, strict=True)], crib)
    for seat in deal.throwers:
        yield Discard(seat, thrown[seat])
    if starter is not None:
        yield Cut(starter)
    to_lay = []  # for each seat, its real cards in the order that it lays them
    for seat, hand in enumerate(kept):
        known = [card for layer, card in deal.laid if layer == seat]
        (in_order,) = _take([known], hand)
        to_lay.append(in_order)
    for seat, _ in deal.laid:
        yield PlayCard(seat, to_lay[seat].pop(0))


def _real_cards(deal: KnownDeal) -> tuple[Card, ...]:
    """Return a real card for each of ``deal.cards``, making up what is not known.

    An unknown card gets a rank within its limits. For example, a card that its seat held while
    saying go must be too high to have been laid.
    """
    cards = deal.cards
    unlimited = cards.count(UNKNOWN) - len(deal.limits)
    limits = [*deal.limits, *[UNKNOWN.mask] * unlimited]
    ranks = iter(ranks_to_fit(limits, rest_of_the_pack(cards)) or ())
    return stand_ins([next(ranks) if card is UNKNOWN else card for card in cards])


def _after_any_play(state: State) -> State:
    """Return the state at the show, after laying the rest in any order and erasing the play."""
    while state.phase is not Phase.SHOW:
        state = apply(state, legal_actions(state)[0])
    return attrs.evolve(state, laid=(), gos=())


def _take(groups: Iterable[Iterable[KnownCard]], pile: list[Card]) -> list[list[Card]]:
    """Remove from ``pile`` a real card for each known card, and return them in the same groups.

    Cards with suits are matched first, then ranks alone, then unknown cards. Otherwise a "5" might
    take the five of hearts that a later "5H" needs.
    """
    wanted = [list(group) for group in groups]
    taken: dict[KnownCard, list[Card]] = {}
    for known in sorted(chain(*wanted), key=lambda each: each.mask.bit_count()):
        card = next(card for card in pile if card.mask & known.mask)
        pile.remove(card)
        taken.setdefault(known, []).append(card)
    return [[taken[known].pop(0) for known in group] for group in wanted]


def _step(deal: KnownDeal, state: State, action: Action) -> tuple[State, KnownStep]:
    """Apply an ``action`` of the deal to ``state``. Return the next state, and the known step."""
    before, claiming = _seen(deal, state), None
    after, events = step(state, action)
    if after.phase is Phase.CLAIM:
        # In muggins the reducer now waits for a claim and a challenge. Give 0 for both, just to
        # move on: the caller pegs the claims that are written.
        claiming = _seen(deal, after)
        after = apply(after, Claim(after.to_act[0], 0))
        after, events = step(after, Challenge(after.to_act[0], 0))
    if isinstance(action, Discard):
        thrown = KnownDiscard(action.seat, deal.thrown[action.seat])
        return after, KnownStep("throw", action.seat, before, thrown)
    if isinstance(action, Show):
        hand = deal.hand_to_score(deal.shown_after(state.shows))
        return after, KnownStep("show", action.seat, before, action, hand=hand, claiming=claiming)
    if isinstance(action, PlayCard):
        laid = _card_step(deal, state, action, before, events)
        return after, laid._replace(claiming=claiming) if claiming else laid
    if isinstance(action, Cut):
        starter = _seen(deal, after).starter
        heels = heels_known(starter) if starter else KnownScore()
        return after, KnownStep("cut", deal.dealer, before, score=heels)
    return after, _deal_step(deal, state, action, before)  # only a Deal is left


def _card_step(
    deal: KnownDeal, state: State, action: PlayCard, before: KnownView, events: Iterable[Event]
) -> KnownStep:
    """Return the step for a card laid in ``state``. Any go is found in the reducer's ``events``."""
    _, card = deal.laid[len(state.laid)]
    play, known = state.play.add(action.card), (*before.play, card)
    items = peg_last_laid(play.cards, play.total).items
    gos = [item for award in _awards(events) for item in award.score.items if item.kind in _GOS]
    score = KnownScore.of(items, play.cards, known)
    go = KnownScore.of(gos, play.cards, known)
    laid = KnownPlayCard(action.seat, card)
    return KnownStep("lay", action.seat, before, laid, score, go, play.total)


def _deal_step(deal: KnownDeal, state: State, action: Action, before: KnownView) -> KnownStep:
    """Return the step for dealing the cards, with any head start that the pone pegs."""
    if deal.scores is not None:  # the endless rules have no head start, so use the real ones
        state = new_game(deal.rules, deal.dealer, scores=deal.scores)
    awards = _awards(step(state, action).events)
    if not awards:
        return KnownStep("deal", deal.dealer, before)
    head_start = awards[0]
    return KnownStep("deal", head_start.seat, before, score=KnownScore.of(head_start.score.items))


def _awards(events: Iterable[Event]) -> list[Scored]:
    return [event for event in events if type(event) is Scored]


def _seen(deal: KnownDeal, state: State) -> KnownView:
    """Return what every seat can see of ``state``, with each stand-in turned back as written."""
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
