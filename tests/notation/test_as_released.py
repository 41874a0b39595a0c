"""Hold the reader to what release 0.2 made of 400 varied records and positions."""

import json
from pathlib import Path

from tests.notation import readings

SAVED = Path(__file__).parent / "readings-0.2.jsonl"

# Where 0.2 was wrong, by the line of that file. Each new value follows from the rules.
CORRECTED = {
    # One wrong claim in muggins was reported again in the next scores.
    119: {"miscounts": [[2, 0, "play", "6", 1, 2]]},
    284: {"miscounts": [[3, 1, "play", "9", 4, 0]]},
    # In muggins, a go that came after the winning points was taken off the claim.
    383: {"miscounts": []},
    # In lowball, false calls were pegged by the opponent. In 226 the dealer pegs the 2 for 31 and
    # the 2 called. In 260 each pegs an overclaim of 2, and the pone a run of 3 and the 2 called.
    260: {"str": "17-45* 6C-7C-8D-KD (AS-2S) cut 9D play 8D 9H 7C", "scores": [20, 45]},
    226: {
        "str": "11-30* 4-4-8-9 (3-6) v A-7-T-K (5-K) cut A play 9 7 4 K go A 8 T",
        "scores": [11, 32],
    },
    # A jack without a suit was sorted by the suit that had been invented for it.
    188: {"unsure": [[3, 0, "hand", "9 9H J JD with Q", 5, 4]]},
    271: {"unsure": [[2, 0, "hand", "7 8C J JC with 2", 5, 4]]},
    # The cards that are written win, whatever the others were: 6 7 8 K is 5, and A 4 8 makes 2.
    234: {"wins": [[1, 0], [0, 0]]},
    275: {"wins": [[0, 0], [1, 0]]},
    # No starter brings two pairs to 13.
    250: {"miscounts": [[4, 0, "hand", "9D 9H TC TH with ?", 13, 4]]},
    # The dealer's last two points can only be heels, and the starter is not written.
    245: {"unsure": [[4, 1, "deal", "", 5, 3]]},
    326: {"unsure": [[7, 0, "deal", "", 4, 2]]},
}


def test_what_was_read_then_reads_the_same_now():
    rows = [json.loads(line) for line in SAVED.read_text("utf-8").splitlines()]
    assert len(rows) == 400
    for number, row in enumerate(rows, 1):
        if "record" in row:
            found = readings.of_record(row["record"])
        else:
            found = readings.of_position(row["position"], row["rules"])
        assert found == row["read"] | CORRECTED.get(number, {}), number
