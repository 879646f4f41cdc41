"""Substitutions for tests that train a program without arguments and specialize it."""

config = globals()["config"]
root = config.test_source_root

# They come first, because they contain other substitutions. Flags and sources follow each.
config.substitutions[:0] = [
    ("%{training}", "rm -rf training && %tailor-cc -O2 -ftailor-generate=training -o trainer"),
    ("%{final}", "%tailor-cc -O2 -ftailor-use=training -ftailor-report=report.json -o program"),
    ("%{specializations}", f"%python '{root}/Inputs/specializations.py' report.json"),
]
