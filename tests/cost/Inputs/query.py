"""Prints the value of each expression, given the JSON of `tailor cost` on standard input.

The top-level fields are variables, and `named` maps each function's symbol to its record.
"""

import json
import sys


def refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def covers(actual: object, sample: object) -> bool:
    """Whether `actual` has every field of `sample`, with the same type where neither is null."""
    if isinstance(sample, dict) and isinstance(actual, dict):
        return all(key in actual and covers(actual[key], sample[key]) for key in sample)
    if isinstance(sample, list) and isinstance(actual, list):
        return not sample or all(any(covers(item, model) for model in sample) for item in actual)
    kinds = {float if type(value) is int else type(value) for value in (actual, sample)}
    return len(kinds - {type(None)}) <= 1


fields = json.loads(sys.stdin.buffer.read().decode(), parse_constant=refuse)
scope = fields | {
    "named": {function["name"]: function for function in fields.get("functions", [])},
    "blamed": [regression["name"] for regression in fields.get("regressions", [])],
    "covers": lambda path: covers(fields, json.load(open(path))),
}
for expression in sys.argv[1:]:
    print(eval(expression, scope))
