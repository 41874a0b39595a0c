"""Cribbage for reinforcement learning, as a PettingZoo environment. It needs the ``rl`` extra."""

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise ImportError(
        "cribbage.rl needs PettingZoo: install the extra, cribbage-rules[rl]", name="pettingzoo"
    ) from None

import copy
import warnings
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, SupportsIndex, TypeAlias

import attrs

from cribbage._checks import as_int, class_of, expect
from cribbage.batch import Games
from cribbage.cards import DECK
from cribbage.errors import RulesError
from cribbage.game import (
    Discard,
    Phase,
    PlayCard,
    PlayerAction,
    Show,
    View,
    new_game,
    sample_state,
    seat_to_act,
    seed_text,
)
from cribbage.players import Player
from cribbage.rules import STANDARD, Rules

__all__ = ["env", "player"]

Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.int8]], SupportsIndex]

_OPTIONS = ("dealer", "scores")


def env(rules: Rules = STANDARD, *, render_mode: str | None = None) -> Any:
    """Return a PettingZoo AEC environment for one game at a time.

    The agents are ``player_0`` and ``player_1``. Actions and observations are those of
    :class:`cribbage.batch.Games`, in a dict with the keys ``observation`` and ``action_mask``. The
    only reward comes at the end: 1 for the winner, and -1 for the loser. An illegal action raises
    :exc:`~cribbage.IllegalActionError`, and changes nothing.

    >>> from cribbage import rl
    >>> game = rl.env()
    >>> game.reset(seed=1)
    >>> seen, reward, over, _, _ = game.last()
    >>> int(seen["action_mask"].sum()), reward, over
    (6, 0.0, False)

    ``reset`` takes the options ``dealer`` and ``scores``, as :meth:`cribbage.Game.start` does. They
    hold for that game only. It warns of any other option, since PettingZoo forbids an error.

    >>> game.reset(options={"dealer": 0, "scores": (100, 90)})

    A game cannot go on with one player, so when a truncated agent leaves, the other is truncated.

    Args:
        rules: Any that :class:`~cribbage.batch.Games` covers.
        render_mode: With ``"ansi"``, ``render()`` returns the position, with both hands. With
            ``"human"``, it prints the position, and so does each reset and each move.

    Raises:
        RulesError: The rules are not covered, or there is no such render mode.
    """
    if render_mode not in (None, *_Cribbage.metadata["render_modes"]):
        raise RulesError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
    return OrderEnforcingWrapper(_Cribbage(rules, render_mode))


def player(policy: Policy) -> Player:
    """Make a player, for :func:`~cribbage.players.simulate`, from a trained policy.

    >>> from cribbage import rl
    >>> lowest = rl.player(lambda observation, mask: mask.argmax())
    >>> lowest(Game.start(seed=7, dealer=0).view(0))
    Discard(seat=0, cards=Hand('5D 7C'))

    Args:
        policy: A function from one observation and its action mask to a card's index. It is
            asked once for each card of a discard. If it pickles, so does the player.
    """
    if not callable(policy):
        raise TypeError(f"a policy is a function, not {class_of(policy)}")
    return _PolicyPlayer(policy)


@attrs.frozen
class _PolicyPlayer:
    policy: Policy

    def __call__(self, view: View) -> PlayerAction:
        seat = seat_to_act(view)
        if view.phase is Phase.SHOW:
            return Show(seat)
        # Any state that fits the view will do, since the policy observes only what the seat sees.
        state = attrs.evolve(sample_state(view, Random(0)), to_act=(seat,))
        games, cards = Games.from_states([state], seed=0), []
        for _ in range(view.rules.discarded if view.phase is Phase.DISCARD else 1):
            chosen = self.policy(games.observe()[0], games.legal[0].astype(np.int8))
            index = as_int(chosen, "a card")
            games = games.step([index])
            cards.append(DECK[index])
        return Discard(seat, cards) if view.phase is Phase.DISCARD else PlayCard(seat, cards[0])


def _start(rules: Rules, seed: int, options: Mapping[str, Any]) -> Games:
    """Return one new game. The seed settles whatever the options leave open."""
    games = Games(1, seed=seed, rules=rules)
    dealer, scores = options.get("dealer"), options.get("scores")
    if dealer is None and scores is None:
        return games
    if dealer is None:
        dealer = games.state(0).dealer
    return Games.from_states([new_game(rules, dealer, scores=scores)], seed=seed)


class _Cribbage(AECEnv):  # type: ignore[misc]
    metadata: dict[str, Any] = {  # noqa: RUF012 (PettingZoo's own convention)
        "name": "cribbage_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self._rules, self.render_mode, self._rng = rules, render_mode, np.random.default_rng()
        size = Games(1, seed=0, rules=rules).observe().size  # this refuses unsupported rules too
        self.possible_agents = ["player_0", "player_1"]
        # PettingZoo wants one object for each agent, the same at every call, so that seeds stick.
        self.action_spaces = {agent: spaces.Discrete(len(DECK)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(DECK),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        options = {} if options is None else expect(options, Mapping, "options")
        if unknown := [repr(name) for name in options if name not in _OPTIONS]:
            warnings.warn(
                f"reset ignores {', '.join(unknown)}: its options are {' and '.join(_OPTIONS)}",
                stacklevel=4,  # past the two methods of PettingZoo's wrapper
            )
        # As in Gymnasium, a seed also fixes the games of later resets that have none.
        if seed is None:
            rng = copy.deepcopy(self._rng)  # so that a refused option uses up no game
            seed = int(rng.integers(2**63))
        else:
            rng = np.random.default_rng(list(seed_text(seed).encode()))
        self._games, self._rng = _start(self._rules, seed, options), rng
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._games.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, games = self.possible_agents.index(agent), self._games
        mask = games.legal[0] & (games.to_act[0] == seat)
        return {"observation": games.observe(seat)[0], "action_mask": mask.astype(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        truncated = self.truncations[self.agent_selection]
        if truncated and action is None:
            self.truncations.update(dict.fromkeys(self.agents, True))
        if truncated or self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._games = self._games.step([as_int(action, "action")])  # type: ignore[arg-type]
        winner = self._games.winner[0]
        if winner < 0:
            self.agent_selection = self.agents[self._games.to_act[0]]
        else:
            self.rewards = dict.fromkeys(self.agents, -1.0) | {self.agents[winner]: 1.0}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._position())
        return self._position() if self.render_mode == "ansi" else None

    def _position(self) -> str:
        """Return both hands and the scores as text, with a star for the dealer."""
        state = self._games.state(0)
        lines = [f"Starter {state.starter or 'not cut'}; the count: {state.play or 'nothing'}"]
        for seat, agent in enumerate(self.possible_agents):
            name = f"{agent}*" if seat == state.dealer else agent
            lines.append(f"{name} {state.scores[seat]}: {state.hands[seat]}")
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""
