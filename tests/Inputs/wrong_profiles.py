"""Specializes random programs on scrambled profiles, and compares what they print.

Usage: wrong_profiles.py c|c++ SEEDS CLANG TAILOR_CC TAILOR
"""

import json
import random
import shlex
import shutil
import sys
from pathlib import Path

from random_program import generate
from random_test import output_of, run

language, seeds, clang, wrapper, tailor = sys.argv[1:]


def scramble(node, chance):
    """Changes recorded values and block counts, and leaves the records well formed."""
    if isinstance(node, list):
        return [scramble(each, chance) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: scramble(value, chance) for key, value in node.items()}
    if "counts" in node:
        chance.shuffle(node["counts"])
    if "operands" in node and isinstance(node["operands"], list):
        tables = [operand["values"] for operand in node["operands"]]
        for operand in node["operands"]:
            operand["values"] = chance.choice(tables)
    return node


specializations = 0
for seed in range(int(seeds)):
    source = Path("random.c" if language == "c" else "random.cpp")
    source.write_text(generate(seed, language))
    expected = output_of(clang, "-O1", source)
    shutil.rmtree("training", ignore_errors=True)
    assert output_of(wrapper, "-O2 -ftailor-generate=training", source) == expected, seed
    run([*shlex.split(tailor), "profile", "merge", "training", "-o", "right"])
    chance = random.Random(seed)
    records = [json.loads(line) for line in Path("right").read_text().splitlines()]
    Path("wrong").write_text("".join(json.dumps(scramble(each, chance)) + "\n" for each in records))
    for profile, debug in (("right", "-g"), ("wrong", "")):
        flags = f"-O2 {debug} -ftailor-force -ftailor-no-merge -ftailor-use={profile}"
        assert output_of(wrapper, f"{flags} -ftailor-report=report.json", source) == expected, seed
        specializations += len(json.loads(Path("report.json").read_text())["specializations"])
print(f"{specializations} specializations")
assert specializations > 0
