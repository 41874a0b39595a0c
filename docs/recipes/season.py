"""Add up a season's game points, from a file for each night."""

import sys
from collections import Counter

from cribbage.club import read_games, standings

season: Counter[str] = Counter()
for path in sys.argv[1:]:
    night = read_games(path)
    if night.problems:
        sys.exit("\n".join(night.problems))
    for player in standings(night.games):
        if player.game_points >= 12:
            season[player.name] += player.game_points

for name, points in sorted(season.items(), key=lambda each: (-each[1], each[0])):
    print(f"{name}  {points}")
