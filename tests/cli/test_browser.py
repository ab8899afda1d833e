"""Runs tests/browser against a server. SHESH_PICTURES names a folder to keep the screenshots in."""

import json
import os
import shutil
import subprocess
import unittest

import xg_file as xg
from support import Case, FIXTURES, ROOT, ask, run, serving

HAS_BROWSER = shutil.which("chromium") and (ROOT / "tests/browser/node_modules").is_dir()


@unittest.skipUnless(HAS_BROWSER, "it needs scripts/setup --all")
class Board(Case):
    def passes(self, name, *server_options):
        variables = {
            "SHESH_URL": f"http://127.0.0.1:{self.enterContext(serving(*server_options))}/",
            "SHESH_CHROMIUM": shutil.which("chromium"),
            "SHESH_FOLDER": str(self.folder),
        }
        test = subprocess.run(
            ["node", ROOT / f"tests/browser/{name}.test.js"],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=900,
        )
        for picture in self.folder.glob("*.png") if "SHESH_PICTURES" in os.environ else []:
            shutil.copy(picture, os.environ["SHESH_PICTURES"])
        self.assertEqual(test.returncode, 0, test.stdout + test.stderr)

    def save_matches(self):
        matches = self.folder / "matches"
        bots = [f"shesh,plies=0,noise=0.04,name={name}" for name in ("North", "South")]
        options = ["--match", 3, "--games", 4, "--seed", 1, "--no-duplicate", "--no-luck"]
        run("shesh", "arena", *bots, *options, "--save", matches)
        profile = ask("profile", matches)
        (self.folder / "profile.json").write_text(json.dumps(profile))

    def test_playing(self):
        self.passes("play")

    def test_positions(self):
        self.passes("position")

    def test_slips_and_edges(self):
        self.passes("slips")

    def test_coaching(self):
        self.passes("coach")

    def test_words(self):
        self.passes("words")

    def test_study(self):
        self.save_matches()
        self.passes("study")

    def test_reports(self):
        self.save_matches()
        matches = self.folder / "matches"
        odd = matches / "odd.mat"
        odd.write_text("3 point match\nGame 1\n</script><img src=x> : 0   B : 0\n1) 42: 6/2 6/4\n")
        lesson = self.folder / "lesson.sgf"
        lesson.write_text("(;GM[6]MI[length:3]PW[A]PB[B];B[31qtst]C[<img src=1>];W[42fbfd]C[<2>])")
        reviewed = min(matches.iterdir()), lesson, odd
        run("shesh", "analyze", *reviewed, "--html", self.folder / "report.html")
        run("shesh", "profile", matches, "--plies", 0, "--html", self.folder / "profile.html")
        other = self.folder / "<img src=x>"
        for folder, more in (other, []), (self.folder / "run", ["--overlay", other]):
            options = ["--preset", "tiny", "--games", 8, "--checkpoint-every", "1ms", *more]
            run("shesh-train", "--out", folder, "--threads", 1, *options)
        self.passes("report")

    def test_keeping(self):
        records = xg.header(), xg.game(), xg.play(1, xg.START, (3, 1), [23, 20, 23, 22])
        (self.folder / "opening.xgp").write_bytes(xg.archive(b"".join(records)))
        self.passes("keeping")

    def test_backups(self):
        self.passes("backup")

    def test_games_without_a_cube(self):
        self.passes("cubeless")

    def test_a_nets_warning(self):
        self.passes("warning", "--weights", FIXTURES / "version-3/latest.net")

    def test_layout_and_languages(self):
        self.save_matches()
        self.passes("layout")

    def test_random_use(self):
        self.passes("random")
