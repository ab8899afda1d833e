"""Running our programs, and printing Markdown tables of what they say."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("SHESH_BUILD", Path(__file__).resolve().parents[1] / "build"))
ALL = 8000  # The yardstick's reporting half has about so many decisions.


def output_of(program: str, *arguments: object) -> str:
    command = [str(word) for word in (BUILD / program, *arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def ask(program: str, *arguments: object) -> Any:
    return json.loads(output_of(program, *arguments, "--json"))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def score(file: Path, bot: str, *options: object) -> Any:
    return ask("shesh-bench", "score", file, "--bot", bot, *options)["bots"][0]


def rate(bots: list[str], decisions: float) -> Any:
    """The bots' PRs and times on one thread, on up to so many of the yardstick's decisions."""
    options = [word for bot in bots for word in ("--bot", bot)]
    if decisions < ALL:
        options += ["--decisions", str(max(round(decisions), 8))]
    return ask("shesh-bench", "rate", *options, "--threads", 1, "--seed", 1)


def with_interval(figures: dict[str, float], places: int = 2) -> str:
    return f"{figures['pr']:.{places}f} ± {figures['pr_ci95']:.{places}f}"
