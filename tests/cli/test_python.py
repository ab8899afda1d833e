"""The Python package, on this build's library. tests/packages tries the wheel."""
import copy
import os
import pickle
import shutil
import signal
import threading
from unittest import mock

import numpy as np
from doors import python, shesh
from support import FIXTURES, ROOT, Case, ask, blocks_in, only_in_full, run

ENGINE = shesh.Engine(plies=0)
RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"


def boards_of_a_game(seed):
    match, boards = shesh.Match(cubeless=True, seed=seed), []
    while not match.over:
        boards.append(match.board)
        match.choose(match.advice(ENGINE))
    return np.array(boards)


class Queries(Case):
    def test_answers_are_the_command_lines(self):
        engine, match = shesh.Engine(), FIXTURES / "version-1/saved.mat"
        self.assertEqual(
            engine.move("start", (3, 1), top=2).json, ask("move", "start", "31", "--top", 2)
        )
        self.assertEqual(engine.cube(RACE, no_tables=True).json, ask("cube", RACE, "--no-tables"))
        self.assertEqual(engine.analyze(match).json, ask("analyze", match))
        self.assertEqual(engine.analyze(match.read_text()).players, engine.analyze(match).players)
        self.assertEqual(repr(engine.eval("start")), run("shesh", "eval", "start").stdout.rstrip())

    def test_a_position_keeps_its_rules_and_draws_itself(self):
        position = shesh.Position("start", 31, cubeless=True, match=np.int64(5))
        self.assertEqual(ENGINE.move(position), ENGINE.move("start 31", cubeless=True, match=5))
        self.assertIn("<svg", position._repr_svg_())
        self.assertEqual(copy.deepcopy(position).pips, [167, 167])

    def test_bad_input_names_its_cause(self):
        for cause, slip in [
            ("not a position", lambda: ENGINE.move("strat", "31")),
            ("unknown key 'plys'", lambda: ENGINE.move("start", "31", plys=1)),
            ("level: ", lambda: shesh.Engine(level="grandmaster")),
            ("nowhere.net", lambda: shesh.Engine("nowhere.net")),
            ("shape", lambda: ENGINE.evaluate(np.zeros((3, 26)))),
            ("whole number", lambda: ENGINE.evaluate(np.full((2, 26), 256))),
            ("dice are from", lambda: shesh.boards_after(shesh.Position().board, (0, 7))),
            ("whole numbers", lambda: shesh.boards_after(shesh.Position().board, (3.7, 1.2))),
            ("dice are from", lambda: shesh.boards_after(shesh.Position().board, (2**32 + 3, 1))),
            ("one pair", lambda: shesh.boards_after(shesh.Position().board, [(3, 1), (2, 1)])),
            ("dice", lambda: ENGINE.move("start", (3.7, 1.2))),
            ("not a roll", lambda: ENGINE.move("start", 3.1)),
            ("threads must", lambda: shesh.Engine(threads=2**32 + 1)),
            ("cache: False is not a path", lambda: shesh.Engine(cache=False)),
            ("null character", lambda: shesh.Engine("fast\0.net")),
            ("seed must", lambda: shesh.Match().restart(2**64 + 1)),
            ("a choice must", lambda: shesh.Match().choose(0.5)),
            ("no options", lambda: shesh.Environment().reset(options={"match": 5})),
            ("a player is", lambda: shesh.duel(None, "casual", 4)),
            ("no choice 99", lambda: shesh.Match().choose(99)),
            ("no choice", lambda: shesh.Match().choose(2**32)),
            ("money play", lambda: shesh.Match(5, jacoby=True)),
        ]:
            self.assertRaisesRegex(shesh.BadInput, cause, slip)

    def test_none_leaves_a_setting_out(self):
        code = "import shesh, sys; shesh.Engine(cache=None, met=None, plies=0).analyze(sys.argv[1])"
        python("-c", code, FIXTURES / "version-1/saved.mat", cwd=self.folder)
        self.assertEqual([*self.folder.iterdir()], [])

    def test_ctrl_c_interrupts_a_call_and_spares_the_next(self):
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()  # it needs the GIL
        self.assertRaises(KeyboardInterrupt, ENGINE.rollout, "start", plies=4, trials=10**6)
        self.assertEqual(ENGINE.move("start", "31").plays[0].play, "8/5 6/5")

    def test_only_a_call_that_may_be_long_starts_a_thread(self):
        def starts_thread(work, *arguments, **options):
            with mock.patch("threading.Thread", wraps=threading.Thread) as thread:
                work(*arguments, **options)
            return thread.called

        board = shesh.Position("1:2 / 2:2").board
        self.assertFalse(starts_thread(ENGINE.move, "start", "31"))
        self.assertFalse(starts_thread(ENGINE.evaluate, board))
        self.assertTrue(starts_thread(ENGINE.evaluate, np.tile(board, (30000, 1, 1))))
        self.assertTrue(starts_thread(shesh.Engine(plies=3).eval, board))
        for option in {"plies": 3}, {"plies": "4"}, {"deep": True}, {"time": 0.01}:
            self.assertTrue(starts_thread(ENGINE.eval, board, **option))


class Arrays(Case):
    def test_batches_agree_with_queries(self):
        boards = [shesh.Position(text).board for text in ("start", RACE)]
        after, counts = shesh.boards_after(boards, [(3, 1), (1, 2)])
        self.assertEqual([*counts], [16, len(ENGINE.legal(RACE, "21").plays)])
        wins = sorted(play.probs.win for play in ENGINE.move("start", "31", top="all").plays)
        np.testing.assert_allclose(sorted(1 - ENGINE.evaluate(after[:16])[:, 0]), wins, atol=1e-5)
        self.assertEqual(
            [*ENGINE.net.inputs(boards)[0, :330]], ENGINE.ask("inputs", position="start")["inputs"]
        )

    def test_threads_share_a_batch_and_change_nothing(self):
        game = boards_of_a_game(1)
        for plies, boards in (0, np.tile(game, (40, 1, 1))), (1, game):
            one, three = (shesh.Engine("fast", threads, plies=plies) for threads in (1, 3))
            alone = [one.evaluate(board) for board in boards]
            np.testing.assert_array_equal(three.evaluate(boards), alone)

    def exported_and_read_back(self, weights):
        folder = self.folder / str(len([*self.folder.iterdir()]))
        run("shesh-bench", "export", folder, "--weights", weights)
        return folder, shesh.Net.from_export(folder)

    def test_an_exported_net_comes_back_with_the_same_judgement(self):
        boards = boards_of_a_game(1)
        for weights in "default", FIXTURES / "version-3/latest.net":
            folder, net = self.exported_and_read_back(weights)
            judged = [shesh.Engine(each, plies=0).evaluate(boards) for each in (net, weights)]
            np.testing.assert_allclose(*judged, atol=2e-3)
            net.save(folder / "again.net")
            self.assertRaises(FileExistsError, net.save, folder / "again.net")

    def test_an_exported_net_keeps_the_score_the_triple_rule_and_its_pruning(self):
        for name, option in ("score", ["--learn-score"]), ("triple", ["--triple", "anywhere"]):
            trainer = "shesh-train", "--preset", "tiny", "--games", 40, "--threads", 1, *option
            run(*trainer, "--out", self.folder / name)
            weights = self.folder / name / "latest.net"
            nets = weights, self.exported_and_read_back(weights)[1]
            keys = {"position": "start", "away": "2-4", "triple": "anywhere", "plies": 1}
            for request, more in ("cube", {}), ("move", {"dice": "43", "top": "all"}):
                answers = [shesh.Engine(net).ask(request, **keys, **more) for net in nets]
                self.assertEqual(*answers)

    def test_without_a_pruning_net_every_reply_is_judged(self):
        folder = self.exported_and_read_back("fast")[0]
        for file in folder.glob("*_pruner*"):
            file.unlink()
        engine = shesh.Engine(shesh.Net.from_export(folder), plies=1)
        self.assertEqual(engine.eval("start").equity, engine.eval("start", breadth="all").equity)

    def test_a_net_that_does_not_fit_is_refused(self):
        layers, biases = [np.zeros((330, 8)), np.zeros((8, 6))], [np.zeros(8), np.zeros(6)]
        self.assertRaisesRegex(
            shesh.BadInput,
            "on 330 inputs",
            shesh.Net.from_layers,
            [layers[0][1:], layers[1]],
            biases,
        )
        layers[1][0, 0] = 3
        self.assertRaisesRegex(
            shesh.BadInput, "layer 1 has a weight of 3", shesh.Net.from_layers, layers, biases
        )


class Games(Case):
    def test_a_match_played_by_text_is_a_flawless_record(self):
        match, decisions = shesh.Match(5, seed=2), set()
        while not match.over:
            decisions.add(match.decision)
            match.choose(match.choices[match.advice(ENGINE)])
        analysis = ENGINE.analyze(match.record)
        self.assertEqual(decisions, {"play", "double", "answer"})
        self.assertEqual(match.result, 1 - 2 * analysis.games[-1].winner)
        self.assertLess(max(player.pr for player in analysis.players), 0.5)
        self.assertRaisesRegex(shesh.BadInput, "match is over", match.choose, 0)

    def test_episodes_repeat_by_seed_and_reward_the_winner(self):
        def episode(environment, seed):
            environment.reset(seed=seed)
            rewards, is_over = [], False
            while not is_over:
                seat = environment.match.seat
                _, reward, is_over, _, _ = environment.step(0)
                rewards.append(reward)
            self.assertEqual(reward, environment.match.result * (1 - 2 * seat))
            return rewards

        against_bot, alone = shesh.Environment("expert"), shesh.Environment()
        self.assertLess(sum(sum(episode(against_bot, seed)) for seed in range(20)), -20)
        self.assertEqual(episode(alone, 5), episode(alone, 5))

    def test_a_duel_takes_out_luck(self):
        self.assertEqual(shesh.duel("expert", ENGINE, 4, cubeless=True, seed=1).raw, 0)
        result = shesh.duel("expert", "intermediate", 60, cubeless=True, seed=1)
        self.assertGreater(result.mean, result.ci95)
        self.assertLess(result.ci95, result.raw_ci95 / 3)
        self.assertLess(shesh.duel(lambda match: 0, "expert", 6, match=3, seed=1).mean, 0.25)

    def test_a_duel_scores_the_games_of_its_seed_with_the_arenas_intervals(self):
        def last(match):
            return len(match.choices) - 1

        players, pairs = (lambda match: match.advice(ENGINE), last), [0, 0]
        match = shesh.Match(cubeless=True)
        for number, seat in (0, 0), (0, 1), (1, 0), (1, 1):
            match.restart(5, number)
            while not match.over:
                match.choose(players[match.seat ^ seat](match))
            pairs[number] += (0.5 - seat) * (match.result - match.luck(ENGINE))
        result = shesh.duel(*players, 4, cubeless=True, seed=5)
        self.assertAlmostEqual(result.mean, sum(pairs) / 2)
        self.assertAlmostEqual(result.ci95, 12.706 * abs(pairs[0] - pairs[1]) / 2)  # Student's t


class Handles(Case):
    def test_a_copy_outlives_its_original(self):
        code = """if True:
            import copy, shesh
            engine, match = copy.copy(shesh.Engine(plies=0)), copy.copy(shesh.Match(seed=1))
            others = [shesh.Engine(plies=1), shesh.Match(7), copy.copy(shesh.Net("fast"))]
            print(engine.eval("start").plies, match.position == shesh.Match(seed=1).position)"""
        self.assertEqual(python("-c", code, timeout=60), "0 True\n")

    def test_a_copy_of_a_match_goes_on_by_itself(self):
        for clone in copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)):
            match, engine = shesh.Match(3, variant="nackgammon"), clone(ENGINE)
            match.choose(1)
            branch, record = clone(match), match.record
            branch.choose(branch.advice(engine))
            self.assertEqual(match.record, record)
            match.choose(match.advice(ENGINE))
            self.assertEqual((match.record, match.position), (branch.record, branch.position))

    def test_a_copy_of_an_environment_goes_on_by_itself(self):
        environment = shesh.Environment("casual")
        environment.reset()
        branch, record = copy.copy(environment), environment.match.record
        branch.step(0)
        self.assertEqual(environment.match.record, record)
        environment.step(0)
        self.assertEqual(environment.match.record, branch.match.record)

    def test_a_child_forked_during_a_call_can_use_the_engine(self):
        code = """if True:
            import ctypes, os, signal, threading, shesh
            engine, busy = shesh.Engine(threads=2, plies=1), threading.Event()

            @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_double, ctypes.c_long)
            def go_on(*progress):
                busy.set()
                return 1

            shesh.library.shesh_engine_watch(engine._handle, go_on, None)
            long_call = {"position": "start", "trials": 10**6, "truncate": 1}
            threading.Thread(target=engine.rollout, kwargs=long_call, daemon=True).start()
            busy.wait()
            if os.fork() == 0:
                signal.alarm(60)
                print(engine.move("start", "31").plays[0].play, flush=True)
                os._exit(0)
            os._exit(os.wait()[1] != 0)"""
        self.assertEqual(python("-c", code), "8/5 6/5\n")


class Warnings(Case):
    def test_they_reach_games_and_duels(self):
        rules = {"triple": "anywhere", "cubeless": True, "seed": 1}
        old = shesh.Engine(weights=FIXTURES / "version-3/latest.net", plies=0)

        def episode():
            environment = shesh.Environment(old, **rules)
            environment.reset()
            environment.step(0)

        for play in (
            lambda: shesh.Match(**rules).advice(old),
            lambda: shesh.duel(old, lambda match: 0, 4, **rules),
            episode,
        ):
            self.assertWarnsRegex(UserWarning, "misjudges triple wins", play)


class Manual(Case):
    def test_every_example_prints_what_it_says(self):
        shutil.copy(FIXTURES / "version-1/saved.mat", self.folder / "match.mat")
        examples = list(blocks_in("python.md", "python"))
        self.assertGreater(len(examples), 3)
        for code, printed in examples:
            lines = python("-c", code, cwd=self.folder).splitlines()
            self.assertEqual([line for line in lines if line in printed], printed)

    @only_in_full
    def test_td_gammon_learns(self):
        lines = python(ROOT / "bindings/examples/td_gammon.py", 2000).splitlines()
        self.assertGreater(float(lines[0].split("(")[1].split()[0]), -1.5)  # random: -2.7
