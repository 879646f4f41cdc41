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

typedef struct {
    StringList settings; /* TAILOR_FLAGS; the wrapper appends the command line's */
    StringList recorded; /* for the compile step to keep in the bitcode */
    StringList implied;  /* by the link line; they yield to all other settings */
    StringList deferred; /* a level such as "Oz" and its tuning; empty keeps clang's pipeline */
    const char *receipt; /* a file to write to once the link-time passes have run, or NULL */
} Handoff;

/* Appends the setting of a `-ftailor-SETTING` flag. Returns false for any other word. */
bool handoff_read_flag(Arena *arena, const char *word, StringList *settings);
/* Appends those of TAILOR_FLAGS. Fails on a word without the prefix. */
bool handoff_import_settings(Arena *arena, StringList *settings, Error *error);
bool handoff_import(Arena *arena, Handoff *handoff, Error *error);
bool handoff_export(Arena *arena, const Handoff *handoff, Error *error);
/* "TAILOR_FLAGS=...", for the environment of one command. */
const char *handoff_settings_variable(Arena *arena, StringList settings);
/* Writes to the receipt, if there is one. */
bool handoff_sign_receipt(const Handoff *handoff, Error *error);

#endif
