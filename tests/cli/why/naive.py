"""The rules of movement once more, by brute force, sharing nothing with the engine.

A board is (own, opp). Each is 26 counts in that side's own numbering: 0 is off and 25 the bar.
"""
import functools

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]


def throws(roll):
    return 1 if roll[0] == roll[1] else 2


def board_of(xgid):
    fields = xgid.removeprefix("XGID=").split(":")
    text = fields[0] if fields[3] == "1" else fields[0][::-1].swapcase()
    own = [ord(letter) - 64 if letter.isupper() else 0 for letter in text]
    opp = [ord(letter) - 96 if letter.islower() else 0 for letter in reversed(text)]
    return (15 - sum(own), *own[1:]), (15 - sum(opp), *opp[1:])


def away_and_cube(xgid):
    """The points that the side on roll needs, and the other side; both are 0 for money."""
    _, cube, _, turn, _, first, second, _, length, _ = xgid.split(":")
    scores = [int(first), int(second)][:: int(turn)]
    return [int(length) and int(length) - score for score in scores], 2 ** int(cube)


def moved(board, steps):
    own, opp = map(list, board)
    for start, end in steps:
        own[start] -= 1
        own[end] += 1
        if end and opp[25 - end]:
            opp[25 - end] -= 1
            opp[25] += 1
    return tuple(own), tuple(opp)


def rearmost(side):
    return max((place for place in range(26) if side[place]), default=0)


def after_one_die(board, die):
    own, opp = board
    last = rearmost(own)
    for start in [25] if own[25] else range(1, last + 1):
        end = start - die
        may_land = opp[25 - end] < 2 if end > 0 else last <= 6 and (end == 0 or start == last)
        if own[start] and may_land:
            yield moved(board, [(start, max(end, 0))])


def after_roll(board, roll):
    """As many dice as can be played, and the higher if only one can."""
    high, low = roll
    most, boards = -1, set()
    for order in [[high] * 4] if high == low else [[high, low], [low, high]]:
        reached, played = {board}, 0
        for die in order:
            further = {after for before in reached for after in after_one_die(before, die)}
            if not further:
                break
            reached, played = further, played + 1
        if played > most:
            most, boards = played, reached
        elif played == most == 2:
            boards |= reached
    return boards


@functools.lru_cache(maxsize=8)
def after_each_roll(board):
    return {roll: after_roll(board, roll) for roll in ROLLS}


def throws_that(does, board):
    """`does` takes the board before a play and after it."""
    return sum(
        throws(roll)
        for roll, boards in after_each_roll(board).items()
        if any(does(board, after) for after in boards)
    )
