"""Write the save format's JSON Schema into the package."""

import json
from pathlib import Path

import cribbage

PATH = Path(__file__).parent.parent / "src" / "cribbage" / "save-format.schema.json"

if __name__ == "__main__":
    PATH.write_text(json.dumps(cribbage.json_schema(), indent=1) + "\n", encoding="utf-8")
