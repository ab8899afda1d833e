import re
import sys

from support import FULL, Case, ask, run, started

START = "position gnubgid 4HPwATDgc/ABMA"
OURS = "ubgi=shesh ubgi --plies 0"

# An engine that notes what it is sent, and answers `go` by running its second argument.
STAND_IN = """
import sys, time
for line in sys.stdin:
    with open(sys.argv[1], "a") as log:
        log.write(line)
    word = line.split()[0]
    if word == "go":
        exec(sys.argv[2])
    replies = {"ubgi": "id name stand-in\\nubgiok", "isready": "readyok"}
    print({**replies, "keys": sys.argv[3]}.get(word, "info idle"), flush=True)
"""


def talk(*lines, options=("--plies", 0)):
    return run("shesh", "ubgi", *options, stdin="\n".join(lines)).stdout.splitlines()


class Engine(Case):
    def test_each_answer_comes_at_once_and_quit_ends_it(self):
        with started("shesh", "ubgi", "--threads", 1) as engine:
            print("ubgi", file=engine.stdin, flush=True)
            hello = list(iter(engine.stdout.readline, "ubgiok\n"))
            print(f"{START}\r\ndice 1 3\r\n\r\ngo", file=engine.stdin, flush=True)
            self.assertEqual(engine.stdout.readline(), "bestmove 8/5 6/5\n")
            print("quit", file=engine.stdin, flush=True)
            self.assertEqual(engine.wait(60), 0)
        self.assertRegex("".join(hello), r"id name shesh.*\nid author .+\nproto 0.2\n")
        self.assertRegex("".join(hello), r"key engine.ply int 1..5 3 (.|\n)*cubeless bool false")

    def test_plays_have_a_pair_for_each_die_and_words_for_the_bar_and_off(self):
        for position, play in [
            ("bar:1 1:1 / 3:1 2:2 66", "bar/19 19/13 13/7 7/1"),
            ("2:1 1:1 / 1:3 65", "2/off 1/off"),
            ("bar:1 / 6:2 5:2 65", "pass"),
        ]:
            xgid = ask("show", position)["xgid"]
            self.assertEqual(talk(f"position xgid {xgid}", "go chequer"), [f"bestmove {play}"])

    def test_the_cube_follows_the_score_and_the_key(self):
        race = "3:1 2:1 / 2:1 1:1"
        money, dead = (ask("show", race, *more)["gnubg_id"] for more in ([], ["--away", "1-3"]))
        asked = [f"position gnubgid {dead}", "go cube", f"position gnubgid {money}", "go cube"]
        self.assertEqual(
            talk(*asked, "set game.cubeless true", "go cube"),
            ["bestcube nodouble", "bestcube double", "bestcube nodouble"],
        )

    def test_keys_are_set_in_both_versions_forms(self):
        asked = ["set engine.ply 2", "setoption name game.variant value nackgammon"]
        self.assertEqual(
            talk(*asked, "set engine.ply 6", "get engine.ply", "get game.variant")[1:],
            ["value engine.ply 2", "value game.variant nackgammon"],
        )

    def test_each_mistake_gets_its_code_and_the_engine_carries_on(self):
        doubled = "position xgid -b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10"
        for lines, codes in [
            (["hello", "x" * 5000, "set engine.ply", "get", "go on"], ["bad_command"] * 5),
            (["go", START, "go"], ["bad_state"] * 2),
            ([START, "dice 3 1", "dice 7 1", "go"], ["bad_value", "bad_state"]),
            ([START, "position gnubgid junk", "dice 3 1", "go"], ["bad_value", "bad_state"]),
            (["set engine.ply 0", "set game.variant hypergammon"], ["bad_value"] * 2),
            (["get colour", "set colour red", "go turn", doubled, "go cube"], ["unsupported"] * 4),
        ]:
            *errors, last = talk(*lines, "isready")
            self.assertEqual([line.split()[:2] for line in errors], [["error", c] for c in codes])
            self.assertEqual(last, "readyok")


class Opponent(Case):
    def stand_in(self, on_go, keys="error bad_command"):
        (self.folder / "engine.py").write_text(STAND_IN)
        return f'ubgi={sys.executable} {self.folder}/engine.py {self.folder}/log "{on_go}" "{keys}"'

    def test_our_engine_plays_as_we_do(self):
        for bot, rules in [
            (OURS, ["--games", 2000 if FULL else 100]),
            ("ubgi=shesh ubgi,plies=0", ["--match", 3, "--games", 20, "--variant", "nackgammon"]),
        ]:
            result = ask("arena", bot, "shesh,plies=0", "--cubeless", *rules, "--threads", 2)
            self.assertEqual((result["ppg_raw"], result["ppg_raw_ci95"]), (0, 0))

    def test_the_cube_is_refused_with_its_reason(self):
        for rules in [], ["--match", 3]:
            self.refused("no question for a take", "shesh", "arena", "random", OURS, *rules)
        file = self.folder / "cubes.jsonl"
        file.write_text(run(*"shesh-bench positions --count 1 --cubes 1 --plies 0".split()).stdout)
        self.refused("no question for a take", "shesh-bench", "score", file, "--bot", OURS)

    def test_only_listed_keys_are_set(self):
        log = self.folder / "log"
        for keys, expected in [
            ("error bad_command", []),
            ("key game.cubeless bool false", ["set game.cubeless true"]),
        ]:
            log.write_text("")
            engine = self.stand_in("exit()", keys)
            ask("arena", engine, "random", "--cubeless", "--games", 2, status=1)
            self.assertEqual(re.findall("set .*", log.read_text()), expected)
            self.assertRegex(log.read_text(), r"newgame\nisready\nposition gnubgid \S{14}\ndice ")

    def test_faults_are_named(self):
        for bot, cause in [
            (self.stand_in("print('bestmove 24/1')"), "illegal"),
            (self.stand_in("print('bestmove pass')"), "illegal"),
            (self.stand_in("print('error bad_state no net')"), "answered 'error bad_state no net'"),
            (self.stand_in("exit(3)"), "exited"),
            (self.stand_in("pass") + ",plies=1", "does not list the key engine.ply"),
            ("ubgi=yes hello", "answered 'hello'"),
            ("ubgi=yes info thinking,timeout=200ms", "within 0.2 seconds"),
            ("ubgi=sleep 100,timeout=200ms", "no answer within"),
        ]:
            result = ask("arena", "random", f"{bot},name=x", "--cubeless", "--games", 2, status=1)
            self.assertRegex(result["error"], f"x failed at XGID=.*{cause}")
            self.assertEqual(result["games"], 0)
