"""An analysis as GNU Backgammon shows it, and the comments of .sgf and .xg files."""
import json
import re

import xg_file as xg
from support import FIXTURES, GNUBG, Case, ask, gnubg, needs_gnubg, run

QUICK = "--plies", 0
LIST_TURNS = """
import gnubg, json
gnubg.command("load match %s")
print("TURNS", json.dumps([game["game"] for game in gnubg.match(boards=0)["games"]]))
"""
COMMENTED = r"""(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[North]PB[South]RU[Crawford]
GC[The final]C[A short game]RE[W+1]
;W[31hefe]C[Of course: a\]b \\ <b>שלום</b>
next li\
ne]
;C[Second thoughts]B[42swsu]
;W[double];B[drop]C[Far too soon];C[ ];C[Really])
(;FF[4]GM[6]MI[length:3][game:1][ws:1][bs:0]PW[North]PB[South]RU[Crawford]GC[The final]
;PL[W]AE[a:y]AW[a][a][a]AB[x][x][x];W[21azaz]C[Forced])"""
CUBE_ERRORS = """
(;GM[6]MI[length:LENGTH][game:0][ws:0][bs:0]RE[B+1];W[31hefe];B[double];W[drop])
(;GM[6]MI[length:LENGTH][game:1][ws:0][bs:1]RE[W+2]
;PL[W]AE[a:y]AW[a][a][a]AB[s][s][s][s][s][s];W[double];B[take];W[11azazaz])
(;GM[6]MI[length:LENGTH][game:2][ws:2][bs:1]RE[W+1]
;PL[B]AE[a:y]AW[d][a]AB[x][x][x];B[21xzxz];W[65dzaz])"""


def decisions_of(analysis):
    return [decision for game in analysis["games"] for decision in game["decisions"]]


def comments_of(analysis):
    games = [
        (
            game.get("comment"),
            [(d["made"], d["comment"]) for d in game["decisions"] if "comment" in d],
            [(loose["player"], loose["comment"]) for loose in game.get("comments", [])],
        )
        for game in analysis["games"]
    ]
    return analysis.get("comment"), games


class WithAnalysis(Case):
    def setUp(self):
        super().setUp()
        self.sgf = self.folder / "analysed.sgf"

    def written(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def totals(self, line):
        """Each such line's figure for both players, from GNU Backgammon's statistics."""
        text = gnubg(f"load match {self.sgf}\nshow statistics match")
        rows = re.findall(f"(?m)^{line}.*", text)
        return [[float(x) for x in re.findall(r"([-+][\d.]+) +\(", row)] for row in rows]


@needs_gnubg
class InGnubg(WithAnalysis):
    def check(self, match):
        analysis = ask("analyze", match, "--plies", 1, "--sgf", self.sgf)
        self.assertEqual({**ask("analyze", self.sgf, "--plies", 1), "file": str(match)}, analysis)

        (_, cube, whole), (luck,) = self.totals("Error total"), self.totals("Luck total")
        for seat, player in enumerate(analysis["players"]):
            cube_loss = player["cube_pr"] * player["cube_decisions"] / 500
            self.assertAlmostEqual(-whole[seat], player["loss"], delta=0.002)
            self.assertAlmostEqual(-cube[seat], cube_loss, delta=0.002)
            self.assertAlmostEqual(luck[seat], player["luck"], delta=0.002)

        script = self.written("list.py", LIST_TURNS % self.sgf)
        games = json.loads(run(GNUBG, "-t", "-q", "-r", "-p", script).stdout.split("TURNS")[1])
        shown = [turn.get("analysis", {}).get("moves", []) for game in games for turn in game]
        shown = [moves for moves in shown if len(moves) > 1]
        plays = [decision for decision in decisions_of(analysis) if decision["kind"] == "play"]
        for moves, decision in zip(shown, plays, strict=True):
            for move, candidate in zip(moves, decision["candidates"], strict=True):
                self.assertCountEqual(move["move"], candidate["steps"])
                self.assertAlmostEqual(moves[0]["score"] - move["score"], candidate["loss"], 4)
                self.assertAlmostEqual(move["probs"][0], candidate["probs"]["win"], 4)

        return analysis

    def test_it_shows_our_plays_and_totals_of_a_match(self):
        self.check(FIXTURES / "career/2026-06-01.mat")

    def test_it_shows_our_plays_and_totals_for_money(self):
        self.check(FIXTURES / "career/money.mat")

    def test_it_rates_each_kind_of_cube_error_as_we_do(self):
        for length in 0, 9:
            file = self.written("cube.sgf", CUBE_ERRORS.replace("LENGTH", str(length)))
            errors = {d["made"] for d in decisions_of(self.check(file)) if d["loss"] > 0.02}
            self.assertLessEqual({"double", "pass", "take", "no double"}, errors)

    def test_a_wrong_beaver_is_explained_and_not_blamed_on_the_doubler(self):
        lost = "PL[W]AE[a:y]AW[a][a][a]AB[s][s][s][s][s][s][s][s]"
        moves = f"(;GM[6]MI[length:0];{lost};W[double];B[double];W[take];W[21azaz])"
        analysis = ask("analyze", self.written("beaver.sgf", moves), *QUICK, "--sgf", self.sgf)
        self.assertIn("does not rate beavers", analysis["warnings"][0])
        self.assertRegex(self.sgf.read_text(), r"B\[double\]BM\[2\]C\[.*beaver loses 3.000")
        self.assertEqual(self.totals("Error total")[-1], [0, 0])

    def test_it_shows_comments_and_reasons_and_we_read_its_file_back(self):
        original = ask("analyze", self.written("in.sgf", COMMENTED), *QUICK, "--sgf", self.sgf)
        text, saved = self.folder / "shown.txt", self.folder / "saved.sgf"
        gnubg(f"load match {self.sgf}\nexport match text {text}\nsave match {saved}")
        reason = decisions_of(original)[1]["reasons"][0]["text"]
        for part in "The final", "Second thoughts", "better is 8/4 6/4", reason, "very bad move":
            self.assertIn(part, text.read_text())
        match, games = comments_of(ask("analyze", saved, *QUICK))
        self.assertEqual((match, games[0][1]), ("The final", comments_of(original)[1][0][1]))


class Comments(WithAnalysis):
    def test_those_of_an_sgf_are_shown_and_written_again_once(self):
        long = "word " * 300 + "end"
        file = self.written("in.sgf", COMMENTED.replace("Really", long + "\x1b[31m"))
        first = [
            ("8/5 6/5", "Of course: a]b \\ <b>שלום</b>\nnext line"),
            ("6/4 6/2", "Second thoughts"),
            ("pass", f"Far too soon\n\n{long}?[31m"),
        ]
        expected = "The final", [("A short game", first, []), (None, [], [(0, "Forced")])]
        self.assertEqual(comments_of(ask("analyze", file, *QUICK, "--sgf", self.sgf)), expected)
        again = self.folder / "again.sgf"
        self.assertEqual(comments_of(ask("analyze", self.sgf, *QUICK, "--sgf", again)), expected)
        self.assertEqual(again.read_text(), self.sgf.read_text())
        run("shesh", "convert", file, self.folder / "copy.sgf")
        self.assertEqual(comments_of(ask("analyze", self.folder / "copy.sgf", *QUICK)), expected)
        self.assertIn("comments", run("shesh", "convert", file, self.folder / "copy.mat").stderr)

        page = self.folder / "report.html"
        text = run("shesh", "analyze", file, *QUICK, "--html", page).stdout
        self.assertIn("South: 42 6/4 6/2\n    | Second thoughts\n", text)
        (report,) = json.loads(re.search('id="data">(.*?)</script>', page.read_text())[1])
        self.assertEqual(report["diagrams"][0]["decision"]["comment"], "Second thoughts")

    def analyse_xg(self, *comments):
        records = [
            xg.commented(xg.header(5), 576, 1, 2),
            xg.commented(xg.game(), 56, -1, 3),
            xg.commented(xg.play(1, xg.START, (3, 1), [7, 4, 5, 4]), 2524, 0),
            xg.commented(xg.cube(-1, xg.AFTER_31), 292, 4),
            xg.commented(xg.play(-1, xg.AFTER_31, (4, 2), [7, 3, 5, 3]), 2524, 99),
            xg.commented(xg.cube(1, [0] * 26, 1, 0), 292, 5),
            xg.end(1, 1),
        ]
        member = b"".join(comment.replace(b"\r\n", b"\1\2") + b"\r\n" for comment in comments)
        file = self.written("in.xg", xg.archive(b"".join(records), member))
        return comments_of(ask("analyze", file, *QUICK, "--sgf", self.sgf))

    def test_those_of_an_xg_file_find_their_places(self):
        words = b"play", b"before", b"after", b"game", b"no double", b"double"
        match, ((game, decisions, loose),) = self.analyse_xg(*(b"{\\rtf1 %s}" % w for w in words))
        self.assertEqual((match, game), ("before\n\nafter", "game"))
        self.assertEqual(decisions, [("8/5 6/5", "play"), ("double", "double"), ("pass", "double")])
        self.assertEqual(loose, [(1, "no double")])
        for word in words:
            self.assertRegex(self.sgf.read_bytes(), rb"(C\[|\n)%s[\]\n]" % word)

    def test_rich_text_becomes_plain(self):
        start = (
            rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fnil\fcharset0 Tahoma;}"
            rb"{\f1\fcharset177 Arial;}{\f2\fcharset128 \'82\'6c;}}"
            b"\r\n"
            rb"{\colortbl ;\red255;}{\*\generator Msftedit;}\viewkind4\uc1\pard\f0\fs16 "
        )
        for rtf, text in [
            (b"\\b Bold\\b0  play.\\par\r\nNext\\line last\\par\r\n", "Bold play.\nNext\nlast"),
            (rb"caf\'e9 {\f1\rtlch\'f9\'ec\'e5\'ed} \'e9 \f2\'95\'5c", "café שלום é 表"),
            (rb"\u1513?\u-10179?\u-8704? {\uc2\u8364\'80\'80}5\emdash x", "ש😀 €5—x"),
            (rb"a\{b\}\\c\~d\tab e{\pict\bin2 }}ff00}", "a{b}\\c d e"),
            (b"{" * 99 + b"deep" + b"}" * 99 + rb"\'1b\u27?\'", "deep??"),
        ]:
            self.assertEqual(self.analyse_xg(start + rtf + b"}\r\n\0")[1][0][1][0][1], text)
        self.assertEqual(self.analyse_xg(b"No\r\nRTF")[1][0][1], [("8/5 6/5", "No\nRTF")])
        self.assertEqual(self.analyse_xg(start + b"\\par}")[1][0][1], [])


class Writing(WithAnalysis):
    def test_it_replaces_only_its_own_file(self):
        first, second = (self.written(name, COMMENTED) for name in ("a.sgf", "b.sgf"))
        for _ in range(2):
            self.assertNotIn("sgf", ask("analyze", first, *QUICK, "--sgf", self.sgf))
        command = "shesh", "analyze", *QUICK, "--sgf"
        self.refused("--overwrite", *command, first, second)
        self.refused("an input", *command, self.sgf, self.sgf)
        self.refused("one match", *command, self.sgf, first, second)
        self.refused("a file each", *command, self.sgf, first, "--html", self.sgf, "--overwrite")
        self.assertEqual(first.read_text(), COMMENTED)

    def test_it_keeps_a_cube_limit_that_was_given(self):
        match = self.written("plain.sgf", "(;GM[6]MI[length:0];B[31qtst])")
        ask("analyze", match, *QUICK, "--max-cube", 4, "--sgf", self.sgf)
        self.assertEqual(ask("analyze", self.sgf, *QUICK)["rules"]["max_cube"], 4)
