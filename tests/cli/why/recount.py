"""Finds each reason's figures again, and checks what its sentence claims.

Counts come from naive.py. Equities and chances come from plain requests, one for each position.
"""
import re

from . import naive

BACK = range(18, 26)


def held(side, points):
    return [point for point in points if point < 25 and side[point] > 1]


def blots(side, points=range(1, 25)):
    return [point for point in points if side[point] == 1]


def pips(side):
    return sum(place * count for place, count in enumerate(side))


def position_text(board):
    sides = (" ".join(f"{at}:{n}" for at, n in enumerate(side) if at and n) for side in board)
    return " / ".join(sides).replace("25:", "bar:")


def contested(board):
    return range(26 - naive.rearmost(board[1]), 25)


def has_contact(board):
    return naive.rearmost(board[0]) + naive.rearmost(board[1]) > 25


def prime(board):
    row = "".join("#" if board[0][point] > 1 else " " for point in contested(board))
    return min(max(map(len, row.split()), default=0), 6)


def back(board):
    return sum(board[0][place] for place in BACK)


def is_split(board):
    return sum(board[0][place] > 0 for place in BACK) > 1


# What a play does, from the boards before and after it.
def hit_on(before, after):
    return [25 - point for point in range(1, 25) if before[1][point] > after[1][point]]


def hits_in_front(before, after):
    return any(point > 6 for point in hit_on(before, after))


def points_on_blot(before, after):
    return any(point <= 7 and after[0][point] > 1 for point in hit_on(before, after))


def escapes(before, after):
    return back(after) < back(before)


def anchors(before, after):
    return held(after[0], range(18, 22)) and not held(before[0], range(18, 22))


def makes_point(before, after):
    return len(held(after[0], range(2, 9))) > len(held(before[0], range(2, 9)))


def is_tidy(_, after):
    return not blots(after[0], contested(after))


def replies_that(does):
    return lambda board: naive.throws_that(does, board[::-1])


# For the reasons that compare two counts: the count, and 1 if more is worse or -1 if fewer is.
COUNTS = {
    "shots": (replies_that(hit_on), 1),
    "front_shots": (replies_that(hits_in_front), 1),
    "allows_attack": (replies_that(points_on_blot), 1),
    "allows_escape": (replies_that(escapes), 1),
    "allows_anchor": (replies_that(anchors), 1),
    "allows_point": (replies_that(makes_point), 1),
    "awkward_rolls": (lambda board: 36 - naive.throws_that(is_tidy, board), 1),
    "fewer_escapes": (lambda board: naive.throws_that(escapes, board), -1),
    "fewer_builders": (lambda board: naive.throws_that(makes_point, board), -1),
    "blots": (lambda board: len(blots(board[0])), 1),
    "slow_home": (lambda board: sum(n * max(at - 6, 0) for at, n in enumerate(board[0])), 1),
}

CHANCES = {
    "loses_gammons": ("lose_gammon", 1),
    "loses_match_gammons": ("lose_gammon", 1),
    "fewer_gammons": ("win_gammon", -1),
    "fewer_match_gammons": ("win_gammon", -1),
    "fewer_wins": ("win", -1),
}


def is_rounded(figure, value):
    return abs(figure - value) <= (0.501 if figure == int(figure) else 0.051)


class Recount:
    """`ask` takes a request's name and its keys. A method named for a kind takes its figures."""

    def __init__(self, decision, ask):
        self.decision, self.ask, self.xgid = decision, ask, decision["xgid"]
        self.before = naive.board_of(self.xgid)
        self.away, self.cube = naive.away_and_cube(self.xgid)

    def confirms(self, reason):
        figures = {key: value for key, value in reason.items() if key not in ("kind", "text")}
        words = re.findall(r"\d[\d.]*", reason["text"])
        shown = [word for value in figures.values() for word in re.findall(r"[\d.]+", str(value))]
        return words == shown and self.check(reason["kind"], figures)

    def check(self, kind, figures):
        return getattr(self, kind)(**figures)

    def unclear(self):
        return all(other["kind"] in [*CHANCES, "unclear"] for other in self.decision["reasons"])


class PlayRecount(Recount):
    def __init__(self, decision, ask):
        super().__init__(decision, ask)
        self.made, self.best = (
            naive.moved(self.before, decision[key]) for key in ("made_steps", "best_steps")
        )
        self.hits = hit_on(self.before, self.made), hit_on(self.before, self.best)

    def check(self, kind, figures):
        if kind in COUNTS:
            count, worse = COUNTS[kind]
            made, best = count(self.made), count(self.best)
            return figures == {"made": made, "best": best} and worse * (made - best) > 0
        if kind in CHANCES:
            return self.chance(kind, **figures)
        return super().check(kind, figures)

    def chance(self, kind, made, best):
        prob, worse = CHANCES[kind]
        candidates = self.decision["candidates"]
        played = next(candidate for candidate in candidates if candidate["made"])
        decides = self.cube < self.away[prob == "lose_gammon"] <= 2 * self.cube
        return (
            is_rounded(made, 100 * played["probs"][prob])
            and is_rounded(best, 100 * candidates[0]["probs"][prob])
            and worse * (made - best) > 0
            and (prob == "win" or decides == ("match" in kind))
        )

    def on(self, point):
        """The player's checkers there: before, after the play, and after the best."""
        return self.before[0][point], self.made[0][point], self.best[0][point]

    def close(self):
        return self.decision["loss"] <= 0.005

    def missed_hit(self, point):
        return point in self.hits[1] and point not in self.hits[0]

    def missed_second_hit(self, point):
        return self.missed_hit(point) and len(self.hits[0]) == 1 < len(self.hits[1])

    def needless_hit(self, point):
        return point in self.hits[0] and point not in self.hits[1]

    def loose_hit(self, point):
        return self.needless_hit(point) and point <= 6 and self.made[0][point] == 1

    def wrong_hit(self, made, best):
        return self.needless_hit(made) and self.missed_hit(best)

    def missed_point(self, point):
        before, made, best = self.on(point)
        return before < 2 and made < 2 <= best

    def wrong_point(self, made, best):
        before, after, after_best = self.on(made)
        return self.missed_point(best) and before < 2 and after_best < 2 <= after

    def missed_cover(self, point):
        return self.missed_point(point) and self.on(point)[:2] == (1, 1)

    def broken_point(self, point):
        before, made, best = self.on(point)
        return made < 2 <= min(before, best)

    def broken_midpoint(self):
        return self.broken_point(13)

    def missed_anchor(self, point):
        return point in BACK and self.missed_point(point)

    def broken_anchor(self, point):
        return point in BACK and self.broken_point(point)

    def uncleared_point(self, point):
        before, made, best = self.on(point)
        return point == naive.rearmost(self.before[0]) and before > 1 and made > best == 0

    def missed_prime(self, length):
        return max(prime(self.before), prime(self.made)) < length == prime(self.best)

    def broken_prime(self, length):
        return prime(self.made) < length == prime(self.best) <= prime(self.before)

    def late_run(self, point):
        _, made, best = self.on(point)
        return point in BACK and made > best and back(self.made) > back(self.best)

    def early_run(self, point):
        before, made, _ = self.on(point)
        return point in BACK and made < before and back(self.made) < back(self.best)

    def run_from_bar(self):
        return self.early_run(25)

    def missed_split(self):
        return [is_split(board) for board in (self.before, self.made, self.best)] == [0, 0, 1]

    def early_split(self):
        return [is_split(board) for board in (self.before, self.made, self.best)] == [0, 1, 0]

    def breaks_contact(self, own, opp):
        is_true = has_contact(self.best) and not has_contact(self.made)
        return is_true and [own, opp] == list(map(pips, self.made))

    def keeps_contact(self, own, opp):
        is_true = has_contact(self.made) and not has_contact(self.best)
        return is_true and [own, opp] == list(map(pips, self.best))

    def too_safe(self, shots):
        return shots == replies_that(hit_on)(self.best) and self.too_safe_in_front(shots)

    def too_safe_in_front(self, shots):
        count = replies_that(hits_in_front)
        return count(self.made) <= 3 < shots == count(self.best)

    def home_blot(self, point):
        return point <= 6 and self.made[0][point] == 1 != self.best[0][point]

    def missed_slot(self, point):
        return self.on(point) == (0, 0, 1)

    def wrong_slot(self, point):
        return self.on(point) == (0, 1, 0) and point in contested(self.made)

    def buried_checker(self, point):
        before, made, best = self.on(point)
        return point <= 2 and made > max(before, best)

    def stack(self, made, point, best):
        return (made, best) == self.on(point)[1:] and made > max(best, 4)

    def fewer_off(self, made, best):
        before, *after = self.on(0)
        return [made, best] == [count - before for count in after] and made < best

    def wastage(self, made, best):
        counts = []
        for board in self.made, self.best:
            answer = self.ask("cube", position=position_text(board), plies=0, cubeless=False)
            counts.append(answer["effective_pips"][0])
        return is_rounded(made, counts[0]) and is_rounded(best, counts[1]) and made > best

    def key_rolls(self, rolls):
        """`rolls` searches each roll afresh, and may play it otherwise: so "most" has slack."""
        plays = [self.decision["best"], self.decision["made"]]
        plies = min(max(self.decision["plies"] - 1, 0), 1)
        best, made = self.ask("rolls", position=self.xgid, play=plays, plies=plies)["plays"]
        losses = {
            "{}-{}".format(*a["dice"]): naive.throws(a["dice"]) * (a["equity"] - b["equity"])
            for a, b in zip(best["rolls"], made["rolls"])
        }
        return sum(losses[roll] for roll in rolls.split(", ")) > 0.45 * sum(losses.values())
