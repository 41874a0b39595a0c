"""Time the scorers, the reducer and the import, beside their peers."""

import os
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
    Work,
    afresh,
    draws,
    for_peer,
    in_turn,
    peer_shows,
    print_table,
    seconds,
)

HANDS = 50_000
GAMES = 300

Race = tuple[int, Work, Work]  # how many things are done, by us and by the peer


def ready_made(scorer: Callable[[cb.Hand, cb.Card], object]) -> Race:
    hands = [(cb.Hand(cards[:4]), cards[4]) for cards in draws(HANDS, 5)]

    def ours() -> None:
        for hand, starter in hands:
            scorer(hand, starter)

    return HANDS, ours, peer_shows(HANDS)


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


def games(*, shortcut: bool) -> Race:
    rng, game = random.Random(1), pyspiel.load_game("cribbage")

    def theirs() -> None:
        for _ in range(GAMES):
            state = game.new_initial_state()
            while not state.is_terminal():
                # Chance is uniform here, so it can be had quicker as a legal action.
                if shortcut or not state.is_chance_node():
                    state.apply_action(rng.choice(state.legal_actions()))
                else:
                    state.apply_action(rng.choice(state.chance_outcomes())[0])

    return GAMES, lambda: [random_game(rng) for _ in range(GAMES)], theirs


def race(prepare: Callable[[], Race]) -> tuple[float, float, float]:
    count, ours, theirs = prepare()
    first = seconds(ours)
    warm, peer = in_turn(ours, theirs)
    return first / count, warm / count, peer / count


def import_time(module: str) -> float:
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package is
    return float(subprocess.check_output([sys.executable, "-c", code], env=compiled))


def main() -> None:
    rows = [("Work", "Ours", "Peer", "Times as fast", "First pass")]
    for name, prepare in (
        ("``hand_points``, ready-made values", partial(ready_made, cb.hand_points)),
        ("``score_hand``, with its items", partial(ready_made, cb.score_hand)),
        ("``hand_points`` from text", from_text),
        ("``play_points``", plays),
        ("A random game", partial(games, shortcut=False)),
        ("The same, with the peer's shortcut", partial(games, shortcut=True)),
    ):
        first, warm, peer = afresh(partial(race, prepare))
        rows.append((name, _time(warm), _time(peer), f"{peer / warm:.3g}", f"{peer / first:.2g}"))
    imports = [(import_time("cribbage"), import_time("attrs")) for _ in range(15)]
    ours, theirs = map(median, zip(*imports, strict=True))
    rows.append(
        ("``import cribbage``", _time(ours), _time(theirs), f"{ours / theirs:.1f} as long", "")
    )
    print_table(*rows)


def _time(time: float) -> str:
    return f"{time * 1e3:.3g} ms" if time > 1e-4 else f"{time * 1e6:.3g} µs"


if __name__ == "__main__":
    main()
