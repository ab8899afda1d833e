from __future__ import annotations

import ctypes
import random
import weakref
from ctypes import byref, c_char, c_double, c_int, c_ubyte, c_void_p
from typing import Any

import numpy as np

from ._boards import Boards
from ._engine import Engine
from ._library import (
    LARGEST_INT,
    LARGEST_SEED,
    MAX_PLAYS,
    PLACES,
    BadInput,
    c_text,
    call,
    library,
    make,
    take,
    to_json,
    whole,
)
from ._position import Dice, Position, PositionLike, rules_in

DECISIONS = ("play", "double", "answer", "over", "roll")


class State(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in ("decision", "seat", "choices")),
        ("dice", c_int * 2),
        ("cube", c_int),
        ("owner", c_int),
        ("score", c_int * 2),
        *((name, c_int) for name in ("match_length", "crawford", "result")),
        ("boards", c_ubyte * PLACES * 2 * (1 + MAX_PLAYS)),
    ]


class PositionInfo(ctypes.Structure):
    _fields_ = [
        ("numbers", c_int * (2 * PLACES + 12)),
        ("xgid", c_char * 128),
        ("id", c_char * 128),
    ]


def given_or_random(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(48)
    return whole("seed", seed, 0, LARGEST_SEED)


class Match:
    """A match to `match` points, or else one money game, for any players in seats 0 and 1.

    It throws the dice and makes forced plays, so it always stands at a choice or is over. It may
    start from a `position`, with seat 0 on roll. With `own_dice=True`, each roll is a choice too.
    The other options are `seed`, a position's, such as `dice` and `score`, and table rules, such as
    `cubeless=True`. A copy goes on by itself from the same moment, with the same dice to come.
    """

    def __init__(
        self,
        match: int | None = None,
        *,
        position: PositionLike | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        given = {"match": match, **options}
        self._options = {name: value for name, value in given.items() if value is not None}
        if position is not None:
            turns = self._options.pop("after", None)
            start = Position(position, after=turns, **rules_in(options))
            keys = {"position": start.xgid, **rules_in(start._keys)} if start._file else start._keys
            self._options = {**keys, **self._options}
        self._hold(make(library.shesh_match_create, to_json(self._options)))
        self.restart(given_or_random(seed))

    def _hold(self, handle: c_void_p) -> None:
        self._handle = handle
        weakref.finalize(self, library.shesh_match_free, handle)
        self._state = State.from_address(library.shesh_match_look(handle))
        self._boards: Boards = np.frombuffer(self._state.boards, np.uint8).reshape(-1, 2, PLACES)

    def __copy__(self) -> Match:
        branch = object.__new__(type(self))
        vars(branch).update(vars(self), _made=[*self._made])
        branch._hold(make(library.shesh_match_copy, self._handle))
        return branch

    def __deepcopy__(self, memo: dict[int, Any]) -> Match:
        return self.__copy__()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._options, self._deal, [*self._made]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options, deal, made = state
        Match.__init__(self, **options)
        self.restart(*deal)
        for choice in made:
            self.choose(choice)

    def restart(self, seed: int, number: int = 0) -> None:
        """Starts again. The same seed and number deal each seat the same dice."""
        self._deal = whole("seed", seed, 0, LARGEST_SEED), whole("number", number, 0, LARGEST_INT)
        self._made: list[int] = []
        call(library.shesh_match_restart, self._handle, *self._deal)

    @property
    def decision(self) -> str:
        """One of "play", "double", "answer" (to a double), "over", and with own dice "roll"."""
        return DECISIONS[int(self._state.decision)]

    @property
    def over(self) -> bool:
        return not self._state.choices

    @property
    def seat(self) -> int:
        """Who decides now."""
        return int(self._state.seat)

    @property
    def result(self) -> int:
        """For seat 0, at the end: points in a money game, and 1 or -1 in a match."""
        return int(self._state.result)

    @property
    def choices(self) -> list[str]:
        """The legal plays, cube actions or rolls, in the order of their numbers."""
        text = ctypes.create_string_buffer(64)
        names = []
        for choice in range(self._state.choices):
            call(library.shesh_match_name, self._handle, choice, text)
            names.append(text.value.decode())
        return names

    @property
    def board(self) -> Boards:
        """With the seat that decides first."""
        board: Boards = self._boards[0].copy()
        return board

    @property
    def after(self) -> Boards:
        """The board after each play, with the opponent first; none in a cube decision."""
        return self._boards[1 : 1 + (0 if self._state.decision else self._state.choices)].copy()

    @property
    def position(self) -> Position:
        """To draw, or to ask an engine about. In an answer, the doubler is on roll."""
        info = PositionInfo()
        library.shesh_position_describe(
            c_void_p(library.shesh_match_position(self._handle)), byref(info)
        )
        return Position(info.xgid.decode(), **rules_in(self._options))

    @property
    def record(self) -> str:
        """The match so far, as a .mat file."""
        return take(make(library.shesh_match_record, self._handle)).decode()

    def choose(self, choice: int | str) -> None:
        """By its number, or as text such as "8/5 6/5", "no double" or "take"."""
        if isinstance(choice, str):
            number = c_int()
            call(library.shesh_match_find, self._handle, c_text(choice), byref(number))
            choice = number.value
        if not 0 <= choice < MAX_PLAYS:  # ctypes would wrap a huge one round
            raise BadInput(f"there is no choice {choice}")
        choice = whole("a choice", choice, 0, MAX_PLAYS)
        call(library.shesh_match_choose, self._handle, choice)
        self._made.append(choice)

    def roll(self, dice: Dice) -> None:
        """Gives the dice, such as (3, 1) or "31". In an opening throw, seat 0's die is first."""
        if self.decision != "roll":
            raise BadInput(f"no dice are wanted in {self!r}: that needs own_dice=True, and a roll")
        self.choose(" ".join(map(str, np.ravel(np.array(dice, object)))))

    def advice(self, engine: Engine) -> int:
        """The engine's choice: at its `level`, whose depth `plies`, `time` or `deep` replaces."""
        choice = c_int()
        engine._call(library.shesh_match_advise, self._handle, byref(choice))
        return choice.value

    def luck(self, judge: Engine) -> float:
        """What the dice have given seat 0, in the units of `result`."""
        luck = c_double()
        judge._call(library.shesh_match_luck, self._handle, byref(luck))
        return luck.value

    def __repr__(self) -> str:
        if self.over:
            return f"Match(over, result={self.result:+d})"
        return f"Match(seat {self.seat} to {self.decision}, {self.position})"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
