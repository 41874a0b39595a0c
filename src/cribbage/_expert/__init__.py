"""How the expert thinks: beliefs, search and chances. Users call ``cribbage.players``.

Start at ``weigh`` in ``_thinking.py``, which rates each move. Every move is rated in the same way:

1. Work out what may follow it. An ``Outlook`` has the odds of each score still to come in the
   deal, and a ``Forecast`` is several outlooks, each with its chance.
2. Turn that into one number, its *worth*. The ``Stakes`` give a value to each result of the game,
   such as 1 for a win and 0 for a loss, and the ``Objective`` finds the expected value.

Throughout, "we" are the seat whose view it is, and "they" are the opponent. *Holes* are the holes
still to go, so a side with 0 or fewer is out. *Net points* are ours less theirs, or the reverse in
lowball. A *holding* is the ranks that a seat has yet to lay.

_objective.py   what a result or a position is worth
_outlook.py     what may follow a move
_opponent.py    how the opponent lays its cards
_beliefs.py     what it is believed to hold
_throwing.py    a discard
_laying.py      a card, with two players; it calls ``_search.py``
_many_seats.py  a card, with more

The tables are in ``_models``, and each script in ``tools/`` tells how it makes its own. After any
change to ``_opponent.py``, run ``tools.selfplay`` again, and then ``tools.solve_finishes``, which
reads its win table. A number chosen by judgement is a named constant at the top of its module. Keep
one only if a benchmark of ``docs/expert.rst`` is worse without it.
"""

from cribbage._expert._laying import reply_chances as reply_chances, showdowns as showdowns
from cribbage._expert._objective import (
    SKUNK_CHANCE as SKUNK_CHANCE,
    SKUNKED_CHANCE as SKUNKED_CHANCE,
    WIN_CHANCE as WIN_CHANCE,
    Stakes as Stakes,
    game_point_stakes as game_point_stakes,
    played_for as played_for,
)
from cribbage._expert._outlook import (
    Forecast as Forecast,
    RatedMove as RatedMove,
    could_hold as could_hold,
    goes_out as goes_out,
    holes_of as holes_of,
)
from cribbage._expert._thinking import (
    THOROUGH as THOROUGH,
    Scheme as Scheme,
    as_effort as as_effort,
    expected as expected,
    forecast_now as forecast_now,
    has_chances as has_chances,
    true_calls as true_calls,
    weigh as weigh,
)
