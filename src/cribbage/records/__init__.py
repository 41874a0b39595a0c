"""Games, matches and their JSON. Import the public names from ``cribbage``."""

from cribbage.records._game import Game, origin_of
from cribbage.records._json import MAX_BYTES, dumps, from_data, loads, to_data
from cribbage.records._match import Match
from cribbage.records._schema import json_schema

__all__ = [
    "MAX_BYTES",
    "Game",
    "Match",
    "dumps",
    "from_data",
    "json_schema",
    "loads",
    "origin_of",
    "to_data",
]
