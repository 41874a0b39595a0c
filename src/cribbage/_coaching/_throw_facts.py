"""What can be said of each throw: of the hand, the crib, and what the cards kept will peg."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage._coaching._facts import (
    POINTS_A_WIN,
    Fact,
    Goal,
    chance_fact,
    chances_of_showing,
    goal_of,
    pegging_odds,
)
from cribbage._expert import RatedMove, Scheme, expected, holes_of, played_for
from cribbage._models import Ranks, count_of, each_rank, mean_of, model_for, ranks_of
from cribbage._partial import (
    AnyCard,
    AnyCards,
    PartHand,
    PartView,
    cards_of,
    rank_alone,
    without_each,
)
from cribbage._wording import counted
from cribbage.rules import point_sign
from cribbage.scoring import find_heels, score_of

_WORTH_SHOWING = 0.2  # a hand or crib is left out if the game is less likely to last until its show
_MAY_BE_SHOWN = 0.01  # but down to this chance, either may still be the fact that decides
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
    hand_chance: float  # that the game lasts until our hand is shown
    crib_chance: float  # and until the crib is
    is_played_out: bool  # whether the throws were, as in a close finish


def facts_of_throws(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> list[list[Fact]]:
    """Return a list of facts for each of the ``moves``, which are throws and come best first.

    The lists match, fact for fact. Each fact is about the hand, the crib or the pegging, and its
    weight is what that part of the deal is worth after the throw.
    """
    goal, cuts = goal_of(view, moves, scheme), view.unseen_cards()
    hands = [_kept_by(view, move, goal) for move in moves]
    hand_chance, crib_chance = chances_of_showing(moves[0].forecast)
    deal = _ThisDeal(
        goal=goal,
        reach=max([kept.reaching for kept in hands]) / len(cuts),
        hand_chance=hand_chance,
        crib_chance=crib_chance,
        is_played_out=any(len(move.forecast) > 1 for move in moves),
    )
    return [
        list(_facts_of_a_throw(view, move, kept, deal, scheme))
        for move, kept in zip(moves, hands, strict=True)
    ]


def _kept_by(view: PartView, throw: RatedMove, goal: Goal | None) -> _Kept:
    """Score the hand that ``throw`` keeps with each card that could be cut."""
    cards = without_each(view.held, cards_of(throw.action))
    scores, we_deal = view.scores_of(cards), view.owns_crib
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
    weights, before = {}, 0.0
    for part, forecast in throw.stages:
        worth = expected(view, forecast, stakes)
        weights[part], before = worth - before + stakes.point * throw.points[part], worth
    if deal.hand_chance >= _MAY_BE_SHOWN:
        yield from _hand_facts(view, kept, deal, throw.points["hand"], weights["hand"])
    if deal.crib_chance >= _MAY_BE_SHOWN:
        whose = "your" if view.owns_crib else "their"
        mean, matters = throw.points["crib"], deal.crib_chance >= _WORTH_SHOWING
        figure = f"{abs(mean):.1f}"
        yield Fact(f"{whose} crib averages {figure}", mean, weights["crib"], matters, figure)
    if deal.hand_chance < _WORTH_SHOWING:
        need = f"{deal.goal}, and " if deal.goal else ""
        words = f"{need}the game should end before your hand is counted"
        yield Fact(words, merit=0, weight=0, always=True)
    yield from _pegging_facts(view, throw, kept.cards, deal, weights["pegging"])


def _hand_facts(
    view: PartView, kept: _Kept, deal: _ThisDeal, mean: float, weight: float
) -> Iterator[Fact]:
    """Yield how often a hand reaches the goal, its average, and how often it is enough.

    ``mean`` is its average score, negated in lowball. Every fact gets the same ``weight``.
    """
    matters = deal.hand_chance >= _WORTH_SHOWING
    cuts = round(sum(kept.cuts.values()))
    sure = PartHand(kept.cards, None, is_crib=False).score.total  # without the cut
    goal, reaching = deal.goal, _some(kept.reaching)
    if goal and deal.reach >= _IN_REACH:
        words = f"{goal}, and {reaching} of {cuts} cuts get there"
        if sure >= goal.holes:
            words = f"keeps the {counted(goal.holes, 'point')} that you need to {goal.aim}"
        yield Fact(words, kept.reaching, weight, matters, reaching)
    words = f"keeps {sure}, or {abs(mean):.1f} on average with the cut"
    yield Fact(words, mean, weight, matters and deal.reach < _LIKELY, f"{abs(mean):.1f}")
    # The odds of making enough may decide where the average does not.
    model = model_for(view.rules)
    usual = mean_of(model.role(dealer=view.owns_crib).pegs) + view.owns_crib * mean_of(model.crib)
    if goal and model.is_measured and (least := goal.holes - round(usual)) > 0:
        enough = round(sum([n for score, n in kept.cuts.items() if score >= least]), 9)
        source = (
            "the play and the crib usually give" if view.owns_crib else "the play usually gives"
        )
        words = (
            f"{_some(enough)} of {cuts} cuts give your hand {counted(least, 'point')}, which is "
            f"enough to {goal.aim} with the {round(usual)} that {source}"
        )
        yield Fact(words, enough, weight, figure=_some(enough))


def _some(cuts: float) -> str:
    """Return a number of cuts, which is an average if nobs depends on a suit that is not known."""
    return f"{cuts:.0f}" if cuts == round(cuts) else f"about {cuts:.0f}"


def _pegging_facts(
    view: PartView, throw: RatedMove, keep: Sequence[AnyCard], deal: _ThisDeal, weight: float
) -> Iterator[Fact]:
    """Yield what the cards that we ``keep`` do in the play, and how often each seat pegs out.

    Every fact gets the same ``weight``. If pegging decides, the first kind is in every reason.
    """
    always = deal.hand_chance < _LIKELY
    model, sign, holes = model_for(view.rules), point_sign(view.rules), holes_of(view)
    if view.rules.players == 2 and sign > 0 and min(holes) <= _MOST_OFF_A_LEAD:
        for side, (words, cards) in enumerate(_outs(view, ranks_of(keep))):
            if holes[side] <= _MOST_OFF_A_LEAD:
                yield Fact(words, -cards if side else cards, weight, always, str(cards))
    elif model.is_measured:  # or else the figures are another variant's
        ours, theirs = model.role(dealer=view.owns_crib).pegs_with(ranks_of(keep))
        words = f"these cards peg {ours:.1f} on average, and give up {theirs:.1f}"
        figure = f"{ours:.1f} and {theirs:.1f}"
        yield Fact(words, sign * ours, weight, always, figure)
        yield Fact(words, -sign * theirs, weight, figure=figure)
    if deal.is_played_out:
        pegs = pegging_odds(view, throw.forecast)
        for side, who in enumerate(("you", "they")):
            chance = sum(pegs[side][holes[side] :])
            worth = POINTS_A_WIN * (-sign if side else sign)
            words = f"in the whole play {who} peg out"
            yield chance_fact(words, chance, worth)._replace(weight=weight)


def _outs(view: PartView, keep: Ranks) -> tuple[tuple[str, int], tuple[str, int]]:
    """Count the unseen cards that let us peg out with our next card, and that let them.

    Return each count in words, and by itself.
    """
    (we, they), unseen = holes_of(view), ranks_of(view.unseen_cards())

    def pegs_out(laid: Ranks, rank: int, holes: int) -> bool:
        return count_of(laid).points[rank] >= holes

    def ours_after(laid: Ranks, held: Ranks) -> bool:
        return any(pegs_out(laid, rank, we) for rank in held)

    if view.owns_crib:
        risks = []  # for each lead that does not let us out, the cards that beat our safest reply
        for lead, left in each_rank(unseen):
            if not ours_after((lead,), keep):
                outs = [sum([pegs_out((lead, own), rank, they) for rank in left]) for own in keep]
                risks += [min(outs)] * unseen.count(lead)
        ours, theirs = len(unseen) - len(risks), round(sum(risks) / max(1, len(risks)))
        return (
            (f"{ours} of the {len(unseen)} leads let you peg out", ours),
            (f"about {theirs} cards let them peg out after your safest reply", theirs),
        )
    leads = []
    for lead, rest in each_rank(keep):
        others = [rank for rank in unseen if not pegs_out((lead,), rank, they)]
        ours = sum([ours_after((lead, rank), rest) for rank in others])
        leads.append((len(others), ours, rank_alone(lead)))
    safe, ours, card = max(leads, key=lambda each: each[:2])
    theirs = len(unseen) - safe
    return (
        (f"{ours} replies to a lead of the {card} let you peg out", ours),
        (f"{theirs} of the {len(unseen)} replies to the {card} let them peg out", theirs),
    )
