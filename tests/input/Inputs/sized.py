"""Usage: sized.py KIND N. Writes the file `file`, in which one thing has the size N."""

import json
import struct
import sys
from pathlib import Path

RAW_MAGIC = 0x5741524C49415489
PLAN = {"format": 1, "kind": "plan", "profile": "unread", "specializations": []}
MODEL = {"format": 1, "kind": "model", "features": ["work_percent"], "slope": 0, "trees": []}


def raw_record(kind, payload):
    payload += bytes(-len(payload) % 8)
    record = struct.pack("<QQ", kind, len(payload) // 8) + payload
    checksum = RAW_MAGIC
    for (word,) in struct.iter_unpack("<Q", record):
        checksum = (checksum ^ word) * 0x9E3779B97F4A7C15 % 2**64
        checksum ^= checksum >> 32
    return record + struct.pack("<Q", checksum)


def raw_profile(counters, rest=b""):
    """Each number of counters is stated by a module of its own."""
    manifests = ({"functions": [[f"f{i}", "", 0, 0, count, []]], "targets": []}
                 for i, count in enumerate(counters))
    records = b"".join(raw_record(1, json.dumps(manifest).encode()) for manifest in manifests)
    return struct.pack("<QQQ", RAW_MAGIC, 1, 0) + records + raw_record(4, b"") * (not rest) + rest


def counters(n):
    return raw_profile([n // 2, n - n // 2])


def false_starts(n):
    """Each looks like a record that runs to the end of the file."""
    starts = (struct.pack("<QQQ", 1, 3 * (n - i), ord("{")) for i in range(n))
    return raw_profile([1], b"".join(starts) + bytes(24))


def spaces(n):
    return " " * n


def response_depth(n):
    for depth in range(1, n):
        Path(f"level-{depth}").write_text(f"@level-{depth + 1}" if depth + 1 < n else "-O2")
    return "@level-1"


def response_files(n):
    Path("empty").touch()
    return "@empty " * (n - 1)


def response_doubling(n):
    for depth in range(n):
        Path(f"twice-{depth}").write_text(f"@twice-{depth + 1} " * 2)
    return "@twice-0"


def plan_bytes(n):
    return json.dumps(PLAN).ljust(n)


def plan_entries(n):
    entry = {"function": "f", "kind": "call", "site": 0, "operands": [], "variants": []}
    return json.dumps({**PLAN, "specializations": [entry] * n})


def plan_depth(n):
    return json.dumps({**PLAN, "tuning": None}).replace("null", "[" * (n - 1) + "]" * (n - 1))


def tree_depth(n):
    return json.dumps({**MODEL, "trees": None}).replace(
        "null", "[" + "[0, 0, 0, " * n + "0" + "]" * n + "]")


def model_features(n):
    return json.dumps({**MODEL, "features": ["work_percent"] * n})


def timings_features(n):
    names = ["work_percent", "local_gain", *map(str, range(n - 2))]
    return json.dumps({
        "format": 1, "kind": "timings", "program": "p", "features": names,
        "choices": [{"features": [1] * n}],
        "variants": [{"choices": [0], "change_percent": -1, "noise_percent": 1}]})


contents = globals()[sys.argv[1]](int(sys.argv[2]))
Path("file").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
