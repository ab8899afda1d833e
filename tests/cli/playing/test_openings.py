"""--after, and the margins and Crawford games of --scores."""
import ctypes

from doors import Library, shesh
from support import Case, ask, run

SPLIT = "62 24/18 13/11"
AFTER_SPLIT = "24:2 13:5 8:3 6:5 / 24:1 18:1 13:4 11:1 8:3 6:5"
CLOSED_OUT = "bar:1 6:14 / 6:3 5:3 4:3 3:2 2:2 1:2"


def shown(*words):
    return ask("show", *words)


class After(Case):
    def test_it_reaches_a_reply(self):
        replies = [
            ask("move", *words, "--plies", 0)["plays"]
            for words in (["start", "41", "--after", SPLIT], [AFTER_SPLIT, "41"])
        ]
        self.assertEqual(*replies)

    def test_a_turn_may_be_written_as_players_do(self):
        for turn in "26 13/11 24/18", "6-2: 24/18, 13/11", " 6 2 24-18 13-11 ", "62:24/18 13/11":
            self.assertEqual(shown("start", "--after", turn)["checkers"], AFTER_SPLIT, turn)

    def test_turns_are_made_in_order_and_may_be_forced(self):
        hit = shown("start", "--after", SPLIT, "--after", "61 13/7* 8/7", "--after", "66")
        self.assertEqual(hit["checkers"], "24:2 13:4 8:2 7:2 6:5 / bar:1 24:1 13:4 11:1 8:3 6:5")
        self.assertTrue(shown(CLOSED_OUT, "--after", "31")["checkers"].endswith("/ bar:1 6:14"))

    def test_an_ids_dice_are_for_the_turn_and_later_dice_for_the_reply(self):
        rolled = shown("start", "62")["xgid"]
        file = self.folder / "position.txt"
        file.write_text(rolled)
        expected = shown("start", "--after", SPLIT)
        for position in rolled, file:
            for turn in SPLIT, "24/18 13/11":
                self.assertEqual(shown(position, "--after", turn), expected)
        for words in ["start 62"], [rolled, "62"], [f"{rolled} 62"]:
            self.assertEqual(shown(*words, "--after", SPLIT), shown(expected["xgid"], "62"))

    def test_an_ids_score_and_cube_turn_round_and_the_flags_do_not(self):
        flags = "--match 7 --score 5-3 --cube 2 --owner me".split()
        turned = shown(shown("start", *flags)["xgid"], "--after", SPLIT)
        self.assertEqual([turned["score"], turned["owner"]], [[3, 5], "opp"])
        given = shown("start", "--after", SPLIT, *flags)
        self.assertEqual([given["score"], given["owner"]], [[5, 3], "me"])

    def test_a_wrong_turn_is_named(self):
        for turn, cause in [
            ("24/18 13/11", "give the roll"),
            ("72 24/17 13/11", "give the roll"),
            ("62", "a choice of plays"),
            ("62 24/18 13/10", "--after '62 24/18 13/10'"),
        ]:
            self.refused(cause, "shesh", "show", "start", "--after", turn)
        self.refused("game is over", "shesh", "show", "1:1 / 1:1", "--after=21", "--after=21")
        self.refused("--from", "shesh", "play", "--after", SPLIT)

    def test_a_game_from_a_file_makes_the_turn_once(self):
        file, saved = self.folder / "position.txt", self.folder / "game.mat"
        file.write_text("start")
        run("shesh", "play", "--from", file, "--after", SPLIT, "--save", saved, stdin="quit\n")
        game = Library().ask("game", {"record": saved.read_text()})
        self.assertEqual(shown(game["xgid"])["checkers"], AFTER_SPLIT)

    def test_a_game_goes_on_after_the_turn(self):
        words = "play", "--from", "start", "--after", SPLIT, "--level", "expert", "--own-dice"
        self.assertIn("13/7* 8/7", run("shesh", *words, stdin="\n61\n13/7 8/7\nquit\n").stdout)
        keys = {"action": "new", "after": SPLIT}
        self.assertRaisesRegex(ValueError, "'from'", Library().ask, "game", keys)

    def test_python_goes_on_from_a_position(self):
        first = shesh.Position("start", after=SPLIT, match=7, score=(5, 3))
        second = shesh.Position(first, after="61 13/7* 8/7")
        self.assertEqual(second.xgid, shown(first.xgid, "--after", "61 13/7* 8/7")["xgid"])
        self.assertEqual(shesh.Match(position=first, dice="41").board.tolist(), first.json["board"])
        match = shesh.Match(position=first, after=["61 13/7* 8/7"], dice="43")
        self.assertEqual(match.position.xgid, shesh.Position(second, "43").xgid)

    def test_the_typed_call(self):
        library, position = Library(), ctypes.c_void_p()
        library.call("position_parse", b"start", ctypes.byref(position))
        library.call("position_set", position, b"after", SPLIT.encode())
        library.call("position_set", position, b"after", b"61 13/7* 8/7")
        with self.assertRaisesRegex(ValueError, "bar"):
            library.call("position_set", position, b"after", b"31 8/5 6/5")


class Scores(Case):
    def test_each_score_is_answered_as_if_asked_alone(self):
        question = "move", "start", "43", "--plies", 0, "--match", 3
        cells = ask(*question, "--scores")["scores"]
        self.assertEqual([cell["crawford"] for cell in cells], [False] * 9 + [True] * 4)
        self.assertEqual([cell["away"] for cell in cells[9:]], [[1, 2], [1, 3], [2, 1], [3, 1]])
        for cell in cells:
            away = "{}-{}".format(*cell["away"])
            best, second = ask(*question, "--away", away, f"--crawford={cell['crawford']}")[
                "plays"
            ][:2]
            self.assertEqual([cell["play"], cell["margin"]], [best["play"], second["loss"]])
        text = run("shesh", *question, "--scores").stdout
        self.assertRegex(text, rf"3-1 +{cells[-1]['play']} +{cells[-1]['margin']:.3f}")

    def test_the_cubes_margin_is_between_doubling_and_not(self):
        cells = ask("cube", "6:3 5:3 4:2 / 6:4 5:3 4:2", "--scores", "--plies", 0)["scores"]
        for cell in cells:
            if cell["action"] is None:
                self.assertIsNone(cell["margin"])
            else:
                doubled = min(cell["double_take"], cell["double_pass"])
                self.assertAlmostEqual(cell["margin"], abs(doubled - cell["no_double"]), 5)
        self.assertIn("Crawford", cells[-1]["reason"])

    def test_a_forced_play_has_no_margin(self):
        cells = ask("move", CLOSED_OUT, "31", "--scores", "--match", 1, "--plies", 0)["scores"]
        self.assertEqual([cell["margin"] for cell in cells], [None])
