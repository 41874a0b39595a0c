"""Make lines of the notation from what happened at the table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from cribbage.cards import DECK, MAX_COUNT, NEW_COUNT, NO_CARDS, Hand, as_written
from cribbage.game import (
    Challenged,
    Claimed,
    Dealt,
    Discarded,
    Event,
    GameOver,
    Phase,
    PlayCard,
    Played,
    Scored,
    Shown,
    StarterCut,
    State,
    View,
    events_for,
    is_claimed,
)
from cribbage.notation._parts import Call, DealLine, Held, Laid, Slot, slots_of
from cribbage.records import Game
from cribbage.rules import Rules, seats_after
from cribbage.scoring import itemise, peg_last_laid


def lines_of(game: Game, seat: int | None) -> Iterator[DealLine]:
    """Yield a line for each deal: with every card, or with those that one seat saw."""
    steps = game.replay()
    start = state = next(steps).state
    events: list[Event] = []
    for after, more in steps:
        if more and isinstance(more[0], Dealt) and events:
            yield _line(start, state, events, seat)
            start, events = state, []
        state = after
        events += more if seat is None else events_for(more, seat)
    yield _line(start, state, events, seat)


def _line(start: State, end: State, events: list[Event], seat: int | None) -> DealLine:
    rules = start.rules
    line = DealLine(_by_seat(rules, start.scores), start.dealer, [None] * rules.players)
    dealt: Sequence[Hand | None] = ()
    play, call, own_throw, order = NEW_COUNT, Call(), NO_CARDS, []
    for event in events:
        match event:
            case Dealt(_, dealt, crib):
                line.hands = [Held(slots_of(hand), []) if hand else None for hand in dealt]
                line.crib = slots_of(crib or ())
            case Discarded(thrower, thrown):
                order.append(thrower)
                if (hand := dealt[thrower]) and thrown:
                    own_throw = thrown
                    line.hands[thrower] = Held(slots_of(hand.remove(thrown)), slots_of(thrown))
                elif end.starter is None and end.phase is not Phase.DEAL:
                    line.hands[thrower] = Held([Slot(None)] * rules.kept, [])
            case StarterCut(starter):
                line.starter, line.play = Slot(as_written(starter)), []
            case Played(_, card, total):
                play = (NEW_COUNT if total == card.pips else play).add(card)
                call = Call(due="claim" if is_claimed(rules, PlayCard(0, card)) else None)
                line.play = [*(line.play or []), Laid(as_written(card), call=call)]
            case Shown(owner, cards, starter, is_crib):
                call = (
                    Call(due="claim")
                    if rules.muggins
                    else Call(claim=itemise(cards, starter, is_crib).total)
                )
                line.show = [*(line.show or []), call]
                if not is_crib:
                    line.hands[owner] = (
                        line.hands[owner] if dealt[owner] else Held(slots_of(cards), [])
                    )
                elif seat is not None:
                    _write_the_crib(line, rules, cards.remove(own_throw), seat)
            case Claimed(_, points):
                true = peg_last_laid(play.cards, play.total).total
                call.claim = None if line.show is None and points == true else points
                call.due = None
            case Challenged(_, points):
                call.muggins = points
            case Scored(_, score) if line.play and line.show is None and not _claims_in_play(rules):
                laid = line.play[-1]
                laid.count, laid.points = play.total, (laid.points or 0) + score.total
            case GameOver(outcome):
                line.resigned = outcome.resigned
    won = end.outcome is not None and line.resigned is None
    if end.claim is not None and not won:
        call.due = "muggins"
    if seat is None and order != sorted(order):
        line.order = order
    laid_cards = [event for event in events if isinstance(event, Played)]
    ended = bool(laid_cards) and not end.play
    if ended and not won and line.show is None and _is_play_over(rules, laid_cards):
        line.show = []
    if line.play == [] and won:
        line.play = None
    _write_gos(line, rules, laid_cards, end.said_go, count_over=ended)
    return line


def line_of_view(view: View, bare: int = 0, unknown: int = 0) -> DealLine:
    """Write what a seat of a two-player game knows now, with that seat first."""
    assert view.seat is not None
    rules, me = view.rules, view.seat
    scores = [view.scores[me], view.scores[1 - me]]
    line = DealLine(scores, int(view.dealer != me), [None, None], now=view.phase is not Phase.DEAL)
    if view.phase is Phase.DEAL:
        return line
    own = {*view.hand, *(played.card for played in view.laid if played.seat == me)}
    thrown = slots_of(view.discards, bare, unknown)
    line.hands[0] = Held(
        slots_of(own, bare, unknown), thrown if view.discards.mask & ~unknown else []
    )
    if view.phase is Phase.CUT:
        line.hands[1] = Held([Slot(None)] * rules.kept, [])
    if view.phase in (Phase.DISCARD, Phase.CUT):
        return line
    if view.starter and not view.starter.bit & unknown:
        line.starter = Slot(as_written(view.starter, bare))
    line.play = [Laid(as_written(played.card, bare)) for played in view.laid]
    if view.phase is Phase.SHOW or view.shown:
        line.show = [Call() for _ in view.shown]
    for shown in view.shown:
        if shown.is_crib:
            line.crib = slots_of(shown.cards.remove(view.discards), bare, unknown)
            line.crib += thrown * (not view.discards.mask & ~unknown)
        elif shown.seat != me:
            line.hands[1] = Held(slots_of(shown.cards, bare, unknown), [])
    if view.counting is not None:
        call = line.show[-1] if line.show else line.play[-1].call
        call.claim, call.due = view.claim, "claim" if view.claim is None else "muggins"
    _write_gos(line, rules, view.laid, view.said_go, count_over=not view.play)
    return line


def _by_seat(rules: Rules, scores: Sequence[int]) -> list[int]:
    return [scores[rules.side_of(seat)] for seat in range(rules.players)]


def _claims_in_play(rules: Rules) -> bool:
    return is_claimed(rules, PlayCard(0, DECK[0]))


def _is_play_over(rules: Rules, laid: Sequence[Played]) -> bool:
    """Say whether a play whose count has just ended is over."""
    return rules.single_count or len(laid) == rules.players * rules.kept


def _write_the_crib(line: DealLine, rules: Rules, others: Hand, seat: int) -> None:
    """A seat sees the crib's other cards, but knows who threw them only in the simplest game."""
    theirs = line.hands[1 - seat] if rules.players == 2 else None
    if theirs and not rules.dealt_to_crib:
        line.hands[1 - seat] = Held(theirs.cards, slots_of(others))
    else:
        line.crib = slots_of(others)


def _write_gos(
    line: DealLine,
    rules: Rules,
    laid: Sequence[Played],
    said_go: Iterable[int],
    *,
    count_over: bool,
) -> None:
    """Write a go for each seat with cards that is passed over, wherever a reader needs it."""
    left = [rules.kept] * rules.players
    for written, played, following in zip(line.play or [], laid, [*laid[1:], None], strict=False):
        left[played.seat] -= 1
        waiting = [seat for seat in seats_after(rules, played.seat) if left[seat]]
        if following is not None:
            same_count = following.total > following.card.pips
            written.gos = waiting.index(following.seat) if same_count else 0
        elif not count_over:
            written.gos = len(list(takewhile(set(said_go).__contains__, waiting)))
        elif line.show is None and played.total < MAX_COUNT:
            written.gos = len(waiting)
