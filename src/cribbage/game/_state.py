"""The state of a game at one moment, and the checks of its seats and scores."""

from collections.abc import Iterable
from enum import StrEnum
from typing import final

import attrs

from cribbage._checks import as_int, as_ints, expect
from cribbage.cards import NEW_COUNT, NO_CARDS, Card, Hand, Play
from cribbage.errors import IllegalActionError, Reason, RulesError
from cribbage.game._events import Awarded, Outcome, Played, SaidGo, as_seat
from cribbage.rules import STANDARD, Rules


class Phase(StrEnum):
    """What the game is waiting for."""

    DEAL = "deal"
    """A :class:`Deal`, from chance."""
    DISCARD = "discard"
    """A :class:`Discard` from each seat that throws."""
    CUT = "cut"
    """A :class:`Cut`, from chance."""
    PLAY = "play"
    """A :class:`PlayCard`."""
    SHOW = "show"
    """A :class:`Show`."""
    CLAIM = "claim"
    """A :class:`Claim`, in muggins."""
    CHALLENGE = "challenge"
    """A :class:`Challenge`, in muggins."""
    OVER = "over"
    """Nothing: the game has ended."""


MUGGINS_PHASES = (Phase.CLAIM, Phase.CHALLENGE)  # points wait for a claim or a challenge


@final
@attrs.frozen(kw_only=True, weakref_slot=False)
class State:
    """Everything about one moment of a game, hidden cards included.

    States come from :func:`new_game`, :func:`step`, :func:`sample_state` and :func:`loads`;
    the constructor is not public. A state has no seed, no stock and no cards of earlier deals.
    To move a peg, apply an :class:`Award`.
    """

    rules: Rules
    """The variant."""
    phase: Phase
    """What is due."""
    dealer: int
    """The seat that deals, and owns the crib."""
    deal_number: int
    """The number of this deal, or of the one that is due, from 1."""
    to_act: tuple[int, ...]
    """The seats that may act. It is empty when chance is due or the game is over."""
    scores: tuple[int, ...]
    """Each side's front peg, capped at the target."""
    back_pegs: tuple[int, ...]
    """Each side's score before its peg last moved."""
    hands: tuple[Hand, ...]
    """The cards that each seat holds. Those laid in the play come back for the show."""
    discards: tuple[Hand, ...]
    """What each seat threw."""
    crib: Hand = NO_CARDS
    """The crib so far."""
    starter: Card | None = None
    """The starter, once it is cut."""
    play: Play = NEW_COUNT
    """The count that the next card joins."""
    laid: tuple[Played, ...] = ()
    """Every card laid in this deal, in order."""
    gos: tuple[SaidGo, ...] = ()
    """Every go said in this deal, in order."""
    said_go: tuple[int, ...] = ()
    """The seats that have said go in this count."""
    shows: int = 0
    """How many hands have been shown in this deal. The crib is the last."""
    claim: int | None = None
    """Muggins: the claim that awaits a challenge."""
    awards: tuple[Awarded, ...] = ()
    """Every award that the table has made in this game, in order."""
    outcome: Outcome | None = None
    """The result, or ``None`` until the game is over."""


def new_game(
    rules: Rules = STANDARD, dealer: int = 0, *, scores: Iterable[int] | None = None
) -> State:
    """Return a game that awaits its first :class:`Deal`.

    >>> state = new_game(STANDARD, dealer=1, scores=(118, 115))
    >>> state.phase, state.scores
    (<Phase.DEAL: 'deal'>, (118, 115))

    Args:
        rules: The variant.
        dealer: Who deals first. :func:`cut_for_deal` can decide it.
        scores: A position to start from, by side. Both of a side's pegs start there.

    Raises:
        RulesError: There is no such seat, or the scores are not those of an unfinished game.
    """
    expect(rules, Rules, "rules")
    dealer = check_dealer(rules, dealer)
    pegs = (0,) * rules.sides if scores is None else check_scores(rules, scores)
    empty = (NO_CARDS,) * rules.players
    return State(
        rules=rules,
        phase=Phase.DEAL,
        dealer=dealer,
        deal_number=1,
        to_act=(),
        scores=pegs,
        back_pegs=pegs,
        hands=empty,
        discards=empty,
    )


def check_dealer(rules: Rules, dealer: int) -> int:
    dealer = as_int(dealer, "dealer")
    if not 0 <= dealer < rules.players:
        raise RulesError(f"the dealer must be a seat from 0 to {rules.players - 1}, not {dealer}")
    return dealer


def check_scores(rules: Rules, scores: Iterable[int], *, final: bool = False) -> tuple[int, ...]:
    """Return one score for each side. Only final scores may stand on the target."""
    pegs = as_ints(scores, "scores", "a score")
    if len(pegs) != rules.sides:
        raise RulesError(f"expected {rules.sides} scores, one for each side, not {len(pegs)}")
    for score, target in zip(pegs, rules.targets, strict=True):
        most = target if final else target - 1
        if not 0 <= score <= most:
            raise RulesError(f"a score must be from 0 to {most} here, not {score}")
    return pegs


def check_seat(players: int, seat: int) -> int:
    seat = as_seat(seat)
    if not 0 <= seat < players:
        raise IllegalActionError(
            f"there is no seat {seat}: the seats are 0 to {players - 1}", Reason.NO_SUCH_SEAT
        )
    return seat
