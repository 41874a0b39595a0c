"""How the expert thinks: beliefs, search and chances. Users call ``cribbage.players``."""

from cribbage.engine._beliefs import could_hold
from cribbage.engine._certainties import goes_out
from cribbage.engine._choice import Choice
from cribbage.engine._counts import choices, graph_for, ranks_of
from cribbage.engine._model import MODELLED, Model, with_standard_keeps
from cribbage.engine._settings import SETTINGS
from cribbage.engine._thinking import chance_now, has_chances, true_call, weigh
from cribbage.engine._throwing import owns_crib

__all__ = [
    "MODELLED",
    "SETTINGS",
    "Choice",
    "Model",
    "chance_now",
    "choices",
    "could_hold",
    "goes_out",
    "graph_for",
    "has_chances",
    "owns_crib",
    "ranks_of",
    "true_call",
    "weigh",
    "with_standard_keeps",
]
