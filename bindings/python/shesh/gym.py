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
        self._attempt = Attempt()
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
        self._try(b"")
        return self._observation(), self._info(False)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Values]:
        action = whole("an action", action, 0, ACTIONS - 1)
        if not self._is_running:
            raise BadInput("no episode is running: call reset()")
        reward, state = 0.0, self.match._state
        is_illegal = not self._attempt.mask[action]
        if is_illegal:  # it costs as much as any play could, so that it never pays
            reward = -1.0 if state.match_length else -float(BACKGAMMON * state.cube)
        else:
            self._try(self._actions + bytes((action,)))
            if self._attempt.choice >= 0:
                reward = self._game._choose(self._attempt.choice)
                self._try(b"")
        self._is_running = bool(state.choices) and not is_illegal
        return self._observation(), reward, not self._is_running, False, self._info(is_illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as Stable Baselines3's MaskablePPO asks for it."""
        return self._mask().astype(bool)

    def render(self) -> str | None:
        return self._game.render() if self.render_mode else None

    def _try(self, actions: bytes) -> None:
        self._actions = actions
        handle = self._game.match._handle
        call(library.shesh_match_try, handle, actions, len(actions), byref(self._attempt))

    def _observation(self) -> Observation:
        return np.frombuffer(bytearray(self._attempt.observation), np.float32)

    def _mask(self) -> NDArray[np.int8]:
        if not self._is_running:  # a vector environment still wants an action, which it ignores
            return np.ones(ACTIONS, np.int8)
        return np.frombuffer(bytearray(self._attempt.mask), np.int8)

    def _info(self, is_illegal: bool) -> Values:
        return {"action_mask": self._mask(), "seat": self.match.seat, "illegal_action": is_illegal}


gymnasium.register("shesh/Backgammon-v0", "shesh.gym:BackgammonEnv")
