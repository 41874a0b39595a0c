"""Games, matches and their JSON. Import the public names from ``cribbage``."""

from cribbage.records._format import CARD, HAND, PLAY, VERSIONS
from cribbage.records._game import Game
from cribbage.records._json import (
    MAX_BYTES,
    as_record_error,
    dumps,
    from_data,
    loads,
    shape_of,
    to_data,
)
from cribbage.records._match import Match, ending_of, tally_of
from cribbage.records._metadata import names_in
from cribbage.records._schema import json_schema
from cribbage.records._shapes import Schema, Shape

__all__ = [
    "CARD",
    "HAND",
    "MAX_BYTES",
    "PLAY",
    "VERSIONS",
    "Game",
    "Match",
    "Schema",
    "Shape",
    "as_record_error",
    "dumps",
    "ending_of",
    "from_data",
    "json_schema",
    "loads",
    "names_in",
    "shape_of",
    "tally_of",
    "to_data",
]
