"""The course of a deal: one function for each action, and what follows from it."""

from functools import cache

from cribbage._wording import counted
from cribbage.cards import DECK, NEW_COUNT, NO_CARDS, Card, Hand, Play, hand_of, without
from cribbage.errors import IllegalActionError, IllegalCardsError, Reason
from cribbage.game._actions import (
    Action,
    Award,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    PlayCard,
    Resign,
    Show,
)
from cribbage.game._events import (
    Awarded,
    Challenged,
    Claimed,
    CountEnded,
    Dealt,
    Discarded,
    Event,
    Played,
    SaidGo,
    Shown,
    StarterCut,
)
from cribbage.game._points import (
    Draft,
    end_game,
    head_start,
    may_challenge,
    move_peg,
    peg,
    settle_call,
)
from cribbage.game._state import Phase, State, check_seat
from cribbage.rules import dealt_sizes, has_calls, next_seat, opponent_of, seat_to_show
from cribbage.scoring import (
    Score,
    ScoreKind,
    bare_points,
    heels,
    itemise,
    lay,
    next_turn,
    not_held,
    peg_last_laid,
    play_points,
)

AWARD_DIGITS = 9  # at most, so that every format can hold the points

_PLAY = Phase.PLAY  # looking up an enum member is slow, and this one is set for every card


def deal(draft: Draft, events: list[Event], action: Deal) -> None:
    rules = draft.rules
    sizes, due = [len(hand.cards) for hand in action.hands], dealt_sizes(rules, draft.dealer)
    if sizes != due or len(action.crib.cards) != rules.dealt_to_crib:
        but = "" if rules.dealer_throws else f" (the dealer's of {rules.kept})"
        raise IllegalCardsError(
            f"a deal is {rules.players} hands of {rules.dealt} cards{but} and "
            f"{rules.dealt_to_crib} to the crib, not hands of {sizes} and {len(action.crib)}",
            Reason.WRONG_SIZE,
        )
    draft.hands, draft.crib = action.hands, action.crib
    events.append(Dealt(draft.dealer, action.hands, action.crib))
    if draft.deal_number == 1 and (bonus := head_start(rules, draft.scores, draft.awards)):
        peg(draft, events, next_seat(rules, draft.dealer), bare_points(ScoreKind.PONE_BONUS, bonus))
    draft.phase = Phase.DISCARD
    draft.to_act = tuple([seat for seat, size in enumerate(sizes) if size > rules.kept])


def discard(draft: Draft, events: list[Event], action: Discard) -> None:
    seat, cards = action.seat, action.cards.cards
    if len(cards) != draft.rules.discarded:
        raise IllegalCardsError(
            f"a discard is {counted(draft.rules.discarded, 'card')}, not {len(cards)}",
            Reason.WRONG_SIZE,
        )
    hand = draft.hands[seat]
    for card in cards:
        if not hand.mask & card.mask:
            raise not_held(seat, card)
        hand = without(hand, card)
    draft.hands = _replace(draft.hands, seat, hand)
    draft.discards = _replace(draft.discards, seat, action.cards)
    draft.crib = hand_of(draft.crib.cards + cards)
    events.append(Discarded(seat, action.cards))
    draft.to_act = tuple([other for other in draft.to_act if other != seat])
    if not draft.to_act:
        draft.phase = Phase.CUT


def cut(draft: Draft, events: list[Event], action: Cut) -> None:
    starter = action.starter
    if not still_in_pack(draft, [starter]):
        raise IllegalCardsError(
            f"{starter} cannot be the starter: it has been dealt", Reason.CARD_IN_USE
        )
    draft.starter = starter
    turned, his_heels = _turned_up(starter.index)
    events.append(turned)
    peg(draft, events, draft.dealer, his_heels)
    draft.phase, draft.to_act = _PLAY, (next_seat(draft.rules, draft.dealer),)


def play_card(draft: Draft, events: list[Event], action: PlayCard) -> None:
    seat, card, before = action.seat, action.card, draft.play
    draft.hands, play = lay(draft.hands, before, seat, card)
    draft.play = play
    played = _played(seat, card.index, play.total)
    draft.laid += (played,)
    events.append(played)
    if draft.rules.muggins and has_calls(draft.rules, in_play=True):
        draft.phase = Phase.CLAIM
        return
    if play_points(before, card):
        peg(draft, events, seat, peg_last_laid(play.cards, play.total))
    _pass_the_turn(draft, events, seat)


def show(draft: Draft, events: list[Event], action: Show) -> None:
    draft.shows += 1
    shown = nth_shown(draft, draft.shows)
    events.append(shown)
    if draft.rules.muggins:
        draft.phase = Phase.CLAIM
        return
    peg(draft, events, action.seat, true_score(shown, draft.play))
    _next_show(draft)


def claim(draft: Draft, events: list[Event], action: Claim) -> None:
    seat, points = action.seat, _check_points(draft, action.points)
    events.append(Claimed(seat, points))
    true, opponent = true_score(being_counted(draft), draft.play), opponent_of(draft.rules, seat)
    for_claimer, for_opponent = settle_call(draft.rules, true, points)[0]
    peg(draft, events, seat, for_claimer)
    peg(draft, events, opponent, for_opponent)
    if may_challenge(true.total, points):
        draft.phase, draft.to_act, draft.claim = Phase.CHALLENGE, (opponent,), points
    else:
        _carry_on(draft, events, seat)


def challenge(draft: Draft, events: list[Event], action: Challenge) -> None:
    points = _check_points(draft, action.points)
    events.append(Challenged(action.seat, points))
    count = being_counted(draft)
    assert draft.claim is not None
    true = true_score(count, draft.play)
    for_claimer, for_challenger = settle_call(draft.rules, true, draft.claim, points)[1]
    draft.claim = None
    peg(draft, events, count.seat, for_claimer)
    peg(draft, events, action.seat, for_challenger)
    _carry_on(draft, events, count.seat)


def resign(draft: Draft, events: list[Event], action: Resign) -> None:
    end_game(draft, events, check_seat(draft.rules.players, action.seat))


def award(draft: Draft, events: list[Event], action: Award) -> None:
    seat = check_seat(draft.rules.players, action.seat)
    if abs(action.points) >= 10**AWARD_DIGITS:
        raise IllegalActionError(
            f"an award's points have at most {AWARD_DIGITS} digits", Reason.POINTS_OUT_OF_RANGE
        )
    awarded = Awarded(seat, action.points, action.reason)
    draft.awards += (awarded,)
    events.append(awarded)
    if action.points:
        move_peg(draft, events, draft.rules.side_of(seat), action.points)


def still_in_pack(draft: Draft | State, cards: list[Card]) -> list[Card]:
    """Return those of the cards that are undealt, between the deal and the cut."""
    dealt = draft.crib.mask
    for hand in draft.hands:
        dealt |= hand.mask
    return [card for card in cards if not dealt & card.mask]


def nth_shown(draft: Draft | State, number: int) -> Shown:
    """Return the hand or crib that is shown in this place, from 1."""
    assert draft.starter is not None
    seat = seat_to_show(draft.rules, draft.dealer, number - 1)
    is_crib = number > draft.rules.players
    return Shown(seat, draft.crib if is_crib else draft.hands[seat], draft.starter, is_crib)


def being_counted(draft: Draft | State) -> Played | Shown:
    return nth_shown(draft, draft.shows) if draft.shows else draft.laid[-1]


def true_score(count: Played | Shown, play: Play) -> Score:
    if isinstance(count, Played):
        return peg_last_laid(play.cards, play.total)
    return itemise(count.cards, count.starter, count.is_crib)


def is_false_call(state: State, action: Action) -> bool:
    """Say whether a legal action is a claim or a challenge for any but the true points."""
    if not isinstance(action, Claim | Challenge):
        return False
    unclaimed = true_score(being_counted(state), state.play).total - (state.claim or 0)
    return action.points != unclaimed


def _carry_on(draft: Draft, events: list[Event], seat: int) -> None:
    if draft.shows:
        _next_show(draft)
    else:
        _pass_the_turn(draft, events, seat)


def _pass_the_turn(draft: Draft, events: list[Event], seat: int) -> None:
    """After ``seat`` has laid a card, record any gos, peg one that is won, and find who is next."""
    cards, total = draft.play.cards, draft.play.total
    following, stuck, go = next_turn(draft.hands, cards, total, seat, draft.rules.single_count)
    for other in stuck:
        if other not in draft.said_go:
            said = _said_go(other, total)
            draft.said_go += (other,)
            draft.gos += (said,)
            events.append(said)
    if go is not None:
        draft.play, draft.said_go = NEW_COUNT, ()
        events.append(_count_ended(total))
        peg(draft, events, seat, go)
    if following is None:
        _pick_up(draft)
        _next_show(draft)
    else:
        draft.phase, draft.to_act = _PLAY, (following,)


def _pick_up(draft: Draft) -> None:
    hands = [[*hand.cards] for hand in draft.hands]
    for played in draft.laid:
        hands[played.seat].append(played.card)
    draft.hands = tuple(map(hand_of, hands))


def _next_show(draft: Draft) -> None:
    """Move on to the next hand, or the dealer's crib. After the crib, clear for the next deal."""
    players = draft.rules.players
    if draft.shows <= players:
        seat = seat_to_show(draft.rules, draft.dealer, draft.shows)
        draft.phase, draft.to_act = Phase.SHOW, (seat,)
        return
    draft.phase, draft.to_act = Phase.DEAL, ()
    draft.dealer = next_seat(draft.rules, draft.dealer)
    draft.deal_number += 1
    draft.hands = draft.discards = (NO_CARDS,) * players
    draft.crib, draft.starter, draft.shows = NO_CARDS, None, 0
    draft.laid = draft.gos = ()


def _check_points(draft: Draft, points: int) -> int:
    if not 0 <= points <= draft.rules.best_hand:
        raise IllegalActionError(
            f"points must be from 0 to {draft.rules.best_hand}, not {points}",
            Reason.POINTS_OUT_OF_RANGE,
        )
    return points


def _replace(hands: tuple[Hand, ...], seat: int, hand: Hand) -> tuple[Hand, ...]:
    changed = list(hands)
    changed[seat] = hand
    return tuple(changed)


# There are few of these events, so games share them, which saves time and memory.
_said_go, _count_ended = cache(SaidGo), cache(CountEnded)


@cache
def _turned_up(index: int) -> tuple[StarterCut, Score]:
    return StarterCut(DECK[index]), heels(DECK[index])


@cache
def _played(seat: int, index: int, total: int) -> Played:
    return Played(seat, DECK[index], total)
