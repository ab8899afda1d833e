#!/usr/bin/env python3
"""A bot for the arena that hits what it can and leaves few blots.

    shesh arena "exec=python3 hitter_bot.py" heuristic

It leaves the rules to `shesh legal`; set SHESH if that program is not on the PATH.
"""
import base64
import json
import os
import subprocess
import sys

# The arena ends the XGID of a game without a cube in ":0", which is ambiguous without --cubeless.
# The cube makes no difference to which plays are legal.
rules = subprocess.Popen(
    [os.environ.get("SHESH", "shesh"), "legal", "-", "--cubeless"],
    text=True,
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
)


def own_checkers(after: str) -> list[int]:
    """Points 1 to 24 and the bar of the side that has just played, from a Position ID."""
    bits = int.from_bytes(base64.b64decode(after + "=="), "little")
    return [len(ones) for ones in f"{bits:080b}"[::-1].split("0")[:25]]


def merit(play: dict[str, str]) -> int:
    counts = own_checkers(play["after"])
    made_at_home = sum(count > 1 for count in counts[2:7])
    return 3 * play["play"].count("*") + 2 * made_at_home - 2 * counts.count(1) - sum(counts)


def choose(xgid: str) -> str:
    assert rules.stdin and rules.stdout
    print(xgid, file=rules.stdin, flush=True)
    return str(max(json.loads(rules.stdout.readline())["plays"], key=merit)["play"])


for line in sys.stdin:
    question, xgid = line.split()
    answers: dict[str, object] = {"double": {"double": False}, "take": {"take": True}}
    print(json.dumps(answers.get(question) or {"play": choose(xgid)}), flush=True)
