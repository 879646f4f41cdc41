"""Fetches Debian packages without root and without touching the system's apt state."""

import shutil
from pathlib import Path

from .cache import locked
from .process import BenchError, run_ok

RELEASE = "bookworm"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def _source_lines(kind: str, folder: Path) -> str:
    """Turns the mirrors that this machine uses for the release into deb or deb-src lines."""
    targets = run_ok(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)",
                      f"Release: {RELEASE}", "Component: main"], folder)
    mirrors = sorted(set(targets.stdout.decode().split()))
    if not mirrors:
        raise BenchError(f"apt has no source for Debian {RELEASE} main; add one and run again")
    return "".join(f"{kind} [signed-by={KEYRING}] {uri} {RELEASE} main\n" for uri in mirrors)


def _download(kind: str, verb: str, package: str, apt_state: Path) -> Path:
    """Runs `apt-get VERB` in an empty folder and returns that. The caller locks `apt_state`."""
    apt = ["apt-get", "-qq",
           "-o", f"Dir::Etc::SourceList={apt_state / 'sources.list'}",
           "-o", "Dir::Etc::SourceParts=-",
           "-o", f"Dir::State::Lists={apt_state / 'lists'}",
           "-o", f"Dir::Cache={apt_state / 'cache'}"]
    download = apt_state / "download"
    shutil.rmtree(download, ignore_errors=True)
    for folder in (apt_state / "lists" / "partial", apt_state / "cache", download):
        folder.mkdir(parents=True, exist_ok=True)
    (apt_state / "sources.list").write_text(_source_lines(kind, apt_state))
    run_ok([*apt, "update", "--error-on=any", "--no-list-cleanup"], apt_state)
    run_ok([*apt, verb, f"{package}/{RELEASE}"], download)
    return download


def fetch_source(package: str, apt_state: Path, destination: Path) -> str:
    """Unpacks the patched source as `destination` and returns its Debian version."""
    with locked(apt_state):
        download = _download("deb-src", "source", package, apt_state)
        [tree] = (path for path in download.iterdir() if path.is_dir())
        [description] = download.glob("*.dsc")
        shutil.rmtree(destination, ignore_errors=True)
        tree.rename(destination)
        return description.stem.partition("_")[2]


def fetch_files(package: str, apt_state: Path, destination: Path) -> None:
    """Unpacks a binary package as `destination`, unless that exists. Nothing is installed."""
    with locked(apt_state):
        if not destination.exists():
            download = _download("deb", "download", package, apt_state)
            [archive] = download.glob("*.deb")
            run_ok(["dpkg-deb", "--extract", archive, "files"], download)
            destination.parent.mkdir(parents=True, exist_ok=True)
            (download / "files").rename(destination)
