"""Records whose board, cube or end is not where a plain match has it."""
import xg_file as xg
from support import Case, ask, gnubg, needs_gnubg, outline, run

HEAD = "5 point match\n Game 1\n North : 0                      South : 0\n"
OPENING = "  1) 31: 8/5 6/5                 42: 8/4 6/4\n"
SGF = "(;FF[4]GM[6]PW[North]PB[South]MI[length:5][game:0][ws:0][bs:0]{})"
SGF_OPENING = ";W[31hefe];B[42qusu]"
CHECKERS = "AW[f][f][e][c]AB[s][t][t][a]"
CHECKER_LIST = "6:2 5:1 3:1 / 24:1 6:1 5:2"

# The side in capitals has a double that must be passed.
WON = "-CC--------------bbb-bb---"
XG_OPENING = xg.play(1, xg.START, (3, 1), [7, 4, 5, 4])
XG_REPLY = xg.play(-1, xg.AFTER_31, (4, 2), [7, 3, 5, 3])

# North rolls without doubling where doubling is plainly right.
MISSED = (
    "; Set Pos=-CC------------------abbc-/{cube}\n"
    "  1)                             21: 2/off 1/off\n"
    "  2) 43: 2/off 2/off\n      Wins 1 point\n"
)


def session(games, header="", cube=0):
    game = " Game {0}\n North : {1}                      South : 0\n" + MISSED.format(cube=cube)
    return f"{header} 0 point match\n" + "".join(game.format(i + 1, i) for i in range(games))


def cube_field(decision):
    return decision["xgid"].split(":")[1:3]


def cube_decisions(analysis):
    return sum(player["cube_decisions"] for player in analysis["players"])


class Records(Case):
    def file(self, content, name="file"):
        path = self.folder / name
        if isinstance(content, list):
            content = xg.archive(b"".join(content))
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def analysed(self, content, *options):
        return ask("analyze", self.file(content), "--plies", 0, *options)

    def game(self, content):
        return self.analysed(content)["games"][0]

    def result(self, content):
        game = self.game(content)
        return game["winner"], game["points"], game["rolls"], game["flags"]

    def converted(self, content, name):
        run("shesh", "convert", self.file(content), self.folder / name, "--overwrite")
        return (self.folder / name).read_text()

    def with_conversions(self, content):
        return content, self.converted(content, "copy.mat"), self.converted(content, "copy.sgf")

    def warnings(self, content, *options, command="analyze"):
        return run("shesh", command, self.file(content), "--plies", 0, *options).stderr


class Xg(Records):
    def test_a_position_is_on_the_board_of_its_own_record(self):
        board = xg.board(WON)
        cases = {
            ":0:0:1:00": [xg.cube(1, board)],
            ":1:-1:-1:00": [xg.cube(-1, board, owned=-1)],
            ":0:0:1:D": [xg.cube(1, board, 1, 1)],
            ":0:0:-1:65": [xg.play(-1, board, (6, 5))],
            ":2:1:1:21": [xg.play(1, board, (2, 1), [1, -1, 0, -1], owned=2)],
            ":1:-1:1:21": [xg.cube(1, board, 1, 1), xg.play(1, board, (2, 1), owned=-1)],
        }
        for fields, turn in cases.items():
            file = self.file([xg.header(7), xg.game((1, 2)), *turn], "position.xgp")
            self.assertEqual(ask("show", file)["xgid"], f"XGID={WON}{fields}:1:2:0:7:10")
        opening = self.file([xg.header(), xg.game(), XG_OPENING], "position.xgp")
        self.assertEqual(ask("move", opening), ask("move", ask("show", opening)["xgid"], 31))
        self.assertIn("one position", self.warnings([xg.header(), xg.game(), xg.cube(1, board)]))

    def test_a_double_after_an_edit_is_graded_on_the_edited_board(self):
        double = xg.cube(1, xg.board(WON), 1, 0)
        match = [xg.header(), xg.game(), XG_OPENING, XG_REPLY, double, xg.end(1, 1)]
        for content in self.with_conversions(match):
            last = self.game(content)["decisions"][-2:]
            self.assertEqual([(d["made"], d["loss"]) for d in last], [("double", 0), ("pass", 0)])

    def test_the_answers_to_a_beaver_and_a_raccoon(self):
        def beavered(*answers):
            return [xg.header(), xg.game(), XG_OPENING, xg.cube(-1, xg.AFTER_31, 1, 2, *answers)]

        for answers, exponent in ((1,), "2"), ((2, 1), "3"):
            for content in self.with_conversions([*beavered(*answers), XG_REPLY]):
                self.assertEqual(cube_field(self.game(content)["decisions"][-1]), [exponent, "-1"])
        self.assertEqual(self.result(beavered(0)), (0, 2, 1, []))
        self.assertEqual(self.result(beavered(2, 0)), (1, 4, 1, []))

    def test_automatic_doubles(self):
        for owned in 1, 3:  # with and without them
            double = xg.cube(-1, xg.AFTER_31, 1, 1)
            roll = xg.play(-1, xg.AFTER_31, (4, 2), [7, 3, 5, 3], owned)
            game = self.game([xg.header(), xg.game(automatic_doubles=2), XG_OPENING, double, roll])
            self.assertEqual(cube_field(game["decisions"][0]), ["2", "0"])
            self.assertEqual(cube_field(game["decisions"][-1]), ["3", "-1"])

    def test_the_cubes_limit(self):
        before, after = "-CC------------------abbc-", "-CC------------------abab-"
        turns = [
            xg.play(-1, xg.board(before), (2, 1), [1, -1, 0, -1], owned=1),
            xg.play(1, xg.board(after), (4, 3), [1, -1, 1, -1], owned=1),
        ]
        self.assertEqual(cube_decisions(self.analysed([xg.header(), xg.game(), *turns])), 1)
        for content in self.with_conversions([xg.header(limit=1), xg.game(), *turns]):
            self.assertEqual(cube_decisions(self.analysed(content)), 0)

    def test_short_names_stand_in_for_empty_wide_ones(self):
        analysis = self.analysed([xg.header(), xg.game(), XG_OPENING])
        self.assertEqual(outline(analysis)["players"], ["North", "South"])


class Endings(Records):
    UNPLAYED = xg.play(-1, xg.AFTER_31, (4, 2))
    RESIGNED = [xg.header(5), xg.game(), XG_OPENING, UNPLAYED, xg.end(1, 2, resigned=True)]

    def test_a_roll_and_then_a_resignation_is_no_flaw(self):
        for content in self.with_conversions(self.RESIGNED):
            self.assertEqual(self.result(content), (0, 2, 2, []))
        self.assertNotIn("?", self.converted(self.RESIGNED, "copy.mat"))
        marked = f"{HEAD}{OPENING}  2) 61: ????                    Wins 1 point\n"
        self.assertEqual([flag["flag"] for flag in self.game(marked)["flags"]], ["unrecorded play"])

    @needs_gnubg
    def test_gnubg_reads_a_roll_and_then_a_resignation(self):
        self.converted(self.RESIGNED, "copy.mat")
        gnubg(f"import mat {self.folder}/copy.mat\nsave match {self.folder}/back.sgf")
        self.assertEqual(self.result((self.folder / "back.sgf").read_text()), (0, 2, 2, []))

    def test_a_stale_cell_is_empty(self):
        for left, right in ("North : 0", "South : 0"), ("???", "????"):
            for gap in " ", " " * 20:
                rows = [(left, "42: 8/4 6/4"), ("31: 8/5 6/5", right), ("Wins 1 point", right)]
                match = HEAD + "".join(f"{i + 1}) {gap.join(row)}\n" for i, row in enumerate(rows))
                self.assertEqual(self.result(match), (0, 1, 2, []))
                self.assertEqual([d["player"] for d in self.game(match)["decisions"]], [1, 0])

    def test_games_after_the_end_of_the_match_are_left_with_a_warning(self):
        won = SGF.format(f"RE[W+5R]{SGF_OPENING}")
        turns = XG_OPENING, XG_REPLY
        for match in (
            f"{HEAD}{OPENING}      Wins 5 points\n Game 2\n North : 5    South : 0\n{OPENING}junk",
            won + won.replace("ws:0", "ws:5"),
            [xg.header(5), xg.game(), *turns, xg.end(1, 5), xg.game((5, 0)), *turns],
        ):
            games = outline(self.analysed(match))["games"]
            self.assertEqual(games, [{"winner": 0, "points": 5, "rolls": 2}])
            self.assertIn("goes on after the match ended", self.warnings(match))

    def test_an_echo_of_the_winners_last_play_is_no_play(self):
        echoed = f"{HEAD}{OPENING}  2) 61: 13/7 8/7       21: 4/2 4/3\n  3) 21: 4/2 4/3"
        for ending in "      Wins 1 point\n", "\n Game 2\n North : 0    South : 1\n":
            self.assertEqual(self.result(echoed + ending), (1, 1, 4, []))
        self.assertEqual(len(self.game(echoed)["flags"]), 1)
        twice = f"{HEAD}{OPENING}  2) 21: 13/8       21: 13/8\n      Wins 1 point\n"
        self.assertEqual(len(self.game(twice)["flags"]), 2)
        legal = f"{HEAD}  1) 31: 8/5 6/5       31: 8/5 6/5\n      Wins 1 point\n"
        self.assertEqual(self.result(legal), (0, 1, 2, []))


class CubeRules(Records):
    def test_there_is_no_cube_decision_at_the_limit(self):
        self.assertEqual(cube_decisions(self.analysed(session(1, cube=-1))), 1)
        self.assertEqual(cube_decisions(self.analysed(session(1, cube=-1), "--max-cube", 2)), 0)
        for tag in "CubeLimit", "MaxCube":
            for content in self.with_conversions(session(1, f'; [{tag} "2"]\n', cube=-1)):
                self.assertEqual(cube_decisions(self.analysed(content)), 0)
        self.refused("power of two", "shesh", "analyze", self.file(session(1)), "--max-cube", 3)

    def test_a_game_without_a_cube(self):
        match = session(2, '; [CubeLimit "1024"]\n')
        self.assertEqual(cube_decisions(self.analysed(match)), 2)
        self.assertEqual(cube_decisions(self.analysed(match, "--cubeless")), 0)
        for command in ["analyze"], ["profile", "--player", "North"]:
            self.assertIn("give --cubeless", self.warnings(match, *command[1:], command=command[0]))
            for option in ["--cubeless"], ["--max-cube", 1]:
                said = self.warnings(match, *command[1:], *option, command=command[0])
                self.assertNotIn("warning", said)
        self.assertNotIn("warning", self.warnings(session(1)))

    def test_what_the_file_says_or_shows_comes_first(self):
        limited, turned = session(1, '; [CubeLimit "4"]\n', cube=-1), session(1, cube=-2)
        for match, *option in (
            (limited, "--max-cube", 2),
            (turned, "--max-cube", 2),
            (turned, "--cubeless"),
        ):
            self.assertEqual(cube_decisions(self.analysed(match, *option)), 1)
            self.assertIn(f"{option[0]} does not apply", self.warnings(match, *option))
        for limit in 1, 2:
            passed = session(1, f'; [CubeLimit "{limit}"]\n', cube=-2)
            self.assertEqual(cube_decisions(self.analysed(passed)), 1)

    def test_a_saved_game_without_a_cube_stays_so_through_the_cache(self):
        def rated(content):
            return ask("profile", self.file(content), "--plies", 0, "--player", "North")

        self.assertGreater(rated(session(1))["pr"], 0)
        saved = session(1, '; [MaxCube "64"]\n; [CubeLimit "1"]\n')
        for content in self.with_conversions(saved):  # the first is cached for the others
            self.assertEqual(rated(content)["decisions"], 0)
            (first,) = self.game(content)["decisions"]
            self.assertEqual((first["xgid"][-2:], first["cubeless"]), (":0", True))


class Sgf(Records):
    def test_a_set_up_in_any_node_with_or_without_clearing(self):
        expected = ask("show", CHECKER_LIST, 65, "--match", 5, "--cube", 2, "--owner", "me")
        rest = "PL[W]DI[65]CV[2]CP[w]"
        for nodes in (
            f"AE[a:y]{CHECKERS}{rest}",
            f"{rest}{CHECKERS}AE[a:y]",
            f"{CHECKERS}{rest}",
            f";{CHECKERS};{rest}",
            f";{CHECKERS.replace('AB', ';AB')};PL[W];DI[65];CV[2];CP[w]",
            f";PL[B];CP[w]CV[2]{CHECKERS}DI[65]PL[W]",
        ):
            shown = ask("show", self.file(SGF.format(nodes)))
            board, cube, owner, turn, dice = shown["xgid"].split(":")[:5]
            self.assertEqual((cube, owner, turn, dice), ("1", "-1", "-1", "65"), nodes)
            self.assertEqual(shown["gnubg_id"][:14], expected["gnubg_id"][:14], nodes)

    def test_a_play_in_the_node_of_its_set_up(self):
        self.assertEqual(self.result(SGF.format("AW[b][a]AB[s]W[21bzaz]")), (0, 1, 1, []))

    def test_a_result_in_the_last_node(self):
        doubled = f"{SGF_OPENING};W[double];B[take];W[61mghg]"
        for result, points in ("W+4R", 4), ("W+Resign", 2):
            self.assertEqual(self.result(SGF.format(f"{doubled};RE[{result}]")), (0, points, 3, []))

    def test_resigning_as_a_move(self):
        self.assertEqual(self.result(SGF.format(f"{SGF_OPENING};W[resign]")), (1, 1, 2, []))
        self.assertEqual(self.result(SGF.format(f"RE[B+2R]{SGF_OPENING};W[resign]")), (1, 2, 2, []))
        declined = SGF.format(f"{SGF_OPENING};W[resign];W[61mghg]")
        self.assertEqual(self.result(declined), (None, 0, 3, []))

    def test_a_position_command_gives_the_error_of_the_files_own_reader(self):
        for content, name, cause in (
            (SGF.format(";W[31h?]"), "file", "line 1: '31h?' is not a move"),
            (f"{HEAD}1) 31: 8/5 x/5", "file", "line 4: 'x/5' is not a move"),
            ("5 point match\n", "cut.mat", "the match has no games"),
            (b"RGMH", "position.xgp", "the XG file is damaged"),
            ("XGID=-b--:0:0", "file", "bad XGID"),
        ):
            self.refused(cause, "shesh", "show", self.file(content, name))


class OtherFiles(Records):
    TABLE = (
        "[Current]\nName=Three\n\n[PostCrawford]\nSize=3\nData=0.5 0.48 0.32\n\n"
        "[PreCrawford]\nSize=3\n 1=0.5 0.7 0.75\n 2=0.3 0.5 0.6\n 3=0.25 0.4 0.5\n"
    )

    def test_xgs_match_equity_tables(self):
        def chance_after_a_win(table, score, *options):
            won = "eval", "1:1 / 6:1", "--match", 3, "--score", score, *options
            return ask(*won, "--met", self.file(table))["mwc"]

        for table in self.TABLE, self.TABLE.replace(".", ",").replace("\n", "\r\n").lower():
            self.assertAlmostEqual(chance_after_a_win(table, "0-0"), 0.6, 4)
            self.assertAlmostEqual(chance_after_a_win(table, "1-1"), 0.7, 4)
            self.assertAlmostEqual(chance_after_a_win(table, "0-2", "--crawford"), 0.48, 4)
        for table, cause in (
            (self.TABLE[:-5], "row 3 under [PreCrawford] has 2 of its 3"),
            (self.TABLE.replace("0.48", "48"), "line 6"),
            (self.TABLE.replace("0.3 0.5 0.6", "0.6 0.5 0.3"), "lowers the chances"),
            ("0.5 0.7\n", "XML or XG's .met"),
        ):
            self.refused(cause, "shesh", "eval", "start", "--met", self.file(table))

    def test_blanks_round_a_kind_of_start_do_not_count(self):
        line = '{{"position": "2:1 / 2:1", "kind": "{}"}}'
        lines = map(line.format, ["race", " race ", " "])
        starts = self.file("\n".join(lines))
        duel = ask("arena", "random", "random", "--starts", starts, "--games", 6)
        self.assertEqual([kind["kind"] for kind in duel["kinds"]], ["race"])
