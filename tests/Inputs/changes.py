"""Prints what a report did and declined, as sorted lines of `WHAT FUNCTION;` for FileCheck."""

import sys

from check_report import Report

report = Report(sys.argv[1])
lines = set()
for entry in report.merges + report.rewrites:
    names = entry["functions"] + ([entry["shared"]] if entry["kind"] == "inline" else [])
    lines |= {f"did {entry['kind']} {name};" for name in names or ["module"]}
for entry in report.json["specializations"]:
    lines.add(f"did {entry['kind']} {entry['function']};")
for entry in report.skipped:
    lines |= {f"declined {entry['reason']} {name};" for name in entry["functions"]}
print(*sorted(lines), "end", sep="\n")
