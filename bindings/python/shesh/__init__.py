"""A backgammon bot that learned by playing itself.

>>> import shesh
>>> shesh.Engine().move("start", "31").plays[0].play
'8/5 6/5'
"""
from ._answers import (
    Analysis,
    Answer,
    Cube,
    Evaluation,
    Play,
    Plays,
    Probs,
    Reason,
    Roll,
    Rolls,
    Rollout,
)
from ._boards import boards_after
from ._duel import DuelResult, duel
from ._engine import Engine
from ._environment import Environment
from ._library import BadInput, Error, library
from ._match import Match
from ._net import Net
from ._position import Position

__version__: str = library.shesh_version().decode()
__all__ = [
    "Analysis",
    "Answer",
    "BadInput",
    "Cube",
    "DuelResult",
    "Engine",
    "Environment",
    "Error",
    "Evaluation",
    "Match",
    "Net",
    "Play",
    "Plays",
    "Position",
    "Probs",
    "Reason",
    "Roll",
    "Rolls",
    "Rollout",
    "boards_after",
    "duel",
]
