"""smaller.py PROGRAM OTHER BYTES: the first program's code is smaller by at least this much."""

import sys

from linked_saving import code_bytes

saving = code_bytes(sys.argv[2]) - code_bytes(sys.argv[1])
print(f"{sys.argv[1]} is {saving} bytes smaller than {sys.argv[2]}")
sys.exit(0 if saving >= int(sys.argv[3]) else 1)
