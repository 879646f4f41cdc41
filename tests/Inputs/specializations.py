"""Prints a report's specializations and refused candidates as sorted lines for FileCheck."""

import json
import sys


def line(verdict, entry):
    variants = sorted(",".join(value["value"] for value in variant["values"])
                      + f"@{round(variant['share'] * 100)}%" for variant in entry["variants"])
    return f"{verdict} {entry['kind']} {entry['function']}: {' '.join(variants)};"


with open(sys.argv[1], encoding="utf-8") as file:
    report = json.load(file)
lines = [line("specialized", entry) for entry in report["specializations"]]
lines += [line(entry["reason"], entry) for entry in report["skipped"] if "variants" in entry]
print("\n".join(sorted(lines)))
print(f"total {len(report['specializations'])}")
