"""shesh.gym, with the Python of build/tools, where scripts/setup puts conda-forge's Gymnasium."""
import os
import unittest
from pathlib import Path

from doors import HOME
from support import ROOT, Case, blocks_in, run

PYTHON = ROOT / "build/tools/bin/python"


def python(*arguments):
    return run(PYTHON, *arguments, env={**os.environ, "PYTHONPATH": HOME.name}).stdout


@unittest.skipUnless(PYTHON.exists(), "Gymnasium is not installed: scripts/setup --all does that")
class Gymnasium(Case):
    def test_the_environment(self):
        python(Path(__file__).with_name("gym_checks.py"))

    def test_the_manuals_example(self):
        ((code, printed),) = blocks_in("gym.md", "python")
        self.assertEqual(python("-c", code).splitlines(), printed)
