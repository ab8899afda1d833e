"""Draws each level's loss against its time."""
import math
from typing import NamedTuple

from measuring import duration

COLOURS = "#b5452a", "#c99a2e", "#36648b"
LEFT, RIGHT, TOP, BOTTOM = 50, 750, 20, 380
NOISE_OF_LABELS = 1  # millipoints
CAVEAT = "here the labels err too much to rank bots"


class Point(NamedTuple):
    label: str
    seconds: float
    loss: float
    margin: float


def x(seconds: float) -> int:
    return round(LEFT + (RIGHT - LEFT) * (math.log10(seconds) + 6) / 7.3)


def y(loss: float) -> int:
    """Logarithmic, but with room for zero."""
    return round(BOTTOM - (BOTTOM - TOP) * math.log1p(max(loss, 0)) / math.log1p(100))


def axes() -> list[str]:
    floor = y(NOISE_OF_LABELS)
    parts = [
        '<path d="M0 0h780v430H0z" fill="#fff"/>',
        f'<path d="M{LEFT} {floor}H{RIGHT}V{BOTTOM}H{LEFT}z" fill="#f0f0f0"/>',
        f'<text x="{LEFT + 6}" y="{BOTTOM - 6}" fill="#666">{CAVEAT}</text>',
        '<text x="400" y="420" text-anchor="middle">time for a play, on one thread</text>',
        '<text transform="translate(16 290) rotate(-90)">loss a play, in millipoints</text>',
    ]
    for loss in 0, 1, 2, 5, 10, 20, 50:
        parts.append(f'<path d="M{LEFT} {y(loss)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{LEFT - 6}" y="{y(loss) + 4}" text-anchor="end">{loss}</text>')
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
        line = " ".join(f"{x(point.seconds)},{y(point.loss)}" for point in points)
        parts.append(f'<g fill="{colour}"><text x="620" y="{16 + 16 * i}">● {name}</text>')
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for label, seconds, loss, margin in points:
            across = x(seconds)
            offset = label_offset(i == 0 and label != points[-1].label, seconds)
            parts.append(
                f'<path d="M{across} {y(loss - margin)}V{y(loss + margin)}" stroke="{colour}"/>'
                f'<circle cx="{across}" cy="{y(loss)}" r="3.5"/>'
                f'<text x="{across}" y="{y(loss)}" {offset}>{label}</text>'
            )
        parts.append("</g>")
    head = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 430" font-family="sans-serif"'
    return "\n".join([f'<svg {head} font-size="12">', *parts, "</svg>\n"])
