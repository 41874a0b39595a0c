"""The reducer and its views. Import the public names from ``cribbage``."""

from cribbage.game._actions import (
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    PlayCard,
    PlayerAction,
    Resign,
    Show,
)
from cribbage.game._chance import as_seed, chance_action, cut_for_deal, seed_or_secret, seed_text
from cribbage.game._draft import is_void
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
from cribbage.game._legal import actions_for, legal_actions
from cribbage.game._moves import nth_shown, still_in_pack, true_score
from cribbage.game._muggins import is_claimed, settle_challenge, settle_claim
from cribbage.game._outcome import Outcome, as_seat, outcome_of, sides_out
from cribbage.game._reducer import Step, apply, step
from cribbage.game._sampling import ruled_out, sample_state
from cribbage.game._state import Phase, State, check_dealer, check_scores, check_seat, new_game
from cribbage.game._talk import Names, table_talk
from cribbage.game._views import View, events_for, seat_to_act, view_for

__all__ = [
    "Action",
    "Challenge",
    "Challenged",
    "Claim",
    "Claimed",
    "CountEnded",
    "Cut",
    "CutForDeal",
    "Deal",
    "Dealt",
    "Discard",
    "Discarded",
    "Event",
    "GameOver",
    "Names",
    "Outcome",
    "Phase",
    "PlayCard",
    "Played",
    "PlayerAction",
    "Resign",
    "SaidGo",
    "Scored",
    "Show",
    "Shown",
    "StarterCut",
    "State",
    "Step",
    "View",
    "actions_for",
    "apply",
    "as_seat",
    "as_seed",
    "chance_action",
    "check_dealer",
    "check_scores",
    "check_seat",
    "cut_for_deal",
    "events_for",
    "is_claimed",
    "is_void",
    "legal_actions",
    "new_game",
    "nth_shown",
    "outcome_of",
    "ruled_out",
    "sample_state",
    "seat_to_act",
    "seed_or_secret",
    "seed_text",
    "settle_challenge",
    "settle_claim",
    "sides_out",
    "step",
    "still_in_pack",
    "table_talk",
    "true_score",
    "view_for",
]
