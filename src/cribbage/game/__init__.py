"""The reducer and its views. Import the public names from ``cribbage``."""

from cribbage.game._actions import (
    Action as Action,
    Award as Award,
    Challenge as Challenge,
    Claim as Claim,
    Cut as Cut,
    Deal as Deal,
    Discard as Discard,
    PlayCard as PlayCard,
    PlayerAction as PlayerAction,
    Resign as Resign,
    Show as Show,
)
from cribbage.game._chance import (
    as_seed as as_seed,
    chance_action as chance_action,
    cut_for_deal as cut_for_deal,
    ruled_out as ruled_out,
    sample_state as sample_state,
    seed_or_secret as seed_or_secret,
    seed_text as seed_text,
)
from cribbage.game._events import (
    MAX_REASON as MAX_REASON,
    Awarded as Awarded,
    Challenged as Challenged,
    Claimed as Claimed,
    CountEnded as CountEnded,
    CutForDeal as CutForDeal,
    Dealt as Dealt,
    Discarded as Discarded,
    Event as Event,
    GameOver as GameOver,
    Outcome as Outcome,
    Played as Played,
    SaidGo as SaidGo,
    Scored as Scored,
    Shown as Shown,
    StarterCut as StarterCut,
    as_seat as as_seat,
    check_cut_size as check_cut_size,
    first_dealer as first_dealer,
    outcome_of as outcome_of,
    sides_out as sides_out,
)
from cribbage.game._moves import (
    AWARD_DIGITS as AWARD_DIGITS,
    is_false_call as is_false_call,
    nth_shown as nth_shown,
    still_in_pack as still_in_pack,
)
from cribbage.game._points import (
    after_awards as after_awards,
    head_start as head_start,
    hole_after as hole_after,
    is_void as is_void,
    may_challenge as may_challenge,
    settle_call as settle_call,
)
from cribbage.game._reducer import (
    Step as Step,
    actions_for as actions_for,
    apply as apply,
    legal_actions as legal_actions,
    step as step,
)
from cribbage.game._state import (
    MUGGINS_PHASES as MUGGINS_PHASES,
    Phase as Phase,
    State as State,
    check_dealer as check_dealer,
    check_scores as check_scores,
    check_seat as check_seat,
    new_game as new_game,
)
from cribbage.game._talk import table_talk as table_talk
from cribbage.game._views import (
    View as View,
    events_for as events_for,
    pegboard_of as pegboard_of,
    seat_to_act as seat_to_act,
    view_for as view_for,
)
