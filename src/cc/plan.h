/* Decides what to add to the user's command, and what to tell the plugin. */
#ifndef TAILOR_CC_PLAN_H
#define TAILOR_CC_PLAN_H

#include "cc/invocation.h"
#include "support/handoff.h"
#include "support/toolchain.h"

typedef struct {
    StringList flags;      /* they go before the user's, which therefore win */
    StringList last_flags; /* they go after them */
    Handoff handoff;       /* without the settings and the receipt */
    bool loads_plugin;
    bool compiles_bitcode;
    bool is_thin_job;     /* a compile with -fthinlto-index */
    bool links_program;   /* or a shared library, with lld */
    const char *warning;  /* to show before clang runs, or NULL */
    const char *obstacle; /* the choice of the user's that may keep Tailor from this link */
} Plan;

/* Fails if the user chose an lld that the plugin would crash. */
bool plan_create(Plan *plan, Arena *arena, const Invocation *invocation, const Toolchain *toolchain,
                 Error *error);

#endif
