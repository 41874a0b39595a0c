"""The course of a deal: one function for each action, and what follows from it."""

from functools import cache

from cribbage._checks import counted
from cribbage.cards import DECK, NO_CARDS, Card, Hand, Play, hand_of, without
from cribbage.errors import IllegalActionError, IllegalCardsError, Reason
from cribbage.game._actions import Challenge, Claim, Cut, Deal, Discard, PlayCard, Resign, Show
from cribbage.game._events import (
    Challenged,
    Claimed,
    CountEnded,
    Event,
    Played,
    SaidGo,
    Shown,
    StarterCut,
    new_dealt,
    new_discarded,
    new_shown,
)
from cribbage.game._muggins import is_claimed, settle_challenge, settle_claim
from cribbage.game._state import Phase, State, check_seat
from cribbage.game._table import Table, end_game, peg
from cribbage.rules import dealt_sizes, next_seat, opponent_of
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

_PLAY = Phase.PLAY  # looking up an enum member is slow, and this one is set for every card


def deal(table: Table, events: list[Event], action: Deal) -> None:
    rules = table.rules
    sizes, due = [len(hand.cards) for hand in action.hands], dealt_sizes(rules, table.dealer)
    if sizes != due or len(action.crib.cards) != rules.dealt_to_crib:
        but = "" if rules.dealer_throws else f" (the dealer's of {rules.kept})"
        raise IllegalCardsError(
            f"a deal is {rules.players} hands of {rules.dealt} cards{but} and "
            f"{rules.dealt_to_crib} to the crib, not hands of {sizes} and {len(action.crib)}",
            Reason.WRONG_SIZE,
        )
    table.hands, table.crib = action.hands, action.crib
    events.append(new_dealt(table.dealer, action.hands, action.crib))
    if not any(table.scores):  # the bonus itself moves a peg, so it is paid once
        bonus = bare_points(ScoreKind.PONE_BONUS, rules.pone_bonus)
        peg(table, events, next_seat(rules, table.dealer), bonus)
    table.phase = Phase.DISCARD
    table.to_act = tuple([seat for seat, size in enumerate(sizes) if size > rules.kept])


def discard(table: Table, events: list[Event], action: Discard) -> None:
    seat, cards = action.seat, action.cards.cards
    if len(cards) != table.rules.discarded:
        raise IllegalCardsError(
            f"a discard is {counted(table.rules.discarded, 'card')}, not {len(cards)}",
            Reason.WRONG_SIZE,
        )
    hand = table.hands[seat]
    for card in cards:
        if not hand.mask & card.bit:
            raise not_held(seat, card)
        hand = without(hand, card)
    table.hands = _replace(table.hands, seat, hand)
    table.discards = _replace(table.discards, seat, action.cards)
    table.crib = hand_of(table.crib.cards + cards)
    events.append(new_discarded(seat, action.cards))
    table.to_act = tuple([other for other in table.to_act if other != seat])
    if not table.to_act:
        table.phase = Phase.CUT


def cut(table: Table, events: list[Event], action: Cut) -> None:
    starter = action.starter
    if not still_in_pack(table, [starter]):
        raise IllegalCardsError(
            f"{starter} cannot be the starter: it has been dealt", Reason.CARD_IN_USE
        )
    table.starter = starter
    turned, his_heels = _turned_up(starter.index)
    events.append(turned)
    peg(table, events, table.dealer, his_heels)
    table.phase, table.to_act = _PLAY, (next_seat(table.rules, table.dealer),)


def play_card(table: Table, events: list[Event], action: PlayCard) -> None:
    seat, card, before = action.seat, action.card, table.play
    table.hands, play = lay(table.hands, before, seat, card)
    table.play = play
    played = _played(seat, card.index, play.total)
    table.laid += (played,)
    events.append(played)
    if table.rules.muggins and is_claimed(table.rules, action):
        table.phase = Phase.CLAIM
        return
    if play_points(before, card):
        peg(table, events, seat, peg_last_laid(play.cards, play.total))
    _pass_the_turn(table, events, seat)


def show(table: Table, events: list[Event], action: Show) -> None:
    table.shows += 1
    shown = nth_shown(table, table.shows)
    events.append(shown)
    if is_claimed(table.rules, action):
        table.phase = Phase.CLAIM
        return
    peg(table, events, action.seat, true_score(shown, table.play))
    _next_show(table)


def claim(table: Table, events: list[Event], action: Claim) -> None:
    seat, points = action.seat, _check_points(table, action.points)
    events.append(Claimed(seat, points))
    true = true_score(being_counted(table), table.play)
    own, excess = settle_claim(table.rules, true, points)
    opponent = opponent_of(table.rules, seat)
    peg(table, events, seat, own)
    peg(table, events, opponent, excess)
    if points > true.total:
        _carry_on(table, events, seat)
    else:
        table.phase, table.to_act, table.claim = Phase.CHALLENGE, (opponent,), points


def challenge(table: Table, events: list[Event], action: Challenge) -> None:
    points = _check_points(table, action.points)
    events.append(Challenged(action.seat, points))
    count = being_counted(table)
    assert table.claim is not None
    missed = true_score(count, table.play).total - table.claim
    table.claim = None
    penalty, taken = settle_challenge(table.rules, missed, points)
    peg(table, events, count.seat, penalty)
    peg(table, events, action.seat, taken)
    _carry_on(table, events, count.seat)


def resign(table: Table, events: list[Event], action: Resign) -> None:
    end_game(table, events, check_seat(table.rules.players, action.seat))


def still_in_pack(table: Table | State, cards: list[Card]) -> list[Card]:
    """Return those of the cards that are undealt, between the deal and the cut."""
    dealt = table.crib.mask
    for hand in table.hands:
        dealt |= hand.mask
    return [card for card in cards if not dealt & card.bit]


def nth_shown(table: Table | State, number: int) -> Shown:
    """The show goes round from the dealer's left, and ends with the crib."""
    assert table.starter is not None
    if number > table.rules.players:
        return new_shown(table.dealer, table.crib, table.starter, True)
    seat = (table.dealer + number) % table.rules.players
    return new_shown(seat, table.hands[seat], table.starter, False)


def being_counted(table: Table | State) -> Played | Shown:
    return nth_shown(table, table.shows) if table.shows else table.laid[-1]


def true_score(count: Played | Shown, play: Play) -> Score:
    if isinstance(count, Played):
        return peg_last_laid(play.cards, play.total)
    return itemise(count.cards, count.starter, count.is_crib)


def _carry_on(table: Table, events: list[Event], seat: int) -> None:
    if table.shows:
        _next_show(table)
    else:
        _pass_the_turn(table, events, seat)


def _pass_the_turn(table: Table, events: list[Event], seat: int) -> None:
    total = table.play.total
    following, stuck, go, table.play = next_turn(
        table.hands, table.play, seat, table.rules.single_count
    )
    for other in stuck:
        if other not in table.said_go:
            said = _said_go(other, total)
            table.said_go += (other,)
            table.gos += (said,)
            events.append(said)
    if go is not None:
        table.said_go = ()
        events.append(_count_ended(total))
        peg(table, events, seat, go)
    if following is None:
        _pick_up(table)
        _next_show(table)
    else:
        table.phase, table.to_act = _PLAY, (following,)


def _pick_up(table: Table) -> None:
    hands = [list(hand.cards) for hand in table.hands]
    for played in table.laid:
        hands[played.seat].append(played.card)
    table.hands = tuple([hand_of(cards) for cards in hands])


def _next_show(table: Table) -> None:
    players = table.rules.players
    if table.shows <= players:
        seat = (table.dealer + min(table.shows + 1, players)) % players
        table.phase, table.to_act = Phase.SHOW, (seat,)
        return
    table.phase, table.to_act = Phase.DEAL, ()
    table.dealer = next_seat(table.rules, table.dealer)
    table.deal_number += 1
    table.hands = table.discards = (NO_CARDS,) * players
    table.crib, table.starter, table.shows = NO_CARDS, None, 0
    table.laid = table.gos = ()


def _check_points(table: Table, points: int) -> int:
    if not 0 <= points <= table.rules.best_hand:
        raise IllegalActionError(
            f"points must be from 0 to {table.rules.best_hand}, not {points}",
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
