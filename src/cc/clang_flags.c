#include "cc/clang_flags.h"

#include "support/words.h"

#include <fnmatch.h>
#include <string.h>

/* Each list is of shell patterns. */
/* clang-format off */

static const char *const WITH_VALUE[] = {
    "-[ABDFGILTUbelouxz]", "-M[FJQT]", "-Xanalyzer", "-Xarch_*", "-Xassembler", "-Xclang",
    "-Xclangas", "-Xcuda-*", "-Xlinker", "-Xoffload-*", "-Xopenmp-target*", "-Xpreprocessor",
    "-arch", "-cxx-isystem", "-dependency-dot", "-dependency-file", "-dumpdir",
    "-fdebug-compilation-dir", "-fmodules-user-build-path", "-framework", "-idirafter",
    "-iframework", "-imacros", "-imultilib", "-include", "-include-pch", "-install_name",
    "-iprefix", "-iquote", "-isysroot", "-isystem", "-isystem-after", "-ivfsoverlay",
    "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot", "-meabi", "-mllvm", "-mthread-model",
    "-resource-dir", "-rpath", "-serialize-diagnostics", "-stdlib++-isystem", "-target",
    "-vfsoverlay", "-working-directory", "--config", "--define-macro", "--for-linker",
    "--force-link", "--imacros", "--include", "--include-directory", "--language",
    "--library-directory", "--output", "--param", "--prefix", "--rtlib",
    "--serialize-diagnostics", "--std", "--stdlib", "--sysroot", "--undefine-macro",
};

static const char *const WITHOUT_CODE[] = {
    "-[EMS]", "-MM", "-cc1*", "-dumpmachine", "-dumpversion", "-emit-ast", "-emit-llvm",
    "-fsyntax-only", "-help", "-print-*", "--analyze", "--assemble", "--dependencies",
    "--emit-static-lib", "--help*", "--precompile", "--preprocess", "--print-*",
    "--user-dependencies", "--version",
};

static const char *const NEEDING_PIPELINE[] = {
    /* Instrumentation and profiles. */
    "-coverage", "--coverage", "-fauto-profile*", "-fcs-profile-*", "-finstrument-functions",
    "-fmemory-profile*", "-fprofile-*", "-fpseudo-probe-*", "-fsanitize=*",
    "-fsanitize-coverage=*", "-ftest-coverage",
    /* Passes that the user adds or tunes. */
    "-fenable-matrix", "-fpass-plugin=*", "-fveclib=*", "-fvirtual-function-elimination",
    "-fwhole-program-vtables", "-mllvm", "-mllvm=*",
    /* Machine code that is made before the link. */
    "-fembed-bitcode*", "-ffat-lto-objects", "-fopenmp-targets=*", "--cuda-*", "--offload*",
};

static const char *const WITH_RUNTIME[] = {
    "-coverage", "--coverage", "-fcs-profile-generate*", "-fmemory-profile*", "-fprofile-arcs",
    "-fprofile-generate*", "-fprofile-instr-generate*", "-fsanitize=*", "-fsanitize-coverage=*",
    "-fxray-instrument",
};

static const char *const HEADERS[] = {"*.[hH]", "*.hh", "*.hpp", "*.hxx"};

static const char *const SOURCES[] = {
    "*.[cCimM]", "*.bc", "*.c++", "*.c++m", "*.C++", "*.cc", "*.CC", "*.ccm", "*.cp", "*.cpp",
    "*.CPP", "*.cppm", "*.cxx", "*.CXX", "*.cxxm", "*.ii", "*.ll", "*.mi", "*.mii", "*.mm", "*.pcm",
};

static const char *const OTHER_FORMATS[] = {
    "wasm*", "*-apple*", "*-cygwin*", "*-darwin*", "*-mingw*", "*-uefi*", "*-win32*", "*-windows*",
};

/* clang-format on */

static bool matches_any(const char *word, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], word, 0) == 0)
            return true;
    return false;
}

bool clang_flag_takes_value(const char *flag)
{
    return matches_any(flag, WITH_VALUE, COUNT_OF(WITH_VALUE));
}

bool clang_flag_makes_no_code(const char *flag)
{
    return matches_any(flag, WITHOUT_CODE, COUNT_OF(WITHOUT_CODE));
}

bool clang_flag_needs_pipeline(const char *flag)
{
    return matches_any(flag, NEEDING_PIPELINE, COUNT_OF(NEEDING_PIPELINE));
}

bool clang_flag_links_runtime(const char *flag)
{
    return matches_any(flag, WITH_RUNTIME, COUNT_OF(WITH_RUNTIME));
}

InputKind clang_input_kind(const char *path, const char *language)
{
    if (language && strcmp(language, "none") != 0) {
        if (strstr(language, "-header"))
            return INPUT_HEADER;
        return word_after(language, "assembler") ? INPUT_OTHER : INPUT_SOURCE;
    }
    if (matches_any(path, HEADERS, COUNT_OF(HEADERS)))
        return INPUT_HEADER;
    return matches_any(path, SOURCES, COUNT_OF(SOURCES)) ? INPUT_SOURCE : INPUT_OTHER;
}

bool clang_target_is_wasm(const char *triple)
{
    return triple && word_after(triple, "wasm");
}

bool clang_target_is_elf(const char *triple)
{
    return !matches_any(triple, OTHER_FORMATS, COUNT_OF(OTHER_FORMATS));
}
