"""The command line, the C library and HTTP give the same answers."""
import gzip
import os

from doors import Library
from support import BUILD, Case, FIXTURES, ROOT, ask, post, run, serving

RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
MATCH = FIXTURES / "version-1" / "saved.mat"
ENGINE_SETTINGS = {"weights": "fast", "backend": "plain", "met": FIXTURES / "two-points.xml"}


def on_command_line(request, keys, *more):
    operands = [keys[key] for key in ("position", "dice") if key in keys]
    flags = [f"--{key}={value}" for key, value in keys.items() if key not in ("position", "dice")]
    return ask(request, *operands, *flags, *more)


class OneAnswer(Case):
    def test_only_a_rerolled_opening_can_be_a_double(self):
        def openings(answer):
            return {game["rolls"][0] == game["rolls"][1] for game in answer["games"]}

        library, keys = Library(), {"seed": 1, "games": 40}
        self.assertEqual(openings(library.ask("dice", keys)), {False})
        dealt = library.ask("dice", {**keys, "opening": "reroll"})
        self.assertEqual(openings(dealt), {False, True})
        self.assertEqual(ask("play", "--list-dice", 40, "--seed", 1, "--opening", "reroll"), dealt)

        def first_roll(port, **keys):
            game = post(port, "/api/game", {"action": "new", "level": "expert", **keys})[1]
            while not game["table"]["dice"]:
                action = "step" if game["automatic"] else "roll"
                game = post(port, "/api/game", {"action": action, "record": game["record"]})[1]
            return "{}{}".format(*game["table"]["dice"])

        with serving() as port:
            rolls = {seed: first_roll(port, seed=seed, opening="reroll") for seed in range(12)}
            self.assertNotEqual(rolls, {seed: first_roll(port, seed=seed) for seed in rolls})
        for seed, roll in rolls.items():
            dealt = library.ask("dice", {"seed": seed, "opening": "reroll"})
            self.assertEqual(dealt["games"][0]["rolls"][:2], roll)

    def test_time_alone_goes_as_deep_as_is_allowed(self):
        value, request, keys = "1m", "eval", {"position": "6:1 5:1 4:5 / 7:1 6:2 1:4"}
        answer = on_command_line(request, {**keys, "time": value})
        self.assertEqual(answer["plies"], 4)
        self.assertEqual(Library(time=value).ask(request, keys), answer)
        with serving("--time", value) as port:
            served = post(port, f"/api/{request}", {**keys, "time": value})[1]
        self.assertEqual(served, on_command_line(request, {**keys, "plies": 3}))

    def test_an_engines_own_settings(self):
        request, keys = "move", {"position": "start", "dice": "43", "plies": 1, "match": 2}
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
        keys = {"position": "start 43", "seed": 1, "plies": 1, "truncate": 12, "trials": 6}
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
        players = library.ask("analyze", {"record": game["record"]})["players"]
        self.assertEqual([player["checker_pr"] for player in players], [0, 0])

    def test_a_batch_answers_each_position(self):
        library = Library(plies=0)
        answers = library.ask("eval", {"positions": ["start", "junk", RACE]})["answers"]
        self.assertEqual(answers[2], library.ask("eval", {"position": RACE}))
        self.assertIn("not a position", answers[1]["error"])


class Layout(Case):
    def test_a_query_loads_neither_blas_nor_the_http_library(self):
        def loaded(*options):
            env = {**os.environ, "LD_DEBUG": "files"}
            return run("shesh", "move", "start", 31, "--plies", 0, *options, env=env).stderr

        self.assertNotRegex(loaded(), "openblas|microhttpd")
        self.assertIn("openblas", loaded("--backend", "blas"))

    def test_the_library_loads_no_blas(self):
        self.assertNotIn("blas", run("ldd", BUILD / "libshesh.so.0").stdout)

    def test_the_tree_keeps_to_its_layers(self):
        run(ROOT / "scripts/layers")

    def test_a_front_end_that_reaches_past_the_door_is_caught(self):
        file = self.folder / "apps/shesh/query.c"
        file.parent.mkdir(parents=True)
        for header in '"eval/search/search.h"', '"base/text.h"', "<unistd.h>", '"api/engine.h"':
            file.write_text(f"#include {header}\n")
            self.refused("apps/shesh/query.c", ROOT / "scripts/layers", self.folder, status=1)

    def test_a_long_source_file_is_caught(self):
        file = self.folder / "eval/long.c"
        file.parent.mkdir()
        file.write_text("\n" * 400)
        run(ROOT / "scripts/layers", self.folder)
        file.write_text("\n" * 401)
        self.refused("401 lines", ROOT / "scripts/layers", self.folder, status=1)
