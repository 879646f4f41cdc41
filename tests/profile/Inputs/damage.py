"""Copies a merged profile from standard input, spoiling it in the way that the argument names."""

import json
import sys

how = sys.argv[1]
header, *lines = sys.stdin.read().splitlines()
print(header)
for line in lines:
    record = json.loads(line)
    if how == "line" and record["name"] == "digit_sum":
        print(line[: len(line) // 2])
        continue
    if how == "anchor" and record["name"] == "main":
        record["sites"][0]["anchor"] = 100000
    if how == "counters" and record["name"] == "digit_sum":
        record["counts"].append(1)
    if how == "lies":
        record["counts"] = [2**53 - count for count in reversed(record["counts"])]
        for site in record["sites"]:
            site["combinations"] = []
            for operand in site["operands"]:
                for place, seen in enumerate(operand["values"]):
                    seen[0] = "never_run" if operand["kind"] == "function" else place
    print(json.dumps(record))
