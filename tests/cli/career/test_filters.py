"""The filters of a profile and a quiz, joined names, and the summaries that they read."""
import base64
import collections
import copy
import datetime
import gzip
import html
import json
from statistics import fmean

from doors import Library, shesh
from support import FIXTURES, SHARED, Case, ask, needs_shared, run

TOTALS = "decisions", "errors", "blunders", "loss"


def away_of(decision):
    """The points that the decider and the opponent need, from the XGID alone."""
    _, _, _, turn, _, bottom, top, _, length, _ = decision["xgid"].split(":")
    needs = int(length) - int(bottom), int(length) - int(top)
    return needs if (turn == "1") != (decision["kind"] == "take") else needs[::-1]


class WithMatches(Case):
    """Four matches between noisy bots, named by their dates, and a money game without one."""

    @classmethod
    def setUpClass(cls):
        cls.matches = FIXTURES / "career"
        cls.files = sorted(cls.matches.iterdir())
        cls.library, cls.analyses = Library(plies=0), []
        for file in cls.files:
            keys = {"record": file.read_text(), "file": str(file), "summary": True}
            cls.analyses.append(cls.library.ask("analyze", keys))
        cls.summaries = [analysis["summary"] for analysis in cls.analyses]

    def ask(self, request="profile", **keys):
        keys = {"matches": self.summaries, "player": "North", "top": 9999, **keys}
        return self.library.ask(request, keys)


class Filters(WithMatches):
    def decisions(self, name, analyses):
        return [
            decision
            for analysis in analyses
            for game in analysis["games"]
            for decision in game["decisions"]
            if analysis["players"][decision["player"]]["name"] == name
        ]

    def test_filters_that_split_the_decisions_add_up_to_the_whole(self):
        whole = self.ask()
        for parts in [
            [{"kind": kind["kind"]} for kind in whole["kinds"]],
            [{"decision": "play"}, {"decision": "cube"}],
            [{"away": away} for away in (1, 2, 3, 4, 5, "money")],
            [{"away": [a, b]} for a in range(1, 6) for b in range(1, 6)] + [{"away": "money"}],
            [{"until": "2026-05"}, {"since": "2026-06"}, {"away": "money"}],
        ]:
            profiles = [self.ask(**part) for part in parts]
            for key in TOTALS:
                self.assertAlmostEqual(sum(each[key] for each in profiles), whole[key], 4, parts)
            self.assertCountEqual(sum((p["mistakes"] for p in profiles), []), whole["mistakes"])
        self.assertEqual(self.ask(decision="cube")["pr"], whole["cube_pr"])

    def test_combined_filters_keep_the_decisions_that_the_analyses_show(self):
        def case_of(decision):
            return decision["position_kind"], decision["kind"] != "play", away_of(decision)

        own, other = (self.decisions(name, self.analyses[1:3]) for name in ("North", "South"))
        cases = set(map(case_of, own))
        self.assertTrue(any(cube and a != b for _, cube, (a, b) in cases))
        for kind, cube, away in cases:
            keys = {"kind": kind, "decision": "cube" if cube else "play", "away": away}
            keys.update(since="2026-06-01", until="2026.6")
            mine = [d for d in own if case_of(d) == (kind, cube, away)]
            theirs = [d for d in other if case_of(d) == (kind, cube, away[::-1])]
            profile = self.ask(**keys)
            self.assertEqual(profile["decisions"], len(mine))
            self.assertAlmostEqual(profile["loss"], sum(d["loss"] for d in mine), 4)
            self.assertEqual(profile["undated"], 1)
            their_pr = profile["opponents"][0]["opponent_pr"]
            if theirs and profile["matches"] == 2:
                self.assertAlmostEqual(their_pr, 500 * fmean(d["loss"] for d in theirs), 2)
            elif not theirs:
                self.assertIsNone(their_pr)
            cards = self.ask("quiz", **keys)["cards"]
            expected = {d["xgid"] for d in mine if d["loss"] >= 0.02}
            self.assertEqual({card["xgid"] for card in cards}, expected)

    def test_a_least_loss_narrows_only_the_mistakes(self):
        whole, narrow = self.ask(), self.ask(min_loss=0.06)
        expected = [mistake for mistake in whole["mistakes"] if mistake["loss"] >= 0.06]
        self.assertTrue(0 < len(expected) < len(whole["mistakes"]))
        self.assertEqual(narrow, {**whole, "mistakes": expected})
        cards = self.ask("quiz", min_loss=0.06)["cards"]
        self.assertEqual({c["xgid"] for c in cards}, {m["xgid"] for m in expected})

    def test_mistakes_and_cards_have_the_reasons_of_their_analysis(self):
        graded = {d["xgid"]: d.get("reasons") for d in self.decisions("North", self.analyses)}
        profile, deck = self.ask(text=True), self.ask("quiz", anki=True)["anki"]
        for mistake in profile["mistakes"]:
            self.assertEqual(mistake["reasons"], graded[mistake["xgid"]])
            card = html.unescape(deck.partition(f"\n{mistake['xgid']}")[2].partition("\tshesh")[0])
            for reason in mistake["reasons"]:
                self.assertIn(f"- {reason['text']}\n", profile["text"])
                self.assertIn(f"<li>{reason['text']}</li>", card)

    def test_a_reason_without_its_figures_is_left_out(self):
        summary = copy.deepcopy(self.summaries[0])
        whole = {"kind": "key_rolls", "rolls": "6-2, 1-1"}
        for mistake in sum((player["mistakes"] for player in summary["players"]), []):
            mistake["reasons"] = [7, {"kind": "new"}, {"kind": "shots", "made": 3}, whole]
            mistake["reasons"] += [{"kind": "key_rolls"}, {"kind": "threat", "shots": 1e300}]
        (reason,) = self.ask(matches=[summary])["mistakes"][0]["reasons"]
        self.assertEqual(reason, {**whole, "text": reason["text"]})

    def test_a_score_may_be_written_as_players_say_it(self):
        self.assertEqual(self.ask(away="3-away"), self.ask(away=3))
        self.assertEqual(self.ask(away="DMP"), self.ask(away="1-1"))

    def test_the_commands_and_python_take_them(self):
        expected = self.ask(kind=["blitz", "holding game"], away=5, since="2026-06-01", top=10)
        self.assertIn("no date", expected["warnings"][0])
        words = "--kind Blitz --kind holding --away 5 --since 2026/6/1 --player north --plies 0"
        self.assertEqual(ask("profile", self.matches, *words.split()), expected)
        text = run("shesh", "profile", self.matches, *words.split()).stdout
        self.assertIn("North (blitz or holding game; at 5-away; since 2026-06-01): ", text)
        quiz = ask("quiz", self.matches, *words.split())
        self.assertEqual(quiz["cards"][0], expected["mistakes"][0])
        with self.assertWarnsRegex(UserWarning, "no date"):
            keys = {"kind": ["blitz", "holding-game"], "away": 5, "player": ["North"]}
            since = datetime.date(2026, 6, 1)
            answer = shesh.Engine(plies=0).profile(self.files, since=since, min_loss=0, **keys)
        self.assertEqual(answer.loss, expected["loss"])

    def test_a_filter_may_leave_nothing(self):
        profile = self.ask(away=9, text=True, html=True)
        self.assertEqual((profile["matches"], profile["pr"], profile["history"]), (0, None, []))
        self.assertEqual(profile["text"], "North (at 9-away): no such decisions\n")
        self.assertEqual(self.ask("quiz", away=9)["cards"], [])
        words = "quiz", self.matches, "--away=9", "--plies=0", "--cards", self.folder / "cards.txt"
        self.assertIn("the deck is empty", run("shesh", *words).stderr)

    def test_a_slip_is_named_before_any_match_is_analysed(self):
        (self.folder / "broken.mat").write_text("Buy milk")
        for option, value, cause in [
            ("kind", "holdng", "mutual holding game"),
            ("kind", "", "is not a kind"),
            ("decision", "take", "cube"),
            ("max-cube", "3", "shesh: --max-cube must be"),
            *(("away", away, "3-5, or money") for away in ("0", "3-", "-3", "1-2-3", "x")),
            *(("since", day, "2026-06") for day in ("June", "2026-02-30", "1/6/2026", "2026-")),
            ("until", "2025-12", "no day is both"),
        ]:
            for command in "profile", "quiz":
                words = command, self.folder, "--since=2026", f"--{option}={value}"
                self.refused(cause, "shesh", *words[: 2 + (option != "since")], words[3])

    @needs_shared
    def test_no_kind_holds_a_fifth_of_real_decisions(self):
        lines = run("shesh", "analyze", SHARED / "matches", "--plies", 0, "--json").stdout
        games = [game for line in lines.splitlines() for game in json.loads(line)["games"]]
        kinds = collections.Counter(d["position_kind"] for g in games for d in g["decisions"])
        self.assertLessEqual(max(kinds.values()), 0.2 * kinds.total())


class Change(WithMatches):
    def change(self, matches, earlier_loss, later_loss):
        """Over matches of three games each, whose losses are all near those of their half."""
        summaries = []
        for number in range(matches):
            loss = (earlier_loss if number < matches // 2 else later_loss) + number / 10000
            summary = copy.deepcopy(self.summaries[0])
            summary |= {"id": f"{number:016x}", "date": f"2026-01-{number + 1:02}"}
            games = [[game, [5, 5], "blitz", "play", [20, 0, 0, loss]] for game in (1, 2, 3)]
            summary["players"][0] |= {"id": summary["id"], "groups": games, "mistakes": []}
            summaries.append(summary)
        return self.ask(matches=summaries)["change"]

    def test_a_change_is_called_real_only_after_enough_games(self):
        self.assertEqual(self.change(10, 0.1, 0.3), "worse")
        self.assertEqual(self.change(10, 0.3, 0.1), "better")
        self.assertEqual(self.change(8, 0.1, 0.3), "unclear")
        self.assertEqual(self.change(10, 0.1, 0.0995), "unclear")


class Names(WithMatches):
    def renamed(self, *names):
        summaries = copy.deepcopy(self.summaries)
        for summary, name in zip(summaries, names):
            next(p for p in summary["players"] if p["name"] == "North")["name"] = name
        return summaries

    def test_several_names_are_one_player(self):
        whole, matches = self.ask(), self.renamed("You", "north77", "You")
        joined = self.ask(matches=matches + self.summaries[:1], player=["you", "north77", "North"])
        self.assertEqual((joined["player"], joined["names"]), ("You", ["You", "north77", "North"]))
        self.assertEqual((joined["matches"], joined["duplicates"]), (5, 1))
        for key in *TOTALS, "pr_ci95", "mistakes":
            self.assertEqual(joined[key], whole[key])
        quiz = self.ask("quiz", matches=matches, player=["You", "north77", "North"])
        self.assertEqual(quiz["cards"], self.ask("quiz")["cards"])
        self.assertRaisesRegex(ValueError, "'Nort' is in none", self.ask, player=["North", "Nort"])

    def test_a_name_has_its_commonest_spelling(self):
        profile = self.ask(matches=self.renamed("NORTH", "north"), player="north")
        self.assertEqual(profile["player"], "North")
        self.assertIn({"name": "North", "matches": 5}, profile["players"])


class StoredSummaries(Case):
    def setUp(self):
        self.ask = Library(plies=0).ask

    def test_those_of_version_1_are_left_out_only_where_they_cannot_answer(self):
        stored = json.loads((FIXTURES / "version-1/browser-storage.json").read_text())
        keys = {"matches": [entry["summary"] for entry in stored["entries"].values()]}
        profile = self.ask("profile", {**keys, "player": ["South", "You"], "decision": "cube"})
        self.assertEqual((profile["matches"], profile["outdated"]), (0, 2))
        self.assertIn("'renew'", profile["warnings"][0])
        self.assertEqual(self.ask("profile", {**keys, "player": "You", "since": 2027})["errors"], 1)
        wanted = {"player": "South", "decision": "cube", "away": "3-3", "kind": "opening"}
        quiz = self.ask("quiz", {**keys, **wanted})
        self.assertEqual([card["made"] for card in quiz["cards"]], ["pass"])
        self.assertNotIn("warnings", quiz)

    def test_one_of_version_1_is_renewed_from_its_analysis(self):
        backup = json.loads((FIXTURES / "version-1/browser-backup.json").read_text())
        for match in backup["matches"]:
            analysis = json.loads(gzip.decompress(base64.b64decode(match["review"])))
            old, new = analysis["summary"], self.ask("renew", {"analysis": analysis})
            self.assertEqual((new["version"], new["id"]), (2, old["id"]))
            for player in old["players"]:
                keys = {"player": player["name"]}
                before, after = (self.ask("profile", {"matches": [s], **keys}) for s in (old, new))
                self.assertEqual(after, before)
                cube = self.ask("profile", {"matches": [new], "decision": "cube", **keys})
                self.assertEqual((cube["decisions"], cube["outdated"]), (player["cube"][0], 0))
        del analysis["games"][0]["decisions"][0]
        for junk in analysis, old, None, 3:
            self.assertRaisesRegex(ValueError, "'analysis'", self.ask, "renew", {"analysis": junk})

    def test_one_of_version_2_is_read_whole(self):
        stored = json.loads((FIXTURES / "version-2/summary.json").read_text())
        own = stored["players"][0]
        keys = {"matches": [stored], "player": own["name"], "top": 99}
        profile = self.ask("profile", keys)
        self.assertEqual(profile["decisions"], sum(group[4][0] for group in own["groups"]))
        for listed in profile["mistakes"]:
            for reason in listed["reasons"]:
                del reason["text"]
        for kept in own["mistakes"]:
            self.assertTrue(any(listed | kept == listed for listed in profile["mistakes"]))
        for game, away, kind, verdict, (decisions, _, _, loss) in own["groups"]:
            if verdict == "play":
                part = self.ask("profile", {**keys, "away": away, "kind": kind, "decision": "play"})
                self.assertEqual((part["decisions"], part["loss"]), (decisions, loss))
        stored["version"] = 3
        self.assertRaisesRegex(ValueError, "a later shesh", self.ask, "profile", keys)
