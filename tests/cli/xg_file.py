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


def archive(content):
    member = zlib.compress(content)
    entry = struct.pack("<512p4I4x", b"temp.xg", len(content), len(member), 0, zlib.crc32(content))
    index = zlib.compress(entry)
    trailer = struct.pack("<6I12x", zlib.crc32(member + index), 1, 1, len(index), len(member), 1)
    return b"RGMH".ljust(8232, b"\0") + member + index + trailer
