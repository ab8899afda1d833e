"""try_release.py FOLDER: tries the programs in FOLDER, and the installed wheel, on any system."""
import json
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import shesh

programs = Path(sys.argv[1]).resolve()
match = Path(__file__).resolve().parents[1] / "fixtures" / "match.xg"


def ask(name, *arguments):
    command = [programs / name, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


answer = ask("shesh", "move", "start", 31)
assert answer["plays"][0]["play"] == "8/5 6/5"
assert shesh.Engine().move("start 31").json == answer

with tempfile.TemporaryDirectory(prefix="שש בש ") as folder:
    analysis = ask("shesh", "analyze", shutil.copy(match, Path(folder, "משחק.xg")))
    assert [player["name"] for player in analysis["players"]] == ["Nörd", "דרום"]
    run = ask("shesh-train", "--out", Path(folder, "run"), "--preset", "tiny", "--games", 20000)
    duel = ask("shesh", "arena", run["net"], "heuristic", "--plies", 0, "--games", 1000)
    assert duel["ppg"] > 0, duel

serve = [programs / "shesh", "serve", "--port", "0", "--json"]
with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
    try:
        with urllib.request.urlopen(json.loads(server.stdout.readline())["url"]) as page:
            assert b"<title>" in page.read()
    finally:
        server.terminate()
print("The programs and the wheel work.")
