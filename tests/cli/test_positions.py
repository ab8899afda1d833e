import json

import numpy as np
from support import Case, ask, ask_lines, run

MIXED = "--count 60 --match 5 --cubes 0.4 --plies 0".split()


def positions(*options):
    printed = run("shesh-bench", "positions", "--seed", 1, *options).stdout
    return [json.loads(line) for line in printed.splitlines()]


class Positions(Case):
    def test_every_listed_play_has_the_depth_and_the_equity_that_naming_it_gives(self):
        for line in positions("--count", 4, "--plies", 1, "--match", 5, "--top", 12):
            plays = line["plays"]
            named = ask("move", line["position"], "--plies", 1, "--play", plays[-1]["play"])
            last = next(play for play in named["plays"] if play["after"] == plays[-1]["after"])
            self.assertEqual({play["plies"] for play in plays}, {1})
            self.assertAlmostEqual(plays[-1]["equity"], last["equity"], 4)
            self.assertLessEqual(line["other"], plays[-1]["equity"])

    def test_cube_decisions_at_scores_are_what_the_cube_command_gives(self):
        lines = positions(*MIXED)
        cubes = [line for line in lines if "plays" not in line]
        self.assertTrue(15 <= len(cubes) <= 35)
        self.assertGreater(len({tuple(line["score"]) for line in lines}), 12)
        self.assertEqual({line["owner"] for line in lines}, {"me", "opp", "centre"})
        self.assertEqual({line["crawford"] for line in lines}, {False, True})
        answers = ask_lines("cube", [line["position"] for line in cubes], "--plies", 0)
        for key in "no_double", "double_take", "double_pass", "action":
            self.assertEqual([line[key] for line in cubes], [answer[key] for answer in answers])

    def test_score_reads_them(self):
        file = self.folder / "mixed.jsonl"
        file.write_text("\n".join(map(json.dumps, positions(*MIXED))))
        bots = "--bot shesh,plies=0,breadth=all --bot random".split()
        ours, random = ask("score", file, *bots, program="shesh-bench")["bots"]
        self.assertEqual((ours["lines"], ours["loss"]), (60, 0))
        self.assertGreater(random["loss"], 20)

    def test_the_arrays_hold_what_the_lines_do(self):
        file = self.folder / "data.npy"
        lines = positions(*MIXED, "--top", 5, "--arrays", file, "--json")
        data = np.load(file)
        self.assertEqual(data["plays"]["after"].shape, (60, 5, 2, 26))
        shown = ask_lines("show", [line["position"] for line in lines])
        for key in "board", "cube", "match", "score", "crawford", "cubeless", "jacoby", "beavers":
            self.assertEqual(data[key].tolist(), [position[key] for position in shown])
        for record, line in zip(data, lines):
            plays = line.get("plays", [])
            best = plays[0] if plays else line
            self.assertEqual(["me", "opp", "centre"][record["owner"]], line["owner"])
            self.assertEqual(record["dice"].tolist(), line.get("dice", [0, 0]))
            self.assertEqual((record["play_count"], record["plies"]), (len(plays), 0))
            cube = ["no_double", "double_take", "double_pass"]
            np.testing.assert_allclose(
                [*record[cube], record["equity"], *record["probs"], *record["plays"]["equity"]],
                [
                    *(line.get(key, np.nan) for key in cube),
                    best["equity"],
                    *best["probs"].values(),
                    *(play["equity"] for play in plays),
                    *[np.nan] * (5 - len(plays)),
                ],
                atol=1e-5,
            )
        with_plays = data[data["play_count"] > 0]
        afters = [line["plays"][0]["after"] for line in lines if "plays" in line]
        self.assertEqual(
            with_plays["plays"]["after"][:, 0].tolist(),
            [position["board"] for position in ask_lines("show", afters)],
        )
        self.assertEqual(positions(*MIXED, "--top", 5, "--arrays", file, "--threads", 3), [])
        self.assertEqual(np.load(file).tobytes(), data.tobytes())

    def test_what_cannot_be_given_is_refused_before_the_work(self):
        notes = self.folder / "notes.txt"
        notes.write_text("mine")
        for cause, options in [
            ("without a cube", ["--cubes", 0.5, "--cubeless"]),
            ("no cube decisions", ["--cubes", 0.5, "--match", 1]),
            ("money play", ["--match", 3, "--jacoby"]),
            ("--overwrite", ["--arrays", notes]),
        ]:
            self.refused(cause, "shesh-bench", "positions", *options)
