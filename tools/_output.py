"""Write a table into the package, or compare it with the one that is there."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from cribbage._files import replace_file

TABLES = Path(__file__).parent.parent / "src" / "cribbage" / "_models" / "data"


def ship(name: str, table: Mapping[str, object], *, check: bool = False) -> None:
    """Write ``table`` as JSON with a line for each key, or with ``check``, compare it instead."""
    lines = (f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in table.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    write(TABLES / f"{name}.json", text.encode(), check=check)


def write(path: Path, contents: bytes, *, check: bool = False) -> None:
    """Write a file, or with ``check``, exit if it holds anything else."""
    if not check:
        replace_file(path, contents)
    elif path.read_bytes() != contents:
        sys.exit(f"{path.name} is not what this script makes")
