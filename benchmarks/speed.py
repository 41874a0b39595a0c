"""Time the scorers, the reducer and the import, beside their peers."""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median

import pyspiel
from cribbage_scorer import cribbage_scorer

import cribbage as cb
from benchmarks._common import (
    COMPILED,
    Work,
    afresh,
    draws,
    for_peer,
    in_turn,
    peer_shows,
    print_table,
    seconds,
    time_text,
)

HANDS = 50_000
GAMES = 300

Race = tuple[int, Work, Work]  # how many things are done, by us and by the peer


def scoring(
    scorer: Callable[[cb.CardsLike, cb.Card], object], kind: Callable[[list[cb.Card]], cb.CardsLike]
) -> Race:
    hands = [(kind(cards[:4]), cards[4]) for cards in draws(HANDS, 5)]

    def ours() -> None:
        for hand, starter in hands:
            scorer(hand, starter)

    return HANDS, ours, peer_shows(HANDS, crib=scorer is cb.crib_points)


def before_the_cut() -> Race:
    """Here the peer is the same count with a starter."""
    count, with_a_starter, _ = scoring(cb.hand_points, cb.Hand)
    hands, scorer = [(cb.Hand(cards[:4]), None) for cards in draws(HANDS, 5)], cb.hand_points

    def ours() -> None:
        for hand, starter in hands:
            scorer(hand, starter)

    return count, ours, with_a_starter


def from_text() -> Race:
    hands = [(" ".join(map(str, cards[:4])), str(cards[4])) for cards in draws(HANDS, 5)]
    return (
        HANDS,
        lambda: [cb.hand_points(hand, starter) for hand, starter in hands],
        peer_shows(HANDS),
    )


def plays() -> Race:
    laid = []
    for cards in draws(HANDS // 8, 8):
        play = cb.Play()
        for card in cards:
            play = play if play.accepts(card) else cb.Play()
            laid.append((play, card))
            play = play.add(card)
    theirs = [for_peer([*play, card]) for play, card in laid]
    points, ongoing = cb.play_points, cribbage_scorer.play_score_ongoing
    return (
        len(laid),
        lambda: [points(play, card) for play, card in laid],
        lambda: [ongoing(cards) for cards in theirs],
    )


def random_game(rng: random.Random) -> cb.State:
    state, seed, over = cb.new_game(), rng.getrandbits(64), cb.Phase.OVER
    while state.phase is not over:
        action: cb.Action
        if state.to_act:
            action = rng.choice(cb.legal_actions(state, state.to_act[0]))
        else:
            action = cb.chance_action(state, seed)
        state, _ = cb.step(state, action)
    return state


def peer_games(rng: random.Random, games: int) -> None:
    """OpenSpiel at its fastest: chance is uniform, so it is drawn from the legal actions."""
    game = pyspiel.load_game("cribbage")
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))


def games() -> Race:
    rng = random.Random(1)
    return GAMES, lambda: [random_game(rng) for _ in range(GAMES)], partial(peer_games, rng, GAMES)


def race(prepare: Callable[[], Race]) -> tuple[float, float, float]:
    count, ours, theirs = prepare()
    first = seconds(ours)
    warm, peer = in_turn(ours, theirs)
    return first / count, warm / count, peer / count


def import_time(module: str) -> float:
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code], env=COMPILED))


def main() -> None:
    rows = [("Work", "Ours", "Peer", "Times as fast", "First pass")]
    for name, prepare in (
        ("``hand_points`` of a ``Hand``", partial(scoring, cb.hand_points, cb.Hand)),
        ("``crib_points`` of a ``Hand``", partial(scoring, cb.crib_points, cb.Hand)),
        ("``hand_points`` of a list of cards", partial(scoring, cb.hand_points, list)),
        ("``hand_points`` of text", from_text),
        ("``score_hand``, with its items", partial(scoring, cb.score_hand, cb.Hand)),
        ("``play_points``", plays),
        ("A random game", games),
    ):
        first, warm, peer = afresh(partial(race, prepare))
        rows.append(
            (name, time_text(warm), time_text(peer), f"{peer / warm:.3g}", f"{peer / first:.2g}")
        )
    imports = [(import_time("cribbage"), import_time("attrs")) for _ in range(15)]
    ours, theirs = map(median, zip(*imports, strict=True))
    rows.append(
        (
            "``import cribbage``",
            time_text(ours),
            time_text(theirs),
            f"{ours / theirs:.1f} as long",
            "",
        )
    )
    print_table(*rows)
    _, without, with_a_starter = afresh(partial(race, before_the_cut))
    print(f"Before the cut, hand_points takes {without / with_a_starter:.2f} times as long.")


if __name__ == "__main__":
    main()
