"""The packages whose own tests Tailor must pass, cheapest first."""

from dataclasses import dataclass

from .package_systems import Automake, CMake, Make, Meson, OwnMakefile, System


@dataclass(frozen=True)
class Package:
    name: str
    source: str | None  # The Debian source package, or None for Tailor itself.
    system: System
    configure: str  # Finds the compilers and flags in CC, CXX, CFLAGS, CXXFLAGS and LDFLAGS.
    speed_level: str = "-O2"
    training: tuple[str, ...] = ()  # The tests to train with; by default all.
    # Keeps the training build's objects, and gives the profile's flags in TAILOR_FLAGS. The others
    # are built twice with the flags in CFLAGS, which libtool and configure then get to see.
    relinks: bool = False
    # For a package in which the default policy finds no specialization that pays.
    policy: str | None = None


# The build type adds no flags, so the level is the one in CXXFLAGS.
_CMAKE = "cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON"

PACKAGES = (
    Package("bzip2", "bzip2",
            Make('CC="$CC" CFLAGS="$CFLAGS" LDFLAGS="$LDFLAGS" libbz2.a bzip2 bzip2recover',
                 ("make test",)),
            "true", "-O3"),
    Package("zlib", "zlib",
            Make("all all64 infcover",
                 ("make teststatic", "make testshared", "make test64", "./infcover")),
            "./configure", "-O3"),
    Package("tinyxml2", "tinyxml2", Meson(),
            "meson setup out --buildtype=plain --default-library=static"),
    Package("xz-utils", "xz-utils", Automake(), "autoreconf -fi; ./configure"),
    Package("jq", "jq", Automake(),
            "autoreconf -fi; ./configure --disable-docs --disable-valgrind", "-O3",
            ("tests/jqtest", "tests/onigtest"), policy="all"),
    # The test that Debian's patches add has no execute bit.
    Package("libpng", "libpng1.6", Automake(), "chmod +x tests/*; autoreconf -fi; ./configure",
            "-O2", ("tests/pngtest-all", "tests/pngvalid-standard",
                    "tests/pngvalid-gamma-transform", "tests/pngimage-quick")),
    Package("fmtlib", "fmtlib", CMake(), f"{_CMAKE} -DFMT_DOC=OFF", "-O2",
            ("printf-test", "ostream-test", "os-test"), relinks=True),
    Package("googletest", "googletest", CMake(),
            f"{_CMAKE} -DBUILD_GMOCK=OFF -Dgtest_build_tests=ON", "-O2",
            ("googletest-filepath-test", "googletest-port-test", "gtest_stress_test",
             "gtest_repeat_test"), relinks=True),
    Package("googlemock", "googletest", CMake(), f"{_CMAKE} -Dgmock_build_tests=ON", "-O2",
            ("gmock-cardinalities_test", "gmock_stress_test"), relinks=True),
)

TAILOR = Package("tailor", None, OwnMakefile(), "true", "-O2", ("merge",), relinks=True)
