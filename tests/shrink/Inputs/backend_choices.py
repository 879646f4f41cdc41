"""Prints each rewrite of a report as `<KIND> FUNCTION... ;`, and checks that it saved bytes."""

import json
import sys
from pathlib import Path


def main() -> None:
    for rewrite in json.loads(Path(sys.argv[1]).read_text())["rewrites"]:
        assert "--forced" in sys.argv or rewrite["bytes_after"] < rewrite["bytes_before"], rewrite
        print(f"<{rewrite['kind']}>", *rewrite["functions"], ";")
    print("end")


if __name__ == "__main__":
    main()
