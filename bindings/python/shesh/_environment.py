from __future__ import annotations

import copy
import random
from typing import Any, Dict

from ._duel import Player, as_chooser
from ._library import BadInput
from ._match import DECISIONS, Match

Values = Dict[str, Any]
MOST_SKIPPED = 1000


class Environment:
    """One money game or match an episode, with Gymnasium's `reset` and `step`.

    `opponent` is a level or a PR, an `Engine`, a function as in `duel`, or None for self-play, in
    which the agent takes both seats. The other options are those of `Match`; a money game from the
    usual start has no cube unless `cubeless=False`.

    An action is a number below `info["choices"]`, or its text. `info["after"]` has the board after
    each play. The observation is seen by the seat that decides. The only reward is the last: the
    result for the agent, or in self-play for the seat that made that last choice.
    """

    def __init__(
        self, opponent: Player | None = None, match: int | None = None, **rules: Any
    ) -> None:
        if rules.get("own_dice"):
            raise BadInput("an environment throws its own dice")
        if not match and all(rules.get(name) is None for name in ("position", "away")):
            rules.setdefault("cubeless", True)
        self._opponent = None if opponent is None else as_chooser(opponent)
        self._random = random.Random(rules.pop("seed", None))
        self.match = Match(match, **rules)

    def __copy__(self) -> Environment:
        """It shares the opponent, and has a match of its own."""
        return copy.deepcopy(self, {id(self._opponent): self._opponent})

    def reset(
        self, *, seed: int | None = None, options: Values | None = None
    ) -> tuple[Values, Values]:
        """Returns the first observation, and its info. A seed fixes all later episodes too."""
        if options:
            raise BadInput(f"reset has no options, such as {next(iter(options))!r}")
        if seed is not None:
            self._random.seed(seed)
        for _ in range(MOST_SKIPPED):  # the rare episode in which the agent has no choice
            self.match.restart(self._random.getrandbits(48))
            self._let_opponent_play()
            if not self.match.over:
                return self._observe()
        raise BadInput("the agent never has a choice from this position")

    def step(self, action: int | str) -> tuple[Values, float, bool, bool, Values]:
        """Returns the observation, the reward, terminated, truncated (never) and the info."""
        reward = self._choose(action)
        observation, info = self._observe()
        return observation, reward, self.match.over, False, info

    def render(self) -> str:
        """The board as text."""
        return repr(self.match.position)

    def close(self) -> None:
        """There is nothing to release."""

    def _choose(self, choice: int | str) -> float:
        """Goes on to the agent's next choice, and returns the reward."""
        state = self.match._state
        sign = -1 if state.seat else 1
        self.match.choose(choice)
        self._let_opponent_play()
        return float(sign * state.result)

    def _let_opponent_play(self) -> None:
        match, opponent = self.match, self._opponent
        while opponent and match._state.seat == 1:
            match.choose(opponent(match))

    def _observe(self) -> tuple[Values, Values]:
        state = self.match._state
        observation = {
            "board": self.match.board,
            "decision": DECISIONS[state.decision],
            "dice": state.dice[:],
            "cube": state.cube,
            "owner": state.owner,
            "score": state.score[:],
            "crawford": bool(state.crawford),
        }
        return observation, {
            "seat": state.seat,
            "choices": state.choices,
            "after": self.match.after,
        }
