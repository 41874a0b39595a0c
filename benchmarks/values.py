"""Measure how true the expert's figures are: against the solved play, and against its own games."""

import argparse
import csv
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import TypeVar

import attrs

import cribbage as cb
from benchmarks._common import with_interval
from cribbage.notation import Position, Record
from cribbage.players import ExpertPlayer, advise, review, win_chance

SEED = "benchmark"  # no table or setting was chosen with this seed
SOLVED_PLAYS = Path(__file__).parent.parent / "tests" / "expert" / "solved_plays.csv"
CLOSE_FINISH = 14  # holes
EXPERT = ExpertPlayer()

T = TypeVar("T")


def errors_in(row: dict[str, str]) -> tuple[float, list[float]]:
    """Return what the expert's card loses, and its error in the cost of each worse card."""
    true = {cell[0]: float(cell[2:]) for cell in row["values"].split()}
    points = {
        each.move.removeprefix("Play ")[0]: each.points
        for each in advise(Position(row["position"]))
    }
    best = max(true, key=true.__getitem__)
    errors = [
        abs(points[best] - points[rank] - (true[best] - true[rank]))
        for rank in true
        if rank != best
    ]
    return true[best] - true[next(iter(points))], errors


def solved(path: Path) -> None:
    """The file has the columns deal, position and values. A play is one seat's share of a deal."""
    rows = _rows_of(path)
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(errors_in, rows, chunksize=50))
    losses = dict.fromkeys([row["deal"] for row in rows], 0.0)
    for row, (loss, _) in zip(rows, found, strict=True):
        losses[row["deal"]] += loss / 2
    print(f"In {len(losses):,} deals it loses {with_interval([*losses.values()])} points a play.")
    print(f"Its cost of a worse card is off by {mean(e for _, each in found for e in each):.3f}.")


def _errors_in_a_finish(row: dict[str, str]) -> tuple[float, float]:
    """Return what the expert's move gives up, and the mean error in the chances that it shows."""
    true = {move: float(chance) for move, chance in (c.split(":") for c in row["values"].split())}
    shown = {
        "-".join(card[0] for card in each.as_dict()["cards"]): each.win_chance or 0
        for each in advise(Position(row["position"]))
    }
    errors = [abs(shown[move] - true[move]) for move in true]
    return 100 * (max(true.values()) - true[next(iter(shown))]), 100 * mean(errors)


def finishes(path: Path) -> None:
    """The file has the columns deal, choice (throw, first or later), position and values."""
    rows = _rows_of(path)
    with ProcessPoolExecutor() as pool:
        found = list(zip(rows, pool.map(_errors_in_a_finish, rows, chunksize=20), strict=True))
    choices: tuple[str, ...]
    for name, choices in (("in all", ("throw", "first", "later")), ("at the throw", ("throw",))):
        losses = dict.fromkeys([row["deal"] for row in rows], 0.0)
        for row, (loss, _) in found:
            losses[row["deal"]] += loss / 2 * (row["choice"] in choices)
        print(f"In {len(losses)} deals a seat gives up {with_interval([*losses.values()])} {name}.")
    for choices in (("throw",), ("first",), ("throw", "first")):
        errors = [error for row, (_, error) in found if row["choice"] in choices]
        print(f"The chance shown for a {' or '.join(choices)} is off by {with_interval(errors)}.")


def _is_faulted(row: dict[str, str]) -> bool:
    """Say whether a review calls the card that the solved play likes best an error."""
    best = max(row["values"].split(), key=lambda cell: float(cell[2:]))[0]
    *_, move = review(Record(f"{row['position']} {best}"), 0).moves
    return move.grade not in ("best", "good")


def grades(path: Path) -> None:
    with ProcessPoolExecutor() as pool:
        faulted = list(pool.map(_is_faulted, _rows_of(path), chunksize=50))
    print(f"A review calls {sum(faulted)} of {len(faulted):,} solved cards an error.")


def _rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _turns(seed: str, scores: tuple[int, int]) -> Iterator[cb.State]:
    """Yield each state of a play by the expert, and then the one that ends it."""
    game = cb.Game.start(seed=seed, dealer=0, scores=scores)
    while game.state.phase in (cb.Phase.DISCARD, cb.Phase.PLAY):
        if game.state.phase is cb.Phase.PLAY:
            yield game.state
        game = game.apply(EXPERT(game.view(game.state.to_act[0])))
    yield game.state


def _promise(number: int) -> float:
    first, second, *_, last = _turns(f"{SEED}/promise/{number}", (30, 30))
    excess = 0.0
    for seat, state in ((1, first), (0, second)):
        pegged = [after - before for before, after in zip(state.scores, last.scores, strict=True)]
        excess += advise(cb.view_for(state, seat))[0].points - (pegged[seat] - pegged[1 - seat])
    return excess / 2


def promised(deals: int) -> None:
    """What one seat gains the other loses, so the cards' luck cancels between them."""
    excess = with_interval(_each(_promise, deals))
    print(f"At its first card, each seat promises itself {excess} points more than it gets.")


def _close_scores(seed: str, most: int) -> tuple[int, int]:
    rng, target = random.Random(seed), cb.STANDARD.target
    return target - rng.randint(1, most), target - rng.randint(1, most)


def _hope(number: int) -> float:
    seed = f"{SEED}/hope/{number}"
    states = _turns(seed, _close_scores(seed, CLOSE_FINISH))
    first = next(states)
    second = next(states, first)  # his heels may have ended the game
    return 100 * (win_chance(cb.view_for(first, 1)) + win_chance(cb.view_for(second, 0)) - 1) / 2


def hope(deals: int) -> None:
    """The two seats' true chances add up to 1, on average."""
    excess = with_interval(_each(_hope, deals))
    print(
        f"At its first card in a close finish, each seat is {excess} percentage points too hopeful."
    )


def _gap_at_the_cut(number: int) -> float:
    """Return the chance of the pone's best throw, less its mean over the cuts at the lead."""
    seed, target = f"{SEED}/cuts/{number}", cb.STANDARD.target
    rng = random.Random(seed)
    scores = target - rng.randint(1, 8), target - rng.randint(1, 13)
    pack = rng.sample(cb.DECK, len(cb.DECK))
    dealt, cuts, before = pack[:6], pack[6:], f"{scores[1]}-{scores[0]}*"
    best = advise(Position(f"{before} {'-'.join(map(str, dealt))}"))[0]
    thrown = "-".join(best.as_dict()["cards"])
    kept = "-".join(str(card) for card in dealt if str(card) not in thrown)
    chances: dict[cb.Rank, float] = {}
    for cut in cuts:
        if cut.rank is cb.Rank.JACK and scores[0] + 2 >= target:
            chances[cut.rank] = 0.0
        elif cut.rank not in chances:  # without its suit, it stands for each that is left
            line = f"{before} {kept} ({thrown}) cut {str(cut)[0]} play"
            chances[cut.rank] = win_chance(Position(line))
    return 100 * ((best.win_chance or 0) - mean(chances[cut.rank] for cut in cuts))


def cuts(deals: int) -> None:
    """A throw should be worth the mean of the positions that it leads to."""
    gaps = _each(_gap_at_the_cut, deals)
    sizes = [abs(gap) for gap in gaps]
    print(f"The gap is {with_interval(gaps)}: in size {mean(sizes):.2f}, at most {max(sizes):.1f}.")


def _falls(number: int) -> list[float]:
    """At one moment of a play, move a seat's peg a hole at a time through the last forty."""
    seed = f"{SEED}/holes/{number}"
    *states, _ = _turns(seed, (30, 30))
    state = states[number % 6]
    view, target = cb.view_for(state, state.to_act[0]), cb.STANDARD.target
    theirs, chances = _close_scores(seed, 30)[0], []
    for ours in range(target - 42, target):
        scores = (ours, theirs) if view.seat == 0 else (theirs, ours)
        chances.append(win_chance(attrs.evolve(view, scores=scores)))
    return [100 * (before - after) for before, after in pairwise(chances)]


def holes(positions: int) -> None:
    falls = [fall for each in _each(_falls, positions) for fall in each]
    print(
        f"In {len(falls):,} steps, one more hole lowers the chance by at most {max(falls):.2f} "
        f"percentage points, and {sum(fall > 0.3 for fall in falls)} times by more than 0.3."
    )


def _luck_in(number: int) -> dict[str, float]:
    game = cb.Game.start(seed=f"{SEED}/luck/{number}")
    while game.state.to_act:
        game = game.apply(EXPERT(game.view(game.state.to_act[0])))
    return review(game, number % 2, effort=1).luck_parts


def luck(games: int) -> None:
    """If the expert's chances were true, each part of the luck would average nothing."""
    found = _each(_luck_in, games)
    for part in ("deal", "cut", "play", "show"):
        print(f"The {part}: {with_interval([100 * each[part] for each in found])} a game.")


def _each(measure: Callable[[int], T], times: int) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(measure, range(times), chunksize=5))


def main() -> None:
    parts = {"promised": (promised, 2_000), "hope": (hope, 2_000), "holes": (holes, 180)}
    parts |= {"luck": (luck, 300), "cuts": (cuts, 100)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["solved", "grades", "finishes", *parts])
    parser.add_argument("--deals", type=int)
    parser.add_argument("--file", type=Path, default=SOLVED_PLAYS, help="of solved deals")
    args = parser.parse_args()
    if args.part == "solved":
        solved(args.file)
    elif args.part == "finishes":
        finishes(args.file)
    elif args.part == "grades":
        grades(args.file)
    else:
        measure, deals = parts[args.part]
        measure(args.deals or deals)


if __name__ == "__main__":
    main()
