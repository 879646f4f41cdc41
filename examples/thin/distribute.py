#!/usr/bin/env python3
"""Usage: distribute.py [LAUNCHER...] JOBS

A distributor for -fthinlto-distributor, which runs each job behind a launcher such as srun."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main() -> int:
    *launcher, path = sys.argv[1:]
    listing = json.loads(Path(path).read_bytes())
    commands = [[*launcher, *listing["common"]["args"], *job["args"]] for job in listing["jobs"]]
    with ThreadPoolExecutor(64 if launcher else os.cpu_count()) as pool:
        return int(any(list(pool.map(subprocess.call, commands))))


if __name__ == "__main__":
    sys.exit(main())
