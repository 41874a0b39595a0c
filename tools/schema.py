"""Write the save format's JSON Schema into the package."""

import json
from pathlib import Path

import cribbage
from cribbage._files import replace_file

PATH = Path(__file__).parent.parent / "src" / "cribbage" / "save-format.schema.json"

if __name__ == "__main__":
    replace_file(PATH, f"{json.dumps(cribbage.json_schema(), indent=1)}\n".encode())
