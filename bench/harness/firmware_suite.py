"""The freestanding programs: a library, a driver and our start-up, on Debian's picolibc."""

import re
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from .checks import fingerprint, output_of, require
from .recipe import WORKLOADS, Check, Recipe
from .suites import MAIN

_HOSTED = {recipe.name: recipe for recipe in MAIN}


def _bzip2(program: Path, tree: Path) -> bytes:
    packed = output_of(program, stdin=(tree / "sample1.ref").read_bytes())
    require(packed == (tree / "sample1.bz2").read_bytes(), "sample1.bz2")
    return fingerprint(packed) + fingerprint(
        output_of(program, stdin=(tree / "sample3.ref").read_bytes()))


def _zlib(program: Path, tree: Path) -> bytes:
    text = (tree / "zlib.h").read_bytes()
    streams = rest = output_of(program, stdin=text)
    for level in range(10):
        reader = zlib.decompressobj()
        try:
            found = reader.decompress(rest)
        except zlib.error:
            found = b""
        require(found == text, f"a stream at level {level} that Python can read")
        rest = reader.unused_data
    return fingerprint(streams)


def _lua(program: Path, tree: Path) -> bytes:
    output = output_of(program, stdin=(WORKLOADS / "exercise.lua").read_bytes())
    require(output.endswith(b"all passed\n"), "every assertion to pass")
    return output + output_of(program, stdin=b"x = = 1", status=1)


def _mbedtls(program: Path, tree: Path) -> bytes:
    output = output_of(program)
    require(output.count(b"passed") > 50, "dozens of known-answer tests to pass")
    require(len(re.findall(rb"subject name.*CN=localhost", output)) == 2, "two certificates")
    return output


def _tinyxml2(program: Path, tree: Path) -> bytes:
    document = (tree / "resources" / "dream.xml").read_bytes()
    output = output_of(program, stdin=document)
    count = len(list(ElementTree.fromstring(document).iter()))
    require(f'<PLAY count="{count}">'.encode() in output, f"{count} elements")
    require(b"Error=XML_ERROR" in output, "a syntax error")
    return fingerprint(output)


def _firmware(name: str, check: Check, sources: str, own: str, flags: str = "",
              exclude: str = "") -> Recipe:
    # A hosted recipe of the same name shares the source tree, and so must prepare it alike.
    return replace(
        _HOSTED.get(name, Recipe(name)), check=check, sources=sources, exclude=exclude,
        own_sources=" ".join(f"firmware/{file}"
                             for file in f"firmware.h firmware.ld start.c {own}".split()),
        flags=f"-DNDEBUG -Itailor-bench {flags}", libraries="-lc -lgcc")


FIRMWARE_SUITES: dict[str, tuple[Recipe, ...]] = {"main": (
    _firmware("zlib", _zlib, "*.c", "zlib_firmware.c", "-I. -DNO_GZIP", exclude="gz*.c"),
    _firmware("bzip2", _bzip2,
              "blocksort.c huffman.c crctable.c randtable.c compress.c decompress.c bzlib.c",
              "bzip2_firmware.c", "-I. -DBZ_NO_STDIO"),
    _firmware("lua5.4", _lua, "src/*.c", "lua_firmware.c", "-Isrc",
              exclude="src/lua.c src/luac.c src/linit.c src/liolib.c src/loslib.c src/loadlib.c"),
    _firmware("mbedtls", _mbedtls, "library/*.c", "mbedtls_firmware.c mbedtls_firmware.h",
              "-Iinclude -Ilibrary -DMBEDTLS_CONFIG_FILE=<mbedtls_firmware.h>",
              exclude="library/psa_*.c library/ssl_*.c"),
    # ANDROID_NDK makes it include C's headers instead of C++'s.
    _firmware("tinyxml2", _tinyxml2, "tinyxml2.cpp", "tinyxml2_firmware.cc new",
              "-I. -DANDROID_NDK"),
)}
