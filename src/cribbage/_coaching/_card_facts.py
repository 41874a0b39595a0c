"""What can be said of each card: what it pegs, the replies, and the rest of the play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from cribbage._coaching._facts import (
    POINTS_A_WIN,
    Fact,
    Goal,
    chance_fact,
    chances_of_showing,
    goal_of,
    is_near_end,
    pegging_odds,
)
from cribbage._expert import (
    RatedMove,
    Scheme,
    could_hold,
    goes_out,
    holes_of,
    reply_chances,
    showdowns,
)
from cribbage._models import mean_of
from cribbage._partial import (
    AnyCard,
    PartHand,
    PartView,
    cards_of,
    peg_last,
    rank_alone,
    without_each,
)
from cribbage._wording import counted
from cribbage.cards import MAX_COUNT, Rank, cards_that_fit, total_of
from cribbage.rules import opponent_of, point_sign
from cribbage.scoring import ScoreKind, spoken_score

_WORTH_OF_GOING_OUT = 10 * POINTS_A_WIN  # enough to outweigh any other fact
# The rest of the play includes the next two cards, but says less than they do. So a fact about it
# gets this share of its weight, and decides only if they explain less than that share of the gap.
_ESTIMATED = 0.5
_IN_THE_LAST_DEAL = 0.1  # averages get this share again, since who gets there first matters more
_WORTH_SAYING = 0.3  # a trap that gains this many points on average is in every reason
_TEN_CARDS = {Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING}


class _Reply(NamedTuple):
    """A card that the opponent could lay straight after ours."""

    card: AnyCard  # a rank alone
    copies: int  # how many of that rank they could hold
    chance: float  # that it is their reply
    points: int  # what it pegs for them
    goes_out: bool
    answer: str  # what our best card then does, in words; empty if none scores
    gain: int  # what that is worth to us, in points

    @property
    def loss(self) -> int:
        """What it costs us, in points."""
        return POINTS_A_WIN if self.goes_out else self.points


def facts_of_cards(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> list[list[Fact]]:
    """Return a list of facts for each of the ``moves``, which lay a card and come best first.

    The lists match, fact for fact. A fact's weight is roughly its worth in points.
    """
    goal = goal_of(view, moves, scheme)
    endgame_facts = _endgame_facts(view, moves)
    # These are taken from the worst move, since a better one may end the game first.
    showing = chances_of_showing(moves[-1].forecast)
    chances = reply_chances(view) if view.rules.players == 2 else {}
    found = []
    for index, move in enumerate(moves):
        (card,) = cards_of(move.action)
        later = [
            *_reply_facts(view, card, chances.get(card.rank)),
            *_forecast_facts(view, move, goal, *showing),
        ]
        if endgame_facts:
            later.append(endgame_facts[index])
        if goes_out(view, card):  # then nothing else is worth saying
            later = [fact._replace(words="") for fact in later]
        found.append([_what_it_pegs(view, card), *later])
    return found


def _fact(
    view: PartView, words: str, points: float, figure: str = "", *, always: bool = False
) -> Fact:
    """Return a fact that gains us about ``points`` net points, which in lowball is bad."""
    merit = point_sign(view.rules) * points
    return Fact(words, merit, merit, always, figure)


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


def _reply_facts(view: PartView, card: AnyCard, chances: Mapping[int, float] | None) -> list[Fact]:
    """Return three facts about the opponent's reply to our ``card``.

    They are the threats (replies that score), our likeliest gain from an answer, and how many cards
    fit on the count. ``chances`` has the chance of each rank as the reply, if that is known.
    """
    opponent, sign = opponent_of(view.rules, view.seat), point_sign(view.rules)
    ends_the_count = view.total + card.pips == MAX_COUNT
    held = 0 if ends_the_count else view.hand_sizes[opponent]  # cards that they can reply from
    unseen = could_hold(view, opponent)
    replies = _replies(view, card, unseen, chances) if held else []

    def fact(words: str, worth: Callable[[_Reply], int], said: Sequence[_Reply]) -> Fact:
        """Return a fact whose words count the cards ``said``. Its weight is from every reply."""
        merit = sum([each.copies * worth(each) for each in said])
        weight = sum([each.chance * worth(each) for each in replies])
        return Fact(words if held else "", sign * merit, sign * weight, always=True)

    threats = [reply for reply in replies if reply.points]
    words = _threats_in_words(threats) if replies else "they cannot reply"
    of_threats = fact(words, lambda reply: -reply.loss, threats)

    trap = _likeliest_trap(replies)
    words = _trap_in_words(view, card, trap) if trap else "it sets no trap" if replies else ""
    of_the_trap = fact(words, attrgetter("gain"), trap)
    of_the_trap = of_the_trap._replace(always=_gain_from(trap) >= _WORTH_SAYING, is_praise=True)

    fitting = sum([reply.copies for reply in replies])
    words = f"{fitting} of the {len(unseen)} cards that they could hold fit"
    chance_of_a_go = (1 - fitting / max(1, len(unseen))) ** held
    of_the_go = _fact(view, words if replies else "", chance_of_a_go, f"{fitting}")
    return [of_threats, of_the_trap, of_the_go]


def _replies(
    view: PartView, card: AnyCard, unseen: Sequence[AnyCard], chances: Mapping[int, float] | None
) -> list[_Reply]:
    """Return a reply to our ``card`` for each rank that fits, among the ``unseen`` cards."""
    rules, total = view.rules, view.total + card.pips
    side = rules.side_of(opponent_of(rules, view.seat))
    fitting = Counter([each.rank for each in unseen if each.mask & cards_that_fit(total)])
    replies = []
    for rank, copies in sorted(fitting.items()):
        reply = rank_alone(rank)
        points = peg_last([*view.play, card, reply]).total
        is_out = view.scores[side] + points >= rules.targets[side]
        chance = copies / len(unseen) if chances is None else chances.get(rank, 0)
        # With more seats the next card is not ours, and in lowball we would rather not peg.
        can_answer = rules.players == 2 and not rules.lowball and not is_out
        answer = _best_answer(view, card, reply) if can_answer else ("", 0)
        replies.append(_Reply(reply, copies, chance, points, is_out, *answer))
    return replies


def _best_answer(view: PartView, card: AnyCard, reply: AnyCard) -> tuple[str, int]:
    """Return the words and the worth of the most that we can peg after ``card`` and ``reply``."""
    play = [*view.play, card, reply]
    total = total_of(play)
    fits = [own for own in without_each(view.hand, [card]) if own.mask & cards_that_fit(total)]
    answer = max(fits, key=lambda own: peg_last([*play, own]).total, default=None)
    if answer is None or not (score := peg_last([*play, answer])).items:
        return "", 0
    name = f"your {'other ' * (answer.rank == card.rank)}{rank_alone(answer.rank)}"
    if peg_last(play[:-1]).total + score.total >= holes_of(view)[0]:
        return f"{name} pegs out", POINTS_A_WIN
    by_count = {ScoreKind.FIFTEEN: "makes fifteen", ScoreKind.THIRTY_ONE: "makes 31"}
    does = by_count.get(score.items[0].kind) if len(score.items) == 1 else None
    return f"{name} {does or f'pegs {score.total}'}", score.total


def _likeliest_trap(replies: Sequence[_Reply]) -> list[_Reply]:
    """Return the replies that gain us most on average, of those that have one count and answer."""
    traps = defaultdict(list)
    for reply in replies:
        if reply.gain:
            traps[reply.card.pips, reply.points, reply.answer].append(reply)
    return max(traps.values(), key=_gain_from, default=[])


def _gain_from(trap: Sequence[_Reply]) -> float:
    """Return our mean net points from the replies in ``trap`` and our answer."""
    return sum([reply.chance * (reply.gain - reply.points) for reply in trap])


def _trap_in_words(view: PartView, card: AnyCard, trap: Sequence[_Reply]) -> str:
    """Say how we answer the replies in ``trap``, which all make one count after our ``card``."""
    reply, ranks = trap[0], {each.card.rank for each in trap}
    name = "ten-card" if ranks == _TEN_CARDS else _ranks(trap)
    name = f"{'an' if name in 'A8' else 'a'} {name}"
    if reply.points:
        return f"if they {'pair it' if ranks == {card.rank} else f'lay {name}'}, {reply.answer}"
    return f"{name} makes {view.total + card.pips + reply.card.pips}, and {reply.answer}"


def _threats_in_words(threats: Sequence[_Reply]) -> str:
    """Say what they could peg off our card, the most first."""
    if not threats:
        return "no reply can score"
    by_points = defaultdict(list)
    for reply in threats:
        by_points["out" if reply.goes_out else str(reply.points)].append(reply)
    worst_first = sorted(by_points, key=lambda points: -by_points[points][0].points)
    pegs = [f"{points} with {_ranks_and_copies(by_points[points])}" for points in worst_first]
    return f"they could peg {', '.join(pegs)}"


def _ranks(replies: Sequence[_Reply]) -> str:
    return "/".join(str(reply.card) for reply in replies)


def _ranks_and_copies(replies: Sequence[_Reply]) -> str:
    """Return text such as ``7/8 (6 cards)``."""
    copies = sum([reply.copies for reply in replies])
    return f"{_ranks(replies)} ({counted(copies, 'card')})"


def _forecast_facts(
    view: PartView, move: RatedMove, goal: Goal | None, hand_chance: float, crib_chance: float
) -> Iterator[Fact]:
    """Yield what the expert expects of the rest of the play, from this ``move`` on.

    The chances are that the game lasts until our hand is shown, and until the crib is.
    """
    sign = point_sign(view.rules)
    if not move.forecast:  # with more than two seats, there is only the net figure
        words = f"it comes out {move.net:+z.1f} on average, by the end of the play"
        yield Fact(words, move.net, move.net * _ESTIMATED, figure=f"{move.net:+z.1f}")
        return
    ours, theirs = pegging_odds(view, move.forecast)
    own, other = mean_of(ours), mean_of(theirs)
    words = f"from here you peg {own:.1f} on average, and they peg {other:.1f}"
    share = _ESTIMATED * max(crib_chance, _IN_THE_LAST_DEAL)
    for points in (own, -other):
        yield _fact(view, words, points * share, f"{own:.1f} and {other:.1f}")
    _, their_holes = holes_of(view)
    a_win = sign * POINTS_A_WIN * _ESTIMATED
    yield chance_fact("in the whole play they peg out", sum(theirs[their_holes:]), -a_win)
    if not goal:
        return
    hand = PartHand(view.held, view.starter, is_crib=False).score.total if view.starter else 0
    worth = a_win * (1 - hand_chance if hand else 1)
    yield chance_fact(f"{goal}, and peg that", sum(ours[goal.holes :]), worth)
    if 0 < hand < goal.holes and not view.owns_crib:  # a dealer has the crib to come too
        more = goal._replace(holes=goal.holes - hand)
        words = f"beyond your hand {more}, and peg that"
        yield chance_fact(words, sum(ours[more.holes :]), a_win * hand_chance)


def _endgame_facts(view: PartView, moves: Sequence[RatedMove]) -> list[Fact]:
    """Return for each of the ``moves``, best first, how many holdings it beats and loses to.

    Return no facts unless the endgame can be solved, and these numbers explain the moves' order.
    """
    by_rank = showdowns(view) if is_near_end(view) else {}
    if not by_rank:
        return []
    tallies = [by_rank[card.rank] for move in moves for card in cards_of(move.action)]
    wins, losses, holdings = map(list, zip(*tallies, strict=True))
    # The expert gives likelier holdings more weight, so the bare numbers may point the other way.
    if wins != sorted(wins, reverse=True) or losses != sorted(losses):
        return []
    if len(set(tallies)) == 1 or holdings[0] <= 1:
        return []
    return [_showdown_fact(*each) for each in tallies]


def _showdown_fact(wins: int, losses: int, holdings: int) -> Fact:
    results = [f"sure to win against {wins}"] if wins else []
    results += [f"can lose to {losses}"] if losses else []
    words = f"of {holdings} holdings that they may have, {' and '.join(results) or 'none is sure'}"
    return Fact(words, wins - losses, (wins - losses) / holdings * POINTS_A_WIN, always=True)
