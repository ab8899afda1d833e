import json
import re
import signal
import sys
import time
import xml.dom.minidom

from support import (
    Case,
    FIXTURES,
    ROOT,
    ask,
    ask_lines,
    blocks_in,
    needs_shared,
    reference,
    run,
    started,
)

START = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


class Queries(Case):
    def test_a_move_has_the_promised_fields(self):
        answer = ask("move", START, "--top", "all")
        self.assertEqual((answer["xgid"], answer["dice"]), ("XGID=" + START, [3, 1]))
        self.assertEqual(len(answer["plays"]), len(ask("legal", "start", 3, 1)["plays"]))
        best = answer["plays"][0]
        self.assertEqual((best["play"], best["steps"]), ("8/5 6/5", [[8, 5], [6, 5]]))
        self.assertEqual((best["after"], best["loss"], best["plies"]), ("sGfwATDgc/ABMA", 0, 2))
        reply = ask("eval", best["after"])
        # Each is printed to six places, and they may round apart.
        self.assertAlmostEqual(best["probs"]["win"], 1 - reply["probs"]["win"], delta=2e-6)
        self.assertEqual(ask("move", "bar:1 / 6:2 5:2", 65)["plays"], [])

    def test_the_fast_net_is_built_in_and_hides_no_file(self):
        def by(weights):
            return ask("eval", "start", "--weights", weights, cwd=self.folder)

        own = FIXTURES / "version-1" / "latest.net"
        self.assertEqual(by("fast"), by(ROOT / "weights" / "fast.net"))
        self.assertNotEqual(by("fast"), by("default"))
        (self.folder / "fast").mkdir()
        duel = ask(*"arena fast heuristic --plies 0 --games 40 --seed 1".split(), cwd=self.folder)
        self.assertGreater(duel["ppg"], 0.2)
        (self.folder / "fast").rmdir()
        (self.folder / "fast").symlink_to(own)
        self.assertEqual(by("fast"), by(own))

    def test_flags_override_the_id(self):
        flags = "--match 7 --score 2-4 --cube 2 --owner opp".split()
        self.assertTrue(ask("show", START, "65", *flags)["xgid"].endswith(":1:-1:1:65:2:4:0:7:10"))
        self.assertLess(ask("eval", "start", *flags)["mwc"], 0.4)
        table = ["--match", 2, "--score", "1-0", "--crawford", "--met", FIXTURES / "two-points.xml"]
        self.assertAlmostEqual(ask("eval", "6:5 / 1:1", *table)["mwc"], 0.5)

    def test_impossible_requests_say_why(self):
        for cause, arguments in [
            ("Crawford game", "cube start --match 5 --score 4-2 --crawford"),
            ("opponent owns", "cube start --cube 2 --owner opp"),
            ("cube is dead", "cube start --match 5 --score 4-2"),
            ("already over", "eval start --match 5 --score 5-2"),
            ("game is over", "move 1:1/ 31"),
            ("up to 25", "eval start --match 27"),
            ("no dice", "move start"),
            ("power of two", "eval start --cube 3"),
            ("--plies", "move start 31 --plies 5"),
            ("unknown option", "move start 31 --depth 2"),
            ("not a shesh weight file", f"eval start --weights {__file__}"),
            ("not a command", "mvoe start 31"),
        ]:
            self.refused(cause, "shesh", *arguments.split())

    def test_an_option_may_be_abbreviated_while_that_is_clear(self):
        self.assertEqual(ask("eval", "start", "--pli", 0)["plies"], 0)
        self.refused("too short", "shesh", "move", "start", "31", "--s", "1")

    def test_a_batch_answers_each_line_at_once(self):
        with started("shesh", "move", "-") as child:
            print("# note\n\nstart 3-1\r", file=child.stdin, flush=True)
            self.assertEqual(json.loads(child.stdout.readline())["dice"], [3, 1])
        answers = ask_lines("eval", ["nonsense", "x" * 99999, "start"], status=2)
        self.assertEqual([answer.get("line") for answer in answers], [1, 2, None])

    def test_threads_that_take_whole_lines_keep_their_order(self):
        lines = [f"start {n % 7}{n % 6 + 1}" if n % 11 else "# note" for n in range(1000)]
        (self.folder / "lines").write_text("\n".join(lines))
        for command in "legal -", "move - --plies 0 --top 1 --triple anywhere --weights fast":
            one, three = (
                run("sh", "-c", f"shesh {command} --threads {n} <lines", cwd=self.folder, status=2)
                for n in (1, 3)
            )
            self.assertEqual((three.stdout, three.stderr), (one.stdout, one.stderr))
            self.assertEqual(json.loads(three.stdout.splitlines()[-6])["line"], 995)  # it has a 0

    def test_a_batch_may_come_from_windows(self):
        plain = run("shesh", "legal", "-", stdin=b"start 31\nstart 42\n").stdout
        for text in "start 31\r\nstart 42\r\n".encode("utf-16"), b"start 31\rstart 42":
            self.assertEqual(run("shesh", "legal", "-", stdin=text).stdout, plain)

    def test_a_rule_that_the_net_cannot_judge_is_a_warning(self):
        question = "shesh", "eval", "start", "--weights", FIXTURES / "version-3/latest.net"
        self.assertIn("warning", run(*question, "--triple", "anywhere").stderr)
        self.assertEqual(run(*question, "--triple", "off").stderr, "")

    def test_the_shipped_nets_know_every_triple_rule(self):
        for net in "default", "fast":
            question = "eval", "6:2 1:1 / 13:3 10:4 6:8", "--cubeless", "--weights", net
            off, standard, anywhere = (
                run("shesh", *question, "--triple", rule, "--json")
                for rule in ("off", "standard", "anywhere")
            )
            self.assertEqual(off.stderr + standard.stderr + anywhere.stderr, "")
            self.assertAlmostEqual(json.loads(standard.stdout)["equity"], 2, delta=0.02)
            self.assertAlmostEqual(json.loads(anywhere.stdout)["equity"], 3, delta=0.02)

    def test_scores_lists_a_whole_match(self):
        cells = ask("cube", "start", "--scores", "--match", 3, "--plies", 0)["scores"]
        expected = [True] * 3 + [False] * 6 + [True] * 4  # the last are Crawford games
        self.assertEqual([cell["action"] is None for cell in cells], expected)

    def test_a_board_is_drawn(self):
        drawing = xml.dom.minidom.parseString(run("shesh", "show", "start", "--svg").stdout)
        self.assertEqual(len(drawing.getElementsByTagName("circle")), 30)
        text = run("shesh", "show", "start").stdout
        self.assertEqual(re.findall(r"\|.*\|", text)[0].count("X"), 2)
        self.assertNotIn("\033", text)

    def test_lost_output_is_an_error(self):
        self.refused("No space left", "sh", "-c", "shesh move start 31 >/dev/full", status=1)
        with started("shesh", "legal", "-") as child:
            child.stdout.close()
            print("start 11", file=child.stdin, flush=True)
            self.assertEqual(child.wait(), 1)
            self.assertIn("Broken pipe", child.stderr.read())

    def test_every_command_has_help_with_examples(self):
        for program in "shesh", "shesh-bench":
            commands = run(program, "--help").stdout.split("Commands:")[1].split("Examples")[0]
            for command in re.findall(r"^  (\S+)", commands, re.M):
                self.assertIn(f"Examples:\n  {program}", run(program, command, "--help").stdout)
        self.assertRegex(run("shesh-train", "--version").stdout, r"\d+\.\d+\.\d+")


class Rollouts(Case):
    def test_a_saved_rollout_is_extended(self):
        saved = self.folder / "saved"
        plays = ["--play", "24/23 13/9", "--play", "13/8"]
        common = ["rollout", "start", "41", *plays, "--truncate", 3, "--seed", 1]
        ask(*common, "--trials", 40, "--save", saved, "--threads", 1)
        self.assertEqual(
            ask("rollout", "--resume", saved, "--trials", 40), ask(*common, "--trials", 80)
        )
        self.refused("exists", "shesh", *common, "--save", saved)

    def test_ctrl_c_prints_the_result_so_far(self):
        with started("shesh", "rollout", "start", "--trials", "1M", "--json") as child:
            time.sleep(1.5)
            child.send_signal(signal.SIGINT)
            answer = json.load(child.stdout)
        self.assertLess(answer["trials"], 10**6)
        self.assertGreater(answer["double_take_se"], 0)


class Bench(Case):
    def test_an_export_is_enough_to_port_the_net(self):
        ((port, printed),) = blocks_in("training.md", "python")
        for net in ["default", "fast"]:
            run("shesh-bench", "export", self.folder / net, "--weights", net)
            done = run(sys.executable, "-c", port, cwd=self.folder / net)
            self.assertEqual(done.stdout.split(), printed)

    def test_perft_and_speed(self):
        self.assertEqual(ask("perft", "start", 2, program="shesh-bench")["nodes"], 202782)
        speed = ask("speed", "--time", "10ms", "--plies", 0, program="shesh-bench")
        self.assertLessEqual({"plain", "blas"}, {row["backend"] for row in speed["backends"]})


@needs_shared
class Reference(Case):
    def test_legal_plays(self):
        lines = reference("legal")
        asked = ["{} {}{}".format(line["position"], *line["dice"]) for line in lines]
        self.assertEqual(
            [
                sorted(play["after"] for play in answer["plays"])
                for answer in ask_lines("legal", asked)
            ],
            [sorted(line["after"]) for line in lines],
        )

    def test_ids(self):
        lines = reference("ids")
        for kind in "xgid", "gnubg_id":
            answers = ask_lines("show", [line[kind] for line in lines])
            self.assertEqual([{key: answer[key] for key in lines[0]} for answer in answers], lines)

    def test_bear_offs(self):
        lines = reference("bearoff")
        for line, answer in zip(lines, ask_lines("eval", [line["position"] for line in lines])):
            self.assertAlmostEqual(answer["probs"]["win"], line["win"], delta=0.001)
            self.assertAlmostEqual(answer["equity"], line["equity"], delta=0.001)
