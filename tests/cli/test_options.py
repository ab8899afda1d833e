"""Every option, with every request and in every interface, changes the answer or is refused.

The requests and their options come from the descriptors. A new option needs a line in VALUES, and a
new request needs questions()."""
import functools
import itertools
import json
import re
import warnings
from urllib.parse import urlencode

from doors import Library, shesh
from support import BUILD, FIXTURES, Case, ask, post, run, serving

REQUESTS = json.loads(run(BUILD / "tests/list_requests").stdout)
ENGINE = REQUESTS.pop("engine")
NAMES = sorted({name for kind in (ENGINE, *REQUESTS.values()) for name in kind["options"]})

BLITZ = "24:2 13:3 8:2 6:4 5:2 4:2 / bar:2 13:5 8:3 6:5"
GAMMON = "6:2 5:2 4:2 3:2 2:2 / 18:1 13:4 8:5 6:5"
RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
ENDING = "6:1 5:1 4:1 / 6:2 4:1"
MATCH = FIXTURES / "version-1" / "saved.mat"

# A value for each option, other than its default; then those that one request needs.
VALUES = {
    **dict.fromkeys(["deep", "no-tables", "scores", "svg", "crawford", "cubeless"], True),
    **dict.fromkeys(["jacoby", "beavers", "until-clear", "no-variance-reduction"], True),
    **dict.fromkeys(["text", "color", "html", "summary", "anki", "tutor", "own-dice"], True),
    "sgf": True,
    **dict(plies=1, time="0.001ms", breadth="all", level="beginner", top=2, play="6/3 6/2", seed=2),
    **dict(cube=2, owner="me", match=3, score="0-1", away="2-4", opening="reroll", triple="off"),
    **{"trials": 3, "truncate": 1, "max-cube": 2, "variant": "nackgammon", "tutor-threshold": 0.01},
    **dict(format="sgf", games=2, size=2, today=30000, action="double", player="shesh"),
    **{"kind": "blitz", "decision": "cube", "since": "2999", "until": "2026", "min-loss": 0.3},
}
VALUES["after"] = "21 6/3"
VALUES.update({"cube-plies": 1, "early-plies": 1, "early-turns": 9, "within": 1, "part": "2/2"})
OWN_VALUES = {("game", "action"): "hint", ("analyze", "top"): 0, ("profile", "top"): 0}
BY_THE_CLOCK = "time", "deep"

# The command that asks each request, and the options that a command has for its own affairs.
COMMANDS = {name: name for name in "move cube eval legal show rolls rollout analyze".split()}
COMMANDS.update(game="play", convert="convert")
OF_THE_PROGRAM = {"json", "threads", "seed", "help", "weights", "overwrite", "html", "no-cache"}
OF_THE_PROGRAM |= {"auto", "from", "save", "resume", "list-dice", "cards", "sgf"}

# These are refused with a reason, although the descriptor lists them.
REFUSED = {("rolls", "deep"), ("rollout", "deep"), ("cube", "crawford"), ("cube", "cubeless")}

# These are taken where they can make no difference: a table's rules go with any of its positions,
# and `color` with any `text`.
TABLE_RULES = {"opening", "triple", "jacoby", "beavers", "max-cube", "cubeless"}
WITHOUT_EFFECT = {
    *itertools.product(["legal", "show", "steps"], TABLE_RULES),
    *itertools.product(["dice"], TABLE_RULES - {"opening"}),
    *((request, "opening") for request, kind in REQUESTS.items() if "position" in kind["keys"]),
    ("legal", "color"),
}


def value_of(request, name):
    return OWN_VALUES.get((request, name), VALUES.get(name, "1"))


def takes(request, name):
    option = REQUESTS[request]["options"].get(name)
    return bool(option) and not option["is_engines"]


def flags(command):
    usage = run("shesh", command, "--help").stdout
    return set(re.findall(r"^  --(?:\[no-\])?([a-z-]+)", usage, re.M))


@functools.cache
def game_from(position, turns=0):
    """The record of a game in which the person makes the worst play, and never doubles."""
    library = Library(plies=0)
    game = library.ask("game", {"action": "new", "from": position, "seed": 1, "level": "expert"})
    for _ in range(turns):
        if game["phase"] in ("game over", "match over"):
            break
        action = {"answer": "take", "cube": "roll"}.get(game["phase"], "play")
        keys = {"record": game["record"], "action": "step" if game["automatic"] else action}
        if keys["action"] == "play":
            plays = library.ask("move", {"position": game["xgid"], "top": "all"})["plays"]
            keys["play"] = plays[-1]["play"] if plays else ""
        game = library.ask("game", keys)
    return game["record"]


def records():
    """Short games that say nothing of their table's rules."""
    for position, turns in (ENDING, 2), (BLITZ, 4), (RACE, 6), ("start 11", 1), (GAMMON, 2):
        yield re.sub(r"; \[(Jacoby|Beaver|MaxCube|CubeLimit).*\n", "", game_from(position, turns))


def positions(request):
    rolled = {"dice": "43"} if request in ("move", "legal", "steps", "rollout", "decision") else {}
    for position in ENDING, RACE, BLITZ, GAMMON:
        yield {"position": position, **rolled}
    yield {"position": RACE, "match": 3, **rolled}
    yield {"position": RACE, "match": 3, "score": "2-0", **rolled}
    yield {"position": RACE, "match": 3, "score": "0-2", **rolled}
    if request in ("rolls", "decision"):
        yield {"position": RACE, "dice": "43", "play": "6/2 5/2"}
    if request in ("rollout", "decision"):
        yield from ({"position": position} for position in (ENDING, BLITZ, "6:4 / 1:1"))
    if request == "move":
        yield from ({"position": f"start {dice}", "level": 30} for dice in (43, 32, 21, 41, 54, 64))
        yield {"position": "start 43", "top": "all", "plies": 1}
    if request == "cube":
        yield from ({"position": f"8:{n} 6:9 / 18:2 6:9", "level": 30} for n in range(1, 7))
        yield from ({"position": BLITZ, "away": f"{n}-9", "level": 30} for n in range(3, 10))
    if request == "rollout":
        yield {"position": "6:1 / 1:1", "trials": 400}
        yield {"position": "start 43", "early-plies": 1, "truncate": 9, "trials": 6}
        yield {"position": "start 43", "plies": 1, "truncate": 12, "trials": 6}
    elif takes(request, "plies"):
        yield {"position": "start", **rolled, "plies": 1}
        yield {"position": "start", **rolled, "plies": 2}


def games():
    yield {"action": "new", "seed": 1}
    yield {"action": "new", "seed": 1, "from": RACE}
    yield {"action": "resign", "record": game_from(BLITZ)}
    yield {"action": "play", "record": game_from(f"{BLITZ} 43"), "play": "6/3 6/2"}
    yield {"action": "play", "record": game_from(f"{BLITZ} 43"), "play": "13/6"}
    for position, plies in (ENDING, 0), ("start 43", 1), ("start 43", 2):
        yield {"action": "hint", "record": game_from(position), "plies": plies}


def questions(request):
    """Between them, each option of the request matters."""
    keys = REQUESTS[request]["keys"]
    if request == "inputs":
        found = [{"position": RACE}]
    elif "position" in keys:
        common = {"rollout": {"trials": 2, "seed": 1}, "move": {"seed": 1}, "cube": {"seed": 1}}
        found = [{**common.get(request, {}), **question} for question in positions(request)]
    elif request == "merge":
        part = Library().ask("rollout", {**questions("rollout")[0], "part": "1/1"})
        found = [{"shares": [part]}]
    elif request == "game":
        found = list(games())
    elif "record" in keys:
        depths = [{}, {"plies": 1}, {"plies": 2}] if takes(request, "plies") else [{}]
        found = [{"record": record, **depth} for depth in depths for record in records()]
    elif request == "renew":
        analysis = Library(plies=0).ask("analyze", {"record": next(records()), "summary": True})
        found = [{"analysis": analysis}]
    elif "matches" in keys:
        library = Library(plies=0)
        matches = [library.ask("summary", {"record": record}) for record in records()]
        found = [{"matches": matches, "player": "You"}]
        if request == "quiz":
            cards = library.ask("quiz", found[0])["cards"]
            found.append({**found[0], "memories": {cards[0]["xgid"]: {"streak": 1, "due": 29999}}})
            found[-1]["today"] = 1
        else:
            found.append({"matches": matches[:1], "player": "You", "html": True})
            found += [{**found[0], "html": True, "plies": plies} for plies in (0, 1, 2)]
    else:
        found = [{"dice": {"seed": 1}, "met": {}}[request]]
    return found + [{**found[0], "text": True}] * takes(request, "text")


def outcome(function, *arguments, **keys):
    """The answer, or None for a refusal."""
    try:
        return function(*arguments, **keys)
    except ValueError:
        return None


def send(port, request, keys):
    if not REQUESTS[request]["takes_file"]:
        return post(port, f"/api/{request}", keys)
    query = urlencode({name: value for name, value in keys.items() if name != "record"})
    return post(port, f"/api/{request}?{query}", keys.get("record", "x").encode())


def served(port, request, keys):
    status, answer = send(port, request, keys)
    return answer if status == 200 else None


class Options(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore")

    def test_each_request_honours_each_of_its_options_in_every_interface(self):
        limits = {"plies": 0, "max-plies": 2}
        library, engine = Library(**limits), shesh.Engine(**limits)
        with serving("--plies", 0, "--time", "10m") as port:
            for request, kind in REQUESTS.items():
                asked = questions(request)
                for name in filter(functools.partial(takes, request), kind["options"]):
                    with self.subTest(request=request, option=name):
                        self.assertIn(name, VALUES)
                        keys, answer = self.where_it_matters(library, request, asked, name)
                        others = [outcome(engine.ask, request, **keys)]
                        if kind["is_served"]:
                            others.append(served(port, request, keys))
                        others += self.on_command_line(request, keys)
                        for other in others:
                            self.assertEqual(bool(other), bool(answer))
                            if name not in BY_THE_CLOCK:
                                self.assertEqual(other, answer)

    def where_it_matters(self, library, request, asked, name):
        """A question whose answer the option changes, and that answer."""
        if (request, name) in REFUSED | WITHOUT_EFFECT:
            keys = {**asked[0], name: value_of(request, name)}
            answer = outcome(library.ask, request, keys)
            self.assertEqual(answer is None, (request, name) in REFUSED)
            return keys, answer
        for plain in asked:
            keys = {**plain, name: value_of(request, name)}
            answer = outcome(library.ask, request, keys)
            if answer and answer != library.ask(request, plain):
                return keys, answer
        self.fail("it changes no answer")

    def on_command_line(self, request, keys):
        """The command's answer, in a list that is empty if no command can ask this."""
        options = REQUESTS[request]["options"]
        given = {name: value for name, value in keys.items() if name in options}
        can_ask = all(options[name]["is_flag"] or name == "seed" for name in given)
        if not can_ask or request not in COMMANDS or request in ("game", "convert"):
            return []
        if takes(request, "plies") and request != "rollout":
            given = {"plies": 0, **given}
        operands = [keys[key] for key in ("position", "dice") if key in keys] or ["-"]
        words = [request, *operands, *(f"--{name}={value}" for name, value in given.items())]
        try:
            answer = ask(*words, stdin=keys.get("record", ""))
        except AssertionError as refusal:
            self.assertIn(" gave 2: ", str(refusal))
            return [None]
        return [{**answer, "file": ""} if "record" in keys else answer]

    def test_each_request_refuses_every_other_option(self):
        library, engine = Library(plies=0), shesh.Engine(plies=0)
        with serving() as port:
            for request, name in itertools.product(REQUESTS, NAMES):
                if takes(request, name) or name in REQUESTS[request]["keys"]:
                    continue
                keys, cause = {name: value_of(request, name)}, f"unknown key '{name}'"
                self.assertRaisesRegex(ValueError, cause, library.ask, request, keys)
                self.assertRaisesRegex(shesh.BadInput, cause, engine.ask, request, **keys)
                if REQUESTS[request]["is_served"]:
                    self.assertEqual(send(port, request, keys), (400, {"error": cause}))

    def test_a_command_offers_the_options_of_its_request(self):
        for request, command in COMMANDS.items():
            options = REQUESTS[request]["options"]
            expected = {name for name, option in options.items() if option["is_flag"]}
            self.assertEqual(flags(command) - OF_THE_PROGRAM, expected - OF_THE_PROGRAM, command)
        for command in "profile", "quiz":  # each asks for summaries first
            options = {**REQUESTS["summary"]["options"], **REQUESTS[command]["options"]}
            expected = {name for name, option in options.items() if option["is_flag"]}
            self.assertEqual(flags(command) - OF_THE_PROGRAM, expected - OF_THE_PROGRAM, command)
        self.refused("--top", "shesh", "cube", RACE, "--top", 2)
        self.refused("--plies", "shesh", "legal", RACE, "21", "--plies", 2)

    def test_the_profile_command_honours_each_of_its_options(self):
        """It asks for each match's summary, and then for their profile."""
        library, file = Library(plies=0, **{"max-plies": 2}), self.folder / "game.mat"
        asked = questions("summary")
        for name in flags("profile") - OF_THE_PROGRAM - {"backend", "met", *BY_THE_CLOCK}:
            with self.subTest(option=name):
                own = {} if takes("summary", name) else {name: value_of("profile", name)}
                keys = asked[1]
                if not own:
                    keys, _ = self.where_it_matters(library, "summary", asked, name)
                file.write_text(keys["record"])
                summary = library.ask("summary", {**keys, "file": str(file)})
                expected = library.ask("profile", {"matches": [summary], **own})
                given = {"plies": 0, **keys, **own}
                words = (f"--{key}={value}" for key, value in given.items() if key != "record")
                self.assertEqual(ask("profile", file, *words), expected)

    def test_an_engines_setting_is_each_requests_default(self):
        """Except for a rollout's plies, which an engine calls rollout-plies."""
        plain = shesh.Engine(plies=0, max_plies=2)
        bear_offs = {"no-tables": RACE, "deep": ENDING}  # one that is solved long before its time
        for name in VALUES.keys() & ENGINE["options"]:
            value = VALUES[name]
            engine = shesh.Engine(**{"plies": 0, "max_plies": 2, name: value})
            for request in "move", "cube", "eval", "rolls", "rollout":
                keys = {key: v for key, v in questions(request)[0].items() if key != name}
                keys["position"] = bear_offs.get(name, BLITZ)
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
