/* Facts about clang's command line. A flag that is listed nowhere is simply passed on. */
#ifndef TAILOR_CC_CLANG_FLAGS_H
#define TAILOR_CC_CLANG_FLAGS_H

#include <stdbool.h>

typedef enum {
    INPUT_SOURCE, /* becomes LLVM IR */
    INPUT_HEADER, /* is precompiled, and never linked */
    INPUT_OTHER,  /* assembly, objects and libraries */
} InputKind;

/* The next word is this flag's value. */
bool clang_flag_takes_value(const char *flag);
/* With this flag clang makes neither an object nor a program. */
bool clang_flag_makes_no_code(const char *flag);
/* The flag acts through the compile step's passes, so they cannot be left to the link. */
bool clang_flag_needs_pipeline(const char *flag);
/* The flag adds the runtime of a sanitizer or a profiler to a link. */
bool clang_flag_links_runtime(const char *flag);

/* `language` is the value of the -x in force, or NULL. */
InputKind clang_input_kind(const char *path, const char *language);
/* False for WebAssembly, Apple's targets and Windows. */
bool clang_target_is_elf(const char *triple);
/* `triple` may be NULL, for the host. */
bool clang_target_is_wasm(const char *triple);

#endif
