"""The shapes that saved values take: each writes plain data, and reads it back strictly."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from cribbage._checks import quoted
from cribbage.errors import CribbageError

_JSON_NAMES: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    type(None): "null",
}
LARGEST_NUMBER = 2**53 - 1  # the most that every JSON reader holds exactly


class Shape(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


class Fault(Exception):
    """What is wrong with some data. The path to it grows as the readers unwind."""

    def __init__(self, why: str, path: str = "") -> None:
        self.why, self.path = why, path


def within(key: str | int, read: Callable[..., Any], *data: Any) -> Any:
    """Read one part, and add its place to any fault."""
    try:
        return read(*data)
    except (Fault, CribbageError) as error:
        fault = error if isinstance(error, Fault) else Fault(str(error))
        place = f"[{key}]" if isinstance(key, int) else f".{key}"
        raise Fault(fault.why, place + fault.path) from None


def typed(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        found = _JSON_NAMES.get(type(data), type(data).__name__)
        raise Fault(f"expected {_JSON_NAMES[kind]}, not {found}")
    return data


def plain(kind: type) -> Shape:
    return Shape(kind, lambda data: typed(data, kind))


def number(least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> Shape:
    def read(data: Any) -> Any:
        if not least <= typed(data, int) <= most:
            raise Fault(f"expected a number from {least:,} to {most:,}")
        return data

    return Shape(int, read)


def word(kind: type[StrEnum]) -> Shape:
    members = {member.value: member for member in kind}

    def read(data: Any) -> StrEnum:
        if typed(data, str) not in members:
            raise Fault(f"{quoted(data)} is not one of {', '.join(members)}")
        return members[data]

    return Shape(str, read)


def optional(shape: Shape) -> Shape:
    return Shape(
        lambda value: None if value is None else shape.write(value),
        lambda data: None if data is None else shape.read(data),
    )


def many(shape: Shape, most: int = LARGEST_NUMBER, build: Callable[[Any], Any] = tuple) -> Shape:
    def read(data: Any) -> Any:
        if len(typed(data, list)) > most:
            raise Fault(f"expected at most {most} entries, not {len(data):,}")
        return build([within(place, shape.read, item) for place, item in enumerate(data)])

    return Shape(lambda values: [shape.write(value) for value in values], read)


def record(build: Callable[..., Any], /, **fields: Shape) -> Shape:
    """An object with exactly these keys, which are the value's attributes."""

    def read(data: Any) -> Any:
        if typed(data, dict).keys() != fields.keys():
            raise _wrong_keys(data, fields)
        return build(**{key: within(key, shape.read, data[key]) for key, shape in fields.items()})

    return Shape(
        lambda value: {key: shape.write(getattr(value, key)) for key, shape in fields.items()}, read
    )


def one_of(kinds: Mapping[str, tuple[type, Shape]]) -> Shape:
    """An object whose "kind" names its shape."""
    names = {kind: name for name, (kind, _) in kinds.items()}

    def write(value: Any) -> Any:
        name = names[type(value)]
        return {"kind": name, **kinds[name][1].write(value)}

    def read(data: Any) -> Any:
        fields = dict(typed(data, dict))
        name = within("kind", typed, fields.pop("kind", None), str)
        if name not in kinds:
            raise Fault(f"expected {' or '.join(kinds)}, not {quoted(name)}", ".kind")
        return kinds[name][1].read(fields)

    return Shape(write, read)


def _wrong_keys(data: Mapping[Any, Any], fields: Mapping[str, Shape]) -> Fault:
    for key in fields:
        if key not in data:
            return Fault(f"{key!r} is missing")
    return Fault(
        f"{quoted(str(next(key for key in data if key not in fields)))} is not a known key"
    )
