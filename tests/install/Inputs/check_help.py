"""Usage: check_help.py TREE CHECKOUT

Every command has examples and a version, and every command and option that a help text lists is
in the man page, as groff shows it, and is offered by bash's completion.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

tree, checkout = sys.argv[1:]
os.environ["PATH"] = f"{tree}/bin:{os.environ['PATH']}"


def run(*command):
    result = subprocess.run(command, check=True, capture_output=True, text=True)
    assert not result.stderr, (command, result.stderr)
    return result.stdout


def page(program):
    return run("groff", "-man", "-ww", "-Tascii", "-P-cbou", f"{tree}/share/man/man1/{program}.1")


def complete(*words):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _tailor; printf '%s\\n' "${COMPREPLY[@]}" """
    return run("bash", "-c", script, f"{checkout}/completion/tailor.bash", *words).split()


def check_page(text, shown):
    assert "\nExamples:\n" in text, text
    options = re.findall(r"^  (-[^ =]+=?)", text, re.M)
    for option in options:
        assert re.search(f"^ +{re.escape(option)}", shown, re.M), option
    return options


overview = run("tailor", "--help")
commands = re.findall(r"^  (\w+)", overview.split("Commands:")[1].split("\n\n")[0], re.M)
assert "merge" in commands and complete("tailor", "") == commands

shown = page("tailor")
version = run("tailor", "--version")
for command in [*commands, "model collect"]:
    words = ["tailor", *command.split()]
    assert f"\nTAILOR {command.upper()}\n" in shown, command
    assert run(*words, "--version") == version, command
    assert complete(*words, "-") == check_page(run(*words, "--help"), shown), command

for program in ("tailor-cc", "tailor-c++"):
    assert complete(program, "-") == check_page(run(program, "--tailor-help"), page(program))
wrapper_help = run("tailor-cc", "--tailor-help")
for source in Path(checkout, "src/cc").glob("*.c"):
    for option in re.findall(r'"(--tailor-[a-z-]+)', source.read_text()):
        assert f"\n  {option}" in wrapper_help, option
assert "--train" in check_page(run("cargo-tailor", "tailor", "--help"), page("cargo-tailor"))
assert complete("cargo-tailor", "") == ["build"]
assert complete("cargo-tailor", "build", "--s") == ["--size", "--speed"]
assert complete("cargo-tailor", "build", "-f") == complete("tailor-cc", "-f")

assert complete("tailor", "profile", "") == ["merge", "show"]
assert complete("tailor", "merge", "a.bc", "--goal", "s") == ["size", "speed"]
assert complete("tailor-cc", "-ftailor-goal", "=", "si") == ["size"]
assert complete("tailor", "merge", "a.bc", "") == []
assert complete("tailor", "build", "--", "make", "-") == []
