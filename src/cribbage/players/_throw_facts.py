"""What can be said of each throw: of the hand that it keeps, the crib, and the pegging."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage._partial import (
    AnyCard,
    AnyCards,
    PartHand,
    PartView,
    cards_of,
    peg_last,
    without_each,
)
from cribbage.engine import RatedMove, Scheme, holes_of, in_parts, owns_crib, played_for
from cribbage.models import model_for, ranks_of
from cribbage.players._facts import Fact, Goal, goal_of
from cribbage.rules import point_sign
from cribbage.scoring import find_heels, score_of

_WORTH_SHOWING = 0.2  # a hand or crib is left out if the game is less likely to last until its show
_IN_REACH = 0.1  # the goal is mentioned if, with some hand, this share of the cuts reaches it
_LIKELY = 0.5
_MOST_OFF_A_LEAD = 2  # the points for a pair or a fifteen


class _Kept(NamedTuple):
    """The hand that one throw keeps."""

    cards: AnyCards
    cuts: Mapping[int, float]  # how many of the cards that could be cut give it each score
    reaching: float  # how many take us to the goal; 0 if there is no goal


class _ThisDeal(NamedTuple):
    """What is the same for every throw from one deal."""

    goal: Goal | None
    reach: float  # the greatest share of the cuts that takes any hand to the goal
    top_score: int  # of any hand, with any cut
    hand_chance: float  # that the game lasts until our hand is shown
    crib_chance: float  # and until the crib is


def facts_of_throws(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> list[list[Fact]]:
    """Return a list of facts for each of the ``moves``, which are throws and come best first.

    The lists match, fact for fact. Each fact is about the hand, the crib or the pegging, and its
    weight is what that part of the deal is worth after the throw.
    """
    goal, cuts = goal_of(view, moves, scheme), view.unseen_cards()
    hands = [_kept_by(view, move, goal) for move in moves]
    ((_, outlook),) = moves[0].forecast  # a throw's forecast has just one outlook
    hand_chance, crib_chance = outlook.chances_of_showing()
    deal = _ThisDeal(
        goal=goal,
        reach=max([kept.reaching for kept in hands]) / len(cuts),
        top_score=max([max(kept.cuts) for kept in hands]),
        hand_chance=hand_chance,
        crib_chance=crib_chance,
    )
    return [
        list(_facts_of_a_throw(view, move, kept, deal, scheme))
        for move, kept in zip(moves, hands, strict=True)
    ]


def _kept_by(view: PartView, throw: RatedMove, goal: Goal | None) -> _Kept:
    """Score the hand that ``throw`` keeps with each card that could be cut."""
    cards = without_each(view.held, cards_of(throw.action))
    scores, we_deal = view.scores_of(cards), owns_crib(view)
    reaching = [
        chance
        for starter, points, chance in zip(*scores, strict=True)
        if goal and points + we_deal * score_of(find_heels(starter)).total >= goal.holes
    ]
    return _Kept(cards, scores.distribution, round(sum(reaching), 9))


def _facts_of_a_throw(
    view: PartView, throw: RatedMove, kept: _Kept, deal: _ThisDeal, scheme: Scheme
) -> Iterator[Fact]:
    """Yield the facts about the hand, then the crib, and then the pegging."""
    stakes = played_for(scheme)
    # A reason gives the fact that weighs most. The hand, the crib and the pegging each weigh what
    # they add to our chance of winning, or to our game points. Mere points only break ties.
    weights = {
        part: worth + stakes.point * throw.points[part]
        for part, worth in in_parts(view, throw, stakes).items()
    }
    yield from _hand_facts(view, kept, deal, throw.points["hand"], weights["hand"])
    if deal.crib_chance >= _WORTH_SHOWING:
        whose = "your" if owns_crib(view) else "their"
        mean = throw.points["crib"]
        yield Fact(f"{whose} crib averages {abs(mean):.1f}", mean, weights["crib"], always=True)
    if deal.hand_chance < _WORTH_SHOWING:
        need = f"you need {deal.goal.holes} to {deal.goal.aim}, and " if deal.goal else ""
        words = f"{need}the game should end before your hand is counted"
        yield Fact(words, merit=0, weight=0, always=True)
    pegging_decides = deal.hand_chance < _LIKELY
    yield from _pegging_facts(view, kept.cards, weights["pegging"], always=pegging_decides)


def _hand_facts(
    view: PartView, kept: _Kept, deal: _ThisDeal, mean: float, weight: float
) -> Iterator[Fact]:
    """Yield how often a hand reaches the goal, its average, and how often it makes each score.

    ``mean`` is its average score, negated in lowball. Every fact gets the same ``weight``.
    """
    matters = deal.hand_chance >= _WORTH_SHOWING
    cuts = round(sum(kept.cuts.values()))
    sure = PartHand(kept.cards, None, is_crib=False).score.total  # without the cut
    if deal.goal and deal.reach >= _IN_REACH:
        holes, aim = deal.goal
        if sure >= holes:
            words = f"keeps the {holes} that you need to {aim}"
        else:
            words = (
                f"you need {holes} to {aim}, and {_some(kept.reaching)} of {cuts} cuts get there"
            )
        yield Fact(words, kept.reaching, weight, always=matters)
    words = f"keeps {sure}, or {abs(mean):.1f} on average with the cut"
    yield Fact(words, mean, weight, always=matters and deal.reach < _LIKELY)
    sign = point_sign(view.rules)
    for least in range(1, deal.top_score + 1):  # the odds may decide where the average does not
        good = round(sum([n for score, n in kept.cuts.items() if score >= least]), 9)
        yield Fact(f"{_some(good)} of {cuts} cuts give it {least} or more", sign * good, weight)


def _some(cuts: float) -> str:
    """Return a number of cuts, which is an average if nobs depends on a suit that is not known."""
    return f"{cuts:.0f}" if cuts == round(cuts) else f"about {cuts:.0f}"


def _pegging_facts(
    view: PartView, keep: Sequence[AnyCard], weight: float, *, always: bool
) -> Iterator[Fact]:
    """Yield how often the cards that we ``keep`` peg out on the lead, and what they usually peg.

    Every fact gets the same ``weight``. With ``always``, the usual pegging is in every reason.
    """
    holes, _ = holes_of(view)
    model, sign = model_for(view.rules), point_sign(view.rules)
    if view.rules.players == 2 and owns_crib(view) and holes <= _MOST_OFF_A_LEAD:
        leads = view.unseen_cards()
        outs = sum([any(peg_last([lead, c]).total >= holes for c in keep) for lead in leads])
        words = f"you can peg out on {outs} of the {len(leads)} cards that they could lead"
        yield Fact(words, sign * outs, weight)
    if model.is_measured:  # or else the figures are another variant's
        ours, theirs = model.role(dealer=owns_crib(view)).pegs_with(ranks_of(keep))
        words = f"these cards peg {ours:.1f} on average, and give up {theirs:.1f}"
        yield Fact(words, sign * ours, weight, always)
        yield Fact(words, -sign * theirs, weight)
