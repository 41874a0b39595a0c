"""Games, matches and their JSON. Import the public names from ``cribbage``."""

from cribbage.hosting._format import CARD as CARD, HAND as HAND, PLAY as PLAY, VERSIONS as VERSIONS
from cribbage.hosting._game import Game as Game, names_in as names_in
from cribbage.hosting._json import (
    MAX_BYTES as MAX_BYTES,
    as_record_error as as_record_error,
    dumps as dumps,
    from_data as from_data,
    json_schema as json_schema,
    loads as loads,
    shape_of as shape_of,
    to_data as to_data,
)
from cribbage.hosting._match import Match as Match, ending_of as ending_of, tally_of as tally_of
from cribbage.hosting._shapes import Schema as Schema, Shape as Shape
