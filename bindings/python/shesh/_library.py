"""shesh.h, through ctypes, which releases the GIL for every call."""
from __future__ import annotations

import ctypes
import json
import operator
import sys
import warnings
from ctypes import byref, c_char, c_char_p, c_int, c_longlong, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Mapping

BAD_INPUT, CANCELLED = 2, 3
PLACES, MAX_PLAYS = 26, 3060
LARGEST_INT, LARGEST_SEED = 2**31 - 1, 2**63 - 1


class Error(Exception):
    """Something failed, with the message that the command line would give."""

    status = 1


class BadInput(Error, ValueError):
    """A position, play, option or file is wrong."""


class Failure(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char * 640)]


FILE_NAME = {"win32": "shesh.dll", "darwin": "libshesh.dylib"}.get(sys.platform, "libshesh.so")
library = ctypes.CDLL(str(Path(__file__).with_name(FILE_NAME)))
library.shesh_version.restype = library.shesh_engine_warning.restype = c_char_p
library.shesh_match_look.restype = library.shesh_match_position.restype = c_void_p
library.shesh_match_restart.argtypes = [c_void_p, c_longlong, c_int, c_void_p]


def call(function: Any, *arguments: Any) -> None:
    """For a function that ends with a shesh_error."""
    failure = Failure()
    if function(*arguments, byref(failure)):
        kind = BadInput if failure.status == BAD_INPUT else Error
        error = kind(failure.message.decode(errors="replace"))
        error.status = failure.status
        raise error


def make(function: Any, *arguments: Any) -> c_void_p:
    """For one that gives a pointer just before that."""
    pointer = c_void_p()
    call(function, *arguments, byref(pointer))
    return pointer


def take(pointer: c_void_p, size: int = -1) -> bytes:
    content = ctypes.string_at(pointer, size)
    library.shesh_free(pointer)
    return content


def whole(name: str, value: Any, low: int, high: int) -> int:
    """For an argument that goes to C as a number, which ctypes would wrap round if it is huge."""
    try:
        if low <= (number := operator.index(value)) <= high:
            return number
    except TypeError:
        pass
    raise BadInput(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def c_text(text: str) -> bytes:
    if "\0" in text:  # C would read only what comes before it
        raise BadInput(f"{text!r} has a null character")
    return text.encode(errors="surrogateescape")


def pass_on_warnings(answer: Mapping[str, Any]) -> None:
    for each in answer, *answer.get("answers", []):
        for warning in each.get("warnings", []):
            warnings.warn(warning, stacklevel=3)


def to_json(keys: Mapping[str, Any]) -> bytes:
    """NumPy's numbers and arrays count as plain ones, and a position as its text."""
    return json.dumps(
        keys, default=lambda v: v.tolist() if hasattr(v, "tolist") else str(v)
    ).encode()


def ask(
    engine: c_void_p | None, request: str, keys: Mapping[str, Any], file: bytes | None = None
) -> dict[str, Any]:
    size = c_size_t(len(file or b""))
    text = make(library.shesh_ask, engine, c_text(request), to_json(keys), file, size)
    return dict(json.loads(take(text)))
