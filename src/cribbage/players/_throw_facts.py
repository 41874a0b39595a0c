"""What can be said of each throw: of the hand that it keeps, the crib, and the pegging."""

from collections.abc import Iterator, Sequence

from cribbage.cards import KnownCard, without_each
from cribbage.engine import RatedMove, Scheme, holes_of, in_parts, owns_crib, played_for
from cribbage.known import KnownView, cards_of
from cribbage.models import model_for, ranks_of
from cribbage.players._facts import Fact, Goal, goal_of
from cribbage.scoring import heels_known, peg_known, points_with_each, score_known

COUNTED = 0.2  # the hand or the crib is left out if the chance that it is ever counted is less
IN_REACH = 0.1  # the goal is spoken of if this share of the cuts reaches it with some hand
_MOST_OFF_A_LEAD = 2  # points


def facts_of_throws(
    view: KnownView, choices: Sequence[RatedMove], scheme: Scheme
) -> list[list[Fact]]:
    """Return the facts of each throw, in one order. Each weighs what its part is worth."""
    goal, cuts, stakes = goal_of(view, choices, scheme), view.unseen_cards(), played_for(scheme)
    keeps = [without_each(view.held, cards_of(each.action)) for each in choices]
    counts = [points_with_each(keep, cuts) for keep in keeps]
    heels = [heels_known(cut).total if owns_crib(view) else 0 for cut in cuts]
    reaching = [
        sum([n + more >= goal.holes for n, more in zip(each, heels, strict=True)]) if goal else 0
        for each in counts
    ]
    ((_, outlook),) = choices[0].forecast
    hand_chance, crib_chance = outlook.chances_of_showing()
    hand_counts = hand_chance >= COUNTED
    reach, most, sign = max(reaching) / len(cuts), max(map(max, counts)), _sign(view)

    def facts(choice: RatedMove, keep: Sequence[KnownCard], at: int) -> Iterator[Fact]:
        parts = in_parts(view, choice, stakes)
        hand, crib, pegging = (parts[n] + stakes.point * choice.points[n] for n in parts)
        sure, mean = score_known(keep, None, crib=False).total, choice.points["hand"]
        if goal and reach >= IN_REACH:
            words = _getting_there(goal, sure, reaching[at], len(cuts))
            yield Fact(words, reaching[at], hand, hand_counts)
        words = f"keeps {sure}, or {abs(mean):.1f} on average with the cut"
        yield Fact(words, mean, hand, hand_counts and reach < 0.5)
        for least in range(1, most + 1):  # the odds may decide where the average does not
            good = sum([points >= least for points in counts[at]])
            yield Fact(f"{good} of {len(cuts)} cuts give it {least} or more", sign * good, hand)
        if crib_chance >= COUNTED:
            whose, mean = "your" if owns_crib(view) else "their", choice.points["crib"]
            yield Fact(f"{whose} crib averages {abs(mean):.1f}", mean, crib, True)
        if not hand_counts:
            need = f"you need {goal.holes} to {goal.aim}, and " if goal else ""
            yield Fact(f"{need}the game should end before your hand is counted", 0, 0, True)
        yield from _for_the_play(view, keep, pegging, always=hand_chance < 0.5)

    return [[*facts(choice, keeps[at], at)] for at, choice in enumerate(choices)]


def _getting_there(goal: Goal, sure: int, reaching: int, cuts: int) -> str:
    if sure >= goal.holes:
        return f"keeps the {goal.holes} that you need to {goal.aim}"
    return f"you need {goal.holes} to {goal.aim}, and {reaching} of {cuts} cuts get there"


def _for_the_play(
    view: KnownView, keep: Sequence[KnownCard], weight: float, *, always: bool
) -> Iterator[Fact]:
    holes, model, sign = holes_of(view)[0], model_for(view.rules), _sign(view)
    if view.rules.players == 2 and owns_crib(view) and holes <= _MOST_OFF_A_LEAD:
        leads = view.unseen_cards()
        outs = sum([any(peg_known([lead, c]).total >= holes for c in keep) for lead in leads])
        words = f"you can peg out on {outs} of the {len(leads)} cards that they could lead"
        yield Fact(words, sign * outs, weight)
    ours, theirs = model.role(dealer=owns_crib(view)).pegs_with(ranks_of(keep))
    if model.is_measured:  # or else the figures are another variant's
        words = f"these cards peg {ours:.1f} on average, and give up {theirs:.1f}"
        yield Fact(words, sign * ours, weight, always)
        yield Fact(words, -sign * theirs, weight)


def _sign(view: KnownView) -> int:
    return -1 if view.rules.lowball else 1
