"""Prints the output of `tailor profile show --json` as lines for FileCheck.

With `--tenths`, counts become the nearest multiple of 10%, which sampling should not change.
"""

import json
import sys

profile = json.load(sys.stdin)
in_tenths = "--tenths" in sys.argv


def listed(entries, name):
    words = []
    for entry in entries:
        amount = f"{round(entry['share'] * 10) * 10}%" if in_tenths else entry["count"]
        if amount != "0%":
            words.append(f" {name(entry)}={amount}")
    return "".join(sorted(words) if in_tenths else words)


def joined(combination):
    return ",".join(value or "*" for value in combination["values"])


print(f"runs={profile['runs']} damaged={profile['damaged_records']}")
for site in profile["sites"]:
    parts = [f"{each['description']}:{listed(each['values'], lambda entry: entry['value'])}"
             for each in site["operands"]]
    if site["combinations"]:
        parts.append(f"together:{listed(site['combinations'], joined)}")
    print(
        f"{site['function']} -> {site['callee'] or site['kind']}:",
        f"executions={site['executions']} runs={site['runs']};",
        *(f"{part};" for part in parts),
    )
