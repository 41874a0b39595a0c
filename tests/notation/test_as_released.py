"""Hold the reader to what release 0.2 made of a few records and positions of each form."""

import json
from pathlib import Path

import cribbage as cb
from cribbage.notation import Position, Record
from cribbage.players import summarize

SAVED = Path(__file__).parent / "readings-0.2.jsonl"

# Where 0.2 was wrong, by the line of that file. Each new value follows from the rules.
CORRECTED = {
    # One wrong claim in muggins was reported again in the next scores.
    12: {"miscounts": [[2, 0, "play", "6", 1, 2]]},
    # In lowball, false calls were pegged by the opponent. The dealer pegs 2 for 31, and 2 called.
    18: {
        "str": "11-30* 4-4-8-9 (3-6) v A-7-T-K (5-K) cut A play 9 7 4 K go A 8 T",
        "scores": [11, 32],
    },
    # The dealer's last two points can only be heels, and the starter is not written.
    20: {"unsure": [[4, 1, "deal", "", 5, 3]]},
    # No starter brings two pairs to 13.
    22: {"miscounts": [[4, 0, "hand", "9D 9H TC TH with ?", 13, 4]]},
    # In muggins, a go that came after the winning points was taken off the claim.
    33: {"miscounts": []},
}


def of_record(text):
    record = Record(text)
    found = {"str": str(record), "tags": record.tags}
    for name in ("miscounts", "unsure"):
        found[name] = [
            [each.line, each.seat, each.what, each.cards, each.claimed, each.right]
            for each in getattr(record, name)
        ]
    try:
        game = record.game()
        found["game"] = [[str(action) for action in game.actions], list(game.state.scores)]
    except cb.RecordError:
        found["game"] = None
    try:
        found["wins"] = [[each.wins, each.skunks] for each in summarize([record]).results]
    except cb.RulesError:
        found["wins"] = None
    return found


def of_position(text, rules):
    position = Position(text, rules=Record(f"rules: {rules}").rules)
    return {"str": str(position), "scores": list(position.scores)}


def test_what_was_read_then_reads_the_same_now():
    rows = [json.loads(line) for line in SAVED.read_text("utf-8").splitlines()]
    assert len(rows) == 35
    for number, row in enumerate(rows, 1):
        if "record" in row:
            found = of_record(row["record"])
        else:
            found = of_position(row["position"], row["rules"])
        assert found == row["read"] | CORRECTED.get(number, {}), number
