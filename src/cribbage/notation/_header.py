"""Write a record's ``key: value`` lines, and turn them to and from a game's metadata."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from cribbage._files import is_garbled
from cribbage.notation._line_kinds import (
    QUOTED,
    hides_a_deal,
    is_part_of_a_deal,
    is_quoted,
    kind_of,
    split_tag,
)
from cribbage.records import names_in

_NAME = rf"\s*+{QUOTED}\s*+(?=,|$)|[^,]+"  # each of the two in: North, "South, Jr"


def unquoted(text: str) -> str:
    """Return what a JSON string stands for. Any other text is returned as it is."""
    if is_quoted(text):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def write_tag(key: str, value: str) -> str:
    """Return a header line. A key or value that would not read back as it is gets quotes."""
    if not _is_a_plain_key(key):
        key = json.dumps(key)
    if not _is_plain(value) or hides_a_deal(key, value) or kind_of(f"{key}: {value}") != "tag":
        value = json.dumps(value)
    return f"{key}: {value}".rstrip()


def tags_of(metadata: Mapping[str, object], players: int) -> dict[str, str]:
    """Return a game's metadata as tags. A list of "names", one a seat, becomes "players"."""
    tags = {}
    for key, value in metadata.items():
        if key == "names" and "players" not in metadata and (names := names_in(metadata, players)):
            tags["players"] = ", ".join(map(_write_name, names))
        else:
            tags[key] = value if isinstance(value, str) else json.dumps(value)
    return tags


def metadata_of(tags: Mapping[str, str], players: int) -> dict[str, object]:
    """Return tags as a game's metadata. "players", if it names each seat, becomes "names"."""
    metadata: dict[str, object] = dict(tags)
    for key, value in tags.items():
        if key.lower() == "players" and "names" not in metadata:
            names = re.findall(_NAME, value)
            if len(names) == players:
                del metadata[key]
                metadata["names"] = [unquoted(name.strip()) for name in names]
    return metadata


def _write_name(name: str) -> str:
    needs_quotes = not name or not _is_plain(name) or "," in name or '"' in name
    return json.dumps(name) if needs_quotes else name


def _is_a_plain_key(key: str) -> bool:
    """Say whether a key needs no quotes: it reads back as it is, and is not a word of ours."""
    reads_back = kind_of(f"{key}:") == "tag" and split_tag(f"{key}:") == (key, "")
    is_reserved = key.lower() == "rules" or is_part_of_a_deal(key)
    return reads_back and not key.startswith('"') and _is_plain(key) and not is_reserved


def _is_plain(text: str) -> bool:
    """Say whether a text is printable, and has no spaces or quotes round it to be lost."""
    return text.isprintable() and text == unquoted(text.strip()) and not is_garbled(text)
