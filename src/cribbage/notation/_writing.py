"""Make lines of the notation from a game, or from a seat's view."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

import attrs

from cribbage._partial import UNKNOWN, AnyCard, AnyCards, PartView, counts_of, left_after, peg_last
from cribbage.cards import MAX_COUNT, began_a_count, total_of
from cribbage.game import (
    MUGGINS_PHASES,
    Award,
    Awarded,
    Challenged,
    Claimed,
    Deal,
    Dealt,
    Discarded,
    Event,
    Phase,
    Played,
    Scored,
    Shown,
    StarterCut,
    State,
    events_for,
)
from cribbage.hosting import Game
from cribbage.notation._lines import (
    AFTER_THE_THROWS,
    Call,
    DealLine,
    Held,
    Laid,
    Place,
    Stage,
    WrittenAward,
    WrittenClaim,
)
from cribbage.rules import Rules, has_calls, seats_after
from cribbage.scoring import itemise

_CALL_DUE: dict[Phase, Call] = {Phase.CLAIM: "claim", Phase.CHALLENGE: "muggins"}


def lines_of(game: Game, seat: int | None) -> Iterator[DealLine]:
    """Yield a line for each deal, with the cards that ``seat`` saw, or with all if it is None."""
    steps = game.replay()
    start = state = next(steps).state
    events: list[Event] = []
    awards: list[WrittenAward] = []
    for action, (after, more) in zip(game.actions, steps, strict=True):
        if isinstance(action, Deal) and state.deal_number > 1:
            yield _line(start, state, events, awards, seat)
            start, events, awards = state, [], []
        elif isinstance(action, Award):
            awards.append(WrittenAward(action, _place_of(state), _CALL_DUE.get(state.phase)))
        state = after
        events += more if seat is None else events_for(more, seat)
    yield _line(start, state, events, awards, seat)


def _place_of(state: State) -> Place:
    """Return the moment of its deal that a state is at. Between deals, that is the end of one."""
    if state.phase is Phase.DEAL:
        is_first = state.deal_number == 1
        return Place(Stage.DEAL) if is_first else Place(Stage.SHOW, state.rules.players + 1)
    if state.starter is None:
        return Place(Stage.THROWS, sum(map(bool, state.discards)))
    if state.shows or state.phase is Phase.SHOW:
        return Place(Stage.SHOW, state.shows)
    return Place(Stage.PLAY, len(state.laid))


def _line(
    start: State, end: State, events: list[Event], awards: list[WrittenAward], seat: int | None
) -> DealLine:
    """Return the line for one deal, whose ``events`` lead from the state ``start`` to ``end``.

    The events are as ``seat`` saw them, or whole if it is None.
    """
    rules = start.rules
    scores = tuple([start.scores[rules.side_of(each)] for each in range(rules.players)])
    resigned = end.outcome.resigned if end.outcome else None
    # A resignation or an award ends a game between two actions, but points stop one part-way.
    is_won = end.outcome is not None and resigned is None and isinstance(events[-2], Scored)
    starter = next((e.starter for e in events if isinstance(e, StarterCut)), None)
    order = [event.seat for event in events if isinstance(event, Discarded)]
    thrown = Place(Stage.THROWS, len(order))
    awards = [a._replace(place=AFTER_THE_THROWS) if a.place == thrown else a for a in awards]
    needs_order = seat is None and order != sorted(order)
    needs_order |= any(Place(Stage.DEAL) < each.place < thrown for each in awards)
    hands, crib = _hands_and_crib(rules, events, seat, is_cut=starter is not None)
    play, show = _play_and_show(rules, events)
    if end.claim is not None and not is_won:  # a challenge to the last claim is due
        if show:
            show[-1] = show[-1]._replace(due="muggins")
        else:
            play[-1] = play[-1]._replace(claim=play[-1].claim._replace(due="muggins"))
    layers = [event.seat for event in events if isinstance(event, Played)]
    count_over = bool(layers) and not end.play
    play_over = count_over and (rules.single_count or len(layers) == rules.players * rules.kept)
    at_show = bool(show) or (play_over and not is_won)
    play = _with_gos(play, rules, layers, end.said_go, count_over=count_over, at_show=at_show)
    return DealLine(
        rules,
        scores,
        start.dealer,
        hands=hands,
        crib=crib,
        order=tuple(order) if needs_order else (),
        starter=starter,
        play=tuple(play) if play or (starter and not is_won) else None,
        show=tuple(show) if at_show else None,
        resigned=resigned,
        awards=tuple(awards),
    )


def _hands_and_crib(
    rules: Rules, events: list[Event], seat: int | None, *, is_cut: bool
) -> tuple[tuple[Held | None, ...], AnyCards]:
    """Return each hand, or None if ``seat`` never saw it; and the crib's cards in no known throw.

    ``is_cut`` says whether the deal reached the cut.
    """
    hands: list[Held | None] = []
    crib: AnyCards = ()
    for event in events:
        match event:
            case Dealt(_, dealt, from_pack):
                hands = [Held(hand.cards) if hand else None for hand in dealt]
                crib = tuple(from_pack or ())
            case Discarded(thrower, cards) if cards and (hand := hands[thrower]):
                hands[thrower] = Held(left_after(hand.cards, cards.cards), cards.cards)
            case Discarded(thrower) if not is_cut:  # only its size can show that a hand has thrown
                hands[thrower] = Held((UNKNOWN,) * rules.kept)
            case Shown(owner, cards, is_crib=False):
                hands[owner] = hands[owner] or Held(cards.cards)
            case Shown(_, cards) if seat is not None and (own := hands[seat]):
                # A seat sees the whole crib, but knows who threw what only in the simplest game.
                crib = left_after(cards.cards, own.thrown)
                if rules.players == 2 and not rules.dealt_to_crib and (theirs := hands[1 - seat]):
                    hands[1 - seat] = Held(theirs.cards, thrown=crib)
                    crib = ()
    return tuple(hands), crib


def _play_and_show(rules: Rules, events: list[Event]) -> tuple[list[Laid], list[WrittenClaim]]:
    """Return the cards laid in a deal's ``events``, without gos, and the claims of its show."""
    first_shown = next((at for at, e in enumerate(events) if isinstance(e, Shown)), len(events))
    return _play(rules, events[:first_shown]), _show(rules, events[first_shown:])


def _play(rules: Rules, events: list[Event]) -> list[Laid]:
    """Return each card laid, with its count and points if it pegged, or its calls in muggins."""
    is_called = has_calls(rules, in_play=True)
    play: list[Laid] = []
    count: list[AnyCard] = []
    for before, event in pairwise([None, *events]):
        match event:
            case Played(_, card, total):
                if began_a_count(card, total):
                    count = []
                count.append(card)
                play.append(Laid(count[-1], claim=WrittenClaim(due="claim" if is_called else None)))
            case Claimed(_, points):  # in the play, a right claim goes without saying
                is_plain = points == peg_last(count).total and not isinstance(before, Awarded)
                play[-1] = play[-1]._replace(claim=WrittenClaim(None if is_plain else points))
            case Challenged(_, points):
                play[-1] = play[-1]._replace(claim=play[-1].claim._replace(muggins=points or None))
            case Scored(_, score) if play and not is_called:
                points = (play[-1].points or 0) + score.total  # a go adds to the card's own points
                play[-1] = play[-1]._replace(total=total_of(count), points=points)
    return play


def _show(rules: Rules, events: list[Event]) -> list[WrittenClaim]:
    """Return the claim for each hand shown: its true score, or in muggins what was called."""
    show: list[WrittenClaim] = []
    for event in events:
        match event:
            case Shown() if rules.muggins:
                show.append(WrittenClaim(due="claim"))
            case Shown(_, cards, starter, is_crib):
                show.append(WrittenClaim(itemise(cards, starter, is_crib).total))
            case Claimed(_, points):
                show[-1] = WrittenClaim(points)
            case Challenged(_, points):
                show[-1] = show[-1]._replace(muggins=points or None)
    return show


def line_of_view(view: PartView) -> DealLine:
    """Return a line with all that seat 0 of a two-player game knows now."""
    rules = view.rules
    line = DealLine(rules, view.scores, view.dealer)
    if view.phase is Phase.DEAL:
        return line
    thrown = view.discards
    if thrown:  # it may be only partly known
        thrown += (UNKNOWN,) * (rules.discarded - len(thrown))
    # Until the cut, only the size of their hand shows that they have thrown.
    theirs = Held((UNKNOWN,) * rules.kept) if view.phase is Phase.CUT else None
    line = attrs.evolve(line, now=True, hands=(Held(view.held, thrown), theirs))
    if view.phase in (Phase.DISCARD, Phase.CUT):
        return line
    theirs, crib = _shown_to_seat_0(view)
    play, show = _play_and_show_of_view(view)
    return attrs.evolve(
        line, hands=(line.hands[0], theirs), crib=crib, starter=view.starter, play=play, show=show
    )


def _shown_to_seat_0(view: PartView) -> tuple[Held | None, AnyCards]:
    """Return the opponent's hand, and the crib less our own throw, if they have been shown.

    Either is left out if none of its cards is known.
    """
    theirs = None
    crib: AnyCards = ()
    for place, cards in enumerate(view.shown):
        is_crib = place == view.rules.players
        cards = left_after(cards, view.discards) if is_crib else cards
        if set(cards) == {UNKNOWN}:
            continue
        if is_crib:
            crib = cards
        elif view.shown_by(place) == 1:
            theirs = Held(cards)
    return theirs, crib


def _play_and_show_of_view(
    view: PartView,
) -> tuple[tuple[Laid, ...] | None, tuple[WrittenClaim, ...] | None]:
    """Return what follows the words "play" and "show", with None for a word that is left out.

    No points are written, since the scores already include them, except for an open muggins claim.
    """
    play = [Laid(card) for card in view.laid]
    show = [WrittenClaim() for _ in view.shown]  # a blank for each hand that has been shown
    if view.phase in MUGGINS_PHASES:  # a claim or a challenge is due for the last hand or card
        claim = WrittenClaim(view.claim, due="claim" if view.claim is None else "muggins")
        if show:
            show[-1] = claim
        else:
            play[-1] = play[-1]._replace(claim=claim)
    at_show = bool(show) or view.phase is Phase.SHOW
    play = _with_gos(
        play, view.rules, view.layers, view.said_go, count_over=not view.play, at_show=at_show
    )
    if not at_show:
        return tuple(play), None  # with no cards, "play" says that the first is due
    return tuple(play) or None, tuple(show)


def _with_gos(
    play: Sequence[Laid],
    rules: Rules,
    layers: Sequence[int],
    said_go: Sequence[int],
    *,
    count_over: bool,
    at_show: bool,
) -> list[Laid]:
    """Return ``play`` with a go for each seat with cards that is passed over, where one is needed.

    ``layers`` has who laid each card. The rest tells how the line ends: the seats that ``said_go``
    in this count, whether the last card ended its count, and whether the show has begun.
    """
    left = [rules.kept] * rules.players  # how many cards each seat still holds
    counts, written = counts_of([each.card for each in play]), []
    for place, (each, seat) in enumerate(zip(play, layers, strict=True)):
        left[seat] -= 1
        waiting = [other for other in seats_after(rules, seat) if left[other]]
        if place + 1 < len(play):
            is_new_count = len(counts[place + 1]) == 1
            gos = 0 if is_new_count else waiting.index(layers[place + 1])
        elif not count_over:
            gos = len(list(takewhile(lambda other: other in said_go, waiting)))
        else:  # only gos can show that the count ended, unless 31 or the show does
            gos = 0 if at_show or total_of(counts[place]) == MAX_COUNT else len(waiting)
        written.append(each._replace(gos=gos))
    return written
