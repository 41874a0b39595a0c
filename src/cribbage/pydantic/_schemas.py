"""Our JSON Schema in pydantic's terms, so that OpenAPI gets named components."""

from collections.abc import Iterator
from typing import Any

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from cribbage.records import VERSIONS, Schema


def described(schema: Schema) -> CoreSchema:
    """Return one model for all versions of a kind: the newest, with its newer keys optional."""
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
