"""Behaviour checks: each tests known facts and returns output to compare between builds."""

import bz2
import hashlib
import json
import re
import shutil
from pathlib import Path

from .process import BenchError, run
from .recipe import WORKLOADS

TIMEOUT_SECONDS = 120


def require(holds: object, fact: str) -> None:
    if not holds:
        raise BenchError(f"expected {fact}")


def output_of(program: Path, *arguments: str | Path, stdin: bytes = b"", status: int = 0,
              cwd: Path | None = None) -> bytes:
    # A relative name keeps the scratch folder's out of the output.
    name: str | Path = program if cwd else f"./{program.name}"
    finished = run([name, *arguments], cwd or program.parent, stdin, TIMEOUT_SECONDS)
    require(finished.status == status, f"exit status {status}, got {finished.problem()}")
    return finished.stdout + finished.stderr


def fingerprint(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode() + b"\n"


def bzip2(program: Path, tree: Path) -> bytes:
    for level in (1, 2, 3):
        text = (tree / f"sample{level}.ref").read_bytes()
        packed = (tree / f"sample{level}.bz2").read_bytes()
        require(output_of(program, f"-{level}", stdin=text) == packed, f"sample{level}.bz2")
        for mode in ("-d", "-ds"):
            require(output_of(program, mode, stdin=packed) == text, f"sample{level}.ref")
    text = (tree / "manual.ps").read_bytes()
    (program.parent / "manual").write_bytes(text)
    log = output_of(program, "-9", "-vv", "manual")
    packed = (program.parent / "manual.bz2").read_bytes()
    require(bz2.decompress(packed) == text, "an archive that libbz2 can read")
    return log + fingerprint(packed) + output_of(program, "-t", stdin=packed[:-99], status=2)


def lua(program: Path, tree: Path) -> bytes:
    output = output_of(program, "-", stdin=(WORKLOADS / "exercise.lua").read_bytes())
    require(output.endswith(b"all passed\n"), "every assertion to pass")
    return output + output_of(program, "-e", "x = = 1", status=1)


def sqlite(program: Path, tree: Path) -> bytes:
    script = (WORKLOADS / "exercise.sql").read_bytes()
    output = output_of(program, "-init", "/dev/null", "-batch", "-bail", "test.db", stdin=script)
    for fact in re.findall(rb"^-- expect: (.*)$", script, re.MULTILINE):
        require(fact in output.splitlines(), fact.decode())
    refusal = output_of(program, "-init", "/dev/null", "test.db",
                        "INSERT INTO number(n) VALUES (1)", status=19)
    return output + refusal


def tinyxml2(program: Path, tree: Path) -> bytes:
    shutil.copytree(tree / "resources", program.parent / "resources")
    output = output_of(program)
    require(re.search(rb"Pass [1-9]\d\d+, Fail 0\n", output), "hundreds of passes, no failure")
    return re.sub(rb"[\d.]+ milli-seconds", b"", output)


def jsoncpp(program: Path, tree: Path) -> bytes:
    output = output_of(program)
    require(re.search(rb"All [1-9]\d\d+ tests passed", output), "all tests to pass")
    return output


def ninja(program: Path, tree: Path) -> bytes:
    folder = program.parent
    shutil.copy(WORKLOADS / "exercise.ninja", folder / "build.ninja")
    for name in ("a", "b", "header"):
        (folder / f"{name}.in").write_text(f"{name}\n")
    log = output_of(program, "-n", "out/b") + output_of(program, "-j1")
    require((folder / "out/all").read_text() == "A\nHEADER\nB\nHEADER\nlate\n", "a full build")
    require(b"no work to do" in output_of(program), "nothing to do after a build")
    for tool in ("targets all", "commands", "query out/all", "rules", "inputs out/all",
                 "missingdeps", "recompact", "restat"):
        log += output_of(program, "-t", *tool.split())
    require(b"header.in" in output_of(program, "-t", "deps"), "a recorded dependency")
    require(len(json.loads(output_of(program, "-t", "compdb", "upper"))) == 2, "two commands")
    (folder / "out/b").unlink()
    log += output_of(program, "-j1", "-v")
    require((folder / "out/b").exists(), "a missing output to be rebuilt")
    log += output_of(program, "broken", status=1) + output_of(program, "out/al", status=1)
    log += output_of(program, "-t", "clean")
    require(not (folder / "out/all").exists(), "clean to remove the outputs")
    return log


def re2(program: Path, tree: Path) -> bytes:
    output = output_of(program)
    require(output.endswith(b"\n0 failures\n"), "no failures")
    return output


def cppcheck(program: Path, tree: Path) -> bytes:
    for name in ("cfg", "samples", "test"):
        (program.parent / name).symlink_to(tree / name)
    options = ("-q", "--enable=style", "--inconclusive")
    samples = sorted(tree.glob("samples/*/bad.c*"))
    require(samples, "cppcheck's samples")
    for bad in samples:
        # The rest of out.txt was written by an older version, on Windows.
        first_line = bad.with_name("out.txt").read_text().splitlines()[0]
        wanted = re.sub(r".*?:(\d+):.*\[(\w+)\]", r"\1 \2", first_line)
        found = output_of(program, *options, "--template={line} {id}", bad.relative_to(tree))
        require(wanted in found.decode().splitlines(), f"{wanted} in {bad.parent.name}")
        good = bad.with_stem("good").relative_to(tree)
        require(not output_of(program, *options, good), f"no finding in {good}")
    findings = output_of(program, *options, "--library=posix", "--xml", "test/cfg/posix.c",
                         "test/cfg/std.cpp")
    require(findings.count(b"<error ") > 100, "the defects planted in test/cfg")
    return findings + output_of(program, "--errorlist")


def lz4(program: Path, tree: Path) -> bytes:
    text = b"".join(path.read_bytes() for path in sorted(tree.glob("lib/*.[ch]")))
    log = packed = b""
    for options in ("-l", "--fast=3", "-1", "-4 -B4 -BD", "-9 -BX", "-12"):
        packed = output_of(program, "-c", "-q", *options.split(), stdin=text)
        require(len(packed) < len(text) / 2, f"{options} to halve C source")
        require(output_of(program, "-dcq", stdin=packed) == text, f"a round trip with {options}")
        log += fingerprint(packed)
    damaged = run([program, "-dc"], program.parent, packed[:-4] + b"oops", TIMEOUT_SECONDS)
    require(damaged.status > 0 and b"Checksum" in damaged.stderr, "a bad checksum to be noticed")
    return log


def mawk(program: Path, tree: Path) -> bytes:
    for name in ("test", "examples"):
        shutil.copytree(tree / name, program.parent / name)
    tests = output_of(Path("/bin/sh"), "mawktest", cwd=program.parent / "test")
    require(b"general stress test" in tests and b"?? fail" not in tests, "mawktest to pass")
    return output_of(program, "-f", "test/wfrq0.awk", tree / "CHANGES")


def muparser(program: Path, tree: Path) -> bytes:
    output = output_of(program)
    require(re.search(rb"Test passed \([1-9]\d\d+ expressions\)", output), "all tests to pass")
    return output


def yaml_cpp(program: Path, tree: Path) -> bytes:
    require(output_of(program, stdin=b"a:   [1,2 ,  {b:  'c'}]") == b"a: [1, 2, {b: c}]\n",
            "flow style in normal form")
    document = (WORKLOADS / "exercise.yaml").read_text()
    output = output_of(program, stdin=document.encode())
    require(b"folded into one line" in output and "café".encode() in output, "decoded scalars")
    require(output_of(program, stdin=document.encode("utf-16")) == output, "the same from UTF-16")
    error = output_of(program, stdin=b"a: [1, 2\nb: }")
    require(b"error at line 2" in error, "a syntax error")
    return output + error
