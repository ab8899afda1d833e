"""A rollout's depths and ends, resuming one, and sharing one or an arena among machines."""
import json
import shutil

from doors import shesh
from support import FIXTURES, ROOT, Case, ask, run

RESUME = "shesh", "rollout", "--trials", 2, "--json", "--resume"
OTHER_NETS = {"default": "fast", "fast": "default"}
IMPORTED_NET = FIXTURES / "version-3/latest.net"
RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
SHOT = "8:1 6:2 5:2 / 21:1 3:2 2:2"


class Settling(Case):
    def test_within_stops_once_the_contenders_are_known(self):
        answer = ask("rollout", SHOT, 21, "--within", 0.01, "--seed", 1)
        contenders = [play for play in answer["plays"][1:] if play["trials"] == answer["trials"]]
        self.assertTrue(contenders)
        self.assertLessEqual(max(1.96 * play["loss_se"] for play in contenders), 0.01)
        self.assertAlmostEqual(sum(play["chance_best"] for play in answer["plays"]), 1, 4)

        loose, tight = (ask("rollout", SHOT, "--within", x, "--seed", 1) for x in (1, 0.002))
        self.assertEqual(loose["trials"], 288)
        self.assertGreater(tight["trials"], 288)
        self.assertLessEqual(1.96 * max(tight["no_double_se"], tight["double_take_se"]), 0.002)
        self.assertGreater(tight["chance_best"]["double" if tight["double"] else "no_double"], 0.5)

    def test_a_target_that_is_not_reached_is_warned_of(self):
        done = run("shesh", "rollout", SHOT, "--within", 0.0001, "--trials", 300, "--seed", 1)
        self.assertIn("ended before --within 0.0001", done.stderr)

    def test_each_depth_applies_where_it_says(self):
        def equity(*options):
            common = "--trials", 72, "--truncate", 4, "--top", 1, "--seed", 1  # some cube is close
            return ask("rollout", "start 43", *common, *options)["plays"][0]["equity"]

        deeper = equity("--plies", 1)
        self.assertEqual(equity("--early-plies", 1, "--early-turns", 5), deeper)
        self.assertEqual(equity("--plies", 1, "--cube-plies", 1), deeper)
        self.assertNotEqual(equity("--plies", 1, "--cube-plies", 0), deeper)
        self.assertEqual(equity("--early-plies", 1, "--early-turns", 0), equity())
        self.refused("needs --early-plies", "shesh", "rollout", RACE, "--early-turns", 3)

    def test_a_roll_that_cannot_be_played_has_an_equity(self):
        answer = ask("rollout", "bar:1 6:2 / 6:2 5:2 4:2", 65, "--trials", 2)
        self.assertEqual(answer["plays"], [])
        self.assertLess(answer["equity"], 1)


def without_clocks(answer):
    for duel in answer.get("duels", [answer]):
        duel.pop("seconds_per_decision")
    return answer


class Sharing(Case):
    ROLLOUT = "rollout", SHOT, 21, "--trials", 80, "--seed", 3
    ARENA = "arena", "heuristic", "random", "--games", 7, "--seed", 3, "--no-luck"

    def share(self, command, part, name=None):
        file = self.folder / f"{name or part.replace('/', 'of')}.json"
        file.write_text(run("shesh", *command, "--part", part, "--json").stdout)
        return file

    def shares(self, command):
        return [self.share(command, part) for part in ("3/3", "1/3", "2/3")]

    def test_merged_rollouts_equal_one_run(self):
        table = "--match", 2, "--met", FIXTURES / "two-points.xml"
        for command in self.ROLLOUT, ("rollout", RACE, "--trials", 40, "--seed", 1, *table):
            files = self.shares(command)
            self.assertEqual(ask("merge", *files), ask(*command))
            self.assertEqual(run("shesh", "merge", *files).stdout, run("shesh", *command).stdout)

    def test_merged_arenas_equal_one_run(self):
        starts = self.folder / "starts.txt"
        starts.write_text(f'{{"position": "{RACE}", "kind": "race"}}\n{SHOT}\n')
        bots = "shesh,noise=0.1", "fast", "random", "--plies", 0
        robin = "arena", *bots, "--starts", starts, "--games", 5, "--seed", 1, "--differences"
        for command in (*self.ARENA, "--match", 3), (*robin, "--trials", 2):
            merged = ask("merge", *self.shares(command))
            self.assertEqual(without_clocks(merged), without_clocks(ask(*command)))

    def test_shares_save_their_games_side_by_side(self):
        self.shares((*self.ARENA, "--save", self.folder / "parts"))
        ask(*self.ARENA, "--save", self.folder / "whole")
        parts, whole = (
            {file.name: file.read_text() for file in (self.folder / name).iterdir()}
            for name in ("parts", "whole")
        )
        self.assertEqual(parts, whole)

    def test_shares_are_read_as_jobs_and_editors_leave_them(self):
        lines = [file.read_text() for file in self.shares(self.ROLLOUT)]
        log = f"shesh: a warning\n{lines[0]}{json.dumps(json.loads(lines[1]), indent=2)}{lines[2]}"
        expected = ask(*self.ROLLOUT)
        self.assertEqual(ask("merge", "-", stdin=log), expected)
        (self.folder / "log").write_text(log, "utf-16", newline="\r\n")
        self.assertEqual(ask("merge", self.folder / "log"), expected)

    def test_shares_that_do_not_make_one_run_are_refused(self):
        third, first, second = self.shares(self.ROLLOUT)
        cut, whole = self.folder / "cut.json", self.folder / "whole.json"
        cut.write_text(third.read_text()[:-30])
        whole.write_text(json.dumps(ask(*self.ROLLOUT)))
        for cause, last in {
            "part 3/3 is missing": [],
            f"part 2/3 is given twice: in {second}": [second, third],
            "one of 3 parts, and one of 4": [self.share(self.ROLLOUT, "3/4")],
            "'seed = 4'": [self.share((*self.ROLLOUT, "--seed", 4), "3/3", "seed")],
            "'net = ": [self.share((*self.ROLLOUT, "--weights", "fast"), "3/3", "net")],
            "'command = arena'": [self.share(self.ARENA, "3/3", "arena")],
            "cut.json is damaged": [cut],
            "whole.json: it has no share": [whole],
        }.items():
            self.refused(cause, "shesh", "merge", first, second, *last)
        plain = self.share(self.ARENA, "1/2")
        jacoby = self.share((*self.ARENA, "--jacoby"), "2/2")
        self.refused("'jacoby = yes'", "shesh", "merge", plain, jacoby)

    def test_a_part_refuses_what_would_differ_between_machines(self):
        for cause, *command in (
            ("--seed", *self.ROLLOUT[:-2]),
            ("--trials", "rollout", RACE, "--seed", 1),
            ("--within", *self.ROLLOUT, "--within", 0.1),
            ("--until-clear", *self.ROLLOUT, "--until-clear"),
            ("--time", *self.ROLLOUT, "--time", "1s"),
            ("--save", *self.ROLLOUT, "--save", self.folder / "file"),
            ("cannot make 2 shares", *self.ROLLOUT, "--trials", 1),
            ("--games", "arena", "random", "random", "--seed", 1),
            ("--sprt", *self.ARENA, "--sprt"),
            ("the clock", *self.ARENA, "shesh,deep"),
            ("cannot make 2 shares", *self.ARENA, "--games", 2),
        ):
            self.refused(cause, "shesh", *command, "--part", "1/2")
        for part in "0/2", "3/2", "2", "1/2/3", "":
            self.refused("is not K/N", "shesh", *self.ROLLOUT, "--part", part)

    def test_the_first_parts_alone_give_the_result_so_far(self):
        engine = shesh.Engine(seed=1)
        parts = [engine.rollout(SHOT, "21", trials=40, part=f"{k}/4") for k in (1, 2, 3)]
        self.assertEqual(engine.merge(parts, partial=True), engine.rollout(SHOT, "21", trials=30))
        self.assertRaisesRegex(shesh.BadInput, "4/4 is missing", engine.merge, parts)
        self.assertRaisesRegex(shesh.BadInput, "2/4", engine.merge, parts[::2], partial=True)


class Resuming(Case):
    def check_only_its_own_net_goes_on(self, file, net):
        before = file.read_bytes()
        for other in OTHER_NETS[net], IMPORTED_NET:
            self.refused(f"give --weights {net}", *RESUME, file, "--weights", other)
            self.assertEqual(file.read_bytes(), before)
        done = run(*RESUME, file, "--weights", net)
        self.assertEqual(json.loads(done.stdout)["trials"], 4)
        return done.stderr

    def test_a_built_in_nets_rollout_is_not_mixed_with_another_nets(self):
        """A new built-in net fails here until RELEASED_NETS in rollout_file.c lists it."""
        for net in OTHER_NETS:
            file = self.folder / f"{net}.rollout"
            ask("rollout", "start 31", "--trials", 2, "--top", 1, "--weights", net, "--save", file)
            self.assertEqual(self.check_only_its_own_net_goes_on(file, net), "")
            run(*RESUME, file, "--weights", ROOT / f"weights/{net}.net")

    def test_a_later_release_of_the_same_net_goes_on(self):
        fixtures = list(FIXTURES.glob("version-*/*built-in-net.rollout"))
        self.assertGreaterEqual(len(fixtures), 5)
        for fixture in fixtures:
            with self.subTest(fixture):
                file = self.folder / "old.rollout"
                shutil.copy(fixture, file)
                net = "fast" if fixture.name.startswith("fast") else "default"
                self.assertIn("earlier release", self.check_only_its_own_net_goes_on(file, net))

    def test_a_rollout_by_a_users_net_needs_that_net(self):
        shutil.copy(FIXTURES / "version-1/saved.rollout", self.folder)
        self.refused("another net", *RESUME, self.folder / "saved.rollout")

    def test_version_3_keeps_its_depths(self):
        shutil.copy(FIXTURES / "version-3/saved.rollout", self.folder)
        net = "--weights", FIXTURES / "version-1/latest.net"
        saved = self.folder / "saved.rollout"
        done = run("shesh", "rollout", "--resume", saved, "--trials", 2, *net)
        self.assertIn("4 trials at 0 plies, the cube at 1, up to turn 1 at 1", done.stdout)

    def test_a_rollout_without_a_cube_stays_so(self):
        file = self.folder / "cubeless.rollout"
        ask("rollout", "start", "31", "--cubeless", "--trials", 2, "--top", 1, "--save", file)
        answer = json.loads(run(*RESUME, file).stdout)
        self.assertEqual((answer["xgid"][-2:], answer["cubeless"]), (":0", True))
        self.assertNotIn("warnings", answer)
