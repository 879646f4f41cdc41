"""The cost benchmark's programs, and the one run of each that estimates are compared with.

The programs are small because each is built 24 times, and llvm-mca takes seconds for every ten
thousand instructions. Runs are sized for 30 to 150 million instructions at -O2.
"""

from dataclasses import dataclass, replace

from .recipe import Recipe
from .speed_inputs import Arguments, Image, Joined, Photograph, Script, Sound, Text
from .speed_suite import FOLDERS, MUSIC, PHOTOS, WORKLOADS
from .suites import HELD_OUT as SIZE_HELD_OUT

# The default method's parameters may be fitted on the first set, and never on the second.
FIT, HELD_OUT = "fit", "held-out"


@dataclass(frozen=True)
class Subject:
    group: str
    recipe: Recipe
    arguments: Arguments

    @property
    def name(self) -> str:
        return self.recipe.name


def _driver(name: str) -> str:
    return f"cost/{name} cost/words.h"


_KNOWN = {recipe.name: recipe
          for recipe in (*SIZE_HELD_OUT, *(workload.subject.recipe for workload in WORKLOADS))}

GSM = Recipe("libgsm", sources="src/*.c", flags="-DNeedFunctionPrototypes=1 -DSASR -DWAV49 -Iinc")
# Without its own regular expressions, mawk would spend most of its time in libc's.
MAWK = replace(_KNOWN["mawk"], flags=_KNOWN["mawk"].flags + " -DLOCAL_REGEXP")
TINYXML2 = Recipe("tinyxml2", True, sources="tinyxml2.cpp", own_sources=_driver("xml_driver.cc"),
                  flags="-DNDEBUG -I.")
JSONCPP = Recipe("libjsoncpp", True, sources="src/lib_json/*.cpp",
                 own_sources=_driver("json_driver.cc"), flags="-std=c++11 -DNDEBUG -Iinclude")
LIBYAML = Recipe(
    "libyaml", sources="src/api.c src/parser.c src/reader.c src/scanner.c",
    own_sources=_driver("yaml_driver.c"),
    flags='-DNDEBUG -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0 '
          '-DYAML_VERSION_STRING="bench" -Iinclude')
SOUNDTOUCH = Recipe(
    "soundtouch", True, sources="source/SoundTouch/*.cpp",
    exclude="source/SoundTouch/*_optimized.cpp source/SoundTouch/BPMDetect.cpp "
            "source/SoundTouch/PeakFinder.cpp",
    own_sources=_driver("tempo_driver.cc"),
    flags="-std=c++11 -DNDEBUG -DSOUNDTOUCH_DISABLE_X86_OPTIMIZATIONS -Iinclude")
DOUBLE_CONVERSION = Recipe(
    "double-conversion", True, sources="double-conversion/*.cc",
    own_sources=_driver("decimal_driver.cc"), flags="-std=c++11 -DNDEBUG -I.")


def _text(kilobytes: int) -> Text:
    return Text(FOLDERS[2], kilobytes)


def _archive(kilobytes: int, rows: int) -> Joined:
    return Joined((_text(kilobytes), Image(PHOTOS[2], 200, rows)))


SUBJECTS = (
    Subject(FIT, GSM, ["-l", "-c", Sound(MUSIC[2], 8000, 1, 7)]),
    Subject(FIT, TINYXML2, [_text(50)]),
    Subject(FIT, _KNOWN["zlib"], ["-c", _archive(200, 200)]),
    Subject(FIT, _KNOWN["bzip2"], ["-9", "-c", _archive(70, 60)]),
    Subject(FIT, MAWK, ["-f", Script("../cost/words.awk"), _text(100)]),
    Subject(FIT, JSONCPP, [_text(40)]),

    Subject(HELD_OUT, _KNOWN["stb-png"], ["1", Photograph(PHOTOS[1])]),
    Subject(HELD_OUT, _KNOWN["stb-resize"], ["60", Image(PHOTOS[2], 400, 300)]),
    Subject(HELD_OUT, SOUNDTOUCH, [Sound(MUSIC[2], 22050, 2, 2)]),
    Subject(HELD_OUT, DOUBLE_CONVERSION, [Sound(MUSIC[2], 8000, 1, 3)]),
    Subject(HELD_OUT, LIBYAML, [_text(80)]),
    Subject(HELD_OUT, _KNOWN["speex"], ["16000", "8", "3", Sound(MUSIC[2], 16000, 1, 1)]),
)
