"""Read the tables that the scripts in tools/ make. Each is read when it is first needed."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

ONE = 1000  # the tables hold thousandths as whole numbers, so this stands for 1


@cache
def table_bytes(name: str) -> bytes:
    """Return the contents of a file in ``tables``."""
    return (files(__package__) / "tables" / name).read_bytes()


def table(name: str) -> Any:
    """Return the values in a JSON file in ``tables``."""
    return json.loads((files(__package__) / "tables" / f"{name}.json").read_bytes())
