"""The library as a user's type checker sees it. mypy and pyright read this; nothing runs it.

Both report an ignore that is not needed, so each one below asserts an error.
"""

from concurrent.futures import ProcessPoolExecutor
from typing import assert_never, assert_type

import cribbage as cb
from cribbage import svg
from cribbage.analysis import check_sheet, rank_discards, win_probability
from cribbage.players import ExpertPlayer, GreedyPlayer, advise, simulate


def cards_and_scores() -> None:
    hand = cb.Hand(["5H", cb.Card("5D"), cb.Card(cb.Rank.JACK, cb.Suit.CLUBS)])
    assert_type(list(hand), list[cb.Card])
    assert_type(cb.Play("4H").add("6D").total, int)
    assert_type(hand[0], cb.Card)
    assert_type(cb.Play("4H")[:1], tuple[cb.Card, ...])
    assert_type(cb.hand_points(hand, "5C", rules=cb.FIVE_CARD), int)
    assert_type(cb.score_crib("5H 5D 5S JC", cb.DECK[0]).items[0].kind, cb.ScoreKind)
    assert_type(cb.score_pegging([hand, "AC 2C 3C"], "5H")[0].score, cb.Score)
    cb.hand_points(hand, 5)  # type: ignore[arg-type]
    cb.score_hand(hand, "5C", crib=True)  # type: ignore[call-arg]
    hand.cards = ()  # type: ignore[misc]


def cards_from_elsewhere(rank: str) -> None:
    cards = [cb.Card(5, "H"), cb.Card(rank, cb.Suit("H")), cb.Card(cb.Rank("J"), "clubs")]
    hand = cb.Hand(cards)
    assert_type((hand | hand) - (hand & hand), cb.Hand)
    assert_type(hand <= hand, bool)
    assert_type(cb.hand_points(hand, None), int)
    cb.hand_points(hand)  # type: ignore[call-arg]
    cb.Card(cb.Rank.FIVE)  # type: ignore[call-overload]
    cb.Card(5)  # type: ignore[call-overload]
    cb.Card(5, 2)  # type: ignore[call-overload]
    cb.Card(cards[0], cb.Suit.HEARTS)  # type: ignore[call-overload]
    _ = hand | "5H"  # type: ignore[operator]


def the_reducer() -> None:
    state = cb.apply(cb.new_game(scores=(118, 115)), cb.Deal(["AC 2C", ["AD", "2D"]], crib="KS"))
    state, events = cb.step(state, cb.Discard(0, "AC 2C"))
    assert_type(events, tuple[cb.Event, ...])
    assert_type(cb.PlayCard(0, "5H").card, cb.Card)
    assert_type(state.outcome, cb.Outcome | None)
    cb.step(state, "5H")  # type: ignore[arg-type]


def describe(event: cb.Event) -> str:
    match event:
        case cb.CutForDeal(cards):
            return str(min(cards))
        case cb.Dealt(_, hands):
            assert_type(hands[0], cb.Hand | None)
            return "dealt"
        case cb.Discarded(seat) | cb.SaidGo(seat) | cb.Shown(seat):
            return str(seat + 1)
        case cb.StarterCut(card) | cb.Played(_, card):
            return card.rank.name
        case cb.CountEnded(number) | cb.Claimed(_, number) | cb.Challenged(_, number):
            return str(number + 1)
        case cb.Scored(_, score):
            return score.spoken()
        case cb.Awarded(_, _, reason):
            return reason
        case cb.GameOver(outcome):
            return str(outcome.winner)
        case _:
            assert_never(event)


def hosting(body: bytes) -> None:
    game = cb.loads(cb.dumps(cb.Game.start(metadata={"names": ["North", "South"]})), cb.Game)
    assert_type(game.apply(cb.loads(body, cb.PlayerAction), by=0), cb.Game)
    assert_type(cb.loads(body, cb.PlayerAction), cb.PlayerAction)
    assert_type(cb.loads(body, cb.Action), cb.Action)
    assert_type(cb.from_data({}, cb.Event), cb.Event)
    assert_type(cb.loads(body, cb.Game | cb.Match), cb.Game | cb.Match)
    assert_type(game.apply(cb.Award(0, -2, "renege")).view(0).awards, tuple[cb.Awarded, ...])
    assert_type(cb.from_data(cb.to_data(game.view(None)), cb.View), cb.View)
    assert_type(cb.Match(7, scheme=[1, 2, 4]).add(game).winner, int | None)
    svg.board(game).save("board.svg")


def first_move(view: cb.View) -> cb.PlayerAction:
    return view.legal_actions[0]


def cheat(view: cb.View) -> cb.PlayerAction:
    return cb.Award(0, 121)  # type: ignore[return-value]


def analysis(view: cb.View) -> None:
    assert_type(rank_discards(view.hand, dealer=True)[0].by_starter, dict[cb.Card, int])
    assert_type(win_probability(view.scores, view.dealer), float)
    assert_type(next(check_sheet("scores.csv")).score, cb.Score | None)
    assert_type(advise(view)[0].parts, dict[str, float])
    with ProcessPoolExecutor() as pool:
        found = simulate([ExpertPlayer(), GreedyPlayer(), first_move], executor=pool)
    assert_type(found.results[0].interval, tuple[float, float])
    rank_discards(view.hand, dealer=True, opponent="expert")  # type: ignore[arg-type]
