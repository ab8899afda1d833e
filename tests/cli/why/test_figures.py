"""Every figure of every reason, found again by other means."""
import functools
import re

from doors import Library
from support import ROOT, SHARED, Case, ask, needs_shared, only_in_full, run

from .recount import CHANCES, COUNTS, PlayRecount
from .recount_cube import CubeRecount

KINDS = re.findall(r'\[WHY_\w+\] =\s+\{"(\w+)"', (ROOT / "study/reasons/kinds.c").read_text())
ONLY_CHANCES = {*CHANCES, "unclear"}
SHOT = "13:2 8:3 6:2 5:2 3:3 2:2 1:1 / 18:3 13:1 6:2 5:2 4:2 2:3 1:2 53"

# Decisions for the kinds that a short match seldom has: the kind, the position and the choice.
RARE = [
    ("free_double", "XGID=-----BDdBBBA-B---bbbb-c---:0:0:1:00:0:6:0:7:10", "double"),
    ("jacoby", "XGID=abBBB-B-aA--bB--A--dcBb-A-:0:0:1:00:0:0:3:0:10", "no double"),
    ("kills_gammons", "XGID=-a--bBDCB-a-dBA--b-dA---a-:0:0:1:00:5:2:0:7:10", "double"),
    ("too_good", "XGID=--BBBCB---b--B---aab-bbbcB:1:-1:-1:00:0:0:3:0:10", "double"),
    ("threat", "XGID=-BBBBBB------a--A-Bccccb--:0:0:1:00:0:0:0:0:10", "no double"),
    ("beaver", "XGID=ab----E-CA--bC---e-daB-A--:0:0:-1:00:0:0:3:0:10", "double"),
    ("wrong_beaver", "XGID=-----BDdBBBA-B---bbbb-c---:0:0:1:D:0:0:3:0:10", "beaver"),
    ("take_point_at_score", "XGID=-aBBBCB-b----B-a--abAbbbbA:0:0:-1:D:6:3:0:7:10", "take"),
    ("dead_gammons", "XGID=aAB-B-Ea----bC-aac-bb-bAA-:0:0:-1:D:4:5:0:7:10", "pass"),
    ("race", "XGID=-CCCE---A---------a-cbcdb-:0:0:-1:D:2:3:0:7:10", "pass"),
    ("keeps_contact", "XGID=-DCBB-B---A---a----Ab-ccb-:0:0:-1:52:4:0:1:5:10", "11/6* 5/3"),
    ("breaks_contact", "XGID=aCBA-C----------a----ecbc-:1:-1:-1:63:0:0:0:5:10", "bar/19 9/6"),
    ("wastage", "XGID=-CAABAB------------aa-faf-:2:-1:-1:53:36:0:2:0:10", "6/1 5/2"),
]


@functools.cache
def library():
    return Library()


def unconfirmed(decision, plies, rules=None):
    def ask_library(request, **keys):
        return library().ask(request, {**(rules or {}), **keys})

    kind = PlayRecount if decision["kind"] == "play" else CubeRecount
    recount = kind({**decision, "plies": plies}, ask_library)
    return [
        (decision["xgid"], decision["made"], reason["text"])
        for reason in decision["reasons"]
        if not recount.confirms(reason)
    ]


class Figures(Case):
    def check_matches(self, files, plies):
        """Returns the errors, each once."""
        errors, wrong = {}, []
        for file in files:
            analysis = ask("analyze", file, "--plies", plies)
            for decision in (d for game in analysis["games"] for d in game["decisions"]):
                reasons = decision.get("reasons", [])
                self.assertEqual(bool(reasons), decision["made"] != decision["best"], decision)
                self.assertLessEqual(len(reasons), 3)
                key = decision["xgid"], decision["made"]
                if decision["loss"] >= 0.02 and key not in errors:
                    errors[key] = decision
                    wrong += unconfirmed(decision, plies, analysis["rules"])
        self.assertEqual(wrong, [])
        return list(errors.values())

    def check_blunders(self, errors, least):
        blunders = [error for error in errors if error["loss"] >= 0.08]
        explained = [b for b in blunders if {r["kind"] for r in b["reasons"]} - ONLY_CHANCES]
        self.assertGreaterEqual(len(blunders), least)
        self.assertGreaterEqual(len(explained), 0.85 * len(blunders))

    def test_in_a_match_of_our_own(self):
        bots = [f"shesh,plies=0,noise=0.15,name={name}" for name in ("North", "South")]
        options = "--match 5 --games 2 --seed 1 --no-duplicate --no-luck --save".split()
        run("shesh", "arena", *bots, *options, self.folder)
        self.check_blunders(self.check_matches(sorted(self.folder.glob("*.mat")), 1), least=20)

    @only_in_full
    @needs_shared
    def test_in_the_shared_matches(self):
        files = [f for f in (SHARED / "matches").iterdir() if f.suffix in (".mat", ".txt", ".sgf")]
        self.check_blunders(self.check_matches(sorted(files), 2), least=200)

    def test_of_the_rare_kinds(self):
        for kind, position, choice in RARE:
            with self.subTest(kind):
                key = "play" if "/" in choice else "action"
                keys = {"position": position, key: choice, "plies": 1}
                decision = library().ask("decision", keys)
                self.assertIn(kind, [reason["kind"] for reason in decision["reasons"]])
                self.assertEqual(unconfirmed(decision, 1), [])

    def test_the_recount_knows_every_kind_and_refuses_a_wrong_figure(self):
        self.assertGreater(len(KINDS), 60)
        for kind in set(KINDS) - {*COUNTS, *CHANCES}:
            self.assertTrue(hasattr(PlayRecount, kind) or hasattr(CubeRecount, kind), kind)
        decision = library().ask("decision", {"position": SHOT, "play": "13/10 13/8", "plies": 0})
        right = {"kind": "shots", "text": "leaves 13 shots instead of 0", "made": 13, "best": 0}
        wrong = {**right, "text": "leaves 12 shots instead of 0", "made": 12}
        self.assertIn(right, decision["reasons"])
        self.assertTrue(unconfirmed({**decision, "reasons": [wrong]}, 0))
