"""Print a JSON object that has a list too long to hold in memory."""

import json
from collections.abc import Callable, Iterable, Mapping


def print_streamed_json(
    key: str, items: Iterable[object], rest: Callable[[], Mapping[str, object]]
) -> None:
    """Print an object whose first member is a list, under ``key``, of the ``items``.

    Each item is printed on its own line as soon as it comes. ``rest`` returns the object's other
    members. It is called after the last item, so they can be totals.
    """
    print("{" + json.dumps(key) + ": [")
    separator = ""
    for item in items:
        print(separator + json.dumps(item))
        separator = ","
    members = [f", {json.dumps(name)}: {json.dumps(value)}" for name, value in rest().items()]
    print("]" + "".join(members) + "}")
