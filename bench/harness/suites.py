"""The programs. Each is one executable with its library linked in, built as for a release."""

from . import checks
from .recipe import Recipe

MAIN = (
    Recipe("bzip2", False, checks.bzip2,
           sources="blocksort.c huffman.c crctable.c randtable.c compress.c decompress.c bzlib.c "
                   "bzip2.c",
           flags="-D_FILE_OFFSET_BITS=64"),
    Recipe("lua5.4", False, checks.lua,
           prepare="""echo '#define DEB_HOST_MULTIARCH "any"' >src/lua5.4-deb-multiarch.h""",
           sources="src/*.c", exclude="src/luac.c",
           flags="-std=gnu99 -DLUA_COMPAT_5_3 -DLUA_USE_LINUX", libraries="-lm -ldl"),
    Recipe("sqlite3", False, checks.sqlite,
           prepare="./configure --disable-tcl; make sqlite3.c shell.c",
           sources="sqlite3.c shell.c", libraries="-lm -ldl -lpthread"),
    Recipe("tinyxml2", True, checks.tinyxml2, sources="tinyxml2.cpp xmltest.cpp"),
    Recipe("libjsoncpp", True, checks.jsoncpp,
           sources="src/lib_json/*.cpp src/test_lib_json/*.cpp", flags="-std=c++11 -Iinclude"),
    Recipe("ninja-build", True, checks.ninja,
           sources="src/*.cc",
           exclude="src/*test.cc src/*_bench.cc src/*-win32.cc src/*.in.cc src/browse.cc",
           flags="-std=c++11 -DNDEBUG -DUSE_PPOLL"),
    Recipe("re2", True, checks.re2,
           prepare="make REBUILD_TABLES=1 re2/perl_groups.cc re2/unicode_casefold.cc "
                   "re2/unicode_groups.cc",
           sources="re2/*.cc util/rune.cc util/strutil.cc", own_sources="re2_driver.cc",
           flags="-std=c++11 -DNDEBUG -pthread -I.", libraries="-pthread"),
    Recipe("cppcheck", True, checks.cppcheck,
           sources="lib/*.cpp cli/*.cpp externals/*/*.cpp",
           flags="-std=c++11 -DNDEBUG -pthread -Ilib -Iexternals -Iexternals/picojson "
                 "-Iexternals/simplecpp -Iexternals/tinyxml2",
           libraries="-pthread"),
)

# For checking that results carry over to other programs.
HELD_OUT = (
    Recipe("lz4", False, checks.lz4,
           sources="lib/*.c programs/*.c", flags="-Ilib -DXXH_NAMESPACE=LZ4_"),
    Recipe("mawk", False, checks.mawk,
           prepare="./configure; make scancode.c",
           sources="*.c", exclude="rexp*.c regexp_system.c makescan.c fpe_check.c trace.c",
           flags="-I. -DHAVE_CONFIG_H -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=500", libraries="-lm"),
    Recipe("muparser", True, checks.muparser,
           sources="src/*.cpp test/t_ParserTest.cpp", exclude="src/muParserDLL.cpp",
           flags="-std=c++11 -DNDEBUG -DMUPARSER_STATIC -Iinclude"),
    Recipe("yaml-cpp", True, checks.yaml_cpp,
           sources="src/*.cpp util/parse.cpp", flags="-std=c++11 -DNDEBUG -Iinclude"),
)

SUITES: dict[str, tuple[Recipe, ...]] = {"main": MAIN, "held-out": HELD_OUT}
