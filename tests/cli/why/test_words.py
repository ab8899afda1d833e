"""Which reasons are given, and where a player meets them."""
import os
import re

from doors import shesh
from support import FIXTURES, ROOT, Case, ask, post, run, serving

QUICK = "--plies", 1
TOO_GOOD = "XGID=--BBBCB---b--B---aab-bbbcB:1:-1:-1:00:0:0:3:0:10"
FIVE_POINT = {"kind": "missed_point", "text": "does not make the 5-point", "point": 5}


def reasons_against(position, play, *options):
    answer = ask("move", position, "--top", 1, "--play", play, *QUICK, *options)
    return answer["plays"][1]["reasons"]


def kinds(reasons):
    return [reason["kind"] for reason in reasons]


class Causes(Case):
    def test_the_weightiest_comes_first(self):
        holding = "21:2 13:3 9:2 6:2 5:2 4:2 1:2 / 23:2 18:2 17:2 8:2 7:2 6:2 2:3 61"
        self.assertCountEqual(
            kinds(reasons_against(holding, "21/14"))[:2], ["front_shots", "broken_anchor"]
        )
        shot = "24:2 19:1 6:2 5:3 4:2 3:3 2:2 / 24:1 5:2 4:4 3:3 2:5 43"
        self.assertEqual(reasons_against(shot, "19/12")[0]["text"], "misses the hit on the 1-point")

    def test_a_difference_that_costs_nothing_is_not_blamed(self):
        """With 53 the split is the second-best play: it only fails to make the point."""
        given = kinds(reasons_against("start 53", "24/21 13/8"))
        self.assertEqual(given[0], "missed_point")
        self.assertFalse({"early_split", "blots"} & set(given))

    def test_a_flaw_that_a_good_play_shares_is_not_blamed(self):
        """With 64, running is about as good as making the 2-point."""
        self.assertNotIn("missed_point", kinds(reasons_against("start 64", "13/3")))

    def test_a_missed_point_is_named_beside_a_greater_flaw(self):
        given = kinds(reasons_against("start 42", "6/4 6/2"))
        self.assertLessEqual({"buried_checker", "missed_point"}, set(given))

    def test_gammons_are_named_only_where_they_count(self):
        position = "22:1 18:2 17:3 8:2 7:2 6:2 2:3 / 13:3 9:3 6:3 5:2 4:2 1:2 51"

        def of_gammons(*score):
            given = kinds(reasons_against(position, "8/3 7/6", *score))
            return [kind for kind in given if "gammons" in kind]

        self.assertEqual(of_gammons("--cube", 2, "--owner", "opp"), ["loses_gammons"])
        self.assertEqual(of_gammons("--away", "gammon-save"), ["loses_match_gammons"])
        self.assertEqual(of_gammons("--away", "dmp"), [])

    def test_a_play_that_fails_to_end_the_game(self):
        self.assertEqual(kinds(reasons_against("6:1 1:1 / 1:2 61", "6/5/off")), ["fewer_off"])


class Doors(Case):
    def test_move_explains_each_named_play_but_the_best(self):
        named = "--play", "8/5 6/5", "--play", "13/9", "--play", "24/20", "--play", "13/9"
        plays = ask("move", "start 31", *named, *QUICK)["plays"]
        explained = {play["play"]: play["reasons"][0] for play in plays if "reasons" in play}
        self.assertEqual(explained, {"13/9": FIVE_POINT, "24/20": FIVE_POINT})
        text = run("shesh", "move", "start 31", *named, *QUICK).stdout
        self.assertEqual(text.count("Why not"), 2)
        self.assertIn("Why not 13/9:\n  - does not make the 5-point\n", text)

    def test_cube_speaks_to_the_side_that_decides(self):
        self.assertEqual(kinds(ask("cube", TOO_GOOD, *QUICK)["reasons"]), ["too_good"])
        doubled = TOO_GOOD.replace(":00:", ":D:")
        self.assertIn("too_few_wins", kinds(ask("cube", doubled, *QUICK)["reasons"]))
        self.assertIn("  - you are too good to double", run("shesh", "cube", TOO_GOOD).stdout)

    def test_an_analysis_gives_what_move_does_and_the_same_from_the_cache(self):
        file = FIXTURES / "version-1/saved.mat"
        first = ask("analyze", file, *QUICK)
        self.assertEqual(ask("analyze", file, *QUICK), first)
        text = run("shesh", "analyze", file, *QUICK, "--top", 100).stdout
        errors = [d for game in first["games"] for d in game["decisions"] if d["loss"] >= 0.02]
        self.assertTrue(errors)
        for error in errors:
            self.assertIn("".join(f"         - {r['text']}\n" for r in error["reasons"]), text)
            if error["kind"] == "play":
                self.assertEqual(reasons_against(error["xgid"], error["made"]), error["reasons"])

    def test_the_tutor_the_quiz_and_a_double_that_was_too_good(self):
        env = {**os.environ, "XDG_STATE_HOME": str(self.folder)}
        options = "--from", "start 31", "--tutor", *QUICK
        screen = run("shesh", "play", *options, stdin="13/9\n", env=env).stdout
        self.assertRegex(screen, r"Tutor: 13/9 .*\n  - does not make the 5-point\n")

        saved = self.folder / "cashed.mat"
        options = "--from", TOO_GOOD, "--save", saved, "--level", "expert"
        game = run("shesh", "play", *options, stdin="hint\ndouble\nquit\n", env=env)
        self.assertIn("  - you are too good to double", game.stdout)
        text = run("shesh", "analyze", saved, *QUICK).stdout
        self.assertRegex(text, "double; better is to play on for a gammon\n +- you are too good")
        quiz = run("shesh", "quiz", saved, "--player", "You", *QUICK, stdin="d\nq\n", env=env)
        self.assertIn("Why:\n  - you are too good to double", quiz.stdout)

    def test_http_and_python(self):
        with serving(*QUICK) as port:
            _, answer = post(port, "/api/move", {"position": "start 31", "play": "13/9", "top": 1})
        self.assertEqual(answer["plays"][1]["reasons"][0], FIVE_POINT)
        reason = shesh.Engine(plies=1).move("start", "31", play="13/9", top=1).plays[1].reasons[0]
        self.assertIsInstance(reason, shesh.Reason)
        self.assertEqual((reason.point, reason.text), (5, FIVE_POINT["text"]))


class Sentences(Case):
    def test_each_kind_has_its_hebrew_with_the_same_blanks_and_is_in_the_manual(self):
        def source(path):
            return re.sub(r'"\s+"', "", (ROOT / path).read_text())

        def blanks(sentence):
            return sorted(re.findall(r"\{(\w+)\}", sentence))

        pairs = r'\{"(\w+)",\s+"([^"]+)"'
        english = dict(re.findall(pairs, source("study/reasons/kinds.c")))
        english.update(re.findall(pairs, source("study/career/habits.c")))
        entries = r"(\w+): (?:withGames\()?'(.+)'"
        hebrew = dict(re.findall(entries, source("study/web/reason_strings.js")))
        self.assertGreater(len(english), 80)
        self.assertEqual(
            {kind: blanks(sentence) for kind, sentence in hebrew.items()},
            {kind: blanks(sentence) for kind, sentence in english.items()},
        )
        manual = set(re.findall(r"`(\w+)`", source("docs/reasons.md")))
        self.assertEqual(set(english) - manual, set())
