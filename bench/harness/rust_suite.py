"""The Rust program of the size benchmark: its check, and the run whose instructions are counted."""

import json
import re
import shutil
from pathlib import Path

from .checks import fingerprint, output_of, require
from .recipe import Program, Recipe
from .speed_inputs import Run

# The same patterns mean the same to Python.
PATTERNS = ("ripgrep", "(?i)unicode|utf-?(8|16)", r"^\s*pub fn [a-z_]+\(", r"[0-9]+\.[0-9]+.*\)$",
            r"--(?:[a-z]+-){2}[a-z]+")


def _search(program: Path, *arguments: str, status: int = 0) -> bytes:
    return output_of(program, "--no-config", "--no-ignore-parent", "--no-ignore-global",
                     *arguments, status=status)


def _check_matches(program: Path) -> bytes:
    texts = {str(path.relative_to(program.parent)): path.read_text()
             for path in sorted(program.parent.glob("corpus/**/*")) if path.is_file()}
    log = b""
    for pattern in PATTERNS:
        wanted = sorted(f"{name}:{number}:{line}" for name, text in texts.items()
                        for number, line in enumerate(text.split("\n"), 1)
                        if re.search(pattern, line))
        require(wanted, f"the corpus to hold {pattern}")
        for mode in ("-j1", "-j4", "--mmap"):
            found = _search(program, "-n", mode, "-e", pattern, "corpus").decode().splitlines()
            require(sorted(found) == wanted, f"the lines that Python finds for {pattern}, {mode}")
        for style in ("--color=always -C2 --heading", "-o -b --column", "-r <$0> -w", "-c -v"):
            log += fingerprint(
                _search(program, "--sort=path", *style.split(), "-e", pattern, "corpus"))
    return log


def _check_formats(program: Path) -> bytes:
    folder = program.parent
    (folder / "wide.txt").write_text("thé\ncafé\n", encoding="utf-16")
    (folder / "japanese.txt").write_text("東京\n大阪\n", encoding="shift_jis")
    require(_search(program, "-i", "CAFÉ", "wide.txt").decode() == "café\n", "UTF-16 to be read")
    require(_search(program, "-Esjis", r"大\p{Han}", "japanese.txt").decode() == "大阪\n",
            "Shift JIS to be read")
    require(_search(program, "-Uc", r"é\ncaf", "wide.txt") == b"1\n", "a match of two lines")
    events = map(json.loads, _search(program, "--json", "f.", "wide.txt").splitlines())
    require([event["data"]["submatches"] for event in events if event["type"] == "match"]
            == [[{"match": {"text": "fé"}, "start": 2, "end": 5}]], "a match in JSON")
    (folder / "corpus/.ignore").write_text("*.rs\n!main.rs\n")
    require(_search(program, "--files", "-g!*.md", "corpus") == b"corpus/core/main.rs\n",
            "ignore rules to hold")
    return _search(program, "--type-list") + _search(program, "--help")


def ripgrep(program: Path, tree: Path) -> bytes:
    corpus = program.parent / "corpus"
    shutil.copytree(tree / "crates/core", corpus / "core")
    for name in ("CHANGELOG.md", "FAQ.md", "GUIDE.md"):
        shutil.copy(tree / name, corpus)
    return (_check_matches(program) + _check_formats(program)
            + _search(program, "absent{9}", "corpus", status=1)
            + _search(program, "(a|b", "corpus", status=2)
            + _search(program, "--colour", "a", "corpus", status=2))


def ripgrep_run(program: Program) -> Run:
    words = ("--no-config", "--no-ignore", "--sort=path", "-n", "-o", r"\w+[_-]\w+|\d+",
             "crates", "tests", "benchsuite")
    return Run(words, program.tree, program.key)


# Debian's crates have other versions than the lock file names, and lack one optional feature.
RIPGREP = Recipe("rg", check=ripgrep, package="rust-ripgrep",
                 prepare="rm Cargo.lock; sed -i '/^simd-accel =/d' Cargo.toml")
