"""The workloads whose timings the default model learns from.

Each is trained on two inputs and timed on a third, for 20 to 40 ms. The speed benchmark measures
none of these inputs. A variant costs a link, so small programs get the most variants.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import cost_suite, speed_suite
from .recipe import Recipe
from .speed_inputs import (Arguments, Excerpt, Image, Input, Joined, Music, Photograph, Script,
                           Sound, Text)
from .speed_suite import BLUR_3X3, BLUR_5X5, FOLDERS, MUSIC, NETPBM_LIBRARY, c_files

# The objects of all its recipes make one program, so that programs can share a library's objects.
Parts = tuple[Recipe, ...]
# For the first training run, the second, and the timed run.
Material = Sequence[Input]


@dataclass(frozen=True)
class Workload:
    name: str
    variants: int
    parts: Parts
    training: Sequence[Arguments]
    timed: Arguments

    @property
    def program(self) -> str:
        return self.parts[0].origin


def _own(name: str) -> str:
    return f"model/{name}.c speed/driver.h"


def _kernel(name: str) -> Parts:
    return (Recipe(name, package=None, own_sources=_own(name)),)


def _driven(library: Recipe, driver: str) -> Parts:
    return library, replace(library, name=driver, package=library.origin, sources="", exclude="",
                            own_sources=_own(f"{driver}_driver"))


def _stb(name: str) -> Parts:
    return (replace(KNOWN["stb-png"][0], name=f"stb-{name}",
                    own_sources=_own(f"stb_{name}_driver")),)


def _netpbm(tool: str) -> Parts:
    base = speed_suite.PAMSCALE.subject.recipe
    more = c_files("lib", "libppmcmap util/rand* util/nsleep")
    return (replace(base, name="libnetpbm", sources=f"{NETPBM_LIBRARY} {more}"),
            replace(base, name=f"netpbm-{tool}", sources=f"editor/{tool}.c"))


KNOWN = {recipe.name: (recipe,)
         for recipe in (*(subject.recipe for subject in cost_suite.SUBJECTS),
                        *(workload.subject.recipe for workload in speed_suite.WORKLOADS))}

KISSFFT = Recipe("kissfft", sources="kiss_fft.c kiss_fftr.c", own_sources=_own("fft_driver"),
                 flags="-DNDEBUG -I.", libraries="-lm")
KISSFFT_FIXED = replace(KISSFFT, name="kissfft-fixed", package="kissfft",
                        flags=KISSFFT.flags + " -DFIXED_POINT=16")
SAMPLERATE = Recipe(
    "libsamplerate", sources="src/*.c", own_sources=_own("samplerate_driver"),
    flags='-DNDEBUG -DPACKAGE="bench" -DVERSION="0" -DHAVE_STDBOOL_H -DENABLE_SINC_FAST_CONVERTER '
          "-DCPU_CLIPS_POSITIVE=0 -DCPU_CLIPS_NEGATIVE=0 -Iinclude", libraries="-lm")
# Its other transform is a copy of KISS FFT, which would then be in two programs.
SPEEXDSP = Recipe(
    "speexdsp", prepare=speed_suite.SPEEX.prepare.replace("speex_config", "speexdsp_config"),
    sources=c_files("libspeexdsp", "fftwrap filterbank mdf preprocess resample smallft"),
    flags="-DFLOATING_POINT -DUSE_SMALLFT -DVAR_ARRAYS -DEXPORT= -Iinclude", libraries="-lm")

# Each run's share of the timed run's size. Sizes differ, so that none passes for an invariant.
SHARES = (0.4, 0.65, 1)


def _photographs(*names: str) -> Material:
    return [Photograph(name) for name in names]


def _pixels(thousands: int, channels: int = 3) -> Material:
    sides = (round((1000 * thousands * share) ** 0.5) for share in SHARES)
    return [Image(name, side, side, channels)
            for name, side in zip(("chelsea.png", "coffee.png", "astronaut.png"), sides)]


def _excerpts(wholes: Material, skipped_bytes: int, kilobytes: int) -> Material:
    """Only the third skips anything: it is a later part of what the second starts with."""
    return [Excerpt(whole, skipped, 4 * round(250 * kilobytes * share))
            for whole, skipped, share in zip(wholes, (0, 0, skipped_bytes), SHARES)]


def _samples(kilobytes: int, rate: int = 44100, channels: int = 2) -> Material:
    first, second = (Sound(music, rate, channels, 90) for music in MUSIC[:2])
    return _excerpts((first, second, second), 40 * rate * channels * 2, kilobytes)


def _speech(kilobytes: int) -> Material:
    return _samples(kilobytes, 16000, 1)


def _text(kilobytes: int) -> Material:
    first, second = Text(FOLDERS[0], 400), Text(FOLDERS[1], 880)
    return _excerpts((first, second, second), 400_000, kilobytes)


def _archive(kilobytes: int) -> Material:
    return [Joined(pair) for pair in zip(_text(kilobytes // 3), _pixels(2 * kilobytes // 9))]


def _ogg(kilobytes: int) -> Material:
    return _excerpts([Music(name) for name in (MUSIC[0], MUSIC[0], MUSIC[1])], 0, kilobytes)


def _grey(thousands: int) -> Material:
    return _pixels(thousands, 1)


def _workload(name: str, variants: int, parts: Parts, settings: str | Arguments,
              material: Material) -> Workload:
    words = settings.split() if isinstance(settings, str) else settings
    *training, timed = ([*words, item] for item in material)
    return Workload(name, variants, parts, training, timed)


WORKLOADS = (
    _workload("bignum-short", 22, _kernel("bignum"), "4 12 10 4", _samples(800)),
    _workload("bignum-long", 20, _kernel("bignum"), "24 3 36 5", _samples(480)),
    _workload("blocks-4", 28, _kernel("blocks"), "4 2 6", _grey(2500)),
    _workload("blocks-16", 30, _kernel("blocks"), "16 7 5", _grey(1500)),
    _workload("codes-short", 22, _kernel("codes"), "28 4 4 3 16", _samples(400)),
    _workload("codes-long", 24, _kernel("codes"), "188 16 12 7 32", _samples(260)),
    _workload("convnet-narrow", 32, _kernel("convnet"), "14 3 4 2", _pixels(550)),
    _workload("convnet-wide", 24, _kernel("convnet"), "28 5 24 3", _grey(130)),
    _workload("effects-stereo", 24, _kernel("effects"), "2 64 8 2 4410 2", _samples(3000)),
    _workload("effects-surround", 24, _kernel("effects"), "6 256 41 5 1024 3", _samples(2200)),
    _workload("records-small", 30, _kernel("records"), "number 8 4 256 2", _samples(800)),
    _workload("records-large", 28, _kernel("records"), "bytes 52 10 1000 4", _samples(3000)),
    _workload("sketches-short", 16, _kernel("sketches"), "4 3 4096 8", _samples(850)),
    _workload("sketches-long", 16, _kernel("sketches"), "21 7 10007 50", _text(260)),
    _workload("tracker-small", 32, _kernel("tracker"), "4 2", _samples(320)),
    _workload("tracker-large", 26, _kernel("tracker"), "15 6", _samples(64)),
    _workload("kmeans-34", 24, KNOWN["kmeans"], "34 5 20", _pixels(100)),
    _workload("kmeans-3", 14, KNOWN["kmeans"], "3 8 6", _pixels(200)),
    _workload("stencil", 10, KNOWN["stencil"], "128 96 12 70", _pixels(100)),
    _workload("kissfft-480", 30, (KISSFFT,), "480", _samples(5600)),
    _workload("kissfft-fixed", 32, (KISSFFT_FIXED,), "256", _samples(2500)),
    _workload("samplerate-stereo", 18, (SAMPLERATE,), "2 2 109", _samples(600)),
    _workload("samplerate-3", 18, (SAMPLERATE,), "2 3 50", _samples(1200)),
    _workload("samplerate-linear", 10, (SAMPLERATE,), "4 2 150", _samples(2400)),
    _workload("speexdsp-denoise", 26, _driven(SPEEXDSP, "denoise"), "16000 160", _speech(800)),
    _workload("speexdsp-echo", 26, _driven(SPEEXDSP, "echo"), "128 1024", _speech(400)),
    _workload("speexdsp-resample", 12, _driven(SPEEXDSP, "resample"), "2 44100 48000 3",
              _samples(600)),
    _workload("libgsm", 16, KNOWN["libgsm"], "-l -c", _speech(500)),
    _workload("soundtouch", 18, KNOWN["soundtouch"], "", _samples(500)),
    _workload("tinyxml2", 12, KNOWN["tinyxml2"], "", _text(130)),
    _workload("libyaml", 8, KNOWN["libyaml"], "", _text(280)),
    _workload("double-conversion", 32, KNOWN["double-conversion"], "", _samples(280)),
    _workload("mawk", 6, KNOWN["mawk"], ["-f", Script("../cost/words.awk")], _text(400)),
    _workload("stb-png", 22, KNOWN["stb-png"], "5",
              _photographs("chelsea.png", "coffee.png", "astronaut.png")),
    _workload("stb-jpeg", 4, _stb("jpeg"), "",
              _photographs("rocket.jpg", "retina.jpg", "hubble_deep_field.jpg")),
    _workload("stb-shrink", 22, KNOWN["stb-resize"], "45", _pixels(1400)),
    _workload("stb-enlarge", 14, KNOWN["stb-resize"], "170", _grey(1100)),
    _workload("stb-write-png", 24, _stb("write"), "png", _pixels(100)),
    _workload("stb-write-jpeg", 18, _stb("write"), "80", _pixels(1000)),
    _workload("stb-vorbis", 32, _stb("vorbis"), "", _ogg(200)),
    _workload("pamscale", 24, _netpbm("pamscale"), "0.7", _pixels(400)),
    _workload("pamscale-filter", 22, _netpbm("pamscale"), "-filter=triangle 1.3", _grey(400)),
    _workload("pnmconvol", 8, _netpbm("pnmconvol"), f"{BLUR_3X3} -normalize", _pixels(650)),
    _workload("pnmconvol-grey", 6, _netpbm("pnmconvol"), f"{BLUR_5X5} -normalize", _grey(450)),
    _workload("pamedge", 6, _netpbm("pamedge"), "", _pixels(900)),
    _workload("pamstretch", 12, _netpbm("pamstretch"), "3", _pixels(220)),
    _workload("pgmmedian", 12, _netpbm("pgmmedian"), "-width 3 -height 3", _grey(1000)),
    _workload("pnmrotate", 26, _netpbm("pnmrotate"), "25", _pixels(400)),
    _workload("ppmdither", 12, _netpbm("ppmdither"), "", _pixels(600)),
    _workload("zlib", 16, KNOWN["zlib"], "-c", _archive(800)),
    _workload("bzip2", 12, KNOWN["bzip2"], "-9 -c", _archive(280)),
    _workload("flac", 20, KNOWN["flac"], "44100 2 8", _samples(550)),
    _workload("speex-wide", 36, KNOWN["speex"], "16000 8 3", _speech(70)),
    _workload("opus", 12, KNOWN["opus"], "48000 2 96000", _samples(450)),
)
