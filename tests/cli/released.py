"""What a release offers to scripts. Run it on that release's build to record the fixture:
SHESH_BUILD=its/build python3 released.py > ../fixtures/released/interface.json"""
import json
import re

from support import FIXTURES, ask, post, run, serving

MATCH = FIXTURES / "version-1" / "saved.mat"
RACE = "6:3 5:3 4:2 / 6:4 5:3 4:2"
COMMANDS = {
    "move": ["move", "start", "31", "--match", 5],
    "cube": ["cube", RACE, "--beavers"],
    "scores": ["cube", RACE, "--scores", "--match", 2, "--plies", 0],
    "eval": ["eval", "start", "--cubeless"],
    "legal": ["legal", "start", "31"],
    "show": ["show", "start", "--svg"],
    "rollout of plays": ["rollout", RACE, "21", "--trials", 2],
    "rollout of the cube": ["rollout", RACE, "--trials", 2],
    "analyze": ["analyze", MATCH, "--plies", 0],
    "dice": ["play", "--list-dice", 1],
    "duel": "arena shesh fast --plies 0 --games 2 --sprt --differences --trials 1".split(),
    "round robin": "arena shesh random heuristic --plies 0 --games 2 --match 1".split(),
}
POSITION = {"position": "start", "dice": [3, 1], "plies": 0, "top": 2, "max_cube": 8}
ROUTES = {
    **dict.fromkeys(["move", "cube", "eval", "legal", "show"], POSITION),
    "steps": {"position": "start", "dice": "31", "steps": [[8, 5]]},
    "game": {"action": "new", "match": 3, "level": "casual", "seed": 1, "opening": "reroll"},
    "analyze": MATCH.read_text(),
}


def fields(value, path=""):
    """Each member's path and type."""
    if isinstance(value, dict):
        return {field for key in value for field in fields(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return {path if value is None else f"{path}: {type(value).__name__}"}


def flags(*command):
    usage = run(*command, "--help").stdout
    return sorted(set(re.findall(r"^  --(?:\[no-\])?([a-z-]+)", usage, re.M)))


def interface():
    found = {"flags of shesh-train": flags("shesh-train")}
    for program in "shesh", "shesh-bench":
        listing = run(program, "--help").stdout.split("Commands:")[1].split("Examples:")[0]
        for command in re.findall(r"^  ([a-z-]+)", listing, re.M):
            found[f"flags of {program} {command}"] = flags(program, command)
    for name, arguments in COMMANDS.items():
        found[f"fields of {name}"] = sorted(fields(ask(*arguments, "--seed", 1)))
    with serving() as port:
        for route, body in ROUTES.items():
            found[f"fields of /api/{route}"] = sorted(fields(post(port, f"/api/{route}", body)[1]))
    return found


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1))
