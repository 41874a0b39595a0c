"""Our values as the types of pydantic fields. It needs the ``pydantic`` extra.

Each validates into the library's own value, and is written just as :func:`cribbage.dumps` writes
it. A bad value is a validation error that carries our message.
"""

try:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
    from pydantic_core import (
        CoreSchema,
        PydanticCustomError,
        PydanticSerializationUnexpectedValue,
        core_schema,
    )
except ImportError:
    raise ImportError(
        "cribbage.pydantic needs pydantic: install the extra, cribbage-rules[pydantic]",
        name="pydantic",
    ) from None

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import cribbage
from cribbage.records import CARD, HAND, PLAY, VERSIONS, Schema, Shape, as_record_error, shape_of

__all__ = ["Card", "Event", "Hand", "Play", "PlayerAction", "Rules", "Score", "View"]


class _AsSaved:
    """Tells pydantic to read, write and describe a type through the save format."""

    def __init__(self, kind: Any, shape: Shape | None = None) -> None:
        self._kind, self._shape, self._takes_text = kind, shape or shape_of(kind), shape is not None

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(self._write)
        return core_schema.no_info_plain_validator_function(self._read, serialization=writer)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Any:
        # Inside a union of one, even the outermost part gets a definition with its own name.
        return handler(core_schema.union_schema([_described(self._shape.schema)]))

    def _read(self, data: Any) -> Any:
        if isinstance(data, self._kind):
            return data
        try:
            if self._takes_text and _is_cards(data):
                return self._kind(data)
            with as_record_error():
                return self._shape.read(data)
        except cribbage.CribbageError as error:
            raise PydanticCustomError("cribbage", "{message}", {"message": str(error)}) from None

    def _write(self, value: Any) -> Any:
        if not isinstance(value, self._kind):  # so that, in a union, pydantic tries the next type
            raise PydanticSerializationUnexpectedValue(f"expected {self._kind}")
        return self._shape.write(value)


def _is_cards(data: Any) -> bool:
    """Say whether it is text, or any collection of cards that Python code might give."""
    collections = (list, tuple, set, frozenset, cribbage.Hand, cribbage.Play)
    return isinstance(data, str) or (
        isinstance(data, collections)
        and all(isinstance(each, cribbage.Card | str) for each in data)
    )


def _described(schema: Schema) -> CoreSchema:
    """Put part of our JSON Schema in pydantic's terms, so that OpenAPI gets named components."""
    name = f"cribbage.{schema['title']}" if "title" in schema else None
    if "oneOf" in schema:
        return _one_of(schema["oneOf"])
    if "anyOf" in schema:
        return core_schema.nullable_schema(_described(schema["anyOf"][0]))
    if "const" in schema or "enum" in schema:
        return core_schema.literal_schema(schema.get("enum") or [schema["const"]], ref=name)
    if schema["type"] == "array":
        return core_schema.list_schema(
            _described(schema["items"]), max_length=schema.get("maxItems")
        )
    if schema["type"] != "object":
        return core_schema.any_schema(ref=name, metadata={"pydantic_js_updates": dict(schema)})
    newer = {key for key, part in schema["properties"].items() if "x-since" in part}
    fields = {
        key: core_schema.typed_dict_field(_described(part), required=key not in newer)
        for key, part in schema["properties"].items()
    }
    if "version" in fields:
        fields["version"] = core_schema.typed_dict_field(core_schema.literal_schema(list(VERSIONS)))
    return core_schema.typed_dict_schema(fields, ref=name, extra_behavior="forbid")


def _one_of(documents: list[Schema]) -> CoreSchema:
    """One model serves for every version of a kind: the newest, with its newer keys optional."""
    kinds = {each["properties"]["kind"]["const"]: _described(each) for each in documents}
    if len(kinds) == 1:
        return next(iter(kinds.values()))
    return core_schema.tagged_union_schema(kinds, discriminator="kind")


def _document(kind: Any) -> Any:
    # FastAPI looks for a parameter in the request's body only if its type might be a dict.
    return Annotated[kind | dict, _AsSaved(kind)]


if TYPE_CHECKING:
    Card: TypeAlias = cribbage.Card
    Hand: TypeAlias = cribbage.Hand
    Play: TypeAlias = cribbage.Play
    Rules: TypeAlias = cribbage.Rules
    Score: TypeAlias = cribbage.Score
    PlayerAction: TypeAlias = cribbage.PlayerAction
    Event: TypeAlias = cribbage.Event
    View: TypeAlias = cribbage.View
else:
    Card = Annotated[cribbage.Card, _AsSaved(cribbage.Card, CARD)]
    Hand = Annotated[cribbage.Hand, _AsSaved(cribbage.Hand, HAND)]
    Play = Annotated[cribbage.Play, _AsSaved(cribbage.Play, PLAY)]
    Rules, Score = _document(cribbage.Rules), _document(cribbage.Score)
    PlayerAction, Event = _document(cribbage.PlayerAction), _document(cribbage.Event)
    View = _document(cribbage.View)
