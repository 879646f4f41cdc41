"""Substitutions for the tests that run merged code. All of them work in the test's own folder."""

from pathlib import Path

config = globals()["config"]
inputs = Path(config.test_source_root) / "Inputs"
config.environment["CPATH"] = str(inputs)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

same_output = "./program > actual && diff expected actual"
# In front, since they use the common ones.
config.substitutions[:0] = [
    ("%{fresh}", "rm -rf %t && mkdir -p %t && cd %t"),
    ("%{inputs}", f"'{inputs}'"),
    # Ends a clang command: builds the unmerged program and records what it prints.
    ("%{record}", "-fuse-ld=lld -o plain && ./plain > expected"),
    # Ends a clang command: builds the program, which must print the same.
    ("%{compare}", f"-fuse-ld=lld -o program && {same_output}"),
    # The same for a tailor-cc command.
    ("%{run}", f"-ftailor-report=report.json -o program && {same_output}"),
    ("%{merge}", "%tailor merge -o merged.ll --report report.json"),
    # Takes the prefixes of the claims to check.
    ("%{expect}", f"%python '{inputs}/check_report.py' report.json %s"),
]
