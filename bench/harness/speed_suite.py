"""The speed benchmark's programs, what each is trained on, and what is measured.

No measured input is trained or tuned on. Its size is set for a run of at least 0.2 s, and that of
the input for tuning for 60 to 100 ms.
"""

from dataclasses import dataclass, replace
from enum import Enum

from .recipe import Recipe
from .speed_inputs import Arguments, Excerpt, Image, Joined, Photograph, Script, Sound, Text, Video
from .suites import HELD_OUT, MAIN


class Group(str, Enum):
    SUITE = "suite"
    KERNEL = "kernel"
    GUARD_MISS = "guard-miss"


@dataclass(frozen=True)
class Subject:
    """A program with its two training runs, and the run that tuning times."""
    recipe: Recipe
    training: tuple[Arguments, Arguments]
    tuning: Arguments


@dataclass(frozen=True)
class Workload:
    name: str
    group: Group
    subject: Subject
    arguments: Arguments


def _driver(name: str) -> str:
    return f"speed/{name}.c speed/driver.h"


def c_files(folder: str, names: str) -> str:
    return " ".join(f"{folder}/{name}.c" for name in names.split())


_SIZE_RECIPES = {recipe.name: recipe for recipe in (*MAIN, *HELD_OUT)}

SPEEX = Recipe(
    "speex",
    prepare=r"sed -E 's/@INCLUDE_STDINT@/#include <stdint.h>/; s/@SIZE(..)@/int\1_t/; "
            r"s/@USIZE(..)@/uint\1_t/' include/speex/speex_config_types.h.in "
            ">include/speex/speex_config_types.h",
    sources=c_files("libspeex", "*_table* bits cb_search filters lpc lsp ltp modes modes_wb "
                                "nb_celp quant_lsp sb_celp speex speex_callbacks vbr vq window"),
    own_sources=_driver("speex_driver"),
    flags="-DFLOATING_POINT -DVAR_ARRAYS -DEXPORT= -Iinclude", libraries="-lm")


NETPBM_LIBRARY = " ".join([
    c_files("lib", "colorname fileio libpam libpamcolor libpammap libpamn libpamread libpamwrite "
                   "libpbm[123] libpgm[12] libpm libpnm[123] libppm[12] libppmcolor pmfileio"),
    c_files("lib/util", "io mallocvar nstring shhopt token vasprintf")])


def _netpbm(name: str) -> Recipe:
    return Recipe(
        name, package="netpbm-free",
        prepare="cp config.mk.in config.mk; make pm_config.h version.h; make -C lib compile.h; "
                "mkdir -p include/netpbm; "
                "cp pm_config.h version.h lib/*.h lib/util/*.h include/netpbm",
        sources=f"editor/{name}.c {NETPBM_LIBRARY}",
        flags="-DNDEBUG -I. -Iinclude -Iinclude/netpbm", libraries="-lm")


def _stb(name: str, driver: str) -> Recipe:
    return Recipe(name, package="libstb", own_sources=_driver(driver), flags="-DNDEBUG -I.",
                  libraries="-lm")


ZLIB = Recipe(
    "zlib", sources="*.c test/minigzip.c", exclude="compress.c infback.c uncompr.c",
    flags="-DHAVE_UNISTD_H -D_LARGEFILE64_SOURCE=1 -I.")
X264 = Recipe(
    "x264",
    prepare="./configure --disable-asm --bit-depth=8 --disable-cli --disable-opencl "
            "--disable-thread --enable-static",
    sources="common/*.c encoder/*.c",
    exclude="common/opencl.c common/*thread*.c encoder/rdo.c encoder/slicetype*.c",
    own_sources=_driver("x264_driver"),
    flags="-std=gnu99 -D_GNU_SOURCE -DHIGH_BIT_DEPTH=0 -DBIT_DEPTH=8 -I.", libraries="-lm")
FLAC = Recipe(
    "flac",
    sources=c_files("src/libFLAC", "bitmath bitreader bitwriter cpu crc fixed float format lpc md5 "
                                   "memory stream_decoder stream_encoder stream_encoder_framing "
                                   "window"),
    own_sources=_driver("flac_driver"),
    flags='-DNDEBUG -DFLAC__NO_ASM -DFLAC__HAS_OGG=0 -DPACKAGE_VERSION="bench" -DHAVE_LROUND=1 '
          "-DHAVE_STDINT_H -DHAVE_INTTYPES_H -DHAVE_FSEEKO -DHAVE_BSWAP16 -DHAVE_BSWAP32 "
          "-DENABLE_64_BIT_WORDS=1 -Iinclude -Isrc/libFLAC/include",
    libraries="-lm")
OPUS = Recipe(
    "opus",
    sources="celt/*.c silk/*.c silk/float/*.c "
            + c_files("src", "analysis mlp mlp_data opus opus_decoder opus_encoder repacketizer"),
    exclude="celt/opus_custom_demo.c", own_sources=_driver("opus_driver"),
    flags="-DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINT -DHAVE_LRINTF -Iinclude -Icelt -Isilk "
          "-Isilk/float",
    libraries="-lm")
# Lua seeds its hashes and its sort from addresses and the clock, so no two runs would be alike.
LUA = replace(_SIZE_RECIPES["lua5.4"],
              flags=_SIZE_RECIPES["lua5.4"].flags + " -Dluai_makeseed(L)=0 -Dl_randomizePivot()=0")
SQLITE = replace(_SIZE_RECIPES["sqlite3"], sources="sqlite3.c",
                 own_sources=_driver("sqlite_driver"), flags="-I.")

# For the first training run, the second, and the measured run.
PHOTOS = ("chelsea.png", "coffee.png", "motorcycle_left.png")
MUSIC = ("introzik.ogg", "frozen-mainzik-2p.ogg", "frozen-mainzik-1p.ogg")
FOLDERS = ("[_c-d]*", "[e-f]*", "[g-z]*")
TUNING_PHOTO = "astronaut.png"

SMALL_IMAGE, LARGE_IMAGE = Image(PHOTOS[0], 902, 600), Image(PHOTOS[1], 1200, 800)
BLUR_3X3 = "-matrix=1,2,1;2,4,2;1,2,1"
BLUR_5X5 = "-matrix=1,4,6,4,1;4,16,24,16,4;6,24,36,24,6;4,16,24,16,4;1,4,6,4,1"

# Text and pixels for the compressors. Nothing is repeated, which would make their work trivial.
SMALL_ARCHIVE = Joined((Text(FOLDERS[0], 200), Image(PHOTOS[0], 451, 300)))
LARGE_ARCHIVE = Joined((Text(FOLDERS[1], 400), Image(PHOTOS[1], 600, 400)))


def _archive(kilobytes: int, retina_rows: int) -> Joined:
    return Joined((Text(FOLDERS[2], kilobytes), Image(PHOTOS[2], 741, 500),
                   Image("retina.jpg", 1411, retina_rows)))


def _tuning_text(kilobytes: int) -> Excerpt:
    """What follows the second training run's text."""
    return Excerpt(Text(FOLDERS[1], 880), 400_000, 1000 * kilobytes)


def _tuning_archive(kilobytes: int, hubble_rows: int) -> Joined:
    return Joined((_tuning_text(kilobytes), Image(TUNING_PHOTO, 512, 300),
                   Image("hubble_deep_field.jpg", 1000, hubble_rows)))


def _workload(recipe: Recipe, settings: Arguments, first: Arguments, second: Arguments,
              tuning: Arguments, measured: Arguments, group: Group = Group.SUITE) -> Workload:
    subject = Subject(recipe, ([*settings, *first], [*settings, *second]), [*settings, *tuning])
    return Workload(recipe.name, group, subject, [*settings, *measured])


def _encoder(recipe: Recipe, settings: Arguments, rate: int, channels: int,
             seconds: tuple[int, int, int], tuning_seconds: int) -> Workload:
    first, second, measured = ([Sound(music, rate, channels, length)]
                               for music, length in zip(MUSIC, seconds))
    second_bytes = 2 * rate * channels
    tuning = Excerpt(Sound(MUSIC[1], rate, channels, 90), 60 * second_bytes,
                     tuning_seconds * second_bytes)
    return _workload(recipe, settings, first, second, [tuning], measured)


PNMCONVOL = _workload(_netpbm("pnmconvol"), [BLUR_3X3, "-normalize"], [SMALL_IMAGE], [LARGE_IMAGE],
                      [Image(TUNING_PHOTO, 1536, 900)], [Image(PHOTOS[2], 2964, 2300)])
PAMSCALE = _workload(_netpbm("pamscale"), ["0.6"], [SMALL_IMAGE], [LARGE_IMAGE],
                     [Image(TUNING_PHOTO, 1536, 900)], [Image(PHOTOS[2], 2964, 1600)])

WORKLOADS = (
    _encoder(SPEEX, ["16000", "8", "3"], 16000, 1, (7, 12, 31), 6),
    PNMCONVOL,
    PAMSCALE,
    _workload(_stb("stb-png", "png_driver"), [], ["9", Photograph(PHOTOS[0])],
              ["8", Photograph(PHOTOS[1])], ["14", Photograph(TUNING_PHOTO)],
              ["18", Photograph(PHOTOS[2])]),
    _workload(_stb("stb-resize", "resize_driver"), ["60"], [SMALL_IMAGE], [LARGE_IMAGE],
              [Image(TUNING_PHOTO, 2048, 1600)], [Image(PHOTOS[2], 3705, 3600)]),
    _workload(_SIZE_RECIPES["lz4"], ["-9", "-c"], [SMALL_ARCHIVE], [LARGE_ARCHIVE],
              [_tuning_archive(440, 300)], [_archive(1800, 1411)]),
    _workload(ZLIB, ["-c"], [SMALL_ARCHIVE], [LARGE_ARCHIVE], [_tuning_archive(440, 300)],
              [_archive(1800, 1411)]),
    _workload(X264, ["medium"], [Video(PHOTOS[0], 176, 144, 12)], [Video(PHOTOS[1], 240, 176, 10)],
              [Video(TUNING_PHOTO, 192, 160, 9)], [Video(PHOTOS[2], 256, 192, 24)]),
    _encoder(FLAC, ["44100", "2", "8"], 44100, 2, (7, 12, 30), 9),
    _encoder(OPUS, ["48000", "2", "96000"], 48000, 2, (5, 8, 25), 7),
    _workload(LUA, [Script("words.lua")], [Text(FOLDERS[0], 200)], [Text(FOLDERS[1], 350)],
              [_tuning_text(150)], [Text(FOLDERS[2], 320)]),
    _workload(_SIZE_RECIPES["bzip2"], ["-9", "-c"], [SMALL_ARCHIVE], [LARGE_ARCHIVE],
              [Joined((_tuning_text(480), Image(TUNING_PHOTO, 512, 200)))],
              [Joined((Text(FOLDERS[2], 1800), Image(PHOTOS[2], 741, 500)))]),
    _workload(SQLITE, [Script("words.sql")], [Text(FOLDERS[0], 150)], [Text(FOLDERS[1], 250)],
              [_tuning_text(200)], [Text(FOLDERS[2], 800)]),

    _workload(Recipe("kmeans", package=None, own_sources=_driver("kmeans")), ["34", "5"],
              ["40", Image(PHOTOS[0], 451, 300)], ["30", Image(PHOTOS[1], 600, 400)],
              ["22", Image(TUNING_PHOTO, 512, 512)], ["53", Image(PHOTOS[2], 741, 500)],
              Group.KERNEL),
    _workload(Recipe("stencil", package=None, own_sources=_driver("stencil")), ["256", "256", "8"],
              ["40", Image(PHOTOS[0], 451, 300)], ["70", Image(PHOTOS[1], 600, 400)],
              ["55", Image(TUNING_PHOTO, 512, 512)], ["280", Image(PHOTOS[2], 741, 500)],
              Group.KERNEL),

    Workload("pnmconvol-5x5", Group.GUARD_MISS, PNMCONVOL.subject,
             [BLUR_5X5, "-normalize", Image(PHOTOS[2], 2223, 1300)]),
    Workload("pnmconvol-grey", Group.GUARD_MISS, PNMCONVOL.subject,
             [BLUR_3X3, "-normalize", Image(PHOTOS[2], 4446, 4200, 1)]),
    Workload("pamscale-grey", Group.GUARD_MISS, PAMSCALE.subject,
             ["0.6", Image(PHOTOS[2], 3705, 3300, 1)]),
)

# Where the values that a profile can find matter most; they have a target of their own.
BEST_CASES = ("speex", "pnmconvol", "pamscale")


def names_in(group: Group) -> list[str]:
    return [workload.name for workload in WORKLOADS if workload.group == group]
