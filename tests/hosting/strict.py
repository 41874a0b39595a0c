"""What a strict validator asks of a schema. These are the rules of Ajv's default, strict mode."""

import re

ANY_TYPE = set("$schema $ref $defs title description default examples".split())
ANY_TYPE |= set("type const enum anyOf oneOf".split())
BY_TYPE = {
    "object": {"properties", "required", "additionalProperties"},
    "array": {"items", "minItems", "maxItems"},
    "string": {"pattern", "maxLength"},
    "integer": {"minimum", "maximum"},
}


def check_strictly(schema, also=frozenset()):
    """Each keyword must be standard, in draft 7 too, and stand beside the type that it is for."""
    assert set(schema) <= also | ANY_TYPE | BY_TYPE.get(schema.get("type"), set())
    assert set(schema.get("required", ())) <= set(schema.get("properties", ()))
    # With the u flag, JavaScript refuses a needless escape.
    for escaped in re.findall(r"\\(.)", schema.get("pattern", "")):
        assert escaped in "tnrux^$\\.*+?()[]{}|/-"
    parts = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
    parts += [*schema.get("$defs", {}).values(), *schema.get("properties", {}).values()]
    for part in [*parts, schema["items"]] if "items" in schema else parts:
        check_strictly(part, also)


def as_utf_16(text):
    """Return text as JavaScript sees it without the u flag: some characters become two."""
    data = text.encode("utf-16-be")
    return "".join(chr(int.from_bytes(data[at : at + 2])) for at in range(0, len(data), 2))
