"""Ctrl-C and SIGTERM, where the work cannot be finished early."""
import os
import signal
from pathlib import Path

from support import Case, run, started, wait_until
from test_study import BLUNDERS


def is_asleep(child):
    return Path(f"/proc/{child.pid}/stat").read_text().split()[2] == "S"


class Interrupts(Case):
    def stop(self, child, sent):
        child.send_signal(sent)
        try:
            self.assertEqual(child.wait(30), -sent)
        finally:
            child.kill()

    def test_the_old_deck_profile_or_report_stays(self):
        matches, cache = self.folder / "matches", self.folder / "cache"
        options = "--match 25 --games 1 --seed 1 --cubeless --no-luck --save".split()
        run("shesh", "arena", "heuristic", "random", *options, matches)
        (matches / "a.mat").write_text("3 point match\nGame 1\nA : 0   B : 0\n1) 65: 13/2\n")
        for command, option, old in [
            ("analyze", "--html", "<!doctype html>whole"),
            ("profile", "--html", "<!doctype html>whole"),
            ("quiz", "--cards", "#separator:tab\nwhole"),
        ]:
            output = self.folder / command
            output.write_text(old)
            env = os.environ | {"XDG_CACHE_HOME": cache / command}
            arguments = command, matches, "--plies", 3, "--threads", 1, option, output
            with self.subTest(command), started("shesh", *arguments, env=env) as child:
                wait_until(lambda: list(cache.glob(f"{command}/shesh/*.analysis")))
                self.stop(child, signal.SIGINT)
                self.assertEqual(output.read_text(), old)
                self.assertIn(f"{output} was not written", child.stderr.read())

    def test_a_wait_for_input_ends(self):
        os.mkfifo(self.folder / "pipe")
        (self.folder / "a.mat").write_text(BLUNDERS)
        for command in [
            "shesh analyze -",
            "shesh analyze pipe",
            "shesh profile a.mat pipe --plies 0",
            "shesh quiz -",
            "shesh convert - out.mat",
            "shesh move -",
            "shesh rollout pipe",
            "shesh rollout --resume pipe",
            "shesh play --resume pipe",
            "shesh arena shesh random --starts pipe",
            "shesh arena shesh random --met -",
            "shesh external 0 --weights pipe",
            "shesh serve --port 0 --weights pipe",
            "shesh-train --out run --starts pipe",
            "shesh-bench score pipe",
        ]:
            for sent in signal.SIGINT, signal.SIGTERM:
                words = *command.split(), "--threads", 1
                with self.subTest(command), started(*words, cwd=self.folder) as child:
                    wait_until(lambda: is_asleep(child))
                    self.stop(child, sent)
