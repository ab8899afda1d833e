from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike

from ._answers import Answer
from ._boards import Boards, as_boards
from ._library import BadInput, ask, pass_on_warnings

Dice = Union[str, int, Sequence[int], None]
TABLE_RULES = "cubeless", "max_cube", "jacoby", "beavers", "opening", "triple"


class Position(Answer):
    """A board array, or any POSITION of the command line, with options such as `match` and `cube`.

    It has the fields of `shesh show --json`, prints as a board, and draws itself in a notebook.
    """

    def __init__(self, position: PositionLike = "start", dice: Dice = None, **options: Any) -> None:
        self._keys, self._file = position_keys(position, dice, options)
        fields = ask(None, "show", {**self._keys, "text": True}, self._file)
        pass_on_warnings(fields)
        super().__init__(fields, fields.pop("text"))

    @property
    def board(self) -> Boards:
        """The checkers, as the batch functions take them."""
        return np.array(self.json["board"], np.uint8)

    def __str__(self) -> str:
        return self.xgid

    def _repr_svg_(self) -> str:
        return str(ask(None, "show", {**self._keys, "svg": True}, self._file)["svg"])


PositionLike = Union[str, "os.PathLike[str]", Position, ArrayLike]


def one_board(board: ArrayLike) -> Any:
    boards = as_boards(board)
    if boards.ndim != 2:
        raise BadInput(f"a position is one board, not an array of shape {boards.shape}")
    return boards.tolist()


def rules_in(options: dict[str, Any]) -> dict[str, Any]:
    named = {name.replace("-", "_"): value for name, value in options.items()}
    return {name: named[name] for name in TABLE_RULES if named.get(name) is not None}


def position_keys(
    position: PositionLike, dice: Dice, options: dict[str, Any]
) -> tuple[dict[str, Any], bytes | None]:
    """A request's keys, and the file that it is to read, if any."""
    given = {**options, "dice": dice} if dice is not None else options
    if isinstance(position, Position):
        if given.get("after"):  # these turns start where its own turns, dice and score leave it
            return {"position": position.xgid, **rules_in(position._keys), **given}, None
        given = {name: value for name, value in given.items() if name != "after"}
        return {**position._keys, **given}, position._file
    if not isinstance(position, (str, os.PathLike)):
        return {"position": one_board(position), **given}, None
    if isinstance(position, os.PathLike) or (position != "start" and os.path.isfile(position)):
        return {"file": Path(position).name, **given}, Path(position).read_bytes()
    return {"position": position, **given}, None
