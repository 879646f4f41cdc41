/* What each attribute and each kind of metadata means for merging.
 *
 * These are allow-lists: whatever they do not name makes the merger leave a function alone.
 */
#ifndef TAILOR_MERGE_RULES_H
#define TAILOR_MERGE_RULES_H

#include "support/map.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef enum {
    ROLE_REFUSED,
    ROLE_PROMISE, /* survives only if every member makes it */
    ROLE_OWN,     /* a promise that also ends when the signature or the callers change */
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

typedef struct {
    LLVMAttributeRef *items;
    unsigned count;
} AttributeList;

Rules rules_create(Arena *arena, LLVMContextRef context);
Role rules_attribute(const Rules *rules, LLVMAttributeRef attribute);
Role rules_instruction_metadata(Rules *rules, unsigned kind);
bool rules_allow_function_metadata(const Rules *rules, unsigned kind);

/* An owner is a function or a call. Its attribute indices run from LLVMAttributeFunctionIndex,
 * which is -1, through the result at 0 to the parameters from 1. */
int attributes_last_index(LLVMValueRef owner);
AttributeList attributes_at(Arena *arena, LLVMValueRef owner, int index);
/* Finds an enum attribute by name; NULL if absent, or unknown to this LLVM. */
LLVMAttributeRef attribute_find(LLVMValueRef owner, int index, const char *name);
bool attribute_is(LLVMAttributeRef attribute, const char *name);
/* Whether the owner has this very attribute, value included. */
bool attribute_is_on(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
void attribute_add(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
void attribute_remove(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
LLVMAttributeRef attribute_create(LLVMContextRef context, const char *name);
/* An `sret` that promises nothing about the size or alignment of the result. */
LLVMAttributeRef attribute_create_any_sret(LLVMContextRef context);

#endif
