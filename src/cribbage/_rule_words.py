"""Rules in words, such as "five-card target=91 muggins": for a record's header, and for --rules."""

import re

import attrs

from cribbage._checks import quoted
from cribbage.errors import RulesError
from cribbage.rules import PRESETS, STANDARD, Rules

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = "[0-9]{1,4000}"  # int() refuses more than 4,300 digits


def read_rules(text: str) -> Rules:
    """Read rules such as "five-card target=91 muggins": an optional preset, and then any changes.

    A field with no value means "yes". "lowball" names both a preset and a field: it is the preset
    as the first word, and the field anywhere else.
    """
    words = _words_of(text)
    rules, changes, fields = STANDARD, dict[str, object](), attrs.fields_dict(Rules)
    if words and words[0] in PRESETS:
        rules = PRESETS[words.pop(0)]
    for word in words:
        name, equals, value = word.partition("=")
        name = name.replace("-", "_")
        if name in changes:
            raise RulesError(f"the rule {name} is given twice")
        if word in PRESETS and name not in fields:
            raise RulesError(f"name just one preset, and put it first; {quoted(word)} comes later")
        if name not in fields:
            raise RulesError(
                f"{quoted(word)} is not a preset or a rule; choose from {', '.join(PRESETS)}, "
                "and add any changes, such as target=61 muggins"
            )
        changes[name] = _value(name, fields[name].default, value if equals else "yes")
    return attrs.evolve(rules, **changes) if changes else rules  # type: ignore[arg-type]


def names_the_field(text: str, field: str) -> bool:
    """Say whether the rules in ``text`` give this field, with any value."""
    return any(word.partition("=")[0].replace("-", "_") == field for word in _words_of(text))


def write_rules(rules: Rules) -> str:
    """Return the name of the preset that needs the fewest changes, and then those changes."""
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
    shortest = min(spellings, key=len)
    return " ".join(shortest)


def _words_of(text: str) -> list[str]:
    """Split ``text`` into words in lower case, without any comment, and spelled in one way."""
    text = " ".join(text.partition("#")[0].lower().split())
    text = re.sub(" ?= ?", "=", text)
    text = re.sub("[\u2010-\u2015\u2212_]", "-", text)  # dashes, the minus sign and underscores
    for name in PRESETS:  # "five card" and "fivecard" become "five-card"
        text = re.sub(rf"\b{name.replace('-', '[ -]*')}(?![\w=-])", name, text)
    return re.findall("[^ ,;]+", text)


def _value(name: str, default: object, text: str) -> object:
    """Read ``text`` as the value of a field, whose ``default`` gives its type."""
    if isinstance(default, bool) and text in _FLAGS:
        return _FLAGS[text]
    if isinstance(default, tuple) and re.fullmatch(f"none|{_NUMBER}(/{_NUMBER})*", text):
        return [int(number) for number in re.findall("[0-9]+", text)]
    if type(default) is int and re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    example = {bool: "yes", tuple: "30/60", int: "5"}[type(default)]
    raise RulesError(f"{name} cannot be {quoted(text)}; write it like {name}={example}")
