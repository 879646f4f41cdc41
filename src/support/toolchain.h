/* Finding and running the programs that Tailor works with. Needs no LLVM. */
#ifndef TAILOR_SUPPORT_TOOLCHAIN_H
#define TAILOR_SUPPORT_TOOLCHAIN_H

#include "support/arena.h"
#include "support/error.h"

/* Where each part should be. None has been checked to exist. */
typedef struct {
    const char *clang;
    const char *clangxx;
    const char *lld;
    const char *plugin;      /* the loader, which clang and lld are given */
    const char *plugin_code; /* what it opens; only this changes when Tailor does */
    const char *tailor_cc;
    const char *tailor_cxx;
    bool relocated; /* the environment variable TAILOR_LLVM_BINDIR chose clang and lld */
} Toolchain;

/* Tailor's own parts are found from the running program, so a prefix can be moved. */
bool toolchain_locate(Toolchain *toolchain, Arena *arena, Error *error);

/* Runs `program --version`. `major` becomes the number after `banner` (such as "clang version "
 * or "LLD "), or 0 if the program is something else. */
bool toolchain_version(const char *program, const char *banner, unsigned *major, Error *error);

/* Runs a command, searched on PATH and ended by NULL, and gives its status as waitpid does.
 * Unless `output` is NULL, it receives what the command wrote to both streams. Fails only if the
 * command cannot be started. */
bool toolchain_run(Arena *arena, const char *const *command, const char **output, int *status,
                   Error *error);

#endif
