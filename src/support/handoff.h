/* What the compiler wrapper tells the plugin, which runs inside clang and lld.
 *
 * It travels in the environment, because lld refuses a plugin's options. TAILOR_FLAGS is public
 * and holds `-ftailor-SETTING` words; TAILOR_HANDOFF is private and holds the rest. Settings are
 * kept here without their prefix.
 */
#ifndef TAILOR_SUPPORT_HANDOFF_H
#define TAILOR_SUPPORT_HANDOFF_H

#include "support/arena.h"
#include "support/error.h"

#define FLAG_PREFIX "-ftailor-"

/* The words that follow the level in Handoff.deferred. */
#define DEFERRED_UNROLL "unroll-loops"
#define DEFERRED_VECTORIZE "vectorize"
#define DEFERRED_SLP_VECTORIZE "slp-vectorize"

/* The lines of a receipt. Any other is a part of the report, from a ThinLTO group. */
#define RECEIPT_WHOLE "whole"
#define RECEIPT_PART "part"

typedef struct {
    StringList settings; /* TAILOR_FLAGS; the wrapper appends the command line's */
    StringList recorded; /* for the compile step to keep in the bitcode */
    StringList implied;  /* by the link line; they yield to all other settings */
    StringList deferred; /* a level such as "Oz" and its tuning; empty keeps clang's pipeline */
    StringList placed;   /* globs of the sections `.text.NAME` that a linker script sets apart */
    /* Each of these may be NULL. */
    const char *receipt; /* a file that gets a line whenever the link-time passes have run */
    /* For ThinLTO: see thin/files.h. */
    const char *linker;  /* that tailor-ld runs */
    const char *wrapper; /* that runs the jobs of a distributor */
    const char *survey;  /* the folder to save modules in */
    const char *jobs;    /* the folder of the link's jobs */
    const char *job;     /* the file that a distributed job compiles */
    const char *cache;   /* a folder */
    const char *salt;    /* all that a cached result depends on besides its job */
} Handoff;

/* Appends the setting of a `-ftailor-SETTING` flag. Returns false for any other word. */
bool handoff_read_flag(Arena *arena, const char *word, StringList *settings);
/* Appends those of TAILOR_FLAGS. Fails on a word without the prefix. */
bool handoff_import_settings(Arena *arena, StringList *settings, Error *error);
bool handoff_import(Arena *arena, Handoff *handoff, Error *error);
bool handoff_export(Arena *arena, const Handoff *handoff, Error *error);
/* "TAILOR_FLAGS=...", for the environment of one command. */
const char *handoff_settings_variable(Arena *arena, StringList settings);
/* Adds a line to the receipt, if there is one. Threads may call it at once. */
bool handoff_sign_receipt(const Handoff *handoff, const char *line, Error *error);

#endif
