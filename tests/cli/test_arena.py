import json
import os
import re
import signal
from pathlib import Path

from support import FULL, ROOT, Case, ask, ask_lines, gnubg, needs_gnubg, outline, run
from support import started, wait_until

EXAMPLE = f"python3 {ROOT}/bindings/examples/hitter_bot.py"


def is_running(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and status.read_text().split(") ")[1][0] != "Z"


def port_of(server):
    return int(re.search(r"port (\d+)", server.stderr.readline())[1])


class Arena(Case):
    def test_each_pair_begins_from_the_next_start_and_is_reported_by_kind(self):
        starts = self.folder / "starts.jsonl"
        starts.write_text(
            '{"position": "1:1 / 6:1", "kind": "won"}\n\n# two games each\n'
            '{"position": "13:2 6:3 / 13:2 6:3 31", "kind": "race"}\n6:1 / 6:1\n'
        )
        options = [
            "--plies",
            0,
            "--cubeless",
            "--games",
            8,
            "--starts",
            starts,
            "--save",
            self.folder,
        ]
        result = ask("arena", "shesh", "random", *options)
        self.assertEqual(
            [(k["kind"], k["games"]) for k in result["kinds"]], [("won", 4), ("race", 2)]
        )
        self.assertAlmostEqual(result["kinds"][0]["ppg"], 0)
        first = ask("analyze", self.folder / "game-000003.mat")["games"][0]["decisions"][0]
        self.assertEqual((first["player"], first["dice"]), (0, [3, 1]))
        self.assertEqual(ask("show", first["xgid"])["checkers"], "13:2 6:3 / 13:2 6:3")
        starts.write_text("start\njunk\n")
        self.refused("line 2", "shesh", "arena", "shesh", "random", "--starts", starts)

    def test_the_example_bot_beats_random_play(self):
        result = ask("arena", f"exec={EXAMPLE}", "random", "--games", 60, "--seed", 1)
        self.assertEqual((result["games"], len(result["seconds_per_decision"])), (60, 2))
        self.assertGreater(result["ppg"], result["ppg_ci95"])

    def test_deeper_luck_narrows_the_interval_of_the_same_games(self):
        duel = "arena shesh shesh --plies 1 --cubeless --no-duplicate --games 100 --seed 1".split()
        glance, deeper = (ask(*duel, "--luck-plies", plies) for plies in (0, 1))
        self.assertEqual(deeper["ppg_raw"], glance["ppg_raw"])
        self.assertLess(deeper["ppg_ci95"], glance["ppg_ci95"])
        self.assertLess(abs(deeper["ppg"]), 2 * deeper["ppg_ci95"])

    def test_a_round_robin_ranks_its_bots(self):
        bots = ["heuristic", "shesh,plies=0", "random"]
        result = ask("arena", *bots, "--games", 100, "--cubeless", "--seed", 1)
        ratings = [entry["rating"] for entry in result["ratings"]]
        self.assertTrue(ratings[1] > ratings[0] > ratings[2])
        self.assertIn("Rating", run("shesh", "arena", *bots, "--games", 4, "--match", 3).stdout)

    def test_faults_are_named_and_results_kept(self):
        for command, cause in [
            ("""yes '{"play": "24/1", "double": false, "take": true}'""", "illegal"),
            ("yes hello", "answered 'hello'"),
            ("sleep 100,timeout=200ms", "no answer within"),
            ("exit 3", "exited"),
        ]:
            result = ask("arena", "random", f"exec={command}", status=1)
            self.assertRegex(result["error"], f"failed at XGID=.*{cause}")
            self.assertEqual(result["games"], 0)
        tiring = f"exec=sed -u 500q | {EXAMPLE} | sed -u '500s/.*/oops/'"
        result = ask("arena", "heuristic", tiring, "--threads", 1, "--seed", 1, status=1)
        self.assertGreater(result["games"], 1)

    def test_no_child_outlives_the_arena(self):
        for ending in signal.SIGINT, signal.SIGKILL:
            note = self.folder / ending.name
            sleeper = f"exec=sleep 100 & echo $! >{note}; wait"
            with started("shesh", "arena", "random", sleeper, "--threads", 1) as arena:
                wait_until(lambda: note.exists() and note.read_text())
                self.assertTrue(is_running(int(note.read_text())))
                arena.send_signal(ending)
                wait_until(lambda: not is_running(int(note.read_text())), 10)

    def test_ctrl_c_prints_the_result_so_far(self):
        endless = "shesh arena heuristic random --games 100M --json".split()
        with started(*endless, "--save", self.folder) as arena:
            wait_until(lambda: len(os.listdir(self.folder)) > 4)
            arena.send_signal(signal.SIGINT)
            self.assertEqual(json.load(arena.stdout)["games"], len(os.listdir(self.folder)))

    def test_our_external_player_plays_as_we_do(self):
        with started("shesh", "external", 0, "--plies", 1) as server:
            bots = ["shesh,plies=1", f"external=127.0.0.1:{port_of(server)}"]
            result = ask("arena", *bots, "--match", 5, "--games", 4)
        self.assertEqual((result["win_rate_raw"], result["ppg_raw"]), (0.5, 0))


def decisions_in(files):
    lines = run("shesh", "analyze", *files, "--plies", 0, "--json").stdout.splitlines()
    return [
        (analysis["players"][decision["player"]]["name"], decision)
        for analysis in map(json.loads, lines)
        for game in analysis["games"]
        for decision in game["decisions"]
    ]


@needs_gnubg
class RealOpponent(Case):
    def test_the_adapter_gets_what_hint_says(self):
        for name, rules in ("money", ["--games", 30]), ("match", ["--match", 5, "--games", 30]):
            duel = (
                "gnubg,plies=0,name=gnu shesh,plies=0,noise=0.08 --no-luck --no-duplicate --seed 1"
            )
            ask("arena", *duel.split(), *rules, "--save", self.folder / name)
        theirs = [
            decision
            for player, decision in decisions_in(sorted(self.folder.glob("*/*")))
            if player == "gnu"
        ]
        chosen = []
        for kind, count in ("take", 100), ("double", 200), ("play", 500):
            of_kind = [decision for decision in theirs if decision["kind"] == kind]
            count = min(count, 500 - len(chosen))
            chosen += of_kind[:: max(len(of_kind) // count, 1)][:count]
        self.assertEqual(len(chosen), 500)
        for pattern in r":0:0:0:0:\d+$", r":1:5:\d+$", r":4:\d:0:5:\d+$|:\d:4:0:5:\d+$":
            self.assertTrue(any(re.search(pattern, decision["xgid"]) for decision in chosen))

        ids = ask_lines("show", [decision["xgid"].replace(":D:", ":00:") for decision in chosen])
        output = gnubg(
            "set evaluation chequerplay evaluation plies 0\n"
            "set evaluation cubedecision evaluation plies 0\n"
            "set beavers 0\nset player 0 human\n"
            + "".join(f"set gnubgid {id['gnubg_id']}\nhint 2\nshow prompt\n" for id in ids)
        )
        hints = output.split("The prompt is")[:-1]
        self.assertEqual(len(hints), 500)
        for decision, hint in zip(chosen, hints):
            with self.subTest(decision=decision):
                self.expect_agreement(decision, hint)

    def expect_agreement(self, decision, hint):
        if decision["kind"] == "play":
            plays = re.findall(r"0-ply +(.*?) +Eq\.: +(\S+)", hint)
            if plays[0][1] != plays[1][1] and plays[0][0] != decision["made"]:
                respelled = ask("rollout", decision["xgid"], "--play", plays[0][0], "--trials", 1)
                self.assertEqual(respelled["plays"][0]["play"], decision["made"])
            return
        equity = {
            name: float(value)
            for name, value in re.findall(
                r"\d\. (No double|Double, take|Double, pass) +(\S+)", hint
            )
        }
        taken, passed = equity["Double, take"], equity["Double, pass"]
        if decision["kind"] == "take":
            margin, positive = passed - taken, "take"
        else:
            margin, positive = min(taken, passed) - equity["No double"], "double"
        if abs(margin) > 0.0015:  # the figures are printed to three places
            self.assertEqual(decision["made"] == positive, margin > 0)

    def test_it_can_use_us_as_a_player_from_either_seat(self):
        sessions = [
            ("new match 7\n", []),
            (
                "set automatic game off\nnew session\n" + "new game\n" * 19,
                ["--jacoby", "--beavers"],
            ),
        ]
        for seat in 0, 1:
            for commands, rules in sessions:
                file = self.folder / "played.mat"
                with started("shesh", "external", 0, "--plies", 1, *rules) as server:
                    gnubg(
                        f"set display off\nset seed 1\nset player {1 - seat} gnubg\n"
                        f"set player {1 - seat} chequerplay evaluation plies 0\n"
                        f"set player {1 - seat} cubedecision evaluation plies 0\n"
                        f"set player {seat} external 127.0.0.1:{port_of(server)}\n"
                        f"{commands}export match mat {file}"
                    )
                games = ask("analyze", file, "--plies", 0)["games"]
                file.unlink()
                totals = [
                    sum(game["points"] for game in games if game["winner"] == side)
                    for side in (0, 1)
                ]
                self.assertTrue(len(games) == 20 if rules else max(totals) >= 7)
                self.assertEqual([game["flags"] for game in games], [[]] * len(games))
                ours = [
                    decision
                    for game in games
                    for decision in game["decisions"]
                    if (decision["player"], decision["kind"]) == (seat, "play")
                ]
                picks = ask_lines("move", [play["xgid"] for play in ours], "--plies", 1, *rules)
                self.assertEqual(
                    [play["made"] for play in ours], [pick["plays"][0]["play"] for pick in picks]
                )

    def test_it_is_scored_under_the_rules_of_each_line(self):
        too_good = "XGID=dBBBBBB--C--c------bbbb---"
        file = self.folder / "cubes"
        lines = [
            {"position": f"{too_good}:0:0:1:00:0:0:{jacoby}:0:10", "no_double": kept}
            for jacoby, kept in ((0, 1.5), (1, 0.5))
        ]
        cashed = {"double_take": 3, "double_pass": 1}
        file.write_text("".join(json.dumps(line | cashed) + "\n" for line in lines))
        options = "--bot gnubg,plies=0 --threads 1".split()
        self.assertEqual(ask("score", file, *options, program="shesh-bench")["loss"], 0)

    def test_the_comparison_script_prints_its_tables(self):
        script = [ROOT / "scripts/compare", "--plies", 0, "--scale", 0.002]
        self.assertRegex(run(*script, "games").stdout, r"\| 0 \| 7-point matches \| 4 \|.*% ± ")

    def test_it_is_rated_on_the_yardstick(self):
        bots = "--bot", "gnubg,plies=0", "--bot", "heuristic", "--decisions", 300
        theirs, heuristic = ask("rate", *bots, program="shesh-bench")["bots"]
        for part in "money", "match":
            self.assertLess(theirs[part]["pr"], heuristic[part]["pr"] / 3)

    def test_match_files_pass_both_ways(self):
        for name, rules in ("match", ["--match", 7]), ("game", ["--beavers"]):
            bots = [f"shesh,plies=0,noise=0.2,name={player}" for player in ("North", "South")]
            options = f"--games {20 if FULL else 3} --no-luck --seed 2".split()
            ask("arena", *bots, *rules, *options, "--save", self.folder / name)
        for ours in sorted(self.folder.glob("*/*.mat")):
            sgf, mat_back, sgf_back = (
                ours.with_suffix(end) for end in (".sgf", ".2.mat", ".2.sgf")
            )
            run("shesh", "convert", ours, sgf)
            # It ignores the file's tag, and under Jacoby fewer plays count as decisions.
            gnubg(f"set jacoby off\nimport mat {ours}\nsave match {sgf_back}")
            gnubg(f"load match {sgf}\nexport match mat {mat_back}")
            files = ours, mat_back, sgf_back
            outlines = [outline(ask("analyze", file, "--plies", 0)) for file in files]
            plays = [
                [
                    (decision["xgid"][:31], decision["made"])
                    for _, decision in decisions_in([file])
                    if decision["kind"] == "play"
                ]
                for file in files
            ]
            self.assertEqual(outlines[1:], outlines[:1] * 2)
            self.assertEqual(plays[1:], plays[:1] * 2)
