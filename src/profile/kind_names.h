/* What profiles, their metadata and reports call each kind of site, value and origin. */
#ifndef TAILOR_PROFILE_KIND_NAMES_H
#define TAILOR_PROFILE_KIND_NAMES_H

#include "profile/profile.h"

static const char *const SITE_KINDS[] = {
    [SITE_CALL] = "call", [SITE_TARGET] = "target", [SITE_LOOP] = "loop", [SITE_LOAD] = "load"};
static const char *const VALUE_KINDS[] = {[VALUE_INTEGER] = "integer",
                                          [VALUE_FLOAT] = "float",
                                          [VALUE_FUNCTION] = "function",
                                          [VALUE_POINTER] = "pointer"};
static const char *const ORIGINS[] = {[ORIGIN_OPERAND] = "operand",
                                      [ORIGIN_PARAMETER] = "parameter",
                                      [ORIGIN_INSTRUCTION] = "instruction"};

#endif
