"""The tool that fits the search's table to a net."""
import re

from support import ROOT, Case, ask, run

QUICK = "--count", 400, "--judge-plies", 2, "--seed", 1


class FitSearch(Case):
    def test_the_figures_are_those_of_the_net(self):
        default = ask("fit-search", *QUICK, program="shesh-bench")
        fast = ask("fit-search", *QUICK, "--weights", "fast", program="shesh-bench")
        self.assertNotEqual(default["errors"], fast["errors"])
        for fit in default, fast:
            self.assertTrue(0.005 < fit["errors"]["pruner"] < 0.2)
            self.assertTrue(0.2 < fit["errors"]["shared_change"] < 1.2)
            self.assertEqual([row["table"] for row in fit["trial"]], ["built-in", "fitted"])
            for row in fit["trial"]:
                self.assertTrue(20 < row["evaluations"] < 200 and row["play_loss"] < 3, row)

    def test_it_prints_every_member_of_the_table(self):
        printed = run("shesh-bench", "fit-search", "--count", 8, "--judge-plies", 2).stdout
        table = (ROOT / "eval" / "search" / "parameters.c").read_text().split(".deep_errors")[0]
        self.assertEqual(re.findall(r"\.(\w+) =", printed), re.findall(r"\.(\w+) =", table))

    def test_a_yardstick_that_would_not_be_read_is_refused(self):
        self.refused("--fit-deep", "shesh-bench", "fit-search", "--yardstick", "some.jsonl.gz")
