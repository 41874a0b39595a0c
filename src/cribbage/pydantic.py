"""Our values as the types of pydantic fields. It needs the ``pydantic`` extra.

Each validates into the library's own value, and is written just as :func:`cribbage.dumps` writes
it. A bad value is a validation error that carries our message.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import cribbage

try:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
    from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
    from pydantic_core import (
        CoreSchema,
        PydanticCustomError,
        PydanticSerializationError,
        PydanticSerializationUnexpectedValue,
        core_schema,
        to_jsonable_python,
    )
except ImportError:
    raise ImportError(
        "cribbage.pydantic needs pydantic: install the extra, cribbage-rules[pydantic]",
        name="pydantic",
    ) from None

from cribbage._wording import quoted
from cribbage.errors import CribbageError, HandError, RulesError
from cribbage.hosting import CARD, HAND, PLAY, VERSIONS, Schema, Shape, as_record_error, shape_of
from cribbage.rules import PRESETS

__all__ = ["Card", "Event", "Hand", "Play", "PlayerAction", "Rules", "Score", "View"]


class _AsSaved:
    """A type that is read, written and described as the save format has it."""

    def __init__(self, kind: Any) -> None:
        self._kind, self._shape = kind, _shape(kind)

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        # The inner schema validates nothing. From it, pydantic learns what min_length counts.
        is_list = self._shape.schema.get("type") == "array"
        return core_schema.no_info_wrap_validator_function(
            self._validate,
            core_schema.list_schema() if is_list else core_schema.any_schema(),
            serialization=core_schema.wrap_serializer_function_ser_schema(
                self._serialize, schema=core_schema.any_schema()
            ),
            # Not __get_pydantic_json_schema__, which would hide the constraints added after ours.
            metadata={"pydantic_js_annotation_functions": [self._json_schema]},
        )

    def _json_schema(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        # pydantic writes a default by its class, not by its field, and our classes don't know it.
        if generator := getattr(handler, "generate_json_schema", None):
            generator.encode_default = partial(_encode_default, generator)
        # Inside a union of one, even the outermost part gets a definition with its own name.
        return handler(core_schema.union_schema([self._described(handler.mode)]))

    def _described(self, mode: JsonSchemaMode) -> CoreSchema:
        return _one_model(self._shape.schema)

    def _validate(self, data: Any, inner: object) -> Any:
        try:
            return data if isinstance(data, self._kind) else self._read(data)
        except CribbageError as error:
            raise PydanticCustomError("cribbage", "{message}", {"message": str(error)}) from None

    def _read(self, data: Any) -> Any:
        with as_record_error():
            return self._shape.read(data)

    def _serialize(self, value: Any, inner: core_schema.SerializerFunctionWrapHandler) -> Any:
        if not isinstance(value, self._kind):  # so that, in a union, pydantic tries the next type
            raise PydanticSerializationUnexpectedValue(f"expected {self._kind}")
        return inner(self._shape.write(value))  # which applies include and exclude


class _AsCard(_AsSaved):
    """A card, which may be given in any way that its class takes."""

    def _read(self, data: Any) -> Any:
        return self._kind(data) if _is_cards(data) else super()._read(data)


class _AsCards(_AsCard):
    """A hand or a play, which a request may give as one text, or card by card."""

    def _read(self, data: Any) -> Any:
        match data:
            case list([str(text)]):  # as FastAPI gives "?play=4H 6D"
                return super()._read(text)
            case set() | frozenset() if self._kind is cribbage.Play:
                raise HandError("a play must be in order, so it cannot be a set")
        return super()._read(data)


class _AsRules(_AsSaved):
    """Rules, which may be given by a preset's name."""

    def _described(self, mode: JsonSchemaMode) -> CoreSchema:
        document, names = super()._described(mode), core_schema.literal_schema(list(PRESETS))
        return core_schema.union_schema([document, names]) if mode == "validation" else document

    def _read(self, data: Any) -> Any:
        if not isinstance(data, str):
            return super()._read(data)
        if data not in PRESETS:
            raise RulesError(f"{quoted(data)} is not a preset; choose from {', '.join(PRESETS)}")
        return PRESETS[data]


def _shape(kind: Any) -> Shape:
    return {cribbage.Card: CARD, cribbage.Hand: HAND, cribbage.Play: PLAY}.get(kind) or shape_of(
        kind
    )


def _is_cards(data: Any) -> bool:
    """Say whether it is text, or any collection of cards that Python code might give."""
    return isinstance(data, str) or (
        isinstance(data, list | tuple | set | frozenset | cribbage.Hand | cribbage.Play)
        and all(isinstance(each, cribbage.Card | str) for each in data)
    )


def _encode_default(generator: GenerateJsonSchema, default: Any) -> Any:
    """Return a field's default as JSON data, even if it is, or holds, one of our values."""
    try:
        return type(generator).encode_default(generator, default)
    except PydanticSerializationError:
        return to_jsonable_python(default, fallback=_write)


def _write(value: Any) -> Any:
    try:
        return _shape(type(value)).write(value)
    except TypeError as error:  # it is not ours, so pydantic is to warn of it as usual
        raise PydanticSerializationError(str(error)) from None


def _one_model(schema: Schema) -> CoreSchema:
    """Return a kind's JSON Schema in pydantic's terms, so that OpenAPI gets named components.

    One model serves for all its versions: the newest, with its newer keys optional.
    """
    required: dict[str, list[str]] = {}
    for each in _objects(schema):  # the oldest version comes first
        required.setdefault(each["title"], each["required"])
    return _part(schema, required)


def _objects(part: Any) -> Iterator[Schema]:
    """Yield the schema of every object in part of a schema."""
    if isinstance(part, dict):
        if "required" in part:
            yield part
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _objects(each)


def _part(schema: Schema, required: dict[str, list[str]]) -> CoreSchema:
    """Translate part of our JSON Schema into pydantic's own kind of schema.

    ``required`` gives, for each object's title, the keys that it has in every format version.
    """
    name = f"cribbage.{schema['title']}" if "title" in schema else None
    if "oneOf" in schema:  # kinds in their versions; a later version replaces an earlier
        newest = {each["properties"]["kind"]["const"]: each for each in schema["oneOf"]}
        kinds = {kind: _part(each, required) for kind, each in newest.items()}
        if len(kinds) == 1:
            return next(iter(kinds.values()))
        hooks = {"pydantic_js_annotation_functions": [_discriminated]}
        return core_schema.tagged_union_schema(kinds, discriminator="kind", metadata=hooks)
    if "anyOf" in schema:  # within a kind, this is only ever "a value, or null"
        return core_schema.nullable_schema(_part(schema["anyOf"][0], required))
    if "const" in schema or "enum" in schema:
        return core_schema.literal_schema(schema.get("enum") or [schema["const"]], ref=name)
    if schema["type"] == "array":
        items = _part(schema["items"], required)
        return core_schema.list_schema(items, max_length=schema.get("maxItems"))
    if schema["type"] != "object":  # text, a number or a flag, whose schema is copied as it is
        return core_schema.any_schema(ref=name, metadata={"pydantic_js_updates": dict(schema)})
    always = required[schema["title"]]
    fields = {
        key: core_schema.typed_dict_field(_part(part, required), required=key in always)
        for key, part in schema["properties"].items()
    }
    if "version" in fields:
        fields["version"] = core_schema.typed_dict_field(core_schema.literal_schema(list(VERSIONS)))
    return core_schema.typed_dict_schema(fields, ref=name, extra_behavior="forbid")


def _discriminated(union: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
    """Keep a union's discriminator only in OpenAPI. Elsewhere, a strict validator refuses it."""
    schema = handler(union)
    if "#/components/" not in schema["oneOf"][0]["$ref"]:
        del schema["discriminator"]
    return schema


def _document(kind: Any, field: type[_AsSaved] = _AsSaved) -> Any:
    # FastAPI looks for a parameter in the request's body only if its type might be a dict.
    return Annotated[kind | dict, field(kind)]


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
    Card = Annotated[cribbage.Card, _AsCard(cribbage.Card)]
    Hand = Annotated[cribbage.Hand, _AsCards(cribbage.Hand)]
    Play = Annotated[cribbage.Play, _AsCards(cribbage.Play)]
    Rules, Score = _document(cribbage.Rules, _AsRules), _document(cribbage.Score)
    PlayerAction, Event = _document(cribbage.PlayerAction), _document(cribbage.Event)
    View = _document(cribbage.View)
