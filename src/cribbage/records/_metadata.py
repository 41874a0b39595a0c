"""A user's own notes on a game, kept as JSON text so that they cannot change."""

import json
from collections.abc import Mapping
from math import isfinite
from typing import Any

from cribbage._checks import expect
from cribbage.errors import RecordError

MAX_DEPTH = 20


def metadata_text(metadata: Mapping[str, object] | None) -> str:
    if metadata is None:
        return "{}"
    return json.dumps(_plain(expect(metadata, Mapping, "metadata"), 1), sort_keys=True)


def metadata_of_text(text: str) -> dict[str, Any]:
    metadata: dict[str, Any] = json.loads(text)
    return metadata


def names_in(metadata: Mapping[str, object], players: int) -> list[str]:
    """Return the metadata's ``names`` if that is a list with a name for each seat, or else []."""
    names = metadata.get("names")
    return names if isinstance(names, list) and list(map(type, names)) == [str] * players else []


def _plain(value: object, depth: int) -> object:
    """Return a copy of ``value`` made only of JSON's types, or raise if there can be none."""
    if depth > MAX_DEPTH:
        raise RecordError(f"metadata is nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        return {
            expect(key, str, "a metadata key"): _plain(item, depth + 1)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # a NumPy scalar
        value = value.item()
    if isinstance(value, float) and not isfinite(value):
        raise RecordError(f"metadata cannot hold {value}, which JSON lacks")
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"metadata holds JSON values only: write the {type(value).__name__} as text")
