"""Making a yardstick, and rating bots on one."""
import gzip
import json
import signal

from support import ROOT, Case, ask, run, started, wait_until

BUILT_IN = ROOT / "apps/bench/yardstick/decisions.jsonl.gz"
HEADER = {"yardstick": 1, "seed": 1, "plies": 0}
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:{}:10"
SMALL = "--count", 20, "--plies", 0, "--seed", 1, "--threads", 2


def bench(*arguments):
    return ask(*arguments, program="shesh-bench")


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def bot_that_answers(name, answer):
    return f"exec=while read line; do echo '{json.dumps(answer)}'; done,name={name}"


class Yardstick(Case):
    def write(self, *lines):
        self.file = self.folder / "yardstick"
        self.file.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return self.file

    def test_the_built_in_one_is_large_mixed_and_halved(self):
        decisions = lines_of(BUILT_IN)[1:]
        self.assertGreaterEqual(len(decisions), 8000)
        money = [line for line in decisions if line["xgid"].split(":")[8] == "0"]
        self.assertEqual(len(money), len(decisions) // 2)
        for part in money, decisions:
            tuning = sum(line["tuning"] for line in part) / len(part)
            self.assertAlmostEqual(tuning, 0.5, delta=0.05)
            cubes = sum("action" in line["choices"][0] for line in part) / len(part)
            self.assertTrue(0.05 < cubes < 0.25, cubes)

    def test_a_better_bot_has_a_lower_pr(self):
        bots = "--bot", "heuristic", "--bot", "shesh,plies=0,noise=0.05", "--bot", "shesh,plies=0"
        answer = bench("rate", *bots, "--decisions", 400, "--seed", 1)
        self.assertEqual(len(answer["differences"]), 3)
        for difference in answer["differences"]:
            for part in "money", "match":
                self.assertGreater(difference[part]["pr"], difference[part]["pr_ci95"])

    def test_a_label_is_its_trials_mean_and_otherwise_the_search(self):
        rolled = {"play": "24/20", "searched": 0.01, "trials": 432, "rolled": -0.02, "se": 0}
        choices = [{"play": "8/5 6/5"}, rolled, {"play": "13/9", "searched": 0.04}]
        file = self.write(
            HEADER,
            {"xgid": OPENING.format(0), "choices": choices},
            {"xgid": OPENING.format(7), "choices": choices[::2]},
            {"xgid": OPENING.format(0), "choices": choices[::-1], "tuning": True},
        )
        plays = "8/5 6/5", "24/20", "13/9"
        bots = (f"--bot={bot_that_answers(play, {'play': play})}" for play in plays)
        answer = bench("rate", file, *bots)
        self.assertEqual([bot["money"]["pr"] for bot in answer["bots"]], [10, 0, 30])
        first, unlisted, searched = (bot["match"]["pr"] for bot in answer["bots"])
        self.assertEqual((first, searched), (0, 20))
        self.assertGreater(unlisted, 50)
        self.assertEqual([pair["money"]["pr"] for pair in answer["differences"]], [10, -20, -30])
        self.assertEqual(bench("rate", file, "--half", "both", "--plies", 0)["decisions"], 3)

    def test_trials_put_wrong_labels_right(self):
        """These endings are in the exact table, and each label begins the wrong way round."""
        judge = self.folder / "judge.gz"
        bench("yardstick", judge, "--count", 2, "--time", "1ms")
        lines, expected = [lines_of(judge)[0]], []
        for checkers in "6:3 5:2 / 6:3 5:2 4:1", "2:1 1:1 / 2:1 1:1 6:1", "5:1 2:1 / 1:1":
            cube = ask("cube", checkers)
            doubled = cube["xgid"].replace(":00:", ":D:")
            asked = {cube["xgid"]: ["no double", "double"], doubled: ["take", "pass"]}
            for xgid, actions in asked.items():
                losses = {name: cube["losses"][name.replace(" ", "_")] for name in actions}
                worse, better = sorted(actions, key=losses.get, reverse=True)
                choices = [{"action": worse}, {"action": better, "searched": 0.01, "odds": 0.5}]
                lines.append({"xgid": xgid, "pass": not cube["take"], "choices": choices})
                expected.append(-losses[worse])
        bench("yardstick", self.write(*lines), "--time", "1h")
        for line, loss in zip(lines_of(self.file)[1:], expected):
            self.assertAlmostEqual(line["choices"][1]["rolled"], loss, 3)

    def test_it_goes_on_after_being_killed(self):
        file, whole = self.folder / "killed.gz", self.folder / "whole.gz"
        with started("shesh-bench", "yardstick", file, *SMALL) as maker:
            wait_until(file.exists)
            maker.send_signal(signal.SIGKILL)
            maker.wait()
        self.assertEqual(bench("yardstick", file, "--within", 100)["searched"], 20)
        bench("yardstick", whole, *SMALL, "--within", 100)
        resumed, unbroken = (
            [(line["xgid"], line["choices"][0]) for line in lines_of(each)[1:]]
            for each in (file, whole)
        )
        self.assertEqual(resumed, unbroken)
        before = file.read_bytes()
        for cause, *options in ("net", "--weights", "fast"), ("--seed", "--seed", 2):
            self.refused(f"another {cause}", "shesh-bench", "yardstick", file, *options)
        run("shesh-bench", "yardstick", file, "--time", "1ms")
        self.assertEqual(file.read_bytes(), before)

    def test_another_file_is_refused_and_kept(self):
        illegal = {"xgid": OPENING.format(0), "choices": [{"play": "24/10"}]}
        mistyped = {**illegal, "choices": [{"play": "24/20", "searched": "n/a"}]}
        for *lines, cause in (
            ({"position": "start"}, "line 1"),
            (HEADER, illegal, "line 2"),
            (HEADER, mistyped, "line 2"),
        ):
            before = self.write(*lines).read_bytes()
            for command in "rate", "yardstick":
                self.refused(cause, "shesh-bench", command, self.file)
            self.assertEqual(self.file.read_bytes(), before)
        unfinished = self.write(HEADER, {"xgid": OPENING.format(0), "choices": []})
        self.refused("not finished", "shesh-bench", "rate", unfinished)
