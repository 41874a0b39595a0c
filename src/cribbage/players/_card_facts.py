"""What can be said of each card in the play: its points, the replies, and how the play may end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage._checks import counted
from cribbage.cards import MAX_COUNT, KnownCard, cards_that_fit, rank_alone, without_each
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
from cribbage.known import KnownView, cards_of
from cribbage.models import Odds, mean_of
from cribbage.players._facts import POINTS_A_WIN, Fact, Goal, goal_of
from cribbage.rules import opponent_of
from cribbage.scoring import peg_known, points_known, spoken_score


class _Reply(NamedTuple):
    card: KnownCard  # a rank alone
    copies: int  # how many of that rank they could hold
    points: int
    answer: int  # the most that we can then peg with one card
    goes_out: bool


def facts_of_cards(
    view: KnownView, choices: Sequence[RatedMove], scheme: Scheme
) -> list[list[Fact]]:
    """Return the facts of each card, in one order. Each weighs roughly its worth in points."""
    goal = goal_of(view, choices, scheme)
    endgame = Endgame(view) if is_exact_endgame(view) else None
    tallies = [endgame.tally(*cards_of(each.action)) if endgame else (0, 0, 0) for each in choices]
    wins, losses = ([tally[n] for tally in tallies] for n in (0, 1))
    # Likelier holdings count for more, so a bare tally may point the other way. Then it misleads.
    agrees = wins == sorted(wins, reverse=True) and losses == sorted(losses)
    # The chance that our hand is counted, unless a better card ends the game first.
    hand_counts = sum([p * each.chances_of_showing()[0] for p, each in choices[-1].play])
    found = []
    for choice, tally in zip(choices, tallies, strict=True):
        (card,) = cards_of(choice.action)
        facts = [
            _now(view, card),
            *_after_it(view, card),
            *_by_the_end(view, choice, goal, hand_counts),
        ]
        if agrees and tally[2] > 1 and len(set(tallies)) > 1:
            facts.append(_against_each_holding(*tally))
        if goes_out(view, card):  # then nothing else matters
            facts[1:] = [fact._replace(words="") for fact in facts[1:]]
        found.append(facts)
    return found


def _fact(view: KnownView, words: str, points: float, *, always: bool = False) -> Fact:
    """Make a fact that is worth about so many net points."""
    merit = -points if view.rules.lowball else points
    return Fact(words, merit, merit, always)


def _now(view: KnownView, card: KnownCard) -> Fact:
    score, total = peg_known([*view.play, card]), view.total + card.pips
    words = spoken_score(score.items, in_play=True) if score.items else f"makes the count {total}"
    if goes_out(view, card):
        words += f", and {'loses' if view.rules.lowball else 'wins'} at once"
        return _fact(view, words, 10 * POINTS_A_WIN, always=True)
    return _fact(view, words, score.total, always=True)


def _after_it(view: KnownView, card: KnownCard) -> Iterator[Fact]:
    """Yield what their next card could peg, what we could peg off it, and how many cards fit."""
    opponent = opponent_of(view.rules, view.seat)
    held = 0 if view.total + card.pips == MAX_COUNT else view.hand_sizes[opponent]
    unseen = could_hold(view, opponent)
    replies, each_card = _replies(view, card, unseen) if held else [], 1 / max(1, len(unseen))

    threats = [reply for reply in replies if reply.points]
    words = _threats(card, threats) if replies else "they cannot reply"
    cost = sum([r.copies * (POINTS_A_WIN if r.goes_out else r.points - r.answer) for r in threats])
    yield _fact(view, words if held else "", -cost * held * each_card, always=True)

    traps = [reply for reply in replies if reply.answer and not reply.points]
    words = f"you score if they lay {_ranks(traps)}" if traps else "it sets no trap"
    gain = sum([reply.copies * reply.answer for reply in traps])
    yield _fact(view, words if replies else "", gain * each_card)

    fitting = sum([reply.copies for reply in replies])
    words = f"{fitting} of the {len(unseen)} cards that they could hold fit"
    yield _fact(view, words if replies else "", (1 - fitting * each_card) ** held if held else 1)


def _replies(view: KnownView, card: KnownCard, unseen: Sequence[KnownCard]) -> list[_Reply]:
    rules, total = view.rules, view.total + card.pips
    side = rules.side_of(opponent_of(rules, view.seat))
    # With more seats the next card is not ours, and in lowball we would rather not peg.
    ours = without_each(view.hand, [card]) if rules.players == 2 and not rules.lowball else ()
    fitting = Counter([each.rank for each in unseen if each.mask & cards_that_fit(total)])
    replies = []
    for rank, copies in sorted(fitting.items()):
        play = [*view.play, card, reply := rank_alone(rank)]
        points = peg_known(play).total
        is_out = view.scores[side] + points >= rules.targets[side]
        fits = [] if is_out else [c for c in ours if c.mask & cards_that_fit(total + reply.pips)]
        answer = max([peg_known([*play, each]).total for each in fits], default=0)
        replies.append(_Reply(reply, copies, points, answer, is_out))
    return replies


def _threats(card: KnownCard, threats: Sequence[_Reply]) -> str:
    by_points, by_answer = defaultdict(list), defaultdict(list)
    for reply in threats:
        by_points["out" if reply.goes_out else str(reply.points)].append(reply)
        by_answer[reply.answer].append(reply)
    worst_first = sorted(by_points.items(), key=lambda each: -each[1][0].points)
    pegs = ", ".join(f"{points} with {_ranks(replies)}" for points, replies in worst_first)
    words = [f"they could peg {pegs}" if threats else "no reply can score"]
    for answer, replies in sorted(by_answer.items(), reverse=True):
        is_a_pair = [reply.card.rank for reply in replies] == [card.rank]
        if answer:
            they = "pair it" if is_a_pair else "lay " + "/".join(str(r.card) for r in replies)
            words.append(f"if they {they}, you peg {answer}")
    return "; ".join(words)


def _ranks(replies: Sequence[_Reply]) -> str:
    cards = counted(sum([reply.copies for reply in replies]), "card")
    return f"{'/'.join(str(reply.card) for reply in replies)} ({cards})"


def _by_the_end(
    view: KnownView, choice: RatedMove, goal: Goal | None, hand_counts: float
) -> Iterator[Fact]:
    """Yield what the expert expects of the rest of the play, this card included."""
    # An average says less than a plain fact does, so it gets only half its weight.
    if not choice.play:
        words = f"it comes out {choice.net:+z.1f} on average, by the end of the play"
        yield Fact(words, choice.net, choice.net / 2)
        return
    ours, theirs = pegging_odds(view, choice.play)
    words = f"from here you peg {mean_of(ours):.1f} on average, and they peg {mean_of(theirs):.1f}"
    yield _fact(view, words, mean_of(ours) / 2)
    yield _fact(view, words, -mean_of(theirs) / 2)
    chance = sum(theirs[holes_of(view)[1] :])
    yield _fact(view, f"they peg out {chance:.0%} of the time", -chance * POINTS_A_WIN)
    if goal:
        yield from _for_the_goal(view, goal, ours, hand_counts)


def _for_the_goal(view: KnownView, goal: Goal, pegs: Odds, hand_counts: float) -> Iterator[Fact]:
    """Yield the chance of reaching the goal in the play alone, and then with the hand too."""
    hand = points_known(view.held, view.starter) if view.starter else 0
    ways = [("you need {}", goal.holes, 1 - hand_counts if hand else 1)]
    if 0 < hand < goal.holes:
        ways.append(("with your hand you need {} more", goal.holes - hand, hand_counts))
    for needing, holes, share in ways:
        chance = sum(pegs[holes:])
        words = f"{needing.format(holes)} to {goal.aim}, and peg that {chance:.0%} of the time"
        yield _fact(view, words, chance * share * POINTS_A_WIN)


def _against_each_holding(wins: int, losses: int, ways: int) -> Fact:
    results = [f"sure to win against {wins}"] if wins else []
    results += [f"can lose to {losses}"] if losses else []
    words = f"of {ways} holdings that they may have, {' and '.join(results) or 'none is sure'}"
    return Fact(words, wins - losses, (wins - losses) / ways * POINTS_A_WIN / 2, True)
