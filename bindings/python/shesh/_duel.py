from __future__ import annotations

from ctypes import Structure, byref, c_double, c_int
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, Callable, Union

from ._engine import Engine
from ._library import LARGEST_INT, BadInput, library, make, whole
from ._match import Match, given_or_random

Chooser = Callable[[Match], Union[int, str]]
Player = Union[Chooser, Engine, str, float]


@dataclass(frozen=True)
class DuelResult:
    """For the first player: points a game, or in matches the share won. Intervals are 95%."""

    games: int
    seed: int
    mean: float  # with luck taken out
    ci95: float
    raw: float
    raw_ci95: float

    def __repr__(self) -> str:
        return (
            f"DuelResult({self.mean:+.3f} ± {self.ci95:.3f} less luck, "
            f"{self.raw:+.3f} ± {self.raw_ci95:.3f} raw, over {self.games})"
        )


class State(Structure):
    _fields_ = [
        *((name, c_int) for name in ("number", "seat")),
        *((name, c_double) for name in ("mean", "ci95", "raw", "raw_ci95")),
    ]


def as_chooser(player: Player) -> Chooser:
    if callable(player):
        return player
    if not isinstance(player, (str, Real, Engine)):
        raise BadInput(f"a player is a level's name, a PR, an Engine or a function, not {player!r}")
    engine = player if isinstance(player, Engine) else Engine(threads=1, level=player)
    return partial(Match.advice, engine=engine)


def duel(
    first: Player,
    second: Player,
    games: int = 1000,
    *,
    match: int | None = None,
    seed: int | None = None,
    **rules: Any,
) -> DuelResult:
    """Plays so many money games, or matches to `match`, in pairs with the dice swapped.

    A player is a level (its name or its PR), an `Engine`, or a function that is given the `Match`
    and returns a choice. Unless `cubeless=True`, it is asked about the cube too. The default net
    judges luck.
    """
    if whole("games", games, 0, LARGEST_INT) < 4 or games % 2:
        raise BadInput("games must be an even number, and at least 4")
    seed = given_or_random(seed)
    choosers = as_chooser(first), as_chooser(second)
    table, judge = Match(match, **rules), Engine(threads=1)
    handle, state = make(library.shesh_duel_create), State()
    try:
        for _ in range(games):
            table.restart(seed, state.number)
            while not table.over:
                table.choose(choosers[table.seat ^ state.seat](table))
            judge._call(library.shesh_duel_add, handle, table._handle, byref(state))
    finally:
        library.shesh_free(handle)
    return DuelResult(games, seed, state.mean, state.ci95, state.raw, state.raw_ci95)
