"""Match analysis, and play in the terminal."""
import gzip
import json
import os
import pty
import re
import shutil
import subprocess

from support import Case, ROOT, SHARED, ask, needs_shared, outline, run

MATCH = """3 point match

 Game 1
 <b>North & "co"</b> : 0          \033[2J]South : 0
  1) 31: 6/3 6/5                  42: 24/22* 24/20*
  2)  Doubles => 2                 Drops
      Wins 1 point
"""


class Analysis(Case):
    def test_mistakes_are_graded_and_rated(self):
        analysis = ask("analyze", "-", stdin=MATCH)
        decisions = analysis["games"][0]["decisions"]
        self.assertEqual(
            [(entry["made"], entry["best"]) for entry in decisions if entry["loss"]],
            [("6/5 6/3", "8/5 6/5"), ("double", "no double"), ("pass", "take")],
        )
        for seat, player in enumerate(analysis["players"]):
            losses = [entry["loss"] for entry in decisions if entry["player"] == seat]
            self.assertAlmostEqual(player["pr"], 500 * sum(losses) / len(losses), places=2)
            self.assertGreater(player["luck"], 0.05)

    def test_names_stay_text_everywhere(self):
        match, page, sgf = (self.folder / name for name in ("m.txt.gz", "m.html", "m.sgf"))
        match.write_bytes(gzip.compress(MATCH.encode("utf-16")))
        self.assertNotIn("\033", run("shesh", "analyze", match, "--html", page).stdout)
        self.assertNotIn("<b>North", page.read_text())
        data = json.loads(re.search('id="data">(.*?)</script>', page.read_text())[1])
        self.assertIn(json.dumps('<b>North & "co"</b>'), json.dumps(data))
        run("shesh", "convert", match, sgf)
        self.assertEqual(
            outline(ask("analyze", sgf))["players"], ['<b>North & "co"</b>', "?[2J]South"]
        )

    def test_nothing_that_turns_or_commands_a_terminal_reaches_it(self):
        marks = "\u202e\u202a\u2066\u2069\u200f\u061c"
        odd = self.folder / f"a{marks}\033[2J\u009b\u2028 it's"
        odd.mkdir()
        match, saved = odd / "m.mat", odd / "saved.mat"
        match.write_text(MATCH.replace("South", f"So{marks}uth"))
        shutil.copy(ROOT / "weights/fast.net", odd)
        printed = {}
        for name, status, *arguments in [
            ("analyze", 2, odd, odd / "missing.mat", "--plies", 0),
            ("profile", 0, odd, "--plies", 0),
            ("quiz", 0, odd, "--plies", 0),
            ("convert", 0, match, odd / "m.sgf"),
            ("play", 0, "--save", saved, "--overwrite", "--level", "casual"),
            ("arena", 0, odd / "fast.net", f"random,name=a{marks}", "--plies", 0, "--games", 2),
            ("move", 0, "start", 31, "--weights", odd / "fast.net", "--triple", "off"),
            ("move", 2, f"start{marks}", 31),
        ]:
            for form in ["--json"], []:
                done = run("shesh", name, *arguments, *form, status=status, stdin=f"x{marks}\n")
                printed[name, bool(form)] = done.stdout
                self.assertNotRegex(done.stdout + done.stderr, f"[{marks}\033\u009b\u2028]", name)
        self.assertIn("South", printed["analyze", False])
        self.assertEqual(json.loads(printed["convert", True])["file"], str(odd / "m.sgf"))
        suggested = re.search("--resume (.*)", printed["play", False])[1]
        self.assertEqual(run("bash", "-c", f"printf %s {suggested}").stdout, str(saved))

    def test_one_bad_file_does_not_stop_the_rest(self):
        bad, good = self.folder / "bad.mat", self.folder / "good.mat"
        bad.write_text(MATCH.replace("42:", "47:"))
        good.write_text(MATCH)
        done = run("shesh", "analyze", bad, good, status=2)
        self.assertIn(f"{bad}: line 5", done.stderr)
        self.assertIn("Worst mistakes", done.stdout)
        self.refused("would replace", "shesh", "analyze", good, "--html", good)

    @needs_shared
    def test_real_files(self):
        for name, expected in json.loads((SHARED / "matches/expected.json").read_text()).items():
            with self.subTest(name):
                self.assertEqual(
                    outline(ask("analyze", SHARED / "matches" / name, "--plies", 0)), expected
                )


class Terminal(Case):
    def test_a_whole_match_on_a_real_terminal(self):
        file = self.folder / "match.mat"
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = f"shesh play --match=3 --level=casual --seed=1 --auto --save={file}".split()
        with subprocess.Popen(
            command, stdin=theirs, stdout=theirs, env={**os.environ, "NO_COLOR": "1"}
        ) as game:
            os.close(theirs)
            screen = ""
            while "To check the dice" not in screen:
                screen += os.read(ours, 4096).decode()
                if screen.endswith("> "):
                    best = re.search(r"1\. (.*?) +[+-]\d", screen)
                    reply = "take" if "Take or" in screen else ""
                    reply = best[1] if best else "hint" if "Your play" in screen else reply
                    os.write(ours, f"{reply}\n".encode())
                    screen = ""
        self.assertEqual(game.returncode, 0)
        self.assertRegex(screen, "wins? the match")
        self.assertLess(ask("analyze", file)["players"][1]["checker_pr"], 0.5)
        dealt = ask("play", "--seed", 1, "--list-dice", 1)["games"][0]["rolls"].split()
        rolled = re.findall(r"(\d\d):", file.read_text().split("Game")[1])
        self.assertEqual(rolled, dealt[: len(rolled)])

    def test_own_dice_the_tutor_undo_and_resuming(self):
        file = self.folder / "match.mat"
        typed = f"33;31;24/19;6/3 6/5;n;8-5,6-5;42;undo;save {file};quit".split(";")
        screen = run("shesh", "play", "--own-dice", "--tutor", stdin="\n".join(typed)).stdout
        for words in "a tie", "19 point is blocked", "Tutor: 6/5 6/3", "shesh rolls 42", "Saved":
            self.assertIn(words, screen)
        self.assertIn("Your play for 31", run("shesh", "play", "--resume", file).stdout)
        self.refused("exists", "shesh", "play", "--save", file)
