"""Substitutions for tests that train a program and check what it recorded."""

config = globals()["config"]
root = config.test_source_root

# They come first, because they contain other substitutions.
config.substitutions[:0] = [
    ("%{train}", f"%tailor-cc -O2 -ftailor-generate -I '{root}/../include'"),
    ("%{show}", "%tailor profile show --json --all"),
    ("%{sites}", f"%python '{root}/Inputs/sites.py'"),
]
