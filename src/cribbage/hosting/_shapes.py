"""The shapes of saved values. Each writes plain data, reads it strictly, and has a schema."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from operator import index
from types import SimpleNamespace
from typing import Any, NamedTuple

from cribbage._checks import expect
from cribbage._wording import quoted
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
_SCHEMA_TYPES: dict[type, str] = {dict: "object", str: "string", bool: "boolean"}

Schema = dict[str, Any]  # a JSON Schema; one with a title is given a definition of its own


class Shape(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]
    schema: Schema


class Absent(NamedTuple):
    """A field that a version is too old to have, and what it was before it could be saved."""

    was: Callable[[Mapping[str, Any]], Any]  # given the other fields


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
    """Return ``data``, or raise if it is not exactly of this type. So ``True`` is no integer."""
    if type(data) is not kind:
        found = _JSON_NAMES.get(type(data), type(data).__name__)
        raise Fault(f"expected {_JSON_NAMES[kind]}, not {found}")
    return data


def plain(kind: type) -> Shape:
    """Return the shape of a value that JSON holds as it is, such as text."""
    return Shape(kind, lambda data: typed(data, kind), {"type": _SCHEMA_TYPES[kind]})


def number(least: int | None = None, most: int | None = None) -> Shape:
    """Return the shape of a whole number, within any limits that are given."""

    def read(data: Any) -> Any:
        typed(data, int)
        if (least is not None and data < least) or (most is not None and data > most):
            raise Fault(f"expected a number from {least} {f'to {most:,}' if most else 'up'}")
        return data

    return Shape(index, read, _without_nones(type="integer", minimum=least, maximum=most))


def word(kind: type[StrEnum]) -> Shape:
    """Return the shape of a member of an enum, which is saved as its text."""
    members = {member.value: member for member in kind}

    def read(data: Any) -> StrEnum:
        if typed(data, str) not in members:
            raise Fault(f"{quoted(data)} is not one of {', '.join(members)}")
        return members[data]

    return Shape(str, read, {"title": kind.__name__, "type": "string", "enum": list(members)})


def optional(shape: Shape) -> Shape:
    """Return a shape that allows ``None`` as well."""
    return Shape(
        lambda value: None if value is None else shape.write(value),
        lambda data: None if data is None else shape.read(data),
        {"anyOf": [shape.schema, {"type": "null"}]},
    )


def many(shape: Shape, most: int | None = None, build: Callable[[Any], Any] = tuple) -> Shape:
    """Return the shape of a list of up to ``most`` items. ``build`` makes a value of those read."""

    def read(data: Any) -> Any:
        typed(data, list)
        if most is not None and len(data) > most:
            raise Fault(f"expected at most {most} entries, not {len(data):,}")
        return build([within(place, shape.read, item) for place, item in enumerate(data)])

    schema = _without_nones(type="array", items=shape.schema, maxItems=most)
    return Shape(lambda values: [shape.write(value) for value in values], read, schema)


def record(
    kind: type, build: Callable[..., Any] | None = None, /, **all_fields: Shape | Absent
) -> Shape:
    """An object with exactly these keys, which are the value's attributes.

    This is the one place where old data is brought up to date: each absent field is filled in.
    """
    fields = {key: shape for key, shape in all_fields.items() if isinstance(shape, Shape)}
    absent = {key: shape for key, shape in all_fields.items() if isinstance(shape, Absent)}

    def write(value: Any) -> Any:
        if type(value) is not SimpleNamespace:  # which stands for a value that is saved in parts
            expect(value, kind, "a part of the value")
        values = {key: getattr(value, key) for key in fields}
        for key, field in absent.items():
            if getattr(value, key) != field.was(values):
                raise Fault(f"this version has no {key}")
        return {key: shape.write(values[key]) for key, shape in fields.items()}

    def read(data: Any) -> Any:
        if typed(data, dict).keys() != fields.keys():
            raise _wrong_keys(data, fields)
        values = {key: within(key, shape.read, data[key]) for key, shape in fields.items()}
        return (build or kind)(**values, **{key: each.was(values) for key, each in absent.items()})

    properties = {key: shape.schema for key, shape in fields.items()}
    return Shape(write, read, _object(f"{kind.__name__}Fields", properties))


def one_of(kinds: Mapping[str, tuple[type, Shape]]) -> Shape:
    """An object whose "kind" names its shape."""
    names = {kind: name for name, (kind, _) in kinds.items()}

    def write(value: Any) -> Any:
        if type(value) not in names:
            raise Fault(f"this version has no {type(value).__name__}")
        name = names[type(value)]
        return {"kind": name, **kinds[name][1].write(value)}

    def read(data: Any) -> Any:
        fields = dict(typed(data, dict))
        name = within("kind", typed, fields.pop("kind", None), str)
        if name not in kinds:
            raise Fault(
                f"expected {' or '.join(kinds) or 'a newer version'}, not {quoted(name)}", ".kind"
            )
        return kinds[name][1].read(fields)

    return Shape(write, read, {"oneOf": tagged(kinds, "Entry")})


def tagged(kinds: Mapping[str, tuple[type, Shape]], suffix: str, **header: Schema) -> list[Schema]:
    """Return the schema of each kind, with a header and its "kind" before its fields."""
    return [
        _object(
            kind.__name__ + suffix,
            {**header, "kind": {"type": "string", "const": name}, **shape.schema["properties"]},
        )
        for name, (kind, shape) in kinds.items()
    ]


def _object(title: str, properties: dict[str, Schema]) -> Schema:
    return {
        "title": title,
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _without_nones(**schema: object) -> Schema:
    return {key: value for key, value in schema.items() if value is not None}


def _wrong_keys(data: Mapping[Any, Any], fields: Mapping[str, Shape]) -> Fault:
    for key in fields:
        if key not in data:
            return Fault(f"{key!r} is missing")
    return Fault(
        f"{quoted(str(next(key for key in data if key not in fields)))} is not a known key"
    )
