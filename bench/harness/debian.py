"""Fetches Debian source packages without root and without touching the system's apt state."""

import shutil
from pathlib import Path

from .cache import locked
from .process import BenchError, run_ok

RELEASE = "bookworm"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def _source_lines(folder: Path) -> str:
    """Turns the mirrors that this machine uses for the release into deb-src lines."""
    targets = run_ok(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)",
                      f"Release: {RELEASE}", "Component: main"], folder)
    mirrors = sorted(set(targets.stdout.decode().split()))
    if not mirrors:
        raise BenchError(f"apt has no source for Debian {RELEASE} main; add one and run again")
    return "".join(f"deb-src [signed-by={KEYRING}] {uri} {RELEASE} main\n" for uri in mirrors)


def fetch_source(package: str, apt_state: Path, destination: Path) -> str:
    """Unpacks the patched source as `destination` and returns its Debian version."""
    apt = ["apt-get", "-qq",
           "-o", f"Dir::Etc::SourceList={apt_state / 'sources.list'}",
           "-o", "Dir::Etc::SourceParts=-",
           "-o", f"Dir::State::Lists={apt_state / 'lists'}",
           "-o", f"Dir::Cache={apt_state / 'cache'}"]
    with locked(apt_state):
        download = apt_state / "download"
        shutil.rmtree(download, ignore_errors=True)
        for folder in (apt_state / "lists" / "partial", apt_state / "cache", download):
            folder.mkdir(parents=True, exist_ok=True)
        (apt_state / "sources.list").write_text(_source_lines(apt_state))
        run_ok([*apt, "update", "--error-on=any"], apt_state)
        run_ok([*apt, "source", f"{package}/{RELEASE}"], download)
        [tree] = (path for path in download.iterdir() if path.is_dir())
        [description] = download.glob("*.dsc")
        shutil.rmtree(destination, ignore_errors=True)
        tree.rename(destination)
        return description.stem.partition("_")[2]
