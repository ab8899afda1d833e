#!/usr/bin/env python3
"""Prints the best play for a position with dice, through ctypes: best_play.py "start 31"."""
import sys
from ctypes import CDLL, Structure, byref, c_char, c_double, c_int, c_void_p


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 640)]


class Play(Structure):
    _fields_ = [
        ("text", c_char * 64),
        ("steps", c_int * 2 * 4),
        ("step_count", c_int),
        ("plies", c_int),
        ("equity", c_double),
        ("equity_se", c_double),
        ("probs", c_double * 5),
    ]


shesh = CDLL("libshesh.so.0")


def call(name: str, *arguments: object) -> None:
    error = Error()
    if getattr(shesh, name)(*arguments, byref(error)) != 0:
        sys.exit(error.message.decode())


def main(text: str) -> None:
    net, engine, position = c_void_p(), c_void_p(), c_void_p()
    best, count = Play(), c_int()
    call("shesh_net_open", None, byref(net))
    call("shesh_engine_create", net, 0, byref(engine))
    call("shesh_position_parse", text.encode(), byref(position))
    call("shesh_rank_plays", engine, position, byref(best), 1, byref(count))
    print(f"{best.text.decode()} (equity {best.equity:+.3f})" if count else "nothing can move")
    shesh.shesh_position_free(position)
    shesh.shesh_engine_destroy(engine)
    shesh.shesh_net_close(net)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "start 31")
