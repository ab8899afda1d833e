"""Without a seed everything is random, and with one it repeats."""
import ctypes

from doors import Library, shesh
from support import Case, post, serving

TRIES = 24  # so many alike by chance would be rarer than one in a billion
WEAK_PLAY = {"position": "start 43", "level": "beginner", "plies": 0, "top": 1}
REQUESTS = {
    "move": WEAK_PLAY,
    "rollout": {"position": "start", "trials": 1, "truncate": 2},
    "dice": {},
    "game": {"action": "new"},
}


def variety(make):
    return len({str(make(attempt)) for attempt in range(TRIES)})


class Seeds(Case):
    def test_requests(self):
        library, seeded = Library(), Library(seed=7)
        with serving() as port, serving("--seed", 7) as seeded_port:
            for request, keys in REQUESTS.items():
                with self.subTest(request):
                    self.assertGreater(variety(lambda _: library.ask(request, keys)), 1)
                    answer = library.ask(request, {**keys, "seed": 7})
                    self.assertEqual(seeded.ask(request, keys), answer)
                    if request == "dice":  # which is not served
                        continue
                    self.assertGreater(variety(lambda _: post(port, f"/api/{request}", keys)), 1)
                    self.assertEqual(post(seeded_port, f"/api/{request}", keys), (200, answer))

    def test_an_answer_names_the_seed_that_repeats_it(self):
        library = Library()
        for request in "rollout", "dice", "game":
            answer = library.ask(request, REQUESTS[request])
            again = library.ask(request, {**REQUESTS[request], "seed": answer["seed"]})
            self.assertEqual(again, answer)

    def test_structs(self):
        def chosen_by(library):
            position, play = ctypes.c_void_p(), ctypes.create_string_buffer(256)
            library.call("position_parse", b"start 43", ctypes.byref(position))
            library.call("choose_play", library.engine, position, play)
            return play.value

        unseeded, seeded = Library(level="beginner"), Library(level="beginner", seed=7)
        self.assertGreater(variety(lambda _: chosen_by(unseeded)), 1)
        self.assertEqual(variety(lambda _: chosen_by(seeded)), 1)

    def test_a_weak_players_mistakes_follow_the_games_seed(self):
        engine, other = (shesh.Engine(threads=1, level="beginner") for _ in range(2))
        match, openings = shesh.Match(cubeless=True), {}
        for seed in range(100):
            match.restart(seed)
            self.assertEqual(match.advice(engine), match.advice(other))
            openings.setdefault(str(match.position.dice), set()).add(match.advice(engine))
        self.assertGreater(sum(len(plays) > 1 for plays in openings.values()), 7)

    def test_a_seeded_duel_repeats(self):
        first, second = (shesh.duel("beginner", "casual", 4, seed=3) for _ in range(2))
        self.assertEqual(first, second)
