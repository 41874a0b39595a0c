"""Score, play and host cribbage.

Count a hand with its starter. Text will do for cards.

>>> from cribbage import Card, Hand, hand_points, score_hand
>>> score_hand(Hand("7C 8D 8H KS"), Card("2C")).spoken()
'fifteen two, fifteen four, and a pair is six'
>>> hand_points("5H 5D 5S JC", "5C")
29

A crib has ``score_crib`` and ``crib_points``. ``fifteens``, ``pairs``, ``runs``, ``flush`` and
``nobs`` each count one kind of score.

Peg a card. A ``Play`` is the cards laid since the count was last zero.

>>> from cribbage import Play, score_play
>>> score_play(Play("KS 9D 5C 4D"), "3H").spoken()
'thirty-one for two, and a run of three is five'

Run a game. ``step`` takes a state and an action, and returns the next state and the events.

>>> from cribbage import Deal, legal_actions, new_game, step
>>> state, events = step(new_game(), Deal(["7C 8D 8H 9S KD 2H", "4S 6H 7D QC JH AD"]))
>>> step(state, legal_actions(state, 0)[0]).events
(Discarded(seat=0, cards=Hand('2H 7C')),)

A ``Game`` deals by itself, gives each seat a ``View``, and is saved by ``dumps``. Every value is
immutable, and bad input raises a ``CribbageError`` that names the cause.

Built on these are the modules ``notation``, ``analysis``, ``players``, ``club`` and ``svg``; and,
with extras, ``batch``, ``rl``, ``pydantic`` and ``testing``.
"""

from cribbage._partial import with_suits
from cribbage.cards import DECK, Card, CardLike, CardsLike, Hand, Play, Rank, Suit
from cribbage.errors import (
    CribbageError,
    HandError,
    IllegalActionError,
    NotationError,
    Reason,
    RecordError,
    RulesError,
)
from cribbage.game import (
    Action,
    Award,
    Awarded,
    Challenge,
    Challenged,
    Claim,
    Claimed,
    CountEnded,
    Cut,
    CutForDeal,
    Deal,
    Dealt,
    Discard,
    Discarded,
    Event,
    GameOver,
    Outcome,
    Phase,
    PlayCard,
    Played,
    PlayerAction,
    Resign,
    SaidGo,
    Scored,
    Show,
    Shown,
    StarterCut,
    State,
    Step,
    View,
    apply,
    chance_action,
    cut_for_deal,
    events_for,
    legal_actions,
    new_game,
    sample_state,
    step,
    table_talk,
    view_for,
)
from cribbage.hosting import Game, Match, dumps, from_data, json_schema, loads, to_data
from cribbage.rules import (
    CAPTAINS,
    FIVE_CARD,
    FIVE_PLAYER,
    FOUR_PLAYER,
    LOWBALL,
    PRESETS,
    SEVEN_CARD,
    SHORT_GAME,
    STANDARD,
    THREE_PLAYER,
    Rules,
)
from cribbage.scoring import (
    PeggedCard,
    Score,
    ScoreItem,
    ScoreKind,
    crib_points,
    fifteens,
    flush,
    hand_points,
    heels,
    nobs,
    pairs,
    play_points,
    runs,
    score_crib,
    score_hand,
    score_pegging,
    score_play,
)

__version__ = "0.4.0"

__all__ = [
    "CAPTAINS",
    "DECK",
    "FIVE_CARD",
    "FIVE_PLAYER",
    "FOUR_PLAYER",
    "LOWBALL",
    "PRESETS",
    "SEVEN_CARD",
    "SHORT_GAME",
    "STANDARD",
    "THREE_PLAYER",
    "Action",
    "Award",
    "Awarded",
    "Card",
    "CardLike",
    "CardsLike",
    "Challenge",
    "Challenged",
    "Claim",
    "Claimed",
    "CountEnded",
    "CribbageError",
    "Cut",
    "CutForDeal",
    "Deal",
    "Dealt",
    "Discard",
    "Discarded",
    "Event",
    "Game",
    "GameOver",
    "Hand",
    "HandError",
    "IllegalActionError",
    "Match",
    "NotationError",
    "Outcome",
    "PeggedCard",
    "Phase",
    "Play",
    "PlayCard",
    "Played",
    "PlayerAction",
    "Rank",
    "Reason",
    "RecordError",
    "Resign",
    "Rules",
    "RulesError",
    "SaidGo",
    "Score",
    "ScoreItem",
    "ScoreKind",
    "Scored",
    "Show",
    "Shown",
    "StarterCut",
    "State",
    "Step",
    "Suit",
    "View",
    "apply",
    "chance_action",
    "crib_points",
    "cut_for_deal",
    "dumps",
    "events_for",
    "fifteens",
    "flush",
    "from_data",
    "hand_points",
    "heels",
    "json_schema",
    "legal_actions",
    "loads",
    "new_game",
    "nobs",
    "pairs",
    "play_points",
    "runs",
    "sample_state",
    "score_crib",
    "score_hand",
    "score_pegging",
    "score_play",
    "step",
    "table_talk",
    "to_data",
    "view_for",
    "with_suits",
]
