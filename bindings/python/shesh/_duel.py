from __future__ import annotations

import math
import statistics
from dataclasses import dataclass
from typing import Any, Callable, Union

from ._engine import Engine
from ._library import LARGEST_INT, BadInput, whole
from ._match import Match, given_or_random

Chooser = Callable[[Match], Union[int, str]]
Player = Union[Chooser, Engine, str]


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


def as_chooser(player: Player) -> Chooser:
    if callable(player):
        return player
    if not isinstance(player, (str, Engine)):
        raise BadInput(f"a player is a level's name, an Engine or a function, not {player!r}")
    engine = Engine(threads=1, level=player) if isinstance(player, str) else player
    return lambda match: match.advice(engine)


def estimate(pairs: list[float], is_match: bool) -> tuple[float, float]:
    mean = statistics.fmean(pairs)
    ci95 = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    return ((1 + mean) / 2, ci95 / 2) if is_match else (mean, ci95)


def duel(
    first: Player,
    second: Player,
    games: int = 1000,
    *,
    match: int = 0,
    seed: int | None = None,
    **rules: Any,
) -> DuelResult:
    """Plays so many money games, or matches to `match`, in pairs with the dice swapped.

    A player is a level's name, an `Engine`, or a function that is given the `Match` and returns a
    choice. Unless `cubeless=True`, it is asked about the cube too. The default net judges luck.
    """
    if whole("games", games, 0, LARGEST_INT) < 4 or games % 2:
        raise BadInput("games must be an even number, and at least 4")
    seed = given_or_random(seed)
    choosers = as_chooser(first), as_chooser(second)
    table, judge = Match(match, **rules), Engine(threads=1)
    raw, adjusted = [0.0] * (games // 2), [0.0] * (games // 2)
    for pair in range(games // 2):
        for seat, half in enumerate((0.5, -0.5)):
            table.restart(seed, pair)
            while not table.over:
                table.choose(choosers[table.seat ^ seat](table))
            raw[pair] += half * table.result
            adjusted[pair] += half * (table.result - table.luck(judge))
    return DuelResult(games, seed, *estimate(adjusted, match > 0), *estimate(raw, match > 0))
