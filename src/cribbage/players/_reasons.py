"""Why one move is better than another, in a player's words.

Every move in a position has a matching list of facts. A reason is made of the facts that are always
said, and the decisive fact: the one that most favours the better of two moves.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from cribbage._partial import Move, PartView
from cribbage.engine import RatedMove, Scheme, true_call
from cribbage.game import Phase, Show
from cribbage.players._card_facts import facts_of_cards
from cribbage.players._facts import Fact
from cribbage.players._throw_facts import facts_of_throws


class Reasons(NamedTuple):
    """The facts about each move in one position, from which reasons are written."""

    facts: dict[Move, list[Fact]]  # the best move comes first

    @classmethod
    def of(cls, view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> Self:
        """Gather the facts about a seat's ``moves``, which come best first."""
        actions = [move.action for move in moves]
        if view.phase is Phase.DISCARD:
            facts = facts_of_throws(view, moves, scheme)
        elif view.phase is Phase.PLAY:
            facts = facts_of_cards(view, moves, scheme)
        else:
            said = [_of_a_show_or_call(view, action) for action in actions]
            facts = [[Fact(words, merit=0, weight=0, always=True)] for words in said]
        return cls(dict(zip(actions, facts, strict=True)))

    def for_move(self, move: Move) -> str:
        """Return the reason for one move, which sets it against the best move.

        The best move, and any with the same facts, is set against the next that differs.
        """
        best = next(iter(self.facts))
        if self.facts[move] != self.facts[best]:
            _, reason = self.between(best, move)
        else:
            different = (other for other, facts in self.facts.items() if facts != self.facts[best])
            reason, _ = self.between(move, next(different, move))
        return reason

    def between(self, better: Move, worse: Move) -> tuple[str, str]:
        """Return a reason for ``better`` and one for ``worse``, to be read side by side."""
        pairs = list(zip(self.facts[better], self.facts[worse], strict=True))
        in_favour = [(a, b) for a, b in pairs if a.merit > b.merit and a.words != b.words]
        decisive = max(in_favour, key=lambda pair: _decisiveness(*pair), default=None)
        said = [(a, b) for a, b in pairs if a.always or (a, b) == decisive]
        return _sentence([a for a, _ in said]), _sentence([b for _, b in said])


def _decisiveness(better: Fact, worse: Fact) -> tuple[float, bool, float]:
    """Return a sort key for how far one fact sets the better move above the worse.

    The gap in weight comes first. In a tie, a fact that is always said keeps the reason short.
    """
    return better.weight - worse.weight, better.always, better.merit - worse.merit


def _sentence(facts: Sequence[Fact]) -> str:
    """Join the facts' words, without repeats."""
    return "; ".join(dict.fromkeys(fact.words for fact in facts if fact.words))


def _of_a_show_or_call(view: PartView, move: Move) -> str:
    """Return all that there is to say of showing a hand, or of a call in muggins."""
    if isinstance(move, Show):
        return "there is no choice"
    return "the true count" if move == true_call(view) else "not the true count"
