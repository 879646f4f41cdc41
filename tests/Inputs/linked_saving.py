"""linked_saving.py REPORT BEFORE AFTER: the two programs differ by the bytes that REPORT claims."""

import subprocess
import sys

from check_report import Report

SECTIONS = (".text", ".eh_frame", ".eh_frame_hdr", ".gcc_except_table",
            ".rodata", ".data.rel.ro", ".data", ".rela.dyn")
# Padding, and the registers of a rewritten caller, are known only after the link.
TOLERANCE = 0.05


def code_bytes(program: str) -> int:
    table = subprocess.check_output(["llvm-size", "--format=sysv", program], text=True)
    rows = [line.split() for line in table.splitlines()]
    return sum(int(row[1]) for row in rows if row and row[0] in SECTIONS)


if __name__ == "__main__":
    summary = Report(sys.argv[1]).json["summary"]
    claimed = summary["bytes_saved"] + summary["rewrite_bytes_saved"]
    actual = code_bytes(sys.argv[2]) - code_bytes(sys.argv[3])
    print(f"the report claims {claimed} bytes, and the program lost {actual}")
    sys.exit(0 if abs(claimed - actual) <= TOLERANCE * actual else 1)
