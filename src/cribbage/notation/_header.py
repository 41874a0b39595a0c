"""Write a record's ``key: value`` lines, and turn them to and from a game's metadata."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from cribbage.notation._line_kinds import (
    QUOTED,
    is_part_of_a_deal,
    is_quoted,
    kind_of,
    may_hide_a_deal,
    split_tag,
)
from cribbage.records import names_in

# What may come between the names after "players:"
_COMMA = ","
_VERSUS = r"\s(?:v|vs|versus)\.?\s"
_AND = r"\s(?:and|-|\u2013|\u2014)\s|[&;/]"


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
    if not _is_plain(value) or may_hide_a_deal(key, value) or kind_of(f"{key}: {value}") != "tag":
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
        is_players = key.lower() == "players" and "names" not in metadata
        if is_players and (names := _read_names(value, players)):
            del metadata[key]
            metadata["names"] = names
    return metadata


def _read_names(text: str, players: int) -> list[str]:
    """Return a name for each seat from text such as 'North, "South, Jr"' or "A v B", or else []."""
    # With more seats, "and" would join partners, whose seats are not side by side.
    for between in (_COMMA, _VERSUS, _AND) if players == 2 else (_COMMA, _VERSUS):
        name = rf"(?is)(\s*+{QUOTED}\s*?(?={between}|$)|(?:(?!{between}).)++)|{between}"
        names = [found for found in re.findall(name, text) if found]
        if len(names) == players:
            return [unquoted(name.strip()) for name in names]
    return []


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
    return text.isprintable() and text == unquoted(text.strip())
