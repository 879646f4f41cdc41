"""compare_savings.py REPORT SHARE OTHER: REPORT saves at least that share of what OTHER saves."""

import sys

from check_report import Report

saved, other = Report(sys.argv[1]).bytes_saved, Report(sys.argv[3]).bytes_saved
print(f"{saved} bytes against {other}")
sys.exit(0 if saved >= float(sys.argv[2]) * other > 0 else 1)
