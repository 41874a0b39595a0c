"""A night of games between nine players, with its table worked out by plain arithmetic."""

import random

PLAYERS = [f"Player {letter}" for letter in "ABCDEFGHI"]
RESULTS_HEADER = "Player 1,Score 1,Player 2,Score 2"
CARDS_HEADER = "Player,Game,Opponent,Game points,Spread"


def night(seed=1, players=PLAYERS):
    """Return each game's number, winner, loser and margin. All meet once, and one sits out."""
    rng, size = random.Random(seed), len(players)
    return [
        ((first + second) % size + 1, *rng.sample([players[first], players[second]], 2), margin)
        for first in range(size)
        for second in range(first)
        for margin in [rng.randint(1, 45)]
    ]


def points_for(margin):
    return 3 if margin >= 31 else 2


def table(games):
    """Return each player's name, game points, wins, losses and spread, best first."""
    rows = []
    for name in sorted({name for game in games for name in game[1:3]}):
        won = [margin for _, winner, _, margin in games if winner == name]
        lost = [margin for _, _, loser, margin in games if loser == name]
        rows.append((name, sum(map(points_for, won)), len(won), len(lost), sum(won) - sum(lost)))
    return sorted(rows, key=lambda row: (-row[1], -row[2], -row[4]))


def result_rows(games):
    return [[winner, "121", loser, str(121 - margin)] for _, winner, loser, margin in games]


def card_rows(games):
    rows = []
    for number, winner, loser, margin in games:
        rows.append([winner, str(number), loser, str(points_for(margin)), f"+{margin}"])
        rows.append([loser, str(number), winner, "0", f"-{margin}"])
    return sorted(rows)


def sheet(header, rows, change=list):
    return "".join(f"{line}\n" for line in [header, *(",".join(change(row)) for row in rows)])
