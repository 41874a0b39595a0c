"""Score, play and host cribbage."""

from cribbage.cards._card import DECK, Card, CardLike, CardsLike
from cribbage.cards._hand import Hand
from cribbage.cards._play import Play
from cribbage.cards._ranks import Rank, Suit
from cribbage.cards._suits import with_suits
from cribbage.errors import (
    CribbageError,
    HandError,
    IllegalActionError,
    NotationError,
    Reason,
    RecordError,
    RulesError,
)
from cribbage.game._actions import (
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    PlayCard,
    PlayerAction,
    Show,
)
from cribbage.game._chance import chance_action, cut_for_deal
from cribbage.game._events import (
    Challenged,
    Claimed,
    CountEnded,
    CutForDeal,
    Dealt,
    Discarded,
    Event,
    GameOver,
    Played,
    SaidGo,
    Scored,
    Shown,
    StarterCut,
)
from cribbage.game._legal import legal_actions
from cribbage.game._outcome import Outcome
from cribbage.game._reducer import Step, apply, step
from cribbage.game._sampling import sample_state
from cribbage.game._state import Phase, State, new_game
from cribbage.game._talk import table_talk
from cribbage.game._views import View, events_for, view_for
from cribbage.records._game import Game
from cribbage.records._json import dumps, from_data, loads, to_data
from cribbage.records._match import Match
from cribbage.rules import (
    FIVE_CARD,
    FOUR_PLAYER,
    LOWBALL,
    PRESETS,
    SEVEN_CARD,
    SHORT_GAME,
    STANDARD,
    THREE_PLAYER,
    Rules,
)
from cribbage.scoring._categories import fifteens, flush, heels, nobs, pairs, runs
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._pegging import play_points, score_play
from cribbage.scoring._score import Score, ScoreItem
from cribbage.scoring._show import crib_points, hand_points, score_crib, score_hand
from cribbage.scoring._whole_play import PeggedCard, score_pegging

__version__ = "0.1.0"

__all__ = [
    "DECK",
    "FIVE_CARD",
    "FOUR_PLAYER",
    "LOWBALL",
    "PRESETS",
    "SEVEN_CARD",
    "SHORT_GAME",
    "STANDARD",
    "THREE_PLAYER",
    "Action",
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
