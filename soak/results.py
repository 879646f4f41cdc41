"""The results of a run: a line for each program, in a file for each LLVM and kind of LTO."""

import json
import threading
from collections import Counter
from pathlib import Path
from typing import Any

from bench.harness.cache import digest_files

from .trial import ROOT, Tools

Record = dict[str, Any]

FORMAT = 1
# What Tailor does on every target and LLVM version. The rarest is in about one program of 80.
USUAL_KINDS = ["merges/identical", "merges/constants", "merges/aligned", "rewrites/region",
               "rewrites/branches", "rewrites/inline", "specializations/call",
               "specializations/loop", "specializations/load", "specializations/constants"]
PROGRAMS_FOR_ALL_KINDS = 1000


def read(path: Path) -> dict[int, Record]:
    """The records of the build that was tested last, by seed. A kill may leave half a line."""
    lines = path.read_text().splitlines() if path.exists() else []
    records = [json.loads(line) for line in lines if line.endswith("}}")]
    return {record["seed"]: record for record in records
            if record["format"] == FORMAT and record["build"] == records[-1]["build"]}


class Journal:
    """Results hold while neither Tailor nor the generators change."""

    def __init__(self, folder: Path, tools: Tools):
        self.path = folder / f"{tools.name}.jsonl"
        files = [*tools.bin.iterdir(), *(tools.bin.resolve().parent / "lib" / "tailor").rglob("*"),
                 *(ROOT / "soak").iterdir(), *(ROOT / "tests" / "Inputs").glob("random_program.*")]
        self.build = digest_files(sorted(path for path in files if path.is_file()))
        self.done = {seed for seed, record in read(self.path).items()
                     if record["build"] == self.build and record["verdict"] != "failed"}
        self.lock = threading.Lock()

    def add(self, record: Record, kinds: Counter[str]) -> None:
        line = json.dumps({"format": FORMAT, "build": self.build, **record, "kinds": kinds})
        with self.lock, self.path.open("a") as file:
            file.write(f"\n{line}")


def summarize(folder: Path, expected_kinds: list[str]) -> bool:
    """Prints what all the runs in the folder found, and returns whether that is a pass."""
    runs = {path.stem: list(read(path).values()) for path in sorted(folder.glob("llvm-*.jsonl"))}
    records = [record for run in runs.values() for record in run]
    compared = [record for record in records if record["verdict"] != "endless"]
    failed = [record for record in records if record["verdict"] == "failed"]
    kinds: dict[str, Counter[str]] = {
        name: sum((Counter(record["kinds"]) for record in run), Counter())
        for name, run in runs.items()}
    sorts = {name: Counter(record["sort"] for record in run if record["verdict"] != "endless")
             for name, run in runs.items()}
    for title, counts in (("Programs", sorts), ("Transformations", kinds)):
        print(f"{title:28}", *(f"{name:>12}" for name in runs))
        for row in sorted(set().union(*counts.values())):
            print(f"  {row:26}", *(f"{counts[name][row]:12}" for name in runs))
    missing = [f"{kind} with {name}" for name, run in runs.items() for kind in expected_kinds
               + USUAL_KINDS * (len(run) >= PROGRAMS_FOR_ALL_KINDS) if not kinds[name][kind]]
    for kind in missing:
        print(f"Never exercised: {kind}")
    for record in failed:
        print(f"Failed: {record['command']}")
    print(f"{len(failed)} of {len(compared)} programs failed;",
          f"{sum(count.total() for count in kinds.values())} transformations;",
          f"{sum(record['sanitized'] for record in compared)} checked for undefined behaviour;",
          f"{len(records) - len(compared)} endless csmith programs left out;",
          f"{sum(record['cpu_seconds'] for record in records):.0f} CPU seconds")
    return bool(compared) and not failed and not missing
