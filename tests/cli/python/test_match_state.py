"""A Match as a state to search: given positions, given dice, and board arrays."""
import copy
import json
import pickle

import numpy as np
from doors import shesh
from support import Case, ask

ENGINE = shesh.Engine(threads=1, plies=0)
RACE = "10:3 5:3 4:2 / 9:4 5:3 4:2"
DOUBLED = "XGID=-b----E-C---eE---c-e----B-:1:-1:-1:D:2:4:0:7:10"


class Boards(Case):
    def test_a_board_array_is_a_position(self):
        board, expected = shesh.Position(RACE).board, ENGINE.move(RACE, "31")
        for given in board, board.tolist(), board.astype(float), [*board]:
            self.assertEqual(ENGINE.move(given, "31"), expected)
        self.assertEqual(ask("move", json.dumps(board.tolist()), 31, "--plies", 0), expected.json)
        (listed,) = ENGINE.ask("move", positions=[board], dice="31")["answers"]  # as JSON's lists
        self.assertEqual(listed, expected.json)

    def test_it_is_read_as_python_and_numpy_print_it(self):
        position = shesh.Position("24:2 13:10 / 6:3")
        board, rows = position.board, position.board.tolist()
        printed = str(board), repr(board), str(board / 1), str((*map(tuple, rows),))
        for text in *printed, json.dumps(rows, indent=1), json.dumps(rows).replace("]", ",]"):
            self.assertEqual(shesh.Position(text).xgid, position.xgid)
            self.assertEqual(shesh.Position(" ".join([*text.split(), "31"])).dice, [3, 1])

    def test_a_bad_one_is_refused(self):
        board = shesh.Position().board
        for cause, given in [
            ("one board", [board, board]),
            ("shape", board[:, 1:]),
            ("rows differ", [[*board[0]], [1]]),
            ("whole number", board / 2),
            ("30 checkers", board * 2),
            ("two lists of 26", "[[1, 2], [3, 4]]"),
            ("two lists of 26", str([*board.tolist(), [0]])),
            ("two lists of 26", str(board.tolist())[:-2]),
            ("whole number.*'NaN'", str(board.tolist()).replace("5", "NaN")),
            ("whole number.*'2.5'", str(board / 2)),
        ]:
            self.assertRaisesRegex(shesh.BadInput, cause, shesh.Match, position=given)


class Starts(Case):
    def test_a_match_starts_from_all_of_a_position(self):
        position = shesh.Position(RACE, "31", match=7, score="2-4", cube=2, owner="opp")
        board = {"position": position.board, "dice": (3, 1), "score": "2-4", "cube": 2}
        for match in (
            shesh.Match(position=position),
            shesh.Match(position=position.xgid),
            shesh.Match(7, owner="opp", **board),
        ):
            self.assertEqual((match.seat, match.position.xgid), (0, position.xgid))
            while not match.over:
                match.choose(match.advice(ENGINE))
            games = ENGINE.analyze(match.record).games
            self.assertEqual(match.result, 1 - 2 * games[-1].winner)
            match.restart(1)
            self.assertEqual(match.position.xgid, position.xgid)

    def test_it_keeps_a_double_on_offer_and_the_rules(self):
        match = shesh.Match(position=DOUBLED)
        self.assertEqual((match.seat, match.choices), (1, ["take", "pass"]))
        cubeless = shesh.Position(RACE, cubeless=True)
        self.assertEqual(shesh.Match(position=cubeless).decision, "play")
        self.assertEqual(shesh.Match(position=RACE).decision, "double")
        at_the_usual_limit = shesh.Match(position=RACE, cube=64, owner="me")
        self.assertEqual(at_the_usual_limit.decision, "play")
        with self.assertRaisesRegex(shesh.BadInput, "cannot hold a centred cube on 2"):
            shesh.Match(position=RACE, cube=2).record
        self.assertEqual(shesh.Match(5, score="1-2", own_dice=True).position.score, [1, 2])
        self.assertRaisesRegex(shesh.BadInput, "need a position", shesh.Match, dice="31")


class GivenDice(Case):
    def test_they_replay_a_whole_match(self):
        match = shesh.Match(3, own_dice=True)
        self.assertEqual((match.decision, len(set(match.choices))), ("roll", 30))
        self.assertRaisesRegex(shesh.BadInput, "a tie", match.roll, (3, 3))
        self.assertRaisesRegex(shesh.BadInput, "to be given", match.advice, ENGINE)
        match.roll((1, 3))
        self.assertEqual((match.seat, match.position.dice), (1, [3, 1]))
        self.assertRaisesRegex(shesh.BadInput, "no dice are wanted", match.roll, "31")
        random = np.random.default_rng(1)
        while not match.over:
            is_roll = match.decision == "roll"
            match.choose(random.choice(match.choices) if is_roll else match.advice(ENGINE))
        self.assertEqual(pickle.loads(pickle.dumps(match)).record, match.record)
        self.assertLess(max(player.pr for player in ENGINE.analyze(match.record).players), 1)

    def test_a_search_over_copies_finds_the_exact_chance(self):
        def chance(match):
            if match.over:
                return match.result > 0
            values = []
            for choice in match.choices:
                branch = copy.deepcopy(match)
                branch.choose(choice)
                values.append(chance(branch))
            if match.decision == "roll":
                return np.average(values, weights=[len(set(roll)) for roll in match.choices])
            return (min if match.seat else max)(values)

        position = shesh.Position("4:1 2:1 / 5:1", cubeless=True)
        found = chance(shesh.Match(position=position, own_dice=True))
        self.assertAlmostEqual(found, ENGINE.eval(position).probs.win, places=4)
