"""Every option, with every request and at every door, changes the answer or is refused."""
import itertools
import warnings

import released
from doors import Library, shesh
from support import FIXTURES, Case, post, serving

BLITZ = "24:2 13:3 8:2 6:4 5:2 4:2 / bar:2 13:5 8:3 6:5"
GAMMON = "6:2 5:2 4:2 3:2 2:2 / 18:1 13:4 8:5 6:5"
RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
MATCH = FIXTURES / "version-1" / "saved.mat"

# A value for each option, other than its default.
VALUES = {
    **dict.fromkeys(["deep", "no-tables", "scores", "svg", "crawford", "cubeless"], True),
    **dict.fromkeys(["jacoby", "beavers", "until-clear", "no-variance-reduction"], True),
    **dict(plies=1, time="0.001ms", breadth="all", level="beginner", top=2, play="6/3 6/2", seed=2),
    **dict(cube=2, owner="me", match=3, score="0-1", away="2-4", opening="reroll", triple="off"),
    **{"trials": 3, "truncate": 1, "max-cube": 2, "variant": "nackgammon"},
}
OF_THE_PROGRAM = {"json", "threads", "help", "save", "resume", "overwrite", "html", "no-cache"}
OF_THE_ENGINE = {"weights", "backend", "met"}  # test_front_door.py tries these
BY_THE_CLOCK = "time", "deep"
QUERIES = "move", "cube", "eval", "legal", "show", "rolls", "rollout"

# These are taken where they can make no difference. A table's rules go with any of its positions,
# and one body has always served for each of the first five queries.
TABLE_RULES = {"opening", "triple", "jacoby", "beavers", "max-cube", "cubeless"}
IN_COMMON = set()


def questions(request):
    """Between them, each option of the request matters."""
    common = {"rollout": {"trials": 2, "seed": 1}, "move": {"seed": 1}}.get(request, {})
    dice = {"dice": "43"} if request in ("move", "legal", "rollout") else {}
    for position in RACE, BLITZ, GAMMON:
        yield {"position": position, **dice, **common}
    deeper = {"plies": 2 if request in ("cube", "eval") else 1}
    if request == "move":
        yield {"position": "start 11", "level": "beginner", "seed": 1}
    if request == "rollout":
        yield {"position": "6:1 / 1:1", "trials": 400, "seed": 1}
        deeper.update(truncate=12, trials=6)
    if request not in ("legal", "show"):
        yield {"position": "start", **dice, **common, **deeper}


def outcome(function, *arguments, **keys):
    """The answer, or None for a refusal."""
    try:
        return function(*arguments, **keys)
    except ValueError:
        return None


class Options(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore")

    def test_none_is_left_out_here(self):
        for command in *QUERIES, "analyze":
            untried = {*released.flags("shesh", command)} - {*VALUES}
            self.assertEqual(untried - OF_THE_PROGRAM - OF_THE_ENGINE, set())

    def test_each_query_honours_or_refuses_each(self):
        limits = {"plies": 0, "max-plies": 2}
        library, engine = Library(**limits), shesh.Engine(**limits)
        with serving("--plies", 0, "--time", "10m") as port:
            for request, (name, value) in itertools.product(QUERIES, VALUES.items()):
                with self.subTest(request=request, option=name):
                    keys, answer = self.where_it_matters(library, request, name, value)
                    status, served = post(port, f"/api/{request}", keys)
                    for other in outcome(engine.ask, request, **keys), status == 200 and served:
                        self.assertEqual(bool(other), bool(answer))
                        if other and name not in BY_THE_CLOCK:
                            self.assertEqual(other, answer)

    def where_it_matters(self, library, request, name, value):
        for plain in questions(request):
            keys = {**plain, name: value}
            answer = outcome(library.ask, request, keys)
            if answer != library.ask(request, plain):
                return keys, answer
            if name in TABLE_RULES and request in ("legal", "show") or name == "opening":
                return keys, answer
        self.assertIn((request, name), IN_COMMON)
        return keys, answer

    def test_the_command_line_refuses_what_a_request_does_not_know(self):
        library = Library(plies=0)
        for request in QUERIES:
            offered = released.flags("shesh", request)
            for name, value in VALUES.items():
                try:
                    library.ask(request, {name: value})
                except ValueError as error:
                    is_known = "unknown key" not in str(error)
                if name != "seed" and (request, name) not in IN_COMMON:  # any command has --seed
                    self.assertEqual(name in offered, is_known, (request, name))
        self.refused("--top", "shesh", "cube", RACE, "--top", 2)

    def test_an_engines_setting_is_each_requests_default(self):
        """Except for a rollout's plies, which an engine calls rollout-plies."""
        plain = shesh.Engine(plies=0, max_plies=2)
        for name, value in VALUES.items():
            engine = outcome(shesh.Engine, **{"plies": 0, "max_plies": 2, name: value})
            for request in ("move", "cube", "eval", "rolls", "rollout") if engine else ():
                keys = {key: v for key, v in next(questions(request)).items() if key != name}
                keys["position"] = RACE if name in ("no-tables", "deep") else BLITZ
                expected = outcome(plain.ask, request, **keys, **{name: value})
                if expected and name != "time" and (request, name) != ("rollout", "plies"):
                    with self.subTest(request=request, option=name):
                        self.assertEqual(engine.ask(request, **keys), expected)

    def test_a_profile_takes_the_options_of_an_analysis(self):
        engine = shesh.Engine(plies=2)
        shallow = engine.profile([MATCH], plies=0)
        self.assertEqual(shallow, shesh.Engine(plies=0).profile([MATCH]))
        self.assertNotEqual(shallow, engine.profile([MATCH]))
        self.assertRaisesRegex(shesh.BadInput, "trials", engine.profile, [MATCH], trials=3)

    def test_a_level_and_a_depth_both_count_in_a_match(self):
        def record(**settings):
            match, engine = shesh.Match(cubeless=True, seed=1), shesh.Engine(**settings)
            while not match.over:
                match.choose(match.advice(engine))
            return match.record

        self.assertNotEqual(record(level="beginner", plies=0), record(plies=0))
        self.assertNotEqual(record(level="beginner", plies=1), record(level="beginner"))

    def test_a_game_refuses_what_it_cannot_follow(self):
        library = Library(plies=0)
        settled = {name: VALUES[name] for name in (*TABLE_RULES, "variant", "seed")}
        plain = library.ask("game", {"action": "new", "seed": 1})["record"]
        strays = {"match": 3, "from": "start", "play": "8/5", "size": 2, "dice": "31"}
        for name, value in {**settled, **strays}.items():
            keys = {"action": "look", "record": plain, name: value}
            self.assertRaisesRegex(ValueError, name, library.ask, "game", keys)
        for start in {}, {"from": BLITZ}:
            for rules in settled, {"match": 3, "max-cube": 0}:
                record = library.ask("game", {"action": "new", **start, **rules})["record"]
                again = library.ask("game", {"action": "look", "record": record, **rules})
                self.assertEqual(again["record"], record)
