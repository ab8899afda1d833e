"""Draws each level's PR against its time."""
import math
from typing import NamedTuple

from measuring import duration

COLOURS = "#b5452a", "#c99a2e", "#36648b"
LEFT, RIGHT, TOP, BOTTOM = 50, 750, 20, 380
LINEAR_BELOW, HIGHEST = 0.2, 50  # PRs


class Point(NamedTuple):
    label: str
    seconds: float
    pr: float
    margin: float


def x(seconds: float) -> int:
    return round(LEFT + (RIGHT - LEFT) * (math.log10(seconds) + 6) / 7.3)


def y(pr: float) -> int:
    """Logarithmic, but with room for zero."""
    height = math.log1p(max(pr, 0) / LINEAR_BELOW) / math.log1p(HIGHEST / LINEAR_BELOW)
    return round(BOTTOM - (BOTTOM - TOP) * min(height, 1))


def axes() -> list[str]:
    parts = [
        '<path d="M0 0h780v430H0z" fill="#fff"/>',
        '<text x="400" y="420" text-anchor="middle">time for a decision, on one thread</text>',
        '<text transform="translate(16 260) rotate(-90)">PR: lower is better</text>',
    ]
    for pr in 0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, HIGHEST:
        parts.append(f'<path d="M{LEFT} {y(pr)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{LEFT - 6}" y="{y(pr) + 4}" text-anchor="end">{pr}</text>')
    for seconds in (10.0**power for power in range(-6, 2)):
        parts.append(
            f'<text x="{x(seconds)}" y="398" text-anchor="middle">{duration(seconds)}</text>'
        )
    return parts


def label_offset(on_left: bool, seconds: float) -> str:
    """Keeps labels clear of the other lines, which pass below the slowest levels."""
    down = 13 if on_left and seconds < 0.1 else -5
    return f'dx="-6" dy="{down}" text-anchor="end"' if on_left else f'dx="7" dy="{down}"'


def plot(programs: dict[str, list[Point]]) -> str:
    parts = axes()
    for i, ((name, points), colour) in enumerate(zip(programs.items(), COLOURS)):
        line = " ".join(f"{x(point.seconds)},{y(point.pr)}" for point in points)
        parts.append(f'<g fill="{colour}"><text x="620" y="{16 + 16 * i}">● {name}</text>')
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for label, seconds, pr, margin in points:
            across = x(seconds)
            offset = label_offset(i == 0 and label != points[-1].label, seconds)
            parts.append(
                f'<path d="M{across} {y(pr - margin)}V{y(pr + margin)}" stroke="{colour}"/>'
                f'<circle cx="{across}" cy="{y(pr)}" r="3.5"/>'
                f'<text x="{across}" y="{y(pr)}" {offset}>{label}</text>'
            )
        parts.append("</g>")
    head = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 430" font-family="sans-serif"'
    return "\n".join([f'<svg {head} font-size="12">', *parts, "</svg>\n"])
