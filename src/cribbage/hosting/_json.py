"""Save values as JSON, load them, and describe them in a JSON Schema."""

import json
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, cast, get_args, overload

from cribbage._checks import class_of
from cribbage._wording import quoted
from cribbage.errors import CribbageError, RecordError
from cribbage.game import Action, Event, State, View
from cribbage.hosting._format import VERSIONS, document, format_of
from cribbage.hosting._game import Game
from cribbage.hosting._match import Match
from cribbage.hosting._shapes import Fault, Schema, Shape
from cribbage.rules import Rules
from cribbage.scoring import Score

if TYPE_CHECKING:
    # Every checker has its own typing_extensions. One too old for TypeForm reads a union as Any.
    from typing_extensions import TypeForm, TypeVar

    T = TypeVar("T", default=Any)
else:
    T, TypeForm = typing.TypeVar("T"), type

MAX_BYTES = 5_000_000

Savable: TypeAlias = Game | Match | State | View | Rules | Score | Action | Event


def to_data(value: Savable) -> dict[str, Any]:
    """Return what :func:`dumps` writes as plain dicts and lists, for a web framework.

    >>> to_data(PlayCard(0, "5H"))
    {'format': 'cribbage', 'version': 1, 'kind': 'play_card', 'seat': 0, 'card': '5H'}
    """
    kind: type = type(value)
    with as_record_error():
        data: dict[str, Any] = shape_of(kind).write(value)
    return data


@overload
def from_data(data: object, kind: type[T]) -> T: ...
@overload
def from_data(data: object, kind: TypeForm[T]) -> T: ...
def from_data(data: object, kind: object) -> Any:
    """Read plain data, such as a parsed request, as strictly as :func:`loads` reads text.

    >>> from_data({"format": "cribbage", "version": 1, "kind": "show", "seat": 1}, Action)
    Show(seat=1)

    Raises:
        RecordError: The data is damaged, impossible, of another kind or of a newer version.
    """
    shape = shape_of(kind)
    with as_record_error():
        return shape.read(data)


@contextmanager
def as_record_error() -> Iterator[None]:
    """Turn any error of ours into a RecordError that says where in the data it lies."""
    try:
        yield
    except Fault as fault:
        where = fault.path.removeprefix(".") or "the record"
        raise RecordError(f"{where}: {fault.why}") from None
    except CribbageError as error:
        raise RecordError(f"the record is impossible: {error}") from None


def dumps(value: Savable, *, indent: int | None = None) -> str:
    """Write a game, match, state, view, rules, score, action or event as versioned JSON.

    It is written in the lowest version of the format that holds it, for older readers' sake.
    A saved :class:`Game` or :class:`State` holds secrets. A :class:`View` does not.

    >>> dumps(Show(1))
    '{"format": "cribbage", "version": 1, "kind": "show", "seat": 1}'

    Raises:
        RecordError: It would not load as it is: it would pass 5 MB, or is impossible, as a state
            may be if ``attrs.evolve`` has altered it.
    """
    data = to_data(value)
    try:
        text = json.dumps(data, indent=indent)
    except ValueError:
        raise RecordError("a number has too many digits for JSON") from None
    _check_size(text)
    if "\\ud" in text and json.loads(text) != data:
        raise RecordError("some text has a character in two halves, which JSON would join")
    return text


@overload
def loads(text: str | bytes, kind: type[T]) -> T: ...
@overload
def loads(text: str | bytes, kind: TypeForm[T]) -> T: ...
def loads(text: str | bytes, kind: object) -> Any:
    """Read what :func:`dumps` wrote. It never repairs, and never runs code.

    >>> game = Game.start()
    >>> loads(dumps(game), Game) == game
    True

    Args:
        text: The JSON, or the bytes of its file.
        kind: The class that you expect, or a union such as :data:`Action` or :data:`Event`.

    Raises:
        RecordError: The text is damaged, impossible, of another kind, of a newer version, or
            over 5 MB. The message says where and why.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be str or bytes, not {class_of(text)}")
    _check_size(text)
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    try:
        data = json.loads(text, object_pairs_hook=_each_key_once)
    except RecursionError:
        raise RecordError("the text is nested too deeply") from None
    except ValueError as error:
        raise RecordError(f"the text is not valid JSON: {error}") from None
    return from_data(data, cast(type, kind))


@cache
def shape_of(kind: object, *, checked: bool = True) -> Shape:
    """Return how to read and write a class, or a union of classes, in every version."""
    wanted = get_args(kind) or (kind,)
    versions = {
        version: {n: entry for n, entry in format_of(version).kinds.items() if entry[0] in wanted}
        for version in VERSIONS
    }
    if len(versions[VERSIONS[-1]]) != len(wanted):
        raise TypeError(
            "expected a Game, Match, State, View, Rules, Score, action or event, "
            f"not {getattr(kind, '__name__', repr(kind))}"
        )
    return document(versions, checked=checked)


def _check_size(text: str | bytes) -> None:
    if isinstance(text, str):
        text = text[: MAX_BYTES + 1].encode(errors="surrogatepass")
    if len(text) > MAX_BYTES:
        raise RecordError(f"a record is limited to 5 MB ({MAX_BYTES:,} bytes)")


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quoted(key)} is given twice")
        data[key] = value
    return data


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema of all that :func:`dumps` writes, in every version of the format.

    The package also holds it as a file, ``save-format.schema.json``.

    >>> json_schema()["$defs"]["v1.PlayCard"]["required"]
    ['format', 'version', 'kind', 'seat', 'card']
    """
    definitions: dict[str, Schema] = {}

    def referring(part: Any, version: int) -> Any:
        """Move each titled schema to the definitions, and leave a reference in its place."""
        if isinstance(part, list):
            return [referring(each, version) for each in part]
        if not isinstance(part, dict):
            return part
        schema = {key: referring(each, version) for key, each in part.items()}
        if "title" not in schema:
            return schema
        same = (name for name, known in definitions.items() if known == schema)
        name = next(same, f"v{version}.{schema['title']}")
        definitions[name] = schema
        return {"$ref": f"#/$defs/{name}"}

    documents = []
    for version in VERSIONS:
        shape = document({version: format_of(version).kinds})
        documents += referring(shape.schema["oneOf"], version)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "cribbage save format",
        "anyOf": documents,
        "$defs": definitions,
    }
