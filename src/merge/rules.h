/* What each attribute and each kind of metadata means for merging.
 *
 * These are allow-lists: whatever they do not name makes the merger leave a function alone.
 */
#ifndef TAILOR_MERGE_RULES_H
#define TAILOR_MERGE_RULES_H

#include "support/map.h"
#include "llvm/attributes.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef enum {
    ROLE_REFUSED,
    ROLE_PROMISE, /* survives only if every member makes it */
    ROLE_OWN,     /* a promise that also ends when the signature or the callers change */
    ROLE_SYMBOL,  /* belongs to the symbol: it stays there, whatever becomes of the code */
    ROLE_SETTING, /* changes the generated code or the ABI, so must be equal */
    ROLE_HINT,    /* cannot make code wrong; the first member's is kept */
    ROLE_DROPPED, /* relates instructions to each other, and is never carried over */
} Role;

typedef struct {
    Arena *arena;
    LLVMContextRef context;
    Map attribute_roles;
    Map metadata_roles;
} Rules;

Rules rules_create(Arena *arena, LLVMContextRef context);
Role rules_attribute(const Rules *rules, LLVMAttributeRef attribute);
Role rules_instruction_metadata(Rules *rules, unsigned kind);
bool rules_allow_function_metadata(const Rules *rules, unsigned kind);

#endif
