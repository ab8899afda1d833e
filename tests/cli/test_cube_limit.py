"""An XGID that ends in ":0": no limit from a user, and no cube when we say so beside it."""
import ctypes
import json
import warnings

from doors import Library, shesh
from support import ROOT, Case, ask, run

BOARD = "XGID=-b----E-C---eE---c-e----B-"
CENTRED, OWNED = f"{BOARD}:0:0:1:31:0:0:0:0:0", f"{BOARD}:7:1:1:31:0:0:0:0:0"


class LimitOfZero(Case):
    def test_it_is_no_limit(self):
        unlimited = ask("move", "start", "31", "--max-cube", 0, "--plies", 0)
        self.assertEqual(ask("move", CENTRED, "--plies", 0)["plays"], unlimited["plays"])
        self.assertEqual(ask("cube", OWNED, "--plies", 0)["action"], "no redouble")

    def test_a_centred_cube_is_ambiguous_until_the_user_says(self):
        self.assertRegex(run("shesh", "show", CENTRED).stderr, "ambiguous.*--cubeless")
        new_game = Library().ask("game", {"action": "new", "from": CENTRED})
        self.assertIn("--cubeless", new_game["warnings"][0])
        for words in [OWNED], [CENTRED, "--cubeless"], [CENTRED, "--no-cubeless"], [CENTRED[:-2]]:
            self.assertNotIn("warnings", ask("show", *words))

    def test_the_structs_warn_too(self):
        library, position = Library(plies=0), ctypes.c_void_p()
        library.c.shesh_engine_warning.restype = ctypes.c_char_p
        library.call("position_parse", CENTRED.encode(), ctypes.byref(position))

        def warning():
            library.call("evaluate", library.engine, position, ctypes.create_string_buffer(256))
            return library.c.shesh_engine_warning(library.engine)

        self.assertIn(b"ambiguous", warning())
        library.call("position_set", position, b"cubeless", b"yes")
        self.assertEqual(warning(), b"")

    def test_every_answer_without_a_cube_can_be_asked_about_again(self):
        library = Library(plies=0)
        keys = {"position": "start 31", "cubeless": True}
        answers = [library.ask(r, keys) for r in ("move", "legal", "show", "decision")]
        answers.append(library.ask("rolls", {**keys, "play": "8/4"}))
        answers.append(library.ask("rollout", {**keys, "trials": 1, "top": 1}))
        answers.append(library.ask("game", {"action": "new", "from": CENTRED, "cubeless": True}))
        for answer in answers:
            self.assertEqual((answer["xgid"], answer["cubeless"]), (CENTRED, True))
        self.assertIs(library.ask("eval", keys)["rules"]["cubeless"], True)
        steps = library.ask("steps", {"position": CENTRED, "cubeless": True})
        self.assertTrue(steps["table"]["cubeless"])
        self.assertNotIn("cubeless", library.ask("move", {"position": "start 31"}))

    def test_pythons_positions_keep_their_meaning(self):
        self.assertWarnsRegex(UserWarning, "ambiguous", shesh.Position, CENTRED)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            position = shesh.Match(cubeless=True).position
            self.assertIs(shesh.Engine(plies=0).move(shesh.Position(position)).cubeless, True)

    def test_the_example_bot_plays_without_a_cube_and_without_a_warning(self):
        bot = f"exec=python3 {ROOT}/bindings/examples/hitter_bot.py"
        done = run("shesh", "arena", bot, "random", "--games", 2, "--cubeless", "--json")
        self.assertEqual(json.loads(done.stdout)["games"], 2)
        self.assertNotIn("ambiguous", done.stderr)
