"""No slip of the hand, and no signal, loses a file or long work."""
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

from support import Case, FIXTURES, FULL, ask, run, started, wait_until

OLD = FIXTURES / "version-1"
MATCH = OLD / "saved.mat"
TINY = "--preset tiny --batch 256 --games 20"

# Each command, the file that it writes in its folder, that file's kind, and whether it may replace
# one of that kind.
WRITERS = [
    (f"shesh analyze {MATCH} --plies 0 --html out.html", "out.html", "page", True),
    (f"shesh convert {MATCH} out.mat", "out.mat", "match", True),
    ("shesh rollout start --trials 1 --save out", "out", "rollout", False),
    ("shesh rollout --resume ../mine.rollout --trials 1 --save out", "out", "rollout", False),
    ("shesh play --seed 1 --save out.mat", "out.mat", "match", False),
    (f"shesh play --resume {MATCH} --save out.mat", "out.mat", "match", False),
    ("shesh arena random heuristic --games 2 --save .", "game-000002.mat", "match", False),
    ("shesh-bench export . --weights fast", "biases0.npy", "array", True),
    *[
        (f"shesh-train --out . {TINY}", name, None, False)
        for name in ("latest.net", "checkpoint.bin", "metrics.jsonl", "options.txt", "report.html")
    ],
]
KINDS = {
    "match": MATCH.read_bytes(),
    "net": (OLD / "latest.net").read_bytes(),
    "rollout": (OLD / "saved.rollout").read_bytes(),
    "page": b"<!DOCTYPE html><p>old",
    "array": b"\x93NUMPY old",
    "picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
}


class Targets(Case):
    def each_writer(self):
        ask("rollout", "start", "--trials", 1, "--save", self.folder / "mine.rollout")
        for number, (command, name, kind, replaces) in enumerate(WRITERS):
            folder = self.folder / str(number)
            folder.mkdir()
            yield command, folder / name, kind, replaces

    def attempt(self, command, target):
        quiet = {"input": b"", "capture_output": True, "timeout": 120}
        return subprocess.run(command.split(), cwd=target.parent, **quiet).returncode

    def test_no_file_of_another_kind_or_read_only_is_replaced(self):
        for command, target, own_kind, replaces in self.each_writer():
            for kind, content in KINDS.items():
                for mode in 0o444, 0o600:
                    if mode == 0o600 and kind == own_kind and replaces:
                        continue
                    with self.subTest(command, target=target.name, kind=kind, mode=mode):
                        target.unlink(missing_ok=True)
                        target.write_bytes(content)
                        target.chmod(mode)
                        self.assertEqual(self.attempt(command, target), 2)
                        self.assertEqual(target.read_bytes(), content)
                        self.assertEqual(list(target.parent.iterdir()), [target])

    def test_a_replaced_file_keeps_its_mode_its_link_and_its_neighbours(self):
        for command, target, kind, replaces in self.each_writer():
            with self.subTest(command, target=target.name):
                real, neighbour = (
                    target.with_name(f"{n}") for n in ("real", f"{target.name}.partial")
                )
                real.write_bytes(old := KINDS[kind if replaces else "picture"] + b"\n\n")
                real.chmod(0o600)
                neighbour.write_text("mine")
                target.symlink_to("real")
                told = "" if replaces else " --overwrite"
                self.assertEqual(self.attempt(command + told, target), 0)
                self.assertNotEqual(real.read_bytes(), old)
                self.assertEqual((real.stat().st_mode & 0o777, target.is_symlink()), (0o600, True))
                self.assertEqual(neighbour.read_text(), "mine")
                self.assertEqual(list(target.parent.glob(".*")), [])

    def test_a_link_to_nothing_is_followed_and_a_folder_is_refused(self):
        for command, target, _, _ in self.each_writer():
            with self.subTest(command, target=target.name):
                target.mkdir()
                self.assertNotEqual(self.attempt(command, target), 0)
                target.rmdir()
                target.symlink_to("new")
                self.assertEqual(self.attempt(command, target), 0)
                self.assertTrue(target.is_symlink() and target.stat().st_size > 0)

    def test_streams_are_added_to(self):
        log, pipe = self.folder / "log", self.folder / "pipe"
        log.write_text("before\n")
        os.mkfifo(pipe)
        analyse = f"shesh analyze {MATCH} --plies 0 --html"
        run("bash", "-c", f"{analyse} /dev/stdout >> {log}; {analyse} /dev/fd/3 3>> {log}")
        run("bash", "-c", f"cat {pipe} >> {log} & {analyse} {pipe}; wait")
        self.assertRegex(log.read_text(), r"^before\nshesh against You")
        self.assertEqual(log.read_text().count("</html>"), 3)

    def test_a_dash_is_not_taken_for_the_name_of_an_output(self):
        for command in (
            ["analyze", MATCH, "--html"],
            ["analyze", MATCH, "--sgf"],
            ["quiz", MATCH, "--cards"],
            ["rollout", "start", "--save"],
        ):
            self.refused("name of a file", "shesh", *command, "-", cwd=self.folder)
        self.assertFalse((self.folder / "-").exists())

    def test_inputs_and_notes_are_spared(self):
        for name in "a.txt", "b.txt":
            shutil.copy(MATCH, self.folder / name)
        (self.folder / "notes.txt").write_text("my notes")
        for command in "analyze --html *.txt", "convert a.txt a.txt", "convert a.txt notes.txt":
            self.refused("--overwrite", "sh", "-c", f"shesh {command}", cwd=self.folder)
        self.assertEqual((self.folder / "a.txt").read_bytes(), MATCH.read_bytes())

    def test_an_output_is_checked_before_the_work(self):
        nowhere = self.folder / "no" / "file"
        rollout = ["shesh", "rollout", "start", "--plies", 3, "--trials", "1M", "--save", nowhere]
        self.refused("No such file", *rollout, status=1, timeout=60)

    def test_a_match_is_played_in_one_place_at_a_time(self):
        file = shutil.copy(MATCH, self.folder)
        with started("shesh", "play", "--resume", file) as first:
            while "pips" not in first.stdout.readline():
                continue
            self.refused("another game", "shesh", "play", "--resume", file)

    def test_a_match_can_be_kept_as_sgf(self):
        file = self.folder / "match.sgf"
        first = run("shesh", *"play --seed 3 --beavers --level casual --save".split(), file).stdout
        self.assertTrue(file.read_text().startswith("(;"))
        again = run("shesh", "play", "--resume", file).stdout
        self.assertEqual(again.splitlines()[-18:], first.splitlines()[-18:])

    def test_any_name_can_be_typed_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        terminal = {"stdin": theirs, "stdout": theirs, "env": {**os.environ, "LC_ALL": "C"}}
        with subprocess.Popen(["shesh", "play", "--seed", "1"], cwd=self.folder, **terminal):
            os.close(theirs)
            for line in "save café-שש.mat", "quit":
                while not os.read(ours, 4096).endswith(b"> "):
                    continue
                os.write(ours, f"{line}\n".encode())
        self.assertEqual([file.name for file in self.folder.iterdir()], ["café-שש.mat"])


def catches_signals(child):
    status = Path(f"/proc/{child.pid}/status").read_text()
    return int(re.search(r"SigCgt:\s+(\w+)", status)[1], 16) & 1 << signal.SIGTERM - 1


class Signals(Case):
    def setUp(self):
        super().setUp()
        inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup it is ignored.
        self.addCleanup(signal.signal, signal.SIGHUP, inherited)

    def for_each_signal(self, command, is_under_way, check, stdin="", ends_well=True):
        """`check` gets the folder, and what was printed unless the program was killed."""
        for sent in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            folder = self.folder / sent.name
            folder.mkdir()
            env = {**os.environ, "XDG_STATE_HOME": str(folder)}
            with self.subTest(sent.name), started(*command.split(), cwd=folder, env=env) as child:
                child.stdin.write(stdin)
                child.stdin.flush()
                wait_until(lambda: catches_signals(child) and is_under_way(folder, child, sent))
                child.send_signal(sent)
                printed = child.stdout.read()
                is_killed = sent == signal.SIGKILL
                self.assertEqual(child.wait(60), 0 if ends_well and not is_killed else -sent)
                check(folder, None if is_killed else printed)

    def test_a_rollout(self):
        def check(folder, printed):
            resumed = ask("rollout", "--resume", folder / "saved", "--trials", 1)["trials"]
            self.assertGreater(resumed, json.loads(printed)["trials"] if printed else 1)

        self.for_each_signal(
            "shesh rollout start --trials 1M --save saved --json --threads 1",
            lambda folder, _, sent: sent != signal.SIGKILL or (folder / "saved").exists(),
            check,
        )

    def test_the_arena(self):
        def check(folder, printed):
            ask("analyze", folder / "game-000002.mat", "--plies", 0)
            self.assertTrue(printed is None or json.loads(printed)["games"] >= 2)

        self.for_each_signal(
            "shesh arena fast heuristic --plies 0 --games 100k --save . --json",
            lambda folder, *_: (folder / "game-000002.mat").exists(),
            check,
        )

    def test_training(self):
        def check(folder, _):
            resumed = ask("--out", folder, "--resume", "--games", 1, program="shesh-train")
            self.assertGreater(resumed["games"], 1)
            self.assertEqual(list(folder.glob(".*")), [])

        self.for_each_signal(
            "shesh-train --out . --preset tiny --time 1h --checkpoint-every 200ms",
            lambda folder, *_: (file := folder / "metrics.jsonl").exists() and file.read_text(),
            check,
        )

    def test_analysis(self):
        def check(folder, printed):
            self.assertEqual(list(folder.iterdir()), [])

        self.for_each_signal(
            "shesh analyze --json --html out.html --plies 3 "
            f"{f'{MATCH} ' * (3000 if FULL else 900)}",
            lambda _, child, __: "players" in json.loads(child.stdout.readline()),
            check,
            ends_well=False,
        )

    def test_a_game_that_nobody_asked_to_keep(self):
        def check(folder, printed):
            (kept,) = folder.glob("shesh/*.mat")
            self.assertTrue(printed is None or f"shesh play --resume {kept}" in printed)
            self.assertIn("31: 8/5 6/5", kept.read_text())
            run("shesh", "play", "--resume", kept)

        def has_been_kept(folder, *_):
            time.sleep(0.1)
            return list(folder.glob("shesh/*.mat"))

        self.for_each_signal("shesh play --own-dice", has_been_kept, check, stdin="31\n8/5 6/5\n")
