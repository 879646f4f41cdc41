/* What a clang command line asks for, as far as Tailor needs to know. */
#ifndef TAILOR_CC_INVOCATION_H
#define TAILOR_CC_INVOCATION_H

#include "support/arena.h"
#include "support/error.h"

/* Ordered: of several on one line, clang obeys the last in this list. */
typedef enum {
    ACTION_LINK,
    ACTION_COMPILE, /* -c */
    ACTION_OTHER,   /* makes no object or program: -E, -S, --version, a precompiled header */
} Action;

typedef enum {
    LEVEL_UNSET,
    LEVEL_DEBUG, /* -O0, -O1 and -Og */
    LEVEL_O2,
    LEVEL_O3,
    LEVEL_OS,
    LEVEL_OZ,
} Level;

typedef enum {
    LTO_UNSET,
    LTO_OFF,
    LTO_FULL,
    LTO_THIN,
} Lto;

typedef enum {
    CHOICE_UNSET,
    CHOICE_OFF,
    CHOICE_ON,
} Choice;

typedef struct {
    StringList arguments;    /* for clang: response files expanded, -ftailor flags taken out */
    StringList settings;     /* the -ftailor flags, without their prefix */
    StringList linker_words; /* from -Wl, and -Xlinker, and clang's flags for the kind of output */
    Action action;
    Level level;
    Lto lto;
    Choice unroll_loops;
    Choice vectorize;
    Choice slp_vectorize;
    Choice omit_frame_pointer;
    const char *output;       /* NULL when clang chooses */
    const char *target;       /* NULL for the host */
    const char *linker_name;  /* from -fuse-ld=, or NULL */
    const char *linker_path;  /* from --ld-path=, or NULL */
    const char *stamp_path;   /* from --tailor-stamp=, or NULL */
    const char *exports_path; /* from --tailor-archive=, or NULL */
    const char *thin_index;   /* from -fthinlto-index=, or NULL */
    bool has_sources;
    bool reads_standard_input;
    bool needs_clang_pipeline; /* a flag adds to, or tunes, the compile step's own passes */
    bool links_runtime;        /* of a sanitizer or a profiler */
} Invocation;

/* `words` leaves out the program's name. Fails only on a response file that cannot be read:
 * judging the other arguments is clang's job. */
bool invocation_parse(Invocation *invocation, Arena *arena, StringList words, Error *error);
/* How configure scripts try out a compiler. They should see what clang itself does. */
bool invocation_is_probe(const Invocation *invocation);

#endif
