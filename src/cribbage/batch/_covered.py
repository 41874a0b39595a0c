"""Which rules the arrays of games can play."""

import attrs

from cribbage._checks import expect
from cribbage.errors import RulesError
from cribbage.rules import PRESETS, Rules

# Any other field of the rules, even one added later, is refused unless it has its default.
_MAY_DIFFER = frozenset(
    "dealt kept dealt_to_crib target skunk_margins pone_bonus single_count lowball stinkhole "
    "muggins_in_play miscount_penalty own_penalties".split()
)


def check_covered(rules: Rules) -> Rules:
    """Return ``rules``, or raise a ``RulesError`` that names a field which is not supported."""
    expect(rules, Rules, "rules")
    for field in attrs.fields(Rules):
        name, covered = field.name, field.default
        if name not in _MAY_DIFFER and getattr(rules, name) != covered:
            preset = "".join(f" ({key})" for key, each in PRESETS.items() if each == rules)
            raise RulesError(f"batch games need {name}={covered}, so cannot play {rules}{preset}")
    return rules
