/* Reading and changing the attributes of functions and calls alike. */
#ifndef TAILOR_LLVM_ATTRIBUTES_H
#define TAILOR_LLVM_ATTRIBUTES_H

#include "support/arena.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef struct {
    LLVMAttributeRef *items;
    unsigned count;
} AttributeList;

/* An owner is a function or a call. Its attribute indices run from LLVMAttributeFunctionIndex,
 * which is -1, through the result at 0 to the parameters from 1. */
int attributes_last_index(LLVMValueRef owner);
AttributeList attributes_at(Arena *arena, LLVMValueRef owner, int index);
bool attributes_have_by_value(LLVMValueRef owner);
/* Finds an enum attribute by name; NULL if absent, or unknown to this LLVM. */
LLVMAttributeRef attribute_find(LLVMValueRef owner, int index, const char *name);
bool attribute_is(LLVMAttributeRef attribute, const char *name);
/* Whether the owner has this very attribute, value included. */
bool attribute_is_on(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
void attribute_add(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
void attribute_remove(LLVMValueRef owner, int index, LLVMAttributeRef attribute);
LLVMAttributeRef attribute_create(LLVMContextRef context, const char *name);
LLVMAttributeRef attribute_create_number(LLVMContextRef context, const char *name, uint64_t value);
/* LLVM takes the size of an `sret` type for that of the whole result, so it must stay exact. */
uint64_t attribute_sret_bytes(LLVMValueRef owner, LLVMAttributeRef sret);
/* One for the same size that promises nothing about alignment. */
LLVMAttributeRef attribute_untyped_sret(LLVMValueRef owner, LLVMAttributeRef sret);

/* For attributes of the function or call as a whole. */
LLVMAttributeRef attribute_find_string(LLVMValueRef owner, const char *name);
LLVMAttributeRef attribute_create_string(LLVMContextRef context, const char *name,
                                         const char *value);
/* Adds or removes an enum attribute without a value. */
void attribute_set(LLVMValueRef owner, const char *name, bool is_present);
/* Whether the call or the function that it names has an enum attribute. */
bool attribute_applies_to_call(LLVMValueRef call, const char *name);
/* Whether it may be setjmp or the like, with or without the attribute. */
bool call_may_return_twice(LLVMValueRef call);

#endif
