"""is_prefix.py REPORT N WHOLE: the transformations of REPORT are the first N of WHOLE."""

import sys

from check_report import Report

part, whole = Report(sys.argv[1]), Report(sys.argv[3])
print(part.describe(), whole.describe(), sep="\n\n")
first = [change for change in whole.merges + whole.rewrites if change["index"] <= int(sys.argv[2])]
sys.exit(0 if part.merges + part.rewrites == first else 1)
