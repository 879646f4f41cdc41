/* Which calls may be inlined, and doing so. */
#ifndef TAILOR_SHRINK_INLINE_SITES_H
#define TAILOR_SHRINK_INLINE_SITES_H

#include "cost/call_graph.h"
#include "shrink/shrinker.h"

/* Functions are known by their node in `calls`, whose function becomes NULL once it is deleted. */
typedef struct {
    Shrinker *shrinker;
    CallGraph calls;
    CallGraph jumps;
    bool *is_open; /* may take part, as the caller or the callee */
} InlineSites;

/* The functions into which every call of one callee may be inlined. */
typedef struct {
    IndexList callers; /* in module order */
    uint32_t calls;
    bool frees_callee; /* nothing else needs it */
} InlineReach;

/* Whether the function is compiled for size, and holds nothing that ties it to its own frame. */
bool inline_sites_is_open(Shrinker *shrinker, LLVMValueRef function);

InlineSites inline_sites_create(Arena *arena, Shrinker *shrinker);
InlineReach inline_sites_reach(const InlineSites *sites, Arena *arena, uint32_t callee);
/* Whether LLVM agrees. It is much slower than finding the reach. */
bool inline_sites_are_compatible(const InlineSites *sites, uint32_t callee, uint32_t caller);
/* Inlines each call of `callee` in `caller`, and tidies up. Returns how many there were, or 0 if
 * one of them failed. */
uint32_t inline_sites_expand(const InlineSites *sites, LLVMValueRef callee, LLVMValueRef caller);

#endif
