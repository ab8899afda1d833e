"""A Python function as shesh.h's evaluator."""
from __future__ import annotations

import ctypes
import threading
from ctypes import c_int, c_size_t, c_void_p
from typing import Callable, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ._boards import Boards, pointer
from ._library import PLACES, BadInput

Evaluator = Callable[[Boards], ArrayLike]
Result = TypeVar("Result")
CALLBACK = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, c_void_p)


def evaluate(function: Evaluator, boards: int, count: int, probs: int) -> None:
    batch = np.empty((count, 2, PLACES), np.uint8)  # its own copy, to keep or to change
    ctypes.memmove(pointer(batch), boards, batch.nbytes)
    given = function(batch)
    try:
        chances = np.asarray(given, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise BadInput(f"the evaluator must return an array of numbers: {error}") from None
    if chances.shape != (count, 5):
        found = "None" if given is None else chances.shape
        raise BadInput(f"the evaluator must return the shape ({count}, 5), not {found}")
    ctypes.memmove(probs, pointer(chances), chances.nbytes)


class Callback:
    """An exception cannot pass through C, so this keeps it until the engine's call returns."""

    def __init__(self, function: Evaluator) -> None:
        errors: list[BaseException] = []
        inside = threading.local()

        def call(_context: int, boards: int, count: int, probs: int) -> bool:
            inside.is_set = True
            try:
                evaluate(function, boards, count, probs)
            except BaseException as error:
                errors.append(error)
            inside.is_set = False
            return not errors

        self.pointer = CALLBACK(call)
        self._errors, self._inside, self._lock = errors, inside, threading.Lock()

    def run(self, work: Callable[[], Result]) -> Result:
        if getattr(self._inside, "is_set", False):
            raise BadInput("an evaluator may not call its own engine: give it another")
        with self._lock:
            try:
                return work()
            except Exception:
                if self._errors:
                    raise self._errors[0] from self._errors[0].__cause__
                raise
            finally:
                self._errors.clear()
