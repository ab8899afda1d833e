"""Profiles, the quiz, kept analyses, and games from other starts."""
import csv
import gzip
import html
import json
import os
import re
import shutil
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from support import FIXTURES, Case, ask, post, run, serving

QUICK = "--plies", 0
BLUNDERS = (
    "3 point match\nGame 1\nNorth : 0   <b>South : 0\n"
    "1) 31: 8/5 6/5   42: 6/2 6/4\n2) Doubles => 2   Drops\nWins 1 point\n"
)
LAST_ROLL = "XGID=-A---------------------bb-:0:0:1:21:4:0:1:5:10"


class WithFolders(Case):
    def setUp(self):
        super().setUp()
        homes = {"XDG_CACHE_HOME": str(self.folder / "cache"), "XDG_STATE_HOME": str(self.folder)}
        self.env = os.environ | homes
        self.short = self.folder / "short.mat"
        self.short.write_text(BLUNDERS)


class Profile(WithFolders):
    @classmethod
    def setUpClass(cls):
        cls.played = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        bots = [f"shesh,plies=0,noise=0.06,name={name}" for name in ("North", "South")]
        options = "--match 5 --games 6 --seed 1 --no-duplicate --no-luck --save".split()
        run("shesh", "arena", *bots, *options, cls.played)

    def setUp(self):
        super().setUp()
        self.matches = Path(shutil.copytree(self.played, self.folder / "matches"))
        self.files = sorted(self.matches.iterdir())

    def profile(self, *more):
        return ask("profile", self.matches, "--player", "north", *QUICK, *more, env=self.env)

    def test_its_totals_are_the_sum_of_the_single_analyses(self):
        lines = run("shesh", "analyze", self.matches, *QUICK, "--json", "--no-cache").stdout
        players = [p for line in lines.splitlines() for p in json.loads(line)["players"]]
        own = [player for player in players if player["name"] == "North"]
        loss, decisions = (sum(player[key] for player in own) for key in ("loss", "decisions"))
        profile = self.profile()
        self.assertEqual((profile["matches"], profile["decisions"]), (6, decisions))
        self.assertAlmostEqual(profile["pr"], 500 * loss / decisions, 3)
        for match, player in zip(profile["history"], own, strict=True):
            self.assertAlmostEqual(match["pr"], player["pr"], 3)
        self.assertEqual(sum(kind["decisions"] for kind in profile["kinds"]), decisions)
        self.assertAlmostEqual(sum(kind["loss"] for kind in profile["kinds"]), loss, 3)
        cube_loss = sum(p["cube_pr"] * p["cube_decisions"] / 500 for p in own)
        self.assertAlmostEqual(sum(kind["loss"] for kind in profile["cube_errors"]), cube_loss, 3)

    def test_the_same_match_in_another_file_counts_once(self):
        before = self.profile()
        (self.matches / "more").mkdir()
        run("shesh", "convert", self.files[0], self.matches / "more/copy.sgf")
        (self.matches / "COPY.MAT.gz").write_bytes(gzip.compress(self.files[1].read_bytes()))
        (self.matches / "photo.jpg").write_bytes(b"\xff\xd8")
        after = self.profile()
        self.assertEqual((after["matches"], after["duplicates"]), (6, 2))
        self.assertAlmostEqual(after["pr"], before["pr"], 4)

    def test_its_history_is_by_date(self):
        for day, file in zip((9, 3, 7, 1, 20, 5), self.files):
            file.write_text(f'; [EventDate "2026.03.{day:02}"]\n' + file.read_text())
        dates = [match["date"] for match in self.profile()["history"]]
        self.assertEqual(dates, [f"2026-03-{day:02}" for day in (1, 3, 5, 7, 9, 20)])

    def test_analyses_are_kept_and_a_damaged_one_is_made_again(self):
        def kept():
            return {file: file.stat().st_mtime_ns for file in self.folder.glob("cache/**/*.*")}

        self.profile("--no-cache")
        self.assertEqual(kept(), {})
        first, times = self.profile(), kept()
        self.assertEqual((self.profile(), kept(), len(times)), (first, times, 6))
        min(times).write_bytes(min(times).read_bytes()[:-9])
        self.assertEqual(self.profile(), first)
        self.assertNotEqual(self.profile("--weights", "fast")["pr"], first["pr"])

    def test_a_reports_rolls_are_kept_too(self):
        def report(*options):
            page = self.folder / "report.html"
            run("shesh", "analyze", self.short, *QUICK, "--html", page, *options, env=self.env)
            return page.read_text()

        fresh = report("--no-cache")
        self.assertEqual(report(), fresh)
        [kept] = self.folder.glob("cache/shesh/*.explained")
        written = kept.stat().st_mtime_ns
        self.assertEqual((report(), kept.stat().st_mtime_ns), (fresh, written))
        kept.write_bytes(kept.read_bytes()[:-9])
        self.assertEqual(report(), fresh)

    def test_a_bad_file_is_named_and_the_rest_count(self):
        (self.matches / "broken.mat").write_text("Buy milk")
        done = run("shesh", "profile", self.matches, *QUICK, "--json", status=2)
        self.assertIn("broken.mat", done.stderr)
        self.assertEqual(json.loads(done.stdout)["matches"], 6)

    def test_an_unknown_player_and_an_empty_folder_are_refused(self):
        self.refused("'North'", "shesh", "profile", self.short, "--player", "Nort")
        (self.folder / "empty").mkdir()
        self.refused("empty", "shesh", "profile", self.folder / "empty")

    def test_cube_errors_have_their_kinds_and_names_stay_text(self):
        page = self.folder / "profile.html"
        profile = ask("profile", self.short, "--player", "<b>South", "--html", page)
        worst = profile["cube_errors"][0]
        self.assertEqual((worst["kind"], worst["decisions"]), ("wrong pass", 1))
        self.assertNotIn("<b>South", page.read_text())
        (report,) = json.loads(re.search('id="data">(.*?)</script>', page.read_text())[1])
        self.assertEqual(report["profile"], profile)
        self.assertEqual([d["decision"]["best"] for d in report["diagrams"]], ["8/4 6/4", "take"])

    def test_summaries_of_the_first_release_are_read_whole(self):
        stored = json.loads((FIXTURES / "version-1/browser-storage.json").read_text())
        summary = stored["entries"]["43f66454530217e8"]["summary"]
        with serving() as port:
            profile = post(port, "/api/profile", {"matches": [summary], "player": "south"})[1]
            in_floats = json.loads(json.dumps(summary), parse_int=float)
            again = post(port, "/api/profile", {"matches": [in_floats], "player": "south"})[1]
        self.assertEqual(again, profile)
        self.assertEqual((profile["decisions"], profile["blunders"]), (2, 2))
        self.assertAlmostEqual(profile["pr"], 500 * (0.531055 + 0.284121) / 2, 4)
        self.assertEqual(profile["kinds"][0]["kind"], "opening")
        self.assertEqual(profile["cube_errors"][0]["loss"], 0.284121)
        stored_mistakes = summary["players"][1]["mistakes"]
        for listed, kept in zip(profile["mistakes"], stored_mistakes, strict=True):
            self.assertEqual(listed | kept, listed)
            self.assertEqual((listed["match"], listed["rules"]), (summary["id"], summary["rules"]))

    def test_http_gives_the_same(self):
        with serving("--plies", 0) as port:
            matches = [post(port, f"/api/summary?file={f}", f.read_bytes())[1] for f in self.files]
            served = post(port, "/api/profile", {"matches": matches, "player": "North"})
            self.assertEqual(served, (200, self.profile()))
            refused = post(port, "/api/profile", {"matches": matches, "plies": 2})
            self.assertIn("give 'plies' to 'summary'", refused[1]["error"])
            for junk, cause in [
                (3, "must be a list"),
                ([3], "match 1 is not"),
                ([matches[0], {}], "match 2 is not"),
                ([{"players": [{}, {"mistakes": [1]}]}], "match 1 is not"),
                ([{"players": [{"id": "1", "mistakes": [1]}, {"id": "2"}]}], "match 1 is not"),
                ([{"players": [3, matches[0]["players"][1]]}], "match 1 is not"),
                ([json.loads(json.dumps(matches[0]).replace('"loss"', '"los"'))], "loss"),
            ]:
                for route in "profile", "quiz":
                    status, answer = post(port, f"/api/{route}", {"matches": junk})
                    self.assertEqual(status, 400, junk)
                    self.assertIn(cause, answer["error"])


class Quiz(WithFolders):
    def quiz(self, typed, *more):
        command = "shesh", "quiz", self.short, "--player", "<b>south", *more
        return run(*command, stdin=typed, env=self.env).stdout

    def test_it_hides_the_answer_and_brings_back_what_was_missed(self):
        self.assertNotIn("8/4", self.quiz("quit\n"))
        text = self.quiz("24/1\n24/18\ntake\n")
        self.assertRegex(
            text, r"(?s)or type 'skip'.*That loses 0\.\d+.*8/4 6/4.*Right\..*1 right of 2"
        )
        self.assertRegex(self.quiz("8-4 6-4\n"), r"(?s)and 1 is due.*1 right of 1")
        self.assertIn("and 0 are due.\n", self.quiz(""))

    def cards(self, *more):
        deck = self.folder / "cards.txt"
        run("shesh", "quiz", self.short, "--cards", deck, *more, env=self.env)
        lines = deck.read_text().splitlines(keepends=True)
        headers = dict(line[1:].strip().split(":") for line in lines if line[0] == "#")
        return headers, list(csv.reader((line for line in lines if line[0] != "#"), delimiter="\t"))

    def test_cards_have_a_diagram_and_the_answer(self):
        headers, cards = self.cards("--player", "<b>south")
        self.assertEqual(
            headers,
            {
                "separator": "tab",
                "html": "true",
                "notetype": "Basic",
                "guid column": "1",
                "deck column": "4",
            },
        )
        self.assertEqual([re.match("<b>(.*?)</b>", c[2])[1] for c in cards], ["8/4 6/4", "take"])
        for _, front, _, deck in cards:
            self.assertEqual(deck, "shesh")
            self.assertNotIn("8/4", front)
            diagram = ElementTree.fromstring(re.search("(?s)<svg.*</svg>", front)[0])
            self.assertIn("<b>South", "".join(diagram.itertext()))
        self.refused("short.mat", "shesh", "quiz", self.short, "--cards", self.short)

    def test_names_that_anki_would_act_on_stay_text(self):
        for name in "[sound:a.mp3]", r"\(x\)", r"\[x\]", "[latex]x[/latex]", "{{c1::x}}":
            self.short.write_text(f'; [Player 1 "{name}"]\n' + BLUNDERS.replace("North", name))
            _, front, back, *_ = self.cards("--player", "<b>south", *QUICK)[1][0]
            for field in html.unescape(front), html.unescape(back):
                self.assertNotRegex(field, r"\[[a-z/]|\\[][()]|{{")
                self.assertIn(name, field.replace("\N{WORD JOINER}", ""))

    def test_quizzes_at_once_keep_every_answer(self):
        def practise(match):
            command = "shesh", "quiz", match, *QUICK, "--threads", 1
            cards = ask(*command[1:], env=self.env)["cards"]
            answers = [card["best"] + "\n" for card in cards]
            barrier.wait(600)
            run(*command, stdin="".join(answers), env=self.env)
            return {card["xgid"] for card in cards}

        options = "--match 7 --games 4 --seed 1 --no-duplicate --no-luck --save".split()
        run("shesh", "arena", "random", "random,name=other", *options, self.folder / "matches")
        barrier = threading.Barrier(4)
        with ThreadPoolExecutor(4) as pool:
            answered = set().union(*pool.map(practise, (self.folder / "matches").iterdir()))
        self.assertGreater(len(answered), 60)
        self.assertEqual(set(json.loads((self.folder / "shesh/quiz.json").read_text())), answered)

    def test_progress_of_the_wrong_shape_is_named_and_left_alone(self):
        progress = self.folder / "shesh/quiz.json"
        progress.parent.mkdir()
        for text in "[]", "3", "", '{"a": ', '{"a": []}', '{"a": {"streak": "1", "due": 1}}':
            progress.write_text(text)
            command = "shesh", "quiz", self.short, *QUICK
            self.refused(f"{progress} is damaged", *command, stdin="roll\n", env=self.env)
            self.assertEqual(progress.read_text(), text)

    def test_a_streak_below_zero_counts_as_none(self):
        keys = {"position": "start 31", "play": "8/5 6/5", "today": 100, "plies": 0}
        with serving() as port:
            answer = post(port, "/api/decision", {**keys, "memory": {"streak": -99999}})[1]
        self.assertEqual(answer["memory"], {"streak": 1, "due": 101})


class WithoutACube(WithFolders):
    """An ID of ours that ends in :0 has no cube, though a user's has no limit."""

    def setUp(self):
        super().setUp()
        self.short.write_text("0 point match\nGame 1\nNorth : 0   South : 0\n1) 31: 24/20\n")

    def test_the_rules_that_are_given_reach_the_profile_and_the_quiz(self):
        losses = set()
        for rules in [], ["--cubeless"], ["--max-cube", 2]:
            loss = ask("move", "start", 31, "--play", "24/20", "--top", 1, *rules, *QUICK)
            loss = loss["plays"][-1]["loss"]
            losses.add(loss)
            given = self.short, *rules, *QUICK
            self.assertAlmostEqual(ask("profile", *given)["mistakes"][0]["loss"], loss, 4)
            quiz = run("shesh", "quiz", *given, stdin="24/20\n", env=self.env)
            self.assertIn(f"That loses {loss:.3f},", quiz.stdout)
            self.assertEqual(quiz.stderr, "")
        self.assertEqual(len(losses), 3)

    def test_a_summary_that_says_it_only_by_its_ids_keeps_its_meaning(self):
        self.short.write_text('; [CubeLimit "1"]\n' + self.short.read_text())
        with serving(*QUICK) as port:
            summary = post(port, "/api/summary", self.short.read_bytes())[1]
            (mistake,) = summary["players"][0]["mistakes"]
            del summary["rules"]["cubeless"]
            mistake.pop("cubeless", None)
            quiz = post(port, "/api/quiz", {"matches": [summary], "anki": True})[1]
            (card,) = quiz["cards"]
            keys = {"position": card["xgid"], "play": card["made"], **card["rules"]}
            self.assertEqual(post(port, "/api/decision", keys)[1]["loss"], mistake["loss"])
            self.assertIn(f"\n{mistake['xgid']}\t", quiz["anki"])
            memories = {mistake["xgid"]: {"streak": 1, "due": 9}}
            keys = {"matches": [summary], "memories": memories, "today": 8}
            self.assertEqual(post(port, "/api/quiz", keys)[1]["cards"], [])

    def test_a_game_from_a_file_has_a_cube_unless_it_is_told_otherwise(self):
        start, saved = self.folder / "start.txt", self.folder / "saved.mat"
        start.write_text("XGID=-b----E-C---eE---c-e--A-A-:0:0:1:00:0:0:0:0:0")
        game = run("shesh", "play", "--from", start)
        self.assertIn("or double", game.stdout)
        self.assertIn("--cubeless", game.stderr)
        for options in ["--from", start, "--cubeless", "--save", saved], ["--resume", saved]:
            game = run("shesh", "play", *options, stdin="board\n")
            self.assertRegex(game.stdout, r"XGID=\S+:0\n")
            self.assertEqual(game.stderr, "")


class Analysis(WithFolders):
    def test_candidates_agree_with_the_verdict(self):
        for decision in ask("analyze", self.short)["games"][0]["decisions"]:
            named = {c.get("play") or c["action"]: c for c in decision["candidates"]}
            self.assertEqual(next(iter(named)), decision["best"])
            self.assertEqual(named[decision["made"]]["loss"], decision["loss"])

    def test_money_rules_are_assumed_only_where_the_file_is_silent(self):
        def rules(header):
            self.short.write_text(header + BLUNDERS.replace("3 point", "0 point"))
            analysis = ask("analyze", self.short, "--jacoby", "--beavers", *QUICK)
            return analysis["games"][0]["decisions"][0]["xgid"].split(":")[7]

        self.assertEqual(rules(""), "3")
        self.assertEqual(rules('; [Jacoby "Off"]\n'), "2")

    def test_a_name_full_of_semicolons_is_not_snowie_text(self):
        self.short.write_text(f'; [Player 1 "{";" * 45}"]\n{BLUNDERS}')
        self.assertEqual(ask("analyze", self.short, *QUICK)["match_length"], 3)

    def test_no_decisions_have_no_rating(self):
        self.short.write_text("3 point match\nGame 1\nNorth : 0   South : 0\n1) 31: 8/5 6/5\n")
        self.assertRegex(run("shesh", "analyze", self.short).stdout, r"(?m)^ +- +- +- +0 .*South")


class OtherStarts(WithFolders):
    def test_a_position_is_played_on_with_its_score_and_rated(self):
        position = LAST_ROLL.replace("-A----", "-A---A").replace(":21:", ":65:")
        self.assertIn(
            "You win the match", run("shesh", "play", "--from", position, stdin="\n").stdout
        )
        self.refused("--from", "shesh", "play", "--from", "junk")

    def test_a_finished_match_is_kept_and_its_place_is_told(self):
        position = LAST_ROLL.replace("-A----", "-A---A").replace(":21:", ":65:")
        for options in [], ["--auto"]:
            game = run("shesh", "play", "--from", position, *options, stdin="\n", env=self.env)
            kept = Path(re.search(r"shesh analyze (\S+)", game.stdout)[1])
            self.assertEqual(kept.parent, self.folder / "shesh")
            self.assertEqual(ask("analyze", kept, *QUICK)["games"][0]["winner"], 1)

    def test_the_tutor_has_a_threshold(self):
        def objects(threshold):
            options = "--from", "start 31", "--tutor-threshold", threshold
            return "Tutor" in run("shesh", "play", *options, stdin="24/20\n", env=self.env).stdout

        self.assertEqual((objects(0.05), objects(0.5)), (True, False))

    def test_nackgammon_is_played_saved_and_read_back(self):
        self.assertEqual(ask("show", "nackgammon")["pips"], [194, 194])
        options = "--variant nackgammon --plies 0 --games 2 --no-luck --save".split()
        run("shesh", "arena", "shesh", "heuristic", *options, self.folder / "games")
        saved = min((self.folder / "games").iterdir())
        run("shesh", "convert", saved, self.folder / "game.sgf")
        for file in saved, self.folder / "game.sgf":
            game = ask("analyze", file, *QUICK)["games"][0]
            first = ask("show", game["decisions"][0]["xgid"])
            self.assertEqual((first["pips"], game["flags"]), ([194, 194], []))
