"""No line of a cube answer contradicts its verdict."""
import collections
import random
import re

from doors import Library, shesh
from support import FULL, Case

TOO_GOOD = "XGID=dBBBBBB--C--c------bbbb---:0:0:1:00:0:0:0:0:10"


def positions(dice):
    """From whole games, and from the last rolls, where the cube formula is furthest out."""
    player = shesh.Engine(threads=1, plies=0)
    for seed in range(60 if FULL else 6):
        match = shesh.Match(cubeless=True, seed=seed)
        while not match.over:
            yield match.position.checkers
            match.choose(match.advice(player))
    for _ in range(1500 if FULL else 150):
        sides = [dice.sample(range(1, 7), dice.randint(1, 3)) for _ in range(2)]
        yield " / ".join(" ".join(f"{at}:{dice.randint(1, 2)}" for at in side) for side in sides)


def situation(dice):
    cube = dice.choice([1, 1, 2, 4])
    keys = {"cube": cube, "owner": "me" if cube > 1 else "centre"}
    if dice.random() < 0.5:
        return {**keys, "away": [cube + dice.randint(1, 6), dice.randint(1, 9)]}
    rules = {rule: dice.random() < 0.3 for rule in ("jacoby", "beavers")}
    return {**keys, **rules, "max_cube": dice.choice([0, 64, 2 * cube])}


def number_after(words, text, otherwise=None):
    found = re.search(words + r"\s+([\d.]+)%", text)
    return float(found[1]) if found else otherwise


class Verdicts(Case):
    def check_figures(self, answer, wins, take_point, window, slack):
        """With `slack` for what rounding hides."""
        loses = 100 - wins
        self.assertGreater(loses - take_point if answer["take"] else take_point - loses, -slack)
        if answer["double"]:
            self.assertTrue(window[0] - slack < wins < window[1] + slack)
        elif window and answer["action"] == "too good":
            self.assertGreater(wins, window[1] - slack)
        elif window:
            self.assertLess(wins, window[0] + slack)

    def check(self, answer):
        text, window = answer["text"], answer["doubling_window"]
        in_percent = window and [100 * edge for edge in window]
        wins, take_point = 100 * answer["probs"]["win"], 100 * answer["take_point"]
        self.check_figures(answer, wins, take_point, in_percent, 1e-3)
        printed = window and [number_after("from", text), number_after("% to", text, 100)]
        needs = number_after("needs(?: about)?", text)
        self.check_figures(answer, number_after("Wins", text), needs, printed, 1e-3)
        if abs(100 - wins - take_point) > 1:
            self.assertLess(abs(needs - take_point), 0.501)
        self.assertEqual("never a double" in text, not window)
        self.assertEqual("Not doubling would cost" in text, answer["double"])
        self.assertEqual("passing would cost" in text, answer["take"])
        self.assertNotIn("cost -", text)

    def test_the_last_roll(self):
        answer = Library().ask("cube", {"position": "5:1 2:1 / 1:2", "text": True})
        self.assertEqual(answer["action"], "double, take")
        self.check(answer)

    def test_many_positions_scores_and_cubes(self):
        library, dice, actions = Library(), random.Random(1), collections.Counter()
        for position in positions(dice):
            keys = {"position": position, "plies": dice.choice([0, 0, 1]), **situation(dice)}
            answer = library.ask("cube", {**keys, "text": True})
            actions[answer["action"].replace("redouble", "double")] += 1
            with self.subTest(keys, text=answer["text"]):
                self.check(answer)
        for action in "no double", "double, take", "double, pass", "too good":
            self.assertGreater(actions[action], 0, action)

    def test_a_double_that_was_too_good_is_called_that(self):
        library = Library(plies=0)
        for position, best in (TOO_GOOD, "too good"), ("start", "no double"):
            decision = library.ask("decision", {"position": position, "action": "double"})
            self.assertEqual(decision["best"], best)
