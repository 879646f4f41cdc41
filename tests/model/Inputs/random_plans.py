"""Checks that plans of random compatible choices, in random order, leave a program's output alone.

usage: random_plans.py CLANG TAILOR_CC PLANS SOURCE TRAINING_ARGUMENTS OTHER_ARGUMENTS [FLAG...]
"""

import json
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any


def run(*command: str) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode or result.stderr:
        sys.exit(f"{shlex.join(command)}: status {result.returncode}\n{result.stderr}")
    return result.stdout


def read_report() -> Any:
    return json.loads(Path("report.json").read_text(encoding="utf-8"))


def random_entries(choices: list[Any], generator: random.Random) -> list[Any]:
    """Any of a choice's variants may be left out, as someone who edits a plan would."""
    share = generator.choice([0.5, 1])
    entries: list[Any] = []
    excluded: set[int] = set()
    for index in generator.sample(range(len(choices)), len(choices)):
        if index in excluded or (entries and generator.random() > share):
            continue
        excluded.update(choices[index]["conflicts"])
        entry = choices[index]["entry"]
        count = len(entry["variants"])
        kept = generator.sample(entry["variants"], generator.randint(min(count, 1), count))
        entries.append({**entry, "variants": kept})
    return entries


def main() -> None:
    clang, tailor, plans, source, training, other, *flags = sys.argv[1:]
    inputs = [training.split(), other.split()]
    compiler = [*shlex.split(tailor), "-O2", *flags]
    run(*shlex.split(clang), "-O2", *flags, source, "-lm", "-o", "plain")
    expected = [run("./plain", *arguments) for arguments in inputs]
    shutil.rmtree("training", ignore_errors=True)
    run(*compiler, "-c", source, "-o", "program.o")
    link = [*compiler, "program.o", "-lm", "-o", "program"]
    run(*link, "-ftailor-generate=training")
    run("./program", *inputs[0])

    link += ["-ftailor-use=training", "-ftailor-report=report.json", "-Wl,--save-temps"]
    listing = [*link, "-ftailor-force"]
    run(*listing)
    unlisted = Path("program").read_bytes()
    run(*listing, "-ftailor-choices")
    assert Path("program").read_bytes() == unlisted, "listing the choices changed the program"
    choices = read_report()["choices"]
    assert choices, f"{source} offers nothing to choose"

    for seed in range(int(plans)):
        print(f"{source}: seed {seed}", flush=True)
        entries = random_entries(choices, random.Random(seed))
        plan = {"format": 1, "kind": "plan", "specializations": entries}
        Path("random.plan").write_text(json.dumps(plan, indent=2), encoding="utf-8")
        run(*listing, "-ftailor-plan=random.plan")
        assert len(read_report()["specializations"]) == len(entries)
        run("opt", "-passes=verify", "-disable-output", "program.0.5.precodegen.bc")
        assert [run("./program", *arguments) for arguments in inputs] == expected


if __name__ == "__main__":
    main()
