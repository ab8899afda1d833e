"""Folders of matches as people really keep them, and the folders that we keep for them."""
import json
import os
import shutil

from support import BUILD, Case, ask, run
from test_study import BLUNDERS, QUICK

NOBODY = 65534


class Matches(Case):
    def setUp(self):
        super().setUp()
        self.matches = self.folder / "matches"
        self.add("matches/a.mat")

    def add(self, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(BLUNDERS)

    def analysed(self, program="shesh", **options):
        command = program, "analyze", "matches", *QUICK, "--json", "--no-cache"
        done = run(*command, cwd=self.folder, **options)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        return [answer["file"] for answer in answers if "error" not in answer], done.stderr

    def test_an_unreadable_subfolder_is_named_and_the_rest_count(self):
        for name in "closed/b.mat", "listed/inner/c.mat", "open/d.mat":
            self.add(f"matches/{name}")
        for name, mode in ("closed", 0), ("listed", 0o444):
            (self.matches / name).chmod(mode)
            self.addCleanup((self.matches / name).chmod, 0o755)
        self.folder.chmod(0o755)
        user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}  # root reads all
        files, errors = self.analysed(shutil.copy(BUILD / "shesh", self.folder), status=2, **user)
        self.assertEqual(files, ["matches/a.mat", "matches/open/d.mat"])
        for name in "closed", "listed/inner":
            self.assertIn(f"matches/{name}: Permission denied", errors)

    def test_links_are_followed_once_and_loops_are_not(self):
        self.add("club/b.mat")
        self.add("private.mat")
        for link, target in [
            ("matches/club", "../club"),
            ("matches/club-again", "../club"),
            ("matches/here", "."),
            ("matches/up", ".."),
            ("matches/itself", "itself"),
            ("club/back", "../matches"),
        ]:
            (self.folder / link).symlink_to(target)
        self.assertEqual(self.analysed(), (["matches/a.mat", "matches/club/b.mat"], ""))
        (self.matches / "moved.mat").symlink_to("nowhere.mat")
        self.assertIn("moved.mat: No such file", self.analysed(status=2)[1])

    def test_our_own_outputs_do_not_get_in_the_way(self):
        for _ in range(2):
            run("shesh", "quiz", self.matches, *QUICK, "--cards", self.matches / "cards.txt")
            run("shesh", "profile", self.matches, *QUICK, "--html", self.matches / "page.txt")
            (self.matches / "answer.txt").write_text("")  # as a shell's > leaves it at first
            answer = ask("analyze", self.matches, *QUICK)
            (self.matches / "answer.txt").write_text(json.dumps(answer))
        self.assertEqual(self.analysed(), (["matches/a.mat"], ""))
        for command in "analyze", "profile":
            report = run("shesh", command, self.matches, *QUICK).stdout
            (self.matches / f"{command}.txt").write_text(report)
        files, errors = self.analysed()
        self.assertEqual((files, errors.count("passed over")), (["matches/a.mat"], 2))

    def test_a_damaged_match_or_a_named_file_is_never_passed_over(self):
        notes = self.folder / "notes.txt"
        notes.write_text("Buy milk")
        self.refused("notes.txt", "shesh", "analyze", self.matches, notes, *QUICK)
        (self.matches / "b.txt").write_text(BLUNDERS.replace("42:", "47:"))
        self.assertIn("b.txt: line 4", self.analysed(status=2)[1])


class Homes(Case):
    def use_every_folder(self, **variables):
        (self.folder / "a.mat").write_text(BLUNDERS)
        options = {"cwd": self.folder, "env": os.environ | variables, "umask": 0o022}
        run("shesh", "quiz", "a.mat", "--player", "<b>South", *QUICK, stdin="24/18\n", **options)
        folders = (path for path in self.folder.rglob("*") if path.is_dir())
        return {str(path.relative_to(self.folder)): path.stat().st_mode & 0o777 for path in folders}

    def test_relative_paths_are_ignored_and_new_folders_are_private(self):
        made = self.use_every_folder(HOME=self.folder, XDG_STATE_HOME="s", XDG_CACHE_HOME="./c")
        names = ".cache", ".cache/shesh", ".local", ".local/state", ".local/state/shesh"
        self.assertEqual(made, dict.fromkeys(names, 0o700))

    def test_a_game_makes_its_folder_private_too(self):
        env = os.environ | {"XDG_STATE_HOME": self.folder}
        run("shesh", "play", "--from", "start 31", stdin="24/20\n", env=env, umask=0o022)
        self.assertEqual((self.folder / "shesh").stat().st_mode & 0o777, 0o700)
