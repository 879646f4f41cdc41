#!/bin/sh
# Usage: package.sh TREE OUT
# Leaves a tarball of a build tree in the folder OUT, and where dpkg's tools are, a .deb.
set -eu
umask 022

tree=$1
out=$(cd "$2" && pwd)
scripts=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

banner=$("$tree/bin/tailor" --version)
version=$(echo "$banner" | cut -d ' ' -f 2)
llvm=$(echo "$banner" | sed 's/.*LLVM \([0-9]*\).*/\1/')
name=tailor-$version-llvm$llvm-$(uname -m)

"$scripts/install.sh" "$tree" "$work/$name" >/dev/null
tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
echo "Wrote $out/$name.tar.gz"

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "No .deb was made: that needs dpkg-dev."
    exit
fi

# Moves the files to where Debian wants them.
arrange() {
    rm usr/lib/tailor/installed-files.txt
    mv usr/share/zsh/site-functions usr/share/zsh/vendor-completions
    gzip -9n usr/share/man/man1/*
    find usr -lname '/usr/*' | while read -r link; do
        ln -sfn "$(realpath -ms --relative-to="/$(dirname "$link")" "$(readlink "$link")")" "$link"
    done
    {
        cat <<END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: Tailor

Files: *
Copyright: The Tailor authors
License: Apache-2.0 with LLVM exception
 The Apache License 2.0 is in /usr/share/common-licenses/Apache-2.0.
 .
END
        sed -n -e 's/^$/./' -e '/LLVM Exceptions/,$s/^/ /p' usr/share/doc/tailor/LICENSE
    } >usr/share/doc/tailor/copyright
    rm usr/share/doc/tailor/LICENSE
}

# dpkg-shlibdeps works only inside a source package.
library_packages() (
    cd "$work"
    printf 'Source: tailor\n\nPackage: tailor\nArchitecture: any\n' >debian/control
    find debian/tailor/usr/bin debian/tailor/usr/lib -type f \( -perm -u+x -o -name '*.so*' \) \
        ! -name '*.sh' -exec dpkg-shlibdeps --warnings=0 -O {} +
)

mkdir -p "$work/debian/tailor/DEBIAN"
cd "$work/debian/tailor"
mv "$work/$name" usr
arrange
libraries=$(library_packages)
architecture=$(dpkg --print-architecture)
cat >DEBIAN/control <<END
Package: tailor
Version: $version+llvm$llvm
Architecture: $architecture
Maintainer: The Tailor authors
Installed-Size: $(du -sk --apparent-size usr | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, clang-$llvm, lld-$llvm, llvm-$llvm
Recommends: libclang-rt-$llvm-dev
Suggests: graphviz, llvm-$llvm-dev, pkgconf
Section: devel
Priority: optional
Description: whole-program optimizer for LLVM
 Tailor is used in place of clang. It merges similar code to make a program
 smaller, specializes hot code on profiled values to make it faster, and
 estimates what code costs without running it.
END
echo "libtailor $llvm tailor (>= $version)" >DEBIAN/shlibs
echo 'activate-noawait ldconfig' >DEBIAN/triggers
find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums

deb=$out/tailor_$version+llvm${llvm}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip -z6 --build . "$deb" >/dev/null
echo "Wrote $deb"
