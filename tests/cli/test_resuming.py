"""Which net may go on with a saved rollout."""
import json
import shutil

from support import FIXTURES, ROOT, Case, ask, run

RESUME = "shesh", "rollout", "--trials", 2, "--json", "--resume"
OTHER_NETS = {"default": "fast", "fast": "default"}
IMPORTED_NET = FIXTURES / "version-3/latest.net"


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

    def test_a_rollout_without_a_cube_stays_so(self):
        file = self.folder / "cubeless.rollout"
        ask("rollout", "start", "31", "--cubeless", "--trials", 2, "--top", 1, "--save", file)
        answer = json.loads(run(*RESUME, file).stdout)
        self.assertEqual((answer["xgid"][-2:], answer["cubeless"]), (":0", True))
        self.assertNotIn("warnings", answer)
