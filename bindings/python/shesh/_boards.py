"""Boards as arrays of shape (..., 2, 26): the side on roll first, each in its own numbering, with
0 for borne off and 25 for the bar."""
from __future__ import annotations

from ctypes import c_size_t, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import PLACES, BadInput, call, library

Boards = NDArray[np.uint8]
FACES = frozenset(range(1, 7))


def pointer(array: NDArray[Any]) -> c_void_p:
    return c_void_p(array.ctypes.data)


def as_boards(boards: ArrayLike) -> Boards:
    try:
        given = np.asarray(boards)
    except ValueError:
        raise BadInput(f"boards have the shape (..., 2, {PLACES}), but these rows differ") from None
    if given.shape[-2:] != (2, PLACES):
        raise BadInput(f"boards have the shape (..., 2, {PLACES}), not {given.shape}")
    if given.dtype.kind not in "biuf":
        raise BadInput(f"boards hold numbers, not {given.dtype}")
    plain = np.ascontiguousarray(given, np.uint8)
    if given.dtype != np.uint8 and not np.array_equal(plain, given):
        raise BadInput("a count of checkers is not a whole number from 0 to 15")
    return plain


def count_of(boards: Boards) -> c_size_t:
    return c_size_t(boards.size // (2 * PLACES))


def as_dice(dice: ArrayLike, count: int) -> NDArray[np.intc]:
    given = np.asarray(dice)
    if given.shape[-1:] != (2,) or given.size not in (2, 2 * count):
        raise BadInput(f"dice are one pair, or one for each of {count} boards, not {given.shape}")
    if given.dtype.kind not in "iuf" or not FACES.issuperset(given.ravel().tolist()):
        raise BadInput("dice are from 1 to 6, and whole numbers")
    rolls = np.empty((count, 2), np.intc)
    rolls[:] = given.reshape(-1, 2)
    return rolls


def boards_after(boards: ArrayLike, dice: ArrayLike) -> tuple[Boards, NDArray[np.intc]]:
    """Every legal play of each board, as the board that the opponent then has to roll on.

    `dice` is a pair for each board, or one for all. Returns the boards, one list after another,
    and how long each list is. A roll that cannot move has one, unchanged.
    """
    given = as_boards(boards)
    count = count_of(given)
    rolls = as_dice(dice, count.value)
    counts = np.empty(count.value, np.intc)
    arguments = library.shesh_boards_after, pointer(given), pointer(rolls), count, pointer(counts)
    call(*arguments, None, c_size_t(0))
    after = np.empty((counts.sum(), 2, PLACES), np.uint8)
    call(*arguments, pointer(after), count_of(after))
    return after, counts
