"""The JSON Schema of the save format, made from the shapes that read and write it."""

from typing import Any

from cribbage.records._format import VERSIONS, document, format_of
from cribbage.records._shapes import Schema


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
