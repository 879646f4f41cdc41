"""status.py STATUS COMMAND...: runs the command, and fails unless it ends with that status."""

import subprocess
import sys

status = subprocess.run(sys.argv[2:], stderr=subprocess.STDOUT).returncode
if status != int(sys.argv[1]):
    sys.exit(f"the status is {status}, not {sys.argv[1]}")
