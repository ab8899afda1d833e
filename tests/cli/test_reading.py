"""Match and position files as other programs write them, and ours as they read them."""
import gzip
import json
import os
import re
import socket
import sys

import xg_file
from support import (
    BUILD,
    Case,
    FIXTURES,
    SHARED,
    ask,
    ask_lines,
    gnubg,
    needs_gnubg,
    needs_shared,
    outline,
    run,
    started,
)

START = "-b----E-C---eE---c-e----B-"
SET_UP = "-b----E-C---eE---c-eA-A---"
HEAD = "5 point match\n Game 1\n A : 0                           B : 0\n"
OPENING = "  1) 42: 8/4 6/4                 53: 8/3 6/3\n"
SNOWIE = (
    "5;0;0;0;1;B (x);A;0;0;0;1;0;0;-2;0;2;0;0;4;0;2;0;0;-1;-4;5;0;0;0;-2;0;-4;0;-2;0;0;2;0;0;0;"
)
ILLEGAL = HEAD + OPENING + f"  2) 21: Illegal play ({SNOWIE}) 61: 13/7 8/7\n  3) 21: 14/11\n"
SGF = "(;FF[4]GM[6]MI[length:{}][game:0][ws:0][bs:0]PW[A]PB[B]{})"
EDIT = "AE[a:y]AW[f][f][x]AB[s][s][a]"
HUMANS = "set player 0 human\nset player 1 human\nset automatic roll off\nset confirm new off\n"


class Reading(Case):
    def file(self, content, name="file"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def analysed(self, content):
        return ask("analyze", self.file(content), "--plies", 0)

    def plays(self, content):
        game = self.analysed(content)["games"][-1]
        return [(turn["player"], turn["made"]) for turn in game["decisions"] if "dice" in turn]


class Matches(Reading):
    def test_play_goes_on_from_the_board_of_an_illegal_play(self):
        self.assertEqual(self.plays(ILLEGAL)[2:], [(1, "13/7 8/7"), (0, "14/11")])

    def test_a_game_begins_from_its_set_up_board_and_cube(self):
        match = f"{HEAD}; Set Pos={SET_UP}/-1\n  1) 65: 22/11       42: 8/4 6/4\n"
        first = self.analysed(match)["games"][0]["decisions"][0]
        self.assertEqual(first["xgid"], "XGID=---a-aE-C---eE---c-e----B-:1:-1:-1:65:0:0:0:5:10")

    def test_an_edit_voids_the_opening_roll(self):
        match = SGF.format(5, f";PL[W]DI[41];PL[W]{EDIT};B[21acsu];W[21xvfe]")
        self.assertEqual([player for player, _ in self.plays(match.replace("su", "st"))], [1, 0])

    def test_players_are_followed_from_column_to_column(self):
        second = (
            " Game 2\n B : 0      A : 2\n  1) 42: 24/22 24/20     53: 8/3 6/3\n      Wins 1 point"
        )
        analysis = self.analysed(f"{HEAD}{OPENING}      Wins 2 points\n{second}")
        game = analysis["games"][1]
        self.assertEqual((game["score"], game["winner"]), ([2, 0], 1))
        self.assertEqual([player["blunders"] for player in analysis["players"]], [0, 1])

    def test_odd_endings(self):
        resigned = f"{HEAD}{OPENING}  2) 00: ????                    Wins 1004 point\n"
        game = self.analysed(resigned)["games"][0]
        self.assertEqual((game["winner"], game["points"], game["rolls"]), (1, 1004, 2))
        self.assertIn("0-5 in a match to 5", run("shesh", "analyze", self.file(resigned)).stdout)
        spare = f"{HEAD}; Set Pos=-A----------------------o-/0\n  1) 41: 1/0 0/0\n"
        self.assertEqual(self.analysed(spare)["games"][0]["points"], 2)

    def test_a_missing_turn_is_flagged_unless_the_side_was_closed_out(self):
        skipped = f"{HEAD}{OPENING}  2){' ' * 30}61: 13/7 8/7\n"
        (flag,) = self.analysed(skipped)["games"][0]["flags"]
        self.assertEqual((flag["flag"], flag["player"]), ("missing turn", 0))
        closed = f"{HEAD}; Set Pos=aBBBBBB------C-----------/0".replace("/0", "-/0")
        self.assertEqual(
            self.analysed(f"{closed}\n1) 21: 13/10\n2) 21: 13/10")["games"][0]["flags"], []
        )

    def test_a_single_game(self):
        game = outline(self.analysed(f" Ann Lee        Bob\n{OPENING}      Wins 2 points\n"))
        self.assertEqual(game["players"], ["Ann Lee", "Bob"])
        self.assertEqual(game["games"], [{"winner": 0, "points": 2, "rolls": 2}])

    def test_a_name_keeps_its_colon(self):
        match = self.file(HEAD.replace(" A :", " at 12:30 pm :") + OPENING)
        run("shesh", "convert", match, self.folder / "copy.mat")
        for file in match, self.folder / "copy.mat":
            self.assertEqual(outline(ask("analyze", file))["players"], ["at 12:30 pm", "B"])

    def test_automatic_doubles(self):
        match = self.file(SGF.format(0, "CV[2];W[31hefe];B[double];W[drop]"))
        run("shesh", "convert", match, self.folder / "copy.mat")
        for file in match, self.folder / "copy.mat":
            game = ask("analyze", file)["games"][0]
            self.assertEqual((game["points"], game["decisions"][0]["xgid"].split(":")[1]), (2, "1"))

    def test_an_xg_file(self):
        analysis = self.analysed(xg_file.archive(xg_file.records()))
        games = [{"winner": 0, "points": 2, "rolls": 2}, {"winner": 1, "points": 1, "rolls": 0}]
        self.assertEqual(
            outline(analysis), {"players": ["Nörd", "דרום"], "match_length": 5, "games": games}
        )
        self.assertEqual(analysis["games"][0]["decisions"][0]["made"], "8/5 6/5")
        old = self.analysed(gzip.compress(xg_file.archive(xg_file.records(version=20))))
        self.assertEqual(outline(old)["players"], ["Nörd", "South"])
        self.refused("damaged", "shesh", "analyze", self.file(xg_file.archive(b"")[:-1]))
        self.refused(
            "limit of 64 MB", "shesh", "analyze", self.file(xg_file.archive(bytes(65 << 20)))
        )

    def test_a_format_that_is_not_read_is_named(self):
        self.refused("BGBlitz", "shesh", "analyze", self.file('{"format":"BGF","version":"1.0"}\n'))
        self.refused(
            "OpenGammon", "shesh", "move", "11ccccchhhjjjjj:66666888dddddoo:N0N:52:W:IB:0:0:7:0"
        )

    def test_a_table_that_is_turned_round_is_refused(self):
        rows = "<row><me>.5</me><me>.3</me></row><row><me>.7</me><me>.5</me></row>"
        table = (FIXTURES / "two-points.xml").read_text()
        turned = re.sub(r"(<pre-crawford-table[^>]*>).*(</pre)", rf"\1{rows}\2", table, flags=re.S)
        self.refused("lowers the chances", "shesh", "eval", "start", "--met", self.file(turned))
        for saved in gzip.compress(table.encode()), f"{table}<!-- é -->".encode("cp1252"):
            ask("eval", "start", "--match", 2, "--met", self.file(saved))

    @needs_gnubg
    def test_gnubg_imports_what_we_write(self):
        raccoon = SGF.format(0, ";W[31hefe];B[double];W[double];B[double];W[take];B[42qusu]")
        doubled = SGF.format(0, "CV[2];W[31hefe];B[double];W[take];B[42qusu]")
        set_up = f"{HEAD}; Set Pos={SET_UP}/1\n  1) 65: 22/11       42: 8/4 6/4\n"
        illegal_right = (
            f"{HEAD}  1) 42: 8/4 6/4        53: 13/11\n  2) 61: 13/7 8/7      21: 11/8\n"
        )
        for match in ILLEGAL, illegal_right, raccoon, doubled, set_up:
            for name, command in ("copy.mat", "import mat"), ("copy.sgf", "load match"):
                if (match, name) == (doubled, "copy.mat"):  # it has no way to say so
                    done = run("shesh", "convert", self.file(match), self.folder / name)
                    self.assertIn("automatic doubles", done.stderr)
                    continue
                with self.subTest(name, match=match):
                    copy, back = self.folder / name, self.folder / "back.sgf"
                    back.unlink(missing_ok=True)
                    run("shesh", "convert", self.file(match), copy)
                    gnubg(f"{HUMANS}{command} {copy}\nsave match {back}")
                    last = [ask("analyze", f)["games"][0]["decisions"][-1] for f in (copy, back)]
                    ours = self.analysed(match)["games"][0]["decisions"][-1]
                    for decision in last:
                        self.assertEqual(
                            decision["xgid"].split(":")[:7], ours["xgid"].split(":")[:7]
                        )
                        self.assertEqual(decision["made"], ours["made"])


class Positions(Reading):
    def test_an_id_is_found_in_any_words_and_only_its_own_dice_count(self):
        rolled, unrolled = (f"XGID={START}:0:0:1:{dice}:0:0:0:5:10" for dice in ("31", "00"))
        other = rolled.replace(":31:", ":52:")
        cases = {
            f"{rolled} from a book, problem 12": rolled,
            f"{unrolled} page 54": unrolled,
            f"{unrolled} see page 107": unrolled,
            f"What about {rolled}?": rolled,
            f"What about {rolled[5:]}?": rolled,
            "Look: 4HPwATDgc/ABMA:cImlAAAAAAAE what now?": rolled,
            "Position-ID: 4HPwATDgc/ABMA    Match-ID: cImlAAAAAAAE": rolled,
            "Match ID: cImlAAAAAAAE  Position ID: 4HPwATDgc/ABMA": rolled,
            "cImlAAAAAAAE:4HPwATDgc/ABMA": rolled,
            f"{other} 31 # note 65": rolled,
            f"{other},31": rolled,
            f'"{other}", roll 3-1': rolled,
            f"{other} 31 to play": rolled,
            "start,31 # note": rolled.replace(":5:10", ":0:10"),
        }
        answers = ask_lines("show", cases)
        self.assertEqual({text: answer["xgid"] for text, answer in zip(cases, answers)}, cases)

    def test_batch_input_in_any_encoding(self):
        text = "# Zoë\r\nstart 31 # café\r\n\r\nstart\xa042\r\n"
        clean = run("shesh", "legal", "-", stdin=b"start 31\nstart 42").stdout
        for encoding in "cp1252", "utf-8-sig", "utf-16", "utf-16-be":
            for saved in text.encode(encoding), gzip.compress(text.encode(encoding)):
                self.assertEqual(run("shesh", "legal", "-", stdin=saved).stdout, clean, encoding)

    def test_a_game_without_a_cube_is_written_with_a_limit_of_0(self):
        none = f"XGID={START}:0:0:1:00:0:0:0:0:0"
        self.assertEqual(ask("eval", "start", "--cubeless")["xgid"], none)
        self.assertTrue(ask("eval", "start", "--max-cube", 0)["xgid"].endswith(":10"))

    def test_a_beaver_and_a_raccoon_leave_the_cube_with_the_taker(self):
        for letter, cube, match_id in ("B", 4, "QRkAAAAAAAAE"), ("R", 8, "QhEAAAAAAAAE"):
            offered = f"XGID={START}:0:0:1:{letter}:0:0:2:0:10"
            shown = ask("show", offered)
            self.assertEqual(shown["gnubg_id"], f"4HPwATDgc/ABMA:{match_id}")
            self.assertEqual(ask("show", shown["gnubg_id"], "--beavers")["xgid"], offered)
            settled = ["start", "--cube", cube, "--owner", "opp", "--beavers", "--max-cube", 1024]
            self.assertEqual(ask("eval", offered), ask("eval", *settled))
            self.assertEqual(ask("move", offered, 31), ask("move", *settled, 31))
            self.refused("beavered", "shesh", "cube", offered)

    def test_position_files(self):
        expected = ask("show", "XGID=-b-B--D-B--adE---b-d-b--B-:0:0:1:00:0:0:0:5:10")
        for content in SNOWIE, f"\ufeff{SNOWIE}\r\n", f"# mine\n\n{expected['xgid']}\n":
            self.assertEqual(ask("show", self.file(content)), expected)
        sgf = self.file(SGF.format(5, f";PL[B]{EDIT};CV[2];CP[b];PL[B]DI[61]"))
        self.assertEqual(
            ask("move", sgf)["xgid"], "XGID=-a----B------------b----A-:1:1:1:61:0:0:0:5:10"
        )
        self.refused("it is a match", "shesh", "eval", self.file(HEAD + OPENING))
        self.refused("one position", "shesh", "analyze", self.file(SNOWIE))

    @needs_gnubg
    def test_position_files_as_gnubg_exports_them(self):
        board = "aa-B--E-B-a-dD---b-bca---B"
        for rest in (
            "1:1:1:63:2:4:0:7",
            "2:1:-1:00:2:4:0:7",
            "0:0:-1:52:6:3:1:7",
            "1:-1:1:52:0:0:3:0",
        ):
            xgid = f"XGID={board}:{rest}:10"
            exports = [
                f"export position {kind} {self.folder}/{kind}" for kind in ("pos", "snowietxt")
            ]
            setting = "set confirm save off\nset confirm default no\nnew session\n"
            gnubg(HUMANS + setting + f"set xgid {xgid}\n" + "\n".join(exports))
            for kind in "pos", "snowietxt":
                self.assertEqual(ask("show", self.folder / kind)["xgid"], xgid, kind)


@needs_shared
class RealFiles(Reading):
    def test_xg_matches(self):
        for name, expected in json.loads((SHARED / "cases/xg-expected.json").read_text()).items():
            analysis = ask("analyze", SHARED / "cases" / name)
            for seat, theirs in enumerate(expected.pop("xg_checker_loss")):
                player = analysis["players"][seat]
                ours = player["checker_pr"] * player["checker_decisions"] / 500
                self.assertAlmostEqual(ours, theirs, delta=max(0.15, theirs / 10), msg=name)
            self.assertEqual(outline(analysis), expected)
            self.assertEqual([flag for game in analysis["games"] for flag in game["flags"]], [])


class Surroundings(Case):
    def test_the_external_player_speaks_gnubgs_whole_protocol(self):
        lost = "0:0:0:0:0:0:3:0:0:0:0:0:0:0:0:0:0:0:0:-15:0:0:0:0:0:0"
        board = f"board:A:B:0:0:0:{lost}:1:0:0:0:0:{{}}:1:0:{{}}:1:-1:0:25:12:0:0:0:0:0:0:0"
        with started("shesh", "external", 0, "--plies", 0) as player:
            port = int(re.search(r"port (\d+)", player.stderr.readline())[1])
            link = self.enterContext(socket.create_connection(("127.0.0.1", port), 30))
            lines = self.enterContext(link.makefile("rw"))

            def reply(question):
                print(question, file=lines, flush=True)
                return lines.readline().strip()

            for cube in 2, 64, 2048, 4096:
                self.assertEqual(reply(board.format(cube, 1)), "drop")
            self.assertEqual(reply("version"), "Interface: 2")
            figures = reply(
                f"evaluation fibsboard {board.format(2, 0)} plies 1 cubeless prune"
            ).split()
            expected = ask("eval", "6:3 / 6:15", "--plies", 1)
            self.assertEqual(
                [*map(float, figures)], [*expected["probs"].values(), expected["cubeless"]]
            )

    def test_a_host_with_a_decimal_comma(self):
        run("localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de")
        host = (
            "import locale, json; locale.setlocale(locale.LC_ALL, 'de'); "
            "assert locale.str(0.5) == '0,5'; from test_front_door import Library; "
            "keys = {'position': 'start', 'time': 30.5, 'plies': 0, 'text': True}; "
            "print(json.dumps(Library(time='0.5s').ask('eval', keys)))"
        )
        env = {**os.environ, "LOCPATH": self.folder, "SHESH_BUILD": BUILD}
        answer = json.loads(
            run(sys.executable, "-c", host, env=env, cwd=os.path.dirname(__file__)).stdout
        )
        self.assertEqual(answer["text"], run("shesh", "eval", "start", "--plies", 0).stdout)

    def test_too_little_address_space_for_openblas_is_named(self):
        for command in f"shesh-train --out {self.folder}", "shesh move start 31 --backend blas":
            limited = f"ulimit -v 300000; exec {command} --threads 2"
            self.refused("out of memory", "sh", "-c", limited, status=1, timeout=60)

    def test_tasks_that_cannot_be_joined_are_refused(self):
        for env in {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": "0"}, {"PMIX_RANK": "1"}:
            trainer = ["shesh-train", "--out", self.folder, "--games", 1]
            self.refused("several tasks", *trainer, env={**os.environ, **env})

    def test_small_traps(self):
        duel = run("shesh", *"arena fast shesh --weights fast --plies 0 --games 2".split())
        self.assertIn("plays itself", duel.stderr)
        self.assertIn("shesh plays with the net 'fast'", duel.stdout)
        for dice in [], [21]:
            self.assertNotIn("nan", run("shesh", "rollout", "start", *dice, "--trials", 1).stdout)
        self.assertIn(": 1 pip,", run("shesh", "show", "1:1 / 2:1").stdout)
        piped = run("sh", "-c", "shesh-bench positions --plies 0 | head -1")
        self.assertIn("Broken pipe", piped.stderr)


class RoundTrips(Case):
    def test_a_double_does_not_swallow_a_roll_that_has_no_play(self):
        record = self.folder / "game.sgf"
        record.write_text("(;GM[6]MI[length:5];B[41ablp];PL[W]DI[65];W[double];B[drop])")
        self.assertEqual(ask("analyze", record)["games"][0]["rolls"], 2)

    def test_both_formats_hold_the_same_largest_result(self):
        record = self.folder / "game.mat"
        game = "Game {}\nA : {}  B : 0\n1) 31: 8/5 6/5\n"
        record.write_text("0 point match\n" + game.format(1, 0) + game.format(2, 9999999))
        run("shesh", "convert", record, record.with_suffix(".sgf"))
        for file in record, record.with_suffix(".sgf"):
            self.assertEqual(ask("analyze", file)["games"][0]["points"], 3 << 15)
