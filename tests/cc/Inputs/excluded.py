"""Reads textual IR and prints the functions that are marked as excluded."""

import re
import sys

text = sys.stdin.read()
groups = re.findall(r'^attributes (#\d+) = .*"tailor-exclude"', text, re.MULTILINE)
for name, group in re.findall(r"^define .*?@(\w+)\(.* (#\d+) ", text, re.MULTILINE):
    if group in groups:
        print("excluded", name)
