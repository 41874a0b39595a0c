"""The annotations that tell pydantic how to read, write and describe each of our types."""

from functools import partial
from typing import Any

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

from cribbage._checks import quoted
from cribbage.cards import Card, Hand, Play
from cribbage.errors import CribbageError, RulesError
from cribbage.pydantic._schemas import described
from cribbage.records import CARD, HAND, PLAY, Schema, Shape, as_record_error, shape_of
from cribbage.rules import PRESETS


class AsSaved:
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
        return described(self._shape.schema)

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


class AsCard(AsSaved):
    """A card, which may be given in any way that its class takes."""

    def _read(self, data: Any) -> Any:
        return self._kind(data) if _is_cards(data) else super()._read(data)


class AsCards(AsCard):
    """A hand or a play, which a request may give as one text, or card by card."""

    def _read(self, data: Any) -> Any:
        match data:
            case list([str(text)]):  # as FastAPI gives "?play=4H 6D"
                return super()._read(text)
        return super()._read(data)


class AsRules(AsSaved):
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
    return {Card: CARD, Hand: HAND, Play: PLAY}.get(kind) or shape_of(kind)


def _is_cards(data: Any) -> bool:
    """Say whether it is text, or any collection of cards that Python code might give."""
    return isinstance(data, str) or (
        isinstance(data, list | tuple | set | frozenset | Hand | Play)
        and all(isinstance(each, Card | str) for each in data)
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
