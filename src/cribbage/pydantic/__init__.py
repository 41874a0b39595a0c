"""Our values as the types of pydantic fields. It needs the ``pydantic`` extra.

Each validates into the library's own value, and is written just as :func:`cribbage.dumps` writes
it. A bad value is a validation error that carries our message.
"""

try:
    import pydantic  # noqa: F401 (only to name the extra)
except ImportError:
    raise ImportError(
        "cribbage.pydantic needs pydantic: install the extra, cribbage-rules[pydantic]",
        name="pydantic",
    ) from None

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import cribbage
from cribbage.pydantic._fields import AsCard, AsCards, AsRules, AsSaved

__all__ = ["Card", "Event", "Hand", "Play", "PlayerAction", "Rules", "Score", "View"]


def _document(kind: Any, field: type[AsSaved] = AsSaved) -> Any:
    # FastAPI looks for a parameter in the request's body only if its type might be a dict.
    return Annotated[kind | dict, field(kind)]


if TYPE_CHECKING:
    Card: TypeAlias = cribbage.Card
    Hand: TypeAlias = cribbage.Hand
    Play: TypeAlias = cribbage.Play
    Rules: TypeAlias = cribbage.Rules
    Score: TypeAlias = cribbage.Score
    PlayerAction: TypeAlias = cribbage.PlayerAction
    Event: TypeAlias = cribbage.Event
    View: TypeAlias = cribbage.View
else:
    Card = Annotated[cribbage.Card, AsCard(cribbage.Card)]
    Hand = Annotated[cribbage.Hand, AsCards(cribbage.Hand)]
    Play = Annotated[cribbage.Play, AsCards(cribbage.Play)]
    Rules, Score = _document(cribbage.Rules, AsRules), _document(cribbage.Score)
    PlayerAction, Event = _document(cribbage.PlayerAction), _document(cribbage.Event)
    View = _document(cribbage.View)
