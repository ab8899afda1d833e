"""The command line, the C library and HTTP give the same answers, and keep what was released."""
import gzip
import json
import re

import released
from doors import Library
from support import BUILD, Case, FIXTURES, ROOT, ask, post, run, serving

RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
BLITZ = "24:2 13:3 8:2 6:4 5:2 4:2 / bar:2 13:5 8:3 6:5"
GAMMON = "6:2 5:2 4:2 3:2 2:2 / 18:1 13:4 8:5 6:5"
MATCH = FIXTURES / "version-1" / "saved.mat"
MOVE = "move", {"position": "start", "dice": "43", "plies": 1}
CUBE = "cube", {"position": BLITZ, "plies": 0}
ROLLOUT = "rollout", {"position": "start", "dice": "43", "trials": 2, "top": 2, "seed": 1}

# Each setting, with a request whose answer it changes.
SETTINGS = {
    "plies": (0, MOVE),
    "time": ("1m", ("eval", {"position": "6:1 5:1 4:5 / 7:1 6:2 1:4"})),
    "breadth": ("all", ("move", {**MOVE[1], "top": "all"})),
    "no-tables": (True, ("eval", {"position": RACE, "plies": 0})),
    "deep": (True, ("eval", {"position": "4:4 3:3 / 4:3 3:4"})),
    "level": ("beginner", ("move", {**MOVE[1], "seed": 1})),
    "away": ("2-4", CUBE),
    "top": (2, MOVE),
    "scores": (True, CUBE),
    "svg": (True, ("show", {"position": "start"})),
    "cube": (2, CUBE),
    "owner": ("me", CUBE),
    "match": (3, CUBE),
    "score": ("0-1", ("cube", {**CUBE[1], "match": 3})),
    "crawford": (True, ("move", {**MOVE[1], "match": 3, "score": "0-2"})),
    "cubeless": (True, MOVE),
    "max-cube": (2, CUBE),
    "jacoby": (True, CUBE),
    "beavers": (True, CUBE),
    "triple": ("anywhere", ("eval", {"position": GAMMON, "plies": 0})),
    "opening": ("reroll", None),
    "trials": (3, ROLLOUT),
    "until-clear": (True, ("rollout", {"position": "6:1 / 1:1", "trials": 400, "seed": 1})),
    "truncate": (2, ROLLOUT),
    "no-variance-reduction": (True, ROLLOUT),
    "play": ("13/6", ROLLOUT),
    "seed": (2**60 + 1, ROLLOUT),
}
ENGINE_SETTINGS = {"weights": "fast", "backend": "plain", "met": FIXTURES / "two-points.xml"}
# Where a program writes and how it prints are its own affair.
OF_THE_PROGRAM = {"json", "threads", "help", "save", "resume", "overwrite", "html", "no-cache"}


def on_command_line(request, keys, *more):
    operands = [keys[key] for key in ("position", "dice") if key in keys]
    flags = [f"--{key}={value}" for key, value in keys.items() if key not in ("position", "dice")]
    return ask(request, *operands, *flags, *more)


class OneAnswer(Case):
    def test_every_setting_is_tried_below(self):
        for command in "move", "cube", "eval", "legal", "show", "rolls", "rollout", "analyze":
            untried = {*released.flags("shesh", command)} - {*SETTINGS, *ENGINE_SETTINGS}
            self.assertEqual(untried - OF_THE_PROGRAM, set())

    def test_each_setting_does_the_same_at_each_door(self):
        library = Library(**{"max-plies": 3})
        with serving() as port:
            for name, (value, question) in SETTINGS.items():
                if not question or name == "time":
                    continue
                request, plain = question
                with self.subTest(name):
                    keys = {**plain, name: value}
                    answer = library.ask(request, keys)
                    self.assertNotEqual(answer, library.ask(request, plain))
                    self.assertEqual(on_command_line(request, keys), answer)
                    self.assertEqual(post(port, f"/api/{request}", keys), (200, answer))

    def test_time_alone_goes_as_deep_as_is_allowed(self):
        value, (request, keys) = SETTINGS["time"]
        answer = on_command_line(request, {**keys, "time": value})
        self.assertEqual(answer["plies"], 4)
        self.assertEqual(Library(time=value).ask(request, keys), answer)
        with serving("--time", value) as port:
            served = post(port, f"/api/{request}", {**keys, "time": value})[1]
        self.assertEqual(served, on_command_line(request, {**keys, "plies": 3}))

    def test_an_engines_own_settings(self):
        request, keys = "move", {**MOVE[1], "match": 2}
        for name, value in ENGINE_SETTINGS.items():
            with self.subTest(name), serving(f"--{name}", value) as port:
                answer = on_command_line(request, {**keys, name: value})
                self.assertEqual(answer == on_command_line(request, keys), name == "backend")
                self.assertEqual(Library(**{name: value}).ask(request, keys), answer)
                self.assertEqual(post(port, f"/api/{request}", keys), (200, answer))
                self.assertEqual(post(port, f"/api/{request}", {**keys, name: str(value)})[0], 400)

    def test_a_games_settings(self):
        file = self.folder / "game.mat"
        keys = {"match": 3, "level": "casual", "seed": 5, "opening": "reroll", "own-dice": True}
        flags = [f"--{key}={value}" for key, value in keys.items()]
        run("shesh", "play", *flags, "--save", file, stdin="quit\n")
        answer = Library().ask("game", {"action": "new", **keys})
        self.assertEqual(answer["record"], file.read_text())
        with serving() as port:
            self.assertEqual(post(port, "/api/game", {"action": "new", **keys}), (200, answer))

    def test_a_match_is_analysed_from_memory(self):
        packed = gzip.compress(MATCH.read_text().encode("utf-16"))
        answer = Library().ask("analyze", {"plies": 1}, packed)
        self.assertEqual(ask("analyze", MATCH, "--plies", 1), {**answer, "file": str(MATCH)})
        with serving() as port:
            self.assertEqual(post(port, "/api/analyze?plies=1", packed), (200, answer))

    def test_a_rollout_honours_breadth(self):
        keys = {**ROLLOUT[1], "plies": 1, "truncate": 12, "top": 4, "trials": 6}
        library = Library()
        answers = [library.ask("rollout", {**keys, "breadth": b}) for b in ("normal", "all")]
        self.assertNotEqual(*answers)

    def test_the_library_plays_a_whole_match(self):
        library = Library(plies=0)
        game = library.ask("game", {"action": "new", "match": 2, "level": "expert", "seed": 1})
        while game["phase"] != "match over":
            action = {"answer": "take", "cube": "roll", "game over": "next"}.get(game["phase"])
            keys = {"record": game["record"], "action": "step" if game["automatic"] else action}
            if not keys["action"]:
                best = library.ask("game", {**keys, "action": "hint"})["hint"]["plays"]
                keys.update(action="play", play=best[0]["play"] if best else "")
            game = library.ask("game", keys)
        self.assertGreaterEqual(max(game["score"]), 2)
        self.assertEqual(library.ask("analyze", {"record": game["record"]})["players"][1]["pr"], 0)

    def test_a_batch_answers_each_position(self):
        library = Library(plies=0)
        answers = library.ask("eval", {"positions": ["start", "junk", RACE]})["answers"]
        self.assertEqual(answers[2], library.ask("eval", {"position": RACE}))
        self.assertIn("not a position", answers[1]["error"])


class Released(Case):
    def test_every_released_flag_field_and_route_is_still_there(self):
        now = released.interface()
        for name, items in json.loads((FIXTURES / "released/interface.json").read_text()).items():
            self.assertEqual(set(items) - set(now[name]), set(), name)

    def test_every_released_cmake_option_is_still_there(self):
        options = re.findall(r"^(SHESH_\w+):", (BUILD / "CMakeCache.txt").read_text(), re.M)
        released_options = "BLAS PROGRAMS MPI TESTS FUZZ WERROR SANITIZE".split()
        self.assertLessEqual({f"SHESH_{name}" for name in released_options}, set(options))

    def test_the_library_loads_no_blas(self):
        self.assertNotIn("blas", run("ldd", BUILD / "libshesh.so.0").stdout)


class Layout(Case):
    def test_the_tree_keeps_to_its_layers(self):
        run(ROOT / "scripts/layers")

    def test_a_front_end_that_reaches_past_the_door_is_caught(self):
        file = self.folder / "apps/shesh/query.c"
        file.parent.mkdir(parents=True)
        for header in '"eval/search/search.h"', '"base/text.h"', "<unistd.h>", '"api/engine.h"':
            file.write_text(f"#include {header}\n")
            self.refused("apps/shesh/query.c", ROOT / "scripts/layers", self.folder, status=1)
