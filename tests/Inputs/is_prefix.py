"""is_prefix.py REPORT N WHOLE: the merges of REPORT are the first N of WHOLE."""

import sys

from check_report import Report

part, whole = Report(sys.argv[1]), Report(sys.argv[3])
print(part.describe(), whole.describe(), sep="\n\n")
sys.exit(0 if part.merges == whole.merges[:int(sys.argv[2])] else 1)
