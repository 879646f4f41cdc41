"""Makes each kind of write fail half-way, and checks that the old file is still whole."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

TAILOR, CC = f"{sys.argv[1]}/tailor", f"{sys.argv[1]}/tailor-cc"
FULL = {"DISK_BYTES": "40"}
KILL = {**FULL, "DISK_KILLS": "1"}


def run(*command, disk=None, **options):
    preload = f"{os.environ.get('LD_PRELOAD', '')} {os.getcwd()}/bad_disk.so"
    env = {**os.environ, "LD_PRELOAD": preload, **disk} if disk else None
    options.setdefault("stderr", subprocess.PIPE)
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, **options)


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


def show():
    result = run(TAILOR, "profile", "show", "--json", "--all", "tailor-profile", check=True)
    return result.stdout, result.stderr


# The trained program ends as it would have, and what it left is not read.
good = run("./trained", "10", check=True)
before = show()
for cause, options in ("No space", {"disk": FULL}), ("too large", {"preexec_fn": limit_files}):
    result = run("./trained", "10", **options)
    assert (result.returncode, result.stdout) == (0, good.stdout), result
    assert "cannot write the profile" in result.stderr and cause in result.stderr, result
reader, writer = os.pipe()
os.close(reader)
assert run("./trained", "10", disk=FULL, stderr=writer).returncode == 0
assert len(os.listdir("tailor-profile")) == 1
assert run("./trained", "10", disk=KILL).returncode == -signal.SIGKILL
assert len(os.listdir("tailor-profile")) == 2 and show() == before

for command in (
    [TAILOR, "merge", "in.bc", "-o", "out/link"],
    [TAILOR, "merge", "in.bc", "-o", "/dev/null", "--report", "out/link"],
    [TAILOR, "profile", "merge", "tailor-profile", "-o", "out/link"],
    [TAILOR, "cost", "in.bc", "-o", "out/link"],
    [CC, "-O2", "in.o", "-o", "linked", "-ftailor-report=out/link"],
):
    for cause, disk in ("No space", FULL), ("Read-only", {"DISK_READ_ONLY": "1"}), (None, KILL):
        shutil.rmtree("out", ignore_errors=True)
        os.mkdir("out")
        Path("out/old").write_text("old")
        os.symlink("old", "out/link")
        result = run(*command, disk=disk)
        assert result.returncode != 0 and Path("out/link").read_text() == "old", result
        if cause:
            assert f"cannot write 'out/link': {cause}" in result.stderr, result
            assert sorted(os.listdir("out")) == ["link", "old"]
        else:
            assert len(os.listdir("out")) == 3, result

result = run(TAILOR, "merge", "in.bc", "-o", "/dev/full")
assert result.returncode == 1 and "No space left on device; make room" in result.stderr, result
