"""The Windows programs under Wine, from the zip, unpacked in a folder with a space in its name.

SHESH_WINDOWS is the folder that scripts/build-windows made, with the tests built. SHESH_BUILD has
the Linux programs to compare with.
"""
import contextlib
import fcntl
import json
import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import termios
import tty
import zipfile
from pathlib import Path

from support import ROOT, run, wait_until

WINDOWS = Path(os.environ.get("SHESH_WINDOWS", ROOT / "build-windows")).resolve()
SCRATCH = tempfile.TemporaryDirectory(prefix="shesh windows ")
UNPACKED = Path(SCRATCH.name, "shesh")
(ZIP,) = WINDOWS.glob("shesh-*.zip")
with zipfile.ZipFile(ZIP) as archive:
    archive.extractall(SCRATCH.name)
os.environ.pop("WINEPATH", None)  # the zip must hold every DLL that it needs
os.environ["LC_ALL"] = "C.UTF-8"  # by this, Wine reads Linux's names and arguments


def program(name="shesh"):
    return "wine", UNPACKED / f"{name}.exe"


def ask(*arguments, name="shesh", **options):
    return json.loads(run(*program(name), *arguments, "--json", **options).stdout)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def processes_of(name):
    """The ids of the running programs of that name, among those that we unpacked."""
    folder = re.escape(Path(SCRATCH.name).name)
    listing = run("ps", "-eww", "-o", "pid=,args=").stdout
    return [int(id) for id in re.findall(rf'^ *(\d+) "?Z:\S*{folder}\S*\\{name}', listing, re.M)]


def users_folder(name):
    """Our folder under AppData, emptied."""
    (parent,) = Path(os.environ["WINEPREFIX"]).glob(f"drive_c/users/*/AppData/{name}")
    shutil.rmtree(parent / "shesh", ignore_errors=True)
    return parent / "shesh"


class Console:
    """Wine makes a Windows console of a terminal, and draws it there."""

    def __init__(self, terminal, child):
        self.terminal, self.child, self.seen = terminal, child, b""

    def shows(self, text):
        while select.select([self.terminal], [], [], 0)[0]:
            self.seen += os.read(self.terminal, 4096)
        return text.replace(" ", "") in re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\s", "", self.text())

    def text(self):
        return self.seen.decode(errors="replace")

    def wait_for(self, text):
        try:
            wait_until(lambda: self.shows(text))
        except AssertionError:
            raise AssertionError(f"{text!r} never came: {self.text()!r}") from None

    def is_raw(self):
        return not termios.tcgetattr(self.terminal)[tty.LFLAG] & termios.ICANON

    def type(self, text):
        # Wine takes over the terminal at the program's first read, a moment after its prompt.
        # Until then Linux edits the line, and turns Enter into a line feed.
        wait_until(self.is_raw)
        os.write(self.terminal, text.encode())


@contextlib.contextmanager
def in_console(*command, **options):
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (200, 200))
    with subprocess.Popen(
        [str(word) for word in command],
        **dict.fromkeys(["stdin", "stdout", "stderr"], its_end),
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        **options,
    ) as child:
        try:
            yield Console(terminal, child)
        finally:
            child.kill()
            os.close(terminal)
            os.close(its_end)
