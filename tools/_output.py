"""Write a table into the package, or compare it with the one that is there."""

import json
import sys
from pathlib import Path

TABLES = Path(__file__).parent.parent / "src" / "cribbage" / "tables"


def ship(name: str, table: dict[str, object], *, check: bool = False) -> None:
    lines = (f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in table.items())
    text = "{\n" + ",\n".join(lines).replace("],[", "],\n[") + "\n}\n"
    path = TABLES / f"{name}.json"
    if not check:
        path.write_text(text, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"{path.name} is not what this script makes")
