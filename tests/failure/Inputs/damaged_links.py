"""Links with damage.c preloaded, and checks what is dropped, what is kept and what is printed."""

import json
import os
import re
import subprocess
import sys

BIN, TESTS = sys.argv[1:]
CC = f"{BIN}/tailor-cc"
PROGRAM = f"{TESTS}/Inputs/program.c"
LINK = [CC, "-Werror", "-Wl,--fatal-warnings", "-ftailor-report=report.json", "-o", "program"]
EARLY = [*LINK, "-Oz", "size.o", "-ftailor-no-regions", "-ftailor-no-branches"]
MERGE = [*EARLY, "-ftailor-no-backend"]
PARTS = [*LINK, "-Oz", "size.o", "-ftailor-force", "-ftailor-effort=1", "-ftailor-no-backend"]
BACKEND = [*EARLY, "-ftailor-force"]
TRAIN = [*LINK, "-O2", "speed.o", "-ftailor-generate=profile"]
USE = [*LINK, "-O2", "speed.o", "-ftailor-use=profile", "-ftailor-no-merge", "-ftailor-no-backend"]


def run(*command, env=None):
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert result.returncode == 0, (command, result.stderr)
    return result


def damaged(command, at, how, to=""):
    preload = f"{os.environ.get('LD_PRELOAD', '')} {os.getcwd()}/damage.so"
    damage = {"LD_PRELOAD": preload, "DAMAGE_AT": at, "DAMAGE_HOW": how, "DAMAGE_TO": to}
    warnings = run(*command, env={**os.environ, **damage}).stderr
    with open("report.json") as file:
        return warnings, json.load(file)


def check(command, at, how, step, scope, to=""):
    warnings, report = damaged(command, at, how, to)
    found = [(entry["step"], entry["scope"]) for entry in report.get("dropped", [])]
    assert (step, scope) in found, (at, found)
    assert warnings.count("tailor: warning: dropped ") == len(found), warnings
    assert run("./program", "10").stdout == EXPECTED, at
    return warnings, report


def merged(report):
    return sorted(merge["functions"][0] for merge in report["merges"])


run(CC, "-O0", PROGRAM, "-o", "plain")
EXPECTED = run("./plain", "10").stdout
run(CC, "-Oz", "-g", "-c", PROGRAM, "-o", "size.o")
run(CC, "-O2", "-g", "-c", PROGRAM, "-o", "speed.o")
ONE, TRIAL, STEP = "transformation", "trial", "step"

# A call site. Only the guilty merge goes, and the advice holds.
SITE = "call mix_a.merged* main"
warnings, report = check(MERGE, SITE, "value", "merge", ONE)
assert merged(report) == ["same_a", "show_a"], merged(report)
assert [entry["functions"] for entry in report["dropped"]] == [["mix_a", "mix_b"]]
assert "dropped a merge of mix_a, mix_b" in warnings and "does not dominate" in warnings
reproduces, *avoids = re.findall(r"-ftailor-[^ ,\n]+", warnings)
assert damaged([*MERGE, reproduces], SITE, "value")[0] == warnings
assert len(avoids) == 3
for flag in avoids:
    assert damaged([*MERGE, flag], SITE, "value")[0] == "", flag

# Stubs, with broken debug information; then a fault that strikes twice.
check(MERGE, "call mix_a.merged* mix_a", "debug", "merge", ONE)
run("llvm-dwarfdump", "--verify", "program")
assert merged(check(MERGE, "name - *.merged*", "attribute", "merge", ONE)[1]) == ["same_a"]
check(MERGE, "convention plain ", "attribute", "merge", TRIAL)
check(MERGE, "delete - same_b", "value", "merge", ONE, to="main")
check(MERGE, "delete - twin_b", "value", "twins", ONE, to="main")
check(MERGE, "add frame-pointer main", "attribute", "frame-pointers", STEP)

REGIONS = [*PARTS, "-ftailor-no-branches"]
check(REGIONS, "call *.region.* sides", "attribute", "regions", ONE)
# After three, the rest of the step goes too.
check(REGIONS, "call *.region.* *", "attribute", "regions", STEP)
check([*PARTS, "-ftailor-no-regions"], "branch - twin_a", "attribute", "branches", ONE)
check(BACKEND, "convention special ?*", "attribute", "conventions", STEP)
check(BACKEND, "remove frame-pointer sides", "attribute", "frames", STEP)

check(TRAIN, "call tailor.probe* main", "value", "instrument", STEP)
run(*TRAIN)
run("./program", "10")
check(USE, "remove function-inline-threshold *", "attribute", "attach", STEP, to="main")
check(USE, "compare - digits", "value", "specialize", ONE)
check([*USE, "-ftailor-force"], "name - same_a.specialized*", "value", "specialize", ONE)
check(USE, "add optsize rare", "attribute", "cold", STEP)

# A command on IR, and inlining by size.
INLINE = f"{TESTS}/../shrink/inline.c"
run("clang", "-Oz", "-c", "-emit-llvm", f"-I{TESTS}/../Inputs", INLINE, "-o", "in.bc")
command = [f"{BIN}/tailor", "merge", "in.bc", "-o", "out.bc", "--report", "report.json"]
warnings, report = damaged(command, "delete - small", "attribute", to="main")
assert [entry["step"] for entry in report["dropped"]] == ["inline"], report
assert " --bisect=" in warnings, warnings
run("clang", "in.bc", "-o", "before")
run("clang", "out.bc", "-o", "after")
assert run("./before").stdout == run("./after").stdout
