"""shesh.gym. test_gym.py runs this with a Python that has Gymnasium."""
import copy
import pickle
import unittest
import warnings

import gymnasium
import numpy as np
import shesh
from gymnasium.utils.env_checker import check_env
from shesh.gym import BEAVER, DOUBLE, NO_DOUBLE, PASS, TAKE

NAME = "shesh/Backgammon-v0"
KINDS = [{}, {"opponent": None, "cubeless": False, "beavers": True}, {"match": 3}]


def legal(info):
    return [*np.flatnonzero(info["action_mask"])]


class Standard(unittest.TestCase):
    def test_the_checker_has_no_complaint(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            for options in KINDS:
                check_env(gymnasium.make(NAME, **options).unwrapped)

    def test_episodes_are_recorded_and_end_with_the_result(self):
        for options in KINDS:
            env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(NAME, **options))
            env.action_space.seed(1)
            for seed in range(5):
                info, is_over = env.reset(seed=seed)[1], False
                while not is_over:
                    seat, action = info["seat"], env.action_space.sample(info["action_mask"])
                    observation, _, is_over, _, info = env.step(action)
                    self.assertIn(observation, env.observation_space)
                self.assertTrue(env.unwrapped.match.over)
                self.assertEqual(info["episode"]["r"], env.unwrapped.match.result * (1 - 2 * seat))

    def test_both_vector_environments_play_the_same_games(self):
        def rewards(mode):
            envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode)
            self.addCleanup(envs.close)
            info = envs.reset(seed=1)[1]
            for _ in range(400):
                _, reward, _, _, info = envs.step(info["action_mask"].argmax(1))
                self.assertFalse(info["illegal_action"].any())
                yield from reward[reward != 0]

        in_turn = [*rewards("sync")]
        self.assertGreater(len(in_turn), 3)
        self.assertEqual(in_turn, [*rewards("async")])


class Actions(unittest.TestCase):
    def test_the_masks_lead_to_every_legal_play_and_no_other(self):
        def boards_reached(env, actions, turn):
            for action in actions:
                branch = copy.copy(env)
                info = branch.step(action)[4]
                if len(branch.match._made) == turn:
                    yield from boards_reached(branch, legal(info), turn)
                else:
                    yield branch.match._made[turn]

        for position in (
            "start 65",
            "bar:1 13:1 / 6:2 5:2 4:2 1:2 32",
            "6:1 3:1 2:1 / 6:2 61",  # either die may bear off
            "24:1 8:1 / 7:2 65",  # 8/3 would leave no 6
            "24:1 13:1 / 14:1 5:2 22",
        ):
            env = gymnasium.make(NAME, opponent=None, position=position).unwrapped
            info = env.reset(seed=1)[1]
            self.assertEqual(env.match.position.xgid, shesh.Position(position).xgid)
            choices = set(boards_reached(env, legal(info), 0))
            self.assertEqual(choices, set(range(len(shesh.Engine().legal(position).plays))))

    def test_the_numbers_are_the_manuals(self):
        env = gymnasium.make(NAME, opponent=None, position="start", away="3-5")
        observation, info = env.reset(seed=1)
        self.assertEqual((legal(info), [*observation[58:]]), ([150, 151], [1, 0, 0, 0, 0, 3, 5, 0]))
        observation, *_, info = env.step(DOUBLE)
        self.assertEqual((legal(info), [*observation[58:]]), ([152, 153], [0, 1, 0, 0, 0, 5, 3, 0]))
        self.assertEqual([*env.step(TAKE)[0][58:]], [0, 0, 1, 0, 1, 3, 5, 0])
        self.assertEqual((NO_DOUBLE, PASS, BEAVER), (150, 153, 154))

        env = gymnasium.make(NAME, position="start 31")
        self.assertEqual([*env.reset()[0][52:58]], [1, 0, 1, 0, 0, 0])
        observation = env.step(6 * (8 - 1) + (3 - 1))[0]
        self.assertEqual([*observation[5:9], *observation[52:55]], [1, 5, 0, 2, 1, 0, 0])

    def test_an_illegal_action_forfeits(self):
        for options, loss in ({}, -3), ({"match": 5}, -1):
            env = gymnasium.make(NAME, **options)
            env.reset(seed=1)
            self.assertRaisesRegex(shesh.BadInput, "from 0 to 154", env.step, 155)
            _, reward, is_over, _, info = env.step(BEAVER)
            self.assertEqual((reward, is_over, info["illegal_action"]), (loss, True, True))
            self.assertRaisesRegex(shesh.BadInput, "call reset", env.step, 0)

    def test_a_copy_goes_on_from_the_middle_of_a_turn(self):
        env = gymnasium.make(NAME)
        info = env.step(legal(env.reset(seed=1)[1])[0])[4]
        for branch in copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env:
            observation = branch.step(legal(info)[0])[0]
            self.assertEqual([*observation], vars(self).setdefault("first", [*observation]))


if __name__ == "__main__":
    unittest.main()
