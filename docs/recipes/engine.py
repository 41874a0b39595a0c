import json
import sys
from typing import Any


def pips(card: str) -> int:
    return min("A23456789TJQK".index(card[0]) + 1, 10)


def worth(move: Any, view: Any) -> int:
    if move["kind"] == "discard":  # keep the fives
        return -sum(card[0] == "5" for card in move["cards"])
    if move["kind"] == "play_card":  # make 15 or 31
        return sum(map(pips, [*view["play"], move["card"]])) in (15, 31)
    return 0


for line in sys.stdin:
    view = json.loads(line)
    print(json.dumps(max(view["legal_actions"], key=lambda move: worth(move, view))), flush=True)
