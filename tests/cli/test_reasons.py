"""Named plays, levels, scores, the 21 rolls and --deep, as users ask for them."""
from support import FIXTURES, Case, ask, run

RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
GAMMONISH = "XGID=aBa-BaC-BB--dD---b-d--b---:0:0:1:32:5:3:0:7:10"


class Plays(Case):
    def test_a_named_play_is_listed_and_judged_as_deeply_as_the_best(self):
        plays = ask("move", "start", "31", "--top", 1, "--play", "6/2", "--play", "13/9")["plays"]
        self.assertEqual([play["play"] for play in plays], ["8/5 6/5", "13/9", "6/2"])
        self.assertEqual({(play["plies"], play["estimated"]) for play in plays}, {(2, False)})
        self.refused("--play '13/8'", "shesh", "move", "start", "31", "--play", "13/8")

    def test_a_loss_is_a_gap_at_one_depth_and_an_estimate_is_marked(self):
        worst = [
            ask("move", "start", "31", "--top", "all", "--plies", n)["plays"][-1] for n in (0, 2)
        ]
        self.assertEqual([play["estimated"] for play in worst], [False, True])
        self.assertAlmostEqual(worst[0]["loss"], worst[1]["loss"], 5)
        self.assertIn("~ an estimate", run("shesh", "move", "start", "31").stdout)

    def test_analysis_charges_a_play_what_move_does(self):
        games = ask("analyze", FIXTURES / "version-1/saved.mat")["games"]
        errors = [d for game in games for d in game["decisions"] if "made_steps" in d and d["loss"]]
        self.assertTrue(errors)
        for error in errors:
            plays = ask("move", error["xgid"], "--top", 1, "--play", error["made"])["plays"]
            self.assertEqual([plays[0]["play"], plays[1]["loss"]], [error["best"], error["loss"]])

    def test_the_leader_hits_for_the_gammon_where_it_wins_the_match(self):
        cells = ask("move", GAMMONISH, "--scores")["scores"]
        best = {tuple(cell["away"]): cell["play"] for cell in cells if not cell["crawford"]}
        self.assertEqual([len(best), best[2, 4], best[1, 1]], [49, "13/11 8/5*", "13/8"])


class Scores(Case):
    def test_points_needed(self):
        for words, expected in [
            ("--away 2-4", [4, [2, 0], False]),
            ("--away 2-4 --match 7", [7, [5, 3], False]),
            ("--away DMP", [1, [0, 0], False]),
            ("--away gammon-go", [2, [0, 1], True]),
            ("--away gammon-save --match 5", [5, [4, 3], True]),
            ("--away 1-3 --crawford", [3, [2, 0], True]),
        ]:
            shown = ask("show", "start", *words.split())
            self.assertEqual([shown["match"], shown["score"], shown["crawford"]], expected)
        self.refused("gammon-go", "shesh", "show", "start", "--away", "gg")
        self.refused("--away", "shesh", "show", "start", "--away", "0-3")
        self.refused("keep one", "shesh", "show", "start", "--away", "2-3", "--score", "1-0")

    def test_a_new_length_keeps_a_score_that_fits(self):
        self.assertEqual(ask("show", GAMMONISH, "--match", 9)["score"], [5, 3])
        self.assertEqual(ask("show", GAMMONISH, "--match", 5)["score"], [0, 0])


class Reasons(Case):
    def test_the_rolls_are_moves_answers_and_average_to_the_position(self):
        answer = ask("rolls", "start", "--plies", 0, "--cubeless")
        self.assertEqual(len(answer["rolls"]), 21)
        self.assertIn(
            "8/5 6/5", [roll["play"] for roll in answer["rolls"] if roll["dice"] == [3, 1]]
        )
        self.assertAlmostEqual(
            answer["mean"], ask("eval", "start", "--plies", 1, "--cubeless")["equity"], 3
        )

    def test_two_plays_are_compared_from_the_players_side(self):
        words = "rolls", "start", "31", "--plies", 0, "--play", "8/5 6/5", "--play", "6/2"
        good, bad = ask(*words)["plays"]
        self.assertGreater(good["mean"], bad["mean"] + 0.2)
        self.assertIn("What 8/5 6/5 gains over 6/2", run("shesh", *words).stdout)
        self.refused("at most 2", "shesh", *words, "--play", "13/9")
        self.refused("game is over", "shesh", "rolls", "1:1 / 6:1", "21", "--play", "1/off")

    def test_a_race_gives_its_pips_and_the_window(self):
        cube = ask("cube", RACE)
        self.assertEqual(cube["pips"], [41, 47])
        self.assertAlmostEqual(cube["effective_pips"][0], 47.5, 0)
        self.assertLess(cube["doubling_window"][0], 1 - cube["take_point"])


class Deep(Case):
    def test_each_answer_says_how_it_was_found(self):
        patient = "--deep", "--time", "10m"
        self.assertEqual(ask("cube", "4:4 3:3 / 4:3 3:4", *patient)["method"], "exact")
        self.assertEqual(ask("move", "start", "31", *patient)["plays"][0]["method"], "search")
        rolled = ask("eval", "13:3 8:4 6:5 5:3 / 13:4 8:4 6:4 4:3", "--cubeless", *patient)
        self.assertEqual(rolled["method"], "rollout")
        self.assertLess(rolled["equity_se"], 0.005)

    def test_it_plays_in_the_arena_and_grades_matches(self):
        duel = ask("arena", "shesh,deep,time=5ms", "random", "--games", 2, "--seed", 1)
        self.assertGreater(duel["ppg_raw"], 0)
        match = FIXTURES / "version-1/saved.mat"
        plain, deep = ask("analyze", match), ask("analyze", match, "--deep", "--time", "50ms")
        ratings = [sum(player["pr"] for player in each["players"]) for each in (plain, deep)]
        self.assertAlmostEqual(ratings[1] / ratings[0], 1, delta=0.3)
