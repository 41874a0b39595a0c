"""The ``key: value`` lines at the head of a record."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

import attrs

from cribbage._checks import quoted
from cribbage._text import is_garbled
from cribbage.errors import RulesError
from cribbage.notation._parser import has_starred_scores, is_part_of_a_deal, looks_like_a_deal
from cribbage.rules import PRESETS, STANDARD, Rules

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_PLAIN_KEY = r"[^\W\d][\w .'/-]*"
_TAG = re.compile(rf"\s*({_QUOTED}|{_PLAIN_KEY})\s*:(.*)", re.DOTALL)
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def split_tag(text: str) -> tuple[str, str] | None:
    """Return a header line's key and value as they are written, or None for any other line."""
    found = None if looks_like_a_deal(text) or is_cut_for_deal(text) else _TAG.fullmatch(text)
    return (found[1].strip(), found[2].strip()) if found else None


def is_cut_for_deal(text: str) -> re.Match[str] | None:
    return re.match(r"(?i)\s*cut\s+for\s+deal\b:?", text)


def unquoted(text: str) -> str:
    if re.fullmatch(_QUOTED, text):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def write_tag(key: str, value: str) -> str:
    """Quote whatever would not read back as it is, so that no text can leave its line."""
    plain_key = split_tag(f"{key}:") == (key, "") and key[0] != '"' and key.lower() != "rules"
    plain_key &= not is_part_of_a_deal(key)
    return f"{key if plain_key and _is_plain(key) else json.dumps(key)}: {_written(value)}".rstrip()


def tags_of(metadata: Mapping[str, object], players: int) -> dict[str, str]:
    """Write a game's metadata as text, with its names under "players"."""
    tags = {}
    for key, value in metadata.items():
        if key == "names" and "players" not in metadata and (names := names_in(metadata, players)):
            tags["players"] = ", ".join(
                json.dumps(n) if not n or set(n) & set(',"') else _written(n) for n in names
            )
        else:
            tags[key] = value if isinstance(value, str) else json.dumps(value)
    return tags


def metadata_of(tags: Mapping[str, str], players: int) -> dict[str, object]:
    metadata: dict[str, object] = dict(tags)
    for key, value in tags.items():
        if key.lower() == "players" and "names" not in metadata:
            names = [
                unquoted(n.strip()) for n in re.findall(rf"\s*{_QUOTED}\s*(?=,|$)|[^,]+", value)
            ]
            if len(names) == players:
                del metadata[key]
                metadata["names"] = names
    return metadata


def names_in(metadata: Mapping[str, object], players: int) -> list[str] | None:
    # Metadata is the user's own, so "names" may mean something else there.
    names = metadata.get("names")
    return names if isinstance(names, list) and list(map(type, names)) == [str] * players else None


def read_rules(text: str) -> Rules:
    """Read a preset's name, or fields that differ from it, or both."""
    text = re.sub(r"\s*=\s*", "=", text.partition("#")[0].lower())
    text = re.sub("[\u2010-\u2015\u2212_]", "-", text)
    rules, changes = STANDARD, dict[str, object]()
    for name, preset in PRESETS.items():
        if found := re.match(rf"\s*{name.replace('-', '[ -]*')}(?![\w=-])", text):
            rules, text = preset, text[found.end() :]
    fields = attrs.fields_dict(Rules)
    for word in re.findall(r"[^\s,;]+", text):
        name, equals, value = word.partition("=")
        name = name.replace("-", "_")
        if name not in fields or name in changes:
            raise RulesError(
                f"{quoted(word)} is not a preset or a rule, or comes twice; write one of "
                f"{', '.join(PRESETS)}, then any changes, such as target=61 muggins"
            )
        changes[name] = _value(name, fields[name].default, value if equals else "yes")
    return attrs.evolve(rules, **changes) if changes else rules  # type: ignore[arg-type]


def write_rules(rules: Rules) -> str:
    """Name the nearest preset, and spell out what differs."""
    spellings: list[list[str]] = []
    for name, preset in PRESETS.items():
        words = [name]
        for field in attrs.fields_dict(Rules):
            value = getattr(rules, field)
            if value == getattr(preset, field):
                continue
            if isinstance(value, bool):
                words.append(field if value else f"{field}=no")
            elif isinstance(value, tuple):
                words.append(f"{field}={'/'.join(map(str, value)) or 'none'}")
            else:
                words.append(f"{field}={value}")
        spellings.append(words)
    return " ".join(sorted(spellings, key=len)[0])


def _value(name: str, default: object, text: str) -> object:
    if isinstance(default, bool) and text in _FLAGS:
        return _FLAGS[text]
    if isinstance(default, tuple) and re.fullmatch("none|[0-9]{1,99}(/[0-9]{1,99})*", text):
        return [int(number) for number in re.findall("[0-9]+", text)]
    if type(default) is int and re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    example = "yes" if isinstance(default, bool) else "30/60" if isinstance(default, tuple) else 5
    raise RulesError(f"{name} cannot be {quoted(text)}; write it like {name}={example}")


def _is_plain(text: str) -> bool:
    return text.isprintable() and text == text.strip() and not is_garbled(text)


def _written(text: str) -> str:
    plain = _is_plain(text) and unquoted(text) == text and not has_starred_scores(text)
    return text if plain else json.dumps(text)
