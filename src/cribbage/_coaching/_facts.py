"""What can be said of each throw and each card, and the hole that a seat is playing for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cribbage._expert import (
    WIN_CHANCE,
    Endgame,
    RatedMove,
    Scheme,
    Stakes,
    could_hold,
    expected,
    goes_out,
    holes_of,
    in_parts,
    is_exact_endgame,
    is_near_end,
    pegging_odds,
    played_for,
)
from cribbage._models import Odds, mean_of, model_for, ranks_of
from cribbage._partial import (
    AnyCard,
    AnyCards,
    PartHand,
    PartView,
    cards_of,
    peg_last,
    rank_alone,
    without_each,
)
from cribbage._wording import counted
from cribbage.cards import MAX_COUNT, cards_that_fit
from cribbage.rules import opponent_of, point_sign, skunk_lines_of
from cribbage.scoring import find_heels, score_of, spoken_score

POINTS_A_WIN = 25  # in a level game, a point adds about 1/25 to the chance of winning

_WORTH_SHOWING = 0.2  # a hand or crib is left out if the game is less likely to last until its show
_IN_REACH = 0.1  # the goal is mentioned if, with some hand, this share of the cuts reaches it
_LIKELY = 0.5
_MOST_OFF_A_LEAD = 2  # the points for a pair or a fifteen

_WORTH_OF_GOING_OUT = 10 * POINTS_A_WIN  # enough to outweigh any other fact


class Fact(NamedTuple):
    """One true thing about a move. It is compared with the same fact about another move."""

    words: str  # empty if there is nothing to say
    merit: float  # the figure in the words, signed so that more is better
    weight: float  # what it is worth, on one scale with the move's other facts
    always: bool = False  # whether it is in every reason, even if another fact decides


class Goal(NamedTuple):
    """The hole that a seat is trying to reach: the end of the game, or a skunk line."""

    holes: int  # how far off it is
    aim: str  # such as "go out"


def goal_of(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> Goal | None:
    """Return what the seat's ``moves`` are aiming for; or None in lowball, or far from the end.

    The goal is to go out, unless the seat is behind and its moves differ mostly in the risk of
    being skunked. Then it is the next skunk line.
    """
    if view.rules.lowball or not is_near_end(view):
        return None
    our_holes, their_holes = holes_of(view)
    lines = _skunk_lines_ahead(view)
    if lines and their_holes < our_holes and _skunk_matters_most(view, moves, scheme):
        return min(lines)
    return Goal(our_holes, "go out")


def worth_of_a_win(stakes: Stakes) -> float:
    """Return how much better a win is than a loss, with no skunk either way."""
    return stakes.won[0] - stakes.lost[0]


def _skunk_lines_ahead(view: PartView) -> list[Goal]:
    """Return a goal for each skunk line that the seat has yet to reach."""
    side = view.rules.side_of(view.seat)
    score = view.scores[side]
    lines = zip(skunk_lines_of(view.rules, side), ("skunk", "double skunk"), strict=False)
    return [Goal(line - score, f"pass the {name} line") for line, name in lines if line > score]


def _skunk_matters_most(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> bool:
    """Say whether winning explains less than half of the gap between the best and worst moves."""
    if not moves[0].forecast:  # as for a card in a game of more than two
        return False
    win = worth_of_a_win(played_for(scheme))
    from_winning = [expected(view, move.forecast, WIN_CHANCE) * win for move in moves]
    in_all = [move.worth for move in moves]
    return max(from_winning) - min(from_winning) < (max(in_all) - min(in_all)) / 2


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
    weights = {
        part: worth + stakes.point * throw.points[part]
        for part, worth in in_parts(view, throw, stakes).items()
    }
    yield from _hand_facts(view, kept, deal, throw.points["hand"], weights["hand"])
    if deal.crib_chance >= _WORTH_SHOWING:
        whose = "your" if view.owns_crib else "their"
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
    if view.rules.players == 2 and view.owns_crib and holes <= _MOST_OFF_A_LEAD:
        leads = view.unseen_cards()
        outs = sum([any(peg_last([lead, c]).total >= holes for c in keep) for lead in leads])
        words = f"you can peg out on {outs} of the {len(leads)} cards that they could lead"
        yield Fact(words, sign * outs, weight)
    if model.is_measured:  # or else the figures are another variant's
        ours, theirs = model.role(dealer=view.owns_crib).pegs_with(ranks_of(keep))
        words = f"these cards peg {ours:.1f} on average, and give up {theirs:.1f}"
        yield Fact(words, sign * ours, weight, always)
        yield Fact(words, -sign * theirs, weight)


class _Reply(NamedTuple):
    """A card that the opponent could lay straight after ours."""

    card: AnyCard  # a rank alone
    copies: int  # how many of that rank they could hold
    points: int  # what it pegs for them
    answer: int  # the most that we can then peg with one card
    goes_out: bool


class _Showdown(NamedTuple):
    """How one of our cards fares against the holdings that the opponent may have."""

    wins: int  # how many holdings it is sure to beat
    losses: int  # how many are sure to beat it, if they are played well
    holdings: int  # how many there are in all


def facts_of_cards(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> list[list[Fact]]:
    """Return a list of facts for each of the ``moves``, which lay a card and come best first.

    The lists match, fact for fact. A fact's weight is roughly its worth in points.
    """
    goal = goal_of(view, moves, scheme)
    endgame_facts = _endgame_facts(view, moves)
    # The chance that the game lasts until our hand is shown. It is taken from the worst move,
    # since a better one may end the game first.
    hand_chance = sum([p * outlook.chances_of_showing()[0] for p, outlook in moves[-1].play])
    found = []
    for index, move in enumerate(moves):
        (card,) = cards_of(move.action)
        later = [*_reply_facts(view, card), *_forecast_facts(view, move, goal, hand_chance)]
        if endgame_facts:
            later.append(endgame_facts[index])
        if goes_out(view, card):  # then nothing else is worth saying
            later = [fact._replace(words="") for fact in later]
        found.append([_what_it_pegs(view, card), *later])
    return found


def _fact(view: PartView, words: str, points: float, *, always: bool = False) -> Fact:
    """Return a fact that gains us about ``points`` net points, which in lowball is bad."""
    merit = point_sign(view.rules) * points
    return Fact(words, merit, merit, always)


def _what_it_pegs(view: PartView, card: AnyCard) -> Fact:
    """Return the fact of what laying ``card`` scores, or else of the count that it makes."""
    score = peg_last([*view.play, card])
    if score.items:
        words = spoken_score(score.items, in_play=True)
    else:
        words = f"makes the count {view.total + card.pips}"
    if goes_out(view, card):
        words += f", and {'loses' if view.rules.lowball else 'wins'} at once"
        return _fact(view, words, _WORTH_OF_GOING_OUT, always=True)
    return _fact(view, words, score.total, always=True)


def _reply_facts(view: PartView, card: AnyCard) -> Iterator[Fact]:
    """Yield three facts about the opponent's reply to our ``card``.

    They are the threats (replies that score), the traps (replies that score nothing, and let us
    score), and how many cards fit on the count.
    """
    opponent = opponent_of(view.rules, view.seat)
    ends_the_count = view.total + card.pips == MAX_COUNT
    held = 0 if ends_the_count else view.hand_sizes[opponent]  # cards that they can reply from
    unseen = could_hold(view, opponent)
    share = 1 / max(1, len(unseen))  # the chance that one of their cards is a given unseen card
    replies = _replies(view, card, unseen) if held else []

    threats = [reply for reply in replies if reply.points]
    words = _threats_in_words(card, threats) if replies else "they cannot reply"
    cost = sum([r.copies * (POINTS_A_WIN if r.goes_out else r.points - r.answer) for r in threats])
    yield _fact(view, words if held else "", -cost * held * share, always=True)

    traps = [reply for reply in replies if reply.answer and not reply.points]
    words = f"you score if they lay {_ranks_and_copies(traps)}" if traps else "it sets no trap"
    gain = sum([reply.copies * reply.answer for reply in traps])
    yield _fact(view, words if replies else "", gain * share)

    fitting = sum([reply.copies for reply in replies])
    words = f"{fitting} of the {len(unseen)} cards that they could hold fit"
    chance_of_a_go = (1 - fitting * share) ** held
    yield _fact(view, words if replies else "", chance_of_a_go)


def _replies(view: PartView, card: AnyCard, unseen: Sequence[AnyCard]) -> list[_Reply]:
    """Return a reply to our ``card`` for each rank that fits, among the ``unseen`` cards."""
    rules, total = view.rules, view.total + card.pips
    side = rules.side_of(opponent_of(rules, view.seat))
    # With more seats the next card is not ours, and in lowball we would rather not peg.
    ours = without_each(view.hand, [card]) if rules.players == 2 and not rules.lowball else ()
    fitting = Counter([each.rank for each in unseen if each.mask & cards_that_fit(total)])
    replies = []
    for rank, copies in sorted(fitting.items()):
        reply = rank_alone(rank)
        play = [*view.play, card, reply]
        points = peg_last(play).total
        is_out = view.scores[side] + points >= rules.targets[side]
        fits = [] if is_out else [c for c in ours if c.mask & cards_that_fit(total + reply.pips)]
        answer = max([peg_last([*play, each]).total for each in fits], default=0)
        replies.append(_Reply(reply, copies, points, answer, is_out))
    return replies


def _threats_in_words(card: AnyCard, threats: Sequence[_Reply]) -> str:
    """Say what they could peg off our ``card``, the most first, and what we could peg back."""
    if not threats:
        return "no reply can score"
    by_points, by_answer = defaultdict(list), defaultdict(list)
    for reply in threats:
        by_points["out" if reply.goes_out else str(reply.points)].append(reply)
        if reply.answer:
            by_answer[reply.answer].append(reply)
    worst_first = sorted(by_points, key=lambda points: -by_points[points][0].points)
    pegs = [f"{points} with {_ranks_and_copies(by_points[points])}" for points in worst_first]
    words = [f"they could peg {', '.join(pegs)}"]
    for answer, replies in sorted(by_answer.items(), reverse=True):
        is_a_pair = [reply.card.rank for reply in replies] == [card.rank]
        they = "pair it" if is_a_pair else f"lay {_ranks(replies)}"
        words.append(f"if they {they}, you peg {answer}")
    return "; ".join(words)


def _ranks(replies: Sequence[_Reply]) -> str:
    return "/".join(str(reply.card) for reply in replies)


def _ranks_and_copies(replies: Sequence[_Reply]) -> str:
    """Return text such as ``7/8 (6 cards)``."""
    copies = sum([reply.copies for reply in replies])
    return f"{_ranks(replies)} ({counted(copies, 'card')})"


def _forecast_facts(
    view: PartView, move: RatedMove, goal: Goal | None, hand_chance: float
) -> Iterator[Fact]:
    """Yield what the expert expects of the rest of the play, from this ``move`` on.

    ``hand_chance`` is the chance that the game lasts until our hand is shown.
    """
    # An average says less than a plain fact does, so it gets only half its weight.
    if not move.play:  # with more than two seats, there is only the net figure
        words = f"it comes out {move.net:+z.1f} on average, by the end of the play"
        yield Fact(words, move.net, move.net / 2)
        return
    ours, theirs = pegging_odds(view, move.play)
    words = f"from here you peg {mean_of(ours):.1f} on average, and they peg {mean_of(theirs):.1f}"
    yield _fact(view, words, mean_of(ours) / 2)
    yield _fact(view, words, -mean_of(theirs) / 2)
    _, their_holes = holes_of(view)
    chance = sum(theirs[their_holes:])
    yield _fact(view, f"they peg out {chance:.0%} of the time", -chance * POINTS_A_WIN)
    if goal:
        yield from _goal_facts(view, goal, ours, hand_chance)


def _goal_facts(view: PartView, goal: Goal, pegs: Odds, hand_chance: float) -> Iterator[Fact]:
    """Yield our chance of reaching the ``goal`` in the play alone, and then with our hand too.

    ``pegs[n]`` is the chance that we peg n more points in the play. ``hand_chance`` is the chance
    that the game lasts until our hand is shown.
    """

    def needing(need: str, holes: int, chance_it_matters: float) -> Fact:
        chance = sum(pegs[holes:])
        words = f"{need} to {goal.aim}, and peg that {chance:.0%} of the time"
        return _fact(view, words, chance * chance_it_matters * POINTS_A_WIN)

    hand = PartHand(view.held, view.starter, is_crib=False).score.total if view.starter else 0
    yield needing(f"you need {goal.holes}", goal.holes, 1 - hand_chance if hand else 1)
    if 0 < hand < goal.holes:
        more = goal.holes - hand
        yield needing(f"with your hand you need {more} more", more, hand_chance)


def _endgame_facts(view: PartView, moves: Sequence[RatedMove]) -> list[Fact]:
    """Return for each of the ``moves``, best first, how many holdings it beats and loses to.

    Return no facts unless the endgame can be solved, and these numbers explain the moves' order.
    """
    if not is_exact_endgame(view):
        return []
    endgame = Endgame(view)
    showdowns = [_Showdown(*endgame.tally(*cards_of(move.action))) for move in moves]
    wins = [each.wins for each in showdowns]
    losses = [each.losses for each in showdowns]
    # The expert gives likelier holdings more weight, so the bare numbers may point the other way.
    if wins != sorted(wins, reverse=True) or losses != sorted(losses):
        return []
    if len(set(showdowns)) == 1 or showdowns[0].holdings <= 1:
        return []
    return [_showdown_fact(each) for each in showdowns]


def _showdown_fact(showdown: _Showdown) -> Fact:
    wins, losses, holdings = showdown
    results = [f"sure to win against {wins}"] if wins else []
    results += [f"can lose to {losses}"] if losses else []
    words = f"of {holdings} holdings that they may have, {' and '.join(results) or 'none is sure'}"
    return Fact(words, wins - losses, (wins - losses) / holdings * POINTS_A_WIN / 2, always=True)
