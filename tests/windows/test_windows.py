"""What users do with the programs, on Windows. See wine.py."""
import json
import os
import re
import shutil
import signal
import unittest
import urllib.request
from pathlib import Path

import support
import wine
from support import FIXTURES, FULL, ROOT, Case, post, run, started, wait_until
from wine import UNPACKED, in_console, processes_of, program, users_folder, windows_path

CTRL_C = "\x03"
STATUS_CONTROL_C_EXIT = 0xC000013A


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(item) for key, item in value.items() if "second" not in key}
    return [without_times(item) for item in value] if isinstance(value, list) else value


class WindowsCase(Case):
    def setUp(self):
        super().setUp()
        self.folder /= "שש בש café"
        self.folder.mkdir()

    def same_as_linux(self, *arguments):
        answer = wine.ask(*arguments, cwd=self.folder)
        expected = support.ask(*arguments, cwd=self.folder)
        self.assertEqual(without_times(answer), without_times(expected))
        return answer


class Zip(unittest.TestCase):
    def test_it_needs_only_what_windows_has(self):
        of_windows = re.compile(r"api-ms-win-crt-|(kernel32|advapi32|ws2_32|ucrtbase)\.dll", re.I)
        binaries = [*UNPACKED.glob("*.exe"), *UNPACKED.glob("*.dll")]
        headers = run("x86_64-w64-mingw32-objdump", "-p", *binaries).stdout
        for name in set(re.findall(r"DLL Name: (\S+)", headers)):
            self.assertTrue(of_windows.match(name) or (UNPACKED / name).exists(), name)
        for name in "shesh.h", "shesh.lib", "NOTICE", "LICENSE", "licences/OpenBLAS.txt":
            self.assertGreater((UNPACKED / name).stat().st_size, 0)

    def test_the_dll_exports_the_header_and_no_more(self):
        table = run("x86_64-w64-mingw32-objdump", "-p", UNPACKED / "shesh.dll").stdout
        header = (UNPACKED / "shesh.h").read_text()
        declared = re.findall(r"SHESH_API\s[^#;(]*?(shesh_\w+)\(", header)
        self.assertCountEqual(re.findall(r"^\t\[ *\d+\] (\w+)$", table, re.M), declared)


class Answers(WindowsCase):
    def test_plays_and_equities(self):
        count = 500 if FULL else 100
        lines = run("shesh-bench", "positions", "--count", count, "--plies", 0, "--seed", 1).stdout
        found = [json.loads(line) for line in lines.splitlines()]
        typed = "".join("{position} {dice[0]}{dice[1]}\r\n".format(**one) for one in found).encode()
        answers = run(*program(), "move", "-", stdin=typed).stdout
        self.assertEqual(answers, run("shesh", "move", "-", stdin=typed).stdout)
        self.assertEqual(answers.count(b"\n"), count)

    def test_a_rollout_is_saved_and_resumed(self):
        options = "rollout", "start", "31", "--plies", 0, "--seed", 1, "--trials", 36
        self.same_as_linux(*options)
        wine.ask(*options, "--save", "גלגול.rollout", cwd=self.folder)
        resume = "rollout", "--resume", "גלגול.rollout", "--trials", 36
        self.assertEqual(wine.ask(*resume, cwd=self.folder)["trials"], 72)
        self.assertEqual(support.ask(*resume, cwd=self.folder)["trials"], 108)
        self.assertEqual(os.listdir(self.folder), ["גלגול.rollout"])

    def test_a_match_with_a_hebrew_name(self):
        shutil.copy(FIXTURES / "match.xg", self.folder / "משחק ערב.xg")
        self.same_as_linux("analyze", "משחק ערב.xg", "--plies", 1)
        report = self.folder / "דוח.html"
        for _ in "written", "replaced":
            wine.ask("analyze", "*.xg", "--html", windows_path(report), cwd=self.folder)
            self.assertIn("דרום", report.read_text())
        self.refused("אין.xg: No such file", *program(), "analyze", "אין.xg")

    def test_a_profile_of_a_folder_is_cached(self):
        cache = users_folder("Local")
        bots = "heuristic,name=אבי כהן", "random,name=דוד לוי"
        options = "--match 1 --games 2 --seed 1 --no-luck --save new\\matches".split()
        wine.ask("arena", *bots, *options, cwd=self.folder)
        first = min(self.folder.glob("new/matches/*.mat"))
        first.write_bytes(first.read_text().encode("windows-1255"))
        profile = wine.ask("profile", "new", "--plies", 0, cwd=self.folder)
        self.assertCountEqual([one["name"] for one in profile["players"]], ["אבי כהן", "דוד לוי"])
        self.assertEqual(len(list(cache.iterdir())), 2)


class Arena(WindowsCase):
    OPTIONS = "heuristic --cubeless --games 6 --seed 1 --no-luck --threads 2".split()

    def setUp(self):
        super().setUp()
        self.bot = Path(shutil.copy(wine.WINDOWS / "work/tests/bot.exe", UNPACKED.parent))
        for library in "shesh.dll", "iconv.dll", "charset.dll":  # all that the manual says it needs
            shutil.copy(UNPACKED / library, UNPACKED.parent)

    def test_an_exec_bot_that_uses_the_dll(self):
        played = wine.ask("arena", f'exec="{windows_path(self.bot)}"', *self.OPTIONS)
        expected = support.ask("arena", "shesh,plies=0", *self.OPTIONS)
        self.assertEqual(played["ppg_raw"], expected["ppg_raw"])

    def test_bots_die_with_the_arena(self):
        bot = f'exec="{windows_path(self.bot)}"'
        with started(*program(), "arena", bot, *self.OPTIONS, "--games", "1M") as arena:
            wait_until(lambda: processes_of("bot.exe"))
            arena.kill()
            wait_until(lambda: not processes_of("bot.exe"))

    def test_a_bot_that_exits_is_named(self):
        self.refused("or exited", *program(), "arena", "exec=exit", *self.OPTIONS, status=1)


class Server(WindowsCase):
    def serve(self):
        server = self.enterContext(started(*program(), "serve", "--port", 0, "--json"))
        return server, json.loads(server.stdout.readline())["port"]

    def test_it_answers_keeps_its_port_and_stops(self):
        server, port = self.serve()
        status, answer = post(port, "/api/move", {"position": "start", "dice": "31"})
        self.assertEqual((status, answer["plays"][0]["play"]), (200, "8/5 6/5"))
        self.refused("cannot listen on", *program(), "serve", "--port", port, status=1)
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(60), 0)

    def test_a_double_click_opens_the_board(self):
        """Wine hands an address to the desktop's xdg-open. This one only notes it."""
        opened = self.folder / "opened"
        (self.folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >"{opened}"\n')
        (self.folder / "xdg-open").chmod(0o755)
        env = os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        # `start` gives the program a console of its own, as a double click on a shortcut does.
        launch = "wine", "start", "/wait", windows_path(program()[1]), "serve", "--port", 0
        with started(*launch, env=env) as start:
            try:
                wait_until(lambda: opened.exists() and opened.read_text())
                with urllib.request.urlopen(opened.read_text().strip()) as page:
                    self.assertIn(b"<title>", page.read())
            finally:
                for process in processes_of("shesh.exe"):
                    os.kill(process, signal.SIGINT)
            start.wait(60)

    @unittest.skipUnless(FULL and shutil.which("chromium"), "scripts/test --full runs it")
    def test_the_board_in_chromium(self):
        variables = {
            "SHESH_URL": f"http://127.0.0.1:{self.serve()[1]}/",
            "SHESH_CHROMIUM": shutil.which("chromium"),
            "SHESH_FOLDER": str(self.folder),
        }
        run("node", ROOT / "tests/browser/position.test.js", env=os.environ | variables)


class Terminal(WindowsCase):
    PLAY = "play", "--seed", 1, "--plies", 0, "--level", "casual"

    def test_a_game_is_saved_under_a_typed_name(self):
        with in_console(*program(), *self.PLAY, cwd=self.folder) as console:
            console.wait_for(">")
            console.type("save ערב טוב.mat\r")
            console.wait_for('--resume "ערב טוב.mat"')
            self.refused("another", *program(), "play", "--resume", "ערב טוב.mat", cwd=self.folder)
            console.type(CTRL_C)
            console.wait_for("To go on")
            self.assertEqual(console.child.wait(60), 0)
        run("shesh", "play", "--resume", self.folder / "ערב טוב.mat")

    def test_an_unfinished_game_is_kept_in_appdata(self):
        state = users_folder("Roaming")
        said = run(*program(), *self.PLAY, "--own-dice", stdin="31\r\n8/5 6/5\r\nquit\r\n").stdout
        (kept,) = state.glob("*.mat")
        self.assertIn(f"\\AppData\\Roaming\\shesh\\{kept.name}", said)
        self.assertNotIn("\x1b", said)

    def test_ctrl_c_ends_a_wait_for_input(self):
        with started(*program(), "analyze", "-") as child:
            print("\n" * 200_000, file=child.stdin, flush=True)  # more than a pipe holds
            child.send_signal(signal.SIGINT)
            self.assertEqual(child.wait(60), STATUS_CONTROL_C_EXIT % 256)


class Training(WindowsCase):
    def train(self, *options):
        return *program("shesh-train"), "--out", windows_path(self.folder), *options

    def test_ctrl_c_saves_a_run_that_linux_can_go_on_with(self):
        command = self.train("--preset", "tiny", "--time", "1h", "--threads", 2)
        with started(*command) as trainer:
            wait_until((self.folder / "report.html").exists)
            self.refused("another trainer", *self.train("--resume"))
            trainer.send_signal(signal.SIGINT)
            self.assertIn("--resume", trainer.communicate(timeout=120)[0])
        run(*self.train("--resume", "--games", 200))
        run("shesh-train", "--out", self.folder, "--resume", "--games", 50)

    @support.only_in_full
    def test_its_net_beats_the_heuristic(self):
        run(*self.train("--preset", "tiny", "--games", 20000, "--seed", 1))
        duel = "arena", "latest.net", "heuristic", "--plies", 0, "--games", 400, "--seed", 1
        result = wine.ask(*duel, cwd=self.folder)
        self.assertGreater(result["ppg"] - result["ppg_ci95"], 0)
        self.assertEqual(support.ask(*duel, cwd=self.folder)["ppg"], result["ppg"])
