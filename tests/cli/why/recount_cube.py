"""The same for the reasons of a cube decision."""
from . import naive
from .recount import Recount, has_contact, hit_on, is_rounded, pips, position_text


class CubeRecount(Recount):
    def __init__(self, decision, ask):
        super().__init__(decision, ask)
        self.answer = ask("cube", position=self.xgid, plies=decision["plies"])
        self.wins = 100 * self.answer["probs"]["win"]
        self.is_for_taker = decision["kind"] == "take"

    def has_gammons(self, gammons):
        return is_rounded(gammons, 100 * self.answer["probs"]["win_gammon"])

    def for_money(self):
        fields = self.xgid.split(":")
        fields[1] = "0" if fields[2] == "0" else "1"
        fields[4:] = ["00", "0", "0", "0", "0", "6"]
        return self.ask("cube", position=":".join(fields), plies=0)

    def market(self):
        """For each roll, how many of the 36 replies leave a pass."""
        fields = self.xgid.split(":")
        losers = {}
        for roll in naive.ROLLS:
            fields[4] = "{}{}".format(*roll)
            play = self.ask("move", position=":".join(fields), plies=0, top=1)["plays"]
            after = naive.moved(self.before, play[0]["steps"] if play else [])
            losers[roll] = 36 if after[0][0] == 15 else self.replies_that_leave_a_pass(after)
        return losers

    def replies_that_leave_a_pass(self, after):
        """The opponent is on roll, and owns the doubled cube."""
        keys = {"position": position_text(after[::-1]), "plies": 0, "top": 1}
        keys.update(cube=2 * self.cube, owner="me")
        if self.away[0]:
            keys["away"] = self.away[::-1]
        count = 0
        for reply in naive.ROLLS:
            plays = self.ask("move", **keys, dice=reply)["plays"]
            best = plays[0] if plays else self.after_no_play(keys)
            if self.away[0]:
                count += naive.throws(reply) * (1 - best["mwc"] > self.answer["double_pass_mwc"])
            else:
                count += naive.throws(reply) * (-2 * best["equity"] > 1)
        return count

    def after_no_play(self, keys):
        flipped = {**keys, "position": " / ".join(keys["position"].split(" / ")[::-1])}
        flipped.update(owner="opp", **({"away": self.away} if self.away[0] else {}))
        del flipped["top"]
        answer = self.ask("eval", **flipped)
        return {"equity": -answer["equity"], "mwc": 1 - answer.get("mwc", 0)}

    def has_market(self, percent):
        """The search chooses replies by cubeless equity, so a few sequences may differ."""
        lost = sum(naive.throws(roll) * count for roll, count in self.market().items())
        return abs(percent - 100 * lost / 1296) <= 2

    def market_losers(self, percent):
        return self.answer["double"] and self.answer["take"] and self.has_market(percent)

    def few_market_losers(self, percent):
        return not self.answer["double"] and percent <= 20 and self.has_market(percent)

    def threat(self, shots):
        by_hits = by_others = 0
        for roll, count in self.market().items():
            can_hit = any(hit_on(self.before, b) for b in naive.after_roll(self.before, roll))
            by_hits += naive.throws(roll) * count * can_hit
            by_others += naive.throws(roll) * count * (not can_hit)
        return shots == naive.throws_that(hit_on, self.before) and by_hits > 0.9 * by_others

    def window(self, wins, needed):
        opens = 100 * self.answer["doubling_window"][0]
        return is_rounded(wins, self.wins) and is_rounded(needed, opens)

    def in_window(self, wins, needed):
        return self.window(wins, needed) and self.answer["double"] and wins >= needed

    def below_window(self, wins, needed):
        return self.window(wins, needed) and not self.answer["double"] and wins <= needed

    def window_at_score(self, wins, needed, money):
        is_right = is_rounded(money, 100 * self.for_money()["doubling_window"][0])
        return is_right and self.window(wins, needed) and (wins - needed) * (wins - money) <= 0

    def take_point(self, wins, needed):
        point = 100 * self.answer["take_point"]
        return is_rounded(wins, 100 - self.wins) and is_rounded(needed, point)

    def enough_wins(self, wins, needed):
        return self.take_point(wins, needed) and self.answer["take"] and wins >= needed

    def too_few_wins(self, wins, needed):
        return self.take_point(wins, needed) and not self.answer["take"] and wins <= needed

    def take_point_at_score(self, wins, needed, money):
        is_right = is_rounded(money, 100 * self.for_money()["take_point"])
        return is_right and self.take_point(wins, needed) and (wins - needed) * (wins - money) <= 0

    def opponent_takes(self, wins, needed):
        return self.answer["double"] and self.enough_wins(wins, needed)

    def cash(self, wins, needed):
        return self.answer["double"] and self.too_few_wins(wins, needed)

    def too_good(self, gammons, losses):
        is_true = self.answer["no_double"] > self.answer["double_pass"]
        return is_true and self.has_gammons(gammons) and is_rounded(losses, 100 - self.wins)

    def gammons_raise_take_point(self, gammons):
        do_count = not self.away[0] or self.away[0] > 2 * self.cube
        return self.has_gammons(gammons) and do_count and not self.answer["take"]

    def gammon_risk(self, gammons):
        """For money, each gammon adds 2 to the equity of a take."""
        is_take_without = self.away[0] or self.answer["double_take"] - gammons / 50 < 1.002
        return self.gammons_raise_take_point(gammons) and is_take_without

    gammon_threat = gammon_risk

    def kills_gammons(self, gammons):
        return self.has_gammons(gammons) and self.cube < self.away[0] <= 2 * self.cube

    dead_gammons = kills_gammons

    def jacoby(self, gammons):
        _, _, owner, *_, rules, length, _ = self.xgid.split(":")
        return self.has_gammons(gammons) and (owner, length) == ("0", "0") and int(rules) % 2

    def free_double(self):
        return 0 < self.away[1] <= self.cube

    def free_redouble(self):
        return 0 < self.away[0] <= 2 * self.cube < self.away[1]

    allows_free_redouble = free_redouble

    def beaver(self):
        return self.answer["double_take"] < 0

    def wrong_beaver(self):
        return self.decision["made"] == "beaver" and self.answer["double_take"] >= 0

    def race(self, own, opp):
        sides = self.before[::-1] if self.is_for_taker else self.before
        return not has_contact(self.before) and [own, opp] == list(map(pips, sides))
