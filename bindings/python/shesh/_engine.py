from __future__ import annotations

import os
import warnings
import weakref
from ctypes import c_void_p
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterable, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._answers import Analysis, Answer, Cube, Evaluation, Plays, Rolls, Rollout
from ._boards import as_boards, count_of, pointer
from ._evaluator import Callback, Evaluator
from ._library import (
    LARGEST_INT,
    BadInput,
    ask,
    c_text,
    call,
    library,
    make,
    pass_on_warnings,
    whole,
)
from ._net import Net
from ._position import Dice, PositionLike, position_keys
from ._waiting import interruptibly, is_brief

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound=Answer)
MatchLike = Union[str, "os.PathLike[str]", bytes]
PATH_SETTINGS = "cache", "met", "save", "resume"
SEARCH_OPTIONS = "plies", "time", "deep", "breadth", "no_tables"
FILTERS = "kind", "decision", "away", "since", "until", "min_loss"
PROFILE_OPTIONS = "player", "top", "html", *FILTERS  # the rest say how each match is analysed


def setting_text(name: str, value: Any) -> bytes:
    if name in PATH_SETTINGS:
        if not isinstance(value, (str, bytes, os.PathLike)):
            raise BadInput(f"{value!r} is not a path")
        return c_text(os.fsdecode(value))
    return c_text(("yes" if value else "no") if isinstance(value, (bool, np.bool_)) else str(value))


def destroy(handle: c_void_p, process: int, net: Net) -> None:
    if process == os.getpid():  # a forked child would wait for threads that it does not have
        library.shesh_engine_destroy(handle)


def match_keys(match: MatchLike, options: dict[str, Any]) -> tuple[dict[str, Any], bytes]:
    if isinstance(match, str) and ("\n" in match or match.startswith("(;")):
        match = match.encode()
    if isinstance(match, bytes):
        return options, match
    return {"file": str(match), **options}, Path(match).read_bytes()


class Engine:
    """Answers questions, one at a time, on `threads` cores; 0 is all of them.

    Options have the command line's names, with underscores. Those given here, such as `plies`,
    `level` or `met`, are its defaults. None leaves one out. Ctrl-C interrupts a call, and the
    engine goes on working. A copy is a new engine with the same options.

    An `evaluator` judges in place of `weights`: any function from boards (n, 2, 26) to chances
    (n, 5), as `evaluate` gives them. There is then one thread, unless `threads` says otherwise.
    """

    def __init__(
        self,
        weights: str | os.PathLike[str] | bytes | Net | None = None,
        threads: int | None = None,
        *,
        evaluator: Evaluator | None = None,
        **settings: Any,
    ) -> None:
        if evaluator is not None and (weights is not None or not callable(evaluator)):
            raise BadInput("an evaluator is a function, and takes the place of weights")
        if threads is None:
            threads = 0 if evaluator is None else 1
        self._evaluator = evaluator
        self.net = (
            weights if isinstance(weights, Net) else Net("default" if weights is None else weights)
        )
        self._threads = whole("threads", threads, 0, LARGEST_INT)
        self._settings = {name: value for name, value in settings.items() if value is not None}
        self._start()

    def _start(self) -> None:
        handle = make(library.shesh_engine_create, self.net._handle, self._threads)
        # The finaliser holds the net, which must outlive the engine.
        weakref.finalize(self, destroy, handle, os.getpid(), self.net).atexit = False
        self._callback = None if self._evaluator is None else Callback(self._evaluator)
        if self._callback:
            call(library.shesh_engine_use_evaluator, handle, self._callback.pointer, None)
        for name, value in self._settings.items():
            try:
                key = c_text(name.replace("_", "-"))
                call(library.shesh_engine_set, handle, key, setting_text(name, value))
            except BadInput as error:
                raise BadInput(f"{name}: {error}") from None
        self._long_calls: list[object] = []  # in progress, on any thread
        self._own_handle, self._process = handle, os.getpid()

    @property
    def _handle(self) -> c_void_p:
        """A forked child has none of the engine's threads, and may find it locked for good."""
        if self._process != os.getpid():
            self._start()
        return self._own_handle

    def __reduce__(self) -> tuple[Any, ...]:
        maker = partial(type(self), evaluator=self._evaluator, **self._settings)
        return maker, (self.net if self._evaluator is None else None, self._threads)

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self._settings.items())
        judge = repr(self.net) if self._evaluator is None else f"evaluator={self._evaluator!r}"
        return f"Engine({judge}, threads={self._threads}{settings})"

    def move(self, position: PositionLike, dice: Dice = None, **options: Any) -> Plays:
        """Ranks the plays of a roll. `play` names one, or a list, to judge at full depth."""
        return self._query(Plays, "move", position, dice, options)

    def cube(self, position: PositionLike, **options: Any) -> Cube:
        """Whether to double, and whether to take."""
        return self._query(Cube, "cube", position, None, options)

    def eval(self, position: PositionLike, **options: Any) -> Evaluation:
        """The chances and the equity before the roll."""
        return self._query(Evaluation, "eval", position, None, options)

    def legal(self, position: PositionLike, dice: Dice = None, **options: Any) -> Plays:
        """The legal plays of a roll, unjudged."""
        return self._query(Plays, "legal", position, dice, options)

    def rolls(self, position: PositionLike, dice: Dice = None, **options: Any) -> Rolls:
        """How each of the 21 rolls plays; with `play`, the opponent's rolls after it."""
        return self._query(Rolls, "rolls", position, dice, options)

    def rollout(self, position: PositionLike, dice: Dice = None, **options: Any) -> Rollout:
        """Plays the best plays, or without dice the cube actions, out `trials` times."""
        return self._query(Rollout, "rollout", position, dice, options)

    def merge(self, parts: Iterable[Rollout | str], **options: Any) -> Rollout:
        """Joins the rollouts that `part="K/N"` gave, or just the `share` of each."""
        shares = [part if isinstance(part, str) else part.json for part in parts]
        return self._answer(Rollout, "merge", {"shares": shares, **options}, None)

    def analyze(self, match: MatchLike, **options: Any) -> Analysis:
        """Grades a match: a file's path, its bytes, or its text."""
        return self._answer(Analysis, "analyze", *match_keys(match, options))

    def profile(self, matches: Iterable[MatchLike], **options: Any) -> Answer:
        """Where `player`, a name or a list of names, loses equity over these matches.

        It takes the filters, such as `kind="blitz"` or `since="2026-06"`, and `analyze`'s options.
        """
        own = {name: options.pop(name) for name in PROFILE_OPTIONS if name in options}
        files = (match_keys(match, options) for match in matches)
        summaries = [self.ask("summary", file, **keys) for keys, file in files]
        if own.get("html"):  # the page's diagrams are judged again
            own.update({k: v for k, v in options.items() if k in SEARCH_OPTIONS})
        return self._answer(Answer, "profile", {"matches": summaries, **own}, None)

    def ask(self, request: str, file: bytes | None = None, /, **keys: Any) -> dict[str, Any]:
        """Any request of the C library, with its answer as plain values."""
        handle = self._handle
        brief = is_brief(request, {**self._settings, **keys})
        answer = self._run(lambda: ask(handle, request, keys, file), brief)
        pass_on_warnings(answer)
        return answer

    def evaluate(self, boards: ArrayLike) -> NDArray[np.float64]:
        """The five cubeless chances of each board's side on roll, in the order of `Probs`.

        It looks as deep as the engine's `plies`: make the engine with `plies=0` for the net alone.
        """
        given = as_boards(boards)
        probs = np.empty((*given.shape[:-2], 5))
        arguments = self._handle, pointer(given), count_of(given), pointer(probs)
        brief = is_brief("eval", self._settings, probs.size // 5)
        self._run(lambda: call(library.shesh_evaluate_boards, *arguments), brief)
        return probs

    def _call(self, function: Any, *arguments: Any) -> None:
        """For a function that takes the engine first, and may leave a warning in it."""
        handle = self._handle
        if self._callback:
            self._run(lambda: call(function, handle, *arguments))
        else:
            call(function, handle, *arguments)
        warning = library.shesh_engine_warning(handle)
        if warning:
            warnings.warn(warning.decode(errors="replace"), stacklevel=3)

    def _query(
        self,
        kind: type[Kind],
        request: str,
        position: PositionLike,
        dice: Dice,
        options: dict[str, Any],
    ) -> Kind:
        return self._answer(kind, request, *position_keys(position, dice, options))

    def _answer(
        self, kind: type[Kind], request: str, keys: dict[str, Any], file: bytes | None
    ) -> Kind:
        answer = self.ask(request, file, **{**keys, "text": True})
        return kind(answer, answer.pop("text"))

    def _run(self, work: Callable[[], Result], brief: bool = False) -> Result:
        if self._callback:
            return self._callback.run(lambda: interruptibly(self._handle, work))
        if brief and not self._long_calls:  # it would have to wait for them
            return work()
        self._long_calls.append(work)
        try:
            return interruptibly(self._handle, work)
        finally:
            self._long_calls.remove(work)
