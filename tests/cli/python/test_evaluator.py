"""Engine(evaluator=...): anyone's net in the search."""
import copy
import json
import os
import signal
import threading

import numpy as np
from doors import shesh
from support import FIXTURES, FULL, Case, run

OURS = shesh.Engine(threads=1, plies=0, no_tables=True)
MATCH = FIXTURES / "version-1/saved.mat"
RACE = "10:3 5:3 4:2 / 9:4 5:3 4:2"


def by_pips(boards, scale=12):
    pips = boards @ np.arange(26)
    chances = np.zeros((len(boards), 5))
    chances[:, 0] = 1 / (1 + np.exp((pips[:, 0] - pips[:, 1] - 4) / scale))
    return chances


def more_cautious(boards):
    return by_pips(boards, 13)


class Search(Case):
    def test_our_own_net_chooses_as_the_whole_search_does_in_large_batches(self):
        sizes, count = [], 200 if FULL else 4

        def ours(boards):
            sizes.append(len(boards))
            return OURS.evaluate(boards)

        outside, inside = shesh.Engine(evaluator=ours), shesh.Engine(threads=1, breadth="all")
        lines = run("shesh-bench", "positions", "--count", 2 * count, "--plies", 0, "--seed", 1)
        rolled = [row for row in map(json.loads, lines.stdout.splitlines()) if row.get("dice")]
        self.assertGreaterEqual(len(rolled), count)
        for row in rolled[:count]:
            found, expected = (
                engine.move(row["position"], row["dice"], cubeless=True, plies=2, top="all").plays
                for engine in (outside, inside)
            )
            losses = {play.play: play.loss for play in expected}
            self.assertLess(losses[found[0].play], 2e-5, row)  # unless it is a tie, it is the same
            self.assertAlmostEqual(found[0].equity, expected[0].equity, delta=2e-4)
        self.assertGreater(np.mean(sizes), 100)

    def test_it_is_the_function_that_judges_on_any_number_of_threads(self):
        board = shesh.Position(RACE).board
        engine = shesh.Engine(evaluator=by_pips, plies=0)
        np.testing.assert_allclose(engine.evaluate([board]), by_pips(board[None]), atol=1e-6)
        many = shesh.Engine(evaluator=by_pips, threads=3)
        self.assertEqual(many.cube(RACE, match=5), copy.copy(engine).cube(RACE, match=5, plies=2))
        self.assertNotEqual(many.cube(RACE), shesh.Engine().cube(RACE))
        self.assertLess(shesh.duel(engine, "expert", 8, cubeless=True, seed=1).mean, -0.5)

    def test_impossible_gammons_leave_the_wins_alone(self):
        engine = shesh.Engine(evaluator=lambda boards: [[0.6, 0.7, 0.1, 0.2, 0.3]] * len(boards))
        for position, expected in ("start", [0.6, 0.6, 0.1, 0.2, 0.2]), (RACE, [0.6, 0, 0, 0, 0]):
            probs = engine.eval(position, plies=0).json["probs"]
            np.testing.assert_allclose([*probs.values()], expected, atol=1e-5)

    def test_a_net_that_is_being_trained_is_asked_afresh(self):
        chances = [0.5, 0, 0, 0, 0]
        engine = shesh.Engine(evaluator=lambda boards: [chances] * len(boards), plies=0)
        for chances[0] in 0.25, 0.75:
            self.assertAlmostEqual(engine.eval("start").probs.win, chances[0])


class Faults(Case):
    def test_an_exception_comes_back_from_every_kind_of_call(self):
        calls_left = 0

        def tiring(boards):
            nonlocal calls_left
            calls_left -= 1
            return by_pips(boards) if calls_left > 0 else {}["tired"]

        for threads in 1, 2:
            engine = shesh.Engine(evaluator=tiring, threads=threads, plies=1)
            for ask in (
                lambda: engine.move("start", "31", plies=4),
                lambda: engine.rollout("start", trials=10**6),
                lambda: engine.analyze(MATCH),
                lambda: engine.evaluate(shesh.boards_after(shesh.Position().board, (3, 1))[0]),
                lambda: shesh.duel(engine, "casual", 4),
            ):
                calls_left = 3
                self.assertRaisesRegex(KeyError, "tired", ask)
            calls_left = 1000
            self.assertEqual(engine.cube(RACE), shesh.Engine(evaluator=by_pips, plies=1).cube(RACE))

    def test_nonsense_is_named(self):
        for cause, function in [
            (r"shape \(1, 5\), not \(1, 6\)", lambda boards: np.zeros((len(boards), 6))),
            ("not None", lambda boards: None),
            ("array of numbers", lambda boards: "good"),
            ("gave nan, which is not a chance .* XGID=", lambda boards: by_pips(boards) * np.nan),
            ("gave -2, ", lambda boards: np.full((len(boards), 5), -2)),
            ("its own engine", lambda boards: engine.evaluate(boards)),
        ]:
            engine = shesh.Engine(evaluator=function)
            self.assertRaisesRegex(shesh.BadInput, cause, engine.eval, "start")
        self.assertRaisesRegex(shesh.BadInput, "is a function", shesh.Engine, evaluator="fast")
        self.assertRaisesRegex(shesh.BadInput, "weights", shesh.Engine, "fast", evaluator=by_pips)

    def test_ctrl_c_interrupts_it(self):
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        engine = shesh.Engine(evaluator=by_pips, plies=4)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, shesh.duel, engine, engine, 1000)
        self.assertEqual(engine.eval(RACE, plies=1).plies, 1)


class Files(Case):
    def test_a_cache_keeps_evaluators_apart(self):
        def players(evaluator, **settings):
            return shesh.Engine(evaluator=evaluator, plies=0, **settings).analyze(MATCH).players

        evaluators = None, by_pips, more_cautious
        for evaluator in 2 * evaluators:
            self.assertEqual(players(evaluator, cache=self.folder), players(evaluator))
        self.assertEqual(len([*self.folder.iterdir()]), len(evaluators))

    def test_only_the_same_evaluator_resumes_a_rollout(self):
        def resume(evaluator):
            return shesh.Engine(evaluator=evaluator, resume=path).ask("rollout", trials=2)

        path = self.folder / "race.rollout"
        shesh.Engine(evaluator=by_pips, save=path).rollout(RACE, trials=2, seed=1)
        for other in None, more_cautious:
            self.assertRaisesRegex(shesh.BadInput, "another net", resume, other)
        self.assertRaises(ZeroDivisionError, resume, lambda boards: 1 / 0)
        whole = shesh.Engine(evaluator=by_pips).ask("rollout", position=RACE, trials=4, seed=1)
        self.assertEqual(resume(by_pips), whole)
