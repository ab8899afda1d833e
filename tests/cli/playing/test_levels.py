"""Levels that play at a PR, and err as people do. scripts/levels measures them closely."""
import json

from doors import Library, shesh
from support import Case, run

BLITZ = "24:2 13:3 8:2 6:4 5:2 4:2 / bar:2 13:5 8:3 6:5"
HOLDING = "13:2 8:3 6:4 4:2 3:2 2:2 / 20:2 13:3 8:3 6:5 4:2"  # a close pass


def choices(engine, request, position, seeds=40, **keys):
    return [engine.ask(request, {"position": position, "seed": n, **keys}) for n in range(seeds)]


class Naming(Case):
    def test_a_level_is_a_name_or_a_pr(self):
        library = Library()
        for given, name, pr in (8, "8", 8), ("7.5", "7.5", 7.5), ("Casual", "casual", 16):
            game = library.ask("game", {"action": "new", "level": given})
            resumed = library.ask("game", {"record": game["record"]})
            self.assertEqual([resumed["level"], resumed["level_pr"]], [name, pr])
        for level in 0, 0.9, 31, "nan", "strong", "":
            self.refused("from 1 to 30", "shesh", "move", "start", "31", "--level", level)
        self.refused("own nets", "shesh", "arena", "random,level=8", "shesh")
        self.refused("--level", "shesh", "cube", BLITZ, "--scores", "--level", 8)

    def test_each_named_level_states_its_pr_and_plays_as_that_number(self):
        def record(level):
            match, engine = shesh.Match(1, seed=1), shesh.Engine(threads=1, level=level)
            while not match.over:
                match.choose(match.advice(engine))
            return match.record

        usage = run("shesh", "play", "--help").stdout
        for level in Library().ask("game", {"action": "new"})["levels"]:
            if level["pr"] > 0:
                self.assertIn(f"{level['name']} {level['pr']:g},", usage)
            if level["pr"] >= 1:
                self.assertEqual(record(level["name"]), record(level["pr"]))
        self.assertNotEqual(record(4), record(30))

    def test_a_pr_is_a_player_in_python(self):
        result = shesh.duel(2, 30, 20, cubeless=True, seed=1)
        self.assertGreater(result.mean - result.ci95, 0)


class Errors(Case):
    def setUp(self):
        super().setUp()
        self.weakest = Library(level=30, plies=0)

    def plays(self, position, **keys):
        return [answer["plays"][0] for answer in choices(self.weakest, "move", position, **keys)]

    def test_the_openings_are_known_but_varied(self):
        for dice, known in ("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"):
            for score in {}, {"away": "dmp"}, {"away": "gammon-go"}, {"away": "gammon-save"}:
                plays = self.plays(f"start {dice}", **score)
                self.assertEqual({play["play"] for play in plays}, {known})
        plays = self.plays("start 43")
        self.assertGreater(len({play["play"] for play in plays}), 1)
        self.assertTrue(0 < max(play["loss"] for play in plays) <= 0.05)

    def test_no_checker_is_left_on_in_a_won_race(self):
        plays = self.plays("6:3 4:3 3:3 2:2 1:3 / 13:1 10:1 8:1 7:2 6:4 5:1 4:2 3:3 31")
        self.assertEqual({play["play"] for play in plays}, {"3/off 1/off"})

    def test_the_cube_is_the_levels_and_the_equities_are_true(self):
        right = Library(plies=0).ask("cube", {"position": BLITZ})
        answers = choices(self.weakest, "cube", BLITZ, beavers=True)
        answers += choices(self.weakest, "cube", HOLDING, beavers=True)
        self.assertEqual({answer["double"] for answer in answers[:40]}, {True, False})
        self.assertEqual({answer["take"] for answer in answers}, {True, False})
        self.assertFalse(any(answer["beaver"] for answer in answers))
        for answer in answers[:40]:
            self.assertEqual(answer["best_action"], right["action"])
            self.assertEqual(answer["losses"], right["losses"])
        text = run("shesh", "cube", BLITZ, "--level", 8, "--plies", 0).stdout
        self.assertRegex(text, "Level 8 would (not )?double.*if doubled would (take|pass)")

    def test_no_cube_action_is_absurd(self):
        for position, keys, action in [
            ("24:2 13:5 8:3 6:5 / 24:2 13:4 8:2 6:4 5:3", {}, "no double"),
            ("start", {"away": "3-1"}, "double, take"),  # after the Crawford game
            ("6:2 5:2 / 6:5 5:5 4:3", {}, "double, pass"),
        ]:
            answers = choices(self.weakest, "cube", position, **keys)
            self.assertEqual({answer["action"] for answer in answers}, {action})


class Strength(Case):
    def test_a_level_plays_near_its_pr(self):
        """The bounds are wide, as the matches are few and the analysis is shallow."""
        for level in 4, 20:
            folder = self.folder / str(level)
            bots = [f"shesh,level={level},name={name}" for name in ("North", "South")]
            table = "--match 5 --games 20 --no-duplicate --no-luck --seed 1 --save".split()
            run("shesh", "arena", *bots, *table, folder)
            lines = run("shesh", "analyze", folder, "--plies", 0, "--json").stdout.splitlines()
            sides = [side for line in lines for side in json.loads(line)["players"]]
            loss, decisions = (sum(side[key] for side in sides) for key in ("loss", "decisions"))
            self.assertAlmostEqual(500 * loss / decisions / level, 1, delta=0.35)

    def test_the_fit_reaches_each_pr(self):
        fit = "fit-levels --matches 2 --times 1 --plies 0 --seed 1 --json".split()
        rows = json.loads(run("shesh-bench", *fit).stdout)["levels"]
        self.assertEqual([rows[0]["level"], rows[-1]["level"]], [1, 30])
        for row in rows[2:]:
            self.assertAlmostEqual(row["pr"] / row["level"], 1, delta=0.2)
