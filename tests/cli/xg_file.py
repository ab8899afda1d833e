"""Writes a small match in XG's own format. fixtures/match.xg is archive(records())."""
import struct
import zlib

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
AFTER_31 = [0, -2, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]


def record(kind, *fields):
    data = bytearray(2560)
    data[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", data, offset, *values)
    return bytes(data)


def board(text):
    """An XGID's board, with player 1 in capitals."""
    return [0 if c == "-" else ord(c) - 64 if c.isupper() else 96 - ord(c) for c in text]


def header(length=99999, limit=10):
    names = (9, "41p", b"North"), (50, "41p", b"South")
    return record(0, (92, "i", length), (100, "b", 1), (552, "i", 30), (612, "i", limit), *names)


def game(score=(0, 0), automatic_doubles=0):
    return record(1, (12, "2i", *score), (64, "i", automatic_doubles))


def cube(player, position, *choices, owned=0):
    """The choices are 1 for a double, then each answer: 0 passes, 1 takes and 2 redoubles."""
    return record(2, (12, "6i", player, *[*choices, *[-1] * 4][:4], owned), (36, "26b", *position))


def play(player, position, dice, steps=None, owned=0):
    """Steps are from-to pairs, with points counted from 0. Without them the roll is not played."""
    fields = [0] * 8 if steps is None else [*steps, *[-1] * 8][:8]
    return record(3, (9, "26b", *position), (64, "12i", player, *fields, *dice, owned))


def end(winner, points, resigned=False):
    return record(4, (24, "3i", winner, points, 101 if resigned else 0))


def records(version=32):
    """North plays 31 and South does not play 42. Then South doubles at once, and North passes."""
    names = [
        (880, "20s", "Nörd\0junk".encode("utf-16-le")),
        (1138, "8s", "דרום".encode("utf-16-le")),
    ]
    old_names = [(9, "41p", "Nörd".encode("cp1252")), (50, "41p", b"South")]
    return b"".join(
        [
            record(0, (92, "i", 5), (100, "b", 1), (552, "i", version), *names, *old_names),
            record(1, (21, "26b", *START)),
            record(3, (9, "26b", *START), (64, "11i", 1, 7, 4, 5, 4, -1, -1, -1, -1, 3, 1)),
            record(2, (12, "3i", -1, 0, -1)),
            record(3, (9, "26b", *AFTER_31), (64, "i", -1), (100, "2i", 4, 2)),
            record(4, (24, "3i", 1, 2, 101)),
            record(1, (12, "2i", 2, 0), (21, "26b", *AFTER_31)),
            record(2, (12, "3i", -1, 1, 0)),
            record(4, (24, "3i", -1, 1, 0)),
        ]
    )


def commented(record, offset, *numbers):
    """The record, referring to these comments. With -1 it refers to none."""
    data = bytearray(record)
    struct.pack_into(f"<{len(numbers)}i", data, offset, *numbers)
    return bytes(data)


def archive(content, comments=None):
    members = entries = b""
    for name, data in (b"temp.xg", content), (b"temp.xgc", comments):
        if data is not None:
            member = zlib.compress(data)
            sizes = len(data), len(member), len(members), zlib.crc32(data)
            entries += struct.pack("<512p4I4x", name, *sizes)
            members += member
    index = zlib.compress(entries)
    sizes = len(entries) // 532, 1, len(index), len(members), 1
    trailer = struct.pack("<6I12x", zlib.crc32(members + index), *sizes)
    return b"RGMH".ljust(8232, b"\0") + members + index + trailer
