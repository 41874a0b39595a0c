"""Why one move is better than another, in a player's words.

Every move has the same list of facts. A reason gives those that are always said, and the one that
does most to part the two moves. A fact that favours the worse move is never taken for that one.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from cribbage.engine import RatedMove, Scheme, true_call
from cribbage.game import Phase, Show
from cribbage.known import KnownMove, KnownView
from cribbage.players._card_facts import facts_of_cards
from cribbage.players._facts import Fact
from cribbage.players._throw_facts import facts_of_throws


class Reasons(NamedTuple):
    facts: dict[KnownMove, list[Fact]]  # of each move, best first

    @classmethod
    def of(cls, view: KnownView, choices: Sequence[RatedMove], scheme: Scheme) -> Self:
        if view.phase is Phase.DISCARD:
            facts = facts_of_throws(view, choices, scheme)
        elif view.phase is Phase.PLAY:
            facts = facts_of_cards(view, choices, scheme)
        else:
            facts = [[Fact(_for_a_call(view, each.action), 0, 0, True)] for each in choices]
        return cls(dict(zip([each.action for each in choices], facts, strict=True)))

    def for_move(self, move: KnownMove) -> str:
        """Set a move against the best; or the best against the next that differs from it."""
        best = next(iter(self.facts))
        if self.facts[move] != self.facts[best]:
            return self.between(best, move)[1]
        rival = next((other for other, its in self.facts.items() if its != self.facts[best]), move)
        return self.between(move, rival)[0]

    def between(self, better: KnownMove, worse: KnownMove) -> tuple[str, str]:
        """Return what to say of each of two moves, so that the two can be read side by side."""
        pairs = list(zip(self.facts[better], self.facts[worse], strict=True))
        telling = [(a, b) for a, b in pairs if a.merit > b.merit and a.words != b.words]
        decisive = max(telling, key=lambda pair: _margin(*pair), default=None)
        said = [pair for pair in pairs if pair[0].always or pair == decisive]
        return _sentence([a for a, _ in said]), _sentence([b for _, b in said])


def _margin(better: Fact, worse: Fact) -> tuple[float, bool, float]:
    """Of facts that weigh the same, one that is said in any case will do."""
    return better.weight - worse.weight, better.always, better.merit - worse.merit


def _sentence(facts: Sequence[Fact]) -> str:
    return "; ".join(dict.fromkeys(fact.words for fact in facts if fact.words))


def _for_a_call(view: KnownView, move: KnownMove) -> str:
    if isinstance(move, Show):
        return "there is no choice"
    return "the true count" if move == true_call(view) else "not the true count"
