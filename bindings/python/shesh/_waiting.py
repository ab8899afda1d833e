"""Only the main thread hears signals, and only between calls into C. So it has another thread make
any call that may be long. Starting one takes longer than many a brief call, which needs none."""
from __future__ import annotations

import threading
from contextlib import suppress
from ctypes import c_void_p
from typing import Any, Callable, Mapping, TypeVar

from ._library import CANCELLED, Error, ask, library

Result = TypeVar("Result")
DEFAULT_PLIES = 2
BRIEF_REQUESTS = {"move", "cube", "eval", "legal", "show", "steps", "dice", "inputs", "decision"}
SLOW_OPTIONS = "time", "deep", "level", "breadth", "backend", "positions", "scores"
POSITIONS_IN_A_MOMENT = {0: 20000, 1: 200, 2: 5}  # by plies; a moment is about 50 ms


def is_brief(request: str, options: Mapping[str, Any], positions: int = 1) -> bool:
    if request not in BRIEF_REQUESTS or any(options.get(name) is not None for name in SLOW_OPTIONS):
        return False
    plies = options.get("plies", DEFAULT_PLIES)
    return isinstance(plies, int) and positions <= POSITIONS_IN_A_MOMENT.get(plies, 0)


def interruptibly(engine: c_void_p, work: Callable[[], Result]) -> Result:
    if threading.current_thread() is not threading.main_thread():
        return work()
    results: list[Result] = []
    errors: list[Exception] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except Exception as error:
            errors.append(error)
        done.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        done.wait()
    except BaseException:
        library.shesh_engine_cancel(engine)
        done.wait()
        if not any(getattr(error, "status", 0) == CANCELLED for error in errors):
            with suppress(Error):  # it came too late, and would hit the next call
                ask(engine, "dice", {})
        raise
    if errors:
        raise errors[0]
    return results[0]
