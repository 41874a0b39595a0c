"""What can be said of each card in the play: its points, the replies, and how the play may end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage._checks import counted
from cribbage._partial import (
    AnyCard,
    PartHand,
    PartView,
    cards_of,
    peg_last,
    rank_alone,
    without_each,
)
from cribbage.cards import MAX_COUNT, cards_that_fit
from cribbage.engine import (
    Endgame,
    RatedMove,
    Scheme,
    could_hold,
    goes_out,
    holes_of,
    is_exact_endgame,
    pegging_odds,
)
from cribbage.models import Odds, mean_of
from cribbage.players._facts import POINTS_A_WIN, Fact, Goal, goal_of
from cribbage.rules import opponent_of, point_sign
from cribbage.scoring import spoken_score

_WORTH_OF_GOING_OUT = 10 * POINTS_A_WIN  # enough to outweigh any other fact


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
