"""Inputs that hit and just miss a trained program's guards, and profiles that lie."""

import json
import random
from pathlib import Path
from typing import Any

Record = dict[str, Any]

# In the order of read_settings in program.h: the integers with their bits, floats, a function.
INTEGER_BITS = (64, 32, 8)
INTEGERS = (0, 1, 2, 3, 4, 7, 8, 100, 255, 2**31, 2**32 + 3, 2**64 - 1)
REALS = ("0.0", "0.0", "-0.0", "1.0", "2.0", "0.5", "nan")
STEPS = ("0", "1", "2", "3")
COUNTS = (0, 1, 2, 1000, 2**32, 2**53, hex(2**63), hex(2**64 - 1))


def _setting(chance: random.Random) -> list[str]:
    return [*(str(chance.choice(INTEGERS) % 2**bits) for bits in INTEGER_BITS),
            chance.choice(REALS), chance.choice(REALS), chance.choice(STEPS)]


def _near_misses(setting: list[str]) -> list[list[str]]:
    """Each differs in one value, and mostly in one bit of it."""
    others = [[str(int(word) ^ 1 << bit) for bit in (0, bits // 2, bits - 1)]
              for word, bits in zip(setting, INTEGER_BITS)]
    others += [[str(-float(word)), "nan", "1.5"] for word in setting[len(INTEGER_BITS):-1]]
    others.append([step for step in STEPS if step != setting[-1]])
    return [[*setting[:place], word, *setting[place + 1:]]
            for place, words in enumerate(others) for word in words]


def inputs(chance: random.Random) -> tuple[list[str], list[str]]:
    """The arguments for training, and those for the comparison."""
    usual = _setting(chance)
    seen = [usual, usual, chance.choice([usual, _setting(chance), *_near_misses(usual)[::6]])]
    tried = [*seen[1:], *_near_misses(usual), _setting(chance), usual]
    return [word for each in seen for word in each], [word for each in tried for word in each]


def _other_value(value: Any, operand: Record, names: list[str], chance: random.Random) -> Any:
    if operand["kind"] == "function":
        return chance.choice([*names, "absent"])
    bits = int(value, 0) if isinstance(value, str) else value
    bits ^= 1 << chance.choice([0, operand["width"] // 2, operand["width"] - 1])
    return bits if bits <= 2**53 else hex(bits)


def _scramble_site(site: Record, names: list[str], chance: random.Random) -> None:
    """A value changes in its combinations too, or the reader would refuse the record."""
    for place, operand in enumerate(site["operands"]):
        if chance.random() < 0.5:
            continue
        changed = {entry[0]: _other_value(entry[0], operand, names, chance)
                   for entry in operand["values"]}
        for entry in operand["values"]:
            entry[0] = changed[entry[0]]
        for values, *_ in site["combinations"]:
            values[place] = changed.get(values[place], values[place])


def scramble(right: Path, wrong: Path, chance: random.Random) -> None:
    header, *functions = map(json.loads, right.read_text().splitlines())
    names = [function["name"] for function in functions]
    sites = [site for function in functions for site in function["sites"]]
    for site in sites:
        _scramble_site(site, names, chance)
    for function in functions:
        counts = function["counts"]
        if chance.random() < 0.5:
            chance.shuffle(counts)
        if counts and chance.random() < 0.3:
            counts[chance.randrange(len(counts))] = chance.choice(COUNTS)
    # Swapped records keep their hashes and places, so that they are believed.
    if len(sites) > 1 and chance.random() < 0.4:
        _swap(chance.sample(sites, 2), "anchor")
    if len(functions) > 1 and chance.random() < 0.3:
        _swap(chance.sample(functions, 2), chance.choice(["counts", "sites"]))
    wrong.write_text("".join(json.dumps(record) + "\n" for record in [header, *functions]))


def _swap(pair: list[Record], key: str) -> None:
    a, b = pair
    a[key], b[key] = b[key], a[key]
