"""Running the programs as their users do."""
import contextlib
import gzip
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SHESH_BUILD", ROOT / "build")).resolve()
FIXTURES = ROOT / "tests" / "fixtures"
SHARED = ROOT.parent / "shared"
FULL = "SHESH_FULL_TESTS" in os.environ
GNUBG = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games")
os.environ["PATH"] = f"{BUILD}:{os.environ['PATH']}"
STATE = tempfile.TemporaryDirectory(prefix="shesh-state-")
os.environ["XDG_STATE_HOME"] = STATE.name  # where unfinished matches are kept
os.environ["XDG_CACHE_HOME"] = f"{STATE.name}/cache"
# A background job or nohup ignores these, and the programs would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

only_in_full = unittest.skipUnless(FULL, "it is long: scripts/test --full runs it")
needs_shared = unittest.skipUnless(SHARED.is_dir(), "the reference data is not beside the checkout")
needs_gnubg = unittest.skipUnless(GNUBG, "GNU Backgammon is not installed")


def run(*command, stdin="", status=0, timeout=600, **options):
    done = subprocess.run(
        [str(word) for word in command],
        input=stdin,
        capture_output=True,
        text=isinstance(stdin, str),
        timeout=timeout,
        **options,
    )
    printed = done.stdout[-2000:] + done.stderr  # a build tells of its errors on stdout
    assert done.returncode == status, f"{command} gave {done.returncode}: {printed}"
    return done


def ask(*arguments, program="shesh", **options):
    return json.loads(run(program, *arguments, "--json", **options).stdout)


def ask_lines(command, lines, *arguments, **options):
    output = run("shesh", command, "-", *arguments, stdin="\n".join(lines), **options).stdout
    return [json.loads(line) for line in output.splitlines()]


def reference(name):
    with gzip.open(SHARED / "reference" / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def gnubg(commands):
    return run(GNUBG, "-t", "-q", "-r", stdin=f"set threads 1\n{commands}\n").stdout


@contextlib.contextmanager
def started(*command, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([str(word) for word in command], text=True, **pipes, **options) as child:
        try:
            yield child
        finally:
            child.terminate()


@contextlib.contextmanager
def serving(*options):
    with started("shesh", "serve", "--port", 0, "--json", *options) as server:
        yield json.loads(server.stdout.readline())["port"]


def post(port, path, body, method="POST", **headers):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as link:
        link.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
        with link.getresponse() as response:
            return response.status, json.load(response)


def wait_until(is_ready, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_ready():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def outline(analysis):
    return {
        "players": [player["name"] for player in analysis["players"]],
        "match_length": analysis["match_length"],
        "games": [
            {key: game[key] for key in ("winner", "points", "rolls")} for game in analysis["games"]
        ],
    }


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="shesh-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def refused(self, cause, *command, status=2, **options):
        self.assertIn(cause, run(*command, status=status, **options).stderr)


def blocks_in(page, language):
    """The examples of a page of the manual, each with what its comments say that it prints."""
    text = (ROOT / "docs" / page).read_text()
    for code in re.findall(rf"```{language}\n(.*?)```", text, re.S):
        yield code, re.findall(r"(?:print|console\.log)\(.*  (?:#|//) (.*)", code)
