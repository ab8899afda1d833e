"""The fields of --json, as attributes. The annotations name the common ones."""
from __future__ import annotations

from typing import Any


class Answer:
    """Any field reads as `answer.field` or `answer["field"]`; `json` has them as plain values."""

    xgid: str
    gnubg_id: str

    def __init__(self, fields: dict[str, Any], text: str = "") -> None:
        self.json = fields
        self._text = text

    def __getitem__(self, name: str) -> Any:
        return wrap(name, self.json[name])

    def __getattr__(self, name: str) -> Any:
        if name == "json" or name not in self.json:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return self[name]

    def __dir__(self) -> list[str]:
        return ["json", *self.json]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self.json == other.json

    def __repr__(self) -> str:
        plain = (f"{k}={v!r}" for k, v in self.json.items() if not isinstance(v, (dict, list)))
        return self._text.rstrip() or f"{type(self).__name__}({', '.join(plain)})"


class Probs(Answer):
    """Each chance includes the larger results."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class Reason(Answer):
    """Why a choice is wrong, or a cube action right. Its other fields are the text's figures."""

    kind: str
    text: str

    def __repr__(self) -> str:
        return f"Reason({self.text!r})"


class Play(Answer):
    """One that is only listed as legal has just the first three fields."""

    play: str
    steps: list[list[int]]
    after: str
    equity: float
    loss: float
    plies: int
    method: str
    probs: Probs
    reasons: list[Reason]  # only if it was named, and is not the best

    def __repr__(self) -> str:
        worth = "".join(f", {k}={self.json[k]:.3f}" for k in ("equity", "loss") if k in self.json)
        return f"Play({self.play!r}{worth})"


class Plays(Answer):
    dice: list[int]
    plays: list[Play]


class Evaluation(Answer):
    probs: Probs
    cubeless: float
    equity: float
    plies: int
    method: str


class Cube(Evaluation):
    action: str
    double: bool
    take: bool
    no_double: float
    double_take: float
    double_pass: float
    reasons: list[Reason]  # not in a rollout


class Roll(Answer):
    dice: list[int]
    play: str
    equity: float

    def __repr__(self) -> str:
        return f"Roll({self.dice}, {self.play!r}, equity={self.equity:.3f})"


class Rolls(Plays):
    rolls: list[Roll]
    mean: float


class Rollout(Plays, Cube):
    """Of plays, if the position has dice, and otherwise of the cube."""

    trials: int
    seed: int
    share: str  # of a part


class Analysis(Answer):
    players: list[Answer]
    games: list[Answer]


KINDS = {"probs": Probs, "plays": Play, "rolls": Roll, "reasons": Reason}


def wrap(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [wrap(name, item) for item in value]
    return KINDS.get(name, Answer)(value) if isinstance(value, dict) else value
