"""A Gymnasium environment. Importing this registers it as "shesh/Backgammon-v0"."""
from __future__ import annotations

import copy
from ctypes import Structure, byref, c_byte, c_float, c_int
from typing import Any

import gymnasium  # type: ignore
import numpy as np
from numpy.typing import NDArray

from ._duel import Player
from ._environment import Environment, Values
from ._library import PLACES, BadInput, call, library, whole
from ._match import Match

NO_DOUBLE, DOUBLE, TAKE, PASS, BEAVER = range(150, 155)
ACTIONS, OBSERVED = 155, 66
MOST_DOUBLES, BACKGAMMON = 15, 3
Observation = NDArray[np.float32]


class Attempt(Structure):
    _fields_ = [("choice", c_int), ("observation", c_float * OBSERVED), ("mask", c_byte * ACTIONS)]


class Attempts:
    """Tries actions on a match. The arrays are views of the last attempt, and so are made once."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self._pointer = attempt, byref(attempt)
        self.observation: Observation = np.frombuffer(attempt.observation, np.float32)
        self.mask: NDArray[np.int8] = np.frombuffer(attempt.mask, np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return Attempts, (self.attempt,)

    def make(self, match: Match, actions: bytes) -> int:
        """The choice that they complete, or -1."""
        call(library.shesh_match_try, match._handle, actions, len(actions), self._pointer)
        return int(self.attempt.choice)


class BackgammonEnv(gymnasium.Env):  # type: ignore
    """One money game or match an episode, a die at a time. It takes `shesh.Environment`'s options.

    Action `6 * (point - 1) + (die - 1)` plays a die from a point, or from the bar as 25. The last
    five are NO_DOUBLE, DOUBLE, TAKE, PASS and BEAVER. One that `info["action_mask"]` rules out
    forfeits the episode.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self, opponent: Player | None = "casual", render_mode: str | None = None, **options: Any
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise BadInput(f"render_mode is 'ansi' or None, not {render_mode!r}")
        if "seed" in options:
            raise BadInput("give the seed to reset()")
        self.render_mode = render_mode
        self._game = Environment(opponent, **options)
        away = max(self.match._state.match_length, 1)
        highest = [*[15] * 2 * PLACES, *[4] * 6, 1, 1, MOST_DOUBLES, 1, 1, away, away, 1]
        self.observation_space = gymnasium.spaces.Box(0, np.array(highest, np.float32))
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self._attempts = Attempts(Attempt())
        self._actions = b""  # so far in this decision
        self._is_running = False

    def __copy__(self) -> BackgammonEnv:
        """It shares the opponent, and goes on by itself."""
        return copy.deepcopy(self, {id(self._game): copy.copy(self._game)})

    @property
    def match(self) -> Match:
        """As it stood at the start of this decision."""
        return self._game.match

    def reset(
        self, *, seed: int | None = None, options: Values | None = None
    ) -> tuple[Observation, Values]:
        super().reset(seed=seed)
        self._game.reset(seed=int(self.np_random.integers(2**48)), options=options)
        self._is_running = True
        self._actions = b""
        self._attempts.make(self.match, self._actions)
        return self._attempts.observation.copy(), self._info(False)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Values]:
        action = whole("an action", action, 0, ACTIONS - 1)
        if not self._is_running:
            raise BadInput("no episode is running: call reset()")
        attempts, match = self._attempts, self._game.match
        reward, state = 0.0, match._state
        is_illegal = not attempts.mask[action]
        if is_illegal:  # it costs as much as any play could, so that it never pays
            reward = -1.0 if state.match_length else -float(BACKGAMMON * state.cube)
        else:
            self._actions += bytes((action,))
            choice = attempts.make(match, self._actions)
            if choice >= 0:
                reward, self._actions = self._game._choose(choice), b""
                attempts.make(match, b"")
        is_over = is_illegal or not state.choices
        self._is_running = not is_over
        return attempts.observation.copy(), reward, is_over, False, self._info(is_illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as Stable Baselines3's MaskablePPO asks for it."""
        return self._mask().astype(bool)

    def render(self) -> str | None:
        return self._game.render() if self.render_mode else None

    def _mask(self) -> NDArray[np.int8]:
        if not self._is_running:  # a vector environment still wants an action, which it ignores
            return np.ones(ACTIONS, np.int8)
        return self._attempts.mask.copy()

    def _info(self, is_illegal: bool) -> Values:
        seat = self._game.match._state.seat
        return {"action_mask": self._mask(), "seat": seat, "illegal_action": is_illegal}


gymnasium.register("shesh/Backgammon-v0", "shesh.gym:BackgammonEnv")
