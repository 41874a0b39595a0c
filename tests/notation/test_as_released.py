"""Hold the reader to what release 0.2 made of 400 varied records and positions."""

import json
from pathlib import Path

from tests.notation import readings

SAVED = Path(__file__).parent.parent / "saved" / "readings-0.2.jsonl"


def test_what_was_read_then_reads_the_same_now():
    rows = [json.loads(line) for line in SAVED.read_text("utf-8").splitlines()]
    assert len(rows) == 400
    for row in rows:
        if "record" in row:
            assert readings.of_record(row["record"]) == row["read"], row["record"]
        else:
            assert readings.of_position(row["position"], row["rules"]) == row["read"]
