#!/usr/bin/env python3
"""td_gammon.py [GAMES]: trains a small net by TD(0) in NumPy, imports it, and measures it."""
import sys
from typing import Any

import numpy as np

import shesh

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 20000
INPUTS, HIDDEN, RATE = 330, 80, 0.02
POINTS = np.array([1, 2, 3, -1, -2, -3])  # of the six outputs, for the side that has just played

random = np.random.default_rng(1)
first, second = random.normal(0, 0.05, (INPUTS, HIDDEN)), random.normal(0, 0.05, (HIDDEN, 6))
first_bias, second_bias = np.zeros(HIDDEN), np.zeros(6)
encoder = shesh.Net()


def forward(inputs: Any) -> Any:
    hidden = np.clip(inputs @ first + first_bias, 0, 8)
    odds = np.exp(hidden @ second + second_bias)
    return hidden, odds / odds.sum(-1, keepdims=True)


def learn(inputs: Any, target: Any) -> None:
    hidden, chances = forward(inputs)
    error = RATE * (target - chances)
    back = (second @ error) * (hidden > 0)
    active = inputs.nonzero()[0]
    first[active] = np.clip(first[active] + np.outer(inputs[active], back), -1, 1)
    first_bias[:] = np.clip(first_bias + back, -1, 1)
    second[:] = np.clip(second + np.outer(hidden, error), -1.99, 1.99)
    second_bias[:] = np.clip(second_bias + error, -1.99, 1.99)


environment = shesh.Environment(seed=1)
for _ in range(GAMES):
    info = environment.reset()[1]
    last, last_seat, is_over = None, 0, False
    while not is_over:
        inputs = encoder.inputs(info["after"])[:, :INPUTS]
        chances = forward(inputs)[1]
        best = int(np.argmax(chances @ POINTS))
        if last is not None:  # forced plays are made for us, so a seat may choose twice running
            learn(last, np.roll(chances[best], 3 * (info["seat"] != last_seat)))
        last, last_seat = inputs[best], info["seat"]
        _observation, reward, is_over, _truncated, info = environment.step(best)
    learn(last, POINTS == reward)

net = shesh.Net.from_layers([first, second], [first_bias, second_bias])
for level in "beginner", "expert":
    print(level, shesh.duel(shesh.Engine(net, plies=0), level, 200, cubeless=True, seed=1))
