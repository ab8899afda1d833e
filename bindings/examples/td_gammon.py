#!/usr/bin/env python3
"""td_gammon.py [GAMES]: trains Tesauro's 198-input net by TD(0) in NumPy, gives it shesh's search,
and measures it."""
import sys
from typing import Any

import numpy as np

import shesh

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
INPUTS, HIDDEN, RATE = 198, 80, 0.02
UNITS = np.array([[n > 0, n > 1, n > 2, max(n - 3, 0) / 2] for n in range(16)])  # for n checkers

random = np.random.default_rng(1)
first, second = random.normal(0, 0.05, (INPUTS, HIDDEN)), random.normal(0, 0.05, (HIDDEN, 5))


def encode(boards: Any) -> Any:
    points = UNITS[boards[:, :, 1:25]].reshape(len(boards), -1)
    turn = np.tile([1, 0], (len(boards), 1))  # the first side is always on roll, so this is a bias
    return np.hstack([points, boards[:, :, 25] / 2, boards[:, :, 0] / 15, turn])


def forward(inputs: Any) -> Any:
    hidden = np.maximum(inputs @ first, 0)
    return hidden, 1 / (1 + np.exp(-hidden @ second))


def evaluate(boards: Any) -> Any:
    """For the side on roll: wins, gammons and backgammons won, gammons and backgammons lost."""
    return forward(encode(boards))[1]


def learn(board: Any, target: Any) -> None:
    inputs = encode(board[None])[0]
    hidden, chances = forward(inputs)
    error = RATE * (target - chances)
    active = inputs.nonzero()[0]
    first[active] += np.outer(inputs[active], (second @ error) * (hidden > 0))
    second[:] += np.outer(hidden, error)


def for_other_side(chances: Any) -> Any:
    return np.array([1 - chances[0], *chances[3:], *chances[1:3]])


environment = shesh.Environment(seed=1)
for _ in range(GAMES):
    info = environment.reset()[1]
    last, last_seat, is_over = None, 0, False
    while not is_over:
        chances = evaluate(info["after"])  # for the opponent, who rolls next
        best = int(np.argmin(chances @ [2, 1, 1, -1, -1]))
        if last is not None:  # forced plays are made for us, so a seat may choose twice running
            is_same_seat = info["seat"] == last_seat
            learn(last, chances[best] if is_same_seat else for_other_side(chances[best]))
        last, last_seat = info["after"][best], info["seat"]
        _observation, reward, is_over, _truncated, info = environment.step(best)
    learn(last, np.array([reward < 0, reward < -1, reward < -2, reward > 1, reward > 2]))

for plies in 0, 1:
    engine = shesh.Engine(evaluator=evaluate, plies=plies, breadth="normal")
    result = shesh.duel(engine, "expert", 200, cubeless=True, seed=1)
    print(f"With plies={plies}, against the expert: {result}")
print(shesh.Engine(evaluator=evaluate).move("start", "31", top=3))
