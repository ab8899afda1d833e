import json
import os
import random
import re
import shutil
import signal
import subprocess
import time
import unittest

from support import (
    BUILD,
    Case,
    FIXTURES,
    FULL,
    ask,
    ask_lines,
    only_in_full,
    run,
    started,
    wait_until,
)

SMALL = ["--preset", "tiny", "--batch", 256, "--seed", 1]
ONCE = ["--checkpoint-every", "1h"]
HAS_MPI = shutil.which("mpirun") and b"libmpi" in (BUILD / "shesh-train").read_bytes()
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]


class Run(Case):
    def train(self, *arguments):
        return ask("--out", self.folder, *arguments, program="shesh-train")

    def metrics(self):
        file = self.folder / "metrics.jsonl"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


class Training(Run):
    def test_a_run_is_kept_resumed_and_played(self):
        self.assertEqual(self.train(*SMALL, *ONCE, "--games", 200, "--triple", "off")["games"], 200)
        self.refused("already holds a run", "shesh-train", "--out", self.folder)
        self.refused("--lambda", "shesh-train", "--out", self.folder, "--resume", "--lambda", 0)
        self.train("--resume", *ONCE, "--games", 100)
        self.assertEqual([line["games"] for line in self.metrics()], [200, 300])
        self.assertIn("300 games and", (self.folder / "report.html").read_text())
        duel = run(
            "shesh", "arena", self.folder / "latest.net", "random", "--plies", 0, "--games", 4
        )
        self.assertIn("trained with --triple off", duel.stderr)

    def test_the_command_that_began_a_run_resumes_it_and_no_other_preset_does(self):
        command = ["--preset", "standard", "--pruner", 32, "--games", 10]
        self.train(*command)
        self.assertEqual(self.train(*command, "--resume")["games"], 20)
        self.refused(
            "--hidden", "shesh-train", "--out", self.folder, "--resume", "--preset", "tiny"
        )

    def test_a_timed_run_ends_at_its_first_step_past_the_budget(self):
        result = self.train(*SMALL, "--time", "2s", "--checkpoint-every", "1ms")
        *earlier, last = self.metrics()
        self.assertTrue(result["finished"] and last["seconds"] >= 2 and len(earlier) > 1)
        self.assertLess(earlier[-2]["seconds"], 2)
        self.assertLess(last["rate"], 0.05 * max(line["rate"] for line in earlier))

    def test_a_short_run_has_a_curve_and_another_can_be_laid_over_it(self):
        other = self.folder / "<other>"
        ask("--out", other, *SMALL, "--games", 50, program="shesh-train")
        blind = ["--warm-up", 0, "--surprise-starts", 0.9]
        self.train(*SMALL, *blind, "--time", "4s", "--overlay", other)
        self.assertGreater(len(self.metrics()), 1)
        self.train("--resume", "--games", 1500, "--overlay", other)
        report = (self.folder / "report.html").read_text()
        for part in r'\u003cother>", "metrics": [{"games": 50,', "back game":
            self.assertIn(part, report)
        self.refused("is no run", "shesh-train", "--out", other, "--resume", "--overlay", "none")

    def test_the_recorded_options_train_the_same_net(self):
        self.train(*SMALL, "--games", 100)
        options = shutil.move(self.folder / "options.txt", self.folder / "mine.txt")
        before = ask("eval", "start", "--weights", self.folder / "latest.net")
        self.train("--overwrite", "--options", options, "--games", 100, "--threads", 1)
        self.assertEqual(ask("eval", "start", "--weights", self.folder / "latest.net"), before)

    def test_every_preset_can_learn_from_the_default_net(self):
        presets = re.search(r"--preset (\S+\|\S+)", run("shesh-train", "--help").stdout)[1]
        self.assertGreaterEqual(presets.count("|"), 4)
        for preset in presets.split("|"):
            result = self.train(
                "--overwrite", "--from", "default", "--preset", preset, "--games", 60
            )
            self.assertGreater(result["steps"], 0, preset)

    def test_a_net_goes_on_from_its_own_weights_to_copy_a_teacher(self):
        teacher = FIXTURES / "version-1" / "latest.net"  # so weak that self-play leads elsewhere
        lines = run("shesh-bench", "positions", "--count", 40, "--plies", 0, "--seed", 1).stdout
        positions = [json.loads(line)["position"] for line in lines.splitlines()]

        def distance(*nets):
            answers = (ask_lines("eval", positions, "--weights", net, "--plies", 0) for net in nets)
            return sum(abs(a["cubeless"] - b["cubeless"]) for a, b in zip(*answers))

        def taught(games):
            copying = ["--from", "fast", "--teacher", teacher, "--distil", 1, "--batch", 256]
            self.train(*copying, *ONCE, "--overwrite", "--seed", 1, "--games", games)
            return self.folder / "latest.net"

        self.assertEqual(distance(taught(1), "fast"), 0)
        self.assertLess(distance(taught(200), teacher), distance("fast", teacher) / 2)
        resume = "shesh-train", "--out", self.folder, "--resume"
        self.refused("--teacher cannot", *resume, "--teacher", "fast")

    def test_a_net_with_a_long_history_remembers_its_latest_commands(self):
        self.train(*SMALL, *ONCE, "--games", 1)
        for games in range(2, 7):
            self.train("--resume", *["--seed", 1] * 25, "--games", games)
        history = (self.folder / "options.txt").read_text().splitlines()[0]
        self.assertRegex(history, r"^# shesh-train \.\.\.; .*--games 5; .* --games 6$")

    def test_a_wider_net_starts_where_the_narrow_one_left_off(self):
        narrow = FIXTURES / "version-1" / "latest.net"
        self.train("--from", narrow, "--hidden", 96, "--pruner", 64, "--learn-cube", "--games", 1)
        wide = self.folder / "latest.net"
        sizes = [
            ask("export", self.folder / "layers", "--weights", net, program="shesh-bench")[
                "weights"
            ]
            for net in (narrow, wide)
        ]
        self.assertGreater(sizes[1], 2 * sizes[0])
        self.assertEqual(*(ask("cube", "start", "--weights", net) for net in (narrow, wide)))

    def test_a_run_learns_the_score_and_every_triple_rule(self):
        def wins(*table):
            net = ["--weights", self.folder / "latest.net", "--plies", 0]
            answer = run("shesh", "eval", "start", *net, *table, "--json")
            self.assertEqual(answer.stderr, "")
            return json.loads(answer.stdout)["probs"]["win"]

        self.train(*SMALL, *ONCE, "--learn-score", "--warm-up", 0, "--games", 60)
        tables = [], ["--away", "dmp"], ["--away", "gammon-go"], ["--triple", "anywhere"]
        self.assertEqual(len({wins(*table) for table in tables}), len(tables))
        self.assertIn("learn-cube = yes", (self.folder / "options.txt").read_text())
        self.assertIn("gammon-go", (self.folder / "report.html").read_text())
        self.assertEqual(self.train("--resume", *ONCE, "--games", 10)["games"], 70)

        layers = self.folder / "layers"
        ask("export", layers, "--weights", self.folder / "latest.net", program="shesh-bench")
        for name in "_cube", "_heads", "_traits", "_stakes2":
            self.assertTrue((layers / f"weights{name}.npy").exists(), name)

    def test_the_gap_to_rollouts_is_small_for_the_shipped_net_and_large_for_a_young_one(self):
        lines = self.folder / "lines.txt"
        lines.write_text("6:5 5:5 4:5 / 8:4 6:4 5:4 4:3\n9:3 6:4 5:4 4:4 / 7:5 6:5 5:5\n")

        def gaps(*options):
            fixed = ["--trials", 36, "--plies", 0, "--seed", 1]
            return ask("gaps", lines, *fixed, *options, program="shesh-bench")["groups"]

        self.assertLess(gaps()[0]["double_take"]["gap"], 0.05)
        young = gaps("--weights", FIXTURES / "version-1" / "latest.net", "--away", "dmp")
        self.assertEqual([group["group"] for group in young], ["all", "cannot double"])
        self.assertGreater(young[0]["win"]["gap"], 0.05)
        self.assertNotIn("double_take", young[0])

    def test_any_width_trains_and_each_back_end_agrees(self):
        for shape in "80 --no-gated --no-features", "50,21,21 --residual --patterns --phases":
            self.train("--overwrite", *SMALL, "--hidden", *shape.split(), "--games", 200)
            self.assertLess(self.largest_gap_to_blas(), 0.01)
        self.assertIn("--[no-]gated", run("shesh-train", "--help").stdout)

    def largest_gap_to_blas(self):
        lines = run("shesh-bench", *"positions --count 150 --varied 1 --plies 0".split()).stdout
        odd = [json.loads(line)["xgid"] for line in lines.splitlines()]
        options = ["--plies", 0, "--weights", self.folder / "latest.net", "--backend"]
        answers = [ask_lines("eval", odd, *options, backend) for backend in ("auto", "blas")]
        return max(abs(a["cubeless"] - b["cubeless"]) for a, b in zip(*answers))

    def test_a_net_trained_at_a_high_rate_gives_its_true_answers(self):
        reckless = "--preset classic --rate 0.1 --weight-decay 0 --hidden 256,256 --batch 256"
        self.train(*reckless.split(), "--games", 3000 if FULL else 500, "--seed", 1)
        self.assertLess(self.largest_gap_to_blas(), 0.02)

    def test_games_begin_from_the_given_starts_even_after_a_resume(self):
        starts = self.folder / "starts.txt"
        starts.write_text('# one roll each\n7:1 / 7:1\n{"position": "8:1 / 7:1", "kind": "x"}\n')
        only = ["--varied-starts", 0, "--surprise-starts", 0]
        self.train(*SMALL, *only, "--starts", starts, "--games", 100)
        starts.unlink()
        self.assertLess(self.train("--resume", "--games", 100)["positions"], 3 * 200)

    def test_ctrl_c_saves_and_resume_finishes_the_schedule(self):
        arguments = ["--out", self.folder, *SMALL, "--games", 4000, "--checkpoint-every", "50ms"]
        with started("shesh-train", *arguments, "--json") as child:
            wait_until(self.metrics)
            self.refused("another trainer", "shesh-train", "--out", self.folder, "--resume")
            child.send_signal(signal.SIGINT)
            self.assertFalse(json.load(child.stdout)["finished"])
        self.assertEqual(self.train("--resume")["games"], 4000)

    def test_a_killed_run_always_resumes(self):
        self.train(*SMALL, "--games", 50)
        moments = random.Random(1)
        for _ in range(50 if FULL else 8):
            options = "--resume --time 1h --checkpoint-every 1ms".split()
            with started("shesh-train", "--out", self.folder, *options) as child:
                time.sleep(moments.uniform(0.05, 0.5))
                child.kill()
                self.assertEqual(child.wait(), -signal.SIGKILL)
            ask("eval", "start", "--plies", 0, "--weights", self.folder / "latest.net")
        self.assertTrue(self.train("--resume", "--games", 10)["finished"])

    def test_a_folder_that_cannot_be_written_is_named(self):
        self.refused("/proc/none", "shesh-train", "--out", "/proc/none", status=1)
        self.refused(
            "too large", "sh", "-c", f"ulimit -f 8; shesh-train --out {self.folder}", status=1
        )

    def test_files_of_format_version_1_still_open(self):
        shutil.copytree(FIXTURES / "version-1", self.folder, dirs_exist_ok=True)
        net = ["--weights", self.folder / "latest.net"]
        expected = json.loads((self.folder / "expected.json").read_text())
        self.assertEqual(ask("eval", "start", "--plies", 0, *net)["probs"], expected["probs"])
        rollout = ask("rollout", "--resume", self.folder / "saved.rollout", "--trials", 2, *net)
        self.assertEqual(rollout["trials"], 4)
        self.assertIn(
            "Your play", run("shesh", "play", "--resume", self.folder / "saved.mat").stdout
        )
        self.assertEqual(self.train("--resume", "--games", 10)["games"], 110)

    def test_files_of_format_versions_2_to_4_still_open(self):
        for version, games in (2, 600), (3, 300), (4, 100):
            shutil.copytree(FIXTURES / f"version-{version}", self.folder, dirs_exist_ok=True)
            expected = json.loads((self.folder / "expected.json").read_text())
            table = ["--away", "3-4"] if version == 4 else []  # the first to know the score
            net = ["--weights", self.folder / "latest.net"]
            found = ask("cube", "start", "--plies", 0, *net, *table)
            # The releases that recorded these did not skip the smallest activations.
            for name, chance in expected.pop("probs").items():
                self.assertAlmostEqual(found["probs"][name], chance, delta=0.0003)
            for name, equity in expected.items():
                self.assertAlmostEqual(found[name], equity, delta=0.002)
            self.assertEqual(self.train("--resume", "--games", 10)["games"], games + 10)
            self.assertIn("learn-cube = yes", (self.folder / "options.txt").read_text())


@unittest.skipUnless(HAS_MPI, "this build has no MPI")
class Ranks(Run):
    def test_a_run_resumes_on_any_number_of_ranks(self):
        command = ["shesh-train", "--out", self.folder, "--threads", 1, "--games", 200, *ONCE]
        loopback = ["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]
        run(*MPIRUN, *loopback, "-n", 2, *command, *SMALL)
        run(*MPIRUN, *loopback, "-n", 3, *command, "--resume")
        run(*command, "--resume")
        self.assertEqual([line["games"] for line in self.metrics()], [200, 400, 600])
        steps = [line["steps"] for line in self.metrics()]
        self.assertTrue(0 < steps[0] < steps[1] < steps[2])

    def make_hosts(self):
        """Two network namespaces, joined by one link."""
        hosts = [f"shesh{os.getpid()}{side}" for side in "ab"]
        for host in hosts:
            if subprocess.run(["ip", "netns", "add", host], capture_output=True).returncode:
                self.skipTest("network namespaces need root")
            self.addCleanup(run, "ip", "netns", "delete", host)
        link = f"link0 netns {hosts[0]} type veth peer name link0 netns {hosts[1]}"
        run("ip", "link", "add", *link.split())
        for number, host in enumerate(hosts, 1):
            run("ip", "-n", host, "address", "add", f"10.77.0.{number}/24", "dev", "link0")
            for device in "link0", "lo":
                run("ip", "-n", host, "link", "set", device, "up")
        return hosts

    @only_in_full
    def test_a_rank_that_dies_on_another_host_stops_the_job(self):
        first, second = self.make_hosts()
        agent = self.folder / "agent"
        agent.write_text(
            f"#!/bin/sh\nshift\nexec ip netns exec {second} unshare --uts "
            'sh -c "hostname second; $*"\n'
        )
        agent.chmod(0o755)
        ranks = f"--host 10.77.0.1,10.77.0.2 -n 2 --mca plm_rsh_agent {agent} --mca btl self,tcp"
        options = f"--out {self.folder} --threads 1 --games 3000 --checkpoint-every 100ms"
        trainer = [BUILD / "shesh-train", *SMALL, *options.split()]
        with started("ip", "netns", "exec", first, *MPIRUN, *ranks.split(), *trainer) as job:
            wait_until(lambda: self.metrics() and self.metrics()[-1]["games"] > 1200)
            for process in run("ip", "netns", "pids", second).stdout.split():
                if os.readlink(f"/proc/{process}/exe").endswith("shesh-train"):
                    os.kill(int(process), signal.SIGKILL)
            self.assertNotEqual(job.wait(60), 0)
        self.assertLess(self.metrics()[-1]["games"], 3000)
        self.assertEqual(self.train("--resume")["games"], 3000)
