"""A profile names a habit only where the count rules out chance."""
import json
import random

from doors import Library
from support import FIXTURES, Case

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:3:10"


def error(dice, made, best, *reasons, kind="play", loss=0.1):
    keys = {"kind": kind, "made": made, "best": best, "loss": loss, "decision": 0}
    return {**keys, "xgid": OPENING.format(dice), "reasons": reasons}


FEWER_WINS = {"kind": "fewer_wins", "made": 48, "best": 52}
RUNS = error("64", "24/14", "8/2 6/2", {"kind": "early_run", "point": 24})
STAYS = error("65", "13/2", "24/13", {"kind": "late_run", "point": 24})
STAYS_FOR_ANOTHER_REASON = error("65", "13/2", "24/13", FEWER_WINS)
PASSES = error("D", "pass", "take", kind="take", loss=0.3)
TAKES = error("D", "take", "pass", kind="take")
WAITS = error("00", "no double", "double", kind="double")
DOUBLES = error("00", "double", "no double", kind="double")


class Habits(Case):
    @classmethod
    def setUpClass(cls):
        cls.library = Library()

    def profile(self, *games, **options):
        """Each game is a list of North's errors."""
        summary = json.loads((FIXTURES / "version-2/summary.json").read_text())
        summary["players"][0]["mistakes"] = [
            {**mistake, "game": number} for number, game in enumerate(games, 1) for mistake in game
        ]
        return self.library.ask("profile", {"matches": [summary], "player": "North", **options})

    def habits(self, *games, **options):
        return [habit["kind"] for habit in self.profile(*games, **options)["habits"]]

    def test_nine_games_to_none_are_a_habit_and_eight_are_not(self):
        self.assertEqual(self.habits(*8 * [[RUNS]]), [])
        profile = self.profile(*9 * [[RUNS]], text=True)
        text = "you run too soon: in 9 games, and the opposite in 0"
        self.assertEqual(
            profile["habits"],
            [{"kind": "runs_early", "text": text, "games": 9, "opposite_games": 0, "loss": 0.9}],
        )
        self.assertRegex(profile["text"], r"you run too soon +9 +0 +0\.900")

    def test_errors_of_one_game_count_once(self):
        self.assertEqual(self.habits(*4 * [5 * [WAITS]]), [])

    def test_any_error_that_leans_the_other_way_counts_against(self):
        self.assertEqual(self.habits(*12 * [[RUNS]], *6 * [[STAYS_FOR_ANOTHER_REASON]]), [])
        self.assertEqual(self.habits(*30 * [[STAYS_FOR_ANOTHER_REASON]]), [])

    def test_the_costliest_comes_first_and_filters_apply(self):
        games = 10 * [[STAYS, PASSES]]
        self.assertEqual(self.habits(*games), ["passes_too_much", "runs_late"])
        self.assertEqual(self.habits(*games, decision="play"), ["runs_late"])

    def test_a_player_who_errs_by_the_toss_of_a_coin_is_seldom_told_of_one(self):
        coin = random.Random(1)
        pairs = (RUNS, STAYS), (PASSES, TAKES), (WAITS, DOUBLES)
        careers = [[[coin.choice(pair) for pair in pairs] for _ in range(40)] for _ in range(100)]
        self.assertLessEqual(sum(bool(self.habits(*games)) for games in careers), 5)

    def test_a_play_that_cannot_be_read_says_nothing(self):
        self.assertEqual(self.habits(*20 * [[{**RUNS, "made": "24/1"}]]), [])
